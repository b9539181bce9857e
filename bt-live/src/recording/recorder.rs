//! Writes a recording, whole or as a ring of its last ticks.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

use bt_rules::interpreter::{Agent, Blackboard, Event, Program, Word};
use bt_rules::model::Model;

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
    /// By their numbers, those that a save or a later take may need.
    models: BTreeMap<usize, Arc<Model>>,
    next_number: usize,
    /// Without a ring: the first number that hasn't been given out, once the header has.
    first_unsaved: Option<usize>,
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
    variables: Vec<Word>,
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
            models: BTreeMap::new(),
            next_number: 0,
            first_unsaved: None,
            takes: BTreeMap::new(),
            step: Step { kind: StepKind::Tick, writes: Vec::new(), answers: Vec::new(), events: Vec::new() },
        }
    }

    /// Goes before each step of an agent, and gives the list for its answers. `whole` is called as a take begins.
    pub fn begin_step(
        &mut self,
        id: u64,
        program: &Arc<Program>,
        variables: &impl Blackboard,
        whole: impl FnOnce() -> Agent,
    ) -> &mut Vec<Answer> {
        let open = self.takes.get(&id).filter(|take| Arc::ptr_eq(&take.program, program));
        self.step.writes.clear();
        for (variable, &before) in open.iter().flat_map(|take| take.variables.iter().enumerate()) {
            let now = variables.value(variable);
            self.step
                .writes
                .extend((now != before).then(|| (variable, now.constant(program.model.variables[variable].ty))));
        }
        if !open.is_some_and(|take| take.is_in_segment) {
            let (repeated, sheets, agent) = (open.is_some(), self.number(&program.model), whole());
            let (monster, variables) = (program.monster, agent.variables.iter().map(|&it| it.into()).collect());
            self.frame.push(&Entry::Begin { agent: id, sheets, monster, repeated, state: State::of(agent).into() });
            self.takes.insert(id, OpenTake { program: program.clone(), variables, is_in_segment: true });
        }
        self.step.answers.clear();
        &mut self.step.answers
    }

    pub fn end_step(
        &mut self,
        id: u64,
        variables: &impl Blackboard,
        kind: StepKind,
        events: impl Iterator<Item = Event>,
    ) {
        self.step.kind = kind;
        self.step.events.clear();
        self.step.events.extend(events);
        self.frame.push(&Entry::Step { agent: id, step: Cow::Borrowed(&self.step) });
        if let Some(take) = self.takes.get_mut(&id) {
            take.variables.iter_mut().enumerate().for_each(|(variable, value)| *value = variables.value(variable));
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
                self.models.retain(|number, _| self.closed.iter().any(|segment| segment.models.contains(number)));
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
        let saved = self.first_unsaved.replace(self.next_number);
        let file = if saved.is_some() { Vec::new() } else { format::header() };
        let mut file = self.with_models(file, saved.unwrap_or(0)..self.next_number);
        self.models.retain(|_, model| Arc::strong_count(model) > 1);
        self.segment.models.clear();
        file.append(&mut self.segment.frames);
        file
    }

    fn with_models(&self, mut file: Vec<u8>, numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let mut frame = OpenFrame::default();
        for number in numbers {
            frame.push(&Entry::Sheets { number, model: Box::new(Cow::Borrowed(&self.models[&number])) });
        }
        frame.close(self.now, &mut file);
        file
    }

    fn number(&mut self, model: &Arc<Model>) -> usize {
        let number = self.models.iter().find(|it| Arc::ptr_eq(it.1, model)).map_or(self.next_number, |it| *it.0);
        if number == self.next_number {
            self.models.insert(number, model.clone());
            self.next_number += 1;
        }
        self.segment.models.insert(number);
        number
    }
}
