//! Hand-written `match` state machines. Each state folds its reasons to leave into one branch.

use super::body::{ATTACKS, Body, DETECTION_RANGE};
use super::{Decide, Tick};
use crate::game::Action;

/// `TreeBoss`: one attack never interrupts another, and a finished action is followed on the next tick.
#[derive(Default)]
pub struct TreeMachine;

/// `PatternBoss`: a stronger attack interrupts a weaker, and a finished action is followed at once.
#[derive(Default)]
pub struct PatternMachine;

impl Decide for TreeMachine {
    #[inline]
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        match body.action {
            Some(action) if !gives_way::<false>(body, action, tick.now) => carry_on(body, action, tick),
            _ => choose(body, tick),
        }
    }
}

impl Decide for PatternMachine {
    #[inline]
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        if let Some(action) = body.action
            && !gives_way::<true>(body, action, tick.now)
        {
            carry_on(body, action, tick);
            if body.action.is_some() {
                return;
            }
        }
        choose(body, tick);
    }
}

/// Whether something more urgent ends the running action.
#[inline(always)]
pub fn gives_way<const ATTACKS_INTERRUPT: bool>(body: &Body, action: Action, now: u32) -> bool {
    match action {
        Action::Die => false,
        Action::Stagger => body.is_dead(),
        Action::Enrage => body.is_dead() | body.is_hurt(),
        Action::Chase => body.is_upset() | (body.usable_attacks(now) != 0) | (body.distance > DETECTION_RANGE),
        Action::Idle => body.is_upset() | (body.distance <= DETECTION_RANGE),
        attack => {
            let stronger = (1 << (attack as u32 - Action::Crush as u32)) - 1;
            let outranked = ATTACKS_INTERRUPT && body.usable_attacks(now) & stronger != 0;
            body.is_dead() | (!body.is_locked(attack, now) & (body.is_upset() | outranked))
        }
    }
}

#[inline(always)]
fn carry_on(body: &mut Body, action: Action, tick: &mut Tick) {
    match action {
        Action::Chase => body.chase(),
        Action::Idle => {}
        _ if body.is_played_out(action, tick.now) => body.stop(tick),
        _ => {}
    }
}

#[inline]
fn choose(body: &mut Body, tick: &mut Tick) {
    let attack = body.usable_attacks(tick.now).trailing_zeros() as usize;
    let action = if body.is_dead() {
        Action::Die
    } else if body.is_hurt() {
        Action::Stagger
    } else if body.is_furious() {
        Action::Enrage
    } else if let Some(&(action, _, cooldown)) = ATTACKS.get(attack) {
        body.cooldown_ends[attack] = tick.now + cooldown;
        action
    } else if body.distance <= DETECTION_RANGE {
        Action::Chase
    } else {
        Action::Idle
    };
    body.start(action, tick);
}
