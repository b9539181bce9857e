//! The warnings about a monster that stands still, and a clock that stops.

use crate::{Game, tree_rows};

fn patterns(rows: &str) -> Game {
    Game::new().version_2().table("Patterns", &format!("tree¦id¦priority¦steps¦when¦cooldown¦no_repeat\n{rows}"))
}

#[test]
fn a_pattern_whose_table_has_nothing_ready() {
    let game =
        |attack: &str, moves: &str| patterns(&format!("Fight¦Attack¦1¦Moves¦{attack}\n¦Rest¦0¦Idle\nMoves¦{moves}"));
    let stalls =
        [("Patterns!D2", "nothing ready in `Moves`; it then ends at once on every tick, and keeps `Rest` out")];
    game("거리 < 5", "A¦0¦Slam¦¦3s").warnings(&stalls);
    game("거리 < 5", "A¦0¦Slam¦hp < 5\n¦B¦0¦Slam¦hp > 5").warnings(&stalls);
    game("거리 < 5", "A¦0¦Slam¦거리 < 3").warnings(&stalls);
    game("거리 < 5", "A¦0¦Slam¦chance(50%)").warnings(&stalls);

    game("거리 < 5¦1s", "A¦0¦Slam¦¦3s").warnings(&[]);
    game("hit", "A¦0¦Slam¦¦3s").warnings(&[]);
    game("거리 < 5", "A¦1¦Slam¦¦3s\n¦B¦0¦Slam").warnings(&[]);
    game("거리 < 5", "A¦0¦Slam¦hp < 5\n¦B¦0¦Slam¦hp >= 5").warnings(&[]);
    game("거리 < 5", "A¦0¦Slam¦phase = Calm\n¦B¦0¦Slam¦phase = Angry").warnings(&[]);
    game("거리 < reach", "A¦0¦Slam¦거리 < 3").warnings(&[]);
    game("Sees and hp > 0", "A¦0¦Slam¦Sees").table("Conditions", "id¦code\nSees¦TRUE").warnings(&[]);
}

#[test]
fn a_pattern_whose_tree_fails_or_whose_steps_are_all_skipped() {
    let game = |steps: &str| patterns(&format!("Fight¦Attack¦1¦{steps}¦거리 < 5\n¦Rest¦0¦Idle"));
    let with_tree = |outline| game("T").table("Trees", &format!("tree¦depth¦node¦arg\n{}", tree_rows("T", outline)));
    with_tree("Cooldown 2s\n Action Slam").warnings(&[("Patterns!D2", "nothing ready in `T`")]);
    with_tree("Sequence\n Condition hp < 9\n Action Slam").warnings(&[("Patterns!D2", "nothing ready in `T`")]);
    with_tree("Selector\n Cooldown 2s\n  Action Slam\n Wait 5").warnings(&[]);
    game("Slam if (hp < 9)").warnings(&[("Patterns!D2", "nothing to play")]);
    game("Slam if (hp < 9), Slam").warnings(&[]);
}

#[test]
fn patterns_that_all_wait_for_each_other() {
    patterns("Fight¦A¦0¦Slam¦¦¦1").warnings(&[("Patterns!G2", "none ever starts")]);
    patterns("Fight¦A¦0¦Slam¦¦¦1\n¦B¦0¦Slam¦¦¦2").warnings(&[("Patterns!G3", "none ever starts")]);
    patterns("Fight¦A¦0¦Slam¦¦¦1\n¦B¦0¦Slam¦¦¦1").warnings(&[]);
    patterns("Fight¦A¦0¦Slam¦¦¦5\n¦B¦0¦Slam").warnings(&[]);
}

#[test]
fn an_attack_with_no_way_to_end() {
    let game = |cells: &str, rows| {
        patterns(rows).table("Actions", &format!("id¦frames¦marks¦until\nIdle\nHurt¦5\nSlam¦{cells}"))
    };
    let attack = "Fight¦Attack¦1¦Slam¦거리 < 5\n¦Rest¦0¦Idle";
    game("", attack).warnings(&[("Actions!B4", "once `Attack` starts, `Rest` never gets a turn")]);
    game("", "Fight¦Attack¦1¦Slam, Hurt").warnings(&[("Actions!B4", "what follows it")]);
    game("¦hit@5", "Fight¦Flinch¦1¦Hurt¦hit\n¦Attack¦0¦Slam").warnings(&[("Actions!B4", "after its last mark")]);
    game("20", attack).warnings(&[]);
    game("¦¦false", attack).warnings(&[]);

    let tree = |outline| game("", attack).tree(outline);
    tree("ReactiveSelector\n Sequence\n  Condition hit\n  Action Slam\n Action Idle")
        .warnings(&[("Actions!B4", "never get a turn")]);
    tree("ReactiveSelector\n ReactiveSequence\n  Condition hit\n  Action Slam\n Action Idle").warnings(&[]);
    tree("Sequence\n Timeout 2s\n  Action Slam\n Action Idle").warnings(&[]);
}

#[test]
fn a_clock_in_a_branch_stops_during_locks() {
    let tree = |outline| Game::new().tree(outline);
    tree("ReactiveSequence\n Set hp += 1\n Action Slam").warnings(&[("Trees!D3", "`each_tick`")]);
    tree("ReactiveSelector\n ForceFailure\n  Set hp = max(hp - 1, 0)\n Sequence\n  Action Slam")
        .warnings(&[("Trees!D4", "while `Slam` is locked, so `hp` stops")]);
    for quiet in [
        "ReactiveSequence\n Set hp += 1\n Action Idle",
        "ReactiveSequence\n Forced\n  Set hp += 1\n Action Slam",
        "ReactiveSequence\n Set hp = 1\n Action Slam",
        "Sequence\n Set hp += 1\n Action Slam",
        "ReactiveSelector\n Sequence\n  Condition hit\n  Set hp += 1\n  Action Slam\n Action Slam",
    ] {
        tree(quiet).warnings(&[]);
    }
}
