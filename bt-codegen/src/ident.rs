//! Names from sheets as identifiers. All keyword and letter-case handling is here.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use unicode_normalization::UnicodeNormalization;

/// A Rust field, method or module: `maxHp` is `max_hp`, and `type` is `r#type`.
pub fn snake(name: &str) -> Ident {
    rust(&name.nfkc().collect::<String>().to_snake_case())
}

/// A Rust type or variant: `fire_ball` is `FireBall`.
pub fn camel(name: &str) -> Ident {
    rust(&name.nfkc().collect::<String>().to_upper_camel_case())
}

fn rust(cased: &str) -> Ident {
    let mut text: String = cased.chars().filter(|&c| unicode_ident::is_xid_continue(c)).collect();
    if text.is_empty() {
        text.push_str("unnamed");
    } else if !text.starts_with(unicode_ident::is_xid_start) {
        text.insert(0, '_');
    }
    match text.as_str() {
        "self" | "Self" | "super" | "crate" => Ident::new(&format!("{text}_"), Span::call_site()),
        word if RUST_KEYWORDS.split(' ').any(|keyword| keyword == word) => Ident::new_raw(word, Span::call_site()),
        word => Ident::new(word, Span::call_site()),
    }
}

const RUST_KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait \
    true try type typeof unsafe unsized use virtual where while yield";
