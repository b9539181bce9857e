//! Typed tables: what the sheets hold once every cell has been read as its column's type.

mod advice;
mod base;
mod cell;
mod csharp;
mod enums;
mod field;
mod first_row;
mod groups;
mod header;
mod kind;
mod layout;
mod link;
mod list;
mod merge;
mod notes;
pub mod number;
mod options;
mod outline;
mod read;
mod role;
mod rows;
mod size;
mod source;
mod spelling;
mod stray;
#[cfg(test)]
mod tests;
mod types;
mod value;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use bt_rules::model::{Enum, Member};

pub use self::csharp::CSharpEnums;
pub(crate) use self::groups::section_names;
pub(crate) use self::header::typed::is_typed as is_typed_heading;
pub use self::header::typed::likeness as heading_likeness;
pub use self::link::link;
pub use self::read::read;
pub use self::role::{Content, Role};
use self::source::Place;
pub use self::source::Source;
pub use self::value::{CellType, IntType, Value};
use crate::diagnostic::Diagnostic;

/// Every table and enum of a sheets folder, in an order that doesn't depend on the file format.
#[derive(Debug, Default)]
pub struct Tables {
    pub tables: Vec<Table>,
    pub enums: Vec<Enum>,
    /// The full names of those that come from the game's own C# files, by index into `enums`.
    pub external_enums: BTreeMap<usize, String>,
}

impl Tables {
    /// The table that plays `role`, with the rows of all its tabs.
    pub fn with_role(&self, role: Role) -> Option<&Table> {
        self.tables.iter().find(|table| table.role == Some(role))
    }

    /// The `Constants` of version 2: one row, with a column for each constant.
    pub fn constants(&self) -> Option<&Table> {
        self.tables.iter().find(|table| table.is_constants())
    }

    /// How sheets refer to a table: `Tab`, or `Book.Tab` where that is ambiguous.
    pub fn name_of(&self, index: usize) -> String {
        let table = &self.tables[index];
        let namesakes = self.tables.iter().filter(|other| other.name == table.name);
        if namesakes.count() > 1 { table.full_name() } else { table.name.clone() }
    }

    /// A type as a header has it.
    pub fn type_name(&self, ty: &CellType) -> String {
        types::name(ty, &|index| self.enums[index].name.clone())
    }

    /// A value as text, which is how keys are compared and shown.
    pub fn text<'a>(&'a self, ty: &CellType, value: &'a Value) -> Cow<'a, str> {
        match (value, ty) {
            (Value::Text(text), _) => text.into(),
            (Value::Int(number), _) => number.to_string().into(),
            (Value::Float(number), CellType::Float) => (*number as f32).to_string().into(),
            (Value::Float(number), _) => number.to_string().into(),
            (Value::Bool(truth), _) => truth.to_string().into(),
            (Value::Member(member), CellType::Enum(index)) => self.enums[*index].members[*member].name.as_str().into(),
            (Value::List(items), _) => {
                let items: Vec<_> = items.iter().enumerate().map(|(at, item)| self.text(ty.item(at), item)).collect();
                format!("[{}]", items.join(", ")).into()
            }
            (Value::Empty | Value::Invalid | Value::Member(_), _) => "".into(),
        }
    }
}

#[derive(Debug)]
pub struct Table {
    /// `None` for a text file that isn't called `Book - Tab`, and for a table with a role, which belongs to the whole folder.
    pub book: Option<String>,
    pub name: String,
    pub role: Option<Role>,
    /// The tabs or files that hold its rows.
    pub sources: Vec<Source>,
    /// How many of the first columns together tell its rows apart. It is 0 for a table with no key, for a vertical
    /// one, and for `Patterns`, `Trees` and `Enums`.
    pub keys: usize,
    /// Whether it has exactly one row, whose columns were typed as rows.
    pub is_vertical: bool,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// `Book.Tab`, or `Tab` without a book.
    pub fn full_name(&self) -> String {
        self.book.as_ref().map_or_else(|| self.name.clone(), |book| format!("{book}.{}", self.name))
    }

    /// Whether it declares enums.
    pub fn is_enums(&self) -> bool {
        let has = |name: &str| self.columns.iter().any(|column| column.name.eq_ignore_ascii_case(name));
        self.name.eq_ignore_ascii_case("Enums") && has("enum") && has("member")
    }

    pub fn is_constants(&self) -> bool {
        self.is_vertical && self.name.eq_ignore_ascii_case("Constants")
    }

    /// Whether the first column alone tells its rows apart.
    pub fn is_keyed(&self) -> bool {
        self.keys == 1
    }
}

#[derive(Clone, Debug)]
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
    /// That table as the header names it, until [`link`] finds it.
    pub(crate) referent: Option<String>,
}

impl Column {
    fn new(name: &str, ty: CellType) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            built_in: false,
            description: None,
            audience: Audience::Both,
            optional: false,
            reference: None,
            referent: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Both,
    Server,
    Client,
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
    /// The row that its `base` names, once the tables are linked. Bases never lead in a circle.
    pub base: Option<usize>,
    /// Where the cells that aren't in this row of this tab were typed, such as its base's, in the order of the columns.
    elsewhere: Vec<(usize, Place)>,
    /// For each item of a list of references over several columns, the table's column and the tab's.
    items: Vec<(usize, u32)>,
}

impl Row {
    fn new(source: usize, number: u32, width: usize) -> Self {
        let values = vec![Value::Empty; width];
        Self { source, number, values, doubt: None, base: None, elsewhere: Vec::new(), items: Vec::new() }
    }

    /// Whether it takes this cell from its base.
    pub fn inherits(&self, column: usize) -> bool {
        self.base.is_some() && self.elsewhere.binary_search_by_key(&column, |&(column, _)| column).is_ok()
    }
}
