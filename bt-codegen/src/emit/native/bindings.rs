//! The C# bindings, as a Unity package. It may ship in a client, so it names nothing from a `server` column.

use bt_rules::model::{Enum, Member, Type};
use bt_sheets::client::ships;
use bt_sheets::ident::csharp::{Scope, bare};
use bt_sheets::project::Project;
use bt_sheets::table::Role;
use serde::Serialize;
use tera::context;

use super::interface::{ABI_VERSION, Constant, Interface};
use crate::emit::File;
use crate::emit::client::package::Package;
use crate::emit::client::shipment::Shipment;
use crate::emit::client::template::{Templates, with_unix_line_ends};

const PACKAGE: Package = Package {
    name: "com.bt-codegen.native",
    title: "Monster AI",
    description: "Bindings for the game's native library, which runs the server's monsters with no server.",
};

const TEMPLATES: &[(&str, &str)] =
    &[("Calls.cs", include_str!("templates/Calls.cs.tera")), ("Names.cs", include_str!("templates/Names.cs.tera"))];

const SOURCES: &[(&str, &str)] = &[
    ("Bt.Native.asmdef", include_str!("csharp/Bt.Native.asmdef")),
    ("Bt.Native.props", include_str!("csharp/Bt.Native.props")),
    ("Library.cs", include_str!("csharp/Library.cs")),
    ("NativeException.cs", include_str!("csharp/NativeException.cs")),
    ("Variable.cs", include_str!("csharp/Variable.cs")),
    ("World.cs", include_str!("csharp/World.cs")),
    ("World.Blackboard.cs", include_str!("csharp/World.Blackboard.cs")),
    ("World.Live.cs", include_str!("csharp/World.Live.cs")),
    ("WorldEvent.cs", include_str!("csharp/WorldEvent.cs")),
];

/// What the class `Variables` is called or inherits.
const NOT_FOR_VARIABLES: [&str; 8] =
    ["Variables", "Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"];

#[derive(Serialize)]
struct Declaration {
    name: String,
    members: Vec<Constant>,
}

#[derive(Serialize)]
struct Field {
    constant: Constant,
    ty: String,
}

pub fn emit(interface: &Interface<'_>, project: &Project, library: &str) -> Vec<File> {
    let shown = |role, columns: &[&str]| {
        let table = project.tables.with_role(role);
        table.is_some_and(|it| ships(it, &it.columns[0].name) && columns.iter().all(|column| ships(it, column)))
    };
    let list = |name: &str, names: &[&str], shown: bool| {
        declare(name.to_owned(), names.iter().copied().zip(0..).filter(|_| shown))
    };
    let lists = [
        list("MonsterKind", &interface.monsters, shown(Role::Monsters, &[])),
        list("ActionKind", &interface.actions, shown(Role::Actions, &[])),
        list("MarkKind", &interface.marks, shown(Role::Actions, &["marks"])),
    ];
    let (variables, enums) = match shown(Role::Blackboard, &["name", "type"]) {
        true => blackboard(interface, &Shipment::new(project)),
        false => Default::default(),
    };
    let context = context! {
        library,
        abi => &ABI_VERSION,
        hash => &interface.hash(),
        tick_rate => &interface.model.tick_rate,
        lists => &lists,
        variables => &variables,
        enums => &enums,
    };
    let templates = Templates::new(TEMPLATES);
    let rendered = TEMPLATES.iter().map(|&(name, _)| (name, templates.render(name, &context)));
    let copied = SOURCES.iter().map(|&(name, text)| (name, with_unix_line_ends(text)));
    let files = PACKAGE.of(rendered.chain(copied).map(|(name, text)| File::new(name, text)).collect());
    files.into_iter().map(|file| File::new(format!("csharp/{}", file.path), file.contents)).collect()
}

fn blackboard(interface: &Interface<'_>, shipment: &Shipment<'_>) -> (Vec<Field>, Vec<Declaration>) {
    let mut scope = Scope::default();
    let enums = interface.enums.iter().map(|&(index, it)| {
        let members = members(index, it, shipment).into_iter().map(|member| (member.name.as_str(), member.value));
        declare(scope.identifier(&it.name), members)
    });
    let enums: Vec<_> = enums.collect();

    let mut scope = Scope::reserving(NOT_FOR_VARIABLES);
    let fields = interface.variables.iter().zip(0..).map(|(variable, value)| Field {
        constant: Constant {
            identifier: scope.identifier(&variable.name),
            value,
            comment: interface.describe(variable),
        },
        ty: match variable.ty {
            Type::Int => "int".to_owned(),
            Type::Float => "float".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::Id => "ulong".to_owned(),
            Type::Enum(index) => {
                format!("global::Bt.Native.Enums.{}", enums[interface.enums.partition_point(|it| it.0 < index)].name)
            }
        },
    });
    (fields.collect(), enums)
}

/// An enum that `Enums` doesn't list is made of cells, and only those that ship may be named.
fn members<'a>(index: usize, of: &'a Enum, shipment: &Shipment<'a>) -> Vec<&'a Member> {
    if of.declared { of.members.iter().collect() } else { shipment.enums.get(&index).cloned().unwrap_or_default() }
}

fn declare<'a>(name: String, members: impl Iterator<Item = (&'a str, i32)>) -> Declaration {
    let mut scope = Scope::reserving(["value__", bare(&name)]);
    let constant =
        |(text, value): (&str, i32)| Constant { identifier: scope.identifier(text), value, comment: text.into() };
    Declaration { members: members.map(constant).collect(), name }
}
