//! One row of a pattern table: when it is ready, and what starting it does.

use core::marker::PhantomData;

use super::ballot::Ballot;
use crate::math::{count, deadline};
use crate::node::{Node, Outcome, Place, Replaced, Running, Shape, Since, Status, Tick, answer, lift};
use crate::trace::{Finding, Obstacle};
use crate::watch::{Sense, Watch, watched};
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
    /// An argument for [`Game::first_delay`].
    const FIRST_DELAY: Option<u32> = None;
}

/// The other cells. Each default is an empty one.
pub trait Rules<G: Game, L>: Layout {
    const WHEN: Sense = Sense::Fixed;
    const CANCEL_WHEN: Sense = Sense::Fixed;
    const CANCEL_TO: Option<usize> = None;

    #[inline]
    fn priority() -> i32 {
        0
    }

    #[inline]
    fn when(_cx: &Context<'_, G, L>) -> bool {
        true
    }

    #[inline]
    fn cancel_when(_cx: &Context<'_, G, L>) -> bool {
        false
    }

    #[inline]
    fn weight(_cx: &Context<'_, G, L>) -> f32 {
        1.0
    }

    #[inline]
    fn cooldown(_cx: &Context<'_, G, L>) -> Option<i32> {
        None
    }

    #[inline]
    fn min_frames(_stats: &G::Stats) -> i32 {
        0
    }

    #[inline]
    fn uses(_stats: &G::Stats) -> i32 {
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
    const DELAY_END: u32 = Self::STARTS + P::HAS_USES as u32;
    const REMEMBERED: u32 = Self::DELAY_END + P::FIRST_DELAY.is_some() as u32;

    const IS_BUFFERED: bool = matches!(P::INTERRUPT, Interrupt::Buffered);
    const GROUP: Option<usize> = if let Timer::Group(group) = P::COOLDOWN { Some(group) } else { None };

    /// Enters the row in the ballot if it is ready and may start, or remembers it if it has to wait.
    #[inline]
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
            let obstacle = if remembered { None } else { Self::obstacle(at, cx) };
            cx.note(true, at, obstacle.map_or(Finding::Ready { remembered }, Finding::Blocked));
        }
        let waits = ballot.free > cx.now() && P::INTERRUPT != Interrupt::Forced;
        if !Self::competes(ballot) || (waits && !Self::IS_BUFFERED) {
            return;
        }
        if remembered || Self::obstacle(at, cx).is_none() {
            if waits {
                cx.remember(at, Self::REMEMBERED, 1);
            } else {
                // A remembered row stays ready even if its weight has since dropped to 0.
                let weight = P::weight(cx).max(f32::MIN_POSITIVE);
                ballot.enter(row, P::priority(), weight, || cx.draw(at.node));
            }
        }
    }

    /// `Some` if [`stand`](Self::stand) would do nothing.
    #[inline]
    pub(super) fn watch<G: Game, L>(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()>
    where
        P: Rules<G, L>,
    {
        if !Self::competes(&ballot) {
            return Some(());
        }
        if Self::is_remembered(at, cx) {
            watch.wake_at(ballot.free);
        } else if P::INTERRUPT == Interrupt::Yes {
            let mut trial = *watch;
            let blocked = Self::watch_obstacle(at, cx, &mut trial).is_some();
            watch.behind_lock(trial, blocked, ballot.free);
        } else {
            Self::watch_obstacle(at, cx, watch)?;
        }
        Some(())
    }

    #[inline]
    pub(super) fn forget<G: Game, L>(at: Place, cx: &mut Context<'_, G, L>) {
        if Self::IS_BUFFERED {
            cx.remember(at, Self::REMEMBERED, 0);
        }
    }

    #[inline]
    fn competes<G: Game, L>(ballot: &Ballot) -> bool
    where
        P: Rules<G, L>,
    {
        ballot.is_open_to(P::priority()) && (P::INTERRUPT != Interrupt::Never || ballot.running.is_none())
    }

    #[inline]
    fn is_remembered<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> bool {
        Self::IS_BUFFERED && cx.memory(at, Self::REMEMBERED) != 0
    }

    /// Why the row isn't ready.
    #[inline]
    fn obstacle<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> Option<Obstacle>
    where
        P: Rules<G, L>,
    {
        if let Some(obstacle) = Self::history(at, cx) {
            Some(obstacle)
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

    /// `Some` if the row isn't ready, for a reason that can be watched.
    #[inline]
    fn watch_obstacle<G: Game, L>(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()>
    where
        P: Rules<G, L>,
    {
        match Self::history(at, cx) {
            Some(Obstacle::Cooldown { until } | Obstacle::FirstDelay { until }) => watch.wake_at(until),
            Some(_) => {}
            None if !watched!(watch, P::WHEN, P::when(cx)) || watched!(watch, P::CANCEL_WHEN, P::cancel_when(cx)) => {}
            None => return None,
        }
        Some(())
    }

    /// What in the agent's past keeps the row from being ready.
    #[inline]
    fn history<G: Game, L>(at: Place, cx: &Context<'_, G, L>) -> Option<Obstacle>
    where
        P: Rules<G, L>,
    {
        let cooldown_end = match P::COOLDOWN {
            Timer::None => 0,
            Timer::Own => cx.memory(at, Self::COOLDOWN_END),
            Timer::Group(group) => G::group_timers(&cx.blackboard)[group],
        };
        if P::HAS_USES && cx.memory(at, Self::STARTS) >= count(P::uses(cx.stats)) {
            Some(Obstacle::Uses)
        } else if cx.now() < cooldown_end {
            Some(Obstacle::Cooldown { until: cooldown_end })
        } else if P::FIRST_DELAY.is_some() && cx.now() < cx.memory(at, Self::DELAY_END) {
            Some(Obstacle::FirstDelay { until: cx.memory(at, Self::DELAY_END) })
        } else {
            None
        }
    }

    #[inline]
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
        Since::new(cx.now())
    }
}

impl<G: Game, L, P: Rules<G, L>> Running<G, L> for Since<Row<P>> {
    #[inline]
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
    #[inline]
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

    #[inline]
    fn watch(run: Option<Self::Run>, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<Status> {
        S::watch(Some(run?.1), at.inside(&Self::SHAPE), cx, watch)
    }
}
