//! The arguments that `view` and `bt watch` share.

use std::ffi::OsString;

use crate::failure::Failure;
use crate::setup::Setup;

pub const LONGEST_REPLAY: u32 = 1_000_000;

#[derive(clap::Args, Clone, Default)]
pub struct Options {
    #[command(flatten)]
    pub setup: Setup,
    /// Fights behind each monster's balance charts [default: 1,000 as in `balance`; in a file, fewer for a large game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub fights: Option<u32>,
    /// Show what has changed since another sheets folder, or a git revision
    #[arg(long, value_name = "OLD")]
    pub against: Option<OsString>,
}

impl Options {
    pub fn check(&self) -> Result<(), Failure> {
        if self.setup.ticks.is_some_and(|ticks| !(1..=LONGEST_REPLAY).contains(&ticks)) {
            return Err(Failure::Usage(format!("a replay has from 1 to {LONGEST_REPLAY} ticks")));
        }
        Ok(())
    }
}
