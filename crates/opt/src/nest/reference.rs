//! A load or a store, as an element of an array.

use ir::{Op, Type, Value};

use super::linear::Linear;
use super::region::{LoopId, LoopSet, Region, Site};
use crate::edit::{Editor, Place, Storage};
use crate::machine::CACHE_LINE;

pub(crate) struct Reference {
    /// In [`Region::references`].
    pub position: usize,
    /// The same for two references with no beginning or end of a loop between them.
    pub stretch: usize,
    /// None for a store.
    pub result: Option<Value>,
    pub ty: Type,
    pub address: Value,
    pub place: Place,
    /// Of its address.
    pub varies_with: LoopSet,
    pub site: Site,
    pub(super) element: Option<Element>,
}

/// The bytes between two elements: `bytes`, times a value if there is one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stride {
    pub value: Option<Value>,
    pub bytes: i64,
}

/// An address as `offset` bytes and some strides from the root of its place.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Element {
    pub offset: i64,
    pub strides: Vec<Stride>,
    pub subscripts: Vec<Linear>,
}

/// How far an address moves in an iteration of a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Still,
    /// By this many bytes, which are fewer than a cache line.
    Near(i64),
    Far,
}

impl Reference {
    pub fn is_store(&self) -> bool {
        self.result.is_none()
    }

    pub fn is_in_vector_of_unknown_stride(&self) -> bool {
        self.element.as_ref().is_some_and(|it| matches!(it.strides[..], [Stride { value: Some(_), .. }]))
    }

    /// Whether both reach the same element whenever the loops have the same indexes.
    pub fn is_same_element(&self, other: &Reference) -> bool {
        self.place.root == other.place.root && self.element.is_some() && self.element == other.element
    }

    /// Whether `other` reaches what this one does some iterations of a loop later, fewer than `limit`.
    pub fn is_same_element_within(&self, other: &Reference, index: Value, limit: i64) -> bool {
        let (Some(own), Some(theirs)) = (&self.element, &other.element) else { return false };
        let meets = |later: i64| {
            let is_same = |(own, theirs): (&Linear, &Linear)| {
                own.terms == theirs.terms && own.constant == theirs.constant + later * theirs.factor_of(index)
            };
            own.subscripts.iter().zip(&theirs.subscripts).all(is_same)
        };
        self.place.root == other.place.root
            && (own.offset, &own.strides) == (theirs.offset, &theirs.strides)
            && (1 - limit..limit).any(meets)
    }

    /// For a remark: the variable, in quotes.
    pub fn name(&self, editor: &Editor) -> String {
        let names = &editor.b.function.variable_names;
        match names.iter().find(|(set, _)| *set == self.place.alias) {
            Some((_, name)) => format!("'{name}'"),
            None if matches!(self.place.storage, Storage::Slot(_)) => "a local variable".to_owned(),
            None => "a pointer or a target".to_owned(),
        }
    }
}

impl Element {
    /// Applies subscripts to what has been selected so far.
    fn select(&mut self, strides: Vec<Stride>, subscripts: Vec<Linear>, scale: i64) -> Option<()> {
        let is_whole_array = self.strides.is_empty();
        let mut components = 0;
        for (stride, subscript) in strides.into_iter().zip(subscripts) {
            if let Some(at) = self.strides.iter().position(|&own| own == stride) {
                // A section of the same array, or the dimension after one of extent one.
                self.subscripts[at] = self.subscripts[at].plus(1, &subscript)?;
            } else if is_whole_array || stride.value.is_none() && (1..scale).contains(&stride.bytes) {
                // Otherwise it is an array within one element.
                self.strides.insert(components, stride);
                self.subscripts.insert(components, subscript);
                components += 1;
            } else {
                return None;
            }
        }
        Some(())
    }

    /// The same address with `strides`, and with as much of its offset in the subscripts as is sure to belong there.
    pub fn with_strides(&self, strides: &[Stride]) -> Option<Element> {
        let mut element = self.clone();
        if element.strides.is_empty() {
            element.strides = strides.to_vec();
            element.subscripts = vec![Linear::default(); strides.len()];
        }
        let known = strides.iter().take_while(|stride| stride.value.is_none()).count();
        let leading = &strides[..known];
        let nests = leading.first().is_some_and(|first| first.bytes > 0)
            && leading.windows(2).all(|pair| pair[1].bytes > pair[0].bytes && pair[1].bytes % pair[0].bytes == 0);
        if element.strides != strides || !nests || element.offset < 0 {
            return None;
        }
        for (stride, subscript) in leading.iter().zip(&mut element.subscripts).rev() {
            *subscript = subscript.plus(1, &Linear::constant(element.offset / stride.bytes)?)?;
            element.offset %= stride.bytes;
        }
        Some(element)
    }
}

