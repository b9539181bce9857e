//! `bt dump`.

use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use super::check::Sheets;
use crate::output;

#[derive(clap::Args)]
pub struct Dump {
    #[command(flatten)]
    sheets: Sheets,
}

impl Dump {
    pub fn run(&self) -> Result<(), Failure> {
        let json = bt_sheets::dump::dump(&self.sheets.load()?.tables);
        let mut out = io::stdout().lock();
        match writeln!(out, "{json}").and_then(|()| out.flush()) {
            // A reader such as `head` may stop once it has seen enough.
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(output::Error::io("write to", Path::new("standard output"), &cause).into())
            }
            _ => Ok(()),
        }
    }
}
