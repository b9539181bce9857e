//! What a few running nodes keep on the heap. It is apart from their runs, so that those are small and plain data.

use alloc::boxed::Box;
use alloc::sync::Arc;

use smallvec::SmallVec;

use super::kind::Timing;
use super::rust_tree::RustRun;

#[derive(Clone, Debug)]
pub enum Attachment {
    /// The frames that an action started with, if a reload has changed the action's since.
    Timing(Arc<Timing>),
    Rust(RustRun),
}

/// By node. That of a node which no longer runs means nothing.
#[derive(Clone, Debug, Default)]
pub struct Attachments(Option<Box<List>>);

type List = SmallVec<[(usize, Attachment); 1]>;

impl Attachments {
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.0.is_none()
    }

    pub fn timing(&self, node: usize) -> Option<&Arc<Timing>> {
        if let Attachment::Timing(timing) = self.get(node)? { Some(timing) } else { None }
    }

    pub fn rust(&self, node: usize) -> Option<&RustRun> {
        if let Attachment::Rust(run) = self.get(node)? { Some(run) } else { None }
    }

    pub fn take_rust(&mut self, node: usize) -> Option<RustRun> {
        if let Attachment::Rust(run) = self.remove(node)? { Some(run) } else { None }
    }

    pub fn insert(&mut self, node: usize, attachment: Attachment) {
        self.remove(node);
        self.0.get_or_insert_default().push((node, attachment));
    }

    fn get(&self, node: usize) -> Option<&Attachment> {
        self.0.as_ref()?.iter().find(|it| it.0 == node).map(|it| &it.1)
    }

    fn remove(&mut self, node: usize) -> Option<Attachment> {
        let list = self.0.as_mut()?;
        Some(list.swap_remove(list.iter().position(|it| it.0 == node)?).1)
    }
}
