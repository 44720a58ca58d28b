//! Reducing an array, whole or along a dimension that may be known only at run time.
//!
//! A `dim` is an `I64` that counts from zero. If it is a constant, the builder folds every choice that depends on it.

use std::rc::Rc;

use ir::{BinaryOp, Builder, Comparison, Value};

use super::Reference;
use super::argument::{self, Optional};
use super::operands::Operands;
use crate::emit::{Columns, Control};
use crate::memory::{ElementType, Scalar};
use crate::query::stored_type;
use crate::value::{ArrayValue, Values};

/// Shorter sums gain nothing from vectors, so they keep array element order.
const SHORTEST_UNORDERED: i128 = 16;
/// About how many adjacent elements can be read for the cost of one distant one.
const ELEMENTS_PER_CACHE_LINE: i128 = 16;

pub(super) fn pick(b: &mut Builder, values: &[Value], dim: Value) -> Value {
    let Some((&last, rest)) = values.split_last() else { return b.i64(0) };
    rest.iter().zip(0..).fold(last, |other, (&value, position)| {
        let is_there = b.compare_int(Comparison::Eq, dim, position);
        b.select(is_there, value, other)
    })
}

pub(super) fn replaced(b: &mut Builder, values: &[Value], dim: Value, new: Value) -> Vec<Value> {
    let at = |(&old, position)| {
        let is_there = b.compare_int(Comparison::Eq, dim, position);
        b.select(is_there, new, old)
    };
    values.iter().zip(0..).map(at).collect()
}

pub(super) fn removed(b: &mut Builder, values: &[Value], dim: Value) -> Vec<Value> {
    let at = |(pair, position): (&[Value], i128)| {
        let is_before = b.compare_int(Comparison::Gt, dim, position);
        b.select(is_before, pair[0], pair[1])
    };
    values.windows(2).zip(0..).map(at).collect()
}

pub(super) fn inserted(b: &mut Builder, values: &[Value], dim: Value, new: Value) -> Vec<Value> {
    let at = |position: usize| {
        let own = values.get(position);
        let previous = position.checked_sub(1).map(|previous| &values[previous]);
        let is_before = b.compare_int(Comparison::Gt, dim, position as i128);
        b.select(is_before, *own.unwrap_or(&new), *previous.unwrap_or(&new))
    };
    let others: Vec<Value> = (0..=values.len()).map(at).collect();
    replaced(b, &others, dim, new)
}

/// How elements are combined. The state is a few variables, which the methods get by address.
pub(super) trait Reducer: 'static {
    /// The value that each variable starts with. None is a `Bool`.
    fn initial(&self, lower: &mut Values) -> Vec<Value>;

    /// `position` has the zero-based index along DIM, or else every index.
    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, position: &[Value]);

    /// Whether a result may be known before all its elements have been seen.
    fn may_settle(&self) -> bool {
        false
    }

    /// A `Bool` that says that no further element can change the result.
    fn is_settled(&self, lower: &mut Values, _state: &[Value]) -> Value {
        lower.b.bool(false)
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar;

    /// An element that changes nothing, if there is one.
    fn neutral(&self, _lower: &mut Values) -> Option<Value> {
        None
    }

    /// A faster reducer with the same state, which may round differently because it takes the elements in any order.
    fn unordered(&self, _lower: &Values) -> Option<Box<dyn Reducer>> {
        None
    }

    /// Whether an unordered reducer is the faster only where vectors of elements can be loaded.
    fn needs_adjacent_elements(&self) -> bool {
        false
    }

    /// A `Bool` that says that an unordered reducer has no result, so that the ordered one must start over.
    fn has_failed(&self, lower: &mut Values, _state: &[Value]) -> Value {
        lower.b.bool(false)
    }
}

/// The arguments ARRAY, DIM and MASK.
#[derive(Clone)]
pub(super) struct Traversal {
    pub array: ArrayValue,
    pub dim: Option<Value>,
    pub mask: Option<Optional>,
    /// A `Bool`: the elements are taken from the last to the first.
    pub backwards: Value,
    /// A `Bool`: the array is in memory, and its first dimension has gaps whose size only the running program knows.
    has_gaps: Value,
    columns: Columns,
}

impl Traversal {
    /// ARRAY is the first argument.
    pub fn new(lower: &mut dyn Operands, reference: &Reference, dim_position: usize) -> Traversal {
        let mut array = lower.array(reference.arg(0));
        if stored_type(array.ty.base).is_none() {
            // The state may point at an element.
            array = ArrayValue::in_memory(lower.materialize(&array));
        }
        let rank = lower.b.i64(array.rank() as i64);
        let dim = reference.optional(dim_position).map(|_| argument::dimension(lower, reference, dim_position, rank));
        Traversal { dim, ..Traversal::whole(lower, array) }
    }

