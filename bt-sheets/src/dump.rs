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
    if table.is_constants() {
        return constants(tables, table);
    }
    let names: Vec<_> = table.columns.iter().map(|column| Json::from(column.name.as_str()).to_string()).collect();
    // `base` gives `Actions` a `trigger` even if no tab has that column.
    let is_typed = |column: usize| table.sources.iter().any(|source| source.columns[column].is_some());
    let is_typed: Vec<_> = (0..names.len()).map(is_typed).collect();
    let rows = table.rows.iter().map(|row| {
        let cells = table.columns.iter().zip(&row.values).map(|(column, value)| {
            built_in_literal(table, column, value).unwrap_or_else(|| json(tables, &column.ty, value))
        });
        let fields = names.iter().zip(cells).zip(&is_typed).filter(|(_, is_typed)| **is_typed);
        fields.map(|((name, cell), _)| format!("{name}: {cell}")).collect::<Vec<_>>().join(", ")
    });
    lines(rows)
}

/// A row for each, as they were typed.
fn constants(tables: &Tables, table: &Table) -> String {
    lines(table.rows.iter().flat_map(|row| table.columns.iter().zip(&row.values)).map(|(column, value)| {
        let (name, ty) = (Json::from(column.name.as_str()), Json::from(tables.type_name(&column.ty)));
        format!(r#""name": {name}, "type": {ty}, "value": {}"#, json(tables, &column.ty, value))
    }))
}

fn lines(rows: impl Iterator<Item = String>) -> String {
    let lines: Vec<_> = rows.map(|fields| format!("\n    {{{fields}}}")).collect();
    if lines.is_empty() { "[]".to_owned() } else { format!("[{}\n  ]", lines.join(",")) }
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
