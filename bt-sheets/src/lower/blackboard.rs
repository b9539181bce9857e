//! Rows of `Blackboard` and `Conditions`.

use bt_rules::model::{Constant, Expr, Formula, Model, Scope, Type, Variable};

use super::row::Reader;
use crate::diagnostic::{Location, nearest};
use crate::formula::{Checked, Expected, Fault, Names, PACK_SIZE, RAISE_VERSION, Symbol};

const TYPES: [(&str, Type); 8] = [
    ("int", Type::Int),
    ("float", Type::Float),
    ("bool", Type::Bool),
    ("id", Type::Id),
    ("Int32", Type::Int),
    ("duration", Type::Int),
    ("Single", Type::Float),
    ("Boolean", Type::Bool),
];
const TYPES_HELP: &str = "`int`, `float`, `bool`, `id` or `Enum<Name>`";
const SCOPES: [(&str, Scope); 3] = [("agent", Scope::Agent), ("signal", Scope::Signal), ("group", Scope::Group)];

/// The variable without its formulas, and whether its type could be read.
pub(super) fn variable(reader: &mut Reader, name: &str, model: &Model) -> (Variable, bool) {
    reader.require("type", TYPES_HELP);
    let typed = reader.read("type", |text| variable_type(text, model));
    let default = typed.as_ref().map_or(Type::Int, |cell| cell.value).zero();
    let scope = reader.choice("scope", &SCOPES).unwrap_or(Scope::Agent);
    let sync = reader.bool("sync").unwrap_or(false);
    (Variable { sync, ..plain(name, reader.row.cell("name"), default, scope) }, typed.is_some())
}

pub(super) fn flag(name: &str, at: Location) -> Variable {
    plain(name, at, Constant::Bool(false), Scope::Flag)
}

pub(super) fn pack_size() -> Variable {
    plain(PACK_SIZE, Location::file("bt.toml"), Constant::Int(1), Scope::PackSize)
}

fn plain(name: &str, at: Location, default: Constant, scope: Scope) -> Variable {
    let (ty, default) = (default.ty(), Expr::Constant(default));
    Variable { name: name.to_owned(), at, ty, default, scope, each_tick: None, sync: false }
}

fn variable_type(text: &str, Model { version, enums, .. }: &Model) -> Checked<Type> {
    match TYPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        Some((_, Type::Id)) if *version < 2 => {
            return Err(Fault::new(0..text.len(), "version 1 has no type `id`").help(RAISE_VERSION).into());
        }
        Some(&(_, ty)) => return Ok(ty),
        None => {}
    }
    let enum_names = enums.iter().map(|it| it.name.as_str());
    let generic = text.strip_suffix('>').and_then(|rest| rest.split_once('<'));
    let Some((_, name)) = generic.filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("enum")) else {
        let fault = Fault::new(0..text.len(), format!("a variable can't be of type `{text}`"));
        let bare_enum = enum_names.clone().find(|&name| name == text).map(|name| format!("Enum<{name}>"));
        let suggestion = bare_enum.as_deref().or_else(|| nearest(text, ["int", "float", "bool"]));
        return Err(fault.help(format!("write {TYPES_HELP}")).suggest(text, suggestion).into());
    };
    let (span, name) = (text.len() - 1 - name.len()..text.len() - 1, name.trim());
    enums.iter().position(|it| it.name == name && !it.members.is_empty()).map(Type::Enum).ok_or_else(|| {
        let fault = Fault::new(span, format!("no members are listed for an enum called `{name}`"));
        let fault = fault.help("list them in a table called `Enums`, with the columns `enum`, `member` and `value`");
        fault.suggest(name, nearest(name, enum_names.filter(|&other| other != name))).into()
    })
}

/// Fills in `default` and `each_tick`.
pub(super) fn formulas(reader: &mut Reader, names: &Names, variable: &mut Variable) {
    if matches!(names.symbols.get(&variable.name), Some(Symbol::Broken)) {
        return;
    }
    let default = reader.compile(names, "default", |cell| match numbered(cell.text, variable.ty, names) {
        Some(constant) => Ok(Expr::Constant(constant)),
        None => cell.expression(0..cell.text.len(), Expected::over_stats(variable.ty)),
    });
    if let Some(default) = default {
        variable.default = default.value;
    }
    variable.each_tick = reader.formula(names, "each_tick", Expected::any(variable.ty));
    let (kind, help) = match variable.scope {
        Scope::Signal => ("a signal, which is cleared after every tick", "empty `scope`, or `each_tick`"),
        Scope::Group => {
            ("shared by a pack, and each member would assign it", "empty `scope`, or change it in an effect")
        }
        Scope::Agent | Scope::Flag | Scope::PackSize => return,
    };
    if variable.each_tick.take().is_some() {
        reader.error("each_tick", format!("`{}` can't have `each_tick`: it is {kind}", variable.name), help);
    }
}

/// A bool or a member by its number, as any cell of that type may give it.
fn numbered(text: &str, ty: Type, names: &Names) -> Option<Constant> {
    match (ty, text.parse::<i32>().ok()?) {
        (Type::Bool, number @ (0 | 1)) => Some(Constant::Bool(number == 1)),
        (Type::Enum(id), number) => {
            Some(Constant::Member(id, names.enums[id].members.iter().position(|member| member.value == number)?))
        }
        _ => None,
    }
}

pub(super) fn condition(reader: &mut Reader, names: &Names) -> Option<Formula> {
    match reader.bool("code") {
        Some(true) if reader.row.has("when") => {
            reader.error(
                "when",
                "this condition has both `when` and `code`",
                "keep one; to combine them, use two rows",
            );
        }
        Some(true) => {}
        None if reader.row.has("code") => {}
        Some(false) | None => reader.require("when", "an expression, or else set `code` to TRUE"),
    }
    reader.condition(names, "when")
}
