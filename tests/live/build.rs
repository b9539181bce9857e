//! Compiles three games. Each needs an `OUT_DIR` of its own, so this script runs again for it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    if let Some(sheets) = env::args_os().nth(1) {
        return bt_codegen::Config::new(sheets).build();
    }
    for game in ["before", "after", "shop"] {
        let out = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join(game);
        let script = Command::new(env::current_exe().unwrap()).arg(format!("sheets/{game}")).env("OUT_DIR", out).status();
        assert!(script.unwrap().success());
    }
}
