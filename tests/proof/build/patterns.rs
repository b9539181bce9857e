//! Random rows of `Patterns`.

use crate::author::Author;

impl Author {
    /// Writes a table with up to `nesting` levels of other trees in it, and gives its name.
    pub fn pattern_table(&mut self, nesting: u32) -> String {
        let tree = self.name("Table");
        self.own_trees.push(tree.clone());
        let count = self.rng.i32(2..=3 + nesting as i32);
        let mut priorities: Vec<_> = (0..count).map(|it| if self.draws { it / 2 } else { it * 2 - 2 }).collect();
        self.rng.shuffle(&mut priorities);
        let row = |(index, priority): (usize, &i32)| {
            let interrupt = self.pick(&["", "yes", "buffered", "buffered", "forced", "never"]);
            let when = match interrupt.as_str() {
                "forced" => format!("urgent and {}", self.condition()),
                _ if *priority <= 0 => self.seldom(3, Self::condition),
                _ => self.condition(),
            };
            let cancel_when = self.seldom(4, Self::condition);
            let cancel_to = self.seldom(2, |it| format!("P{}", it.rng.i32(0..count)));
            let steps = [1, 1, 1, 2, 2, 3][self.rng.usize(..6)];
            [
                tree.clone(),
                format!("P{index}"),
                priority.to_string(),
                when,
                self.seldom(4, |it| it.pick(&["3", "0.5", "level", "heat - 1", "pace - 1"])),
                self.list(steps, ", ", |it| it.step(nesting)),
                interrupt,
                self.seldom(4, Self::fixed_duration),
                cancel_when.clone(),
                if cancel_when.is_empty() { String::new() } else { cancel_to },
                self.seldom(2, Self::duration),
                self.seldom(4, |it| it.pick(&["Heavy", "Light"])),
                self.seldom(4, Self::duration),
                self.seldom(5, |it| it.pick(&["1", "2", "5", "pace - 1"])),
                self.seldom(5, |it| it.pick(&["1", "2", "pace - 1"])),
            ]
        };
        let rows: Vec<_> = priorities.iter().enumerate().map(row).collect();
        self.rows.patterns.extend(rows);
        tree
    }

    fn step(&mut self, nesting: u32) -> String {
        let step = if nesting > 0 && self.one_in(5) { self.subtree(nesting) } else { self.action() };
        step + &self.seldom(6, |it| format!(" if ({})", it.condition()))
    }
}
