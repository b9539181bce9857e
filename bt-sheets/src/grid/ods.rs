//! `.ods` workbooks. calamine's reader tells neither merged ranges nor percentages, and writes out repeated cells
//! by the hundred million before a limit could refuse them, so this one streams `content.xml` itself.

use std::io::{BufRead, BufReader};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::collector::{Collector, is_skipped};
use super::format::NumberFormat;
use super::{Cell, Input, Origin, archive, damaged};
use crate::diagnostic::Problem;

/// The most text that spreadsheets allow in a cell, which bounds its runs of spaces.
const LONGEST_CELL: usize = 32_767;

pub(super) fn read(input: &Input, collector: &mut Collector) -> Result<(), Problem> {
    let mut archive = archive::open(input.bytes)?;
    let mut xml = Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    xml.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table" => {
                let [name] = attributes(&tag, ["table:name"])?;
                // A name with `'#` is the cached copy of a tab in another file.
                if let Some(name) = name.filter(|name| !is_skipped(name) && !name.contains("'#")) {
                    read_tab(&mut xml, &name, collector)?;
                }
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn read_tab(xml: &mut Reader<impl BufRead>, name: &str, collector: &mut Collector) -> Result<(), Problem> {
    collector.start_tab(name);
    let (mut buffer, mut merges) = (Vec::new(), Vec::new());
    let (mut row, mut column, mut rows) = (0u32, 0u32, 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                (row, column) = (row.saturating_add(rows), 0);
                [rows] = attributes(&tag, ["table:number-rows-repeated"])?.map(count);
            }
            Event::Start(tag) if matches!(tag.name().as_ref(), "table:table-cell" | "table:covered-table-cell") => {
                let sizes =
                    ["table:number-columns-repeated", "table:number-rows-spanned", "table:number-columns-spanned"];
                let [columns, height, width] = attributes(&tag, sizes)?.map(count);
                let last =
                    |rows: u32, columns: u32| (row.saturating_add(rows.max(1) - 1), column.saturating_add(columns - 1));
                let cell = cell((row, column), &tag, paragraphs(xml)?.as_deref())?;
                if !cell.text.is_empty() {
                    collector.fill(&cell, last(rows, columns))?;
                    merges.extend((height > 1 || width > 1).then(|| ((row, column), last(height, width))));
                }
                column = column.saturating_add(columns);
            }
            Event::End(tag) if tag.name().as_ref() == "table:table" => return collector.end_tab(name, &merges),
            Event::Eof => return Err(damaged("it ends inside a tab")),
            _ => {}
        }
    }
}

fn cell(position: (u32, u32), tag: &BytesStart, content: Option<&str>) -> Result<Cell, Problem> {
    let names = [
        "office:value-type",
        "calcext:value-type",
        "office:value",
        "office:boolean-value",
        "office:string-value",
        "table:formula",
    ];
    let [kind, extended_kind, number, truth, text, formula] = attributes(tag, names)?;
    let shown = content.unwrap_or_default();
    let number = number.and_then(|number| number.parse().ok());
    Ok(match (extended_kind.or(kind).as_deref(), number, formula) {
        (Some("error"), ..) => Cell::new(position, if shown.is_empty() { "#ERROR!" } else { shown }, Origin::Error),
        (Some("date" | "time"), ..) => {
            Cell::new(position, if shown.is_empty() { "(a date)" } else { shown }, Origin::Date)
        }
        (Some("boolean"), ..) => Cell::bool(position, truth.is_some_and(|it| it.eq_ignore_ascii_case("true"))),
        (kind, Some(number), _) if kind != Some("string") => {
            let format =
                if kind == Some("percentage") { Some(NumberFormat::Percentage) } else { NumberFormat::of_shown(shown) };
            Cell::number(position, number, format.as_ref())
        }
        (None, _, Some(formula)) if content.is_none() => Cell::new(position, &formula, Origin::Uncalculated),
        _ => Cell::typed(position, text.as_deref().filter(|text| !text.is_empty()).unwrap_or(shown)),
    })
}

/// The text inside the cell that has just started, without its comments and drawings, or `None` if it has no paragraph.
fn paragraphs(xml: &mut Reader<impl BufRead>) -> Result<Option<String>, Problem> {
    let (mut buffer, mut text) = (Vec::new(), None::<String>);
    let mut depth = 0;
    loop {
        buffer.clear();
        match (xml.read_event_into(&mut buffer).map_err(damaged)?, &mut text) {
            (Event::Start(tag), _) if depth == 0 && tag.name().as_ref() != "text:p" => {
                xml.read_to_end_into(tag.name(), &mut Vec::new()).map_err(damaged)?;
            }
            (Event::Start(_), None) => (text, depth) = (Some(String::new()), 1),
            (Event::Start(tag), Some(text)) => {
                depth += 1;
                match tag.name().as_ref() {
                    "text:p" | "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => {
                        let [spaces] = attributes(&tag, ["text:c"])?.map(count);
                        if text.len().saturating_add(spaces as usize) > 4 * LONGEST_CELL {
                            return Err(damaged("a cell is longer than any spreadsheet allows"));
                        }
                        text.push_str(&" ".repeat(spaces as usize));
                    }
                    _ => {}
                }
            }
            (Event::Text(part), Some(text)) if depth > 0 => text.push_str(&part.xml10_content()),
            (Event::GeneralRef(name), Some(text)) if depth > 0 => {
                text.push_str(&unescape(&format!("&{};", &*name)).map_err(damaged)?);
            }
            (Event::End(_), _) if depth == 0 => return Ok(text),
            (Event::End(_), _) => depth -= 1,
            (Event::Eof, _) => return Err(damaged("it ends inside a cell")),
            _ => {}
        }
    }
}

fn attributes<const N: usize>(tag: &BytesStart, names: [&str; N]) -> Result<[Option<String>; N], Problem> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        if let Some(index) = names.iter().position(|&name| name == attribute.key.as_ref()) {
            values[index] = Some(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?.into_owned());
        }
    }
    Ok(values)
}

/// A repeat or a span, which is 1 unless stated. One too large for a number is past every limit.
fn count(attribute: Option<String>) -> u32 {
    attribute.map_or(1, |text| text.parse().unwrap_or(u32::MAX).max(1))
}
