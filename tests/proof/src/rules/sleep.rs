//! Timers longer than the vector path's alarms, which have 16 bits.

use bt_runtime::{EventKind, World};

use super::{Action, Game, Mark, Monster};
use crate::forge;

/// The tick of each event of one monster, in a world whose clock passes 2^32 meanwhile.
fn timeline(monster: Monster, ticks: u32) -> Vec<(u32, EventKind<Game>)> {
    let mut world: World<Game> = forge::empty_world((1 << 32) - 30_000);
    world.force_columns();
    world.spawn(monster);
    let mut events = Vec::new();
    for tick in 0..ticks {
        world.tick(&());
        events.extend(world.drain_events().map(|event| (tick, event.kind)));
    }
    events
}

fn snores(start: u32) -> impl Iterator<Item = (u32, EventKind<Game>)> {
    (65_535..=65_537)
        .map(move |frame| (start + frame, EventKind::Mark { action: Action::Nap, frame, mark: Mark::Snore }))
}

fn blink(tick: u32, action: Action) -> [(u32, EventKind<Game>); 2] {
    [(tick, EventKind::Start { action }), (tick + 1, EventKind::Done { action, frame: 1 })]
}

#[test]
fn marks_locks_and_windows_come_on_time() {
    let mut expected = vec![(0, EventKind::Start { action: Action::Nap })];
    expected.extend(snores(0));
    expected.push((66_000, EventKind::Cancel { action: Action::Nap, frame: 66_000 }));
    expected.extend(blink(66_000, Action::A));
    expected.push((66_001, EventKind::Start { action: Action::Doze }));
    expected.push((133_001, EventKind::Cancel { action: Action::Doze, frame: 67_000 }));
    expected.extend(blink(133_001, Action::A));
    expected.push((133_002, EventKind::Start { action: Action::Doze }));
    assert_eq!(timeline(Monster::Sleeper, 133_100), expected);
}

#[test]
fn waits_and_timeouts_end_on_time() {
    let mut expected = blink(65_536, Action::A).to_vec();
    expected.push((65_537, EventKind::Start { action: Action::Nap }));
    expected.extend(snores(65_537));
    expected.push((132_537, EventKind::Cancel { action: Action::Nap, frame: 67_000 }));
    expected.extend(blink(132_537, Action::B));
    assert_eq!(timeline(Monster::Dreamer, 132_600), expected);
}
