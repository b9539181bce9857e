//! Why an output folder could not be written.

use std::path::Path;
use std::{fmt, io};

/// A message for the user.
#[derive(Debug)]
pub struct Error(pub(super) String);

impl Error {
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        let help = "\nhelp: close the program that has it open; if it is under version control, check its folder out";
        Self(format!("can't {verb} {}: {cause}{}", path.display(), if is_refusal(cause) { help } else { "" }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether the file is protected or in use. Windows tells of an open file as denied, or by one of its own errors.
pub fn is_refusal(cause: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    cause.kind() == io::ErrorKind::PermissionDenied
        || (cfg!(windows)
            && matches!(cause.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE)))
}
