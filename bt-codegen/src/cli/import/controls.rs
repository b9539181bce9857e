//! Built-in nodes with several children. An error is the rest of a sentence that starts with the node's name.

use super::declarations::Declarations;
use super::ports::Ports;
use super::rows::{Row, condition, dynamic, not, selector, sequence, set};
use super::script::{Type, port_value};
use super::xml::Element;

/// The last three are Nav2's, which most published trees use.
pub const NAMES: &str = "Sequence AsyncSequence Fallback AsyncFallback FallbackStar ReactiveSequence ReactiveFallback \
    SequenceWithMemory SequenceStar Parallel ParallelAll IfThenElse WhileDoElse TryCatch Switch2 Switch3 Switch4 \
    Switch5 Switch6 RecoveryNode PipelineSequence RoundRobin";

/// Takes `element` for the built-in node `id`.
pub fn translate(
    id: &str,
    element: &Element,
    ports: &mut Ports,
    mut children: Vec<Row>,
    sheets: &mut Declarations,
) -> Result<Row, String> {
    let count = children.len();
    if count == 0 {
        return Err("needs a child".into());
    }
    let mut approximately = |row: Row, difference: &str| {
        sheets.remarks.warning(&element.at, format!("`{id}` becomes a `{}`, which {difference}", row.node));
        row
    };
    Ok(match id {
        "Sequence" | "AsyncSequence" => sequence(children),
        "Fallback" | "AsyncFallback" | "FallbackStar" => selector(children),
        "ReactiveSequence" => Row::new("ReactiveSequence", "", children),
        "ReactiveFallback" => Row::new("ReactiveSelector", "", children),
        "RandomSequence" => Row::new("RandomSequence", "", children),
        "RandomFallback" => Row::new("RandomSelector", "", children),
        "PipelineSequence" => approximately(sequence(children), "doesn't tick earlier children while a later one runs"),
        "RoundRobin" => approximately(selector(children), "starts at its first child each time"),
        "SequenceWithMemory" | "SequenceStar" => with_memory(children, &sheets.memory(id, "step", Type::Int)),
        "Parallel" => {
            // Its defaults are the reverse of ours, so both are spelt out. Early releases of 3 had only `threshold`.
            let has_one_threshold = element.attribute("threshold").is_some();
            let success = ports.threshold(&["success_count", "success_threshold", "threshold"], -1, count)?;
            let default = if has_one_threshold { -(success as i32) } else { 1 };
            let failure = ports.threshold(&["failure_count", "failure_threshold"], default, count)?;
            Row::new("Parallel", format!("success={success} failure={failure}"), children)
        }
        "ParallelAll" => {
            let (most, failures) =
                (ports.threshold(&["max_failures"], 1, count)?, sheets.memory(id, "failures", Type::Int));
            let counted = children.into_iter().map(|child| selector([child, set(format!("{failures} += 1"))]));
            let all = Row::new("Parallel", format!("success={count}"), counted);
            sequence([set(format!("{failures} = 0")), all, condition(format!("{failures} < {most}"))])
        }
        "IfThenElse" if count == 2 => sequence(children),
        "IfThenElse" | "WhileDoElse" => {
            children.extend((count == 2).then(|| condition(false)));
            let [test, then, otherwise] = children.try_into().map_err(|_| "needs two or three children")?;
            if id == "WhileDoElse" && test.node == "Condition" {
                // With an else, the children keep their order.
                return Ok(if count == 3 {
                    dynamic(not(&test.arg), otherwise, then)
                } else {
                    dynamic(test.arg, then, otherwise)
                });
            }
            let held = sheets.memory(id, "held", Type::Bool);
            let test = selector([sequence([test, set(format!("{held} = true"))]), set(format!("{held} = false"))]);
            let parent = if id == "WhileDoElse" { "ReactiveSequence" } else { "Sequence" };
            Row::new(parent, "", [test, dynamic(held, then, otherwise)])
        }
        "TryCatch" => {
            let catch = children.pop().filter(|_| count > 1).ok_or("needs two children or more")?;
            selector([sequence(children), catch.under("ForceFailure")])
        }
        "RecoveryNode" => {
            let retries = ports.literal(&["number_of_retries"], 1)?.max(0);
            let [work, recovery] = children.try_into().map_err(|_| "needs exactly two children")?;
            recovering(work, recovery, retries, &sheets.memory(id, "recovery", Type::Int))
        }
        _ => switch(element, ports, children, sheets)?,
    })
}

/// After a failure or a halt, it passes over the children that have succeeded.
fn with_memory(children: Vec<Row>, step: &str) -> Row {
    let last = children.len() - 1;
    let steps = children.into_iter().enumerate().map(|(index, child)| match index == last {
        true => sequence([child, set(format!("{step} = 0"))]),
        false => selector([condition(format!("{step} > {index}")), sequence([child, set(format!("{step} += 1"))])]),
    });
    sequence(steps)
}

/// `state` is 0 at first, 1 once the work has been tried, and 2 once a recovery has failed.
fn recovering(work: Row, recovery: Row, retries: i32, state: &str) -> Row {
    let [is, becomes] = ["==", "="].map(|symbol| move |value: u8| format!("{state} {symbol} {value}"));
    let recovery = selector([condition(is(0)), sequence([condition(is(1)), set(becomes(2)), recovery])]);
    let round = sequence([recovery, set(becomes(1)), work]);
    sequence([set(becomes(0)), Row::new("Retry", retries.saturating_add(1).to_string(), [round])])
}

/// The last child is for when no case matches.
fn switch(
    element: &Element,
    ports: &mut Ports,
    mut children: Vec<Row>,
    sheets: &mut Declarations,
) -> Result<Row, String> {
    let cases = children.len() - 1;
    let otherwise = children.pop().filter(|_| element.id() == format!("Switch{cases}"));
    let otherwise = otherwise.ok_or("needs a child for each case, and one more")?;
    let variable = port_value(ports.require("variable")?);
    let mut test = |case| {
        let value = ports.take(&format!("case_{case}"));
        value.map_or("false".into(), |it| sheets.condition(&format!("{variable} == {}", port_value(it)), &element.at))
    };
    let tests: Vec<_> = (1..=cases).map(&mut test).collect();
    Ok(tests.into_iter().zip(children).rfold(otherwise, |rest, (test, child)| dynamic(test, child, rest)))
}
