//! Random rows of `Trees`.
//!
//! Whatever is forced, here and in patterns, acts only while `urgent` holds. Only the game writes that, so a test
//! knows on which ticks a lock may break.

use crate::author::Author;

const BRANCHES: &str = "Sequence Sequence Selector Selector RandomSelector RandomSelector RandomSequence ReactiveSequence \
                        ReactiveSequence ReactiveSequence ReactiveSelector ReactiveSelector ReactiveSelector Dynamic \
                        Dynamic Parallel Parallel Parallel Invert ForceSuccess ForceFailure Repeat Repeat Retry Timeout \
                        Timeout Cooldown Cooldown";

/// A tree's rows as depth, node and argument.
struct Outline {
    rows: Vec<(u32, &'static str, String)>,
    /// The depth at which it has only leaves.
    height: u32,
    nesting: u32,
}

impl Outline {
    fn add(&mut self, depth: u32, node: &'static str, arg: impl Into<String>) {
        self.rows.push((depth, node, arg.into()));
    }
}

impl Author {
    /// Writes a tree with up to `nesting` levels of other trees in it, and gives its name.
    pub fn tree(&mut self, nesting: u32) -> String {
        let tree = self.name("Tree");
        self.own_trees.push(tree.clone());
        let mut outline = Outline { rows: Vec::new(), height: 2 + nesting, nesting };
        self.branch(0, &mut outline);
        self.add_tree(tree, outline)
    }

    pub fn subtree(&mut self, nesting: u32) -> String {
        if self.one_in(4) && !self.small_trees.is_empty() {
            let tree = self.rng.choice(self.small_trees.iter().rev().take(2)).unwrap().clone();
            self.own_trees.push(tree.clone());
            return tree;
        }
        let nesting = self.rng.u32(..nesting);
        let tree = if self.one_in(2) { self.pattern_table(nesting) } else { self.tree(nesting) };
        self.small_trees.extend((nesting == 0).then(|| tree.clone()));
        tree
    }

    /// It has more different conditions than a word has bits, and the last ones decide as often as the first.
    pub fn wide_tree(&mut self) -> String {
        let mut outline = Outline { rows: Vec::new(), height: 0, nesting: 0 };
        outline.add(0, "ReactiveSelector", "");
        for group in 0..3 {
            outline.add(1, "ReactiveSequence", "");
            outline.add(2, "ReactiveSelector", "");
            for sum in 0..25 {
                let condition = format!("level * 5 + mod(floor(range), 5) = {sum} and mod(count + {sum}, 4) = {group}");
                outline.add(3, "Condition", condition);
            }
            outline.add(2, "Action", self.action());
        }
        outline.add(1, "Wait", "50");
        self.add_tree("Wide".into(), outline)
    }

    fn add_tree(&mut self, tree: String, outline: Outline) -> String {
        let row = |(depth, node, arg): (u32, &str, _)| [tree.clone(), depth.to_string(), node.into(), arg];
        self.rows.trees.extend(outline.rows.into_iter().map(row));
        tree
    }

    fn node(&mut self, depth: u32, outline: &mut Outline) {
        if self.rng.u32(..outline.height) >= depth {
            return self.branch(depth, outline);
        }
        match self.rng.u32(..12) {
            0..=1 => outline.add(depth, "Condition", self.condition()),
            2 => outline.add(depth, "Wait", self.duration()),
            3 => outline.add(depth, "Set", self.effects()),
            4..=5 if outline.nesting > 0 => outline.add(depth, "Subtree", self.subtree(outline.nesting)),
            _ => outline.add(depth, "Action", self.action()),
        }
    }

    fn branch(&mut self, depth: u32, outline: &mut Outline) {
        let (kind, many) = (self.deal(), self.rng.usize(2..=3));
        let (arg, children) = match kind {
            "ReactiveSequence" | "ReactiveSelector" => return self.reactive(kind, depth, outline),
            "Sequence" | "Selector" | "RandomSequence" => (String::new(), many),
            "RandomSelector" => (self.seldom(2, |it| it.list(many, ", ", |it| it.pick(&["1", "2.5", "pace"]))), many),
            "Dynamic" => (self.condition(), 2),
            "Parallel" => (self.pick(&["", "success=2", "failure=1", "success=size failure=2"]), many),
            "Repeat" | "Retry" => (self.pick(&["", "", "2", "3", "pace - 1"]), 1),
            "Timeout" | "Cooldown" => (self.duration(), 1),
            _ => (String::new(), 1),
        };
        outline.add(depth, kind, arg);
        (0..children).for_each(|_| self.node(depth + 1, outline));
    }

    fn reactive(&mut self, kind: &'static str, depth: u32, outline: &mut Outline) {
        let (guarded, not) = if kind == "ReactiveSelector" { ("Sequence", "") } else { ("Selector", "not ") };
        outline.add(depth, kind, "");
        for _ in 0..self.rng.usize(1..=2) {
            match self.rng.u32(..6) {
                0 => self.node(depth + 1, outline),
                1 => outline.add(depth + 1, "Condition", self.condition()),
                2..=3 => {
                    outline.add(depth + 1, guarded, "");
                    outline.add(depth + 2, "Condition", self.condition());
                    self.node(depth + 2, outline);
                }
                _ => {
                    outline.add(depth + 1, "Forced", "");
                    outline.add(depth + 2, guarded, "");
                    outline.add(depth + 3, "Condition", format!("{not}(urgent and {})", self.condition()));
                    self.node(depth + 3, outline);
                }
            }
        }
        self.node(depth + 1, outline);
    }

    fn deal(&mut self) -> &'static str {
        loop {
            match self.deck.pop() {
                Some("RandomSelector" | "RandomSequence") if !self.draws => {}
                Some(kind) => return kind,
                None => {
                    self.deck.extend(BRANCHES.split(' '));
                    self.rng.shuffle(&mut self.deck);
                }
            }
        }
    }
}
