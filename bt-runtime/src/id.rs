//! The identity of an agent.

/// Names one agent. A [`World`](crate::World) never gives the same id to two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AgentId {
    pub(crate) slot: u32,
    /// A world counts from 1, so the default id is never one of its agents.
    pub(crate) generation: u32,
}

impl AgentId {
    /// The id as a number, for a network or a database.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any number will do, such as an ECS entity's.
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}
