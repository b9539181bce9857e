//! Warning: a mark that one action has, and that is a slip away from one that several have.

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics};

pub(super) fn check(Context { model, draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    let mut users = vec![Vec::new(); model.marks.len()];
    for (index, action) in model.actions.iter().enumerate() {
        action.marks.iter().for_each(|mark| users[mark.name].push(index));
    }
    let letters: Vec<Vec<_>> = model.marks.iter().map(|name| name.chars().collect()).collect();
    let (rare, common): (Vec<_>, Vec<_>) = (0..users.len()).partition(|&it| users[it].first() == users[it].last());
    for mark in rare {
        if let Some(&meant) = common.iter().find(|&&it| is_slip(&letters[mark], &letters[it])) {
            let name = &model.marks[mark];
            let warning =
                Diagnostic::warning(draft.mark_cells[mark].clone(), format!("only one action has the mark `{name}`"));
            diagnostics.push(warning.quote(name).help(format!("did you mean `{}`?", model.marks[meant])));
        }
    }
}

/// Marks often differ by one letter on purpose, but then at an end of a word: `hit2`, `stepL`, `sfx` and `vfx`.
fn is_slip(a: &[char], b: &[char]) -> bool {
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_plain = |letter: &char| letter.is_alphabetic() && !letter.is_uppercase();
    let before = a[..start].last().filter(|it| it.is_alphabetic());
    let is_inside = before.is_some() && a[a.len() - end..].first().is_some_and(is_plain);
    match (&a[start..a.len() - end], &b[start..b.len() - end]) {
        ([w, x], [y, z]) => (w, x) == (z, y) && is_plain(w) && is_plain(x),
        ([x], [y]) => is_inside && is_plain(x) && is_plain(y),
        ([x], []) | ([], [x]) => is_plain(x) && (is_inside || before == Some(x)),
        _ => false,
    }
}
