//! Hashes of what ships. They leave out descriptions, whose changes don't make a client stale.

use bt_sheets::hash::stable_hash;
use bt_sheets::table::{CellType, Tables, Value};

use super::shipment::{Field, Shipment};

pub fn shipment(shipment: &Shipment<'_>) -> u64 {
    let mut bytes = Bytes::default();
    bytes.number(shipment.tick_rate.into());
    for table in &shipment.tables {
        bytes.text(table.book.unwrap_or_default());
        bytes.text(table.name);
        bytes.number(table.hash);
    }
    for (&index, members) in &shipment.enums {
        bytes.text(&shipment.source.enums[index].name);
        for member in members {
            bytes.text(&member.name);
            bytes.number(member.value as u64);
        }
    }
    for mark in shipment.marks.iter().flatten() {
        bytes.text(mark.unwrap_or_default());
    }
    stable_hash(bytes.0)
}

pub fn fields(tables: &Tables, fields: &[Field<'_>]) -> u64 {
    let mut bytes = Bytes::default();
    for field in fields {
        bytes.text(field.name);
        for row in 0..field.rows() {
            bytes.value(tables, &field.ty, field.value(row));
        }
    }
    stable_hash(bytes.0)
}

/// Values with a tag or an end, so that different ones never give the same bytes. This is far cheaper than JSON,
/// which matters in a build script.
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
