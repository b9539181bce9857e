//! The games in `sheets/saved` and `sheets/tokens` as they might be after a designer's edits.

use std::fs;
use std::path::Path;

use crate::Files;

/// Each game's name, and the text that it replaces.
type Edits = &'static [(&'static str, &'static [(&'static str, &'static str)])];

const OF_SAVED: Edits = &[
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

const OF_TOKENS: Edits = &[
    ("tokens", &[]),
    (
        "reordered",
        &[("Phase,5", "Phase,-1"), ("Rest,0,,Idle,,,,", "Rest,-2,,Idle,,,,\nFight,New,6,order == 6,Roar,,,30,")],
    ),
    ("rescoped", &[("order,int,,agent", "order,int,,signal")]),
    ("regrouped", &[("Arms", "Hands")]),
];

/// `saved` is the folder `sheets/saved`.
pub fn of(saved: &Path) -> Vec<(&'static str, Files)> {
    [edit(saved, OF_SAVED), edit(&saved.with_file_name("tokens"), OF_TOKENS)].concat()
}

fn edit(folder: &Path, games: Edits) -> Vec<(&'static str, Files)> {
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
    games.iter().map(|&(game, edits)| (game, edited(edits))).collect()
}
