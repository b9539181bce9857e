//! Finds the .NET SDK and drives it, offline.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{is_installed, output, scratch, skip_without};

/// C# 9 is what Unity compiles, and the analyzers are our linter.
const STRICT: [&str; 6] = [
    "-p:LangVersion=9",
    "-p:TreatWarningsAsErrors=true",
    "-p:EnableNETAnalyzers=true",
    "-p:AnalysisLevel=latest-recommended",
    "-p:GenerateDocumentationFile=true",
    "-p:UseAppHost=false",
];

/// Lets any installed .NET run a program that was compiled against .NET Standard.
const RUNTIME_CONFIG: &str = r#"{"runtimeOptions": {
    "rollForward": "LatestMajor",
    "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}
}}"#;

/// An installed SDK.
pub struct Dotnet {
    /// The newest SDK's folder.
    sdk: PathBuf,
}

impl Dotnet {
    /// The SDK on the PATH. Without one, says that `test` was skipped, or fails in CI.
    pub fn find(test: &str) -> Option<Self> {
        let sdks = command().arg("--list-sdks").output().map(|output| output.stdout).unwrap_or_default();
        let sdks = String::from_utf8_lossy(&sdks);
        let Some((version, folder)) = sdks.lines().last().and_then(|line| line.split_once(" [")) else {
            skip_without(".NET SDK", test);
            return None;
        };
        Some(Self { sdk: Path::new(folder.trim_end().trim_end_matches(']')).join(version) })
    }

    /// Builds a project, writing only under the target folder, and gives its assembly.
    pub fn build(&self, project: &Path) -> PathBuf {
        let name = project.file_stem().unwrap();
        let artifacts = scratch().join("dotnet").join(name);
        let config = artifacts.join("nuget.config");
        fs::create_dir_all(&artifacts).unwrap();
        fs::write(&config, "<configuration><packageSources><clear /></packageSources></configuration>").unwrap();
        let mut build = command();
        build.arg("build").arg(project).args(STRICT).args(["--disable-build-servers", "-maxcpucount:1"]);
        output(build.arg("--configfile").arg(config).arg("--artifacts-path").arg(&artifacts));
        let mut assembly = artifacts.join("bin").join(name).join("debug").join(name);
        assembly.as_mut_os_string().push(".dll");
        assembly
    }

    /// Compiles every C# file in a folder against .NET Standard alone, with the bare compiler.
    pub fn compile_library(&self, sources: &Path, assembly: &Path, options: &[&str]) {
        let option = |name: &str, path: &Path| format!("-{name}:{}", path.display());
        let mut compile = command();
        compile.current_dir(sources).arg(self.sdk.join("Roslyn/bincore/csc.dll"));
        compile.args(["-nologo", "-nostdlib", "-target:library", "-langversion:9", "-warn:9999", "-warnaserror"]);
        // The SDK has the references of 2.0, which 2.1 only adds to.
        compile.arg(option("reference", &self.sdk.join("ref/netstandard.dll")));
        compile.args([option("out", assembly), option("doc", &assembly.with_extension("xml"))]);
        output(compile.args(options).arg("-recurse:*.cs"));
    }

    /// Likewise, as a program for [`run_on_both`](Self::run_on_both). An option may name further files.
    pub fn compile_program(&self, sources: &Path, program: &Path, options: &[&str]) {
        self.compile_library(sources, program, &[&["-target:exe"], options].concat());
        fs::write(program.with_extension("runtimeconfig.json"), RUNTIME_CONFIG).unwrap();
    }

    /// What a program prints on .NET, and then on Mono, which is Unity's runtime.
    pub fn run_on_both(&self, program: &Path, arguments: &[&OsStr]) -> Vec<String> {
        let mut printed = vec![output(self.run(program).args(arguments))];
        if is_installed("mono") {
            printed.push(output(Command::new("mono").env("LC_ALL", "C.UTF-8").arg(program).args(arguments)));
        } else {
            skip_without("mono", &format!("a run of {}", program.display()));
        }
        printed
    }

    /// A command that runs an assembly.
    pub fn run(&self, assembly: &Path) -> Command {
        let mut run = command();
        run.arg(assembly);
        run
    }
}

fn command() -> Command {
    let mut dotnet = Command::new("dotnet");
    for switch in ["DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE"] {
        dotnet.env(switch, "true");
    }
    dotnet.env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false").env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "true");
    dotnet
}
