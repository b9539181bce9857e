//! Restoring the game of `sheets/tokens` after its table has gained a row and another order.

use bt_runtime::{Agent, EventKind, Events, OnChange, SnapshotError, World};

use self::reordered::{Action, Game, variables};
use crate::rules::tokens::{self, Spells, pack, play};

mod reordered {
    game!("reordered");
    crate::rules::tokens::spells!();
}

mod rescoped {
    game!("rescoped");
}

mod regrouped {
    game!("regrouped");
}

fn restart(world: &World<tokens::Game>) -> World<Game> {
    World::restore(&world.snapshot(), OnChange::Restart).unwrap()
}

const STRIKE_IS_CANCELLED: EventKind<Game> = EventKind::Cancel { action: Action::Strike, frame: 6 };

#[test]
fn a_running_action_gets_its_end_and_its_effects() {
    let (mut world, [striker, next]) = pack(false, [1, 0]);
    play(&mut world, 6);
    let mut world = restart(&world);
    assert_eq!(play(&mut world, 0), [STRIKE_IS_CANCELLED, EventKind::Cancel { action: Action::Idle, frame: 6 }]);
    let own = world.blackboard(striker).unwrap();
    assert_eq!((own.cancels, own.armored, world.get(next, variables::tokens)), (1, false, Some(0)));
}

#[test]
fn one_that_has_played_all_its_frames_at_its_speed_is_done() {
    let (mut world, [striker, dying]) = pack(false, [1, 0]);
    play(&mut world, 37);
    world.set(dying, tokens::variables::order, 9);
    play(&mut world, 3);
    let mut world = restart(&world);
    let done = |action, frame| EventKind::Done { action, frame };
    assert_eq!(play(&mut world, 0), [done(Action::Strike, 40), done(Action::Die, 3), EventKind::Despawn]);
    assert_eq!((world.get(striker, variables::tokens), world.departed()[0].id(), world.len()), (Some(0), dying, 1));
}

#[test]
fn a_lone_agent_keeps_the_end_for_its_next_tick_or_its_next_world() {
    let (mut world, [striker]) = pack(false, [1]);
    play(&mut world, 6);
    let agent = Agent::<Game>::restore(&world.agent(striker).unwrap().snapshot(), OnChange::Restart).unwrap();
    let mut agent = Agent::<Game>::restore(&agent.snapshot(), OnChange::Refuse).unwrap();
    assert_eq!((agent.blackboard().tokens, agent.blackboard().cancels), (0, 1));

    let mut next_world = World::new(0);
    next_world.insert(agent);
    assert_eq!(play(&mut next_world, 0), [STRIKE_IS_CANCELLED]);

    let mut events = Events::new();
    (0..2).for_each(|_| _ = agent.tick(&Spells::default(), &mut events));
    assert_eq!(events.as_slice()[0].kind, STRIKE_IS_CANCELLED);
    assert_eq!(events.drain().filter(|event| event.kind == STRIKE_IS_CANCELLED).count(), 1);
}

#[test]
fn a_rust_action_is_halted_once_the_leaves_are_at_hand() {
    let (mut world, [caster, leaver]) = pack(false, [2, 2]);
    play(&mut world, 6);
    let mut world = World::<Game>::restore(&restart(&world).snapshot(), OnChange::Refuse).unwrap();
    let mut leaver = world.take(leaver).unwrap();
    assert_eq!(play(&mut world, 2), [EventKind::Start { action: Action::Channel }]);
    leaver.tick(&Spells::default(), &mut Events::new());
    assert_eq!((world.get(caster, variables::halts), leaver.blackboard().halts), (Some(1), 1));
}

#[test]
fn uses_cooldowns_and_delays_are_kept_by_key() {
    let (mut world, [phased, cooling, delayed, new]) = pack(false, [5, 4, 3, 6]);
    play(&mut world, 10);
    let mut world = restart(&world);
    // The tick on which each has first played its pattern since.
    let mut starts = [None; 4];
    for tick in 10..120 {
        world.tick(&Spells::default());
        for event in world.drain_events() {
            if let EventKind::Start { action: Action::Roar | Action::Summon } = event.kind {
                let number = [phased, cooling, delayed, new].iter().position(|&id| id == event.agent).unwrap();
                starts[number].get_or_insert(tick);
            }
        }
    }
    assert_eq!(starts, [None, Some(100), Some(50), Some(40)]);
}

#[test]
fn another_scope_or_a_renamed_cooldown_group_is_refused() {
    let snapshot = pack(false, [1]).0.snapshot();
    let changed = |reason: &str| SnapshotError::Changed(reason.into());
    let refusal = World::<rescoped::Game>::restore(&snapshot, OnChange::Refuse).unwrap_err();
    assert_eq!(refusal, changed("the variable `order` has another scope"));
    let refusal = World::<regrouped::Game>::restore(&snapshot, OnChange::Refuse).unwrap_err();
    assert_eq!(refusal, changed("the cooldown group `Arms` is gone"));
    assert!(World::<rescoped::Game>::restore(&snapshot, OnChange::Restart).is_ok());
}
