//! BehaviorTree.CPP's parser takes more than XML allows, and real files rely on it.

/// The text as XML, with every line where it was.
///
/// A value may have a bare `&` or `<`, and no space after it. A comment may hold `--`, and come before the declaration.
pub fn repair(mut text: &str) -> String {
    let mut xml = String::with_capacity(text.len());
    let mut is_in_tag = false;
    while let Some(next) = text.chars().next() {
        let through = |end: &str| Some(text[1..].find(end)? + 1 + end.len());
        let taken = match next {
            '<' if text.starts_with("<!--") || text.starts_with("<?") => {
                let end = through(if text.starts_with("<?") { "?>" } else { "-->" }).unwrap_or(text.len());
                xml.extend(text[..end].chars().map(|it| if it == '\n' { it } else { ' ' }));
                end
            }
            '<' if text.starts_with("<![CDATA[") => {
                let end = through("]]>").unwrap_or(text.len());
                xml.push_str(&text[..end]);
                end
            }
            '"' | '\'' if is_in_tag => {
                let Some(end) = through(&text[..1]) else { return xml + text };
                escape(&text[..end], &mut xml);
                xml.extend(text[end..].starts_with(char::is_alphabetic).then_some(' '));
                end
            }
            '&' => {
                xml.push_str(ampersand(text));
                1
            }
            _ => {
                is_in_tag = next == '<' || (is_in_tag && next != '>');
                xml.push(next);
                next.len_utf8()
            }
        };
        text = &text[taken..];
    }
    xml
}

fn escape(value: &str, xml: &mut String) {
    for (at, letter) in value.char_indices() {
        match letter {
            '&' => xml.push_str(ampersand(&value[at..])),
            '<' => xml.push_str("&lt;"),
            _ => xml.push(letter),
        }
    }
}

/// What to write for the `&` that `text` starts with.
fn ampersand(text: &str) -> &'static str {
    let is_entity = ["&amp;", "&lt;", "&gt;", "&quot;", "&apos;", "&#"].iter().any(|it| text.starts_with(it));
    if is_entity { "&" } else { "&amp;" }
}
