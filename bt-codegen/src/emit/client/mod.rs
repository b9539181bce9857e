//! The Unity package: tables as JSON and C# classes, the wire decoder and the animation state machine.

mod actions;
mod classes;
mod csharp;
mod enums;
mod field;
mod fingerprint;
mod json;
mod namespaces;
pub(super) mod package;
pub(super) mod shipment;
pub(super) mod template;
mod variables;

use bt_sheets::project::Project;

pub use self::fingerprint::Hashes;
use self::package::Package;
use self::shipment::Shipment;
use super::File;

const PACKAGE: Package = Package {
    name: "com.bt-codegen.client",
    title: "Monster sheets",
    description: "Tables and animation events, generated from the game's sheets.",
};

/// Every file of the package, `.meta` files included.
pub fn emit(project: &Project) -> Vec<File> {
    PACKAGE.of(csharp::files(&Shipment::new(project)))
}

/// The hashes of what ships, by which the handshake tells a stale client.
pub fn hashes(project: &Project) -> Hashes {
    fingerprint::hashes(&Shipment::new(project))
}

/// What to tell a team whose installed clients are turned away now that these files of the package have changed.
pub fn stale_notice(project: &Project, changed: &[String]) -> Option<String> {
    let data = changed.iter().filter(|path| path.starts_with("Resources/"));
    let tables: Vec<_> = data.filter_map(|path| path.rsplit('/').next()?.strip_suffix(".json")).collect();
    (project.settings.version == 1 && project.model.is_some() && !tables.is_empty()).then(|| {
        format!(
            "the client's data has changed ({}), so installed clients get `StaleTables` until they have the new files\n\
             help: with `version = 2` in bt.toml, clients whose numbers differ still connect",
            tables.join(", ")
        )
    })
}
