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

/// The way out of an ALLOCATE statement after an error condition.
#[derive(Clone, Copy)]
struct Exit<'s> {
    status: &'s Status,
    end: ir::Label,
    /// Of the cleanups.
    depth: usize,
}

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
        self.with_status(&statement.status, |lower, exit| {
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
                    lower.check_parameters(&allocation.object, &handle, &given, exit);
                    let bounds = match &source {
                        Some((_, bounds)) if allocation.bounds.is_empty() => bounds.clone(),
                        _ => lower.with_vectors_of_bounds(&allocation.bounds, |lower| {
                            allocation.bounds.iter().map(|bounds| lower.dimension(bounds)).collect()
                        }),
                    };
                    let place = lower.try_allocate(allocation, &handle, ty, &bounds, exit);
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
                        _ if handle.is_coarray => lower.initialize(&place),
                        _ => lower.initialize_as_undefined(&place),
                    }
                });
            }
            // No image may use a coarray before its owner has given it its value.
            if statement.allocations.iter().any(|allocation| !allocation.cobounds.is_empty()) {
                let code = lower.runtime_value(&prif::SYNC_ALL, &[]);
                lower.if_nonzero(code, |lower| lower.leave_for_images(exit, code));
            }
        });
    }

    /// Runs `body`, which may leave the statement through the exit that it gets.
    fn with_status(&mut self, status: &Status, body: impl FnOnce(&mut Self, Exit)) {
        let exit = Exit { status, end: self.b.label(), depth: self.cleanup_depth() };
        body(self, exit);
        if status.stat.is_some() {
            self.scoped(|lower| lower.clear_status(status));
            self.b.place_label(exit.end);
        }
    }

    fn leave(&mut self, exit: Exit) {
        if exit.status.stat.is_some() {
            self.unwind_to(exit.depth);
            self.b.goto(exit.end);
        }
    }

    fn leave_with(&mut self, exit: Exit, code: i32, message: &str) {
        let code = self.b.i32(code);
        self.set_status(exit.status, code, message);
        self.leave(exit);
    }

    fn leave_for_images(&mut self, exit: Exit, code: Value) {
        self.image_failure(exit.status, code, "ALLOCATE");
        self.leave(exit);
    }

    /// The length parameters that an object does not defer must be those that it is given (F2023 9.7.1.2).
    fn check_parameters(&mut self, object: &Expr, handle: &Handle, given: &ElementType, exit: Exit) {
        let declared = query::handle_symbol(self.program, object).and_then(tree::Symbol::as_object);
        let Some((declared, (own, given))) = declared.zip(handle.parameters.zip(given.parameters)) else { return };
        let message = format!("{} has other length parameters than it is to be allocated with", self.spelling(object));
        for (index, _) in
            declared.ty.length_parameters.iter().enumerate().filter(|it| !matches!(it.1, tree::Length::Deferred))
        {
            let [own, given] = [own, given].map(|list| self.load_parameter(list, index));
            let differs = self.b.compare(Comparison::Ne, own, given);
            self.if_then(differs, |lower| lower.leave_with(exit, stat::OTHER_PARAMETERS, &message));
        }
    }

    fn try_allocate(
        &mut self,
        allocation: &Allocation,
        handle: &Handle,
        ty: ElementType,
        bounds: &[(Value, Value)],
        exit: Exit,
    ) -> Place {
        let name = self.spelling(&allocation.object);
        if handle.is_allocatable {
            let is_allocated = self.has_data(handle);
            self.if_then(is_allocated, |lower| {
                lower.leave_with(exit, stat::ALREADY_ALLOCATED, &format!("{name} is already allocated"));
            });
        }
        let shape: Vec<Value> = bounds.iter().map(|&(_, extent)| extent).collect();
        let mut bytes = self.checked_byte_count(&ty, &shape);
        if ty.parameters.is_some() {
            let is_impossible = self.b.compare_int(Comparison::Lt, bytes, 0);
            let with_room = self.with_room_for_parameters(&ty, bytes);
            bytes = self.b.select(is_impossible, bytes, with_room);
        }
        let address = self.storage_for(allocation, bytes, bounds, exit);
        let failed = self.b.is_zero(address);
        self.if_then(failed, |lower| {
            lower.leave_with(exit, stat::OUT_OF_MEMORY, &format!("not enough memory to allocate {name}"))
        });
        self.install(handle, ty, bounds, address)
    }

    pub fn deallocate_statement(&mut self, objects: &[Expr], status: &Status) {
        // An object that cannot be deallocated does not keep the others from it.
        self.clear_status(status);
        for object in objects {
            let handle = self.handle(object).expect("a pointer or an allocatable");
            if let Some(designator) =
                object.as_designator().filter(|_| self.options.checks.memory || self.options.checks.undefined)
            {
                let data = self.dereference(&handle);
                self.check_handle_defined(Subject::whole(designator), &handle, &data);
                self.check_not_dangling(Subject::whole(designator), &handle, &data);
            }
            let has_data = self.has_data(&handle);
            let finalize = self.b.i32(1);
            let state = if handle.is_allocatable { "allocated" } else { "associated" };
            let message = format!("cannot deallocate {}, which is not {state}", self.spelling(object));
            let code = self.b.i32(stat::NOT_ALLOCATED);
            let deallocate = |lower: &mut Self| {
                if let Some(code) = lower.await_other_images(&handle) {
                    lower.if_nonzero(code, |lower| lower.image_failure(status, code, "DEALLOCATE"));
                }
                lower.deallocate_at_once(&handle, finalize);
            };
            self.if_else(has_data, deallocate, |lower| lower.set_status(status, code, &message));
        }
    }

    /// Null if there is none.
    fn storage_for(&mut self, allocation: &Allocation, bytes: Value, bounds: &[(Value, Value)], exit: Exit) -> Value {
        let placement = self.placement(Some(&allocation.allocator));
        if !placement.is_ordinary() {
            let request = self.aligned_request(bytes, placement);
            return self.runtime_value(&abi::program::TRY_ALLOCATE_ALIGNED, &request);
        } else if allocation.cobounds.is_empty() && self.options.checks.leaks {
            let place = self.source_place();
            return self.runtime_value(&abi::check::ALLOCATE_TRACKED, &[bytes, place]);
        } else if allocation.cobounds.is_empty() {
            return self.runtime_value(&abi::program::TRY_ALLOCATE, &[bytes]);
        }
        let cobounds = self.evaluate_cobounds(&allocation.cobounds);
        let measures = bounds.iter().chain(&cobounds).flat_map(|&(first, second)| [first, second]);
        let shape = if self.options.checks.bounds {
            measures.fold(bytes, |sum, it| self.mixed(sum, it))
        } else {
            self.b.i64(0)
        };
        let list = self.b.slot((prif::COBOUNDS_SIZE * cobounds.len()) as u64, 8);
        let (corank, code) = (self.b.i64(cobounds.len() as i64), self.b.slot(4, 4));
        self.store_cobounds(list, cobounds);
        let address = self.runtime_value(&prif::ALLOCATE_COARRAY, &[bytes, list, corank, shape, code]);
        let code = self.b.load(ir::Type::I32, code);
        let (has_failed, has_memory) =
            (self.b.is_nonzero(code), self.b.compare_int(Comparison::Ne, code, stat::OUT_OF_MEMORY.into()));
        let is_about_images = self.b.and(has_failed, has_memory);
        self.if_then(is_about_images, |lower| lower.leave_for_images(exit, code));
        address
    }

    /// A step of a checksum.
    fn mixed(&mut self, sum: Value, number: Value) -> Value {
        const LARGE_PRIME: i128 = 1_099_511_628_211;
        let scaled = self.b.binary_int(ir::BinaryOp::WrappingMul, sum, LARGE_PRIME);
        self.b.binary(ir::BinaryOp::WrappingAdd, scaled, number)
    }
}
