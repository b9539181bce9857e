//! The fuzz targets, in one binary so that they are built once. `run` builds it, and chooses one by `FUZZ_TARGET`.

#![no_main]

mod expression;
mod forge;
mod live;
mod sheets;
mod snapshot;
mod wire;

use std::env;
use std::sync::LazyLock;

mod game {
    bt_runtime::include_sheets!();
}

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match env::var("FUZZ_TARGET").unwrap_or_default().as_str() {
    "behavior" => sheets::behavior,
    "carried" => live::restore,
    "expression" => expression::read,
    "patch" => live::reload,
    "recording" => live::replay,
    "snapshot" => snapshot::restore,
    "table" => sheets::table,
    "wire" => wire::read,
    other => panic!("there is no target `{other}`"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
