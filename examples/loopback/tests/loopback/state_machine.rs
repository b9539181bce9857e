//! What the C# state machine makes of messages.

use bt_runtime::wire::{self, Record};
use bt_runtime::{AgentId, Event, EventKind};
use generated::Action::{Glow, Shoot};
use generated::{Action, Game, Mark, Monster};

use crate::probe::{hex, play, session, tick};

const AGENT: AgentId = AgentId::from_bits(1);
const ENTER: Record<Game> = Record::Enter { agent: AGENT, monster: Monster::Sentry };

fn event(kind: EventKind<Game>) -> Record<Game> {
    Event::new(AGENT, kind).into()
}

fn start(action: Action) -> Record<Game> {
    event(EventKind::Start { action })
}

fn check<const N: usize>(test: &str, cases: [(String, &str); N]) {
    let (sessions, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    if let Some(outcomes) = play(test, &sessions) {
        assert_eq!(outcomes, expected);
    }
}

#[test]
fn every_play_has_one_end() {
    let both = tick(10, &[ENTER, start(Shoot), start(Glow)]);
    let mark = event(EventKind::Mark { action: Shoot, frame: 10, mark: Mark::Release });
    let ends = [EventKind::Done { action: Shoot, frame: 30 }, EventKind::Fail { action: Glow, frame: 30 }];
    let cancel = event(EventKind::Cancel { action: Glow, frame: 1 });
    check(
        "every_play_has_one_end",
        [
            (
                session(&[both.clone(), tick(20, &[mark]), tick(40, &ends.map(event))]),
                "enter 1 Sentry; play Shoot 0/30; play Glow 0/; release Shoot 10/30; \
                 done Shoot 30/30; fail Glow 30/; ok",
            ),
            // The younger of two runs is cancelled, and the other ends when the agent leaves.
            (
                session(&[both, tick(14, &[start(Glow)]), tick(15, &[cancel, event(EventKind::Despawn)])]),
                "enter 1 Sentry; play Shoot 0/30; play Glow 0/; play Glow 0/; cancel Glow 1/; cancel Shoot 5/30; \
                 cancel Glow 5/; despawn 1; ok",
            ),
            (
                session(&[tick(1 << 40, &[ENTER, start(Glow), ENTER]), wire::hello::<Game>(), tick(0, &[])]),
                "enter 1 Sentry; play Glow 0/; cancel Glow 0/; despawn 1; enter 1 Sentry; despawn 1; ok",
            ),
        ],
    );
}

#[test]
fn a_stale_or_lost_client_is_told_so() {
    let altered = |at: usize| {
        let mut hello = wire::hello::<Game>();
        hello[at] ^= 2;
        hex(&hello)
    };
    let done = event(EventKind::Done { action: Shoot, frame: 30 });
    check(
        "a_stale_or_lost_client_is_told_so",
        [
            (altered(0), "Version"),
            (altered(1), "Malformed"),
            (altered(9), "StaleTables"),
            (hex(&tick(0, &[ENTER])), "OutOfStep"),
            (session(&[tick(0, &[start(Shoot)])]), "OutOfStep"),
            (session(&[tick(30, &[ENTER, done])]), "enter 1 Sentry; OutOfStep"),
            (session(&[tick(2, &[]), tick(1, &[])]), "OutOfStep"),
        ],
    );
}

#[test]
fn version_1_has_no_record_of_version_2() {
    let (speed, sync) = (EventKind::Speed { action: Shoot, percent: 50 }, EventKind::Sync { word: 0, bits: 1 });
    assert_eq!(tick(0, &[event(speed), event(sync), Record::Numbers { hash: 1 }]), tick(0, &[]));
    assert_eq!(wire::check_hello_with::<Game>(&wire::hello_with::<Game>(7), 7), Ok(wire::Numbers::Same));
    assert_eq!(wire::check_hello::<Game>(&wire::hello_with::<Game>(7)), Err(wire::Error::StaleTables(7)));
}
