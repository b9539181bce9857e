//! The types of columns, and what their cells hold.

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
    /// An index into [`Tables::enums`](super::Tables::enums).
    Enum(usize),
}

impl CellType {
    /// The type of the item at `position` of a [`Value::List`]. Any other type is its own item.
    pub fn item(&self, position: usize) -> &Self {
        match self {
            Self::List(item) => item,
            Self::Vector(_) | Self::Quaternion => &Self::Float,
            Self::Tuple(items) => &items[position],
            single => single,
        }
    }

    /// What is left when every `List<>` around it is taken off.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(item) => item.innermost(),
            other => other,
        }
    }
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
    /// An index into [`Enum::members`](super::Enum::members).
    Member(usize),
    List(Vec<Value>),
}
