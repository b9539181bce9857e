//! One row of a pattern table: when it is ready, and what starting it does.

use core::marker::PhantomData;

use bt_macros::fused;
use bt_rules::math::{count, deadline, others_due};

use super::ballot::Ballot;
use crate::node::{Node, Outcome, Place, Replaced, Running, Shape, Since, Tick, answer, lift};
use crate::trace::{Finding, Obstacle};
use crate::watch::{Sense, Watch, sense};
use crate::{Context, Game};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interrupt {
    Yes,
    Buffered,
    Forced,
    Never,
}

/// Where a row's cooldown is kept.
#[derive(Clone, Copy)]
pub enum Timer {
    None,
    Own,
    Group(usize),
}

/// The cells of a row that decide how much an agent has to remember about it.
pub trait Layout: 'static {
    const INTERRUPT: Interrupt = Interrupt::Yes;
    const COOLDOWN: Timer = Timer::None;
    const HAS_USES: bool = false;
    const HAS_NO_REPEAT: bool = false;
    /// An argument for [`Game::first_delay`].
    const FIRST_DELAY: Option<u32> = None;
}

/// The other cells. Each default is an empty one.
pub trait Rules<G: Game, L>: Layout {
    const WHEN: Sense = Sense::Fixed;
    const CANCEL_WHEN: Sense = Sense::Fixed;
    const CANCEL_TO: Option<usize> = None;

    #[fused]
    fn priority() -> i32 {
        0
    }

    #[fused]
    fn when(_cx: &Context<'_, G, L>) -> bool {
        true
    }

    #[fused]
    fn when_guard(_cx: &Context<'_, G, L>) -> bool {
        true
    }

    #[fused]
    fn cancel_when(_cx: &Context<'_, G, L>) -> bool {
        false
    }

    #[fused]
    fn weight(_cx: &Context<'_, G, L>) -> f32 {
        1.0
    }

    #[fused]
    fn cooldown(_cx: &Context<'_, G, L>) -> Option<i32> {
        None
    }

    #[fused]
    fn min_frames(_stats: &G::Stats) -> i32 {
        0
    }

    #[fused]
    fn uses(_stats: &G::Stats) -> i32 {
        0
    }

    #[fused]
    fn no_repeat(_stats: &G::Stats) -> i32 {
        0
    }
}

/// A row with the rules `P` and the steps `S`.
pub struct Pattern<P, S>(PhantomData<(P, S)>);

/// A row's rules apart from its steps. Its memory has a word for each of these that it needs, in this order.
pub struct Row<P>(PhantomData<P>);

impl<P: Layout> Row<P> {
    const COOLDOWN_END: u32 = 0;
    const STARTS: u32 = Self::COOLDOWN_END + matches!(P::COOLDOWN, Timer::Own) as u32;
    /// See [`others_due`].
    const NO_REPEAT: u32 = Self::STARTS + P::HAS_USES as u32;
    const DELAY_END: u32 = Self::NO_REPEAT + P::HAS_NO_REPEAT as u32;
    const REMEMBERED: u32 = Self::DELAY_END + P::FIRST_DELAY.is_some() as u32;

    const IS_BUFFERED: bool = matches!(P::INTERRUPT, Interrupt::Buffered);
    const GROUP: Option<usize> = if let Timer::Group(group) = P::COOLDOWN { Some(group) } else { None };

    /// Enters the row in the ballot if it is ready and may start, or remembers it if it has to wait.
    #[fused]
    pub(super) fn stand<G: Game, L>(
        row: usize,
        ballot: &mut Ballot,
        at: Place,
        cx: &mut Context<'_, G, L>,
        traced: bool,
    ) where
        P: Rules<G, L>,
    {
        let remembered = Self::is_remembered(at, cx);
        if traced && cx.out.notes.is_some() {
            let obstacle = if remembered { None } else { Self::obstacle(ballot, at, cx) };
            cx.note(true, at, obstacle.map_or(Finding::Ready { remembered }, Finding::Blocked));
        }
        // One predictable branch for most rows, in place of one for each reason.
        if Self::stays_out(*ballot, at, cx, &mut Watch::new(), false) {
            return;
        }
        let waits = ballot.free > cx.now() && P::INTERRUPT != Interrupt::Forced;
        if remembered || Self::obstacle(ballot, at, cx).is_none() {
            if waits {
                cx.remember(at, Self::REMEMBERED, 1);
            } else {
                // A remembered row stays ready even if its weight has since dropped to 0.
                let weight = P::weight(cx).max(f32::MIN_POSITIVE);
                ballot.enter(row, P::priority(), weight, || cx.draw(at.node));
            }
        }
    }

