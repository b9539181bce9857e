//! Lists as people type them, in one cell or over several.

use rust_xlsxwriter::Format;
use serde_json::json;

use super::{V2, assert_errors, assert_warnings, dump, xlsx};

fn sheet(ty: &str, cell: &str, separator: &str) -> [(&'static str, String); 2] {
    let text = format!("id:int\tx:{ty}\n1\t\"{}\"", cell.replace('"', "\"\""));
    let setting = if separator.is_empty() { String::new() } else { format!("list_separator = '{separator}'") };
    [("T.tsv", text), ("bt.toml", format!("version = 2\n{setting}"))]
}

#[test]
fn a_list_is_read_as_it_was_meant() {
    let cases = [
        ("List<string>", r#"["a, b", "c]", "", "d\"e"]"#, "", json!(["a, b", "c]", "", "d\"e"])),
        ("List<string>", "['a', ‘b’, “c, d”]", "", json!(["a", "b", "c, d"])),
        ("List<string>", r#""Big" Ogre, it's, 5" nail"#, "", json!(["\"Big\" Ogre", "it's", "5\" nail"])),
        ("List<string>", "a\n\nb c\n", "", json!(["a", "b c"])),
        ("List<string>", "[\n\"a\",\n\"b\",\n]", "", json!(["a", "b"])),
        ("List<string>", r#"{"a", "b"}"#, "", json!(["a", "b"])),
        ("List<string>", "(a, b)", "", json!(["a", "b"])),
        ("List<string>", "(a), {0}", "", json!(["(a)", "{0}"])),
        ("List<string>", "a,b,", "", json!(["a", "b"])),
        ("List<int>", "1,2,", "", json!([1, 2])),
        ("List<int>", "101\n102", "", json!([101, 102])),
        ("int[]", "{1, 2}", "", json!([1, 2])),
        ("list,int", r#"["1", "2"]"#, "", json!([1, 2])),
        ("int[][]", "[[1],[2,3]]", "", json!([[1], [2, 3]])),
        ("string[][]", r#"[["a,b"], ["c"]]"#, "", json!([["a,b"], ["c"]])),
        ("List<Vector2>", "1,2\n3,4", "", json!([[1.0, 2.0], [3.0, 4.0]])),
        ("(int,string)", r#"1, "a, b""#, "", json!([1, "a, b"])),
        ("List<string>", "a, b|c|", "|", json!(["a, b", "c"])),
        ("List<int>", "1,000|2", "|", json!([1000, 2])),
        ("List<int>", "[1, 2]", "|", json!([1, 2])),
        ("List<int>", "101  102", " ", json!([101, 102])),
        ("List<(int,int)>", "1,2;3,4", ";", json!([[1, 2], [3, 4]])),
        ("Vector2", "1|2", "|", json!([1.0, 2.0])),
    ];
    for (ty, cell, separator, value) in cases {
        assert_eq!(dump(&sheet(ty, cell, separator))["T"][0]["x"], value, "{cell}");
    }
}

#[test]
fn a_list_that_may_be_meant_in_two_ways_is_an_error() {
    let cases = [
        ("List<int>", "101 102", "", "several numbers"),
        ("List<float>", "[1, 101\u{A0}102]", "", "several numbers"),
        ("List<int>", "1,000", "", "thousands"),
        ("List<int>", "1,,2", "", "empty"),
        ("List<string>", "a,,b", "", "`\"\"`"),
        ("List<string>", ",a", "", "empty"),
        ("List<string>", "Hello, you\nBye", "", "line breaks"),
        ("List<int>", "1|2", "", r#"`list_separator = "|"`"#),
        ("List<int>", "100,200", "|", "has a comma"),
    ];
    for (ty, cell, separator, words) in cases {
        assert_errors(&sheet(ty, cell, separator), &[("B2", words)]);
    }
    assert_warnings(&sheet("List<string>", "a;b", ""), &[("B2", r#"`list_separator = ";"`"#)]);
    assert_warnings(&[("T.tsv", "id:int\tx:List<string>\n1\ta|b\n2\tc,d")], &[]);
}

#[test]
fn several_columns_may_be_one_list() {
    let files = |sheet| [("T.csv", sheet), V2];
    let rows = dump(&files("id:int,x[1]:int,n:int,x[0],x[2]\n1,20,0,10,\n2,,0,,30\n3,,0,,"));
    assert_eq!(json!([0, 1, 2].map(|row| &rows["T"][row]["x"])), json!([[10, 20], [30], []]));
    assert_errors(&files("id:int,x[0]:int:ref T,x[1],x[2]\n1,1,,9\n2,1,y,"), &[("D2", "no row"), ("C3", "whole")]);
    assert_errors(&files("id:int,x[0]:int,x[1]:float"), &[("C1", "different types")]);
    assert_errors(&files("id:int,x[0]:int,x[0]:int"), &[("C1", "two columns")]);

    let book = xlsx(&["id"], |tab| {
        tab.merge_range(0, 1, 0, 3, "x", &Format::new())?.write_row(1, 0, ["int", "string"])?;
        tab.write(2, 0, 1)?.merge_range(2, 1, 2, 2, "a, b", &Format::new())?.write(2, 3, "c").map(drop)
    });
    assert_eq!(dump(&[("G.xlsx", book)])["Mobs"], json!([{"id": 1, "x": ["a, b", "c"]}]));
}

#[test]
fn decimal_commas_in_a_list_are_never_split_in_silence() {
    let file = |cells: &str| ("T.csv", format!("id:int;x:List<float>\n{cells}"));
    assert_warnings(&[file("1;7\n2;0,5\n3;1,5")], &[("B3", r#"`list_separator = "|"`"#)]);
    assert_warnings(&[file("1;0, 5")], &[]);
    assert_warnings(&[file("1;0,5\n2;1.5,2")], &[]);
    let rows = dump(&[file("1;0,5\n2;1,5|2"), ("bt.toml", "list_separator = '|'".into())]);
    assert_eq!(json!([0, 1].map(|row| &rows["T"][row]["x"])), json!([[0.5], [1.5, 2.0]]));
}
