//! The C# names and types of shipped tables, as the templates take them.

use bt_sheets::ident::csharp::{Scope, bare};
use bt_sheets::table::{CellType, IntType};
use serde::Serialize;

use super::enums::{Enum, Enums};
use super::field::Field;
use super::fingerprint;
use super::namespaces::Namespaces;
use super::shipment::{Shipment, Shipped};

/// What every class inherits.
pub const OBJECT_MEMBERS: [&str; 7] =
    ["Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"];
/// What every table's class has.
const MEMBERS: [&str; 4] = ["BtTable", "GetDictionary", "GetList", "Load"];
/// What a table with a key of several columns, or a vertical one, adds.
const LOOKUP_MEMBERS: [&str; 2] = ["BtRow", "Get"];
/// These give way to a column or a table of the same name, which had it first.
const UGS_METHODS: [&str; 2] = ["LoadFromGoogle", "Write"];
/// What `Lengths.cs` adds.
const ACTION_MEMBERS: [&str; 4] = ["BtMinimum", "BtPick", "GetFrames", "GetMinFrames"];

#[derive(Serialize)]
pub struct Class<'a> {
    pub file: String,
    table: &'a str,
    pub namespace: String,
    pub name: String,
    list: String,
    map: String,
    shape: String,
    keys: usize,
    is_vertical: bool,
    ugs_methods: Vec<&'static str>,
    uses_engine: bool,
    fields: Vec<ClassField<'a>>,
}

#[derive(Serialize)]
struct ClassField<'a> {
    name: String,
    /// Its name in the data file.
    column: &'a str,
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

/// A class for each shipped table.
pub fn declare<'a>(shipment: &Shipment<'a>, enums: &Enums<'_>) -> Vec<Class<'a>> {
    // No member may have its class's name, and `Get` would have a `GetList` twice.
    let mut namespaces = Namespaces::new([&OBJECT_MEMBERS[..], &MEMBERS, &["Get"]].concat());
    let mut folder = Scope::folder();
    let class = |table: &Shipped<'a>| {
        let (path, name) = namespaces.class(table.book, table.name);
        let file = folder.file(&path.iter().chain([&name]).map(String::as_str).collect::<Vec<_>>());
        let namespace = if path.is_empty() { "Bt.Tables".to_owned() } else { path.join(".") };
        Class::new(table, namespace, name, file, fingerprint::shape(shipment.source, table), enums)
    };
    shipment.tables.iter().map(class).collect()
}

impl<'a> Class<'a> {
    fn new(table: &Shipped<'a>, namespace: String, name: String, file: String, shape: u64, enums: &Enums<'_>) -> Self {
        let [list, map] = ["List", "Map"].map(|suffix| format!("{}{suffix}", bare(&name)));
        let [get_list, get_map, set_list, set_map] =
            [("get", &list), ("get", &map), ("set", &list), ("set", &map)].map(|(verb, it)| format!("{verb}_{it}"));
        let own = [bare(&name), &list, &map, &get_list, &get_map, &set_list, &set_map];
        let internal = table.fields.iter().filter(|field| field.internal).map(|field| field.name);
        let lookups = LOOKUP_MEMBERS.into_iter().filter(|_| table.keys > 1 || table.is_vertical);
        let fixed = OBJECT_MEMBERS.into_iter().chain(MEMBERS).chain(ACTION_MEMBERS).chain(lookups);
        let mut scope = Scope::reserving(fixed.chain(own).chain(internal));
        let field = |field: &Field<'a>| ClassField {
            name: if field.internal { field.name.to_owned() } else { scope.identifier(field.name) },
            column: field.name,
            description: field.description,
            internal: field.internal,
            code: Code::of_field(field, enums),
        };
        let fields: Vec<_> = table.fields.iter().map(field).collect();
        Self {
            uses_engine: fields.iter().any(|field| field.code.r#type.contains("Engine::")),
            ugs_methods: UGS_METHODS.into_iter().filter(|&method| scope.identifier(method) == method).collect(),
            shape: format!("{shape:016x}"),
            keys: table.keys,
            is_vertical: table.is_vertical,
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
        let narrowed = |ty| Self::new(ty, format!("checked(({ty})reader.ReadInt64())"));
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
                let Enum { r#type: ty, reader, .. } = &enums[index];
                Self::new(ty, format!("global::Bt.EnumReader.{reader}(reader)"))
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
