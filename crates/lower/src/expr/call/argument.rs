//! Argument association: from an actual argument to what travels.

use abi::descriptor::attribute;
use ir::{Comparison, Value};
use tree::{ASSUMED_RANK, Attributes, Convention, Expr, ExprKind, Length, Object, Shape, SymbolId, Type, layout};

use crate::emit::Control;
use crate::expr::{Context, Evaluator};
use crate::memory::{ElementType, Format, Handle, Place};
use crate::module::Side;
use crate::plan::{Mechanism, Passed};
use crate::query;
use crate::value::{Actual, Arguments, ArrayValue, CopyOut, Detail, Notes, Use};

impl Evaluator<'_> {
    /// A value that is the program's own to keep. The result of an intrinsic may be just a view of its argument.
    pub fn detached_place(&mut self, expr: &Expr) -> Place {
        if !crate::intrinsic::is_view(expr) {
            return self.place(expr);
        }
        let value = self.array(expr);
        self.copy_of(&value)
    }

    /// With an implicit interface there is no `dummy`. It fills in the last of the details.
    pub(super) fn noted_actual(
        &mut self,
        expr: &Expr,
        dummy: Option<SymbolId>,
        usage: Use,
        notes: &mut Notes,
    ) -> Actual {
        let symbol = dummy.map(|id| &self.program[id]);
        let may_be_sequence =
            symbol.is_none_or(|it| matches!(it.as_object(), Some(Object { shape: Shape::Explicit(_), .. })));
        let sequence = expr.as_designator().filter(|_| may_be_sequence).map(std::ptr::from_ref);
        let outer = std::mem::replace(&mut self.sequence, sequence);
        let actual = self.actual(expr, dummy, usage);
        self.sequence = outer;
        if usage == Use::MayDefine && actual.is_variable && self.program.is_coindexed(expr) {
            notes.coindexed.push(actual.place.address);
        }
        if !self.options.checks.calls {
            return actual;
        }
        let is_read_only = match query::is_variable(self.program, expr) {
            _ if symbol.is_some_and(|it| it.is_intent_in() || it.has(Attributes::VALUE)) => None,
            true => actual.place.watch.is_read_only,
            false => Some(self.b.bool(true)),
        };
        let room = may_be_sequence.then(|| self.room_in(&actual.place)).flatten();
        *notes.details.last_mut().expect("the argument has one") = Detail { room, is_read_only };
        actual
    }

    fn actual(&mut self, expr: &Expr, dummy: Option<SymbolId>, usage: Use) -> Actual {
        let is_optional = dummy.is_some_and(|dummy| self.program[dummy].has(Attributes::OPTIONAL));
        let is_variable = query::is_variable(self.program, expr);
        // An INTENT(IN) argument may be a constant of the caller's, which nothing may be copied back to.
        let is_definable = is_variable && !self.is_read_only(expr);
        // Programs pass on an absent pointer or allocatable to a required dummy argument that is not used.
        let may_lack_handle =
            !self.options.checks.pointer && query::is_handle(self.program, expr) && self.dummy_presence(expr).is_some();
        if may_lack_handle || (is_optional && (is_variable || query::is_handle(self.program, expr))) {
            let (array, presence) = self.optional_argument(expr);
            let presence = presence.filter(|_| is_optional);
            if let Some((designator, place)) =
                expr.as_designator().zip(array.place.as_ref()).filter(|_| query::is_handle(self.program, expr))
            {
                self.check_association(query::Subject::whole(designator), place.address);
            }
            return Actual { place: self.materialize(&array), presence, is_variable: is_definable };
        }
        let presence = matches!(expr.kind, ExprKind::Null(_)).then(|| self.b.bool(false)).filter(|_| is_optional);
        let place = if usage == Use::MayDefine { self.detached_place(expr) } else { self.place(expr) };
        let is_assumed_shape =
            |&id: &SymbolId| matches!(self.program[id].as_object(), Some(Object { shape: Shape::Assumed(_), .. }));
        if let Some(dummy) = dummy.filter(is_assumed_shape).filter(|_| presence.is_none()) {
            self.check_passed_length(dummy, place.ty.length);
        }
        Actual { place, presence, is_variable: is_definable }
    }

    /// For a dummy argument whose length must be that of the actual argument (F2023 15.5.2.5).
    fn check_passed_length(&mut self, dummy: SymbolId, length: Option<Value>) {
        let symbol = &self.program[dummy];
        let declared = symbol.as_object().and_then(|object| object.ty.constant_length()).map(|it| self.b.i64(it));
        let message =
            || format!("the dummy argument '{}' has the length {{}}, but its actual argument has {{}}", symbol.name);
        self.check_equal([declared, length], message);
    }

    fn is_read_only(&self, variable: &Expr) -> bool {
        let symbols = || variable.as_designator().into_iter().flat_map(|it| it.symbols()).map(|id| &self.program[id]);
        symbols().next().is_some_and(|base| base.is_intent_in()) && !symbols().any(|it| it.has(Attributes::POINTER))
    }

    /// An argument of a procedure with an implicit interface.
    pub(super) fn pass_implicitly(&mut self, expr: &Expr, Arguments { after, notes, .. }: &mut Arguments) -> Passed {
        if expr.ty == Type::Procedure {
            let (value, length) = self.procedure_value(expr, Context::Ordinary);
            return Passed { length, ..Passed::alone(value) };
        }
        let actual = self.noted_actual(expr, None, Use::MayDefine, notes);
        let place = self.contiguous_actual(&actual, Use::MayDefine, after, || "an argument".to_owned());
        notes.definable.extend(actual.is_variable.then(|| place.clone()));
        Passed { length: place.ty.length, ..Passed::alone(place.address) }
    }

    /// The argument for a dummy pointer or allocatable.
    pub(super) fn pass_handle(
        &mut self,
        dummy: SymbolId,
        convention: Convention,
        expr: &Expr,
        after: &mut CopyOut,
    ) -> Value {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().expect("a dummy data object");
        let is_allocatable = symbol.has(Attributes::ALLOCATABLE);
        let is_for_c = convention == Convention::C;
        let is_plain = layout::is_plain_handle(object) && !is_for_c;
        let presence = self.dummy_presence(expr).unwrap_or_else(|| self.b.bool(true));
        let is_alike = query::handle_symbol(self.program, expr).is_some_and(|actual| {
            (actual.has(Attributes::ALLOCATABLE) == is_allocatable || symbol.is(tree::Facts::IGNORES_POINTER))
                && (expr.ty.is_polymorphic() || !object.ty.base.is_polymorphic())
        });
        if !is_alike {
            let temporary = self.handle_for_target(object, is_allocatable, expr);
            let null = self.b.null();
            return self.b.select(presence, temporary, null);
        }
        let actual = self.handle(expr).expect("a pointer or an allocatable");
        if self.options.checks.bounds {
            self.if_then(presence, |lower| lower.check_passed_length(dummy, actual.length));
        }
        // A Fortran callee does this itself.
        if is_for_c && is_allocatable && symbol.is_intent_out() {
            self.if_then(presence, |lower| lower.deallocate_if_allocated(&actual));
        }
        // The handle may be a part of a constant.
        let may_write = !symbol.is_intent_in() && !self.is_read_only_handle(expr);
        // The callee may be flang's.
        let needs_room =
            is_for_c && may_write && matches!(actual.base, tree::Type::Derived(_)) && actual.rank.is_some();
        if needs_room || (actual.is_plain && !is_plain) || actual.format != Format::Ours {
            let like = Handle { is_plain: false, format: Format::Ours, ..actual };
            let room = if needs_room { abi::descriptor::FLANG_ADDENDUM_SIZE as u64 } else { 0 };
            let described = Handle { address: self.scoped_slot(like.size() + room, 8), ..like };
            self.clear_handle(&described);
            self.if_then(presence, |lower| {
                let data = lower.dereference(&actual);
                lower.associate(&described, &data);
            });
            if may_write {
                if actual.base.is_polymorphic() && !object.ty.base.is_polymorphic() {
                    self.restore_dynamic_type(described, object.ty.base, presence, symbol.is_intent_out(), after);
                }
                let before = (!actual.is_allocatable).then(|| self.snapshot(described.address, like.size()));
                after.push(Box::new(move |lower| {
                    let has_changed = lower.has_changed(before);
                    let is_written = lower.b.and(presence, has_changed);
                    lower.if_then(is_written, |lower| {
                        let data = lower.dereference(&described);
                        lower.associate(&actual, &data);
                        lower.hold_coarray(&actual);
                    });
                }));
            }
            let null = self.b.null();
            return self.b.select(presence, described.address, null);
        }
        if actual.base.is_polymorphic() && !layout::has_addendum(self.program, object.ty.base) && !symbol.is_intent_in()
        {
            self.restore_dynamic_type(actual, object.ty.base, presence, symbol.is_intent_out(), after);
        }
        let assumes_length = matches!(object.ty.length, Some(Length::Assumed)) || object.ty.assumes_length_parameter();
        let needs_header = is_for_c || object.shape.rank().is_none() || assumes_length;
        if !needs_header || actual.rank.is_none() {
            return actual.address;
        }
        if may_write {
            self.if_then(presence, |lower| lower.complete_descriptor(&actual));
            return actual.address;
        }
        let copy = self.temporary_handle(&actual);
        self.if_then(presence, |lower| {
            lower.copy_handle(&copy, &actual);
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

    /// A callee whose dummy argument has no addendum records no dynamic type for the new data that it may give it.
    fn restore_dynamic_type(&mut self, actual: Handle, ty: Type, presence: Value, is_out: bool, after: &mut CopyOut) {
        let before = self.choose(presence, ir::Type::Ptr, |lower| lower.data_address(&actual), |lower| lower.b.null());
        after.push(Box::new(move |lower| {
            lower.if_then(presence, |lower| {
                let address = lower.data_address(&actual);
                let is_new = if is_out { lower.b.bool(true) } else { lower.b.compare(Comparison::Ne, address, before) };
                lower.if_then(is_new, |lower| {
                    let rank = lower.rank_of(actual.address, actual.rank);
                    let ty = lower.as_polymorphic(&ElementType::plain(ty), actual.base);
                    lower.write_header(actual.address, &ty, rank, actual.attribute());
                });
            });
        }));
    }

    /// A new handle that refers to a target, or to nothing for `NULL()`. A descriptor serves as a plain handle too.
    fn handle_for_target(&mut self, dummy: &Object, is_allocatable: bool, expr: &Expr) -> Value {
        let target = if matches!(expr.kind, ExprKind::Null(_)) {
            let (base, rank) = match expr.ty {
                Type::None => (dummy.ty.base, dummy.shape.rank().unwrap_or(0)),
                ty => (ty, if expr.rank == ASSUMED_RANK { 0 } else { expr.rank }),
            };
            self.place(&Expr { ty: base, rank, ..expr.clone() })
        } else {
            let target: ArrayValue = self.optional_argument(expr).0;
            self.materialize(&target)
        };
        let mut view = self.view_as(&target, dummy.ty.base);
        view.ty = self.outlasting(view.ty);
        let descriptor = self.descriptor_slot(view.assumed_rank.is_none().then_some(view.dims.len()));
        self.write_descriptor(
            descriptor,
            &view,
            if is_allocatable { attribute::ALLOCATABLE } else { attribute::POINTER },
        );
        descriptor
    }

    pub(super) fn pass_procedure(
        &mut self,
        dummy: SymbolId,
        convention: Convention,
        expr: &Expr,
        after: &mut CopyOut,
    ) -> Passed {
        if self.mechanism(dummy, convention) == Mechanism::ProcedurePointer {
            let value = match self.procedure_pointer(expr) {
                Some(pointer) if self.gfortran_holder(expr).is_some() => {
                    self.bridged_pointer(pointer, dummy, Side::Ours, after)
                }
                Some(pointer) => pointer,
                None => {
                    let target = self.procedure_address(expr);
                    self.b.variable(target)
                }
            };
            return Passed::alone(value);
        }
        let (value, length) = self.procedure_value(expr, Context::Ordinary);
        let length = self.has_hidden_length(dummy, convention).then(|| length.unwrap_or_else(|| self.b.i64(0)));
        Passed { length, ..Passed::alone(value) }
    }
}
