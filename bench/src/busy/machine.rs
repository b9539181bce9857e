//! The raider as a hand-written `match` state machine. Each state folds its reasons to leave into one branch.

use bt_rules::random::{Draw, Lottery, mix};
use bt_runtime::{AgentId, Event, EventKind};

use super::{PACK_SIZE, is_clear, retreat};
use crate::baselines::IdTable;
use crate::games::busy::{Action, Game, Mark};
use crate::timing::Implementation;
use crate::workload::{Tally, perceive};

/// The length, the minimum frame and the cooldown of each action, in sheet order.
const TIMING: [(u32, u32, u32); 8] = [
    (20, 20, 0),
    (12, 0, 0),
    (u32::MAX, 0, 300),
    (30, 12, 60),
    (45, 18, 90),
    (40, 20, 120),
    (u32::MAX, 0, 0),
    (u32::MAX, 0, 0),
];

/// The node of the row `Thrust`, by which the generated table draws between it and `Slash`.
const DRAW_SITE: u64 = 9;

struct Raider {
    id: AgentId,
    seed: u32,
    born: u32,
    hp: i32,
    previous_hp: i32,
    distance: f32,
    started: u32,
    /// From `Retreat` to `Shoot`.
    cooldown_ends: [u32; 4],
    action: Option<Action>,
}

/// What all raiders share.
struct Scene {
    now: u32,
    /// For each pack.
    attackers: Vec<i32>,
    /// Changes to those, put off until the tick is over.
    changes: Vec<(usize, i32)>,
    events: Vec<Event<Game>>,
    /// The indexes of those that despawned on this tick.
    dead: Vec<usize>,
}

impl Raider {
    #[inline]
    fn tick(&mut self, index: usize, scene: &mut Scene) {
        let (dead, hurt) = (self.hp <= 0, self.hp < self.previous_hp);
        let Some(action) = self.action else { return self.choose(scene) };
        let (frame, (frames, min_frames, _)) = (scene.now - self.started, TIMING[action as usize]);
        let gives_way = match action {
            Action::Die => false,
            Action::Stagger => dead,
            Action::Retreat => dead | hurt,
            Action::Slash | Action::Thrust => dead | ((frame >= min_frames) & (hurt | self.can_retreat(scene))),
            Action::Shoot => dead | ((frame >= min_frames) & (hurt | self.can_retreat(scene) | self.can_strike(scene))),
            Action::Chase => dead | hurt | self.can_act(scene) | (self.distance > 15.0),
            Action::Idle => dead | hurt | (self.distance <= 15.0),
        };
        if !(gives_way | (frame >= frames)) && self.play(action, frame, scene) {
            return;
        }
        let is_done = frame >= frames || !gives_way;
        self.emit(if is_done { EventKind::Done { action, frame } } else { EventKind::Cancel { action, frame } }, scene);
        match action {
            Action::Die => {
                scene.dead.push(index);
                return self.emit(EventKind::Despawn, scene);
            }
            Action::Slash | Action::Thrust => scene.changes.push((self.pack(), -1)),
            _ => {}
        }
        self.choose(scene);
    }

    /// False if the action ends itself.
    #[inline(always)]
    fn play(&mut self, action: Action, frame: u32, scene: &mut Scene) -> bool {
        match (action, frame) {
            (Action::Retreat, _) => return !retreat(&mut self.distance),
            (Action::Chase, _) => self.distance = if self.distance > 0.25 { self.distance - 0.25 } else { 0.0 },
            (Action::Slash, 6) => self.emit(EventKind::Mark { action, frame, mark: Mark::Swing }, scene),
            (Action::Slash, 10) | (Action::Thrust, 16) | (Action::Shoot, 18) => {
                self.emit(EventKind::Mark { action, frame, mark: Mark::Hit }, scene);
            }
            _ => {}
        }
        true
    }

    #[inline]
    fn choose(&mut self, scene: &mut Scene) {
        let action = if self.hp <= 0 {
            Action::Die
        } else if self.hp < self.previous_hp {
            Action::Stagger
        } else if self.can_retreat(scene) {
            Action::Retreat
        } else if self.can_strike(scene) {
            scene.changes.push((self.pack(), 1));
            self.draw_strike(scene)
        } else if self.can_shoot(scene) {
            Action::Shoot
        } else if self.distance <= 15.0 {
            Action::Chase
        } else {
            Action::Idle
        };
        if let Some(end) = self.cooldown_ends.get_mut((action as usize).wrapping_sub(Action::Retreat as usize)) {
            *end = scene.now + TIMING[action as usize].2;
        }
        (self.action, self.started) = (Some(action), scene.now);
        self.emit(EventKind::Start { action }, scene);
        self.play(action, 0, scene);
    }

