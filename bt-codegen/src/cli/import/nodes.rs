//! What each built-in node of BehaviorTree.CPP 4 is in a sheet.

use bt_sheets::limits::CHILDREN;
use roxmltree::Node;

/// Scripts that any node may carry.
const SCRIPT_PORTS: &str = "_skipIf _failureIf _successIf _while _onSuccess _onFailure _onHalted _post";

/// Its built-in nodes that have no equal here, with what to write instead.
const LACKING: [(&str, &str); 6] = [
    (
        "Script ScriptCondition Precondition SetBlackboard UnsetBlackboard",
        "remove it; after the import, write it as a `Set` or `Condition` row over the `Blackboard` table",
    ),
    ("SequenceWithMemory SequenceStar", "`Sequence` also resumes a running child, but starts over after a failure"),
    ("AsyncSequence AsyncFallback", "`Sequence` and `Fallback` do the same without a pause between children"),
    ("ParallelAll", "use `Parallel`, with `ForceSuccess` around the children that may fail"),
    ("IfThenElse Switch2 Switch3 Switch4 Switch5 Switch6", "use `WhileDoElse`, or a `Fallback` of guarded sequences"),
    (
        "RunOnce TryCatch LoopInt LoopBool LoopDouble LoopString WasEntryUpdated SkipUnlessUpdated WaitValueUpdate",
        "remove it, and build its rule in the sheet after the import",
    ),
];

pub enum Translation {
    /// One row, over the element's children.
    Row {
        node: &'static str,
        arg: String,
        children: Children,
    },
    /// A `Sequence` of a `Wait` this long and the child.
    Delayed(String),
    /// A `Dynamic` on the first child.
    WhileDoElse,
    Subtree,
    /// The user's own node.
    Custom,
}

#[derive(Clone, Copy)]
pub enum Children {
    None,
    One,
    Some,
}

impl Children {
    pub fn check(self, count: usize) -> Result<(), String> {
        match (self, count) {
            (Self::None, 1..) => Err("takes no children".into()),
            (Self::One, 0 | 2..) => Err("needs exactly one child".into()),
            (Self::Some, _) if !(1..=CHILDREN).contains(&count) => Err(format!("needs 1 to {CHILDREN} children")),
            _ => Ok(()),
        }
    }
}

/// An element's attributes, less those that have been read.
pub struct Ports<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Ports<'a> {
    pub fn of(element: Node<'a, '_>) -> Self {
        let is_label = |name| matches!(name, "ID" | "name" | "_description" | "_uid" | "_fullpath" | "_autoremap");
        let mut ports: Vec<_> = element.attributes().map(|it| (it.name(), it.value())).collect();
        ports.retain(|&(name, _)| !is_label(name));
        ports.sort_unstable();
        Self(ports)
    }

    pub fn refuse_scripts(&self) -> Result<(), String> {
        match self.0.iter().find(|(port, _)| SCRIPT_PORTS.split(' ').any(|it| it == *port)) {
            Some((port, _)) => Err(format!(
                "has the script `{port}`, and scripts can't be imported\n\
                 help: remove it; after the import, write it as a `Condition` or `Set` row"
            )),
            None => Ok(()),
        }
    }

    fn number(&mut self, port: &str, default: Option<i64>) -> Result<i64, String> {
        let Some(index) = self.0.iter().position(|&(name, _)| name == port) else {
            return default.ok_or_else(|| format!("needs the port `{port}`"));
        };
        let (_, value) = self.0.remove(index);
        let number = value.trim().parse::<i32>().map(i64::from);
        number.map_err(|_| format!("has {port}=\"{value}\"\nhelp: only a whole number can be imported"))
    }

    fn milliseconds(&mut self, port: &str) -> Result<String, String> {
        match self.number(port, None)? {
            ..0 => Err(format!("has a negative `{port}`")),
            count => Ok(format!("{count}ms")),
        }
    }

    /// -1 is for ever, which a sheet says with an empty cell.
    fn rounds(&mut self, port: &str) -> Result<String, String> {
        match self.number(port, None)? {
            -1 => Ok(String::new()),
            count @ 1.. => Ok(count.to_string()),
            count => Err(format!("has {port}=\"{count}\", so its child never runs\nhelp: give 1 or more, or -1")),
        }
    }

    /// A negative count is taken from the end: -1 is all the children.
    fn threshold(&mut self, port: &str, default: i64, children: i64) -> Result<i64, String> {
        let given = self.number(port, Some(default))?;
        let count = if given < 0 { children + 1 + given } else { given };
        let fault = || format!("has {port}=\"{given}\" and {children} children");
        (1..=children.max(1)).contains(&count).then_some(count).ok_or_else(fault)
    }
}

/// An error is the rest of a sentence that starts with the node's name.
pub fn translate(id: &str, ports: &mut Ports, children: usize) -> Result<Translation, String> {
    let row = |node, arg: &str, children| Translation::Row { node, arg: arg.to_owned(), children };
    Ok(match id {
        "Sequence" => row("Sequence", "", Children::Some),
        "Fallback" => row("Selector", "", Children::Some),
        "ReactiveSequence" => row("ReactiveSequence", "", Children::Some),
        "ReactiveFallback" => row("ReactiveSelector", "", Children::Some),
        "Parallel" => {
            // Its defaults are the reverse of ours, so both are spelt out.
            let success = ports.threshold("success_count", -1, children as i64)?;
            let failure = ports.threshold("failure_count", 1, children as i64)?;
            row("Parallel", &format!("success={success} failure={failure}"), Children::Some)
        }
        "WhileDoElse" => Translation::WhileDoElse,
        "Inverter" => row("Invert", "", Children::One),
        "ForceSuccess" => row("ForceSuccess", "", Children::One),
        "ForceFailure" => row("ForceFailure", "", Children::One),
        "Repeat" => row("Repeat", &ports.rounds("num_cycles")?, Children::One),
        "RetryUntilSuccessful" => row("Retry", &ports.rounds("num_attempts")?, Children::One),
        "KeepRunningUntilFailure" => row("Repeat", "", Children::One),
        "Timeout" => match ports.milliseconds("msec")?.as_str() {
            // There, 0 sets no timer.
            "0ms" => row("Sequence", "", Children::One),
            limit => row("Timeout", limit, Children::One),
        },
        "Delay" => Translation::Delayed(ports.milliseconds("delay_msec")?),
        "Sleep" => row("Wait", &ports.milliseconds("msec")?, Children::None),
        "AlwaysSuccess" => row("Condition", "true", Children::None),
        "AlwaysFailure" => row("Condition", "false", Children::None),
        "SubTree" => Translation::Subtree,
        _ => match LACKING.iter().find(|(ids, _)| ids.split(' ').any(|it| it == id)) {
            Some((_, help)) => return Err(format!("has no equal in sheets\nhelp: {help}")),
            None => Translation::Custom,
        },
    })
}
