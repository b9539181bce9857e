//! What a node answered, and why.

use bt_rules::Status;
use bt_rules::model::NodeKind;
use bt_rules::outline::Kind;
use bt_rules::trace::{Finding, Obstacle};

use super::{State, Verdict, Why};
use crate::game::Verb;
use crate::table::at_speed;

impl Why<'_> {
    /// `None` unless it was ticked, and not halted afterwards.
    pub(super) fn of_node(&self, node: usize) -> Option<Verdict> {
        let (index, status) = self.answer(node)?;
        let (state, verb) = match status {
            Status::Running if !self.fight.running.contains(&node) => return None,
            Status::Running => (State::Running, "is running"),
            Status::Success => (State::Success, "succeeds"),
            Status::Failure => (State::Failure, "fails"),
        };
        let cooldown = |it| if let Finding::Blocked(Obstacle::Cooldown { until }) = it { Some(until) } else { None };
        if let Some((_, until)) = self.last(node, cooldown) {
            return Some(Verdict::countdown("cooldown", until));
        }
        let lock = self.lock(node).filter(|_| state == State::Running);
        let entered = self.outline.children(node).any(|child| self.answer(child).is_some());
        Some(match (self.outline.nodes[node].kind, lock) {
            (Kind::Action(action), _) => self.of_action(node, action, index, state),
            (Kind::Node(NodeKind::Condition(it)), _) if state == State::Success => {
                Verdict::new(state, format!("holds ({})", self.fight.evidence(index, &it.value, true)))
            }
            (Kind::Node(NodeKind::Condition(it)), _) => {
                Verdict::new(state, format!("fails: it needs {}", self.fight.evidence(index, &it.value, false)))
            }
            (Kind::Node(NodeKind::Timeout(_)), Some((_, until))) => self.held(state, "is out of time", node, until),
            (Kind::Node(NodeKind::Timeout(_)), _) if !entered => Verdict::new(state, "is out of time, and fails"),
            (Kind::Node(NodeKind::Parallel { .. }), Some((_, until))) => self.held(state, "has decided", node, until),
            (Kind::Table, _) if self.fight.despawned && state == State::Failure => {
                Verdict::new(state, "ends: the monster despawns")
            }
            (Kind::Table, _) if !entered => Verdict::new(state, "fails: no pattern is ready"),
            _ => Verdict::new(state, verb),
        })
    }

    fn of_action(&self, node: usize, action: usize, index: usize, state: State) -> Verdict {
        let (fight, action) = (self.fight, &self.fight.kind.model.actions[action]);
        if let Some(playing) = fight.playing.iter().find(|it| it.node == node) {
            let verdict = Verdict::new(state, "is playing (frame ").counting(playing.since, ")");
            return verdict.then(&at_speed(playing.speed));
        }
        let before_answer = &fight.events[..fight.decisions[index].events];
        let verb = if state == State::Success { Verb::Done } else { Verb::Fail };
        let ending = before_answer.last().filter(|it| (it.node, it.verb) == (node, verb));
        let is_despawning = fight.decisions[..index].last().is_some_and(|it| it.finding == Finding::Despawning);
        Verdict::new(
            state,
            match (ending, state) {
                (Some(event), State::Success) => format!("is done at frame {}", event.frame),
                (Some(event), _) => format!("fails at frame {}", event.frame),
                (None, State::Success) => {
                    format!("is not needed: its until holds{}", self.because(index, &action.until))
                }
                (None, _) if is_despawning => "doesn't start: the monster is despawning".into(),
                (None, _) => format!("doesn't start: its fail_when holds{}", self.because(index, &action.fail_when)),
            },
        )
    }
}
