//! Effects: assignments, `despawn` and `reset`.

use bt_rules::model::{Assignment, Expr, Scope, Statement, Step, Type};

use super::syntax::{Effect, Syntax};
use super::{Checked, Compiler, Fault, Span, Symbol, parser};

impl Compiler<'_> {
    pub fn effects(&mut self) -> Checked<Vec<Statement>> {
        Fault::gather(parser::effects(self.text)?.into_iter().map(|effect| match effect {
            Effect::Assign { target, how, value } => self.assignment(target, how, &value),
            Effect::Despawn => Ok(Statement::Despawn),
            Effect::Reset(tree) => self.reset(tree),
        }))
    }

    fn reset(&self, span: Span) -> Checked<Statement> {
        let name = self.source(&span);
        let is_tree = matches!(self.names.behaviors.get(name), Some(Step::Tree(_)));
        if !name.eq_ignore_ascii_case("all") || (is_tree && self.names.version < 2) {
            return Ok(Statement::Reset(self.names.tree(self.text, span)?));
        }
        self.names.since_version_2(span.clone(), "`reset all`")?;
        if is_tree {
            let fault = Fault::new(span, format!("this could be the tree `{name}` or, from version 2, every tree"));
            return Err(fault.help("rename that tree").into());
        }
        Ok(Statement::ResetAll)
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
        if let Some(Symbol::Variable { scope: Scope::Flag, .. }) = self.names.symbols.get(name) {
            let fault = Fault::new(target, format!("`{name}` can't be changed, because it is a flag"));
            return Err(fault.help("a flag holds while an action that lists it in `flags` plays").into());
        }
        if how != Assignment::Set && !matches!(typed.ty, Type::Int | Type::Float) {
            let message = format!("`{name}` is {}, so it can't be added to", self.names.describe(typed.ty));
            return Err(Fault::new(target, message).help("set it with `=`").into());
        }
        Ok(Statement::Assign { variable, how, value: self.require(value, typed.ty)? })
    }
}
