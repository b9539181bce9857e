//! Error: an action's minimum, marks, windows or flags don't fit its length, or its cells disagree with its clip.

use std::collections::HashSet;

use bt_rules::model::{Cell, Constant, Expr, Step};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics, Location};
use crate::lower::{Time, Timing};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let bases: HashSet<_> = context.draft.action_bases.iter().flatten().collect();
    let found = context.actions().map(|index| {
        let (timing, owner) = (&context.draft.timings[index], Step::Action(index));
        let name = context.draft.action_bases[index].map(|_| format!("`{}`", context.model.actions[index].name));
        let action = Checked { context, owner, timing, name };
        let lengths = [&timing.frames, &timing.min_frames].into_iter().flatten();
        let too_long = lengths.filter_map(|length| action.too_long(length));
        // A row that is only there to be a base may leave the length to those that name it.
        let is_only_a_base = bases.contains(&index) && context.users(owner).next().is_none();
        let locked = action.locked_for_ever().filter(|_| !is_only_a_base);
        too_long.chain(action.against_length()).chain(action.against_clip()).chain(locked).collect()
    });
    Context::report_each(found, diagnostics);
}

struct Checked<'a> {
    context: &'a Context<'a>,
    owner: Step,
    timing: &'a Timing,
    /// In backticks, for an action with a base, as the cell of an error may be in another row.
    name: Option<String>,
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
        let Timing { frames, clip, min_frames, windows, flags, marks, .. } = self.timing;
        let (length, source, lengthen) = match (clip, frames) {
            (Some(clip), _) => {
                let length = clip.value.with(Expr::Constant(Constant::Int(clip.value.count)));
                (length, self.clip_name(clip), "lengthen the clip")
            }
            (None, Some(frames)) => (frames.value.clone(), self.name("the action").to_owned(), "raise `frames`"),
            (None, None) => return Vec::new(),
        };
        let first = |other: Option<&Expr>, is_wrong: &dyn Fn(Time, Option<i32>) -> bool| {
            self.context.cases(self.owner, other.into_iter().chain([&length.count])).find_map(|case| {
                let frames = length.with(case.int(&length.count).filter(|&count| count >= 0)?);
                let other = other.and_then(|other| case.int(other));
                is_wrong(frames, other).then(|| (format!("{source} has {frames}{case}"), frames, other))
            })
        };
        let mut errors = Vec::new();
        if let Some(cell @ Cell { value: minimum, .. }) = min_frames
            && let Some((has, _, Some(count))) =
                first(Some(&minimum.count), &|frames, count| count.is_some_and(|it| minimum.with(it).is_after(frames)))
        {
            let error = cell.error(format!("`min_frames` is {}, but {has}", minimum.with(count)));
            let help = format!("lower `min_frames`, or {lengthen}");
            errors.push(error.help(self.unless_inherited("min_frames", &cell.at, help)));
        }
        for (cell, mark) in marks.iter().flat_map(|cell| cell.value.iter().map(move |mark| (cell, mark))) {
            errors.extend(first(None, &|frames, _| !frames.contains(mark.frame)).map(|(has, frames, _)| {
                let error = cell.error(format!("the mark `{}` is never reached: {has}", mark.name));
                error.quote_part(&cell.text, mark.span.clone()).help(self.unless_inherited(
                    "marks",
                    &cell.at,
                    match frames.count {
                        0 => format!("an instant action has no frame for a mark: remove it, or {lengthen}"),
                        _ => format!("frames count from 0: write `{}@{}`, or {lengthen}", mark.name, frames.count - 1),
                    },
                ))
            }));
        }
        let windows = windows.iter().flat_map(|cell| cell.value.iter().map(|it| (&cell.at, &cell.text, it, "window")));
        let flags =
            flags.iter().flat_map(|cell| cell.value.iter().map(|it| (&cell.at, &cell.text, &it.window, "range")));
        for (at, text, window, what) in windows.chain(flags) {
            let column = if what == "window" { "cancel_windows" } else { "flags" };
            let past = first(None, &|frames, _| window.last.unwrap_or(window.first).is_after(frames));
            errors.extend(past.map(|(has, ..)| {
                Diagnostic::error(at.clone(), format!("this {what} goes past the end: {has}"))
                    .quote_part(text, window.span.clone())
                    .help(self.unless_inherited(
                        column,
                        at,
                        format!("move it earlier, or {lengthen}; `15..` stays open to the end"),
                    ))
            }));
        }
        errors
    }

    /// Where the action has a length of its own, to edit its base's cell would change the base.
    fn unless_inherited(&self, column: &str, at: &Location, help: String) -> String {
        let Step::Action(index) = self.owner else { return help };
        let is_own = |at| Context::is_in_row(at, &self.context.model.actions[index].at);
        match self.timing.frames.as_ref().filter(|frames| is_own(&frames.at) && !is_own(at)) {
            Some(frames) => {
                format!("give {} its own `{column}`, or raise its `frames` in {}", self.name("it"), frames.at)
            }
            None => help,
        }
    }

    fn name<'n>(&'n self, otherwise: &'n str) -> &'n str {
        self.name.as_deref().unwrap_or(otherwise)
    }

    fn clip_name(&self, clip: &Cell<Time>) -> String {
        let owner = self.name.as_ref().map_or_else(String::new, |name| format!(" of {name}"));
        format!("the clip `{}`{owner}", clip.text)
    }

    /// The help for a cell that the clip makes needless.
    fn leave_to_clip(&self, column: &str, at: &Location, help: &str) -> String {
        match self.owner {
            Step::Action(index) if !Context::is_in_row(at, &self.context.model.actions[index].at) => {
                format!("write `-` in the `{column}` of {}: the clip supplies it", self.name("the action"))
            }
            _ => format!("{help}: the clip supplies it"),
        }
    }

    fn against_clip(&self) -> Vec<Diagnostic> {
        let Timing { frames, clip: Some(clip), marks, clip_marks, .. } = self.timing else { return Vec::new() };
        let differs = |a: Time, b: Time| a.is_after(b) || b.is_after(a);
        let mut errors = Vec::from_iter(frames.as_ref().and_then(|cell| {
            self.context.cases(self.owner, [&cell.value.count]).find_map(|case| {
                let typed = cell.value.with(case.int(&cell.value.count)?);
                let message = || format!("`frames` is {typed}{case}, but {} has {}", self.clip_name(clip), clip.value);
                differs(typed, clip.value)
                    .then(|| cell.error(message()).help(self.leave_to_clip("frames", &cell.at, "leave `frames` empty")))
            })
        }));
        for (cell, mark) in marks.iter().flat_map(|cell| cell.value.iter().map(move |mark| (cell, mark))) {
            let mut events = clip_marks.iter().filter(|(name, _)| *name == mark.name).map(|&(_, frame)| frame);
            if events.clone().all(|frame| differs(frame, mark.frame))
                && let Some(frame) = events.next()
            {
                let error =
                    cell.error(format!("{} has `{}` on frame {}", self.clip_name(clip), mark.name, frame.count));
                errors.push(error.quote_part(&cell.text, mark.span.clone()).help(self.leave_to_clip(
                    "marks",
                    &cell.at,
                    "remove this mark",
                )));
            }
        }
        errors
    }

    fn locked_for_ever(&self) -> Option<Diagnostic> {
        let cell = self.timing.windows.as_ref().filter(|_| self.timing.is_endless)?;
        let last = cell.value.iter().max_by_key(|window| window.last.map_or(i128::MAX, Time::ticks_down))?;
        last.last.map(|_| {
            let name = self.name("this action");
            let error = cell.error(format!("{name} has no end, so it would be locked for ever after its last window"));
            error
                .quote_part(&cell.text, last.span.clone())
                .help("leave the last window open, as in `15..`, or give `frames`")
        })
    }
}
