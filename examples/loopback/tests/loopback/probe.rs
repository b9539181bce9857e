//! Gives messages to the C# state machine.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bt_runtime::wire::{self, Record};
use generated::Game;

use crate::dotnet::{Dotnet, output};

pub fn tick(number: u64, records: &[Record<Game>]) -> Vec<u8> {
    let mut message = Vec::new();
    wire::write_tick(number, records.iter().copied(), &mut message);
    message
}

pub fn hex(message: &[u8]) -> String {
    message.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The server's hello and then `messages`, as `Probe.cs` takes them.
pub fn session(messages: &[Vec<u8>]) -> String {
    [wire::hello::<Game>()].iter().chain(messages).map(|message| hex(message)).collect::<Vec<_>>().join(" ")
}

/// For each session, what the state machine did and then `ok` or the error. `None` without an SDK.
pub fn play(test: &str, sessions: &[String]) -> Option<Vec<String>> {
    static PROBE: OnceLock<PathBuf> = OnceLock::new();
    let dotnet = Dotnet::find(test)?;
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/loopback/probe/Probe.csproj");
    let probe = PROBE.get_or_init(|| dotnet.build(&project));
    let input = probe.with_file_name(format!("{test}.txt"));
    std::fs::write(&input, sessions.join("\n") + "\n").unwrap();
    let outcomes: Vec<_> = output(dotnet.run(probe).arg(input)).lines().map(str::to_owned).collect();
    assert_eq!(outcomes.len(), sessions.len());
    Some(outcomes)
}
