//! The page as one document, which loads nothing else.

use serde::Serialize;
use tera::{Context, Tera};

/// Near the top of every page.
pub const SIGNATURE: &str = r#"<meta name="generator" content="bt view">"#;

/// Modules, each after those that it imports.
const SCRIPTS: [&str; 15] = [
    include_str!("assets/data.js"),
    include_str!("assets/source.js"),
    include_str!("assets/place.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/replay.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/player.js"),
    include_str!("assets/tree.js"),
    include_str!("assets/behavior.js"),
    include_str!("assets/frames.js"),
    include_str!("assets/balance.js"),
    include_str!("assets/changes.js"),
    include_str!("assets/notices.js"),
    include_str!("assets/roster.js"),
    include_str!("assets/main.js"),
];

/// A page with no data asks its server for them.
pub fn render(data: Option<&impl Serialize>) -> String {
    // Joined into one module, the files need no imports.
    let script = Vec::from_iter(SCRIPTS.iter().flat_map(|it| it.lines()).filter(|line| !line.starts_with("import ")));
    let mut context = Context::new();
    context.insert("signature", SIGNATURE);
    context.insert("live", &data.is_none());
    context.insert("style", include_str!("assets/page.css"));
    context.insert("script", &script.join("\n"));
    // Only `<` can end a script element or open a comment in it.
    context.insert("data", &json(&data).replace('<', "\\u003c"));
    Tera::one_off(include_str!("assets/page.html.tera"), &context, true).expect("the template is part of this crate")
}

pub fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("the page's data is plain")
}
