//! What the generator tells the runtime about a game's monsters.

use core::any::TypeId;

use bt_rules::timing::Speed;

use crate::brain::{Brain, Root};
use crate::interrupt::Ended;
use crate::node::Tick;
use crate::patchable::{Coded, Patchable};
use crate::variable::{Value, Variable};
use crate::watch::{ConditionBits, EffectPicker};
use crate::{Context, Game, Named};

/// How many agents the vector path takes at a time.
pub const LANES: usize = 64;

/// A [`Game`] generated from sheets. Only the generator implements it.
pub trait Roster: Game<Action: Named, Mark: Named, Stats: 'static> + Patchable {
    /// The rows of the `Monsters` table.
    type Monster: Named;

    /// Ticks per second.
    const TICK_RATE: u32;

    /// A hash of the tables that ship to the client.
    const CLIENT_HASH: u64;

    /// Under `version = 2`, a hash of what the client's code was generated from, without the numbers.
    #[doc(hidden)]
    const CLIENT_SHAPE: Option<u64> = None;

    /// An enum with a [`Brain`] for each tree that is a monster's root.
    #[doc(hidden)]
    type AnyBrain: Copy + Send + Sync;

    #[doc(hidden)]
    type Columns: Columns<Self::Blackboard>;

    #[doc(hidden)]
    type EachTick: UsedColumns<Self>;

    /// Room for as many actions as an agent can play at once.
    #[doc(hidden)]
    type Ended: Copy
        + Default
        + Send
        + Sync
        + AsRef<[Option<Ended<Self::Action>>]>
        + AsMut<[Option<Ended<Self::Action>>]>;

    /// Stands in for the leaves where the caller has none. Its conditions are false.
    #[doc(hidden)]
    type NoLeaves: Default;

    /// The type in `actions` of each action.
    #[doc(hidden)]
    const ACTION_TYPES: &[TypeId];

    /// Those whose `on_cancel` writes a group variable, such as an attack token.
    #[doc(hidden)]
    const RELEASING_ACTIONS: &[TypeId];

    /// The sheet's variables in its order, then the internal ones.
    #[doc(hidden)]
    const VARIABLES: &'static [Variable];

    /// Whether a pack means anything to the sheets: they have a group variable, or call `pack_size()`.
    #[doc(hidden)]
    const USES_PACKS: bool;

    #[doc(hidden)]
    const USES_PACK_SIZE: bool;

    /// Whether the sheets have `code` rows or trees in Rust.
    #[doc(hidden)]
    const USES_RUST: bool;

    /// Whether any `each_tick` cell makes a random draw.
    #[doc(hidden)]
    const EACH_TICK_DRAWS: bool;

    /// The [`RootTree::STRUCTURE`] of each tree, by its number, if any tree is written in Rust.
    #[doc(hidden)]
    const STRUCTURES: &[u64];

    /// Where the sheets were at build time, for the simulator to find the scenarios.
    #[doc(hidden)]
    const SHEETS: Option<&'static str>;

    /// The generator's model, serialized, for the simulator to draw and explain.
    #[doc(hidden)]
    fn model() -> &'static [u8];

    #[doc(hidden)]
    fn stats(monster: Self::Monster) -> &'static Self::Stats;

    #[doc(hidden)]
    fn blackboard(stats: &Self::Stats) -> Self::Blackboard;

    #[doc(hidden)]
    fn brain(monster: Self::Monster) -> Self::AnyBrain;

    #[doc(hidden)]
    fn inspect<I: Inspector>(brain: &mut Self::AnyBrain, inspector: I) -> I::Output;

    #[doc(hidden)]
    fn get(blackboard: &Self::Blackboard, variable: usize) -> Option<Value>;

    /// `None` if there is no such variable, or it has another type.
    #[doc(hidden)]
    fn set(blackboard: &mut Self::Blackboard, variable: usize, value: Value) -> Option<()>;

    #[doc(hidden)]
    fn action_of_type(ty: TypeId) -> Option<Self::Action> {
        Some(Self::Action::ALL[Self::ACTION_TYPES.iter().position(|&it| it == ty)?])
    }

    #[doc(hidden)]
    fn is_code(action: Self::Action) -> bool;

    /// [`end`](crate::interrupt::end) for this action.
    #[doc(hidden)]
    fn end_action(action: Self::Action, frame: u32, speed: Speed, cx: &mut Context<'_, Self, Self::NoLeaves>) -> bool;

    #[doc(hidden)]
    fn copy_group_variables(from: &Self::Blackboard, to: &mut Self::Blackboard);

    /// Floats are compared by their bits.
    #[doc(hidden)]
    fn group_variables_differ(a: &Self::Blackboard, b: &Self::Blackboard) -> bool;

    /// Copies what the game may not write.
    #[doc(hidden)]
    fn copy_internal_variables(from: &Self::Blackboard, to: &mut Self::Blackboard);

    #[doc(hidden)]
    fn set_pack_size(blackboard: &mut Self::Blackboard, members: i32);

    /// [`Game::settle`] if `picker` picks 1, with no branch.
    #[doc(hidden)]
    fn settle_if(picker: EffectPicker, blackboard: &mut Self::Blackboard, stats: &Self::Stats);
}

