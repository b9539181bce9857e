//! One version of a game's sheets: those of the build, or those of a patch.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::any::Any;
use core::ptr;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use bt_live::codec;
use bt_live::patch::{self, Change, Layout, Misfit};
use bt_rules::Value;
use bt_rules::interpreter::{Agent, Program};
use bt_rules::model::{Location, Model};

use super::convert::RustTrees;
use super::error::{ReloadError, refuse};
use super::fields::{self, Fields};
use super::tables::Tables;
use crate::{Named, Roster};

/// Every game's. They are never freed: stats and table rows are handed out as `'static`.
static LOADED: Mutex<Vec<&'static (dyn Any + Sync)>> = Mutex::new(Vec::new());

pub struct Sheets<G: Roster> {
    /// `None` for the build's.
    file: Option<Box<[u8]>>,
    built: Option<&'static Self>,
    pub model: Arc<Model>,
    /// For each tree, what snapshots know its structure by.
    pub structures: Vec<u64>,
    pub client_hash: u64,
    pub stats: &'static [G::Stats],
    pub fields: Fields,
    pub tables: Tables,
    /// For each monster, against the build.
    changes: Arc<[Change]>,
    /// The same against other sheets, by their address.
    other_changes: Mutex<Vec<(usize, Arc<[Change]>)>>,
    monsters: Vec<OnceLock<(Arc<Program>, G::Blackboard)>>,
}

