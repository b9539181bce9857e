//! Types as other tools spell them, such as `int[]`, `int?` and Luban's `(list#sep=|),int`, turned into ours.

use super::options::Options;
use super::{CellType, types};

/// No type that people write is longer, and each level of a longer one would take another pass.
const LONGEST: usize = 200;

const LISTS: [&str; 6] = ["list", "array", "set", "vector", "HashSet", "IList"];

const ALIASES: [(&[&str], &str); 11] = [
    (&["integer", "i32"], "int"),
    (&["u32"], "uint"),
    (&["i64"], "long"),
    (&["u64"], "ulong"),
    (&["i16"], "short"),
    (&["u16"], "ushort"),
    (&["int8", "i8"], "sbyte"),
    (&["uint8", "u8"], "byte"),
    (&["float32", "f32"], "float"),
    (&["float64", "f64", "number"], "double"),
    (&["str", "text", "date", "datetime"], "string"),
];

/// What a type says.
#[derive(Default)]
pub struct Spelling {
    /// As a typed header has it.
    pub ty: String,
    pub optional: bool,
    /// Whether its cells may be dates, which are kept as text.
    pub is_date: bool,
    /// Luban's `#name=value` and `&name=value`.
    pub tags: Vec<(String, String)>,
}

impl Spelling {
    /// As version 1 reads a typed header.
    pub fn literal(ty: &str) -> Self {
        Self { ty: ty.to_owned(), ..Self::default() }
    }

    pub fn read(text: &str) -> Self {
        if text.len() > LONGEST {
            return Self::literal(text);
        }
        let (plain, tags) = without_tags(text);
        let plain = plain.trim().trim_end_matches('!');
        let is_date = ["date", "datetime"].iter().any(|it| it.eq_ignore_ascii_case(plain.trim_end_matches('?')));
        Self { ty: canonical(plain.trim_end_matches('?')), optional: plain.ends_with('?'), is_date, tags }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

/// A type and its options, from `int : server` or `int server`.
pub fn split_options(text: &str) -> (&str, &str) {
    let text = text.trim();
    let outside = || text.char_indices().zip(types::nesting(text)).filter(|&(_, depth)| depth == 0).map(|it| it.0);
    let colon = outside().find(|&(at, letter)| letter == ':' && !text[..at].ends_with('='));
    let space = outside().find(|(_, letter)| *letter == ' ').filter(|&(at, _)| {
        let word = text[at..].split_whitespace().next().unwrap_or_default();
        Options::starts_with(word) && !text[..at].ends_with(',')
    });
    match space.into_iter().chain(colon).min() {
        Some((at, _)) => (text[..at].trim(), text[at + 1..].trim()),
        None => (text, ""),
    }
}

/// Whether it is one of our types, however it is spelt.
pub fn is_type(text: &str) -> bool {
    let ty = Spelling::read(text).ty;
    text.len() <= LONGEST && (ty.starts_with("List<") || types::is_exact(&ty))
}

/// Whether no description would pass for one of its cells.
pub fn is_numeric_type(text: &str) -> bool {
    let ty = Spelling::read(text).ty;
    types::simple(ty.trim_start_matches("List<").trim_end_matches('>'))
        .is_some_and(|ty| !matches!(ty, CellType::Text | CellType::Char))
}

/// Text, and the tags that were in it. A tag ends at the next, or with the brackets around it.
pub fn without_tags(text: &str) -> (String, Vec<(String, String)>) {
    let (mut plain, mut tags, mut rest) = (String::new(), Vec::new(), text);
    while let Some(start) = rest.find(['#', '&']) {
        plain.push_str(&rest[..start]);
        rest = &rest[start + 1..];
        // A separator may be any character, and `list#sep=|,int` goes on after it.
        let separator = rest.strip_prefix("sep=").and_then(|after| after.chars().next());
        let kept = separator.map_or(0, |it| "sep=".len() + it.len_utf8());
        let mut depth = 0;
        let end = rest[kept..].find(|letter: char| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth < 0 || "#&".contains(letter) || (separator.is_some() && letter.is_alphabetic())
        });
        let mut end = end.map_or(rest.len(), |end| kept + end);
        if end > kept && rest[end..].starts_with(char::is_alphabetic) && rest[..end].ends_with(',') {
            end -= 1;
        }
        let (name, value) = rest[..end].split_once('=').unwrap_or((&rest[..end], ""));
        tags.push((name.trim().to_lowercase(), separator.map_or_else(|| value.trim().to_owned(), String::from)));
        rest = &rest[end..];
    }
    (plain + rest, tags)
}

fn canonical(text: &str) -> String {
    let text = text.trim();
    let parts = types::split_items(text);
    let is_list = |name: &str| LISTS.iter().any(|it| it.eq_ignore_ascii_case(name.trim().trim_matches(['(', ')'])));
    let between = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
    let item = match parts[..] {
        [outer, _, ..] if is_list(outer) => Some(&text[outer.len() + 1..]),
        [outer, _, _] if outer.to_lowercase().contains("map") => return format!("map<{}>", &text[outer.len() + 1..]),
        [_] => types::generic(text)
            .and_then(|(outer, item)| is_list(outer).then_some(item))
            .or_else(|| text.strip_suffix("[]").or(text.strip_prefix("repeated ")).or(between('[', ']'))),
        _ => None,
    };
    if let Some(item) = item.filter(|item| !item.trim().is_empty()) {
        return format!("List<{}>", canonical(item));
    }
    if let Some(inner) = between('(', ')').filter(|inner| parts.len() == 1 && types::split_items(inner).len() == 1) {
        return canonical(inner);
    }
    let alias = ALIASES.iter().find(|(names, _)| names.iter().any(|it| it.eq_ignore_ascii_case(text)));
    alias.map_or(text, |(_, ours)| ours).to_owned()
}
