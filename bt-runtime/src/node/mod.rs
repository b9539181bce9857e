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
mod outcome;
mod plain;
mod replaced;
mod running;
mod state;
mod tick;

mod sealed {
    /// Keeps a trait to this crate, so that it can gain items.
    pub trait Sealed {}
}

pub use bt_rules::Status;

pub(crate) use self::children::{Both, One};
pub use self::children::{Children, List, Turn};
pub use self::derived::Behavior;
pub(crate) use self::derived::Memory;
pub use self::outcome::Outcome;
pub(crate) use self::outcome::{answer, lift};
pub use self::plain::Plain;
pub use self::replaced::Replaced;
pub(crate) use self::replaced::{Later, Nothing};
pub use self::running::Running;
#[cfg(feature = "reload")]
pub(crate) use self::sealed::Sealed;
pub(crate) use self::state::{Either, Since};
pub use self::tick::{Node, Tick};
pub use crate::shape::{Place, Shape};
