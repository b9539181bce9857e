//! `bt balance`.

use super::games::ORC;
use crate::{Desk, assert_mentions};

#[test]
fn the_length_and_the_damage_follow_from_the_behavior() {
    // Four hits, on ticks 10 to 70, and two ticks of dying from tick 71.
    let figures = [
        "length in seconds 2.43 0 2.43 2.43\n",
        "hit marks 4 0 4 4\n",
        "damage at hit 120 0 120 120\n",
        "damage at hit per second 49.32 0 49.32 49.32\n",
    ];
    assert_mentions(&Desk::with(&ORC).prints("balance --monster Orc"), &figures);
}

#[test]
fn a_rank_plays_its_bases_scenario_whatever_that_expects() {
    let csv = Desk::with(&ORC).prints("balance --monster Elite --format csv");
    let rows = [
        ",cancel_frames,at_once,mean,deviation,min,max\n",
        "Elite,figure,length in seconds,,,,,,,,,2.6000,0.0000,2.6000,2.6000\n",
        "Elite,figure,damage at hit,,,,,,,,,400.0000,",
        "Elite,action,Cleave,Actions.csv!A3,8000,",
    ];
    assert_mentions(&csv, &rows);
}

#[test]
fn the_spread_is_that_of_the_fights() {
    let desk = Desk::with(&ORC);
    desk.write("sheets/scenarios/Orc.csv", "tick,hp\non hit,\"-= if(chance(50%), 100, 0)\"\n");
    let csv = desk.prints("balance --monster Orc --format csv");
    let row = csv.lines().find_map(|line| line.strip_prefix("Orc,figure,hit marks,,,,,,,,,")).unwrap();
    let figures: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
    // The number of throws until a coin shows heads has a mean of 2 and a variance of 2.
    assert!((figures[0] - 2.0).abs() < 0.15 && (figures[1] - 2_f64.sqrt()).abs() < 0.2 && figures[2] == 1.0, "{row}");
}

#[test]
fn fights_with_no_draws_take_turns_all_the_same() {
    let desk = Desk::with(&ORC);
    desk.write("sheets/scenarios/Orc.quick.csv", "tick,hp\n0,0\n");
    assert_mentions(&desk.prints("balance --monster Orc --fights 5"), &["Orc: 5 fights, 223 ticks"]);
}

#[test]
fn a_pattern_that_ends_at_once_is_no_start() {
    let desk = Desk::with(&ORC);
    desk.write("sheets/Actions.Walk.csv", "id,until\nWalk,clock > 10\n");
    desk.edit("sheets/Patterns.csv", ",attack,", ",Walk,");
    desk.write("sheets/scenarios/Orc.csv", "tick\n0\n");
    let table = desk.prints("balance --monster Orc --fights 1 --ticks 30");
    let lines = [
        "Attack 1 100.0% 33.3%",
        "ended at once with no action: Attack (Patterns.csv!B4), 20 times",
        "stopped before a despawn: 1 fight",
    ];
    assert_mentions(&table, &lines);
}
