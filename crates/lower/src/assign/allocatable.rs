//! Allocation, deallocation, and assignment that does both.

use ir::{Comparison, Value};
use tree::{Attributes, Designator, Expr, ExprKind, Part, Type};

use super::Source;
use crate::Lower;
use crate::array::ArrayValue;
use crate::array::overlap::Order;
use crate::check::Subject;
use crate::value::{ElementType, Handle, Place};

/// The lower bound and the extent of each dimension.
pub(crate) type Extents = [(Value, Value)];

impl Lower<'_> {
    /// Makes a handle refer to new raw storage, and gives that storage as a place of type `ty`.
    pub fn allocate(&mut self, handle: &Handle, ty: ElementType, bounds: &Extents) -> Place {
        let size = self.element_size(&ty);
        let bytes = bounds.iter().fold(size, |bytes, &(_, extent)| self.b.mul(bytes, extent));
        let address = self.allocate_bytes(bytes);
        self.install(handle, ty, bounds, address)
    }

    /// Makes a handle refer to contiguous storage at `address`.
    pub fn install(&mut self, handle: &Handle, ty: ElementType, bounds: &Extents, address: Value) -> Place {
        let shape: Vec<Value> = bounds.iter().map(|&(_, extent)| extent).collect();
        let mut place = self.contiguous_at(ty, address, &shape);
        place.dims.iter_mut().zip(bounds).for_each(|(dim, &(lower, _))| dim.lower = lower);
        place.access = handle.access;
        self.associate(handle, &place);
        place
    }

    /// Finalizes and frees the data of a handle that has some. `finalize` is an `I32`.
    pub fn deallocate(&mut self, handle: &Handle, finalize: Value) {
        if self.needs_destruction(handle.base) {
            let data = self.dereference(handle);
            self.destroy_with(&data, finalize);
        }
        if handle.is_coarray {
            let address = self.data_address(handle);
            self.runtime(&abi::images::DEALLOCATE_COARRAY, &[address]);
        }
        self.free_data(handle);
        self.nullify(handle);
    }

    pub fn deallocate_if_allocated(&mut self, handle: &Handle) {
        let (is_allocated, finalize) = (self.has_data(handle), self.b.i32(1));
        self.if_then(is_allocated, |lower| lower.deallocate(handle, finalize));
    }

    /// The type that a handle gets from a value: the value's, as far as the declaration leaves it open.
    pub fn type_to_allocate(&mut self, handle: &Handle, value: &ElementType) -> ElementType {
        if handle.base.is_polymorphic() {
            return *value;
        }
        let length = handle.length.or(value.length).filter(|_| handle.base.is_character());
        ElementType { length, ..ElementType::plain(handle.base) }
    }

    /// The bounds of an expression as LBOUND and SHAPE give them.
    pub fn bounds_of(&mut self, expr: &Expr, value: &ArrayValue) -> Vec<(Value, Value)> {
        match (&expr.kind, &value.place) {
            (ExprKind::Designator(_) | ExprKind::Constant(_), Some(place)) => {
                place.dims.iter().map(|dim| (self.lower_bound(dim), dim.extent)).collect()
            }
            // The conversion that assignment implies is no part of the expression.
            (ExprKind::Convert(whole), _) if tree::shape::whole_array(self.program, whole).is_some() => {
                let place = self.place(whole);
                self.bounds_of(whole, &ArrayValue::in_memory(place))
            }
            _ => value.shape.iter().map(|&extent| (self.b.i64(1), extent)).collect(),
        }
    }

    /// Whether assignment to a variable allocates it.
    pub(super) fn is_reallocated(&self, variable: &Expr) -> bool {
        let Some((symbol, designator)) = self.handle_symbol(variable).zip(variable.as_designator()) else {
            return false;
        };
        let is_coindexed = designator.parts.iter().any(|part| matches!(part, Part::ImageSelector { .. }));
        let is_allowed = self.options.realloc_lhs || variable.rank == 0 || variable.ty.is_polymorphic();
        symbol.has(Attributes::ALLOCATABLE) && !is_coindexed && is_allowed
    }

    pub(super) fn assignment_to_allocatable(&mut self, variable: &Expr, value: &Expr) {
        let keeps_address =
            variable.as_designator().and_then(Designator::whole_symbol).is_some_and(|id| self.is_coarray(id));
        if !keeps_address && self.can_take_result(variable, value) {
            let (result, handle) = (self.handle(value).expect("a result"), self.handle(variable).expect("a variable"));
            if self.may_move(variable) {
                return self.take_result(&handle, &result);
            }
            let (old, new) = (self.dereference(&handle), self.dereference(&result));
            let (fits, bytes) = (self.fits(&old, &new.ty, &new.shape()), self.byte_count(&new));
            let copy = |lower: &mut Self| lower.b.copy(old.address, new.address, bytes, false);
            return self.if_else(fits, copy, |lower| lower.take_result(&handle, &result));
        }
        if !keeps_address && self.append(variable, value) {
            return;
        }
        let keeps_storage = self.is_plain_data(variable.ty) && !variable.ty.is_character();
        let from = self.array(value);
        let bounds = self.bounds_of(value, &from);
        let (from, source) =
            self.protect(variable, value, from, if keeps_storage { Order::InStep } else { Order::Any });
        let handle = self.handle(variable).expect("the variable is allocatable");
        // A scalar gives no shape to allocate.
        if let Some(designator) = variable.as_designator().filter(|_| from.rank() < variable.rank) {
            let data = self.dereference(&handle);
            self.check_data(Subject::whole(designator), &handle, &data);
        }
        self.reallocate_and_assign(&handle, &from, &bounds, source);
    }

    pub fn reallocate_and_assign(&mut self, handle: &Handle, from: &ArrayValue, bounds: &Extents, source: Source) {
        let old = self.dereference(handle);
        let ty = self.type_to_allocate(handle, &from.ty);
        let kept: Vec<_> = old.dims.iter().map(|dim| (dim.lower, dim.extent)).collect();
        let bounds = if from.rank() == 0 { &kept } else { bounds };
        let shape: Vec<Value> = bounds.iter().map(|&(_, extent)| extent).collect();
        let fits = self.fits(&old, &ty, &shape);
        // A scalar can only be given to an array that is allocated, so only a new type or length needs new storage.
        let is_fixed = from.rank() < old.dims.len() && old.ty.dynamic.is_none() && old.ty.length == ty.length;
        let fits = if is_fixed { self.b.bool(true) } else { fits };
        let reallocate = |lower: &mut Self| {
            lower.deallocate_if_allocated(handle);
            let new = lower.allocate(handle, ty, bounds);
            if !lower.is_plain_data(ty.base) {
                lower.clear_parameters(&new);
                lower.initialize(&new);
            }
        };
        self.if_else(fits, |lower| lower.finalize(&old), reallocate);
        let address = self.data_address(handle);
        let to = Place { access: handle.access, ..self.contiguous_at(ty, address, &shape) };
        self.assign_elements(&ArrayValue::in_memory(to), from, source);
    }

    /// Whether `old` is allocated with this type and shape.
    pub fn fits(&mut self, old: &Place, ty: &ElementType, shape: &[Value]) -> Value {
        let mut pairs: Vec<_> = old.shape().into_iter().zip(shape.iter().copied()).collect();
        match old.ty.dynamic {
            Some(old) => {
                let new = self.dynamic_type(ty);
                pairs.extend([(old.size, new.size), (old.code, new.code), (old.info, new.info)]);
            }
            None => pairs.extend(old.ty.length.zip(ty.length)),
        }
        pairs.into_iter().fold(self.b.is_nonzero(old.address), |all, (a, b)| {
            let is_equal = self.b.compare(Comparison::Eq, a, b);
            self.b.and(all, is_equal)
        })
    }

    /// Whether no pointer or associate name could notice that the data of a variable has moved.
    fn may_move(&self, variable: &Expr) -> bool {
        let base = |expr: &Expr| expr.as_designator().and_then(|designator| designator.symbols().next());
        let (Some(designator), Some(id)) = (variable.as_designator(), base(variable)) else { return false };
        let visible = Attributes::TARGET | Attributes::POINTER | Attributes::DUMMY;
        self.is_unshared_local(id)
            && !designator.symbols().any(|id| self.program[id].attributes.intersects(visible))
            && !self.frame.selectors.iter().any(|(&name, selector)| name == id || base(selector) == Some(id))
    }

    /// Whether the variable may take over the storage of an allocatable function result.
    fn can_take_result(&self, variable: &Expr, value: &Expr) -> bool {
        let (Some(to), Some(from)) = (self.handle_symbol(variable), self.handle_symbol(value)) else { return false };
        let is_deferred = to.as_object().is_some_and(|to| !matches!(to.ty.length, Some(tree::Length::Explicit(_))));
        matches!(value.kind, ExprKind::Call(_))
            && from.has(Attributes::ALLOCATABLE)
            && (variable.ty, variable.rank) == (value.ty, value.rank)
            && !matches!(variable.ty, Type::Class(_) | Type::Unlimited)
            && (self.may_move(variable) || self.is_plain_data(variable.ty))
            && is_deferred
            && !self.involves_finalization(value.ty)
            && !self.has_defined_assignment(value.ty)
    }

    fn take_result(&mut self, handle: &Handle, result: &Handle) {
        let (old, mut new) = (self.dereference(handle), self.dereference(result));
        let (fits, one) = (self.fits(&old, &new.ty, &new.shape()), self.b.i64(1));
        for (dim, old) in new.dims.iter_mut().zip(&old.dims) {
            dim.lower = self.b.select(fits, old.lower, one);
        }
        self.deallocate_if_allocated(handle);
        self.associate(handle, &new);
        self.nullify(result);
    }
}
