//! Input at each limit is taken, and input past it is refused with one error.

use crate::{Game, tree_rows};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn condition(text: &str) -> Game {
    Game::new().tree(&format!("Condition {text}"))
}

fn with_trees(rows: &str) -> Game {
    Game::new().tree("Subtree T0").table("Trees.More", &format!("tree¦depth¦node¦arg\n{rows}"))
}

#[test]
fn expressions_nest_64_deep() {
    let brackets = |count| format!("{}hit{}", "(".repeat(count), ")".repeat(count));
    let chain = |operators: usize| vec!["hit"; operators + 1].join(" or ");
    for text in [brackets(64), chain(64)] {
        condition(&text).errors(&[]);
    }
    for text in [brackets(65), brackets(5000), chain(65), chain(5000), "!".repeat(5000) + "hit", "abs(".repeat(5000)] {
        condition(&text).errors(&[("Trees!D2", "64 levels")]);
    }
}

#[test]
fn named_conditions_count_as_if_written_out() {
    let game = |count, body: fn(usize) -> String| {
        let rows = lines(count, |index| format!("C{}¦{}", index + 1, body(index)));
        condition(&format!("C{count}")).table("Conditions", &format!("id¦when\nC0¦hit\n{rows}"))
    };
    game(3000, |last| format!("C{last}")).errors(&[("Conditions!B67", "64 levels")]);
    game(40, |last| format!("C{last} and C{last}")).errors(&[("Conditions!B14", "10000 terms")]);
}

#[test]
fn trees_nest_64_deep() {
    let inverts = |count| lines(count, |depth| " ".repeat(depth) + "Invert") + &" ".repeat(count) + "Action Slam";
    Game::new().tree(&inverts(64)).errors(&[]);
    Game::new().tree(&inverts(500)).errors(&[("Trees!B67", "64 levels")]);
    let aliases = lines(3000, |index| format!("T{index}¦0¦Subtree¦T{}", index + 1)) + "T3000¦0¦Action¦Slam";
    with_trees(&aliases).errors(&[("Trees.More!A2937", "64 levels")]);
}

#[test]
fn subtrees_that_double_are_refused_without_being_written_out() {
    let double = |index| tree_rows(&format!("T{index}"), &format!("Sequence\n Subtree T{0}\n Subtree T{0}", index + 1));
    let rows = (0..40).map(double).collect::<String>() + "T40¦0¦Action¦Slam";
    with_trees(&rows).errors(&[("Trees.More!A83", "10000 nodes")]);
}

#[test]
fn lists_have_their_lengths() {
    let children = |count| Game::new().tree(&format!("Sequence\n{}", " Action Slam\n".repeat(count)));
    children(64).errors(&[]);
    children(65).errors(&[("Trees!C67", "64 children")]);
    let patterns = |count, steps| {
        let rows = lines(count, |index| format!("Fight¦P{index}¦1¦{}", "Slam,".repeat(steps)));
        Game::new().table("Patterns", &format!("tree¦id¦priority¦steps\n{rows}"))
    };
    patterns(256, 1).errors(&[]);
    patterns(257, 1).errors(&[("Patterns!B258", "256 patterns")]);
    patterns(1, 65).errors(&[("Patterns!D2", "64 steps")]);
    let variables = format!("name¦type\n{}", lines(1025, |index| format!("v{index}¦int")));
    Game::new().table("Blackboard", &variables).errors(&[("Blackboard!A1026", "1024 variables")]);
    let marks = format!("id¦frames¦marks\nSlam¦5000¦{}", lines(4097, |it| format!("m{it}@{it},")).replace('\n', ""));
    Game::new().table("Actions", &marks).errors(&[("Actions!C2", "4096 names")]);
}

#[test]
fn the_way_to_a_leaf_has_320_branches() {
    let level = |depth: usize| {
        format!("{0}Selector\n{1}", " ".repeat(depth), format!("{} Action Slam\n", " ".repeat(depth)).repeat(63))
    };
    let tree = |last: &str| Game::new().tree(&((0..5).map(level).collect::<String>() + last));
    tree("     Action Slam").errors(&[]);
    tree("     Invert\n      Action Slam").errors(&[("Trees!A2", "320 branches")]);
}

#[test]
fn monsters_and_actions_are_numbered_in_16_bits() {
    let monsters = format!("id¦max_hp : int¦tree\n{}", lines(65_536, |index| format!("M{index}¦1¦Fight")));
    let actions = format!("id¦frames\nSlam¦1\n{}", lines(65_535, |index| format!("A{index}¦1")));
    let game = Game::new().table("Monsters", &monsters).table("Actions", &actions);
    game.errors(&[("Actions!A65537", "65535 actions"), ("Monsters!A65537", "65535 monsters")]);
}

#[test]
fn only_rounds_that_take_no_time_count_towards_a_tick() {
    let game = |outline| Game::new().table("Actions", "id¦frames\nSlam¦20\nShout¦0").tree(outline);
    game("Repeat 1000000\n Repeat 1000000\n  Action Slam").errors(&[]);
    game("Repeat 1000000\n Sequence\n  Action Shout\n  Wait 1").errors(&[]);
    game("Repeat\n Repeat max_hp\n  Action Shout").errors(&[]);
    game("Repeat max_hp * 3\n Action Shout").errors(&[("Trees!C2", "4096 events")]);
    game("Repeat 1000000\n Repeat 1000000\n  Action Shout").errors(&[("Trees!C3", "4096 events")]);
    game("Retry 2000\n Retry 2000\n  Condition hit").errors(&[("Trees!C2", "1000000 nodes")]);
    game("Repeat 2000000\n Repeat 0\n  Action Slam").errors(&[("Trees!C2", "1000000 nodes")]);
}

#[test]
fn a_wide_tree_is_not_charged_for_all_its_actions_at_once() {
    let selector = |name, child: &str| tree_rows(name, &format!("Selector\n{}", format!(" {child}\n").repeat(64)));
    with_trees(&(selector("T0", "Subtree T1") + &selector("T1", "Action Slam"))).errors(&[]);
}
