//! Puts the decisions of a tick into words. Each verdict comes from the trace; formulas only add the values.

mod cause;
mod evidence;
mod lock;
mod node;
mod pattern;
mod unreached;
mod verdict;

use bt_rules::Status;
use bt_rules::outline::{Kind, Outline};
use bt_rules::trace::Finding;

pub use self::cause::cancellation;
use self::cause::cause;
pub use self::evidence::evidence;
pub use self::verdict::{State, Verdict};
use super::fight::Fight;
use super::game::Verb;

/// Explains the latest tick of a fight.
pub struct Why<'a> {
    fight: &'a Fight<'a>,
    outline: &'a Outline<'a>,
    /// The node and index of each decision, sorted.
    by_node: Vec<(usize, usize)>,
}

impl<'a> Why<'a> {
    pub fn new(fight: &'a Fight<'a>) -> Self {
        let mut by_node: Vec<_> = fight.decisions.iter().enumerate().map(|(index, it)| (it.node, index)).collect();
        // Such a start would hide how the same pattern has just ended.
        for start in (0..fight.decisions.len()).filter(|&index| fight.starts_too_late(index)) {
            let row = fight.decisions[start].node;
            by_node.retain(|&(node, index)| index < start || !fight.kind.outline.contains(row, node));
        }
        by_node.sort_unstable();
        Self { fight, outline: &fight.kind.outline, by_node }
    }

    /// In preorder, without what lies below a node that the tick neither entered nor halted.
    pub fn verdicts(&self) -> Vec<(usize, Verdict)> {
        let (mut verdicts, mut node) = (Vec::new(), 0);
        while let Some(entry) = self.outline.nodes.get(node) {
            verdicts.push((node, self.verdict(node)));
            let is_omitted = self.last(node, |it| (it == Finding::Omitted).then_some(())).is_some();
            let is_entered = self.answer(node).is_some() && !is_omitted;
            node = if is_entered || self.cancel_below(node).is_some() { node + 1 } else { entry.end };
        }
        verdicts
    }

    /// Why each of these nodes did or didn't run, told of the nearest node around it that decides.
    pub fn about(&self, nodes: &[usize]) -> String {
        let verdicts = self.verdicts();
        let mut sentences = Vec::new();
        for &node in nodes {
            let (node, verdict) =
                verdicts.iter().rfind(|(it, _)| self.outline.contains(*it, node)).unwrap_or(&verdicts[0]);
            sentences.push(verdict.sentence(self.name(*node), self.fight.tick));
        }
        sentences.dedup();
        sentences.join("; ")
    }

    fn verdict(&self, node: usize) -> Verdict {
        if let Some((index, ())) = self.last(node, |it| (it == Finding::Omitted).then_some(()))
            && let Some(condition) = self.outline.nodes[node].condition
            && self.answer(node).is_some_and(|(answer, _)| answer == index + 1)
        {
            let evidence = self.fight.evidence(index, &condition.value, false);
            return Verdict::new(State::Success, format!("is skipped: its if needs {evidence}"));
        }
        let own = match self.outline.nodes[node].kind {
            Kind::Row(pattern) => self.of_pattern(node, pattern),
            _ => self.of_node(node),
        };
        own.or_else(|| self.of_cancelled(node)).unwrap_or_else(|| self.of_unreached(node))
    }

    fn of_cancelled(&self, node: usize) -> Option<Verdict> {
        let index = self.cancel_below(node)?;
        let text = if self.fight.events[index].node == node {
            format!("is {}", cancellation(self.fight, index))
        } else {
            format!("is cancelled {}", cause(self.fight, index))
        };
        Some(Verdict::new(State::Cancelled, text))
    }

    fn cancel_below(&self, node: usize) -> Option<usize> {
        self.fight.events.iter().position(|it| it.verb == Verb::Cancel && self.outline.contains(node, it.node))
    }

    /// The last of a node's decisions that `pick` takes, with its index.
    fn last<T>(&self, node: usize, pick: impl Fn(Finding) -> Option<T>) -> Option<(usize, T)> {
        let end = self.by_node.partition_point(|&(other, _)| other <= node);
        let mut own = self.by_node[..end].iter().rev().take_while(|&&(other, _)| other == node);
        own.find_map(|&(_, index)| Some((index, pick(self.fight.decisions[index].finding)?)))
    }

    fn answer(&self, node: usize) -> Option<(usize, Status)> {
        self.last(node, |finding| if let Finding::Answered(status) = finding { Some(status) } else { None })
    }

    fn name(&self, node: usize) -> &'a str {
        self.outline.nodes[node].name
    }
}
