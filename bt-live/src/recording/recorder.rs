//! Writes a recording, whole or as a ring of its last ticks.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

use bt_rules::interpreter::{Agent, Event, Program};
use bt_rules::model::{Constant, Model};

use super::format::{self, Entry, OpenFrame};
use super::state::State;
use super::{Answer, Step, StepKind};

/// A ring holds one more segment than this, so up to a quarter more ticks than it was asked for.
const SEGMENTS: u64 = 4;

pub struct Recorder {
    /// How many ticks a segment of the ring has. Without a ring, there is one segment that never ends.
    segment_ticks: Option<u64>,
    /// Those before `segment`, oldest first.
    closed: VecDeque<Segment>,
    segment: Segment,
    frame: OpenFrame,
    /// The number of the world's next tick.
    now: u64,
    /// A model's number is its position.
    models: Vec<Arc<Model>>,
    /// Without a ring: how many of them have been given out, once the header has.
    models_saved: Option<usize>,
    takes: BTreeMap<u64, OpenTake>,
    step: Step,
}

/// Frames that can be read without those before them.
#[derive(Default)]
struct Segment {
    ticks: u64,
    frames: Vec<u8>,
    models: BTreeSet<usize>,
}

struct OpenTake {
    program: Arc<Program>,
    /// As the last step left them.
    variables: Vec<Constant>,
    is_in_segment: bool,
}

impl Recorder {
    /// Keeps at least the last `ticks`, or else everything until it is [saved](Self::save).
    pub fn new(now: u64, ticks: Option<u64>) -> Self {
        Self {
            segment_ticks: ticks.map(|ticks| ticks.div_ceil(SEGMENTS).max(1)),
            closed: VecDeque::new(),
            segment: Segment::default(),
            frame: OpenFrame::default(),
            now,
            models: Vec::new(),
            models_saved: None,
            takes: BTreeMap::new(),
            step: Step { kind: StepKind::Tick, writes: Vec::new(), answers: Vec::new(), events: Vec::new() },
        }
    }

    /// Goes before each step of an agent. Gives the list for the answers of that step.
    pub fn begin_step(&mut self, id: u64, agent: &Agent) -> &mut Vec<Answer> {
        let program = agent.program();
        let open = self.takes.get(&id).filter(|take| Arc::ptr_eq(&take.program, program));
        self.step.writes.clear();
        if let Some(take) = open {
            let values = agent.variables.iter().zip(&take.variables).enumerate();
            let written = values.filter(|(_, (now, before))| !is_identical(**now, **before));
            self.step.writes.extend(written.map(|(variable, (&now, _))| (variable, now)));
        }
        if !open.is_some_and(|take| take.is_in_segment) {
            let (repeated, sheets) = (open.is_some(), self.number(&program.model));
            let (monster, state) = (program.monster, State::of(agent).into());
            self.frame.push(&Entry::Begin { agent: id, sheets, monster, repeated, state });
            let variables = agent.variables.clone();
            self.takes.insert(id, OpenTake { program: program.clone(), variables, is_in_segment: true });
        }
        self.step.answers.clear();
        &mut self.step.answers
    }

    pub fn end_step(&mut self, id: u64, agent: &Agent, kind: StepKind, events: &[Event]) {
        self.step.kind = kind;
        events.clone_into(&mut self.step.events);
        self.frame.push(&Entry::Step { agent: id, step: Cow::Borrowed(&self.step) });
        if let Some(take) = self.takes.get_mut(&id) {
            take.variables.clone_from(&agent.variables);
        }
    }

    /// If the agent has another step, that begins a new take.
    pub fn end_take(&mut self, id: u64) {
        self.takes.remove(&id);
    }

    /// Follows each tick of the world.
    pub fn end_tick(&mut self) {
        self.frame.close(self.now, &mut self.segment.frames);
        self.now += 1;
        self.segment.ticks += 1;
        if Some(self.segment.ticks) == self.segment_ticks {
            self.closed.push_back(mem::take(&mut self.segment));
            if self.closed.len() as u64 > SEGMENTS {
                self.closed.pop_front();
            }
            self.takes.values_mut().for_each(|take| take.is_in_segment = false);
        }
    }

    /// Of a ring, a whole file. Otherwise the part of the file that is new since the last call.
    pub fn save(&mut self) -> Vec<u8> {
        self.frame.close(self.now, &mut self.segment.frames);
        if self.segment_ticks.is_some() {
            let segments = || self.closed.iter().chain([&self.segment]);
            let models = BTreeSet::from_iter(segments().flat_map(|segment| &segment.models).copied());
            let mut file = self.with_models(format::header(), models);
            segments().for_each(|segment| file.extend(&segment.frames));
            return file;
        }
        let saved = self.models_saved.replace(self.models.len());
        let file = if saved.is_some() { Vec::new() } else { format::header() };
        let mut file = self.with_models(file, saved.unwrap_or(0)..self.models.len());
        file.append(&mut self.segment.frames);
        file
    }

    fn with_models(&self, mut file: Vec<u8>, numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let mut frame = OpenFrame::default();
        for number in numbers {
            frame.push(&Entry::Sheets { number, model: Box::new(Cow::Borrowed(&self.models[number])) });
        }
        frame.close(self.now, &mut file);
        file
    }

    fn number(&mut self, model: &Arc<Model>) -> usize {
        let number = self.models.iter().position(|it| Arc::ptr_eq(it, model)).unwrap_or_else(|| {
            self.models.push(model.clone());
            self.models.len() - 1
        });
        self.segment.models.insert(number);
        number
    }
}

/// Unlike `==`, it tells 0 from -0 and finds a NaN like itself.
fn is_identical(a: Constant, b: Constant) -> bool {
    if let (Constant::Float(a), Constant::Float(b)) = (a, b) { a.to_bits() == b.to_bits() } else { a == b }
}
