//! Agents in a snapshot, with enough about their sheets to tell whether those have changed.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::variables::{Mapping, SavedVariable};
use super::{OnChange, SnapshotError};
use crate::body::Body;
use crate::brain::Brain;
use crate::context::Header;
use crate::node::Node;
use crate::roster::{Inspector, RootTree};
use crate::variable::Value;
use crate::{Agent, AgentId, Named, Roster};

#[derive(Serialize, Deserialize)]
pub struct Agents {
    variables: Vec<SavedVariable>,
    monsters: Vec<SavedMonster>,
    agents: Vec<SavedAgent>,
}

#[derive(Serialize, Deserialize)]
struct SavedMonster {
    key: String,
    structure: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedAgent {
    /// An index into `monsters`.
    monster: usize,
    header: Header,
    despawned: bool,
    values: Vec<Value>,
    brain: Vec<u8>,
}

impl Agents {
    pub fn save<G: Roster>(agents: impl Iterator<Item = Agent<G>>) -> Self {
        let (mut monsters, mut numbers) = (Vec::new(), BTreeMap::new());
        let save = |mut agent: Agent<G>| SavedAgent {
            monster: *numbers.entry(agent.monster.index()).or_insert_with(|| {
                let (_, structure) = G::inspect(&mut agent.brain, Describe(G::STRUCTURES));
                monsters.push(SavedMonster { key: agent.monster.name().into(), structure });
                monsters.len() - 1
            }),
            header: agent.body.header,
            despawned: agent.body.despawned,
            values: (0..G::VARIABLES.len()).filter_map(|variable| G::get(agent.blackboard(), variable)).collect(),
            brain: G::inspect(&mut agent.brain, Save),
        };
        let agents = agents.map(save).collect();
        Self { variables: G::VARIABLES.iter().map(SavedVariable::from).collect(), monsters, agents }
    }

    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.agents.iter().map(|agent| agent.header.id)
    }

    pub fn restore<G: Roster>(
        self,
        on_change: OnChange,
    ) -> Result<impl Iterator<Item = Result<Agent<G>, SnapshotError>>, SnapshotError> {
        let mapping = Mapping::new::<G>(&self.variables);
        let mut change = mapping.change.clone();
        let mut monsters = Vec::new();
        for SavedMonster { key, structure } in self.monsters {
            let monster = G::Monster::from_name(&key).ok_or_else(|| SnapshotError::UnknownMonster(key.clone()))?;
            let (tree, current) = G::inspect(&mut G::brain(monster), Describe(G::STRUCTURES));
            if current != structure {
                change.get_or_insert_with(|| format!("`{tree}`, the tree of `{key}`, has other nodes or patterns"));
            }
            monsters.push((monster, current != structure));
        }
        if let (Some(reason), OnChange::Refuse) = (change, on_change) {
            return Err(SnapshotError::Changed(reason));
        }
        Ok(self.agents.into_iter().map(move |saved| saved.restore(&monsters, &mapping).ok_or(SnapshotError::Corrupt)))
    }
}

impl SavedAgent {
    fn restore<G: Roster>(self, monsters: &[(G::Monster, bool)], mapping: &Mapping) -> Option<Agent<G>> {
        let &(monster, restarts) = monsters.get(self.monster)?;
        let blackboard = mapping.restore::<G>(&self.values, G::stats(monster))?;
        let (mut body, mut brain) =
            (Body { blackboard, header: self.header, despawned: self.despawned, ticking: false }, G::brain(monster));
        if restarts {
            // Timers start on an agent's tick 0.
            body.header.now = 0;
            G::group_timers_mut(&mut body.blackboard).fill(0);
        } else {
            G::inspect(&mut brain, Load(&self.brain))?;
        }
        Some(Agent::from_parts(monster, body, brain))
    }
}

/// Gives the tree's name and a hash of its structure.
struct Describe(&'static [u64]);

impl Inspector for Describe {
    type Output = (&'static str, u64);

    fn inspect<T: RootTree>(self, _: &mut Brain<T>) -> Self::Output {
        (T::NAME, T::SHAPE.fold_unseen(T::STRUCTURE, false, self.0))
    }
}

struct Save;

impl Inspector for Save {
    type Output = Vec<u8>;

    fn inspect<T: RootTree>(self, brain: &mut Brain<T>) -> Vec<u8> {
        brain.save()
    }
}

struct Load<'a>(&'a [u8]);

impl Inspector for Load<'_> {
    type Output = Option<()>;

    fn inspect<T: RootTree>(self, brain: &mut Brain<T>) -> Option<()> {
        *brain = Brain::load(self.0)?;
        Some(())
    }
}
