//! Each warning, beside the nearest sheet that must not get it.

use crate::Game;

fn patterns(columns: &str, rows: &str) -> Game {
    Game::new()
        .table("Actions", "id¦frames¦min_frames\nSlam¦20¦12\nRoar¦8¦8")
        .table("Patterns", &format!("tree¦id¦priority¦steps¦{columns}\n{rows}"))
}

#[test]
fn a_pattern_that_can_never_be_chosen() {
    let game = |rows| patterns("when¦cooldown¦cancel_when¦cancel_to", rows);
    game("Fight¦A¦2¦Slam\n¦B¦1¦Slam¦hit").warnings(&[("Patterns!B3", "`A` has a higher priority")]);
    game("Fight¦A¦2¦Slam¦hit\n¦B¦1¦Slam¦hit").warnings(&[("Patterns!B3", "`A` has a higher priority")]);
    game("Fight¦A¦2¦Slam¦¦9\n¦B¦1¦Slam").warnings(&[]);
    game("Fight¦A¦1¦Slam\n¦B¦1¦Slam¦1 > 2").warnings(&[("Patterns!B3", "never holds")]);
    game("Fight¦A¦1¦Slam¦¦¦hit¦B\n¦B¦1¦Slam¦false").warnings(&[]);
}

#[test]
fn an_interrupt_or_cancel_that_can_never_take_effect() {
    let game = |rows| patterns("when¦interrupt¦cancel_when¦cancel_to", rows);
    game("Fight¦A¦1¦Slam¦hit¦forced\n¦B¦1¦Slam").warnings(&[("Patterns!F2", "lower priority")]);
    game("Fight¦A¦2¦Slam¦hit\n¦B¦1¦Roar").warnings(&[("Patterns!E2", "locked until its end")]);
    game("Fight¦A¦2¦Slam¦hit¦buffered\n¦B¦1¦Roar").warnings(&[]);
    game("Fight¦A¦1¦Roar¦¦¦hit").warnings(&[("Patterns!G2", "locked until its end")]);
    game("Fight¦A¦1¦Roar, Roar¦¦¦hit").warnings(&[]);
    game("Fight¦A¦1¦Slam¦¦¦¦A").warnings(&[("Patterns!H2", "without a `cancel_when`")]);
    Game::new().tree("ReactiveSelector\n Action Slam\n Forced\n  Action Idle").warnings(&[("Trees!C4", "no child")]);
}

#[test]
fn an_action_that_a_reactive_sequence_starts_again() {
    Game::new().tree("ReactiveSequence\n Action Slam\n Action Idle").warnings(&[("Trees!C3", "`Slam`")]);
    Game::new().tree("ReactiveSequence\n Selector\n  Condition hit\n  Action Slam\n Action Idle").warnings(&[]);
}

#[test]
fn a_chance_that_is_rolled_on_every_tick() {
    let game = |cells| patterns("when¦interrupt", &format!("Fight¦A¦2¦Roar¦{cells}\n¦B¦1¦Slam"));
    game("chance(5%)").warnings(&[("Patterns!E2", "every tick")]);
    for quiet in ["chance(5%)¦never", "hit && chance(5%)", "hp < prev(hp) && chance(5%)"] {
        game(quiet).warnings(&[]);
    }
}

#[test]
fn a_token_that_is_not_given_back() {
    let game = |rows| {
        Game::new()
            .version_2()
            .table("Blackboard", "name¦type¦scope\nhp¦int\ntokens¦int¦group")
            .table("Actions", &format!("id¦base¦frames¦on_start¦on_done¦on_cancel\n{rows}"))
    };
    game("Slam¦¦9¦tokens += 1¦tokens -= 1\nJab¦Slam").warnings(&[("Actions!D2", "its `on_cancel`")]);
    game("Slam¦¦9¦tokens -= 1¦tokens += 1¦hp = 0").warnings(&[("Actions!D2", "its `on_cancel`")]);
    game("Jab¦Slam¦¦¦hp = 0\nSlam¦¦9¦tokens += 1¦tokens -= 1¦tokens -= 1").warnings(&[("Actions!A2", "its `on_done`")]);
    game("Slam¦¦9¦tokens += 1¦tokens -= 1¦tokens -= 1\nJab¦Slam¦¦¦¦-").warnings(&[("Actions!A3", "its `on_cancel`")]);
    for quiet in [
        "Slam¦¦9¦tokens += 1¦tokens -= 1¦tokens -= 1\nJab¦Slam",
        "Slam¦¦9¦tokens += 1¦tokens -= 1¦tokens = 0",
        "Slam¦¦9¦tokens += 1¦¦tokens -= 1",
        "Slam¦¦9¦tokens += 1¦tokens += 1",
        "Slam¦¦0¦tokens += 1¦tokens -= 1",
        "Slam¦¦9¦hp += 1¦hp -= 1",
    ] {
        game(quiet).warnings(&[]);
    }
}

