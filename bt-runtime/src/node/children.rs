//! The fields of a derived struct as a list that a node kind reaches by index.

use core::marker::PhantomData;

use bt_macros::inlined;

use super::outcome::{Outcome, lift};
use super::plain::Plain;
use super::replaced::Replaced;
use super::running::Running;
use super::sealed::Sealed;
use super::state::Either;
use super::tick::{Node, Tick};
use crate::shape::{Place, Shape};
use crate::watch::Watch;
use crate::{Context, Game};

/// What an agent has to store for a list of children. Only the derive makes such lists.
pub trait List: Sealed + 'static {
    /// How many there are: one or more.
    const COUNT: usize;
    /// Their memory.
    const SHAPE: Shape;
    /// The run of any one child.
    type Run: Plain;
    /// Room for all to run at once.
    type Runs: Plain;
    /// None of them runs.
    const IDLE: Self::Runs;

    /// Which child this run belongs to.
    fn index(run: Self::Run) -> usize;

    /// Takes out the run of one child, if it has one.
    fn take(runs: &mut Self::Runs, index: usize) -> Option<Self::Run>;

    /// Puts a child's run in its place.
    fn put(runs: &mut Self::Runs, run: Self::Run);
}

/// Which child to tick.
#[derive(Clone, Copy, Debug)]
pub enum Turn<R> {
    /// Start the child with this index.
    Start(usize),
    /// Go on with a running child.
    Resume(R),
}

/// A [`List`] of nodes that can be ticked.
pub trait Children<G: Game, L = ()>: List<Run: Running<G, L>, Runs: Running<G, L>> {
    /// Ticks one child. `at` is the place of the first.
    fn tick<R: Replaced<G, L>>(
        turn: Turn<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run>;

    #[doc(hidden)]
    fn all_fail(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool;

    #[doc(hidden)]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch);
}

/// A list of one node.
pub struct One<A>(PhantomData<A>);

/// Two lists, end to end.
pub struct Both<A, B>(PhantomData<(A, B)>);

impl<A> Sealed for One<A> {}

impl<A, B> Sealed for Both<A, B> {}

impl<A: Node> List for One<A> {
    const COUNT: usize = 1;
    const SHAPE: Shape = A::SHAPE;
    type Run = A::Run;
    type Runs = Option<A::Run>;
    const IDLE: Self::Runs = None;

    #[inlined]
    fn index(_: A::Run) -> usize {
        0
    }

    #[inlined]
    fn take(runs: &mut Self::Runs, _: usize) -> Option<A::Run> {
        runs.take()
    }

    #[inlined]
    fn put(runs: &mut Self::Runs, run: A::Run) {
        *runs = Some(run);
    }
}

impl<G: Game, L, A: Tick<G, L>> Children<G, L> for One<A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        turn: Turn<A::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<A::Run> {
        A::tick(if let Turn::Resume(run) = turn { Some(run) } else { None }, at, cx, old)
    }

    #[inlined]
    fn all_fail(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool {
        A::forecast(at, cx, watch, live).fails
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        A::watch(run, at, cx, watch);
    }
}

impl<A: List, B: List> List for Both<A, B> {
    const COUNT: usize = A::COUNT + B::COUNT;
    const SHAPE: Shape = Shape::pair(&A::SHAPE, &B::SHAPE);
    type Run = Either<A::Run, B::Run>;
    type Runs = (A::Runs, B::Runs);
    const IDLE: Self::Runs = (A::IDLE, B::IDLE);

    #[inlined(unless = Self::SHAPE.is_called())]
    fn index(run: Self::Run) -> usize {
        match run {
            Either::First(run) => A::index(run),
            Either::Second(run) => A::COUNT + B::index(run),
        }
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn take(runs: &mut Self::Runs, index: usize) -> Option<Self::Run> {
        Some(match index.checked_sub(A::COUNT) {
            None => Either::First(A::take(&mut runs.0, index)?),
            Some(index) => Either::Second(B::take(&mut runs.1, index)?),
        })
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn put(runs: &mut Self::Runs, run: Self::Run) {
        match run {
            Either::First(run) => A::put(&mut runs.0, run),
            Either::Second(run) => B::put(&mut runs.1, run),
        }
    }
}

impl<G: Game, L, A: Children<G, L>, B: Children<G, L>> Children<G, L> for Both<A, B> {
    #[inlined(unless = Self::SHAPE.is_called())]
    fn tick<R: Replaced<G, L>>(
        turn: Turn<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let turn = match turn {
            Turn::Start(index) if index < A::COUNT => Either::First(Turn::Start(index)),
            Turn::Start(index) => Either::Second(Turn::Start(index - A::COUNT)),
            Turn::Resume(Either::First(run)) => Either::First(Turn::Resume(run)),
            Turn::Resume(Either::Second(run)) => Either::Second(Turn::Resume(run)),
        };
        match turn {
            Either::First(turn) => lift!(A::tick(turn, at, cx, old), run => Either::First(run)),
            Either::Second(turn) => lift!(B::tick(turn, at.after(&A::SHAPE), cx, old), run => Either::Second(run)),
        }
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn all_fail(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool {
        A::all_fail(at, cx, watch, live) & B::all_fail(at.after(&A::SHAPE), cx, watch, live)
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        match run {
            Either::First(run) => A::watch(run, at, cx, watch),
            Either::Second(run) => B::watch(run, at.after(&A::SHAPE), cx, watch),
        }
    }
}
