//! Tells LLVM of the innermost loops whose iterations do not depend on each other.
//!
//! LLVM sees only addresses, so it would test at run time whether two columns overlap, or give up.

use ir::{Block, Inst, Loop, Op, Outcome};

use crate::edit::Editor;
use crate::edit::walk::{has_loop, replace_loops};
use crate::nest::{Conflict, Dependence, Reference, Region};

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    replace_loops(editor, body, &mut mark)
}

fn mark(editor: &mut Editor, inst: &Inst, this: &Loop) -> Option<Block> {
    if has_loop(&this.body) || this.traits.vectorize == Some(false) {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    let in_memory = |it: &&Dependence| !it.is_in_registers(editor);
    let dependences = region.dependences(editor);
    let mut carried = dependences.iter().filter(in_memory).filter(|it| region.binds_lanes(editor, 0, it));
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

/// IVDEP speaks only of the dependences that a compiler must assume.
fn is_certain(dependence: &Dependence) -> bool {
    let Conflict::Distances(distances) = &dependence.conflict else { return false };
    dependence.is_on_scalar() || distances[0].as_constant().is_some()
}

fn hinders_vectors(dependence: &Dependence) -> bool {
    !dependence.is_on_scalar()
        && !matches!(&dependence.conflict, Conflict::Distances(distances) if distances[0].least >= 0)
}
