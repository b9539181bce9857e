//! Names from sheets as C# identifiers and file names. They stay as typed wherever C# allows it, as in UGS.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Keeps a namespace and its class within the 1,023 bytes that .NET allows a name.
pub const MAX_IDENTIFIER_CHARS: usize = 120;
/// Keeps a file name within 255 bytes.
const MAX_FILE_CHARS: usize = 70;

/// The names that must differ from each other: those of one namespace, class, enum or folder.
#[derive(Default)]
pub struct Scope {
    taken: HashSet<String>,
    /// The last number that was put after each name.
    repeats: HashMap<String, usize>,
}

impl Scope {
    pub fn reserving<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    /// A folder, on any system.
    pub fn folder() -> Self {
        let ports = (0..10).flat_map(|number| [format!("com{number}"), format!("lpt{number}")]);
        Self { taken: ports.chain(["aux", "con", "nul", "prn"].map(str::to_owned)).collect(), ..Self::default() }
    }

    /// `max hp` is `maxhp`, `crit%` is `crit_`, `2nd` is `_2nd`, and `class` is `@class`.
    pub fn identifier(&mut self, name: &str) -> String {
        let mut text: String = name.nfc().filter(|c| !c.is_whitespace()).take(MAX_IDENTIFIER_CHARS).map(tame).collect();
        if !text.starts_with(|c| c == '_' || (unicode_ident::is_xid_start(c) && !is_combining_mark(c))) {
            text.insert(0, '_');
        }
        let text = self.claim(text, str::to_owned);
        if KEYWORDS.split(' ').any(|keyword| keyword == text) { format!("@{text}") } else { text }
    }

    /// A file name without its extension, from identifiers. Windows and macOS ignore its letter case.
    pub fn file(&mut self, identifiers: &[&str]) -> String {
        let stem = identifiers.iter().map(|it| bare(it)).collect::<Vec<_>>().join("-");
        self.claim(stem.chars().take(MAX_FILE_CHARS).collect(), |name| name.to_uppercase().to_lowercase())
    }

    /// The first of `name`, `name_`, `name_2` and so on that is free.
    fn claim(&mut self, name: String, key: fn(&str) -> String) -> String {
        let mut candidate = name.clone();
        while !self.taken.insert(key(&candidate)) {
            let repeats = self.repeats.entry(key(&name)).or_default();
            *repeats += 1;
            candidate = if *repeats == 1 { format!("{name}_") } else { format!("{name}_{repeats}") };
        }
        candidate
    }
}

/// An identifier without the `@` that escapes a keyword.
pub fn bare(identifier: &str) -> &str {
    identifier.trim_start_matches('@')
}

/// C# takes letters, decimal digits and accents, and only those that fit one UTF-16 unit.
fn tame(c: char) -> char {
    let is_other_digit = matches!(c, '\u{1369}'..='\u{1371}' | '\u{19da}');
    let is_word = (c.is_alphanumeric() && !is_other_digit) || is_combining_mark(c);
    if is_word && unicode_ident::is_xid_continue(c) && c.len_utf16() == 1 { c } else { '_' }
}

/// With the contextual keywords that mean something else where a type or member is declared.
const KEYWORDS: &str = "__arglist __makeref __reftype __refvalue abstract as async base bool break byte case catch \
    char checked class const continue decimal default delegate do double else enum event explicit extension extern \
    false file finally fixed float for foreach global goto if implicit in int interface internal is lock long \
    namespace new null object operator out override params partial private protected public readonly record ref \
    required return sbyte scoped sealed short sizeof stackalloc static string struct switch this throw true try \
    typeof uint ulong unchecked unsafe ushort using virtual void volatile where while";

#[cfg(test)]
mod tests {
    use super::Scope;

    #[test]
    fn names_stay_as_typed_where_they_can() {
        let mut scope = Scope::reserving(["Load"]);
        let names =
            ["maxHp", "max Hp", "max\nHp", "\u{1112}\u{1161}\u{11ab}", "공·방", "2nd", "class", "Load", "🔥", ""];
        let expected = ["maxHp", "maxHp_", "maxHp_2", "한", "공_방", "_2nd", "@class", "Load_", "_", "__"];
        assert_eq!(names.map(|name| scope.identifier(name)), expected);
    }

    #[test]
    fn files_can_be_checked_out_on_windows() {
        let mut folder = Scope::folder();
        let files = [&["Items"][..], &["items"], &["Aux"], &["Aux", "@class"]].map(|name| folder.file(name));
        assert_eq!(files, ["Items", "items_", "Aux_", "Aux-class"]);
    }
}
