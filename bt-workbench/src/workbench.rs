//! What every command starts from: the game, its model and its sheets folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bt_rules::model::Model;
use bt_sheets::diagnostic::{Diagnostics, suggest};
use bt_sheets::formula::Reader;
use bt_sheets::settings::Settings;

use super::failure::Failure;
use super::game::AnyGame;

pub struct Workbench<'a> {
    pub game: &'a dyn AnyGame,
    pub model: Model,
    pub reader: Reader,
    pub folder: PathBuf,
    pub settings: Settings,
    monsters: HashMap<String, usize>,
}

impl<'a> Workbench<'a> {
    pub fn new(game: &'a dyn AnyGame) -> Self {
        let model: Model = postcard::from_bytes(game.model()).expect("bt-codegen and bt-runtime are of one release");
        let sheets = Path::new(game.sheets().unwrap_or("sheets"));
        let folder = if sheets.is_file() { sheets.parent().unwrap_or(sheets) } else { sheets }.to_owned();
        // The build has reported any fault in this file, and it need not exist.
        let settings = Settings::read(&folder.join("bt.toml"), &mut Diagnostics::default());
        let monsters = model.monsters.iter().enumerate().map(|(index, it)| (it.key.clone(), index)).collect();
        Self { game, reader: Reader::new(&model), model, folder, settings, monsters }
    }

    pub fn find_monster(&self, key: &str) -> Option<usize> {
        self.monsters.get(key).copied()
    }

    /// The monster that an argument names.
    pub fn monster(&self, key: &str) -> Result<usize, Failure> {
        let unknown = || Failure::Usage(format!("there is no monster `{key}`\nhelp: {}", self.suggest_monster(key)));
        self.find_monster(key).ok_or_else(unknown)
    }

    pub fn suggest_monster(&self, key: &str) -> String {
        let keys = self.model.monsters.iter().map(|monster| monster.key.as_str());
        let otherwise = match keys.clone().next() {
            Some(first) => format!("use a key of the `Monsters` table, such as `{first}`"),
            None => NO_MONSTERS.to_owned(),
        };
        suggest(key, keys, &otherwise)
    }
}

pub const NO_MONSTERS: &str = "these sheets are plain tables: monsters need a `Monsters` table with a `tree` column";
