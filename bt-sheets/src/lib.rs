//! Files in, a checked game out: cells, tables, expressions, checks and diagnostics.
//!
//! This crate is a part of `bt-codegen`, and has no stable interface of its own.

#![allow(missing_docs)]

mod check;
pub mod client;
mod clip;
mod copies;
pub mod diagnostic;
pub mod dump;
mod folder;
pub mod formula;
pub mod grid;
pub mod hash;
pub mod ident;
pub mod limits;
mod lower;
pub mod project;
pub mod settings;
pub mod table;
