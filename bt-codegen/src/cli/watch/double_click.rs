//! What `bt.exe` does when Explorer starts it: with no arguments, or with a folder that was dropped on it.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::cli::{Failure, new, say};

/// The sheets to watch, if that is how the program was started.
pub fn sheets() -> Option<Result<PathBuf, Failure>> {
    let folder = match &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] {
        _ if !cfg!(windows) => return None,
        [] => PathBuf::new(),
        [dropped] if dropped.is_absolute() && dropped.is_dir() => dropped.clone(),
        _ => return None,
    };
    let sheets = folder.join("sheets");
    if sheets.is_dir() {
        Some(Ok(sheets))
    } else if folder.is_absolute() || Path::new("bt.toml").is_file() {
        Some(Ok(Path::new(".").join(folder)))
    } else {
        let offer = "There is no folder `sheets` here. Press Enter to make one with a starter boss.\n\
            Ctrl+C stops, and `bt --help` lists the commands.";
        ask(offer).then(|| new::create_sheets(Path::new("."), false).map(|()| sheets))
    }
}

/// Whether someone answers with Enter.
pub fn ask(question: &str) -> bool {
    io::stdin().is_terminal() && {
        say(question);
        io::stdin().read_line(&mut String::new()).is_ok_and(|length| length > 0)
    }
}
