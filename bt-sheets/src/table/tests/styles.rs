//! Headers as other tools have them, and notes around a table.

use serde_json::{Value as Json, json};

use super::{V2, assert_errors, assert_warnings, dump, load};
use crate::table::Audience::{self, Both, Client, Server};

const NAMES: (&str, &str) = ("bt.toml", "version = 2\nheader = 'names'");

fn rows(sheet: &str, settings: (&str, &str)) -> Json {
    dump(&[("T.csv", sheet), settings])["T"].take()
}

fn audiences(sheet: &str, settings: (&str, &str)) -> Vec<Audience> {
    let (project, diagnostics) = load(&[("T.csv", sheet), settings]);
    assert!(!diagnostics.has_errors() && project.tables.tables[0].rows.len() == 1, "{sheet}\n{diagnostics}");
    project.tables.tables[0].columns.iter().map(|column| column.audience).collect()
}

#[test]
fn names_and_types_come_in_any_order() {
    let (names, types, words) = ("id,name,hp", "int,string,int", "번호,이름,체력");
    let headers = [
        [names, types].join("\n"),
        [types, names].join("\n"),
        [words, names, types].join("\n"),
        [names, words, types].join("\n"),
        [names, types, words].join("\n"),
        [words, types, names].join("\n"),
        [types, words, names].join("\n"),
        [types, names, words].join("\n"),
        ["Monsters of act 1", "", "Key,Shown name,Type: int", names, "INT,str,int32", "cs,c,s"].join("\n"),
        ["Key,Name,Health", types, names].join("\n"),
        ["#id,name,hp", "#int,string,int", "#번호,이름,체력"].join("\n"),
    ];
    for header in headers {
        for separator in [",", ";", "\t", ", "] {
            let sheet = format!("{header}\n1,Bat,5\n#2,Old,x\n").replace(',', separator);
            assert_eq!(rows(&sheet, V2), json!([{"id": 1, "name": "Bat", "hp": 5}]), "{sheet}");
            assert_warnings(&[("T.csv", &*sheet), V2], &[]);
        }
    }
    let described = load(&[("T.csv", &*[words, names, types].join("\n")), V2]).0;
    assert_eq!(described.tables.tables[0].columns[2].description.as_deref(), Some("체력"));
}

#[test]
fn a_margin_labels_the_header_and_comments_rows_out() {
    let expected = json!([{"id": 1, "hp": 5}]);
    assert_eq!(rows("#,Mobs,\n#,id,hp\n#,int,int\n#,번호,체력\n,1,5\n#,2,6\n// old", V2), expected);
    assert_eq!(rows("name,id,hp\ntype,int,int\n,1,5", V2), expected);
    assert_eq!(rows("번호,체력\nint,int\n1,5", V2), json!([{"번호": 1, "체력": 5}]));
}

