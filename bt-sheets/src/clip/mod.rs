//! Unity animation clips, as the source of an action's frames and marks.

#[cfg(test)]
mod tests;
mod yaml;

use std::fs;
use std::path::{Path, PathBuf};

use self::yaml::Node;
use crate::diagnostic::nearest;

const MAX_FILE_BYTES: u64 = 512 << 20;

/// What a clip says, in its own animation frames.
#[derive(Debug, PartialEq)]
pub struct Clip {
    pub frames: u32,
    /// `None` for a clip inside a model, whose import settings give no rate.
    pub fps: Option<f64>,
    /// Each animation event's name and frame, by frame. Every frame is below `frames`.
    pub marks: Vec<(String, u32)>,
}

/// Why a clip could not be read. The caller knows the cell.
#[derive(Debug, PartialEq)]
pub struct ClipError {
    pub message: String,
    pub help: String,
}

impl ClipError {
    fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    fn damaged(message: impl Into<String>) -> Self {
        Self::new(message, "save it from Unity again, with Asset Serialization set to Force Text")
    }
}

/// The file that a `clip` cell depends on, whether or not it exists.
pub fn file(sheets: &Path, cell: &str) -> PathBuf {
    sheets.join(locate(cell).0)
}

/// Reads the clip that a cell names, relative to the sheets folder: `Slam.anim` or `Ogre.fbx#Slam`.
pub fn read(sheets: &Path, cell: &str) -> Result<Clip, ClipError> {
    let (path, kind) = locate(cell);
    let clip = read_text(&sheets.join(&path)).and_then(|text| match kind {
        Kind::Animation => animation(&text),
        Kind::Model { clip } => model(&text, clip),
    });
    clip.map_err(|error| ClipError { message: format!("`{path}` {}", error.message), ..error })
}

enum Kind<'a> {
    Animation,
    Model { clip: Option<&'a str> },
}

fn locate(cell: &str) -> (String, Kind<'_>) {
    let extension = |path: &str| Path::new(path).extension().map(|it| it.to_ascii_lowercase());
    let portable = |path: &str| path.trim().replace('\\', "/");
    if extension(cell.trim()).is_some_and(|it| it == "anim") {
        return (portable(cell), Kind::Animation);
    }
    // Folders and clips may have a `#` in their names too.
    let separator = cell.match_indices('#').map(|(at, _)| at).find(|&at| extension(&portable(&cell[..at])).is_some());
    let path = portable(&cell[..separator.unwrap_or(cell.len())]);
    let model = Kind::Model { clip: separator.map(|at| cell[at + 1..].trim()) };
    match extension(&path) {
        Some(it) if it == "anim" => (path, Kind::Animation),
        Some(it) if it != "meta" => (path + ".meta", model),
        _ => (path, model),
    }
}

fn read_text(path: &Path) -> Result<String, ClipError> {
    let unreadable = |error| {
        let help = "give a path from the sheets folder, such as `../Assets/Slam.anim` or `../Assets/Ogre.fbx#Slam`";
        ClipError::new(format!("can't be read: {error}"), help)
    };
    if fs::metadata(path).map_err(unreadable)?.len() > MAX_FILE_BYTES {
        let message = format!("is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(ClipError::new(message, "leave `clip` empty, and type the frames and marks"));
    }
    String::from_utf8(fs::read(path).map_err(unreadable)?).map_err(|_| ClipError::damaged("is not text"))
}

/// A `.anim` file counts in seconds.
fn animation(text: &str) -> Result<Clip, ClipError> {
    let fps = yaml::entry(text, "m_SampleRate")?.number("m_SampleRate")?;
    if fps <= 0.0 {
        return Err(ClipError::new(format!("has a sample rate of {fps}"), "set Samples in Unity's Animation window"));
    }
    let start = yaml::entry(text, "m_StartTime")?.number("m_StartTime")?;
    let stop = yaml::entry(text, "m_StopTime")?.number("m_StopTime")?;
    let frames = length((stop - start) * fps)?;
    let marks = marks(yaml::entry(text, "m_Events")?.items(), frames, |seconds| (seconds - start) * fps)?;
    Ok(Clip { frames, fps: Some(fps), marks })
}

/// A model's import settings count in frames, except that an event's time is a fraction of its clip.
fn model(text: &str, name: Option<&str>) -> Result<Clip, ClipError> {
    let importer = yaml::entry(text, "clipAnimations")?;
    let clip = choose(importer.items(), name)?;
    let span = clip.field("lastFrame").number("lastFrame")? - clip.field("firstFrame").number("firstFrame")?;
    let frames = length(span)?;
    let marks = marks(clip.field("events").items(), frames, |fraction| fraction * span)?;
    Ok(Clip { frames, fps: None, marks })
}

fn choose<'a>(clips: &'a [Node], name: Option<&str>) -> Result<&'a Node, ClipError> {
    let names: Vec<&str> = clips.iter().map(|clip| clip.field("name").text().trim()).collect();
    let listed = || format!("after `#`, name one of: {}", names.join(", "));
    match (clips, name) {
        ([], _) => Err(ClipError::new(
            "lists no clips",
            "Unity lists them once one has been edited: in the model's Animation tab, rename a clip and press Apply",
        )),
        ([only], None) => Ok(only),
        (_, None) => Err(ClipError::new("has several clips", listed())),
        (_, Some(name)) => names.iter().position(|&it| it == name).map(|index| &clips[index]).ok_or_else(|| {
            let help = nearest(name, names.iter().copied()).map_or_else(listed, |it| format!("did you mean `{it}`?"));
            ClipError::new(format!("has no clip called `{name}`"), help)
        }),
    }
}

fn length(frames: f64) -> Result<u32, ClipError> {
    let rounded = frames.round();
    if (0.0..=f64::from(i32::MAX)).contains(&rounded) {
        Ok(rounded as u32)
    } else {
        Err(ClipError::new(format!("is {rounded} frames long"), "check the clip's start and end in Unity"))
    }
}

fn marks(events: &[Node], frames: u32, to_frame: impl Fn(f64) -> f64) -> Result<Vec<(String, u32)>, ClipError> {
    let mut marks = Vec::new();
    for event in events {
        let Some(name) = mark_name(event) else { continue };
        let frame = to_frame(event.field("time").number("time")?).round();
        if frames == 0 || !(0.0..=f64::from(frames)).contains(&frame) {
            let message = format!("has the event `{name}` on frame {frame}, outside its {frames} frames");
            return Err(ClipError::new(message, "move the event or lengthen the clip"));
        }
        // Animators often put an event on the very end, where the action is already done.
        marks.push((name, (frame as u32).min(frames - 1)));
    }
    marks.sort_by_key(|&(_, frame)| frame);
    Ok(marks)
}

/// Many projects send every event to one function, and tell a blow from a footstep by its string argument.
fn mark_name(event: &Node) -> Option<String> {
    match (event.field("functionName").text(), event.field("data").text().trim()) {
        ("", _) => None,
        (function, "") => Some(function.to_owned()),
        (function, argument) => Some(format!("{function}.{argument}")),
    }
}
