//! `base` in `Monsters` and `Actions`.

use serde_json::{Value as Json, json};

use super::{V2, assert_errors, assert_warnings, dump, load};
use crate::table::Role;

fn game<'a>(monsters: &'a str, actions: &'a str) -> [(&'a str, &'a str); 4] {
    [
        ("Monsters.csv", monsters),
        ("Actions.csv", actions),
        ("Patterns.csv", "tree,id,priority,steps\nFight,A,1,Slam"),
        V2,
    ]
}

const OGRE: &str = "id,tree,hp\nOgre,Fight,5";
const SLAM: &str = "id,frames\nSlam,20";

fn column(table: &Json, name: &str) -> Json {
    table.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn an_empty_cell_takes_the_bases_before_any_default() {
    let monsters = "id,base,tree,hp:int:= 1,loot:string:optional\n\
                    King,Orc,,,\nOrc,Goblin,,,-\nGoblin,,Fight,50,Gem\nRunt,Goblin,,-,";
    let table = &dump(&game(monsters, SLAM))["Monsters"];
    assert_eq!(column(table, "tree"), json!(["Fight", "Fight", "Fight", "Fight"]));
    assert_eq!(column(table, "hp"), json!([50, 50, 50, 1]));
    assert_eq!(column(table, "loot"), json!([null, null, "Gem", "Gem"]));

    let tables = load(&game(monsters, SLAM)).0.tables;
    let table = tables.with_role(Role::Monsters).unwrap();
    assert_eq!(table.rows.iter().map(|row| row.base).collect::<Vec<_>>(), [Some(1), Some(2), None, Some(2)]);
    assert_eq!(table.location(&table.rows[0], 3).to_string(), "Monsters.csv!D4");
}

#[test]
fn a_variant_plays_the_animation_of_its_base() {
    let triggers = |actions| {
        let model = load(&game(OGRE, actions)).0.model.unwrap();
        model.actions.iter().map(|action| action.trigger.clone()).collect::<Vec<_>>()
    };
    assert_eq!(triggers("id,base,frames\nSlam,,20\nFast,Slam,10\nFaster,Fast,"), ["Slam"; 3]);
    assert_eq!(triggers("id,base,frames,trigger\nSlam,,20,Hit\nA,Slam,,\nB,Slam,,-\nC,B,,"), ["Hit", "Hit", "B", "B"]);
}

#[test]
fn a_fault_is_reported_once_where_it_was_typed() {
    let faults = [
        ("id,base,tree,hp:int\nA,,Fight,x\nB,A,,", "D2", "whole number"),
        ("id,base,tree,hp:int\nA,,Fight,\nB,A,,", "D2", "empty"),
        ("id,base,tree,hp:int\nA,,Fight,1\nB,A,,-", "D3", "empty"),
        ("id,base,tree,n:string:ref Monsters\nA,,Fight,Z\nB,A,,", "D2", "no row"),
        ("id,base,tree,hp:int\nOrc,Gobln,,\nGoblin,,Fight,1\nKing,Orc,,", "B2", "`Goblin`"),
        ("id,base,tree,hp:int\nA,B,,\nB,C,,\nC,B,,", "B3", "B -> C -> B"),
        ("id,base,tree,hp:int\nA,A,Fight,1", "B2", "circle"),
    ];
    for (monsters, place, words) in faults {
        assert_errors(&game(monsters, SLAM), &[(place, words)]);
    }
}

#[test]
fn base_and_tree_may_stand_before_the_key() {
    let table = &dump(&game("base,tree,id\n,Fight,Goblin\nGoblin,,Orc", SLAM))["Monsters"];
    assert_eq!(table[1], json!({"id": "Orc", "base": "Goblin", "tree": "Fight"}));
}

#[test]
fn descriptions_are_no_base() {
    let table = &dump(&game("id,base,tree,hp:int\n이름,기반,트리,체력\nOgre,,Fight,5", SLAM))["Monsters"];
    assert_eq!(column(table, "id"), json!(["Ogre"]));
}

#[test]
fn a_long_chain_needs_no_stack_and_copies_are_limited() {
    let chain = |length: usize, cell: &str| {
        let rows: String = (0..length).map(|n| format!("M{n},M{},,\n", n + 1)).collect();
        format!("id,base,tree,x:List<int>\n{rows}M{length},,Fight,\"{cell}\"")
    };
    assert_eq!(dump(&game(&chain(10_000, "7"), SLAM))["Monsters"][0]["x"], json!([7]));
    assert!(
        load(&game(&chain(801, &"1,".repeat(10_000)), SLAM))
            .1
            .to_string()
            .contains("from their bases is past the limit")
    );
}

#[test]
fn version_1_keeps_its_own_columns() {
    let [monsters, _, patterns, _] = game("id,tree,base:string\nOgre,Fight,-", "");
    let typed = ("Actions.csv", "id,frames,speed:float\nSlam,20,2");
    let tables = dump(&[monsters, typed, patterns]);
    assert_eq!((&tables["Monsters"][0]["base"], &tables["Actions"][0]["speed"]), (&json!("-"), &json!(2.0)));
    assert_warnings(
        &[monsters, typed, patterns, V2],
        &[("Actions.csv!C1", "`speed` is built in"), ("Monsters.csv!C1", "`base` is built in")],
    );
    assert_errors(
        &[monsters, ("Actions.csv", "id,frames,flags\nSlam,20,armored"), patterns],
        &[("C1", "`version = 2`")],
    );
}
