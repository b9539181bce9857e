//! Built-in nodes with one child. An error is the rest of a sentence that starts with the node's name.

use bt_sheets::table::Role;

use super::declarations::Declarations;
use super::ports::{Number, Ports};
use super::remarks::Place;
use super::rows::{Row, condition, dynamic, not, selector, sequence, set};
use super::script::{Type, port_value};
use super::xml::Element;

/// Version 3 also had `RetryUntilSuccesful`, so spelt. `Root` is from Groot's first files.
pub const NAMES: &str = "Inverter ForceSuccess ForceFailure Repeat RetryUntilSuccessful RetryUntilSuccesful \
    KeepRunningUntilFailure Timeout Delay RunOnce Precondition BlackboardCheckInt BlackboardCheckDouble \
    BlackboardCheckBool BlackboardCheckString LoopInt LoopBool LoopDouble LoopString ConsumeQueue Root";

/// What one loop may run in a tick, which keeps a tree well within the sheets' limit on events.
const ROWS_IN_A_TICK: i32 = 500;

/// `skipped` is the result that stands for BehaviorTree.CPP's `SKIPPED` here.
pub fn translate(
    element: &Element,
    ports: &mut Ports,
    child: Row,
    skipped: bool,
    sheets: &mut Declarations,
) -> Result<Row, String> {
    let (id, at) = (element.id(), &element.at);
    Ok(match id {
        "Root" => child,
        "Inverter" => child.under("Invert"),
        "ForceSuccess" => child.under("ForceSuccess"),
        "ForceFailure" => child.under("ForceFailure"),
        "KeepRunningUntilFailure" => child.under("Repeat"),
        "Repeat" => counted("Repeat", ports.number("num_cycles")?, child, at, sheets)?,
        "RetryUntilSuccessful" | "RetryUntilSuccesful" => {
            counted("Retry", ports.number("num_attempts")?, child, at, sheets)?
        }
        "Timeout" => match ports.number("msec")? {
            // There, 0 sets no timer.
            Number::Literal(0) => sequence([child]),
            time @ Number::Literal(_) => Row::new("Timeout", wait(time, sheets)?.arg, [child]),
            // A version 1 `Timeout` reads only stats.
            time => Row::new("Parallel", "success=1 failure=1", [wait(time, sheets)?.under("ForceFailure"), child]),
        },
        "Delay" => sequence([wait(ports.number("delay_msec")?, sheets)?, child]),
        "RunOnce" if ports.take("then_skip").is_none_or(|it| port_value(it) != "false") => {
            let done = sheets.memory(id, "done", Type::Bool);
            child.finally(set(format!("{done} = true"))).guarded(&not(&done), skipped)
        }
        "RunOnce" => {
            let result = sheets.memory(id, "result", Type::Int);
            let [succeeded, failed] = [1, 2].map(|value| set(format!("{result} = {value}")));
            let once = selector([condition(format!("{result} != 0")), sequence([child, succeeded]), failed]);
            sequence([once, condition(format!("{result} == 1"))])
        }
        "Precondition" => {
            let holds = sheets.condition(ports.require("if")?, at);
            match status(ports, "else", skipped)? {
                Some(result) => child.guarded(&holds, result),
                None => sequence([condition(holds).under("Retry"), child]),
            }
        }
        _ if id.starts_with("BlackboardCheck") => {
            let (a, b) = (port_value(ports.require("value_A")?), port_value(ports.require("value_B")?));
            let otherwise = status(ports, "return_on_mismatch", skipped)?;
            let otherwise = otherwise.map_or_else(|| condition(true).under("Repeat"), condition);
            dynamic(sheets.condition(&format!("{a} == {b}"), at), child, otherwise)
        }
        _ => each_item(element, ports, child, sheets),
    })
}

pub fn wait(milliseconds: Number, sheets: &mut Declarations) -> Result<Row, String> {
    let time = match milliseconds {
        Number::Literal(..0) => return Err("has a negative time".into()),
        Number::Literal(count) => format!("{count}ms"),
        Number::Variable(name) => format!("round({} / 1000 * 1s)", sheets.number(&name)?),
    };
    Ok(Row::new("Wait", time, []))
}

/// Whether it is success, or `None` for `RUNNING`.
fn status(ports: &mut Ports, port: &str, skipped: bool) -> Result<Option<bool>, String> {
    match ports.take(port).unwrap_or("FAILURE") {
        "SUCCESS" => Ok(Some(true)),
        "FAILURE" => Ok(Some(false)),
        "SKIPPED" => Ok(Some(skipped)),
        "RUNNING" => Ok(None),
        other => Err(format!("has {port}=\"{other}\"\nhelp: write SUCCESS, FAILURE, RUNNING or SKIPPED")),
    }
}

/// `node` is `Repeat` or `Retry`.
fn counted(
    node: &'static str,
    rounds: Number,
    child: Row,
    at: &Place,
    sheets: &mut Declarations,
) -> Result<Row, String> {
    let goes_on = match rounds {
        // -1 is for ever, which a sheet says with an empty cell.
        Number::Literal(-1) => return Ok(child.under(node)),
        Number::Literal(..=0) => return Ok(condition(node == "Repeat")),
        Number::Literal(rounds) if rounds == 1 || child.work().saturating_mul(rounds) <= ROWS_IN_A_TICK => {
            return Ok(Row::new(node, rounds.to_string(), [child]));
        }
        Number::Literal(rounds) => {
            let message = format!("{rounds} rounds are too many for one tick, so one that takes no time takes a tick");
            sheets.remarks.warning(at, message);
            rounds.to_string()
        }
        Number::Variable(name) => format!("{0} or {0} == -1", sheets.number(&name)?),
    };
    // An endless `Repeat` that counts for itself can read a variable, and starts one round in a tick.
    let round = sheets.memory("Repeat", "rounds", Type::Int);
    let goes_on = format!("{round} < {goes_on}");
    let turned = |row: Row| if node == "Retry" { row.under("Invert") } else { row };
    let each = sequence([condition(&goes_on), turned(child), set(format!("{round} += 1"))]);
    let all = each.under("Repeat").under("ForceSuccess");
    Ok(turned(sequence([set(format!("{round} = 0")), all, condition(not(&goes_on))])))
}

/// Sheets have no queues, so a `code` action takes each item.
fn each_item(element: &Element, ports: &mut Ports, child: Row, sheets: &mut Declarations) -> Row {
    let id = element.id();
    let (next, _) = sheets.leaf(Role::Actions, id, format!("<{id}{}/>", ports.text()), false);
    let message =
        format!("sheets have no queues, so the Rust code of `{next}` must take an item, or fail if there is none");
    sheets.remarks.warning(&element.at, message);
    ports.0.clear();
    let busy = sheets.memory(id, "has_item", Type::Bool);
    let [taken, finished] = [true, false].map(|value| set(format!("{busy} = {value}")));
    let each = sequence([finished, Row::new("Action", next, []), taken, child]);
    sequence([each.under("Repeat").under("ForceSuccess"), condition(not(&busy))])
}
