//! The longest that a lock can delay each interrupt.
//!
//! It is worked out from the tree's shape, so it holds whatever the conditions do. An interrupt that is ready on an
//! action's frame 0 goes first anyway, so that frame delays nothing.

use std::ops::Range;

use bt_rules::model::{Interrupt, NodeKind, Pattern};
use bt_rules::outline::Kind;
use bt_rules::timing::Speed;
use serde::Serialize;

use crate::kind::MonsterKind;
use crate::timing::{Timing, union};

#[derive(Serialize)]
pub struct Delay {
    node: usize,
    /// The column or the kind of node that makes it an interrupt.
    rule: &'static str,
    #[serde(flatten)]
    lock: Lock,
}

/// The longest unbroken lock of a branch.
#[derive(Clone, Copy, Default, Serialize)]
struct Lock {
    ticks: u32,
    /// The action, pattern or Parallel that holds it.
    holder: Option<usize>,
    /// Whether locks can follow one another with no free tick between them, which makes `ticks` only one of them.
    chains: bool,
}

impl Lock {
    fn longest(locks: impl Iterator<Item = Self>) -> Self {
        locks.fold(Self::default(), |a, b| Self {
            chains: a.chains || b.chains,
            ..if b.ticks > a.ticks { b } else { a }
        })
    }

    fn of_frames(holder: usize, frames: Vec<Range<u32>>) -> Self {
        let ticks = union(frames).iter().map(|lock| lock.end - lock.start.max(1)).max().unwrap_or(0);
        Self { ticks, holder: (ticks > 0).then_some(holder), chains: false }
    }
}

pub fn delays(kind: &MonsterKind) -> Vec<Delay> {
    let outline = &kind.outline;
    let mut locks = Locks { kind, nodes: vec![Lock::default(); outline.nodes.len()] };
    for node in (0..outline.nodes.len()).rev() {
        locks.nodes[node] = locks.of(node);
    }
    let mut delays = Vec::new();
    for (node, entry) in outline.nodes.iter().enumerate() {
        let mut add = |rule, lock| delays.push(Delay { node, rule, lock });
        let siblings = entry.parent.into_iter().flat_map(|parent| outline.children(parent));
        if let Kind::Row(pattern) = entry.kind {
            let lower: Vec<_> =
                siblings.filter(|&it| outline.pattern(it).is_some_and(|it| it.priority < pattern.priority)).collect();
            let longest = Lock::longest(lower.iter().map(|&row| locks.nodes[row]));
            match pattern.interrupt {
                _ if lower.is_empty() => {}
                Interrupt::Yes => add("interrupt", longest),
                Interrupt::Buffered => add("buffered", longest),
                Interrupt::Forced => add("forced", Lock::default()),
                Interrupt::Never => {}
            }
            if pattern.cancel_when.is_some() {
                add("cancel_when", locks.nodes[node]);
            }
            continue;
        }
        if let Some(parent) = entry.parent.map(|parent| &outline.nodes[parent]).filter(|parent| entry.end < parent.end)
            && let Kind::Node(NodeKind::ReactiveSequence | NodeKind::ReactiveSelector) = parent.kind
        {
            match entry.kind {
                Kind::Node(NodeKind::Forced) => add("forced", Lock::default()),
                _ => add("reactive", Lock::longest(siblings.filter(|&it| it > node).map(|it| locks.nodes[it]))),
            }
        }
        match entry.kind {
            Kind::Node(NodeKind::Dynamic(_)) => add("switch", locks.nodes[node]),
            Kind::Node(NodeKind::Timeout(_)) => add("timeout", locks.nodes[node]),
            _ => {}
        }
    }
    delays
}

struct Locks<'a> {
    kind: &'a MonsterKind<'a>,
    nodes: Vec<Lock>,
}

impl Locks<'_> {
    /// Once its children's are known.
    fn of(&self, node: usize) -> Lock {
        let outline = &self.kind.outline;
        let children = outline.children(node).map(|child| self.nodes[child]);
        let longest = Lock::longest(children.clone());
        let overlap = children.filter(|lock| lock.ticks > 0).count() > 1;
        // What is forced can start its lock in the middle of another.
        let is_forced = |child: usize| match outline.nodes[child].kind {
            Kind::Row(pattern) => pattern.interrupt == Interrupt::Forced,
            kind => matches!(kind, Kind::Node(NodeKind::Forced)),
        };
        let forces = outline.children(node).any(|child| is_forced(child) && self.nodes[child].holder.is_some());
        match outline.nodes[node].kind {
            Kind::Action(action) => Lock::of_frames(node, Timing::new(self.kind, action, Speed::NORMAL).locks),
            Kind::Row(pattern) => self.of_pattern(node, pattern, longest),
            Kind::Rust => Lock { ticks: 0, holder: Some(node), chains: true },
            Kind::Node(NodeKind::Parallel { .. }) if overlap => match self.actions(node) {
                Some(actions) => Lock::of_frames(node, actions.into_iter().flat_map(|(_, it)| it.locks).collect()),
                None => Lock { chains: true, ..longest },
            },
            _ => Lock { chains: longest.chains || (forces && overlap), ..longest },
        }
    }

    fn of_pattern(&self, node: usize, pattern: &Pattern, steps: Lock) -> Lock {
        let Some(minimum @ 1..) = self.kind.count(&pattern.min_frames) else { return steps };
        let Some(mut frames) = self.laid_end_to_end(node, minimum) else {
            // A step's lock may begin just as the pattern's ends.
            return Lock { ticks: steps.ticks.saturating_add(minimum - 1), holder: Some(node), ..steps };
        };
        frames.push(0..minimum);
        Lock::longest([steps, Lock::of_frames(node, frames)].into_iter())
    }

    /// The frames of a pattern on which a step is locked, if each step that matters starts on a known frame.
    fn laid_end_to_end(&self, node: usize, minimum: u32) -> Option<Vec<Range<u32>>> {
        let (mut frames, mut start, mut is_known) = (Vec::new(), 0_u32, true);
        for (action, timing) in self.actions(node)? {
            if !is_known {
                return None;
            }
            frames.extend(
                timing.locks.iter().map(|it| start.saturating_add(it.start.max(1))..start.saturating_add(it.end)),
            );
            let action = &self.kind.model.actions[action];
            is_known = action.until.is_none() && !action.code;
            start = start.saturating_add(timing.frames.unwrap_or(u32::MAX));
            if is_known && start >= minimum {
                break;
            }
        }
        Some(frames)
    }

    /// The children, if all are actions.
    fn actions(&self, node: usize) -> Option<Vec<(usize, Timing<'_>)>> {
        let action = |child: usize| match self.kind.outline.nodes[child].kind {
            Kind::Action(action) => Some((action, Timing::new(self.kind, action, Speed::NORMAL))),
            _ => None,
        };
        self.kind.outline.children(node).map(action).collect()
    }
}
