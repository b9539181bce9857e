//! Scenarios that repeat and react, played by `bt sim` and `bt test`.

use super::games::ORC;
use crate::{Desk, assert_mentions};

fn orc(scenario: &str) -> Desk {
    let desk = Desk::with(&ORC);
    desk.write("sheets/scenarios/Orc.csv", scenario);
    desk
}

/// The ticks on which the scenario writes, each with what it writes.
fn writes(scenario: &str, arguments: &str) -> Vec<String> {
    let timeline = orc(scenario).prints(&format!("sim --scenario sheets/scenarios/Orc.csv {arguments}"));
    timeline.lines().filter(|line| line.contains(" > ")).map(|line| line.trim().replace(" >", "")).collect()
}

#[test]
fn a_fight_needs_no_compiler_and_no_arguments() {
    let desk = Desk::with(&ORC);
    assert_mentions(
        &desk.prints("sim"),
        &["Orc, scenarios/Orc.csv, seed 0", "71 > hp = 0", "Die done at frame 2\n despawn"],
    );
    assert_mentions(&desk.prints("test"), &["ok scenarios/Orc.csv (2 expectations)\n\n1 passed, 0 failed"]);
    desk.says(0, "view sheets --out page.html");
    assert_mentions(&desk.read("page.html"), &["Cleave"]);
    for command in ["sim", "test", "view", "balance"] {
        assert_mentions(&desk.says(2, &format!("{command} absent")), &["there is no file or folder absent"]);
    }
    desk.edit("sheets/Patterns.csv", "Flinch", "Flinhc");
    assert_mentions(&desk.says(1, "sim"), &["Patterns.csv!E3"]);
}

#[test]
fn rows_repeat() {
    assert_eq!(writes("tick,hp\n2..4,-= 1\n", "--ticks 9"), ["2 hp = 99", "3 hp = 98", "4 hp = 97"]);
    assert_eq!(writes("tick,hp\nEvery 0.1s,'+= 1\n", "--ticks 7"), ["0 hp = 101", "3 hp = 102", "6 hp = 103"]);
    assert_eq!(writes("tick,hp\n1..1s every 20,5\n", "--ticks 99"), ["1 hp = 5", "21 hp = 5"]);
    assert_eq!(writes("tick,hp\n7.. every 2,-=1\n", "--ticks 10"), ["7 hp = 99", "9 hp = 98"]);
}

#[test]
fn rows_react_on_the_next_tick_and_in_sheet_order() {
    let scenario = "tick,hp\non hit,+= hp\n11,+= 1\non start attack,-= 50\non done Slam,7\n";
    assert_eq!(writes(scenario, "--ticks 22"), ["1 hp = 50", "11 hp = 100, hp = 101", "21 hp = 51, hp = 7"]);
    // A flag is as the tick saw it, and `when` waits until its condition has been false again.
    assert_eq!(writes("tick,hp\nwhen armored,-= 1\n", "--ticks 30"), ["5 hp = 99", "25 hp = 98"]);
}

#[test]
fn a_change_draws_by_the_seed() {
    let rolls = |seed| writes("tick,hp\n0..59,\"-= random(0, 1)\"\n", &format!("--seed {seed}"));
    assert_eq!(rolls(1), rolls(1));
    assert_ne!(rolls(1), rolls(2));
    let left: i32 = rolls(1)[59].rsplit(' ').next().unwrap().parse().unwrap();
    assert!((55..=85).contains(&left), "{left}");
}

#[test]
fn ids_have_64_bits() {
    let scenario = "tick,target\n0,18446744073709551615\n1,None\n";
    assert_eq!(writes(scenario, "--ticks 2"), ["0 target = 18446744073709551615", "1 target = none"]);
}

#[test]
fn an_expectation_must_hold_each_time_and_fails_once() {
    let messages = orc("tick,hp,expect\non hit,-= 25,hp > 50\n4..9,,armored; attack\n").says(1, "test");
    assert_mentions(&messages, &["expected `hp > 50` on tick 31, but this is false: hp 50 > 50"]);
    assert_eq!(messages.matches("expected").count(), 1, "{messages}");

    let messages = orc("tick,expect\non start Flinch,hit\n").says(0, "test");
    assert_mentions(&messages, &["this row never applied", "Orc.csv!A2"]);
}

#[test]
fn check_reads_the_scenarios_and_gen_does_not() {
    let rows = [
        ("on hti,1,,", "no action has a mark `hti`"),
        ("on Slam,1,,", "write `on start Slam`"),
        ("on done Slma,1,,", "there is no action `Slma`"),
        ("when hpp < 3,1,,", "called `hpp`"),
        ("when chance(5%),1,,", "`when` can't read a random draw"),
        ("9..3,1,,", "this range ends before it begins"),
        ("every 0,1,,", "every 0 ticks"),
        ("3 every 2,1,,", "`every` follows a range"),
        ("5,+= 0.5,,", "Orc.csv!B10"),
        ("5,,+= 1,", "`hit` is no number"),
        ("5,,,-4", "this is no id"),
    ];
    let desk = orc(&format!("tick,hp,hit,target,armored\n{}", rows.map(|(row, _)| row).join("\n")));
    desk.write("sheets/scenarios/Ork.csv", "tick\n0\n");
    let messages = desk.says(1, "check sheets");
    assert_mentions(&messages, &rows.map(|(_, message)| message));
    assert_mentions(&messages, &["`armored` is a flag", "there is no monster `Ork`"]);
    desk.says(0, "gen sheets --out out");
}

#[test]
fn the_pack_size_is_a_column() {
    let desk = orc("tick,pack_size,expect\n0,3,Slam\n5,1,Die\n");
    desk.edit("sheets/Patterns.csv", "hp <= 0", "pack_size() == 1");
    assert_mentions(&desk.prints("test"), &["1 passed"]);
}

#[test]
fn a_far_tick_is_refused_unless_the_fight_ends_sooner() {
    assert_mentions(&orc("tick,hp\n999999999,1\n").says(1, "test"), &["past the limit", "Orc.csv!A2"]);
    assert_eq!(writes("tick,hp\n2..999999999,1\n", "--ticks 3"), ["2 hp = 1"]);
    assert_mentions(&orc("tick,hp\n9..999999999,0\n").prints("test"), &["1 passed"]);
}
