//! A library without the feature `reload` has every symbol of the header all the same.

use super::failure::{Code, Result};
use super::{In, Length, Library, Out};
use crate::Roster;

macro_rules! unsupported {
    ($($call:ident($($ty:ty),*);)*) => {
        impl<G: Roster, L> Library<G, L> {$(
            pub fn $call(&self, $(_: $ty),*) -> Result {
                Err(Code::Unsupported.because("this library was built without bt-runtime's feature `reload`"))
            }
        )*}
    };
}

unsupported! {
    reload(u64, In<u8>, Length);
    reload_report(u64, Out<u8>, Length, Out<usize>);
    start_recording(u64, u32);
    save_recording(u64, Out<u8>, Length, Out<usize>);
    stop_recording(u64);
    record(u64, u64);
    record_all(u64, i32);
    why(u64, u64, Out<u8>, Length, Out<usize>);
}
