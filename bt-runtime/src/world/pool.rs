//! All the agents of one kind of monster, which share a tree and its stats.

use super::chunk::Chunk;
use super::packs::Packs;
use super::storage::{Span, Storage};
use crate::{AgentId, Roster};

/// The agents of one kind of monster in a [`World`](crate::World), for reading and writing their blackboards all at once.
///
/// They are in the order of [`ids`](Self::ids): as spawned, except that the last takes the place of one that leaves.
pub struct Pool<'a, G: Roster> {
    pub(super) storage: &'a mut Storage<G>,
    pub(super) packs: &'a mut Packs<G>,
    pub(super) span: Span,
}

impl<G: Roster> Pool<'_, G> {
    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.span.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Their ids.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.agents().map(|(chunk, index)| chunk.id(index))
    }

    /// Copies of their variables.
    pub fn blackboards(&self) -> impl Iterator<Item = G::Blackboard> {
        self.agents().map(|(chunk, index)| {
            let mut blackboard = chunk.blackboard(index);
            self.packs.read(|| chunk.id(index).slot, &mut blackboard);
            blackboard
        })
    }

    /// Calls `change` with each agent's position and blackboard. Where it has no calls or bounds checks, the compiler
    /// turns this into vector instructions on just the columns that it touches.
    #[inline]
    pub fn update(&mut self, mut change: impl FnMut(usize, &mut G::Blackboard)) {
        let Self { storage, packs, span } = self;
        packs.distribute(storage);
        for (position, indexes, before) in span.parts() {
            let (chunk, first) = (storage.at_mut(position), indexes.start);
            let done = chunk.columns.as_mut().map_or(0, |columns| {
                columns.edit_full_blocks(
                    #[inline(always)]
                    |index, slot, blackboard| {
                        packs.edit(
                            slot,
                            blackboard,
                            #[inline(always)]
                            |it| change(before + index, it),
                        );
                    },
                )
            });
            for index in indexes.skip(done) {
                let slot = chunk.id(index).slot;
                chunk.edit(
                    index,
                    #[inline(always)]
                    |blackboard| packs.edit(|| slot, blackboard, |it| change(before + index - first, it)),
                );
            }
        }
    }

    /// Writes one variable of every agent: `pool.write(&distances, |blackboard| &mut blackboard.distance)`.
    ///
    /// # Panics
    ///
    /// If there isn't exactly one value for each agent.
    #[inline]
    pub fn write<T: Copy>(&mut self, values: &[T], variable: impl Fn(&mut G::Blackboard) -> &mut T) {
        assert_eq!(values.len(), self.len(), "a pool takes one value for each of its agents");
        self.update(|index, blackboard| *variable(blackboard) = values[index]);
    }

    fn agents(&self) -> impl Iterator<Item = (&Chunk<G>, usize)> {
        self.span.parts().flat_map(|(position, indexes, _)| {
            let chunk = self.storage.at(position);
            indexes.map(move |index| (chunk, index))
        })
    }
}
