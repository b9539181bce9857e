//! One agent's state in one tree, and the tick of a root.

use alloc::vec::Vec;
use core::any::TypeId;

use bt_macros::inlined;
use bt_rules::timing::Speed;

use crate::node::{Behavior, Memory, Node, Nothing, Outcome, Place, Plain, Running, Tick};
use crate::watch::Watch;
use crate::{Context, EventKind, Game, Status};

/// Whether a tick that nobody traces is compiled with tracing all the same. In a debug build that spares compiling
/// every tree a second time for the simulator.
pub(crate) const TRACED_ANYWAY: bool = cfg!(debug_assertions);

/// A derived struct without generic parameters, which can be the root of a tree.
pub trait Root: Behavior<Memory: Memory> {}

impl<T: Behavior<Memory: Memory>> Root for T {}

/// All that an agent knows about the tree `T`.
pub struct Brain<T: Root> {
    pub(crate) run: Option<<T as Node>::Run>,
    pub(crate) memory: T::Memory,
}

impl<T: Root> Copy for Brain<T> {}

impl<T: Root> Clone for Brain<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Root> Brain<T> {
    /// Before the first tick.
    pub const NEW: Self = Self { run: None, memory: T::Memory::BLANK };

    /// Lends the memory to a context, and gives the run to go with it.
    #[inlined]
    pub(crate) fn bind<'a, G: Game, L>(&'a mut self, cx: &mut Context<'a, G, L>) -> BoundBrain<'a, T> {
        (cx.memory, cx.root) = (self.memory.as_mut(), const { &<T as Node>::SHAPE });
        BoundBrain { run: &mut self.run }
    }

    /// Gives each running action, with its first tick and its speed.
    pub(crate) fn each_action<G: Game, L>(&self, found: &mut dyn FnMut(G::Action, u32, Speed))
    where
        T: Tick<G, L>,
    {
        Running::<G, L>::each_action(self.run, found);
    }

    /// The same without knowing the leaves' type, and so with the action's own type for its name.
    pub(crate) fn plays(&self, found: &mut dyn FnMut(TypeId, u32, Speed)) {
        self.run.plays(found);
    }

    /// The key of each word of memory, given those of the words outside trees written in Rust.
    #[cfg(feature = "serde")]
    pub(crate) fn memory_keys(sheet_keys: &[u64]) -> Vec<Option<u64>> {
        let (mut words, mut keys) = (Vec::new(), sheet_keys.iter().copied());
        <T as Node>::SHAPE.words_in_rust(&mut words);
        words.into_iter().map(|in_rust| if in_rust { None } else { keys.next() }).collect()
    }

    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(crate) fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.run.save(&mut bytes);
        self.memory.as_ref().iter().for_each(|word| word.save(&mut bytes));
        bytes
    }

    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(crate) fn load(mut bytes: &[u8]) -> Option<Self> {
        let mut brain = Self { run: Plain::load(&mut bytes)?, ..Self::NEW };
        for word in brain.memory.as_mut() {
            *word = u32::load(&mut bytes)?;
        }
        bytes.is_empty().then_some(brain)
    }
}

/// A brain whose memory is in a context.
pub(crate) struct BoundBrain<'a, T: Root> {
    run: &'a mut Option<<T as Node>::Run>,
}

impl<T: Root> BoundBrain<'_, T> {
    /// A whole tick. It leaves the context as the next tick finds it, but for what the game writes meanwhile.
    #[inlined]
    pub fn tick<G: Game, L, const TRACED: bool>(&mut self, cx: &mut Context<'_, G, L>) -> Status
    where
        T: Tick<G, L>,
    {
        G::each_tick(cx);
        if const { !TRACED } && self.tick_if_quiet(cx) { Status::Running } else { self.tick_tree::<G, L, TRACED>(cx) }
    }

    /// [`tick_tree`](Self::tick_tree) if it surely emits nothing and leaves the run as it is, as on most ticks.
    /// Otherwise it does nothing. Only a sheet's tree can tell.
    #[inlined]
    pub fn tick_if_quiet<G: Game, L>(&mut self, cx: &mut Context<'_, G, L>) -> bool
    where
        T: Tick<G, L>,
    {
        if const { T::TREE.is_none() } {
            return false;
        }
        let Some(run) = *self.run else { return false };
        let mut watch = Watch::for_this_tick();
        T::watch(run, Place::ROOT, cx, &mut watch);
        if (watch.alarm <= cx.now()) | G::needs_sync(&cx.blackboard) {
            return false;
        }
        run.repeat_effects(cx);
        self.end_tick(cx);
        true
    }

    /// What follows `each_tick` in a tick.
    #[inlined]
    pub fn tick_tree<G: Game, L, const TRACED: bool>(&mut self, cx: &mut Context<'_, G, L>) -> Status
    where
        T: Tick<G, L>,
    {
        if const { T::SHAPE.has_delays() } && cx.now() == 0 {
            cx.reset_all();
        }
        let (before, first_event) = (cx.blackboard, cx.out.events.len());
        let outcome = if const { T::SHAPE.is_large() } {
            T::tick(*self.run, Place::ROOT, cx, &mut Nothing::<TRACED, true>)
        } else {
            T::tick(*self.run, Place::ROOT, cx, &mut Nothing::<TRACED, false>)
        };
        *self.run = if let Outcome::Running(run) = outcome { Some(run) } else { None };
        if cx.despawning {
            self.despawn(cx);
        }
        G::share_changes(&before, cx);
        G::sync(first_event, cx);
        self.end_tick(cx);
        outcome.status()
    }

    #[inlined]
    fn end_tick<G: Game, L>(&self, cx: &mut Context<'_, G, L>)
    where
        T: Tick<G, L>,
    {
        G::settle(&mut cx.blackboard, cx.stats);
        cx.header.now = cx.now().wrapping_add(1);
        if G::HAS_FLAGS {
            let flags = self.run.flags(cx);
            G::set_flags(&mut cx.blackboard, flags);
        }
    }

    /// What has to happen before a later tick can change anything.
    #[inlined]
    pub fn watch<G: Game, L>(&self, cx: &Context<'_, G, L>, was_running: bool) -> Watch
    where
        T: Tick<G, L>,
    {
        let mut watch = Watch::new();
        match *self.run {
            Some(run) => T::watch(run, Place::ROOT, cx, &mut watch),
            // A root that has just finished nearly always starts again.
            None if was_running => watch.stay_awake(),
            None => {
                let forecast = T::forecast(Place::ROOT, cx, &mut watch, true);
                watch.wake_at_if(!(forecast.succeeds | forecast.fails), 0);
            }
        }
        watch
    }

    #[inlined]
    pub fn despawn<G: Game, L>(&mut self, cx: &mut Context<'_, G, L>)
    where
        T: Tick<G, L>,
    {
        self.run.take().halt(cx);
        cx.despawning = true;
        cx.emit(EventKind::Despawn);
    }
}
