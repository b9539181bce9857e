//! Splits a list cell into its items. What could be meant in two ways is an error.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::CellType;
use super::types::nesting;
use crate::diagnostic::Problem;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// What other tools put between items.
pub const OTHER_SEPARATORS: [char; 4] = ['|', ';', '，', '、'];

/// The items of a trimmed cell, each trimmed and still in its quotes.
pub fn items<'a>(item: &CellType, text: &'a str, separator: Option<&str>) -> Result<Vec<&'a str>, Problem> {
    let is_json = text.starts_with('[') && text.contains('"');
    if let Some(items) = is_json.then(|| serde_json::from_str::<Vec<&RawValue>>(text).ok()).flatten() {
        return Ok(items.into_iter().map(RawValue::get).collect());
    }
    let is_text = matches!(item, CellType::Text | CellType::Char);
    let is_nested = matches!(item, CellType::List(_) | CellType::Vector(_) | CellType::Quaternion | CellType::Tuple(_));
    let is_single = !is_text && !is_nested;
    // `(rare)` and `{0}` are texts of their own.
    let is_list = |inner: &&str| is_single || is_text && (inner.contains(',') || inner.starts_with('"'));
    let bracketed =
        inside(text, '[', ']').or_else(|| inside(text, '(', ')').or(inside(text, '{', '}')).filter(is_list));
    if bracketed.is_none() && !is_nested && text.starts_with('[') && !text.contains(']') {
        return Err(Problem::new("this list's bracket isn't closed", "end it with `]`"));
    }
    let inner = bracketed.unwrap_or(text).trim();
    let has_brackets = inner.contains(['[', '(']);
    let separator = separator.filter(|&it| it != "," && (bracketed.is_none() || inner.contains(it)));
    let items = match separator {
        _ if inner.is_empty() => return Ok(Vec::new()),
        Some(separator) if separator.trim().is_empty() && separator != "\n" => inner.split_whitespace().collect(),
        Some(separator) if inner.contains(separator) => split(inner, separator, is_nested),
        Some(separator) if is_single && inner.contains(',') => {
            let message = format!("this list has a comma, but its table's items are separated by `{separator}`");
            return Err(Problem::new(
                message,
                format!("write `{separator}` between items, and numbers without commas"),
            ));
        }
        Some(_) => lines(inner, is_nested),
        // Without brackets, the commas are those of one vector on each line.
        None if is_nested && !has_brackets => lines(inner, true),
        None => by_commas(inner, is_nested)?,
    };
    let items = match &items[..] {
        [kept @ .., ""] if !kept.is_empty() => kept.to_vec(),
        _ => items,
    };
    if let Some(at) = items.iter().position(|item| item.is_empty()) {
        let help =
            if is_text { r#"write `""` for an empty text, or remove a separator"# } else { "remove a separator" };
        return Err(Problem::new(format!("item {} of this list is empty", at + 1), help));
    }
    if matches!(item, CellType::Int(_) | CellType::Float | CellType::Double | CellType::Duration) {
        check_numbers(&items, inner, separator)?;
    }
    Ok(items)
}

fn by_commas(text: &str, is_nested: bool) -> Result<Vec<&str>, Problem> {
    let items = split(text, ",", is_nested);
    if !text.contains('\n') || items.iter().all(|item| lines(item, is_nested).len() <= 1) {
        return Ok(items);
    }
    if items.len() > 1 {
        let help = "end each line with a comma too, or put an item that has a comma or a line break in double quotes";
        return Err(Problem::new("some of this list's items are separated by commas, and some by line breaks", help));
    }
    Ok(lines(text, is_nested))
}

fn lines(text: &str, is_nested: bool) -> Vec<&str> {
    split(text, "\n", is_nested).into_iter().filter(|line| !line.is_empty()).collect()
}

