//! Names from sheets as identifiers. All keyword and letter-case handling is here.

pub mod c;
pub mod csharp;

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use quote::format_ident;
use syn::ext::IdentExt;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, is_potential_mixed_script_confusable_char};

/// A Rust field, method or module: `maxHp` is `max_hp`, and `type` is `r#type`.
pub fn snake(name: &str) -> Ident {
    rust(&name.nfkc().collect::<String>().to_snake_case())
}

/// A Rust type or variant: `fire_ball` is `FireBall`.
pub fn camel(name: &str) -> Ident {
    rust(&name.nfkc().collect::<String>().to_upper_camel_case())
}

/// The method of `Leaves` that answers a condition.
pub fn condition_method(name: &str) -> Ident {
    snake(name)
}

/// The methods of `Leaves` that start, tick and halt an action.
pub fn action_methods(name: &str) -> [Ident; 3] {
    ["start", "tick", "halt"].map(|phase| format_ident!("{}_{phase}", snake(name)))
}

/// An identifier as it reads: `r#type` is `type`.
pub fn plain(ident: &Ident) -> String {
    ident.unraw().to_string()
}

fn rust(cased: &str) -> Ident {
    let mut text = if cased.is_ascii() { cased.to_owned() } else { without_lints(cased) };
    if text.is_empty() {
        text.push_str("unnamed");
    } else if !text.starts_with(unicode_ident::is_xid_start) {
        text.insert(0, '_');
    }
    match text.as_str() {
        // These keywords can't be raw, and generated enums have a constant `ALL`.
        "self" | "Self" | "super" | "crate" | "ALL" => Ident::new(&format!("{text}_"), Span::call_site()),
        word if RUST_KEYWORDS.split(' ').any(|keyword| keyword == word) => Ident::new_raw(word, Span::call_site()),
        word => Ident::new(word, Span::call_site()),
    }
}

/// rustc warns of rare letters (`ㅋ`), and of a script seen only in look-alikes (`α`). Only a whole crate can allow
/// that, so such letters become their code points: `u3b1`.
fn without_lints(cased: &str) -> String {
    let letters = || cased.nfc().filter(|&letter| unicode_ident::is_xid_continue(letter));
    let is_plain = |letter: char| letter.identifier_allowed() && !is_potential_mixed_script_confusable_char(letter);
    let shows_script = letters().any(|letter| !letter.is_ascii() && is_plain(letter));
    let spell = |letter: char| match letter.is_ascii() || (shows_script && letter.identifier_allowed()) {
        true => letter.to_string(),
        false => format!("u{:x}", u32::from(letter)),
    };
    letters().map(spell).collect()
}

const RUST_KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait \
    true try type typeof unsafe unsized use virtual where while yield";
