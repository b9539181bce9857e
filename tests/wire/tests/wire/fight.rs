//! Speeds and `sync` variables, from a tick to the client's handlers.

use bt_runtime::wire::{self, Record};
use bt_runtime::{Agent, AgentId, Events};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use support::probe::hex;
use wire_tests::{Game, Monster};

use crate::session::{check, hello, message, play};

/// An ogre slams at this speed from tick 1, and is stunned on tick 2. Gives the messages for a client that joins
/// before tick `join`.
fn fight(haste: f32, join: u64) -> Vec<Vec<u8>> {
    let mut ogre = Agent::<Game>::new(Monster::Ogre, 0).with_id(AgentId::from_bits(1));
    let (mut events, mut messages) = (Events::new(), Vec::new());
    for tick in 0..2000 {
        if tick == join {
            messages.push(message(tick.saturating_sub(1), wire::enter(&ogre, &())));
        }
        let blackboard = ogre.blackboard_mut();
        match tick {
            1 => (blackboard.order, blackboard.haste, blackboard.target) = (1, haste, 1 << 32 | 7),
            2 => (blackboard.stunned, blackboard.hp) = (true, -3),
            _ => {}
        }
        ogre.tick(&(), &mut events);
        let records: Vec<_> = events.drain().collect();
        messages.extend((tick >= join && !records.is_empty()).then(|| message(tick, records)));
    }
    messages
}

fn session(messages: &[Vec<u8>]) -> String {
    messages.iter().fold(hello(), |session, message| format!("{session} {}", hex(message)))
}

const FROM_THE_START: &str = "enter 1 Ogre hp=900 haste=1 target=0 phase=Calm stunned=False; \
    hasteChanged 1 0.5; targetChanged 0 4294967303; phaseChanged Calm Furious; play Slam 0/40 x0.5 min 24; \
    hpChanged 900 -3; stunnedChanged False True; hit Slam 20/40 x0.5 min 24; cancel Slam 24/40 x0.5 min 24; ok";

#[test]
fn a_client_knows_the_variables_and_the_speed_as_an_action_starts_or_as_it_joins() {
    let late = "enter 1 Ogre hp=-3 haste=0.5 target=4294967303 phase=Furious stunned=True; \
                play Slam 8/40 x0.5 min 24; hit Slam 20/40 x0.5 min 24; cancel Slam 24/40 x0.5 min 24; ok";
    check("joins", [(session(&fight(0.5, 0)), FROM_THE_START), (session(&fight(0.5, 10)), late)]);
}

#[test]
fn at_any_speed_the_cancel_comes_on_the_clients_minimum_frame() {
    let sessions = [0.01, 0.07, 0.33, 0.99, 1.01, 1.5, 7.0].map(|haste| session(&fight(haste, 0)));
    for outcome in play("speeds", &sessions).into_iter().flatten() {
        let cancel = outcome.split("; ").find_map(|it| it.strip_prefix("cancel Slam ")).expect(&outcome);
        assert_eq!(cancel.split('/').next(), cancel.rsplit(' ').next(), "{outcome}");
    }
}

#[test]
fn what_version_2_sent_is_sent_and_understood() {
    let stored = include_str!("../../stored/v2.txt").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(session(&fight(0.5, 0)), stored);
    check("stored", [(stored, FROM_THE_START)]);
}

#[test]
fn both_sides_refuse_the_same_corrupted_messages() {
    let mut sound = [fight(0.5, 0), fight(100.0, 0), fight(0.5, 10)].concat();
    sound.push(message(0, [Record::<Game>::Numbers { hash: u64::MAX }]));
    for bytes in &sound {
        let (tick, records) = wire::read_tick::<Game>(bytes).unwrap();
        assert_eq!(&message(tick, records), bytes);
    }

    let edits = vec((any::<Index>(), 0..2usize, vec(prop_oneof![0..13u8, any::<u8>()], 0..2)), 1..3);
    let mut runner = TestRunner::deterministic();
    let corrupt = |mut bytes: Vec<u8>| {
        for (at, removed, added) in edits.new_tree(&mut runner).unwrap().current() {
            // Without its header it would be another kind of message.
            let at = 2 + at.index(bytes.len() - 1);
            bytes.splice(at..bytes.len().min(at + removed), added);
        }
        bytes
    };
    let messages: Vec<_> = sound.iter().cycle().take(3000).cloned().map(corrupt).collect();
    let sessions: Vec<_> = messages.chunks(1).map(session).collect();
    for (outcome, bytes) in play("corrupted", &sessions).into_iter().flatten().zip(&messages) {
        assert_eq!(outcome == "Malformed", wire::read_tick::<Game>(bytes).is_err(), "{bytes:?}: {outcome}");
    }
}
