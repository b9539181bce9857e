//! The rules of the tables that define behavior.

use serde_json::{Value as Json, json};

use super::{assert_errors, assert_warnings, dump};

const MONSTERS: (&str, &str) = ("Monsters.csv", "id,max_hp,speed,tree\nOgre,100,0.5,Fight\n");
const ACTIONS: (&str, &str) = ("Actions.csv", "Frames,ID,Min Frames\n20,Slam,12\n");
const PATTERNS: (&str, &str) = ("Patterns.csv", "tree,id,priority,steps\nFight,A,1,Slam\n");

fn cells(table: &Json, columns: [&str; 2]) -> Json {
    table.as_array().unwrap().iter().map(|row| json!(columns.map(|column| &row[column]))).collect()
}

#[test]
fn headers_need_no_types() {
    let tables = dump(&[MONSTERS, ACTIONS, PATTERNS]);
    assert_eq!(tables["Monsters"], json!([{"id": "Ogre", "max_hp": 100, "speed": 0.5, "tree": "Fight"}]));
    assert_eq!(tables["Actions"], json!([{"id": "Slam", "frames": 20, "min_frames": 12}]));
}

#[test]
fn a_tab_that_was_meant_to_define_behavior_says_why_it_does_not() {
    let no_monsters = [("Actions.csv!A1", "no `Monsters` table with a `tree` column")];
    assert_errors(&[("Monsters.csv", "id:string,ai:string\nOgre,Fight"), ACTIONS], &no_monsters);
    let half_typed = ("Actions.csv", "id,frames,min_frames,damage:int\nSlam,20,12,5");
    assert_errors(&[("Monster.csv", "id:string,tree:string\nOgre,Fight"), half_typed], &no_monsters);
    let misnamed = [MONSTERS, ACTIONS, PATTERNS, ("Patterns_Fox.csv", PATTERNS.1)];
    assert_errors(&misnamed, &[("Patterns_Fox.csv!A1", "`Patterns.Boss`")]);
    assert_errors(&[("Actions.csv", "id:int,frames:int\n1,2\n2,x")], &[("B3", "x")]);
}

#[test]
fn a_misspelt_built_in_column_is_noticed() {
    let files = |actions| [MONSTERS, PATTERNS, ("Actions.csv", actions)];
    assert_errors(&files("id,frames,min_frame\nSlam,20,12"), &[("C1", "`min_frames`")]);
    assert_warnings(&files("id,frames,min_frame:int\nSlam,20,12"), &[("C1", "`min_frames`")]);
}

#[test]
fn a_cell_past_the_header_may_come_from_an_unquoted_comma() {
    let monsters = ("Monsters.csv", "id,tree,max_hp\nOgre,Fight,5\nGiant,Fight,5,000");
    assert_errors(&[monsters, ACTIONS, PATTERNS], &[("D3", "double quotes")]);
}

#[test]
fn they_may_have_a_row_of_types_and_a_column_of_notes() {
    let monsters = ("Monsters.csv", "이름,체력,Tree\nid,hp,tree\nstring,float,string\n,s,\nOgre,5,Fight");
    let actions = ("Actions.csv", "id,frames,Remarks\nSlam,20,too slow");
    let files = [monsters, actions, PATTERNS, super::V2];
    assert_eq!(dump(&files)["Monsters"], json!([{"id": "Ogre", "hp": 5.0, "tree": "Fight"}]));
    assert_warnings(&files, &[("Actions.csv!C1", "notes")]);
    let misspelt = ("Patterns.csv", "tree,id,priority,steps,wehn\nFight,A,1,Slam,false");
    assert_errors(&[MONSTERS, ACTIONS, misspelt], &[("E1", "`when`")]);
}

