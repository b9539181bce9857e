//! Errors and panics, as a status code and a message.

use core::any::Any;
use core::cell::RefCell;
use core::ffi::c_char;
use core::{fmt, mem};
use std::boxed::Box;
use std::ffi::CString;
use std::panic::{self, AssertUnwindSafe};
use std::string::{String, ToString};

use crate::{SnapshotError, wire};

pub type Result<T = ()> = core::result::Result<T, Failure>;

/// The `BT_ERROR_` constants.
#[derive(Clone, Copy)]
pub enum Code {
    Pointer = 1,
    World = 2,
    Agent = 3,
    Argument = 4,
    Type = 5,
    ShortBuffer = 6,
    Panicked = 7,
    Version = 8,
    OtherSheets = 9,
    Corrupt = 10,
    #[cfg(not(feature = "reload"))]
    Unsupported = 11,
}

pub struct Failure {
    code: Code,
    message: String,
}

impl Code {
    #[cold]
    pub fn because(self, message: impl fmt::Display) -> Failure {
        Failure { code: self, message: message.to_string() }
    }
}

impl From<SnapshotError> for Failure {
    fn from(error: SnapshotError) -> Self {
        match error {
            SnapshotError::Version(_) => Code::Version,
            SnapshotError::Changed(_) | SnapshotError::UnknownMonster(_) => Code::OtherSheets,
            _ => Code::Corrupt,
        }
        .because(error)
    }
}

impl From<wire::Error> for Failure {
    fn from(error: wire::Error) -> Self {
        match error {
            wire::Error::Version(_) => Code::Version,
            wire::Error::StaleTables(_) => Code::OtherSheets,
            _ => Code::Corrupt,
        }
        .because(error)
    }
}

std::thread_local! {
    // A C++ destructor may call in after this is gone, so it is only ever used with `try_with`.
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs one call of the interface, and gives its status.
#[inline]
pub fn answer(call: impl FnOnce() -> Result) -> i32 {
    // A panic poisons the lock of the world that it struck, so nothing half-changed is seen again.
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => 0,
        Ok(Err(failure)) => report(failure),
        Err(payload) => report(panicked(payload)),
    }
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

fn report(failure: Failure) -> i32 {
    _ = LAST_ERROR.try_with(|message| message.replace(c_string(&failure.message)));
    failure.code as i32
}

fn panicked(payload: Box<dyn Any + Send>) -> Failure {
    let Some(text) = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref().map(String::as_str)) else {
        // Dropping a value of an unknown type could panic again.
        mem::forget(payload);
        return Code::Panicked.because("Rust code panicked");
    };
    Code::Panicked.because(format_args!("Rust code panicked: {text}"))
}
