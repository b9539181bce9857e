//! The HTML page: its data, and the files in `assets` that draw it. `assets/data.js` describes the same types.

mod delay;
mod frames;
mod nodes;
mod replay;

use std::collections::{BTreeMap, BTreeSet};

use bt_rules::model::Type;
use bt_rules::outline::Outline;
use bt_sheets::formula::print_constant;
use serde::Serialize;
use serde_json::json;
use tera::{Context, Tera};

pub use self::replay::Replay;
use super::balance::Balance;
use super::kind::MonsterKind;
use super::workbench::Workbench;

/// Near the top of every page.
pub const SIGNATURE: &str = r#"<meta name="generator" content="bt view">"#;

/// Modules, each after those that it imports.
const SCRIPTS: [&str; 11] = [
    include_str!("assets/data.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/recording.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/player.js"),
    include_str!("assets/tree.js"),
    include_str!("assets/behavior.js"),
    include_str!("assets/frames.js"),
    include_str!("assets/balance.js"),
    include_str!("assets/roster.js"),
    include_str!("assets/main.js"),
];

/// All that the page shows of one monster, but for its tree, which others may share.
#[derive(Serialize)]
pub struct Profile {
    key: String,
    at: String,
    tree: usize,
    stats: Vec<(String, String)>,
    charts: Vec<frames::Chart>,
    delays: Vec<delay::Delay>,
    replays: Vec<Replay>,
    balance: Option<Balance>,
}

impl Profile {
    pub fn new(kind: &MonsterKind, replays: Vec<Replay>, balance: Option<Balance>) -> Self {
        let (model, monster) = (kind.model, kind.monster);
        let stats = model.stats.iter().zip(&monster.stats);
        Self {
            key: monster.key.clone(),
            at: monster.at.to_string(),
            tree: monster.tree,
            stats: stats
                .filter_map(|(stat, value)| Some((stat.name.clone(), print_constant(model, (*value)?))))
                .collect(),
            charts: frames::charts(kind, &replays),
            delays: delay::delays(kind),
            replays,
            balance,
        }
    }
}

/// The whole page, which opens at the `chosen` monster.
pub fn render(workbench: &Workbench, monsters: Vec<Profile>, chosen: Option<usize>, seed: u64) -> String {
    #[derive(Serialize)]
    struct Data {
        tick_rate: u32,
        seed: String,
        chosen: usize,
        variables: Vec<serde_json::Value>,
        trees: BTreeMap<usize, Vec<nodes::Node>>,
        monsters: Vec<Profile>,
    }

    let model = &workbench.model;
    let roots = BTreeSet::from_iter(model.monsters.iter().map(|monster| monster.tree));
    let trees = roots.into_iter().map(|tree| (tree, nodes::describe(model, &Outline::new(model, tree)))).collect();
    let variables = model.variables.iter().map(|variable| {
        let labels = match variable.ty {
            Type::Bool => Some(vec!["false", "true"]),
            Type::Enum(id) => Some(model.enums[id].members.iter().map(|member| &*member.name).collect()),
            Type::Int | Type::Id | Type::Float => None,
        };
        json!({ "name": variable.name, "labels": labels })
    });
    let (tick_rate, seed, chosen) = (model.tick_rate, seed.to_string(), chosen.unwrap_or(0));
    let data = Data { tick_rate, seed, chosen, variables: variables.collect(), trees, monsters };
    // Only `<` can end a script element or open a comment in it.
    let data = serde_json::to_string(&data).expect("the page's data is plain").replace('<', "\\u003c");

    // Joined into one module, the files need no imports.
    let script = Vec::from_iter(SCRIPTS.iter().flat_map(|it| it.lines()).filter(|line| !line.starts_with("import ")));
    let mut context = Context::new();
    context.insert("signature", SIGNATURE);
    context.insert("style", include_str!("assets/page.css"));
    context.insert("script", &script.join("\n"));
    context.insert("data", &data);
    Tera::one_off(include_str!("assets/page.html.tera"), &context, true).expect("the template is part of this crate")
}
