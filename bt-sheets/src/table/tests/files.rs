//! Folders, text files, UGS exports and `bt.toml`.

use serde_json::json;

use super::{assert_errors, assert_warnings, dump, load};

#[test]
fn text_reads_the_same_however_it_is_saved() {
    let expected = json!({"T": [{"id": 1, "name": "슬라임,\n왕", "speed": 0.8}]});
    let clean = "id : int,name : string,speed : float\n1,\"슬라임,\n왕\",0.8\n";
    let forms: [Vec<u8>; 7] = [
        clean.into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace("왕", "\u{110B}\u{116A}\u{11BC}").into(),
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "sep=;\nBats, rats, cats, gnats\nid : int;name : string;speed : float\n1;\"슬라임,\n왕\";0,8".into(),
        "id : int\tname : string\tspeed : float\n1\t\"슬라임,\n왕\"\t0,8\t\t\n\t\t\n".into(),
    ];
    for form in forms {
        assert_eq!(dump(&[("T.CSV", form)]), expected);
    }
    let korean = encoding_rs::EUC_KR.encode(clean).0;
    assert_eq!(dump(&[("T.csv", &*korean), ("bt.toml", b"encoding = 'euc-kr'")]), expected);
    assert_errors(&[("T.csv", korean)], &[("T.csv", "`encoding`")]);
}

#[test]
fn addresses_are_those_of_the_spreadsheet() {
    let sheet = "\u{FEFF}\r\n,id:int,text:string\r\n\r\n\r\n,1,\"two\r\n\r\nlines\"\r\n\r\n,x,a";
    assert_errors(&[("sub/T.csv", sheet)], &[("sub/T.csv!B7", "whole number")]);
}

#[test]
fn spaces_after_separators_are_dropped_where_the_header_has_them_too() {
    let name = |sheet| dump(&[("T.csv", sheet)])["T"][0]["name"].take();
    assert_eq!(name("id:int, hp:int, name:string\n1, 5, Bat "), "Bat");
    assert_eq!(name("id:int, hp:int, name:string\n1, 5, \" a, \"\"b\"\"\" "), " a, \"b\"");
    assert_eq!(name("id:int, hp:int,name:string\n1, 5, of fire"), " of fire");
}

#[test]
fn a_download_stays_utf_8_beside_another_encoding() {
    let files = |name: &str, encoding: &str| {
        [("T.csv", format!("id:int,name:string\n1,{name}")), ("bt.toml", format!("encoding = '{encoding}'"))]
    };
    for (name, encoding) in [("방패", "euc-kr"), ("盾", "shift_jis"), ("Épée", "windows-1252")] {
        assert_eq!(dump(&files(name, encoding))["T"][0]["name"], name);
    }
    assert_warnings(&files("Pokémon", "euc-kr"), &[("T.csv", "could be UTF-8")]);
    assert_errors(&[("T.csv", b"id:int\n\x8F\x82")], &[("T.csv", "shift_jis")]);
}

#[test]
fn a_copy_is_skipped_with_a_warning() {
    let monsters = "id:string,tree:string";
    let copies = [" - Copy", " - 복사본 (2)", " - コピー", " copy 2", " - Copy - Copy", "의 사본", " - old"];
    for copy in copies.map(|suffix| format!("Monsters{suffix}.csv")) {
        let files = [("Monsters.csv", monsters), (&copy, monsters)];
        assert_eq!(dump(&files), json!({"Monsters": []}));
        assert_warnings(&files, &[(&copy, "copy of `Monsters`")]);
    }
    assert_warnings(&[("Monsters.csv", monsters), ("Monsters_old.csv", monsters)], &[("old.csv", "ships to players")]);
    assert_eq!(dump(&[("Ads - Copy.csv", "id:int")]), json!({"Copy": []}));
}