#[test]
fn a_write_that_on_cancel_undoes() {
    let game = |steps| {
        Game::new()
            .table("Actions", "id¦frames¦on_cancel\nSlam¦20\nGuard¦¦hp = 0")
            .tree(&format!("ReactiveSelector\n Sequence\n  Condition hit\n{steps}\n Action Guard"))
    };
    game("  Set hp = 5\n  Action Slam").warnings(&[("Trees!D5", "`Guard`")]);
    game("  Action Slam\n  Set hp = 5").warnings(&[]);
    game("  Set hp = 0\n  Action Slam").warnings(&[]);
}

#[test]
fn weights_that_mix_percentages_and_numbers() {
    patterns("weight", "Fight¦A¦1¦Slam¦30%\n¦B¦1¦Slam¦70").warnings(&[("Patterns!E2", "`70`")]);
    patterns("weight", "Fight¦A¦1¦Slam¦30%\n¦B¦1¦Slam").warnings(&[("Patterns!E2", "empty")]);
    patterns("weight¦when", "Fight¦A¦2¦Slam¦30%¦hit\n¦B¦1¦Slam¦70").warnings(&[]);
    Game::new().tree("RandomSelector 30%, 70\n Action Slam\n Action Idle").warnings(&[("Trees!D2", "`70`")]);
}

#[test]
fn what_nothing_names_unless_rust_code_may() {
    let game = Game::new()
        .table("Blackboard", "name¦type\nhp¦int\nspare¦int")
        .table("Conditions", "id¦when\nLow¦hp < 5")
        .table("Trees", "tree¦depth¦node¦arg\nOld¦0¦Action¦Slam");
    let unused = [("Actions!A3", "Idle"), ("Blackboard!A3", "spare"), ("Conditions!A2", "Low"), ("Trees!A2", "Old")];
    game.reports(&unused, |_| true);
    game.file("bt.toml", "[rust_trees]\nPatrol = \"crate::Patrol\"").reports(&[("bt.toml", "Patrol")], |_| true);
}

#[test]
fn a_whole_number_against_a_fraction() {
    let game = |text: &str| Game::new().tree(&format!("Condition {text}"));
    game("hit and hp < 0.5").warnings(&[("Trees!D2", "`max_hp * 0.5`")]);
    game("0.3 >= hp + 1").warnings(&[("Trees!D2", "`hp + 1` is a whole number")]);
    game("hp = 2.5").warnings(&[("Trees!D2", "never equals 2.5")]);
    for quiet in ["hp < max_hp * 0.5", "hp / max_hp < 0.5", "거리 < 0.5", "hp < 2.5", "hp = 2.0"] {
        game(quiet).warnings(&[]);
    }
}

#[test]
fn a_speed_that_is_out_of_range_or_lacks_its_percent_sign() {
    let game = |speed: &str| Game::new().version_2().table("Actions", &format!("id¦frames¦speed\nSlam¦20¦{speed}"));
    game("150").warnings(&[("Actions!C2", "plays at 10000%")]);
    game("50").warnings(&[("Actions!C2", "plays at 5000%")]);
    game("reach - 3").warnings(&[("Actions!C2", "-0.5 for `Ogre`, so the action plays at 1%")]);
    for quiet in ["150%", "0.145", "5000%", "거리"] {
        game(quiet).warnings(&[]);
    }
}

#[test]
fn a_flag_that_is_never_set() {
    let game = |cells: &str| Game::new().version_2().table("Actions", &format!("id¦frames¦flags¦fps\nSlam¦{cells}"));
    for cells in ["20¦open@0", "20¦open@20..", "0¦open", "20¦open@5..5¦60"] {
        game(cells).warnings(&[("Actions!C2", "never set")]);
    }
    game("20¦open@0..1, late@19..").warnings(&[]);
}

#[test]
fn speed_and_no_repeat_count_in_what_can_never_happen() {
    let game = |speed: &str| {
        patterns("min_frames¦cancel_when", "Fight¦A¦1¦Slam¦20¦hit")
            .version_2()
            .table("Actions", &format!("id¦frames¦speed\nSlam¦20¦{speed}"))
    };
    game("2").warnings(&[("Patterns!F2", "locked until its end")]);
    game("0.5").warnings(&[]);
    game("거리").warnings(&[]);
    patterns("no_repeat", "Fight¦A¦2¦Slam¦1\n¦B¦1¦Slam").version_2().warnings(&[]);
}

#[test]
fn a_misspelt_mark() {
    let game = |usual: &str, odd: &str| {
        Game::new().table("Actions", &format!("id¦frames¦marks\nSlam¦9¦{usual}@1\nJab¦9¦{usual}@1\nKick¦9¦{odd}@1"))
    };
    for (usual, odd) in
        [("hit", "hti"), ("hit", "hitt"), ("impact", "impct"), ("release", "relaese"), ("sound", "soumd")]
    {
        game(usual, odd).warnings(&[("Actions!C4", &format!("did you mean `{usual}`?"))]);
    }
    for (usual, odd) in
        [("hit", "hit2"), ("stepL", "stepR"), ("sfx", "vfx"), ("hit_l_1", "hit_r_1"), ("hit12", "hit21")]
    {
        game(usual, odd).warnings(&[]);
    }
}
