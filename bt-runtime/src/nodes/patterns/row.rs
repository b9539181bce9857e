//! One row of a pattern table: when it is ready, and what starting it does.

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::math::{count, deadline, others_due};

use super::choice::Choice;
use super::rules::{Interrupt, Layout, Rules, Timer};
use crate::node::{Place, Running, Since};
use crate::trace::{Finding, Obstacle};
use crate::watch::{Watch, track};
use crate::{Context, Game};

/// A row's rules apart from its steps. Its memory has a word for each of these that it needs, in this order.
pub struct Row<P>(PhantomData<P>);

impl<P: Layout> Row<P> {
    const COOLDOWN_END: u32 = 0;
    const STARTS: u32 = Self::COOLDOWN_END + matches!(P::COOLDOWN, Timer::Own) as u32;
    /// See [`others_due`].
    const NO_REPEAT: u32 = Self::STARTS + P::HAS_USES as u32;
    pub(super) const DELAY_END: u32 = Self::NO_REPEAT + P::HAS_NO_REPEAT as u32;
    const REMEMBERED: u32 = Self::DELAY_END + P::FIRST_DELAY.is_some() as u32;

    pub(super) const IS_BUFFERED: bool = matches!(P::INTERRUPT, Interrupt::Buffered);
    pub(super) const GROUP: Option<usize> = if let Timer::Group(group) = P::COOLDOWN { Some(group) } else { None };

    /// Enters the row in the choice if it is ready and may start, or remembers it if it has to wait.
    #[inlined]
    pub(super) fn consider<G: Game, L>(
        row: usize,
        choice: &mut Choice,
        at: Place,
        cx: &mut Context<'_, G, L>,
        traced: bool,
    ) where
        P: Rules<G, L>,
    {
        let remembered = Self::is_remembered(at, cx);
        if traced && cx.out.notes.is_some() {
            let obstacle = if remembered { None } else { Self::obstacle(choice, at, cx) };
            cx.note(true, at, obstacle.map_or(Finding::Ready { remembered }, Finding::Blocked));
        }
        // One predictable branch for most rows, in place of one for each reason.
        if Self::is_passed_over(*choice, at, cx, &mut Watch::for_this_tick(), false) {
            return;
        }
        let waits = choice.free > cx.now() && P::INTERRUPT != Interrupt::Forced;
        if remembered || Self::obstacle(choice, at, cx).is_none() {
            if waits {
                cx.remember(at, Self::REMEMBERED, 1);
            } else {
                // A remembered row stays ready even if its weight has since dropped to 0.
                let weight = P::weight(cx).max(f32::MIN_POSITIVE);
                choice.enter(row, P::priority(), weight, || cx.draw(at.node));
            }
        }
    }

    /// Whether [`consider`](Self::consider) would surely do nothing. If `live`, `watch` learns what could change that.
    #[inlined]
    pub(super) fn is_passed_over<G: Game, L>(
        choice: Choice,
        at: Place,
        cx: &Context<'_, G, L>,
        watch: &mut Watch,
        live: bool,
    ) -> bool
    where
        P: Rules<G, L>,
    {
        if !Self::competes(&choice) {
            return true;
        }
        let (open, remembered) = (!Self::is_used_up(at, cx), Self::is_remembered(at, cx));
        let open = open & (Self::others_due(&choice, at, cx) == 0);
        let ready_at = Self::cooldown_end(at, cx).max(Self::delay_end(at, cx));
        watch.wake_later_if(live & open & (cx.now() < ready_at), ready_at);
        let open = open & (cx.now() >= ready_at);
        let when = track!(watch, live & open, P::WHEN, P::when(cx), P::when_guard(cx));
        let cancel_when = track!(watch, live & open & when.succeeds, P::CANCEL_WHEN, P::cancel_when(cx));
        let blocked = !remembered & (!open | when.fails | (when.succeeds & cancel_when.succeeds));

        let acts_at = if (P::INTERRUPT == Interrupt::Yes) | remembered { choice.free } else { 0 };
        watch.wake_at_if(live & !blocked, acts_at);
        blocked | (cx.now() < acts_at)
    }

