//! `a = [a, more]` and `text = text // more`, which grow their variable where it is.

use ir::{BinaryOp, Comparison, Value};
use tree::{Expr, ExprKind, Length, ListItem};

use crate::memory::{ElementType, Handle, Place};
use crate::query::{self, concatenated_operands, is_same};
use crate::stmt::Statements;
use crate::value::ArrayValue;

impl Statements<'_> {
    /// Does the assignment if it only appends, and says whether it did.
    pub fn append(&mut self, variable: &Expr, value: &Expr) -> bool {
        if !self.choices.appends_in_place || self.overlaps().is_target(variable) || variable.ty != value.ty {
            return false;
        }
        match &value.kind {
            ExprKind::ArrayConstructor(constructor) => self.append_elements(variable, &constructor.items),
            ExprKind::Binary(..) if variable.ty.is_character() && variable.rank == 0 => {
                self.append_text(variable, value)
            }
            _ => false,
        }
    }

    fn append_elements(&mut self, variable: &Expr, items: &[ListItem<Expr>]) -> bool {
        let ty = variable.ty;
        let is_only_copied = !ty.is_character()
            && !ty.is_polymorphic()
            && !self.involves_finalization(ty)
            && !self.has_defined_assignment(ty)
            && !self.has_parameters(ty);
        let Some((ListItem::Single(first), rest)) = items.split_first().filter(|_| is_only_copied) else {
            return false;
        };
        if !is_same(variable, first) {
            return false;
        }
        let more = self.constructed(ElementType::plain(ty), rest);
        let one = self.b.i64(1);
        let handle = self.handle(variable).expect("the variable is allocatable");
        let old = self.dereference(&handle);
        let kept = self.unless_unallocated(&old, old.dims[0].extent);
        let added = more.dims[0].extent;
        let count = self.b.add(kept, added);
        let fits = self.fits(&old, &old.ty, &[count]);
        let lower = self.b.select(fits, old.dims[0].lower, one);
        let grown = self.grow(&handle, old.ty, &[(lower, count)]);
        let first_new = self.element_at(&grown, &[kept]).address;
        let tail = self.contiguous_at(old.ty, first_new, &[added]);
        self.construct_all(&tail, &ArrayValue::in_memory(more));
        true
    }

    fn append_text(&mut self, variable: &Expr, value: &Expr) -> bool {
        let object = query::handle_symbol(self.program, variable).and_then(|symbol| symbol.as_object());
        let is_deferred = object.is_some_and(|object| matches!(object.ty.length, Some(Length::Deferred)));
        let operands = concatenated_operands(value);
        if !is_deferred || !is_same(variable, operands[0]) {
            return false;
        }
        let mut more: Vec<Place> = operands[1..].iter().map(|operand| self.place(operand)).collect();
        let handle = self.handle(variable).expect("the variable is allocatable");
        let old = self.dereference(&handle);
        let kept = self.unless_unallocated(&old, old.length());
        let length = more.iter().fold(kept, |length, operand| self.b.add(length, operand.length()));
        let grown = self.grow(&handle, ElementType { length: Some(length), ..old.ty }, &[]);
        // An operand may be a part of the variable, even under another name, and then it has moved too.
        let unit = self.layout(old.ty.base).size;
        let start = self.b.bitcast(ir::Type::I64, old.address);
        let bytes = self.b.mul_int(kept, unit.into());
        for operand in &mut more {
            let address = self.b.bitcast(ir::Type::I64, operand.address);
            let offset = self.b.binary(BinaryOp::WrappingSub, address, start);
            let is_inside = self.b.compare(Comparison::UnsignedLt, offset, bytes);
            let moved = self.b.offset(grown.address, offset, 1);
            operand.address = self.b.select(is_inside, moved, operand.address);
        }
        self.copy_in_sequence(&grown, kept, &more);
        true
    }

    /// Programs append to what they have never allocated.
    fn unless_unallocated(&mut self, data: &Place, count: Value) -> Value {
        let exists = self.b.is_nonzero(data.address);
        let zero = self.b.i64(0);
        self.b.select(exists, count, zero)
    }

    fn grow(&mut self, handle: &Handle, ty: ElementType, bounds: &[(Value, Value)]) -> Place {
        let size = self.element_size(&ty);
        let bytes = bounds.iter().fold(size, |bytes, &(_, extent)| self.b.mul(bytes, extent));
        let args = [self.data_address(handle), bytes, self.source_place()];
        let address = self.runtime_value(&abi::program::GROW, &args);
        self.install(handle, ty, bounds, address)
    }
}
