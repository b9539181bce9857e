//! `[tables.X]`: how to read a table that isn't laid out as ours are.

use std::collections::BTreeMap;

use toml::Value;

use super::{texts, unknown, wrong};
use crate::diagnostic::Problem;
use crate::limits;

const KEYS: [&str; 9] =
    ["header", "header_row", "first_row", "key", "types", "list_separator", "none", "vertical", "skip"];

/// Where a table's types come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypesFrom {
    Header,
    /// If its header has none.
    Cells,
}

/// The settings of one table. `None` leaves it to a wider section, or to the sheet.
#[derive(Clone, Debug, Default)]
pub struct TableSettings {
    pub header: Option<TypesFrom>,
    /// From 0.
    pub header_row: Option<u32>,
    /// From 0.
    pub first_row: Option<u32>,
    pub key: Option<Vec<String>>,
    /// A type and options, by the name of the column.
    pub types: BTreeMap<String, String>,
    pub list_separator: Option<String>,
    pub none: Option<Vec<String>>,
    pub vertical: Option<bool>,
    pub skip: Option<bool>,
}

impl TableSettings {
    /// These, with `wider` for what they leave open.
    pub fn or(self, wider: &Self) -> Self {
        Self {
            header: self.header.or(wider.header),
            header_row: self.header_row.or(wider.header_row),
            first_row: self.first_row.or(wider.first_row),
            key: self.key.or_else(|| wider.key.clone()),
            types: wider.types.clone().into_iter().chain(self.types).collect(),
            list_separator: self.list_separator.or_else(|| wider.list_separator.clone()),
            none: self.none.or_else(|| wider.none.clone()),
            vertical: self.vertical.or(wider.vertical),
            skip: self.skip.or(wider.skip),
        }
    }

    pub(super) fn is_key(key: &str) -> bool {
        KEYS.contains(&key)
    }

    pub(super) fn set(&mut self, key: &str, value: &Value) -> Result<(), Problem> {
        let wrong = |help: &str| wrong(key, value, help);
        let flag = || value.as_bool().ok_or_else(|| wrong("write true or false, unquoted"));
        let row = || {
            let row = value.as_integer().and_then(|row| u32::try_from(row).ok()?.checked_sub(1));
            row.ok_or_else(|| wrong("write the row's number as the spreadsheet shows it, from 1"))
        };
        match key {
            "header" => {
                self.header = Some(match value.as_str() {
                    Some("names") => TypesFrom::Cells,
                    Some("typed" | "rows") => TypesFrom::Header,
                    _ => return Err(wrong(r#"write "names" to take types from the cells, or else "typed" or "rows""#)),
                });
            }
            "header_row" => self.header_row = Some(row()?),
            "first_row" => self.first_row = Some(row()?),
            "key" => {
                let help = format!(r#"list up to {} columns, as in `["id", "level"]`, or `[]`"#, limits::KEY_COLUMNS);
                let names = texts(value).filter(|names| names.len() <= limits::KEY_COLUMNS);
                self.key = Some(names.ok_or_else(|| wrong(&help))?);
            }
            "types" => {
                let help = r#"write a type in quotes for each column, as in `types = { drops = "List<int>" }`"#;
                for (column, ty) in value.as_table().ok_or_else(|| wrong(help))? {
                    let ty = ty.as_str().filter(|ty| (1..=limits::HEADING).contains(&ty.trim().chars().count()));
                    self.types.insert(column.clone(), ty.ok_or_else(|| wrong(help))?.trim().to_owned());
                }
            }
            "list_separator" => {
                let is_sound = |text: &&str| (1..=8).contains(&text.len()) && !text.contains(['"', '[', ']', '(', ')']);
                let help = r#"write a short text with no quote or bracket in it, such as "|""#;
                self.list_separator = Some(value.as_str().filter(is_sound).ok_or_else(|| wrong(help))?.to_owned());
            }
            "none" => {
                let cells = texts(value).filter(|cells| cells.len() <= 16);
                self.none = Some(cells.ok_or_else(|| wrong(r#"list up to 16 cells that mean empty: `["0", "-"]`"#))?);
            }
            "vertical" => self.vertical = Some(flag()?),
            "skip" => self.skip = Some(flag()?),
            _ => return Err(unknown(key, &KEYS)),
        }
        match (self.header_row, self.first_row) {
            (Some(header), Some(first)) if first <= header => {
                self.first_row = None;
                Err(Problem::new("`first_row` isn't below `header_row`", "data starts under the row of names"))
            }
            _ => Ok(()),
        }
    }
}

/// Help that gives a line for one table's section of the file.
pub fn advice(table: &str, line: &str) -> String {
    format!("in bt.toml, under `[tables.{}]`, write `{line}`", as_key(table))
}

/// Help that gives one column a type.
pub fn type_advice(table: &str, column: &str, ty: &str) -> String {
    advice(table, &format!("types = {{ {} = {} }}", as_key(column), Value::from(ty)))
}

fn as_key(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}
