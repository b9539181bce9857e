//! A clip's animation events as marks.

use std::collections::{BTreeMap, BTreeSet};

use super::file::AssetError;
use super::yaml::Node;
use crate::diagnostic::Problem;

/// The fields of a [`Clip`](super::Clip) that come from its events.
pub struct Events {
    pub marks: Vec<(String, u32)>,
    pub at_end: usize,
    /// One for each name that stands for events with different arguments.
    pub warnings: Vec<Problem>,
}

/// `version` is that of `bt.toml`.
pub fn read(events: &[Node], frames: u32, version: u32, to_frame: impl Fn(f64) -> f64) -> Result<Events, AssetError> {
    let mut marks = Vec::new();
    let mut arguments = BTreeMap::<String, BTreeSet<_>>::new();
    for event in events {
        let Some(name) = name(event, version) else { continue };
        let frame = to_frame(event.field("time").number("time")?).round();
        if frames == 0 || !(0.0..=f64::from(frames)).contains(&frame) {
            let message = format!("has the event `{name}` on frame {frame}, outside its {frames} frames");
            return Err(AssetError::new(message, "move the event or lengthen the clip"));
        }
        let object = ["guid", "fileID"].map(|key| event.field("objectReferenceParameter").field(key).text());
        arguments.entry(name.clone()).or_default().insert((numbers(event), object));
        marks.push((name, frame as u32));
    }
    marks.sort_by_key(|&(_, frame)| frame);
    let at_end = marks.iter_mut().filter(|(_, frame)| *frame == frames).map(|(_, frame)| *frame -= 1).count();

    let alike = arguments.into_iter().filter(|(_, arguments)| arguments.len() > 1).map(|(name, _)| {
        let numbers = if version == 1 { "; with `version = 2` in bt.toml, an Int or a Float does too" } else { "" };
        Problem::new(
            format!("the clip's events `{name}` have different arguments, but are all the same mark"),
            format!("give each a String, which becomes a part of its mark's name{numbers}"),
        )
    });
    Ok(Events { marks, at_end, warnings: alike.collect() })
}

/// Many projects send every event to one function, and tell a blow from a footstep by its argument. Version 1 looks
/// only at the string, and its games have those names in their code.
fn name(event: &Node, version: u32) -> Option<String> {
    let function = Some(event.field("functionName").text()).filter(|it| !it.is_empty())?;
    let numbers = if version > 1 { numbers(event) } else { Vec::new() };
    let string = Some(event.field("data").text().trim()).filter(|it| !it.is_empty());
    Some([function].into_iter().chain(string).chain(numbers.iter().map(String::as_str)).collect::<Vec<_>>().join("."))
}

/// Unity writes 0 for an argument that isn't given. A minus sign is spelt out, since a Rust name would drop it.
fn numbers(event: &Node) -> Vec<String> {
    let given = ["intParameter", "floatParameter"].into_iter().filter_map(|key| event.field(key).number(key).ok());
    given.filter(|&number| number != 0.0).map(|number| number.to_string().replace('-', "minus")).collect()
}
