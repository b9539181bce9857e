//! The dungeon, compiled. All of it comes from the sheets.

// A deep tree is a deeply nested type.
#![recursion_limit = "1024"]

mod game {
    bt_runtime::include_sheets!();
}

fn main() -> std::process::ExitCode {
    bt_runtime::sim::main::<game::Game, _>(&())
}

bt_runtime::test_scenarios!(game::Game, &());

#[test]
fn the_sheets_and_scenarios_have_at_most_150_rows() {
    let folders = ["sheets", "sheets/scenarios"].into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let tables = folders.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "csv"));
    let rows: usize = tables.map(|path| std::fs::read_to_string(path).unwrap().lines().count()).sum();
    assert!(rows <= 150, "{rows} rows");
    assert_eq!(<game::Monster as bt_runtime::Named>::ALL.len(), 12 * 3 + 1);
}
