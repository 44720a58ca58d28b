//! ALLOCATE and DEALLOCATE.

use abi::program::stat;
use ir::{BinaryOp, Value};
use tree::{Allocate, Allocation, Expr, Length, Status};

use crate::Lower;
use crate::array::ArrayValue;
use crate::check::Subject;
use crate::value::{ElementType, Handle, Place, Scalar};

impl Lower<'_> {
    /// What a statement that succeeds does to STAT=.
    pub fn clear_status(&mut self, status: &Status) {
        let success = self.b.i32(0);
        self.store_if_present(status.stat.as_ref(), |lower, stat| lower.store(stat, success));
    }

    /// Reports an error condition: through STAT= and ERRMSG=, or else by error termination.
    pub fn set_status(&mut self, status: &Status, code: Value, message: &str) {
        if status.stat.is_none() {
            return self.fail(message);
        }
        self.store_if_present(status.stat.as_ref(), |lower, stat| lower.store(stat, code));
        self.store_if_present(status.errmsg.as_ref(), |lower, errmsg| {
            let (text, length) = (lower.c_string(message), lower.b.i64(message.len() as i64));
            lower.construct(errmsg, &Scalar::Memory(Place::scalar(ElementType::character(1, length), text)));
        });
    }

    fn store_if_present(&mut self, variable: Option<&Expr>, store: impl FnOnce(&mut Self, &Place)) {
        let Some(variable) = variable else { return };
        let (variable, presence) = self.optional_argument(variable);
        let (place, presence) = (self.materialize(&variable), self.is_present(presence));
        self.if_then(presence, |lower| store(lower, &place));
    }

    fn spelling(&self, variable: &Expr) -> String {
        variable.as_designator().map(|designator| self.quoted(Subject::whole(designator))).unwrap_or_default()
    }

    pub(super) fn allocate_statement(&mut self, statement: &Allocate) {
        let source = statement.source.as_ref().map(|expr| {
            let mut value =
                if statement.is_mold { self.inquiring(|lower| lower.array_unread(expr)) } else { self.array(expr) };
            let bounds = self.bounds_of(expr, &value);
            if statement.allocations.len() > 1 && !statement.is_mold && value.rank() > 0 {
                value = ArrayValue::in_memory(self.materialize(&value));
            }
            if let Some(place) = value.place.as_ref().filter(|place| statement.is_mold && place.ty.dynamic.is_some()) {
                value.ty.dynamic = Some(self.inquired_type(place));
            }
            (value, bounds)
        });
        let specified = statement.type_spec.as_ref().map(|spec| {
            let length = match &spec.length {
                Some(Length::Explicit(length)) => Some(self.character_length(length)),
                _ => None,
            };
            ElementType { length, ..ElementType::plain(spec.base) }
        });
        self.with_status(&statement.status, |lower, failure| {
            for allocation in &statement.allocations {
                lower.scoped(|lower| {
                    let handle = lower.handle(&allocation.object).expect("a pointer or an allocatable");
                    let declared = ElementType::plain(handle.base.derived().map_or(handle.base, tree::Type::Derived));
                    let given = specified.or(source.as_ref().map(|(value, _)| value.ty)).unwrap_or(declared);
                    let ty = lower.type_to_allocate(&handle, &given);
                    let bounds = match &source {
                        Some((_, bounds)) if allocation.bounds.is_empty() => bounds.clone(),
                        _ => allocation.bounds.iter().map(|bounds| lower.dimension(bounds)).collect(),
                    };
                    let place = lower.try_allocate(allocation, &handle, ty, &bounds, failure);
                    lower.register_coarray(allocation, place.address);
                    lower.hold_coarray(&handle);
                    match &source {
                        Some((value, _)) if !statement.is_mold => {
                            lower.check_assigned_shape(
                                &allocation.object,
                                &ArrayValue::in_memory(place.clone()),
                                value,
                            );
                            lower.construct_all(&place, value);
                        }
                        _ => {
                            let mold = source.as_ref().map(|(mold, _)| mold);
                            lower.allocated_parameters(&place, &allocation.object, statement.type_spec.as_ref(), mold);
                            lower.initialize(&place);
                        }
                    }
                });
            }
        });
    }

    /// Runs `body`, which reports an error through the function that it gets. That leaves the statement.
    fn with_status(&mut self, status: &Status, body: impl FnOnce(&mut Self, &dyn Fn(&mut Self, i32, &str))) {
        let (end, depth) = (self.b.label(), self.cleanup_depth());
        body(self, &|lower, code, message| {
            let code = lower.b.i32(code);
            lower.set_status(status, code, message);
            if status.stat.is_some() {
                lower.unwind_to(depth);
                lower.b.goto(end);
            }
        });
        if status.stat.is_some() {
            self.scoped(|lower| lower.clear_status(status));
            self.b.place_label(end);
        }
    }

    fn try_allocate(
        &mut self,
        allocation: &Allocation,
        handle: &Handle,
        ty: ElementType,
        bounds: &[(Value, Value)],
        failure: &dyn Fn(&mut Self, i32, &str),
    ) -> Place {
        let name = self.spelling(&allocation.object);
        if handle.is_allocatable {
            let is_allocated = self.has_data(handle);
            self.if_then(is_allocated, |lower| {
                failure(lower, stat::ALREADY_ALLOCATED, &format!("{name} is already allocated"));
            });
        }
        let (mut bytes, mut overflows, mut is_empty) = (self.element_size(&ty), self.b.bool(false), self.b.bool(false));
        for &(_, extent) in bounds {
            let (too_large, is_zero) = (self.b.binary(BinaryOp::MulOverflows, bytes, extent), self.b.is_zero(extent));
            (overflows, is_empty) = (self.b.or(overflows, too_large), self.b.or(is_empty, is_zero));
            bytes = self.b.binary(BinaryOp::WrappingMul, bytes, extent);
        }
        let (has_elements, impossible) = (self.b.not(is_empty), self.b.i64(-1));
        let overflows = self.b.and(overflows, has_elements);
        let bytes = self.b.select(overflows, impossible, bytes);
        let address = self.runtime_value(&abi::program::TRY_ALLOCATE, &[bytes]);
        let failed = self.b.is_zero(address);
        self.if_then(failed, |lower| {
            failure(lower, stat::OUT_OF_MEMORY, &format!("not enough memory to allocate {name}"))
        });
        self.install(handle, ty, bounds, address)
    }

    pub(super) fn deallocate_statement(&mut self, objects: &[Expr], status: &Status) {
        // An object that cannot be deallocated does not keep the others from it.
        self.clear_status(status);
        for object in objects {
            let handle = self.handle(object).expect("a pointer or an allocatable");
            if let Some(designator) = object.as_designator().filter(|_| self.options.checks.memory) {
                let data = self.dereference(&handle);
                self.check_not_dangling(Subject::whole(designator), &handle, &data);
            }
            let (has_data, finalize) = (self.has_data(&handle), self.b.i32(1));
            let state = if handle.is_allocatable { "allocated" } else { "associated" };
            let message = format!("cannot deallocate {}, which is not {state}", self.spelling(object));
            let code = self.b.i32(stat::NOT_ALLOCATED);
            self.if_else(
                has_data,
                |lower| lower.deallocate(&handle, finalize),
                |lower| lower.set_status(status, code, &message),
            );
        }
    }
}
