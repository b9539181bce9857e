//! Release builds of a server whose sheets grow in one direction.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use clap::ValueEnum;

use crate::cargo::{Result, bt, cargo, checkout, run, scratch, usage};
use crate::sheets::Shape;

/// Ticks a world, which compiles each tree for the vector path and for the ordinary one.
const SERVER: &str = r#"#![recursion_limit = "1024"]
include!("generated/rust/sheets.rs");

fn main() {
    let mut world = bt_runtime::World::<Game>::new(0);
    <Monster as bt_runtime::Named>::ALL.iter().for_each(|&monster| _ = world.spawn(monster));
    world.tick(&());
}"#;

pub fn measure(only: Option<Shape>, sizes: &[usize]) -> Result<()> {
    let server = scratch("server");
    create(&server)?;
    println!("shape         size  seconds  processor  binary kB");
    for &shape in Shape::value_variants().iter().filter(|&&shape| only.is_none_or(|only| only == shape)) {
        for &size in if sizes.is_empty() { shape.sizes() } else { sizes } {
            generate(&server, shape, size)?;
            cargo(&server, &["clean", "--release", "--package", "server"])?;
            let before = usage().processor_seconds;
            let seconds = cargo(&server, &["build", "--release"])?;
            let processor = usage().processor_seconds - before;
            let kilobytes = fs::metadata(scratch("target").join(format!("release/server{EXE_SUFFIX}")))?.len() / 1000;
            println!("{:<12}{size:>6}{seconds:>9.1}{processor:>11.1}{kilobytes:>11}", format!("{shape:?}"));
        }
    }
    Ok(())
}

/// Builds the dependencies too, which no figure includes.
fn create(server: &Path) -> Result<()> {
    let runtime = checkout().join("bt-runtime");
    let manifest = format!(
        "bin = [{{ name = 'server', path = 'main.rs' }}]
         package = {{ name = 'server', edition = '2024' }}
         dependencies.bt-runtime.path = '{}'
         profile.release.strip = true
         workspace = {{}}",
        runtime.display()
    );
    fs::create_dir_all(server)?;
    fs::write(server.join("Cargo.toml"), manifest)?;
    fs::write(server.join("main.rs"), SERVER)?;
    fs::copy(checkout().join("Cargo.lock"), server.join("Cargo.lock"))?;
    cargo(server, &["build", "--release", "--package", "bt-runtime"]).map(drop)
}

fn generate(server: &Path, shape: Shape, size: usize) -> Result<()> {
    let sheets = server.join("sheets");
    fs::create_dir_all(&sheets)?;
    for (name, text) in shape.files(size) {
        fs::write(sheets.join(name), text)?;
    }
    run(bt().arg("gen").arg(sheets).arg("--out").arg(server.join("generated")))
}