#[test]
fn no_spreadsheet_is_skipped_in_silence() {
    let unicode: Vec<_> = "\u{FEFF}id : int\thp : int\r\n1\t120".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = |settings: &'static str| {
        [
            ("Mobs.txt", &unicode[..]),
            ("Read me.txt", b"Hello"),
            ("G.xlsb", b""),
            ("T.csv", b"id:int"),
            ("bt.toml", settings.as_bytes()),
        ]
    };
    assert_warnings(&files(""), &[("G.xlsb", "can't be read"), ("Mobs.txt", "`version = 2`")]);
    assert_eq!(dump(&files("version = 2")), json!({"Mobs": [{"id": 1, "hp": 120}], "T": []}));
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    assert_errors(&[("T.csv", "id:int,name:string\n1,\"Big\n2,Small\n")], &[("B2", "quote")]);
    assert_errors(&[("T.csv", "id:int,name:string\n1,\"Big\n2,\"Small\"\n")], &[("B2", "quote")]);
    assert_eq!(dump(&[("T.csv", "id:int,a:string,b:string\n1,5\" nail,\"\"\"x\"\"\"")])["T"][0]["b"], "\"x\"");
}

#[test]
fn only_sheets_are_read() {
    let skipped = ["~$T.xlsx", ".T.csv", ".git/T.csv", "#T.csv", "Book - @T.csv", "scenarios/T.csv", "notes.txt"];
    let mut files = skipped.map(|name| (name, "junk")).to_vec();
    files.push(("deep/scenarios/T.csv", "id:int"));
    assert_eq!(dump(&files), json!({"T": []}));
    assert_errors(&[("notes.txt", "")], &[("", "no sheets")]);
    assert_warnings(&[("T.csv", "")], &[("T.csv", "empty")]);

    let inputs = load(&[("T.csv", "id:int"), ("bt.toml", ""), ("notes.txt", "")]).0.inputs;
    assert_eq!(inputs.iter().map(|path| path.file_name().unwrap()).collect::<Vec<_>>(), ["T.csv", "bt.toml"]);
}

#[test]
fn a_ugs_export_starts_at_row_three() {
    let export = |tabs: &str| [("x.json", format!(r#"{{"tableResult": {tabs}, "spreadSheetName": "Game"}}"#))];
    let sound = export(r##"{"Data": {"id : string": ["a", "b"], "note : string": ["x"]}, "#Old": {"?": ["?"]}}"##);
    assert_eq!(dump(&sound), json!({"Data": [{"id": "a", "note": "x"}, {"id": "b", "note": ""}]}));
    let faulty = export(r#"{"Data": {"id : int": ["-"], "id : int": ["1"]}}"#);
    assert_errors(&faulty, &[("x.json[Data]!B1", "two columns"), ("x.json[Data]!A3", "whole number")]);
    assert_errors(&[("package.json", "{}")], &[("package.json", "not a UGS export")]);
}

#[test]
fn settings_are_checked() {
    let files = |settings| [("T.csv", "id:duration\n1s"), ("bt.toml", settings)];
    let sound = files("\u{FEFF}version = 1\ntick_rate = 60\n[rust_trees]\nFlee = 'crate::ai::Flee'");
    assert_eq!(dump(&sound), json!({"T": [{"id": 60}]}));
    assert_eq!(load(&sound).0.settings.rust_trees["Flee"], "crate::ai::Flee");
    let faults = [
        ("tickrate = 60", "`tick_rate`"),
        ("tick_rate = 0", "from 1"),
        ("version = 3", "later release"),
        ("encoding = 'korean!'", "euc-kr"),
        ("\nencoding = euc-kr", "line 2"),
        ("[rust_trees]\nFlee = 'a; b'", "`Flee`"),
        ("[rust_trees]\nFlee = 'Flee'", "whole path"),
        ("[rust_trees]\nFlee = 'super::Flee'", "whole path"),
    ];
    for (settings, words) in faults {
        assert_errors(&files(settings), &[("bt.toml", words)]);
    }
}
