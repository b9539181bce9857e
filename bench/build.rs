//! Builds the boss, with fifty variations of it for the mixed crowd.

#[path = "src/variations.rs"]
mod variations;

use std::path::PathBuf;
use std::{env, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=BENCH_SHEETS");
    println!("cargo::rerun-if-changed=sheets");
    let sheets = match env::var_os("BENCH_SHEETS") {
        Some(other) => PathBuf::from(other),
        None => {
            let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("sheets");
            variations::write_sheets(&folder, 50)?;
            folder
        }
    };
    bt_codegen::Config::new(sheets).build();
    Ok(())
}