/// Spaces and commas also group the digits of one number.
fn check_numbers(items: &[&str], text: &str, separator: Option<&str>) -> Result<(), Problem> {
    let is_digit = |it: char| it.is_ascii_digit();
    for (at, item) in items.iter().enumerate() {
        if let Some((before, after)) = item.split_once(char::is_whitespace)
            && before.ends_with(is_digit)
            && after.trim_start().starts_with(is_digit)
        {
            let message = format!("item {}: `{item}` may be several numbers, or one with spaces in it", at + 1);
            return Err(Problem::new(
                message,
                format!("write `{}` between items, and no space in a number", separator.unwrap_or(",")),
            ));
        }
        let is_group = separator.is_none() && item.len() == 3 && item.starts_with('0') && item.chars().all(is_digit);
        let follows_comma = || text[..item.as_ptr().addr() - text.as_ptr().addr()].ends_with(',');
        if is_group && at > 0 && !items[0].starts_with('0') && follows_comma() {
            let message = format!("`{},{item}` may be two items, or one number with a thousands comma", items[at - 1]);
            return Err(Problem::new(message, "write numbers in a list without thousands commas or leading zeros"));
        }
    }
    Ok(())
}

/// The trimmed parts between separators that are in no quoted item and, if `is_nested`, in no brackets.
pub fn split<'a>(text: &'a str, separator: &str, is_nested: bool) -> Vec<&'a str> {
    let (mut parts, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0usize);
    // For each kind of quote, how far a search for its end has got. Going over that again would take quadratic time.
    let (mut may_open, mut searched) = (true, [0; QUOTES.len()]);
    while let Some(letter) = text[at..].chars().next() {
        if depth == 0 && text[at..].starts_with(separator) {
            parts.push(text[start..at].trim());
            at += separator.len();
            (start, may_open) = (at, true);
            continue;
        }
        let quote = QUOTES.iter().position(|it| it.0 == letter).filter(|&kind| may_open && at >= searched[kind]);
        let quoted = quote.and_then(|kind| {
            let length = quoted_length(&text[at..]);
            searched[kind] = length.map_or(text.len(), |length| at + length - 1);
            let ends_item =
                |rest: &str| rest.is_empty() || rest.starts_with(separator) || rest.starts_with([',', '\n', ']', ')']);
            length.filter(|length| ends_item(text[at + length..].trim_start_matches(' ')))
        });
        match letter {
            '[' | '(' if is_nested => depth += 1,
            ']' | ')' if is_nested => depth = depth.saturating_sub(1),
            _ => {}
        }
        may_open = matches!(letter, ',' | '\n')
            || (is_nested && "[(".contains(letter))
            || (may_open && letter.is_whitespace());
        at += quoted.unwrap_or(letter.len_utf8());
    }
    parts.push(text[start..].trim());
    parts
}

/// The bytes of the quoted text that this starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let mut letters = text.char_indices();
    let first = letters.next()?.1;
    let &(_, close) = QUOTES.iter().find(|it| it.0 == first)?;
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' if close == '"' => drop(letters.next()),
            _ if letter == close => return Some(at + close.len_utf8()),
            _ => {}
        }
    }
    None
}

/// An item without the quotes around it. Double quotes may hold JSON's escapes.
pub fn unquoted(item: &str) -> Cow<'_, str> {
    if quoted_length(item) != Some(item.len()) {
        return item.into();
    }
    let mut letters = item.chars();
    let (_, _) = (letters.next(), letters.next_back());
    let escaped = item.contains('\\').then(|| serde_json::from_str::<String>(item).ok()).flatten();
    escaped.map_or(letters.as_str().into(), Cow::Owned)
}

/// What is between brackets that enclose the whole text, which those of `[1,2],[3,4]` don't.
pub fn inside(text: &str, open: char, close: char) -> Option<&str> {
    let inner = text.strip_prefix(open)?.strip_suffix(close)?;
    (!inner.contains(close) || nesting(&text[..text.len() - 1]).all(|depth| depth > 0)).then_some(inner)
}
