//! Events as compact messages, which the generated C# package reads.
//!
//! Any transport will do that delivers whole messages, reliably and in order. Each side first sends a [`hello`] and
//! checks the other's. The server then sends what [`write_tick`] writes, and may skip ticks on which nothing happens.
//! A game speaks the version of the format that its `bt.toml` has.
//!
//! ```
//! use bt_runtime::{Playable, World, wire};
//!
//! /// Ticks, and gives one message for the clients that are there and one for those that join now.
//! fn step<G: Playable<()>>(world: &mut World<G>) -> (Vec<u8>, Vec<u8>) {
//!     let (mut news, mut scene) = (Vec::new(), Vec::new());
//!     let tick = world.now();
//!     world.tick(&());
//!     wire::write_tick(tick, world.drain_events(), &mut news);
//!     let agents = world.ids().filter_map(|id| world.agent(id));
//!     wire::write_tick(tick, agents.flat_map(|agent| wire::enter(&agent, &())), &mut scene);
//!     (news, scene)
//! }
//! ```

mod error;
mod format;
mod hello;
mod read;
mod record;
mod write;

pub use self::error::Error;
pub use self::hello::{Numbers, check_hello, check_hello_with, hello, hello_with};
pub use self::read::read_tick;
pub use self::record::{Record, enter};
pub use self::write::write_tick;
