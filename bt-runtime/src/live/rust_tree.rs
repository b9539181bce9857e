//! Plays a tree that is written in Rust as a node of an interpreted one.

use alloc::vec::Vec;

use bt_live::recording::{Effect, Question, Reply};
use bt_rules::interpreter::{RustTree, TreeCall};

use super::Sheets;
use super::board::Board;
use super::caller::Caller;
use super::convert::{interpreted_event, interpreted_write};
use crate::node::{Outcome, Place, Plain, Replaced, Running, Sealed, Tick};
use crate::patchable::TreeVisitor;
use crate::{Context, Events, Playable, Roster, Status};

pub fn call<G: Playable<L>, L, const R: bool>(tree: &mut RustTree<Board<G>, Caller<G, L, R>>) -> Status {
    let program = tree.parts().1.program;
    G::rust_tree(&program.model.trees[tree.index].name, Call(tree)).expect("a patch with a new Rust tree is refused")
}

struct Call<'r, 't, 'a, 'b, 'c, G: Roster, L, const R: bool>(
    &'r mut RustTree<'t, 'a, Board<'b, G>, Caller<'c, G, L, R>>,
);

impl<G: Playable<L>, L, const R: bool> TreeVisitor<G, L> for Call<'_, '_, '_, '_, '_, G, L, R> {
    type Output = Status;

    fn visit<T: Tick<G, L>>(mut self) -> Status {
        let (mut out, mut memory) = (Events::new(), self.0.memory().to_vec());
        let (caller, turn) = self.0.parts();
        let (trees, mut cx) = (&turn.program.model.trees, caller.context(turn, &mut out));
        (cx.memory, cx.root) = (&mut memory, const { &T::SHAPE });

        let is_running = !matches!(self.0.call, TreeCall::Tick { frame: 0 } | TreeCall::Reset(_));
        let run = T::Run::load(&mut &*self.0.run.bytes).filter(|_| is_running);
        let (mut status, mut lock, mut flags) = (Status::Running, None, None);
        match self.0.call {
            TreeCall::Tick { .. } => {
                let outcome = T::tick(run, Place { node: self.0.node as u32, word: 0 }, &mut cx, &mut self);
                status = outcome.status();
                if let Outcome::Running(run) = outcome {
                    self.0.run.bytes.clear();
                    run.save(&mut self.0.run.bytes);
                    lock = Some(run.locked_until(&cx));
                    cx.header.now = cx.now().wrapping_add(1);
                    flags = G::HAS_FLAGS.then(|| run.flags(&cx));
                }
            }
            TreeCall::Halt => run.halt(&mut cx),
            TreeCall::Lock => lock = Some(run.locked_until(&cx)),
            TreeCall::Reset(None) => cx.reset_all(),
            TreeCall::Reset(Some(tree)) => {
                if let Some(number) = Sheets::<G>::built().model.trees.iter().position(|it| it.name == trees[tree].name)
                {
                    cx.reset(number as u32);
                }
            }
        }
        self.take_back(&mut cx, lock, flags, status.into());
        status
    }
}

impl<G: Playable<L>, L, const R: bool> Call<'_, '_, '_, '_, '_, G, L, R> {
    /// Brings the interpreter up to date with the compiled context.
    fn take_back(&mut self, cx: &mut Context<G, L>, lock: Option<u32>, flags: Option<u64>, reply: Reply) {
        let (_, turn) = self.0.parts();
        let (types, mut effects) = (&turn.variables.fields.types, Caller::<G, L, R>::take_back(turn, cx));
        let events = cx.out.events.iter().map(|event| interpreted_event(event.kind));
        let writes = cx.out.writes.iter().map(|&(_, write)| interpreted_write(write, types));
        if R {
            effects.extend(events.clone().map(Effect::Event).chain(writes.clone().map(Effect::Share)));
            effects.extend(lock.map(Effect::LockedUntil).into_iter().chain(flags.map(Effect::Flags)));
        }
        self.0.out().events.extend(events);
        self.0.out().writes.extend(writes);
        cx.out.events.clear();
        cx.out.writes.clear();
        self.0.run.locked_until = lock.unwrap_or(self.0.run.locked_until);
        self.0.run.flags = flags.unwrap_or(self.0.run.flags);
        self.0.memory().copy_from_slice(cx.memory);
        let (question, index) = (Question::of_tree(self.0.call), self.0.index);
        self.0.parts().0.record(question, index, effects, reply);
    }
}

impl<G: Roster, L, const R: bool> Sealed for Call<'_, '_, '_, '_, '_, G, L, R> {}

impl<G: Playable<L>, L, const R: bool> Replaced<G, L> for Call<'_, '_, '_, '_, '_, G, L, R> {
    const TRACED: bool = false;
    const IN_LARGE_TREE: bool = false;

    fn halt(&mut self, cx: &mut Context<'_, G, L>) {
        self.take_back(cx, None, None, Reply::Replacing);
        self.0.halt_replaced();
        let (_, turn) = self.0.parts();
        (cx.blackboard, cx.despawning) = (*turn.variables.blackboard, turn.despawning);
        cx.memory.copy_from_slice(self.0.memory());
    }
}

/// Lists the actions that a tree plays, from the bytes of its run: each with the tick of its start, and its speed.
pub struct ListActions<'a>(pub &'a [u8]);

impl<G: Roster, L> TreeVisitor<G, L> for ListActions<'_> {
    type Output = Vec<(G::Action, u32, u16)>;

    fn visit<T: Tick<G, L>>(mut self) -> Self::Output {
        let mut found = Vec::new();
        Running::<G, L>::each_action(T::Run::load(&mut self.0), &mut |action, since, speed| {
            found.push((action, since, speed.percent()));
        });
        found
    }
}
