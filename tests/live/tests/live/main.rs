//! Reloads and recordings, through the public API. `docs/live.md` has the promises.

mod damage;
mod edits;
mod fight;
mod hosts;
mod leaving;
mod properties;
mod recordings;
mod refusals;
mod reloads;
mod sheets;
mod snapshots;
mod stored;
mod tables;
mod why;
