//! Names from sheets as C constants, which C99 and C++ both accept.

use heck::ToShoutySnakeCase;
use unicode_normalization::UnicodeNormalization;

use super::csharp;

/// The constants of one header.
#[derive(Default)]
pub struct Scope(csharp::Scope);

impl Scope {
    /// `("BT_ACTION", "fireBall")` is `BT_ACTION_FIRE_BALL`. The prefix keeps it from being a keyword.
    ///
    /// Letters beyond ASCII are written as `\uXXXX`, which old compilers read too, whatever their code page. To a
    /// compiler that reads the letters themselves, both spellings are one name.
    pub fn constant(&mut self, prefix: &str, name: &str) -> String {
        let spell = |c: char| if is_in_c99(c) { c.to_string() } else { format!("U{:04X}", u32::from(c)) };
        let words: String = name.nfkc().collect::<String>().to_shouty_snake_case().chars().map(spell).collect();
        let unique = self.0.identifier(&format!("{prefix}_{}", if words.is_empty() { "UNNAMED" } else { &words }));
        unique.chars().map(|c| if c.is_ascii() { c.to_string() } else { format!("\\u{:04X}", u32::from(c)) }).collect()
    }
}

/// The common letters among those that C99's annex D allows: Latin, Greek, Cyrillic, kana, CJK and Hangul.
fn is_in_c99(c: char) -> bool {
    c.is_ascii()
        || matches!(u32::from(c),
            0xc0..=0xd6 | 0xd8..=0xf6 | 0xf8..=0x1f5 | 0x391..=0x3a1 | 0x3a3..=0x3ce | 0x401..=0x40c | 0x40e..=0x44f
            | 0x3041..=0x3093 | 0x30a1..=0x30f6 | 0x30fc | 0x4e00..=0x9fa5 | 0xac00..=0xd7a3)
}

#[cfg(test)]
mod tests {
    use super::Scope;

    #[test]
    fn any_names_become_distinct_constants() {
        let mut scope = Scope::default();
        let names = ["fireBall", "fire ball", "int", "*/", "\u{1112}\u{1161}\u{11ab}", "ก", "1001"];
        let expected = ["X_FIRE_BALL", "X_FIRE_BALL_", "X_INT", "X_UNNAMED", "X_\\uD55C", "X_U0E01", "X_1001"];
        assert_eq!(names.map(|name| scope.constant("X", name)), expected);
    }
}
