//! `[animators]` in `bt.toml`: which controller plays which monster's actions.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter;
use std::path::{Path, PathBuf};

use bt_rules::model::{Model, Step};

use super::triggers;
use crate::clip::controller;
use crate::diagnostic::{Diagnostics, Location, Problem, suggest};
use crate::settings::{self, Settings};
use crate::table::{Role, Tables};

/// The key of the controller for monsters that have no other.
const ANY_MONSTER: &str = "*";

/// Where a late joiner's Animator must go to show an action in mid-play.
#[derive(Debug, Default)]
pub struct AnimatorStates {
    /// For each monster, an index into `paths`.
    pub controllers: Vec<Option<usize>>,
    /// For each controller, the path of the state by the trigger, for the triggers that always lead to the same one.
    pub paths: Vec<BTreeMap<String, String>>,
}

pub fn read(
    model: &Model,
    tables: &Tables,
    settings: &Settings,
    folder: &Path,
    inputs: &mut Vec<PathBuf>,
    diagnostics: &mut Diagnostics,
) -> AnimatorStates {
    let named = &settings.animators;
    let Some(actions) = tables.with_role(Role::Actions).filter(|_| !named.is_empty()) else {
        return AnimatorStates::default();
    };
    let in_settings = |problem: Problem| problem.at(Location::file(settings::FILE));
    let keys: BTreeSet<_> = model.monsters.iter().map(|monster| monster.key.as_str()).collect();
    for key in named.keys().filter(|&key| key != ANY_MONSTER && !keys.contains(key.as_str())) {
        let help = suggest(key, keys.iter().copied(), r#"write a key of `Monsters`, or "*" for all the others"#);
        diagnostics.push(in_settings(Problem::new(format!("`[animators]` names `{key}`, which is no monster"), help)));
    }

    let files = Vec::from_iter(BTreeSet::from_iter(named.values()));
    let controller_of = |monster| {
        let mut bases = iter::successors(Some(monster), |&it: &usize| model.monsters[it].base);
        let file = bases.find_map(|it| named.get(&model.monsters[it].key)).or(named.get(ANY_MONSTER))?;
        files.binary_search(&file).ok()
    };
    let controllers: Vec<_> = (0..model.monsters.len()).map(controller_of).collect();

    let mut paths = vec![BTreeMap::new(); files.len()];
    for (index, file) in files.iter().enumerate() {
        let path = folder.join(file.replace('\\', "/"));
        match controller::read(&path) {
            Ok(controller) => {
                let users = model.monsters.iter().zip(&controllers).filter(|(_, it)| **it == Some(index));
                let played = played_actions(model, users.map(|(monster, _)| monster.tree).collect());
                paths[index] = triggers::check(model, actions, &played, file, &controller, diagnostics);
            }
            Err(error) => {
                diagnostics.push(in_settings(Problem::new(format!("`{file}` {}", error.message), error.help)))
            }
        }
        inputs.push(path);
    }
    AnimatorStates { controllers, paths }
}

fn played_actions(model: &Model, mut trees: Vec<usize>) -> BTreeSet<usize> {
    let (mut actions, mut seen) = (BTreeSet::new(), HashSet::new());
    while let Some(tree) = trees.pop() {
        if !seen.insert(tree) {
            continue;
        }
        for (step, _) in model.trees[tree].steps() {
            match step {
                Step::Action(action) => _ = actions.insert(action),
                Step::Tree(tree) => trees.push(tree),
            }
        }
    }
    actions
}
