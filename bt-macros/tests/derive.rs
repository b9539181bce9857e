//! Trees written by hand, with no sheets. The runtime has another name here, and its own is taken.

extern crate bt_runtime as ai;
extern crate core as bt_runtime;

use std::cell::Cell;

use ai::node::{Children, List, Node, Outcome, Place, Replaced, Shape, Tick, Turn};
use ai::nodes::{If, Invert, Play, Wait};
use ai::{Action, Behavior, Condition, Const, Context, EventKind, Events, Game, Root, Runner, Status, Weights};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gym;

impl Game for Gym {
    type Blackboard = ();
    type Stats = ();
    type Action = char;
    type Mark = ();
}

/// Counts the leaves that are ticked.
type Visits = Cell<u32>;

struct Guard;

impl Condition<Gym, Visits> for Guard {
    fn holds(cx: &Context<Gym, Visits>) -> bool {
        cx.leaves.update(|visits| visits + 1);
        true
    }
}

/// Succeeds on the last of its ticks.
struct Work<const NAME: char, const TICKS: u32>;

impl<const NAME: char, const TICKS: u32> Action<Gym, Visits> for Work<NAME, TICKS> {
    const ID: char = NAME;

    fn on_tick(cx: &mut Context<Gym, Visits>, frame: u32) -> Status {
        cx.leaves.update(|visits| visits + 1);
        if frame + 1 == TICKS { Status::Success } else { Status::Running }
    }
}

#[derive(Debug, PartialEq)]
struct Played {
    last: Status,
    visits: u32,
    /// An action's name for its start, `.` for done and `!` for a cancel.
    events: String,
}

fn play<T: Root + Tick<Gym, Visits>>(ticks: u32) -> Played {
    let (mut runner, mut events, visits) = (Runner::<Gym, T>::new((), 7), Events::new(), Visits::new(0));
    let last = (0..ticks).fold(Status::Failure, |_, _| runner.tick(&(), &visits, &mut events));
    let letters = events.drain().map(|event| match event.kind {
        EventKind::Start { action } => action,
        EventKind::Done { .. } => '.',
        _ => '!',
    });
    Played { last, visits: visits.get(), events: letters.collect() }
}

#[test]
fn a_reactive_sequence_visits_every_guard_on_every_tick_and_a_sequence_once() {
    const K: u32 = 3;
    const M: u32 = 10;

    #[derive(Behavior)]
    #[behavior(reactive_sequence, crate = ai)]
    struct Reactive(If<Guard>, If<Guard>, If<Guard>, Play<Work<'a', M>>);

    #[derive(Behavior)]
    #[behavior(sequence, crate = ai)]
    struct Plain(If<Guard>, If<Guard>, If<Guard>, Play<Work<'a', M>>);

    assert_eq!(play::<Reactive>(M), Played { last: Status::Success, visits: (K + 1) * M, events: "a.".into() });
    assert_eq!(play::<Plain>(M), Played { last: Status::Success, visits: K + M, events: "a.".into() });
}

#[test]
fn a_parallel_takes_its_threshold_from_the_attribute() {
    #[derive(Behavior)]
    #[behavior(parallel(success = 2), crate = ai)]
    struct TwoOfThree(Play<Work<'a', 2>>, Play<Work<'b', 9>>, Wait<Const<3>>);

    assert_eq!(play::<TwoOfThree>(3).last, Status::Running);
    assert_eq!(play::<TwoOfThree>(4), Played { last: Status::Success, visits: 6, events: "ab.!".into() });
}

#[test]
fn a_generic_struct_is_a_template_for_trees() {
    #[derive(Behavior)]
    #[behavior(selector, crate = ai)]
    struct Unless<C, A>(Invert<If<C>>, A);

    #[derive(Behavior)]
    #[behavior(crate = ai)]
    struct Top(Unless<Guard, Play<Work<'a', 1>>>);

    assert_eq!(play::<Top>(1).events, "a.");
}

#[test]
fn a_random_selector_never_tries_a_child_without_weight() {
    struct NotFirst;

    impl Weights<Gym, Visits> for NotFirst {
        fn weight(child: usize, _: &Context<Gym, Visits>) -> f32 {
            child as f32
        }
    }

    #[derive(Behavior)]
    #[behavior(random_selector = NotFirst, crate = ai)]
    struct Pick(Play<Work<'a', 1>>, Play<Work<'b', 1>>, Play<Work<'c', 1>>);

    let events = play::<Pick>(50).events;
    assert_eq!(['a', 'b', 'c'].map(|name| events.contains(name)), [false, true, true]);
}

/// Enters every `STEP`th child in turn.
struct Rota<const STEP: u32, C>(C);

impl<const STEP: u32, C: List> Node for Rota<STEP, C> {
    type Run = C::Run;
    const SHAPE: Shape = Shape::around(&C::SHAPE).with_memory(1);
}

impl<G: Game, L, const STEP: u32, C: Children<G, L>> Tick<G, L> for Rota<STEP, C> {
    fn tick<R: Replaced<G, L>>(run: Option<C::Run>, at: Place, cx: &mut Context<G, L>, old: &mut R) -> Outcome<C::Run> {
        let turn = run.map(Turn::Resume).unwrap_or_else(|| {
            let next = cx.memory(at, 0) % C::COUNT as u32;
            cx.remember(at, 0, next + STEP);
            Turn::Start(next as usize)
        });
        C::tick(turn, at.inside(&Self::SHAPE), cx, old)
    }
}

#[test]
fn a_node_kind_of_ones_own_has_its_own_memory_in_each_place() {
    #[derive(Behavior)]
    #[behavior(kind = Rota<2>, crate = ai)]
    struct Inner(Play<Work<'a', 1>>, Play<Work<'b', 1>>, Play<Work<'c', 2>>);

    #[derive(Behavior)]
    #[behavior(kind = Rota<1>, crate = ai)]
    struct Outer(Inner, Inner);

    assert_eq!(play::<Outer>(8).events, "a.a.c.c.b.b.");
}

#[test]
fn misuse_is_an_error_on_the_offending_token() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/misuse/*.rs");
    // These messages are in rustc's own words, which differ between its releases.
    if std::env::var_os("CI").is_some() {
        cases.compile_fail("tests/misuse/rustc/*.rs");
    }
}