#[test]
fn a_name_that_is_also_a_type_makes_no_row_of_types() {
    let conditions = ("Conditions.csv", "id,when\nSlow,Long\nLong,1 > 0");
    let variables = ("Blackboard.csv", "name,type\nlong,int");
    let tables = dump(&[
        MONSTERS,
        ACTIONS,
        PATTERNS,
        conditions,
        variables,
        ("bt.toml", "version = 2\ndescription_row = false"),
    ]);
    assert_eq!(cells(&tables["Conditions"], ["id", "when"]), json!([["Slow", "Long"], ["Long", "1 > 0"]]));
    assert_eq!(tables["Blackboard"], json!([{"name": "long", "type": "int"}]));
    let names = dump(&[("T.csv", "range,text\nLong,far"), ("bt.toml", "header = 'names'")]);
    assert_eq!(names["T"], json!([{"range": "Long", "text": "far"}]));
}

#[test]
fn tabs_add_their_rows() {
    let tab = |text| {
        [MONSTERS, ("Actions.csv", "id,frames,damage:int\nSlam,20,5"), PATTERNS, ("Boss - Actions.Ogre.csv", text)]
    };
    let actions = &dump(&tab("frames,id\n8,Roar"))["Actions"];
    assert_eq!(cells(actions, ["id", "damage"]), json!([["Slam", 5], ["Roar", null]]));
    assert_eq!(dump(&tab("ID,FRAMES,DAMAGE:INT\nRoar,8,1"))["Actions"][1]["damage"], 1);
    assert_errors(&tab("id,frames\nSlam,8"), &[("Ogre.csv!A2", "Actions.csv!A2")]);
    assert_errors(&tab("id,frames,damage:float\nRoar,8,1"), &[("Ogre.csv!C1", "Actions.csv!C1")]);
}

#[test]
fn an_empty_tree_cell_continues_the_one_above() {
    let files = |patterns| [MONSTERS, ACTIONS, ("Patterns.csv", patterns)];
    let sheet = "tree,id,priority,steps\nFight,A,1,Slam\n# a remark\n,B,2,Slam\n#Calm,A,1,Slam\n,#B,1,Slam\n,A,1,Slam";
    let patterns = &dump(&files(sheet))["Patterns"];
    assert_eq!(cells(patterns, ["tree", "id"]), json!([["Fight", "A"], ["Fight", "B"], ["Calm", "A"]]));
    assert_errors(&files("tree,id,priority,steps\nFight,A,1,Slam\n,A,2,Slam"), &[("B3", "twice")]);
    assert_errors(&files("tree,id,priority,steps\n,A,1,Slam\nFight,B,1,Slam"), &[("A2", "no tree")]);
}

#[test]
fn commenting_out_a_node_comments_out_its_children() {
    let sheet = "tree,depth,node,arg\nFight,0,Selector\n#,1,Sequence\n,2,Invert\n,3,Action,Gone\n,1,Action,Slam\n\
                 #Old,0,Sequence\n,1,Action,Gone\n";
    let trees = &dump(&[MONSTERS, ACTIONS, ("Trees.csv", sheet)])["Trees"];
    assert_eq!(cells(trees, ["tree", "node"]), json!([["Fight", "Selector"], ["Fight", "Action"]]));
}

#[test]
fn settled_descriptions_leave_no_trace() {
    let text = "id,tree,hp:int,rank:Enum<Rank>\nName,Its tree,Health,Its rank\nOgre,Fight,5,Boss";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Monsters.csv");
    std::fs::write(&file, text).unwrap();
    let diagnostics = &mut crate::diagnostic::Diagnostics::default();
    let grids =
        crate::grid::read(&file, folder.path(), encoding_rs::UTF_8, crate::table::heading_likeness, diagnostics);
    let mut tables = crate::table::read(grids, &Default::default(), &Default::default(), diagnostics);
    assert!(tables.tables[0].rows[0].doubt.is_some());
    tables.tables[0].settle(0, false, diagnostics);
    crate::table::link(&mut tables, diagnostics);

    assert!(!diagnostics.has_errors(), "{diagnostics}");
    assert_eq!(tables.tables[0].columns[2].description.as_deref(), Some("Health"));
    assert_eq!(tables.enums[0].members.iter().map(|it| (&*it.name, it.value)).collect::<Vec<_>>(), [("Boss", 0)]);
}
