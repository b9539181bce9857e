//! Version 2 of the wire. `examples/loopback` tests version 1.

mod animator;
mod fight;
mod handshake;
mod session;
