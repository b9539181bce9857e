//! What the generator tells the runtime so that an interpreted tree can stand in for a compiled one.

#![allow(missing_docs)]

use core::any::TypeId;

use bt_rules::Event;
use bt_rules::timing::Speed;

use crate::node::{Node, Plain, Shape, Tick};
use crate::table::{Latest, Table};
use crate::variable::Value;
use crate::{Context, EventKind, Game, Named, Roster, Status};

pub trait Patchable: Game<Stats: 'static> {
    /// Bytes for an interpreted brain in an [`Agent`](crate::Agent), which has to stay `Copy`.
    type Room: Copy + Send + Sync + AsRef<[u8]> + AsMut<[u8]>;

    const ROOM: Self::Room;
    const TABLES: &[fn() -> &'static Table];
    const RUST_TREES: &[RustTreeType];

    /// The layout of each of [`TABLES`](Self::TABLES), serialized.
    fn layouts() -> &'static [u8];

    /// What `Monster::stats` gives after a reload.
    fn patched_stats() -> &'static Latest<&'static [Self::Stats]>;

    /// `None` unless `values` fit the columns.
    fn stats_from(values: &[Value]) -> Option<Self::Stats>;
}

/// Calls what the game has written in Rust, by its name in the sheets.
pub trait Coded<L>: Game {
    fn condition(name: &str, cx: &Context<'_, Self, L>) -> bool;

    fn action(action: Self::Action, call: ActionCall, cx: &mut Context<'_, Self, L>) -> Status;

    fn rust_tree<V: TreeVisitor<Self, L>>(name: &str, visitor: V) -> Option<V::Output>;
}

#[derive(Clone, Copy)]
pub enum ActionCall {
    Start,
    Tick(u32),
    Halt,
}

pub trait TreeVisitor<G: Game, L> {
    type Output;
    fn visit<T: Tick<G, L>>(self) -> Self::Output;
}

/// What is known of a tree written in Rust without its leaves.
pub struct RustTreeType {
    pub name: &'static str,
    pub shape: &'static Shape,
    pub run_size: usize,
    /// Takes a saved run off the front of the bytes, and gives what it plays as [`Plain::plays`] does.
    pub read_run: fn(&mut &[u8], Plays) -> Option<()>,
}

type Plays<'a> = &'a mut dyn FnMut(TypeId, u32, Speed);

impl RustTreeType {
    pub const fn of<T: Node>(name: &'static str) -> Self {
        let read_run = |bytes: &mut &[u8], found: Plays| T::Run::load(bytes).map(|run| run.plays(found));
        Self { name, shape: const { &T::SHAPE }, run_size: size_of::<T::Run>(), read_run }
    }
}

pub fn compiled_event<G: Roster>(event: Event) -> EventKind<G> {
    let of = |action: usize| G::Action::ALL[action];
    match event {
        Event::Start { action } => EventKind::Start { action: of(action) },
        Event::Mark { action, frame, mark } => EventKind::Mark { action: of(action), frame, mark: G::Mark::ALL[mark] },
        Event::Done { action, frame } => EventKind::Done { action: of(action), frame },
        Event::Fail { action, frame } => EventKind::Fail { action: of(action), frame },
        Event::Cancel { action, frame } => EventKind::Cancel { action: of(action), frame },
        Event::Despawn => EventKind::Despawn,
        Event::Speed { action, percent } => EventKind::Speed { action: of(action), percent },
        Event::Sync { word, bits } => EventKind::Sync { word, bits },
    }
}
