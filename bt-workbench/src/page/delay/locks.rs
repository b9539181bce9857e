//! How long each node of a tree can stay locked.

use std::ops::Range;

use bt_rules::model::{Action, Interrupt, NodeKind, Pattern};
use bt_rules::outline::Kind;
use bt_rules::timing::Speed;

use super::stretch::{Holder, Locking, Stretch};
use crate::kind::MonsterKind;
use crate::page::speeds;
use crate::timing::Timing;

type Frames<'a> = Vec<(Range<u32>, Holder<'a>)>;

pub struct Locks<'a> {
    kind: &'a MonsterKind<'a>,
    pub nodes: Vec<Locking<'a>>,
    /// For a pattern above others and an earlier child of a reactive node: the longest lock of those others together.
    pub below_interrupt: Vec<Option<Stretch<'a>>>,
}

impl<'a> Locks<'a> {
    pub fn new(kind: &'a MonsterKind<'a>) -> Self {
        let count = kind.outline.nodes.len();
        let mut locks = Self { kind, nodes: vec![Locking::default(); count], below_interrupt: vec![None; count] };
        for node in (0..count).rev() {
            locks.nodes[node] = locks.of(node);
        }
        locks
    }

    /// Once its children's are known.
    fn of(&mut self, node: usize) -> Locking<'a> {
        let kind = self.kind;
        let children = Vec::from_iter(kind.outline.children(node));
        let any = children.iter().map(|&child| self.nodes[child]).fold(Locking::default(), Locking::or);
        let control = match kind.outline.nodes[node].kind {
            Kind::Action(action) => return self.of_action(node, action),
            Kind::Table => return self.of_table(children),
            Kind::Row(pattern) => return self.of_pattern(node, pattern, &children),
            Kind::Rust => return Locking::default().unlimited("a tree written in Rust has locks of its own"),
            Kind::Node(control) => control,
        };
        match control {
            NodeKind::Sequence | NodeKind::Selector => in_order(children.iter().map(|&child| self.nodes[child])),
            NodeKind::RandomSequence | NodeKind::RandomSelector(_) => {
                any.repeated(Some(children.len() as u32)).or(Locking::instant())
            }
            NodeKind::ReactiveSequence | NodeKind::ReactiveSelector => self.of_reactive(&children),
            NodeKind::Repeat(rounds) | NodeKind::Retry(rounds) => {
                any.repeated(kind.count(rounds)).or(Locking::instant())
            }
            NodeKind::Parallel { .. } => self.of_parallel(&children, any).or(Locking::instant()),
            NodeKind::Dynamic(_) | NodeKind::Invert | NodeKind::ForceSuccess | NodeKind::ForceFailure => any,
            NodeKind::Forced | NodeKind::Action(_) | NodeKind::Subtree(_) => any,
            NodeKind::Condition(_) | NodeKind::Set(_) | NodeKind::Wait(_) => Locking::instant(),
            NodeKind::Timeout(_) | NodeKind::Cooldown(_) => any.or(Locking::instant()),
        }
    }

    fn of_action(&self, node: usize, index: usize) -> Locking<'a> {
        let action = &self.kind.model.actions[index];
        let at_speed = |speed| {
            let (length, frames) = self.frames(node, index, speed);
            let locking = Locking::of_frames(frames);
            let locking = if ends_locked(action) { locking.cut_short() } else { locking };
            if length == Some(0) || ends_early(action) { locking.or(Locking::instant()) } else { locking }
        };
        match speeds::possible(self.kind, index) {
            Some(speeds) => speeds.into_iter().map(at_speed).fold(Locking::default(), Locking::or),
            None if action.min_frames.is_none() && action.cancel_windows.is_empty() => at_speed(Speed::NORMAL),
            None => at_speed(Speed::NORMAL).unlimited("at normal speed; its `speed` changes in the fight"),
        }
    }

    fn of_table(&mut self, mut rows: Vec<usize>) -> Locking<'a> {
        let outline = &self.kind.outline;
        let priority = |row: &usize| outline.pattern(*row).map(|pattern| pattern.priority);
        rows.sort_by_key(priority);
        let mut lower: Option<Locking> = None;
        for rank in rows.chunk_by(|a, b| priority(a) == priority(b)) {
            let mut all = lower.unwrap_or(Locking::instant());
            for &row in rank {
                self.below_interrupt[row] = lower.map(|lower| lower.longest);
                let is_forced = outline.pattern(row).is_some_and(|pattern| pattern.interrupt == Interrupt::Forced);
                all = all.or(self.nodes[row]).or(forced(lower.filter(|_| is_forced), self.nodes[row]));
            }
            lower = Some(all);
        }
        lower.unwrap_or(Locking::instant())
    }

    fn of_reactive(&mut self, children: &[usize]) -> Locking<'a> {
        let outline = &self.kind.outline;
        let mut later: Option<Locking> = None;
        for &child in children.iter().rev() {
            self.below_interrupt[child] = later.map(|later| later.longest);
            let own = self.nodes[child];
            let mut all = later.map_or(own, |later| own.then(later));
            if let (Kind::Node(NodeKind::Forced), Some(later)) = (outline.nodes[child].kind, later) {
                all = all.or(forced(Some(later), own));
                // These can halt the later child by starting an action, and hand back before a free tick comes.
                let hands_back = outline.nodes[child..outline.nodes[child].end].iter().any(|it| match it.kind {
                    Kind::Action(action) => self.kind.model.actions[action].code,
                    kind => matches!(kind, Kind::Node(NodeKind::Parallel { .. })),
                });
                if (hands_back || !own.closing.is_empty()) && !later.longest.is_empty() {
                    all = all.unlimited("a Forced branch can hand back to a new lock again and again");
                }
            }
            later = Some(all);
        }
        later.unwrap_or_default()
    }

    fn of_parallel(&self, children: &[usize], any: Locking<'a>) -> Locking<'a> {
        let locked = Vec::from_iter(children.iter().filter(|&&child| !self.nodes[child].longest.is_empty()));
        if locked.len() < 2 {
            return any;
        }
        let Some(actions) = Option::<Vec<_>>::from_iter(locked.into_iter().map(|&child| self.fixed(child))) else {
            return any.unlimited("the locks of a Parallel's branches can overlap");
        };
        let is_cut = actions.iter().any(|(action, ..)| ends_locked(action));
        let locking = Locking::of_frames(actions.into_iter().flat_map(|(.., frames)| frames).collect());
        if is_cut { locking.cut_short() } else { locking }
    }

    fn of_pattern(&self, node: usize, pattern: &'a Pattern, steps: &[usize]) -> Locking<'a> {
        let step = |index: usize| match pattern.step_conditions[index] {
            Some(_) => self.nodes[steps[index]].or(Locking::instant()),
            None => self.nodes[steps[index]],
        };
        let from = |first: usize| in_order((first..steps.len()).map(step));
        let (Some(cell), Some(minimum @ 2..)) = (&pattern.min_frames, self.kind.count(&pattern.min_frames)) else {
            return from(0);
        };
        let holder = Holder { node, at: &cell.at };

        // While each step starts on a known frame, the locks can be laid end to end.
        let (mut locks, mut start, mut is_cut) = (Frames::new(), 0_u32, false);
        for (index, &child) in steps.iter().enumerate() {
            let Some((action, length, frames)) = self.fixed(child).filter(|_| pattern.step_conditions[index].is_none())
            else {
                break;
            };
            let is_last = index + 1 == steps.len();
            if !is_last && (action.until.is_some() || action.code) {
                break;
            }
            let shift =
                |frames: Range<u32>| start.saturating_add(frames.start.max(1))..start.saturating_add(frames.end);
            locks.extend(frames.into_iter().map(|(frames, holder)| (shift(frames), holder)));
            (start, is_cut) = (start.saturating_add(length.unwrap_or(u32::MAX)), is_cut || ends_early(action));
            if is_last || start >= minimum {
                locks.push((0..minimum.min(start.saturating_add(1)), holder));
                let laid = Locking::of_frames(locks);
                let all = laid.then(from(index + 1));
                return if is_cut || start < minimum { all.or(laid.cut_short()) } else { all };
            }
        }
        // A step's lock may begin just as the pattern's ends.
        let (own, steps) = (Stretch::new(minimum - 1, holder), from(0));
        let (longest, closing) = (own + steps.longest, own + steps.closing);
        Locking { longest, opening: longest, closing, whole: Some(closing) }
    }

    /// The row, length and locks of a node that is an action with one speed.
    fn fixed(&self, node: usize) -> Option<(&'a Action, Option<u32>, Frames<'a>)> {
        let Kind::Action(action) = self.kind.outline.nodes[node].kind else { return None };
        let [speed] = speeds::possible(self.kind, action)?[..] else { return None };
        let (length, frames) = self.frames(node, action, speed);
        Some((&self.kind.model.actions[action], length, frames))
    }

    fn frames(&self, node: usize, action: usize, speed: Speed) -> (Option<u32>, Frames<'a>) {
        let timing = Timing::new(self.kind, action, speed);
        (
            timing.frames,
            timing.locks.iter().map(|lock| (lock.clone(), Holder { node, at: timing.cell(lock) })).collect(),
        )
    }
}

fn in_order<'a>(branches: impl DoubleEndedIterator<Item = Locking<'a>>) -> Locking<'a> {
    branches.rev().reduce(|later, branch| branch.then(later)).unwrap_or_default()
}

/// `running`, cut short by `branch`. It ends when `branch` does.
fn forced<'a>(running: Option<Locking<'a>>, branch: Locking<'a>) -> Locking<'a> {
    running.map(|running| running.cut_short().followed_by(branch)).unwrap_or_default()
}

fn ends_early(action: &Action) -> bool {
    action.code || action.until.is_some() || action.fail_when.is_some()
}

/// `until` and `fail_when` wait for `min_frames`, but not for a cancel window.
fn ends_locked(action: &Action) -> bool {
    action.code || (ends_early(action) && !action.cancel_windows.is_empty())
}
