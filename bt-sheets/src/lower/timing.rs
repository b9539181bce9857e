//! An action's length, minimum, cancel windows and marks, from its cells and its clip.

use bt_rules::model::{Cell, Constant, Expr, Type};

use super::Shared;
use super::row::Reader;
use super::scale::{Scale, Time};
use crate::clip::{self, Clip};
use crate::formula::{Checked, Compiler, Expected, Fault, Names, Span, Unit, split, trimmed};
use crate::table::number;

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
    /// The `marks` cell.
    pub marks: Option<Cell<Vec<TypedMark>>>,
    pub clip_marks: Vec<(String, Time)>,
}

#[derive(Debug)]
pub(crate) struct TypedWindow {
    pub span: Span,
    pub first: Time,
    pub last: Option<Time>,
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
        Ok(clip::read(shared.folder, text)
            .map_err(|error| Fault::new(0..text.len(), error.message).help(error.help))?)
    });
    let scale = scale(reader, names, clip.as_ref());
    let in_frames = |count: u32| Time { count: count as i32, scale: scale.unwrap_or(Scale::TICKS) };
    let clip_marks = clip.iter().flat_map(|clip| &clip.value.marks);
    Timing {
        is_endless: !reader.row.has("frames") && !reader.row.has("clip"),
        frames: reader.compile(names, "frames", |cell| length(cell, 0..cell.text.len(), scale)),
        min_frames: reader.compile(names, "min_frames", |cell| length(cell, 0..cell.text.len(), scale)),
        windows: reader.compile(names, "cancel_windows", |cell| list(cell, |cell, span| window(cell, span, scale))),
        marks: reader.compile(names, "marks", |cell| list(cell, |cell, span| mark(cell, span, scale))),
        clip_marks: clip_marks.map(|(name, frame)| (name.clone(), in_frames(*frame))).collect(),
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
    let typed = typed.map(|cell| cell.value);
    match (clip.map(|clip| (&clip.text, clip.value.fps)), typed) {
        (Some((clip, None)), None) => {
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
    Fault::gather(split(cell.text, |c| matches!(c, ',' | ';' | '\n')).into_iter().map(|span| item(cell, span)))
}

fn window(cell: &mut Compiler, span: Span, scale: Option<Scale>) -> Checked<TypedWindow> {
    let text = &cell.text[span.clone()];
    let Some((first, last)) = text.split_once("..").or_else(|| text.split_once('~')) else {
        let fault = Fault::new(span, format!("`{text}` is not a window"));
        return Err(fault.help("write `5..7` for frames 5 to 7, or `15..` for frame 15 and on").into());
    };
    let mut end = |span: Span| (!span.is_empty()).then(|| moment(cell, span, scale)).transpose();
    let (first, last) = Fault::both(end(span.start..span.start + first.len()), end(span.end - last.len()..span.end))?;
    let first = first.unwrap_or(Time { count: 0, scale: Scale::TICKS });
    if last.is_some_and(|last| first.is_after(last)) {
        return Err(Fault::new(span, "this window ends before it starts").help("put the earlier frame first").into());
    }
    Ok(TypedWindow { span, first, last })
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
