//! Slots, and the copies of trees that they make.

use bt_rules::model::{Constant, Expr, Model, NodeKind, Step};

use crate::Game;

const HEADER: &str =
    "id : string¦base¦tree¦attack : string : ref Actions¦special : string : ref Actions optional¦wait : int : optional";

fn game(monsters: &str, patterns: &str) -> Game {
    Game::empty()
        .version_2()
        .table("Monsters", &format!("{HEADER}\n{monsters}"))
        .table("Blackboard", "name¦type¦scope\nhit¦bool¦signal")
        .table("Actions", "id¦frames¦min_frames\nStab¦10\nCleave¦20\nRoar¦8¦8")
        .table("Patterns", &format!("tree¦id¦priority¦steps¦cooldown¦cancel_when¦cancel_to¦interrupt\n{patterns}"))
}

/// Each pattern as `name: steps`, with subtrees written out.
fn outline(model: &Model, tree: usize) -> String {
    let step = |step: &Step| match *step {
        Step::Action(action) => model.actions[action].name.clone(),
        Step::Tree(tree) => format!("[{}]", outline(model, tree)),
    };
    let rows = model.trees[tree].patterns().iter();
    let rows =
        rows.map(|row| format!("{}: {}", row.name, row.steps.value.iter().map(step).collect::<Vec<_>>().join(" ")));
    rows.collect::<Vec<_>>().join(", ")
}

#[test]
fn each_monster_plays_its_own_actions_at_any_depth() {
    let patterns = "Fight¦Special¦2¦special¦9\n¦Attack¦1¦Combo, Calm\nCombo¦A¦0¦attack, Stab\nCalm¦A¦0¦Roar";
    let model = game("Goblin¦¦Fight¦Stab\nOrc¦Goblin¦¦Cleave¦Roar\nImp¦Goblin¦¦¦Roar", patterns).model();
    assert_eq!(
        Vec::from_iter(model.monsters.iter().map(|monster| outline(&model, monster.tree))),
        [
            "Attack: [A: Stab Stab] [A: Roar]",
            "Special: Roar, Attack: [A: Cleave Stab] [A: Roar]",
            "Special: Roar, Attack: [A: Stab Stab] [A: Roar]",
        ]
    );
    let copies = |origin| model.trees.iter().filter(|tree| tree.origin == origin).count();
    assert_eq!([0, 1, 2].map(copies), [3, 2, 1]);
    assert_eq!(model.trees[0].slots, [("attack".into(), Some(0)), ("special".into(), None)]);
}

#[test]
fn a_hundred_ranks_share_one_copy() {
    let ranks: String =
        (0..100).map(|rank| format!("\nRank{rank}¦Goblin¦¦¦{}¦{rank}", ["Roar", "Stab"][rank % 2])).collect();
    let model = game(&format!("Goblin¦¦Fight¦Stab{ranks}"), "Fight¦A¦0¦attack").model();
    assert_eq!((model.trees.len(), model.monsters[100].base), (1, Some(0)));
}

#[test]
fn an_empty_slot_drops_its_row_or_fails_its_node() {
    let goblin = "Goblin¦¦Fight¦Stab";
    let model = game(goblin, "Fight¦S¦3¦special\n¦A¦2¦attack¦¦hit¦S\n¦B¦1¦attack¦¦hit¦A").model();
    assert_eq!(Vec::from_iter(model.trees[0].patterns().iter().map(|row| row.cancel_to)), [None, Some(0)]);

    for game in [game(goblin, "Fight¦S¦0¦special"), game(goblin, "").tree("Action special")] {
        let kind = game.model().trees[0].nodes().next().unwrap().kind.clone();
        assert!(matches!(kind, NodeKind::Condition(it) if it.value == Expr::Constant(Constant::Bool(false))));
    }
}

#[test]
fn a_monster_needs_only_the_stats_of_the_rows_that_it_has() {
    let with = |orc: &str| {
        game(&format!("Goblin¦¦Fight¦Stab\nOrc¦Goblin¦¦¦Roar¦{orc}"), "Fight¦S¦1¦special¦wait\n¦A¦0¦attack")
    };
    with("5").warnings(&[]);
    with("").errors(&[("Monsters!F3", "`Orc` has no `wait`")]);
    with("-5").errors(&[("Patterns!E2", "-5 for `Orc`")]);
}

