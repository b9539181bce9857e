//! Enums: those that `Enums` declares, and those whose members come from the cells.

use std::collections::{BTreeMap, HashMap};

use super::csharp::CSharpEnums;
use super::{Enum, IntType, Member, Table, Value, number};
use crate::diagnostic::{Diagnostics, Problem, is_typo_of, suggest};
use crate::grid::Grid;
use crate::settings::Settings;

/// Finding the nearest member takes a pass over them all, so a column of wrong cells doesn't get one for each.
const SUGGESTIONS: usize = 100;

#[derive(Default)]
pub struct Enums {
    list: Vec<Enum>,
    /// By lower-case name, as type names ignore letter case.
    by_name: HashMap<String, usize>,
    lookups: Vec<Lookup>,
    misses: usize,
    /// Each name that is written as `Enum<Name>` anywhere, by its lower case.
    mentioned: BTreeMap<String, String>,
}

#[derive(Default)]
struct Lookup {
    by_name: HashMap<String, usize>,
    by_value: HashMap<i32, usize>,
}

impl Enums {
    pub fn new(grids: &[Grid], settings: &Settings) -> Self {
        let cells = grids.iter().flat_map(|grid| &grid.cells).map(|cell| &*cell.text);
        let given = settings.tables.values().flat_map(|table| table.types.values()).map(String::as_str);
        let mut mentioned = BTreeMap::new();
        for text in cells.chain(given).filter(|text| text.contains('<')) {
            let parts: Vec<_> = text.split('<').take(32).collect();
            for pair in parts.windows(2).filter(|pair| pair[0].trim_end().to_ascii_lowercase().ends_with("enum")) {
                let name = pair[1].split('>').next().unwrap_or_default().trim();
                mentioned.entry(name.to_lowercase()).or_insert_with(|| name.to_owned());
            }
        }
        Self { mentioned, ..Self::default() }
    }

    pub fn is_mentioned(&self, name: &str) -> bool {
        self.mentioned.contains_key(&name.to_lowercase())
    }

    /// Declares the enums of the game's C# that the sheets name, and gives their full names by index.
    pub fn adopt(&mut self, csharp: &CSharpEnums, diagnostics: &mut Diagnostics) -> BTreeMap<usize, String> {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for found in &csharp.list {
            let name = found.full_name.to_lowercase();
            let starts = name.match_indices('.').map(|(at, _)| at + 1).chain([0]);
            starts.for_each(|start| by_name.entry(name[start..].to_owned()).or_default().push(found));
        }
        let mut adopted = BTreeMap::new();
        for (key, name) in self.mentioned.clone() {
            let Some([found, others @ ..]) = by_name.get(&key).map(Vec::as_slice) else { continue };
            let listed = self.by_name.get(&key).map(|&index| &self.list[index].members);
            let problem = match (&found.members, others.first(), listed) {
                (Ok(members), None, None) => {
                    let index = self.find_or_add(&name, true);
                    for member in members {
                        self.add_member(index, &member.name, member.value);
                    }
                    adopted.insert(index, found.full_name.clone());
                    continue;
                }
                (Ok(members), None, Some(listed)) => {
                    let values: HashMap<_, _> = members.iter().map(|member| (&member.name, member.value)).collect();
                    let differs = |it: &&Member| values.get(&it.name).is_some_and(|&value| value != it.value);
                    let Some(Member { name: member, value }) = listed.iter().find(differs) else { continue };
                    let message = format!("`{name}.{member}` is {} here, and {value} in `Enums`", values[member]);
                    Problem::new(message, format!("remove `{name}` from `Enums`, so that only this file numbers it"))
                }
                (_, _, Some(_)) => continue,
                (Err(problem), None, _) => problem.clone(),
                (_, Some(other), _) => Problem::new(
                    format!("`{name}` may be `{}`, or `{}` in {}", found.full_name, other.full_name, other.at),
                    format!("write `Enum<{}>`, or name fewer files in `enums`", found.full_name),
                ),
            };
            diagnostics.push(problem.at(found.at.clone()));
        }
        adopted
    }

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
            let message = format!(
                "`Enums` doesn't list `{name}`, so its members are taken from the cells, and numbered as they come"
            );
            let help = format!(
                "if the game has its own `{name}`, keep its numbers, which prefabs and saves hold: in bt.toml, write \
                 `enums = [\"../Assets/{name}.cs\"]`; or list its members in a table `Enums` (`enum`, `member`, `value`)"
            );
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

    pub fn name_of(&self, index: usize) -> &str {
        &self.list[index].name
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
