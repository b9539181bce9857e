//! Effects: assignments, `despawn` and `reset`.

use bt_rules::model::{Assignment, Expr, Statement, Type};

use super::syntax::{Effect, Syntax};
use super::{Checked, Compiler, Fault, Span, parser};

impl Compiler<'_> {
    pub fn effects(&mut self) -> Checked<Vec<Statement>> {
        Fault::gather(parser::effects(self.text)?.into_iter().map(|effect| match effect {
            Effect::Assign { target, how, value } => self.assignment(target, how, &value),
            Effect::Despawn => Ok(Statement::Despawn),
            Effect::Reset(tree) => Ok(Statement::Reset(self.names.tree(self.text, tree)?)),
        }))
    }

    fn assignment(&mut self, target: Span, how: Assignment, value: &Syntax) -> Checked<Statement> {
        let name = self.source(&target);
        let typed = self.name(&target, None)?;
        let Expr::Variable(variable) = typed.expr else {
            let fault = Fault::new(target, format!("`{name}` can't be changed, because it is not a variable"));
            return Err(fault
                .help(format!("add a row to `Blackboard` whose default is `{name}`, and change that"))
                .into());
        };
        if how != Assignment::Set && !matches!(typed.ty, Type::Int | Type::Float) {
            let message = format!("`{name}` is {}, so it can't be added to", self.names.describe(typed.ty));
            return Err(Fault::new(target, message).help("set it with `=`").into());
        }
        Ok(Statement::Assign { variable, how, value: self.require(value, typed.ty)? })
    }
}
