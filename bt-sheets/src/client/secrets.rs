//! An action's timing ships as numbers, unless those would give away a `server` value.

use bt_rules::model::{Expr, Formula, Model};

use crate::diagnostic::{AtCell, Diagnostic};
use crate::table::{Audience, Role, Table, Tables};

/// Whether a column may ship. One that the table lacks hides nothing.
pub fn ships(table: &Table, column: &str) -> bool {
    table.column(column).is_none_or(|column| table.columns[column].audience != Audience::Server)
}

/// A `server` row of `Constants` that a cell reads. Expressions hold only their values, so this goes by the text.
pub fn server_constant<'a>(tables: &Tables, text: &'a str) -> Option<&'a str> {
    let constants = tables.constants()?;
    text.split(|letter| !unicode_ident::is_xid_continue(letter)).find(|word| !ships(constants, word))
}

pub fn unknown_lengths(model: &Model, tables: &Tables) -> Vec<Diagnostic> {
    let (Some(monsters), Some(actions)) = (tables.with_role(Role::Monsters), tables.with_role(Role::Actions)) else {
        return Vec::new();
    };
    if ![monsters, actions].iter().all(|table| ships(table, &table.columns[0].name)) {
        return Vec::new();
    }
    let mut warnings = Vec::new();
    for action in &model.actions {
        let cells = [("frames", "length", &action.frames), ("min_frames", "minimum frame", &action.min_frames)];
        for (column, what, cell) in cells.into_iter().filter(|(column, ..)| ships(actions, column)) {
            let Some(cell) = cell else { continue };
            let secret = server_stat(model, monsters, cell).or_else(|| server_constant(tables, &cell.text));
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
