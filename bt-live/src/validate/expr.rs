//! Expressions and effects: their indices, their types and what they read.

use bt_rules::model::{Assignment, Constant, Effects, Expr, Formula, Function, Operator, Scope, Statement, Type};

use super::{NESTING, Size, Validator, require};

/// Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    Stats,
    /// Random draws too.
    Variables,
    Rust,
}

impl Validator<'_> {
    pub(super) fn constant(&self, constant: Constant) -> Option<()> {
        match constant {
            Constant::Member(id, member) => require(member < self.model.enums.get(id)?.members.len()),
            _ => Some(()),
        }
    }

    pub(super) fn cells<'a>(
        &mut self,
        cells: impl IntoIterator<Item = &'a Formula>,
        ty: Type,
        allowed: Reads,
    ) -> Option<()> {
        cells.into_iter().try_for_each(|cell| self.typed(&cell.value, ty, allowed))
    }

    pub(super) fn typed(&mut self, expr: &Expr, ty: Type, allowed: Reads) -> Option<()> {
        let (_, reads) = self.expr(expr, ty, 0)?;
        require(reads <= allowed)
    }

    pub(super) fn effects(&mut self, effects: &Effects) -> Option<()> {
        effects.value.iter().try_for_each(|statement| match *statement {
            Statement::Assign { variable, how, ref value } => {
                let variable = self.model.variables.get(variable)?;
                require(!matches!(variable.scope, Scope::Flag | Scope::PackSize))?;
                require(how == Assignment::Set || is_number(variable.ty))?;
                self.typed(value, variable.ty, Reads::Rust)
            }
            Statement::Reset(tree) => require(tree < self.model.trees.len()),
            Statement::Despawn | Statement::ResetAll => Some(()),
        })
    }

    pub(super) fn condition(&mut self, index: usize, level: usize) -> Option<(Size, Reads)> {
        if self.conditions.get(index)?.is_none() {
            self.conditions[index] = Some(match &self.model.conditions[index].when {
                Some(when) => self.expr(&when.value, Type::Bool, level + 1)?,
                None => (Size::LEAF, Reads::Rust),
            });
        }
        self.conditions[index]
    }

    fn expr(&mut self, expr: &Expr, due: Type, level: usize) -> Option<(Size, Reads)> {
        require(level <= NESTING)?;
        let (model, mut size) = (self.model, Size::LEAF);
        let (ty, operands, mut reads): (_, &[Type], _) = match *expr {
            Expr::Constant(constant) => (self.constant(constant).map(|()| constant.ty())?, &[], Reads::Stats),
            Expr::Stat(stat) => (model.stats.get(stat)?.ty, &[], Reads::Stats),
            Expr::Variable(index) | Expr::Previous(index) => (model.variables.get(index)?.ty, &[], Reads::Variables),
            Expr::Condition(index) => {
                let (inside, reads) = self.condition(index, level)?;
                size.adopt(inside)?;
                (Type::Bool, &[], reads)
            }
            Expr::Binary(operator, ty, _) => (operator_type(operator, ty)?, &[ty, ty], Reads::Stats),
            Expr::Call(function, ty, _) => match function {
                Function::Not => (Type::Bool, &[Type::Bool], Reads::Stats),
                Function::ToFloat => (Type::Float, &[Type::Int], Reads::Stats),
                Function::Round | Function::Floor => (Type::Int, &[Type::Float], Reads::Stats),
                Function::If => (ty, &[Type::Bool, ty, ty], Reads::Stats),
                Function::Chance(_) => (Type::Bool, &[Type::Float], Reads::Variables),
                _ if !is_number(ty) => return None,
                Function::Negate | Function::Abs => (ty, &[ty], Reads::Stats),
                Function::Min | Function::Max | Function::Mod => (ty, &[ty, ty], Reads::Stats),
                Function::Random(_) => (ty, &[ty, ty], Reads::Variables),
            },
        };
        require(ty == due && operands.len() == expr.operands().len())?;
        for (operand, &ty) in expr.operands().iter().zip(operands) {
            let (inside, more) = self.expr(operand, ty, level + 1)?;
            size.adopt(inside)?;
            reads = reads.max(more);
        }
        Some((size, reads))
    }
}

fn operator_type(operator: Operator, operands: Type) -> Option<Type> {
    use Operator::*;
    match operator {
        Add | Subtract | Multiply => is_number(operands).then_some(operands),
        Divide => (operands == Type::Float).then_some(operands),
        Equal | NotEqual => Some(Type::Bool),
        Less | LessOrEqual | Greater | GreaterOrEqual => is_number(operands).then_some(Type::Bool),
        And | Or => (operands == Type::Bool).then_some(operands),
    }
}

fn is_number(ty: Type) -> bool {
    matches!(ty, Type::Int | Type::Float)
}
