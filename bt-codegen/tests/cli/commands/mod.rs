//! `check`, `dump` and `gen`, and in the modules the commands that play fights.

mod against;
mod balance;
mod games;
mod recordings;
mod scenarios;
mod stand_ins;
mod why;

use std::{fs, io};

use crate::{BAD_ITEMS, CHECKOUT, Desk, ITEMS, assert_mentions};

#[test]
fn exit_statuses() {
    let desk = Desk::with(&[("good/Items.csv", ITEMS), ("bad/Items.csv", BAD_ITEMS)]);
    for command in [&["check"][..], &["dump"], &["gen", "--out", "out"]] {
        let with = |path| [command, &[path]].concat();
        desk.bt(0, &with("good"));
        desk.bt(0, &with("good/Items.csv"));
        let (printed, messages) = desk.bt(1, &with("bad"));
        assert_eq!(printed, "");
        assert_mentions(&messages, &["Items.csv", "B3", "twenty"]);
        assert_mentions(&desk.bt(2, &with("absent")).1, &["absent"]);
        desk.bt(2, command);
    }
    desk.bt(2, &[]);
    desk.bt(2, &["gen", "good", "--out", "good/out"]);
}

#[test]
fn dump_prints_json_alone() {
    let (printed, _) = Desk::with(&[("Items.csv", ITEMS)]).bt(0, &["dump", "."]);
    let wanted = serde_json::json!({"Items": [{"id": 1, "price": 10}, {"id": 2, "price": 20}]});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), wanted);
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let desk = Desk::with(&[("good/Items.csv", ITEMS), ("bad/Items.csv", BAD_ITEMS)]);
    for (arguments, status) in [(["dump", "good"], 0), (["check", "good"], 0), (["check", "bad"], 1)] {
        let (_, closed) = io::pipe().unwrap();
        let ended = desk.command(&arguments).stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn gen_follows_the_sheets_and_keeps_the_last_good_files() {
    let desk = Desk::with(&[("sheets/Items.csv", ITEMS), ("out/client/Mine.cs", "mine")]);
    let generate = |status| {
        desk.bt(status, &["gen", "sheets", "--out", "out"]);
        desk.files("out")
    };
    let first = generate(0);
    desk.write("sheets/Shops.csv", ITEMS);
    let second = generate(0);
    assert!(second.len() > first.len());

    desk.write("sheets/Shops.csv", BAD_ITEMS);
    assert!(generate(1) == second);
    fs::remove_file(desk.path("sheets/Shops.csv")).unwrap();
    assert!(generate(0) == first);
    assert_eq!(desk.read("out/client/Mine.cs"), "mine");
}

#[test]
fn the_sample_game_has_no_warnings() {
    Desk::with(&[]).checks_without_warnings(&format!("{CHECKOUT}/sheets"));
}
