//! `balance`.

use std::process::Command;

use crate::{assert_mentions, game};

#[test]
fn a_fight_without_draws_is_counted_exactly() {
    let table = game(0, &["balance", "--monster", "Boss", "--fights", "10"]).out;
    // Of 52 ticks, Heavy has two runs of 12, and Death has 2. Seven patterns start.
    let rows =
        ["Boss: 10 fights, 520 ticks", "Heavy 20 28.6% 46.2% 100.0% 12 (100.0%)\n", "Death 10 14.3% 3.8% 0.0%\n"];
    assert_mentions(&table, &rows);
}

#[test]
fn shares_follow_the_weights_and_what_never_ran_is_named() {
    let table = game(0, &["balance", "--monster", "=1+1", "--fights", "200"]).out;
    let row = table.lines().find(|line| line.starts_with("@연타")).unwrap();
    let share: f64 = row.split_whitespace().nth(2).unwrap().trim_end_matches('%').parse().unwrap();
    assert!((23.5..26.5).contains(&share), "{table}");
    assert_mentions(&table, &["never ran: Late (Patterns.csv!B10)"]);
}

#[test]
fn csv_opens_in_a_spreadsheet_as_text() {
    let csv = game(0, &["balance", "--format", "csv", "--fights", "2"]).out;
    assert!(csv.starts_with("\u{feff}monster,kind,name,cell,starts,"), "{csv}");
    assert_mentions(
        &csv,
        &["\nBoss,action,Slam,Actions.csv!A2,4,0.2857,48,0.4615,4,12 x4,0,,,,\n", "\n'=1+1,pattern,'@연타,"],
    );
}

#[test]
fn the_number_of_cores_changes_nothing() {
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_workbench-game"));
        command.args(["balance", "--fights", "40"]).env("RAYON_NUM_THREADS", threads).output().unwrap()
    });
    assert!(one.status.success());
    assert_eq!(one, three);
}
