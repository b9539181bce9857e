//! Opens the zip archive of a workbook, unless it unpacks to too much.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::damaged;
use crate::diagnostic::Problem;
use crate::limits;

pub(super) fn open(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut declared = 0u64;
    for index in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if declared > limits::UNPACKED_BYTES {
        return Err(too_large());
    }
    // `zip` inflates past the size that an entry declares, and calamine keeps all that it is given.
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = entry.size();
        if io::copy(&mut entry.take(size + 1), &mut io::sink()).map_err(damaged)? > size {
            return Err(damaged("a part of it unpacks to more than its declared size"));
        }
    }
    Ok(archive)
}

pub(super) fn too_large() -> Problem {
    let message = format!("this workbook unpacks to more than the limit of {} MiB", limits::UNPACKED_BYTES >> 20);
    Problem::new(message, "split it into several workbooks")
}
