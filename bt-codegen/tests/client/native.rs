//! The header and bindings of `bt gen --native`. The package `awkward` runs hosts against a built library.

use std::fs;

use support::dotnet::Dotnet;

use crate::game::Game;

#[test]
fn only_a_change_that_a_host_can_see_makes_it_stale() {
    let hash = |action: &str, frames: u32, when: &str, ty: &str| {
        let game = Game::of(&[
            ("Monsters.csv", "id,tree\nOgre,Main\n"),
            ("Blackboard.csv", &format!("name,type\nhp,{ty}\n")),
            ("Actions.csv", &format!("id,frames\n{action},{frames}\n")),
            ("Patterns.csv", &format!("tree,id,when,steps\nMain,Only,{when},{action}\n")),
        ]);
        let header = fs::read_to_string(game.native().join("include/bt.h")).unwrap();
        header.lines().find(|line| line.starts_with("#define BT_SHEETS_HASH")).unwrap().to_owned()
    };
    let first = hash("Slam", 10, "hp > 0", "int");
    assert_eq!(first, hash("Slam", 20, "hp > 5 or hp < 0", "int"));
    assert_ne!(first, hash("Kick", 10, "hp > 0", "int"));
    assert_ne!(first, hash("Slam", 10, "hp > 0", "float"));
}

#[test]
fn the_bindings_compile_for_sheets_with_no_monsters() {
    let Some(dotnet) = Dotnet::find("the_bindings_compile_for_sheets_with_no_monsters") else { return };
    let game = Game::of(&[("Items.csv", "id : int\n1\n")]);
    let native = game.native();
    dotnet.compile_library(&native.join("csharp"), &native.join("Bt.Native.dll"), &[]);
}
