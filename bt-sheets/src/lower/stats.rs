//! The columns of `Monsters` and `Constants` that expressions can read, and each monster's tree.

use bt_rules::model::{Constant, Stat, Type};

use super::row::{Reader, RowRef};
use crate::formula::{Names, Refusal, Symbol, is_name};
use crate::table::{Audience, CellType, Column, IntType, Table, Value};

/// Each column, with its type as a stat or the reason that it is none.
#[derive(Default)]
pub(super) struct Columns<'a>(Vec<(&'a Column, Result<Type, Symbol>)>);

impl<'a> Columns<'a> {
    pub fn of(table: &'a Table) -> Self {
        Self(table.columns.iter().enumerate().map(|(index, column)| (column, stat_type(table, index))).collect())
    }

    /// The same for the one row of `Constants`, where a column with no value can't be read.
    pub fn of_constants(table: &'a Table) -> Self {
        let mut columns = Self::of(table);
        for ((_, ty), value) in columns.0.iter_mut().zip(table.rows.iter().flat_map(|row| &row.values)) {
            match value {
                Value::Invalid => *ty = Err(Symbol::Broken),
                Value::Empty => *ty = refuse("it has no value", "fill it in"),
                _ => {}
            }
        }
        columns
    }

    pub fn stats(&self) -> Vec<Stat> {
        self.0
            .iter()
            .filter_map(|(column, ty)| Some(Stat { name: column.name.clone(), ty: *ty.as_ref().ok()? }))
            .collect()
    }

    pub fn values(&self, row: RowRef) -> Vec<Option<Constant>> {
        let cells = self.0.iter().zip(&row.row.values);
        cells.filter_map(|((_, ty), value)| Some(constant(value, *ty.as_ref().ok()?))).collect()
    }

    /// Tells `names` what the model doesn't record: which stats are durations, and why other columns can't be read.
    pub fn annotate(&self, names: &mut Names) {
        for (column, ty) in &self.0 {
            if let Err(unreadable) = ty {
                let name = column.name.replace(' ', "_");
                names.stats.extend((name != column.name).then(|| name.clone()));
                names.symbols.entry(name).or_insert_with(|| unreadable.clone());
            } else if let Some(Symbol::Stat { is_duration, .. } | Symbol::Constant { is_duration, .. }) =
                names.symbols.get_mut(&column.name)
            {
                *is_duration = column.ty == CellType::Duration;
            }
        }
    }
}

fn refuse(why: &str, help: &'static str) -> Result<Type, Symbol> {
    Err(Symbol::Unreadable(Refusal { why: why.to_owned(), help }))
}

fn stat_type(table: &Table, index: usize) -> Result<Type, Symbol> {
    let column = &table.columns[index];
    let overflows = |value: &Value| matches!(*value, Value::Float(value) if (value as f32).is_infinite());
    match column.ty {
        // As a column whose header has an error is left.
        CellType::Text if table.rows.iter().all(|row| row.values[index] == Value::Invalid) => Err(Symbol::Broken),
        _ if column.audience == Audience::Client => {
            refuse("it is marked `client`", "remove `client` from after its type")
        }
        _ if !is_name(&column.name) => {
            refuse(&format!("it is called `{}`", column.name), "give it a name of letters, digits and `_`")
        }
        CellType::Int(IntType::U32 | IntType::I64 | IntType::U64) => {
            refuse("its type holds more than an int can", "change its type to `int` or `float`")
        }
        CellType::Double if table.rows.iter().any(|row| overflows(&row.values[index])) => {
            refuse("one of its values is too large for a float", "keep it below 3e38")
        }
        CellType::Int(_) | CellType::Duration => Ok(Type::Int),
        CellType::Float | CellType::Double => Ok(Type::Float),
        CellType::Bool => Ok(Type::Bool),
        CellType::Enum(id) => Ok(Type::Enum(id)),
        _ => refuse("it is not a number, a duration, a bool or an enum", "give it one of those types"),
    }
}

fn constant(value: &Value, ty: Type) -> Option<Constant> {
    match (value, ty) {
        (&Value::Int(value), _) => value.try_into().ok().map(Constant::Int),
        (&Value::Float(value), _) => Some(Constant::Float(value as f32)),
        (&Value::Bool(value), _) => Some(Constant::Bool(value)),
        (&Value::Member(member), Type::Enum(id)) => Some(Constant::Member(id, member)),
        _ => None,
    }
}

/// What players call a monster, if a column says.
pub(super) fn title(row: RowRef) -> Option<String> {
    let column = row.table.columns.iter().position(|it| it.name.eq_ignore_ascii_case("name") || it.name == "이름")?;
    if let Value::Text(text) = &row.row.values[column] {
        Some(text.trim().to_owned()).filter(|it| !it.is_empty())
    } else {
        None
    }
}

pub(super) fn tree(reader: &mut Reader, names: &Names) -> Option<usize> {
    // A base with no tree has this error already.
    if reader.row.base().is_none_or(|base| base.has("tree")) {
        reader.require("tree", "the name of a tree from `Patterns` or `Trees`");
    }
    reader.read("tree", |text| Ok(names.tree(text, 0..text.len())?)).map(|cell| cell.value)
}
