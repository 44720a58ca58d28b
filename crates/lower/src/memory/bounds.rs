//! `-fcheck=bounds`: subscripts, sections, substrings and lengths. Each method does nothing unless the option is on.

use abi::descriptor::ASSUMED_SIZE_EXTENT;
use ir::{BinaryOp, Comparison, Value};

use super::Memory;
use super::loops::ElementLoops;
use super::place::{Dim, Place};
use crate::emit::{Control, Emitter};
use crate::query::{self, Subject};

impl Memory<'_> {
    pub fn check_subscript(&mut self, subject: Subject, array: &Place, position: usize, index: Value) {
        if !self.options.checks.bounds {
            return;
        }
        let dim = array.dims[position];
        let location = |lower: &Emitter| match array.dims.len() {
            1 => query::quoted(lower.program, subject),
            _ => format!("dimension {} of {}", position + 1, query::quoted(lower.program, subject)),
        };
        if self.b.as_int(dim.extent) == Some(ASSUMED_SIZE_EXTENT.into()) {
            let is_below = self.b.compare(Comparison::Lt, index, dim.lower);
            return self.trap_if(is_below, |lower| {
                (format!("subscript {{}} is below the lower bound {{}} of {}", location(lower)), vec![index, dim.lower])
            });
        }
        let offset = self.b.binary(BinaryOp::WrappingSub, index, dim.lower);
        let is_outside = self.b.compare(Comparison::UnsignedLe, dim.extent, offset);
        self.trap_if(is_outside, |lower| {
            let message = format!("subscript {{}} is outside the bounds {{}}:{{}} of {}", location(lower));
            (message, vec![index, dim.lower, dim.upper(&mut lower.b)])
        });
    }

    /// Under `-fcheck=calls`, for a part of an assumed-size array. `first` has its zero-based subscripts.
    pub fn check_within_actual(&mut self, subject: Subject, array: &Place, first: &[Value], section: &[Dim]) {
        let Some(end) = array.watch.end else { return };
        let (mut last, mut is_wrong) = (self.b.i64(0), self.b.bool(true));
        for (&index, dim) in first.iter().zip(&array.dims) {
            let term = self.b.mul(index, dim.stride);
            last = self.b.add(last, term);
        }
        for dim in section {
            let (steps, has_elements) = (self.b.add_int(dim.extent, -1), self.b.is_nonzero(dim.extent));
            let distance = self.b.mul(steps, dim.stride);
            let forwards = self.at_least_zero(distance);
            (last, is_wrong) = (self.b.add(last, forwards), self.b.and(is_wrong, has_elements));
        }
        let (start, size) = (self.b.bitcast(ir::Type::I64, array.address), self.element_size(&array.ty));
        let (room, before) = (self.b.sub(end, start), self.b.mul_int(last, array.scale.into()));
        let needed = self.b.add(before, size);
        let is_past = self.b.compare(Comparison::Gt, needed, room);
        let is_wrong = self.b.and(is_wrong, is_past);
        self.trap_if(is_wrong, |lower| {
            let name = query::quoted(lower.program, subject);
            let message = format!("element {{}} of {name} is past the end of its actual argument, which has {{}}");
            (message, vec![lower.b.div(needed, size), lower.b.div(room, size)])
        });
    }

    pub fn check_stride(&mut self, subject: Subject, stride: Value) {
        if self.options.checks.bounds {
            let is_zero = self.b.is_zero(stride);
            self.trap_if(is_zero, |lower| {
                (format!("a section of {} has a stride of zero", query::quoted(lower.program, subject)), Vec::new())
            });
        }
    }

    /// `triplet` is the first subscript, the stride and the number of subscripts.
    pub fn check_section(&mut self, subject: Subject, array: &Place, position: usize, triplet: [Value; 3]) {
        if !self.options.checks.bounds {
            return;
        }
        let [first, stride, count] = triplet;
        self.if_nonzero(count, |lower| {
            let steps = lower.b.add_int(count, -1);
            let distance = lower.b.mul(steps, stride);
            let last = lower.b.add(first, distance);
            lower.check_subscript(subject, array, position, first);
            lower.check_subscript(subject, array, position, last);
        });
    }

    pub fn check_vector(&mut self, subject: Subject, array: &Place, position: usize, vector: &Place) {
        if self.options.checks.bounds {
            self.for_each_element(vector, |lower, element| {
                let index = lower.load_used(element);
                let index = lower.b.convert(ir::Type::I64, index);
                lower.check_subscript(subject, array, position, index);
            });
        }
    }

    /// `skipped` characters come before the substring.
    pub fn check_substring(&mut self, subject: Subject, parent: &Place, skipped: Value, length: Value) {
        if !self.options.checks.bounds {
            return;
        }
        let end = self.b.add(skipped, length);
        let is_before = self.b.compare_int(Comparison::Lt, skipped, 0);
        let is_after = self.b.compare(Comparison::Gt, end, parent.length());
        let is_outside = self.b.or(is_before, is_after);
        let has_characters = self.b.is_nonzero(length);
        let is_wrong = self.b.and(is_outside, has_characters);
        self.trap_if(is_wrong, |lower| {
            let message = format!(
                "substring {{}}:{{}} is outside {}, whose length is {{}}",
                query::quoted(lower.program, subject)
            );
            (message, vec![lower.b.add_int(skipped, 1), end, parent.length()])
        });
    }

    /// `message` has a place for each of the two. Nothing is checked unless both are known.
    pub fn check_equal(&mut self, values: [Option<Value>; 2], message: impl FnOnce() -> String) {
        if let ([Some(first), Some(second)], true) = (values, self.options.checks.bounds) {
            let differs = self.b.compare(Comparison::Ne, first, second);
            self.trap_if(differs, |_| (message(), vec![first, second]));
        }
    }

    /// ENCODE or DECODE takes `count` characters of the store.
    pub fn check_store(&mut self, store: &Place, count: Value) {
        if self.options.checks.bounds {
            let size = self.byte_count(store);
            let is_larger = self.b.compare(Comparison::Gt, count, size);
            self.trap_if(is_larger, |_| {
                ("the statement takes {} characters of a variable that has {}".to_owned(), vec![count, size])
            });
        }
    }

    /// A pointer whose bounds are remapped must not reach past its target.
    pub fn check_remapping(&mut self, pointer: &Place, target: &Place) {
        let is_sized =
            target.dims.last().is_none_or(|last| self.b.as_int(last.extent) != Some(ASSUMED_SIZE_EXTENT.into()));
        if self.options.checks.bounds && is_sized {
            let sizes = vec![self.element_count(pointer), self.element_count(target)];
            let is_larger = self.b.compare(Comparison::Gt, sizes[0], sizes[1]);
            self.trap_if(is_larger, |_| {
                ("the pointer would have {} elements, but its target has {}".to_owned(), sizes)
            });
        }
    }
}
