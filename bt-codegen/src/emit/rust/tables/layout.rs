//! A table's layout as data, by which a server checks the tables of a patch.

use bt_live::patch::{Column, Field, Layout};
use bt_sheets::table::{Table, Tables};

use super::stored::{self, Stored};

/// `wanted` are the tables that have a layout, in order.
pub fn describe(tables: &Tables, wanted: &[usize], table: &Table) -> Layout {
    let columns = stored::slots(table).into_iter().map(|slot| Column {
        name: slot.column.name.clone(),
        at: table.header(slot.index),
        field: field(tables, wanted, &slot.stored),
    });
    Layout {
        name: table.full_name(),
        at: table.sources[0].tab.clone(),
        columns: columns.collect(),
        key: stored::key(table).map(|key| field(tables, wanted, &key)),
    }
}

fn field(tables: &Tables, wanted: &[usize], stored: &Stored) -> Field {
    let inner = |stored: &Stored| field(tables, wanted, stored);
    let number = |rust_type: &str| Field::Number { rust_type: rust_type.to_lowercase(), size: stored.size() };
    match stored {
        Stored::Int(ty) => number(&format!("{ty:?}")),
        Stored::Float => number("f32"),
        Stored::Double => number("f64"),
        Stored::Floats(length) => number(&format!("[f32; {length}]")),
        Stored::Bool => Field::Bool,
        Stored::Char => Field::Char,
        Stored::Text => Field::Text,
        Stored::Enum(index) => {
            Field::Enum(tables.enums[*index].members.iter().map(|it| (it.name.clone(), it.value)).collect())
        }
        Stored::Row(table, _) => Field::Row(wanted.partition_point(|it| it < table)),
        Stored::Optional(value) => Field::Optional(inner(value).into()),
        Stored::List(item) => Field::List(inner(item).into()),
        Stored::Tuple(items) => Field::Tuple(items.iter().map(inner).collect()),
    }
}
