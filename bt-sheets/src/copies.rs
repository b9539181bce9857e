//! The names that file managers, spreadsheets and sync clients give to a copy.

use crate::diagnostic::Problem;

/// What follows the name in Explorer and Finder, in the languages that they are commonly set to.
const WORDS: [&str; 19] = [
    "copy",
    "복사본",
    "사본",
    "コピー",
    "副本",
    "複製",
    "複本",
    "kopie",
    "copie",
    "copia",
    "cópia",
    "kopia",
    "kopio",
    "kopi",
    "kopya",
    "копия",
    "копія",
    "salin",
    "สำเนา",
];

/// The name that this would be a copy of: `Mobs` for `Mobs - Copy (2)`, `Mobs copy 2`, `Copy of Mobs` or `Mobs의 사본`.
pub fn original(name: &str) -> Option<&str> {
    if let Some((original, note)) = name.rsplit_once(" (")
        && (note.contains("conflicted copy") || note.contains("충돌"))
    {
        return Some(original);
    }
    let uncounted = name.trim_end_matches(|it: char| it.is_ascii_digit() || " ()".contains(it));
    let before_word = WORDS.iter().find_map(|word| {
        let (before, end) = uncounted.split_at_checked(uncounted.len().checked_sub(word.len())?)?;
        let joint = [" - ", "의 ", " の", "の", "的", " "].iter().find_map(|joint| before.strip_suffix(joint));
        joint.filter(|_| end.to_lowercase() == *word)
    });
    before_word.or_else(|| name.strip_prefix("Copy of "))
}

pub fn skipped(name: &str, original: &str) -> Problem {
    let help = "delete it, or move it out of the sheets; to keep it as a table of its own, rename it";
    Problem::new(format!("`{name}` is taken for a copy of `{original}`, and is skipped"), help)
}
