//! `-fcheck=bounds`: subscripts, sections, substrings and shapes.

use abi::descriptor::ASSUMED_SIZE_EXTENT;
use ir::{BinaryOp, Comparison, Value};
use tree::Expr;

use super::Subject;
use crate::Lower;
use crate::array::ArrayValue;
use crate::value::Place;

impl Lower<'_> {
    pub fn check_subscript(&mut self, subject: Subject, array: &Place, position: usize, index: Value) {
        if !self.options.checks.bounds {
            return;
        }
        let dim = array.dims[position];
        let location = |lower: &Self| match array.dims.len() {
            1 => lower.quoted(subject),
            _ => format!("dimension {} of {}", position + 1, lower.quoted(subject)),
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
            (message, vec![index, dim.lower, lower.upper_bound(&dim)])
        });
    }

    pub fn check_stride(&mut self, subject: Subject, stride: Value) {
        if self.options.checks.bounds {
            let is_zero = self.b.is_zero(stride);
            self.trap_if(is_zero, |lower| {
                (format!("a section of {} has a stride of zero", lower.quoted(subject)), Vec::new())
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
                let index = lower.load_stored(element);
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
        let (is_outside, has_characters) = (self.b.or(is_before, is_after), self.b.is_nonzero(length));
        let is_wrong = self.b.and(is_outside, has_characters);
        self.trap_if(is_wrong, |lower| {
            let message = format!("substring {{}}:{{}} is outside {}, whose length is {{}}", lower.quoted(subject));
            (message, vec![lower.b.add_int(skipped, 1), end, parent.length()])
        });
    }

    /// The operands of an elemental operation. One that is absent conforms with any.
    pub fn check_conformable<'v>(&mut self, operands: impl IntoIterator<Item = &'v ArrayValue>) {
        if !self.options.checks.bounds {
            return;
        }
        let arrays: Vec<&ArrayValue> = operands.into_iter().filter(|operand| operand.rank() > 0).collect();
        for pair in arrays.windows(2) {
            let addresses = pair.iter().filter_map(|array| Some(array.place.as_ref()?.address));
            let both_exist = addresses.fold(self.b.bool(true), |all, address| {
                let exists = self.b.is_nonzero(address);
                self.b.and(all, exists)
            });
            self.if_then(both_exist, |lower| {
                lower.check_shapes(&pair[0].shape, &pair[1].shape, "two arrays have the extents {} and {}");
            });
        }
    }

    pub fn check_assigned_shape(&mut self, variable: &Expr, to: &ArrayValue, from: &ArrayValue) {
        if self.options.checks.bounds {
            let name = variable.as_designator().map_or("the variable".to_owned(), |x| self.quoted(Subject::whole(x)));
            self.check_shapes(&to.shape, &from.shape, &format!("{name} has the extent {{}} and its new value {{}}"));
        }
    }

    fn check_shapes(&mut self, first: &[Value], second: &[Value], extents: &str) {
        for (position, (&a, &b)) in first.iter().zip(second).enumerate() {
            let differs = self.b.compare(Comparison::Ne, a, b);
            let dimension = if first.len() > 1 { format!(" in dimension {}", position + 1) } else { String::new() };
            self.trap_if(differs, |_| (format!("shapes differ{dimension}: {extents}"), vec![a, b]));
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
