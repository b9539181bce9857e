//! The value of a name in an expression.

use bt_rules::model::{Constant, Expr, Scope, Type};

use super::names::{PACK_SIZE, Refusal};
use super::typing::Typed;
use super::{Checked, Compiler, Fault, Span, Symbol};

impl Compiler<'_> {
    /// Refuses what changes from tick to tick, in a cell that is fixed for each monster.
    pub(super) fn changing(&self, span: &Span, what: &str) -> Result<(), Fault> {
        let Some(help) = self.stats_only else { return Ok(()) };
        let message = format!("`{}` is {what}, but this cell is fixed for each monster", self.source(span));
        Err(Fault::new(span.clone(), message).help(help))
    }

    pub(super) fn name(&self, span: &Span, hint: Option<Type>) -> Checked<Typed> {
        let name = self.source(span);
        if self.means_no_id(name, hint) {
            return Ok(Typed::constant(Constant::Id(0)));
        }
        let members = self.names.members(name);
        let hinted = members.iter().find(|&&(id, _)| hint == Some(Type::Enum(id)));
        match (self.names.symbol(name), hinted, members) {
            (_, Some(&(id, member)), _) | (None | Some(Symbol::Unreadable(_)), _, &[(id, member)]) => {
                Ok(Typed::constant(Constant::Member(id, member)))
            }
            (Some(&Symbol::Stat { index, ty, .. }), ..) => Ok(Typed { expr: Expr::Stat(index), ty }),
            (Some(&Symbol::Constant { value, .. }), ..) => Ok(Typed::constant(value)),
            (Some(&Symbol::Variable { index, ty, scope }), ..) => {
                self.changing(span, if scope == Scope::Flag { "a flag" } else { "a variable" })?;
                Ok(Typed { expr: Expr::Variable(index), ty })
            }
            (Some(&Symbol::Condition(index)), ..) => {
                self.changing(span, "a condition")?;
                Ok(Typed { expr: Expr::Condition(index), ty: Type::Bool })
            }
            (Some(Symbol::Unreadable(Refusal { why, help })), ..) => {
                Err(Fault::new(span.clone(), format!("expressions can't read `{name}`: {why}")).help(*help).into())
            }
            (Some(Symbol::Broken), ..) => Err(Vec::new()),
            (None, _, &[(id, _), ..]) => {
                let fault = Fault::new(span.clone(), format!("`{name}` is a member of several enums"));
                Err(fault.help(format!("say which, as in `{}.{name}`", self.names.enums[id].name)).into())
            }
            (None, _, []) => Err(self.names.unknown_value(self.text, span.clone()).into()),
        }
    }

    pub(super) fn member(&self, owner: &Span, member: &Span) -> Checked<Typed> {
        let enums = self.names.enums.iter().map(|it| it.name.as_str());
        let id = enums.clone().position(|name| name == self.source(owner));
        let id = id.ok_or_else(|| self.names.unknown("enum", self.text, owner.clone(), enums))?;
        let members = self.names.enums[id].members.iter().map(|it| it.name.as_str());
        let index = members.clone().position(|name| name == self.source(member));
        let index = index.ok_or_else(|| self.names.unknown("member", self.text, member.clone(), members))?;
        Ok(Typed::constant(Constant::Member(id, index)))
    }

    pub(super) fn pack_size(&self, span: &Span) -> Checked<Typed> {
        self.names.since_version_2(span.clone(), "`pack_size()`")?;
        self.changing(span, "the size of a pack")?;
        Ok(match self.names.symbols.get(PACK_SIZE) {
            Some(&Symbol::Variable { index, ty, .. }) => Typed { expr: Expr::Variable(index), ty },
            // A scenario may ask of sheets that never do.
            _ => Typed::constant(Constant::Int(1)),
        })
    }

    /// `none` is no keyword, so that a variable or a member may keep that name.
    fn means_no_id(&self, name: &str, hint: Option<Type>) -> bool {
        name.eq_ignore_ascii_case("none")
            && match self.names.symbols.get(name) {
                Some(Symbol::Variable { ty: Type::Id, .. }) => false,
                _ if hint == Some(Type::Id) => true,
                symbol => self.names.version >= 2 && symbol.is_none() && self.names.members(name).is_empty(),
            }
    }
}
