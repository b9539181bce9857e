//! The game in `sheets/saved` as it might be after a designer's edits.

use std::fs;
use std::path::Path;

use crate::Files;

/// Each game's name, and the text that it replaces.
const EDITS: &[(&str, &[(&str, &str)])] = &[
    ("retuned", &[("Slam,20,12", "Slam,14,4"), ("Knight,Duel,100", "Knight,Duel,250"), ("hp < 30", "hp < 45")]),
    ("regrown", &[("Patrol,2,Action,Walk", "Patrol,2,Action,Guard")]),
    (
        "revised",
        &[
            ("stance,Enum<Stance>", "armor,int,7,agent\nstance,Enum<Stance>"),
            ("Low,0\nStance,High,1", "High,0\nStance,Low,1"),
        ],
    ),
    ("reduced", &[("Hound,Patrol,40\n", "")]),
];

pub fn of(folder: &Path) -> Vec<(&'static str, Files)> {
    let read =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
    let original: Files = fs::read_dir(folder).unwrap().map(Result::unwrap).map(read).collect();
    let edited = |edits: &[(&str, &str)]| {
        let mut files = original.clone();
        for (old, new) in edits {
            let (_, text) = files.iter_mut().find(|(_, text)| text.contains(old)).expect(old);
            *text = text.replace(old, new);
        }
        files
    };
    EDITS.iter().map(|&(game, edits)| (game, edited(edits))).collect()
}
