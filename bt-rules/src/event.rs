//! What a tick tells the game.

/// The runtime's `EventKind`, with indexes into the model. Recordings store this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    Start { action: usize },
    Mark { action: usize, frame: u32, mark: usize },
    Done { action: usize, frame: u32 },
    Fail { action: usize, frame: u32 },
    Cancel { action: usize, frame: u32 },
    Despawn,
    Speed { action: usize, percent: u16 },
    Sync { word: u16, bits: u32 },
}