    fn draw_strike(&self, scene: &Scene) -> Action {
        let draw = || Draw(mix(mix(0, u64::from(self.seed) << 32 | u64::from(scene.now - self.born)), DRAW_SITE << 32));
        let mut lottery = Lottery::default();
        for (action, weight) in [(Action::Slash, 3.0), (Action::Thrust, 1.0)] {
            if self.is_ready(action, scene) {
                lottery.offer(action as usize, weight, draw);
            }
        }
        if lottery.winner == Some(Action::Slash as usize) { Action::Slash } else { Action::Thrust }
    }

    #[inline(always)]
    fn can_act(&self, scene: &Scene) -> bool {
        self.can_retreat(scene) | self.can_strike(scene) | self.can_shoot(scene)
    }

    #[inline(always)]
    fn can_retreat(&self, scene: &Scene) -> bool {
        (self.hp < 200) & (self.distance < 4.0) & self.is_ready(Action::Retreat, scene)
    }

    #[inline(always)]
    fn can_strike(&self, scene: &Scene) -> bool {
        let is_ready = self.is_ready(Action::Slash, scene) | self.is_ready(Action::Thrust, scene);
        (self.distance <= 3.0) & (scene.attackers[self.pack()] < 2) & is_ready
    }

    #[inline(always)]
    fn can_shoot(&self, scene: &Scene) -> bool {
        let in_range = (self.distance > 3.0) & (self.distance <= 10.0);
        (in_range & self.is_ready(Action::Shoot, scene)) && is_clear(self.id.to_bits() as u32, self.distance)
    }

    #[inline(always)]
    fn is_ready(&self, action: Action, scene: &Scene) -> bool {
        scene.now >= self.cooldown_ends[action as usize - Action::Retreat as usize]
    }

    #[inline(always)]
    fn pack(&self) -> usize {
        self.id.to_bits() as u32 as usize / PACK_SIZE
    }

    #[inline]
    fn emit(&self, kind: EventKind<Game>, scene: &mut Scene) {
        scene.events.push(Event::new(self.id, kind));
    }
}

/// Raiders in an array, with an id table, in the order that a world would keep them.
pub struct RaiderMachines {
    raiders: Vec<Raider>,
    table: IdTable,
    ids: Vec<AgentId>,
    seed: u64,
    scene: Scene,
}

impl RaiderMachines {
    /// That many, before their first tick.
    pub fn new(agents: usize) -> Self {
        let (table, ids) = IdTable::new(agents);
        let attackers = vec![0; agents.div_ceil(PACK_SIZE)];
        let scene = Scene { now: 0, attackers, changes: Vec::new(), events: Vec::new(), dead: Vec::new() };
        let mut machines = Self { raiders: Vec::new(), table, ids, seed: 0, scene };
        (0..agents).for_each(|slot| machines.spawn(slot, 0));
        machines
    }

    fn spawn(&mut self, slot: usize, born: u32) {
        self.table.0[slot].1 = self.raiders.len() as u32;
        self.ids[slot] = AgentId::from_bits(u64::from(self.table.0[slot].0) << 32 | slot as u64);
        self.raiders.push(Raider {
            id: self.ids[slot],
            seed: mix(0, self.seed) as u32,
            born,
            hp: 1000,
            previous_hp: 1000,
            distance: 20.0,
            started: 0,
            cooldown_ends: [0; 4],
            action: None,
        });
        self.seed = mix(self.seed, 1);
    }
}

impl Implementation for RaiderMachines {
    fn write_inputs(&mut self, tick: u32) {
        for (agent, &id) in (0..).zip(&self.ids) {
            if let Some(raider) = self.table.find(id).and_then(|index| self.raiders.get_mut(index)) {
                perceive(agent, tick, &mut raider.hp, &mut raider.distance);
            }
        }
    }

    fn tick(&mut self, tick: u32) {
        self.scene.now = tick;
        for (index, raider) in self.raiders.iter_mut().enumerate() {
            raider.tick(index, &mut self.scene);
            raider.previous_hp = raider.hp;
        }
        let Scene { attackers, changes, dead, .. } = &mut self.scene;
        changes.drain(..).for_each(|(pack, change)| attackers[pack] += change);
        while let Some(index) = dead.pop() {
            self.table.0[self.raiders.swap_remove(index).id.to_bits() as u32 as usize].0 += 1;
            if let Some(moved) = self.raiders.get(index) {
                self.table.0[moved.id.to_bits() as u32 as usize].1 = index as u32;
            }
        }
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        let mut events = std::mem::take(&mut self.scene.events);
        for event in events.drain(..) {
            tally.count(tick, event);
            if event.kind == EventKind::Despawn {
                self.spawn(event.agent.to_bits() as u32 as usize, tick + 1);
            }
        }
        self.scene.events = events;
    }
}
