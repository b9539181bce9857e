//! Which columns are a tab's key.

use super::{Layout, in_settings, is_no_key, is_skipped};
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, suggest};
use crate::settings::advice;
use crate::table::Role;
use crate::table::header::{Heading, Rules};
use crate::table::kind::Kind;

impl<'a> Layout<'a> {
    pub(super) fn put_keys_first(
        &mut self,
        late_id: Option<&str>,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Box<Diagnostic>> {
        let Rules { kind, table, .. } = self.rules;
        let (grid, at) = (self.grid, self.grid.location_of(self.header.row, self.header.margin()));
        let missing =
            |key: &str| Problem::new(format!("`{}` has no `{key}` column", grid.name), "add it to the header");
        let fixed = match kind {
            Kind::Enums => vec!["enum", "member"],
            kind => kind.role().and_then(Role::key).into_iter().collect(),
        };
        if let Some(key) = &table.key
            && (self.is_vertical() || !fixed.is_empty() && *key != fixed || kind.role().is_some() && key.len() != 1)
        {
            return Err(in_settings(grid, Problem::new("this table can't have that key", "remove `key`")).into());
        }
        for (place, &key) in fixed.iter().enumerate() {
            let found = self.fields.iter().position(|field| kind.built_in(&field.column.name) == Some(key));
            self.fields[place..=found.ok_or_else(|| missing(key).at(at.clone()))?].rotate_right(1);
        }
        for (place, key) in table.key.iter().flatten().enumerate().filter(|_| fixed.is_empty()) {
            let Some(found) = self.fields[place..].iter().position(|field| field.column.name == *key) else {
                let names = self.fields[place..].iter().map(|field| field.column.name.as_str());
                let help = suggest(key, names, "name each column of the key once, as its header does");
                return Err(
                    in_settings(grid, Problem::new(format!("there is no column `{key}` for the key"), help)).into()
                );
            };
            self.fields[place..=place + found].rotate_right(1);
        }
        if fixed.is_empty()
            && table.key.is_none()
            && let Some(first) = (late_id.and_then(|id| self.field(id)))
                .or_else(|| self.fields.iter().position(|field| !is_no_key(&field.column.name, self.rules)))
        {
            self.fields[..=first].rotate_right(1);
        }
        if self.fields.is_empty() && kind != Kind::Constants {
            return Err(missing("name : type").at(at).into());
        }
        let keys = table.key.as_ref().map_or(fixed.len().max(1), Vec::len) * usize::from(!self.is_vertical());
        for field in &mut self.fields[..keys] {
            // An empty `tree` continues the one above.
            field.make_key(fixed == ["tree"]);
        }
        if fixed.is_empty() && table.key.is_none() && keys == 1 {
            diagnostics.extend(self.odd_key().map(|problem| problem.warning_at(at)));
        }
        Ok(())
    }

    /// Version 1 keeps the first column as its key.
    fn odd_key(&self) -> Option<Problem> {
        let (key, id) = (&self.fields[0].column.name, id_behind(self.fields.iter().map(|it| it.column.name.as_str()))?);
        let help = format!("move the key to the front or, {}", advice(&self.grid.name, &format!("key = [\"{id}\"]")));
        Some(Problem::new(format!("the key is the first column, `{key}`, and not `{id}`"), help))
    }

    /// From version 2, moving a column in front of `id` doesn't change the key.
    pub(super) fn late_id(&self) -> Option<&'a str> {
        let Rules { kind, version, table, .. } = self.rules;
        let is_free = matches!(kind, Kind::Plain | Kind::Behavior(Role::Monsters, _)) && !self.grid.is_transposed;
        let is_read = |it: &&Heading| !it.ty.is_empty() || self.header.infers || kind.role().is_some();
        let names = self.header.headings.iter().filter(|it| !is_skipped(it)).filter(is_read).map(|it| it.name);
        id_behind(names.filter(|name| !is_no_key(name, self.rules)))
            .filter(|_| is_free && version >= 2 && table.key.is_none())
    }
}

/// The column called `id`, if the first is not named as a key.
fn id_behind<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let first = names.next()?.to_lowercase();
    let is_key_like = ["id", "key", "index", "code", "no"].iter().any(|word| first.contains(word));
    names.find(|name| !is_key_like && name.eq_ignore_ascii_case("id"))
}
