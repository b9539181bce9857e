//! Small files that stand for huge ones.

use std::io::{Cursor, Write};

use rust_xlsxwriter::Format;

use super::{assert_errors, dump, load, ods, repacked, xlsx};
use crate::limits;

#[test]
fn a_far_cell_is_refused() {
    let book = xlsx(&["id : int"], |tab| tab.write(1_048_575, 16_383, 1).map(drop));
    assert_errors(&[("G.xlsx", book)], &[("[Mobs]!XFD1048576", "limit")]);
}

/// An `.xls` file with one tab of one record.
fn xls(kind: u16, data: &[u16]) -> Vec<u8> {
    let (start, end) = ([0x0809, 0], [0x000A, 0]);
    let words = [&start[..], &[0x0085, 4, 16, 0], &end, &start, &[kind, 2 * data.len() as u16], data, &end].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let bytes: Vec<_> = words.into_iter().flat_map(u16::to_le_bytes).collect();
    file.create_stream("Workbook").unwrap().write_all(&bytes).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn an_xls_file_is_checked_before_it_is_laid_out() {
    assert_errors(&[("G.xls", xls(0x027E, &[65_535, 255, 0, 0, 0]))], &[("IV65536", "limit")]);
    assert_errors(&[("G.xls", xls(0x00BD, &[0, 5, 0, 0, 0, 4]))], &[("G.xls", "impossible columns")]);
}

#[test]
fn far_formatting_is_no_cell() {
    let book = xlsx(&["id : int"], |tab| tab.write_blank(1_048_575, 16_383, &Format::new().set_bold()).map(drop));
    assert_eq!(dump(&[("G.xlsx", book)])["Mobs"], serde_json::json!([]));
}

#[test]
fn repeats_and_merges_are_not_written_out() {
    let cell = |size: &str| format!("<table:table-cell {size}><text:p>id:int</text:p></table:table-cell>");
    let repeated = cell(r#"table:number-columns-repeated="16384""#);
    let rows = format!(r#"<table:table-row table:number-rows-repeated="99999999999">{repeated}</table:table-row>"#);
    assert_errors(&[("G.ods", ods(&rows))], &[("", "limit")]);

    let merged = cell(r#"table:number-columns-spanned="16384" table:number-rows-spanned="1048576""#);
    let book = ods(&format!("<table:table-row>{merged}</table:table-row>"));
    assert_eq!(dump(&[("G.ods", book)])["Mobs"], serde_json::json!([]));
}

#[test]
fn an_archive_is_held_to_the_size_that_it_declares() {
    for (size, words) in [(u32::MAX - 1, "limit"), (10, "declared")] {
        let mut book = ods("");
        let directory = book.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        book[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        assert_errors(&[("G.ods", book)], &[("G.ods", words)]);
    }
}

#[test]
fn a_huge_file_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    assert!(crate::grid::contents(file.path()).unwrap_err().message.contains("limit"));
}

#[test]
fn long_rows_and_lists_are_refused() {
    assert_errors(&[("T.csv", format!("id:int\n\n{}", ",".repeat(limits::ROW_BYTES + 1)))], &[("A3", "limit")]);
    let cell = format!("<table:table-cell><text:p>{}</text:p></table:table-cell>", "1,".repeat(10_000));
    let rows = format!(r#"<table:table-row table:number-rows-repeated="1000">{cell}</table:table-row>"#);
    assert_errors(&[("G.ods", ods(&rows))], &[("A801", "list items")]);
}

#[test]
fn items_count_whatever_separates_them() {
    let cell = format!("<table:table-cell><text:p>{}</text:p></table:table-cell>", "1|".repeat(10_000));
    let header =
        "<table:table-row><table:table-cell><text:p>x:List&lt;int&gt;</text:p></table:table-cell></table:table-row>";
    let rows = format!(r#"{header}<table:table-row table:number-rows-repeated="801">{cell}</table:table-row>"#);
    assert_errors(&[("G.ods", ods(&rows)), ("bt.toml", b"list_separator = '|'".to_vec())], &[("[Mobs]", "list items")]);
}

#[test]
fn a_workbook_is_counted_before_it_is_parsed() {
    let book = xlsx(&["id : int"], |_| Ok(()));
    let parts = [
        ("sheet1.xml", "</v>", limits::CELLS),
        ("sharedStrings.xml", "<si/>", limits::CELLS),
        ("styles.xml", "<xf/>", limits::STYLE_TAGS),
    ];
    for (part, tag, limit) in parts {
        let bloated = repacked(&book, part, |_| tag.repeat(limit as usize + 1));
        assert_errors(&[("G.xlsx", bloated)], &[("G.xlsx", &format!("limit of {limit}"))]);
    }
    assert_errors(&[("G.json", ",".repeat((limits::CELLS + limits::LIST_ITEMS) as usize + 1))], &[("G.json", "limit")]);
}

#[test]
fn what_every_row_repeats_is_limited() {
    let sheet = |heading: String, rows| [("T.csv", format!("id:int,\"{heading}\"\n{}", "1\n".repeat(rows)))];
    assert_errors(&sheet(format!("{}:int", "가".repeat(limits::HEADING)), 1), &[("B1", "limit")]);
    assert_errors(&sheet(format!("x:List<int>:= {}0", "0,".repeat(400)), 20_001), &[("T.csv", "defaults")]);
    let monsters = format!("id:string,hp:int,tree\n{},1,T", "a".repeat(limits::NAME + 1));
    assert!(load(&[("Monsters.csv", monsters)]).1.to_string().contains("200 characters"));
}

#[test]
fn a_deep_type_is_refused() {
    let sheet = format!("id:int,x:{}int{}", "List<".repeat(9), ">".repeat(9));
    assert_errors(&[("T.csv", sheet)], &[("B1", "limit")]);
}

#[test]
fn errors_past_the_limit_are_counted() {
    let sheet = format!("id:int\n\n{}", "x\n".repeat(limits::DIAGNOSTICS + 5));
    assert!(load(&[("T.csv", sheet)]).1.to_string().ends_with("and 5 more\n"));
}
