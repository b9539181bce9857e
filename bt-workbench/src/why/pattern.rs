//! Why a pattern did or didn't run.

use bt_rules::Status;
use bt_rules::model::{Formula, Interrupt, Pattern};
use bt_rules::trace::{Finding, Obstacle};

use super::{State, Verdict, Why};
use crate::table::counted;

impl Why<'_> {
    pub(super) fn of_pattern(&self, node: usize, pattern: &Pattern) -> Option<Verdict> {
        let start = self.last(node, |finding| (finding == Finding::Started).then_some(()));
        let halt = self.last(node, |it| matches!(it, Finding::Interrupted | Finding::GaveUp).then_some(it));
        let runs = self.fight.running.contains(&node);
        Some(match (start, self.answer(node), halt) {
            (_, Some((_, Status::Running)), _) if !runs => return None,
            (Some((start, ())), Some((_, status)), _) => self.starting(node, pattern, start, status),
            (_, Some((_, Status::Running)), _) => self.going_on(node, pattern),
            (_, Some((_, Status::Success)), _) => Verdict::new(State::Success, "is done"),
            (_, Some((_, Status::Failure)), _) => Verdict::new(State::Failure, "fails, as its step does"),
            (.., Some((index, Finding::GaveUp))) => {
                Verdict::new(State::Cancelled, format!("gives up{}", self.because(index, &pattern.cancel_when)))
            }
            (.., Some((index, _))) => Verdict::new(
                State::Cancelled,
                format!("is interrupted by {}", self.name(self.fight.decisions[self.next_start(node, index)?].node)),
            ),
            _ => match self.last(node, Some)? {
                (index, Finding::Blocked(obstacle)) => self.blocked(pattern, obstacle, index),
                (index, _) => self.left_out(node, pattern, index)?,
            },
        })
    }

    fn starting(&self, node: usize, pattern: &Pattern, start: usize, status: Status) -> Verdict {
        let before = &self.fight.decisions[start.saturating_sub(1)];
        let standing = self.fight.decisions[..start]
            .iter()
            .rposition(|it| it.node == node && matches!(it.finding, Finding::Ready { .. } | Finding::Blocked(_)));
        let grounds = standing.map(|index| self.grounds(pattern, index)).unwrap_or_default();
        let has_ended = self.fight.decisions[..start]
            .iter()
            .any(|it| it.node == node && matches!(it.finding, Finding::Answered(_)));
        let text = match before.finding {
            Finding::GaveUp => format!("starts as the cancel_to of {}", self.name(before.node)),
            Finding::Interrupted => format!("starts{grounds}, and interrupts {}", self.name(before.node)),
            _ if has_ended => format!("ends, and starts again{grounds}"),
            _ => format!("starts{grounds}"),
        };
        match status {
            Status::Running => Verdict::new(State::Running, text),
            Status::Success => Verdict::new(State::Success, text).then(", and is done at once"),
            Status::Failure => Verdict::new(State::Failure, text).then(", and fails at once"),
        }
    }

    fn going_on(&self, node: usize, pattern: &Pattern) -> Verdict {
        if let Some((index, until)) = self.outline.nodes[node].parent.and_then(|table| self.lock(table))
            && pattern.cancel_when.as_ref().and_then(|it| self.fight.holds(index, &it.value)) == Some(true)
        {
            let wish = format!("would give up{}", self.because(index, &pattern.cancel_when));
            return self.held(State::Running, &wish, node, until);
        }
        Verdict::new(State::Running, "is running (frame ").counting(self.fight.started[node], ")")
    }

    fn blocked(&self, pattern: &Pattern, obstacle: Obstacle, index: usize) -> Verdict {
        let fight = self.fight;
        let show = |cell: &Option<Formula>, truth| {
            cell.as_ref().map(|it| fight.evidence(index, &it.value, truth)).unwrap_or_default()
        };
        let text = match (obstacle, pattern.cooldown_group) {
            (Obstacle::Cooldown { until }, None) => return Verdict::countdown("cooldown", until),
            (Obstacle::Cooldown { until }, Some(group)) => {
                return Verdict::countdown(&format!("cooldown of {}", fight.kind.model.cooldown_groups[group]), until);
            }
            (Obstacle::FirstDelay { until }, _) => return Verdict::countdown("first_delay", until),
            (Obstacle::NoRepeat { others }, _) => {
                format!("no_repeat, {} yet to end", counted(others as usize, "other pattern"))
            }
            (Obstacle::Uses, _) => format!("no uses left (of {})", fight.kind.count(&pattern.uses).unwrap_or(0)),
            (Obstacle::When, _) => format!("needs {}", show(&pattern.when, false)),
            (Obstacle::CancelWhen, _) => format!("its cancel_when holds ({})", show(&pattern.cancel_when, true)),
            (Obstacle::Weight, _) => format!("its weight is not above 0 ({})", show(&pattern.weight, true)),
        };
        Verdict::new(State::Blocked, text)
    }

    /// For a pattern that was found ready, and didn't start.
    fn left_out(&self, node: usize, pattern: &Pattern, index: usize) -> Option<Verdict> {
        let table = self.outline.nodes[node].parent?;
        let ready = format!("is ready{}", self.grounds(pattern, index));
        let passed = |reason: String| Some(Verdict::new(State::Passed, format!("{ready}, but {reason}")));
        // After the rows have stood, either the running one has its say or a chosen one starts.
        let next = self.fight.decisions[index..].iter().find(|it| {
            self.outline.nodes[it.node].parent == Some(table)
                && !matches!(it.finding, Finding::Ready { .. } | Finding::Blocked(_))
        })?;
        if next.finding != Finding::Started {
            let Pattern { name, priority, .. } = self.outline.pattern(next.node)?;
            if pattern.priority <= *priority {
                if matches!(next.finding, Finding::Answered(_)) {
                    return passed(format!("{name} is running (priority {priority}; its own is {})", pattern.priority));
                }
            } else if pattern.interrupt == Interrupt::Never {
                return passed(format!("{name} is running, and it never interrupts"));
            } else if let Some((_, until)) = self.lock(table).filter(|_| pattern.interrupt != Interrupt::Forced) {
                let memory = if pattern.interrupt == Interrupt::Buffered { "; it is buffered" } else { "" };
                return Some(self.held(State::Waiting, &ready, table, until).then(memory));
            }
        }
        let start = self.next_start(node, index)?;
        let Pattern { name, priority, .. } = self.outline.pattern(self.fight.decisions[start].node)?;
        passed(match next.finding {
            _ if self.fight.starts_too_late(start) => "the monster despawns".into(),
            Finding::GaveUp => format!("{name} starts as the cancel_to of {}", self.name(next.node)),
            _ if *priority == pattern.priority => format!("{name} wins the draw"),
            _ => format!("{name} goes first (priority {priority}; its own is {})", pattern.priority),
        })
    }

    /// The next decision that starts a row of the same table.
    fn next_start(&self, node: usize, index: usize) -> Option<usize> {
        let (decisions, nodes) = (&self.fight.decisions, &self.outline.nodes);
        let mut starts = (index..decisions.len()).filter(|&later| decisions[later].finding == Finding::Started);
        starts.find(|&start| nodes[decisions[start].node].parent == nodes[node].parent)
    }

    /// What made a pattern ready, in brackets.
    fn grounds(&self, pattern: &Pattern, index: usize) -> String {
        let still_holds = || pattern.when.as_ref().is_some_and(|it| self.fight.holds(index, &it.value) == Some(true));
        match self.fight.decisions[index].finding {
            Finding::Ready { remembered: true } if !still_holds() => " (remembered)".into(),
            _ => self.because(index, &pattern.when),
        }
    }

    pub(super) fn because(&self, index: usize, cell: &Option<Formula>) -> String {
        cell.as_ref().map(|it| format!(" ({})", self.fight.evidence(index, &it.value, true))).unwrap_or_default()
    }
}
