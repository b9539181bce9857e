//! The tables as JSON, for `bt dump`.

use serde_json::Value as Json;

use crate::table::{CellType, Column, Content, Table, Tables, Value};

/// `{"Tab": [{"column": value}]}`, with a row on each line.
pub fn dump(tables: &Tables) -> String {
    let entries = tables.tables.iter().enumerate();
    let entries =
        entries.map(|(index, table)| format!("\n  {}: {}", Json::from(tables.name_of(index)), rows(tables, table)));
    format!("{{{}\n}}", entries.collect::<Vec<_>>().join(","))
}

fn rows(tables: &Tables, table: &Table) -> String {
    let names: Vec<_> = table.columns.iter().map(|column| Json::from(column.name.as_str()).to_string()).collect();
    let rows = table.rows.iter().map(|row| {
        let cells = table.columns.iter().zip(&row.values).map(|(column, value)| {
            built_in_literal(table, column, value).unwrap_or_else(|| json(tables, &column.ty, value))
        });
        let fields: Vec<_> = names.iter().zip(cells).map(|(name, cell)| format!("{name}: {cell}")).collect();
        format!("\n    {{{}}}", fields.join(", "))
    });
    if table.rows.is_empty() { "[]".to_owned() } else { format!("[{}\n  ]", rows.collect::<Vec<_>>().join(",")) }
}

/// Built-in cells are held as text, since they may be expressions. One that is a plain number or bool prints as such.
fn built_in_literal(table: &Table, column: &Column, value: &Value) -> Option<Json> {
    let Value::Text(text) = value else { return None };
    match table.role.filter(|_| column.built_in)?.content(&column.name)? {
        Content::Number => text.parse().ok().map(Json::Number),
        Content::Bool => text.to_lowercase().parse().ok().map(Json::Bool),
        Content::Text => None,
    }
}

/// Enums by name, lists and vectors as arrays, and an empty optional cell as `null`.
pub fn json(tables: &Tables, ty: &CellType, value: &Value) -> Json {
    match value {
        Value::Empty | Value::Invalid => Json::Null,
        Value::Int(number) => serde_json::Number::from_i128(*number).map_or(Json::Null, Json::Number),
        Value::Float(number) => (*number).into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Text(_) | Value::Member(_) => tables.text(ty, value).into(),
        Value::List(items) => items.iter().enumerate().map(|(at, item)| json(tables, ty.item(at), item)).collect(),
    }
}