/// A [`Roster`] whose trees can be ticked with `L`: any type, unless the sheets have `code` rows. Then `L` implements
/// the generated trait `Leaves`.
#[diagnostic::on_unimplemented(
    message = "the trees of `{Self}` can't be ticked with `{L}`",
    note = "where sheets have `code` rows, pass a value that implements the generated trait `Leaves`"
)]
pub trait Playable<L>: Roster + Coded<L> {
    #[doc(hidden)]
    fn visit<V: Visitor<Self, L>>(brain: &mut Self::AnyBrain, visitor: V) -> V::Output;
}

/// The blackboards of [`LANES`] agents, with an array for each variable.
#[allow(missing_docs)]
pub trait Columns<B>: Send + Sync {
    fn filled(blackboard: &B) -> Self;
    fn load(&self, lane: usize) -> B;
    fn store(&mut self, lane: usize, blackboard: &B);
}

/// The variables that a root's tick reads and writes, or for the game itself, those of the `each_tick` cells.
#[allow(missing_docs)]
pub trait UsedColumns<G: Roster> {
    /// Whether the tick can call Rust, which may use any other variable too.
    const CALLS_RUST: bool;

    /// Leaves the other fields as they are.
    fn load(columns: &G::Columns, lane: usize, blackboard: &mut G::Blackboard);
    fn store(columns: &mut G::Columns, lane: usize, blackboard: &G::Blackboard);
}

/// A tree that is some monster's root.
#[allow(missing_docs)]
pub trait RootTree: Root {
    const NAME: &'static str;
    /// A hash of what decides the meaning of a [`Brain`]'s bytes.
    const STRUCTURE: u64;
    /// One more than the highest bit of its conditions.
    const CONDITION_BITS: usize;
    /// What snapshots know each word of memory by, but for those of trees written in Rust.
    const WORD_KEYS: &[u64] = &[];
}

/// A root's part in the vector path. Both functions are free of branches once they are inlined.
pub trait VectorPath<G: Roster, L>: RootTree + Tick<G, L> + UsedColumns<G> {
    /// Evaluates every condition that has a bit.
    fn evaluate(cx: &Context<'_, G, L>, conditions: &mut ConditionBits);

    /// Applies the one of its actions' `on_tick` effects that `picker` picks, if any.
    fn apply_effects(picker: EffectPicker, cx: &mut Context<'_, G, L>);
}

/// Work on a brain, whatever its tree, that ticks nothing.
#[allow(missing_docs)]
pub trait Inspector {
    type Output;
    fn inspect<T: RootTree>(self, brain: &mut Brain<T>) -> Self::Output;
}

/// Work on a brain, whatever its tree.
#[allow(missing_docs)]
pub trait Visitor<G: Roster, L> {
    type Output;
    fn visit<T: VectorPath<G, L>>(self, brain: &mut Brain<T>) -> Self::Output;
}
