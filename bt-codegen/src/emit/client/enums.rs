//! The C# names of shipped enums, as the templates take them.

use std::collections::BTreeMap;

use bt_sheets::ident::csharp::{Scope, bare};
use bt_sheets::table::Member;
use serde::Serialize;

use super::shipment::Shipment;

/// By index into the tables' enums.
pub type Enums<'a> = BTreeMap<usize, Enum<'a>>;

#[derive(Serialize)]
pub struct Enum<'a> {
    name: String,
    /// The full name.
    pub r#type: String,
    /// Whether the game's own C# declares it, so that the package doesn't.
    pub is_external: bool,
    /// Its method of `EnumReader`.
    pub reader: String,
    members: Vec<EnumMember<'a>>,
}

#[derive(Serialize)]
struct EnumMember<'a> {
    name: String,
    text: &'a str,
    value: i32,
}

pub fn declare<'a>(shipment: &Shipment<'a>) -> Enums<'a> {
    let mut names = Scope::default();
    let declare = |(&index, members): (&usize, &Vec<&'a Member>)| {
        let name = names.identifier(&shipment.source.enums[index].name);
        (index, Enum::new(name, shipment.source.external_enums.get(&index).map(String::as_str), members))
    };
    shipment.enums.iter().map(declare).collect()
}

impl<'a> Enum<'a> {
    fn new(name: String, external: Option<&str>, members: &[&'a Member]) -> Self {
        let path = match external {
            Some(path) => path.split('.').map(|it| Scope::default().identifier(bare(it))).collect::<Vec<_>>().join("."),
            None => format!("Bt.Enums.{name}"),
        };
        let mut scope = Scope::reserving(["value__"]);
        let member = |it: &&'a Member| EnumMember { name: scope.identifier(&it.name), text: &it.name, value: it.value };
        Self {
            r#type: format!("global::{path}"),
            is_external: external.is_some(),
            reader: format!("Read{}", bare(&name)),
            members: members.iter().map(member).collect(),
            name,
        }
    }
}
