//! A game of version 1 means what it meant, and is told what needs version 2.

use bt_rules::model::{Expr, Statement, Step};

use crate::Game;

/// Has something of its own under each name that version 2 gives a meaning.
fn old_game() -> Game {
    Game::empty()
        .table("Monsters", "id : string¦base : int¦tree¦Slam : string : ref Actions\nOgre¦3¦all¦Slam")
        .table("Blackboard", "name¦type¦sync : bool¦each_tick : string\nnone¦bool¦TRUE¦yes\npack_size¦int¦FALSE¦no")
        .table(
            "Actions",
            "id¦frames¦speed : float¦flags : string¦on_done\nSlam¦base¦2¦heavy¦reset all\nRun if hurt¦5¦1",
        )
        .table("Patterns", "tree¦id¦steps¦when¦no_repeat : int\nall¦B¦Slam¦none¦1\n¦A¦Run if hurt¦pack_size > 1¦1")
}

#[test]
fn its_own_names_keep_their_meaning() {
    old_game().reports(&[], |_| true);
    let model = old_game().model();
    let (slam, rows) = (&model.actions[0], model.trees[0].patterns());
    assert!(slam.speed.is_none() && slam.flags.is_empty() && model.monsters[0].base.is_none());
    assert!(model.variables.len() == 2 && !model.variables[0].sync && model.variables[0].each_tick.is_none());
    assert_eq!(slam.on_done.as_ref().unwrap().value, [Statement::Reset(0)]);
    assert_eq!(rows[0].when.as_ref().unwrap().value, Expr::Variable(0));
    assert!(rows[1].steps.value == [Step::Action(1)] && rows[1].no_repeat.is_none());
    assert_eq!(model.action_columns, ["speed"]);
}

#[test]
fn raising_its_version_names_all_that_would_change() {
    let report = old_game().version_2().load().1.to_string();
    let headers = ["Monsters.csv!B1", "Monsters.csv!D1", "Blackboard.csv!C1", "Blackboard.csv!D1", "Actions.csv!C1"];
    for cell in headers.into_iter().chain(["Actions.csv!D1", "Actions.csv!E2", "Patterns.csv!E1"]) {
        assert!(report.contains(&format!("--> {cell}\n")), "{cell} is not in:\n{report}");
    }
}

#[test]
fn a_feature_of_version_2_says_so() {
    let raise = "`version = 2`";
    let game = Game::new()
        .table("Monsters", "id : string¦max_hp : int¦tree¦attack : string : ref Actions\nOgre¦1¦Fight¦Slam")
        .table("Constants", "name : string¦type : string¦value : int\nmelee¦int¦5")
        .table("Actions", "id¦frames¦flags : string\nSlam¦20¦armored@5..");
    for (outline, cell) in [
        ("RandomSequence\n Action Slam", "Trees!C2"),
        ("Timeout hp\n Action Slam", "Trees!D2"),
        ("Set reset all", "Trees!D2"),
        ("Wait pack_size()", "Trees!D2"),
        ("Wait melee", "Trees!D2"),
        ("Condition armored", "Trees!D2"),
        ("Action attack", "Trees!D2"),
    ] {
        game.clone().tree(outline).errors(&[(cell, raise)]);
    }
    for steps in ["attack", "Slam if (hit)"] {
        let table = format!("tree¦id¦priority¦steps\nFight¦A¦1¦{steps}");
        game.clone().table("Patterns", &table).errors(&[("Patterns!D2", raise)]);
    }
    Game::new().table("Blackboard", "name¦type\n\ntarget¦id").errors(&[("Blackboard!B3", raise)]);
    Game::new().table("Actions", "id¦frames¦speed\nSlam¦20¦2").errors(&[("Actions!C1", raise)]);
}
