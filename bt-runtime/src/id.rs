//! The identity of an agent.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use bt_rules::random::mix;

/// Names one agent. A [`World`](crate::World) never gives the same id to two, and refuses the ids of a world with
/// another seed.
///
/// It is compared, displayed and serialized as its [`to_bits`](Self::to_bits), which don't say what world it is from.
#[derive(Clone, Copy, Default)]
#[repr(C)] // `matches` reads the last two fields as one.
pub struct AgentId {
    pub(crate) slot: u32,
    /// A world counts from 1, so the default id is never one of its agents.
    pub(crate) generation: u32,
    pub(crate) issuer: Issuer,
}

/// Tells the ids of one world from those of another. It follows from the seed, so that a replay takes the same ids.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Issuer(u32);

impl Issuer {
    pub const UNKNOWN: Self = Self(0);

    /// Seeds that count up get issuers that do. The high half is hashed, since it often counts too.
    pub fn new(seed: u64) -> Self {
        let number = (mix(0, seed >> 32) >> 1) + u64::from(seed as u32);
        Self((number % u64::from(u32::MAX)) as u32 + 1)
    }
}

impl AgentId {
    /// The id as a number, for a network or a database.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any number will do, such as an ECS entity's.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32, issuer: Issuer::UNKNOWN }
    }

    /// Whether it has this generation, and may be from this issuer. One comparison mostly tells.
    #[inline]
    pub(crate) fn matches(self, generation: u32, issuer: Issuer) -> bool {
        #[cold]
        #[inline]
        fn either_is_unknown(a: Issuer, b: Issuer) -> bool {
            a == Issuer::UNKNOWN || b == Issuer::UNKNOWN
        }
        let both = |generation, issuer: Issuer| u64::from(issuer.0) << 32 | u64::from(generation);
        both(self.generation, self.issuer) == both(generation, issuer)
            || either_is_unknown(self.issuer, issuer) && self.generation == generation
    }
}

impl Eq for AgentId {}

impl PartialEq for AgentId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl Ord for AgentId {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl PartialOrd for AgentId {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for AgentId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.generation, self.slot).hash(state);
    }
}

impl fmt::Debug for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AgentId").field("generation", &self.generation).field("slot", &self.slot).finish()
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_bits().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for AgentId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for AgentId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}
