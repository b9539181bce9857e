//! The type in a header: its names, and what to do about an unknown one.

use super::enums::Enums;
use super::{CellType, IntType};
use crate::diagnostic::{Problem, is_typo_of};
use crate::limits;

const NAMES: [(&[&str], CellType); 18] = [
    (&["int", "Int32"], CellType::Int(IntType::I32)),
    (&["uint", "UInt32"], CellType::Int(IntType::U32)),
    (&["long", "Int64"], CellType::Int(IntType::I64)),
    (&["ulong", "UInt64"], CellType::Int(IntType::U64)),
    (&["short", "Int16"], CellType::Int(IntType::I16)),
    (&["ushort", "UInt16"], CellType::Int(IntType::U16)),
    (&["byte"], CellType::Int(IntType::U8)),
    (&["sbyte"], CellType::Int(IntType::I8)),
    (&["float", "single"], CellType::Float),
    (&["double", "decimal"], CellType::Double),
    (&["bool", "Boolean"], CellType::Bool),
    (&["string"], CellType::Text),
    (&["char"], CellType::Char),
    (&["duration"], CellType::Duration),
    (&["Vector2"], CellType::Vector(2)),
    (&["Vector3"], CellType::Vector(3)),
    (&["Vector4"], CellType::Vector(4)),
    (&["Quaternion"], CellType::Quaternion),
];

const GENERICS: [&str; 2] = ["List", "Enum"];

/// Rust compares and prints no longer tuple.
const LONGEST_TUPLE: usize = 12;

/// Reads a type. What it has to assume goes to `warnings`.
pub fn parse(text: &str, enums: &mut Enums, warnings: &mut Vec<Problem>) -> Result<CellType, Problem> {
    let text = text.trim();
    if nesting(text).max().unwrap_or(0) > limits::TYPE_NESTING {
        let message = format!("this type nests deeper than the limit of {} levels", limits::TYPE_NESTING);
        return Err(Problem::new(message, "move the inner data to a table of its own, and `ref` it"));
    }
    if let Some(ty) = simple(text) {
        return Ok(ty);
    }
    if let Some(items) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        let items = split_items(items);
        if !(2..=LONGEST_TUPLE).contains(&items.len()) {
            return Err(Problem::new(format!("a tuple has 2 to {LONGEST_TUPLE} types"), "write it as `(int,int)`"));
        }
        return items
            .into_iter()
            .map(|item| parse(item, enums, warnings))
            .collect::<Result<_, _>>()
            .map(CellType::Tuple);
    }
    match generic(text) {
        Some((outer, item)) if outer.eq_ignore_ascii_case("List") => {
            Ok(CellType::List(parse(item, enums, warnings)?.into()))
        }
        Some((outer, name)) if outer.eq_ignore_ascii_case("Enum") && is_well_formed(name) => {
            enums.index(name, warnings).map(CellType::Enum)
        }
        _ => unknown(text, enums, warnings),
    }
}

fn unknown(text: &str, enums: &Enums, warnings: &mut Vec<Problem>) -> Result<CellType, Problem> {
    let message = format!("unknown type `{text}`");
    let head = generic(text).map_or(text, |(outer, _)| outer);
    if let Some(meant) = misspelt(head) {
        let help = match meant {
            "List" | "Enum" => format!("did you mean `{meant}<...>`?"),
            _ if text.ends_with('?') => format!("write `{meant} : optional`"),
            _ => format!("did you mean `{meant}`?"),
        };
        return Err(Problem::new(message, help));
    }
    if !is_well_formed(text) {
        return Err(Problem::new(message, "write `name : type` or `name : type : options`, as in `hp : int : 1..100`"));
    }
    let help = match text.strip_suffix("[]") {
        Some(item) => format!("for a list, write `List<{item}>`, or `version = 2` in bt.toml"),
        None if enums.is_declared(text) => format!("for the enum, write `Enum<{text}>`"),
        None => "write `string` to say so, or `Enum<Name>` for a choice of names".to_owned(),
    };
    warnings.push(Problem::new(format!("{message}: its cells are kept as text"), help));
    Ok(CellType::Text)
}

/// Whether it is one of our types, or within a typo of one.
pub fn is_known(text: &str) -> bool {
    let head = match text.strip_prefix('(') {
        Some(items) if text.ends_with(')') => items.split(',').next().unwrap_or(items).trim(),
        _ => generic(text).map_or(text, |(outer, _)| outer),
    };
    simple(head).is_some() || misspelt(head).is_some()
}

/// Whether it is one of our types, with no typo.
pub fn is_exact(text: &str) -> bool {
    match text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(items) => split_items(items).iter().all(|item| simple(item.trim()).is_some()),
        None => {
            simple(text).is_some()
                || generic(text).is_some_and(|(outer, _)| GENERICS.iter().any(|it| it.eq_ignore_ascii_case(outer)))
        }
    }
}

/// A type as a header has it. `enum_name` is asked for those of enums.
pub fn name(ty: &CellType, enum_name: &dyn Fn(usize) -> String) -> String {
    match ty {
        CellType::List(item) => format!("List<{}>", name(item, enum_name)),
        CellType::Tuple(items) => {
            format!("({})", items.iter().map(|item| name(item, enum_name)).collect::<Vec<_>>().join(","))
        }
        CellType::Enum(index) => format!("Enum<{}>", enum_name(*index)),
        _ => NAMES.iter().find(|(_, known)| known == ty).map_or("", |(names, _)| names[0]).to_owned(),
    }
}

/// Whether C# could have a type that is written so.
pub fn is_well_formed(text: &str) -> bool {
    let is_allowed = |(letter, depth): (char, usize)| {
        letter.is_alphanumeric() || "_.?<>[]()".contains(letter) || (depth > 0 && ", ".contains(letter))
    };
    text.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '(')
        && text.chars().zip(nesting(text)).all(is_allowed)
        && nesting(text).last() == Some(0)
}

pub fn simple(text: &str) -> Option<CellType> {
    let name = ["System.", "UnityEngine."].iter().find_map(|namespace| text.strip_prefix(namespace)).unwrap_or(text);
    NAMES.into_iter().find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(name))).map(|(_, ty)| ty)
}

pub fn generic(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix('>')?.split_once('<').map(|(outer, inner)| (outer.trim(), inner.trim()))
}

fn misspelt(name: &str) -> Option<&'static str> {
    let mut known = NAMES.into_iter().flat_map(|(names, _)| names).copied().chain(GENERICS);
    known.find(|known| is_typo_of(name, known))
}

/// How many brackets are open after each character.
pub fn nesting(text: &str) -> impl Iterator<Item = usize> {
    text.chars().scan(0usize, |depth, letter| {
        match letter {
            '(' | '[' | '<' => *depth += 1,
            ')' | ']' | '>' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    })
}

/// The parts between the commas that are outside all brackets.
pub fn split_items(text: &str) -> Vec<&str> {
    let commas = text.char_indices().zip(nesting(text)).filter(|&((_, letter), depth)| letter == ',' && depth == 0);
    let mut start = 0;
    let ends = commas.map(|((at, _), _)| at).chain([text.len()]);
    ends.map(|end| &text[std::mem::replace(&mut start, end + 1)..end]).collect()
}
