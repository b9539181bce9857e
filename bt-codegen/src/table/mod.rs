//! Typed tables: what the sheets hold once every cell has been read as its column's type.

use crate::diagnostic::{Diagnostic, Location};

/// Every table and enum of a sheets folder, in an order that doesn't depend on the file format.
#[derive(Debug, Default)]
pub struct Tables {
    pub tables: Vec<Table>,
    pub enums: Vec<Enum>,
}

impl Tables {
    /// The table that plays `role`, with the rows of all its tabs.
    pub fn with_role(&self, role: Role) -> Option<&Table> {
        self.tables.iter().find(|table| table.role == Some(role))
    }
}

/// The tables that define behavior.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Monsters,
    Blackboard,
    Conditions,
    Actions,
    Patterns,
    Trees,
}

#[derive(Debug)]
pub struct Table {
    /// `None` for a text file, and for a table with a role, which belongs to the whole folder.
    pub book: Option<String>,
    pub name: String,
    pub role: Option<Role>,
    /// The tabs or files that hold its rows.
    pub sources: Vec<Source>,
    /// The first is the key.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// Where a cell is. Where the row's tab lacks the column, it is the row's first cell.
    pub fn location(&self, row: &Row, column: usize) -> Location {
        let source = &self.sources[row.source];
        let first = || source.columns.iter().flatten().min().copied();
        source.tab.with_cell(row.number, source.columns[column].or_else(first).unwrap_or(0))
    }
}

/// One tab or text file.
#[derive(Debug)]
pub struct Source {
    pub tab: Location,
    pub header_row: u32,
    /// For each column of the table, its position in this tab.
    pub columns: Vec<Option<u32>>,
}

#[derive(Debug)]
pub struct Column {
    /// As typed, except that a built-in column has its name from the manual.
    pub name: String,
    pub ty: CellType,
    /// A column of a behavior table with a meaning of its own. Whatever type the header gives, its cells
    /// are [`Value::Text`], trimmed, or [`Value::Empty`].
    pub built_in: bool,
    pub description: Option<String>,
    pub audience: Audience,
    /// Whether a cell may be [`Value::Empty`].
    pub optional: bool,
    /// The index of the table whose keys the cells are.
    pub reference: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Both,
    Server,
    Client,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CellType {
    Int(IntType),
    Float,
    /// Also `decimal`.
    Double,
    Bool,
    /// Also any unknown type.
    Text,
    Char,
    /// Held as [`Value::Int`] ticks, which fit an `i32`.
    Duration,
    List(Box<CellType>),
    /// `Vector2` to `Vector4`, held as a list of floats.
    Vector(usize),
    /// Held as a list of four floats.
    Quaternion,
    /// `(int,int)`, held as a list.
    Tuple(Vec<CellType>),
    /// An index into [`Tables::enums`].
    Enum(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntType {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
}

#[derive(Debug)]
pub struct Row {
    /// An index into [`Table::sources`].
    pub source: usize,
    /// From 0.
    pub number: u32,
    /// One for each column. In `Patterns` and `Trees`, an empty `tree` cell is filled from above.
    pub values: Vec<Value>,
    /// Set on the row under a behavior table's header while only its names and expressions can tell whether it
    /// is data. Holds the faults of its other cells, which count only if it is.
    pub doubt: Option<Vec<Diagnostic>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Empty,
    /// A cell whose error has been reported. No emitter sees one.
    Invalid,
    Int(i128),
    Float(f64),
    Bool(bool),
    /// Also a `char`.
    Text(String),
    /// An index into [`Enum::members`].
    Member(usize),
    List(Vec<Value>),
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Enum {
    pub name: String,
    pub members: Vec<Member>,
    /// Whether `Enums` lists it. If not, its members come from the cells.
    pub declared: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Member {
    pub name: String,
    pub value: i32,
}