    /// For a function whose MASK follows DIM.
    pub fn masked(lower: &mut dyn Operands, reference: &Reference, dim_position: usize) -> Traversal {
        let unmasked = Traversal::new(lower, reference, dim_position);
        let mask = Optional::at(lower, reference, dim_position + 1);
        lower.check_conformable(mask.iter().map(|mask| &mask.value).chain([&unmasked.array]));
        Traversal { mask, ..unmasked }
    }

    /// Every element, in array element order.
    pub fn whole(lower: &mut Values, array: ArrayValue) -> Traversal {
        let no = lower.b.bool(false);
        let has_gaps = array.place.as_ref().filter(|place| !place.is_contiguous && !place.dims.is_empty());
        let has_gaps = has_gaps.map_or(no, |place| {
            let stride = lower.byte_stride(place, 0);
            let size = lower.element_size(&place.ty);
            if lower.b.as_int(stride).is_some() { no } else { lower.b.compare(Comparison::Ne, stride, size) }
        });
        Traversal { array, dim: None, mask: None, backwards: no, has_gaps, columns: Columns::Anywhere }
    }

    pub fn result_shape(&self, lower: &mut Values) -> Vec<Value> {
        self.dim.map_or(Vec::new(), |dim| removed(&mut lower.b, &self.array.shape, dim))
    }

    /// The index that is taken after `taken` others, in a dimension of this extent.
    fn nth_index(&self, b: &mut Builder, taken: Value, extent: Value) -> Value {
        if b.as_bool(self.backwards) == Some(false) {
            return taken;
        }
        let last = b.add_int(extent, -1);
        let mirrored = b.sub(last, taken);
        b.select(self.backwards, mirrored, taken)
    }

    /// Runs `body` on an element if the mask selects it.
    fn visit(&self, lower: &mut Values, indexes: &[Value], body: impl FnOnce(&mut Values, &Scalar)) {
        // A load that is not conditional lets the optimiser do without the branch.
        let is_plain =
            lower.choices.reads_ahead && self.array.place.is_some() && stored_type(self.array.ty.base).is_some();
        let loaded = is_plain.then(|| Scalar::Number(self.array.number(lower, indexes)));
        let yes = lower.b.bool(true);
        let is_selected = argument::number_or(lower, &self.mask, indexes, yes);
        lower.if_then(is_selected, |lower| {
            let element = loaded.unwrap_or_else(|| self.array.element(lower, indexes));
            body(lower, &element);
        });
    }

    /// Runs `body` on each selected element that counts towards one element of the result, with its position, until
    /// `is_settled`.
    pub fn for_each(
        &self,
        lower: &mut Values,
        result_indexes: &[Value],
        body: impl FnOnce(&mut Values, &Scalar, &[Value]),
        is_settled: impl FnOnce(&mut Values) -> Value,
    ) {
        let none = lower.b.i64(0);
        self.for_each_after(lower, none, result_indexes, body, is_settled);
    }

    /// The same without the first `skipped` elements along DIM.
    fn for_each_after(
        &self,
        lower: &mut Values,
        skipped: Value,
        result_indexes: &[Value],
        body: impl FnOnce(&mut Values, &Scalar, &[Value]),
        is_settled: impl FnOnce(&mut Values) -> Value,
    ) {
        let shape = self.dim.map_or(self.array.shape.clone(), |dim| vec![pick(&mut lower.b, &self.array.shape, dim)]);
        let counts: Vec<Value> = shape.iter().map(|&extent| lower.b.sub(extent, skipped)).collect();
        let mut exit = None;
        lower.for_each_index_in(&counts, self.columns, |lower, steps| {
            let index = |(&step, &extent)| {
                let taken = lower.b.add(skipped, step);
                self.nth_index(&mut lower.b, taken, extent)
            };
            let position: &[Value] = &steps.iter().zip(&shape).map(index).collect::<Vec<_>>();
            let indexes = match self.dim {
                Some(dim) => inserted(&mut lower.b, result_indexes, dim, position[0]),
                None => position.to_vec(),
            };
            lower.scoped(|lower| self.visit(lower, &indexes, |lower, element| body(lower, element, position)));
            let is_settled = is_settled(lower);
            if lower.b.as_bool(is_settled) != Some(false) {
                let label = *exit.insert(lower.b.label());
                lower.b.goto_if(is_settled, label);
            }
        });
        if let Some(label) = exit {
            lower.b.place_label(label);
        }
    }

