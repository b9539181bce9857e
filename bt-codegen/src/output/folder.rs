//! An output folder that one process at a time may change, a whole file at a time.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

use super::error::{Error, is_refusal};

/// An empty file that stays in the folder. Like our other bookkeeping it is a dotfile, which Unity ignores.
pub const LOCK: &str = ".bt-lock";
/// Each file is written here and then renamed. One fixed name lets the next run clear what a killed one left.
pub const STAGING: &str = ".bt-staging";

/// The pauses between tries at a file that another program has open, which come to about three seconds.
const PAUSES_MS: [u64; 8] = [10, 20, 50, 100, 200, 400, 800, 1600];

pub struct Folder {
    root: PathBuf,
    _lock: fs::File,
}

impl Folder {
    /// Waits for any other process that is writing there. The system releases the lock of a killed one.
    pub fn lock(root: &Path) -> Result<Self, Error> {
        fs::create_dir_all(root).map_err(|cause| Error::io("create", root, &cause))?;
        let path = root.join(LOCK);
        let lock = lock_file(&path).map_err(|cause| Error::io("lock", &path, &cause))?;
        let folder = Self { root: root.to_owned(), _lock: lock };
        folder.remove(STAGING)?;
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Error> {
        let path = self.inside(path)?;
        if_present(patiently(|| fs::read(&path))).map_err(|cause| Error::io("read", &path, &cause))
    }

    pub fn is_same(&self, one: &str, other: &str) -> bool {
        same_file::is_same_file(self.root.join(one), self.root.join(other)).unwrap_or(false)
    }

    pub fn replace(&self, path: &str, contents: &[u8]) -> Result<(), Error> {
        let (path, staging) = (self.inside(path)?, self.root.join(STAGING));
        let written = fs::create_dir_all(path.parent().unwrap_or(&self.root))
            .and_then(|()| patiently(|| fs::write(&staging, contents)))
            .and_then(|()| patiently(|| allow_writing(&path).and_then(|()| fs::rename(&staging, &path))));
        written.map_err(|cause| {
            _ = fs::remove_file(&staging);
            Error::io("write", &path, &cause)
        })
    }

    /// Removes the file, and the folders that this leaves empty.
    pub fn remove(&self, path: &str) -> Result<(), Error> {
        let file = self.inside(path)?;
        if_present(patiently(|| allow_writing(&file).and_then(|()| fs::remove_file(&file))))
            .map_err(|cause| Error::io("remove", &file, &cause))?;
        self.folders_above(path).for_each(|folder| _ = fs::remove_dir(folder));
        Ok(())
    }

    /// The full path, unless a link on the way to it leads elsewhere.
    fn inside(&self, path: &str) -> Result<PathBuf, Error> {
        match self.folders_above(path).find(|folder| folder.is_symlink()) {
            Some(link) => Err(Error(format!(
                "{} is a link, and bt changes nothing outside the output folder\nhelp: remove the link",
                link.display()
            ))),
            None => Ok(self.root.join(path)),
        }
    }

    /// Innermost first, without the root.
    fn folders_above(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        path.rmatch_indices('/').map(move |(end, _)| self.root.join(&path[..end]))
    }
}

fn lock_file(path: &Path) -> io::Result<fs::File> {
    let file = match fs::File::create_new(path) {
        Ok(file) => {
            // Cargo watches this file to notice a deleted folder, and would take a fresh date for a change.
            _ = file.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000));
            file
        }
        // Opened for reading, since Perforce checks files out read-only.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => fs::File::open(path)?,
        Err(error) => return Err(error),
    };
    file.lock()?;
    Ok(file)
}

/// Tries again while Unity or a virus scanner may have the file open.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_MS {
        match attempt() {
            Err(cause) if is_refusal(&cause) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

/// Windows neither replaces nor removes a read-only file, which is how Perforce keeps them. Elsewhere only the folder
/// decides.
fn allow_writing(path: &Path) -> io::Result<()> {
    match if_present(fs::symlink_metadata(path))?.map(|it| it.permissions()) {
        Some(mut permissions) if cfg!(windows) && permissions.readonly() => {
            #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute")]
            permissions.set_readonly(false);
            fs::set_permissions(path, permissions)
        }
        _ => Ok(()),
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}
