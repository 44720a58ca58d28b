//! The dependence test: in which iterations two references may reach the same memory.

use ir::AliasSet;
use smallvec::{SmallVec, smallvec};

use super::linear::Linear;
use super::reference::{Element, Reference};
use super::region::{LoopId, Region};
use crate::edit::{Editor, Owner, Storage};

/// The iteration of the second reference less that of the first lies between these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Distance {
    pub least: i64,
    pub most: i64,
}

impl Distance {
    pub const ANY: Distance = Distance { least: -i64::MAX, most: i64::MAX };
    pub const ZERO: Distance = Distance { least: 0, most: 0 };

    pub fn may_be_zero(self) -> bool {
        self.least <= 0 && 0 <= self.most
    }

    pub fn reversed(self) -> Distance {
        Distance { least: -self.most, most: -self.least }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least)
    }
}

/// Whether the second reference may come in an earlier iteration than the first, of loops that nest in this order.
pub(crate) fn may_run_backwards(distances: impl IntoIterator<Item = Distance>) -> bool {
    distances.into_iter().find(|it| it.least != 0).is_some_and(|it| it.least < 0)
}

pub(crate) type Distances = SmallVec<[Distance; 4]>;

pub(crate) enum Conflict {
    /// They are to one variable. There is a distance for each pair of loops.
    Distances(Distances),
    /// They are to different variables, of which one is a dummy array: only a faulty program makes them overlap.
    Arguments,
    /// They are to different variables, which pointers or storage association may make overlap.
    Aliases,
}

/// Two references, of which one or both store.
pub(crate) struct Dependence<'r> {
    /// No later in the text than the second.
    pub first: &'r Reference,
    pub second: &'r Reference,
    pub conflict: Conflict,
}

impl Dependence<'_> {
    /// The end of a remark.
    pub fn describe(&self, editor: &Editor) -> String {
        let [first, second] = [self.first, self.second].map(|it| it.name(editor));
        let Conflict::Distances(distances) = &self.conflict else {
            return if first == second {
                "two pointers or targets may overlap".to_owned()
            } else {
                format!("{first} may overlap {second}")
            };
        };
        let verb = if self.first.is_store() && self.second.is_store() { "define" } else { "use" };
        match distances.iter().find(|&&it| it != Distance::ZERO).map(|it| it.as_constant().map(i64::abs)) {
            _ if self.first.varies_with.union(self.second.varies_with).is_empty() => {
                format!("each iteration needs the value that the one before gave {first}")
            }
            Some(Some(1)) => format!("neighbouring iterations define and {verb} the same element of {first}"),
            Some(Some(apart)) => {
                format!("iterations that are {apart} apart define and {verb} the same element of {first}")
            }
            _ => format!("one iteration may {verb} an element of {first} that another defines"),
        }
    }
}

