//! The page: its data, and the files in `assets` that draw it. `assets/data.js` describes the same types.
//!
//! `view` writes all of it into one file. `bt watch` serves it [`Live`], a monster at a time.

mod delay;
mod figures;
mod file;
mod frames;
mod game;
mod html;
mod live;
mod nodes;
mod options;
mod replay;
mod source;
mod speeds;
mod status;

pub(crate) use self::file::render;
pub(crate) use self::html::SIGNATURE;
pub use self::live::{Live, Reading};
pub use self::options::Options;
