//! What stops a build, and what doesn't.

use bt_rules::model::{Body, Interrupt, NodeKind, Scope, Step};

use crate::Game;

#[test]
fn words_ignore_letter_case_and_steps_may_have_spaces() {
    let model = Game::new()
        .table("Blackboard", "name¦type¦default¦scope\n맞음¦Bool¦1¦SIGNAL")
        .table("Actions", "id¦frames\n내려 찍기¦3\nFire Ball¦4")
        .table("Patterns", "tree¦id¦priority¦steps¦interrupt\nFight¦A¦1,000¦[내려 찍기 , Fire Ball, T,]¦Buffered")
        .table("Trees", "tree¦depth¦node¦arg\nT¦0¦reactive_selector\n¦1.0¦ACTION¦Fire Ball")
        .model();
    let pattern = &model.trees[0].patterns()[0];
    assert_eq!(pattern.steps.value, [Step::Action(0), Step::Action(1), Step::Tree(1)]);
    assert_eq!(
        (pattern.priority, pattern.interrupt, model.variables[0].scope),
        (1000, Interrupt::Buffered, Scope::Signal)
    );
    assert!(model.trees[1].nodes().next().unwrap().is_reactive());
}

#[test]
fn weights_and_thresholds_have_several_spellings() {
    let texts = |node: &str| {
        let model = Game::new().tree(&format!("{node}\n Action Slam\n Action Idle")).model();
        model.trees[0].formulas().map(|formula| formula.text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(texts("RandomSelector [3, max(1, reach)]"), ["3", "max(1, reach)"]);
    assert_eq!(texts("RandomSelector 70% 30%"), ["70%", "30%"]);
    assert_eq!(texts("RandomSelector 0,5; 1,5"), ["0,5", "1,5"]);
    assert_eq!(texts("Parallel Failure = 3 - 1, success=1"), ["1", "3 - 1"]);
}

#[test]
fn one_run_reports_every_error_once() {
    Game::new()
        .table("Monsters", "id : string¦max_hp : int¦pace : flaot¦tree\nOgre¦1¦1¦Fight\nImp¦lots¦1¦Fihgt\nRat¦1¦1")
        .table("Blackboard", "name¦type¦default\nhp¦int¦max_hp\nmood¦Enum<Mood>¦Sad\nrage¦itn¦0\nlast hit¦int")
        .table("Actions", "id¦frames¦min_frames¦until¦on_done\nSlam¦2¦3¦mood = Sad¦rage += pace; max_hp = 1")
        .table("Patterns", "tree¦id¦priority¦when¦steps¦cancel_to\nFight¦Attack¦1¦hpp < pace or hq¦Slma, Fight¦Atack")
        .errors(&[
            ("Actions!C2", "min_frames"),
            ("Actions!E2", "not a variable"),
            ("Blackboard!B3", "Enums"),
            ("Blackboard!B4", "`int`"),
            ("Blackboard!A5", "one name"),
            ("Monsters!C1", "float"),
            ("Monsters!B3", "lots"),
            ("Monsters!D3", "`Fight`"),
            ("Monsters!D4", "no `tree`"),
            ("Patterns!D2", "hpp"),
            ("Patterns!D2", "hq"),
            ("Patterns!E2", "`Slam`"),
            ("Patterns!F2", "`Attack`"),
        ]);
}

#[test]
fn a_table_that_could_not_be_read_is_not_missed_by_every_cell_that_uses_it() {
    let misspelt = || Game::new().table("Actions", "id¦frames\nJab¦1");
    misspelt().file("Boss.xlsx", "not a workbook").errors(&[("Boss.xlsx", "")]);
    misspelt().file("Actions.Ogre.csv", "frames\n20").errors(&[("Actions.Ogre!A1", "")]);
    misspelt().file("Items.csv", "id : int,id : int\n1,2").errors(&[("Items!B1", ""), ("Patterns!D2", "`Slam`")]);
}

#[test]
fn nodes_need_the_right_children_parent_and_arg() {
    for (outline, cell, part) in [
        ("Sequence", "C2", "at least one child"),
        ("Invert\n Action Slam\n Action Idle", "C2", "one child, but has 2"),
        ("Dynamic hit\n Action Slam", "C2", "two children"),
        ("Action Slam\n Action Idle", "C2", "no children"),
        ("Sequence\n Forced\n  Action Slam", "C3", "direct child"),
        ("ReactiveSelectr\n Forced\n  Action Slam", "C2", "`ReactiveSelector`"),
        ("Sequence hit\n Action Slam", "D2", "takes no `arg`"),
        ("Timeout\n Action Slam", "D2", "no `arg`"),
        ("Timeout hp\n Action Slam", "D2", "fixed for each monster"),
        ("Subtree Slam", "D2", "is an action"),
        ("RandomSelector 100200\n Action Slam\n Action Idle", "D2", "brackets"),
        ("Parallel success=3\n Action Slam\n Action Idle", "D2", "`success` is 3"),
        ("Parallel failure=0\n Action Slam", "D2", "`failure` is 0"),
        ("Parallel succes=1\n Action Slam", "D2", "success=1"),
        ("Wait -1", "D2", "negative"),
        ("Invert\n  Action Slam", "B3", "depth 1"),
        ("Action Slam\nAction Idle", "B3", "already has a root"),
        (" Invert\n  Action Slam", "B2", "depth 0"),
    ] {
        Game::new().tree(outline).errors(&[(&format!("Trees!{cell}"), part)]);
    }
}

#[test]
fn a_first_delay_cannot_ask_rust_code() {
    Game::new()
        .table("Conditions", "id¦when¦code\nSees¦¦TRUE\nAlert¦hit or Sees\nHurt¦hit")
        .table(
            "Patterns",
            "tree¦id¦priority¦steps¦first_delay\nFight¦A¦1¦Slam¦if(Alert, 1, 2)\n¦B¦1¦Slam¦if(Hurt, 1, 2)",
        )
        .errors(&[("Patterns!E2", "`Sees`")]);
}

#[test]
fn cycles_are_spelt_out() {
    Game::new()
        .table("Conditions", "id¦when\nA¦B\nB¦hit and A")
        .table("Patterns", "tree¦id¦priority¦weight¦steps\nFight¦P¦1¦if(A, 1, 2)¦Inner")
        .table("Trees", "tree¦depth¦node¦arg\nInner¦0¦Subtree¦Fight")
        .errors(&[("Conditions!B3", "A → B → A"), ("Trees!D2", "Fight → Inner → Fight")]);
}

#[test]
fn stats_are_checked_for_each_monster_that_uses_them() {
    let game = |imp: &str| {
        Game::new()
            .table(
                "Monsters",
                &format!("id : string¦max_hp : int¦swing : int : optional¦tree\nOgre¦1¦20¦Fight\nImp¦1¦{imp}"),
            )
            .table("Actions", "id¦frames¦min_frames\nSlam¦swing¦12\nIdle")
            .table("Patterns", "tree¦id¦priority¦steps\nFight¦A¦1¦Inner\nInner¦A¦1¦Slam\nRest¦A¦1¦Idle")
    };
    game("5¦Rest").errors(&[]);
    game("¦Rest").errors(&[]);
    game("5¦Fight").errors(&[("Actions!C2", "5 frames for `Imp`")]);
    game("-5¦Fight").errors(&[("Actions!B2", "-5 for `Imp`")]);
    game("¦Fight").errors(&[("Monsters!C3", "Actions.csv!B2")]);
    game("x¦Fight").errors(&[("Monsters!C3", "whole number")]);
    let through_condition = game("¦Rest").table("Conditions", "id¦when\nA¦B\nB¦swing > 1");
    through_condition.table("Actions", "id¦until\nSlam\nIdle¦A").errors(&[("Monsters!C3", "Actions.csv!B3")]);
}

#[test]
fn a_column_that_is_no_stat_says_why_when_it_is_read() {
    let monsters = "id : string¦max_hp : short¦xp : long¦size : float : client¦title : string¦tree\nOgre¦1¦1¦1¦x¦Fight";
    let game = Game::new().table("Monsters", monsters);
    for (name, why) in [("xp", "more than an int"), ("size", "`client`"), ("title", "not a number")] {
        game.clone().tree(&format!("Condition {name} > 1")).errors(&[("Trees!D2", why)]);
    }
}

#[test]
fn names_that_would_be_one_in_code_are_refused() {
    let with = |table, rows| Game::new().table(table, rows);
    let monsters = "id : string¦max_hp : int¦tree\nbig_ogre¦1¦Fight\nBigOgre¦1¦Fight";
    with("Monsters", monsters).errors(&[("Monsters!A3", "`BigOgre` in code")]);
    with("Actions", "id¦frames\nSlam¦1\nfight¦1").errors(&[("Patterns!A2", "`Fight` in code")]);
    with("Actions", "id¦frames\nSlam¦1\nSlam¦1").errors(&[("Actions!A3", "twice")]);
    with("Actions", "id¦frames¦marks\nSlam¦5¦hit@1, Hit@2").errors(&[("Actions!C2", "`Hit` in code")]);
    with("Trees", "tree¦depth¦node¦arg\nFight¦0¦Action¦Slam").errors(&[("Trees!A2", "name of the pattern table")]);
    with("Blackboard", "name¦type\nmaxHp¦int").errors(&[("Blackboard!A2", "`max_hp` in code")]);
    with("Conditions", "id¦when\nhp¦true\nCalm¦true")
        .errors(&[("Conditions!A2", "variable"), ("Conditions!A3", "member")]);
    with("Conditions", "id¦code\nSlamTick¦TRUE").errors(&[]);
    with("Conditions", "id¦code\nSlamTick¦TRUE")
        .table("Actions", "id¦code\nSlam¦TRUE")
        .errors(&[("Conditions!A2", "`slam_tick` in code")]);
}

#[test]
fn a_rust_tree_goes_wherever_a_tree_does() {
    let model = Game::new()
        .file("bt.toml", "[rust_trees]\nPatrol = \"crate::Patrol\"")
        .table("Monsters", "id : string¦max_hp : int¦tree\nOgre¦1¦Fight\nImp¦1¦Patrol")
        .tree("Subtree Patrol")
        .model();
    assert!(matches!(&model.trees[model.monsters[1].tree].body, Body::Rust(path) if path == "crate::Patrol"));
    assert!(matches!(model.trees[0].nodes().next().unwrap().kind, NodeKind::Subtree(1)));
}
