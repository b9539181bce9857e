//! A shipped table as JSON, one row to a line so that its changes read well in a diff.

use bt_sheets::dump;

use super::fingerprint;
use super::shipment::{Shipment, Shipped};

/// The file has the game's version. Version 2 adds `shape`.
pub fn table(shipment: &Shipment<'_>, table: &Shipped<'_>) -> String {
    let Shipment { source, version, .. } = *shipment;
    let columns = serde_json::Value::from_iter(table.fields.iter().map(|field| field.name));
    let row = |row| {
        let cells = table.fields.iter().map(|field| dump::json(source, &field.ty, field.value(row)));
        format!("\n    {}", serde_json::Value::from_iter(cells))
    };
    let rows = (0..table.fields[0].rows()).map(row).collect::<Vec<_>>().join(",");
    let shape = (version > 1).then(|| format!("\n  \"shape\": \"{:016x}\",", fingerprint::shape(source, table)));
    let (shape, hash) = (shape.unwrap_or_default(), fingerprint::numbers(source, table));
    format!(
        r#"{{
  "version": {version},{shape}
  "hash": "{hash:016x}",
  "columns": {columns},
  "rows": [{rows}
  ]
}}
"#
    )
}
