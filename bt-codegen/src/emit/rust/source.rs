//! Tokens as a file of Rust that people can read.

use proc_macro2::TokenStream;

use crate::emit::File;

const HEADING: &str = "// @generated from the sheets by bt-codegen. Edit those, not this.\n\n";

pub fn file(path: impl Into<String>, tokens: TokenStream) -> File {
    let syntax = syn::parse2(tokens).expect("the emitters write valid Rust");
    File::new(path, HEADING.to_owned() + &with_blank_lines(&prettyplease::unparse(&syntax)))
}

/// The formatter puts none between items.
fn with_blank_lines(source: &str) -> String {
    const ITEM_STARTS: [&str; 9] = ["///", "#[", "pub ", "impl", "fn ", "mod ", "static ", "struct ", "include!"];
    let (mut spaced, mut ends_item) = (String::with_capacity(source.len()), false);
    for line in source.split_inclusive('\n') {
        let code = line.trim();
        if ends_item && ITEM_STARTS.iter().any(|start| code.starts_with(start)) {
            spaced.push('\n');
        }
        spaced.push_str(line);
        ends_item = !code.starts_with("//") && code.ends_with(['}', ';']);
    }
    spaced
}
