//! Where each node's lasting memory lies among an agent's words.

use bt_rules::math::deadline;

use crate::{Context, Game};

/// How much lasting memory a node and its children take. It is worked out at compile time.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The node's own numbers and words come first, then each child's.
    own: Place,
    total: Place,
    children: [Option<&'static Shape>; 2],
    role: Role,
    has_delays: bool,
}

/// What `reset` and snapshots need to know about a node.
#[derive(Clone, Copy, Debug)]
enum Role {
    Other,
    Tree(u32),
    /// The border around a tree written in Rust.
    Sealed,
    /// The first `words` are cleared. The one after them holds the end of the `first_delay`, if there is one.
    Timers {
        words: u32,
        group: Option<usize>,
        first_delay: Option<u32>,
    },
}

/// The position of a node in its tree, known at compile time.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub(crate) node: u32,
    pub(crate) word: u32,
}

impl Place {
    pub(crate) const ROOT: Self = Self { node: 0, word: 0 };

    /// The place of the first child of the node that is here and has this shape.
    #[inline]
    pub const fn inside(self, shape: &Shape) -> Self {
        self.plus(shape.own)
    }

    /// The place of the next sibling of the node that is here and has this shape.
    #[inline]
    pub const fn after(self, shape: &Shape) -> Self {
        self.plus(shape.total)
    }

    /// The place of the derived struct whose children begin here.
    #[inline]
    pub(crate) const fn parent(self) -> Self {
        Self { node: self.node.wrapping_sub(1), ..self }
    }

    #[inline]
    const fn plus(self, other: Self) -> Self {
        Self { node: self.node + other.node, word: self.word + other.word }
    }
}

impl Shape {
    /// A node with no children.
    pub const LEAF: Self = Self::new(1, [None, None]);

    /// A node with a child, or with a [`List`](super::List) of them.
    pub const fn around(child: &'static Self) -> Self {
        Self::new(1, [Some(child), None])
    }

    /// Gives the node `words` of memory, zero at first, to use through [`Context::memory`].
    pub const fn with_memory(mut self, words: u32) -> Self {
        self.own.word += words;
        self.total.word += words;
        self
    }

    #[doc(hidden)]
    pub const fn words(&self) -> usize {
        self.total.word as usize
    }

    /// Two runs of siblings, which together are no node.
    pub(crate) const fn pair(first: &'static Self, second: &'static Self) -> Self {
        Self::new(0, [Some(first), Some(second)])
    }

    pub(crate) const fn derived(body: &'static Self, is_node: bool, tree: Option<u32>) -> Self {
        let role = if let Some(tree) = tree { Role::Tree(tree) } else { Role::Other };
        Self { role, ..Self::new(is_node as u32, [Some(body), None]) }
    }

    /// Counts as one node, whatever is inside.
    pub(crate) const fn sealed(mut self) -> Self {
        (self.total.node, self.role) = (1, Role::Sealed);
        self
    }

    /// Adds memory that `reset` starts afresh. Call it before [`with_memory`](Self::with_memory).
    pub(crate) const fn with_timers(mut self, words: u32, group: Option<usize>, first_delay: Option<u32>) -> Self {
        self.role = Role::Timers { words, group, first_delay };
        self.has_delays |= first_delay.is_some();
        self.with_memory(words + first_delay.is_some() as u32)
    }

    pub(crate) const fn has_delays(&self) -> bool {
        self.has_delays
    }

    const fn new(nodes: u32, children: [Option<&'static Self>; 2]) -> Self {
        let own = Place { node: nodes, word: 0 };
        let mut shape = Self { own, total: own, children, role: Role::Other, has_delays: false };
        let mut index = 0;
        while index < children.len()
            && let Some(child) = children[index]
        {
            shape.total = shape.total.plus(child.total);
            shape.has_delays |= child.has_delays;
            index += 1;
        }
        shape
    }

    /// Folds into `hash` what the generator can't see: the outline of each tree written in Rust, and the structure of
    /// each sheet's tree inside one. Snapshots store the result, so what goes into it must never change.
    #[cfg(any(feature = "serde", test))]
    pub(crate) fn fold_unseen(&self, mut hash: u64, in_rust: bool, structures: &[u64]) -> u64 {
        use bt_rules::random::mix;

        let in_rust = match self.role {
            Role::Tree(tree) if in_rust => {
                hash = mix(hash, structures.get(tree as usize).copied().unwrap_or(0));
                false
            }
            Role::Sealed => true,
            _ => in_rust,
        };
        let children = self.children.into_iter().flatten();
        if in_rust {
            hash = mix(mix(hash, self.own.word.into()), children.clone().count() as u64);
        }
        children.fold(hash, |hash, child| child.fold_unseen(hash, in_rust, structures))
    }

    /// Starts every timer below this root, as on an agent's first tick.
    pub(crate) fn start<G: Game, L>(&self, cx: &mut Context<'_, G, L>) {
        self.restart(Place::ROOT, None, true, cx);
    }

    /// Starts the timers of one tree again, wherever it is used below this root. Its subtrees keep theirs.
    pub(crate) fn reset<G: Game, L>(&self, tree: u32, cx: &mut Context<'_, G, L>) {
        self.restart(Place::ROOT, Some(tree), false, cx);
    }

    fn restart<G: Game, L>(&self, at: Place, target: Option<u32>, mut within: bool, cx: &mut Context<'_, G, L>) {
        match self.role {
            Role::Tree(tree) => within = target.is_none_or(|target| target == tree),
            Role::Timers { words, group, first_delay } if within => {
                (0..words).for_each(|word| cx.remember(at, word, 0));
                if let Some(group) = group {
                    G::group_timers_mut(&mut cx.blackboard)[group] = 0;
                }
                if let Some(index) = first_delay {
                    cx.remember(at, words, deadline(cx.now(), G::first_delay(index, cx)));
                }
            }
            _ => {}
        }
        let mut at = at.inside(self);
        for child in self.children.into_iter().flatten() {
            child.restart(at, target, within, cx);
            at = at.after(child);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHEET: Shape = Shape::derived(&Shape::LEAF, true, Some(1));
    const SHEET_FIRST: Shape = Shape::around(&Shape::pair(&SHEET, &Shape::LEAF)).sealed();
    const SHEET_LAST: Shape = Shape::around(&Shape::pair(&Shape::LEAF, &SHEET)).sealed();

    #[test]
    fn a_rust_tree_changes_with_its_outline_and_with_the_sheet_trees_in_it() {
        let hash = |shape: Shape, structures| shape.fold_unseen(7, false, structures);
        assert_eq!(hash(SHEET, &[10, 20]), 7);
        assert_eq!(hash(SHEET_FIRST, &[10, 20]), hash(SHEET_FIRST, &[11, 20]));
        assert_ne!(hash(SHEET_FIRST, &[10, 20]), hash(SHEET_FIRST, &[10, 21]));
        assert_ne!(hash(SHEET_FIRST, &[10, 20]), hash(SHEET_LAST, &[10, 20]));
    }
}
