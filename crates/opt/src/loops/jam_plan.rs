//! Decides whether, and how, several iterations of an outer loop share one run of its inner loops.

use ir::{Inst, Loop, Type};

use crate::edit::Editor;
use crate::edit::walk::{as_loop, has_elementary, only_loop, operations};
use crate::machine::{CHAINS, LONGEST_BODY, STREAMS};
use crate::nest::{Conflict, Dependence, Distance, LoopId, Reference, Region, Step, may_run_backwards};

/// A shorter recurrence overlaps the next one in the processor anyway.
pub(super) const SHORTEST_RECURRENCE: i64 = 12;
const STEEPEST_SKEW: i64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Each iteration of an inner loop waits for the one before, and those of several copies need not wait for each other.
    Recurrence,
    /// The copies load or store the same elements.
    Reuse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The inner loops are the same in each copy.
    Rectangular,
    /// Each copy runs the one inner loop this many iterations behind the copy before it.
    Skewed(i64),
    /// The one inner loop has a count of its own in each copy.
    Ragged,
    /// The same, but each copy has its own share of the outer loop, and no iteration depends on another.
    ///
    /// The rows of a sparse matrix lie end to end. Two neighbours at once would hide that from the processor's
    /// prefetcher, whereas two distant ones give it two streams.
    Distant,
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'r> {
    pub copies: i64,
    pub purpose: Purpose,
    /// What the copies share, or what has the recurrence.
    pub subject: &'r Reference,
}

pub(super) fn plan<'r>(
    editor: &Editor,
    region: &'r Region,
    outer: &Loop,
    dependences: &[Dependence<'r>],
) -> Option<Plan<'r>> {
    if region.loops.iter().any(|it| it.site.is_conditional) || has_elementary(&outer.body) {
        return None;
    }
    let is_ragged = is_ragged(region);
    let is_long = |&id: &LoopId| region.constant_count(editor, id).is_none_or(|count| count >= SHORTEST_RECURRENCE);
    let is_pair = region.loops[1..].iter().all(|it| it.is_innermost);
    let mut chosen = region.innermost_loops().filter(is_long).find_map(|id| {
        match recurrence(region, id, dependences) {
            Some(subject) => {
                // LLVM gives lanes of a vector to an inner loop that only reads.
                let writes = region.references_in(id).iter().any(|it| it.is_store() && it.varies_with.has(id));
                let copies = if is_ragged { CHAINS / 2 } else { CHAINS };
                (is_pair && (writes || is_ragged)).then_some(Plan { copies, purpose: Purpose::Recurrence, subject })
            }
            None if is_ragged
                || dependences
                    .iter()
                    .any(|it| matches!(it.conflict, Conflict::Distances(_)) && region.carries(id, it)) =>
            {
                None
            }
            None => reuse(region, id),
        }
    })?;
    while operations(editor, &outer.body) * chosen.copies as usize > LONGEST_BODY / 2 {
        chosen.copies /= 2;
    }
    let has_trips = region.constant_count(editor, 0).is_none_or(|count| count >= chosen.copies);
    (chosen.copies > 1 && has_trips).then_some(chosen)
}

/// Whether the count of an inner loop changes with the outer one.
fn is_ragged(region: &Region) -> bool {
    region.loops.iter().any(|it| region.varies_with(it.count).has(0))
}

/// Whether the outer loop of a pair loads integers of its own, as it does to find a row of a sparse matrix.
fn looks_up_rows(region: &Region) -> bool {
    let mut outside = region.references.iter().filter(|it| !it.site.loops.has(1));
    outside.any(|it| !it.is_store() && matches!(it.ty, Type::Int(_)) && it.varies_with.has(0))
}

/// A real that an iteration of the innermost loop `id` loads, and that one of the last few has stored.
fn recurrence<'r>(region: &Region, id: LoopId, dependences: &[Dependence<'r>]) -> Option<&'r Reference> {
    let is_recurrence = |it: &&Dependence| {
        let Conflict::Distances(distances) = &it.conflict else { return false };
        let is_real = matches!(it.first.ty, Type::Float(_) | Type::Complex(_));
        let is_scalar = !it.first.varies_with.has(id) && it.first.is_same_element(it.second);
        let is_recent = distances.last().and_then(|it| it.as_constant()).is_some_and(|it| (-2..0).contains(&it));
        is_real && !it.first.is_store() && region.carries(id, it) && (is_scalar || is_recent)
    };
    dependences.iter().find(is_recurrence).map(|it| it.second)
}

