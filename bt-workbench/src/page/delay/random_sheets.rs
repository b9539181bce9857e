//! Random games that are full of locks, and scenarios that flip their conditions at random.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use fastrand::Rng;

const FLAGS: [&str; 5] = ["a", "b", "c", "d", "e"];
const ACTIONS: usize = 8;
/// Each is the tree of a monster of the same name, and may use those before it.
pub const TREES: usize = 6;
pub const TICKS: u32 = 1500;

pub struct Author(pub Rng);

impl Author {
    pub fn write(&mut self, folder: &Path) {
        let mut monsters = String::from("id : string,tree\n");
        let mut patterns = String::from("tree,id,priority,when,steps,interrupt,min_frames,cancel_when\n");
        let mut trees = String::from("tree,depth,node,arg\n");
        for tree in 0..TREES {
            _ = writeln!(monsters, "T{tree},T{tree}");
            if self.0.bool() {
                (0..self.0.usize(2..6)).for_each(|row| patterns += &self.pattern(tree, row));
            } else {
                self.node(tree, 0, &mut trees);
            }
        }
        let actions = String::from_iter((0..ACTIONS).map(|action| self.action(action)));
        let files = [
            ("bt.toml", "version = 2\n".into()),
            ("Monsters.csv", monsters),
            ("Blackboard.csv", format!("name,type\n{}", FLAGS.map(|flag| format!("{flag},bool\n")).concat())),
            ("Actions.csv", format!("id,frames,min_frames,cancel_windows,until,fail_when,speed\n{actions}")),
            ("Patterns.csv", patterns),
            ("Trees.csv", trees),
            ("scenarios/T0.csv", self.scenario()),
        ];
        fs::create_dir_all(folder.join("scenarios")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    }

    fn action(&mut self, index: usize) -> String {
        let frames = self.0.u32(0..9);
        let min_frames = self.0.u32(0..=frames);
        let first = self.0.u32(0..frames.max(1));
        let window = format!("{first}..{}", self.0.u32(first..frames.max(1)));
        let windows = self.sometimes(if frames > 0 { 4 } else { u32::MAX }, window);
        let [until, fail_when] = [(); 2].map(|()| self.maybe_flag(6));
        let speed = self.pick(&["", "", "", "", "0.6", "\"if(a, 1.5, 0.7)\""]);
        format!("A{index},{frames},{min_frames},{windows},{until},{fail_when},{speed}\n")
    }

    fn pattern(&mut self, tree: usize, row: usize) -> String {
        let priority = self.0.usize(row.saturating_sub(1)..=row);
        let when = if row > 0 { self.pick(&FLAGS) } else { "" };
        let step = |_| {
            let condition = format!(" if ({})", self.pick(&FLAGS));
            self.leaf(tree) + &self.sometimes(8, condition)
        };
        let steps = Vec::from_iter((0..1 + (tree + row) % 3).map(step)).join(", ");
        let interrupt = self.pick(&["yes", "buffered", "forced", "forced", "never"]);
        let min_frames = self.0.u32(0..14).to_string();
        let (min_frames, cancel_when) = (self.sometimes(3, min_frames), self.maybe_flag(4));
        format!("T{tree},P{row},{priority},{when},\"{steps}\",{interrupt},{min_frames},{cancel_when}\n")
    }

    fn node(&mut self, tree: usize, depth: usize, rows: &mut String) {
        const PARENTS: &str = "ReactiveSelector ReactiveSelector ReactiveSequence Sequence Selector RandomSelector \
            RandomSequence Parallel Dynamic Timeout Cooldown Repeat Retry Invert ForceFailure";
        let is_leaf = self.0.usize(0..4) < depth;
        let kinds = if is_leaf { "Action Action Action Condition Wait" } else { PARENTS };
        let (kind, arg, children) = match self.pick(&Vec::from_iter(kinds.split_whitespace())) {
            "Action" => {
                let leaf = self.leaf(tree);
                (if leaf.starts_with('A') { "Action" } else { "Subtree" }, leaf, 0)
            }
            "Condition" => ("Condition", self.pick(&FLAGS).into(), 0),
            "Wait" => ("Wait", self.0.u32(0..3).to_string(), 0),
            "Dynamic" => ("Dynamic", self.pick(&FLAGS).into(), 2),
            kind @ ("Timeout" | "Cooldown") => (kind, self.0.u32(1..6).to_string(), 1),
            kind @ ("Repeat" | "Retry") => (kind, self.pick(&["", "2", "3"]).into(), 1),
            kind @ ("Invert" | "ForceFailure") => (kind, String::new(), 1),
            kind => (kind, String::new(), self.0.usize(2..4)),
        };
        _ = writeln!(rows, "T{tree},{depth},{kind},{arg}");
        for child in 1..=children {
            let mut depth = depth + 1;
            if kind.starts_with("Reactive") && child < children {
                if self.0.bool() {
                    _ = writeln!(rows, "T{tree},{depth},Forced,");
                    depth += 1;
                }
                _ = writeln!(rows, "T{tree},{depth},Sequence,\nT{tree},{},Condition,{}", depth + 1, self.pick(&FLAGS));
                depth += 1;
            }
            self.node(tree, depth, rows);
        }
    }

    fn leaf(&mut self, tree: usize) -> String {
        match self.0.usize(0..ACTIONS + tree.min(2)) {
            ACTIONS.. => format!("T{}", self.0.usize(0..tree)),
            action => format!("A{action}"),
        }
    }

    fn scenario(&mut self) -> String {
        let mut rows = format!("tick,{}\n", FLAGS.join(","));
        for tick in 0..TICKS {
            let cells = FLAGS.map(|_| ["TRUE", "FALSE", "FALSE"].get(self.0.usize(0..20)).copied().unwrap_or(""));
            _ = writeln!(rows, "{tick},{}", cells.join(","));
        }
        rows
    }

    fn maybe_flag(&mut self, one_in: u32) -> String {
        let flag = self.pick(&FLAGS).into();
        self.sometimes(one_in, flag)
    }

    fn sometimes(&mut self, one_in: u32, text: String) -> String {
        if self.0.u32(0..one_in) == 0 { text } else { String::new() }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(0..choices.len())]
    }
}
