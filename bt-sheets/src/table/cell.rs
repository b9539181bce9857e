//! Reads a cell as its column's type.

use super::enums::Enums;
use super::types::{nesting, split_items};
use super::{CellType, IntType, Value, number};
use crate::diagnostic::Problem;
use crate::grid::{Cell, Origin};

impl Cell {
    /// Reads it as an `int` column would.
    pub fn to_int(&self) -> Result<i32, Problem> {
        number::int(self.intact()?.trim(), IntType::I32).map(|number| number as i32)
    }

    /// Reads it as a `float` column would.
    pub fn to_float(&self) -> Result<f32, Problem> {
        number::float(self.text_for(&CellType::Float)?.trim()).map(|number| number as f32)
    }

    /// Reads it as a `duration` column would.
    pub fn to_ticks(&self, tick_rate: u32) -> Result<i128, Problem> {
        number::duration(self.intact()?.trim(), tick_rate)
    }

    /// Reads it as a `bool` column would.
    pub fn to_bool(&self) -> Result<bool, Problem> {
        bool(self.intact()?.trim())
    }

    /// A float has no more digits than the spreadsheet kept, however large it is.
    pub(super) fn text_for(&self, ty: &CellType) -> Result<&str, Problem> {
        match (self.origin, ty) {
            (Origin::Rounded, CellType::Float | CellType::Double) => Ok(&self.text),
            _ => self.intact(),
        }
    }
}

/// What reading a cell needs besides its type.
pub struct Reader {
    pub tick_rate: u32,
    pub enums: Enums,
}

impl Reader {
    pub fn value(&mut self, ty: &CellType, typed: &str) -> Result<Value, Problem> {
        let text = typed.trim();
        match ty {
            CellType::Text => Ok(Value::Text(typed.to_owned())),
            CellType::Char => char(typed).or_else(|_| char(text)),
            CellType::Int(ty) => number::int(text, *ty).map(Value::Int),
            CellType::Float => number::float(text).map(Value::Float),
            CellType::Double => number::double(text).map(Value::Float),
            CellType::Duration => number::duration(text, self.tick_rate).map(Value::Int),
            CellType::Bool => bool(text).map(Value::Bool),
            CellType::Enum(index) => self.enums.member(*index, text).map(Value::Member),
            CellType::List(item) => self.items(ty, list_items(item, text)?),
            CellType::Vector(length) => self.exactly(*length, ty, text),
            CellType::Quaternion => self.exactly(4, ty, text),
            CellType::Tuple(items) => self.exactly(items.len(), ty, text),
        }
    }

    fn exactly(&mut self, length: usize, ty: &CellType, text: &str) -> Result<Value, Problem> {
        let items = split_items(inside(text, '[', ']').or_else(|| inside(text, '(', ')')).unwrap_or(text));
        if items.len() != length {
            let example = vec!["0"; length].join(", ");
            let help = format!("write them in brackets, with commas between and a point for decimals: `[{example}]`");
            return Err(Problem::new(format!("this needs {length} values, and has {}", items.len()), help));
        }
        self.items(ty, items)
    }

    fn items(&mut self, ty: &CellType, items: Vec<&str>) -> Result<Value, Problem> {
        let item = |(at, text): (usize, &str)| {
            let located = |it: Problem| Problem::new(format!("item {}: {}", at + 1, it.message), it.help);
            self.value(ty.item(at), text.trim()).map_err(located)
        };
        items.into_iter().enumerate().map(item).collect::<Result<_, _>>().map(Value::List)
    }
}

fn list_items<'a>(item: &CellType, text: &'a str) -> Result<Vec<&'a str>, Problem> {
    let is_text = matches!(item, CellType::Text | CellType::Char);
    let is_nested = matches!(item, CellType::List(_) | CellType::Vector(_) | CellType::Quaternion | CellType::Tuple(_));
    let bracketed = inside(text, '[', ']').or_else(|| inside(text, '(', ')').filter(|_| !is_text && !is_nested));
    let items = bracketed.unwrap_or(text).trim();
    if items.is_empty() {
        Ok(Vec::new())
    } else if is_nested && !items.contains(['[', '(']) {
        Ok(vec![items])
    } else if is_nested {
        Ok(split_items(items))
    } else if text.starts_with('[') && !text.contains(']') {
        Err(Problem::new("this list's bracket isn't closed", "end it with `]`"))
    } else {
        Ok(items.split(',').collect())
    }
}

/// What is between brackets that enclose the whole text, which those of `[1,2],[3,4]` don't.
fn inside(text: &str, open: char, close: char) -> Option<&str> {
    let inner = text.strip_prefix(open)?.strip_suffix(close)?;
    (!inner.contains(close) || nesting(&text[..text.len() - 1]).all(|depth| depth > 0)).then_some(inner)
}

pub fn bool(text: &str) -> Result<bool, Problem> {
    match text {
        _ if text == "1" || text.eq_ignore_ascii_case("true") => Ok(true),
        _ if text == "0" || text.eq_ignore_ascii_case("false") => Ok(false),
        _ => Err(Problem::new("this is not a bool", "write `TRUE`, `FALSE`, `1` or `0`")),
    }
}

/// One UTF-16 unit, as C# holds no more in a `char`.
fn char(text: &str) -> Result<Value, Problem> {
    match text.encode_utf16().count() {
        1 => Ok(Value::Text(text.to_owned())),
        _ => Err(Problem::new("this is not one `char`", "write a single letter, or make the column a `string`")),
    }
}
