//! What `MonsterAnimator` does to the stand-in for Unity's `Animator`, whose state for `Sweep` has a Speed of 2.

use bt_runtime::wire::Record;
use bt_runtime::{AgentId, Event, EventKind};
use support::probe::hex;
use wire_tests::Action::{Blink, Slam, Stuck, Sweep};
use wire_tests::{Action, Game, Monster};

use crate::session::{hello, message, play};

const AGENT: AgentId = AgentId::from_bits(1);

fn tick(number: u64, kinds: &[EventKind<Game>]) -> String {
    hex(&message(number, kinds.iter().map(|&kind| Event::new(AGENT, kind))))
}

/// The agent enters on tick 0, perhaps 15 ticks into an action at half speed, and is bound.
fn bound(monster: Monster, playing: Option<Action>) -> String {
    let resume = playing.into_iter().flat_map(|action| {
        [
            Event::new(AGENT, EventKind::Speed { action, percent: 50 }).into(),
            Record::Resume { agent: AGENT, action, frame: 15 },
        ]
    });
    format!(
        "{} {} bind",
        hello(),
        hex(&message(0, [Record::Enter { agent: AGENT, monster }].into_iter().chain(resume)))
    )
}

/// Compares only what the Animator prints.
fn check<const N: usize>(test: &str, cases: [(String, &str); N]) {
    let (sessions, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for (outcome, expected) in play(test, &sessions).into_iter().flatten().zip(expected) {
        let calls = outcome.split("; ").filter(|it| !it.starts_with("enter ") && !it.contains('/'));
        assert_eq!(calls.collect::<Vec<_>>().join("; "), format!("{expected}; ok"));
    }
}

#[test]
fn a_clip_plays_at_the_servers_speed_whatever_its_states() {
    let whole = |action, percent| {
        let start = tick(1, &[EventKind::Speed { action, percent }, EventKind::Start { action }]);
        format!("{} {start} frame {}", bound(Monster::Ogre, None), tick(9, &[EventKind::Done { action, frame: 8 }]))
    };
    check(
        "speed",
        [
            (whole(Slam, 150), "SetTrigger(Slam); speed = 1.5; enters Base Layer.Attacks.Ogre_Slam; speed = 1"),
            (whole(Sweep, 100), "SetTrigger(Sweep); enters Ogre_Sweep; speed = 0.5; speed = 1"),
        ],
    );
}

#[test]
fn a_late_joiner_seeks_in_a_state_of_any_name() {
    check(
        "late",
        [
            // bt.toml names the ogre's controller, so it needs no transition.
            (
                bound(Monster::Ogre, Some(Slam)) + " frame",
                "speed = 0.5; Play(Base Layer.Attacks.Ogre_Slam, layer 0, 0.25 s)",
            ),
            (
                bound(Monster::Imp, Some(Sweep)) + " frame frame",
                "SetTrigger(Sweep); speed = 0.5; enters Ogre_Sweep; Play(Ogre_Sweep, layer 1, 0.25 s); speed = 0.25",
            ),
        ],
    );
}

#[test]
fn no_end_leaves_a_trigger_set() {
    let ended =
        |action, end| format!("{} {} frame", bound(Monster::Imp, None), tick(1, &[EventKind::Start { action }, end]));
    check(
        "triggers",
        [
            (ended(Blink, EventKind::Done { action: Blink, frame: 0 }), "SetTrigger(Blink); enters Ogre_Blink"),
            (ended(Stuck, EventKind::Done { action: Stuck, frame: 0 }), "SetTrigger(Stuck); ResetTrigger(Stuck)"),
            (ended(Sweep, EventKind::Cancel { action: Sweep, frame: 0 }), "SetTrigger(Sweep); ResetTrigger(Sweep)"),
        ],
    );
}