#[test]
fn a_doubt_about_the_header_is_told() {
    assert_warnings(&[("T.csv", "Key,Health\nId,Hp\nint,int\n1,5"), V2], &[("A2", "`header_row = 2`")]);
    let words = [("T.csv", "key,text\nstring,string\nhello,hi"), V2];
    assert_eq!(dump(&words)["T"], json!([{"key": "hello", "text": "hi"}]));
    assert_warnings(&words, &[("A3", "`first_row = 3`")]);
    assert_warnings(&[("T.csv", "id,hp\n번호,체력\n1,5"), NAMES], &[("A2", "`first_row = 3`")]);
    assert_warnings(
        &[("T.csv", "id,cost,kind\nint,Cost,EKind\n1,5g,a"), V2],
        &[("B2", "as text"), ("C2", "types = {")],
    );
    assert_errors(&[("T.csv", "id,hp,mp\nint,itn,int\n1,5,5"), V2], &[("B2", "`int`")]);
    assert_errors(&[("T.csv", "id,hp\nint,int\n1,"), V2], &[("B3", r#"`types = { hp = "int : optional" }`"#)]);
}

#[test]
fn export_flags_say_who_gets_a_column() {
    let sheets = [
        "cs,s,client,#\nid,a,b,c\nint,int,int,int\n1,2,3,x",
        "id,a,b,memo\n,Server,C,#\nint,int,int,int\n1,2,3,x",
        "id,a,b\nint,int,int\n번호,가,나\nall,서버,클라\n1,2,3",
        "id@All,a@Server,b@c\nint,int,int\n1,2,3",
        "id:int,a:int,b:int\n\"c,s\",s,c\n1,2,3",
        "id,a,b\nint,int : server,int client\n1,2,3",
        "##var,id,a,b\n##type,int,int,int&group=c\n##group,,s,\n,1,2,3",
    ];
    for sheet in sheets {
        assert_eq!(audiences(sheet, V2), [Both, Server, Client], "{sheet}");
    }
    assert_eq!(audiences(",s\nid,a\n1,2", NAMES), [Both, Server]);
    assert_eq!(audiences("s,,\n,id,a\n,int,int\n,1,2", V2), [Server, Server]);
    let retyped = ("bt.toml", "version = 2\n[tables.T]\ntypes = { a = 'long', b = 'int : client' }");
    assert_eq!(audiences(",s,editor\nid,a,b\nint,int,int\n1,2,3", retyped), [Both, Server, Client]);

    let settled = ("bt.toml", "version = 2\n[tables.T]\ntypes = { id = 'int : both' }");
    assert_eq!(audiences("A,S,C\nid,a,b\nint,int,int\n1,2,3", settled), [Both, Server, Client]);
    assert_warnings(&[("T.csv", ",secret\nid,a\nint,int\n1,2"), V2], &[("B1", "ships")]);
    assert_eq!(rows("id,grade\nstring,string\na,b\nc,s", V2).as_array().unwrap().len(), 2);

    for flags in [",sever,", ",svr,", "cs,x,c"] {
        let sheet = format!("{flags}\nid,a,b\nint,int,int\n1,2,3");
        assert_errors(&[("T.csv", &*sheet), V2], &[("B1", "export flag")]);
    }
    assert_eq!(rows("id,grade\nint,string\n1,S\n2,C", V2), json!([{"id": 1, "grade": "S"}, {"id": 2, "grade": "C"}]));
}

#[test]
fn luban_has_its_own_spellings() {
    let sheet = "##var,id,#memo,hp,drops,tags#sep=;,next,at\n\
                 ##type,int,string,int,\"(list#sep=|),int\",\"list,string\",int?,\"array,float\"\n\
                 ##,key\n,1,x,,1|2,a;b,null,0.5\n##,2\n";
    let expected = json!([{"id": 1, "hp": 0, "drops": [1, 2], "tags": ["a", "b"], "next": null, "at": [0.5]}]);
    assert_eq!(rows(sheet, V2), expected);
    assert_warnings(&[("T.csv", "##var,id\n##type,int#ref=TbItem\n,1"), V2], &[("B2", "`ref`")]);
    let one = json!([{"level": 60, "rate": 1.5}]);
    assert_eq!(rows("##var#column,##type,##,\nlevel,int,top,60\nrate,float,,1.5", V2), one);
    assert_eq!(rows("##column\nlevel,int,60\nrate,float,1.5", V2), one);
}

#[test]
fn names_alone_take_types_from_the_cells() {
    let cases = [
        (["1", "-2"], json!([1, -2])),
        (["1", "3000000000"], json!([1, 3_000_000_000u64])),
        (["1", "0.5"], json!([1.0, 0.5])),
        (["TRUE", "0"], json!([true, false])),
        (["007", "12"], json!(["007", "12"])),
        (["", "a"], json!([null, "a"])),
        (["\"1,2\"", "3"], json!(["1,2", "3"])),
        (["101 102", "3"], json!(["101 102", "3"])),
        (["12:30", "a:int"], json!(["12:30", "a:int"])),
        (["99999999999999999999", "1"], json!(["99999999999999999999", "1"])),
    ];
    for ([a, b], expected) in cases {
        let read = rows(&format!("Report\n\nid,x\n1,{a}\n,\n#3,junk\n2,{b}"), NAMES);
        assert_eq!(json!([read[0]["x"], read[1]["x"]]), expected);
    }
    assert_eq!(rows("id;x\n1;0,5", NAMES), json!([{"id": 1, "x": 0.5}]));
    assert_eq!(rows("Base,,Combat\nid,name,hp\n1,a,5", NAMES), json!([{"id": 1, "name": "a", "hp": 5}]));
    assert_warnings(&[("T.csv", "id,x\n1,\"101,102\""), NAMES], &[("B1", "List<int>")]);
}

#[test]
fn a_vertical_table_has_one_row() {
    let vertical = ("bt.toml", "version = 2\n[tables.T]\nvertical = true");
    let sheets = [
        "level,int,60\n#old,int,x\nrate,float,1.5",
        "level,60,The highest\nrate,1.5",
        "level : int,60\nrate : float,1.5",
        "key,value\nlevel,60\nrate,1.5",
        "Rules\nvalue,name,type,note\n60,level,int,The highest\n1.5,rate,float",
    ];
    for sheet in sheets {
        assert_eq!(rows(sheet, vertical), json!([{"level": 60, "rate": 1.5}]), "{sheet}");
        assert_warnings(&[("T.csv", sheet), vertical], &[]);
    }
    assert_eq!(audiences("a,int,s,1\nb,int,cs,2\nc,int server,,3", vertical), [Server, Both, Server]);
    assert_errors(&[("T.csv", "a,int,1\nb,int,x\nc,int,"), vertical], &[("C2", "whole number"), ("C3", "empty")]);
    assert_errors(&[("T.csv", "a,int,1\nb,int,2"), V2], &[("A1", "`vertical = true`")]);
}

#[test]
fn constants_are_one_row_from_any_number_of_tabs() {
    let main = (
        "Constants.csv",
        "name,type,value,note\nIts name,Its type,Its value\nmelee,int,5,Reach\nwait,duration : server,1s",
    );
    let expected = json!([
        {"name": "melee", "type": "int", "value": 5},
        {"name": "wait", "type": "duration", "value": 30},
        {"name": "rate", "type": "float", "value": 0.5},
    ]);
    let files = |more| [main, ("Constants.Ogre.csv", more), V2];
    assert_eq!(dump(&files("name,type,value\nrate,float,50%"))["Constants"], expected);
    assert_warnings(&files("name,type,value\nhard,bool,TRUE"), &[]);
    let tables = load(&files("name,type,value")).0.tables;
    let columns = &tables.constants().unwrap().columns;
    assert_eq!((columns[0].description.as_deref(), columns[1].audience), (Some("Reach"), Server));
    assert_errors(&files("name,type,value\nrate,flaot,x"), &[("Ogre.csv!B2", "`float`")]);
    assert_errors(&files("name,type,value\nnext,int : ref Constants,1"), &[("Ogre.csv!A2", "no single key")]);
    assert_errors(&files("name,type,value\nmelee,int,1"), &[("Ogre.csv!A2", "`melee`")]);
    let own = [("Constants.csv", "name:string,type:string,value:int\nmelee,x,5")];
    assert!(load(&own).0.tables.constants().is_none());
}

#[test]
fn notes_are_skipped_with_a_warning() {
    let sheets = [
        ("id:int,Remarks\n1,too weak\n2,5", "B1"),
        ("id:int,,\n1,,5\n2,,6", "C2"),
        ("id:int,,Todo: fix it all\n1,,5\n2,,", "C1"),
        (",id:int\nnew,1\n,2", "A2"),
    ];
    for (sheet, place) in sheets {
        assert_eq!(rows(sheet, V2), json!([{"id": 1}, {"id": 2}]));
        assert_warnings(&[("T.csv", sheet), V2], &[(place, "notes")]);
    }
    assert_errors(&[("T.csv", "id:int,boss\nkey,is it one\n1,TRUE")], &[("B1", "`boss : bool`")]);
    assert_errors(&[("T.csv", "id:int,name:string\n1,Big, Ogre")], &[("C2", "double quotes")]);

    let files = |notes, heading| [("Todo.csv", notes), ("T.csv", heading), V2];
    for notes in ["check the ogre\nnerf,3", "Author: Kim\nnerf"] {
        assert_eq!(dump(&files(notes, "id:int")), json!({"T": []}));
        assert_warnings(&files(notes, "id:int"), &[("Todo.csv!A1", r#"`header = "names"`"#)]);
        assert_errors(&files(notes, "id:int:ref Todo"), &[("Todo.csv!A1", "no header")]);
    }
}

#[test]
fn an_unrelated_table_is_never_told_to_define_behavior() {
    let plain = [("Items.csv", "name,type,price\nSword,weapon,10"), ("Quests.csv", "id,steps,reward\n1,3,10")];
    let game = [&plain[..], &[("Monsters.csv", "id,tree")]].concat();
    for text in [load(&plain).1.to_string(), load(&game).1.to_string()] {
        assert!(text.contains("price : int") && !text.contains("Blackboard") && !text.contains("Patterns"), "{text}");
    }
}

#[test]
fn a_constant_that_a_comma_has_split_gets_a_warning() {
    let constants = ("Constants.csv", "name,type,value\nreach,int,3\nmelee,float,2,5");
    assert_warnings(&[V2, constants], &[("D3", "double quotes")]);
}

#[test]
fn a_first_row_with_a_placeholder_is_not_dropped_in_silence() {
    for cell in ["-", "?", "TBD"] {
        let items = format!("id,name,hp\nstring,string,int\nslime,Green Slime,{cell}\norc,Orc,10");
        assert_warnings(&[V2, ("Items.csv", &items)], &[("C3", "is not data")]);
    }
}

#[test]
fn flags_under_a_misspelt_marker_still_count() {
    let audiences = |marker: &str| {
        let items = format!("##var,id,drop\n##type,int,int\n##{marker},,s\n,1,7777");
        format!("{:?}", load(&[V2, ("Items.csv", &items)]).0.tables)
    };
    assert!(audiences("gruop").contains("Server"));
    assert!(!audiences("comment").contains("Server"));
}

#[test]
fn lubans_beans_and_maps_are_text_with_a_warning() {
    let sheet = ("T.csv", "##var,id,cost,,odds\n##type,int,Cost,,\"map,int,int\"\n##var,,gold,gems,\n,1,10,20,1:2\n");
    assert_eq!(dump(&[sheet])["T"], json!([{"id": 1, "cost": "10", "odds": "1:2"}]));
    assert_warnings(&[sheet], &[("C2", "kept as text"), ("E2", "kept as text"), ("D4", "field of the bean")]);
}