#[test]
fn a_fault_in_a_tree_with_several_copies_is_reported_once() {
    let monsters = "Goblin¦¦Fight¦Stab¦¦-1\nOrc¦Goblin¦¦Cleave¦¦-2";
    game(monsters, "Fight¦A¦0¦attack¦wait").errors(&[("Patterns!E2", "-1 for `Goblin`")]);
    game(monsters, "Fight¦A¦0¦attack\n¦S¦1¦special¦-3").errors(&[("Patterns!E3", "negative")]);
    game(monsters, "Fight¦A¦0¦attack, Inner\nInner¦A¦0¦Fight").errors(&[("Patterns!D3", "contains itself")]);
    let tree = |outline| game(monsters, "").tree(outline);
    tree("Parallel success=2\n Action attack").errors(&[("Trees!D2", "`success` is 2")]);
    tree("Repeat 2000000\n Selector\n  Condition hit\n  Action attack").errors(&[("Trees!C2", "1000000 nodes")]);
    tree("ReactiveSequence\n Action attack\n Action Roar").warnings(&[("Trees!C3", "`Stab`")]);
}

#[test]
fn a_row_is_called_useless_only_if_it_is_so_for_every_monster() {
    let (filled, mixed) = ("Orc¦¦Fight¦Roar¦Roar", "Orc¦¦Fight¦Roar¦Roar\nGoblin¦¦Fight¦Stab");
    let hidden = "Fight¦S¦1¦special\n¦A¦0¦attack";
    game(filled, hidden).warnings(&[("Patterns!B3", "never be chosen")]);
    game(mixed, hidden).warnings(&[]);
    game("Goblin¦¦Fight¦Stab", hidden).warnings(&[("Patterns!B2", "empty for every monster")]);
    let cancelled = "Fight¦A¦0¦attack¦¦hit";
    game(filled, cancelled).warnings(&[("Patterns!F2", "locked until its end")]);
    game(mixed, cancelled).warnings(&[]);
    game(mixed, "Fight¦A¦1¦attack¦9¦¦¦forced\n¦S¦0¦special").warnings(&[]);
    game(mixed, "Fight¦A¦0¦attack").reports(&[("Actions!A3", "`Cleave` is never used")], |it| it.contains("Actions"));
}

#[test]
fn a_slot_holds_one_action_and_has_a_name_of_its_own() {
    game("Goblin¦¦Fight¦Stba\nOrc¦Goblin", "Fight¦A¦0¦attack").errors(&[("Monsters!D2", "`Stab`")]);
    game("Goblin¦¦Fight¦Stab", "Fight¦A¦0¦atack").errors(&[("Patterns!D2", "`attack`")]);
    game("Goblin¦¦Fight¦Stab", "Fight¦A¦0¦Stab\nattack¦A¦0¦Stab")
        .errors(&[("Monsters!D1", "name of the pattern table")]);
    let with =
        |column: &str| game("", "Fight¦A¦0¦moves").table("Monsters", &format!("id¦tree¦{column}\n\nGoblin¦Fight¦Stab"));
    with("moves : List<string> : ref Actions").errors(&[("Patterns!D2", "it is a list")]);
    with("moves : string : ref Actions client").errors(&[("Patterns!D2", "`client`")]);
}

#[test]
fn copies_have_a_limit() {
    let with = |count| {
        let monsters: String = (0..count).map(|it| format!("M{it}¦¦Fight¦A{it}\n")).collect();
        let actions: String = (0..count).map(|it| format!("A{it}¦5\n")).collect();
        let patterns: String = (0..100).map(|it| format!("Fight¦P{it}¦0¦{}\n", "attack,".repeat(49))).collect();
        game(&monsters, &patterns).table("Actions", &format!("id¦frames\n{actions}"))
    };
    with(50).errors(&[]);
    with(3000).errors(&[("Monsters!A52", "over 250000")]);
}

#[test]
fn a_column_that_lacks_its_ref_is_told_so() {
    let game = game("", "Fight¦A¦0¦attack").table("Monsters", "id¦tree¦attack : string\nImp¦Fight¦Stab");
    game.errors(&[("Patterns!D2", "`string : ref Actions`")]);
}

#[test]
fn the_headers_of_stats_and_slots_may_be_in_another_letter_case() {
    let game = |header: &str| {
        game("", "Fight¦A¦0¦attack¦rest")
            .table("Monsters", &format!("ID¦TREE¦ATTACK : string : ref Actions¦{header}\nImp¦Fight¦Stab¦7¦8"))
    };
    let model = game("Other : int¦REST : int").model();
    assert_eq!(outline(&model, 0), "A: Stab");
    assert!(matches!(model.trees[0].patterns()[0].cooldown.as_ref().unwrap().value, Expr::Stat(1)));
    game("reST : int¦REST : int").errors(&[("Patterns!E2", "called `rest`")]);
    let spaced = self::game("", "Fight¦A¦0¦Stab¦max_hp").table("Monsters", "id¦tree¦Max Hp : int\nImp¦Fight¦7");
    spaced.errors(&[("Patterns!E2", "it is called `Max Hp`")]);
}
