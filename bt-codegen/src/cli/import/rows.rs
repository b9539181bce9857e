//! Rows of `Trees`, and the small shapes that several nodes are built from.

use bt_sheets::formula::is_name;

#[derive(Clone)]
pub struct Row {
    pub node: &'static str,
    pub arg: String,
    pub children: Vec<Row>,
}

impl Row {
    pub fn new(node: &'static str, arg: impl Into<String>, children: impl IntoIterator<Item = Self>) -> Self {
        Self { node, arg: arg.into(), children: children.into_iter().collect() }
    }

    pub fn under(self, decorator: &'static str) -> Self {
        Self::new(decorator, "", [self])
    }

    /// Runs `effect` once this has ended, and keeps the result.
    pub fn finally(self, effect: Self) -> Self {
        selector([sequence([self, effect.clone()]), effect.under("ForceFailure")])
    }

    /// Runs only if the condition holds on entry. If not, `otherwise` is the result.
    pub fn guarded(self, holds: &str, otherwise: bool) -> Self {
        if otherwise { selector([condition(not(holds)), self]) } else { sequence([condition(holds), self]) }
    }

    /// The leaf that runs first, or the row that chooses it.
    pub fn first_ticked(&self) -> &Self {
        let chooses = self.node == "Dynamic" || self.node.starts_with("Random");
        self.children.first().filter(|_| !chooses).map_or(self, Self::first_ticked)
    }

    /// The most rows that one tick may visit, leaving out those of subtrees.
    pub fn work(&self) -> i32 {
        let rounds = if matches!(self.node, "Repeat" | "Retry") { self.arg.parse().unwrap_or(1) } else { 1 };
        self.children.iter().map(|child| child.work().saturating_mul(rounds)).fold(1, i32::saturating_add)
    }

    /// Each row with its depth, in sheet order.
    pub fn flatten(&self) -> impl Iterator<Item = (usize, &Self)> {
        let mut pending = vec![(0, self)];
        std::iter::from_fn(move || {
            let (depth, row) = pending.pop()?;
            pending.extend(row.children.iter().rev().map(|child| (depth + 1, child)));
            Some((depth, row))
        })
    }
}

pub fn sequence(children: impl IntoIterator<Item = Row>) -> Row {
    Row::new("Sequence", "", children)
}

pub fn selector(children: impl IntoIterator<Item = Row>) -> Row {
    Row::new("Selector", "", children)
}

pub fn condition(text: impl ToString) -> Row {
    Row::new("Condition", text.to_string(), [])
}

pub fn set(text: String) -> Row {
    Row::new("Set", text, [])
}

/// Tests the condition on every tick.
pub fn dynamic(holds: impl Into<String>, then: Row, otherwise: Row) -> Row {
    Row::new("Dynamic", holds, [otherwise, then])
}

pub fn not(text: &str) -> String {
    match text.strip_prefix("not ") {
        Some(name) if is_name(name) => name.to_owned(),
        _ if is_name(text) => format!("not {text}"),
        _ => format!("not ({text})"),
    }
}
