//! A classic tree: each agent owns a `Box<dyn Node>` for each node.

use bt_runtime::Status;

use super::body::{ATTACK_RANGE, ATTACKS, Body, DETECTION_RANGE};
use super::{Decide, Tick};
use crate::game::Action;

trait Node: Send {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) -> Status;

    /// Forgets where it was. The body ends the action itself, when the next one starts.
    fn halt(&mut self) {}
}

/// `TreeBoss`.
pub struct Boxed(Box<dyn Node>);

impl Default for Boxed {
    fn default() -> Self {
        let attacks = ATTACKS.map(|(action, reach, ticks)| -> Box<dyn Node> {
            let child = guarded(move |body| body.distance <= reach, play(action));
            Box::new(Cooldown { ticks, end: 0, running: false, child })
        });
        let attacks = Box::new(Chain { moves_on: Status::Failure, next: 0, children: attacks.into() });
        let in_sight = Box::new(Check(|body: &Body| body.distance <= DETECTION_RANGE));
        let chase = Reactive {
            moves_on: Status::Success,
            forced: 0,
            running: None,
            children: vec![in_sight, play(Action::Chase)],
        };
        let children = vec![
            guarded(Body::is_dead, play(Action::Die)),
            guarded(Body::is_hurt, play(Action::Stagger)),
            guarded(Body::is_furious, play(Action::Enrage)),
            guarded(|body| body.distance <= ATTACK_RANGE, attacks),
            Box::new(chase),
            play(Action::Idle),
        ];
        Self(Box::new(Reactive { moves_on: Status::Failure, forced: 1, running: None, children }))
    }
}

impl Decide for Boxed {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        self.0.tick(body, tick);
    }
}

fn guarded(guard: impl Fn(&Body) -> bool + Send + 'static, child: Box<dyn Node>) -> Box<dyn Node> {
    Box::new(Chain { moves_on: Status::Success, next: 0, children: vec![Box::new(Check(guard)), child] })
}

fn play(action: Action) -> Box<dyn Node> {
    Box::new(Play(action))
}

struct Check<F>(F);

impl<F: Fn(&Body) -> bool + Send> Node for Check<F> {
    fn tick(&mut self, body: &mut Body, _: &mut Tick) -> Status {
        if self.0(body) { Status::Success } else { Status::Failure }
    }
}

struct Play(Action);

impl Node for Play {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) -> Status {
        if body.play(self.0, tick) { Status::Running } else { Status::Success }
    }
}

/// A sequence or a selector.
struct Chain {
    moves_on: Status,
    next: usize,
    children: Vec<Box<dyn Node>>,
}

impl Node for Chain {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) -> Status {
        for index in std::mem::take(&mut self.next)..self.children.len() {
            let status = self.children[index].tick(body, tick);
            if status != self.moves_on {
                self.next = if status == Status::Running { index } else { 0 };
                return status;
            }
        }
        self.moves_on
    }

    fn halt(&mut self) {
        self.children[std::mem::take(&mut self.next)].halt();
    }
}

struct Reactive {
    moves_on: Status,
    /// This many of the first children ignore locks.
    forced: usize,
    running: Option<usize>,
    children: Vec<Box<dyn Node>>,
}

impl Node for Reactive {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) -> Status {
        let was = self.running.take();
        let locked = was.filter(|_| body.action.is_some_and(|action| body.is_locked(action, tick.now)));
        let skipped = self.forced..locked.unwrap_or(0);
        for index in (0..self.children.len()).filter(|index| !skipped.contains(index)) {
            let status = self.children[index].tick(body, tick);
            if status != self.moves_on {
                if let Some(later) = was.filter(|&was| was > index) {
                    self.children[later].halt();
                }
                self.running = (status == Status::Running).then_some(index);
                return status;
            }
        }
        self.moves_on
    }

    fn halt(&mut self) {
        if let Some(index) = self.running.take() {
            self.children[index].halt();
        }
    }
}

struct Cooldown {
    ticks: u32,
    end: u32,
    running: bool,
    child: Box<dyn Node>,
}

impl Node for Cooldown {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) -> Status {
        if !self.running && tick.now < self.end {
            return Status::Failure;
        }
        let status = self.child.tick(body, tick);
        if !self.running && status != Status::Failure {
            self.end = tick.now + self.ticks;
        }
        self.running = status == Status::Running;
        status
    }

    fn halt(&mut self) {
        self.running = false;
        self.child.halt();
    }
}
