//! Error: an action's minimum, marks or windows don't fit its length, or its cells disagree with its clip.

use bt_rules::model::{Cell, Constant, Expr, Step};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};
use crate::lower::{Time, Timing};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (index, timing) in context.draft.timings.iter().enumerate() {
        let action = Checked { context, owner: Step::Action(index), timing };
        let lengths = [&timing.frames, &timing.min_frames].into_iter().flatten();
        diagnostics.extend(lengths.filter_map(|length| action.too_long(length)));
        diagnostics.extend(action.against_length());
        diagnostics.extend(action.against_clip());
        diagnostics.extend(action.locked_for_ever());
    }
}

struct Checked<'a> {
    context: &'a Context<'a>,
    owner: Step,
    timing: &'a Timing,
}

impl Checked<'_> {
    /// The generated code converts frames with ints and floats, which must give the exact number of ticks.
    fn too_long(&self, length: &Cell<Time<Expr>>) -> Option<Diagnostic> {
        let ticks = length.value.ticks();
        self.context.cases(self.owner, [&ticks]).find_map(|case| {
            let time = length.value.with(case.int(&length.value.count)?);
            (time.count >= 0 && i128::from(case.int(&ticks)?) != time.ticks_up()).then(|| {
                let error = length.error(format!("{} frames{case} are too many to convert to ticks", time.count));
                error.help("give the length in seconds, or leave `frames` empty for an action with no end")
            })
        })
    }

    /// The first of each kind of error, among all monsters.
    fn against_length(&self) -> Vec<Diagnostic> {
        let Timing { frames, clip, min_frames, windows, marks, .. } = self.timing;
        let (length, source) = match (clip, frames) {
            (Some(clip), _) => {
                (clip.value.with(Expr::Constant(Constant::Int(clip.value.count))), format!("the clip `{}`", clip.text))
            }
            (None, Some(frames)) => (frames.value.clone(), "the action".to_owned()),
            (None, None) => return Vec::new(),
        };
        let first = |other: Option<&Expr>, is_wrong: &dyn Fn(Time, Option<i32>) -> bool| {
            self.context.cases(self.owner, other.into_iter().chain([&length.count])).find_map(|case| {
                let frames = length.with(case.int(&length.count).filter(|&count| count >= 0)?);
                let other = other.and_then(|other| case.int(other));
                is_wrong(frames, other).then(|| (format!("{source} has {frames}{case}"), other))
            })
        };
        let mut errors = Vec::new();
        if let Some(cell @ Cell { value: minimum, .. }) = min_frames
            && let Some((has, Some(count))) =
                first(Some(&minimum.count), &|frames, count| count.is_some_and(|it| minimum.with(it).is_after(frames)))
        {
            let error = cell.error(format!("`min_frames` is {}, but {has}", minimum.with(count)));
            errors.push(error.help("lower `min_frames`, or make the action longer"));
        }
        for (cell, mark) in marks.iter().flat_map(|cell| cell.value.iter().map(move |mark| (cell, mark))) {
            errors.extend(first(None, &|frames, _| !frames.contains(mark.frame)).map(|(has, _)| {
                let error = cell.error(format!("the mark `{}` is never reached: {has}", mark.name));
                error
                    .quote_part(&cell.text, mark.span.clone())
                    .help("frames count from 0, so a mark must be below `frames`")
            }));
        }
        for (cell, window) in windows.iter().flat_map(|cell| cell.value.iter().map(move |window| (cell, window))) {
            errors.extend(first(None, &|frames, _| window.last.unwrap_or(window.first).is_after(frames)).map(
                |(has, _)| {
                    let error = cell.error(format!("this window goes past the end: {has}"));
                    error
                        .quote_part(&cell.text, window.span.clone())
                        .help("move it earlier; `15..` stays open to the end")
                },
            ));
        }
        errors
    }

    fn against_clip(&self) -> Vec<Diagnostic> {
        let Timing { frames, clip: Some(clip), marks, clip_marks, .. } = self.timing else { return Vec::new() };
        let differs = |a: Time, b: Time| a.is_after(b) || b.is_after(a);
        let mut errors = Vec::from_iter(frames.as_ref().and_then(|cell| {
            self.context.cases(self.owner, [&cell.value.count]).find_map(|case| {
                let typed = cell.value.with(case.int(&cell.value.count)?);
                let message = || format!("`frames` is {typed}{case}, but the clip `{}` has {}", clip.text, clip.value);
                differs(typed, clip.value)
                    .then(|| cell.error(message()).help("leave `frames` empty: the clip supplies it"))
            })
        }));
        for (cell, mark) in marks.iter().flat_map(|cell| cell.value.iter().map(move |mark| (cell, mark))) {
            let mut events = clip_marks.iter().filter(|(name, _)| *name == mark.name).map(|&(_, frame)| frame);
            if events.clone().all(|frame| differs(frame, mark.frame))
                && let Some(frame) = events.next()
            {
                let error =
                    cell.error(format!("the clip `{}` has `{}` on frame {}", clip.text, mark.name, frame.count));
                errors.push(
                    error.quote_part(&cell.text, mark.span.clone()).help("remove this mark: the clip supplies it"),
                );
            }
        }
        errors
    }

    fn locked_for_ever(&self) -> Option<Diagnostic> {
        let cell = self.timing.windows.as_ref().filter(|_| self.timing.is_endless)?;
        let last = cell.value.iter().max_by_key(|window| window.last.map_or(i128::MAX, Time::ticks_down))?;
        last.last.map(|_| {
            let error = cell.error("this action has no end, so it would be locked for ever after its last window");
            error
                .quote_part(&cell.text, last.span.clone())
                .help("leave the last window open, as in `15..`, or give `frames`")
        })
    }
}
