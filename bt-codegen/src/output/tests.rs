//! What `write` does to a folder that has a history.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::UNIX_EPOCH;

use tempfile::tempdir;

use super::{File, folder, keep_apart, manifest};

fn write(root: &Path, files: &[(&str, &str)]) -> Result<(), String> {
    let files: Vec<_> = files.iter().map(|&(path, text)| File::new(path, text)).collect();
    super::write(root, &files).map(drop).map_err(|error| error.to_string())
}

/// Everything but the bookkeeping, as `path=contents` or `folder/`.
fn listing(root: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().map(Result::unwrap);
    let describe = |path: &Path| {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        fs::read_to_string(path).map_or(format!("{name}/"), |text| format!("{name}={text}"))
    };
    entries
        .filter(|it| it.file_name() != manifest::NAME && it.file_name() != folder::LOCK)
        .map(|it| describe(it.path()))
        .collect()
}

#[test]
fn removes_its_own_files_and_no_others() {
    let out = tempdir().unwrap();
    write(out.path(), &[("a", "1"), ("gone/deep/b", "2"), ("shared/c", "3")]).unwrap();
    fs::write(out.path().join("shared/mine"), "keep").unwrap();
    write(out.path(), &[("a", "4")]).unwrap();
    assert_eq!(listing(out.path()), ["a=4", "shared/", "shared/mine=keep"]);

    fs::write(out.path().join("shared/c"), "mine now").unwrap();
    write(out.path(), &[]).unwrap();
    assert_eq!(listing(out.path()), ["shared/", "shared/c=mine now", "shared/mine=keep"]);
}

#[test]
fn a_foreign_file_stops_everything() {
    let out = tempdir().unwrap();
    write(out.path(), &[("a", "1"), ("old", "1")]).unwrap();
    fs::write(out.path().join("mine.cs"), "keep").unwrap();
    for _ in 0..2 {
        assert!(write(out.path(), &[("a", "2"), ("mine.cs", "2")]).unwrap_err().contains("mine.cs"));
        assert_eq!(listing(out.path()), ["a=1", "mine.cs=keep", "old=1"]);
    }
}

#[test]
fn an_unchanged_crlf_checkout_is_left_alone() {
    let out = tempdir().unwrap();
    write(out.path(), &[("표 a", "1\n2\n"), ("b", "3\n")]).unwrap();
    let checked_out = ["표 a", manifest::NAME].map(|name| out.path().join(name));
    for path in &checked_out {
        fs::write(path, fs::read_to_string(path).unwrap().replace('\n', "\r\n")).unwrap();
        fs::File::options().write(true).open(path).unwrap().set_modified(UNIX_EPOCH).unwrap();
    }
    write(out.path(), &[("표 a", "1\n2\n"), ("b", "4\n")]).unwrap();
    assert_eq!(checked_out.map(|path| path.metadata().unwrap().modified().unwrap()), [UNIX_EPOCH; 2]);
    write(out.path(), &[("b", "4\n")]).unwrap();
    assert_eq!(listing(out.path()), ["b=4\n"]);
}

#[test]
fn a_lost_manifest_is_made_again_from_unchanged_files() {
    let out = tempdir().unwrap();
    write(out.path(), &[("a", "1")]).unwrap();
    fs::remove_file(out.path().join(manifest::NAME)).unwrap();
    write(out.path(), &[("a", "1")]).unwrap();
    write(out.path(), &[("a", "2")]).unwrap();
    assert_eq!(listing(out.path()), ["a=2"]);
}

#[test]
fn a_manifest_cannot_reach_outside() {
    let top = tempdir().unwrap();
    let (out, mine) = (top.path().join("out"), top.path().join("mine"));
    fs::write(&mine, "keep").unwrap();
    write(&out, &[]).unwrap();
    let mut lines = vec!["../mine", "a/../../mine", r"..\mine", "C:mine", ".git/HEAD", "<<<<<<< HEAD"];
    lines.push(mine.to_str().unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(top.path(), out.join("link")).unwrap();
        lines.push("link/mine");
    }
    for line in lines {
        fs::write(out.join(manifest::NAME), format!("bt-manifest 1\n{line}\n")).unwrap();
        assert!(write(&out, &[]).is_err(), "{line}");
        assert!(mine.exists(), "{line}");
    }
    fs::write(out.join(manifest::NAME), "bt-manifest 2\n").unwrap();
    assert!(write(&out, &[]).unwrap_err().contains("update bt"));
}

