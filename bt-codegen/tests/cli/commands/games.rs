//! Small games, and ways to look at their fights.

use serde_json::Value;

use crate::Desk;

pub const ORC: [(&str, &str); 6] = [
    ("sheets/bt.toml", "version = 2\n"),
    (
        "sheets/Monsters.csv",
        "id : string,base,max_hp : int,tree,attack : string : ref Actions\nOrc,,100,Fight,Slam\nElite,Orc,200,,Cleave\n",
    ),
    (
        "sheets/Blackboard.csv",
        "name,type,default,scope,each_tick\nhp,int,max_hp,,\nhit,bool,,signal,\ntarget,id,,,\nclock,int,0,,clock + 1\n",
    ),
    (
        "sheets/Actions.csv",
        "id,base,frames,min_frames,speed,flags,marks,on_done,damage : int : optional\n\
         Slam,,20,12,,armored@4..9,hit@10,,30\nCleave,Slam,,,2,,,,50\nFlinch,,4,,,,,,\nDie,,2,,,,,despawn,\n",
    ),
    (
        "sheets/Patterns.csv",
        "tree,id,priority,when,steps,interrupt\n\
         Fight,Death,9,hp <= 0,Die,forced\n,Hurt,2,hit and not armored,Flinch,buffered\n,Attack,1,,attack,\n",
    ),
    ("sheets/scenarios/Orc.csv", "tick,hp,expect\n0,,Slam\non hit,-= 25,\nwhen hp <= 0,,Die\n"),
];

/// Its condition, its action and one of its trees are written in Rust.
pub const SCOUT: [(&str, &str); 6] = [
    ("sheets/bt.toml", "[rust_trees]\nPatrol = \"crate::Patrol\"\n"),
    ("sheets/Monsters.csv", "id : string,tree : string\nScout,Watch\n"),
    ("sheets/Blackboard.csv", "name,type,default\nsteps,int,0\n"),
    ("sheets/Conditions.csv", "id,code\nSees,TRUE\n"),
    ("sheets/Actions.csv", "id,frames,min_frames,code\nLunge,30,3,TRUE\nLook,2,,\n"),
    ("sheets/Patterns.csv", "tree,id,priority,when,steps\nWatch,Strike,1,Sees,Lunge\n,Roam,0,,\"Patrol, Look\"\n"),
];

/// A monster `M` whose tree `T` has these rows.
pub fn with_tree(rows: &str) -> Desk {
    Desk::with(&[
        ("sheets/bt.toml", "version = 2\n"),
        ("sheets/Monsters.csv", "id : string,tree : string\nM,T\n"),
        ("sheets/Blackboard.csv", "name,type,default\nx,int,0\n"),
        ("sheets/Actions.csv", "id,frames,on_cancel\nIdle,,x = 0\nJab,4,\n"),
        ("sheets/Trees.csv", &format!("tree,depth,node,arg\n{rows}")),
    ])
}

impl Desk {
    /// What a command prints, with its runs of spaces made one. Its words have no spaces.
    #[track_caller]
    pub fn prints(&self, command: &str) -> String {
        let printed = self.bt(0, &Vec::from_iter(command.split(' '))).0;
        Vec::from_iter(printed.split(' ').filter(|word| !word.is_empty())).join(" ")
    }

    /// The messages of a command that ends with `status`.
    #[track_caller]
    pub fn says(&self, status: i32, command: &str) -> String {
        self.bt(status, &Vec::from_iter(command.split(' '))).1
    }

    /// Each event of a `sim`, as in `10 mark Slam`.
    #[track_caller]
    pub fn events(&self, command: &str) -> Vec<String> {
        let brief = |line: &str| {
            let event: Value = serde_json::from_str(line).unwrap();
            let [verb, action] = ["event", "action"].map(|key| event[key].as_str().unwrap_or_default());
            format!("{} {verb} {action}", event["tick"]).trim_end().to_owned()
        };
        self.prints(&format!("{command} --format jsonl")).lines().map(brief).collect()
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "no `{from}` in {path}");
        self.write(path, &text.replace(from, to));
    }
}
