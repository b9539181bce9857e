//! What became of one node on one tick.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Running,
    Success,
    Failure,
    Cancelled,
    /// It would run, but for a lock.
    Waiting,
    /// It is ready, and another pattern goes first.
    Passed,
    /// It is not ready.
    Blocked,
    Unreached,
}

/// The words are `text`, the distance from the present tick to `clock`, and `tail`. So a countdown is one verdict
/// and not one for every tick.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Verdict {
    pub state: State,
    /// Whether a lock is holding up a change here.
    #[serde(skip)]
    pub held: bool,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    tail: String,
}

impl Verdict {
    pub(super) fn new(state: State, text: impl Into<String>) -> Self {
        Self { state, held: state == State::Waiting, text: text.into(), clock: None, tail: String::new() }
    }

    pub(super) fn counting(self, clock: u32, tail: &str) -> Self {
        Self { clock: Some(clock), tail: tail.into(), ..self }
    }

    pub(super) fn countdown(timer: &str, until: u32) -> Self {
        Self::new(State::Blocked, format!("{timer}, ")).counting(until, " ticks left")
    }

    pub(super) fn then(mut self, more: &str) -> Self {
        if self.clock.is_some() { &mut self.tail } else { &mut self.text }.push_str(more);
        self
    }

    pub fn sentence(&self, subject: &str, tick: u32) -> String {
        let Self { text, tail, .. } = self;
        let colon = if self.state == State::Blocked { ":" } else { "" };
        match self.clock.map(|clock| clock.abs_diff(tick)) {
            Some(1) => format!("{subject}{colon} {text}1{}", tail.replacen(" ticks", " tick", 1)),
            Some(count) => format!("{subject}{colon} {text}{count}{tail}"),
            None => format!("{subject}{colon} {text}"),
        }
    }
}
