//! The tree as engines keep it: one array of nodes that all agents share, and for each agent only its running leaf.

use std::sync::LazyLock;

use bt_runtime::Status;

use super::body::{ATTACK_RANGE, ATTACKS, Body, DETECTION_RANGE};
use super::{Decide, Tick};
use crate::game::Action;

#[derive(Clone, Copy)]
enum Kind {
    /// A sequence or a selector, by the status on which it moves on.
    Chain(Status),
    /// The same, reactive, with this many of its first children ignoring locks.
    Reactive(Status, u8),
    /// That of this attack.
    Cooldown(u8),
    IsDead,
    IsHurt,
    IsFurious,
    Within(f32),
    Play(Action),
}

/// A node is followed by its children.
#[derive(Clone, Copy)]
struct Node {
    kind: Kind,
    /// How many nodes its branch has.
    size: u8,
}

static TREE: LazyLock<Vec<Node>> = LazyLock::new(|| {
    let node = |kind, children: &[Vec<Node>]| {
        let below = children.concat();
        [vec![Node { kind, size: below.len() as u8 + 1 }], below].concat()
    };
    let play = |action| node(Kind::Play(action), &[]);
    let guarded = |guard, child| node(Kind::Chain(Status::Success), &[node(guard, &[]), child]);
    let attack =
        |(index, (action, reach, _))| node(Kind::Cooldown(index), &[guarded(Kind::Within(reach), play(action))]);
    let attacks = node(Kind::Chain(Status::Failure), &Vec::from_iter((0..).zip(ATTACKS).map(attack)));
    let branches = [
        guarded(Kind::IsDead, play(Action::Die)),
        guarded(Kind::IsHurt, play(Action::Stagger)),
        guarded(Kind::IsFurious, play(Action::Enrage)),
        guarded(Kind::Within(ATTACK_RANGE), attacks),
        node(Kind::Reactive(Status::Success, 0), &[node(Kind::Within(DETECTION_RANGE), &[]), play(Action::Chase)]),
        play(Action::Idle),
    ];
    node(Kind::Reactive(Status::Failure, 1), &branches)
});

/// `TreeBoss`.
#[derive(Default)]
pub struct Flat {
    /// The running leaf, or 0.
    running: u8,
}

impl Decide for Flat {
    #[inline]
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        let mut walk = Walk { tree: &TREE, was_running: self.running.into(), running: 0, body, tick };
        walk.branch(0);
        self.running = walk.running as u8;
    }
}

struct Walk<'a> {
    tree: &'a [Node],
    was_running: usize,
    running: usize,
    body: &'a mut Body,
    tick: &'a mut Tick,
}

impl Walk<'_> {
    /// Leaves need no call of their own.
    #[inline(always)]
    fn node(&mut self, at: usize) -> Status {
        let holds = match self.tree[at].kind {
            Kind::IsDead => self.body.is_dead(),
            Kind::IsHurt => self.body.is_hurt(),
            Kind::IsFurious => self.body.is_furious(),
            Kind::Within(range) => self.body.distance <= range,
            Kind::Play(action) if self.body.play(action, self.tick) => {
                self.running = at;
                return Status::Running;
            }
            Kind::Play(_) => true,
            _ => return self.branch(at),
        };
        if holds { Status::Success } else { Status::Failure }
    }

    fn branch(&mut self, at: usize) -> Status {
        let (end, now) = (at + usize::from(self.tree[at].size), self.tick.now);
        let resumes = (at + 1..end).contains(&self.was_running);
        let (moves_on, skips, forced) = match self.tree[at].kind {
            Kind::Cooldown(_) if resumes => return self.node(at + 1),
            Kind::Cooldown(attack) => return self.enter_cooldown(at, attack.into()),
            Kind::Chain(moves_on) => (moves_on, resumes, 0),
            Kind::Reactive(moves_on, forced) => {
                (moves_on, resumes && self.body.action.is_some_and(|action| self.body.is_locked(action, now)), forced)
            }
            _ => unreachable!("a leaf is no branch"),
        };
        let (mut child, mut number) = (at + 1, 0);
        while child < end {
            let next = child + usize::from(self.tree[child].size);
            if !(skips && number >= forced && next <= self.was_running) {
                let status = self.node(child);
                if status != moves_on {
                    return status;
                }
            }
            (child, number) = (next, number + 1);
        }
        moves_on
    }

    fn enter_cooldown(&mut self, at: usize, attack: usize) -> Status {
        if self.tick.now < self.body.cooldown_ends[attack] {
            return Status::Failure;
        }
        let status = self.node(at + 1);
        if status != Status::Failure {
            self.body.cooldown_ends[attack] = self.tick.now + ATTACKS[attack].2;
        }
        status
    }
}
