//! Agents in a snapshot, with enough about their sheets to tell whether those have changed.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::restart::{ActionNames, Activity, Memory};
use super::variables::{Mapping, SavedScope, SavedVariable};
use super::{OnChange, SnapshotError};
use crate::body::Body;
use crate::brain::Brain;
use crate::context::Header;
use crate::interrupt::{Ended, Play};
use crate::node::Node;
use crate::roster::{Inspector, RootTree};
use crate::variable::Value;
use crate::{Agent, AgentId, Named, Roster};

/// All that format version 1 has about agents.
#[derive(Serialize, Deserialize)]
pub struct Agents {
    pub(super) variables: Vec<SavedVariable>,
    pub(super) monsters: Vec<SavedMonster>,
    pub(super) agents: Vec<SavedAgent>,
}

/// What version 2 adds: a list for each of those of [`Agents`], and the names of actions.
#[derive(Serialize, Deserialize)]
pub struct Additions {
    pub(super) scopes: Vec<SavedScope>,
    /// The key of each word of a monster's memory.
    pub(super) keys: Vec<Vec<Option<u64>>>,
    pub(super) activities: Vec<Activity>,
    pub(super) actions: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedMonster {
    pub(super) key: String,
    pub(super) structure: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedAgent {
    /// An index into `monsters`.
    pub(super) monster: usize,
    pub(super) header: Header,
    pub(super) despawned: bool,
    pub(super) values: Vec<Value>,
    pub(super) brain: Vec<u8>,
}

/// An agent as it comes out of a snapshot.
pub struct Restored<G: Roster> {
    pub agent: Agent<G>,
    /// What it was playing in a tree that has changed, which has yet to be ended.
    pub interrupted: Vec<Play<G::Action>>,
    pub ended: Vec<Ended<G::Action>>,
}

/// A saved monster under today's sheets.
struct Kind<G: Roster> {
    monster: G::Monster,
    /// What is left of its memory, if its tree has changed.
    restart: Option<Memory>,
}

impl Agents {
    pub fn save<G: Roster>(agents: impl Iterator<Item = Agent<G>>) -> (Self, Additions) {
        let (mut monsters, mut keys, mut numbers, mut names) =
            (Vec::new(), Vec::new(), BTreeMap::new(), ActionNames::new());
        let save = |mut agent: Agent<G>| {
            agent.body.assert_intact();
            let saved = SavedAgent {
                monster: *numbers.entry(agent.monster.index()).or_insert_with(|| {
                    let tree = G::inspect(&mut agent.brain, Describe(G::STRUCTURES));
                    monsters.push(SavedMonster { key: agent.monster.name().into(), structure: tree.structure });
                    keys.push(tree.keys);
                    monsters.len() - 1
                }),
                header: agent.body.header,
                despawned: agent.body.despawned,
                values: (0..G::VARIABLES.len()).filter_map(|variable| G::get(agent.blackboard(), variable)).collect(),
                brain: G::inspect(&mut agent.brain, Save),
            };
            (saved, Activity::of(&agent, &mut names))
        };
        let (agents, activities) = agents.map(save).unzip();
        let (variables, scopes) =
            G::VARIABLES.iter().map(|it| (SavedVariable::from(it), SavedScope::from(it.scope))).unzip();
        (Self { variables, monsters, agents }, Additions { scopes, keys, activities, actions: names.names })
    }

    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.agents.iter().map(|agent| agent.header.id)
    }

    pub fn restore<G: Roster>(
        self,
        additions: Option<Additions>,
        on_change: OnChange,
    ) -> Result<impl Iterator<Item = Result<Restored<G>, SnapshotError>>, SnapshotError> {
        let lengths = [self.variables.len(), self.monsters.len(), self.agents.len()];
        if additions.as_ref().is_some_and(|it| [it.scopes.len(), it.keys.len(), it.activities.len()] != lengths) {
            return Err(SnapshotError::Corrupt);
        }
        let mapping = Mapping::new::<G>(&self.variables, additions.as_ref().map(|it| &it.scopes[..]));
        let mut change = mapping.change.clone();
        let mut kinds = Vec::new();
        for (index, SavedMonster { key, structure }) in self.monsters.into_iter().enumerate() {
            let monster = G::Monster::from_name(&key).ok_or_else(|| SnapshotError::UnknownMonster(key.clone()))?;
            let tree = G::inspect(&mut G::brain(monster), Describe(G::STRUCTURES));
            let restart = (tree.structure != structure).then(|| {
                change.get_or_insert_with(|| {
                    format!("`{}`, the tree of `{key}`, has other nodes or patterns", tree.name)
                });
                additions.as_ref().map_or(Memory::Lost, |it| Memory::matched(&it.keys[index], &tree.keys))
            });
            kinds.push(Kind { monster, restart });
        }
        if let (Some(reason), OnChange::Refuse) = (change, on_change) {
            return Err(SnapshotError::Changed(reason));
        }
        let (activities, names) = additions.map(|it| (it.activities, it.actions)).unwrap_or_default();
        let actions = Vec::from_iter(names.iter().map(|name| G::Action::from_name(name)));
        let mut activities = activities.into_iter();
        Ok(self.agents.into_iter().map(move |saved| {
            let activity = activities.next().unwrap_or_default();
            saved.restore(&kinds, &mapping, &activity, &actions).ok_or(SnapshotError::Corrupt)
        }))
    }
}

impl SavedAgent {
    fn restore<G: Roster>(
        self,
        kinds: &[Kind<G>],
        mapping: &Mapping,
        activity: &Activity,
        actions: &[Option<G::Action>],
    ) -> Option<Restored<G>> {
        let &Kind { monster, ref restart } = kinds.get(self.monster)?;
        let blackboard = mapping.restore::<G>(&self.values, G::stats(monster))?;
        let (mut body, mut brain) = (Body::alive(blackboard, self.header), G::brain(monster));
        body.despawned = self.despawned;
        let mut interrupted = Vec::new();
        if let Some(memory) = restart {
            memory.restore(&self.brain, &mut body, &mut brain, G::stats(monster))?;
            interrupted = activity.plays(actions)?;
        } else {
            G::inspect(&mut brain, Load(&self.brain))?;
        }
        Some(Restored { agent: Agent::from_parts(monster, body, brain), interrupted, ended: activity.ended(actions) })
    }
}

pub struct Tree {
    name: &'static str,
    pub structure: u64,
    pub keys: Vec<Option<u64>>,
}

pub struct Describe(pub &'static [u64]);

impl Inspector for Describe {
    type Output = Tree;

    fn inspect<T: RootTree>(self, _: &mut Brain<T>) -> Tree {
        let structure = T::SHAPE.fold_unseen(T::STRUCTURE, false, self.0);
        Tree { name: T::NAME, structure, keys: Brain::<T>::memory_keys(T::WORD_KEYS) }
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