impl Region {
    /// None if its parts do not make one list of subscripts.
    pub(super) fn element(&self, editor: &Editor, mut address: Value) -> Option<Element> {
        let mut steps = Vec::new();
        while let Some(op @ (Op::Offset { base, .. } | Op::Element { base, .. })) = editor.definition(address) {
            steps.push(op);
            address = *base;
        }
        if !self.varies_with(address).is_empty() {
            return None;
        }
        let mut element = Element::default();
        let mut enclosing_scale = 0;
        for op in steps.into_iter().rev() {
            let (terms, scale) = match *op {
                Op::Offset { index, scale, .. } => match editor.as_i64(index) {
                    Some(index) => {
                        element.offset = element.offset.checked_add(index.checked_mul(scale as i64)?)?;
                        continue;
                    }
                    None => (vec![(index, Linear::constant(1)?, None)], scale as i64),
                },
                Op::Element { ref subscripts, scale, .. } => {
                    let term = |it: &ir::Subscript| (it.index, self.linear(editor, it.stride), Some(it.stride));
                    (subscripts.iter().map(term).collect(), scale as i64)
                }
                _ => unreachable!("only these were gathered"),
            };
            let mut strides = Vec::new();
            for (_, form, value) in &terms {
                strides.push(match (form.as_constant(), value) {
                    (Some(elements), _) => Stride { value: None, bytes: elements.checked_mul(scale)? },
                    (None, &Some(value)) if self.varies_with(value).is_empty() => {
                        Stride { value: Some(self.same(value)), bytes: scale }
                    }
                    _ => return None,
                });
            }
            let subscripts = terms.iter().map(|term| self.linear(editor, term.0)).collect();
            element.select(strides, subscripts, std::mem::replace(&mut enclosing_scale, scale))?;
        }
        Some(element)
    }

    /// An unknown stride in the first dimension is taken to be one element, as it nearly always is.
    pub fn step(&self, reference: &Reference, id: LoopId) -> Step {
        if !reference.varies_with.has(id) {
            return Step::Still;
        }
        let Some(element) = &reference.element else { return Step::Far };
        let index = self.loops[id].index;
        let mut bytes = 0i64;
        for (dimension, (stride, subscript)) in element.strides.iter().zip(&element.subscripts).enumerate() {
            let factor = subscript.factor_of(index);
            let is_irregular = subscript.terms.iter().any(|term| term.0 != index && self.varies_with(term.0).has(id));
            if is_irregular || (factor != 0 && dimension > 0 && stride.value.is_some()) {
                return Step::Far;
            }
            let unit = if stride.value.is_some() { reference.place.size } else { stride.bytes };
            bytes = bytes.saturating_add(factor.saturating_mul(unit));
        }
        match bytes.saturating_abs() {
            0 => Step::Still,
            bytes @ ..CACHE_LINE => Step::Near(bytes),
            _ => Step::Far,
        }
    }

    /// Whether `later` has in each iteration of a loop the address that `earlier` had in the one before, and both move.
    pub fn follows_one_iteration_behind(&self, later: &Reference, earlier: &Reference, id: LoopId) -> bool {
        let (Some(own), Some(theirs)) = (&later.element, &earlier.element) else { return false };
        let index = self.loops[id].index;
        let is_one_behind = |(own, theirs): (&Linear, &Linear)| {
            own.terms == theirs.terms
                && own.constant == theirs.constant - theirs.factor_of(index)
                && own.terms.iter().all(|term| term.0 == index || !self.varies_with(term.0).has(id))
        };
        later.place.root == earlier.place.root
            && later.varies_with.has(id)
            && (own.offset, &own.strides) == (theirs.offset, &theirs.strides)
            && own.subscripts.iter().zip(&theirs.subscripts).all(is_one_behind)
    }

    /// One reference for each element that the references in a loop reach.
    pub fn distinct_references(&self, id: LoopId) -> Vec<&Reference> {
        let mut distinct: Vec<&Reference> = Vec::new();
        for reference in self.references_in(id) {
            if !distinct
                .iter()
                .any(|known| known.is_store() == reference.is_store() && known.is_same_element(reference))
            {
                distinct.push(reference);
            }
        }
        distinct
    }
}

impl Region {
    /// A measure of how late the dimensions are through which the loop `id` moves the references of another.
    pub fn highest_dimension(&self, innermost: LoopId, id: LoopId) -> i64 {
        let index = self.loops[id].index;
        let dimension = |element: &Element| element.subscripts.iter().rposition(|it| it.factor_of(index) != 0);
        let elements = self.references_in(innermost).iter().filter_map(|it| it.element.as_ref());
        elements.filter_map(dimension).max().map_or(i64::MAX, |dimension| dimension as i64)
    }
}