    /// Whether [`stand`](Self::stand) would surely do nothing. If `live`, `watch` learns what could change that.
    #[fused]
    pub(super) fn stays_out<G: Game, L>(
        ballot: Ballot,
        at: Place,
        cx: &Context<'_, G, L>,
        watch: &mut Watch,
        live: bool,
    ) -> bool
    where
        P: Rules<G, L>,
    {
        if !Self::competes(&ballot) {
            return true;
        }
        let (open, remembered) = (!Self::is_used_up(at, cx), Self::is_remembered(at, cx));
        let open = open & (Self::others_due(&ballot, at, cx) == 0);
        let ready_at = Self::cooldown_end(at, cx).max(Self::delay_end(at, cx));
        watch.wake_at_if(live & open & (cx.now() < ready_at), ready_at);
        let open = open & (cx.now() >= ready_at);
        let when = sense!(watch, live & open, P::WHEN, P::when(cx), P::when_guard(cx));
        let cancel_when = sense!(watch, live & open & when.succeeds, P::CANCEL_WHEN, P::cancel_when(cx));
        let blocked = !remembered & (!open | when.fails | (when.succeeds & cancel_when.succeeds));

        let acts_at = if (P::INTERRUPT == Interrupt::Yes) | remembered { ballot.free } else { 0 };
        watch.wake_at_if(live & !blocked, acts_at);
        blocked | (cx.now() < acts_at)
    }

    /// The table is entered, or one of its rows `starts`.
    #[fused]
    pub(super) fn forget<G: Game, L>(starts: bool, at: Place, cx: &mut Context<'_, G, L>) {
        if P::HAS_NO_REPEAT && starts {
            cx.remember(at, Self::NO_REPEAT, cx.memory(at, Self::NO_REPEAT).saturating_sub(1));
        }
        if Self::IS_BUFFERED {
            cx.remember(at, Self::REMEMBERED, 0);
        }
    }

    #[fused]
    fn competes<G: Game, L>(ballot: &Ballot) -> bool
    where
        P: Rules<G, L>,
    {
        ballot.is_open_to(P::priority()) & (P::INTERRUPT != Interrupt::Never || ballot.running.is_none())
    }

    #[fused]
    fn is_remembered<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> bool {
        Self::IS_BUFFERED && cx.memory(at, Self::REMEMBERED) != 0
    }

    /// Why the row isn't ready.
    #[fused]
    fn obstacle<G: Game, L>(ballot: &Ballot, at: Place, cx: &Context<'_, G, L>) -> Option<Obstacle>
    where
        P: Rules<G, L>,
    {
        if Self::is_used_up(at, cx) {
            Some(Obstacle::Uses)
        } else if let others @ 1.. = Self::others_due(ballot, at, cx) {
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

    #[fused]
    fn is_used_up<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> bool
    where
        P: Rules<G, L>,
    {
        P::HAS_USES && cx.memory(at, Self::STARTS) >= count(P::uses(cx.stats))
    }

    #[fused]
    fn others_due<G: Game, L>(ballot: &Ballot, at: Place, cx: &Context<'_, G, L>) -> u32 {
        if P::HAS_NO_REPEAT { others_due(cx.memory(at, Self::NO_REPEAT), ballot.running.is_some()) } else { 0 }
    }

    #[fused]
    fn cooldown_end<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> u32 {
        match P::COOLDOWN {
            Timer::None => 0,
            Timer::Own => cx.memory(at, Self::COOLDOWN_END),
            Timer::Group(group) => G::group_timers(&cx.blackboard)[group],
        }
    }

    #[fused]
    fn delay_end<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> u32 {
        if P::FIRST_DELAY.is_some() { cx.memory(at, Self::DELAY_END) } else { 0 }
    }

    #[fused]
    fn start<G: Game, L>(at: Place, cx: &mut Context<'_, G, L>) -> Since<Self>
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
    #[fused]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        match P::min_frames(cx.stats) {
            0 => 0,
            minimum => deadline(self.tick, minimum),
        }
    }
}

impl<P: Layout, S: Node> Node for Pattern<P, S> {
    type Run = (Since<Row<P>>, S::Run);
    const SHAPE: Shape = Shape::around(&S::SHAPE)
        .with_timers(Row::<P>::DELAY_END, Row::<P>::GROUP, P::FIRST_DELAY)
        .with_memory(Row::<P>::IS_BUFFERED as u32);
}

impl<G: Game, L, P: Rules<G, L>, S: Tick<G, L>> Tick<G, L> for Pattern<P, S> {
    #[fused]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (since, step) = match run {
            Some((since, step)) => (since, Some(step)),
            None => {
                cx.note(R::TRACED, at, Finding::Started);
                (Row::start(at, cx), None)
            }
        };
        answer!(R, cx, at, lift!(S::tick(step, at.inside(&Self::SHAPE), cx, old), step => (since, step)))
    }

    #[fused]
    fn watch((_, step): Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        S::watch(step, at.inside(&Self::SHAPE), cx, watch);
    }
}
