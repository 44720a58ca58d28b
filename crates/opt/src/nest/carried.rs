//! The dependences that join the iterations of an innermost loop.

use super::dependence::{Conflict, Dependence, Distance};
use super::region::{LoopId, Region};
use crate::edit::{Editor, Storage};

impl Dependence<'_> {
    /// Whether it is on a slot that will be registers.
    pub fn is_in_registers(&self, editor: &Editor) -> bool {
        let Storage::Slot(slot) = self.first.place.storage else { return false };
        editor.slots.usage(&editor.b.function, slot).is_some_and(|usage| !usage.is_indexed)
    }

    pub fn is_on_scalar(&self) -> bool {
        self.first.varies_with.is_empty() && self.second.varies_with.is_empty()
    }
}

impl Region {
    /// Whether it may join two iterations of the innermost loop `id`, in one iteration of the loops around that.
    pub fn carries(&self, id: LoopId, dependence: &Dependence) -> bool {
        let is_inside = [dependence.first, dependence.second].iter().all(|it| it.site.loops.has(id));
        match &dependence.conflict {
            Conflict::Distances(distances) => {
                let Some((&own, around)) = distances.split_last().filter(|_| is_inside) else { return false };
                own != Distance::ZERO && around.iter().all(|it| it.may_be_zero())
            }
            // Within one loop LLVM is told that they are apart, as gfortran assumes.
            Conflict::Arguments => false,
            Conflict::Aliases => is_inside,
        }
    }

    /// Whether the iterations of the innermost loop `id` could not be the lanes of a vector, each on its own.
    pub fn binds_lanes(&self, editor: &Editor, id: LoopId, dependence: &Dependence) -> bool {
        // The lanes would share a private variable that stays in memory.
        let is_shared = self.is_private(dependence.first.place.root, id)
            && !dependence.is_in_registers(editor)
            && !(dependence.first.is_store() && dependence.second.is_store());
        is_shared || self.carries(id, dependence)
    }

    pub fn obstacle_to_vectors(&self, editor: &Editor, id: LoopId) -> Option<Dependence<'_>> {
        let pairs: Vec<_> = self.path_to(id).into_iter().map(|id| (id, id)).collect();
        let references = self.references_in(id);
        references.iter().enumerate().find_map(|(position, first)| {
            let others = references[position..].iter().filter(|second| first.is_store() || second.is_store());
            others
                .filter_map(|second| self.dependence(editor, first, second, &pairs))
                .find(|it| self.binds_lanes(editor, id, it))
        })
    }
}