/// The most copies that spare the innermost loop `id` a third of its loads and stores.
fn reuse(region: &Region, id: LoopId) -> Option<Plan<'_>> {
    let references = region.distinct_references(id);
    let (moving, still): (Vec<_>, Vec<_>) = references.into_iter().partition(|it| it.varies_with.has(id));
    if !moving.iter().all(|it| matches!(region.step(it, id), Step::Near(_))) {
        return None;
    }
    // A store takes as long as two loads. Sparing either gains nothing while the arithmetic takes longer.
    let traffic: usize = moving.iter().map(|it| 1 + usize::from(it.is_store())).sum();
    if region.loops[id].arithmetic >= traffic {
        return None;
    }
    let index = region.loops[0].index;
    let scalars = still.iter().filter(|it| it.varies_with.has(0)).count() as i64;
    [CHAINS, CHAINS / 2].into_iter().find_map(|copies| {
        let mut accesses = 0;
        let mut subject = None;
        for (position, &reference) in moving.iter().enumerate() {
            let is_shared = |other: &&Reference| {
                other.is_store() == reference.is_store() && reference.is_same_element_within(other, index, 2)
            };
            // A neighbour in a stencil has loaded it for all the copies but one.
            let is_reused = !reference.varies_with.has(0) || moving[..position].iter().any(is_shared);
            accesses += if is_reused { 1 } else { copies };
            subject = subject.or(is_reused.then_some(reference));
        }
        let is_worthwhile = 3 * accesses <= 2 * copies * moving.len() as i64 && scalars * copies <= STREAMS as i64;
        subject.filter(|_| is_worthwhile).map(|subject| Plan { copies, purpose: Purpose::Reuse, subject })
    })
}

/// How the copies can be jammed, or else the dependence that forbids it. That is none for a nest of the wrong form.
pub(super) fn shape<'d, 'r>(
    editor: &Editor,
    region: &Region,
    outer: &Loop,
    plan: Plan,
    dependences: &'d [Dependence<'r>],
) -> Result<Shape, Option<&'d Dependence<'r>>> {
    let obstacle = |test: &dyn Fn(&Dependence, &[Distance]) -> bool| {
        dependences.iter().find(|it| matches!(&it.conflict, Conflict::Distances(distances) if test(it, distances)))
    };
    // From a copy to a later one, in either order of the text.
    let joins_copies = |distances: &[Distance], test: &dyn Fn(i64, &[Distance], bool) -> bool| {
        let reversed: Vec<_> = distances.iter().map(|it| it.reversed()).collect();
        [(distances, false), (&reversed, true)].into_iter().any(|(distances, is_reversed)| {
            let nearest = distances[0].least.max(1);
            nearest < plan.copies && nearest <= distances[0].most && test(nearest, &distances[1..], is_reversed)
        })
    };
    let is_single = region.loops.len() == 2 && outer.body.iter().any(|inst: &Inst| as_loop(inst).is_some());
    if is_ragged(region) {
        return match obstacle(&|_, distances| joins_copies(distances, &|_, _, _| true)) {
            None if is_single => {
                let is_carried = obstacle(&|_, distances| distances[0] != Distance::ZERO).is_some();
                Ok(if is_carried || !looks_up_rows(region) { Shape::Ragged } else { Shape::Distant })
            }
            found => Err(found),
        };
    }
    let overtakes = |dependence: &Dependence, distances: &[Distance]| {
        joins_copies(distances, &|_, inner, is_reversed| {
            let is_earlier_stretch = is_reversed && dependence.first.stretch != dependence.second.stretch;
            may_run_backwards(inner.iter().copied()) || (is_earlier_stretch && inner.iter().all(|it| it.may_be_zero()))
        })
    };
    let Some(found) = obstacle(&overtakes) else { return Ok(Shape::Rectangular) };
    if plan.purpose != Purpose::Recurrence || !is_single || only_loop(editor, &outer.body).is_none() {
        return Err(Some(found));
    }
    let allows = |skew: i64| {
        let is_too_close = |apart: i64, inner: &[Distance], _| inner.first().is_none_or(|it| it.least < -skew * apart);
        obstacle(&|_, distances| joins_copies(distances, &is_too_close)).is_none()
    };
    // One more than is needed, so that no copy waits for another within an iteration.
    (1..=STEEPEST_SKEW).find(|&skew| allows(skew)).map(|skew| Shape::Skewed(skew + 1)).ok_or(Some(found))
}
