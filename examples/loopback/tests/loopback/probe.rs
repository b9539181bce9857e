//! Gives messages to the C# state machine.

use std::sync::LazyLock;

use bt_runtime::wire::{self, Record};
use generated::Game;
use support::probe::Probe;
pub use support::probe::hex;

pub fn tick(number: u64, records: &[Record<Game>]) -> Vec<u8> {
    let mut message = Vec::new();
    wire::write_tick(number, records.iter().copied(), &mut message);
    message
}

/// The server's hello and then `messages`, as `Probe.cs` takes them.
pub fn session(messages: &[Vec<u8>]) -> String {
    [wire::hello::<Game>()].iter().chain(messages).map(|message| hex(message)).collect::<Vec<_>>().join(" ")
}

/// For each session, what the state machine did and then `ok` or the error. `None` without an SDK.
pub fn play(test: &str, sessions: &[String]) -> Option<Vec<String>> {
    static PROBE: LazyLock<Option<Probe>> =
        LazyLock::new(|| Probe::compile("sample", "../../generated/client".as_ref()));
    Some(PROBE.as_ref()?.play(test, sessions))
}
