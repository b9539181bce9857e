//! What a tab's header makes of its columns.

use std::collections::{HashMap, HashSet};

use super::cell::Reader;
use super::field::Field;
use super::header::{self, ENUMS_COLUMNS, Heading, cell_at};
use super::options::Options;
use super::{CellType, IntType, Role, types};
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, is_typo_of, suggest};
use crate::grid::{Cell, Grid};
use crate::limits;

const INT: CellType = CellType::Int(IntType::I32);

/// Which columns a tab may leave untyped.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Enums,
    /// With the version of the sheets.
    Behavior(Role, u32),
}

impl Kind {
    pub fn role(self) -> Option<Role> {
        if let Self::Behavior(role, _) = self { Some(role) } else { None }
    }

    fn built_in(self, name: &str) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Enums => ENUMS_COLUMNS.into_iter().find(|known| known.eq_ignore_ascii_case(name)),
            Self::Behavior(role, version) => role.built_in(name, version),
        }
    }

    fn built_ins(self) -> impl Iterator<Item = &'static str> {
        let names = if let Self::Behavior(role, version) = self { Some(role.built_ins(version)) } else { None };
        names.into_iter().flatten()
    }

    /// Whether its rows may have a `base`.
    pub fn inherits(self) -> bool {
        self.built_in("base").is_some()
    }

    /// Whether a tab's header has all these built-in columns.
    pub fn finds(self, grid: &Grid, columns: &[&str]) -> bool {
        let header = header::find(grid, |name| self.built_in(name).is_some()).unwrap_or_default();
        let has = |name: &&str| header.iter().any(|cell| self.built_in(Heading::split(&cell.text).name) == Some(name));
        columns.iter().all(has)
    }
}

pub struct Layout<'a> {
    pub grid: &'a Grid,
    pub kind: Kind,
    pub header: &'a [Cell],
    /// The key comes first.
    pub fields: Vec<Field>,
    /// The columns whose header starts with `#`.
    pub skipped: HashSet<u32>,
}

impl<'a> Layout<'a> {
    /// `None` if the tab has no header or no key.
    pub fn new(grid: &'a Grid, kind: Kind, reader: &mut Reader, diagnostics: &mut Diagnostics) -> Option<Self> {
        let Some(header) = header::find(grid, |name| kind.built_in(name).is_some()) else {
            let first = grid.cells.iter().find(|cell| !cell.is_blank() && !cell.is_comment())?;
            let help =
                "write each header as `name : type`, as in `hp : int`, or start the table's name with `#` to skip it";
            let problem = Problem::new(format!("`{}` has no header", grid.name), help);
            diagnostics.push(problem.at(grid.location(first)).quote(&first.text));
            return None;
        };
        if let Some(cell) = header.iter().find(|cell| !cell.is_comment() && cell.text.chars().count() > limits::HEADING)
        {
            let message = format!("this header is longer than the limit of {} characters", limits::HEADING);
            let problem = Problem::new(message, "put descriptions in the row below, and long values in the cells");
            diagnostics.push(problem.at(grid.location(cell)).quote(&cell.text));
            return None;
        }
        let skipped = header.iter().filter(|cell| cell.is_comment()).map(|cell| cell.column).collect();
        let mut layout = Self { grid, kind, header, fields: Vec::new(), skipped };

        let mut seen = HashMap::new();
        for cell in header.iter().filter(|cell| !cell.is_blank() && !cell.is_comment()) {
            let Some(field) = layout.checked_field(cell, reader, diagnostics) else { continue };
            if let Some(first) = seen.insert(field.column.name.clone(), cell) {
                let help = format!("rename or remove one of them; the other is at {}", grid.location(first));
                let problem = Problem::new(format!("there are two columns called `{}`", field.column.name), help);
                diagnostics.push(problem.at(grid.location(cell)).quote(&cell.text));
                layout.skipped.insert(cell.column);
            } else {
                layout.fields.push(field);
            }
        }
        let keyed = layout.put_keys_first().map_err(|problem| problem.at(grid.location(&header[0])));
        keyed.map(|()| layout).map_err(|error| diagnostics.push(error)).ok()
    }

