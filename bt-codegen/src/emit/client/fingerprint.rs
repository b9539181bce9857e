//! Hashes of what ships. They leave out descriptions, whose changes don't make a client stale.

use bt_rules::model::Type;
use bt_sheets::hash::stable_hash;
use bt_sheets::table::{CellType, IntType, Tables, Value};

use super::shipment::{Shipment, Shipped};

/// What the handshake compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hashes {
    /// Of everything that ships.
    pub numbers: u64,
    /// Under `version = 2`, of what the client's code is generated from, and what the wire names by number.
    pub shape: Option<u64>,
}

/// A part of what the whole package's hashes cover. The C# adds up the same parts, taking each table's hash from its
/// data file, so that no hash of numbers is in code.
pub enum Part<'a> {
    Number(u64),
    Text(&'a str),
    /// An index into [`Shipment::tables`].
    Table(usize),
}

pub fn parts<'a>(shipment: &Shipment<'a>) -> Vec<Part<'a>> {
    let mut parts = vec![Part::Number(shipment.tick_rate.into())];
    for (index, table) in shipment.tables.iter().enumerate() {
        parts.extend([Part::Text(table.book.unwrap_or_default()), Part::Text(table.name), Part::Table(index)]);
    }
    for (&index, members) in &shipment.enums {
        parts.push(Part::Text(&shipment.source.enums[index].name));
        parts.extend(members.iter().flat_map(|it| [Part::Text(&it.name), Part::Number(it.value as u64)]));
    }
    parts.extend(shipment.marks.iter().flatten().map(|mark| Part::Text(mark.unwrap_or_default())));
    for variable in &shipment.variables {
        let ty = match variable.ty {
            Type::Int => "int",
            Type::Float => "float",
            Type::Bool => "bool",
            Type::Id => "id",
            Type::Enum(index) => &shipment.source.enums[index].name,
        };
        parts.extend([Part::Text(&variable.name), Part::Text(ty)]);
    }
    parts
}

pub fn hashes(shipment: &Shipment<'_>) -> Hashes {
    let parts = parts(shipment);
    let hash = |of_table: fn(&Tables, &Shipped<'_>) -> u64| {
        let mut bytes = Bytes::default();
        for part in &parts {
            match *part {
                Part::Number(number) => bytes.number(number),
                Part::Text(text) => bytes.text(text),
                Part::Table(index) => bytes.number(of_table(shipment.source, &shipment.tables[index])),
            }
        }
        stable_hash(bytes.0)
    };
    Hashes { numbers: hash(numbers), shape: (shipment.version > 1).then(|| hash(shape)) }
}

/// The names of a table's columns, and its cells.
pub fn numbers(tables: &Tables, table: &Shipped<'_>) -> u64 {
    let mut bytes = Bytes::default();
    for field in &table.fields {
        bytes.text(field.name);
        (0..field.rows()).for_each(|row| bytes.value(tables, &field.ty, field.value(row)));
    }
    stable_hash(bytes.0)
}

/// The names and types of a table's columns and, where the wire numbers its rows, their keys.
pub fn shape(tables: &Tables, table: &Shipped<'_>) -> u64 {
    let mut bytes = Bytes::default();
    bytes.number(table.keys as u64);
    for field in &table.fields {
        bytes.text(field.name);
        bytes.text(&type_name(tables, &field.ty));
        bytes.number(field.optional.into());
    }
    if table.is_numbered {
        let key = &table.fields[0];
        (0..key.rows()).for_each(|row| bytes.value(tables, &key.ty, key.value(row)));
    }
    stable_hash(bytes.0)
}

/// Installed clients hold hashes of these names, so they never change.
fn type_name(tables: &Tables, ty: &CellType) -> String {
    match ty {
        CellType::Int(IntType::I8) => "sbyte".into(),
        CellType::Int(IntType::U8) => "byte".into(),
        CellType::Int(IntType::I16) => "short".into(),
        CellType::Int(IntType::U16) => "ushort".into(),
        CellType::Int(IntType::I32) | CellType::Duration => "int".into(),
        CellType::Int(IntType::U32) => "uint".into(),
        CellType::Int(IntType::I64) => "long".into(),
        CellType::Int(IntType::U64) => "ulong".into(),
        CellType::Float => "float".into(),
        CellType::Double => "double".into(),
        CellType::Bool => "bool".into(),
        CellType::Char => "char".into(),
        CellType::Text => "string".into(),
        CellType::Vector(size) => format!("Vector{size}"),
        CellType::Quaternion => "Quaternion".into(),
        CellType::Enum(index) => format!("Enum<{}>", tables.enums[*index].name),
        CellType::List(item) => format!("List<{}>", type_name(tables, item)),
        CellType::Tuple(parts) => {
            format!("({})", parts.iter().map(|part| type_name(tables, part)).collect::<Vec<_>>().join(","))
        }
    }
}

/// Values with a tag or an end, so that different ones never give the same bytes. This is far cheaper than JSON,
/// which matters in a build script. `Fingerprint.cs` writes numbers and texts alike.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn number(&mut self, number: u64) {
        self.0.push(b'#');
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.0.push(b'"');
        self.0.extend_from_slice(text.as_bytes());
        // No UTF-8 has this byte.
        self.0.push(0xff);
    }

    fn value(&mut self, tables: &Tables, ty: &CellType, value: &Value) {
        match value {
            Value::Empty | Value::Invalid => self.0.push(b'-'),
            Value::Bool(flag) => self.0.push(u8::from(*flag)),
            Value::Int(int) => self.number(*int as u64),
            Value::Float(float) => self.number(float.to_bits()),
            Value::Text(text) => self.text(text),
            Value::Member(_) => self.text(&tables.text(ty, value)),
            Value::List(items) => {
                self.0.push(b'[');
                for (index, item) in items.iter().enumerate() {
                    self.value(tables, ty.item(index), item);
                }
                self.0.push(b']');
            }
        }
    }
}
