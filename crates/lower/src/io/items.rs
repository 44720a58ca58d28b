//! Input and output lists.

use abi::io;
use ir::Value;
use tree::io::{DefinedIo, IoFormat};
use tree::{DerivedTypeId, Dummy, Expr, ListItem, SymbolId, Type};

use super::Transfer;
use crate::emit::Control;
use crate::expr::CountedLoops;
use crate::memory::{ElementLoops, Place};
use crate::module::Side;
use crate::query::{self, stored_type, type_code};
use crate::value::Target;

/// Where a list is left after a condition, and the depth of the cleanup stack there.
#[derive(Clone, Copy)]
struct Exit(ir::Label, usize);

/// Whether finding an item takes no value that an earlier item might have failed to get, and has no effect.
fn is_harmless(item: &ListItem<Expr>) -> bool {
    let ListItem::Single(expr) = item else { return false };
    expr.as_constant().is_some() || expr.as_designator().is_some_and(|designator| designator.parts.is_empty())
}

impl Transfer<'_, '_> {
    pub(super) fn io_list(&mut self) {
        let items = &self.statement.items;
        let may_leave = self.handles_conditions() && !items.iter().all(is_harmless);
        let exit = may_leave.then(|| Exit(self.b.label(), self.cleanup_depth()));
        self.io_items(items, exit);
        if let Some(Exit(label, _)) = exit {
            self.b.place_label(label);
        }
    }

