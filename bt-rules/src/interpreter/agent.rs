//! An agent that has everything of its own: its program, its variables and its brain.

use alloc::sync::Arc;

use super::brain::{Brain, Playing};
use super::host::{Context, Host, Output};
use super::migration::Migration;
use super::program::Program;
use super::variables::Variables;
use crate::Status;
use crate::random::agent_seed;

#[derive(Clone, Debug)]
pub struct Agent {
    pub program: Arc<Program>,
    /// See [`agent_seed`].
    pub seed: u32,
    /// The number of its next tick.
    pub now: u32,
    pub despawned: bool,
    pub variables: Variables,
    pub brain: Brain,
}

impl Agent {
    pub fn new(program: &Arc<Program>, seed: u64) -> Self {
        let (variables, brain) = (Variables::new(program), Brain::new(program));
        Self { program: program.clone(), seed: agent_seed(seed), now: 0, despawned: false, variables, brain }
    }

    pub fn playing(&self) -> impl Iterator<Item = Playing> {
        self.brain.playing(&self.program, self.now)
    }

    /// Writes to `group` variables stay in `out`. An agent that is a pack of one [applies](super::Write::apply) them
    /// itself.
    pub fn tick(&mut self, host: &mut impl Host, out: &mut Output) -> Status {
        self.tick_as(false, host, out)
    }

    /// [`tick`](Self::tick), with [`Context::is_leaving`] as given.
    pub fn tick_as(&mut self, is_leaving: bool, host: &mut impl Host, out: &mut Output) -> Status {
        let tick = |brain: &mut Brain, cx: &mut Context, out: &mut Output| {
            cx.is_leaving = is_leaving;
            let (first_event, status) = (out.events.len(), brain.tick(cx, host, out));
            cx.variables.share_changes(out);
            cx.now = cx.now.wrapping_add(1);
            cx.variables.settle(cx.program, brain.flags(cx.program, cx.now), first_event, out);
            status
        };
        self.step(out, tick).unwrap_or(Status::Failure)
    }

    /// Halts what runs, whatever its lock.
    pub fn halt(&mut self, host: &mut impl Host, out: &mut Output) {
        self.step(out, |brain, cx, out| brain.halt(cx, host, out));
    }

    pub fn despawn(&mut self, host: &mut impl Host, out: &mut Output) {
        self.step(out, |brain, cx, out| brain.despawn(cx, host, out));
    }

    /// Moves to a program of edited sheets at once, and with nothing carried. What has no place there is dropped, with
    /// no event. Variables stay by their positions.
    pub fn move_to(&mut self, program: &Arc<Program>) {
        let (old, new, variables) = (&*self.program, &**program, &mut self.variables);
        for values in [&mut variables.values, &mut variables.previous] {
            values.truncate(new.defaults.len());
            values.extend_from_slice(&new.defaults[values.len()..]);
        }
        let groups = old.model.cooldown_groups.iter().zip(&variables.cooldown_groups);
        let timer = |name| groups.clone().find(|it| it.0 == name).map_or(0, |(_, &until)| until);
        variables.cooldown_groups = new.model.cooldown_groups.iter().map(timer).collect();
        self.brain.migrate_now(&Migration::new(old, new), [old, new], variables);
        self.program = program.clone();
    }

    /// `None` if it has despawned.
    #[inline]
    fn step<T>(
        &mut self,
        out: &mut Output,
        step: impl FnOnce(&mut Brain, &mut Context, &mut Output) -> T,
    ) -> Option<T> {
        (!self.despawned).then(|| {
            let mut cx = Context::new(&self.program, self.seed, self.now, &mut self.variables);
            let result = step(&mut self.brain, &mut cx, out);
            cx.variables.share_changes(out);
            (self.now, self.despawned) = (cx.now, cx.despawning);
            result
        })
    }
}
