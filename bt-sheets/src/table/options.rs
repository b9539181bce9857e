//! The options in a header: `server`, `client`, `ref Table`, `1..100`, `optional` and `= default`.

use super::Audience;
use crate::diagnostic::{Problem, is_typo_of, suggest};

const WORDS: [&str; 4] = ["server", "client", "optional", "ref"];

/// Ranges and defaults are still text, since only the column's type can read them.
#[derive(Debug, PartialEq)]
pub struct Options<'a> {
    pub audience: Audience,
    /// Whether it says `server`, `client` or `both`.
    pub names_audience: bool,
    pub optional: bool,
    pub referent: Option<&'a str>,
    pub range: Option<&'a str>,
    pub default: Option<&'a str>,
}

impl<'a> Options<'a> {
    pub const NONE: Self = Self {
        audience: Audience::Both,
        names_audience: false,
        optional: false,
        referent: None,
        range: None,
        default: None,
    };

    /// Whether an option begins with this word. A misspelt `server` must not pass for a part of what is before it,
    /// or the column would be shipped.
    pub fn starts_with(word: &str) -> bool {
        let is_word = WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)) || is_typo_of(word, "server");
        is_word || word.starts_with('=') || word.contains("..")
    }

    pub fn parse(text: &'a str) -> Result<Self, Problem> {
        let mut options = Self::NONE;
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (word, after) =
                rest.strip_prefix('=').map_or_else(|| first_word(rest), |after| ("=", after.trim_start()));
            rest = after;
            let is_repeated = match word.to_ascii_lowercase().as_str() {
                "server" => std::mem::replace(&mut options.audience, Audience::Server) == Audience::Client,
                "client" => std::mem::replace(&mut options.audience, Audience::Client) == Audience::Server,
                "both" => options.audience != Audience::Both,
                "optional" => std::mem::replace(&mut options.optional, true),
                "ref" => options.referent.replace(argument(word, &mut rest)?).is_some(),
                "=" => options.default.replace(argument(word, &mut rest)?).is_some(),
                _ if word.contains("..") => options.range.replace(word).is_some(),
                _ => {
                    let all = "the options are `server`, `client`, `ref Table`, `1..100`, `optional` and `= default`";
                    return Err(Problem::new(format!("unknown option `{word}`"), suggest(word, WORDS, all)));
                }
            };
            options.names_audience |= ["server", "client", "both"].iter().any(|it| it.eq_ignore_ascii_case(word));
            if is_repeated {
                return Err(Problem::new(format!("`{word}` conflicts with an earlier option"), "keep one of them"));
            }
        }
        Ok(options)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Takes what is in quotes, or else the words up to the next option: names and defaults may have spaces.
fn argument<'a>(option: &str, rest: &mut &'a str) -> Result<&'a str, Problem> {
    let text = *rest;
    if text.is_empty() {
        return Err(Problem::new(format!("something must follow `{option}`"), "write `ref Items`, or `= 10`"));
    }
    if let Some((quoted, after)) = text.strip_prefix('"').and_then(|text| text.split_once('"')) {
        *rest = after.trim_start();
        return Ok(quoted);
    }
    *rest = first_word(text).1;
    while !rest.is_empty() && !Options::starts_with(first_word(rest).0) {
        *rest = first_word(rest).1;
    }
    Ok(text[..text.len() - rest.len()].trim_end())
}
