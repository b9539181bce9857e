//! `Monsters`: which columns are stats, and each monster's values and tree.

use bt_rules::model::{Constant, Stat, Type};

use super::row::{Reader, RowRef};
use crate::formula::{Names, Symbol, is_name};
use crate::table::{Audience, CellType, Column, IntType, Table, Value};

/// Each column, with its type as a stat or the reason that it is none.
#[derive(Default)]
pub(super) struct Columns<'a>(Vec<(&'a Column, Result<Type, Symbol>)>);

impl<'a> Columns<'a> {
    pub fn of(table: &'a Table) -> Self {
        Self(table.columns.iter().enumerate().map(|(index, column)| (column, stat_type(table, index))).collect())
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
                names.symbols.entry(column.name.replace(' ', "_")).or_insert_with(|| unreadable.clone());
            } else if let Some(Symbol::Stat { is_duration, .. }) = names.symbols.get_mut(&column.name) {
                *is_duration = column.ty == CellType::Duration;
            }
        }
    }
}

fn stat_type(table: &Table, index: usize) -> Result<Type, Symbol> {
    let column = &table.columns[index];
    let refuse = |why: &str, help| Err(Symbol::Unreadable { why: why.to_owned(), help });
    let overflows = |value: &Value| matches!(*value, Value::Float(value) if (value as f32).is_infinite());
    match column.ty {
        // As a column whose header has an error is left.
        CellType::Text if table.rows.iter().all(|row| row.values[index] == Value::Invalid) => Err(Symbol::Broken),
        _ if column.audience == Audience::Client => {
            refuse("it is a `client` column", "remove `client` from its header")
        }
        _ if !is_name(&column.name) => {
            refuse(&format!("the column is called `{}`", column.name), "give it a name of letters, digits and `_`")
        }
        CellType::Int(IntType::U32 | IntType::I64 | IntType::U64) => {
            refuse("its type holds more than an int can", "change the column's type to `int` or `float`")
        }
        CellType::Double if table.rows.iter().any(|row| overflows(&row.values[index])) => {
            refuse("one of its values is too large for a float", "keep the column below 3e38")
        }
        CellType::Int(_) | CellType::Duration => Ok(Type::Int),
        CellType::Float | CellType::Double => Ok(Type::Float),
        CellType::Bool => Ok(Type::Bool),
        CellType::Enum(id) => Ok(Type::Enum(id)),
        _ => refuse("it is not a number, a duration, a bool or an enum", "give the column one of those types"),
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

pub(super) fn tree(reader: &mut Reader, names: &Names) -> Option<usize> {
    reader.require("tree", "the name of a tree from `Patterns` or `Trees`");
    reader.read("tree", |text| Ok(names.tree(text, 0..text.len())?)).map(|cell| cell.value)
}
