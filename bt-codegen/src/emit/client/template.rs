//! Renders C# templates, with the filters that keep a sheet's text from becoming code.

use tera::{Context, Kwargs, State, Tera};

pub struct Templates(Tera);

impl Templates {
    pub fn new(templates: &[(&str, &str)]) -> Self {
        let mut tera = Tera::new();
        tera.register_filter("string_literal", |text: &str, _: Kwargs, _: &State| string_literal(text));
        tera.register_filter("comment", |text: &str, _: Kwargs, _: &State| comment(text));
        let templates = templates.iter().map(|&(name, text)| (name, with_unix_line_ends(text)));
        tera.add_raw_templates(templates).expect("the templates are part of this crate");
        Self(tera)
    }

    pub fn render(&self, name: &str, context: &Context) -> String {
        self.0.render(name, context).expect("the templates are part of this crate")
    }
}

/// Git may have checked our own files out with CRLF.
pub fn with_unix_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// C# also ends a line at U+0085, U+2028 and U+2029, and XML has no U+FFFE or U+FFFF.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
}

fn string_literal(text: &str) -> String {
    let escape = |c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_unprintable(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Text for one line of an XML doc comment.
fn comment(text: &str) -> String {
    let line = text.split(is_unprintable).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crlf_checkout_renders_the_same() {
        let templates = Templates::new(&[("crlf", "a\r\n{{ 1 }}\r\n")]);
        assert_eq!(templates.render("crlf", &Context::new()), "a\n1\n");
    }
}
