//! Finding the header, the row under it, keys and names.

use serde_json::json;

use super::{assert_errors, assert_warnings, dump, load};

#[test]
fn titles_and_comments_are_skipped() {
    let sheet = "Author: Kim\n\n,#memo,id : int,hp : int,unused\n,,번호,체력,old\n,x,1,10\n,,#2,oops\n,note\n,,3,30\n";
    assert_eq!(dump(&[("T.csv", sheet)]), json!({"T": [{"id": 1, "hp": 10}, {"id": 3, "hp": 30}]}));
    assert_eq!(load(&[("T.csv", sheet)]).0.tables.tables[0].columns[1].description.as_deref(), Some("체력"));
}

#[test]
fn the_row_under_the_header_is_never_lost_in_silence() {
    let rows = |sheet: &str| dump(&[("T.csv", sheet)])["T"].as_array().unwrap().len();
    assert_eq!(rows("id:string,hp:int\na,1\nb,2"), 2);
    assert_eq!(rows("id:int,tags:List<string>\nkey,its tags\n1,x"), 1);
    assert_eq!(rows("id:string,tags:List<string>\na,[x]\nb,y"), 2);
    assert_warnings(&[("T.csv", "id:string,hp:int\nkey,health\nb,2")], &[]);
    assert_warnings(&[("T.csv", "id:string,name:string\na,Ant\nb,Bat")], &[("A2", "row 2")]);
    assert_warnings(&[("T.csv", "id:string,hp:int\na,12O\nb,2")], &[("B2", "row 2")]);
    assert_errors(&[("T.csv", "id:string,hp:int\na,7.5\nb,2")], &[("B2", "fraction")]);
    assert_errors(&[("T.csv", "id:string,hp:int\na,#REF!\nb,2")], &[("B2", "error value")]);
}

#[test]
fn the_first_row_of_enums_is_a_member_if_its_enum_is_real() {
    let members = |sheet, heading| dump(&[("Enums.csv", sheet), ("T.csv", heading)])["Enums"].as_array().unwrap().len();
    assert_eq!(members("enum,member,value\nElement,Fire,\nElement,Ice,", "id:int"), 2);
    assert_eq!(members("enum,member\nElement,Fire\nRank,Boss", "id:Enum<Element>"), 2);
    assert_eq!(members("enum,member,value\n열거형,멤버,값\nRank,Boss,", "id:int"), 1);
    assert_errors(&[("Enums.csv", "enum,member,value\nElement,Fire,-")], &[("C2", "whole number")]);
}

#[test]
fn a_setting_settles_the_row_under_the_header() {
    let with = |setting: &str| dump(&[("T.csv", "id:int\n1\n2"), ("U.csv", "id:string\na"), ("bt.toml", setting)]);
    assert_eq!(with("description_row = true"), json!({"T": [{"id": 2}], "U": []}));
    assert_eq!(with("description_row = false"), json!({"T": [{"id": 1}, {"id": 2}], "U": [{"id": "a"}]}));
}

#[test]
fn data_needs_a_typed_header() {
    assert_errors(&[("T.csv", "id:int,hp\n1,5,7\n2,6,8")], &[("B1", "`hp : int`"), ("C2", "no header")]);
    assert_errors(&[("T.csv", "id,hp\n1,5")], &[("A1", "no header")]);
}

#[test]
fn keys_are_present_and_unique() {
    let errors = [("A3", "T.csv!A2"), ("A4", "its key"), ("A5", "error value")];
    assert_errors(&[("T.csv", "id:int,n:int\n1,1\n1.0,2\n,3\n#N/A,4")], &errors);
    assert_errors(&[("Enums.csv", "enum,member,value\nA,X,1\nB,X,1\nA,X,2")], &[("B4", "already")]);
}

#[test]
fn names_must_differ_as_identifiers() {
    assert_errors(&[("T.csv", "id:int,max_hp:int,maxHp:int,id:int")], &[("C1", "`max_hp`"), ("D1", "two columns")]);
    assert_errors(&[("T.csv", "id:int,e:Enum<E>\n1,Fire\n2,fire")], &[("B3", "`Fire`")]);
    assert_errors(&[("DropRate.csv", "id:int"), ("drop_rate.csv", "id:int")], &[("drop_rate.csv", "`DropRate`")]);
    assert_errors(&[("게임.csv", "id:int"), ("게임 - T.csv", "id:int")], &[("게임 - T.csv", "`게임`")]);
    assert_errors(&[("T.csv", "id:int"), ("Game - T (1).csv", "id:int")], &[("(1).csv", "two tables")]);
}

#[test]
fn an_ambiguous_table_is_named_with_its_book() {
    let files = |heading| [("A - Data.csv", "id:int\n1"), ("B - Data.csv", "id:int\n2"), ("T.csv", heading)];
    let expected = json!({"T": [{"id": 2}], "A.Data": [{"id": 1}], "B.Data": [{"id": 2}]});
    assert_eq!(dump(&files("id:int:ref B.Data\n2")), expected);
    assert_errors(&files("id:int:ref Data\n2"), &[("A1", "`ref A.Data` or `ref B.Data`")]);
}
