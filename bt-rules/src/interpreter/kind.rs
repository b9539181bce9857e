//! What a node of a program does, with its cells as code and its counts worked out.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::code::{Code, Coder, Effects};
use crate::Status::{self, Failure, Success};
use crate::model::{self, Flag, Interrupt, Mark, NodeKind, Pattern, Window};

/// A `Status`, also called `pass`, is the answer of a child on which the node moves on.
#[derive(Debug)]
#[repr(u8)] // A plain tag is quicker to jump on than one that is packed into a `Code`.
pub enum Kind {
    Table(Table),
    Row(Arc<Row>),
    Action(Arc<Action>),
    Rust,
    Condition(Code),
    Set(Effects),
    Wait(Code),
    Sequence(Status),
    Random(Random),
    Reactive(Status),
    Dynamic(Code),
    Parallel { success: u32, failure: u32 },
    Repeat(Repeat),
    Timeout(Code),
    Cooldown(Code),
    Map { after_success: Status, after_failure: Status },
    Forced,
}

#[derive(Debug, Default)]
pub struct Table {
    pub rows: Box<[Arc<Row>]>,
}

#[derive(Debug)]
pub struct Random {
    pub pass: Status,
    /// One for each child, or none at all.
    pub weights: Box<[Code]>,
}

#[derive(Debug)]
pub struct Repeat {
    pub pass: Status,
    pub rounds: Option<u32>,
}

/// A pattern, and which word of memory has each thing that it keeps.
#[derive(Debug)]
pub struct Row {
    pub node: usize,
    pub priority: i32,
    pub interrupt: Interrupt,
    /// How many rows of its table there are up to the last with a higher priority.
    pub rivals: usize,
    pub when: Option<Code>,
    pub weight: Option<Code>,
    pub min_frames: u32,
    pub cancel_when: Option<Code>,
    pub cancel_to: Option<usize>,
    /// Whether it has any of the rest, but for `remembered`.
    pub has_limits: bool,
    pub cooldown: Option<Code>,
    pub cooldown_group: Option<usize>,
    /// The word of a cooldown with no group.
    pub cooldown_end: Option<usize>,
    pub uses: Option<(usize, u32)>,
    pub no_repeat: Option<(usize, u32)>,
    pub first_delay: Option<(usize, Code)>,
    pub remembered: Option<usize>,
}

#[derive(Debug)]
pub struct Action {
    pub index: usize,
    pub timing: Arc<Timing>,
    pub is_code: bool,
    pub speed: Option<Code>,
    pub until: Option<Code>,
    pub tests_until_on_entry: bool,
    pub fail_when: Option<Code>,
    pub on_start: Effects,
    pub on_tick: Effects,
    pub on_done: Effects,
    pub on_cancel: Effects,
}

/// The frames of an action for one monster, at normal speed. Recordings and snapshots store this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub frames: Option<u32>,
    pub min_frames: u32,
    pub cancel_windows: Vec<Window>,
    pub marks: Vec<Mark>,
    pub flags: Vec<Flag>,
}

