//! The files of the C# package.

use tera::context;

use super::classes::Declarations;
use super::json;
use super::shipment::Shipment;
use super::template::{Templates, with_unix_line_ends};
use crate::emit::File;

/// Unity merges every `Resources` folder of a project, so the tables get one of their own inside ours.
const DATA_FOLDER: &str = "BtTables";

macro_rules! sources {
    ($folder:literal, $suffix:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, $suffix)))),+]
    };
}

const TEMPLATES: &[(&str, &str)] = sources!("templates", ".tera":
    "Bt.Client.props", "Sheets.cs", "Vectors.cs", "Enums.cs", "Class.cs", "Lengths.cs");
const FOR_TABLES: &[(&str, &str)] = sources!("unity", "": "Bt.Client.asmdef", "Table.cs", "TableReader.cs");
const FOR_BEHAVIOR: &[(&str, &str)] = sources!("unity", "":
    "WireReader.cs", "WireException.cs", "AnimationStateMachine.cs", "Agent.cs", "Playback.cs", "MonsterAnimator.cs");

pub fn files(shipment: &Shipment<'_>) -> Vec<File> {
    let templates = Templates::new(TEMPLATES);
    let Declarations { classes, enums } = Declarations::new(shipment);
    let is_animated = shipment.marks.is_some();
    let context = context! {
        folder => DATA_FOLDER,
        hash => &format!("{:016x}", super::fingerprint::hashes(shipment).numbers),
        tick_rate => &shipment.tick_rate,
        marks => &shipment.marks,
        classes => &classes,
        enums => &enums,
    };
    let render = |folder: &str, name: &str| File::new(format!("{folder}{name}"), templates.render(name, &context));
    let copy = |&(name, text): &(&str, &str)| File::new(format!("Runtime/{name}"), with_unix_line_ends(text));

    let mut files =
        vec![render("", "Bt.Client.props"), render("Runtime/", "Sheets.cs"), render("Runtime/", "Vectors.cs")];
    files.extend(FOR_TABLES.iter().map(copy));
    if !enums.is_empty() {
        files.push(render("Runtime/", "Enums.cs"));
    }
    if is_animated {
        files.push(render("Runtime/", "Lengths.cs"));
        files.extend(FOR_BEHAVIOR.iter().map(copy));
    }
    for (class, table) in classes.iter().zip(&shipment.tables) {
        let code = templates.render("Class.cs", &context! { class });
        files.push(File::new(format!("Runtime/Tables/{}.cs", class.file), code));
        let data = json::table(shipment.source, table);
        files.push(File::new(format!("Resources/{DATA_FOLDER}/{}.json", class.file), data));
    }
    files
}
