//! A column as one tab has it: what its header says, and what that makes of each cell.

use std::borrow::Cow;

use super::cell::Reader;
use super::options::Options;
use super::{CellType, Column, Content, Value, list};
use crate::diagnostic::Problem;
use crate::grid::{Cell, Origin, cell_at};
use crate::limits;

pub struct Field {
    /// Its columns in the tab, of which only a spread list has several.
    pub positions: Vec<u32>,
    pub column: Column,
    /// Whether it is the key, or a part of it, so that a `#` in it comments the row out.
    pub is_key: bool,
    /// Whether its header has an error, which leaves its cells unread.
    pub is_broken: bool,
    /// Whether it is a list with one item in each cell.
    pub is_spread: bool,
    /// Whether a date is read as text, and isn't a cell that the spreadsheet has spoilt.
    pub takes_dates: bool,
    /// What stands between the items of a list, in place of a comma.
    pub separator: Option<String>,
    /// Whether it is a list of floats in one cell, in a file from where a half is `0,5`.
    pub has_decimal_commas: bool,
    /// The cells and items that mean empty.
    pub none: Vec<String>,
    /// What it holds, if it is built in.
    content: Option<Content>,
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
    pub fn new(positions: Vec<u32>, name: &str, ty: CellType, options: &Options) -> Self {
        let Options { audience, optional, referent, .. } = *options;
        Self {
            positions,
            column: Column { audience, optional, referent: referent.map(str::to_owned), ..Column::new(name, ty) },
            is_key: false,
            is_broken: false,
            is_spread: false,
            takes_dates: false,
            separator: None,
            has_decimal_commas: false,
            none: Vec::new(),
            content: None,
            range: None,
            default: None,
            default_size: [0; 2],
        }
    }

    /// A column with a meaning of its own. Of its options, only who gets it counts.
    pub fn built_in(positions: Vec<u32>, name: &str, content: Option<Content>, options: &Options) -> Self {
        let options = Options { audience: options.audience, optional: true, ..Options::NONE };
        let mut field = Self { content, ..Self::new(positions, name, CellType::Text, &options) };
        field.column.built_in = true;
        field
    }

    pub fn broken(positions: Vec<u32>, name: &str) -> Self {
        Self { is_broken: true, ..Self::new(positions, name, CellType::Text, &Options::NONE) }
    }

    pub fn make_key(&mut self, optional: bool) {
        (self.is_key, self.column.optional) = (true, optional);
        self.none.clear();
    }

    /// Its first column in the tab.
    pub fn position(&self) -> u32 {
        self.positions[0]
    }

    /// Its filled cells in a row, with each merged range once.
    pub fn cells<'a>(&self, row: &'a [Cell]) -> impl Iterator<Item = &'a Cell> + Clone {
        let cells = self.positions.iter().filter_map(|&column| cell_at(row, column));
        cells.filter(|cell| !cell.is_blank() && (!cell.repeats_left || cell.column == self.position()))
    }

    pub fn is_none(&self, text: &str) -> bool {
        self.none.iter().any(|none| none == text)
    }

    /// Adds the range and the default of `options`.
    pub fn constrained(mut self, options: &Options, reader: &mut Reader) -> Result<Self, Problem> {
        let within = |what: &'static str| move |it: Problem| Problem::new(format!("{what}: {}", it.message), it.help);
        if let Some(text) = options.range {
            self.range = Some(Range::parse(text, &self.column.ty, reader).map_err(within("in the range"))?);
        }
        if let Some(text) = options.default {
            self.default = Some(self.parse(text, reader).map_err(within("in the default"))?);
            self.default_size =
                [text.len() as u64, text.matches(self.separator.as_deref().unwrap_or(",")).count() as u64];
        }
        Ok(self)
    }

    pub fn read(&self, cell: Option<&Cell>, reader: &mut Reader) -> Result<Value, Problem> {
        let Column { name, ty, built_in, optional, .. } = &self.column;
        if self.is_broken {
            return Ok(Value::Invalid);
        }
        let text = cell.map_or(Ok("".into()), |cell| self.text(cell))?;
        let text = if self.is_none(text.trim()) { "" } else { &text };
        if self.is_key && *built_in && text.chars().count() > limits::NAME {
            let message = format!("this name is longer than the limit of {} characters", limits::NAME);
            return Err(Problem::new(message, "shorten it, or start it with `#` if the row is a note"));
        }
        let is_literal = matches!(ty, CellType::Text | CellType::Char) && !built_in && !self.is_key;
        let is_empty = if is_literal { text.is_empty() } else { text.trim_start().is_empty() };
        match &self.default {
            _ if !is_empty => self.parse(if *built_in || self.is_name(reader) { text.trim() } else { text }, reader),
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

    /// Reads one cell of a spread list.
    pub fn read_item(&self, cell: &Cell, reader: &mut Reader) -> Result<Value, Problem> {
        let text = self.text(cell)?;
        let text = if self.is_name(reader) { text.trim() } else { &text };
        self.in_range(reader.separated(self.column.ty.item(0), text, self.separator.as_deref())?)
    }

    /// Whether its cells are keys, around which no one means white space. Version 1 keeps it.
    fn is_name(&self, reader: &Reader) -> bool {
        reader.version >= 2 && self.column.ty != CellType::Char && (self.is_key || self.column.referent.is_some())
    }

    fn text<'a>(&self, cell: &'a Cell) -> Result<Cow<'a, str>, Problem> {
        let is_code = cell.pattern.as_ref().is_some_and(|pattern| pattern.is_code());
        match self.content {
            _ if self.takes_dates && cell.origin == Origin::Date => Ok((*cell.text).into()),
            None => cell.text_for(&self.column.ty),
            Some(_) if cell.time_unit().is_some() => cell.text_for(&CellType::Duration),
            Some(Content::Text) if is_code => cell.text_for(&CellType::Text),
            Some(_) => cell.intact().map(Cow::from),
        }
    }

    fn parse(&self, text: &str, reader: &mut Reader) -> Result<Value, Problem> {
        let (ty, separator) = (&self.column.ty, self.separator.as_deref());
        self.in_range(match ty {
            CellType::List(item) if self.column.referent.is_some() && !self.none.is_empty() => {
                let items = list::items(item, text.trim(), separator)?;
                reader.items(ty, items.into_iter().filter(|item| !self.is_none(item)).collect())?
            }
            CellType::List(_) if self.is_one_decimal(text) => reader.items(ty, vec![text])?,
            _ => reader.separated(ty, text, separator)?,
        })
    }

    fn is_one_decimal(&self, text: &str) -> bool {
        let has_other_separator = self.separator.as_deref().is_some_and(|it| it != "," && !text.contains(it));
        self.has_decimal_commas && has_other_separator && !text.contains(['[', '\n']) && text.matches(',').count() == 1
    }

    fn in_range(&self, value: Value) -> Result<Value, Problem> {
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
