//! What the header, `bt.toml` and the cells together make of one column.

use super::span::{self, Span};
use super::{audience, infer};
use crate::diagnostic::{Problem, is_typo_of};
use crate::grid::{Cell, Grid, cell_at};
use crate::settings::type_advice;
use crate::table::cell::Reader;
use crate::table::field::Field;
use crate::table::header::flags::Flag;
use crate::table::header::{Header, Heading, Rules, Style};
use crate::table::kind::Kind;
use crate::table::options::Options;
use crate::table::spelling::{self, Spelling};
use crate::table::{CellType, IntType, Role, base, types};

pub struct Declarer<'d, 'a> {
    pub grid: &'a Grid,
    pub header: &'d Header<'a>,
    pub rules: Rules<'d>,
    /// The rows that may be data.
    pub rows: &'d [&'a [Cell]],
    pub reader: &'d mut Reader,
    /// Those of the column that was declared last.
    pub warnings: Vec<Problem>,
}

pub enum Declared {
    Field(Box<Field>),
    Skipped,
    /// Notes, or a mistake.
    Untyped,
}

/// A problem, and the cell of the header that has it. `None` is for `bt.toml`.
pub type Fault<'a> = (Problem, Option<&'a Cell>);

impl<'a> Declarer<'_, 'a> {
    pub fn declare(&mut self, span: &Span<'_, 'a>, is_first: bool) -> Result<Declared, Fault<'a>> {
        let heading = span.headings.iter().find(|it| !it.ty.is_empty()).unwrap_or(&span.headings[0]);
        let (name, name_tags) = self.name(span);
        let given = self.rules.table.types.get(&name).map(|text| spelling::split_options(text));
        let is_modern = self.header.style != Style::Typed || self.rules.version >= 2;
        let mut typed = if is_modern { Spelling::read(heading.ty) } else { Spelling::literal(heading.ty) };
        typed.tags.extend(name_tags);
        if given.is_some_and(|(ty, _)| ty == "#") {
            return Ok(Declared::Skipped);
        }

        let in_header = |(problem, cell)| (problem, Some(cell));
        let at = given.is_none().then_some(heading.type_cell);
        let mut options = Options::parse(given.map_or(heading.options, |it| it.1)).map_err(|problem| (problem, at))?;
        // A type from `bt.toml` that says nothing of who gets the column must not ship what the sheet keeps back.
        if given.is_none() || !options.names_audience {
            match audience::flag(self.grid, self.header, span, &typed, &name).map_err(in_header)? {
                Flag::Skip => return Ok(Declared::Skipped),
                Flag::For(audience) => options.audience = audience,
            }
        }
        let spelling = match given {
            Some((ty, _)) => Spelling { tags: typed.tags, ..Spelling::read(ty) },
            None => {
                span::check_items(span, heading).map_err(in_header)?;
                typed
            }
        };
        self.field(span, &name, &spelling, options, is_first, given.is_some()).map_err(|problem| (problem, at))
    }

    /// A name without what other tools allow after it: Luban's tags, or a flag as in `damage@server`.
    pub fn name(&self, span: &Span) -> (String, Vec<(String, String)>) {
        match (self.header.style, span.name.rsplit_once('@')) {
            (Style::Luban, _) => spelling::without_tags(span.name),
            (Style::Rows | Style::Names, Some((name, flag))) if Flag::parse(flag).is_some() => {
                (name.trim_end().to_owned(), vec![("group".to_owned(), flag.to_owned())])
            }
            _ => (span.name.to_owned(), Vec::new()),
        }
    }

    fn field(
        &mut self,
        span: &Span,
        name: &str,
        spelling: &Spelling,
        options: Options,
        is_first: bool,
        is_given: bool,
    ) -> Result<Declared, Problem> {
        if name.is_empty() {
            return Err(Problem::new("this column has no name", "write `name : type`"));
        }
        let Rules { kind, table, .. } = self.rules;
        let positions = span.positions();
        let mut options = Options { optional: options.optional || spelling.optional, ..options };
        let is_monster_key = kind.role() == Some(Role::Monsters) && is_first;
        let mut ty = match (kind, kind.built_in(name)) {
            (Kind::Enums, Some("value")) => {
                options.optional = true;
                CellType::Int(IntType::I32)
            }
            (Kind::Enums, Some(_)) => CellType::Text,
            (_, Some(_)) if span.is_list => {
                return Err(Problem::new(format!("`{name}` can't be spread over several columns"), "write it in one"));
            }
            (_, Some(built_in)) => {
                self.warnings.extend(self.upgraded(built_in, span.headings[0]));
                let content = kind.role().and_then(|role| role.content(built_in));
                return Ok(Declared::Field(Field::built_in(positions, built_in, content, &options).into()));
            }
            _ if !spelling.ty.is_empty() => self.named_type(name, &spelling.ty)?,
            _ if is_monster_key => CellType::Text,
            _ => match self.inferred(name, &positions, &mut options) {
                Some(ty) => ty,
                None => return Ok(Declared::Untyped),
            },
        };
        if span.is_list && !matches!(ty, CellType::List(_)) {
            (ty, options.optional, options.default) = (CellType::List(ty.into()), false, None);
        }
        let none = table.none.as_deref().unwrap_or_default();
        options.optional |= !none.is_empty() && options.referent.is_some() && !matches!(ty, CellType::List(_));
        if self.header.style == Style::Luban && !is_given && !options.optional {
            let is_zero = matches!(ty, CellType::Int(_) | CellType::Float | CellType::Double | CellType::Bool);
            options.default = options.default.or(spelling.tag("default")).or(is_zero.then_some("0"));
        }
        self.warnings.extend(self.near_built_in(name));
        self.warnings.extend(self.unused_tags(name, spelling).filter(|_| !is_given));

        let mut field = Field::new(positions, name, ty, &options);
        field.column.built_in = is_monster_key && field.column.ty == CellType::Text;
        field.is_spread = span.is_list;
        field.has_decimal_commas = self.grid.separator == Some(b';')
            && !span.is_list
            && matches!(&field.column.ty, CellType::List(item) if matches!(**item, CellType::Float | CellType::Double));
        field.takes_dates = spelling.is_date;
        field.separator = spelling.tag("sep").map(str::to_owned).or_else(|| table.list_separator.clone());
        if options.optional || options.referent.is_some() {
            field.none.extend(none.iter().cloned().chain(spelling.optional.then(|| "null".to_owned())));
        }
        field.constrained(&options, self.reader).map(|field| Declared::Field(field.into()))
    }

    fn named_type(&mut self, name: &str, ty: &str) -> Result<CellType, Problem> {
        if self.header.style == Style::Typed {
            return types::parse(ty, &mut self.reader.enums, &mut self.warnings);
        }
        // Other tools name an enum without `Enum<>`.
        let item = ty.trim_start_matches("List<").trim_end_matches('>');
        let is_enum = self.reader.enums.is_declared(item) && !types::is_exact(item);
        let ty = if is_enum {
            format!("{}Enum<{item}>{}", &ty[..ty.rfind(item).unwrap_or(0)], ">".repeat(ty.matches('>').count()))
        } else {
            ty.to_owned()
        };
        let advice = type_advice(&self.grid.name, name, "string");
        let advised = |problem: Problem| problem.or(&format!("{advice} or another type"));
        let mut warnings = Vec::new();
        let parsed = types::parse(&ty, &mut self.reader.enums, &mut warnings);
        self.warnings.extend(warnings.into_iter().map(advised));
        parsed.map_err(advised)
    }

    fn inferred(&mut self, name: &str, positions: &[u32], options: &mut Options) -> Option<CellType> {
        let cells = self.rows.iter().flat_map(|row| positions.iter().map(|&column| cell_at(row, column)));
        let is_cleared = |cell: &&Cell| self.rules.kind.inherits() && cell.text.trim() == base::CLEARED;
        if self.rules.kind.role() == Some(Role::Monsters) {
            let filled = cells.clone().flatten().filter(|cell| !cell.is_blank() && !is_cleared(cell));
            if let Some(ty) = infer::stat(filled, self.reader) {
                return Some(ty);
            }
        }
        if !self.header.infers {
            return None;
        }
        let none = self.rules.table.none.as_deref().unwrap_or_default();
        let context = infer::Context { has_decimal_commas: self.grid.separator == Some(b';'), none };
        let (ty, has_gap) = infer::plain(cells.clone().map(|cell| cell.filter(|cell| !is_cleared(cell))), context);
        options.optional |= has_gap;
        let mut grouped = cells.flatten().filter(|cell| !context.has_decimal_commas && infer::is_grouped(&cell.text));
        if let Some(cell) = grouped.next().filter(|_| matches!(ty, "int" | "long")) {
            let message =
                format!("`{}` in {} is read as one number, not as a list", cell.text, self.grid.location(cell));
            let help = format!("say which it is: {}, or \"List<{ty}>\"", type_advice(&self.grid.name, name, ty));
            self.warnings.push(Problem::new(message, help));
        }
        types::simple(ty)
    }

    /// A column that had a type was data in version 1.
    fn upgraded(&self, name: &str, heading: &Heading) -> Option<Problem> {
        let was_data = self.header.style == Style::Typed && !heading.ty.is_empty();
        self.rules.kind.newly_built_in(name).filter(|_| was_data)?;
        let help = "if that is meant, remove the type from the header; to keep it as data, rename it";
        Some(Problem::new(format!("`{name}` is built in from version 2, and changes how monsters behave"), help))
    }

    /// `min_frame : int` would pass for ordinary data, and lock nothing.
    fn near_built_in(&self, name: &str) -> Option<Problem> {
        let meant = self.rules.kind.built_ins().find(|known| known.len() > 4 && is_typo_of(name, known))?;
        let message = format!("`{name}` is ordinary data, with no effect on behavior");
        Some(Problem::new(message, format!("did you mean `{meant}`?")))
    }

    fn unused_tags(&self, name: &str, spelling: &Spelling) -> Option<Problem> {
        let (tag, _) = spelling.tags.iter().find(|(tag, _)| !["sep", "group", "default"].contains(&tag.as_str()))?;
        let advice = type_advice(&self.grid.name, name, &spelling.ty);
        Some(Problem::new(
            format!("the tag `{tag}` has no effect here"),
            format!("{advice}, with any options of ours after a `:`"),
        ))
    }
}
