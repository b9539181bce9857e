//! What `Config::build` writes and tells Cargo. `.ci/outside` tries it under Cargo itself.

use std::env;
use std::process::Command;

use crate::{BAD_ITEMS, Desk, ITEMS, assert_mentions};

/// Runs this test binary again as a build script, and gives what it printed.
fn build(desk: &Desk, out_dir: &str, client: Option<&str>) -> String {
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["--exact", "build_script::as_a_build_script", "--ignored", "--nocapture", "--quiet"]);
    script.current_dir(&desk.0).env("OUT_DIR", desk.path(out_dir)).envs(client.map(|it| ("CLIENT", it)));
    let output = script.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "the other tests run it as their build script"]
fn as_a_build_script() {
    let config = bt_codegen::Config::new("sheets");
    env::var_os("CLIENT").into_iter().fold(config, bt_codegen::Config::client).build();
}

#[test]
fn the_client_is_opt_in() {
    let desk = Desk::with(&[("sheets/Items.csv", ITEMS)]);
    assert_mentions(&build(&desk, "target", None), &["cargo::rerun-if-changed=sheets\n"]);
    assert!(desk.path("target/bt/sheets.rs").exists());
    assert!(desk.files("").keys().all(|path| path.starts_with("sheets") || path.starts_with("target/bt")));

    build(&desk, "target", Some("client"));
    assert!(desk.path("client/package.json").exists());
}

#[test]
fn errors_go_to_cargo_and_nothing_is_written() {
    let desk = Desk::with(&[("sheets/Items.csv", &format!("{BAD_ITEMS}3,\"x\ncargo::rustc-cfg=y\"\n"))]);
    let printed = build(&desk, "target", Some("client"));
    let errors: String = printed.lines().filter(|line| line.starts_with("cargo::error=")).collect();
    assert_mentions(&errors, &["B3", "twenty", "B4"]);
    assert!(!printed.contains("\ncargo::rustc-cfg"));
    assert_eq!(desk.files("").len(), 1);
}

#[test]
fn warnings_go_to_cargo_and_the_build_goes_on() {
    let desk = Desk::with(&[("sheets/Items.csv", "id : int,kind : Enum<Kind>\n1,Sword\n")]);
    assert_mentions(&build(&desk, "target", None), &["cargo::warning=", "Kind"]);
    assert!(desk.path("target/bt/sheets.rs").exists());
}

#[test]
fn a_clip_outside_the_sheets_is_watched() {
    let desk = Desk::with(&[
        ("sheets/Monsters.csv", "id : string,tree : string\n,\nImp,Main\n"),
        ("sheets/Patterns.csv", "tree,id,steps\n,,\nMain,Only,Jab\n"),
        ("sheets/Actions.csv", "id,clip\n,\nJab,../art/Jab.anim\n"),
    ]);
    let printed = build(&desk, "target", None);
    assert!(printed.lines().any(|line| line.starts_with("cargo::rerun-if-changed=") && line.ends_with("Jab.anim")));
}

#[test]
fn output_among_the_sheets_is_refused() {
    let desk = Desk::with(&[("sheets/Items.csv", ITEMS)]);
    for (out_dir, client) in [("sheets/target", None), ("target", Some("sheets/client"))] {
        assert_mentions(&build(&desk, out_dir, client), &["cargo::error=", "inside the sheets folder"]);
        assert_eq!(desk.files("").len(), 1);
    }
}
