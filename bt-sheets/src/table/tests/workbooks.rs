//! What spreadsheets do to cells, in each workbook format.

use rust_xlsxwriter::{Format, Formula};
use serde_json::json;

use super::{assert_errors, dump, ods, repacked, xlsx};

#[test]
fn spoilt_xlsx_cells_are_errors() {
    let book = xlsx(&["id : int", "x : string", "big : double"], |tab| {
        tab.write_column(2, 0, [1, 2, 3, 4])?.write_column(2, 2, [1e20; 4])?;
        tab.write_with_format(2, 1, 45000, &Format::new().set_num_format("d-mmm"))?.write(3, 1, 2f64.powi(54))?;
        tab.write(4, 1, Formula::new("=1/0").set_result("#DIV/0!"))?.write(5, 1, 2f64.powi(53)).map(drop)
    });
    assert_errors(&[("Game.xlsx", book)], &[("[Mobs]!B3", "date"), ("B4", "as text"), ("B5", "error value")]);
    assert_errors(&[("Game.xlsx", "id,hp"), ("Game.xls", "id,hp")], &[("xls", "can't read"), ("xlsx", "can't read")]);
}

#[test]
fn a_format_that_adds_to_a_number_is_read_as_shown() {
    let book = |heading, code| {
        let format = Format::new().set_num_format(code);
        [(
            "G.xlsx",
            xlsx(&["id : int", heading], |tab| tab.write(1, 0, 1)?.write_with_format(1, 1, 7, &format).map(drop)),
        )]
    };
    let cases = [
        ("x : string", "000", json!("007")),
        ("x : string", r#""Lv."0"#, json!("Lv.7")),
        ("x : string", "#,##0.00", json!("7")),
        ("x : int", r#"000"개""#, json!(7)),
        ("x : duration", r#"0.0"s""#, json!(210)),
        ("x : duration", r#"0" 초""#, json!(210)),
        ("x : duration", r#"0"f""#, json!(7)),
        ("x : date", "yyyy-mm-dd", json!("1900-01-07")),
    ];
    for (heading, code, value) in cases {
        let [sheet] = book(heading, code);
        assert_eq!(dump(&[sheet, ("bt.toml", b"version = 2".to_vec())])["Mobs"][0]["x"], value, "{code}");
    }
    assert_errors(&book("x : duration", r#"0"분""#), &[("B2", "`7분`")]);
}

#[test]
fn a_placeholder_result_is_no_result() {
    let book = xlsx(&["id : int", "hp : int"], |tab| {
        tab.write_row(1, 0, [0, 0])?.write(2, 0, 1)?.write(2, 1, Formula::new("=1+2")).map(drop)
    });
    assert_errors(&[("G.xlsx", book.clone())], &[("B3", "no stored result")]);
    let saved = repacked(&book, "workbook.xml", |xml| xml.replace(r#" fullCalcOnLoad="1""#, ""));
    assert_eq!(dump(&[("G.xlsx", saved)])["Mobs"][1]["hp"], 0);
}

#[test]
fn ods_repeats_merges_and_comments() {
    let header = r#"<table:table-row><table:table-cell><text:p>id:int</text:p></table:table-cell>
        <table:table-cell><text:p>x:string</text:p></table:table-cell><table:table-cell table:number-columns-repeated="16382"/>
        </table:table-row><table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>"#;
    let row = |id: u32, cell: &str| {
        format!(
            r#"<table:table-row><table:table-cell office:value-type="float" office:value="{id}"/>{cell}</table:table-row>"#
        )
    };
    let merged = r#"<table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>no</text:p></office:annotation>
        <text:p>a<text:s text:c="2"/><text:span>&amp;</text:span></text:p><text:p>b</text:p></table:table-cell>"#;
    let hidden = "<table:covered-table-cell><text:p>old</text:p></table:covered-table-cell>";
    let sound = ods(&[header, &row(1, merged), &row(2, hidden)].concat());
    assert_eq!(dump(&[("G.ods", sound)]), json!({"Mobs": [{"id": 1, "x": "a  &\nb"}, {"id": 2, "x": "a  &\nb"}]}));

    let spoilt = [r#"office:value-type="date""#, r#"calcext:value-type="error""#, r#"table:formula="of:=1""#];
    let rows: String = (1..).zip(spoilt).map(|(id, it)| row(id, &format!("<table:table-cell {it}/>"))).collect();
    let errors = [("B4", "date"), ("B5", "error value"), ("B6", "no stored result")];
    assert_errors(&[("G.ods", ods(&[header, &rows].concat()))], &errors);
}
