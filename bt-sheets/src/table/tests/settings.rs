//! `bt.toml`: a file of each version, and what each table's settings do.

use serde_json::json;

use super::{V2, assert_errors, assert_warnings, dump, load};
use crate::table::Audience;

#[test]
fn a_file_of_version_1_means_what_it_did() {
    let sheet = "id:duration,a[0]:int,b:int[]\n1s,1,x";
    let files = [("bt.toml", include_str!("settings_files/version-1.toml")), ("T.csv", sheet)];
    assert_eq!(dump(&files), json!({"T": [{"id": 60, "a[0]": 1, "b": "x"}]}));
    let settings = load(&files).0.settings;
    assert_eq!((settings.version, settings.encoding.name(), settings.description_row), (1, "EUC-KR", Some(false)));
    assert_eq!(settings.rust_trees["Flee"], "crate::ai::Flee");
}

#[test]
fn a_file_of_version_2_means_what_it_did() {
    let files = [
        ("bt.toml", include_str!("settings_files/version-2.toml")),
        ("Skills.csv", "Skills\ndrops,monster,level,grade\njunk,1,2,3\n,,,\n1|0|2,Ogre,1,Rare\n-,Ogre,2,Common"),
        ("Items.csv", "id,price\n1,5\n2,-"),
        ("Rules.csv", "wait,duration,1s\nwaves,int[],1;2"),
        ("Old.csv", "\"never closed"),
        ("Grade.cs", "enum Grade { Common, Rare }"),
    ];
    let expected = json!({
        "Items": [{"id": 1, "price": 5}, {"id": 2, "price": null}],
        "Rules": [{"wait": 60, "waves": [1, 2]}],
        "Skills": [
            {"monster": "Ogre", "level": 1, "drops": [1, 2], "grade": "Rare"},
            {"monster": "Ogre", "level": 2, "drops": [], "grade": "Common"},
        ],
    });
    assert_eq!(dump(&files), expected);
    let (project, diagnostics) = load(&files);
    assert_eq!(diagnostics.to_string(), "");
    let skills = &project.tables.tables[2];
    assert_eq!((skills.keys, skills.columns[2].audience), (2, Audience::Server));
    assert_eq!(project.settings.animators["Ogre"], "Ogre.controller");
}

#[test]
fn a_wrong_setting_says_what_was_meant() {
    let faults = [
        ("[tables.Mbos]\nskip = true", "`Mobs`"),
        ("[tables.Mobs]\nvertcal = true", "`vertical`"),
        ("[tables.Mobs]\ntick_rate = 60", "whole folder"),
        ("key = ['id']", "one table"),
        ("[tables.Mobs]\nkey = ['levle']", "`level`"),
        ("[tables.Mobs]\nkey = ['id', 'id']", "once"),
        ("[tables.Mobs]\ntypes = { levle = 'int' }", "`level`"),
        ("[tables.Mobs]\ntypes = { level = 'flaot' }", "`float`"),
        ("[tables.Mobs]\ntypes = { level = 'int : sever' }", "`server`"),
        ("[tables.Mobs]\nheader_row = 0", "from 1"),
        ("[tables.Mobs]\nheader_row = 1\nfirst_row = 1", "below"),
        ("enums = ['Gone.cs']", "Gone.cs"),
    ];
    for (settings, words) in faults {
        assert_errors(&[("bt.toml", settings), ("Mobs.csv", "id:int,level:int\n1,2")], &[("bt.toml", words)]);
    }
}

#[test]
fn a_section_may_name_a_workbook_or_one_of_its_tabs() {
    let files = |settings| [("A - Data.csv", "id\n1"), ("B - Data.csv", "id:int\n2"), ("bt.toml", settings)];
    for settings in
        ["[tables.A]\nheader = 'names'", "[tables.A.Data]\nheader = 'names'", "[tables.'A.Data']\nheader = 'names'"]
    {
        assert_eq!(dump(&files(settings)), json!({"A.Data": [{"id": 1}], "B.Data": [{"id": 2}]}));
    }
}

