//! `bt gen`.

use std::path::PathBuf;

use super::check::Sheets;
use super::{Failure, say};
use crate::{output, targets};

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    sheets: Sheets,
    /// Gets the folders `rust` and `client`
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also exports a C interface from the Rust, with its header and bindings in `native`; NAME is the library's
    #[arg(long, value_name = "NAME")]
    native: Option<String>,
}

impl Generate {
    pub fn run(&self) -> Result<(), Failure> {
        let [rust, client, folder] = ["rust", "client", "native"].map(|target| self.out.join(target));
        let native = self.native.as_deref().map(|library| targets::Native { folder: &folder, library });
        for folder in [&rust, &client].into_iter().chain(native.is_some().then_some(&folder)) {
            output::keep_apart(&self.sheets.path, folder).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        if let Some(notice) = targets::write(&self.sheets.load()?, &rust, Some(&client), native)? {
            say(format_args!("note: {notice}"));
        }
        Ok(())
    }
}