    fn io_items(&mut self, items: &[ListItem<Expr>], exit: Option<Exit>) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 && !is_harmless(item) {
                self.leave_if_failed(exit);
            }
            self.scoped(|lower| match item {
                ListItem::Single(expr) => {
                    lower.evaluate_format();
                    lower.io_item(expr)
                }
                ListItem::ImpliedDo(control, items) => match lower.implied_section(control, items) {
                    Some(section) => lower.transfer_implied_section(control, &section),
                    None => lower.counted_loop(control, |lower| {
                        lower.io_items(items, exit);
                        lower.leave_if_failed(exit);
                    }),
                },
            });
        }
    }

    fn leave_if_failed(&mut self, exit: Option<Exit>) {
        let handle = self.handle;
        let Some(Exit(label, depth)) = exit else { return };
        let has_failed = self.runtime_value(&io::HAS_FAILED, &[handle]);
        self.if_nonzero(has_failed, |lower| {
            lower.unwind_to(depth);
            lower.b.goto(label);
        });
    }

    pub(super) fn io_item(&mut self, expr: &Expr) {
        let handle = self.handle;
        let by_value = match expr.ty {
            _ if expr.rank > 0 || self.statement.action != io::Action::Write => None,
            _ if self.options.checks.undefined && !self.uses_values() => None,
            Type::Integer(..=8) => Some(&io::OUTPUT_INTEGER),
            Type::Real(4) => Some(&io::OUTPUT_REAL4),
            Type::Real(8) => Some(&io::OUTPUT_REAL8),
            _ => None,
        };
        if let Some(function) = by_value {
            let mut args = vec![handle, self.number(expr)];
            if let Type::Integer(kind) = expr.ty {
                args.push(self.b.i32(kind.into()));
            }
            self.runtime(function, &args);
            return;
        }
        let array = self.array_unread(expr);
        if array.place.is_some() || (!self.is_input() && stored_type(expr.ty).is_some()) {
            let place = self.materialize(&array);
            return self.io_place(&place);
        }
        self.for_each_index(&array.shape, |lower, indexes| {
            let element = array.element(lower, indexes);
            lower.io_place(element.place());
        });
    }

    fn io_place(&mut self, place: &Place) {
        if let Some(id) = place.ty.base.derived() {
            return self.for_each_element(place, |lower, element| lower.io_structure(id, element));
        }
        if self.is_input() && place.watch.is_read_only.is_some() {
            let bytes = self.byte_count(place);
            self.check_definable(place, bytes);
        } else if self.uses_values() {
            self.check_defined(place);
        }
        let handle = self.handle;
        let code = type_code(self.program, place.ty.base);
        let code = self.b.i32(code.0.into());
        let bytes = self.element_size(&place.ty);
        if place.dims.is_empty() && place.ty.base == Type::Character(1) && !self.is_input() {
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

    fn io_structure(&mut self, id: DerivedTypeId, place: &Place) {
        let handle = self.handle;
        let Some(defined) = self.statement.defined_for(id) else { return self.io_components(id, place) };
        // With an explicit format, the procedure is only for the DT edit descriptor.
        let has_format = matches!(
            self.statement.format,
            IoFormat::Text(_) | IoFormat::Variable(..) | IoFormat::Expr(_) | IoFormat::Assigned(..)
        );
        let is_defined = if has_format && !place.ty.base.is_polymorphic() && self.can_expand(id) {
            let answer = self.runtime_value(&io::WANTS_DEFINED, &[handle]);
            self.b.is_nonzero(answer)
        } else {
            self.b.bool(true)
        };
        let call = |lower: &mut Self| {
            let procedure = lower.defined_io_address(id, defined, place);
            let argument = match defined_io_dummy(lower.program, id, defined, 0) {
                Some(dummy @ Type::Class(_)) => {
                    let view = lower.view_as(place, dummy);
                    lower.descriptor(&view)
                }
                _ => place.address,
            };
            lower.runtime(&io::TRANSFER_DEFINED, &[handle, procedure, argument]);
        };
        self.if_else(is_defined, call, |lower| lower.io_components(id, place));
    }

    fn can_expand(&self, id: DerivedTypeId) -> bool {
        self.program[id].components.iter().map(|&component| &self.program[component]).all(|component| {
            let Some(object) = component.as_object().filter(|_| !component.is_allocatable_or_pointer()) else {
                return false;
            };
            let is_transferable = |id| self.statement.defined_for(id).is_some() || self.can_expand(id);
            object.ty.base.derived().is_none_or(is_transferable)
        })
    }

    fn io_components(&mut self, id: DerivedTypeId, place: &Place) {
        for &component in &self.program[id].components {
            let mut part = self.io_component(place, component);
            if let Some(mut naming) = place.watch.name.as_deref().cloned() {
                naming.add_component(self.program, place.ty.base, component);
                naming.add_any_element(&part);
                part.watch.name = Some(naming.into());
            }
            self.io_place(&part);
        }
    }

    pub(super) fn io_component(&mut self, structure: &Place, component: SymbolId) -> Place {
        let designated = self.component(structure, component);
        self.designated_place(designated)
    }

    pub(super) fn defined_io_address(&mut self, id: DerivedTypeId, defined: DefinedIo, item: &Place) -> Value {
        let procedure = defined_io_symbol(self.program, id, defined);
        let target = match defined {
            DefinedIo::Binding(index) if item.ty.dynamic.is_some() => self.binding_target(&item.ty, index),
            _ => Target {
                gfortran_version: self.gfortran_version(procedure),
                ..Target::at(self.procedure_symbol_address(procedure))
            },
        };
        match target.gfortran_version {
            Some(_) => {
                let characteristics = query::characteristics_of(self.program, procedure);
                self.bridged(target.address, characteristics, Side::Ours)
            }
            None => target.address,
        }
    }
}

fn defined_io_symbol(program: &tree::Program, id: DerivedTypeId, defined: DefinedIo) -> SymbolId {
    match defined {
        DefinedIo::Procedure(symbol) => symbol,
        DefinedIo::Binding(index) => program[id].bindings[index].procedure,
    }
}

/// The type of the dummy argument in this position.
pub(super) fn defined_io_dummy(
    program: &tree::Program,
    id: DerivedTypeId,
    defined: DefinedIo,
    position: usize,
) -> Option<Type> {
    let procedure = program[defined_io_symbol(program, id, defined)].as_procedure()?;
    let Dummy::Entity(dummy) = *program[procedure.characteristics].dummies.get(position)? else { return None };
    Some(program[dummy].as_object()?.ty.base)
}
