//! The composite kinds that `#[behavior(..)]` can name.

use syn::meta::ParseNestedMeta;
use syn::{LitInt, Path, Type};

pub enum Kind {
    Sequence,
    Selector,
    ReactiveSequence,
    ReactiveSelector,
    Dynamic(Box<Type>),
    Parallel {
        success: Option<Threshold>,
        failure: Option<Threshold>,
    },
    RandomSelector(Option<Box<Type>>),
    RandomSequence,
    /// Only the generator writes this.
    Patterns,
    Custom(Path),
}

pub enum Threshold {
    Literal(LitInt),
    Number(Box<Type>),
}

const EXPECTED: &str = "expected `sequence`, `selector`, `reactive_sequence`, `reactive_selector`, \
    `dynamic = Condition`, `parallel`, `random_selector`, `random_sequence` or `kind = YourNode`";

impl Kind {
    pub fn parse(meta: &ParseNestedMeta) -> syn::Result<Self> {
        let has_value = meta.input.peek(syn::Token![=]);
        Ok(match meta.path.get_ident().map(ToString::to_string).as_deref() {
            Some("sequence") => Self::Sequence,
            Some("selector") => Self::Selector,
            Some("reactive_sequence") => Self::ReactiveSequence,
            Some("reactive_selector") => Self::ReactiveSelector,
            Some("dynamic") if has_value => Self::Dynamic(meta.value()?.parse()?),
            Some("dynamic") => return Err(meta.error("name its condition: `dynamic = IsAngry`")),
            Some("parallel") => Self::parse_parallel(meta)?,
            Some("random_selector") if has_value => Self::RandomSelector(Some(meta.value()?.parse()?)),
            Some("random_selector") => Self::RandomSelector(None),
            Some("random_sequence") => Self::RandomSequence,
            Some("patterns") => Self::Patterns,
            Some("kind") if has_value => Self::Custom(meta.value()?.parse()?),
            _ => return Err(meta.error(EXPECTED)),
        })
    }

    fn parse_parallel(meta: &ParseNestedMeta) -> syn::Result<Self> {
        let (mut success, mut failure) = (None, None);
        if meta.input.peek(syn::token::Paren) {
            meta.parse_nested_meta(|option| {
                let threshold = match option.path.get_ident() {
                    Some(name) if name == "success" => &mut success,
                    Some(name) if name == "failure" => &mut failure,
                    _ => return Err(option.error("expected `success` or `failure`")),
                };
                let value = option.value()?;
                let parsed = if value.peek(syn::Lit) {
                    Threshold::Literal(value.parse()?)
                } else {
                    Threshold::Number(value.parse()?)
                };
                match threshold.replace(parsed) {
                    Some(_) => Err(option.error("this threshold is given twice")),
                    None => Ok(()),
                }
            })?;
        }
        Ok(Self::Parallel { success, failure })
    }

    pub fn is_reactive(&self) -> bool {
        matches!(self, Self::ReactiveSequence | Self::ReactiveSelector)
    }
}
