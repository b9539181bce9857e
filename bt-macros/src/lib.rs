//! `#[derive(Behavior)]`.
