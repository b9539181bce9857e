//! Between the compiled types and the interpreter's.

use alloc::vec::Vec;

use bt_rules::interpreter::{self, Event, Program, RustSizes, Word};
use bt_rules::model::{self, Tree, Type};

use crate::brain::Brain;
use crate::node::Plain;
use crate::patchable::RustTreeType;
use crate::roster::{Inspector, RootTree};
use crate::variable::{Assignment, Write};
use crate::{EventKind, Named, Roster};

pub fn interpreted_event<G: Roster>(event: EventKind<G>) -> Event {
    match event {
        EventKind::Start { action } => Event::Start { action: action.index() },
        EventKind::Mark { action, frame, mark } => Event::Mark { action: action.index(), frame, mark: mark.index() },
        EventKind::Done { action, frame } => Event::Done { action: action.index(), frame },
        EventKind::Fail { action, frame } => Event::Fail { action: action.index(), frame },
        EventKind::Cancel { action, frame } => Event::Cancel { action: action.index(), frame },
        EventKind::Despawn => Event::Despawn,
        EventKind::Speed { action, percent } => Event::Speed { action: action.index(), percent },
        EventKind::Sync { word, bits } => Event::Sync { word, bits },
    }
}

pub fn compiled_write(write: interpreter::Write) -> Write {
    let how = match write.how {
        model::Assignment::Set => Assignment::Set,
        model::Assignment::Add => Assignment::Add,
        model::Assignment::Subtract => Assignment::Subtract,
    };
    Write { variable: write.variable, how, value: write.value.into() }
}

pub fn interpreted_write(write: Write, types: &[Type]) -> interpreter::Write {
    let how = match write.how {
        Assignment::Set => model::Assignment::Set,
        Assignment::Add => model::Assignment::Add,
        Assignment::Subtract => model::Assignment::Subtract,
    };
    interpreter::Write { variable: write.variable, how, value: Word::from(write.value).constant(types[write.variable]) }
}

/// Replaces `bytes`, whose room is used again for each of many agents.
pub fn save_brain<G: Roster>(brain: &G::AnyBrain, bytes: &mut Vec<u8>) {
    struct Save<'a>(&'a mut Vec<u8>);

    impl Inspector for Save<'_> {
        type Output = ();

        fn inspect<T: RootTree>(self, brain: &mut Brain<T>) {
            brain.run.save(self.0);
            brain.memory.as_ref().iter().for_each(|word| word.save(self.0));
        }
    }
    bytes.clear();
    G::inspect(&mut { *brain }, Save(bytes));
}

pub fn load_brain<G: Roster>(monster: G::Monster, bytes: &[u8]) -> Option<G::AnyBrain> {
    struct Load<'a>(&'a [u8]);

    impl Inspector for Load<'_> {
        type Output = Option<()>;

        fn inspect<T: RootTree>(self, brain: &mut Brain<T>) -> Option<()> {
            Brain::load(self.0).map(|loaded| *brain = loaded)
        }
    }
    let mut brain = G::brain(monster);
    G::inspect(&mut brain, Load(bytes)).map(|()| brain)
}

/// The trees that a game has written in Rust.
pub struct RustTrees(&'static [RustTreeType]);

impl RustTrees {
    pub fn of<G: Roster>() -> Self {
        Self(G::RUST_TREES)
    }

    pub fn find(&self, tree: &Tree) -> &'static RustTreeType {
        self.0.iter().find(|it| it.name == tree.name).expect("a patch with a new Rust tree is refused")
    }

    /// About the most that their runs add to the bytes of a brain.
    pub fn longest(&self, program: &Program) -> usize {
        program.rust_trees().map(|tree| self.find(tree).run_size).sum()
    }
}

impl RustSizes for RustTrees {
    fn words(&self, tree: &Tree) -> usize {
        self.find(tree).shape.words()
    }

    fn run(&self, tree: &Tree, bytes: &[u8]) -> Option<usize> {
        let mut rest = bytes;
        (self.find(tree).read_run)(&mut rest, &mut |_, _, _| ()).map(|()| bytes.len() - rest.len())
    }
}
