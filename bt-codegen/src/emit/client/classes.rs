//! The C# names and types of shipped tables and enums, as the templates take them.

use std::collections::BTreeMap;

use bt_sheets::ident::csharp::{Scope, bare};
use bt_sheets::table::{CellType, IntType, Member};
use serde::Serialize;

use super::namespaces::Namespaces;
use super::field::Field;
use super::shipment::{Shipment, Shipped};

/// What every class has, its own or inherited. No member may have its class's name, and `Get` would have a `GetList`
/// twice.
const MEMBERS: [&str; 11] = [
    "BtTable",
    "Equals",
    "Finalize",
    "GetDictionary",
    "GetHashCode",
    "GetList",
    "GetType",
    "Load",
    "MemberwiseClone",
    "ReferenceEquals",
    "ToString",
];
/// What `Lengths.cs` adds.
const ACTION_MEMBERS: [&str; 3] = ["BtPick", "GetFrames", "GetMinFrames"];

pub struct Declarations<'a> {
    /// One for each shipped table.
    pub classes: Vec<Class<'a>>,
    pub enums: Vec<Enum<'a>>,
}

#[derive(Serialize)]
pub struct Class<'a> {
    pub file: String,
    table: &'a str,
    namespace: String,
    name: String,
    list: String,
    map: String,
    hash: String,
    uses_engine: bool,
    fields: Vec<ClassField<'a>>,
}

#[derive(Serialize)]
struct ClassField<'a> {
    name: String,
    description: Option<&'a str>,
    internal: bool,
    #[serde(flatten)]
    code: Code,
}

/// A type, and the expression that reads one from `reader`.
#[derive(Serialize)]
struct Code {
    r#type: String,
    read: String,
}

#[derive(Serialize)]
pub struct Enum<'a> {
    name: String,
    reader: String,
    members: Vec<EnumMember<'a>>,
}

#[derive(Serialize)]
struct EnumMember<'a> {
    name: String,
    text: &'a str,
    value: i32,
}

type Enums<'a> = BTreeMap<usize, Enum<'a>>;

impl<'a> Declarations<'a> {
    pub fn new(shipment: &Shipment<'a>) -> Self {
        let mut enum_names = Scope::default();
        let enums: Enums<'a> = (shipment.enums.iter())
            .map(|(&index, members)| {
                (index, Enum::new(enum_names.identifier(&shipment.source.enums[index].name), members))
            })
            .collect();

        let (mut namespaces, mut folder) = (Namespaces::new([&MEMBERS[..], &["Get"]].concat()), Scope::folder());
        let class = |table: &Shipped<'a>| {
            let (path, name) = namespaces.class(table.book, table.name);
            let file = folder.file(&path.iter().chain([&name]).map(String::as_str).collect::<Vec<_>>());
            let namespace = if path.is_empty() { "Bt.Tables".to_owned() } else { path.join(".") };
            Class { hash: format!("{:016x}", super::fingerprint::numbers(shipment.source, table)), ..Class::new(table, namespace, name, file, &enums) }
        };
        let classes = shipment.tables.iter().map(class).collect();
        Self { classes, enums: enums.into_values().collect() }
    }
}

impl<'a> Enum<'a> {
    fn new(name: String, members: &[&'a Member]) -> Self {
        let mut scope = Scope::reserving(["value__"]);
        let member = |it: &&'a Member| EnumMember { name: scope.identifier(&it.name), text: &it.name, value: it.value };
        Self { reader: format!("Read{}", bare(&name)), members: members.iter().map(member).collect(), name }
    }
}

impl<'a> Class<'a> {
    fn new(table: &Shipped<'a>, namespace: String, name: String, file: String, enums: &Enums<'_>) -> Self {
        let [list, map] = ["List", "Map"].map(|suffix| format!("{}{suffix}", bare(&name)));
        let [get_list, get_map, set_list, set_map] =
            [("get", &list), ("get", &map), ("set", &list), ("set", &map)].map(|(verb, it)| format!("{verb}_{it}"));
        let own = [bare(&name), &list, &map, &get_list, &get_map, &set_list, &set_map];
        let internal = table.fields.iter().filter(|field| field.internal).map(|field| field.name);
        let mut scope = Scope::reserving(MEMBERS.into_iter().chain(ACTION_MEMBERS).chain(own).chain(internal));
        let field = |field: &Field<'a>| ClassField {
            name: if field.internal { field.name.to_owned() } else { scope.identifier(field.name) },
            description: field.description,
            internal: field.internal,
            code: Code::of_field(field, enums),
        };
        let fields: Vec<_> = table.fields.iter().map(field).collect();
        Self {
            uses_engine: fields.iter().any(|field| field.code.r#type.contains("Engine::")),
            hash: String::new(),
            table: table.name,
            namespace,
            name,
            file,
            list,
            map,
            fields,
        }
    }
}

impl Code {
    fn new(ty: impl Into<String>, read: impl Into<String>) -> Self {
        Self { r#type: ty.into(), read: read.into() }
    }

    fn of_field(field: &Field<'_>, enums: &Enums<'_>) -> Self {
        let Self { r#type: ty, read } = Self::of_type(&field.ty, enums);
        if !field.optional {
            return Self::new(ty, read);
        }
        let is_reference = ty == "string" || matches!(field.ty, CellType::List(_));
        Self::new(if is_reference { ty } else { ty + "?" }, format!("reader.ReadNull() ? null : {read}"))
    }

    fn of_type(ty: &CellType, enums: &Enums<'_>) -> Self {
        let plain = |ty, method| Self::new(ty, format!("reader.Read{method}()"));
        let narrowed = |ty| Self::new(ty, format!("({ty})reader.ReadInt64()"));
        let engine = |name: &str| Self::new(format!("Engine::{name}"), format!("reader.Read{name}()"));
        match ty {
            CellType::Int(IntType::I8) => narrowed("sbyte"),
            CellType::Int(IntType::U8) => narrowed("byte"),
            CellType::Int(IntType::I16) => narrowed("short"),
            CellType::Int(IntType::U16) => narrowed("ushort"),
            CellType::Int(IntType::I32) | CellType::Duration => narrowed("int"),
            CellType::Int(IntType::U32) => narrowed("uint"),
            CellType::Int(IntType::I64) => plain("long", "Int64"),
            CellType::Int(IntType::U64) => plain("ulong", "UInt64"),
            CellType::Float => plain("float", "Single"),
            CellType::Double => plain("double", "Double"),
            CellType::Bool => plain("bool", "Boolean"),
            CellType::Char => plain("char", "Char"),
            CellType::Text => plain("string", "String"),
            CellType::Vector(size) => engine(&format!("Vector{size}")),
            CellType::Quaternion => engine("Quaternion"),
            CellType::Enum(index) => {
                let Enum { name, reader, .. } = &enums[index];
                Self::new(format!("global::Bt.Enums.{name}"), format!("global::Bt.EnumReader.{reader}(reader)"))
            }
            CellType::List(item) => {
                let Self { r#type: ty, read } = Self::of_type(item, enums);
                let list = format!("global::System.Collections.Generic.List<{ty}>");
                Self::new(list, format!("reader.ReadList(reader => {read})"))
            }
            CellType::Tuple(parts) => {
                let parts = parts.iter().map(|part| Self::of_type(part, enums));
                let (types, reads): (Vec<_>, Vec<_>) = parts.map(|part| (part.r#type, part.read)).unzip();
                Self::new(
                    format!("({})", types.join(", ")),
                    format!("reader.ReadTuple(reader => ({}))", reads.join(", ")),
                )
            }
        }
    }
}
