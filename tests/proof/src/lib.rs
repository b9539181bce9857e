//! Checks the rules of behavior on generated code. `docs/testing.md` says what is proved, and how to prove more.

#![cfg(test)]
#![deny(warnings)]

/// Includes the code that the build script generated for one game.
macro_rules! game {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, "/bt/sheets.rs"));
    };
}

mod agreement;
mod fight;
mod forge;
mod interpreted;
mod ledger;
mod lone;
mod paths;
mod random;
mod released;
mod rules;
mod snapshots;
mod soak;
mod traces;
