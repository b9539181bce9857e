//! One version of a game's sheets: those of the build, or those of a patch.

use alloc::collections::BTreeSet;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ptr;
use std::sync::{Mutex, OnceLock};

use bt_live::patch::{self, Change, Client, Misfit};
use bt_rules::interpreter::{Program, Variables};
use bt_rules::model::{Location, Model, Scope};

use super::convert::RustTrees;
use super::error::{ReloadError, refuse};
use super::fields::Fields;
use super::registry::{Registry, Source, lock};
use super::tables::Tables;
use super::transition::Transition;
use crate::{Named, Roster};

pub struct Sheets<G: Roster> {
    /// All that agents need of them, as a patch file with no tables.
    pub rules: Vec<u8>,
    pub model: Arc<Model>,
    /// For each tree, what snapshots know its structure by.
    pub structures: Vec<u64>,
    pub client_hash: u64,
    /// Twice over, since the game reads them through one atomic pointer.
    pub all_stats: &'static &'static [G::Stats],
    /// Whether a signal has another default than in the build.
    pub has_other_signals: bool,
    pub fields: Fields,
    pub tables: Tables,
    pub(super) source: OnceLock<&'static Source<G>>,
    /// For each monster, against the build.
    changes: Vec<Change>,
    transitions: Mutex<Vec<(Weak<Self>, Arc<Transition>)>>,
    programs: Vec<OnceLock<Arc<Program>>>,
    blackboards: Vec<OnceLock<G::Blackboard>>,
}

impl<G: Roster> Sheets<G> {
    pub fn built() -> &'static Arc<Self> {
        &Registry::get().built
    }

    pub(super) fn of_build(model: Model, all_stats: &'static &'static [G::Stats]) -> Self {
        let (structures, changes) = (vec![0; model.trees.len()], vec![Change::None; model.monsters.len()]);
        Self::new(model, structures, changes, Tables::built::<G>(), all_stats)
    }

    pub(super) fn of_patch(file: &[u8]) -> Result<Self, ReloadError> {
        let (built, patch) = (Self::built(), patch::Patch::read(file)?);
        refuse(patch::misfits(&built.model, built.tables.layouts, &patch))?;
        if patch.client.shape != G::CLIENT_SHAPE {
            let reason = "the client's C# would change: a table or column that only it has, or an enum".into();
            refuse(vec![Misfit { at: Location::file("bt.toml"), reason }])?;
        }
        let tables = built.tables.patched(patch.tables, &patch.model).ok_or(ReloadError::Corrupt)?;
        Ok(Self { client_hash: patch.client.hash, ..built.edited(patch.model, patch.structures, tables)? })
    }

    /// From the [`rules`](Self::rules) of others, which may be of another build. They are never published.
    pub fn of_rules(file: &[u8]) -> Result<Arc<Self>, ReloadError> {
        let (built, patch) = (Self::built(), patch::Patch::read(file)?);
        refuse(patch::misfits(&built.model, &[], &patch))?;
        built.edited(patch.model, patch.structures, built.tables.clone()).map(Arc::new)
    }

    fn edited(&self, model: Model, structures: Vec<u64>, tables: Tables) -> Result<Self, ReloadError> {
        let changes = patch::changes(&self.model, &model);
        let mut variables = self.model.variables.iter().zip(&model.variables);
        let has_other_signals = variables.any(|(old, new)| old.scope == Scope::Signal && old.default != new.default);
        let sheets = Self { has_other_signals, ..Self::new(model, structures, changes, tables, self.all_stats) };
        let mut trees = BTreeSet::new();
        let outgrown = G::Monster::ALL.iter().filter_map(|&monster| sheets.outgrown(monster));
        refuse(outgrown.filter(|it| trees.insert(it.reason.clone())).collect())?;
        // Last, since they stay in memory.
        Ok(Self { all_stats: Registry::<G>::get().stats(&sheets.model).ok_or(ReloadError::Corrupt)?, ..sheets })
    }

    fn new(
        model: Model,
        structures: Vec<u64>,
        changes: Vec<Change>,
        tables: Tables,
        all_stats: &'static &'static [G::Stats],
    ) -> Self {
        let client = Client { hash: 0, shape: None };
        let rules = patch::Patch { model, structures, client, layouts: Vec::new(), tables: Vec::new() };
        Self {
            rules: rules.write(),
            structures: rules.structures,
            client_hash: G::CLIENT_HASH,
            all_stats,
            has_other_signals: false,
            fields: Fields::new::<G>(&rules.model),
            model: rules.model.into(),
            tables,
            source: OnceLock::new(),
            transitions: Mutex::default(),
            programs: changes.iter().map(|_| OnceLock::new()).collect(),
            blackboards: changes.iter().map(|_| OnceLock::new()).collect(),
            changes,
        }
    }

    /// An agent that is copied out of its world has only so much room.
    fn outgrown(&self, monster: G::Monster) -> Option<Misfit> {
        let program = self.interprets(monster).then(|| self.program(monster))?;
        let needed = program.longest_brain() + RustTrees::of::<G>().longest(program) + self.fields.longest_extras();
        let tree = &self.model.trees[self.model.monsters[monster.index()].tree];
        let reason =
            || format!("`{}` has grown, with its subtrees, past the room that an agent has in this build", tree.name);
        (needed > size_of::<G::Room>()).then(|| Misfit { at: tree.at.clone(), reason: reason() })
    }

    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }

    /// Against the build.
    #[inline]
    pub fn change(&self, monster: G::Monster) -> Change {
        self.changes[monster.index()]
    }

    /// Whether no compiled tree can play the monster.
    #[inline]
    pub fn interprets(&self, monster: G::Monster) -> bool {
        self.change(monster) == Change::Rules
    }

    /// Worked out once, for all worlds.
    pub fn since(&self, old: &Arc<Self>) -> Arc<Transition> {
        let mut known = lock(&self.transitions);
        if let Some((_, transition)) = known.iter().find(|it| ptr::eq(it.0.as_ptr(), &**old)) {
            return transition.clone();
        }
        let transition = Arc::new(Transition::new(patch::changes(&old.model, &self.model), &old.fields, &self.fields));
        known.retain(|(old, _)| old.strong_count() > 0);
        known.push((Arc::downgrade(old), transition.clone()));
        transition
    }

    /// Whether an agent that is compiled under `old` can simply go on, given what has changed for its kind.
    pub fn takes_over(&self, old: &Self, monster: G::Monster, change: Change) -> bool {
        match change {
            Change::None => true,
            Change::Stats => self.program(monster).has_locks_of(old.program(monster)),
            Change::Rules => false,
        }
    }

    #[inline]
    pub fn stats(&self, monster: G::Monster) -> &'static G::Stats {
        &self.all_stats[monster.index()]
    }

    #[inline]
    pub fn program(&self, monster: G::Monster) -> &Arc<Program> {
        let make = || Program::with_rust(&self.model, monster.index(), &RustTrees::of::<G>()).into();
        self.programs[monster.index()].get_or_init(make)
    }

    /// What the monster spawns with.
    pub fn blackboard(&self, monster: G::Monster) -> &G::Blackboard {
        self.blackboards[monster.index()].get_or_init(|| {
            let mut blackboard = G::blackboard(self.stats(monster));
            self.fields.store::<G>(&Variables::new(self.program(monster)), &mut blackboard);
            blackboard
        })
    }
}
