//! Generation that is killed while it writes.

use std::fs;

use crate::Desk;

const TABLES: usize = 30;
const MANIFEST: &str = "out/client/.bt-manifest";

#[test]
fn every_file_is_old_or_new_and_the_next_run_clears_up() {
    let desk = Desk::with(&[]);
    // Between any two versions, some tables stay and change, some go, and some come.
    let [old, new, next] = [0, 1, 2].map(|version| {
        for table in (0..TABLES).filter(|table| table % 3 != version) {
            desk.write(&format!("{version}/T{table}.csv"), &format!("id : int,v{version} : int\n1,{version}\n"));
        }
        desk.bt(0, &["gen", &version.to_string(), "--out", "clean"]);
        desk.files("clean")
    });
    let arrivals = new.keys().filter(|path| !old.contains_key(*path));

    for arrival in arrivals.step_by(5) {
        _ = fs::remove_dir_all(desk.path("out"));
        desk.bt(0, &["gen", "0", "--out", "out"]);
        let mut writer = desk.command(&["gen", "1", "--out", "out"]).spawn().unwrap();
        while !desk.path("out").join(arrival).exists() && writer.try_wait().unwrap().is_none() {}
        writer.kill().unwrap();
        writer.wait().unwrap();

        assert!(desk.read(MANIFEST).ends_with('\n'));
        for (path, contents) in desk.files("out") {
            let is_bookkeeping = path.file_name().unwrap().to_string_lossy().starts_with(".bt-");
            let is_whole = [&old, &new].iter().any(|version| version.get(&path) == Some(&contents));
            assert!(is_whole || is_bookkeeping, "{path:?}, killed at {arrival:?}");
        }
        desk.bt(0, &["gen", "2", "--out", "out"]);
        assert!(desk.files("out") == next, "killed at {arrival:?}");
    }
}
