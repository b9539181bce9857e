//! Values as postcard bytes, read with a bound on recursion.

use alloc::vec::Vec;
use core::hint::black_box;

use postcard::de_flavors::{Flavor, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Ample for the deepest model that the sheets allow, in a debug build too, and half of a Windows thread's stack.
const STACK_BYTES: usize = 512 << 10;

pub fn append(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(value, core::mem::take(bytes)).expect("plain data serializes");
}

/// `None` unless `bytes` are exactly one `T`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut reader = postcard::Deserializer::from_flavor(Shallow { bytes: Slice::new(bytes), top: stack_position() });
    let value = T::deserialize(&mut reader).ok()?;
    reader.finalize().ok()?.is_empty().then_some(value)
}

/// Gives up before nested expressions overflow the stack. Serde counts no levels, but each level reads a byte.
struct Shallow<'a> {
    bytes: Slice<'a>,
    top: usize,
}

impl<'a> Flavor<'a> for Shallow<'a> {
    type Remainder = &'a [u8];
    type Source = &'a [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        if stack_position().abs_diff(self.top) > STACK_BYTES {
            return Err(postcard::Error::DeserializeBadEncoding);
        }
        self.bytes.pop()
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'a [u8]> {
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'a [u8]> {
        self.bytes.finalize()
    }
}

fn stack_position() -> usize {
    let local = 0_u8;
    black_box(&raw const local).addr()
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use bt_rules::model::{Expr, Function, Type};

    use super::*;

    /// `not not not … x`, made without recursion.
    fn negations(levels: usize) -> Vec<u8> {
        let (mut leaf, mut once) = (Vec::new(), Vec::new());
        append(&Expr::Variable(0), &mut leaf);
        append(&Expr::Call(Function::Not, Type::Bool, vec![Expr::Variable(0)]), &mut once);
        [once[..once.len() - leaf.len()].repeat(levels), leaf].concat()
    }

    #[test]
    fn nesting_is_refused_before_it_overflows_the_stack() {
        assert!(decode::<Expr>(&negations(130)).is_some());
        assert!(decode::<Expr>(&negations(1_000_000)).is_none());
    }
}
