//! Enums: those that `Enums` declares, and those whose members come from the cells.

use std::collections::HashMap;

use super::{Enum, IntType, Member, Table, Value, number};
use crate::diagnostic::{Diagnostics, Problem, is_typo_of, suggest};

/// Finding the nearest member takes a pass over them all, so a column of wrong cells doesn't get one for each.
const SUGGESTIONS: usize = 100;

#[derive(Default)]
pub struct Enums {
    list: Vec<Enum>,
    /// By lower-case name, as type names ignore letter case.
    by_name: HashMap<String, usize>,
    lookups: Vec<Lookup>,
    misses: usize,
}

#[derive(Default)]
struct Lookup {
    by_name: HashMap<String, usize>,
    by_value: HashMap<i32, usize>,
}

impl Enums {
    /// Adds the rows of an `Enums` table. A member with no value follows the one before, as in C#.
    pub fn declare(&mut self, table: &Table, diagnostics: &mut Diagnostics) {
        let value_column = table.columns.iter().position(|column| column.name.eq_ignore_ascii_case("value"));
        for row in &table.rows {
            let [Value::Text(name), Value::Text(member), ..] = &row.values[..] else { continue };
            let (index, member) = (self.find_or_add(name.trim(), true), member.trim());
            let value = match value_column.map(|column| &row.values[column]) {
                Some(Value::Int(value)) => i32::try_from(*value).ok(),
                _ => self.list[index].members.last().map_or(Some(0), |last| last.value.checked_add(1)),
            };
            let problem = match value {
                _ if self.lookups[index].by_name.contains_key(member) => {
                    Problem::new(format!("`{name}` already has a member `{member}`"), "remove or rename one of them")
                }
                None => Problem::new("this member's value doesn't fit an `int`", "give it a smaller value"),
                Some(value) => {
                    self.add_member(index, member, value);
                    continue;
                }
            };
            diagnostics.push(problem.at(table.location(row, 1)).quote(member));
        }
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.by_name.get(&name.to_lowercase()).is_some_and(|&index| self.list[index].declared)
    }

    /// The enum that a header names.
    pub fn index(&mut self, name: &str, warnings: &mut Vec<Problem>) -> Result<usize, Problem> {
        if !self.is_declared(name) {
            // `Tier1` and `Tier2`, or `Job` and `Mob`, are different names rather than typos.
            let is_distinctive = name.chars().count() > 3 && !name.ends_with(|last: char| last.is_ascii_digit());
            if let Some(meant) = self.list.iter().find(|it| it.declared && is_distinctive && is_typo_of(name, &it.name))
            {
                let help = format!("did you mean `{}`? If not, list `{name}` in `Enums`", meant.name);
                return Err(Problem::new(format!("unknown enum `{name}`"), help));
            }
            let message = format!("`Enums` doesn't list `{name}`, so its members are taken from the cells");
            let help = "list them in a table `Enums` (`enum`, `member`, `value`), so that a misspelt one is an error";
            warnings.push(Problem::new(message, help));
        }
        Ok(self.find_or_add(name, false))
    }

    /// The member that a cell names or numbers.
    pub fn member(&mut self, index: usize, text: &str) -> Result<usize, Problem> {
        let (definition, lookup) = (&self.list[index], &self.lookups[index]);
        if let Some(&member) = lookup.by_name.get(text) {
            return Ok(member);
        }
        if !definition.declared && !text.is_empty() {
            return Ok(self.add_member(index, text, definition.members.len() as i32));
        }
        let numbered = number::int(text, IntType::I32).ok().and_then(|value| lookup.by_value.get(&(value as i32)));
        numbered.copied().ok_or_else(|| {
            self.misses += 1;
            let members = definition.members.iter().map(|member| member.name.as_str());
            let some = format!("its members include {}", members.clone().take(10).collect::<Vec<_>>().join(", "));
            let help = if self.misses <= SUGGESTIONS { suggest(text, members, &some) } else { some };
            Problem::new(format!("this is not a member of `{}`", definition.name), help)
        })
    }

    pub fn name(&self, index: usize, member: usize) -> &str {
        &self.list[index].members[member].name
    }

    pub fn into_list(self) -> Vec<Enum> {
        self.list
    }

    fn find_or_add(&mut self, name: &str, declared: bool) -> usize {
        *self.by_name.entry(name.to_lowercase()).or_insert_with(|| {
            self.list.push(Enum { name: name.to_owned(), members: Vec::new(), declared });
            self.lookups.push(Lookup::default());
            self.list.len() - 1
        })
    }

    fn add_member(&mut self, index: usize, name: &str, value: i32) -> usize {
        let members = &mut self.list[index].members;
        self.lookups[index].by_name.insert(name.to_owned(), members.len());
        self.lookups[index].by_value.entry(value).or_insert(members.len());
        members.push(Member { name: name.to_owned(), value });
        members.len() - 1
    }
}
