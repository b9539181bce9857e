//! Generates the benchmark's games: the boss, the busy mix, and the boss's variations.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

fn main() -> io::Result<()> {
    if let Some(sheets) = env::args_os().nth(1) {
        bt_codegen::Config::new(sheets).build();
        return Ok(());
    }
    println!("cargo::rerun-if-env-changed=BENCH_SHEETS");
    println!("cargo::rerun-if-env-changed=BENCH_TREES");
    bt_codegen::Config::new(env::var_os("BENCH_SHEETS").unwrap_or("sheets".into())).build();

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    generate(Path::new("busy-sheets"), &out.join("busy"))?;
    println!("cargo::rerun-if-changed=busy-sheets");

    // A debug build only checks that the fights agree, for which two trees will do.
    let usual = if env::var("PROFILE").as_deref() == Ok("release") { 50 } else { 2 };
    let trees = env::var("BENCH_TREES").map_or(Ok(usual), |trees| trees.parse()).map_err(io::Error::other)?;
    let sheets = out.join("sheets");
    bench_variations::write_kinds(&sheets, 2998, trees)?;
    generate(&sheets, &out.join("kinds"))?;
    for variables in [3, 20, 200] {
        bench_variations::write_sleepless(&sheets, variables)?;
        generate(&sheets, &out.join(format!("variables_{variables}")))?;
    }
    Ok(())
}

/// Each game needs an `OUT_DIR` of its own, so this script runs again for it. Only its errors are passed on.
fn generate(sheets: &Path, out: &Path) -> io::Result<()> {
    let output = Command::new(env::current_exe()?).arg(sheets).env("OUT_DIR", out).output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    for line in String::from_utf8_lossy(&output.stdout).lines().filter(|line| line.starts_with("cargo::error")) {
        println!("{line}");
    }
    Ok(())
}
