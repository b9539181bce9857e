//! What a variable holds.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    Int(i32),
    Float(f32),
    Bool(bool),
    /// A position among the enum's members.
    Member(u32),
    Id(u64),
}

impl Value {
    pub fn member<T: PartialEq>(all: &[T], member: T) -> Self {
        Self::Member(all.iter().position(|it| *it == member).unwrap_or(0) as u32)
    }
}
