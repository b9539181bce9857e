//! `sim`, and the binary with no command.

use serde_json::{Value, json};

use crate::{BOSS, GUARD, Scratch, assert_mentions, game};

#[test]
fn with_no_command_the_first_monster_fights() {
    let said = game(0, &[]);
    let timeline = [
        "7 > hp = 280\n ! Enrage is ready (hp 280 < 300), but Slam is locked until frame 12 (now 7)\n",
        "12 Heavy Slam cancelled at frame 12 by Enrage\n Enrage Roar start\n",
        "41 Heavy Slam cancelled at frame 12 by its cancel_when: distance 9 > 8\n",
        "52 Death Die done at frame 2\n despawn\n",
    ];
    assert_mentions(&said.out, &timeline);
    assert_mentions(&said.messages.replace('\\', "/"), &[&format!("cargo run -- sim --scenario {BOSS} --why TICK")]);
}

#[test]
fn a_tree_says_what_cancelled_each_action() {
    let timeline = [
        "8 ! Timeout at Trees.csv!C13 is out of time, but Jab is locked until frame 3 (now 2)",
        "6 Shoot cancelled at frame 6 as Dynamic's condition turns true: distance 1 <= 2",
        "9 Jab cancelled at frame 3 as a guard turns false: distance 30 < 20",
        "Idle cancelled at frame 11 by Shoot",
        "Glow cancelled at frame 10 as its Parallel has decided",
    ];
    assert_mentions(&game(0, &["sim", "--scenario", GUARD]).out, &timeline);
}

#[test]
fn a_cancel_names_the_mark_that_it_forestalls() {
    for (tick, line) in [(10, "frame 10 by Death, before its hit at frame 10\n"), (11, "frame 11 by Death\n")] {
        let scenario = Scratch::new("Boss.csv", &format!("tick,distance,hp\n0,3,\n{tick},,0\n"));
        assert_mentions(&game(0, &["sim", "--scenario", scenario.argument()]).out, &[line]);
    }
}

#[test]
fn json_lines_put_the_status_before_the_despawn() {
    let scenario = Scratch::new("Guard.csv", "tick,hp\n0,0\n");
    let out = game(0, &["sim", "--scenario", scenario.argument(), "--format", "jsonl", "--status"]).out;
    let lines = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let events: Vec<_> = lines.map(|it| json!([it["tick"], it["event"]])).collect();
    let wanted = json!([[0, "start"], [0, "status"], [1, "status"], [2, "done"], [2, "status"], [2, "despawn"]]);
    assert_eq!(Value::from(events), wanted);
}

#[test]
fn the_seed_decides_the_draws() {
    let fight = |seed| game(0, &["sim", "--monster", "=1+1", "--format", "jsonl", "--seed", seed]).out;
    assert_eq!(fight("1"), fight("1"));
    assert_ne!(fight("1"), fight("2"));
}

#[test]
fn wrong_usage_says_what_would_be_right() {
    assert_mentions(&game(2, &["sim"]).messages, &["needs `--monster KEY`", "`Boss`"]);
    assert_mentions(&game(2, &["sim", "--monster", "Bos"]).messages, &["no monster `Bos`", "`Boss`"]);
    assert_mentions(&game(2, &["sim", "--scenario", "absent.csv"]).messages, &["there is no file absent.csv"]);
}
