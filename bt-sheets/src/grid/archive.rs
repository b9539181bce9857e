//! Opens the zip archive of a workbook, unless it unpacks to too much.

use std::io::Cursor;

use zip::ZipArchive;

use super::damaged;
use crate::diagnostic::Problem;
use crate::limits;

/// The declared sizes can be trusted: `zip` fails to read past them.
pub(super) fn open(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut declared = 0u64;
    for index in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if declared > limits::UNPACKED_BYTES {
        return Err(too_large());
    }
    Ok(archive)
}

pub(super) fn too_large() -> Problem {
    let message = format!("this workbook unpacks to more than the limit of {} MiB", limits::UNPACKED_BYTES >> 20);
    Problem::new(message, "split it into several workbooks")
}
