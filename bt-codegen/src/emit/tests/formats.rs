//! One game gives the same code and tables in every file format.

use std::io::Write;
use std::process::Command;
use std::{env, fs};

use rust_xlsxwriter::{Format, Formula, Workbook, XlsxError};
use serde_json::{Map, Value as Json, json};

use super::load;
use crate::emit::{self, File};

/// Each tab and its rows, with `¦` between their cells.
const GAME: [(&str, &[&str]); 6] = [
    (
        "Mobs",
        &[
            "id : int¦name : string¦rate : double¦note : string¦boss : bool¦kind : Enum<Kind>¦at : Vector2",
            "1¦슬라임  <&>\n왕¦0.3¦7%¦TRUE¦Fire¦1,2",
            "2¦7¦7%¦3¦FALSE¦Fire¦[0.5, -4]",
        ],
    ),
    ("Monsters", &["id : string¦tree¦max_hp : int", "오우거¦Fight¦13544"]),
    ("Blackboard", &["name¦type¦default", "hp¦int¦max_hp", "거리¦float¦0.8", "angry¦bool¦TRUE"]),
    ("Actions", &["id¦frames¦min_frames¦marks¦fps", "Slam¦20¦12¦hit@10¦29.97", "Roar¦2s¦¦¦"]),
    ("Patterns", &["tree¦id¦when¦weight¦steps", "Fight¦Hit¦거리 < 3¦30%¦Slam, Slam", "¦Yell¦chance(5%)¦70%¦Rage"]),
    ("Trees", &["tree¦depth¦node¦arg", "Rage¦0¦Repeat¦2", "¦1¦Action¦Roar"]),
];

/// Data starts in row 3, as in a UGS export.
fn cells(rows: &'static [&str]) -> impl Iterator<Item = (u32, u16, &'static str)> {
    let rows = [0].into_iter().chain(2..).zip(rows);
    rows.flat_map(|(row, line)| (0..).zip(line.split('¦')).map(move |(column, text)| (row, column, text)))
}

fn csv(rows: &[&str]) -> String {
    let lines: Vec<_> = rows.iter().map(|row| format!("\"{}\"\r\n", row.replace('¦', "\",\""))).collect();
    format!("{}\r\n{}", lines[0], lines[1..].concat())
}

/// With numbers, percentages and bools stored as a spreadsheet stores them.
fn xlsx() -> Result<Vec<u8>, XlsxError> {
    let (mut book, percent) = (Workbook::new(), Format::new().set_num_format("0.0%"));
    for (name, rows) in GAME {
        let tab = book.add_worksheet().set_name(name)?;
        for (row, column, text) in cells(rows) {
            match (text, text.trim_end_matches('%').parse::<f64>()) {
                ("TRUE" | "FALSE", _) => tab.write(row, column, text == "TRUE"),
                (_, Ok(number)) if text.ends_with('%') => tab.write_with_format(row, column, number / 100.0, &percent),
                (_, Ok(number)) => tab.write(row, column, number),
                (_, Err(_)) => tab.write(row, column, text),
            }?;
        }
    }
    let mobs = book.worksheet_from_name("Mobs")?;
    mobs.write(2, 2, 0.1 + 0.2)?.write(3, 3, Formula::new("=1+2").set_result("3"))?;
    mobs.merge_range(2, 5, 3, 5, "Fire", &Format::new())?;
    book.save_to_buffer()
}

fn ugs() -> String {
    let tab = |rows| {
        let below = |column| cells(rows).filter(move |cell| cell.0 > 0 && cell.1 == column).map(|cell| cell.2);
        let header = cells(rows).filter(|cell| cell.0 == 0);
        Json::Object(header.map(|(_, column, heading)| (heading.to_owned(), below(column).collect())).collect())
    };
    let tabs: Map<_, _> = GAME.into_iter().map(|(name, rows)| (name.to_owned(), tab(rows))).collect();
    json!({"jsonObject": tabs, "spreadSheetName": "Game"}).to_string()
}

/// The Rust and client files, without what names the cells' files: doc comments, the model and the layouts.
fn generated(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<File> {
    let (project, diagnostics) = load(files);
    assert!(project.model.is_some(), "{diagnostics}");
    let mut files = emit::rust::emit(&project);
    files.retain(|file| !["model.bin", "layouts.bin"].contains(&file.path.as_str()));
    for file in files.iter_mut().filter(|file| file.path.ends_with(".rs")) {
        let lines = str::from_utf8(&file.contents).unwrap().split_inclusive('\n');
        file.contents = lines.filter(|line| !line.trim_start().starts_with("///")).collect::<String>().into();
    }
    files.into_iter().chain(emit::client::emit(&project)).collect()
}

#[test]
fn every_format_gives_the_same_game() {
    let downloads = GAME.map(|(name, rows)| (format!("Game - {name}.csv"), csv(rows)));
    let expected = generated(&downloads.each_ref().map(|(name, text)| (name.as_str(), text)));
    let assert_same = |name: &str, bytes: &[u8]| {
        let files = generated(&[(name, bytes)]);
        assert_eq!(files.len(), expected.len(), "{name}");
        files.iter().zip(&expected).for_each(|(file, wanted)| assert!(file == wanted, "{} from {name}", file.path));
    };
    assert_same("Game.xlsx", &xlsx().unwrap());
    assert_same("export.json", ugs().as_bytes());

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Game.xlsx"), xlsx().unwrap()).unwrap();
    let profile = format!("-env:UserInstallation=file:///{}/profile", folder.path().display()).replace('\\', "/");
    for format in ["ods", "xls"] {
        let arguments = [&profile, "--headless", "--convert-to", format, "Game.xlsx"];
        if Command::new("soffice").args(arguments).current_dir(&folder).output().is_err() {
            assert!(env::var_os("CI").is_none(), "soffice is missing");
            return std::io::stderr().write_all(b"skipped .ods and .xls: soffice is missing\n").unwrap();
        }
        let name = format!("Game.{format}");
        assert_same(&name, &fs::read(folder.path().join(&name)).unwrap());
    }
}