#[test]
fn letter_case() {
    let out = tempdir().unwrap();
    write(out.path(), &[("Book/Items", "1")]).unwrap();
    write(out.path(), &[("book/items", "1")]).unwrap();
    assert_eq!(listing(out.path()), ["book/", "book/items=1"]);
    assert!(write(out.path(), &[("a", "1"), ("A", "2")]).unwrap_err().contains("one file on Windows"));

    // Two names for one file, as a file system that ignores case has them.
    _ = fs::hard_link(out.path().join("book/items"), out.path().join("book/ITEMS"));
    write(out.path(), &[("book/ITEMS", "2")]).unwrap();
    assert_eq!(listing(out.path()), ["book/", "book/ITEMS=2"]);
}

#[test]
fn the_next_run_clears_up_after_a_failed_one() {
    let out = tempdir().unwrap();
    fs::write(out.path().join("mine"), "keep").unwrap();
    assert!(write(out.path(), &[("a", "1"), ("mine/b", "2")]).is_err());
    fs::write(out.path().join(folder::STAGING), "half").unwrap();
    write(out.path(), &[]).unwrap();
    assert_eq!(listing(out.path()), ["mine=keep"]);
}

#[test]
fn writers_take_turns() {
    let out = tempdir().unwrap();
    let root = out.path();
    std::thread::scope(|scope| {
        for name in ["a", "b", "c"] {
            scope.spawn(move || (0..30).for_each(|_| write(root, &[(name, name), ("last", name)]).unwrap()));
        }
    });
    let last = fs::read_to_string(root.join("last")).unwrap();
    assert_eq!(listing(root), [format!("{last}={last}"), format!("last={last}")]);
}

#[test]
fn permissions_are_those_of_any_new_file() {
    let out = tempdir().unwrap();
    write(out.path(), &[("ours", "1")]).unwrap();
    fs::write(out.path().join("plain"), "1").unwrap();
    let [ours, plain] = ["ours", "plain"].map(|name| out.path().join(name).metadata().unwrap().permissions());
    assert_eq!(ours, plain);
}

#[test]
fn output_may_not_be_among_the_sheets() {
    let top = tempdir().unwrap();
    let sheets = top.path().join("sheets");
    fs::create_dir(&sheets).unwrap();
    assert!(keep_apart(&sheets, &sheets.join("not/yet")).is_err());
    assert!(keep_apart(&sheets, &sheets.join("../sheets/client")).is_err());
    assert!(keep_apart(&sheets, &sheets.join("../client")).is_ok());
    assert!(keep_apart(&sheets, &top.path().join("sheets-client")).is_ok());
}

#[test]
fn read_only_files_are_replaced_and_removed() {
    let out = tempdir().unwrap();
    write(out.path(), &[("a", "1"), ("b", "1")]).unwrap();
    for path in ["a", "b", manifest::NAME, folder::LOCK].map(|name| out.path().join(name)) {
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    write(out.path(), &[("a", "2")]).unwrap();
    assert_eq!(listing(out.path()), ["a=2"]);
}

#[test]
fn only_a_file_in_use_is_tried_again() {
    let after = |failures: &[ErrorKind]| {
        let mut failures = failures.iter();
        folder::patiently(|| failures.next().map_or(Ok(()), |&kind| Err(kind.into()))).map_err(|it| it.kind())
    };
    assert_eq!(after(&[ErrorKind::PermissionDenied; 3]), Ok(()));
    assert_eq!(after(&[ErrorKind::StorageFull]), Err(ErrorKind::StorageFull));
    let refusal = super::Error::io("write", Path::new("a"), &ErrorKind::PermissionDenied.into());
    assert!(refusal.to_string().contains("check its folder out"));
}
