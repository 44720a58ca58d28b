//! Tells LLVM of the innermost loops whose iterations do not depend on each other.
//!
//! LLVM sees only addresses, so it would test at run time whether two columns overlap, or give up.

use ir::{Block, Inst, Loop, Op, Outcome};

use crate::edit::walk::{has_loop, replace_loops};
use crate::edit::{Editor, Storage};
use crate::nest::{Conflict, Dependence, Distance, LoopId, Reference, Region};

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    replace_loops(editor, body, &mut mark)
}

fn mark(editor: &mut Editor, inst: &Inst, this: &Loop) -> Option<Block> {
    if has_loop(&this.body) || this.traits.vectorize == Some(false) {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    let in_memory = |it: &&Dependence| !is_register(editor, it);
    let dependences = region.dependences(editor);
    let mut carried = dependences.iter().filter(in_memory).filter(|it| is_carried(&region, 0, it));
    if let Some(dependence) = carried.find(|it| !this.traits.ivdep || is_certain(it)) {
        // LLVM copes with a sum, and with a load that comes before the store of the same element.
        if !this.traits.independent && hinders_vectors(dependence) {
            let text = |editor: &Editor| {
                format!("a dependence hinders vectorising this loop: {}", dependence.describe(editor))
            };
            editor.remark(Outcome::Missed, inst.location, text);
        }
        return None;
    }
    // Alias sets tell LLVM the rest.
    let is_used_twice = |store: &Reference| {
        region.references.iter().any(|it| editor.may_overlap(&it.place, &store.place) && !it.is_same_element(store))
    };
    if !region.references.iter().any(|it| it.is_store() && !it.varies_with.is_empty() && is_used_twice(it)) {
        return None;
    }
    if !this.traits.ivdep && !region.is_within_extents(editor) {
        return None;
    }
    let mut marked = this.clone();
    marked.traits.parallel = true;
    Some(vec![Inst { op: Op::Loop(marked), result: None, location: inst.location }])
}

fn is_register(editor: &Editor, dependence: &Dependence) -> bool {
    let Storage::Slot(slot) = dependence.first.place.storage else { return false };
    editor.slots.usage(&editor.b.function, slot).is_some_and(|usage| !usage.is_indexed)
}

/// Whether it may join two iterations of the innermost loop `id`, in one iteration of the loops around that.
fn is_carried(region: &Region, id: LoopId, dependence: &Dependence) -> bool {
    match &dependence.conflict {
        Conflict::Distances(distances) => {
            let (&own, around) = distances.split_last().expect("the loop is around both");
            // The copies of a private variable that is in memory would be one.
            let is_shared = region.is_private(dependence.first.place.root, id)
                && !(dependence.first.is_store() && dependence.second.is_store());
            is_shared || (own != Distance::ZERO && around.iter().all(|it| it.may_be_zero()))
        }
        // LLVM is told that they are apart, as gfortran assumes.
        Conflict::Arguments => false,
        Conflict::Aliases => true,
    }
}

/// IVDEP speaks only of the dependences that a compiler must assume.
fn is_certain(dependence: &Dependence) -> bool {
    let Conflict::Distances(distances) = &dependence.conflict else { return false };
    let is_scalar = dependence.first.varies_with.is_empty() && dependence.second.varies_with.is_empty();
    is_scalar || distances[0].as_constant().is_some()
}

fn hinders_vectors(dependence: &Dependence) -> bool {
    let is_scalar = dependence.first.varies_with.is_empty() && dependence.second.varies_with.is_empty();
    !is_scalar && !matches!(&dependence.conflict, Conflict::Distances(distances) if distances[0].least >= 0)
}

/// A dependence that the innermost loop `id` of a region carries.
pub(super) fn obstacle<'r>(editor: &Editor, region: &'r Region, id: LoopId) -> Option<Dependence<'r>> {
    let pairs: Vec<_> = region.path_to(id).into_iter().map(|id| (id, id)).collect();
    let references = region.references_in(id);
    references.iter().enumerate().find_map(|(position, first)| {
        let others = references[position..].iter().filter(|second| first.is_store() || second.is_store());
        let mut dependences = others.filter_map(|second| region.dependence(editor, first, second, &pairs));
        dependences.find(|it| {
            is_carried(region, id, it) && !(is_register(editor, it) && region.is_private(it.first.place.root, id))
        })
    })
}
