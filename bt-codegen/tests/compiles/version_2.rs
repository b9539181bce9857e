//! The columns of version 2 in their odd corners.

use crate::Game;

fn game() -> Game {
    let mut game = Game { settings: "version = 2", ..Game::default() };
    game.row(
        "Monsters",
        "id : string¦base¦tree¦haste : float¦attack : string : ref Actions¦special : string : ref Actions optional",
    );
    game.row("Blackboard", "name¦type¦scope¦each_tick¦sync").row("Blackboard", "hp¦int");
    game.row("Actions", "id¦frames¦speed¦flags¦marks¦cancel_windows¦on_start¦on_tick").row("Actions", "Jab¦3");
    game.row("Patterns", "tree¦id¦when¦steps¦no_repeat¦cancel_when¦cancel_to").row("Trees", "tree¦depth¦node¦arg");
    game
}

#[test]
fn every_addition_at_once() {
    let mut game = game();
    game.row("Constants", "name¦type¦value")
        .row("Constants", "least¦int¦-2147483648")
        .row("Enums", "enum¦member¦value");
    game.row("Enums", "Mood¦Calm¦-1").row("Enums", "Mood¦Same¦-1").row("Blackboard", "mood¦Enum<Mood>¦¦¦TRUE");
    game.row("Blackboard", "target¦id¦¦¦TRUE")
        .row("Blackboard", "last¦id¦¦prev(target)")
        .row("Blackboard", "foe¦id¦group");
    game.row("Blackboard", "poke¦id¦signal").row("Blackboard", "luck¦float¦¦random(0, 1.5)¦TRUE");
    game.row("Blackboard", "alone¦bool¦¦pack_size() = 1 and not armored¦TRUE").row("Blackboard", "pack_size¦int");
    game.row("Actions", "Slam¦40¦haste * luck¦armored, open@0..0, open@39..¦hit@39¦1..1, 39..¦foe = target; reset all");
    game.row("Actions", "Blink¦0¦0").row("Actions", "Stare¦¦1000¦armored@5..¦¦¦¦last = poke; pack_size += 1");
    game.row("Patterns", "Fight¦Combo¦none = none¦attack, Blink if (chance(50%)), Dance if (hp > least)¦2");
    game.row("Patterns", "¦Trick¦target <> none¦special if (open), Stare¦0¦foe = last¦Combo");
    game.row("Trees", "Dance¦0¦RandomSequence").row("Trees", "¦1¦Timeout¦random(1, pack_size())");
    game.row("Trees", "¦2¦Action¦special")
        .row("Trees", "¦1¦Cooldown¦hp")
        .row("Trees", "¦2¦Set¦target = if(alone, none, foe)");
    game.row("Monsters", "Imp¦¦Fight¦1¦Jab").row("Monsters", "Orc¦Imp¦¦2¦Slam¦Slam").plays("additions");
}

#[test]
fn a_copy_of_a_tree_takes_no_name_from_another_tree() {
    let mut game = game();
    game.row("Trees", "Melee¦0¦Action¦attack")
        .row("Trees", "MeleeWithJab¦0¦Wait¦1")
        .row("Trees", "Con¦0¦Subtree¦Melee");
    game.row("Patterns", "Tricks¦Only¦¦special").row("Trees", "TricksWithoutSpecial¦0¦Subtree¦Tricks");
    for (index, tree) in ["Melee", "MeleeWithJab", "Con", "TricksWithoutSpecial"].iter().enumerate() {
        game.row("Monsters", format!("M{index}¦¦{tree}¦1¦Jab"));
    }
    game.build(
        "copies",
        "fn main() {
             use bt_runtime::{Events, Runner};
             let stats = game::Monster::M1.stats();
             let (mut waiter, mut events) = (Runner::<game::Game, game::trees::MeleeWithJab>::new(game::Blackboard::new(stats), 0), Events::new());
             waiter.tick(stats, &(), &mut events);
             assert_eq!(events.as_slice(), []);
         }",
    );
}

#[test]
fn flags_and_actions_may_have_our_names() {
    const FLAGS: &str = "type, Self, flags, sync, __synced, __previous, blackboard, columns, lane, bits, cx, 무적";
    let mut game = game();
    let others = (FLAGS.split(',').count()..64).map(|bit| format!(", f{bit}"));
    game.row("Actions", format!("Root¦9¦2¦{FLAGS}{}", String::from_iter(others)));
    for name in ["Tracking", "OnTick", "OnlyIf", "PlayAtSpeed", "UsedColumns", "ConditionBits", "RootTree"] {
        game.row("Actions", format!("{name}¦1¦1")).row("Trees", format!("{name} tree¦0¦Action¦{name}"));
        game.row("Patterns", format!("Fight¦{name}¦{}¦{name} tree if (not type), attack", FLAGS.replace(',', " or")));
    }
    game.row("Monsters", "Imp¦¦Fight¦1¦Root").plays("flags");
}