impl<G: Roster> Sheets<G> {
    pub fn built() -> &'static Self {
        let build = || {
            let model = codec::decode(G::model()).expect("the generator wrote the model");
            Ok(Self::new(model, Tables::built::<G>(), None).expect("the build fits itself"))
        };
        Self::find_or_add(None, build).expect("the build is never refused")
    }

    pub fn load(file: &[u8]) -> Result<&'static Self, ReloadError> {
        let built = Self::built();
        Self::find_or_add(Some(file), || built.patched(file))
    }

    fn find_or_add(
        file: Option<&[u8]>,
        make: impl FnOnce() -> Result<Self, ReloadError>,
    ) -> Result<&'static Self, ReloadError> {
        let find = |loaded: &[&'static (dyn Any + Sync)]| {
            let mut ours = loaded.iter().filter_map(|&it| (it as &dyn Any).downcast_ref::<Self>());
            ours.find(|it| it.file.as_deref() == file)
        };
        if let Some(known) = find(&lock(&LOADED)) {
            return Ok(known);
        }
        // Other threads aren't kept waiting meanwhile, so one of them may be first.
        let (sheets, mut loaded) = (make()?, lock(&LOADED));
        Ok(find(&loaded).unwrap_or_else(|| {
            let sheets: &'static Self = Box::leak(sheets.into());
            loaded.push(sheets);
            sheets
        }))
    }

    fn new(model: Model, tables: Tables, built: Option<&'static Self>) -> Option<Self> {
        let stats = model.monsters.iter().map(|monster| {
            let values = monster.stats.iter().zip(&model.stats).map(|(value, stat)| value.unwrap_or(stat.ty.zero()));
            G::stats_from(&Vec::from_iter(values.map(Value::from)))
        });
        let changes = built.map_or(vec![Change::None; model.monsters.len()], |it| patch::changes(&it.model, &model));
        Some(Self {
            file: None,
            built,
            structures: Vec::new(),
            client_hash: G::CLIENT_HASH,
            stats: stats.collect::<Option<Vec<_>>>()?.leak(),
            fields: Fields::new::<G>(&model),
            tables,
            changes: changes.into(),
            other_changes: Mutex::default(),
            monsters: model.monsters.iter().map(|_| OnceLock::new()).collect(),
            model: model.into(),
        })
    }

    fn patched(&'static self, file: &[u8]) -> Result<Self, ReloadError> {
        let (patch, layouts): (_, &[Layout]) = (patch::Patch::read(file)?, self.tables.layouts);
        refuse(patch::misfits(&self.model, layouts, &patch))?;
        if patch.client.shape != G::CLIENT_SHAPE {
            let reason = "the client's C# would change: a table or column that only it has, or an enum".into();
            refuse(vec![Misfit { at: Location::file("bt.toml"), reason }])?;
        }
        let tables = self.tables.patched(patch.tables, &patch.model).ok_or(ReloadError::Corrupt)?;
        let sheets = Self::new(patch.model, tables, Some(self)).ok_or(ReloadError::Corrupt)?;
        refuse(G::Monster::ALL.iter().filter_map(|&monster| sheets.outgrown(monster)).collect())?;
        Ok(Self { file: Some(file.into()), structures: patch.structures, client_hash: patch.client.hash, ..sheets })
    }

    /// An agent that is copied out of its world has only so much room.
    fn outgrown(&self, monster: G::Monster) -> Option<Misfit> {
        let program = (self.change(monster) == Change::Rules).then(|| self.program(monster))?;
        let needed = program.longest_brain() + RustTrees::of::<G>().longest(program) + self.fields.longest_extras();
        let tree = &self.model.trees[self.model.monsters[monster.index()].tree];
        let reason = || format!("`{}` has grown to more than twice the state of the build's largest tree", tree.name);
        (needed > size_of::<G::Room>()).then(|| Misfit { at: tree.at.clone(), reason: reason() })
    }

    pub fn of_build(&'static self) -> &'static Self {
        self.built.unwrap_or(self)
    }

    pub fn is(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }

    /// Against the build.
    pub fn change(&self, monster: G::Monster) -> Change {
        self.changes[monster.index()]
    }

    pub fn changes_since(&self, old: &Self) -> Arc<[Change]> {
        if old.built.is_none() {
            return self.changes.clone();
        }
        let (mut known, address) = (lock(&self.other_changes), ptr::from_ref(old).addr());
        let position = known.iter().position(|it| it.0 == address).unwrap_or_else(|| {
            known.push((address, patch::changes(&old.model, &self.model).into()));
            known.len() - 1
        });
        known[position].1.clone()
    }

    /// Whether an agent that is compiled under `old` can simply go on, given what has changed for its kind.
    pub fn takes_over(&self, old: &Self, monster: G::Monster, change: Change) -> bool {
        match change {
            Change::None => true,
            Change::Stats => self.program(monster).has_locks_of(old.program(monster)),
            Change::Rules => false,
        }
    }

    pub fn program(&self, monster: G::Monster) -> &Arc<Program> {
        &self.monster(monster).0
    }

    /// What the monster spawns with.
    pub fn blackboard(&self, monster: G::Monster) -> &G::Blackboard {
        &self.monster(monster).1
    }

    fn monster(&self, monster: G::Monster) -> &(Arc<Program>, G::Blackboard) {
        self.monsters[monster.index()].get_or_init(|| {
            let program = Arc::new(Program::new(&self.model, monster.index()));
            let mut blackboard = G::blackboard(&self.stats[monster.index()]);
            self.fields.store::<G>(&Agent::new(&program, 0), &mut blackboard, &mut Vec::new());
            (program, blackboard)
        })
    }

    /// Makes these the stats and tables that the game reads.
    pub fn publish(&'static self) {
        let _one_at_a_time = lock(&LOADED);
        if !G::patched_stats().get().is_some_and(|stats| ptr::eq(stats, &self.stats)) {
            self.tables.publish::<G>();
            G::patched_stats().set(&self.stats);
        }
    }
}

/// Gives an agent that has had no tick the defaults of `new`, wherever it still has those of `old`.
pub fn respawn<G: Roster>(old: &Sheets<G>, new: &Sheets<G>, monster: G::Monster, blackboard: &mut G::Blackboard) {
    let before = old.blackboard(monster);
    for (variable, default) in fields::changes::<G>(before, new.blackboard(monster), G::VARIABLES.len()) {
        if G::get(blackboard, variable) == G::get(before, variable) {
            G::set(blackboard, variable, default);
        }
    }
}

/// No panic leaves what these locks guard half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
