//! What the process knows of one game's sheets.
//!
//! Sheets are freed with their last user. What is handed out as `'static` can't be, and so is kept only once.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::any::Any;
use core::ptr;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use bt_live::codec;
use bt_rules::Value;
use bt_rules::model::{Model, Monster};

use super::{ReloadError, Sheets};
use crate::Roster;

static GAMES: Mutex<Vec<&'static (dyn Any + Sync)>> = Mutex::new(Vec::new());

pub struct Registry<G: Roster> {
    pub built: Arc<Sheets<G>>,
    /// By their files.
    patches: Mutex<BTreeMap<Vec<u8>, Weak<Sheets<G>>>>,
    published: Mutex<Weak<Sheets<G>>>,
    /// By their values, serialized.
    stats: Mutex<BTreeMap<Vec<u8>, &'static &'static [G::Stats]>>,
    sources: Mutex<Vec<&'static Source<G>>>,
}

/// How an [`Agent`](crate::Agent) refers to sheets. It is `Copy`, so nothing can tell when the last one is gone.
pub struct Source<G: Roster> {
    rules: Box<[u8]>,
    /// The sheets that have these rules.
    loaded: Mutex<Vec<Weak<Sheets<G>>>>,
    /// Read again for an agent that outlived them all.
    revived: OnceLock<Arc<Sheets<G>>>,
}

impl<G: Roster> Registry<G> {
    pub fn get() -> &'static Self {
        let mut games = lock(&GAMES);
        games.iter().find_map(|&it| (it as &dyn Any).downcast_ref()).unwrap_or_else(|| {
            let (model, mut stats) =
                (codec::decode(G::model()).expect("the generator wrote the model"), BTreeMap::new());
            let all_stats = intern_stats::<G>(&mut stats, &model).expect("the build fits itself");
            let built = Sheets::of_build(model, all_stats).into();
            let (patches, published, sources) = Default::default();
            let this = Box::leak(Box::new(Self { built, patches, published, stats: stats.into(), sources }));
            games.push(this);
            this
        })
    }

    pub fn load(&self, file: &[u8]) -> Result<Arc<Sheets<G>>, ReloadError> {
        if let Some(known) = lock(&self.patches).get(file).and_then(Weak::upgrade) {
            return Ok(known);
        }
        // Other threads aren't kept waiting meanwhile, so one of them may be first.
        let (sheets, mut patches) = (Arc::new(Sheets::of_patch(file)?), lock(&self.patches));
        patches.retain(|_, sheets| sheets.strong_count() > 0);
        Ok(patches.entry(file.into()).or_insert_with(|| Arc::downgrade(&sheets)).upgrade().unwrap_or(sheets))
    }

    /// Makes these the stats and tables that the game reads.
    pub fn publish(&self, sheets: &Arc<Sheets<G>>) {
        let mut published = lock(&self.published);
        if !ptr::eq(published.as_ptr(), &**sheets) {
            sheets.tables.publish::<G>();
            G::patched_stats().set(sheets.all_stats);
            *published = Arc::downgrade(sheets);
        }
    }

    /// `None` unless the values fit the columns.
    pub fn stats(&self, model: &Model) -> Option<&'static &'static [G::Stats]> {
        intern_stats::<G>(&mut lock(&self.stats), model)
    }
}

fn intern_stats<G: Roster>(
    known: &mut BTreeMap<Vec<u8>, &'static &'static [G::Stats]>,
    model: &Model,
) -> Option<&'static &'static [G::Stats]> {
    let row = |monster: &Monster| {
        let cells = monster.stats.iter().zip(&model.stats);
        Vec::from_iter(cells.map(|(value, stat)| Value::from(value.unwrap_or(stat.ty.zero()))))
    };
    let (rows, mut key) = (Vec::from_iter(model.monsters.iter().map(row)), Vec::new());
    codec::append(&rows, &mut key);
    let stats = rows.iter().map(|row| G::stats_from(row)).collect::<Option<Vec<_>>>()?;
    Some(known.entry(key).or_insert_with(|| Box::leak(Box::new(&*stats.leak()))))
}

impl<G: Roster> Source<G> {
    pub fn of(sheets: &Arc<Sheets<G>>) -> &'static Self {
        sheets.source.get_or_init(|| {
            let mut sources = lock(&Registry::<G>::get().sources);
            let source = sources.iter().copied().find(|it| *it.rules == sheets.rules).unwrap_or_else(|| {
                let (rules, loaded, revived) = (sheets.rules[..].into(), Mutex::default(), OnceLock::new());
                let source = Box::leak(Box::new(Self { rules, loaded, revived }));
                sources.push(source);
                source
            });
            let mut loaded = lock(&source.loaded);
            loaded.retain(|sheets| sheets.strong_count() > 0);
            loaded.push(Arc::downgrade(sheets));
            source
        })
    }

    pub fn sheets(&self) -> Arc<Sheets<G>> {
        let loaded = lock(&self.loaded).iter().rev().find_map(Weak::upgrade);
        let revive = || Sheets::of_rules(&self.rules).expect("this build has accepted them");
        loaded.unwrap_or_else(|| self.revived.get_or_init(revive).clone())
    }
}

/// No panic leaves what these locks guard half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
