//! A scenario in place of the game's Rust.

use super::games::SCOUT;
use crate::{Desk, assert_mentions};

fn scout(scenario: &str) -> Desk {
    let desk = Desk::with(&SCOUT);
    desk.write("sheets/scenarios/Scout.csv", scenario);
    desk
}

#[test]
fn a_condition_keeps_its_answer_and_an_action_runs_for_its_frames() {
    let events = scout("tick,Sees\n2,TRUE\n40,FALSE\n").events("sim");
    assert_eq!(events, ["2 start Lunge", "32 done Lunge", "32 start Lunge", "62 done Lunge"]);
}

#[test]
fn an_answer_ends_one_play_once_its_lock_is_over() {
    let events = scout("tick,Sees,Lunge\n0,,success\n1,TRUE,\n2,,failure\n9,,success\n").events("sim --ticks 20");
    assert_eq!(events, ["1 start Lunge", "4 fail Lunge", "4 start Lunge", "9 done Lunge", "9 start Lunge"]);
}

#[test]
fn a_tree_runs_until_it_is_answered() {
    assert_eq!(scout("tick,Patrol\n5,Success\n").events("sim"), ["5 start Look", "7 done Look"]);
}

#[test]
fn every_command_says_what_was_stood_in_for() {
    let desk = scout("tick,Sees,expect\n2,TRUE,Lunge\n");
    let line = "Stood in for Rust: Sees (its column), Lunge (no column: runs for its frames), Patrol (no column: never answers)";
    for command in ["sim", "sim --why 2", "test"] {
        assert_mentions(&desk.prints(command), &[line]);
    }
    for command in ["sim --format jsonl", "balance"] {
        assert_mentions(&desk.says(0, command), &[line]);
    }
}

#[test]
fn only_rust_can_be_stood_in_for() {
    let messages = scout("tick,Look,Lunge,Seez\n2,,done,\n").says(1, "check sheets");
    assert_mentions(&messages, &["`Look` is not written in Rust", "write `success` or `failure`", "`Sees`"]);
}