    /// The state after the elements that count towards one element of the result.
    pub fn accumulate(&self, lower: &mut Values, reducer: &dyn Reducer, result_indexes: &[Value]) -> Vec<Value> {
        let initial = reducer.initial(lower);
        let state: Vec<Value> = initial.iter().map(|&value| lower.b.variable(value)).collect();
        let branchless = self.with_mask_absorbed(lower, reducer);
        let run = |lower: &mut Values, traversal: &Traversal, reducer: &dyn Reducer| {
            traversal.for_each(
                lower,
                result_indexes,
                |lower, element, position| reducer.step(lower, &state, element, position),
                |lower| reducer.is_settled(lower, &state),
            );
        };
        match reducer.unordered(lower).filter(|_| lower.choices.reorders_reductions) {
            Some(unordered) => {
                let innermost = self.run_length(lower);
                let mut pays = lower.b.compare_int(Comparison::Ge, innermost, SHORTEST_UNORDERED);
                if unordered.needs_adjacent_elements() {
                    let are_adjacent = lower.b.not(self.has_gaps);
                    pays = lower.b.and(pays, are_adjacent);
                }
                let attempt = |lower: &mut Values| {
                    run(lower, &branchless, &*unordered);
                    unordered.has_failed(lower, &state)
                };
                let is_undone = lower.choose(pays, ir::Type::Bool, attempt, |lower| lower.b.bool(true));
                lower.if_then(is_undone, |lower| {
                    state.iter().zip(&initial).for_each(|(&variable, &value)| lower.b.store(variable, value));
                    // In order each step waits for the last, so a neutral element would cost as much as any.
                    run(lower, self, reducer);
                });
            }
            None => run(lower, &branchless, reducer),
        }
        state
    }

    /// Puts a neutral element in the place of each that the mask leaves out, so that the loop needs no branch.
    /// Elements that would have to be computed might not be safe to.
    fn with_mask_absorbed(&self, lower: &mut Values, reducer: &dyn Reducer) -> Traversal {
        let is_wanted = lower.choices.reads_ahead && self.mask.is_some() && self.array.place.is_some();
        let Some(neutral) = is_wanted.then(|| reducer.neutral(lower)).flatten() else { return self.clone() };
        let array = self.array.clone();
        let mask = self.mask.clone();
        let array = ArrayValue::new(array.ty, array.shape.clone(), move |lower, indexes| {
            let value = array.number(lower, indexes);
            let yes = lower.b.bool(true);
            let is_selected = argument::number_or(lower, &mask, indexes, yes);
            Scalar::Number(lower.b.select(is_selected, value, neutral))
        });
        Traversal { array, mask: None, ..self.clone() }
    }

    /// Lets one loop take all the elements. Without DIM, a reducer has no use for their positions.
    fn note_contiguity(&mut self, b: &Builder) {
        let is_linear = self.array.is_linear && self.mask.as_ref().is_none_or(|mask| mask.value.is_linear);
        if is_linear && self.dim.is_none() && b.as_bool(self.backwards) == Some(false) {
            self.columns = Columns::Contiguous;
        }
    }

    /// The number of iterations of the innermost loop.
    fn run_length(&self, lower: &mut Values) -> Value {
        match (self.dim, self.columns) {
            (Some(dim), _) => pick(&mut lower.b, &self.array.shape, dim),
            (None, Columns::Contiguous) => lower.product(&self.array.shape),
            (None, Columns::Anywhere) => self.array.shape[0],
        }
    }

    pub fn reduce(mut self, lower: &mut Values, ty: ElementType, reducer: impl Reducer) -> ArrayValue {
        self.note_contiguity(&lower.b);
        let shape = self.result_shape(lower);
        let reducer = Rc::new(reducer) as Rc<dyn Reducer>;
        if let Some(dim) = self.dim.filter(|&dim| lower.b.as_int(dim).is_some_and(|dim| dim > 0)) {
            return self.with_mask_absorbed(lower, &*reducer).reduce_across(lower, ty, shape, dim, reducer);
        }
        ArrayValue::new(ty, shape, move |lower, indexes| {
            let state = self.accumulate(lower, &*reducer, indexes);
            reducer.finish(lower, &state)
        })
    }

