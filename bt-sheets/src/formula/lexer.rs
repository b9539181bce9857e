//! Text to tokens. Nothing fails here: the parser says what is wrong with a stray character.

use bt_rules::model::{Assignment, Operator};
use unicode_ident::{is_xid_continue, is_xid_start};

use super::Span;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Number,
    Name,
    Bool(bool),
    Operator(Operator),
    Not,
    /// A lone `=`, which compares in an expression, is [`Assignment::Set`].
    Assign(Assignment),
    Percent,
    Open,
    Close,
    Comma,
    Semicolon,
    Dot,
    Stray,
    End,
}

/// Longer spellings come before their prefixes.
const SYMBOLS: &[(&str, Kind)] = &[
    ("==", Kind::Operator(Operator::Equal)),
    ("!=", Kind::Operator(Operator::NotEqual)),
    ("<>", Kind::Operator(Operator::NotEqual)),
    ("≠", Kind::Operator(Operator::NotEqual)),
    ("<=", Kind::Operator(Operator::LessOrEqual)),
    ("≤", Kind::Operator(Operator::LessOrEqual)),
    (">=", Kind::Operator(Operator::GreaterOrEqual)),
    ("≥", Kind::Operator(Operator::GreaterOrEqual)),
    ("&&", Kind::Operator(Operator::And)),
    ("||", Kind::Operator(Operator::Or)),
    ("+=", Kind::Assign(Assignment::Add)),
    ("-=", Kind::Assign(Assignment::Subtract)),
    ("=", Kind::Assign(Assignment::Set)),
    ("<", Kind::Operator(Operator::Less)),
    (">", Kind::Operator(Operator::Greater)),
    ("+", Kind::Operator(Operator::Add)),
    ("-", Kind::Operator(Operator::Subtract)),
    ("*", Kind::Operator(Operator::Multiply)),
    ("/", Kind::Operator(Operator::Divide)),
    ("!", Kind::Not),
    ("%", Kind::Percent),
    ("(", Kind::Open),
    (")", Kind::Close),
    (",", Kind::Comma),
    (";", Kind::Semicolon),
    ("::", Kind::Dot),
    (".", Kind::Dot),
];

const KEYWORDS: &[(&str, Kind)] = &[
    ("and", Kind::Operator(Operator::And)),
    ("or", Kind::Operator(Operator::Or)),
    ("not", Kind::Not),
    ("true", Kind::Bool(true)),
    ("false", Kind::Bool(false)),
];

/// The tokens of `text[span]`, ending with [`Kind::End`].
pub(super) fn tokens(text: &str, span: Span) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut end = span.start;
    loop {
        let rest = text[end..span.end].trim_start();
        let start = span.end - rest.len();
        let (kind, length) = first_token(rest);
        tokens.push(Token { kind, span: start..start + length, starts_line: text[end..start].contains('\n') });
        if kind == Kind::End {
            return tokens;
        }
        end = start + length;
    }
}

fn first_token(text: &str) -> (Kind, usize) {
    let Some(first) = text.chars().next() else { return (Kind::End, 0) };
    let word = &text[..text.find(|c| !is_xid_continue(c)).unwrap_or(text.len())];
    if let Some(length) = number_length(text) {
        // `2s` is a number and its unit, but `2페이즈` is a name.
        let is_name = word.len() > length && !is_unit(&word[length..]);
        return if is_name { (Kind::Name, word.len()) } else { (Kind::Number, length) };
    }
    if first == '_' || is_xid_start(first) {
        let keyword = KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word));
        return (keyword.map_or(Kind::Name, |&(_, kind)| kind), word.len());
    }
    let symbol = SYMBOLS.iter().find(|(symbol, _)| text.starts_with(symbol));
    symbol.map_or((Kind::Stray, first.len_utf8()), |&(symbol, kind)| (kind, symbol.len()))
}

fn number_length(text: &str) -> Option<usize> {
    let digits = |from: usize| text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    if end > 0 && text[end..].starts_with(['e', 'E']) {
        let exponent = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        if digits(exponent) > 0 {
            end = exponent + digits(exponent);
        }
    }
    (end > 0).then_some(end)
}

pub(super) fn is_unit(word: &str) -> bool {
    word.eq_ignore_ascii_case("s") || word.eq_ignore_ascii_case("ms")
}

/// Whether an expression would read all of `text` as one name.
pub fn is_name(text: &str) -> bool {
    first_token(text) == (Kind::Name, text.len())
}

/// `span` without the white space at its ends.
pub(crate) fn trimmed(text: &str, span: Span) -> Span {
    let rest = text[span.clone()].trim_start();
    let start = span.end - rest.len();
    start..start + rest.trim_end().len()
}

/// The items of a list that may be in square brackets. Separators inside round brackets don't count, nor do
/// empty items.
pub(crate) fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<Span> {
    let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|inner| !inner.contains(']'));
    let list = inner.map_or(0..text.len(), |inner| 1..1 + inner.len());
    let mut items = Vec::new();
    let (mut start, mut open) = (list.start, 0_usize);
    for (offset, c) in text[list.clone()].char_indices() {
        match c {
            '(' => open += 1,
            ')' => open = open.saturating_sub(1),
            _ if open == 0 && is_separator(c) => {
                items.push(trimmed(text, start..list.start + offset));
                start = list.start + offset + c.len_utf8();
            }
            _ => {}
        }
    }
    items.push(trimmed(text, start..list.end));
    items.retain(|item| !item.is_empty());
    items
}