#[test]
fn a_key_may_have_several_columns_or_none() {
    let files = |sheet, key: &'static str| [("T.csv", sheet), ("bt.toml", key)];
    let sheet = "boss:int,wave:int,n:int\n1,1,5\n1,2,5";
    assert_errors(&files(sheet, ""), &[("A3", r#"under `[tables.T]`, write `key = ["boss", "wave"]`"#)]);
    assert_errors(&files(sheet, "[tables.T]\nkey = ['n', 'boss']"), &[("A3", "twice")]);
    assert_errors(&files("a:int,b:int\n1,1\n1,1", ""), &[("A3", "`key = []`")]);
    let rows = dump(&files("a:int:optional,b:int\n1,1\n,1\n#1,1\n1,1", "[tables.T]\nkey = []"));
    assert_eq!(rows["T"], json!([{"a": 1, "b": 1}, {"a": null, "b": 1}, {"a": 1, "b": 1}]));
    assert_errors(&files("a:int,b:int:ref T\n1,1", "[tables.T]\nkey = ['a', 'b']"), &[("B1", "no single key")]);
    assert_warnings(&files("hp:int,id:int\n1,2", ""), &[("A1", r#"`key = ["id"]`"#)]);
}

#[test]
fn none_is_for_optional_columns_and_references() {
    let sheet = ("T.csv", "id:int,n:int,a:int:optional,next:int:ref T\n1,0,0,0\n2,0,-,1");
    assert_errors(&[sheet, V2], &[("D2", r#"`none = ["0"]`"#), ("C3", r#"`none = ["-"]`"#)]);
    let rows = dump(&[sheet, ("bt.toml", "[tables.T]\nnone = [0, '-']")]);
    assert_eq!(rows["T"], json!([{"id": 1, "n": 0, "a": null, "next": null}, {"id": 2, "n": 0, "a": null, "next": 1}]));
}

#[test]
fn the_enums_of_the_game_keep_their_numbers() {
    let source = r#"namespace Game.Items { // enum Old { A }
        class Holder<T> where T : class { string text = "enum No { }"; char brace = '{';
            [Flags] public enum Grade : byte { [Tip("a, b")] Common = 1 << 1, /* , */ Rare, Both = Common | 0x10, }
        }
        enum Unused { A = Other.B } }"#;
    let files = |source, sheet| [("Code/Grade.cs", source), ("T.csv", sheet), ("bt.toml", "enums = ['Code']")];
    let (project, diagnostics) = load(&files(source, "id:int,grade:Enum<Grade>\n1,Rare\n2,2"));
    assert_eq!(diagnostics.to_string(), "");
    let members: Vec<_> = project.tables.enums[0].members.iter().map(|it| (&*it.name, it.value)).collect();
    assert_eq!(members, [("Common", 2), ("Rare", 3), ("Both", 18)]);
    assert_eq!((project.tables.enums.len(), &*project.tables.external_enums[&0]), (1, "Game.Items.Holder.Grade"));
    assert!(project.inputs.iter().any(|file| file.ends_with("Grade.cs")));

    assert_errors(&files(source, "id:int,x:Enum<Unused>"), &[("Grade.cs", "`Unused.A`")]);
    assert_errors(
        &files("class A { enum E {X} } class B { enum E {Y} }", "id:Enum<E>"),
        &[("Grade.cs", "`Enum<A.E>`")],
    );
    assert_errors(&files("enum E {\n#if X\nA,\n#endif\nB }", "id:Enum<E>"), &[("Grade.cs", "#if")]);
    let listed = [&files("enum E { A, B }", "id:Enum<E>")[..], &[("Enums.csv", "enum,member,value\nE,B,0")]].concat();
    assert_errors(&listed, &[("Grade.cs", "`E.B` is 1 here")]);
    assert_warnings(&[("T.csv", "id:Enum<Grade>")], &[("A1", "`enums = [")]);
}

#[test]
fn id_is_the_key_wherever_it_stands_from_version_2() {
    let (loot, mobs) =
        (("Loot.csv", "gold:int,id:string\n5,Pelt\n5,Bone"), ("Mobs.csv", "id:int,x:string:ref Loot\n1,Bone"));
    assert_warnings(&[loot, mobs, V2], &[]);
    assert_eq!(dump(&[loot, mobs, V2])["Loot"][1]["id"], "Bone");
    assert_warnings(&[loot], &[("A1", r#"`key = ["id"]`"#)]);
    assert_errors(&[("Loot.csv", "item_code:int,id:string\n5,Pelt\n5,Bone"), V2], &[("A3", "twice")]);
}

#[test]
fn the_settings_file_is_found_in_any_letter_case() {
    assert_errors(&[("T.csv", "id:int\n1"), ("BT.toml", "tick_rate = 0")], &[("bt.toml", "tick_rate")]);
}
