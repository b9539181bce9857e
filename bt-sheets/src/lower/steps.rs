//! The `steps` of a pattern: `Swipe, Swipe if (enraged), Rest`.

use bt_rules::model::{Cell, Formula, Step, Type};

use super::row::Reader;
use super::timing::items;
use crate::diagnostic::Location;
use crate::formula::{Checked, Compiler, Expected, Fault, Names, Span, trimmed};
use crate::limits;

/// The steps, and the condition of each. There are none if the cell has an error.
pub(super) fn read(reader: &mut Reader, names: &Names) -> (Cell<Vec<Step>>, Vec<Option<Formula>>) {
    reader.require("steps", "the actions or trees to run, separated by commas");
    let at = reader.row.cell("steps");
    let cell = reader.compile(names, "steps", |cell| {
        let mut items = items(cell.text);
        // A name may have a comma or brackets in it, and a cell of commas alone is no list.
        if items.is_empty() || names.behaviors.contains_key(cell.text) {
            items = Vec::from([Span { start: 0, end: cell.text.len() }]);
        }
        Fault::gather(items.into_iter().map(|span| step(cell, span, &at)))
    });
    let Cell { value, text, at } = cell.unwrap_or(Cell { value: Vec::new(), text: String::new(), at });
    let (steps, conditions) = value.into_iter().unzip();
    (Cell { value: steps, text, at }, conditions)
}

fn step(cell: &mut Compiler, span: Span, at: &Location) -> Checked<(Step, Option<Formula>)> {
    let Some(keyword) = find_if(cell, span.clone()) else { return Ok((named(cell, span)?, None)) };
    cell.names.since_version_2(keyword.start..span.end, "steps with `if`")?;
    let (name, test) = (trimmed(cell.text, span.start..keyword.start), trimmed(cell.text, keyword.end..span.end));
    if name.is_empty() || test.is_empty() {
        let fault = Fault::new(span, "`if` needs a step before it and a condition after it");
        return Err(fault.help("write `Swipe if (enraged)`").into());
    }
    let (step, value) = Fault::both(named(cell, name), cell.expression(test.clone(), Expected::any(Type::Bool)))?;
    Ok((step, Some(Cell { value, text: unbracketed(&cell.text[test]).to_owned(), at: at.clone() })))
}

/// The `if` that ends the longest known name, since a name may have that word in it; or else the first.
fn find_if(Compiler { text, names, .. }: &Compiler, span: Span) -> Option<Span> {
    let item = &text[span.clone()];
    if names.behaviors.contains_key(item) {
        return None;
    }
    let is_keyword = |&start: &usize| {
        let Some((word, after)) = item[start..].split_at_checked(2) else { return false };
        word.eq_ignore_ascii_case("if")
            && item[..start].chars().next_back().is_none_or(char::is_whitespace)
            && !after.starts_with(unicode_ident::is_xid_continue)
    };
    let starts: Vec<_> =
        item.char_indices().map(|(start, _)| start).take(2 * limits::NAME).filter(is_keyword).collect();
    let start = starts.iter().rfind(|&&start| names.behaviors.contains_key(item[..start].trim_end()));
    start.or(starts.first()).map(|start| span.start + start..span.start + start + 2)
}

fn named(Compiler { text, names, .. }: &Compiler, span: Span) -> Checked<Step> {
    names.step(text, span.clone()).map_err(|fault| {
        let words: Vec<_> = text[span].split([' ', '>', '-', '→']).filter(|word| !word.is_empty()).collect();
        let lacks_commas = words.len() > 1 && words.iter().all(|&word| names.behaviors.contains_key(word));
        if lacks_commas { fault.help(format!("separate steps with commas: `{}`", words.join(", "))) } else { fault }
            .into()
    })
}

/// `a or b` for `(a or b)`, but `(a) or (b)` as it is.
fn unbracketed(text: &str) -> &str {
    let stays_open = |inner: &&str| {
        let depth = |depth: usize, c| depth.checked_add_signed(isize::from(c == '(') - isize::from(c == ')'));
        inner.chars().try_fold(0, depth).is_some()
    };
    text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(stays_open).map_or(text, str::trim)
}
