//! Error: one name for two things, or two names that become one identifier in the generated code.

use std::collections::{HashMap, HashSet};

use bt_rules::model::{Body, Scope};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::ident::{action_methods, camel, condition_method, plain, snake};

#[derive(Clone, Copy)]
struct Named<'a> {
    what: &'static str,
    name: &'a str,
    at: &'a Location,
}

fn named<'a>(what: &'static str, things: impl Iterator<Item = (&'a String, &'a Location)>) -> Vec<Named<'a>> {
    things.filter(|(name, _)| !name.is_empty()).map(|(name, at)| Named { what, name, at }).collect()
}

pub(super) fn check(Context { model, draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    let headers: Vec<_> = model.stats.iter().filter_map(|stat| draft.stat_header(&stat.name)).collect();
    let stats = named("stat", model.stats.iter().map(|it| &it.name).zip(&headers));
    let in_scope = |is_wanted: fn(Scope) -> bool| model.variables.iter().filter(move |it| is_wanted(it.scope));
    let variables = in_scope(|scope| matches!(scope, Scope::Agent | Scope::Signal | Scope::Group));
    let variables = named("variable", variables.map(|it| (&it.name, &it.at)));
    let flags = named("flag", in_scope(|scope| scope == Scope::Flag).map(|it| (&it.name, &it.at)));
    let name_cells: Vec<_> = model.constants.iter().filter_map(|(name, _)| draft.constant_name(name)).collect();
    let constants = named("constant", model.constants.iter().map(|(name, _)| name).zip(&name_cells));
    let conditions = named("condition", model.conditions.iter().map(|it| (&it.name, &it.at)));
    let actions = named("action", model.actions.iter().map(|it| (&it.name, &it.at)));
    let trees = draft.typed_trees.iter().map(|tree| {
        let what = match tree.body {
            Body::Patterns(_) => "pattern table",
            Body::Nodes(_) => "tree",
            Body::Rust(_) => "Rust tree",
        };
        Named { what, name: &tree.name, at: &tree.at }
    });
    let mut clashes = Clashes { diagnostics, reported: HashSet::new() };

    let readable = [&stats[..], &variables, &conditions, &flags, &constants].concat();
    clashes.among(&readable, |it| vec![it.name.to_owned()]);
    let readable: HashMap<_, _> = readable.into_iter().map(|it| (it.name, it)).collect();
    for owner in model.enums_in_use().into_iter().map(|id| &model.enums[id]) {
        for thing in owner.members.iter().filter_map(|member| readable.get(member.name.as_str())) {
            clashes.report(thing, format!("has the name of a member of `{}`", owner.name));
        }
    }

    let as_type = |it: &Named| vec![plain(&camel(it.name))];
    let values = [&stats[..], &variables, &flags].concat();
    clashes.among(&values, |it| vec![plain(&snake(it.name))]);
    clashes.among(&values, as_type);
    clashes.among(&conditions, as_type);
    let mut steps: Vec<_> = actions.into_iter().chain(trees).collect();
    clashes.among(&steps, as_type);
    steps.extend(named("slot", draft.slots.columns.iter().map(|(name, at)| (name, at))));
    clashes.among(&steps, |it| vec![it.name.to_owned()]);
    clashes.among(&named("monster", model.monsters.iter().map(|it| (&it.key, &it.at))), as_type);
    clashes.among(&named("mark", model.marks.iter().zip(&draft.mark_cells)), as_type);
    clashes.among(&named("cooldown group", model.cooldown_groups.iter().zip(&draft.group_cells)), as_type);

    let coded_actions = named("action", model.actions.iter().filter(|it| it.code).map(|it| (&it.name, &it.at)));
    let coded_conditions = model.conditions.iter().filter(|it| it.when.is_none()).map(|it| (&it.name, &it.at));
    clashes.among(&[coded_actions, named("condition", coded_conditions)].concat(), |it| match it.what {
        "action" => action_methods(it.name).iter().map(plain).collect(),
        _ => vec![plain(&condition_method(it.name))],
    });
}

struct Clashes<'a> {
    diagnostics: &'a mut Diagnostics,
    reported: HashSet<(Location, String)>,
}

impl Clashes<'_> {
    fn among(&mut self, things: &[Named], identifiers: impl Fn(&Named) -> Vec<String>) {
        let mut taken = HashMap::new();
        for (index, thing) in things.iter().enumerate() {
            for identifier in identifiers(thing) {
                let first = &things[*taken.entry(identifier.clone()).or_insert(index)];
                let Named { what, name, at } = *first;
                // A key that is there twice, and columns that are one field, are the tables' errors.
                if what == thing.what && (name == thing.name || (what == "stat" && snake(name) == snake(thing.name))) {
                    continue;
                }
                if name == thing.name {
                    self.report(thing, format!("has the name of the {what} at {at}"));
                } else {
                    self.report(thing, format!("and the {what} `{name}` at {at} would both be `{identifier}` in code"));
                }
            }
        }
    }

    fn report(&mut self, &Named { what, name, at }: &Named, problem: String) {
        if self.reported.insert((at.clone(), name.to_owned())) {
            let error = Diagnostic::error(at.clone(), format!("the {what} `{name}` {problem}"));
            self.diagnostics.push(error.quote(name).help("rename one of them"));
        }
    }
}
