//! An agent that the interpreter ticks, because a patch has changed its rules or because it is recorded.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_live::patch::Change;
use bt_live::recording::{Recorder, StepKind};
use bt_rules::interpreter::{Agent, Brain, Host, Output};
use bt_rules::model::Constant;

use super::Sheets;
use super::caller::Caller;
use super::convert::{RustTrees, compiled_event, compiled_write, load_brain, save_brain};
use crate::context::Header;
use crate::{Event, Events, Named, Playable, Roster, Status};

/// All that it has besides its blackboard.
#[derive(Clone)]
pub struct Interpreted<G: Roster> {
    pub monster: G::Monster,
    pub header: Header,
    pub despawned: bool,
    /// Those that it plays.
    pub(super) sheets: &'static Sheets<G>,
    /// The same, unless it has to play a lock out first.
    pub(super) latest: &'static Sheets<G>,
    brain: Brain,
    pub(super) extras: Vec<Constant>,
    /// Whether its compiled tree could go on from here.
    pub fits_build: bool,
}

/// The one `Agent` that a world's interpreted agents take turns in, from the first on.
pub struct Interpreter(Option<Turn>);

pub(super) struct Turn {
    pub agent: Agent,
    pub out: Output,
    bytes: Vec<u8>,
}

/// What a step needs besides the agent.
pub struct Surroundings<'a, G: Roster, L> {
    pub leaves: &'a L,
    pub pack_size: i32,
    pub out: &'a mut Events<G>,
    pub recorder: Option<&'a mut Recorder>,
}

impl Interpreter {
    pub fn new() -> Self {
        Self(None)
    }
}

impl Turn {
    fn play(&mut self, kind: Option<StepKind>, host: &mut impl Host) -> Status {
        match kind {
            Some(StepKind::Tick) => return self.agent.tick(host, &mut self.out),
            Some(StepKind::Despawn) => self.agent.despawn(host, &mut self.out),
            Some(StepKind::Halt) => self.agent.halt(host, &mut self.out),
            None => self.agent.finish_reload(host, &mut self.out),
        }
        Status::Failure
    }
}

impl<G: Roster> Interpreted<G> {
    /// With nothing running, and no timer started.
    pub fn new(sheets: &'static Sheets<G>, monster: G::Monster, header: Header) -> Self {
        let (brain, fits_build) = (Brain::new(sheets.program(monster)), sheets.change(monster) != Change::Rules);
        Self { monster, header, despawned: false, sheets, latest: sheets, brain, extras: Vec::new(), fits_build }
    }

    /// Takes over from the compiled tree, which plays the monster under `sheets`.
    pub fn from_compiled(
        sheets: &'static Sheets<G>,
        (monster, header, brain): (G::Monster, Header, &G::AnyBrain),
        interpreter: &mut Interpreter,
    ) -> Self {
        let mut this = Self::new(sheets, monster, header);
        let turn = this.enter(interpreter);
        save_brain::<G>(brain, &mut turn.bytes);
        let loaded = turn.agent.load_brain_with(&turn.bytes, Some(&RustTrees::of::<G>()));
        this.leave(&mut turn.agent);
        loaded.expect("the interpreter reads the state of a compiled tree");
        this
    }

    /// The brain with which the compiled tree can take over, if it can.
    pub fn compiled_brain(&mut self, interpreter: &mut Interpreter) -> Option<G::AnyBrain> {
        let save = |agent: &mut Agent| agent.save_brain_with(Some(&RustTrees::of::<G>()));
        let bytes = self.fits_build.then(|| self.with_brain(interpreter, save))?;
        load_brain::<G>(self.monster, &bytes)
    }

    pub fn reload(
        &mut self,
        sheets: &'static Sheets<G>,
        blackboard: &mut G::Blackboard,
        interpreter: &mut Interpreter,
    ) {
        let program = sheets.program(self.monster);
        self.latest = sheets;
        self.with_variables(blackboard, 1, interpreter, |it, _| it.agent.reload(program));
    }

