//! The traits behind every node, for writing a node kind of your own.
//!
//! A node is a type, never a value. What an agent knows about it comes in two parts: a [`Run`](Node::Run), which
//! exists only while the node runs, and a few words of [memory](Shape::with_memory), which last.
//!
//! ```
//! use bt_runtime::node::{Children, List, Node, Outcome, Place, Replaced, Shape, Tick, Turn};
//! use bt_runtime::{Context, Game};
//!
//! /// Runs one child each time it is entered, taking them in turn. Use it as `#[behavior(kind = RoundRobin)]`.
//! struct RoundRobin<C>(C);
//!
//! impl<C: List> Node for RoundRobin<C> {
//!     type Run = C::Run;
//!     const SHAPE: Shape = Shape::around(&C::SHAPE).with_memory(1);
//! }
//!
//! impl<G: Game, L, C: Children<G, L>> Tick<G, L> for RoundRobin<C> {
//!     fn tick<R: Replaced<G, L>>(run: Option<C::Run>, at: Place, cx: &mut Context<G, L>, old: &mut R) -> Outcome<C::Run> {
//!         let turn = run.map(Turn::Resume).unwrap_or_else(|| {
//!             let next = cx.memory(at, 0) % C::COUNT as u32;
//!             cx.remember(at, 0, next + 1);
//!             Turn::Start(next as usize)
//!         });
//!         C::tick(turn, at.inside(&Self::SHAPE), cx, old)
//!     }
//! }
//! ```

pub(crate) mod children;
pub(crate) mod derived;
mod plain;
mod replaced;
mod running;
mod state;

mod sealed {
    /// Keeps a trait to this crate, so that it can gain items.
    pub trait Sealed {}
}

pub use bt_rules::Status;

pub(crate) use self::children::{Both, One};
pub use self::children::{Children, List, Turn};
pub use self::derived::Behavior;
pub(crate) use self::derived::Memory;
pub use self::plain::Plain;
pub use self::replaced::Replaced;
pub(crate) use self::replaced::{Later, Nothing};
pub use self::running::Running;
pub(crate) use self::sealed::Sealed;
pub(crate) use self::state::{Either, Since};
pub use crate::shape::{Place, Shape};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// A [`Status`], with what a running node needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<R> {
    /// It finished and did its job.
    Success,
    /// It finished and didn't.
    Failure,
    /// The parent hands this to the node's next tick, or halts it.
    Running(R),
}

impl<R> Outcome<R> {
    /// `Success` or `Failure`.
    #[inline]
    pub fn finished(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }

    /// The answer alone.
    #[inline]
    pub fn status(&self) -> Status {
        match self {
            Self::Success => Status::Success,
            Self::Failure => Status::Failure,
            Self::Running(_) => Status::Running,
        }
    }
}

/// Passes a child's outcome on, wrapping its run. A method with a closure would cost three more functions to compile
/// for every node of every tree.
macro_rules! lift {
    ($outcome:expr, $run:ident => $wrapped:expr) => {
        match $outcome {
            $crate::node::Outcome::Success => $crate::node::Outcome::Success,
            $crate::node::Outcome::Failure => $crate::node::Outcome::Failure,
            $crate::node::Outcome::Running($run) => $crate::node::Outcome::Running($wrapped),
        }
    };
}

/// Gives an outcome back, having noted it if the tick is traced.
macro_rules! answer {
    ($replaced:ident, $cx:ident, $at:expr, $outcome:expr) => {{
        let outcome: $crate::node::Outcome<_> = $outcome;
        if $replaced::TRACED {
            $cx.note(true, $at, $crate::trace::Finding::Answered(outcome.status()));
        }
        outcome
    }};
}

pub(crate) use answer;
pub(crate) use lift;

/// What an agent has to store for a node.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a behavior tree node",
    label = "not a node",
    note = "wrap a leaf as `If<Condition>`, `Play<Action>` or `Set<Effect>`; give a struct of nodes `#[derive(Behavior)]`"
)]
pub trait Node: 'static {
    /// What the node knows while it runs, its running children included. `Infallible` if it never runs.
    type Run: Plain;

    /// The node's lasting memory, and its children's.
    const SHAPE: Shape;

    #[doc(hidden)]
    const FORCED: bool = false;
}

/// What a node does, in the game `G` with the leaves `L`.
pub trait Tick<G: Game, L = ()>: Node<Run: Running<G, L>> {
    /// Starts the node if `run` is `None`, and otherwise goes on with it.
    ///
    /// A node that finishes first halts whatever runs below it. It passes `old` on to its children.
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run>;

    /// What starting the node would do. If `live`, the tick gets here, and `watch` learns what the answer depends on.
    #[doc(hidden)]
    #[inline]
    fn forecast(_at: Place, _cx: &Context<'_, G, L>, _watch: &mut Watch, _live: bool) -> Forecast {
        Forecast::UNKNOWN
    }

    /// Adds to `watch` whatever could keep a tick from leaving the running node as it is.
    #[doc(hidden)]
    #[inline]
    fn watch(_run: Self::Run, _at: Place, _cx: &Context<'_, G, L>, watch: &mut Watch) {
        watch.stay_awake();
    }
}
