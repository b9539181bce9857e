//! What the checks make of cells that come from a `base`.

use crate::Game;

fn actions(rows: &str) -> Game {
    Game::new().version_2().table("Actions", &format!("id¦base¦frames¦marks¦flags¦until¦cancel_windows\n{rows}"))
}

#[test]
fn an_inherited_fault_is_reported_once_where_it_was_typed() {
    let heirs = |cells: &str| actions(&format!("Quick¦Slam¦9\nSlow¦Quick\nSlam¦¦{cells}"));
    heirs("20¦¦¦hq < 5").errors(&[("Actions!F4", "`hq`")]);
    heirs("20¦hit@25").errors(&[("Actions!D4", "the action has 20 frames")]);
    heirs("20¦hit@15").errors(&[("Actions!D4", "`Quick` has 9 frames")]);
    heirs("20¦¦open@5..15").errors(&[("Actions!E4", "`Quick` has 9 frames")]);
    heirs("20¦¦¦hp < 0.5").warnings(&[("Actions!F4", "whole number")]);
    actions("Slam¦¦max_hp - 2000\nHeavy¦Slam").errors(&[("Actions!C2", "negative")]);
}

#[test]
fn what_a_base_lacks_is_not_asked_of_each_rank() {
    let monsters = |ogre: &str| {
        let header = "id : string¦base¦max_hp : int : optional¦tree";
        Game::new().version_2().table("Monsters", &format!("{header}\nElite¦Ogre\nOgre¦¦{ogre}\nKing¦Elite"))
    };
    monsters("¦Fight").errors(&[("Monsters!C3", "`Ogre` has no `max_hp`")]);
    monsters("5").errors(&[("Monsters!D3", "no `tree`")]);
    monsters("5¦Fihgt").errors(&[("Monsters!D3", "`Fight`")]);
    assert_eq!(Vec::from_iter(monsters("5¦Fight").model().monsters.iter().map(|it| it.base)), [Some(1), None, Some(0)]);
}

#[test]
fn a_row_may_be_there_only_to_be_a_base() {
    let game = actions("Swing¦¦¦hit@5¦¦¦2..4\nSlam¦Swing¦20");
    game.reports(&[], |report| report.contains("Actions.csv"));
    assert_eq!(game.model().actions[1].trigger, "Swing");
}

#[test]
fn each_heir_draws_for_itself() {
    let model = actions("Slam¦¦20¦¦¦chance(5%)\nHeavy¦Slam").model();
    let [slam, heavy] = [0, 1].map(|index| model.actions[index].until.clone().unwrap());
    assert!(slam.at == heavy.at && slam.value != heavy.value);
}

#[test]
fn a_variant_that_is_too_short_for_its_bases_cells_is_told_to_have_its_own() {
    let help = "give `Quick` its own `marks`, or raise its `frames` in Actions.csv!C2";
    actions("Quick¦Slam¦9\nSlam¦¦20¦hit@15").errors(&[("Actions!D3", help)]);
}

#[test]
fn a_flag_that_is_a_slip_for_one_that_is_read_gets_a_warning() {
    let flagged = |flag: &str| actions(&format!("Slam¦¦20¦¦open\nParry¦¦20¦¦{flag}¦open"));
    flagged("opne").warnings(&[("Actions!E3", "did you mean `open`?")]);
    flagged("glowing").warnings(&[]);
}
