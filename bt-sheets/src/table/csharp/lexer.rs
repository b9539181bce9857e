//! C# as words and signs, without comments, texts and directives other than `#if`.

/// A dotted name is one token.
pub fn tokens(source: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len());
        let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.';
        let length = match first {
            '/' if rest.starts_with("//") => through(2, "\n"),
            '/' if rest.starts_with("/*") => through(2, "*/"),
            '#' => {
                tokens.extend(rest.starts_with("#if").then_some("#if"));
                through(1, "\n")
            }
            '"' if rest.starts_with(r#"""""#) => through(3, r#"""""#),
            '"' | '\'' => quoted(rest, first),
            '@' if rest.starts_with("@\"") || rest.starts_with("@$\"") => {
                let mut end = through(through(0, "\""), "\"");
                while rest[end..].starts_with('"') {
                    end = through(end + 1, "\"");
                }
                end
            }
            '@' => 1,
            _ => {
                let length = match first {
                    _ if is_word(first) => rest.find(|it| !is_word(it)).unwrap_or(rest.len()),
                    _ if rest.starts_with("<<") || rest.starts_with(">>") => 2,
                    _ => first.len_utf8(),
                };
                tokens.push(&rest[..length]);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The bytes of the literal that starts here. It ends with its line at the latest.
fn quoted(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            _ if letter == quote || letter == '\n' => return at + 1,
            _ => {}
        }
    }
    text.len()
}
