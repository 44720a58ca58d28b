//! The allocators of OpenMP's ALLOCATE directive and clause.

use tree::openmp::Allocator;

use super::Evaluator;
use crate::emit::{Control, Placement};

impl Evaluator<'_> {
    pub fn placement(&mut self, allocator: Option<&Allocator>) -> Placement {
        let Some(Allocator { handle, alignment }) = allocator else { return Placement::default() };
        // Without such a heap, only what is written is worth an error.
        let handle = handle.as_ref().filter(|it| self.program.target.has_aligned_heap || it.as_i64().is_none());
        Placement { handle: handle.map(|it| self.scoped(|lower| lower.index(it))), alignment: *alignment }
    }
}
