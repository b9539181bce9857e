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
    assert_mentions(&desk.read("sheets/Actions.Guard.csv"), &["\nB,TRUE,,"]);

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
        (r#"<Subtree ID="Flee"/>"#, "1,Subtree,Flee"),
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
fn a_leaf_of_no_declared_kind_is_a_guess_and_says_so() {
    let (_, rows, messages) = import(
        "<Sequence><IsBatteryLow/><BatteryOK/>\
         <ReactiveSequence><Hungry/><Eat/></ReactiveSequence><Action ID=\"CheckIn\"/></Sequence>",
    );
    let expected = "1,Condition,IsBatteryLow 1,Condition,BatteryOK 1,ReactiveSequence, 2,Condition,Hungry 2,Action,Eat";
    assert_eq!(rows[1..].join(" "), format!("{expected} 1,Action,CheckIn"));
    assert_mentions(&messages, &["`IsBatteryLow` is a condition is a guess", "are actions is a guess: Eat\n"]);
}

#[test]
fn version_3() {
    let (_, rows, _) = import(
        r#"<root main_tree_to_execute="Guard"><BehaviorTree ID="Guard">
             <Parallel success_threshold="1" failure_threshold="2">
               <SubTreePlus ID="Patrol" __autoremap="1"/>
               <RetryUntilSuccesful num_attempts="2">
                 <SubTree ID="Patrol" __shared_blackboard="true"/>
               </RetryUntilSuccesful>
             </Parallel></BehaviorTree>
           <BehaviorTree ID="Patrol"><Parallel threshold="1"><Walk/><Look/></Parallel></BehaviorTree></root>"#,
    );
    let guard = "0,Parallel,success=1 failure=2 1,Subtree,Patrol 1,Retry,2 2,Subtree,Patrol";
    assert_eq!(rows.join(" "), format!("{guard} 0,Parallel,success=1 failure=2 1,Action,Walk 1,Action,Look"));
}

#[test]
fn scripts_become_expressions_over_new_variables() {
    let (desk, rows, messages) = import(
        r#"<!-- a -- comment --><?xml version="1.0"?><Sequence>
           <Script code="n := 0x10; n *= 2; speed := n / 3; n -= 1 - @lost; big := n > 2 ? 1 : -(n + 1) * 2"/>
           <Action ID="Walk" _skipIf="tired && !(n < 3 || hurt)"name="x"/>
           <ScriptCondition code="-n &lt; 1 &amp;&amp; n"/>
           <SetBlackboard output_key="alert" value="True"/>
           <Script code="mood := 'calm'; n := 1"/><ScriptCondition code="mood == ANGRY"/></Sequence>"#,
    );
    let expected = [
        r#"1,Set,"n = 16; n = n * 2; speed = n / 3; n -= 1 - lost; big = if(n > 2, 1, -(n + 1) * 2)""#,
        "1,Selector, 2,Condition,tired and not (n < 3 or hurt) 2,Action,Walk",
        "1,Condition,(-n < 1 and n != 0) 1,Set,alert = true 1,Action,Script 1,Condition,ScriptCondition",
    ];
    assert_eq!(rows[1..].join(" "), expected.join(" "));
    assert_mentions(
        &desk.read("sheets/Blackboard.Guard.csv"),
        &["\nn,int,", "\nspeed,float,", "\nlost,int,", "\ntired,bool,"],
    );
    assert_mentions(&messages, &["Guard.xml:6: the Rust code of `Script` must stand for `mood := 'calm'; n := 1`"]);
}

#[test]
fn subtrees_and_kinds_come_from_other_files() {
    let tree = |id, body| format!(r#"<BehaviorTree ID="{id}">{body}</BehaviorTree>"#);
    let calls = r#"<Sequence><SubTree ID="Flee"/><SubTree ID="Hide"/><SubTree ID="Gone"/></Sequence>"#;
    let desk = Desk::with(&[
        ("Guard.xml", &format!(r#"<root><include path="parts\Flee.xml"/>{}</root>"#, tree("Guard", calls))),
        ("parts/Flee.xml", &format!(r#"<root><include path="../Guard.xml"/>{}</root>"#, tree("Flee", "<Afraid/>"))),
        (
            "Hide.xml",
            &format!(
                r#"<root>{}<TreeNodesModel><Condition ID="Afraid"/></TreeNodesModel></root>"#,
                tree("Hide", "<Afraid/>")
            ),
        ),
    ]);
    assert_mentions(&desk.bt(0, &["import", "Guard.xml", "Hide.xml"]).1, &["no file has the tree `Gone`"]);
    let rows = [",1,Subtree,Flee\n,1,Subtree,Hide\n,1,Action,Gone\n", "Flee,0,Condition,Afraid"];
    assert_mentions(&desk.read("sheets/Trees.Guard.csv"), &rows);
}

#[test]
fn a_subtrees_scripts_get_and_give_their_ports() {
    let (desk, _, messages) = import(
        r#"<root><BehaviorTree ID="Guard"><Sequence>
             <Script code="a := 2"/><SubTree ID="Add" left="{a}" right="40" out="{sum}" goal="{door}"/><Double/>
           </Sequence></BehaviorTree>
           <BehaviorTree ID="Add"><Script code="out := left + right"/></BehaviorTree>
           <BehaviorTree ID="Double"><Script code="sum *= 2"/></BehaviorTree></root>"#,
    );
    assert_mentions(&messages, &[r#"`Add` loses goal="{door}", as"#]);
    desk.write("sheets/scenarios/Imp.csv", "tick,expect\n0,sum == 84\n");
    desk.bt(0, &["test", "sheets"]);
}

#[test]
fn whatever_is_not_exact_gets_a_warning() {
    let cases = [
        ("<RateController hz=\"1\"><A/></RateController>", "`RateController` is a decorator of your own"),
        ("<PipelineSequence><A/><B/></PipelineSequence>", "`PipelineSequence` becomes a `Sequence`, which"),
        ("<RoundRobin><A/><B/></RoundRobin>", "`RoundRobin` becomes a `Selector`, which"),
        (r#"<LoopInt queue="1;2"><A/></LoopInt>"#, "sheets have no queues"),
        (r#"<Repeat num_cycles="90"><Repeat num_cycles="90"><A/></Repeat></Repeat>"#, "90 rounds are too many"),
        (
            r#"<ReactiveFallback><Sequence><Action ID="Look"/><A/></Sequence><B/></ReactiveFallback>"#,
            "`ReactiveFallback` starts the action `Look` on every tick",
        ),
        (r#"<A _onHalted="a := 1"/>"#, "`_onHalted` is dropped"),
        (r#"<Sequence color="red"><A/></Sequence>"#, "`Sequence` loses color=\"red\""),
    ];
    let (.., messages) = import(&format!("<Sequence>\n{}</Sequence>", cases.map(|(xml, _)| xml).join("\n")));
    for (line, (_, message)) in (2..).zip(cases) {
        assert_mentions(&messages, &[&format!("warning: Guard.xml:{line}: {message}")]);
    }
}

#[test]
fn your_own_control_node_is_guessed_from_its_name() {
    let cases = [
        ("RandomSelector", "0,RandomSelector, 1,Action,A 1,Action,B"),
        ("shuffled_sequence", "0,Sequence, 1,Action,A 1,Action,B"),
        ("MyReactiveSelector", "0,ReactiveSelector, 1,Condition,A 1,Action,B"),
        ("ParallelNode", "0,Parallel,success=2 failure=1 1,Action,A 1,Action,B"),
        ("ReactiveIf", "0,Dynamic,A 1,Condition,false 1,Action,B"),
    ];
    for (id, expected) in cases {
        let (_, rows, messages) = import(&format!("<{id}><A/><B/></{id}>"));
        assert_eq!(rows.join(" "), expected);
        assert_mentions(&messages, &[&format!("Guard.xml:1: `{id}` is a node of your own"), "a guess from its name"]);
    }
}

#[test]
fn a_control_node_like_no_other_is_left_as_an_error_in_its_cell() {
    let xml = r#"<Utility noise="2"><A/><B/></Utility>"#;
    let desk = Desk::with(&[("Guard.xml", xml), ("sheets/Monsters.csv", "id : string,tree : string\n,\nImp,Guard\n")]);
    assert_mentions(&desk.bt(0, &["import", "Guard.xml"]).1, &["Guard.xml:1: `Utility` is a node of your own"]);
    assert_mentions(&desk.read("sheets/Trees.Guard.csv"), &["0,?,\"<Utility noise=\"\"2\"\">\"\n,1,Action,A\n"]);
    assert_mentions(&desk.bt(1, &["check", "sheets"]).1, &["Trees.Guard.csv!C3"]);
}

#[test]
fn a_port_that_was_left_empty_is_none() {
    let (_, rows, messages) = import(r#"<Sequence><Action ID="A" to=""/><Action ID="A"/></Sequence>"#);
    assert_eq!(rows, ["0,Sequence,", "1,Action,A", "1,Action,A"]);
    assert!(!messages.contains("warning"), "{messages}");
}

#[test]
fn every_fault_is_named_with_its_line() {
    let faults = [
        ("<Inverter><A/><B/></Inverter>", "`Inverter` needs exactly one"),
        (r#"<Repeat num_cycles="many"><A/></Repeat>"#, "`Repeat` has num_cycles"),
        ("<Timeout><A/></Timeout>", "`Timeout` needs the port `msec`"),
        (r#"<Parallel success_count="2"><A/></Parallel>"#, "`Parallel` has a threshold of 2"),
        (r#"<Switch2 variable="{a}"><A/></Switch2>"#, "`Switch2` needs a child for each case"),
        ("<Inverter/>", "`Inverter` needs exactly one"),
        ("<Action/>", "`Action` needs an `ID`"),
    ];
    let messages = refusal(&format!("<Sequence>\r\n{}</Sequence>", faults.map(|(xml, _)| xml).join("\r\n")));
    for (line, (_, message)) in (2..).zip(faults) {
        assert_mentions(&messages, &[&format!("error: Guard.xml:{line}: {message}")]);
    }
}

#[test]
fn broken_files() {
    assert_mentions(&refusal("<Sequence>\n<A>\n</Sequence>"), &["3:1", "close `<A>`"]);
    assert_mentions(&refusal(r#"<root BTCPP_format="5"/>"#), &["formats 3 and 4"]);
    assert_mentions(&refusal("<root/>"), &["no `BehaviorTree`"]);
    assert_mentions(&refusal(&format!("<Sequence>{}</Sequence>", "<A/>".repeat(65))), &["64 children"]);
    assert_mentions(&refusal(&("<Inverter>".repeat(5000) + &"</Inverter>".repeat(5000))), &["64 levels"]);
    assert_mentions(&refusal(&"<a>".repeat(1_000_000)), &["limit"]);
}

/// `[1]` is a leaf that adds the digit 1 to `log` and succeeds, and `[1!]` one that then fails. The whole then adds 8
/// for success or 9 for failure.
#[test]
fn rebuilt_nodes_play_as_the_originals() {
    let cases = [
        ("<SequenceWithMemory>[1][2!][3]</SequenceWithMemory>", 2, 12929),
        ("<SequenceStar>[1][2]</SequenceStar>", 2, 128128),
        ("<IfThenElse>[1][2!][3]</IfThenElse>", 1, 129),
        ("<IfThenElse>[1!][2][3]</IfThenElse>", 1, 138),
        ("<WhileDoElse>[1!][2]</WhileDoElse>", 1, 19),
        ("<ParallelAll>[1!][2]</ParallelAll>", 1, 129),
        (r#"<ParallelAll max_failures="2">[1!][2]</ParallelAll>"#, 2, 128128),
        ("<TryCatch>[1][2!][3][4]</TryCatch>", 1, 1249),
        ("<RunOnce>[1!]</RunOnce>", 2, 198),
        (r#"<RunOnce then_skip="false">[1!]</RunOnce>"#, 2, 199),
        (r#"<RecoveryNode number_of_retries="2">[1!][2]</RecoveryNode>"#, 1, 121219),
        (r#"<RecoveryNode number_of_retries="2">[1!][2!]</RecoveryNode>"#, 1, 129),
        (r#"<Switch3 variable="{two}" case_1="1" case_2="2" case_3="2">[1][2][3][4]</Switch3>"#, 1, 28),
        (r#"<Switch2 variable="{two}" case_1="1" case_2="">[1][2][3]</Switch2>"#, 1, 38),
        (r#"<Repeat num_cycles="{two}">[1]</Repeat>"#, 3, 118),
        (r#"<RetryUntilSuccessful num_attempts="{two}">[1!]</RetryUntilSuccessful>"#, 3, 119),
        (r#"<RetryUntilSuccessful num_attempts="9000">[1!]</RetryUntilSuccessful>"#, 3, 111),
        (r#"<Timeout msec="{hundred}"><Delay delay_msec="1000">[1]</Delay></Timeout>"#, 4, 9),
        (r#"<Precondition if="two > 2" else="SUCCESS">[1!]</Precondition>"#, 1, 8),
        (
            r#"<BlackboardCheckInt value_A="{two}" value_B="2" return_on_mismatch="SUCCESS">[1!]</BlackboardCheckInt>"#,
            1,
            19,
        ),
        (r#"<Fallback><AlwaysSuccess _skipIf="two == 2"/>[1]</Fallback>"#, 1, 18),
        (r#"<Sequence><Inverter><AlwaysSuccess _skipIf="two"/></Inverter>[1]</Sequence>"#, 1, 18),
        (r#"<AlwaysFailure _onSuccess="log := 1" _onFailure="log := 2" _post="log += 3"/>"#, 1, 59),
        (r#"<Sequence _while="log == 0">[1]<Sleep msec="1000"/></Sequence>"#, 2, 18),
    ];
    for (xml, ticks, log) in cases {
        let whole = format!(
            r#"<Fallback><Sequence><Script code="two := 2; hundred := 100"/>{xml}[8]</Sequence>[9]</Fallback>"#
        );
        let (desk, ..) = import(&(1..=9).fold(whole, |xml, digit| {
            let leaf = format!(r#"<Script code="log := log * 10 + {digit}"/>"#);
            xml.replace(&format!("[{digit}]"), &leaf)
                .replace(&format!("[{digit}!]"), &format!("<ForceFailure>{leaf}</ForceFailure>"))
        }));
        desk.write("sheets/scenarios/Imp.csv", &format!("tick,expect\n{},log == {log}\n", ticks - 1));
        let run = desk.command(&["test", "sheets"]).output().unwrap();
        assert!(run.status.success(), "{xml}: {}", String::from_utf8_lossy(&[run.stdout, run.stderr].concat()));
    }
}
