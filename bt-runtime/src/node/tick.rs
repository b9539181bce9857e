//! The two traits of a node: what it stores, and what it does.

use super::outcome::Outcome;
use super::plain::Plain;
use super::replaced::Replaced;
use super::running::Running;
use crate::shape::{Place, Shape};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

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
