//! Argument association: from an actual argument to what travels.

use abi::descriptor::{ASSUMED_SIZE_EXTENT, attribute};
use ir::{Comparison, Value};
use tree::{ASSUMED_RANK, Attributes, Expr, ExprKind, Facts, Length, Object, Shape, SymbolId, Type, layout};

use super::{Mechanism, Passed};
use crate::Lower;
use crate::array::ArrayValue;
use crate::value::{ElementType, Field, Handle, Place};

/// A data object as an actual argument.
pub(super) struct Actual {
    pub place: Place,
    /// Whether it is present, if it might not be.
    pub presence: Option<Value>,
    /// What the callee does to a copy of it must reach it.
    pub is_variable: bool,
}

/// What must follow the call at once.
pub(super) type CopyOut = Vec<Box<dyn FnOnce(&mut Lower)>>;

impl Lower<'_> {
    /// A value that is the program's own to keep. The result of an intrinsic may be just a view of its argument.
    pub fn detached_place(&mut self, expr: &Expr) -> Place {
        if !crate::intrinsic::is_view(expr) {
            return self.place(expr);
        }
        let value = self.array(expr);
        self.copy_of(&value)
    }

    /// `may_change` says that the callee can define variables.
    pub(super) fn actual(&mut self, expr: &Expr, is_optional: bool, may_change: bool) -> Actual {
        let is_variable = self.is_variable(expr);
        // An INTENT(IN) argument may be a constant of the caller's, which nothing may be copied back to.
        let is_definable = is_variable && !self.is_read_only(expr);
        // Programs pass on an absent pointer or allocatable to a required dummy argument that is not used.
        let may_lack_handle =
            !self.options.checks.pointer && self.is_handle(expr) && self.dummy_presence(expr).is_some();
        if may_lack_handle || (is_optional && (is_variable || self.is_handle(expr))) {
            let (array, presence) = self.optional_argument(expr);
            let presence = presence.filter(|_| is_optional);
            return Actual { place: self.materialize(&array), presence, is_variable: is_definable };
        }
        let presence = matches!(expr.kind, ExprKind::Null).then(|| self.b.bool(false)).filter(|_| is_optional);
        let place = if may_change { self.detached_place(expr) } else { self.place(expr) };
        Actual { place, presence, is_variable: is_definable }
    }

    fn is_read_only(&self, variable: &Expr) -> bool {
        let symbols = || variable.as_designator().into_iter().flat_map(|it| it.symbols()).map(|id| &self.program[id]);
        symbols().next().is_some_and(|base| base.is_intent_in()) && !symbols().any(|it| it.has(Attributes::POINTER))
    }

    /// An argument of a procedure with an implicit interface.
    pub(super) fn pass_implicitly(&mut self, expr: &Expr, after: &mut CopyOut) -> Passed {
        if expr.ty == Type::Procedure {
            let (value, length) = self.procedure_value(expr);
            return Passed { value, length };
        }
        let actual = self.actual(expr, false, true);
        let place = self.contiguous_actual(&actual, true, after);
        Passed { value: place.address, length: place.ty.length }
    }

    pub(super) fn pass_data(
        &mut self,
        dummy: SymbolId,
        is_bind_c: bool,
        actual: Actual,
        after: &mut CopyOut,
    ) -> Passed {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().expect("a dummy data object");
        let mechanism = self.mechanism(dummy, is_bind_c);
        let is_buffer = symbol.is(Facts::IGNORES_TYPE) && !object.ty.base.is_polymorphic();
        let place = if is_buffer { actual.place } else { self.view_as(&actual.place, object.ty.base) };
        let actual = Actual { place, ..actual };
        let may_define = !symbol.is_intent_in() && !symbol.has(Attributes::VALUE);
        let is_sequence = matches!(object.shape, Shape::Explicit(_));
        // Under IGNORE_TKR, a scalar too may be given an array, of which the callee gets only the address.
        let needs_contiguity = is_sequence || mechanism == Mechanism::Reference || symbol.has(Attributes::CONTIGUOUS);
        let mut place = if needs_contiguity && !symbol.is(Facts::IGNORES_CONTIGUITY) {
            self.contiguous_actual(&actual, may_define, after)
        } else {
            actual.place
        };
        let mut value = match mechanism {
            Mechanism::Value(_) => self.load_stored(&place),
            Mechanism::Descriptor => {
                // The ranks may differ by sequence association, so only the first element is described.
                if is_sequence {
                    place = place.part(place.ty, place.address);
                }
                let descriptor = self.descriptor(&place);
                if is_bind_c {
                    self.set_lower_bounds(descriptor, 0);
                }
                descriptor
            }
            _ => place.address,
        };
        if let Some(presence) = actual.presence {
            let absent = self.b.zero(self.b.ty(value));
            value = self.b.select(presence, value, absent);
        }
        let length = self.has_hidden_length(dummy, is_bind_c).then(|| match place.ty.length {
            Some(length) => length,
            None => self.element_size(&place.ty),
        });
        Passed { value, length }
    }

    /// Copy-in and copy-out, where the argument turns out not to be contiguous.
    fn contiguous_actual(&mut self, actual: &Actual, may_define: bool, after: &mut CopyOut) -> Place {
        let (packed, copied) = self.pack(&actual.place);
        if let Some((is_copy, original)) = copied.filter(|_| may_define && actual.is_variable) {
            let buffer = packed.address;
            after.push(Box::new(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&original, buffer))));
        }
        packed
    }

    /// Gives an array what has been done to its packed copy.
    pub(super) fn unpack(&mut self, original: &Place, buffer: Value) {
        let descriptor = self.descriptor(original);
        self.runtime(&abi::program::SCATTER, &[descriptor, buffer]);
    }

    /// The same elements in contiguous memory, to be read only. They are copied only if they have to be.
    pub fn packed(&mut self, place: &Place) -> Place {
        self.pack(place).0
    }

    /// Gives also, if there might be a copy, whether there is one and the original.
    pub(super) fn pack(&mut self, place: &Place) -> (Place, Option<(Value, Place)>) {
        let is_contiguous = self.is_contiguous(place);
        // Nothing says how much of an assumed-size array there would be to copy.
        let last_extent = place.dims.last().and_then(|dim| self.b.as_int(dim.extent));
        if self.b.as_bool(is_contiguous) == Some(true) || last_extent == Some(ASSUMED_SIZE_EXTENT.into()) {
            return (Place { is_contiguous: true, ..place.clone() }, None);
        }
        let (is_scattered, exists) = (self.b.not(is_contiguous), self.b.is_nonzero(place.address));
        let is_copy = self.b.and(is_scattered, exists);
        let gather = |lower: &mut Self| {
            let (bytes, descriptor) = (lower.byte_count(place), lower.descriptor(place));
            let buffer = lower.allocate_bytes(bytes);
            lower.runtime(&abi::program::GATHER, &[descriptor, buffer]);
            buffer
        };
        let address = self.choose(is_copy, ir::Type::Ptr, gather, |_| place.address);
        self.defer(move |lower| lower.if_then(is_copy, |lower| lower.free(address)));
        let mut packed = self.contiguous_at(place.ty, address, &place.shape()).with_bounds_of(place);
        if place.assumed_rank.is_some() {
            packed.assumed_rank = Some(self.contiguous_descriptor(&Place { address, ..place.clone() }));
        }
        (packed, Some((is_copy, place.clone())))
    }

    /// A descriptor of an assumed-rank entity whose elements follow each other from its address.
    fn contiguous_descriptor(&mut self, place: &Place) -> Value {
        use crate::value::DimField;
        let (descriptor, size) = (self.descriptor(place), self.element_size(&place.ty));
        let (rank, next) = (self.descriptor_rank(descriptor), self.b.variable(size));
        self.repeat(rank, |lower, dim| {
            let (stride, extent) =
                (lower.b.load(ir::Type::I64, next), lower.load_dim(descriptor, dim, DimField::Extent));
            lower.store_dim(descriptor, dim, DimField::Stride, stride);
            let stride = lower.b.mul(stride, extent);
            lower.b.store(next, stride);
        });
        descriptor
    }

    /// The argument for a dummy pointer or allocatable.
    pub(super) fn pass_handle(&mut self, dummy: SymbolId, is_bind_c: bool, expr: &Expr, after: &mut CopyOut) -> Value {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().expect("a dummy data object");
        let is_allocatable = symbol.has(Attributes::ALLOCATABLE);
        let is_plain = layout::is_plain_handle(object) && !is_bind_c;
        let presence = self.dummy_presence(expr).unwrap_or_else(|| self.b.bool(true));
        let is_alike = self.handle_symbol(expr).is_some_and(|actual| {
            actual.has(Attributes::ALLOCATABLE) == is_allocatable
                && (expr.ty.is_polymorphic() || !object.ty.base.is_polymorphic())
        });
        if !is_alike {
            let temporary = self.handle_for_target(object, is_allocatable, expr);
            let null = self.b.null();
            return self.b.select(presence, temporary, null);
        }
        let actual = self.handle(expr).expect("a pointer or an allocatable");
        // A Fortran callee does this itself.
        if is_bind_c && is_allocatable && symbol.is_intent_out() {
            self.if_then(presence, |lower| lower.deallocate_if_allocated(&actual));
        }
        // The handle may be a part of a constant.
        let may_write = !symbol.is_intent_in() && !self.is_read_only_handle(expr);
        if actual.is_plain && !is_plain {
            let described = self.temporary_handle(&Handle { is_plain: false, ..actual });
            self.if_then(presence, |lower| {
                let data = lower.dereference(&actual);
                lower.associate(&described, &data);
            });
            if may_write {
                after.push(Box::new(move |lower| {
                    lower.if_then(presence, |lower| {
                        let address = lower.data_address(&described);
                        lower.store_field(actual.address, Field::Address, address);
                        lower.hold_coarray(&actual);
                    });
                }));
            }
            let null = self.b.null();
            return self.b.select(presence, described.address, null);
        }
        if actual.base.is_polymorphic() && !object.ty.base.is_polymorphic() && !symbol.is_intent_in() {
            self.restore_dynamic_type(actual, object.ty.base, presence, symbol.is_intent_out(), after);
        }
        let needs_header =
            is_bind_c || object.shape.rank().is_none() || matches!(object.ty.length, Some(Length::Assumed));
        if !needs_header || actual.rank.is_none() {
            return actual.address;
        }
        if may_write {
            self.if_then(presence, |lower| lower.complete_descriptor(&actual));
            return actual.address;
        }
        let copy = self.temporary_handle(&actual);
        self.if_then(presence, |lower| {
            let size = lower.b.i64(actual.size() as i64);
            lower.b.copy(copy.address, actual.address, size, false);
            lower.complete_descriptor(&copy);
        });
        let null = self.b.null();
        self.b.select(presence, copy.address, null)
    }

    /// Whether a pointer or an allocatable is an INTENT(IN) argument or lies within one.
    fn is_read_only_handle(&self, handle: &Expr) -> bool {
        let Some(designator) = handle.as_designator() else { return false };
        let symbols: Vec<_> = designator.symbols().map(|id| &self.program[id]).collect();
        let Some((_, parents)) = symbols.split_last() else { return false };
        symbols[0].is_intent_in() && !parents.iter().any(|parent| parent.has(Attributes::POINTER))
    }

    /// A callee whose dummy argument is not polymorphic records no dynamic type for the new data that it may give it.
    fn restore_dynamic_type(&mut self, actual: Handle, ty: Type, presence: Value, is_out: bool, after: &mut CopyOut) {
        let before = self.choose(presence, ir::Type::Ptr, |lower| lower.data_address(&actual), |lower| lower.b.null());
        after.push(Box::new(move |lower| {
            lower.if_then(presence, |lower| {
                let address = lower.data_address(&actual);
                let is_new = if is_out { lower.b.bool(true) } else { lower.b.compare(Comparison::Ne, address, before) };
                lower.if_then(is_new, |lower| {
                    let dynamic = Some(lower.dynamic_type(&ElementType::plain(ty)));
                    let rank = match actual.rank {
                        Some(rank) => lower.b.i64(rank as i64),
                        None => lower.descriptor_rank(actual.address),
                    };
                    let ty = ElementType { base: actual.base, length: None, dynamic };
                    lower.write_header(actual.address, &ty, rank, actual.attribute());
                });
            });
        }));
    }

    /// A new handle that refers to a target, or to nothing for `NULL()`. A descriptor serves as a plain handle too.
    fn handle_for_target(&mut self, dummy: &Object, is_allocatable: bool, expr: &Expr) -> Value {
        let target = if matches!(expr.kind, ExprKind::Null) {
            let (base, rank) = match expr.ty {
                Type::None => (dummy.ty.base, dummy.shape.rank().unwrap_or(0)),
                ty => (ty, if expr.rank == ASSUMED_RANK { 0 } else { expr.rank }),
            };
            self.place(&Expr { ty: base, rank, kind: ExprKind::Null, span: expr.span })
        } else {
            let target: ArrayValue = self.optional_argument(expr).0;
            self.materialize(&target)
        };
        let view = self.view_as(&target, dummy.ty.base);
        let descriptor = self.descriptor_slot(view.assumed_rank.is_none().then_some(view.dims.len()));
        self.write_descriptor(
            descriptor,
            &view,
            if is_allocatable { attribute::ALLOCATABLE } else { attribute::POINTER },
        );
        descriptor
    }

    pub(super) fn pass_procedure(&mut self, dummy: SymbolId, is_bind_c: bool, expr: &Expr) -> Passed {
        if self.mechanism(dummy, is_bind_c) == Mechanism::ProcedurePointer {
            let value = self.procedure_pointer(expr).unwrap_or_else(|| {
                let target = self.procedure_address(expr);
                self.b.variable(target)
            });
            return Passed { value, length: None };
        }
        let (value, length) = self.procedure_value(expr);
        let length = self.has_hidden_length(dummy, is_bind_c).then(|| length.unwrap_or_else(|| self.b.i64(0)));
        Passed { value, length }
    }

    pub(super) fn pass_absent(&mut self, dummy: SymbolId, is_bind_c: bool) -> Passed {
        Passed { value: self.b.null(), length: self.has_hidden_length(dummy, is_bind_c).then(|| self.b.i64(0)) }
    }
}
