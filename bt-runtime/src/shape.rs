//! What is known of a tree at compile time: where each node's memory lies, and where its code is split.

/// A pair of siblings with more nodes than this inlined into it becomes a function. The optimizer's time grows faster
/// than a function's size, so a bound on that size keeps the build time in proportion to the tree.
const MOST_INLINED_NODES: u32 = 40;

/// How much lasting memory a node and its children take. It is worked out at compile time.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The node's own numbers and words come first, then each child's.
    own: Place,
    total: Place,
    children: [Option<&'static Shape>; 2],
    role: Role,
    has_delays: bool,
    /// How many nodes it adds to the function of its parent.
    inlined_nodes: u32,
    is_called: bool,
    has_calls: bool,
}

/// What `reset` and snapshots need to know about a node.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Other,
    Tree(u32),
    /// The border around a tree written in Rust.
    Rust,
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

    /// A node with a child, or with a [`List`](crate::node::List) of them.
    pub const fn around(child: &'static Self) -> Self {
        Self::new(1, [Some(child), None])
    }

    /// Gives the node `words` of memory, zero at first, to use through [`Context::memory`](crate::Context::memory).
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
        let mut pair = Self::new(0, [Some(first), Some(second)]);
        if pair.inlined_nodes > MOST_INLINED_NODES {
            (pair.is_called, pair.has_calls, pair.inlined_nodes) = (true, true, 1);
        }
        pair
    }

    pub(crate) const fn derived(body: &'static Self, is_node: bool, tree: Option<u32>) -> Self {
        let role = if let Some(tree) = tree { Role::Tree(tree) } else { Role::Other };
        Self { role, ..Self::new(is_node as u32, [Some(body), None]) }
    }

    /// Counts as one node, whatever is inside.
    pub(crate) const fn opaque(mut self) -> Self {
        (self.total.node, self.role) = (1, Role::Rust);
        self
    }

    /// Adds memory that `reset` starts afresh. Call it before [`with_memory`](Self::with_memory).
    pub(crate) const fn with_timers(mut self, words: u32, group: Option<usize>, first_delay: Option<u32>) -> Self {
        self.role = Role::Timers { words, group, first_delay };
        self.inlined_nodes += 1;
        self.has_delays |= first_delay.is_some();
        self.with_memory(words + first_delay.is_some() as u32)
    }

    pub(crate) const fn has_delays(&self) -> bool {
        self.has_delays
    }

    /// Whether a release build keeps this pair as a function of its own.
    #[cfg_attr(debug_assertions, expect(dead_code))]
    pub(crate) const fn is_called(&self) -> bool {
        self.is_called
    }

    /// Whether the tree is too large to be one function.
    pub(crate) const fn is_large(&self) -> bool {
        self.has_calls
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    /// The children of the node that is at `at`, with their places.
    pub(crate) fn children(&self, at: Place) -> impl Iterator<Item = (&'static Self, Place)> + use<> {
        let mut next = at.inside(self);
        self.children.into_iter().flatten().map(move |child| {
            let at = next;
            next = at.after(child);
            (child, at)
        })
    }

    const fn new(nodes: u32, children: [Option<&'static Self>; 2]) -> Self {
        let own = Place { node: nodes, word: 0 };
        let mut shape = Self {
            own,
            total: own,
            children,
            role: Role::Other,
            has_delays: false,
            inlined_nodes: nodes,
            is_called: false,
            has_calls: false,
        };
        let mut index = 0;
        while index < children.len()
            && let Some(child) = children[index]
        {
            shape.total = shape.total.plus(child.total);
            shape.has_delays |= child.has_delays;
            shape.inlined_nodes += child.inlined_nodes;
            shape.has_calls |= child.has_calls;
            index += 1;
        }
        shape
    }

    /// Appends, for each word of memory, whether it belongs to a tree written in Rust.
    #[cfg(any(feature = "serde", test))]
    pub(crate) fn words_in_rust(&self, words: &mut alloc::vec::Vec<bool>) {
        if let Role::Rust = self.role {
            words.resize(words.len() + self.words(), true);
        } else {
            words.resize(words.len() + self.own.word as usize, false);
            self.children.into_iter().flatten().for_each(|child| child.words_in_rust(words));
        }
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
            Role::Rust => true,
            _ => in_rust,
        };
        let children = self.children.into_iter().flatten();
        if in_rust {
            hash = mix(mix(hash, self.own.word.into()), children.clone().count() as u64);
        }
        children.fold(hash, |hash, child| child.fold_unseen(hash, in_rust, structures))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHEET: Shape = Shape::derived(&Shape::LEAF, true, Some(1));
    const SHEET_FIRST: Shape = Shape::around(&Shape::pair(&SHEET, &Shape::LEAF)).opaque();
    const SHEET_LAST: Shape = Shape::around(&Shape::pair(&Shape::LEAF, &SHEET)).opaque();

    #[test]
    fn the_words_of_a_rust_tree_are_told_from_those_around_it() {
        const TIMER: Shape = Shape::LEAF.with_timers(1, None, None);
        const RUST: Shape = Shape::around(&TIMER).with_memory(1).opaque();
        const BOTH: Shape = Shape::pair(&RUST, &TIMER);
        let mut words = alloc::vec::Vec::new();
        Shape::around(&BOTH).with_memory(1).words_in_rust(&mut words);
        assert_eq!(words, [false, true, true, false]);
    }

    #[test]
    fn a_rust_tree_changes_with_its_outline_and_with_the_sheet_trees_in_it() {
        let hash = |shape: Shape, structures| shape.fold_unseen(7, false, structures);
        assert_eq!(hash(SHEET, &[10, 20]), 7);
        assert_eq!(hash(SHEET_FIRST, &[10, 20]), hash(SHEET_FIRST, &[11, 20]));
        assert_ne!(hash(SHEET_FIRST, &[10, 20]), hash(SHEET_FIRST, &[10, 21]));
        assert_ne!(hash(SHEET_FIRST, &[10, 20]), hash(SHEET_LAST, &[10, 20]));
    }
}
