//! `bt.toml`.

mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Value;
use unicode_normalization::UnicodeNormalization;

pub use self::table::{TableSettings, TypesFrom, advice, type_advice};
use crate::diagnostic::{Diagnostics, Location, Problem, is_typo_of, suggest};
use crate::grid;

/// The name of the settings file in a sheets folder.
pub const FILE: &str = "bt.toml";

/// A folder's settings file. Windows finds it in any letter case, and so must the machine that builds the server.
pub(crate) fn find(folder: &Path) -> Option<PathBuf> {
    let in_other_case = || {
        let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.filter(|name| name.eq_ignore_ascii_case(FILE)).min()?))
    };
    Some(folder.join(FILE)).filter(|file| file.exists()).or_else(in_other_case).filter(|file| file.is_file())
}

const KEYS: [&str; 11] = [
    "version",
    "tick_rate",
    "encoding",
    "description_row",
    "header",
    "list_separator",
    "none",
    "enums",
    "tables",
    "rust_trees",
    "animators",
];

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
    /// What holds for each table unless its own section says otherwise.
    pub every_table: TableSettings,
    /// By `Tab`, `Book.Tab` or `Book`.
    pub tables: BTreeMap<String, TableSettings>,
    /// The game's own C# files that declare enums, or folders of them, from the sheets folder.
    pub enums: Vec<String>,
    /// Trees written in Rust: the name that sheets use, and the path of the type.
    pub rust_trees: BTreeMap<String, String>,
    /// A monster's key or `*`, and the path of its Animator controller from the sheets folder.
    pub animators: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            tick_rate: 30,
            encoding: encoding_rs::UTF_8,
            description_row: None,
            every_table: TableSettings::default(),
            tables: BTreeMap::new(),
            enums: Vec::new(),
            rust_trees: BTreeMap::new(),
            animators: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Reads a settings file. A setting with an error keeps its default.
    pub fn read(path: &Path, diagnostics: &mut Diagnostics) -> Self {
        let (mut settings, mut problems) = (Self::default(), Vec::new());
        for (key, value) in parse(path).map_err(|problem| problems.push(problem)).unwrap_or_default() {
            match value.as_table() {
                Some(sections) if key == "tables" => {
                    sections.iter().for_each(|(name, section)| settings.set_table(name, section, &mut problems));
                }
                _ => problems.extend(settings.set(&key, &value).err()),
            }
        }
        diagnostics.extend(problems.into_iter().map(|problem| problem.at(Location::file(FILE))));
        settings
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Problem> {
        let wrong = |help: &str| wrong(key, value, help);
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
                    .ok_or_else(|| wrong(r#"write a name such as "utf-8", "euc-kr" (CP949), "shift_jis" or "gbk""#))?;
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
            "animators" => {
                let help =
                    r#"under `[animators]`, write a monster and its controller: `Ogre = "../Assets/Ogre.controller"`"#;
                for (monster, path) in value.as_table().ok_or_else(|| wrong(help))? {
                    self.animators.insert(monster.clone(), path.as_str().ok_or_else(|| wrong(help))?.to_owned());
                }
            }
            "enums" => {
                let help = r#"list C# files or their folders, as in `enums = ["../Assets/Scripts/Grade.cs"]`"#;
                self.enums = texts(value).ok_or_else(|| wrong(help))?;
            }
            "header" | "list_separator" | "none" => self.every_table.set(key, value)?,
            "tables" => return Err(wrong(SECTION_HELP)),
            _ if TableSettings::is_key(key) => {
                return Err(Problem::new(format!("`{key}` is a setting of one table"), SECTION_HELP));
            }
            _ => return Err(unknown(key, &KEYS)),
        }
        Ok(())
    }

    fn set_table(&mut self, name: &str, section: &Value, problems: &mut Vec<Problem>) {
        let Some(section) = section.as_table() else { return problems.push(wrong(name, section, SECTION_HELP)) };
        for (key, value) in section {
            // TOML takes `[tables.Book.Tab]` for a section inside another.
            if value.is_table() && !TableSettings::is_key(key) && !is_typo_of(key, "types") {
                self.set_table(&format!("{name}.{key}"), value, problems);
            } else if let Err(mut problem) = self.tables.entry(name.nfc().collect()).or_default().set(key, value) {
                if KEYS.contains(&key.as_str()) && !TableSettings::is_key(key) {
                    problem.help = "it is for the whole folder: move it above the first line in brackets".to_owned();
                }
                problems.push(Problem::new(format!("in `[tables.{name}]`: {}", problem.message), problem.help));
            }
        }
    }
}

const SECTION_HELP: &str = "write a table's settings under a line such as `[tables.Skills]`";

fn wrong(key: &str, value: &Value, help: &str) -> Problem {
    Problem::new(format!("`{key}` can't be {value}"), help)
}

fn unknown(key: &str, known: &[&str]) -> Problem {
    let help = suggest(key, known.iter().copied(), &format!("the settings are {}", known.join(", ")));
    Problem::new(format!("unknown setting `{key}`"), help)
}

/// A list of texts, where one may stand alone, and a whole number needs no quotes.
fn texts(value: &Value) -> Option<Vec<String>> {
    let text = |item: &Value| match item {
        Value::String(text) => Some(text.trim().to_owned()),
        _ => item.as_integer().map(|number| number.to_string()),
    };
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text).collect()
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