    /// Along a later dimension than the first, all the results are built up at once, to read the array in order.
    fn reduce_across(
        &self,
        lower: &mut Values,
        ty: ElementType,
        shape: Vec<Value>,
        dim: Value,
        reducer: Rc<dyn Reducer>,
    ) -> ArrayValue {
        let count = lower.product(&shape);
        let mut columns = Vec::new();
        for value in reducer.initial(lower) {
            let size = lower.b.ty(value).size();
            let align = lower.b.ty(value).align();
            let bytes = lower.b.mul_int(count, size.into());
            let column = lower.temporary_bytes(bytes, align);
            lower.repeat(count, |lower, index| {
                let address = lower.b.offset(column, index, size);
                lower.b.store(address, value);
            });
            columns.push((column, size));
        }
        let result_shape = shape.clone();
        let state_at = move |lower: &mut Values, indexes: &[Value]| -> Vec<Value> {
            let index = lower.linear_index(&shape, indexes);
            columns.iter().map(|&(column, size)| lower.b.offset(column, index, size)).collect()
        };
        if reducer.may_settle() {
            self.search_across(lower, dim, &*reducer, &state_at);
        } else {
            lower.for_each_independent(&self.array.shape, |lower, indexes| {
                let position = pick(&mut lower.b, indexes, dim);
                let result_indexes = removed(&mut lower.b, indexes, dim);
                let state = state_at(lower, &result_indexes);
                self.visit(lower, indexes, |lower, element| reducer.step(lower, &state, element, &[position]));
            });
        }
        ArrayValue::new(ty, result_shape, move |lower, indexes| {
            let state = state_at(lower, indexes);
            reducer.finish(lower, &state)
        })
    }

    /// Reads a slice at a time while many of its results are open, and then follows each of the few that are left.
    fn search_across(
        &self,
        lower: &mut Values,
        dim: Value,
        reducer: &dyn Reducer,
        state_at: &dyn Fn(&mut Values, &[Value]) -> Vec<Value>,
    ) {
        let (before, after) = self.array.shape.split_at(lower.b.as_int(dim).expect("a constant") as usize);
        let (&extent, after) = after.split_first().expect("the array has the dimension");
        let width = lower.product(before);
        let few = lower.b.binary_int(BinaryOp::Div, width, ELEMENTS_PER_CACHE_LINE);
        lower.for_each_index(after, |lower, outer| {
            let open = lower.b.variable(width);
            let taken = lower.counter();
            let goes_on = |lower: &mut Values| {
                let [open, taken] = [open, taken].map(|slot| lower.b.load(ir::Type::I64, slot));
                let are_many = lower.b.compare(Comparison::Gt, open, few);
                let has_more = lower.b.compare(Comparison::Lt, taken, extent);
                lower.b.and(are_many, has_more)
            };
            lower.repeat_while(goes_on, |lower| {
                let one = lower.b.i64(1);
                let earlier = lower.advance(taken, one);
                let position = self.nth_index(&mut lower.b, earlier, extent);
                let settled = lower.counter();
                lower.for_each_independent(before, |lower, inner| {
                    let state = state_at(lower, &[inner, outer].concat());
                    let indexes = [inner, &[position], outer].concat();
                    self.visit(lower, &indexes, |lower, element| reducer.step(lower, &state, element, &[position]));
                    let is_settled = reducer.is_settled(lower, &state);
                    let increment = lower.b.convert(ir::Type::I64, is_settled);
                    lower.advance(settled, increment);
                });
                let settled = lower.b.load(ir::Type::I64, settled);
                let left = lower.b.sub(width, settled);
                lower.b.store(open, left);
            });
            let skipped = lower.b.load(ir::Type::I64, taken);
            lower.for_each_index(before, |lower, inner| {
                let result_indexes = [inner, outer].concat();
                let state = state_at(lower, &result_indexes);
                let step = |lower: &mut Values, element: &Scalar, position: &[Value]| {
                    reducer.step(lower, &state, element, position)
                };
                let is_settled = |lower: &mut Values| reducer.is_settled(lower, &state);
                let is_done = is_settled(lower);
                lower.if_else(
                    is_done,
                    |_| {},
                    |it| self.for_each_after(it, skipped, &result_indexes, step, is_settled),
                );
            });
        });
    }
}

/// Replaces the value of a variable.
pub(super) fn update(b: &mut Builder, ty: ir::Type, address: Value, change: impl FnOnce(&mut Builder, Value) -> Value) {
    let before = b.load(ty, address);
    let after = change(b, before);
    b.store(address, after);
}
