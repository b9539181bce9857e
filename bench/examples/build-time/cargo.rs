//! Running Cargo, and what that cost.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}

/// A folder for a game.
pub fn scratch(name: &str) -> PathBuf {
    checkout().join("target").join("build-time").join(name)
}

/// This checkout's `bt`.
pub fn bt() -> Command {
    let mut bt = Command::new(env!("CARGO"));
    bt.args(["run", "--quiet", "--package", "bt-codegen", "--"]).current_dir(checkout());
    bt
}

/// Runs Cargo in a game, with no compiler cache. Gives the seconds that passed.
pub fn cargo(game: &Path, arguments: &[&str]) -> Result<f64> {
    let (mut cargo, start) = (Command::new(env!("CARGO")), Instant::now());
    cargo.args(arguments).current_dir(game).env("CARGO_TARGET_DIR", scratch("target")).env("RUSTC_WRAPPER", "");
    run(&mut cargo)?;
    Ok(start.elapsed().as_secs_f64())
}

pub fn run(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// What all the commands so far have used, where the system tells.
#[derive(Default)]
pub struct Usage {
    pub processor_seconds: f64,
    /// The most that any one process had.
    pub peak_megabytes: f64,
}

#[cfg(target_os = "linux")]
pub fn usage() -> Usage {
    // SAFETY: the struct is all integers, and the call writes nothing else.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Usage {
        processor_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        peak_megabytes: usage.ru_maxrss as f64 / 1024.0,
    }
}

#[cfg(not(target_os = "linux"))]
pub fn usage() -> Usage {
    Usage::default()
}
