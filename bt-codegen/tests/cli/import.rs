//! `bt import`.

use crate::{Desk, assert_mentions};

/// Imports `xml`, whose first tree is `Guard`, and gives its rows as `depth,node,arg` and the messages.
fn import(xml: &str) -> (Desk, Vec<String>, String) {
    let desk = Desk::with(&[("Guard.xml", xml), ("sheets/Monsters.csv", "id : string,tree : string\n,\nImp,Guard\n")]);
    let (_, messages) = desk.bt(0, &["import", "Guard.xml"]);
    desk.bt(0, &["check", "sheets"]);
    let table = desk.read("sheets/Trees.Guard.csv");
    let rows = table.lines().skip(2).map(|line| line.split_once(',').unwrap().1.to_owned()).collect();
    (desk, rows, messages)
}

fn refusal(xml: &str) -> String {
    let desk = Desk::with(&[("Guard.xml", xml)]);
    let (_, messages) = desk.bt(1, &["import", "Guard.xml"]);
    assert!(!desk.path("sheets").exists());
    messages
}

#[test]
fn a_bare_fragment() {
    let (desk, rows, messages) = import(r#"<ReactiveSequence><Condition ID="A"/><Action ID="B"/></ReactiveSequence>"#);
    assert_mentions(&messages, &["each new `code` row is implemented in Rust"]);
    assert_eq!(rows, ["0,ReactiveSequence,", "1,Condition,A", "1,Action,B"]);
    desk.checks_without_warnings("sheets");
    assert_mentions(&desk.read("sheets/Conditions.Guard.csv"), &["\nA,TRUE,"]);
    assert_mentions(&desk.read("sheets/Actions.Guard.csv"), &["\nB,TRUE,"]);

    let before = desk.files("sheets");
    desk.write("Guard.xml", "<Other/>");
    desk.bt(2, &["import", "Guard.xml"]);
    assert_eq!(desk.files("sheets"), before);
}

#[test]
fn every_node_and_port() {
    let cases = [
        ("<Fallback><A/></Fallback>", "1,Selector, 2,Action,A"),
        ("<ReactiveFallback><A/></ReactiveFallback>", "1,ReactiveSelector, 2,Action,A"),
        ("<Parallel><A/><B/></Parallel>", "1,Parallel,success=2 failure=1 2,Action,A 2,Action,B"),
        (
            r#"<Parallel success_count="-2" failure_count="-1"><A/><B/></Parallel>"#,
            "1,Parallel,success=1 failure=2 2,Action,A 2,Action,B",
        ),
        (r#"<Decorator ID="Inverter"><A/></Decorator>"#, "1,Invert, 2,Action,A"),
        ("<ForceSuccess><AlwaysFailure/></ForceSuccess>", "1,ForceSuccess, 2,Condition,false"),
        ("<ForceFailure><AlwaysSuccess/></ForceFailure>", "1,ForceFailure, 2,Condition,true"),
        (r#"<Repeat num_cycles="3"><A/></Repeat>"#, "1,Repeat,3 2,Action,A"),
        (r#"<RetryUntilSuccessful num_attempts="-1"><A/></RetryUntilSuccessful>"#, "1,Retry, 2,Action,A"),
        ("<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>", "1,Repeat, 2,Action,A"),
        (r#"<Timeout msec="500"><A/></Timeout>"#, "1,Timeout,500ms 2,Action,A"),
        (r#"<Timeout msec="0"><A/></Timeout>"#, "1,Sequence, 2,Action,A"),
        (r#"<Delay delay_msec="20"><Sleep msec="30"/></Delay>"#, "1,Sequence, 2,Wait,20ms 2,Wait,30ms"),
        ("<WhileDoElse><Near/><A/><B/></WhileDoElse>", "1,Dynamic,not Near 2,Action,A 2,Action,B"),
        ("<WhileDoElse><Near/><A/></WhileDoElse>", "1,Dynamic,Near 2,Condition,false 2,Action,A"),
        (r#"<SubTree ID="Flee" _autoremap="true"/>"#, "1,Subtree,Flee"),
    ];
    let (_, rows, _) = import(&format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<root BTCPP_format=\"4\" main_tree_to_execute=\"Guard\"><!-- 경비 -->
           <BehaviorTree ID=\"Guard\"><Sequence name=\"all\">{}</Sequence></BehaviorTree>
           <BehaviorTree ID=\"Flee\"><Near/></BehaviorTree>
           <TreeNodesModel><Condition ID=\"Near\"/><Action ID=\"Unused\"/></TreeNodesModel>
         </root>",
        cases.map(|(xml, _)| xml).concat()
    ));
    assert_eq!(rows.join(" "), format!("0,Sequence, {} 0,Condition,Near", cases.map(|(_, rows)| rows).join(" ")));
}

#[test]
fn leaves_get_distinct_names_that_sheets_accept() {
    let (desk, rows, messages) = import(
        r#"<Sequence><Say text="hi"/><Say text="bye"/><Say text="hi"/><Guard/><open_door/><OpenDoor/>
           <Action ID="=문 열기()"/><Condition ID="not"/><Action ID="3"/></Sequence>"#,
    );
    let names: Vec<_> = rows[1..].iter().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(names, ["Say", "Say2", "Say", "Guard2", "open_door", "OpenDoor2", "문_열기", "not2", "Node3"]);
    assert_mentions(&messages, &["warning: Guard.xml:1", "`Say2` must supply text=\"bye\""]);
    desk.checks_without_warnings("sheets");
}

#[test]
fn a_second_file_shares_leaves_and_keeps_clear_of_other_names() {
    let (desk, ..) = import(r#"<Sequence><Condition ID="Near"/><Bite/></Sequence>"#);
    let tree = r#"<Sequence><Condition ID="Near"/><Bite/><Bite hard="1"/></Sequence>"#;
    desk.write("More.xml", &format!(r#"<BehaviorTree ID="Guard">{tree}</BehaviorTree>"#));
    assert_mentions(&desk.bt(0, &["import", "More.xml"]).1, &["can now name Guard2."]);
    assert_mentions(&desk.read("sheets/Trees.More.csv"), &["Condition,Near\n,1,Action,Bite\n,1,Action,Bite2\n"]);
    desk.bt(0, &["check", "sheets"]);
}

#[test]
fn every_fault_is_named_with_its_line() {
    let faults = [
        ("<SequenceWithMemory><A/></SequenceWithMemory>", "`SequenceWithMemory` has no equal"),
        (r#"<Script code="a:=1"/>"#, "`Script` has no equal"),
        ("<RateController><A/></RateController>", "`RateController` has no equal"),
        (r#"<A _skipIf="a"/>"#, "`A` has the script `_skipIf`"),
        (r#"<Repeat num_cycles="{n}"><A/></Repeat>"#, "`Repeat` has num_cycles"),
        ("<Timeout><A/></Timeout>", "`Timeout` needs the port `msec`"),
        (r#"<Parallel success_threshold="1"><A/></Parallel>"#, "`Parallel` has no port"),
        (r#"<Parallel success_count="2"><A/></Parallel>"#, "`Parallel` has success_count"),
        ("<Inverter/>", "`Inverter` needs exactly one"),
        ("<Action/>", "`Action` needs an `ID`"),
        (r#"<SubTree ID="Absent"/>"#, "`SubTree` names `Absent`"),
    ];
    let messages = refusal(&format!("<Sequence>\r\n{}</Sequence>", faults.map(|(xml, _)| xml).join("\r\n")));
    for (line, (_, message)) in (2..).zip(faults) {
        assert_mentions(&messages, &[&format!("error: Guard.xml:{line}: {message}")]);
    }
}

#[test]
fn broken_files() {
    assert_mentions(&refusal("<Sequence>\n<A>\n</Sequence>"), &["3:1"]);
    assert_mentions(&refusal(r#"<root BTCPP_format="3"/>"#), &["format 4", "no `BehaviorTree`"]);
    assert_mentions(&refusal(&("<Inverter>".repeat(5000) + &"</Inverter>".repeat(5000))), &["64 levels"]);
    assert_mentions(&refusal(&"<a>".repeat(1_000_000)), &["limit"]);
}
