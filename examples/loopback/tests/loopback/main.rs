//! The wire format between the sample game and its C# package.

mod decoders;
#[path = "../../../../bt-codegen/tests/client/dotnet.rs"]
mod dotnet;
mod fight;
mod probe;
mod state_machine;
