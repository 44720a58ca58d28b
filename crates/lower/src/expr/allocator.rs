//! The allocators of OpenMP's ALLOCATE directive and clause.

use tree::openmp::Allocator;

use super::Evaluator;
use crate::emit::{Control, Placement};

impl Evaluator<'_> {
    pub fn placement(&mut self, allocator: Option<&Allocator>) -> Placement {
        let Some(Allocator { handle, alignment }) = allocator else { return Placement::default() };
        Placement { handle: handle.as_ref().map(|it| self.scoped(|lower| lower.index(it))), alignment: *alignment }
    }
}
