//! What spreadsheets do to cells, in each workbook format.

use std::io::Write;
use std::process::Command;
use std::{env, fs};

use rust_xlsxwriter::{Format, Formula};
use serde_json::json;

use super::{assert_errors, dump, load, ods, repacked, xlsx};

fn game() -> Vec<u8> {
    let header = ["id : int", "name : string", "rate : double", "note : string", "boss : bool", "kind : Enum<Kind>"];
    xlsx(&header, |tab| {
        let (percent, plain) = (Format::new().set_num_format("0.0%"), Format::new());
        tab.write_row(1, 0, ["번호", "이름"])?.write_column(2, 0, [1, 2])?.write_column(2, 4, [true, false])?;
        tab.write(2, 1, "슬라임  <&>\n왕")?.write(3, 1, 7)?.write(2, 2, 0.1 + 0.2)?;
        tab.write_with_format(3, 2, 0.07, &percent)?.write_with_format(2, 3, 0.07, &percent)?;
        tab.write(3, 3, Formula::new("=1+2").set_result("3"))?.merge_range(2, 5, 3, 5, "Fire", &plain).map(drop)
    })
}

const GAME_CSV: &str = "id : int,name : string,rate : double,note : string,boss : bool,kind : Enum<Kind>\n\
                        번호,이름\n1,\"슬라임  <&>\n왕\",0.3,7%,TRUE,Fire\n2,7,7%,3,FALSE,Fire\n";

/// The Rust code and the table bytes of a folder.
fn generated(files: &[(&str, impl AsRef<[u8]>)]) -> (String, Vec<crate::emit::File>) {
    let (project, diagnostics) = load(files);
    assert!(!diagnostics.has_errors(), "{diagnostics}");
    let (tokens, files) = crate::emit::rust::tables::emit(&project.tables);
    (tokens.to_string(), files)
}

#[test]
fn every_format_gives_the_same_game() {
    let expected = generated(&[("Game - Mobs.csv", GAME_CSV)]);
    assert_eq!(generated(&[("Game.xlsx", game())]), expected);

    let columns = json!({
        "id : int": ["1", "2"], "name : string": ["슬라임  <&>\n왕", "7"], "rate : double": ["0.3", "7%"],
        "note : string": ["7%", "3"], "boss : bool": ["TRUE", "FALSE"], "kind : Enum<Kind>": ["Fire", "Fire"],
    });
    let export = json!({"jsonObject": {"Mobs": columns}, "spreadSheetName": "Game"});
    assert_eq!(generated(&[("export.json", export.to_string())]).1, expected.1);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Game.xlsx"), game()).unwrap();
    let profile = format!("-env:UserInstallation=file:///{}/profile", folder.path().display()).replace('\\', "/");
    for format in ["ods", "xls"] {
        let arguments = [&profile, "--headless", "--convert-to", format, "Game.xlsx"];
        if Command::new("soffice").args(arguments).current_dir(&folder).output().is_err() {
            assert!(env::var_os("CI").is_none(), "soffice is missing");
            return std::io::stderr()
                .write_all(b"skipped .ods and .xls from LibreOffice: soffice is missing\n")
                .unwrap();
        }
        let name = format!("Game.{format}");
        assert_eq!(generated(&[(&name, fs::read(folder.path().join(&name)).unwrap())]), expected, "{name}");
    }
}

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
