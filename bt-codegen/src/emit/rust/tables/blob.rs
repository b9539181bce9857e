//! Writes a table in the format that `bt_runtime::table::Table` describes.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashMap;

use bt_sheets::table::{Table, Tables, Value};

use super::stored::{self, Stored};

const MAGIC: &[u8] = b"BTT\x01";
const FIRST_ROW: usize = 16;

pub fn encode(tables: &Tables, table: &Table) -> Vec<u8> {
    let (slots, key) = (stored::slots(table), stored::key(table));
    let row_size: usize = slots.iter().map(|slot| slot.stored.size()).sum();
    let mut writer = Writer { tables, bytes: Vec::new(), texts: HashMap::new(), rows_by_key: HashMap::new() };
    writer.reserve(FIRST_ROW + table.rows.len() * row_size);
    let index = writer.reserve(key.as_ref().map_or(0, |key| table.rows.len() * (key.size() + 4)));
    writer.put(0, MAGIC);
    writer.put_numbers(MAGIC.len(), [table.rows.len(), row_size, index]);

    for (number, row) in table.rows.iter().enumerate() {
        for slot in &slots {
            writer.write(FIRST_ROW + number * row_size + slot.offset, &slot.stored, &row.values[slot.index]);
        }
    }
    if let Some(key) = key {
        let parts = if let Stored::Tuple(parts) = &key { parts } else { std::slice::from_ref(&key) };
        let mut rows: Vec<_> = table.rows.iter().map(|row| &row.values).enumerate().collect();
        rows.sort_by(|(_, a), (_, b)| {
            let mut orders = parts.iter().enumerate().map(|(at, part)| compare(tables, part, &a[at], &b[at]));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        for (place, (number, values)) in rows.into_iter().enumerate() {
            let at = index + place * (key.size() + 4);
            writer.write_each(at, parts, values);
            writer.put_numbers(at + key.size(), [number]);
        }
    }
    writer.bytes
}

/// The order of the keys' Rust types.
fn compare(tables: &Tables, key: &Stored, a: &Value, b: &Value) -> Ordering {
    match (a, b, key) {
        (Value::Int(a), Value::Int(b), _) => a.cmp(b),
        (Value::Float(a), Value::Float(b), _) => a.total_cmp(b),
        (Value::Bool(a), Value::Bool(b), _) => a.cmp(b),
        (Value::Text(a), Value::Text(b), _) => a.cmp(b),
        (Value::Member(a), Value::Member(b), Stored::Enum(index)) => {
            let members = &tables.enums[*index].members;
            members[*a].value.cmp(&members[*b].value)
        }
        _ => Ordering::Equal,
    }
}

struct Writer<'a> {
    tables: &'a Tables,
    bytes: Vec<u8>,
    /// Where each text is, so that it is stored once.
    texts: HashMap<&'a str, usize>,
    /// For each table that has been referred to.
    rows_by_key: HashMap<usize, HashMap<Cow<'a, str>, usize>>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, at: usize, stored: &Stored, value: &'a Value) {
        match (stored, value) {
            (Stored::Optional(_), Value::Empty) => {}
            (Stored::Optional(stored), _) => {
                self.put(at, &[1]);
                self.write(at + 1, stored, value);
            }
            (Stored::Row(table, ty), _) => {
                let key = self.tables.text(ty, value);
                let number = self.rows_of(*table)[&*key];
                self.put_numbers(at, [number]);
            }
            (Stored::Int(_), Value::Int(number)) => self.put(at, &number.to_le_bytes()[..stored.size()]),
            (Stored::Float, Value::Float(number)) => self.put(at, &(*number as f32).to_le_bytes()),
            (Stored::Double, Value::Float(number)) => self.put(at, &number.to_le_bytes()),
            (Stored::Bool, Value::Bool(truth)) => self.put(at, &[(*truth).into()]),
            (Stored::Char, Value::Text(text)) => {
                self.put_numbers(at, [text.chars().next().map_or(0, |it| it as usize)])
            }
            (Stored::Enum(_), Value::Member(member)) => self.put_numbers(at, [*member]),
            (Stored::Text, Value::Text(text)) => {
                let start = *self.texts.entry(text).or_insert_with(|| {
                    self.bytes.extend_from_slice(text.as_bytes());
                    self.bytes.len() - text.len()
                });
                self.put_numbers(at, [start, text.len()]);
            }
            (Stored::List(item), Value::List(items)) => {
                let start = self.reserve(items.len() * item.size());
                self.put_numbers(at, [start, items.len()]);
                self.write_all(start, item, items);
            }
            (Stored::Floats(_), Value::List(items)) => self.write_all(at, &Stored::Float, items),
            (Stored::Tuple(types), Value::List(items)) => self.write_each(at, types, items),
            _ => unreachable!("checked tables hold values of their columns' types, and not {value:?}"),
        }
    }

    fn write_each(&mut self, mut at: usize, types: &[Stored], items: &'a [Value]) {
        for (stored, item) in types.iter().zip(items) {
            self.write(at, stored, item);
            at += stored.size();
        }
    }

    fn write_all(&mut self, start: usize, stored: &Stored, items: &'a [Value]) {
        for (index, item) in items.iter().enumerate() {
            self.write(start + index * stored.size(), stored, item);
        }
    }

    fn rows_of(&mut self, table: usize) -> &HashMap<Cow<'a, str>, usize> {
        let (tables, Table { columns, rows, .. }) = (self.tables, &self.tables.tables[table]);
        let keys = rows.iter().map(|row| tables.text(&columns[0].ty, &row.values[0]));
        self.rows_by_key.entry(table).or_insert_with(|| keys.zip(0..).collect())
    }

    /// Adds zeros at the end, and says where they start.
    fn reserve(&mut self, size: usize) -> usize {
        self.bytes.extend_from_slice(&vec![0; size]);
        self.bytes.len() - size
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes[at..at + bytes.len()].copy_from_slice(bytes);
    }

    fn put_numbers<const N: usize>(&mut self, at: usize, numbers: [usize; N]) {
        let words =
            numbers.map(|number| u32::try_from(number).expect("the limits keep a table under 4 GiB").to_le_bytes());
        self.put(at, words.as_flattened());
    }
}
