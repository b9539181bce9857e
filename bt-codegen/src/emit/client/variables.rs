//! The `sync` variables as C# properties, each read from its words of the wire.

use bt_rules::model::Type;
use bt_sheets::ident::csharp::{Scope, bare};
use serde::Serialize;

use super::classes::OBJECT_MEMBERS;
use super::enums::Enums;
use super::shipment::Shipment;

const MEMBERS: [&str; 4] = ["SyncVariables", "BtApplyWords", "BtWordCount", "BtWords"];

#[derive(Serialize)]
pub struct SyncVariables {
    variables: Vec<Property>,
    words: usize,
}

#[derive(Serialize)]
struct Property {
    name: String,
    event: String,
    r#type: String,
    read: String,
}

impl SyncVariables {
    pub fn new(shipment: &Shipment<'_>, enums: &Enums<'_>) -> Self {
        let accessors = |name| {
            [
                format!("get_{name}"),
                format!("set_{name}"),
                format!("add_{name}Changed"),
                format!("remove_{name}Changed"),
            ]
        };
        let accessors: Vec<_> = shipment.variables.iter().flat_map(|it| accessors(&it.name)).collect();
        let mut scope =
            Scope::reserving(OBJECT_MEMBERS.into_iter().chain(MEMBERS).chain(accessors.iter().map(String::as_str)));
        // Every variable is named before any event, so that `hpChanged` beside `hp` stays as typed.
        let names: Vec<_> = shipment.variables.iter().map(|it| scope.identifier(&it.name)).collect();

        let mut words = 0;
        let mut word = || {
            words += 1;
            format!("BtWords[{}]", words - 1)
        };
        let mut variables = Vec::new();
        for (variable, name) in shipment.variables.iter().zip(names) {
            let (ty, read) = match variable.ty {
                Type::Int => ("int", format!("unchecked((int){})", word())),
                Type::Float => ("float", format!("global::Bt.FloatBits.Read({})", word())),
                Type::Bool => ("bool", format!("{} != 0", word())),
                Type::Id => ("ulong", format!("{} | (ulong){} << 32", word(), word())),
                Type::Enum(index) => {
                    let ty = enums[&index].r#type.as_str();
                    (ty, format!("unchecked(({ty})(int){})", word()))
                }
            };
            let event = scope.identifier(&format!("{}Changed", bare(&name)));
            variables.push(Property { name, event, r#type: ty.to_owned(), read });
        }
        Self { variables, words }
    }
}
