//! Statically dispatched behavior trees for monster AI on game servers.
//!
//! - [`World`] owns a crowd of monsters from the sheets and ticks them. [`Agent`] is one on its own, for an ECS.
//! - [`#[derive(Behavior)]`](macro@Behavior) makes a tree of a struct, from the [`nodes`] and your own [`Action`]s and
//!   [`Condition`]s. [`Runner`] ticks it. [`node`] has the traits for node kinds of your own.
//!
//! A tick has no `dyn`, function pointer, string or allocation, and an agent's state is plain data.
//!
//! ```
//! use bt_runtime::nodes::{If, Play};
//! use bt_runtime::{Action, Behavior, Condition, Context, EventKind, Events, Game, Runner};
//!
//! #[derive(Clone, Copy, Debug, PartialEq, Eq)]
//! struct Cave;
//!
//! impl Game for Cave {
//!     type Blackboard = f32; // the distance to the player
//!     type Stats = ();
//!     type Action = &'static str;
//!     type Mark = ();
//! }
//!
//! struct InRange;
//!
//! impl Condition<Cave> for InRange {
//!     fn holds(cx: &Context<Cave>) -> bool {
//!         cx.blackboard <= 5.0
//!     }
//! }
//!
//! struct Bite;
//!
//! impl Action<Cave> for Bite {
//!     const ID: &str = "Bite";
//!
//!     fn min_frames(_: &()) -> i32 {
//!         12
//!     }
//! }
//!
//! #[derive(Behavior)]
//! #[behavior(reactive_sequence)]
//! struct Bat {
//!     in_range: If<InRange>,
//!     bite: Play<Bite>,
//! }
//!
//! let (mut bat, mut events) = (Runner::<Cave, Bat>::new(2.0, 0), Events::new());
//! for _ in 0..20 {
//!     bat.tick(&(), &(), &mut events);
//!     *bat.blackboard_mut() = 9.0; // The player is gone at once, but the bite plays to its minimum frame.
//! }
//! let kinds: Vec<_> = events.drain().map(|event| event.kind).collect();
//! assert_eq!(kinds, [EventKind::Start { action: "Bite" }, EventKind::Cancel { action: "Bite", frame: 12 }]);
//! ```
//!
//! Threads, snapshots and more are behind features, which `Cargo.toml` and `docs/rust.md` list. Without the default
//! feature `std`, the crate is `no_std` with `alloc`.

#![cfg_attr(not(feature = "sim"), no_std)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod access;
mod agent;
mod body;
mod brain;
mod context;
mod event;
mod game;
mod id;
mod interrupt;
mod leaf;
#[cfg(feature = "reload")]
pub mod live;
#[cfg(feature = "native")]
#[doc(hidden)]
pub mod native;
pub mod node;
pub mod nodes;
mod patchable;
mod playing;
mod roster;
mod runner;
mod shape;
#[cfg(feature = "sim")]
pub mod sim;
#[cfg(feature = "serde")]
mod snapshot;
pub mod table;
mod trace;
mod variable;
mod watch;
pub mod wire;
mod world;

pub use bt_macros::Behavior;
pub use bt_rules::random::Draw;

pub use self::access::{FromRow, Readable, Writable};
pub use self::agent::Agent;
pub use self::brain::Root;
pub use self::context::Context;
pub use self::event::{Event, EventKind, Events};
pub use self::game::{Game, Named};
pub use self::id::AgentId;
pub use self::leaf::{Action, Condition, Const, Effect, Number, Weights};
pub use self::node::Status;
pub use self::roster::{Playable, Roster};
pub use self::runner::Runner;
#[cfg(feature = "serde")]
pub use self::snapshot::{OnChange, SnapshotError};
#[cfg(feature = "threads")]
pub use self::world::Threads;
pub use self::world::{PackId, Path, Pool, World};

/// What generated code needs. None of it is stable.
#[doc(hidden)]
pub mod __private {
    pub use bt_rules::math::{divide, floor, max, min, modulo, modulo_float, round};
    pub use bt_rules::timing::Speed;

    pub use crate::brain::Brain;
    pub use crate::interrupt::{Ended, end};
    pub use crate::node::children::{Both, One};
    pub use crate::node::derived::is_node;
    pub use crate::nodes::composites::*;
    pub use crate::patchable::{ActionCall, Coded, Patchable, RustTreeType, TreeVisitor, compiled_event};
    pub use crate::roster::{Columns, Inspector, LANES, RootTree, UsedColumns, VectorPath, Visitor};
    pub use crate::trace::{Finding, Note, Obstacle};
    pub use crate::variable::{Assignment, Scope, Type, Value, Variable, Write};
    pub use crate::watch::{ConditionBits, EffectPicker, OnTick, Tracking};
}

/// Includes the code that `bt_codegen::Config::build` generated in this crate's build script.
#[macro_export]
macro_rules! include_sheets {
    () => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/bt/sheets.rs"));
    };
}
