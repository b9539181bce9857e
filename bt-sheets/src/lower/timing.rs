//! An action's length, minimum, cancel windows, flags and marks, from its cells and its clip.

use bt_rules::model::{Cell, Constant, Expr, Type};

use super::row::{Outcome, Reader};
use super::scale::{Scale, Time};
use super::shared::Shared;
use crate::clip::{self, Clip};
use crate::diagnostic::AtCell;
use crate::formula::{Checked, Compiler, Expected, Fault, Names, Span, Unit, is_name, split, trimmed};
use crate::table::number;

const START: Time = Time { count: 0, scale: Scale::TICKS };

/// An action's times in the units that they were given in.
#[derive(Debug)]
pub(crate) struct Timing {
    /// Whether the action has no length, as against one with an error.
    pub is_endless: bool,
    /// The `frames` cell.
    pub frames: Option<Cell<Time<Expr>>>,
    /// The `clip` cell, with the clip's length.
    pub clip: Option<Cell<Time>>,
    pub min_frames: Option<Cell<Time<Expr>>>,
    pub windows: Option<Cell<Vec<TypedWindow>>>,
    pub flags: Option<Cell<Vec<TypedFlag>>>,
    /// The `marks` cell.
    pub marks: Option<Cell<Vec<TypedMark>>>,
    pub clip_marks: Vec<(String, Time)>,
    /// How many of the last `clip_marks` are on the clip's very end.
    pub clip_marks_at_end: usize,
}

#[derive(Debug)]
pub(crate) struct TypedWindow {
    pub span: Span,
    pub first: Time,
    pub last: Option<Time>,
}

#[derive(Debug)]
pub(crate) struct TypedFlag {
    pub name: String,
    /// From 0 and open for a flag with no range.
    pub window: TypedWindow,
}

#[derive(Debug)]
pub(crate) struct TypedMark {
    pub span: Span,
    pub name: String,
    pub frame: Time,
}

pub(super) fn read(reader: &mut Reader, shared: &mut Shared) -> Timing {
    let names = shared.names;
    let clip = reader.read("clip", |text| {
        shared.clips.push(clip::file(shared.folder, text));
        Ok(clip::load(shared.folder, text, names.version)
            .map_err(|error| Fault::new(0..text.len(), error.message).help(error.help))?)
    });
    if let Some(cell) = &clip {
        reader.diagnostics.extend(cell.value.warnings.iter().map(|it| cell.warning(&it.message).help(&it.help)));
    }
    let scale = scale(reader, names, clip.as_ref());
    let in_frames = |count: u32| Time { count: count as i32, scale: scale.unwrap_or(Scale::TICKS) };
    let clip_marks = clip.iter().flat_map(|clip| &clip.value.marks);
    Timing {
        is_endless: !reader.row.has("frames") && !reader.row.has("clip"),
        frames: reader.compile(names, "frames", |cell| length(cell, 0..cell.text.len(), scale)),
        min_frames: reader.compile(names, "min_frames", |cell| length(cell, 0..cell.text.len(), scale)),
        windows: reader.compile(names, "cancel_windows", |cell| list(cell, |cell, span| window(cell, span, scale))),
        flags: flags(reader, names, scale),
        marks: reader.compile(names, "marks", |cell| list(cell, |cell, span| mark(cell, span, scale))),
        clip_marks: clip_marks.map(|(name, frame)| (name.clone(), in_frames(*frame))).collect(),
        clip_marks_at_end: clip.as_ref().map_or(0, |clip| clip.value.marks_at_end),
        clip: clip.map(|cell| cell.map(|clip| in_frames(clip.frames))),
    }
}

/// `None` where frames are ticks.
fn scale(reader: &mut Reader, names: &Names, clip: Option<&Cell<Clip>>) -> Option<Scale> {
    let typed = reader.read("fps", |text| {
        let fps = number::double(text.trim_start_matches('=').trim_start()).ok();
        let fault = || Fault::new(0..text.len(), "`fps` must be a number above 0").help("write, say, `24` or `29.97`");
        Ok(fps.filter(|fps| Scale::FPS.contains(fps)).ok_or_else(fault)?)
    });
    let (typed, base) = (typed.map(|cell| cell.value), reader.row.base());
    match (clip.map(|clip| (&clip.text, clip.value.fps)), typed) {
        // A base with the same clip has this error already.
        (Some((clip, None)), None) if base.is_none_or(|base| base.has("fps") || base.text("clip") != Some(clip)) => {
            reader.require("fps", &format!("the frame rate of `{clip}`, which a model's import settings don't give"));
        }
        // People write 23.976 for Unity's 23.976025.
        (Some((clip, Some(fps))), Some(typed)) if (typed - fps).abs() > 0.001 => {
            let message = format!("`fps` is {typed}, but the clip `{clip}` runs at {fps}");
            reader.error("fps", message, "leave `fps` empty: the clip supplies it");
        }
        _ => {}
    }
    clip.and_then(|clip| clip.value.fps).or(typed).map(|fps| Scale::new(names.tick_rate, fps))
}

