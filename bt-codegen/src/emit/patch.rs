//! The file by which a running server takes new sheets.

use bt_live::patch::{Client, Patch};
use bt_rules::model::Model;
use bt_sheets::project::Project;

use super::client;
use super::rust::{structure, tables};

/// What `bt patch` writes, for a project with no errors.
pub fn emit(project: &Project) -> Vec<u8> {
    let no_behavior = || Model { tick_rate: project.settings.tick_rate, ..Model::default() };
    let (model, hashes) = (project.model.clone().unwrap_or_else(no_behavior), client::hashes(project));
    let patch = Patch {
        structures: structure::hashes(&model),
        model,
        client: Client { hash: hashes.numbers, shape: hashes.shape },
        layouts: tables::layouts(&project.tables),
        tables: tables::blobs(&project.tables),
    };
    patch.write()
}
