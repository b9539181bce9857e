//! A program written against the first release still builds, and does what it did.

use crate::Game;

#[test]
fn nodes_and_trees_of_a_games_own() {
    let mut game = Game::default();
    game.row("Monsters", "id : string¦tree¦speed : int").row("Monsters", "Imp¦Melee¦3");
    game.row("Blackboard", "name¦type").row("Blackboard", "flags¦int");
    game.row("Conditions", "id¦when").row("Conditions", "Calm¦flags < speed");
    game.row("Actions", "id¦frames¦min_frames¦speed : float").row("Actions", "Jab¦5¦2¦9").row("Actions", "Rest¦¦¦0");
    game.row("Patterns", "tree¦id¦steps¦cooldown").row("Patterns", "Melee¦Poke¦Jab¦9");
    game.build("first_release", include_str!("first_release.rs.in"));
}
