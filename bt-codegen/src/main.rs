//! The `bt` command.

use std::process::ExitCode;
use std::{panic, thread};

/// Linux gives the main thread this much. Windows gives it 1 MB, which the deepest allowed tree can exhaust.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    let command = thread::Builder::new().stack_size(STACK_BYTES).spawn(bt_codegen::cli::main);
    command.expect("a thread can start").join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