    /// Writes to group variables stay in `around.out`.
    pub fn step<L>(
        &mut self,
        kind: StepKind,
        blackboard: &mut G::Blackboard,
        interpreter: &mut Interpreter,
        around: &mut Surroundings<G, L>,
    ) -> Status
    where
        G: Playable<L>,
    {
        // On its own, so that one step has one set of sheets.
        if kind == StepKind::Tick && !self.sheets.is(self.latest) {
            self.play(None, blackboard, interpreter, around);
        }
        if self.despawned { Status::Failure } else { self.play(Some(kind), blackboard, interpreter, around) }
    }

    pub fn why<L>(mut self, mut blackboard: G::Blackboard, leaves: &L, pack_size: i32) -> String
    where
        G: Playable<L>,
    {
        let (id, sheets, stats) = (self.header.id, self.sheets, self.stats());
        let mut interpreter = Interpreter::new();
        self.with_variables(&mut blackboard, pack_size, &mut interpreter, |it, blackboard| {
            bt_live::why(&it.agent, &mut Caller::<G, L, false> { id, sheets, stats, leaves, blackboard, answers: None })
        })
    }

    pub(super) fn stats(&self) -> &'static G::Stats {
        &self.latest.stats[self.monster.index()]
    }

    /// `None` only finishes a reload.
    fn play<L>(
        &mut self,
        kind: Option<StepKind>,
        blackboard: &mut G::Blackboard,
        interpreter: &mut Interpreter,
        around: &mut Surroundings<G, L>,
    ) -> Status
    where
        G: Playable<L>,
    {
        let (id, sheets, stats, leaves) = (self.header.id, self.sheets, self.stats(), around.leaves);
        self.with_variables(blackboard, around.pack_size, interpreter, |it, blackboard| {
            let answers = around.recorder.as_mut().map(|recorder| recorder.begin_step(id.to_bits(), &it.agent));
            let status = if const { G::USES_RUST } && answers.is_some() {
                it.play(kind, &mut Caller::<G, L, true> { id, sheets, stats, leaves, blackboard, answers })
            } else {
                it.play(kind, &mut Caller::<G, L, false> { id, sheets, stats, leaves, blackboard, answers })
            };
            let Turn { agent, out, .. } = it;
            if let Some(recorder) = &mut around.recorder
                && (kind.is_some() || !out.events.is_empty())
            {
                recorder.end_step(id.to_bits(), agent, kind.unwrap_or(StepKind::Halt), &out.events);
            }
            around.out.events.extend(out.events.drain(..).map(|event| Event::new(id, compiled_event(event))));
            around.out.writes.extend(out.writes.drain(..).map(|write| (id, compiled_write(write))));
            status
        })
    }

    pub(super) fn with_variables<T>(
        &mut self,
        blackboard: &mut G::Blackboard,
        pack_size: i32,
        interpreter: &mut Interpreter,
        work: impl FnOnce(&mut Turn, &mut G::Blackboard) -> T,
    ) -> T {
        let turn = self.enter(interpreter);
        self.sheets.fields.load::<G>(blackboard, &self.extras, pack_size, &mut turn.agent);
        let result = work(turn, blackboard);
        self.leave(&mut turn.agent);
        self.sheets.fields.store::<G>(&turn.agent, blackboard, &mut self.extras);
        result
    }

    /// `work` must leave the agent's variables alone, which are not this one's.
    pub(super) fn with_brain<T>(&mut self, interpreter: &mut Interpreter, work: impl FnOnce(&mut Agent) -> T) -> T {
        let agent = &mut self.enter(interpreter).agent;
        let result = work(agent);
        self.leave(agent);
        result
    }

    fn enter<'a>(&mut self, interpreter: &'a mut Interpreter) -> &'a mut Turn {
        let first = || Turn {
            agent: Agent::new(self.sheets.program(self.monster), 0),
            out: Output::default(),
            bytes: Vec::new(),
        };
        let turn = interpreter.0.get_or_insert_with(first);
        turn.agent.swap_brain(&mut self.brain);
        (turn.agent.seed, turn.agent.now, turn.agent.despawned) = (self.header.seed, self.header.now, self.despawned);
        turn
    }

    fn leave(&mut self, agent: &mut Agent) {
        (self.header.now, self.despawned) = (agent.now, agent.despawned);
        if Arc::ptr_eq(&agent.program().model, &self.latest.model) {
            self.sheets = self.latest;
        }
        self.fits_build = self.latest.change(self.monster) != Change::Rules && !agent.is_carrying();
        agent.swap_brain(&mut self.brain);
    }
}
