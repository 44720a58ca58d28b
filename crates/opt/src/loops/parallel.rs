//! Tells LLVM of the innermost loops whose iterations do not depend on each other.
//!
//! LLVM sees only addresses, so it would test at run time whether two columns overlap, or give up. Where an element
//! has parts, as a complex one has, its tests always fail, since it compares the real parts with the imaginary ones. Such
//! a loop gets a guard of our own.

use ir::{Block, Inst, Loop, Op, Outcome};

use super::emit_versions;
use crate::edit::Editor;
use crate::edit::walk::{has_loop, replace_loops};
use crate::nest::{Conflict, Dependence, Guard, Reference, Region, Step};

/// Its remarks go with those of LLVM's vectoriser.
const VECTORIZER: &str = "loop-vectorize";

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    if editor.settings.vectorizes { replace_loops(editor, body, &mut mark) } else { body }
}

fn mark(editor: &mut Editor, inst: &Inst, this: &Loop) -> Option<Block> {
    if has_loop(&this.body) || this.traits.vectorize == Some(false) || this.traits.parallel {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    let with_traits =
        |traits| vec![Inst { op: Op::Loop(Loop { traits, ..this.clone() }), result: None, location: inst.location }];
    let parallel = with_traits(ir::LoopTraits { parallel: true, ..this.traits });
    let dependences = region.dependences(editor);
    let binding = dependences.iter().filter(|it| !it.is_in_registers(editor) && region.binds_lanes(editor, 0, it));
    let (overlaps, carried): (Vec<_>, Vec<_>) = binding.partition(|it| matches!(it.conflict, Conflict::Aliases));
    if carried.iter().any(|it| !this.traits.ivdep || is_certain(it)) {
        if this.traits.independent {
            return None;
        }
        if let Some(dependence) = carried.iter().find(|it| hinders_vectors(it)) {
            let text = |editor: &Editor| {
                format!("a dependence hinders vectorising this loop: {}", dependence.describe(editor))
            };
            editor.remark_as(VECTORIZER, Outcome::Missed, inst.location, text);
        }
        let is_hopeless = this.traits.vectorize.is_none() && carried.iter().any(|it| needs_two_tests(it));
        return is_hopeless.then(|| with_traits(ir::LoopTraits { vectorize: Some(false), ..this.traits }));
    }
    if this.traits.ivdep {
        return Some(parallel);
    }
    // Alias sets tell LLVM the rest.
    let is_used_twice = |store: &&Reference| {
        let is_other = |it: &Reference| editor.may_overlap(&it.place, &store.place) && !it.is_same_element(store);
        store.is_store() && !store.varies_with.is_empty() && region.references.iter().any(is_other)
    };
    let stores: Vec<_> = region.references.iter().filter(is_used_twice).collect();
    if stores.is_empty() {
        return None;
    }
    if overlaps.is_empty() && region.is_within_extents(editor) {
        return Some(parallel);
    }
    let has_parts =
        |store: &&Reference| matches!(region.step(store, 0), Step::Near(bytes) if bytes > store.ty.align() as i64);
    if this.traits.independent || this.traits.unroll.is_some() || !stores.iter().any(has_parts) {
        return None;
    }
    let mut guard = Guard::new(editor, &region);
    overlaps.into_iter().try_for_each(|dependence| guard.separate(editor, dependence))?;
    guard.require_extents(editor)?;
    Some(editor.block(|editor| {
        let holds = guard.emit(editor);
        emit_versions(editor, holds, parallel, std::slice::from_ref(inst));
    }))
}

/// IVDEP speaks only of the dependences that a compiler must assume.
fn is_certain(dependence: &Dependence) -> bool {
    let Conflict::Distances(distances) = &dependence.conflict else { return false };
    dependence.is_on_scalar() || distances[0].as_constant().is_some()
}

/// LLVM copes with a sum, and with a load that comes before the store of the same element.
fn hinders_vectors(dependence: &Dependence) -> bool {
    !dependence.is_on_scalar()
        && !matches!(&dependence.conflict, Conflict::Distances(distances) if distances[0].least >= 0)
}

/// Whether LLVM would test both the stride of an array and the distance between parts of it. Such an array is a
/// workspace, whose parts are mostly too short to repay the tests.
fn needs_two_tests(dependence: &Dependence) -> bool {
    dependence.first.is_in_vector_of_unknown_stride() && !is_certain(dependence)
}
