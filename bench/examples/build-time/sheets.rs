//! Sheets that grow in one direction. Every attack is an action of its own, with a condition of its own.

/// What grows.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Shape {
    /// The rows of one pattern table.
    Patterns,
    /// The attacks under one reactive selector.
    Wide,
    /// The levels of a tree, with an attack on each.
    Deep,
    /// The subtrees of one tree, with four attacks in each.
    Subtrees,
    /// The variables of a game with eight patterns.
    Variables,
    /// The monsters that share those eight patterns.
    Ranks,
}

#[derive(Default)]
struct Sheets {
    monsters: String,
    variables: String,
    actions: String,
    patterns: String,
    trees: String,
    attacks: usize,
}

impl Shape {
    /// Each is four times the one before, but for the boss of twelve patterns.
    pub fn sizes(self) -> &'static [usize] {
        match self {
            Self::Patterns => &[4, 12, 16, 64, 256],
            Self::Wide | Self::Subtrees => &[4, 16, 64],
            Self::Deep => &[4, 15, 60],
            Self::Variables => &[16, 64, 256, 1024],
            Self::Ranks => &[1, 100],
        }
    }

    /// The name and text of each file.
    pub fn files(self, size: usize) -> [(&'static str, String); 6] {
        let mut sheets = Sheets::default();
        match self {
            Self::Patterns => sheets.patterns(size),
            Self::Wide => sheets.selector("Boss", size),
            Self::Deep => sheets.levels(size),
            Self::Subtrees => sheets.subtrees(size),
            Self::Variables | Self::Ranks => sheets.patterns(8),
        }
        let count = |shape: Self| if self == shape { size } else { 0 };
        sheets.variables.extend((2..count(Self::Variables)).map(|index| format!("unused{index},int\n")));
        sheets.monsters.extend((1..count(Self::Ranks)).map(|rank| format!("Rank{rank},Boss,{}\n", 1000 + rank)));
        [
            ("bt.toml", "description_row = false\n".into()),
            ("Monsters.csv", format!("id : string,tree,max_hp : int\nBoss,Boss,1000\n{}", sheets.monsters)),
            ("Blackboard.csv", format!("name,type\nhp,int\ndistance,float\n{}", sheets.variables)),
            ("Actions.csv", format!("id,frames,min_frames,marks\n{}", sheets.actions)),
            ("Patterns.csv", format!("tree,id,priority,when,steps,cooldown\n{}", sheets.patterns)),
            ("Trees.csv", format!("tree,depth,node,arg\n{}", sheets.trees)),
        ]
    }
}

impl Sheets {
    /// Adds an action. Gives its name and its condition.
    fn attack(&mut self) -> (String, String) {
        self.attacks += 1;
        let number = self.attacks;
        self.actions += &format!("Attack{number},{},8,hit@5\n", 20 + number);
        (format!("Attack{number}"), format!("distance <= {number} and hp < max_hp"))
    }

    fn patterns(&mut self, rows: usize) {
        for row in 0..rows {
            let (action, when) = self.attack();
            self.patterns += &format!("Boss,Move{row},{},{when},{action},{}\n", rows - row, 60 + row);
        }
    }

    fn guarded_attack(&mut self, depth: usize) {
        let ((action, when), [second, third]) = (self.attack(), [depth + 1, depth + 2]);
        self.trees += &format!(
            ",{depth},Cooldown,2s\n,{second},Sequence,\n,{third},Condition,{when}\n,{third},Action,{action}\n"
        );
    }

    fn selector(&mut self, tree: &str, attacks: usize) {
        self.trees += &format!("{tree},0,ReactiveSelector,\n");
        (0..attacks).for_each(|_| self.guarded_attack(1));
    }

    fn levels(&mut self, levels: usize) {
        for (depth, kind) in
            (0..levels).zip(["ReactiveSelector", "Parallel", "RandomSelector", "Sequence"].iter().cycle())
        {
            self.trees += &format!("Boss,{depth},{kind},\n");
            self.guarded_attack(depth + 1);
        }
    }

    fn subtrees(&mut self, subtrees: usize) {
        self.trees += "Boss,0,ReactiveSelector,\n";
        self.trees.extend((0..subtrees).map(|index| format!(",1,Subtree,Phase{index}\n")));
        (0..subtrees).for_each(|index| self.selector(&format!("Phase{index}"), 4));
    }
}
