//! Reading scenarios, and `test`.

use crate::{BOSS, Scratch, assert_mentions, game};

/// The messages of `test` on a scenario for the boss.
#[track_caller]
fn test(status: i32, csv: &str) -> String {
    game(status, &["test", "--scenario", Scratch::new("Boss.csv", csv).argument()]).messages
}

#[test]
fn all_of_a_project_run() {
    let lines = ["ok scenarios/Boss.csv (12 expectations)", "ok scenarios/Guard.dead.csv", "4 passed, 0 failed"];
    assert_mentions(&game(0, &["test"]).out, &lines);
    assert_mentions(&game(0, &["test", "--monster", "Guard"]).out, &["2 passed"]);
    assert_mentions(&game(0, &["test", "--scenario", BOSS]).out, &["1 passed"]);
}

#[test]
fn each_miss_names_its_cell_and_its_reason() {
    let messages =
        test(1, "tick,distance,hp,expect\n0,3,,not Slam\n\n7,,280,Roar\n8,,,hp > 500\n9,,0,despawn\n40,,,Die\n");
    let misses = [
        "expected `not Slam` on tick 0, but Slam is playing (frame 0)",
        "expected `Roar` on tick 7, but Slam is playing (frame 7)",
        "Boss.csv!D4\n = help: Enrage is ready (hp 280 < 300), but Slam is locked until frame 12 (now 7)",
        "expected `hp > 500` on tick 8, but this is false: hp 280 > 500",
        "expected `despawn` on tick 9, but Die is playing (frame 0)",
        "expected `Die` on tick 40, but the monster despawned on tick 11",
    ];
    assert_mentions(&messages, &misses);
}

#[test]
fn a_miss_recalls_how_the_expected_action_ended() {
    let messages = test(1, "tick,distance,hp,expect\n0,3,,\n7,,280,\n15,,,Slam\n");
    assert_mentions(&messages, &["help: Slam was cancelled on tick 12, at frame 12. Now Heavy is ready"]);
}

#[test]
fn every_fault_of_a_scenario_is_reported_in_one_run() {
    let messages = test(1, "tick,hpp,max_hp,mood,expect\n0,1,1,Clam,Slma\nsoon,,,,chance(5%)\n,,,Calm,\n");
    let faults = [
        "there is no variable `hpp`",
        "`max_hp` is a stat",
        "`Mood` has no member `Clam`",
        "`Slma` is no action, pattern or condition of `Boss`",
        "`Slam`",
        "Boss.csv!A3",
        "can't read a random draw",
        "this row has no `tick`",
    ];
    assert_mentions(&messages, &faults);
}

#[test]
fn a_file_as_people_save_it_plays_like_a_clean_one() {
    let play = |csv| {
        let scenario = Scratch::new("Boss.csv", csv);
        game(0, &["sim", "--scenario", scenario.argument(), "--format", "jsonl"]).out
    };
    let clean = play("tick,distance,hit\n0,2.5,\n30,,true\n");
    let untidy = "\u{feff}Hit test;;;\r\nTick; distance : float;hit;#note\r\nWhen;How far;;\r\n1s;;TRUE;ouch\r\n;;;\r\n0;2,5;;\r\n";
    assert_mentions(&clean, &["Flinch"]);
    assert_eq!(play(untidy), clean);
}

#[test]
fn claims_that_are_joined_in_another_way_are_told_about_the_semicolon() {
    for claims in ["\"Slam, hp > 5\"", "not Slam and hp > 5"] {
        assert_mentions(&test(1, &format!("tick,expect\n0,{claims}\n")), &["put `;` between the claims", "!B2"]);
    }
}
