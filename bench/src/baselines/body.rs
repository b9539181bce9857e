//! A boss's variables and the one action that it plays, which every baseline needs whatever decides for it.

use bt_runtime::{AgentId, Event, EventKind};

use super::Tick;
use crate::game::Action;

const MAX_HP: i32 = 1000;
pub const ATTACK_RANGE: f32 = 5.0;
pub const DETECTION_RANGE: f32 = 15.0;

/// Strongest first, with reach and cooldown.
pub const ATTACKS: [(Action, f32, u32); 4] =
    [(Action::Crush, 2.0, 300), (Action::Slam, 3.0, 180), (Action::Swing, 4.0, 120), (Action::Jab, 5.0, 60)];

/// The length and the minimum frame of each action, in sheet order.
const FRAMES: [(u32, u32); 9] =
    [(20, 20), (12, 0), (30, 0), (60, 25), (45, 18), (30, 12), (20, 8), (u32::MAX, 0), (u32::MAX, 0)];

pub struct Body {
    id: u32,
    pub hp: i32,
    pub previous_hp: i32,
    pub distance: f32,
    started: u32,
    pub cooldown_ends: [u32; 4],
    pub action: Option<Action>,
    enraged: bool,
}

impl Body {
    pub fn new(id: u32) -> Self {
        Self {
            id,
            hp: MAX_HP,
            previous_hp: MAX_HP,
            distance: 20.0,
            started: 0,
            cooldown_ends: [0; 4],
            action: None,
            enraged: false,
        }
    }

    #[inline]
    pub fn is_dead(&self) -> bool {
        self.hp <= 0
    }

    #[inline]
    pub fn is_hurt(&self) -> bool {
        self.hp < self.previous_hp
    }

    #[inline]
    pub fn is_furious(&self) -> bool {
        (self.hp < 300) & !self.enraged
    }

    /// Whether any of the above holds, in one branch.
    #[inline]
    pub fn is_upset(&self) -> bool {
        self.is_dead() | self.is_hurt() | self.is_furious()
    }

    #[inline]
    pub fn can_use(&self, attack: usize, now: u32) -> bool {
        (self.distance <= ATTACKS[attack].1) & (now >= self.cooldown_ends[attack])
    }

    /// A bit for each attack that is in reach and off cooldown.
    #[inline]
    pub fn usable_attacks(&self, now: u32) -> u32 {
        (0..ATTACKS.len()).fold(0, |bits, attack| bits | u32::from(self.can_use(attack, now)) << attack)
    }

    #[inline]
    pub fn is_locked(&self, action: Action, now: u32) -> bool {
        now - self.started < FRAMES[action as usize].1
    }

    #[inline]
    pub fn is_played_out(&self, action: Action, now: u32) -> bool {
        now - self.started >= FRAMES[action as usize].0
    }

    /// Ends what plays, and plays the first frame of `action`.
    #[inline]
    pub fn start(&mut self, action: Action, tick: &mut Tick) {
        self.stop(tick);
        (self.action, self.started) = (Some(action), tick.now);
        self.emit(EventKind::Start { action }, tick);
        if action == Action::Chase {
            self.chase();
        }
    }

    #[inline]
    pub fn stop(&mut self, tick: &mut Tick) {
        let Some(action) = self.action.take() else { return };
        let frame = tick.now - self.started;
        if !self.is_played_out(action, tick.now) {
            return self.emit(EventKind::Cancel { action, frame }, tick);
        }
        self.emit(EventKind::Done { action, frame }, tick);
        match action {
            Action::Die => (self.hp, self.distance, self.enraged) = (MAX_HP, 20.0, false),
            Action::Enrage => self.enraged = true,
            _ => {}
        }
    }

    /// Starts `action` or plays its next frame. False once it is done.
    #[inline]
    pub fn play(&mut self, action: Action, tick: &mut Tick) -> bool {
        if self.action != Some(action) {
            self.start(action, tick);
        } else if self.is_played_out(action, tick.now) {
            self.stop(tick);
        } else if action == Action::Chase {
            self.chase();
        }
        self.action.is_some()
    }

    #[inline]
    pub fn chase(&mut self) {
        self.distance = if self.distance > 0.75 { self.distance - 0.75 } else { 0.0 };
    }

    #[inline]
    fn emit(&self, kind: EventKind<crate::game::Game>, tick: &mut Tick) {
        tick.events.push(Event::new(AgentId::from_bits(self.id.into()), kind));
    }
}
