//! The Unity package that `bt gen` writes, compiled and run on .NET and Mono where there is an SDK.

mod animators;
mod clips;
mod data;
mod game;
mod native;
mod package;
mod secrecy;
mod tables;
mod ugs;
