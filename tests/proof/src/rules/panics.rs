//! A server that catches a panic of its own code, and goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_runtime::{Agent, Events};

use super::tokens::{Game, Monster, Spells, pack, play, variables};

const MISFIRE: Spells = Spells { threat: None, panics: true };

fn panic_of<T>(work: impl FnOnce() -> T) -> &'static str {
    *catch_unwind(AssertUnwindSafe(work)).err().unwrap().downcast().unwrap()
}

#[test]
fn a_panic_in_a_leaf_poisons_the_world_or_the_agent() {
    for columns in [false, true] {
        let (mut world, [caster]) = pack(columns, [2]);
        let mut agent = world.agent(caster).unwrap();
        panic_of(|| world.tick(&MISFIRE));
        assert!(world.is_poisoned());
        assert_eq!(world.get(caster, variables::order), Some(2));
        assert!(panic_of(|| world.tick(&Spells::default())).contains("panicked in this world"));
        assert!(panic_of(|| world.snapshot()).contains("panicked in this world"));
        assert!(panic_of(|| world.take(caster)).contains("panicked in this world"));

        panic_of(|| agent.tick(&MISFIRE, &mut Events::new()));
        assert!(panic_of(|| agent.tick(&Spells::default(), &mut Events::new())).contains("earlier tick of this agent"));
    }
}

#[test]
fn a_shared_buffer_keeps_the_events_of_the_other_worlds() {
    let ((mut healthy, _), (mut failing, _), mut events) = (pack(false, [1, 4]), pack(false, [4, 2]), Events::new());
    healthy.tick_into(&MISFIRE, &mut events);
    let expected = events.as_slice().to_vec();
    panic_of(|| failing.tick_into(&MISFIRE, &mut events));
    assert_eq!((events.as_slice(), expected.len()), (&expected[..], 3));
}

#[test]
fn the_next_agent_gets_no_write_of_the_one_that_failed() {
    let ([mut failing, mut next], mut events) = ([Agent::<Game>::new(Monster::Guard, 0); 2], Events::new());
    failing.blackboard_mut().order = 1;
    (0..25).for_each(|_| _ = failing.tick(&MISFIRE, &mut events));
    failing.blackboard_mut().order = 2;
    // It cancels `Strike`, which gives back a token, and then starts the spell.
    panic_of(|| failing.tick(&MISFIRE, &mut events));
    next.tick(&MISFIRE, &mut events);
    assert_eq!(next.blackboard().tokens, 0);
}

#[test]
fn an_update_that_panics_changes_nothing() {
    for columns in [false, true] {
        let (mut world, ids) = pack(columns, [0, 0]);
        play(&mut world, 1);
        let before = ids.map(|id| world.blackboard(id));
        panic_of(|| {
            world.update(ids[0], |it| {
                (it.tokens, it.target) = (5, 6);
                panic!("the player has left")
            })
        });
        assert_eq!(ids.map(|id| world.blackboard(id)), before);
    }
}
