//! The cells under a variable, or under something that is written in Rust.

use bt_rules::Status;
use bt_rules::eval::{Inputs, Values, evaluate_with};
use bt_rules::model::{Constant, Enum, Expr, Model, Operator, Site, Type};
use bt_rules::random::Draw;
use bt_sheets::diagnostic::{Diagnostics, Location, Problem, suggest};
use bt_sheets::grid::Cell;

use super::claim::is_knowable;
use super::header;
use crate::game::{RustPart, status_name};
use crate::kind::{MonsterKind, is_draw};

/// A variable and its new value. `hp -= 5` is held as `hp - 5`.
pub struct Write {
    pub variable: usize,
    pub value: Expr,
}

impl Write {
    /// The faults of an expression go to `faults`, and give `None`.
    pub(super) fn read(
        kind: &MonsterKind,
        variable: usize,
        (cell, at): (&Cell, &Location),
        faults: &mut Diagnostics,
    ) -> Result<Option<Self>, Problem> {
        let (name, ty) = (&kind.model.variables[variable].name, kind.model.variables[variable].ty);
        // A spreadsheet takes `+= 5` for a formula unless it begins with an apostrophe.
        let text = cell.intact()?.trim().trim_start_matches('\'').trim_start();
        let signs = [("+=", Operator::Add), ("-=", Operator::Subtract)];
        let Some((operand, operator)) = signs.iter().find_map(|&(sign, it)| Some((text.strip_prefix(sign)?, it)))
        else {
            return Ok(Some(Self { variable, value: Expr::Constant(constant(kind.model, ty, cell)?) }));
        };
        if !matches!(ty, Type::Int | Type::Float) {
            return Err(Problem::new(format!("`{name}` is no number, so it can't be added to"), "write its new value"));
        }
        let part = text.len() - operand.trim_start().len()..text.len();
        let Some(change) = kind.workbench.reader.read_part(text, part, ty, at, faults) else { return Ok(None) };
        if !kind.model.terms(&change).all(|term| is_draw(term) || is_knowable(kind, term)) {
            let message = "a change can't read a condition written in Rust or an empty stat";
            return Err(Problem::new(message, "use numbers, variables, `random` and `chance`"));
        }
        Ok(Some(Self { variable, value: Expr::binary(operator, ty, Expr::Variable(variable), change) }))
    }

    /// Every random draw in it is forked from `draw`.
    pub fn evaluate(&self, model: &Model, values: Values, draw: Draw) -> Constant {
        evaluate_with(model, &self.value, &mut WithDraws(values, draw)).expect("it reads only known values")
    }
}

struct WithDraws<'a>(Values<'a>, Draw);

impl Inputs for WithDraws<'_> {
    fn stat(&self, index: usize) -> Option<Constant> {
        self.0.stat(index)
    }

    fn variable(&self, index: usize) -> Option<Constant> {
        self.0.variable(index)
    }

    fn previous(&self, index: usize) -> Option<Constant> {
        self.0.previous(index)
    }

    fn draw(&self, site: Site) -> Option<Draw> {
        Some(self.1.fork(site.0.into()))
    }
}

fn constant(model: &Model, ty: Type, cell: &Cell) -> Result<Constant, Problem> {
    match ty {
        Type::Int => cell.to_int().map(Constant::Int),
        Type::Float => cell.to_float().map(Constant::Float),
        Type::Bool => cell.to_bool().map(Constant::Bool),
        Type::Id => id(cell.intact()?.trim()).map(Constant::Id),
        Type::Enum(id) => member(cell, &model.enums[id]).map(|member| Constant::Member(id, member)),
    }
}

fn id(text: &str) -> Result<u64, Problem> {
    let wrong = |_| Problem::new("this is no id", "write a whole number from 1 that fits in 64 bits, or `none`");
    if text.eq_ignore_ascii_case("none") { Ok(0) } else { text.parse().map_err(wrong) }
}

fn member(cell: &Cell, Enum { name, members, .. }: &Enum) -> Result<usize, Problem> {
    let text = cell.intact()?.trim().trim_start_matches('\'');
    let bare = text.strip_prefix(name.as_str()).and_then(|rest| rest.strip_prefix('.')).unwrap_or(text);
    let names = members.iter().map(|member| member.name.as_str());
    let by_number = || cell.to_int().ok().and_then(|value| members.iter().position(|member| member.value == value));
    header::position(names.clone(), bare).or_else(by_number).ok_or_else(|| {
        let all = format!("its members are {}", names.clone().collect::<Vec<_>>().join(", "));
        Problem::new(format!("`{name}` has no member `{bare}`"), suggest(bare, names, &all))
    })
}

pub(super) fn answer(part: RustPart, cell: &Cell) -> Result<Status, Problem> {
    if let RustPart::Condition(_) = part {
        return cell.to_bool().map(Status::finished);
    }
    let (text, answers) = (cell.intact()?.trim(), [Status::Success, Status::Failure, Status::Running]);
    answers.into_iter().find(|&it| text.eq_ignore_ascii_case(status_name(it))).ok_or_else(|| {
        Problem::new("this is no answer of an action or a tree", "write `success` or `failure` where it should end")
    })
}
