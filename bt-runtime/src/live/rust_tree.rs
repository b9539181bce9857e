//! Plays a tree that is written in Rust as a node of an interpreted one.

use alloc::vec::Vec;

use bt_live::recording::{Effect, Question, Reply};
use bt_rules::interpreter::{Host, RustTree, TreeCall};

use super::caller::Caller;
use super::convert::{interpreted_event, interpreted_write};
use crate::node::{Outcome, Place, Plain, Replaced, Running, Sealed, Tick};
use crate::patchable::TreeVisitor;
use crate::variable::Value;
use crate::{Context, Events, Playable, Roster, Status};

pub fn call<'c, G: Playable<L>, L, const R: bool>(tree: &mut RustTree<Caller<'c, G, L, R>>) -> Status
where
    Caller<'c, G, L, R>: Host,
{
    let model = tree.parts().1.model;
    G::rust_tree(&model.trees[tree.index].name, Call(tree)).expect("a patch with a new Rust tree is refused")
}

struct Call<'r, 't, 'a, 'c, G: Roster, L, const R: bool>(&'r mut RustTree<'t, 'a, Caller<'c, G, L, R>>);

impl<'c, G: Roster, L, const R: bool> TreeVisitor<G, L> for Call<'_, '_, '_, 'c, G, L, R>
where
    Caller<'c, G, L, R>: Host,
{
    type Output = Status;

    fn visit<T: Tick<G, L>>(mut self) -> Status {
        let (mut out, mut memory) = (Events::new(), alloc::vec![0; T::SHAPE.words()]);
        let (caller, cx) = self.0.parts();
        let mut cx = caller.context(cx, &mut out);
        (cx.memory, cx.root) = (&mut memory, const { &T::SHAPE });
        self.lend(&mut cx);

        let is_running = !matches!(self.0.call, TreeCall::Tick { frame: 0 } | TreeCall::Reset(_));
        let run = T::Run::load(&mut &*self.0.run.bytes).filter(|_| is_running);
        let (mut status, mut results) = (Status::Running, Vec::new());
        match self.0.call {
            TreeCall::Tick { .. } => {
                let outcome = T::tick(run, Place { node: self.0.node as u32, word: 0 }, &mut cx, &mut self);
                status = outcome.status();
                if let Outcome::Running(run) = outcome {
                    self.0.run.bytes.clear();
                    run.save(&mut self.0.run.bytes);
                    results.push(Effect::LockedUntil(run.locked_until(&cx)));
                    cx.header.now = cx.now().wrapping_add(1);
                    results.extend(G::HAS_FLAGS.then(|| Effect::Flags(run.flags(&cx))));
                }
            }
            TreeCall::Halt => run.halt(&mut cx),
            TreeCall::Lock => results.push(Effect::LockedUntil(run.locked_until(&cx))),
            TreeCall::Reset(None) => cx.reset_all(),
            TreeCall::Reset(Some(tree)) => {
                let (caller, now) = self.0.parts();
                let built = &caller.sheets.of_build().model.trees;
                if let Some(number) = built.iter().position(|it| it.name == now.model.trees[tree].name) {
                    cx.reset(number as u32);
                }
            }
        }
        self.take_back(&mut cx, results, status.into());
        status
    }
}

impl<'c, G: Roster, L, const R: bool> Call<'_, '_, '_, 'c, G, L, R>
where
    Caller<'c, G, L, R>: Host,
{
    /// Brings the compiled context up to date with the interpreter.
    fn lend(&mut self, cx: &mut Context<'_, G, L>) {
        for (group, number) in self.0.parts().0.sheets.fields.compiled_groups() {
            let until = Value::Int(self.0.cooldown_groups()[group].cast_signed());
            G::set(self.0.parts().0.blackboard, number, until);
        }
        let (caller, now) = self.0.parts();
        caller.sheets.fields.store_variables::<G>(now.variables(), caller.blackboard);
        (cx.blackboard, cx.despawning) = (*caller.blackboard, now.despawning);
        self.0.memory().resize(cx.memory.len(), 0);
        cx.memory.copy_from_slice(self.0.memory());
    }

    /// The reverse, by way of the effects that a replay applies.
    fn take_back(&mut self, cx: &mut Context<'_, G, L>, results: Vec<Effect>, reply: Reply) {
        let (caller, before) = self.0.parts();
        let (fields, mut effects) = (&caller.sheets.fields, caller.effects(before, cx));
        for (group, number) in fields.compiled_groups() {
            if let Some(Value::Int(until)) = G::get(&cx.blackboard, number)
                && G::get(caller.blackboard, number) != Some(Value::Int(until))
            {
                effects.push(Effect::CooldownGroup { group, until: until.cast_unsigned() });
            }
        }
        *caller.blackboard = cx.blackboard;
        effects.extend(cx.out.events.drain(..).map(|event| Effect::Event(interpreted_event(event.kind))));
        effects.extend(cx.out.writes.drain(..).map(|(_, it)| Effect::Share(interpreted_write(it, &fields.types))));
        effects.extend(results);
        effects.iter().for_each(|effect| effect.apply_to_tree(self.0));
        self.0.memory().copy_from_slice(cx.memory);
        let (question, index) = (Question::of_tree(self.0.call), self.0.index);
        self.0.parts().0.record(question, index, effects, reply);
    }
}

impl<G: Roster, L, const R: bool> Sealed for Call<'_, '_, '_, '_, G, L, R> {}

impl<'c, G: Roster, L, const R: bool> Replaced<G, L> for Call<'_, '_, '_, 'c, G, L, R>
where
    Caller<'c, G, L, R>: Host,
{
    const TRACED: bool = false;
    const IN_LARGE_TREE: bool = false;

    fn halt(&mut self, cx: &mut Context<'_, G, L>) {
        self.take_back(cx, Vec::new(), Reply::Replacing);
        self.0.halt_replaced();
        self.lend(cx);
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
