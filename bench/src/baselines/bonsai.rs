//! bonsai-bt at its fastest. It clones a subtree whenever it enters one, so this tree is flat and is not walked while
//! an action runs: the running leaf polls for interrupts, and ends the tree when there is one.

use bonsai_bt::{BT, Behavior, Event, Status, UpdateArgs};

use super::body::{ATTACKS, Body, DETECTION_RANGE};
use super::machine::gives_way;
use super::{Decide, Tick};
use crate::game::Action;

#[derive(Clone, Copy)]
enum Leaf {
    IsDead,
    IsHurt,
    IsFurious,
    /// Also starts the cooldown.
    Claim(u8),
    InSight,
    Play(Action),
}

/// `TreeBoss`.
pub struct Bonsai(BT<Leaf, ()>);

impl Default for Bonsai {
    fn default() -> Self {
        let reactions =
            [(Leaf::IsDead, Action::Die), (Leaf::IsHurt, Action::Stagger), (Leaf::IsFurious, Action::Enrage)];
        let attacks = (0..).zip(ATTACKS).map(|(index, (action, ..))| (Leaf::Claim(index), action));
        let guarded = reactions.into_iter().chain(attacks).chain([(Leaf::InSight, Action::Chase)]);
        let branch =
            |(guard, action)| Behavior::Sequence(vec![Behavior::Action(guard), Behavior::Action(Leaf::Play(action))]);
        let branches = guarded.map(branch).chain([Behavior::Action(Leaf::Play(Action::Idle))]);
        Self(BT::new(Behavior::Select(branches.collect()), ()))
    }
}

impl Decide for Bonsai {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        let update: Event = UpdateArgs { dt: 1.0 }.into();
        loop {
            let mut interrupted = false;
            self.0.tick(&update, &mut |args, ()| (visit(*args.action, body, tick, &mut interrupted), args.dt));
            if self.0.is_finished() {
                self.0.reset_bt();
            }
            if !interrupted {
                break;
            }
        }
    }
}

#[inline]
fn visit(leaf: Leaf, body: &mut Body, tick: &mut Tick, interrupted: &mut bool) -> Status {
    let holds = match leaf {
        Leaf::IsDead => body.is_dead(),
        Leaf::IsHurt => body.is_hurt(),
        Leaf::IsFurious => body.is_furious(),
        Leaf::InSight => body.distance <= DETECTION_RANGE,
        Leaf::Claim(attack) => {
            let attack = usize::from(attack);
            let usable = body.can_use(attack, tick.now);
            if usable {
                body.cooldown_ends[attack] = tick.now + ATTACKS[attack].2;
            }
            usable
        }
        Leaf::Play(action) => {
            *interrupted = body.action == Some(action) && gives_way::<false>(body, action, tick.now);
            return if !*interrupted && body.play(action, tick) { Status::Running } else { Status::Success };
        }
    };
    if holds { Status::Success } else { Status::Failure }
}
