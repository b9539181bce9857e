//! An action's timing ships as numbers, unless those would give away a `server` value.

use std::collections::HashMap;

use bt_rules::model::{Expr, Formula, Model};

use crate::diagnostic::{AtCell, Diagnostic};
use crate::table::{Audience, Role, Table, Tables};

/// Whether a column may ship. One that the table lacks hides nothing.
pub fn ships(table: &Table, column: &str) -> bool {
    table.column(column).is_none_or(|column| table.columns[column].audience != Audience::Server)
}

/// The `server` rows of `Constants`, each by its own name and by those of the conditions that read it. Expressions
/// hold only the values of constants, so their use shows only in the text.
pub struct ServerConstants<'a>(HashMap<&'a str, &'a str>);

impl<'a> ServerConstants<'a> {
    pub fn new(model: &'a Model, tables: &'a Tables) -> Self {
        let mut readers = HashMap::<_, Vec<_>>::new();
        for condition in &model.conditions {
            for word in condition.when.iter().flat_map(|when| words(&when.text)) {
                readers.entry(word).or_default().push(condition.name.as_str());
            }
        }
        let secret =
            tables.constants().into_iter().flat_map(|it| &it.columns).filter(|it| it.audience == Audience::Server);
        let mut pending: Vec<_> = secret.map(|it| (it.name.as_str(), it.name.as_str())).collect();
        let mut found = HashMap::new();
        while let Some((name, constant)) = pending.pop() {
            found.insert(name, constant);
            pending.extend(readers.remove(name).into_iter().flatten().map(|reader| (reader, constant)));
        }
        Self(found)
    }

    /// One that a cell reads.
    pub fn read_by(&self, text: &str) -> Option<&'a str> {
        words(text).find_map(|word| self.0.get(word).copied())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !unicode_ident::is_xid_continue(letter))
}

pub fn unknown_lengths(model: &Model, tables: &Tables) -> Vec<Diagnostic> {
    let (Some(monsters), Some(actions)) = (tables.with_role(Role::Monsters), tables.with_role(Role::Actions)) else {
        return Vec::new();
    };
    if ![monsters, actions].iter().all(|table| ships(table, &table.columns[0].name)) {
        return Vec::new();
    }
    let (constants, mut warnings) = (ServerConstants::new(model, tables), Vec::new());
    for action in &model.actions {
        let cells = [("frames", "length", &action.frames), ("min_frames", "minimum frame", &action.min_frames)];
        for (column, what, cell) in cells.into_iter().filter(|(column, ..)| ships(actions, column)) {
            let Some(cell) = cell else { continue };
            let secret = server_stat(model, monsters, cell).or_else(|| constants.read_by(&cell.text));
            warnings.extend(secret.map(|secret| {
                cell.warning(format!("the client won't know the {what} of `{}`: `{secret}` is `server`", action.name))
                    .help(format!(
                        "let `{secret}` ship; or, if this is meant, write the header `{column} : int : server`"
                    ))
            }));
        }
    }
    // An inherited cell is reported once.
    warnings.sort_by(|a, b| a.at.cmp(&b.at));
    warnings.dedup_by(|a, b| a.at == b.at);
    warnings
}

fn server_stat<'a>(model: &'a Model, monsters: &Table, cell: &'a Formula) -> Option<&'a str> {
    let stats = model.terms(&cell.value).filter_map(|term| if let Expr::Stat(it) = *term { Some(it) } else { None });
    stats.map(|stat| model.stats[stat].name.as_str()).find(|stat| !ships(monsters, stat))
}
