//! The wire format between the sample game and its C# package.

mod decoders;
mod fight;
mod probe;
mod state_machine;
