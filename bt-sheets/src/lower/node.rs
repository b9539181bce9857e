//! The kinds of node: how many children each takes, and what its `arg` means.

use bt_rules::model::{Cell, Formula, NodeKind, Type};

use super::row::Reader;
use crate::formula::{Checked, Compiler, Expected, Fault, Names, RAISE_VERSION, Span, named_arguments, split};

#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub children: Children,
    /// `None` if `arg` has an error.
    read: fn(&mut Argument) -> Option<NodeKind>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Children {
    Exactly(usize),
    OneOrMore,
}

const fn leaf(read: fn(&mut Argument) -> Option<NodeKind>) -> Kind {
    Kind { children: Children::Exactly(0), read }
}

const fn decorator(read: fn(&mut Argument) -> Option<NodeKind>) -> Kind {
    Kind { children: Children::Exactly(1), read }
}

const fn composite(read: fn(&mut Argument) -> Option<NodeKind>) -> Kind {
    Kind { children: Children::OneOrMore, read }
}

const KINDS: &[(&str, Kind)] = &[
    ("Condition", leaf(|arg| arg.condition().map(NodeKind::Condition))),
    ("Action", leaf(|arg| arg.name("an action's name", Names::action).map(NodeKind::Action))),
    ("Subtree", leaf(|arg| arg.name("a tree's name", Names::tree).map(NodeKind::Subtree))),
    ("Wait", leaf(|arg| arg.duration(Expected::any(Type::Int)).map(NodeKind::Wait))),
    ("Set", leaf(|arg| arg.effects())),
    ("Sequence", composite(|arg| arg.none(NodeKind::Sequence))),
    ("Selector", composite(|arg| arg.none(NodeKind::Selector))),
    ("RandomSelector", composite(|arg| arg.weights())),
    ("RandomSequence", composite(|arg| arg.since_version_2().and(arg.none(NodeKind::RandomSequence)))),
    ("ReactiveSequence", composite(|arg| arg.none(NodeKind::ReactiveSequence))),
    ("ReactiveSelector", composite(|arg| arg.none(NodeKind::ReactiveSelector))),
    ("Dynamic", Kind { children: Children::Exactly(2), read: |arg| arg.condition().map(NodeKind::Dynamic) }),
    ("Parallel", composite(|arg| arg.thresholds())),
    ("Invert", decorator(|arg| arg.none(NodeKind::Invert))),
    ("ForceSuccess", decorator(|arg| arg.none(NodeKind::ForceSuccess))),
    ("ForceFailure", decorator(|arg| arg.none(NodeKind::ForceFailure))),
    ("Repeat", decorator(|arg| Some(NodeKind::Repeat(arg.count())))),
    ("Retry", decorator(|arg| Some(NodeKind::Retry(arg.count())))),
    ("Timeout", decorator(|arg| arg.timer().map(NodeKind::Timeout))),
    ("Cooldown", decorator(|arg| arg.timer().map(NodeKind::Cooldown))),
    ("Forced", decorator(|arg| arg.none(NodeKind::Forced))),
];

const FIXED_INT: Expected = Expected::over_stats(Type::Int);

/// The children that a row's node takes, and the node itself, each unless an error hides it.
pub(super) fn read(reader: &mut Reader, names: &Names) -> (Option<Children>, Option<NodeKind>) {
    reader.require("node", "a kind of node, such as `Sequence`, `Condition` or `Action`");
    let Some(kind) = reader.choice("node", KINDS) else { return (None, None) };
    (Some(kind.children), (kind.read)(&mut Argument { reader, names }))
}

struct Argument<'r, 'a, 'd> {
    reader: &'r mut Reader<'a, 'd>,
    names: &'r Names,
}

