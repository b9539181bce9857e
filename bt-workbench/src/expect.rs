//! Holds a fight to its scenario's `expect` column.

use bt_rules::eval::evaluate;
use bt_rules::model::Constant;
use bt_sheets::diagnostic::{Diagnostic, Location, Problem};

use crate::fight::Fight;
use crate::game::Verb;
use crate::scenario::{Claim, Expectation, Subject, Trigger};
use crate::why::{self, Why};

/// An expectation that is not met.
pub struct Miss {
    pub problem: Problem,
    pub at: Location,
}

impl From<Miss> for Diagnostic {
    fn from(miss: Miss) -> Self {
        miss.problem.at(miss.at)
    }
}

impl<'a> Fight<'a> {
    /// The latest tick's expectations that are not met.
    pub fn misses(&self) -> impl Iterator<Item = Miss> {
        self.expectations().filter_map(|(expectation, tick)| self.check(expectation, tick))
    }

    /// Those of the latest tick, each with its tick. A despawn also settles the rows whose first tick is still to come.
    pub fn expectations(&self) -> impl Iterator<Item = (&'a Expectation, u32)> {
        let rows = if self.despawned { &self.scenario.rows[..] } else { &[] };
        let later = rows.iter().filter_map(|row| match row.trigger {
            Trigger::Ticks { first, .. } if first > self.tick => Some((row, first)),
            _ => None,
        });
        let rows = self.rows.iter().map(|&row| (row, self.tick)).chain(later);
        rows.flat_map(|(row, tick)| row.expectations.iter().map(move |expectation| (expectation, tick)))
    }

    /// The fight has reached `tick`, or has ended before it.
    pub fn check(&self, Expectation { text, at, claim }: &Expectation, tick: u32) -> Option<Miss> {
        let model = self.kind.model;
        let (fact, help) = match claim {
            Claim::Despawned if self.despawned => return None,
            Claim::Despawned => {
                (self.now_playing(), "the monster is removed on the tick on which `despawn` runs".into())
            }
            _ if self.tick < tick => {
                (format!("the monster despawned on tick {}", self.tick), "`despawn` expects just that".into())
            }
            Claim::Playing(subject, wanted) if self.plays(subject) == *wanted => return None,
            Claim::Playing(subject, _) if subject.nodes.is_empty() => {
                (self.now_playing(), "this monster's slot is empty".into())
            }
            Claim::Playing(subject, wanted) => {
                let past = self.last_ending(subject).filter(|_| *wanted).unwrap_or_default();
                (self.now_playing(), past + &Why::new(self).about(&subject.nodes))
            }
            Claim::Holds(expr) => self.with_outcome(|values| {
                let is_false = evaluate(model, expr, values) != Some(Constant::Bool(true));
                is_false.then(|| {
                    (format!("this is false: {}", why::evidence(model, expr, values, false)), self.now_playing())
                })
            })?,
        };
        let problem = Problem::new(format!("expected `{text}` on tick {tick}, but {fact}"), help);
        Some(Miss { problem, at: at.clone() })
    }

    /// An instant action plays on the tick on which it starts.
    fn plays(&self, subject: &Subject) -> bool {
        let starts = self.events.iter().filter(|it| it.verb == Verb::Start).map(|it| (it.action, it.node));
        let mut actions = starts.chain(self.playing.iter().map(|it| (it.action, it.node)));
        actions.any(|(action, node)| subject.covers(&self.kind.outline, action, node))
            || subject.action.is_none() && subject.nodes.iter().any(|node| self.running.contains(node))
    }

    /// How its latest action ended, if that was on an earlier tick. The text runs on into a sentence about this tick.
    fn last_ending(&self, subject: &Subject) -> Option<String> {
        let endings =
            self.ended.iter().flatten().filter(|(_, it)| subject.covers(&self.kind.outline, it.action, it.node));
        let (tick, event) = endings.max_by_key(|(tick, _)| tick).filter(|(tick, _)| *tick < self.tick)?;
        let how = match event.verb {
            Verb::Cancel => "was cancelled",
            Verb::Fail => "failed",
            _ => "was done",
        };
        let name = &self.kind.model.actions[event.action].name;
        Some(format!("{name} {how} on tick {tick}, at frame {}. Now ", event.frame))
    }
}
