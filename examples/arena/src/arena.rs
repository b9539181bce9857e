//! One tick of the server: write what the monsters sense, let them decide, and act on their events.

use bt_runtime::{AgentId, Event, EventKind, Events, Named, World};

use crate::field::{Field, Point};
use crate::sheets::{Blackboard, Game, Mark, Monster, variables};

const SWORD_REACH: f32 = 2.5;
const SWORD_DAMAGE: i32 = 15;
const TICKS_PER_STRIKE: u64 = 30;

pub struct Arena {
    pub monsters: World<Game>,
    pub field: Field,
    /// Those of the last tick. It is reused, so a tick allocates nothing.
    events: Events<Game>,
}

impl Arena {
    /// The same seed and the same players give the same fight on any machine.
    pub fn new(field: Field, seed: u64) -> Self {
        Self { monsters: World::new(seed), field, events: Events::new() }
    }

    pub fn spawn(&mut self, monster: Monster, at: Point) -> AgentId {
        let id = self.monsters.spawn(monster);
        self.monsters.update(id, |blackboard| blackboard.move_to(at));
        id
    }

    pub fn is_over(&self) -> bool {
        self.monsters.is_empty() || self.field.living().next().is_none()
    }

    pub fn tick(&mut self) -> &[Event<Game>] {
        self.measure_distances();
        if self.monsters.now().is_multiple_of(TICKS_PER_STRIKE) {
            self.players_strike();
        }

        self.events.clear();
        // The field implements `Leaves`, so this is where the trees call into `leaves.rs`.
        self.monsters.tick_into(&self.field, &mut self.events);
        for event in self.events.as_slice() {
            if let EventKind::Mark { mark: Mark::Hit, .. } = event.kind {
                land_blow(event.agent, &self.monsters, &mut self.field);
            }
        }
        self.events.as_slice()
    }

    /// What every monster needs is written a pool at a time, which is the fast way.
    fn measure_distances(&mut self) {
        for &monster in Monster::ALL {
            self.monsters.pool(monster).update(|_, blackboard| {
                let here = blackboard.position();
                blackboard.distance = self.field.nearest(here).map_or(f32::MAX, |player| here.distance(player.at));
            });
        }
    }

    /// What concerns one monster is written by its id. A real server would take these from its clients' messages.
    fn players_strike(&mut self) {
        for player in self.field.living() {
            let Some(target) = self.monster_in_reach(player.at) else { continue };
            let Some(hp) = self.monsters.get(target, variables::hp) else { continue };
            self.monsters.set(target, variables::hp, hp - SWORD_DAMAGE);
            self.monsters.set(target, variables::hit, true);
        }
    }

    fn monster_in_reach(&self, of: Point) -> Option<AgentId> {
        let is_target = |monster: Blackboard| monster.hp > 0 && monster.position().distance(of) <= SWORD_REACH;
        self.monsters.ids().find(|&id| self.monsters.blackboard(id).is_some_and(is_target))
    }
}

/// The sheet says on which frame a blow lands. Whom it hurts is the game's rule.
fn land_blow(attacker: AgentId, monsters: &World<Game>, field: &mut Field) {
    // An event can outlive its agent, which may have despawned on the same tick.
    let departed = || monsters.departed().iter().copied().find(|agent| agent.id() == attacker);
    let Some(attacker) = monsters.agent(attacker).or_else(departed) else { return };
    let (from, stats) = (attacker.blackboard().position(), attacker.monster().stats());
    for player in field.players.iter_mut().filter(|player| from.distance(player.at) <= stats.reach) {
        player.hp = (player.hp - stats.strength).max(0);
    }
}