impl Argument<'_, '_, '_> {
    fn none(&mut self, kind: NodeKind) -> Option<NodeKind> {
        let node = self.reader.row.text("node").unwrap_or_default();
        self.reader.read("arg", |text| -> Checked<()> {
            let fault = Fault::new(0..text.len(), format!("`{node}` takes no `arg`"));
            Err(fault.help("clear the cell; a note can go in a column whose header starts with `#`").into())
        });
        Some(kind)
    }

    fn since_version_2(&mut self) -> Option<()> {
        let names = self.names;
        self.reader.read("node", |text| Ok(names.since_version_2(0..text.len(), &format!("`{text}`"))?)).map(drop)
    }

    fn name(&mut self, what: &str, find: fn(&Names, &str, Span) -> Result<usize, Fault>) -> Option<usize> {
        self.reader.require("arg", what);
        self.reader.read("arg", |text| Ok(find(self.names, text, 0..text.len())?)).map(|cell| cell.value)
    }

    fn condition(&mut self) -> Option<Formula> {
        self.reader.require("arg", "a condition, such as `hp < 30`");
        self.reader.condition(self.names, "arg")
    }

    fn duration(&mut self, expected: Expected) -> Option<Formula> {
        self.reader.require("arg", "a duration, such as `45` or `2s`");
        self.reader.formula(self.names, "arg", expected)
    }

    fn timer(&mut self) -> Option<Formula> {
        let fixed = Expected::over_stats_or(Type::Int, RAISE_VERSION);
        self.duration(if self.names.version < 2 { fixed } else { Expected::any(Type::Int) })
    }

    fn count(&mut self) -> Option<Formula> {
        self.reader.formula(self.names, "arg", FIXED_INT)
    }

    fn effects(&mut self) -> Option<NodeKind> {
        self.reader.require("arg", "effects, such as `angry = true`");
        self.reader.compile(self.names, "arg", |cell| cell.effects()).map(NodeKind::Set)
    }

    /// An expression that is a part of the cell, with only its own text.
    fn part(&self) -> impl Fn(&mut Compiler, Span, Expected) -> Checked<Formula> + use<> {
        let at = self.reader.row.cell("arg");
        move |cell, span, expected| {
            let text = cell.text[span.clone()].to_owned();
            Ok(Cell { value: cell.expression(span, expected)?, text, at: at.clone() })
        }
    }

    fn weights(&mut self) -> Option<NodeKind> {
        let part = self.part();
        let weights = self.reader.compile(self.names, "arg", |cell| {
            let has_operators = cell.text.contains(['+', '-', '*', '/']);
            // With semicolons between them, weights can have decimal commas.
            let separator = [';', ','].into_iter().find(|&it| split(cell.text, |c| c == it).len() > 1);
            let items = split(cell.text, |c| separator.map_or(c.is_whitespace() && !has_operators, |it| c == it));
            Fault::gather(items.into_iter().map(|span| part(cell, span, Expected::over_stats(Type::Float))))
        });
        Some(NodeKind::RandomSelector(weights.map(|cell| cell.value).unwrap_or_default()))
    }

    fn thresholds(&mut self) -> Option<NodeKind> {
        const FORM: &str = "write `success=1 failure=2`, or one of the two";
        let part = self.part();
        let (mut success, mut failure) = (None, None);
        self.reader.compile(self.names, "arg", |cell| {
            let arguments = named_arguments(cell.text).map_err(|fault| fault.help(FORM))?;
            Fault::gather(arguments.into_iter().map(|(name, value)| {
                let slot = match cell.text[name.clone()].to_ascii_lowercase().as_str() {
                    "success" if success.is_none() => &mut success,
                    "failure" if failure.is_none() => &mut failure,
                    other => {
                        return Err(Fault::new(name, format!("`Parallel` has no use for this `{other}`"))
                            .help(FORM)
                            .into());
                    }
                };
                part(cell, value, FIXED_INT).map(|formula| *slot = Some(formula))
            }))
        });
        Some(NodeKind::Parallel { success, failure })
    }
}
