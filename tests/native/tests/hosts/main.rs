//! The C interface as hosts meet it: from C, C++ and C#.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use support::dotnet::Dotnet;
use support::{linking, output};

#[test]
fn every_call_works_or_refuses_from_c() {
    let Some(mut gcc) = linking::compiler("gcc", "every_call_works_or_refuses_from_c") else { return };
    let checks = linking::link(gcc.args(["-std=c99", "-pthread", "tests/hosts/checks.c"]), "checks");
    assert_eq!(output(&mut linking::run(&checks)).trim(), "ok");
}

#[test]
fn the_header_is_cpp_too() {
    let Some(mut gxx) = linking::compiler("g++", "the_header_is_cpp_too") else { return };
    output(gxx.args(["-std=c++11", "-fsyntax-only", "-x", "c++", "tests/hosts/checks.c"]));
}

#[test]
fn every_call_works_or_throws_from_csharp() {
    let Some(dotnet) = Dotnet::find("every_call_works_or_throws_from_csharp") else { return };
    let checks = dotnet.build("tests/hosts/csharp/Checks.csproj".as_ref());
    assert_eq!(output(linking::with_library(&mut dotnet.run(&checks))).trim(), "ok");
}

#[test]
fn the_bindings_need_only_net_standard() {
    let Some(dotnet) = Dotnet::find("the_bindings_need_only_net_standard") else { return };
    let assembly = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Bt.Native.dll");
    dotnet.compile_library("native/csharp".as_ref(), &assembly, &["-define:UNITY_IOS"]);
}

#[test]
fn the_bindings_have_nothing_of_a_server_column() {
    let files = fs::read_dir("native/csharp").unwrap();
    let bindings: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(bindings.contains("Cook = 0"));
    assert!(!bindings.to_lowercase().contains("secret") && !bindings.contains("4815162"));
}

#[test]
fn the_bindings_are_a_unity_package_that_can_stand_beside_the_client() {
    let guid =
        |path: &Path| fs::read_to_string(format!("{}.meta", path.display())).unwrap().lines().nth(1).map(str::to_owned);
    let files = fs::read_dir("native/csharp").unwrap().map(|file| file.unwrap().path());
    let assets: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it != "meta")).collect();
    let guids: HashSet<_> = assets.iter().map(|path| guid(path)).collect();
    assert!(assets.iter().any(|path| path.ends_with("package.json")) && guids.len() == assets.len());
    assert!(!guids.contains(&guid("client/package.json".as_ref())));
}
