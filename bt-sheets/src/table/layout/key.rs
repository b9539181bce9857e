//! Which columns are a tab's key.

use super::{Layout, in_settings, is_no_key};
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, suggest};
use crate::settings::advice;
use crate::table::Role;
use crate::table::header::Rules;
use crate::table::kind::Kind;

impl Layout<'_> {
    pub(super) fn put_keys_first(&mut self, diagnostics: &mut Diagnostics) -> Result<(), Box<Diagnostic>> {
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
            && let Some(first) = self.fields.iter().position(|field| !is_no_key(field, self.rules))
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

    /// Moving a column in front of `id` changes the key, which is seldom meant.
    fn odd_key(&self) -> Option<Problem> {
        let key = &self.fields[0].column.name;
        let id = self.fields.iter().map(|field| &field.column.name).find(|name| name.eq_ignore_ascii_case("id"))?;
        let is_key_like = ["id", "key", "index", "code", "no"].iter().any(|word| key.to_lowercase().contains(word));
        let help = format!("move the key to the front or, {}", advice(&self.grid.name, &format!("key = [\"{id}\"]")));
        (!is_key_like).then(|| Problem::new(format!("the key is the first column, `{key}`, and not `{id}`"), help))
    }
}
