//! The files of the C# package.

use serde::Serialize;
use tera::context;

use super::classes::{self, Class};
use super::fingerprint::{self, Part};
use super::shipment::Shipment;
use super::template::{Templates, with_unix_line_ends};
use super::variables::SyncVariables;
use super::{enums, json};
use crate::emit::File;

/// Unity merges every `Resources` folder of a project, so the tables get one of their own inside ours.
const DATA_FOLDER: &str = "BtTables";

macro_rules! sources {
    ($folder:literal, $suffix:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, $suffix)))),+]
    };
}

const TEMPLATES: &[(&str, &str)] = sources!("templates", ".tera":
    "Bt.Client.props", "Sheets.cs", "Vectors.cs", "Enums.cs", "Class.cs", "Lengths.cs", "SyncVariables.cs",
    "AnimatorStates.cs");
const ASSEMBLY: &[(&str, &str)] = sources!("unity", "": "Bt.Client.asmdef");
const FOR_TABLES: &[(&str, &str)] =
    sources!("unity", "": "Table.cs", "TableReader.cs", "Fingerprint.cs", "Ugs.cs", "UgsTypes.cs");
const FOR_BEHAVIOR: &[(&str, &str)] = sources!("unity", "":
    "WireReader.cs", "WireException.cs", "AnimationStateMachine.cs", "Agent.cs", "Playback.cs", "MonsterAnimator.cs",
    "AnimatedAction.cs", "ClipEvents.cs");

pub fn files(shipment: &Shipment<'_>) -> Vec<File> {
    let templates = Templates::new(TEMPLATES);
    let enums = enums::declare(shipment);
    let classes = classes::declare(shipment, &enums);
    let context = context! {
        folder => DATA_FOLDER,
        parts => &fingerprint::parts(shipment).into_iter().map(|it| HashCall::new(it, &classes)).collect::<Vec<_>>(),
        shape => &fingerprint::hashes(shipment).shape.map(|shape| format!("{shape:016x}")),
        tick_rate => &shipment.tick_rate,
        marks => &shipment.marks,
        classes => &classes,
        enums => &enums.values().collect::<Vec<_>>(),
        sync => &SyncVariables::new(shipment, &enums),
        controllers => &shipment.animator_states.map(|it| &it.controllers),
        // Tera goes through a map in another order on each run.
        states => &shipment.animator_states.map(|it| Vec::from_iter(it.paths.iter().map(Vec::from_iter))),
    };
    // An assembly of its own can't see the game's enums, so then the package is a part of the game's.
    let is_own_assembly = !enums.values().any(|it| it.is_external);
    let render = |name: &str| File::new(format!("Runtime/{name}"), templates.render(name, &context));
    let copy = |&(name, text): &(&str, &str)| {
        let symbol = if is_own_assembly { "#if BT_UNITY_ANIMATION" } else { "#if UNITY_5_3_OR_NEWER" };
        File::new(format!("Runtime/{name}"), with_unix_line_ends(text).replace("#if BT_UNITY_ANIMATION", symbol))
    };

    let mut files = vec![File::new("Bt.Client.props", templates.render("Bt.Client.props", &context))];
    files.extend(["Sheets.cs", "Vectors.cs"].map(render));
    files.extend(FOR_TABLES.iter().chain(ASSEMBLY.iter().filter(|_| is_own_assembly)).map(copy));
    if !enums.is_empty() {
        files.push(render("Enums.cs"));
    }
    if shipment.marks.is_some() {
        files.extend(["Lengths.cs", "SyncVariables.cs", "AnimatorStates.cs"].map(render));
        files.extend(FOR_BEHAVIOR.iter().map(copy));
    }
    for (class, table) in classes.iter().zip(&shipment.tables) {
        let code = templates.render("Class.cs", &context! { class });
        files.push(File::new(format!("Runtime/Tables/{}.cs", class.file), code));
        files.push(File::new(format!("Resources/{DATA_FOLDER}/{}.json", class.file), json::table(shipment, table)));
    }
    files
}

/// A call of `Fingerprint.cs`.
#[derive(Serialize)]
enum HashCall<'a> {
    Text(&'a str),
    /// A C# expression.
    Number(String),
}

impl<'a> HashCall<'a> {
    fn new(part: Part<'a>, classes: &[Class<'_>]) -> Self {
        match part {
            Part::Text(text) => Self::Text(text),
            Part::Number(number) => Self::Number(number.to_string()),
            Part::Table(index) => {
                let Class { namespace, name, .. } = &classes[index];
                Self::Number(format!("global::{namespace}.{name}.BtTable.Hash"))
            }
        }
    }
}
