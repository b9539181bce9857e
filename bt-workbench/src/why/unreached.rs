//! Why a tick didn't enter a node.

use bt_rules::Status;
use bt_rules::model::{Expr, NodeKind};
use bt_rules::outline::Kind;
use bt_rules::trace::Finding;

use super::{State, Verdict, Why};

impl<'a> Why<'a> {
    pub(super) fn of_unreached(&self, node: usize) -> Verdict {
        let unreached = |text: String| Verdict::new(State::Unreached, text);

        if let Some(event) = self.fight.events.iter().rfind(|event| event.node == node) {
            return Verdict::new(State::Success, format!("is done at frame {}", event.frame));
        } else if self.answer(node).is_some() {
            return Verdict::new(State::Cancelled, "is halted");
        }
        let parent = self.outline.nodes[node].parent.unwrap_or(0);
        let skip = |finding| if let Finding::Skipped { until } = finding { Some(until) } else { None };
        if let Some((index, until)) = self.last(node, skip) {
            return self.skipped(node, parent, index, until);
        }
        let answers = self.outline.children(parent).filter_map(|child| Some((child, self.answer(child)?)));
        let Some((sibling, (_, status))) = answers.max_by_key(|&(_, (index, _))| index) else {
            return unreached("is not reached".into());
        };
        let name = self.name(sibling);
        match self.outline.nodes[parent].kind {
            Kind::Node(NodeKind::Dynamic(condition)) => self.other_branch(node, parent, sibling, &condition.value),
            Kind::Node(NodeKind::RandomSelector(_)) => unreached(format!("is not drawn: {name} is")),
            Kind::Node(NodeKind::RandomSequence) => unreached(format!("is not next in the drawn order: {name} is")),
            _ if node < sibling => unreached("has had its turn".into()),
            Kind::Node(NodeKind::Parallel { .. }) if self.lock(parent).is_some() || status == Status::Running => {
                unreached("takes no further part".into())
            }
            _ => unreached(match status {
                Status::Running => format!("is not reached: {name} is running"),
                Status::Success => format!("is not reached: {name} succeeds"),
                Status::Failure => format!("is not reached: {name} fails"),
            }),
        }
    }

    fn other_branch(&self, node: usize, dynamic: usize, taken: usize, condition: &Expr) -> Verdict {
        let (fight, wants) = (self.fight, node > taken);
        let Some((index, until)) = self.lock(dynamic) else {
            let picked = self.last(dynamic, |finding| matches!(finding, Finding::Picked(_)).then_some(()));
            let index = picked.map_or(0, |(index, ())| index);
            let evidence = fight.evidence(index, condition, !wants);
            return Verdict::new(State::Unreached, format!("is not picked: the condition is {} ({evidence})", !wants));
        };
        if fight.holds(index, condition) == Some(wants) {
            let wish =
                format!("would be picked (the condition is {wants}: {})", fight.evidence(index, condition, wants));
            self.held(State::Waiting, &wish, dynamic, until)
        } else {
            self.held(State::Unreached, "could be picked", dynamic, until)
        }
    }

    /// The tick didn't look at this child of a reactive node, so its guards are evaluated here.
    fn skipped(&self, node: usize, parent: usize, index: usize, until: u32) -> Verdict {
        let (fight, mut guards) = (self.fight, Vec::new());
        let only_guards = self.leading_guards(node, &mut guards);
        let in_sequence = matches!(self.outline.nodes[parent].kind, Kind::Node(NodeKind::ReactiveSequence));
        let failing = guards.iter().find(|guard| fight.holds(index, guard) == Some(false));
        let all_hold = !guards.is_empty() && guards.iter().all(|guard| fight.holds(index, guard) == Some(true));
        let (changes, wish) = match failing {
            Some(guard) => (in_sequence, format!("would fail (it needs {})", fight.evidence(index, guard, false))),
            None if all_hold => {
                let evidence: Vec<_> = guards.iter().map(|guard| fight.evidence(index, guard, true)).collect();
                let verb = if only_guards { "would hold" } else { "is ready" };
                (!(in_sequence && only_guards), format!("{verb} ({})", evidence.join(", ")))
            }
            None => (false, "would be tried".into()),
        };
        self.held(if changes { State::Waiting } else { State::Unreached }, &wish, parent, until)
    }

    /// Collects the conditions that a branch begins with, and says whether they are all of it.
    fn leading_guards(&self, node: usize, guards: &mut Vec<&'a Expr>) -> bool {
        match self.outline.nodes[node].kind {
            Kind::Node(NodeKind::Condition(guard)) => {
                guards.push(&guard.value);
                true
            }
            Kind::Node(NodeKind::Sequence | NodeKind::ReactiveSequence) => {
                self.outline.children(node).all(|child| self.leading_guards(child, guards))
            }
            _ => false,
        }
    }
}
