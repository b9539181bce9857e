//! The example in the reference.

use crate::Game;

#[test]
fn the_example_in_the_reference_checks_without_a_warning() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/behavior.md")).unwrap();
    let files =
        page.split("```").filter_map(|it| it.strip_prefix("csv ").or(it.strip_prefix("toml "))?.split_once('\n'));
    let game = files.fold(Game::empty(), |game, (name, text)| game.file(name.trim(), text));
    game.reports(&[], |_| true);
    assert_eq!(game.model().monsters.len(), 4);
}
