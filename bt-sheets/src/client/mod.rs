//! What the sheets mean for the client: what is kept from it, and whether its Animators can play the actions.

mod animators;
mod secrets;
mod triggers;

use std::path::{Path, PathBuf};

use bt_rules::model::Model;

pub use self::animators::AnimatorStates;
pub use self::secrets::{server_constant, ships};
use crate::diagnostic::Diagnostics;
use crate::settings::Settings;
use crate::table::Tables;

/// Warns of what the client can't play as the server means it. The controllers that it reads join `inputs`.
pub(crate) fn check(
    model: &Model,
    tables: &Tables,
    settings: &Settings,
    folder: &Path,
    inputs: &mut Vec<PathBuf>,
    diagnostics: &mut Diagnostics,
) -> AnimatorStates {
    diagnostics.extend(secrets::unknown_lengths(model, tables));
    animators::read(model, tables, settings, folder, inputs, diagnostics)
}
