//! How a table's bytes are laid out, which the generated row type has compiled in.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use bt_rules::model::Location;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    pub name: String,
    pub at: Location,
    pub columns: Vec<Column>,
    /// What the index is sorted by, if there is one.
    pub key: Option<Field>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// Its header.
    pub at: Location,
    pub field: Field,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Field {
    /// Any bytes will do.
    Number {
        rust_type: String,
        size: usize,
    },
    Bool,
    Char,
    Text,
    /// The name and value of each member.
    Enum(Vec<(String, i32)>),
    /// A row of the table with this position among the layouts.
    Row(usize),
    Optional(Box<Field>),
    List(Box<Field>),
    Tuple(Vec<Field>),
}

impl Field {
    pub fn size(&self) -> usize {
        match self {
            Self::Number { size, .. } => *size,
            Self::Bool => 1,
            Self::Char | Self::Enum(_) | Self::Row(_) => 4,
            Self::Text | Self::List(_) => 8,
            Self::Optional(value) => 1 + value.size(),
            Self::Tuple(items) => items.iter().map(Self::size).sum(),
        }
    }
}
