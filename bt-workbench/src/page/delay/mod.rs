//! The longest that locks can delay each interrupt.
//!
//! It is worked out from the tree's shape, so it holds whatever the conditions do. `tests` holds it to played fights.

mod locks;
#[cfg(test)]
mod random_sheets;
mod stretch;
#[cfg(test)]
mod tests;

use bt_rules::model::{Interrupt, NodeKind};
use bt_rules::outline::Kind;
use serde::Serialize;

use self::locks::Locks;
use self::stretch::{Holder, Stretch};
use crate::kind::MonsterKind;

#[derive(Serialize)]
pub struct Delay {
    node: usize,
    /// The column or the kind of node that makes it an interrupt.
    rule: &'static str,
    ticks: u32,
    /// The first and the last of the locks that follow one another.
    holders: Vec<Cited>,
    /// Why a fight may exceed `ticks`.
    or_more: Option<&'static str>,
}

#[derive(Serialize)]
struct Cited {
    node: usize,
    at: String,
}

pub fn delays(kind: &MonsterKind) -> Vec<Delay> {
    let (outline, locks) = (&kind.outline, Locks::new(kind));
    let mut delays = Vec::new();
    let mut add = |node, rule, Stretch { ticks, holders, or_more }| {
        let mut holders = Vec::from_iter(holders.into_iter().flatten());
        holders.dedup();
        let holders = holders.into_iter().map(|Holder { node, at }| Cited { node, at: at.to_string() }).collect();
        delays.push(Delay { node, rule, ticks, holders, or_more });
    };
    for (node, entry) in outline.nodes.iter().enumerate() {
        match (entry.kind, locks.below_interrupt[node]) {
            (Kind::Row(pattern), Some(wait)) => match pattern.interrupt {
                Interrupt::Yes => add(node, "interrupt", wait),
                Interrupt::Buffered => add(node, "buffered", wait),
                Interrupt::Forced => add(node, "forced", Stretch::default()),
                Interrupt::Never => {}
            },
            (Kind::Node(NodeKind::Forced), Some(_)) => add(node, "forced", Stretch::default()),
            (_, Some(wait)) => add(node, "reactive", wait),
            (_, None) => {}
        }
        let own = locks.nodes[node].longest;
        match entry.kind {
            Kind::Row(pattern) if pattern.cancel_when.is_some() => {
                // These can start while it holds, and then their first tick is part of the wait.
                let rows = || entry.parent.into_iter().flat_map(|table| outline.children(table));
                let is_target =
                    rows().filter_map(|row| rows().nth(outline.pattern(row)?.cancel_to?)).any(|it| it == node);
                let first = Stretch {
                    ticks: (is_target || pattern.interrupt == Interrupt::Buffered).into(),
                    ..Stretch::default()
                };
                add(node, "cancel_when", own.max(first + locks.nodes[node].opening));
            }
            Kind::Node(NodeKind::Dynamic(_)) => add(node, "switch", own),
            Kind::Node(NodeKind::Timeout(_)) => add(node, "timeout", own),
            _ => {}
        }
    }
    delays
}