impl Kind {
    pub fn of_node(kind: &NodeKind, children: usize, coder: &mut Coder) -> Self {
        match kind {
            NodeKind::Condition(cell) => Self::Condition(coder.code(&cell.value)),
            NodeKind::Set(cell) => Self::Set(coder.effects([cell])),
            NodeKind::Wait(cell) => Self::Wait(coder.code(&cell.value)),
            NodeKind::Sequence => Self::Sequence(Success),
            NodeKind::Selector => Self::Sequence(Failure),
            NodeKind::RandomSequence => Self::Random(Random { pass: Success, weights: Box::default() }),
            NodeKind::RandomSelector(weights) => Self::Random(Random {
                pass: Failure,
                weights: weights.iter().map(|it| coder.code(&it.value)).collect(),
            }),
            NodeKind::ReactiveSequence => Self::Reactive(Success),
            NodeKind::ReactiveSelector => Self::Reactive(Failure),
            NodeKind::Dynamic(cell) => Self::Dynamic(coder.code(&cell.value)),
            NodeKind::Parallel { success, failure } => Self::Parallel {
                success: coder.count(success).unwrap_or(1),
                failure: coder.count(failure).unwrap_or(children as u32),
            },
            NodeKind::Repeat(rounds) => Self::Repeat(Repeat { pass: Success, rounds: coder.count(rounds) }),
            NodeKind::Retry(rounds) => Self::Repeat(Repeat { pass: Failure, rounds: coder.count(rounds) }),
            NodeKind::Timeout(cell) => Self::Timeout(coder.code(&cell.value)),
            NodeKind::Cooldown(cell) => Self::Cooldown(coder.code(&cell.value)),
            NodeKind::Invert => Self::Map { after_success: Failure, after_failure: Success },
            NodeKind::ForceSuccess => Self::Map { after_success: Success, after_failure: Success },
            NodeKind::ForceFailure => Self::Map { after_success: Failure, after_failure: Failure },
            NodeKind::Forced => Self::Forced,
            NodeKind::Action(_) | NodeKind::Subtree(_) => unreachable!("an outline has these expanded"),
        }
    }
}

impl Row {
    /// Its words are those from `words` on, which it adds to.
    pub fn new(node: usize, pattern: &Pattern, table: &[Pattern], words: &mut usize, coder: &mut Coder) -> Self {
        let mut word = || core::mem::replace(words, *words + 1);
        let limits = [&pattern.cooldown, &pattern.uses, &pattern.no_repeat, &pattern.first_delay];
        Self {
            node,
            priority: pattern.priority,
            interrupt: pattern.interrupt,
            rivals: table.iter().rposition(|it| it.priority > pattern.priority).map_or(0, |last| last + 1),
            when: coder.cell(&pattern.when),
            weight: coder.cell(&pattern.weight),
            min_frames: coder.count(&pattern.min_frames).unwrap_or(0),
            cancel_when: coder.cell(&pattern.cancel_when),
            cancel_to: pattern.cancel_to,
            has_limits: limits.iter().any(|it| it.is_some()) || pattern.cooldown_group.is_some(),
            cooldown: coder.cell(&pattern.cooldown),
            cooldown_group: pattern.cooldown_group,
            cooldown_end: (pattern.cooldown.is_some() && pattern.cooldown_group.is_none()).then(&mut word),
            uses: coder.count(&pattern.uses).map(|uses| (word(), uses)),
            no_repeat: coder.count(&pattern.no_repeat).map(|others| (word(), others)),
            first_delay: coder.cell(&pattern.first_delay).map(|delay| (word(), delay)),
            remembered: (pattern.interrupt == Interrupt::Buffered).then(word),
        }
    }

    /// In the order of the compiled tree.
    pub fn words(&self) -> [Option<usize>; 5] {
        let [uses, no_repeat] = [self.uses, self.no_repeat].map(|it| Some(it?.0));
        [self.cooldown_end, uses, no_repeat, self.first_delay.as_ref().map(|it| it.0), self.remembered]
    }

    /// The end of the pattern's own lock, if it started on the tick `since`.
    #[inline]
    pub fn locked_until(&self, since: u32) -> u32 {
        if self.min_frames == 0 { 0 } else { since.saturating_add(self.min_frames) }
    }
}

impl Action {
    pub fn new(index: usize, action: &model::Action, coder: &mut Coder) -> Self {
        let timing = Timing {
            frames: coder.count(&action.frames),
            min_frames: coder.count(&action.min_frames).unwrap_or(0),
            cancel_windows: action.cancel_windows.clone(),
            marks: action.marks.clone(),
            flags: action.flags.clone(),
        };
        Self {
            index,
            timing: timing.into(),
            is_code: action.code,
            speed: coder.cell(&action.speed),
            until: coder.cell(&action.until),
            tests_until_on_entry: action.tests_until_on_entry,
            fail_when: coder.cell(&action.fail_when),
            on_start: coder.effects(&action.on_start),
            on_tick: coder.effects(&action.on_tick),
            on_done: coder.effects(&action.on_done),
            on_cancel: coder.effects(&action.on_cancel),
        }
    }
}
