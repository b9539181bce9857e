//! Which known name a wrong one was meant to be.

use crate::limits;

/// The candidate that `name` most likely misspells.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    // A comparison takes the product of the two lengths.
    let length = Some(name.chars().count()).filter(|&length| length <= limits::NAME)?;
    let close = candidates.into_iter().filter(|it| it.chars().count().abs_diff(length) <= length.div_ceil(2));
    let scored = close.filter_map(|it| Some((slips(&name, length, &it.to_lowercase())?, it)));
    scored.min_by_key(|&(slips, _)| slips).map(|(_, it)| it)
}

/// The edits from one name to the other, unless they make it another word, as `cost` is to `code`.
fn slips(name: &str, length: usize, known: &str) -> Option<usize> {
    let edits = strsim::osa_distance(name, known);
    let is_slip = match length {
        _ if edits == 0 => true,
        0..=2 => edits == 1 && name.chars().next() == known.chars().next(),
        _ => edits <= (length + 1) / 3 || (edits <= length.div_ceil(2) && strsim::jaro_winkler(name, known) > 0.85),
    };
    is_slip.then_some(edits)
}

/// Help that names the nearest candidate, or says `otherwise`.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(name, candidates).map_or_else(|| otherwise.to_owned(), |it| format!("did you mean `{it}`?"))
}

/// Whether at most one letter is missing, added, wrong or swapped with the next.
pub(crate) fn is_typo_of(name: &str, known: &str) -> bool {
    name.len().abs_diff(known.len()) <= 4 && strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase()) <= 1
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_slip_is_corrected_and_another_word_is_not() {
        for (typed, known) in
            [("Rore", "Roar"), ("Gme", "Gem"), ("hq", "hp"), ("N", "n"), ("체럭", "체력"), ("MaxHP", "max_hp")]
        {
            assert_eq!(nearest(typed, [known]), Some(known));
        }
        for (typed, known) in [("cost", "code"), ("N", "1"), ("Die", "Idle"), ("mp", "hp"), ("Slam", "Stab"), ("", "a")]
        {
            assert_eq!(nearest(typed, [known]), None, "{typed}");
        }
    }
}
