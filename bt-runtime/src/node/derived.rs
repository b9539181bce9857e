//! How a struct with `#[derive(Behavior)]` becomes a node: it names a type made of the runtime's node kinds.

use bt_macros::inlined;

use super::outcome::{Outcome, answer};
use super::replaced::Replaced;
use super::tick::{Node, Tick};
use crate::shape::{Place, Shape};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// A struct of child nodes. Implement it with [`#[derive(Behavior)]`](macro@crate::Behavior).
pub trait Behavior: Sized + 'static {
    #[doc(hidden)]
    type Body: Node;

    /// An array with room for the tree's memory. A generic struct can't name one, so it can't be a root.
    #[doc(hidden)]
    type Memory;

    /// False where the struct only gives a name to its one child.
    #[doc(hidden)]
    const HAS_KIND: bool = true;

    /// The number by which `reset` knows the tree.
    #[doc(hidden)]
    const TREE: Option<u32> = None;

    /// Never called. It uses each field, which points errors at the field and tells the compiler that none is dead.
    #[doc(hidden)]
    fn check_fields(this: Self);
}

/// See [`Behavior::check_fields`].
pub fn is_node<T: Node>(_field: T) {}

/// The lasting memory of a whole tree.
#[diagnostic::on_unimplemented(
    message = "a generic struct can't be the root of a tree",
    note = "make it the only field of a struct without parameters"
)]
#[allow(missing_docs)]
pub trait Memory: Copy + Send + Sync + AsRef<[u32]> + AsMut<[u32]> + 'static {
    const BLANK: Self;
}

impl<const WORDS: usize> Memory for [u32; WORDS] {
    const BLANK: Self = [0; WORDS];
}

#[diagnostic::do_not_recommend]
impl<T: Behavior> Node for T {
    type Run = <T::Body as Node>::Run;
    const SHAPE: Shape = Shape::derived(&T::Body::SHAPE, T::HAS_KIND, T::TREE);
}

impl<G: Game, L, T: Behavior<Body: Tick<G, L>>> Tick<G, L> for T {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let outcome = T::Body::tick(run, at.inside(&Self::SHAPE), cx, old);
        if T::HAS_KIND { answer!(R, cx, at, outcome) } else { outcome }
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        T::Body::forecast(at.inside(&Self::SHAPE), cx, watch, live)
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        T::Body::watch(run, at.inside(&Self::SHAPE), cx, watch);
    }
}
