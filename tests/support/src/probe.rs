//! Gives messages to the state machine of a generated package, compiled as Unity does but against stand-ins.

use std::fs;
use std::path::{Path, PathBuf};

use crate::dotnet::Dotnet;
use crate::process::scratch;

/// `csharp/Probe.cs`, compiled with one package.
pub struct Probe {
    dotnet: Dotnet,
    program: PathBuf,
    resources: PathBuf,
}

impl Probe {
    /// `name` keeps the probes of different games apart. `None` without an SDK.
    pub fn compile(name: &str, package: &Path) -> Option<Self> {
        let (dotnet, package) = (Dotnet::find(name)?, package.canonicalize().unwrap());
        let program = scratch().join(format!("{name}-probe.exe"));
        let sources = format!("-recurse:{}", Path::new(env!("CARGO_MANIFEST_DIR")).join("csharp/*.cs").display());
        dotnet.compile_program(&package, &program, &["-define:UNITY_5_3_OR_NEWER;BT_UNITY_ANIMATION", &sources]);
        Some(Self { dotnet, program, resources: package.join("Resources") })
    }

    /// For each session, what the state machine did and then `ok` or the error. .NET and Mono must agree.
    pub fn play(&self, test: &str, sessions: &[String]) -> Vec<String> {
        let input = self.program.with_extension(format!("{test}.txt"));
        fs::write(&input, sessions.join("\n") + "\n").unwrap();
        let printed = self.dotnet.run_on_both(&self.program, &[self.resources.as_ref(), input.as_ref()]);
        assert_eq!(printed.first(), printed.last());
        let outcomes: Vec<_> = printed[0].lines().map(str::to_owned).collect();
        assert_eq!(outcomes.len(), sessions.len());
        outcomes
    }
}

/// A message as a word of a session.
pub fn hex(message: &[u8]) -> String {
    message.iter().map(|byte| format!("{byte:02x}")).collect()
}
