//! The behavior model: monsters, actions and trees with names resolved and expressions typed.
//!
//! Everything refers to everything else by its index in [`Model`]. Lists are in sheet order, except that from version 2
//! a table's patterns are by falling priority and then by name.

mod expr;
mod location;
mod node;
mod query;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::expr::{Assignment, Constant, Expr, Function, Operator, Site, Statement, Type};
pub use self::location::Location;
pub use self::node::{Node, NodeKind};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// The `version` of `bt.toml`.
    pub version: u32,
    pub tick_rate: u32,
    /// The same as the tables' enums.
    pub enums: Vec<Enum>,
    /// The columns of `Monsters` that an expression can read.
    pub stats: Vec<Stat>,
    /// The rows of `Constants` that an expression can read. Expressions hold their values.
    pub constants: Vec<(String, Constant)>,
    /// One for each row of the `Monsters` table.
    pub monsters: Vec<Monster>,
    pub variables: Vec<Variable>,
    pub conditions: Vec<Condition>,
    /// One for each row of the `Actions` table.
    pub actions: Vec<Action>,
    /// The names of the game's own numeric columns of `Actions`.
    pub action_columns: Vec<String>,
    pub marks: Vec<String>,
    pub cooldown_groups: Vec<String>,
    pub trees: Vec<Tree>,
}

/// The type of an `Enum<Name>` column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enum {
    /// As typed.
    pub name: String,
    /// In the order of their rows, or of their first use.
    pub members: Vec<Member>,
    /// Whether `Enums` lists it. If not, its members come from the cells.
    pub declared: bool,
}

/// One choice of an [`Enum`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// As typed.
    pub name: String,
    /// Two members may have the same.
    pub value: i32,
}

/// What a cell means, with its text and place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell<T> {
    pub value: T,
    pub text: String,
    pub at: Location,
}

impl<T> Cell<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Cell<U> {
        Cell { value: convert(self.value), text: self.text, at: self.at }
    }
}

pub type Formula = Cell<Expr>;
pub type Effects = Cell<Vec<Statement>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stat {
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monster {
    pub key: String,
    pub at: Location,
    /// The text in a column called `name` or `이름`, for people to find it by.
    pub name: Option<String>,
    /// The row that its `base` names.
    pub base: Option<usize>,
    pub tree: usize,
    /// `None` for an empty cell, which nothing that this monster uses reads.
    pub stats: Vec<Option<Constant>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub at: Location,
    pub ty: Type,
    /// Over stats. Zero, false or the first member where the cell is empty.
    pub default: Expr,
    pub scope: Scope,
    /// Asks no condition that is written in Rust.
    pub each_tick: Option<Formula>,
    pub sync: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Agent,
    Signal,
    Group,
    /// A bool that the running actions set. There are at most 64.
    Flag,
    /// What `pack_size()` reads, and called just that. There is one, the last variable, if any expression calls it.
    PackSize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Condition {
    pub name: String,
    pub at: Location,
    /// `None` where the game implements it in Rust.
    pub when: Option<Formula>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    pub name: String,
    pub at: Location,
    /// Ticks, as an int over stats; `fps` and `clip` are already applied, here and below. `None` is endless.
    pub frames: Option<Formula>,
    pub min_frames: Option<Formula>,
    /// Ascending, and empty if the action has none.
    pub cancel_windows: Vec<Window>,
    /// A float.
    pub speed: Option<Formula>,
    pub flags: Vec<Flag>,
    pub until: Option<Formula>,
    /// False where `until` reads a signal, or a variable that `on_start` writes.
    pub tests_until_on_entry: bool,
    pub fail_when: Option<Formula>,
    pub on_start: Option<Effects>,
    pub on_tick: Option<Effects>,
    pub on_done: Option<Effects>,
    pub on_cancel: Option<Effects>,
    /// By frame, then as typed.
    pub marks: Vec<Mark>,
    pub trigger: String,
    /// Whether the game implements it in Rust.
    pub code: bool,
    /// A cell for each of [`Model::action_columns`].
    pub columns: Vec<Option<f64>>,
    /// The filled cells among `cancel_windows`, `marks`, `flags`, `fps` and `clip`. The value is the column's name.
    pub typed: Vec<Cell<String>>,
}

/// The ticks of an action on which a flag is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flag {
    pub variable: usize,
    pub window: Window,
}

/// Ticks since the start, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub first: u32,
    pub last: Option<u32>,
}

impl Window {
    pub fn frames(self) -> RangeInclusive<u32> {
        self.first..=self.last.unwrap_or(u32::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// An index into [`Model::marks`].
    pub name: usize,
    pub frame: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tree {
    pub name: String,
    pub at: Location,
    pub body: Body,
    /// A tree that names slots has a copy for each way in which monsters fill them. This is each slot of this copy,
    /// and the action in it.
    pub slots: Vec<(String, Option<usize>)>,
    /// The index of the first copy, by which [`Statement::Reset`] names them all.
    pub origin: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one for each tree")]
pub enum Body {
    Nodes(Node),
    Patterns(Vec<Pattern>),
    /// The path of a type that `bt.toml` names under `[rust_trees]`.
    Rust(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    pub name: String,
    pub at: Location,
    pub priority: i32,
    pub when: Option<Formula>,
    /// A float.
    pub weight: Option<Formula>,
    /// One or more.
    pub steps: Cell<Vec<Step>>,
    /// The `if` of each step.
    pub step_conditions: Vec<Option<Formula>>,
    pub interrupt: Interrupt,
    /// An int over stats.
    pub min_frames: Option<Formula>,
    pub cancel_when: Option<Formula>,
    /// An index into this tree's patterns.
    pub cancel_to: Option<usize>,
    /// An int.
    pub cooldown: Option<Formula>,
    pub cooldown_group: Option<usize>,
    /// An int.
    pub first_delay: Option<Formula>,
    /// An int over stats.
    pub uses: Option<Formula>,
    /// An int over stats.
    pub no_repeat: Option<Formula>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Action(usize),
    Tree(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interrupt {
    Yes,
    Buffered,
    Forced,
    Never,
}
