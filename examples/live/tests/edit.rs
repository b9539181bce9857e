//! A designer edits a cell in mid-fight, while the server and a C# client run.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use bt_codegen::{Diagnostics, Project};
use bt_live::recording::{Recording, Replay};
use bt_rules::interpreter::{Event, Output};
use support::dotnet::Dotnet;
use support::output;

/// Writes `edited.btp`, as `bt patch` would after `Slam` has been made quicker, and the client's new data.
fn edit(folder: &Path) {
    for (from, to, [old, new]) in [
        ("sheets", "sheets", ["Slam,40,30,,impact@25", "Slam,20,4,,impact@9"]),
        ("client/Resources/BtTables", "data", ["40", "20"]),
    ] {
        fs::create_dir(folder.join(to)).unwrap();
        for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
            fs::write(
                folder.join(to).join(file.file_name()),
                fs::read_to_string(file.path()).unwrap().replace(old, new),
            )
            .unwrap();
        }
    }
    let project = Project::load(&folder.join("sheets"), &mut Diagnostics::default());
    fs::write(folder.join("edited.btp"), bt_codegen::patch(&project)).unwrap();
}

fn replay(file: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for take in Recording::read(&fs::read(file).unwrap()).unwrap().takes {
        let (mut replay, name) = (Replay::new(&take), |action: usize| &take.model.actions[action].name);
        for (step, tick) in take.steps.iter().zip(take.world_tick..) {
            let mut out = Output::default();
            replay.step(step, &mut out, |_| ());
            lines.extend(out.events.iter().filter_map(|event| match *event {
                Event::Start { action } => Some(format!("{tick} start {} 0", name(action))),
                Event::Done { action, frame } => Some(format!("{tick} done {} {frame}", name(action))),
                Event::Cancel { action, frame } => Some(format!("{tick} cancel {} {frame}", name(action))),
                _ => None,
            }));
        }
    }
    lines
}

#[test]
fn the_fight_changes_with_no_restart_and_no_broken_lock() {
    let Some(dotnet) = Dotnet::find("the_fight_changes_with_no_restart_and_no_broken_lock") else { return };
    let (viewer, folder) = (dotnet.build("viewer/Viewer.csproj".as_ref()), tempfile::tempdir().unwrap());
    edit(folder.path());

    let mut server = Command::new(env!("CARGO_BIN_EXE_live"));
    server.args(["0", "fight.btr", "--paused"]).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = server.spawn().unwrap();
    server.stdin.take().unwrap().write_all(b"step 25\nreload fight.btr\nreload edited.btp\nwhy\nstep 75\n").unwrap();
    let mut log = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let greeting = log.next().unwrap();
    let seen = output(dotnet.run(&viewer).arg(greeting.rsplit(' ').next().unwrap()).arg(folder.path().join("data")));
    let (events, answers): (Vec<_>, Vec<_>) = log.partition(|line| line.starts_with(|it: char| it.is_ascii_digit()));
    assert!(server.wait().unwrap().success());

    // The first slam began under the old sheets, and holds the hit of tick 29 off until its frame 30.
    let slams = Vec::from_iter(events.iter().filter(|line| line.contains("Slam")));
    assert_eq!(slams, ["19 start Slam 0", "49 cancel Slam 30", "79 start Slam 0", "89 cancel Slam 10"]);
    assert_eq!(answers[0], "the patch is truncated or corrupt, or is no file from `bt patch`");
    assert_eq!(
        answers[1],
        "changed monsters: Golem; changed tables: Actions; interpreted: Golem; client data: changed"
    );
    assert!(answers[3].contains("locked until tick 49"), "{answers:#?}");

    let played = Vec::from_iter(seen.lines().filter_map(|line| line.split_once(" | ")));
    assert_eq!(Vec::from_iter(played.iter().map(|it| it.0)), events);
    assert!(
        played.contains(&("49 cancel Slam 30", "of 40, hp 575"))
            && played.contains(&("79 start Slam 0", "of 20, hp 575")),
        "{seen}"
    );
    assert_eq!(replay(&folder.path().join("fight.btr")), events);
}
