//! A monster with leaves and a tree written in Rust.

use crate::{Scratch, assert_mentions, game};

const CODED: &str = "sheets/scenarios/Coded.csv";

#[test]
fn a_lock_inside_a_rust_tree_is_named() {
    let reasons = game(0, &["sim", "--scenario", CODED, "--why", "2"]).out;
    assert_mentions(&reasons, &["Strike is ready (Sees), but Shoot is locked until frame 6 (now 2)"]);
}

#[test]
fn the_actions_of_a_rust_tree_are_told_apart() {
    let scenario = Scratch::new("Coded.csv", "tick,expect\n0,Shoot; not Jab\n11,Shoot\n");
    let messages = game(1, &["test", "--scenario", scenario.argument()]).messages;
    assert_mentions(&messages, &["expected `Shoot` on tick 11, but Jab is playing (frame 1)"]);
    assert_eq!(messages.matches("error").count(), 1);

    let table = game(0, &["balance", "--monster", "Coded", "--fights", "1", "--ticks", "16"]).out;
    assert_mentions(&table, &["Shoot 1 33.3% 62.5% 0.0%\n", "Jab 1 33.3% 18.8% 100.0% 3 (100.0%)\n"]);
}

#[test]
fn a_scenario_that_stands_in_for_rust_plays_as_it_does_in_bt() {
    // The game's own `Sees` is false at this distance, and its `Lunge` ends on frame 3.
    let scenario = Scratch::new("Coded.csv", "tick,Sees,expect\n0,TRUE,Lunge\n1,FALSE,\n9,,Lunge\n");
    let out = game(0, &["test", "--scenario", scenario.argument()]).out;
    assert_mentions(&out, &["Stood in for Rust: Sees (its column), Lunge (no column: never answers)"]);
    assert!(!game(0, &["test", "--scenario", CODED]).out.contains("Stood in"));
}
