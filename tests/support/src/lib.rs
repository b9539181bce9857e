//! Drives the C, C++ and C# toolchains for other crates' tests.

pub mod dotnet;
pub mod linking;
pub mod probe;
mod process;

pub use self::process::{output, say_skipped};
