//! `sim --why`.

use crate::{BOSS, GUARD, assert_mentions, game};

#[track_caller]
fn assert_reasons(scenario: &str, cases: &[(u32, &str)]) {
    for (tick, reason) in cases {
        assert_mentions(&game(0, &["sim", "--scenario", scenario, "--why", &tick.to_string()]).out, &[reason]);
    }
}

#[test]
fn every_pattern_has_a_reason_with_values() {
    let cases = [
        (7, "After tick 7: hp 280 (was 1000), distance 3, hit false, mood Calm, steps 0\n"),
        (7, "Patterns.csv!B3 ! Enrage is ready (hp 280 < 300), but Slam is locked until frame 12 (now 7)\n"),
        (7, "Death: needs hp 280 <= 0\n"),
        (7, "Hurt: needs hit\n"),
        (7, "Rest is ready, but Heavy is running (priority 1; its own is 0)\n"),
        (12, "Enrage starts (hp 280 < 300), and interrupts Heavy\n"),
        (12, "Slam is cancelled at frame 12 by Enrage\n"),
        (12, "Rest is ready, but Enrage goes first (priority 5; its own is 0)\n"),
        (23, "Enrage: no uses left (of 1)\n"),
        (23, "Hurt is ready (hit), but Crush is locked until frame 3 (now 1); it is buffered\n"),
        (24, "Hurt is ready (remembered), but Crush is locked until frame 3 (now 2); it is buffered\n"),
        (29, "Crush: cooldown, 41 ticks left\n"),
        (31, "Heavy would give up (distance 9 > 8), but Slam is locked until frame 12 (now 2)\n"),
        (41, "Rest starts as the cancel_to of Heavy\n"),
    ];
    assert_reasons(BOSS, &cases);
}

#[test]
fn the_last_tick_tells_of_the_death_and_not_of_the_choice_after_it() {
    let cases = ["Death is done\n", "Die is done at frame 2\n", "Rest is ready, but the monster despawns\n"];
    assert_reasons(BOSS, &cases.map(|reason| (52, reason)));
    assert_mentions(&game(2, &["sim", "--scenario", BOSS, "--why", "53"]).messages, &["despawns on tick 52"]);
}

#[test]
fn every_branch_has_a_reason() {
    let cases = [
        (2, "Timeout would be picked (the condition is true: distance 1 <= 2), but Shoot is locked until frame 6"),
        (2, "Die is not reached: Condition fails\n"),
        (7, "Condition would fail (it needs distance 30 < 20), but Jab is locked until frame 3 (now 1)\n"),
        (9, "Condition fails: it needs distance 30 < 20\n"),
        (31, "Idle is not reached: Forced is running\n"),
    ];
    assert_reasons(GUARD, &cases);
}

#[test]
fn a_lock_leads_to_its_cell() {
    assert_reasons(
        BOSS,
        &[(7, "Actions.csv!C2 Slam 20 0..11 hit@10\n"), (23, "Actions.csv!D3 Crush 30 0..2, 5..19\n")],
    );
}

#[test]
fn draws_and_first_delays() {
    let reasons = game(0, &["sim", "--monster", "=1+1", "--why", "0"]).out;
    assert_mentions(&reasons, &["wins the draw", "Late: first_delay, 1000 ticks left"]);
}