    /// The rows under the header.
    pub fn body(&self) -> impl Iterator<Item = &'a [Cell]> + use<'a> {
        let header_row = self.header[0].row;
        self.grid.rows().skip_while(move |row| row[0].row <= header_row)
    }

    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.column.name == name)
    }

    /// The error for a cell with data in a column that has no field.
    pub fn untyped(&self, data: &Cell) -> Diagnostic {
        let Some(heading) = cell_at(self.header, data.column).filter(|cell| !cell.is_blank()) else {
            let at = self.grid.at.with_cell(self.header[0].row, data.column);
            let mut help = format!("write `name : type` in {at}, or `#` to skip the column");
            if at.tab.is_none() && self.header.last().is_some_and(|last| last.column < data.column) {
                help += "; if a comma has split a cell of this row, put that cell in double quotes";
            }
            return Problem::new("this cell's column has no header", help)
                .at(self.grid.location(data))
                .quote(&data.text);
        };
        let name = Heading::split(&heading.text).name;
        let typed = format!("write `{name} : int` or another type, or `#{name}` to skip the column");
        let built_ins = self.kind.built_ins();
        let help = suggest(name, built_ins.filter(|known| self.field(known).is_none()), &typed);
        let message = format!("this column has data, as in {}, and no type", self.grid.location(data));
        Problem::new(message, help).at(self.grid.location(heading)).quote(&heading.text)
    }

    fn checked_field(&self, cell: &Cell, reader: &mut Reader, diagnostics: &mut Diagnostics) -> Option<Field> {
        let (heading, at) = (Heading::split(&cell.text), self.grid.location(cell));
        let mut warnings = Vec::new();
        let field = self.new_field(cell.column, heading, reader, &mut warnings).unwrap_or_else(|problem| {
            diagnostics.push(problem.at(at.clone()).quote(&cell.text));
            Some(Field::broken(cell.column, self.kind.built_in(heading.name).unwrap_or(heading.name)))
        });
        let warning = |it: Problem| Diagnostic::warning(at.clone(), it.message).help(it.help).quote(&cell.text);
        diagnostics.extend(warnings.into_iter().map(warning));
        field
    }

    /// `None` for an untyped column, which is an error only if it has data.
    fn new_field(
        &self,
        position: u32,
        heading: Heading,
        reader: &mut Reader,
        warnings: &mut Vec<Problem>,
    ) -> Result<Option<Field>, Problem> {
        let Heading { name, ty, options } = heading;
        if name.is_empty() {
            return Err(Problem::new("this column has no name", "write `name : type`"));
        }
        let mut options = Options::parse(options)?;
        let is_monsters = self.kind.role() == Some(Role::Monsters);
        let is_monster_key = is_monsters && self.fields.is_empty();
        let ty = match (self.kind, self.kind.built_in(name)) {
            (Kind::Enums, Some("value")) => {
                options.optional = true;
                INT
            }
            (Kind::Enums, Some(_)) => CellType::Text,
            (_, Some(built_in)) => return Ok(Some(Field::built_in(position, built_in, &options))),
            _ if !ty.is_empty() => types::parse(ty, &mut reader.enums, warnings)?,
            _ if is_monster_key => CellType::Text,
            _ => match is_monsters.then(|| self.stat_type(position, reader)).flatten() {
                Some(ty) => ty,
                None => return Ok(None),
            },
        };
        warnings.extend(self.near_built_in(name));
        let mut field = Field::new(position, name, ty, &options).constrained(&options, reader)?;
        field.column.built_in = is_monster_key && field.column.ty == CellType::Text;
        Ok(Some(field))
    }

    /// The type of an untyped stat: the first of those that read the most of its cells.
    fn stat_type(&self, position: u32, reader: &mut Reader) -> Option<CellType> {
        let scored = [CellType::Duration, CellType::Bool, CellType::Float, INT].map(|ty| {
            let cells = self.body().filter_map(|row| cell_at(row, position));
            (cells.filter(|cell| reader.value(&ty, &cell.text).is_ok()).count(), ty)
        });
        scored.into_iter().filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count).map(|(_, ty)| ty)
    }

    /// `min_frame : int` would pass for ordinary data, and lock nothing.
    fn near_built_in(&self, name: &str) -> Option<Problem> {
        let mut columns = self.kind.built_ins();
        let meant = columns.find(|known| known.len() > 4 && is_typo_of(name, known))?;
        let message = format!("`{name}` is ordinary data, with no effect on behavior");
        Some(Problem::new(message, format!("did you mean `{meant}`?")))
    }

    fn put_keys_first(&mut self) -> Result<(), Problem> {
        let keys = match self.kind {
            Kind::Enums => vec!["enum", "member"],
            kind => kind.role().and_then(Role::key).into_iter().collect(),
        };
        let missing = |key| Problem::new(format!("`{}` has no `{key}` column", self.grid.name), "add it to the header");
        for (place, &key) in keys.iter().enumerate() {
            let found = self.fields.iter().position(|field| self.kind.built_in(&field.column.name) == Some(key));
            self.fields[place..=found.ok_or_else(|| missing(key))?].rotate_right(1);
        }
        if self.fields.is_empty() {
            return Err(missing("name : type"));
        }
        for field in self.fields.iter_mut().take(keys.len().max(1)) {
            field.is_key = true;
            // An empty `tree` continues the one above.
            field.column.optional = keys == ["tree"];
        }
        Ok(())
    }
}
