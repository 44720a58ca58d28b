//! ALLOCATE and DEALLOCATE.

use abi::images as prif;
use abi::program::stat;
use ir::{Comparison, Value};
use tree::{Allocate, Allocation, Expr, Status};

use super::Statements;
use crate::emit::Control;
use crate::expr::Context;
use crate::memory::{ElementType, Handle, Place};
use crate::query::{self, Subject};
use crate::value::ArrayValue;

impl Statements<'_> {
    fn spelling(&self, variable: &Expr) -> String {
        variable
            .as_designator()
            .map(|designator| query::quoted(self.program, Subject::whole(designator)))
            .unwrap_or_default()
    }

    pub fn allocate_statement(&mut self, statement: &Allocate) {
        let source = statement.source.as_ref().map(|expr| {
            let mut value =
                if statement.is_mold { self.array_unread_in(expr, Context::Inquiry) } else { self.array(expr) };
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
            let ty = ElementType { length: self.explicit_length(spec), ..ElementType::plain(spec.base) };
            (ty, self.explicit_parameters(spec))
        });
        self.with_status(&statement.status, |lower, failure| {
            for allocation in &statement.allocations {
                lower.scoped(|lower| {
                    let handle = lower.handle(&allocation.object).expect("a pointer or an allocatable");
                    let given = match (&specified, &source) {
                        (Some((ty, explicit)), _) => {
                            ElementType { parameters: lower.complete_parameters(explicit, handle.parameters), ..*ty }
                        }
                        (None, Some((value, _))) => value.ty,
                        (None, None) => {
                            let base = handle.base.derived().map_or(handle.base, tree::Type::Derived);
                            ElementType { parameters: handle.parameters, ..ElementType::plain(base) }
                        }
                    };
                    let ty = lower.type_to_allocate(&handle, &given);
                    if source.is_some() {
                        let message = || "the object has the length {}, but its source or mold has {}".to_owned();
                        lower.check_equal([handle.length, given.length], message);
                    }
                    lower.check_parameters(&allocation.object, &handle, &given, failure);
                    let bounds = match &source {
                        Some((_, bounds)) if allocation.bounds.is_empty() => bounds.clone(),
                        _ => lower.with_vectors_of_bounds(&allocation.bounds, |lower| {
                            allocation.bounds.iter().map(|bounds| lower.dimension(bounds)).collect()
                        }),
                    };
                    let place = lower.try_allocate(allocation, &handle, ty, &bounds, failure);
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
                        _ => lower.initialize(&place),
                    }
                });
            }
        });
    }

    /// Runs `body`, which reports an error through the function that it gets. That leaves the statement.
    fn with_status(&mut self, status: &Status, body: impl FnOnce(&mut Self, &dyn Fn(&mut Self, i32, &str))) {
        let end = self.b.label();
        let depth = self.cleanup_depth();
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

    /// The length parameters that an object does not defer must be those that it is given (F2023 9.7.1.2).
    fn check_parameters(
        &mut self,
        object: &Expr,
        handle: &Handle,
        given: &ElementType,
        failure: &dyn Fn(&mut Self, i32, &str),
    ) {
        let declared = query::handle_symbol(self.program, object).and_then(tree::Symbol::as_object);
        let Some((declared, (own, given))) = declared.zip(handle.parameters.zip(given.parameters)) else { return };
        let message = format!("{} has other length parameters than it is to be allocated with", self.spelling(object));
        for (index, _) in
            declared.ty.length_parameters.iter().enumerate().filter(|it| !matches!(it.1, tree::Length::Deferred))
        {
            let [own, given] = [own, given].map(|list| self.load_parameter(list, index));
            let differs = self.b.compare(Comparison::Ne, own, given);
            self.if_then(differs, |lower| failure(lower, stat::OTHER_PARAMETERS, &message));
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
        let shape: Vec<Value> = bounds.iter().map(|&(_, extent)| extent).collect();
        let mut bytes = self.checked_byte_count(&ty, &shape);
        if ty.parameters.is_some() {
            let is_impossible = self.b.compare_int(Comparison::Lt, bytes, 0);
            let with_room = self.with_room_for_parameters(&ty, bytes);
            bytes = self.b.select(is_impossible, bytes, with_room);
        }
        let address = self.storage_for(allocation, bytes);
        let failed = self.b.is_zero(address);
        self.if_then(failed, |lower| {
            failure(lower, stat::OUT_OF_MEMORY, &format!("not enough memory to allocate {name}"))
        });
        self.install(handle, ty, bounds, address)
    }

    pub fn deallocate_statement(&mut self, objects: &[Expr], status: &Status) {
        // An object that cannot be deallocated does not keep the others from it.
        self.clear_status(status);
        for object in objects {
            let handle = self.handle(object).expect("a pointer or an allocatable");
            if let Some(designator) = object.as_designator().filter(|_| self.options.checks.memory) {
                let data = self.dereference(&handle);
                self.check_not_dangling(Subject::whole(designator), &handle, &data);
            }
            let has_data = self.has_data(&handle);
            let finalize = self.b.i32(1);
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

    /// Null if there is none.
    fn storage_for(&mut self, allocation: &Allocation, bytes: Value) -> Value {
        if allocation.cobounds.is_empty() {
            return self.runtime_value(&abi::program::TRY_ALLOCATE, &[bytes]);
        }
        let cobounds = self.evaluate_cobounds(&allocation.cobounds);
        let list = self.b.slot(16 * cobounds.len() as u64, 8);
        let corank = self.b.i64(cobounds.len() as i64);
        self.store_cobounds(list, cobounds);
        self.runtime_value(&prif::ALLOCATE_COARRAY, &[bytes, list, corank])
    }
}
