//! The JSON that UGS (Uni Google Sheets) exports: tabs, column by column.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::{Collector, is_skipped};
use super::{Cell, Input, UTF_8, decode};
use crate::diagnostic::Problem;
use crate::limits;

/// The export leaves out the descriptions in row 2.
const FIRST_DATA_ROW: u32 = 2;

type Tabs<'a> = Entries<Entries<Vec<&'a RawValue>>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Export<'a> {
    #[serde(borrow)]
    json_object: Option<Tabs<'a>>,
    #[serde(borrow)]
    table_result: Option<Tabs<'a>>,
    spread_sheet_name: Option<String>,
}

pub(super) fn read(input: &Input, collector: &mut Collector) -> Result<(), Problem> {
    let foreign = |reason: &dyn fmt::Display| {
        let help = "export it again as UTF-8 or, if it is no sheet, move it out of the sheets folder";
        Problem::new(format!("this is not a UGS export: {reason}"), help)
    };
    // The whole export is parsed before its first cell is counted. A comma ends a cell or an item of a list.
    if memchr::memchr_iter(b',', input.bytes).count() as u64 > limits::CELLS + limits::LIST_ITEMS {
        let (cells, items) = (limits::CELLS, limits::LIST_ITEMS);
        let message = format!("this export is past the limit of {cells} cells or that of {items} list items");
        return Err(Problem::new(message, "split the workbook"));
    }
    let text = decode(input.bytes, UTF_8).map_err(|problem| foreign(&problem.message))?;
    let export: Export = serde_json::from_str(&text).map_err(|error| foreign(&error))?;
    let tabs = export.json_object.or(export.table_result).ok_or_else(|| foreign(&"it has no `jsonObject`"))?;
    if let Some(book) = export.spread_sheet_name.filter(|book| !book.trim().is_empty()) {
        collector.book = Some(book.trim().to_owned());
    }

    for (name, columns) in tabs.0.into_iter().filter(|(name, _)| !is_skipped(name)) {
        collector.start_tab(&name);
        // The end of each column shows at once whether there are too many cells.
        for (column, (_, cells)) in (0..).zip(&columns.0) {
            let last = cells.iter().rposition(|cell| !matches!(cell.get(), "null" | r#""""#));
            last.map_or(Ok(()), |last| collector.reach((FIRST_DATA_ROW + last as u32, column)))?;
        }
        for (column, (heading, cells)) in (0..).zip(columns.0) {
            collector.push(Cell::typed((0, column), &heading))?;
            for (row, value) in (FIRST_DATA_ROW..).zip(cells) {
                let cell = match value.get() {
                    "null" => continue,
                    quoted if quoted.starts_with('"') => {
                        let text: String = serde_json::from_str(quoted).map_err(|error| foreign(&error))?;
                        Cell::typed((row, column), &text)
                    }
                    bare => Cell::typed((row, column), bare),
                };
                collector.push(cell)?;
            }
        }
        collector.end_tab(&name, &[])?;
    }
    Ok(())
}

/// An object's entries in order. A map would drop one of two columns with the same header.
struct Entries<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
