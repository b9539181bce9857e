//! Trees at the limits.

use crate::Game;

fn game() -> Game {
    let mut game = Game::default();
    game.row("Monsters", "id : string¦tree")
        .row("Monsters", "Imp¦T0")
        .row("Actions", "id¦frames")
        .row("Actions", "Jab¦3");
    game.row("Blackboard", "name¦type").row("Blackboard", "hp¦int");
    game.row("Trees", "tree¦depth¦node¦arg").row("Patterns", "tree¦id¦priority¦when¦steps¦cooldown");
    game
}

/// Levels of `width` children each, of which the last is the next level.
fn ladder(kinds: &[&str], levels: usize, width: usize) -> Game {
    let mut game = game();
    for (depth, kind) in kinds.iter().cycle().take(levels).enumerate() {
        game.row("Trees", format!("T0¦{depth}¦{kind}"));
        (1..width).for_each(|_| _ = game.row("Trees", format!("¦{}¦Action¦Jab", depth + 1)));
    }
    game.row("Trees", format!("¦{levels}¦Action¦Jab"));
    game
}

#[test]
fn the_deepest_tree() {
    ladder(&["Parallel", "ReactiveSequence", "RandomSelector", "Sequence"], 64, 5).plays("deepest");
}

#[test]
fn the_deepest_pattern_tables() {
    let mut game = game();
    for level in 0..32 {
        let last = if level < 31 { format!("T{}", level + 1) } else { "Jab".to_owned() };
        game.row("Patterns", format!("T{level}¦First¦1¦hp > 0¦Jab")).row("Patterns", format!("¦Next¦0¦¦Jab, {last}"));
    }
    game.plays("tables");
}

#[test]
#[ignore = "takes the compiler minutes"]
fn each_kind_at_its_deepest_and_widest() {
    for kind in ["Parallel", "ReactiveSelector", "RandomSelector", "Selector"] {
        ladder(&[kind], 64, 5).plays("deep");
        ladder(&[kind], 5, 64).plays("wide");
    }
}

#[test]
#[ignore = "takes the compiler minutes"]
fn the_longest_pattern_table_and_the_most_variables() {
    let mut game = game();
    (1..1024).for_each(|index| _ = game.row("Blackboard", format!("v{index}¦int")));
    (1..256).for_each(|index| _ = game.row("Patterns", format!("T0¦P{index}¦{index}¦v{index} > 0¦Jab¦5")));
    game.row("Patterns", format!("T0¦Combo¦0¦¦{}", ["Jab"; 64].join(","))).plays("longest");
}

#[test]
#[ignore = "takes the compiler minutes"]
fn the_most_nodes() {
    let mut game = game();
    game.row("Trees", "T0¦0¦Selector");
    for branch in 0..50 {
        game.row("Trees", "¦1¦Sequence");
        for guard in 0..49 {
            game.row("Trees", "¦2¦ReactiveSequence").row("Trees", format!("¦3¦Condition¦hp > {}", branch * 50 + guard));
            game.row("Trees", "¦3¦Action¦Jab").row("Trees", "¦3¦Wait¦2");
        }
    }
    game.plays("largest");
}
