//! The first tick on which two fights have different events. They may be of different sheets, so names are compared.

use std::mem;

use bt_rules::model::Model;
use bt_rules::timing::Speed;
use serde::Serialize;

use super::Fight;
use crate::game::{AnyEvent, Verb};
use crate::table::at_speed;
use crate::trace::any_event;

#[derive(Clone, Serialize)]
pub struct Difference {
    pub tick: u32,
    /// What happens on it in the one fight, and in the other.
    pub was: String,
    pub now: String,
}

impl Difference {
    /// Plays both until they differ, or one is over.
    pub fn first(old: Fight, new: Fight) -> Option<Self> {
        let (mut old, mut new) = (old.without_reasons(), new.without_reasons());
        while old.advance() && new.advance() {
            if let Some(difference) = new.differs_from(old.kind.model, &old.emitted, || old.now_playing()) {
                return Some(difference);
            }
        }
        None
    }
}

impl Fight<'_> {
    pub(super) fn compare_with_recording(&mut self) {
        let Some((model, ticks)) = self.recorded.as_mut().filter(|_| self.difference.is_none()) else { return };
        let (model, Some(steps)) = (*model, ticks.next()) else { return };
        let events = Vec::from_iter(steps.iter().flat_map(|step| &step.events).copied().filter_map(any_event));
        let was_playing = || self.describe(&self.was_playing);
        self.difference = self.differs_from(model, &events, was_playing);
    }

    /// Compares the latest tick with `events`. `otherwise` tells of a tick that has none.
    fn differs_from(
        &self,
        model: &Model,
        events: &[AnyEvent],
        otherwise: impl FnOnce() -> String,
    ) -> Option<Difference> {
        let (was, now) = (describe(model, events), describe(self.kind.model, &self.emitted));
        (was != now).then(|| Difference {
            tick: self.tick,
            was: was.unwrap_or_else(otherwise),
            now: now.unwrap_or_else(|| self.now_playing()),
        })
    }
}

fn describe(model: &Model, events: &[AnyEvent]) -> Option<String> {
    let mut speed = Speed::NORMAL;
    let words = events.iter().filter_map(|event| {
        Some(match *event {
            AnyEvent::HaltedByGame => return None,
            AnyEvent::Despawn => "the monster despawns".into(),
            AnyEvent::Speed(next) => {
                speed = next;
                return None;
            }
            AnyEvent::Action { verb, action, frame } => {
                let name = &model.actions[action].name;
                match verb {
                    Verb::Start => format!("{name} starts{}", at_speed(mem::replace(&mut speed, Speed::NORMAL))),
                    Verb::Mark(mark) => format!("{name} has its {} at frame {frame}", model.marks[mark]),
                    Verb::Done => format!("{name} is done at frame {frame}"),
                    Verb::Fail => format!("{name} fails at frame {frame}"),
                    Verb::Cancel => format!("{name} is cancelled at frame {frame}"),
                }
            }
        })
    });
    words.reduce(|all, next| format!("{all}, {next}"))
}
