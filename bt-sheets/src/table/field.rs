//! A column as one tab has it: what its header says, and what that makes of each cell.

use super::cell::Reader;
use super::options::Options;
use super::{CellType, Column, Value};
use crate::diagnostic::Problem;
use crate::grid::Cell;
use crate::limits;

pub struct Field {
    /// Its column in the tab.
    pub position: u32,
    pub column: Column,
    /// Whether it is the key, or a part of it, so that a `#` in it comments the row out.
    pub is_key: bool,
    /// Whether its header has an error, which leaves its cells unread.
    pub is_broken: bool,
    range: Option<Range>,
    default: Option<Value>,
    /// The bytes and the commas of the default as typed, which each empty cell stands for.
    pub default_size: [u64; 2],
}

struct Range {
    text: String,
    /// [`Value::Empty`] at an open end.
    ends: [Value; 2],
}

impl Field {
    pub fn new(position: u32, name: &str, ty: CellType, options: &Options) -> Self {
        let column = Column {
            name: name.to_owned(),
            ty,
            built_in: false,
            description: None,
            audience: options.audience,
            optional: options.optional,
            reference: None,
            referent: options.referent.map(str::to_owned),
        };
        Self { position, column, is_key: false, is_broken: false, range: None, default: None, default_size: [0; 2] }
    }

    /// A column with a meaning of its own. Of its options, only who gets it counts.
    pub fn built_in(position: u32, name: &str, options: &Options) -> Self {
        let options = Options { audience: options.audience, optional: true, ..Options::NONE };
        let mut field = Self::new(position, name, CellType::Text, &options);
        field.column.built_in = true;
        field
    }

    pub fn broken(position: u32, name: &str) -> Self {
        Self { is_broken: true, ..Self::new(position, name, CellType::Text, &Options::NONE) }
    }

    /// Adds the range and the default of `options`.
    pub fn constrained(mut self, options: &Options, reader: &mut Reader) -> Result<Self, Problem> {
        let within = |what: &'static str| move |it: Problem| Problem::new(format!("{what}: {}", it.message), it.help);
        if let Some(text) = options.range {
            self.range = Some(Range::parse(text, &self.column.ty, reader).map_err(within("in the range"))?);
        }
        if let Some(text) = options.default {
            self.default = Some(self.parse(text, reader).map_err(within("in the default"))?);
            self.default_size = [text.len() as u64, text.matches(',').count() as u64];
        }
        Ok(self)
    }

    pub fn read(&self, cell: Option<&Cell>, reader: &mut Reader) -> Result<Value, Problem> {
        let Column { name, ty, built_in, optional, .. } = &self.column;
        if self.is_broken {
            return Ok(Value::Invalid);
        }
        let text = cell.map_or(Ok(""), |cell| cell.text_for(ty))?;
        if self.is_key && *built_in && text.chars().count() > limits::NAME {
            let message = format!("this name is longer than the limit of {} characters", limits::NAME);
            return Err(Problem::new(message, "shorten it, or start it with `#` if the row is a note"));
        }
        let is_literal = matches!(ty, CellType::Text | CellType::Char) && !built_in && !self.is_key;
        let is_empty = if is_literal { text.is_empty() } else { text.trim_start().is_empty() };
        match &self.default {
            _ if !is_empty => self.parse(if *built_in { text.trim() } else { text }, reader),
            _ if self.is_key && !optional => Err(Problem::new(
                format!("this row has no `{name}`, which is its key"),
                "fill it in, or start it with `#` to skip the row",
            )),
            Some(default) => Ok(default.clone()),
            None if *optional => Ok(Value::Empty),
            None if matches!(ty, CellType::Text | CellType::List(_)) => self.parse("", reader),
            None => Err(Problem::new(
                format!("`{name}` is empty"),
                "fill it in, or end the column's header with `: optional` or `: = default`",
            )),
        }
    }

    fn parse(&self, text: &str, reader: &mut Reader) -> Result<Value, Problem> {
        let value = reader.value(&self.column.ty, text)?;
        match &self.range {
            Some(range) if !range.holds(&value) => Err(Problem::new(
                format!("this is outside the range of `{}`", self.column.name),
                format!("the header allows {}, ends included", range.text),
            )),
            _ => Ok(value),
        }
    }
}

impl Range {
    fn parse(text: &str, ty: &CellType, reader: &mut Reader) -> Result<Self, Problem> {
        let number = ty.innermost().item(0);
        if !matches!(number, CellType::Int(_) | CellType::Float | CellType::Double | CellType::Duration) {
            return Err(Problem::new("only numbers can have one", "remove the range, or change the type"));
        }
        let (low, high) = text.split_once("..").unwrap_or((text, ""));
        let mut end = |text: &str| if text.is_empty() { Ok(Value::Empty) } else { reader.value(number, text) };
        let ends = [end(low)?, end(high.trim_start_matches('='))?];
        if is_below(&ends[1], &ends[0]) {
            return Err(Problem::new("it ends before it starts", format!("write `{high}..{low}`")));
        }
        Ok(Self { text: text.to_owned(), ends })
    }

    fn holds(&self, value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().all(|item| self.holds(item)),
            _ => !is_below(value, &self.ends[0]) && !is_below(&self.ends[1], value),
        }
    }
}

fn is_below(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a < b,
        (Value::Float(a), Value::Float(b)) => a < b,
        (Value::Int(a), Value::Float(b)) => (*a as f64) < *b,
        (Value::Float(a), Value::Int(b)) => *a < *b as f64,
        _ => false,
    }
}
