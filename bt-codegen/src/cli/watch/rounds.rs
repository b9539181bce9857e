//! What follows a save once the page has it: the other monsters' scenarios, and the game's build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use bt_sheets::diagnostic::Diagnostics;
use bt_workbench::Workbench;
use bt_workbench::commands::Test;
use bt_workbench::commands::view::View;
use bt_workbench::page::{Live, Options};

use super::game_crate::GameCrate;
use crate::cli::say;

/// The fight on screen gets the processors to itself for this long.
const HEAD_START: Duration = Duration::from_millis(200);

pub struct Rounds {
    pub live: Arc<Live>,
    pub sheets: PathBuf,
    pub game: Option<GameCrate>,
    pub out: Option<PathBuf>,
    pub options: Options,
    /// The same options as they were typed.
    pub view: Vec<OsString>,
}

impl Rounds {
    /// Gives the channel for the errors and warnings of each save.
    pub fn start(self) -> mpsc::Sender<Diagnostics> {
        let rounds = Arc::new(self);
        let (builder, tester) = (Arc::clone(&rounds), Arc::clone(&rounds));
        let build = in_background(move || builder.build());
        let test = in_background(move || {
            thread::sleep(HEAD_START);
            match tester.live.mark_monsters() {
                Some(_) if tester.game.is_some() => build(),
                Some(workbench) if workbench.is_recorded => tester.finish("The page follows the recording."),
                Some(workbench) => tester.test(&workbench),
                None => {}
            }
        });
        // A Windows console blocks its writers while text in it is selected, and the page must not wait for that.
        let (sender, saves) = mpsc::channel::<Diagnostics>();
        thread::spawn(move || {
            for (number, diagnostics) in saves.iter().enumerate() {
                if number > 0 {
                    say("\nSaved; checking again.");
                }
                diagnostics.iter().next().inspect(|_| say(&diagnostics));
                if diagnostics.has_errors() { rounds.finish("The sheets have errors.") } else { test() }
            }
        });
        sender
    }

    fn test(&self, workbench: &Workbench) {
        let failure = Test::default().run(workbench, &mut io::sink()).err();
        failure.iter().for_each(|failure| say(failure.message().trim()));
        if let Some(out) = &self.out {
            match (View { out: out.clone(), options: self.options.clone() }).run(workbench) {
                // The test has shown the scenarios' errors.
                Ok(()) | Err(bt_workbench::Failure::Faults(_)) => {}
                Err(failure) => say(failure.message()),
            }
        }
        self.finish(if failure.is_some() { "A scenario fails." } else { "The scenarios pass." });
    }

    fn build(&self) {
        let Some(game) = &self.game else { return };
        self.live.report_build("Building the game…");
        let outcome = game.rebuild(self.out.as_deref().unwrap_or(Path::new("view.html")), &self.view);
        self.live.report_build(&format!("Compiled: {outcome}"));
        self.finish(&outcome);
    }

    fn finish(&self, outcome: &str) {
        say(format_args!("{outcome} Watching {} (Ctrl+C stops).", self.sheets.display()));
    }
}

/// Gives a function that has `job` run on a thread of its own. Calls during a run make one more run.
fn in_background(job: impl Fn() + Send + 'static) -> impl Fn() + Send {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || receiver.iter().for_each(|()| job()));
    move || _ = sender.try_send(())
}
