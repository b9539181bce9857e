//! An agent whose running branch has no place in a patch plays out its locks under the old sheets, and no more.

use bt_live::recording::Recording;
use bt_runtime::live::{Keep, Patch};
use bt_runtime::{AgentId, OnChange, World};
use reloads::before::{Game, Monster};

use crate::fight::{assert_same, replay, tick};
use crate::reloads::{edited, slamming, timeline};
use crate::sheets::Sheets;

const ATTACK: &str = ",Attack,1,InReach,Bite,,,,12,melee,,,";

/// The starts of a wolf in reach, which has `first` for three ticks and then `second`. Its recording replays.
fn starts_across(first: Sheets, second: Sheets) -> Vec<String> {
    let mut world = World::<Game>::new(0);
    let quiet = |sheets: Sheets| sheets.with("clock > 20", "clock > 99").patch();
    world.reload(&quiet(first)).unwrap();
    world.start_recording(Keep::UntilSaved);
    let wolf = world.spawn(Monster::Wolf);
    world.update(wolf, |it| it.distance = 1.0);
    world.record(wolf);
    let mut lines = Vec::from_iter((0..3).flat_map(|_| tick(&mut world)));
    world.reload(&quiet(second)).unwrap();
    lines.extend((0..27).flat_map(|_| tick(&mut world)));
    assert_same(&replay(&Recording::read(&world.save_recording()).unwrap()), &lines);
    let starts = lines.iter().filter_map(|it| Some(format!("{} {}", it.tick, it.text.strip_prefix("start ")?)));
    starts.map(|it| it.trim_end_matches(" 0").into()).collect()
}

fn attack(row: &str) -> Sheets {
    Sheets::of("before").with(ATTACK, row)
}

#[test]
fn a_pattern_that_ends_while_it_is_locked_goes_through_its_steps_and_starts_no_other() {
    let starts =
        starts_across(attack(",Attack,1,InReach,\"Bite, Snap\",,30,,,,,,"), attack(",Maul,1,InReach,Slam,,,,,,,,"));
    assert_eq!(starts, ["0 Bite", "9 Snap", "19 Slam"]);
}

#[test]
fn nothing_follows_an_action_that_ends_outside_its_cancel_windows() {
    let windowed = |row| attack(row).with("Snap,9,5,,,", "Snap,20,2,15..17,clock > 5,");
    let starts =
        starts_across(windowed(",Attack,1,InReach,\"Snap, Snap\",,,,,,,,"), windowed(",Maul,1,InReach,Roar,,,,,,,,"));
    assert_eq!(starts, ["0 Snap", "6 Roar", "21 Roar"]);
}

/// An ogre that has played out a lock which `patch` has no place for. Its `steps` have just dropped.
fn about_to_move(patch: &Patch<Game>) -> (World<Game>, AgentId) {
    let (mut world, ogre) = slamming();
    world.apply(patch);
    world.update(ogre, |it| it.steps = 5);
    timeline(&mut world, 8);
    world.update(ogre, |it| it.steps = 4);
    (world, ogre)
}

#[test]
fn a_new_prev_has_the_last_value_on_the_first_tick_of_the_new_tree() {
    let sheets =
        Sheets::of("before").with(",Smash,", ",Crush,").with("hit and not armored", "steps == prev(steps) - 1");
    let patch = Patch::load(&sheets.patch()).unwrap();
    let (mut world, ogre) = about_to_move(&patch);
    let mut restored = World::restore_with(&patch, &world.snapshot(), OnChange::Refuse).unwrap();
    let mut other = World::new(1);
    other.apply(&patch);
    other.insert(world.agent(ogre).unwrap());
    for world in [&mut world, &mut restored, &mut other] {
        assert!(tick(world).iter().map(|line| &line.text).eq(["cancel Slam 10", "start Flinch 0"]));
    }
}

#[test]
fn why_does_not_quote_new_frames_for_an_action_that_has_its_old_ones() {
    let (mut world, ogre) = slamming();
    world.reload(&edited("Slam,20,", "Slam,32,")).unwrap();
    let why = world.why(ogre, &reloads::Weather::default()).unwrap();
    assert!(why.contains("Slam: plays frame 2, with its frames from before the reload"), "{why}");
}