fn length(cell: &mut Compiler, span: Span, scale: Option<Scale>) -> Checked<Time<Expr>> {
    let count = cell.expression(span.clone(), Expected::over_stats(Type::Int))?;
    let scale = match scale {
        Some(scale) if cell.unit(span)? == Unit::Frames => scale,
        _ => Scale::TICKS,
    };
    Ok(Time { count, scale })
}

fn moment(cell: &mut Compiler, span: Span, scale: Option<Scale>) -> Checked<Time> {
    let span = trimmed(cell.text, span);
    let time = length(cell, span.clone(), scale)?;
    match time.count {
        Expr::Constant(Constant::Int(count @ 0..)) if time.with(count).ticks_up() <= i32::MAX.into() => {
            Ok(time.with(count))
        }
        _ => {
            let fault = Fault::new(span.clone(), format!("`{}` is not a frame", &cell.text[span]));
            Err(fault.help("write a plain number from 0, or a duration such as `500ms`").into())
        }
    }
}

fn list<T>(cell: &mut Compiler, item: impl Fn(&mut Compiler, Span) -> Checked<T>) -> Checked<Vec<T>> {
    Fault::gather(items(cell.text).into_iter().map(|span| item(cell, span)))
}

/// The parts of a cell that lists windows, flags, marks or steps.
pub(super) fn items(text: &str) -> Vec<Span> {
    split(text, |c| matches!(c, ',' | ';' | '\n'))
}

fn window(cell: &mut Compiler, span: Span, scale: Option<Scale>) -> Checked<TypedWindow> {
    let text = &cell.text[span.clone()];
    let Some((first, last)) = text.split_once("..").or_else(|| text.split_once('~')) else {
        let fault = Fault::new(span, format!("`{text}` is not a window"));
        return Err(fault.help("write `5..7` for frames 5 to 7, or `15..` for frame 15 and on").into());
    };
    let mut end = |span: Span| (!span.is_empty()).then(|| moment(cell, span, scale)).transpose();
    let (first, last) = Fault::both(end(span.start..span.start + first.len()), end(span.end - last.len()..span.end))?;
    let first = first.unwrap_or(START);
    if last.is_some_and(|last| first.is_after(last)) {
        return Err(Fault::new(span, "this window ends before it starts").help("put the earlier frame first").into());
    }
    Ok(TypedWindow { span, first, last })
}

/// The names in a `flags` cell that an expression could read.
pub(super) fn flag_names(text: &str) -> impl Iterator<Item = &str> {
    items(text).into_iter().map(|span| flag_name(&text[span])).filter(|name| is_name(name))
}

fn flag_name(item: &str) -> &str {
    item.split_once('@').map_or(item, |(name, _)| name.trim_end())
}

fn flags(reader: &mut Reader, names: &Names, scale: Option<Scale>) -> Option<Cell<Vec<TypedFlag>>> {
    let flags = reader.compile(names, "flags", |cell| list(cell, |cell, span| flag(cell, span, scale)))?;
    // Any word is a flag, so that is no sign of a row of data.
    reader.outcomes.pop_if(|outcome| *outcome == Outcome::Sound && !flags.text.contains('@'));
    Some(flags)
}

fn flag(cell: &mut Compiler, span: Span, scale: Option<Scale>) -> Checked<TypedFlag> {
    let text = &cell.text[span.clone()];
    let (name, range) = (flag_name(text), text.split_once('@').map(|(_, range)| range.trim_start()));
    if !is_name(name) || range == Some("") {
        let fault = Fault::new(span, format!("`{text}` is not a flag"));
        let help = "write names of letters, digits and `_`, with their frames if any, as in `armored, open@15..40`";
        return Err(fault.help(help).into());
    }
    let (first, last) = match range.map(|range| (range, span.end - range.len()..span.end)) {
        None => (START, None),
        Some((range, part)) if range.contains("..") || range.contains(['~', '-']) => {
            window(cell, part, scale).map(|window| (window.first, window.last))?
        }
        Some((_, part)) => moment(cell, part, scale).map(|frame| (frame, Some(frame)))?,
    };
    Ok(TypedFlag { name: name.to_owned(), window: TypedWindow { span, first, last } })
}

fn mark(cell: &mut Compiler, span: Span, scale: Option<Scale>) -> Checked<TypedMark> {
    let text = &cell.text[span.clone()];
    let Some((name, frame)) = text.split_once('@').filter(|(name, frame)| !name.is_empty() && !frame.is_empty()) else {
        let fault = Fault::new(span, format!("`{text}` is not a mark"));
        return Err(fault.help("write a name and a frame for each, as in `hit@10, sound@3`").into());
    };
    let frame = moment(cell, span.end - frame.len()..span.end, scale)?;
    Ok(TypedMark { span, name: name.trim_end().to_owned(), frame })
}
