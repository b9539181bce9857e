//! `bt.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Value;

use crate::diagnostic::{Diagnostics, Location, Problem, suggest};
use crate::grid;

/// The name of the settings file in a sheets folder.
pub const FILE: &str = "bt.toml";

const KEYS: [&str; 5] = ["version", "tick_rate", "encoding", "description_row", "rust_trees"];

/// What `bt.toml` says, with defaults filled in.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Which names of columns and tables have a meaning of their own.
    pub version: u32,
    /// Ticks per second.
    pub tick_rate: u32,
    /// The encoding of text files without a byte order mark.
    pub encoding: &'static encoding_rs::Encoding,
    /// Whether the row under every header holds descriptions. `None` decides table by table.
    pub description_row: Option<bool>,
    /// Trees written in Rust: the name that sheets use, and the path of the type.
    pub rust_trees: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: 1, tick_rate: 30, encoding: encoding_rs::UTF_8, description_row: None, rust_trees: BTreeMap::new() }
    }
}

impl Settings {
    /// Reads a settings file. A setting with an error keeps its default.
    pub fn read(path: &Path, diagnostics: &mut Diagnostics) -> Self {
        let mut settings = Self::default();
        let mut report = |problem: Problem| diagnostics.push(problem.at(Location::file(FILE)));
        match parse(path) {
            Ok(table) => table.iter().filter_map(|(key, value)| settings.set(key, value).err()).for_each(report),
            Err(problem) => report(problem),
        }
        settings
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Problem> {
        let wrong = |help: &str| Problem::new(format!("`{key}` can't be {value}"), help);
        match key {
            "version" => match value.as_integer() {
                Some(version @ 1..=2) => self.version = version as u32,
                _ => return Err(wrong("this release reads versions 1 and 2; a later version needs a later release")),
            },
            "tick_rate" => {
                let rate = value.as_integer().and_then(|rate| u32::try_from(rate).ok());
                self.tick_rate = rate
                    .filter(|rate| (1..=10_000).contains(rate))
                    .ok_or_else(|| wrong("write the ticks in a second, from 1 to 10000, as in `tick_rate = 30`"))?;
            }
            "encoding" => {
                let label = value.as_str().map(str::as_bytes);
                self.encoding = label
                    .and_then(encoding_rs::Encoding::for_label_no_replacement)
                    .ok_or_else(|| wrong(r#"write a name such as "utf-8", "windows-1252" or "euc-kr" (CP949)"#))?;
            }
            "description_row" => {
                self.description_row = Some(value.as_bool().ok_or_else(|| wrong("write true or false, unquoted"))?);
            }
            "rust_trees" => {
                let help = r#"under `[rust_trees]`, write the whole path from `crate` or a crate's name: `Flee = "crate::ai::Flee"`"#;
                for (name, path) in value.as_table().ok_or_else(|| wrong(help))? {
                    let valid = path.as_str().filter(|path| is_whole_path(path));
                    let fault = || Problem::new(format!("the Rust tree `{name}` has no valid path: {path}"), help);
                    self.rust_trees.insert(name.clone(), valid.ok_or_else(fault)?.to_owned());
                }
            }
            _ => {
                let help = suggest(key, KEYS, &format!("the settings are {}", KEYS.join(", ")));
                return Err(Problem::new(format!("unknown setting `{key}`"), help));
            }
        }
        Ok(())
    }
}

/// Whether it means the same in any module.
fn is_whole_path(text: &str) -> bool {
    syn::parse_str::<syn::Path>(text).is_ok_and(|path| {
        path.segments.len() > 1 && !["self", "super", "Self"].iter().any(|relative| path.segments[0].ident == relative)
    })
}

fn parse(path: &Path) -> Result<toml::Table, Problem> {
    let text = grid::decode(&grid::contents(path)?, encoding_rs::UTF_8)
        .map_err(|problem| Problem::new(problem.message, "save it as UTF-8"))?;
    text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let message = format!("line {}: {}", before.matches('\n').count() + 1, error.message());
        Problem::new(message, r#"write one setting on a line, with text in quotes: `encoding = "euc-kr"`"#)
    })
}
