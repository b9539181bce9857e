//! `bt new`. `.ci/outside` compiles and runs what it makes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use crate::{CHECKOUT, Desk, assert_mentions};

fn manifest(desk: &Desk, game: &str) -> toml::Table {
    desk.read(&format!("{game}/Cargo.toml")).parse().unwrap()
}

#[test]
fn csv_and_workbook_are_the_same_sound_game() {
    let desk = Desk::with(&[]);
    desk.bt(0, &["new", "text", "--from", CHECKOUT]);
    desk.bt(0, &["new", "book", "--from", CHECKOUT, "--xlsx"]);
    desk.checks_without_warnings("text/sheets");
    desk.checks_without_warnings("book/sheets");
    assert_eq!(desk.bt(0, &["dump", "book/sheets"]), desk.bt(0, &["dump", "text/sheets"]));
}

#[test]
fn the_workbook_survives_libreoffice() {
    if Command::new("soffice").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "soffice is missing");
        return writeln!(io::stderr(), "skipped: saving the starter workbook in LibreOffice (no soffice)").unwrap();
    }
    let desk = Desk::with(&[]);
    desk.bt(0, &["new", "game", "--from", CHECKOUT, "--xlsx"]);
    let mut soffice = Command::new("soffice");
    soffice.args(["--headless", "--convert-to", "xlsx", "--outdir", "saved", "game/sheets/Game.xlsx"]);
    // With a profile of its own, it doesn't hand the job to a LibreOffice that is already open.
    let profile = tempfile::tempdir().unwrap();
    soffice.arg(format!("-env:UserInstallation=file:///{}", profile.path().display()).replace('\\', "/"));
    assert!(soffice.current_dir(&desk.0).output().unwrap().status.success());
    desk.write("saved/bt.toml", &desk.read("game/sheets/bt.toml"));
    assert_eq!(desk.bt(0, &["dump", "saved"]), desk.bt(0, &["dump", "game/sheets"]));

    // A conversion has no window, and so drops the frozen headers. The rest must stay.
    let mut saved = zip::ZipArchive::new(File::open(desk.path("saved/Game.xlsx")).unwrap()).unwrap();
    let mut part = |name| io::read_to_string(saved.by_name(name).unwrap()).unwrap();
    assert_mentions(&part("xl/worksheets/sheet4.xml"), &["yes,buffered,forced,never"]);
    assert_mentions(&part("xl/styles.xml"), &[r#"formatCode="@""#]);
}

#[test]
fn nothing_is_overwritten() {
    for mine in ["game/Cargo.toml", "game/sheets/Boss.csv", "game/src/main.rs"] {
        let desk = Desk::with(&[(mine, "mine")]);
        let before = desk.files("");
        assert_mentions(&desk.bt(2, &["new", "game", "--from", CHECKOUT]).1, &["overwrites nothing"]);
        assert_eq!(desk.files(""), before);
    }
}

#[test]
fn a_folder_with_other_files_will_do() {
    let desk = Desk::with(&[("Boss Rush/README.md", "mine")]);
    let made = desk.command(&["new", ".", "--from", CHECKOUT]).current_dir(desk.path("Boss Rush")).output().unwrap();
    assert!(made.status.success());
    assert_eq!(manifest(&desk, "Boss Rush")["package"]["name"].as_str(), Some("boss-rush"));
    assert_mentions(&desk.read("Boss Rush/src/main.rs"), &["boss_rush::Game"]);
    assert_eq!(desk.read("Boss Rush/README.md"), "mine");
}

#[test]
fn a_designer_starts_with_sheets_and_a_programmer_adds_the_crate() {
    let desk = Desk::with(&[]);
    desk.bt(2, &["new", "game", "--from", CHECKOUT, "--keep-sheets"]);
    desk.bt(0, &["new", "game"]);
    desk.checks_without_warnings("game/sheets");
    assert!(desk.files("game").keys().all(|file| file.starts_with("sheets")));

    desk.write("game/sheets/Items.csv", crate::ITEMS);
    let sheets = desk.files("game/sheets");
    desk.bt(0, &["new", "game", "--from", CHECKOUT, "--keep-sheets"]);
    assert_eq!(manifest(&desk, "game")["package"]["name"].as_str(), Some("game"));
    assert_eq!(desk.files("game/sheets"), sheets);
}

#[test]
fn git_sources() {
    let cases = [
        ("file:///srv/내 도구", "file:///srv/내 도구"),
        ("git@example.com:a/bt.git", "ssh://git@example.com/a/bt.git"),
    ];
    for (source, url) in cases {
        let desk = Desk::with(&[]);
        desk.bt(0, &["new", "game", "--from", source]);
        assert_eq!(manifest(&desk, "game")["dependencies"]["bt-runtime"]["git"].as_str(), Some(url));
    }
}

#[test]
fn packaged_crates_never_come_from_a_registry() {
    let desk = Desk::with(&[]);
    let folder = |name| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    let crates = ["bt-runtime", "bt-codegen", "bt-live", "bt-macros", "bt-rules", "bt-sheets", "bt-workbench"];
    for name in crates {
        desk.write(&format!("crates/{}/Cargo.toml", folder(name)), "");
    }
    desk.bt(0, &["new", "game", "--from", "crates"]);
    let manifest = manifest(&desk, "game");
    let patches = &manifest["patch"]["crates-io"];
    for (table, name) in
        crates.map(|name| (patches, name)).into_iter().chain([(&manifest["dependencies"], "bt-runtime")])
    {
        let path = Path::new(table[name]["path"].as_str().unwrap());
        assert!(path.is_absolute() && path.is_dir() && path.ends_with(folder(name)), "{path:?}");
    }
}

#[test]
fn a_wrong_source_makes_nothing() {
    let desk = Desk::with(&[]);
    assert_mentions(&desk.bt(2, &["new", "game", "--from", "absent"]).1, &["neither a folder nor a git URL"]);
    assert_mentions(&desk.bt(2, &["new", "game", "--from", "."]).1, &["bt-runtime"]);
    assert!(!desk.path("game").exists());
}
