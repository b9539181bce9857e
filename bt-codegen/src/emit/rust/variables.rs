//! The blackboard's fields by number: `Roster::VARIABLES`, `get` and `set`.

use bt_rules::model::{Scope, Type};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::plan::Plan;
use super::{sync, values};

struct Field {
    name: String,
    /// `None` for a `u32` that passes as an int.
    ty: Option<Type>,
    scope: TokenStream,
    place: TokenStream,
}

pub fn emit(plan: &Plan) -> TokenStream {
    let fields = fields(plan);
    let numbers: Vec<_> = (0..fields.len()).map(Literal::usize_unsuffixed).collect();
    let descriptions = fields.iter().map(|Field { name, ty, scope, .. }| {
        let ty = match ty.unwrap_or(Type::Int) {
            Type::Int => quote!(Int),
            Type::Float => quote!(Float),
            Type::Bool => quote!(Bool),
            Type::Id => quote!(Id),
            Type::Enum(index) => {
                let members = plan.model.enums[index].members.iter().map(|member| &member.name);
                quote!(Enum(&[#(#members),*]))
            }
        };
        quote!(Variable { name: #name, ty: Type::#ty, scope: Scope::#scope })
    });
    let reads = fields.iter().map(|Field { ty, place, .. }| match *ty {
        Some(ty) => values::wrap(plan.model, ty, place.clone()),
        None => quote!(Value::Int(#place.cast_signed())),
    });
    let writes = fields.iter().zip(&numbers).map(|(Field { ty, place, .. }, number)| match *ty {
        Some(ty @ Type::Enum(_)) => {
            let ty = values::ty(plan.model, ty);
            quote!((#number, Value::Member(member)) => #place = *#ty::ALL.get(member as usize)?)
        }
        Some(ty) => {
            let pattern = values::wrap(plan.model, ty, quote!(value));
            quote!((#number, #pattern) => #place = value)
        }
        None => quote!((#number, Value::Int(value)) => #place = value.cast_unsigned()),
    });
    quote! {
        const VARIABLES: &'static [Variable] = &[#(#descriptions),*];

        #[inline]
        fn get(blackboard: &Blackboard, variable: usize) -> Option<Value> {
            Some(match variable { #(#numbers => #reads,)* _ => return None })
        }

        #[inline]
        fn set(blackboard: &mut Blackboard, variable: usize, value: Value) -> Option<()> {
            match (variable, value) { #(#writes,)* _ => return None }
            Some(())
        }
    }
}

/// The variables of one scope, each with its number and its field.
pub fn in_scope<'a>(plan: &'a Plan, scope: Scope) -> Vec<(usize, &'a Ident)> {
    plan.variables.iter().enumerate().filter(|&(index, _)| plan.model.variables[index].scope == scope).collect()
}

fn fields(plan: &Plan) -> Vec<Field> {
    let variables = &plan.model.variables;
    let declared = variables.iter().zip(&plan.variables).map(|(variable, field)| Field {
        name: variable.name.clone(),
        ty: Some(variable.ty),
        scope: match variable.scope {
            Scope::Agent => quote!(Agent),
            Scope::Signal => quote!(Signal),
            Scope::Group => quote!(Group),
            Scope::Flag => quote!(Flag),
            Scope::PackSize => quote!(Internal),
        },
        place: quote!(blackboard.#field),
    });
    let previous = plan.previous.iter().map(|&index| {
        let (name, field) = (format!("prev({})", variables[index].name), &plan.variables[index]);
        Field {
            name,
            ty: Some(variables[index].ty),
            scope: quote!(Internal),
            place: quote!(blackboard.__previous.#field),
        }
    });
    let timers = plan.model.cooldown_groups.iter().enumerate().map(|(index, group)| Field {
        name: format!("cooldown_group({group})"),
        ty: None,
        scope: quote!(Internal),
        place: quote!(blackboard.__cooldown_groups[#index]),
    });
    let synced = sync::words(plan).into_iter().enumerate().map(|(index, word)| Field {
        name: word.name,
        ty: None,
        scope: quote!(Internal),
        place: quote!(blackboard.__synced[#index]),
    });
    declared.chain(previous).chain(timers).chain(synced).collect()
}
