//! Input and output lists.

use abi::io;
use ir::Value;
use tree::io::{DefinedIo, IoFormat};
use tree::{DerivedTypeId, Dummy, Expr, ListItem, SymbolId, Type};

use super::Transfer;
use crate::Lower;
use crate::value::{Place, stored_type};

/// Where a list is left after a condition, and the depth of the cleanup stack there.
#[derive(Clone, Copy)]
struct Exit(ir::Label, usize);

/// Whether finding an item takes no value that an earlier item might have failed to get, and has no effect.
fn is_harmless(item: &ListItem<Expr>) -> bool {
    let ListItem::Single(expr) = item else { return false };
    expr.as_constant().is_some() || expr.as_designator().is_some_and(|designator| designator.parts.is_empty())
}

impl Lower<'_> {
    pub(super) fn io_list(&mut self, transfer: Transfer<'_>) {
        let items = &transfer.statement.items;
        let may_leave = transfer.handles_conditions() && !items.iter().all(is_harmless);
        let exit = may_leave.then(|| Exit(self.b.label(), self.cleanup_depth()));
        self.io_items(transfer, items, exit);
        if let Some(Exit(label, _)) = exit {
            self.b.place_label(label);
        }
    }

    fn io_items(&mut self, transfer: Transfer<'_>, items: &[ListItem<Expr>], exit: Option<Exit>) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 && !is_harmless(item) {
                self.leave_if_failed(transfer, exit);
            }
            self.scoped(|lower| match item {
                ListItem::Single(expr) => lower.io_item(transfer, expr),
                ListItem::ImpliedDo(control, items) => match lower.implied_section(transfer, control, items) {
                    Some(section) => lower.transfer_implied_section(transfer, control, &section),
                    None => lower.counted_loop(control, |lower| {
                        lower.io_items(transfer, items, exit);
                        lower.leave_if_failed(transfer, exit);
                    }),
                },
            });
        }
    }

    fn leave_if_failed(&mut self, transfer: Transfer<'_>, exit: Option<Exit>) {
        let Some(Exit(label, depth)) = exit else { return };
        let has_failed = self.runtime_value(&io::HAS_FAILED, &[transfer.handle]);
        self.if_nonzero(has_failed, |lower| {
            lower.unwind_to(depth);
            lower.b.goto(label);
        });
    }

    pub(super) fn io_item(&mut self, transfer: Transfer<'_>, expr: &Expr) {
        let by_value = match expr.ty {
            _ if expr.rank > 0 || transfer.statement.action != io::Action::Write => None,
            Type::Integer(..=8) => Some(&io::OUTPUT_INTEGER),
            Type::Real(4) => Some(&io::OUTPUT_REAL4),
            Type::Real(8) => Some(&io::OUTPUT_REAL8),
            _ => None,
        };
        if let Some(function) = by_value {
            let mut args = vec![transfer.handle, self.number(expr)];
            if let Type::Integer(kind) = expr.ty {
                args.push(self.b.i32(kind.into()));
            }
            self.runtime(function, &args);
            return;
        }
        let array = self.array_unread(expr);
        if array.place.is_some() || (!transfer.is_input() && stored_type(expr.ty).is_some()) {
            let place = self.materialize(&array);
            return self.io_place(transfer, &place);
        }
        self.for_each_index(&array.shape, |lower, indexes| {
            let element = array.element(lower, indexes);
            lower.io_place(transfer, element.place());
        });
    }

    fn io_place(&mut self, transfer: Transfer<'_>, place: &Place) {
        if let Some(id) = place.ty.base.derived() {
            return self.for_each_element(place, |lower, element| lower.io_structure(transfer, id, element));
        }
        let handle = transfer.handle;
        let (code, bytes) = (self.b.i32(self.type_code(place.ty.base).0.into()), self.element_size(&place.ty));
        if place.dims.is_empty() && place.ty.base == Type::Character(1) && !transfer.is_input() {
            self.runtime(&io::OUTPUT_TEXT, &[handle, place.address, bytes]);
        } else if place.dims.is_empty() {
            self.runtime(&io::TRANSFER, &[handle, place.address, code, bytes]);
        } else if place.is_contiguous {
            let count = self.element_count(place);
            self.runtime(&io::TRANSFER_BLOCK, &[handle, place.address, code, bytes, count]);
        } else {
            let descriptor = self.descriptor(place);
            self.runtime(&io::TRANSFER_DESCRIBED, &[handle, descriptor]);
        }
    }

    fn io_structure(&mut self, transfer: Transfer<'_>, id: DerivedTypeId, place: &Place) {
        let Some(defined) = transfer.statement.defined_for(id) else { return self.io_components(transfer, id, place) };
        // With an explicit format, the procedure is only for the DT edit descriptor.
        let has_format =
            matches!(transfer.statement.format, IoFormat::Text(_) | IoFormat::Expr(_) | IoFormat::Assigned(..));
        let is_defined = if has_format && !place.ty.base.is_polymorphic() && self.can_expand(transfer, id) {
            let answer = self.runtime_value(&io::WANTS_DEFINED, &[transfer.handle]);
            self.b.is_nonzero(answer)
        } else {
            self.b.bool(true)
        };
        let call = |lower: &mut Self| {
            let procedure = lower.defined_io_address(id, defined, place);
            let argument = match lower.defined_io_dummy(id, defined, 0) {
                Some(dummy @ Type::Class(_)) => {
                    let view = lower.view_as(place, dummy);
                    lower.descriptor(&view)
                }
                _ => place.address,
            };
            lower.runtime(&io::TRANSFER_DEFINED, &[transfer.handle, procedure, argument]);
        };
        self.if_else(is_defined, call, |lower| lower.io_components(transfer, id, place));
    }

    fn can_expand(&self, transfer: Transfer<'_>, id: DerivedTypeId) -> bool {
        self.program[id].components.iter().map(|&component| &self.program[component]).all(|component| {
            let Some(object) = component.as_object().filter(|_| !component.is_allocatable_or_pointer()) else {
                return false;
            };
            let is_transferable = |id| transfer.statement.defined_for(id).is_some() || self.can_expand(transfer, id);
            object.ty.base.derived().is_none_or(is_transferable)
        })
    }

    fn io_components(&mut self, transfer: Transfer<'_>, id: DerivedTypeId, place: &Place) {
        for &component in &self.program[id].components {
            let part = self.io_component(place, component);
            self.io_place(transfer, &part);
        }
    }

    pub(super) fn io_component(&mut self, structure: &Place, component: SymbolId) -> Place {
        let designated = self.component(structure, component);
        self.designated_place(designated)
    }

    fn defined_io_symbol(&self, id: DerivedTypeId, defined: DefinedIo) -> SymbolId {
        match defined {
            DefinedIo::Procedure(symbol) => symbol,
            DefinedIo::Binding(index) => self.program[id].bindings[index].procedure,
        }
    }

    pub(super) fn defined_io_address(&mut self, id: DerivedTypeId, defined: DefinedIo, item: &Place) -> Value {
        match defined {
            DefinedIo::Binding(index) if item.ty.dynamic.is_some() => self.binding_address(&item.ty, index),
            _ => self.procedure_symbol_address(self.defined_io_symbol(id, defined)),
        }
    }

    /// The type of the dummy argument in this position.
    pub(super) fn defined_io_dummy(&self, id: DerivedTypeId, defined: DefinedIo, position: usize) -> Option<Type> {
        let procedure = self.program[self.defined_io_symbol(id, defined)].as_procedure()?;
        let Dummy::Entity(dummy) = *self.program[procedure.characteristics].dummies.get(position)? else { return None };
        Some(self.program[dummy].as_object()?.ty.base)
    }
}
