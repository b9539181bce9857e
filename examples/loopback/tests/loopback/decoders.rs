//! Both decoders, on sound, truncated and corrupted messages.

use bt_runtime::wire::{self, Error, Record};
use bt_runtime::{AgentId, Event, EventKind, Named, Roster};
use generated::{Action, Game, Mark, Monster};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::probe::{play, session, tick};

fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// Numbers of every length up to `bits`.
fn number(bits: u32) -> impl Strategy<Value = u64> {
    (any::<u64>(), 64 - bits..64).prop_map(|(number, shift)| number >> shift)
}

fn record() -> impl Strategy<Value = Record<Game>> {
    let agent = prop_oneof![Just(1), number(64)].prop_map(AgentId::from_bits);
    let parts = (0..8usize, agent, select(Monster::ALL), select(Action::ALL), select(Mark::ALL), number(32));
    parts.prop_map(|(choice, agent, monster, action, mark, frame)| {
        let (frame, event) = (frame as u32, |kind| Event::new(agent, kind).into());
        [
            Record::Enter { agent, monster },
            Record::Resume { agent, action, frame },
            event(EventKind::Start { action }),
            event(EventKind::Mark { action, frame, mark }),
            event(EventKind::Done { action, frame }),
            event(EventKind::Fail { action, frame }),
            event(EventKind::Cancel { action, frame }),
            event(EventKind::Despawn),
        ][choice]
    })
}

fn contents() -> impl Strategy<Value = (u64, Vec<Record<Game>>)> {
    (number(63), vec(record(), 0..6))
}

/// A sound message with up to three bytes replaced, added or removed.
fn corrupted() -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), 0..2usize, vec(prop_oneof![0..10u8, any::<u8>()], 0..2));
    (contents(), vec(edit, 0..4)).prop_map(|((number, records), edits)| {
        let mut message = tick(number, &records);
        for (at, removed, added) in edits {
            let at = at.index(message.len() + 1);
            message.splice(at..message.len().min(at + removed), added);
        }
        message
    })
}

#[test]
fn the_layout_is_that_of_version_1() {
    let (agent, action) = (AgentId::from_bits(1 << 32 | 300), Action::ALL[2]);
    let events = [EventKind::Cancel { action, frame: 12 }, EventKind::Start { action }];
    let message = tick(128, &events.map(|kind| Event::new(agent, kind).into()));
    assert_eq!(message, [1, 1, 0x80, 1, 0x87, 0xac, 2, 1, 2, 12, 3, 2, 0]);
}

#[test]
fn what_is_written_is_read() {
    for (number, records) in samples(contents(), 1000) {
        assert_eq!(wire::read_tick(&tick(number, &records)), Ok((number, records)));
    }
}

#[test]
fn a_hello_is_checked() {
    let hello = wire::hello::<Game>();
    let check = |parts: &[&[u8]]| wire::check_hello::<Game>(&parts.concat());
    assert_eq!(check(&[&hello]), Ok(()));
    assert_eq!(check(&[&[2], &hello[1..]]), Err(Error::Version(2)));
    assert_eq!(check(&[&hello[..2], &(!Game::CLIENT_HASH).to_le_bytes()]), Err(Error::StaleTables(!Game::CLIENT_HASH)));
    assert_eq!(check(&[&hello, &[0]]), Err(Error::Malformed));
    assert!((0..hello.len()).all(|end| check(&[&hello[..end]]) == Err(Error::Malformed)));
}

#[test]
fn a_truncated_message_is_malformed_on_both_sides() {
    let mut messages: Vec<_> =
        samples(contents(), 100).iter().map(|(number, records)| tick(*number, records)).collect();
    messages.push(wire::hello::<Game>());
    let prefixes = messages.iter().flat_map(|message| (0..message.len()).map(|end| message[..end].to_vec()));
    let mut sessions = Vec::new();
    for prefix in prefixes {
        assert_eq!(wire::read_tick::<Game>(&prefix), Err(Error::Malformed), "{prefix:?}");
        sessions.push(session(&[prefix]));
    }
    for (outcome, session) in play("truncated", &sessions).into_iter().flatten().zip(&sessions) {
        assert_eq!(outcome, "Malformed", "{session}");
    }
}

#[test]
fn both_sides_refuse_the_same_corrupted_messages() {
    let mut messages = samples(corrupted(), 10_000);
    // What now looks like a hello is no case for `read_tick`.
    messages.retain(|message| !message.starts_with(&wire::hello::<Game>()[..2]));
    let verdicts: Vec<_> = messages.iter().map(|message| wire::read_tick::<Game>(message).err()).collect();
    let refused = verdicts.iter().flatten().count();
    assert!((2000..8000).contains(&refused), "{refused} refusals leave one side of the question untested");

    let sessions: Vec<_> = messages.into_iter().map(|message| session(&[message])).collect();
    for ((outcome, verdict), session) in play("corrupted", &sessions).into_iter().flatten().zip(verdicts).zip(&sessions)
    {
        match verdict {
            Some(Error::Version(_)) => assert_eq!(outcome, "Version", "{session}"),
            Some(_) => assert_eq!(outcome, "Malformed", "{session}"),
            None => assert!(outcome.ends_with("ok") || outcome.ends_with("OutOfStep"), "{session}: {outcome}"),
        }
    }
}
