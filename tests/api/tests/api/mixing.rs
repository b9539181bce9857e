//! Trees from sheets and trees in Rust, inside each other.

use bt_runtime::nodes::{Forced, If, Play};
use bt_runtime::{Behavior, Condition, EventKind, Events, OnChange, Path, Runner, World};
use game::{Action, Blackboard, Context, Game, Monster, OpenField, actions, trees};

fn start(action: Action) -> EventKind<Game> {
    EventKind::Start { action }
}

fn cancel(action: Action, frame: u32) -> EventKind<Game> {
    EventKind::Cancel { action, frame }
}

#[test]
fn a_sheet_runs_a_rust_tree_on_every_path_and_across_snapshots() {
    for path in [Path::Vector, Path::Ordinary] {
        let mut world = World::<Game>::new(0);
        let wolf = world.spawn(Monster::Wolf);
        world.update(wolf, |it| it.distance = 1.0);
        let mut seen = Vec::new();
        for tick in 0..26 {
            if tick % 7 == 0 {
                world = World::restore(&world.snapshot(), OnChange::Refuse).unwrap();
                world.set_path(path);
                world.force_columns();
            }
            if tick == 3 {
                world.update(wolf, |it| it.hp = 10);
            }
            world.tick(&OpenField);
            let events = world.drain_events().filter(|event| !matches!(event.kind, EventKind::Mark { .. }));
            seen.extend(events.map(|event| (tick, event.kind)));
        }
        let expected = [
            (0, start(Action::Bite)),
            (8, cancel(Action::Bite, 8)),
            (8, start(Action::Run)),
            (23, cancel(Action::Run, 15)),
            (23, start(Action::Bite)),
        ];
        assert_eq!(seen, expected, "{path:?}");
        assert_eq!(world.blackboard(wolf).unwrap().distance, 16.0);
    }
}

struct After<const TICK: u32>;

impl<L, const TICK: u32> Condition<Game, L> for After<TICK> {
    fn holds(cx: &Context<L>) -> bool {
        cx.now() >= TICK
    }
}

#[derive(Behavior)]
#[behavior(sequence)]
struct Doze(If<After<3>>, Play<actions::Idle>);

#[derive(Behavior)]
#[behavior(reactive_selector)]
struct Drowsy(Doze, trees::Hunt);

#[derive(Behavior)]
#[behavior(reactive_selector)]
struct Drugged(Forced<Doze>, trees::Hunt);

#[test]
fn a_rust_tree_keeps_the_locks_of_a_sheet_tree_unless_forced() {
    macro_rules! last_two {
        ($tree:ty) => {{
            let (stats, mut events) = (Monster::Wolf.stats(), Events::new());
            let mut wolf = Runner::<Game, $tree>::new(Blackboard::new(stats), 0);
            wolf.blackboard_mut().distance = 1.0;
            for _ in 0..12 {
                wolf.tick(stats, &OpenField, &mut events);
            }
            events.as_slice().last_chunk::<2>().unwrap().map(|event| event.kind)
        }};
    }
    assert_eq!(last_two!(Drowsy), [cancel(Action::Bite, 8), start(Action::Idle)]);
    assert_eq!(last_two!(Drugged), [cancel(Action::Bite, 3), start(Action::Idle)]);
}
