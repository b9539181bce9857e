//! Version 2, reloads, recordings and `why` from C and from C#.

use std::fs;
use std::path::{Path, PathBuf};

use bt_live::recording::Recording;
use support::dotnet::Dotnet;
use support::{linking, output};

use crate::fight::replay;
use crate::sheets::Sheets;

/// A patch that fits, one that needs a build, and where the host saves its recording.
fn files(host: &str) -> [PathBuf; 3] {
    let files = ["fits.btp", "misfit.btp", "saved.btr"]
        .map(|it| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{host}-{it}")));
    fs::write(&files[0], Sheets::of("after").patch()).unwrap();
    fs::write(&files[1], Sheets::of("after").with("Die,8,8", "Sit,1,,,,,,,,,,,0\nDie,8,8").patch()).unwrap();
    files
}

fn assert_replays(file: &Path) {
    let recording = Recording::read(&fs::read(file).unwrap()).unwrap();
    let lines = Vec::from_iter(replay(&recording).into_iter().map(|line| format!("{} {}", line.tick, line.text)));
    assert_eq!((recording.takes.len(), recording.cut), (2, false));
    assert_eq!(lines[..4], ["0 sync 1 7", "0 sync 2 1", "0 start Slam 0", "10 mark Slam 10 impact"]);
}

#[test]
fn from_c() {
    let Some(mut gcc) = linking::compiler("gcc", "from_c") else { return };
    let (program, files) = (linking::link(gcc.args(["-std=c99", "tests/live/hosts/live.c"]), "live"), files("c"));
    assert_eq!(output(linking::run(&program).args(&files)).trim(), "ok");
    assert_replays(&files[2]);
}

#[test]
fn from_csharp() {
    let Some(dotnet) = Dotnet::find("from_csharp") else { return };
    let (program, files) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("Live.exe"), files("csharp"));
    let sources =
        ["native/csharp", "client"].map(|it| format!("-recurse:{}/*.cs", fs::canonicalize(it).unwrap().display()));
    dotnet.compile_program("tests/live/hosts/csharp".as_ref(), &program, &[&sources[0], &sources[1]]);
    let printed = output(linking::with_library(&mut dotnet.run(&program)).args(&files).arg("client/Resources"));
    assert_eq!(printed.trim(), "ok");
    assert_replays(&files[2]);
}
