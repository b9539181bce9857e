//! Names what holds a lock that the trace reports.

use bt_rules::trace::Finding;

use super::{State, Verdict, Why};
use crate::timing::Timing;

impl Why<'_> {
    /// The decision in which a node met a lock below it, and the tick on which that ends.
    pub(super) fn lock(&self, node: usize) -> Option<(usize, u32)> {
        self.last(node, |finding| if let Finding::Locked { until } = finding { Some(until) } else { None })
    }

    /// `wish`, and the lock below `node` that stands in its way.
    pub(super) fn held(&self, state: State, wish: &str, node: usize, until: u32) -> Verdict {
        let (holder, since) = self.holder(node, until);
        let text = format!("{wish}, but {holder} is locked until frame {} (now ", until - since);
        let mut verdict = Verdict::new(state, text).counting(since, ")");
        verdict.held = state != State::Unreached;
        verdict
    }

    /// Its name, and the tick of its start.
    fn holder(&self, node: usize, until: u32) -> (String, u32) {
        let (fight, kind) = (self.fight, self.fight.kind);
        let actions = fight.was_playing.iter().chain(&fight.playing).filter(|it| self.outline.contains(node, it.node));
        let action = actions
            .clone()
            .find(|it| Timing::new(kind, it.action, it.speed).release(fight.tick - it.since) == Some(until - it.since));
        let pattern = fight.was_running.iter().chain(&fight.running).find(|&&row| {
            let minimum = self.outline.pattern(row).and_then(|pattern| kind.count(&pattern.min_frames));
            self.outline.contains(node, row) && minimum.is_some_and(|it| fight.started[row].saturating_add(it) == until)
        });
        match (action, pattern) {
            (None, Some(&row)) => (format!("the pattern {}", self.name(row)), fight.started[row]),
            // A tree written in Rust may lock in ways of its own.
            _ => match action.or(actions.clone().next()) {
                Some(playing) => (kind.model.actions[playing.action].name.clone(), playing.since),
                None => ("the running branch".into(), fight.tick),
            },
        }
    }
}
