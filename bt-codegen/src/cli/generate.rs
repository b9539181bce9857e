//! `bt gen`.

use std::path::PathBuf;

use super::Failure;
use super::check::Sheets;
use crate::{config, output};

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    sheets: Sheets,
    /// Gets the folders `rust` and `client`
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Generate {
    pub fn run(&self) -> Result<(), Failure> {
        let [rust, client] = ["rust", "client"].map(|target| self.out.join(target));
        for folder in [&rust, &client] {
            output::keep_apart(&self.sheets.path, folder).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        Ok(config::generate(&self.sheets.load()?, &rust, Some(&client))?)
    }
}
