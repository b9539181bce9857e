//! Text from a sheet as a doc comment.

use proc_macro2::TokenStream;
use quote::quote;

/// One paragraph of plain text: never code, a link or HTML, and so never a doctest or a warning.
pub fn comment(text: &str) -> TokenStream {
    // rustc refuses the marks that change the direction of text.
    let is_space = |it: char| {
        it.is_whitespace() || it.is_control() || matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let mut line = String::new();
    for word in text.split(is_space).filter(|word| !word.is_empty()) {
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
