//! Makes up a whole game from a seed.

use fastrand::Rng;

use crate::Files;

const BLACKBOARD: &str = "name,type,default,scope,sync,each_tick
level,int,pace,agent,,
count,int,,agent,,
tally,int,size - 1,agent,,
heat,float,reach,agent,,
range,float,2.5,agent,TRUE,
awake,bool,bold,agent,,
angry,bool,,agent,,
mood,Enum<Mood>,temper,agent,TRUE,
hit,bool,,signal,,
blow,int,pace - 1,signal,,
alarm,bool,,group,TRUE,
score,int,size,group,,
fear,float,,group,,
urgent,bool,,agent,,
calls,int,,agent,,
target,id,,agent,TRUE,
rival,id,,group,,
clock,int,,agent,,\"if(awake and not armored, mod(clock + 1, 90), clock)\"
late,bool,,agent,TRUE,clock > LONG
";

const CONSTANTS: &str = "name,type,value\nLONG,int,60\nHASTE,float,1.5\n";

const ENUMS: &str = "enum : string,member : string,value : int\nMood,Glad,7\nMood,Sad,-2\nMood,Mad,3\n";

const MONSTERS: &str = "id : string,tree : string,pace : int,size : int,reach : float,bold : bool,temper : Enum<Mood>,\
 base,attack : string : ref Actions,special : string : ref Actions optional";
const ACTIONS: &str = "id,frames,min_frames,cancel_windows,until,fail_when,on_start,on_tick,on_done,on_cancel,marks,\
                       fps,code,speed,flags";
const PATTERNS: &str = "tree,id,priority,when,weight,steps,interrupt,min_frames,cancel_when,cancel_to,cooldown,\
                        cooldown_group,first_delay,uses,no_repeat";

/// The rows so far, and the names that the next may use.
#[derive(Default)]
pub struct Author {
    pub rng: Rng,
    /// Whether what is being written may draw at random.
    pub draws: bool,
    pub actions: Vec<String>,
    pub conditions: Vec<String>,
    /// Those that use no other, and so can be used again without growing a tree much.
    pub small_trees: Vec<String>,
    /// The trees of the monster being written, which its effects may `reset`.
    pub own_trees: Vec<String>,
    /// Node kinds are dealt from a deck, so that each turns up.
    pub deck: Vec<&'static str>,
    pub rows: Rows,
    names: usize,
}

#[derive(Default)]
pub struct Rows {
    monsters: Vec<[String; 10]>,
    conditions: Vec<[String; 3]>,
    pub actions: Vec<[String; 15]>,
    pub patterns: Vec<[String; 15]>,
    pub trees: Vec<[String; 4]>,
}

/// The last third of the trees may draw at random. The others can sleep for longer.
pub fn write(seed: u64, monsters: u64) -> Files {
    let mut author = Author { rng: Rng::with_seed(seed), ..Author::default() };
    author.rows.conditions.push(["Omen", "", "TRUE"].map(String::from));
    author.rust_action();
    author.named_conditions();
    let wide = author.wide_tree();
    author.monster(&wide);
    for number in 0..monsters {
        author.draws = number >= monsters * 2 / 3;
        if number % 4 == 0 {
            author.named_conditions();
        }
        author.own_trees.clear();
        let tree = if number % 2 == 0 { author.pattern_table(2) } else { author.tree(2) };
        let base = author.monster(&tree);
        if author.one_in(2) {
            author.rank(base);
        }
    }
    let rows = author.rows;
    let files = [
        ("bt.toml", "version = 2\ndescription_row = false\ntick_rate = 20\n".into()),
        ("Blackboard.csv", BLACKBOARD.into()),
        ("Constants.csv", CONSTANTS.into()),
        ("Enums.csv", ENUMS.into()),
        ("Monsters.csv", table(MONSTERS, &rows.monsters)),
        ("Conditions.csv", table("id,when,code", &rows.conditions)),
        ("Actions.csv", table(ACTIONS, &rows.actions)),
        ("Patterns.csv", table(PATTERNS, &rows.patterns)),
        ("Trees.csv", table("tree,depth,node,arg", &rows.trees)),
    ];
    files.map(|(name, text)| (name.into(), text)).into()
}

fn table<const N: usize>(header: &str, rows: &[[String; N]]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header.split(',')).unwrap();
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

impl Author {
    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick(&mut self, choices: &[&str]) -> String {
        self.rng.choice(choices).unwrap().to_string()
    }

    /// A cell that is filled once in `count` times.
    pub fn seldom(&mut self, count: u32, fill: impl FnOnce(&mut Self) -> String) -> String {
        if self.one_in(count) { fill(self) } else { String::new() }
    }

    pub fn list(&mut self, length: usize, separator: &str, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..length).map(|_| item(self)).collect::<Vec<_>>().join(separator)
    }

    fn named_conditions(&mut self) {
        for _ in 0..2 {
            let (name, when) = (self.name("Is"), self.condition());
            self.rows.conditions.push([name.clone(), when, String::new()]);
            self.conditions.push(name);
        }
    }

    /// `pace` is from 1 to 3, and `size` from 1 to 2.
    fn monster(&mut self, tree: &str) -> String {
        let name = self.name("Monster");
        let row = [
            name.clone(),
            tree.into(),
            self.pick(&["1", "2", "3"]),
            self.pick(&["1", "2"]),
            self.pick(&["0.5", "1.25", "3"]),
            self.pick(&["TRUE", "FALSE"]),
            self.pick(&["Glad", "Sad", "Mad"]),
            String::new(),
            self.earlier_action(),
            self.seldom(2, Self::earlier_action),
        ];
        self.rows.monsters.push(row);
        name
    }

    fn rank(&mut self, base: String) {
        let mut row: [String; 10] = Default::default();
        (row[0], row[2], row[7]) = (self.name("Rank"), self.pick(&["", "1", "3"]), base);
        row[9] = self.seldom(3, |it| if it.one_in(2) { "-".into() } else { it.earlier_action() });
        self.rows.monsters.push(row);
    }
}
