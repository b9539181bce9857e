//! State as bytes, for snapshots.

use alloc::vec::Vec;
use core::any::TypeId;
use core::convert::Infallible;

use bt_rules::timing::Speed;

use super::state::{Either, Since};

/// Plain data that a snapshot can hold. Numbers, `bool`, and options and pairs of them have it already.
pub trait Plain: Copy + Send + Sync + 'static {
    /// Appends the value, in a form that is the same on every machine.
    fn save(self, bytes: &mut Vec<u8>);

    /// Takes a value off the front of `bytes`. `None` if they don't start with one.
    fn load(bytes: &mut &[u8]) -> Option<Self>;

    /// Gives the type, first tick and speed of each running action, to a caller that doesn't know the leaves' type.
    #[doc(hidden)]
    fn plays(self, _found: &mut dyn FnMut(TypeId, u32, Speed)) {}
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Plain for $number {
            #[inline]
            fn save(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            #[inline]
            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let (number, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*number))
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

impl Plain for bool {
    #[inline]
    fn save(self, bytes: &mut Vec<u8>) {
        bytes.push(self.into());
    }

    #[inline]
    fn load(bytes: &mut &[u8]) -> Option<Self> {
        u8::load(bytes).filter(|&byte| byte <= 1).map(|byte| byte == 1)
    }
}

impl Plain for () {
    fn save(self, _: &mut Vec<u8>) {}

    fn load(_: &mut &[u8]) -> Option<Self> {
        Some(())
    }
}

impl Plain for Infallible {
    fn save(self, _: &mut Vec<u8>) {}

    fn load(_: &mut &[u8]) -> Option<Self> {
        None
    }
}

impl<T: Plain> Plain for Option<T> {
    fn save(self, bytes: &mut Vec<u8>) {
        self.map_or(Either::First(()), Either::Second).save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(if bool::load(bytes)? { Some(T::load(bytes)?) } else { None })
    }

    fn plays(self, found: &mut dyn FnMut(TypeId, u32, Speed)) {
        if let Some(run) = self {
            run.plays(found);
        }
    }
}

impl<A: Plain, B: Plain> Plain for (A, B) {
    fn save(self, bytes: &mut Vec<u8>) {
        self.0.save(bytes);
        self.1.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::load(bytes)?, B::load(bytes)?))
    }

    fn plays(self, found: &mut dyn FnMut(TypeId, u32, Speed)) {
        self.0.plays(found);
        self.1.plays(found);
    }
}

impl<A: Plain, B: Plain> Plain for Either<A, B> {
    fn save(self, bytes: &mut Vec<u8>) {
        matches!(self, Self::Second(_)).save(bytes);
        match self {
            Self::First(run) => run.save(bytes),
            Self::Second(run) => run.save(bytes),
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(if bool::load(bytes)? { Self::Second(B::load(bytes)?) } else { Self::First(A::load(bytes)?) })
    }

    fn plays(self, found: &mut dyn FnMut(TypeId, u32, Speed)) {
        match self {
            Self::First(run) => run.plays(found),
            Self::Second(run) => run.plays(found),
        }
    }
}

impl<T: 'static> Plain for Since<T> {
    fn save(self, bytes: &mut Vec<u8>) {
        self.tick.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::new(u32::load(bytes)?))
    }
}
