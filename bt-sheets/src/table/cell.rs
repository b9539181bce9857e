//! Reads a cell as its column's type.

use std::borrow::Cow;

use super::enums::Enums;
use super::{CellType, IntType, Value, list, number};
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
        number::duration(self.text_for(&CellType::Duration)?.trim(), tick_rate)
    }

    /// Reads it as a `bool` column would.
    pub fn to_bool(&self) -> Result<bool, Problem> {
        bool(self.intact()?.trim())
    }

    /// What a column of this type reads, which is what the cell shows where its format adds to its meaning.
    pub(super) fn text_for(&self, ty: &CellType) -> Result<Cow<'_, str>, Problem> {
        match (self.origin, &self.pattern, ty.innermost()) {
            // A float has no more digits than the spreadsheet kept, however large it is.
            (Origin::Rounded, ..) if matches!(ty, CellType::Float | CellType::Double) => Ok((*self.text).into()),
            (Origin::Typed, Some(pattern), CellType::Text) => Ok(pattern.show(&self.text).into()),
            (Origin::Typed, Some(pattern), CellType::Duration) => match self.time_unit() {
                Some(unit) => Ok(format!("{}{unit}", self.text).into()),
                None if TICKS.contains(&&*pattern.unit().to_lowercase()) => Ok((*self.text).into()),
                None => Err(Problem::new(
                    format!("this cell is shown as `{}`, and a duration has no such unit", pattern.show(&self.text)),
                    "type it as ticks (`45`), seconds (`1.5s`) or `800ms`, in a cell with no format",
                )),
            },
            _ => self.intact().map(Cow::from),
        }
    }

    /// `s` or `ms`, if that is what its format writes after it.
    pub(super) fn time_unit(&self) -> Option<&'static str> {
        let unit = self.pattern.as_ref()?.unit().to_lowercase();
        [("s", &SECONDS[..]), ("ms", &MILLISECONDS)]
            .into_iter()
            .find(|(_, words)| words.contains(&&*unit))
            .map(|it| it.0)
    }
}

const SECONDS: [&str; 7] = ["s", "sec", "secs", "second", "seconds", "초", "秒"];
const MILLISECONDS: [&str; 4] = ["ms", "msec", "밀리초", "毫秒"];
const TICKS: [&str; 11] = ["", "t", "tick", "ticks", "f", "frame", "frames", "틱", "프레임", "帧", "フレーム"];

/// What reading a cell needs besides its type.
pub struct Reader {
    pub version: u32,
    pub tick_rate: u32,
    pub enums: Enums,
}

impl Reader {
    pub fn value(&mut self, ty: &CellType, typed: &str) -> Result<Value, Problem> {
        self.separated(ty, typed, None)
    }

    /// `separator` stands between the outermost items, in place of a comma.
    pub fn separated(&mut self, ty: &CellType, typed: &str, separator: Option<&str>) -> Result<Value, Problem> {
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
            CellType::List(item) => self.items(ty, list::items(item, text, separator)?),
            CellType::Vector(length) => self.exactly(*length, ty, text, separator),
            CellType::Quaternion => self.exactly(4, ty, text, separator),
            CellType::Tuple(items) => self.exactly(items.len(), ty, text, separator),
        }
    }

    fn exactly(&mut self, length: usize, ty: &CellType, text: &str, separator: Option<&str>) -> Result<Value, Problem> {
        let inner = list::inside(text, '[', ']').or_else(|| list::inside(text, '(', ')')).unwrap_or(text);
        let items = list::split(inner, separator.filter(|it| inner.contains(it)).unwrap_or(","), true);
        if items.len() != length {
            let example = vec!["0"; length].join(", ");
            let help = format!("write them in brackets, with commas between and a point for decimals: `[{example}]`");
            return Err(Problem::new(format!("this needs {length} values, and has {}", items.len()), help));
        }
        self.items(ty, items)
    }

    pub fn items(&mut self, ty: &CellType, items: Vec<&str>) -> Result<Value, Problem> {
        let item = |(at, text): (usize, &str)| {
            let located = |it: Problem| Problem::new(format!("item {}: {}", at + 1, it.message), it.help);
            self.value(ty.item(at), &list::unquoted(text)).map_err(located)
        };
        items.into_iter().enumerate().map(item).collect::<Result<_, _>>().map(Value::List)
    }
}

pub fn bool(text: &str) -> Result<bool, Problem> {
    match text {
        _ if matches!(text, "1" | "是") || text.eq_ignore_ascii_case("true") => Ok(true),
        _ if matches!(text, "0" | "否") || text.eq_ignore_ascii_case("false") => Ok(false),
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
