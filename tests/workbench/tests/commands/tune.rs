//! `tune`. `cargo test --release` runs the measurement.

use crate::{assert_mentions, game};

#[test]
#[cfg(debug_assertions)]
fn a_debug_build_is_refused() {
    assert_mentions(&game(2, &["tune"]).messages, &["cargo run --release -- tune"]);
}

#[test]
#[cfg(not(debug_assertions))]
fn there_is_a_time_for_each_size_and_thread_count() {
    let table = game(0, &["tune", "--agents", "100,3000", "--threads", "1,2"]).out;
    assert_mentions(&table, &["5 kinds of monster", "agents events 1 thread 2 threads fastest of a tick\n"]);
    let rows: Vec<Vec<_>> = table.lines().skip(3).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| [row[0], row[3], row[5]])),
        [["100", "ms", "ms"], ["3000", "ms", "ms"]]
    );
    let events = |row: usize| rows[row][1].parse::<u32>().unwrap();
    assert!(events(0) > 0 && events(1) > 10 * events(0), "{table}");
}