    /// The table is entered, or one of its rows `starts`.
    #[inlined]
    pub(super) fn forget<G: Game, L>(starts: bool, at: Place, cx: &mut Context<'_, G, L>) {
        if P::HAS_NO_REPEAT && starts {
            cx.remember(at, Self::NO_REPEAT, cx.memory(at, Self::NO_REPEAT).saturating_sub(1));
        }
        if Self::IS_BUFFERED {
            cx.remember(at, Self::REMEMBERED, 0);
        }
    }

    #[inlined]
    fn competes<G: Game, L>(choice: &Choice) -> bool
    where
        P: Rules<G, L>,
    {
        choice.is_open_to(P::priority()) & (P::INTERRUPT != Interrupt::Never || choice.running.is_none())
    }

    #[inlined]
    fn is_remembered<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> bool {
        Self::IS_BUFFERED && cx.memory(at, Self::REMEMBERED) != 0
    }

    /// Why the row isn't ready.
    #[inlined]
    fn obstacle<G: Game, L>(choice: &Choice, at: Place, cx: &Context<'_, G, L>) -> Option<Obstacle>
    where
        P: Rules<G, L>,
    {
        if Self::is_used_up(at, cx) {
            Some(Obstacle::Uses)
        } else if let others @ 1.. = Self::others_due(choice, at, cx) {
            Some(Obstacle::NoRepeat { others })
        } else if cx.now() < Self::cooldown_end(at, cx) {
            Some(Obstacle::Cooldown { until: Self::cooldown_end(at, cx) })
        } else if cx.now() < Self::delay_end(at, cx) {
            Some(Obstacle::FirstDelay { until: Self::delay_end(at, cx) })
        } else if !P::when(cx) {
            Some(Obstacle::When)
        } else if P::cancel_when(cx) {
            Some(Obstacle::CancelWhen)
        } else if P::weight(cx) > 0.0 {
            None
        } else {
            Some(Obstacle::Weight)
        }
    }

    #[inlined]
    fn is_used_up<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> bool
    where
        P: Rules<G, L>,
    {
        P::HAS_USES && cx.memory(at, Self::STARTS) >= count(P::uses(cx.stats))
    }

    #[inlined]
    fn others_due<G: Game, L>(choice: &Choice, at: Place, cx: &Context<'_, G, L>) -> u32 {
        if P::HAS_NO_REPEAT { others_due(cx.memory(at, Self::NO_REPEAT), choice.running.is_some()) } else { 0 }
    }

    #[inlined]
    fn cooldown_end<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> u32 {
        match P::COOLDOWN {
            Timer::None => 0,
            Timer::Own => cx.memory(at, Self::COOLDOWN_END),
            Timer::Group(group) => G::group_timers(&cx.blackboard)[group],
        }
    }

    #[inlined]
    fn delay_end<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> u32 {
        if P::FIRST_DELAY.is_some() { cx.memory(at, Self::DELAY_END) } else { 0 }
    }

    #[inlined]
    pub(super) fn start<G: Game, L>(at: Place, cx: &mut Context<'_, G, L>) -> Since<Self>
    where
        P: Rules<G, L>,
    {
        if let Some(cooldown) = P::cooldown(cx) {
            let end = deadline(cx.now(), cooldown);
            match Self::GROUP {
                Some(group) => G::group_timers_mut(&mut cx.blackboard)[group] = end,
                None => cx.remember(at, Self::COOLDOWN_END, end),
            }
        }
        if P::HAS_USES {
            cx.remember(at, Self::STARTS, cx.memory(at, Self::STARTS).saturating_add(1));
        }
        if P::HAS_NO_REPEAT {
            cx.remember(at, Self::NO_REPEAT, count(P::no_repeat(cx.stats)) + 1);
        }
        Since::new(cx.now())
    }
}

impl<G: Game, L, P: Rules<G, L>> Running<G, L> for Since<Row<P>> {
    #[inlined]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        match P::min_frames(cx.stats) {
            0 => 0,
            minimum => deadline(self.tick, minimum),
        }
    }
}
