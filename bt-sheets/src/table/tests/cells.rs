//! Each type's spellings, and the options.

use serde_json::json;

use super::{assert_errors, assert_warnings, dump};

fn sheet(heading: &str, cell: &str) -> [(&'static str, String); 3] {
    [
        ("T.tsv", format!("id : int\tx : {heading}\n\n1\t{cell}\n")),
        ("Enums.csv", "enum,member,value\nElement,Fire,5\nElement,Ice,\n".to_owned()),
        ("Items.csv", "id : string\n\nGem\nOld Key\n".to_owned()),
    ]
}

#[test]
fn cells_read_as_their_type() {
    let cases = [
        ("int", " 12 ", json!(12)),
        ("Int32", "12.0", json!(12)),
        ("int", "12,0", json!(12)),
        ("int", "-13,544", json!(-13544)),
        ("int", "1.000.000", json!(1_000_000)),
        ("int", "13\u{A0}544", json!(13544)),
        ("INT", "1e3", json!(1000)),
        ("ulong", "18,446,744,073,709,551,615", json!(u64::MAX)),
        ("sbyte", "−128", json!(-128)),
        ("float", "0,8", json!(0.8)),
        ("float", "0,125", json!(0.125)),
        ("float", "0.5f", json!(0.5)),
        ("int", "１２", json!(12)),
        ("float", ".5", json!(0.5)),
        ("single", "1,234.5", json!(1234.5)),
        ("float", "1.234,5", json!(1234.5)),
        ("double", "1,234,567", json!(1_234_567.0)),
        ("decimal", "1.1 %", json!(0.011)),
        ("bool", "True", json!(true)),
        ("Boolean", "0", json!(false)),
        ("string", " 007 ", json!(" 007 ")),
        ("string", "", json!("")),
        ("char", " ", json!(" ")),
        ("duration", "45", json!(45)),
        ("duration", "0.1s", json!(3)),
        ("duration", "801 ms", json!(25)),
        ("List<int>", "[1, 2]", json!([1, 2])),
        ("List<int>", "100,200", json!([100, 200])),
        ("list<string>", "[a b, c]", json!(["a b", "c"])),
        ("List<float>", "", json!([])),
        ("List<Vector2>", "(1,2),(3,4)", json!([[1.0, 2.0], [3.0, 4.0]])),
        ("List<(int, bool)>", "[[1,1]]", json!([[1, true]])),
        ("Quaternion", "(0,0,0,1)", json!([0.0, 0.0, 0.0, 1.0])),
        ("Enum<Element>", "6", json!("Ice")),
        ("Enum<Other>", "화염", json!("화염")),
        ("IntRange", "10~20", json!("10~20")),
        ("int : optional", "", json!(null)),
        ("int : 1..100 = 100 server", "", json!(100)),
        ("List<int> : = [1, 2]", "", json!([1, 2])),
        ("string : ref Items = Old Key", "", json!("Old Key")),
        ("duration : 1s..", "30", json!(30)),
    ];
    for (heading, cell, value) in cases {
        assert_eq!(dump(&sheet(heading, cell))["T"][0]["x"], value, "`{cell}` as {heading}");
    }
}

#[test]
fn bad_cells_say_why() {
    let cases = [
        ("int", "7.5", "fraction"),
        ("int", "12.000", "`12` or `12000`"),
        ("int", "1,23", "fraction"),
        ("int", "", "optional"),
        ("int", "1e999", "range"),
        ("byte", "256", "0 to 255"),
        ("long", "1.23457E+11", "as text"),
        ("float", "1,234", "`1234` or `1.234`"),
        ("float", "NaN", "not a number"),
        ("float", "1e39", "too large"),
        ("bool", "yes", "TRUE"),
        ("char", "ab", "one"),
        ("duration", "-1s", "duration"),
        ("string", "#N/A", "error value"),
        ("List<int>", "[1, x]", "item 2"),
        ("List<string>", "[a, b", "isn't closed"),
        ("Vector3", "1,2", "3 values"),
        ("Enum<Element>", "Frie", "`Fire`"),
        ("List<int> : 1..5", "1,6", "1..5"),
        ("List<string> : ref Items", "Gem,Gme", "`Gem`"),
    ];
    for (heading, cell, words) in cases {
        assert_errors(&sheet(heading, cell), &[("T.tsv!B3", words)]);
    }
}

#[test]
fn bad_headings_say_why() {
    let cases = [
        ("flaot", "`float`"),
        ("Lst<int>", "`List<...>`"),
        ("List<itn>", "`int`"),
        ("Enum<Elemnt>", "`Element`"),
        ("int optional", "name : type : options"),
        ("int : sever", "`server`"),
        ("string : = a sever", "`server`"),
        ("int : server client", "conflicts"),
        ("int : 5..1", "`1..5`"),
        ("int : 1..5 = 9", "default"),
        ("string : 1..5", "only numbers"),
        ("string : ref Itmes", "`Items`"),
    ];
    for (heading, words) in cases {
        assert_errors(&sheet(heading, "1"), &[("T.tsv!B1", words)]);
    }
}

#[test]
fn assumptions_are_warned_of() {
    assert_warnings(&sheet("Enum<Other>", "a"), &[("B1", "taken from the cells")]);
    assert_warnings(&sheet("ItemID", "a"), &[("B1", "kept as text")]);
    assert_warnings(&sheet("List<int>", "100200"), &[("B3", "brackets")]);
    assert_warnings(&sheet("List<int>", "[100200]"), &[]);
}
