//! Trees and pattern tables: their indices, their numbers of children and their size.

use bt_rules::model::{Body, Node, NodeKind, Pattern, Step, Type};

use super::expr::Reads;
use super::{NESTING, Size, Validator, require};

const CHILDREN: usize = 64;
const PATTERNS: usize = 256;

impl Validator<'_> {
    pub(super) fn tree(&mut self, index: usize, level: usize) -> Option<Size> {
        if let Some(size) = *self.trees.get(index)? {
            return Some(size);
        }
        let (model, mut size) = (self.model, Size::LEAF);
        let tree = &model.trees[index];
        require(level <= NESTING && tree.origin < model.trees.len())?;
        require(tree.slots.iter().all(|(_, action)| action.is_none_or(|action| action < model.actions.len())))?;
        match &tree.body {
            Body::Nodes(root) => size = self.node(root, level + 1)?,
            Body::Patterns(rows) => {
                require((1..=PATTERNS).contains(&rows.len()))?;
                rows.iter().try_for_each(|row| size.adopt(self.pattern(row, rows.len(), level + 1)?))?;
            }
            Body::Rust(_) => {}
        }
        self.trees[index] = Some(size);
        Some(size)
    }

    fn step(&mut self, step: Step, level: usize) -> Option<Size> {
        match step {
            Step::Action(action) => (action < self.model.actions.len()).then_some(Size::LEAF),
            Step::Tree(tree) => self.tree(tree, level),
        }
    }

    fn pattern(&mut self, row: &Pattern, rows: usize, level: usize) -> Option<Size> {
        let (steps, mut size) = (&row.steps.value, Size::LEAF);
        require((1..=CHILDREN).contains(&steps.len()) && row.step_conditions.len() == steps.len())?;
        require(row.cancel_to.is_none_or(|target| target < rows))?;
        require(row.cooldown_group.is_none_or(|group| group < self.model.cooldown_groups.len()))?;
        let conditions = [&row.when, &row.cancel_when].into_iter().chain(&row.step_conditions);
        self.cells(conditions.flatten(), Type::Bool, Reads::Rust)?;
        self.cells(&row.weight, Type::Float, Reads::Rust)?;
        self.cells(&row.cooldown, Type::Int, Reads::Rust)?;
        self.cells(&row.first_delay, Type::Int, Reads::Variables)?;
        self.cells([&row.min_frames, &row.uses, &row.no_repeat].into_iter().flatten(), Type::Int, Reads::Stats)?;
        steps.iter().try_for_each(|&step| size.adopt(self.step(step, level + 1)?))?;
        Some(size)
    }

    fn node(&mut self, node: &Node, level: usize) -> Option<Size> {
        use NodeKind::*;
        let (ty, reads, children) = match &node.kind {
            Condition(_) => (Type::Bool, Reads::Rust, 0..=0),
            Dynamic(_) => (Type::Bool, Reads::Rust, 2..=2),
            Action(_) | Subtree(_) | Wait(_) | Set(_) => (Type::Int, Reads::Rust, 0..=0),
            RandomSelector(weights) if !weights.is_empty() => {
                (Type::Float, Reads::Stats, weights.len()..=weights.len().min(CHILDREN))
            }
            Sequence | Selector | RandomSelector(_) | RandomSequence | ReactiveSequence | ReactiveSelector => {
                (Type::Int, Reads::Stats, 1..=CHILDREN)
            }
            Parallel { .. } => (Type::Int, Reads::Stats, 1..=CHILDREN),
            Invert | ForceSuccess | ForceFailure | Forced | Repeat(_) | Retry(_) => (Type::Int, Reads::Stats, 1..=1),
            Timeout(_) | Cooldown(_) => (Type::Int, Reads::Rust, 1..=1),
        };
        require(level <= NESTING && children.contains(&node.children.len()))?;
        self.cells(node.formulas(), ty, reads)?;
        if let Set(effects) = &node.kind {
            self.effects(effects)?;
        }
        let mut size = node.step().map_or(Some(Size::LEAF), |step| self.step(step, level))?;
        node.children.iter().try_for_each(|child| size.adopt(self.node(child, level + 1)?))?;
        Some(size)
    }
}
