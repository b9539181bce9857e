//! Which built-in node a team's own control node is like. Only its C++ code knows, so this is a guess from its name.

use heck::ToSnakeCase;

use super::controls;
use super::xml::Element;

/// `None` for what is built in, has less than two children, or has a name that tells nothing.
pub fn built_in(element: &Element) -> Option<&'static str> {
    let (id, children) = (element.id(), element.children.len());
    if children < 2 || controls::NAMES.split_whitespace().any(|name| name == id) {
        return None;
    }
    let words = id.to_snake_case();
    let has = |word| words.split('_').any(|it| it == word);
    let (is_sequence, is_fallback) = (has("sequence"), has("fallback") || has("selector"));
    Some(match () {
        _ if has("parallel") => "Parallel",
        _ if is_sequence && is_fallback => return None,
        _ if is_sequence && has("random") => "RandomSequence",
        _ if is_sequence && has("reactive") => "ReactiveSequence",
        _ if is_sequence => "Sequence",
        _ if is_fallback && has("random") => "RandomFallback",
        _ if is_fallback && has("reactive") => "ReactiveFallback",
        _ if is_fallback => "Fallback",
        _ if children <= 3 && (has("while") || has("if") && has("reactive")) => "WhileDoElse",
        _ if children <= 3 && has("if") => "IfThenElse",
        _ if children == 2 && has("recovery") => "RecoveryNode",
        _ => return None,
    })
}
