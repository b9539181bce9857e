//! Unity's animation assets: clips, as the source of an action's frames and marks, and Animator controllers.

pub mod controller;
mod events;
mod file;
#[cfg(test)]
mod tests;
mod yaml;

use std::path::{Path, PathBuf};

use self::events::Events;
use self::file::{AssetError, read_text};
use self::yaml::Node;
use crate::diagnostic::{Problem, nearest};

/// What a clip says, in its own animation frames.
#[derive(Debug, PartialEq)]
pub struct Clip {
    pub frames: u32,
    /// `None` for a clip inside a model, whose import settings give no rate.
    pub fps: Option<f64>,
    /// Each animation event's name and frame, by frame. Every frame is below `frames`.
    pub marks: Vec<(String, u32)>,
    /// How many of the last marks are on the very end of the clip, which is the action's last tick. Where a frame
    /// lasts several ticks, that is later than the start of the last frame.
    pub marks_at_end: usize,
    pub warnings: Vec<Problem>,
}

impl Clip {
    fn new(frames: u32, fps: Option<f64>, Events { marks, at_end, warnings }: Events) -> Self {
        Self { frames, fps, marks, marks_at_end: at_end, warnings }
    }
}

/// The file that a `clip` cell depends on, whether or not it exists.
pub fn file(sheets: &Path, cell: &str) -> PathBuf {
    sheets.join(locate(cell).0)
}

/// Reads the clip that a cell names, relative to the sheets folder: `Slam.anim` or `Ogre.fbx#Slam`.
pub fn load(sheets: &Path, cell: &str, version: u32) -> Result<Clip, AssetError> {
    let help = "give a path from the sheets folder, such as `../Assets/Slam.anim` or `../Assets/Ogre.fbx#Slam`";
    let (path, kind) = locate(cell);
    let clip = read_text(&sheets.join(&path), help).and_then(|text| match kind {
        Kind::Animation => animation(&text, version),
        Kind::Model { clip } => model(&text, clip, version),
    });
    clip.map_err(|error| AssetError { message: format!("`{path}` {}", error.message), ..error })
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

/// A `.anim` file counts in seconds.
fn animation(text: &str, version: u32) -> Result<Clip, AssetError> {
    let fps = yaml::entry(text, "m_SampleRate")?.number("m_SampleRate")?;
    if fps <= 0.0 {
        return Err(AssetError::new(format!("has a sample rate of {fps}"), "set Samples in Unity's Animation window"));
    }
    let start = yaml::entry(text, "m_StartTime")?.number("m_StartTime")?;
    let stop = yaml::entry(text, "m_StopTime")?.number("m_StopTime")?;
    let frames = length((stop - start) * fps)?;
    let events =
        events::read(yaml::entry(text, "m_Events")?.items(), frames, version, |seconds| (seconds - start) * fps)?;
    Ok(Clip::new(frames, Some(fps), events))
}

/// A model's import settings count in frames, except that an event's time is a fraction of its clip.
fn model(text: &str, name: Option<&str>, version: u32) -> Result<Clip, AssetError> {
    let importer = yaml::entry(text, "clipAnimations")?;
    let clip = choose(importer.items(), name)?;
    let span = clip.field("lastFrame").number("lastFrame")? - clip.field("firstFrame").number("firstFrame")?;
    let frames = length(span)?;
    let events = events::read(clip.field("events").items(), frames, version, |fraction| fraction * span)?;
    Ok(Clip::new(frames, None, events))
}

fn choose<'a>(clips: &'a [Node], name: Option<&str>) -> Result<&'a Node, AssetError> {
    let names: Vec<&str> = clips.iter().map(|clip| clip.field("name").text().trim()).collect();
    let listed = || format!("after `#`, name one of: {}", names.join(", "));
    match (clips, name) {
        ([], _) => Err(AssetError::new(
            "lists no clips",
            "Unity lists them once one has been edited: in the model's Animation tab, rename a clip and press Apply",
        )),
        ([only], None) => Ok(only),
        (_, None) => Err(AssetError::new("has several clips", listed())),
        (_, Some(name)) => names.iter().position(|&it| it == name).map(|index| &clips[index]).ok_or_else(|| {
            let help = nearest(name, names.iter().copied()).map_or_else(listed, |it| format!("did you mean `{it}`?"));
            AssetError::new(format!("has no clip called `{name}`"), help)
        }),
    }
}

fn length(frames: f64) -> Result<u32, AssetError> {
    let rounded = frames.round();
    if (0.0..=f64::from(i32::MAX)).contains(&rounded) {
        Ok(rounded as u32)
    } else {
        Err(AssetError::new(format!("is {rounded} frames long"), "check the clip's start and end in Unity"))
    }
}
