//! `bt balance --against`.

use std::process::Command;

use super::games::{ORC, with_tree};
use crate::{Desk, assert_mentions};

/// Copies `sheets` to `old`.
fn keep(desk: Desk) -> Desk {
    for (path, bytes) in desk.files("sheets") {
        desk.write(&format!("old/{}", path.display()), str::from_utf8(&bytes).unwrap());
    }
    desk
}

fn git(desk: &Desk, arguments: &str) -> Vec<u8> {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]).args(arguments.split(' '));
    let output = git.current_dir(desk.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

#[test]
fn it_shows_the_cells_the_figures_and_the_first_tick() {
    let desk = keep(Desk::with(&ORC));
    desk.edit("sheets/Actions.csv", "Slam,,20,", "Slam,,16,");
    let report = desk.prints("balance --against old");
    let lines = [
        "Against old: 1 change to the cells",
        "Actions.csv!C2 Slam frames 20 16\n",
        "Orc: the events differ in 1000 of 1000 fights\nfirst on tick 16 of scenarios/Orc.csv, seed 0",
        "was: Slam is playing (frame 16)\n now: Slam is done at frame 16, Slam starts",
        "length in seconds 2.43 2.03 -16.4%",
        "first on tick 8 of",
    ];
    assert_mentions(&report, &lines);
    assert!(!report.contains("hit marks 4"), "{report}");
    let csv = desk.prints("balance --against old --format csv");
    assert_mentions(
        &csv,
        &[",cell,Slam frames,Actions.csv!C2,20,16,,\n", "Orc,figure,length in seconds,,2.4333,2.0333,,\n"],
    );
}

#[test]
fn a_number_that_changes_no_event_still_moves_its_sums() {
    let desk = keep(Desk::with(&ORC));
    desk.edit("sheets/Actions.csv", ",50", ",60");
    desk.edit("sheets/Monsters.csv", "Cleave\n", "Cleave\nChief,Elite,300,,\n");
    let lines = [
        "Elite: the events differ in 0 of",
        "damage at hit 400 480 +20.0%",
        "The same fights as before: Orc\n",
        "Monsters.csv!A4 Chief (no row) id Chief, base Elite, max_hp 300\n",
        "Chief is not compared: the old sheets don't have it",
    ];
    assert_mentions(&desk.prints("balance --against old"), &lines);
}

#[test]
fn chance_alone_moves_no_figure() {
    let desk = Desk::with(&ORC);
    desk.write("sheets/Patterns.csv", "tree,id,weight,steps\nFight,A,1,attack\n,B,1,Flinch\n");
    let desk = keep(desk);
    let report =
        || desk.prints("balance --monster Orc --against old --fights 200 --ticks 100 --scenario old/scenarios/Orc.csv");
    desk.write("old/scenarios/Orc.csv", "tick\n0\n");
    // Other rows draw other numbers, with the same odds.
    desk.write("sheets/Patterns.csv", "tree,id,weight,when,steps\nFight,0,1,false,Die\n,A,1,,attack\n,B,1,,Flinch\n");
    assert_mentions(&report(), &["first on tick", "No figure moved by more than chance would."]);
    desk.edit("sheets/Patterns.csv", "A,1", "A,2");
    assert_mentions(&report(), &["pattern B: starts"]);
}

#[test]
fn a_row_put_into_a_tree_is_one_change() {
    let desk = keep(with_tree("T,0,Sequence,\n,1,Action,Jab\n,1,Action,Idle\n"));
    desk.edit("sheets/Trees.csv", "Sequence,\n", "Sequence,\n,1,Wait,3\n");
    assert_mentions(&desk.prints("balance --against old"), &["1 change to the cells", "Trees.csv!A3 T (no row)"]);
}

#[test]
fn a_git_revision_comes_with_its_clips_and_leaves_the_repository_alone() {
    let clip = |stop: f32| {
        format!(
            "AnimationClip:\n  m_SampleRate: 30\n  m_AnimationClipSettings:\n    m_StartTime: 0\n    m_StopTime: {stop}\n  m_Events: []\n"
        )
    };
    let desk = Desk::with(&ORC);
    desk.write("sheets/Actions.Clips.csv", "id,clip\nRoar,../Anim/Roar.anim\n");
    desk.edit("sheets/Patterns.csv", ",attack,", ",\"Roar, attack\",");
    desk.write("Anim/Roar.anim", &clip(0.5));
    ["init -q", "add .", "commit -qm First"].iter().for_each(|arguments| _ = git(&desk, arguments));
    desk.write("Anim/Roar.anim", &clip(1.0));
    desk.edit("sheets/Monsters.csv", "200", "250");
    git(&desk, "add sheets");

    let status = git(&desk, "status --porcelain");
    assert_mentions(&desk.prints("balance --against HEAD"), &["Elite max_hp 200 250", "first on tick 15 of"]);
    assert_eq!(git(&desk, "status --porcelain"), status);
    for unknown in ["--against nowhere", "--against=--empty"] {
        assert_mentions(&desk.says(2, &format!("balance {unknown}")), &["is no folder, nor a git revision"]);
    }
}
