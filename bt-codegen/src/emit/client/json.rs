//! A shipped table as JSON, one row to a line so that its changes read well in a diff.

use bt_sheets::dump;
use bt_sheets::table::Tables;

use super::shipment::Shipped;

/// `TableReader.cs` refuses any other.
const FORMAT_VERSION: u32 = 1;

pub fn table(tables: &Tables, table: &Shipped<'_>) -> String {
    let columns = serde_json::Value::from_iter(table.fields.iter().map(|field| field.name));
    let row = |row| {
        let cells = table.fields.iter().map(|field| dump::json(tables, &field.ty, field.value(row)));
        format!("\n    {}", serde_json::Value::from_iter(cells))
    };
    let rows = (0..table.fields[0].rows()).map(row).collect::<Vec<_>>().join(",");
    let hash = super::fingerprint::numbers(tables, table);
    format!(
        r#"{{
  "version": {FORMAT_VERSION},
  "hash": "{hash:016x}",
  "columns": {columns},
  "rows": [{rows}
  ]
}}
"#
    )
}
