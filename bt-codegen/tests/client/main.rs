//! The Unity package that `bt gen` writes, compiled and run on .NET where there is an SDK.

mod dotnet;
mod game;
mod native;
mod package;
mod secrecy;
mod tables;
