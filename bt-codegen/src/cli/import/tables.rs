//! What was imported, as CSV files.

use bt_sheets::table::Role;

use super::script::Type;
use super::trees::Imported;
use crate::emit::File;

/// Each is named `Table.name.csv`, and so adds its rows to the table of that name.
pub fn files(Imported { trees, sheets }: &Imported, name: &str) -> Vec<File> {
    let nodes = trees.iter().flat_map(|(tree, root)| {
        root.flatten().map(move |(depth, row)| {
            [if depth == 0 { tree.clone() } else { String::new() }, depth.to_string(), row.node.into(), row.arg.clone()]
        })
    });
    let leaves = |role| sheets.leaves.iter().filter(move |leaf| leaf.role == role);
    let actions = leaves(Role::Actions)
        .map(|it| [it.id.clone(), "TRUE".into(), if it.is_instant { "0" } else { "" }.into(), it.xml.clone()]);
    let conditions = leaves(Role::Conditions).map(|it| [it.id.clone(), "TRUE".into(), it.xml.clone()]);
    let variables = sheets.variables.iter().map(|variable| {
        let ty = match variable.ty {
            Type::Bool => "bool",
            Type::Int => "int",
            Type::Float | Type::Other => "float",
        };
        [variable.name.clone(), ty.into(), variable.note.clone()]
    });
    let tables = [
        ("Trees", csv(["tree", "depth", "node", "arg"], nodes)),
        ("Actions", csv(["id", "code", "frames", "#xml"], actions)),
        ("Conditions", csv(["id", "code", "#xml"], conditions)),
        ("Blackboard", csv(["name", "type", "#note"], variables)),
    ];
    tables.into_iter().filter_map(|(table, bytes)| Some(File::new(format!("{table}.{name}.csv"), bytes?))).collect()
}

/// `None` if there are no rows.
fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Option<Vec<u8>> {
    let mut rows = rows.peekable();
    rows.peek()?;
    // Excel needs the byte order mark to read UTF-8. The empty row is the place of descriptions.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in [header, [""; N]].map(|row| row.map(String::from)).into_iter().chain(rows) {
        writer.write_record(row).expect("writing to memory can't fail");
    }
    Some(writer.into_inner().expect("writing to memory can't fail"))
}
