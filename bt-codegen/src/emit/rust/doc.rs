//! Text from a sheet as a doc comment.

use bt_rules::model::{Location, Model, Node, NodeKind};
use proc_macro2::TokenStream;
use quote::quote;

/// One paragraph of plain text: never code, a link or HTML, and so never a doctest or a warning.
pub fn comment(text: &str) -> TokenStream {
    let mut line = String::new();
    for word in words(text) {
        let starts_list = line.is_empty() && word.chars().all(|it| it.is_ascii_digit() || "-+.)".contains(it));
        line.push(' ');
        for (at, letter) in word.char_indices() {
            let is_markup = "\\`*_[]<>#~|&".contains(letter) || word[at..].starts_with("://");
            line.extend((is_markup || (starts_list && letter.is_ascii_punctuation())).then_some('\\'));
            line.push(letter);
        }
    }
    quote!(#[doc = #line])
}

/// What a cell means, and where it is.
pub fn cell(meaning: &str, at: &Location) -> TokenStream {
    let line = format!(" {} ({})", code(meaning), code(&at.to_string()));
    quote!(#[doc = #line])
}

/// A row of `Trees` as it reads, and where it is.
pub fn node(model: &Model, node: &Node) -> TokenStream {
    let argument = match &node.kind {
        NodeKind::Action(index) => Some(&model.actions[*index].name),
        NodeKind::Subtree(index) => Some(&model.trees[*index].name),
        NodeKind::Set(effects) => Some(&effects.text),
        _ => node.formulas().first().map(|formula| &formula.text),
    };
    cell(&format!("{} {}", node.kind.name(), argument.map_or("", String::as_str)), &node.at)
}

/// An item of a list: something in our own words, and every cell that it stands for.
pub fn item<'a>(label: &str, places: impl Iterator<Item = &'a Location>) -> TokenStream {
    let places: Vec<_> = places.map(|at| code(&at.to_string())).collect();
    let line = format!(" - {label}: {}", places.join(", "));
    quote!(#[doc = #line])
}

/// A code span, which reads better than escapes where the text is an expression.
fn code(text: &str) -> String {
    format!("`{}`", words(text).collect::<Vec<_>>().join(" ").replace('`', "'"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // rustc refuses the marks that change the direction of text.
    let is_space = |it: char| {
        it.is_whitespace() || it.is_control() || matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.split(is_space).filter(|word| !word.is_empty())
}
