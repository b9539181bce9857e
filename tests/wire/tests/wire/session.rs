//! Messages for the C# state machine.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bt_runtime::wire::{self, Record};
use support::probe::{Probe, hex};
use wire_tests::Game;

pub fn package() -> PathBuf {
    Path::new(env!("OUT_DIR")).join("client")
}

pub fn hello() -> String {
    hex(&wire::hello::<Game>())
}

pub fn message(tick: u64, records: impl IntoIterator<Item: Into<Record<Game>>>) -> Vec<u8> {
    let mut message = Vec::new();
    wire::write_tick(tick, records, &mut message);
    message
}

/// What the state machine does in each session. `None` without an SDK.
pub fn play(test: &str, sessions: &[String]) -> Option<Vec<String>> {
    static PROBE: LazyLock<Option<Probe>> = LazyLock::new(|| Probe::compile("wire", &package()));
    Some(PROBE.as_ref()?.play(test, sessions))
}

pub fn check<const N: usize>(test: &str, cases: [(String, &str); N]) {
    let (sessions, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    if let Some(outcomes) = play(test, &sessions) {
        assert_eq!(outcomes, expected);
    }
}
