//! The form that a column takes in a table's bytes. It mirrors the `Field` types of `bt_runtime::table`.

use bt_sheets::table::{Audience, CellType, Column, IntType, Table};

pub enum Stored {
    Int(IntType),
    Float,
    Double,
    Bool,
    Char,
    Text,
    Enum(usize),
    /// The number of a row in the table of this index, whose key the cell held as this type.
    Row(usize, CellType),
    Optional(Box<Self>),
    List(Box<Self>),
    Floats(usize),
    Tuple(Vec<Self>),
}

impl Stored {
    fn new(ty: &CellType, reference: Option<usize>) -> Self {
        match (ty, reference) {
            (CellType::List(item), _) => Self::List(Self::new(item, reference).into()),
            (_, Some(table)) => Self::Row(table, ty.clone()),
            (CellType::Int(ty), _) => Self::Int(*ty),
            (CellType::Duration, _) => Self::Int(IntType::I32),
            (CellType::Float, _) => Self::Float,
            (CellType::Double, _) => Self::Double,
            (CellType::Bool, _) => Self::Bool,
            (CellType::Char, _) => Self::Char,
            (CellType::Text, _) => Self::Text,
            (CellType::Enum(index), _) => Self::Enum(*index),
            (CellType::Vector(length), _) => Self::Floats(*length),
            (CellType::Quaternion, _) => Self::Floats(4),
            (CellType::Tuple(items), _) => Self::Tuple(items.iter().map(|item| Self::new(item, None)).collect()),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Int(IntType::I8 | IntType::U8) | Self::Bool => 1,
            Self::Int(IntType::I16 | IntType::U16) => 2,
            Self::Int(IntType::I32 | IntType::U32) | Self::Float | Self::Char | Self::Enum(_) | Self::Row(..) => 4,
            Self::Int(IntType::I64 | IntType::U64) | Self::Double | Self::Text | Self::List(_) => 8,
            Self::Optional(value) => 1 + value.size(),
            Self::Floats(length) => 4 * length,
            Self::Tuple(items) => items.iter().map(Self::size).sum(),
        }
    }
}

/// A column that the server gets.
pub struct Slot<'a> {
    pub index: usize,
    pub column: &'a Column,
    pub stored: Stored,
    /// From the start of the row.
    pub offset: usize,
}

pub fn slots(table: &Table) -> Vec<Slot<'_>> {
    let mut end = 0;
    let served = table.columns.iter().enumerate().filter(|(_, column)| column.audience != Audience::Client);
    let slots = served.map(|(index, column)| {
        let value = Stored::new(&column.ty, column.reference);
        let stored = if column.optional { Stored::Optional(value.into()) } else { value };
        let offset = end;
        end += stored.size();
        Slot { index, column, stored, offset }
    });
    slots.collect()
}

/// How the index holds the key, if rows can be looked up: lists, vectors and tuples have no order. A key of several
/// columns is a tuple of them.
pub fn key(table: &Table) -> Option<Stored> {
    let mut parts: Vec<_> = table.columns[..table.keys].iter().map(|column| Stored::new(&column.ty, None)).collect();
    match parts.len() {
        _ if parts.iter().any(|part| matches!(part, Stored::List(_) | Stored::Floats(_) | Stored::Tuple(_))) => None,
        0 | 1 => parts.pop(),
        _ => Some(Stored::Tuple(parts)),
    }
}