impl Region {
    /// All of them, with a distance for each loop that is around both references, outermost first.
    pub fn dependences<'r>(&'r self, editor: &Editor) -> Vec<Dependence<'r>> {
        let mut found = Vec::new();
        for first in &self.references {
            for second in &self.references[first.position..] {
                if first.is_store() || second.is_store() {
                    let common = first.site.loops.intersection(second.site.loops);
                    let pairs: SmallVec<[_; 4]> = common.iter().map(|id| (id, id)).collect();
                    found.extend(self.dependence(editor, first, second, &pairs));
                }
            }
        }
        found
    }

    /// Each pair has a loop around the first reference and one around the second, whose iterations are compared.
    pub fn dependence<'r>(
        &self,
        editor: &Editor,
        first: &'r Reference,
        second: &'r Reference,
        pairs: &[(LoopId, LoopId)],
    ) -> Option<Dependence<'r>> {
        let conflict = if first.place.root == second.place.root {
            // The sets tell apart the components of a structure and the members of a common block.
            let may_overlap = editor.may_overlap(&first.place, &second.place);
            Conflict::Distances(may_overlap.then(|| self.distances(editor, first, second, pairs)).flatten()?)
        } else if editor.may_overlap(&first.place, &second.place) {
            Conflict::Aliases
        } else if self.may_be_passed_twice(editor, first, second) {
            Conflict::Arguments
        } else {
            return None;
        };
        Some(Dependence { first, second, conflict })
    }

    /// Scalars are left out: no optimising compiler lets an assignment to an array change one.
    fn may_be_passed_twice(&self, editor: &Editor, first: &Reference, second: &Reference) -> bool {
        let is_array = |reference: &Reference| {
            let is_indexed =
                |other: &Reference| other.place.root == reference.place.root && other.place.offset.is_none();
            matches!(reference.place.storage, Storage::Set(set) if set != AliasSet::ANY)
                && (is_indexed(reference) || self.references.iter().any(is_indexed))
        };
        let owners = [first, second].map(|it| editor.owner(it.place.root));
        owners.contains(&Owner::Caller)
            && !owners.contains(&Owner::Procedure)
            && [first, second].into_iter().all(is_array)
    }

    /// None if they never meet.
    fn distances(
        &self,
        editor: &Editor,
        first: &Reference,
        second: &Reference,
        pairs: &[(LoopId, LoopId)],
    ) -> Option<Distances> {
        let mut distances: Distances = smallvec![Distance::ANY; pairs.len()];
        for (distance, &(one, other)) in distances.iter_mut().zip(pairs) {
            if one == other && self.is_private(first.place.root, one) {
                *distance = Distance::ZERO;
            }
        }
        let Some([one, other]) = comparable(first, second) else { return Some(distances) };
        let ends = [one.offset + first.place.size, other.offset + second.place.size];
        let stays_in_element = |end: i64| {
            one.strides
                .iter()
                .all(|it| it.value.is_some() || end - one.offset.min(other.offset) <= it.bytes.saturating_abs())
        };
        if one.offset != other.offset || ends[0] != ends[1] {
            // Different parts of an element. An unknown stride is a whole number of elements.
            if !stays_in_element(ends[0].max(ends[1])) || one.strides.first().is_some_and(|it| it.value.is_some()) {
                return Some(distances);
            }
            if ends[0] <= other.offset || ends[1] <= one.offset {
                return None;
            }
        } else if !stays_in_element(ends[0]) {
            return Some(distances);
        }
        for (own, theirs) in one.subscripts.iter().zip(&other.subscripts) {
            self.constrain(editor, [own, theirs], pairs, &mut distances)?;
        }
        Some(distances)
    }

    /// Narrows the distances to those at which two subscripts may be equal. None if there are no such.
    fn constrain(
        &self,
        editor: &Editor,
        [own, theirs]: [&Linear; 2],
        pairs: &[(LoopId, LoopId)],
        distances: &mut [Distance],
    ) -> Option<()> {
        let difference = self.difference(editor, own, theirs);
        if !difference.may_be_zero() {
            return None;
        }
        for (distance, &(one, other)) in distances.iter_mut().zip(pairs) {
            let [index, other_index] = [one, other].map(|id| self.loops[id].index);
            let factor = own.factor_of(index);
            if factor == 0 || factor != theirs.factor_of(other_index) {
                continue;
            }
            // The factor times the distance equals the difference of the rest.
            let rest = self.difference(editor, &own.without(index), &theirs.without(other_index));
            let rest = if factor < 0 { rest.reversed() } else { rest };
            if rest.least != Distance::ANY.least {
                distance.least = distance.least.max(-(-rest.least).div_euclid(factor.abs()));
            }
            if rest.most != Distance::ANY.most {
                distance.most = distance.most.min(rest.most.div_euclid(factor.abs()));
            }
            if distance.least > distance.most {
                return None;
            }
        }
        Some(())
    }

    /// The range of `own - theirs`, where each has indexes of its own.
    fn difference(&self, editor: &Editor, own: &Linear, theirs: &Linear) -> Distance {
        let bound = |own: Option<Linear>, theirs: Option<Linear>| own?.plus(-1, &theirs?)?.as_constant();
        Distance {
            least: bound(self.least(editor, own), self.greatest(editor, theirs)).unwrap_or(Distance::ANY.least),
            most: bound(self.greatest(editor, own), self.least(editor, theirs)).unwrap_or(Distance::ANY.most),
        }
    }
}

/// The two elements with the same strides, if they can be given them.
fn comparable(first: &Reference, second: &Reference) -> Option<[Element; 2]> {
    let (one, other) = first.element.as_ref().zip(second.element.as_ref())?;
    if one.strides == other.strides && one.offset == other.offset {
        return Some([one.clone(), other.clone()]);
    }
    let strides = if one.strides.is_empty() { &other.strides } else { &one.strides };
    Some([one.with_strides(strides)?, other.with_strides(strides)?])
}
