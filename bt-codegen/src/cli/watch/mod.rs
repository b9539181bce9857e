//! `bt watch`: serves the page, and shows it each save.

mod double_click;
mod files;
mod game_crate;
mod rounds;
mod server;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use bt_workbench::is_recording;
use bt_workbench::page::{Live, Options, Reading};
use clap::Parser;

use self::files::{Files, Stamps};
use self::game_crate::GameCrate;
use self::rounds::Rounds;
use super::check::Sheets;
use super::{Failure, say};

/// How long an editor may leave a file missing, half written or locked as it saves.
const SAVE_TIME: Duration = Duration::from_millis(150);

#[derive(clap::Args, Default)]
pub struct Watch {
    /// A sheets folder, one file, or a recording
    #[arg(default_value = "sheets")]
    path: PathBuf,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    /// The page's port, on this computer only [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Leave the game's crate unbuilt
    #[arg(long)]
    no_build: bool,
    /// Also write the page to this file [default: view.html, where a game's crate is built]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Options of `view` for the page, and for the game's own `view` too
    #[arg(last = true)]
    view: Vec<OsString>,
}

/// The same command line with no `--` in it.
#[derive(Parser)]
#[command(name = "bt watch", no_binary_name = true)]
struct Joined {
    #[command(flatten)]
    watch: Watch,
}

impl Watch {
    pub fn run(&self) -> Result<(), Failure> {
        Sheets { path: self.path.clone() }.must_exist()?;
        let joined = || Joined::parse_from(env::args_os().skip(2).filter(|word| word != "--")).watch.options;
        let options = if self.view.is_empty() { self.options.clone() } else { joined() };
        let live = Arc::new(Live::new(options.clone()).map_err(failure)?);
        self.serve(&live)?;

        let beside = ["scenarios", "bt.toml"].map(|name| self.path.is_file().then(|| self.path.with_file_name(name)));
        let named = [Some(self.path.clone()), options.setup.scenario.clone()];
        let mut files = Files::new(named.into_iter().chain(beside).flatten().collect());
        let builds = !self.no_build && !is_recording(&self.path);
        let game = builds.then(|| GameCrate::find(&self.path)).flatten();
        let (sheets, out, view) = (self.path.clone(), self.out.clone(), self.view.clone());
        let saves = Rounds { live: Arc::clone(&live), sheets, game, out, options, view }.start();

        let (mut seen, mut now) = (None, files.stamps());
        loop {
            let reading = self.read(&live, &mut files, seen.as_ref(), &mut now);
            let is_save = seen.is_none_or(|seen: Stamps| seen.sheets != now.sheets);
            let diagnostics = reading.diagnostics.clone();
            live.show(reading, is_save).map_err(failure)?;
            if is_save {
                _ = saves.send(diagnostics);
            }
            let next = files.wait(&now);
            (seen, now) = (Some(now), next);
        }
    }

    fn serve(&self, live: &Arc<Live>) -> Result<(), Failure> {
        let port = self.port.unwrap_or(0);
        let address = server::start(Arc::clone(live), port)
            .map_err(|cause| Failure::Usage(format!("can't serve the page on port {port}: {cause}")))?;
        say(format_args!("The page is at {address}"));
        if self.open
            && let Err(cause) = open::that_detached(&address)
        {
            say(format_args!("warning: can't start a browser: {cause}\nhelp: open that address yourself"));
        }
        Ok(())
    }

    /// Reads the sheets as they are between two saves, and makes `now` their stamps. A file that has gone since
    /// `seen`, and an error, may only mean that an editor is still saving.
    fn read(&self, live: &Live, files: &mut Files, seen: Option<&Stamps>, now: &mut Stamps) -> Reading {
        let mut must_wait = seen.is_some_and(|seen| now.lacks_any_of(seen));
        loop {
            if must_wait {
                thread::sleep(SAVE_TIME);
                *now = files.stamps();
            }
            let reading = live.read(&self.path);
            if files.stamps().sheets == now.sheets && (must_wait || !reading.diagnostics.has_errors()) {
                files.follow(&reading.inputs, now);
                return reading;
            }
            must_wait = true;
        }
    }
}

/// Watches and opens the page, if Explorer has started the program.
pub fn on_double_click() -> Option<ExitCode> {
    let outcome = double_click::sheets()?.and_then(|path| Watch { path, open: true, ..Watch::default() }.run());
    let status = outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS);
    // The window would close with the error in it.
    double_click::ask("Press Enter to close.");
    Some(status)
}

fn failure(failure: bt_workbench::Failure) -> Failure {
    match failure {
        bt_workbench::Failure::Usage(message) => Failure::Usage(message),
        other => {
            say(other.message().trim());
            Failure::Reported
        }
    }
}
