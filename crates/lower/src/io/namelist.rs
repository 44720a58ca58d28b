//! Describes a namelist group to the runtime, anew for each statement, since its objects may move or change shape.

use abi::io;
use tree::{Expr, Name, Type};

use super::Transfer;
use super::items::defined_io_dummy;
use crate::emit::Control;
use crate::memory::{ElementType, Place};
use crate::query;

impl Transfer<'_, '_> {
    pub(super) fn namelist(&mut self, group: &str, objects: &[(Name, Expr)]) {
        let handle = self.handle;
        for (name, object) in objects {
            self.scoped(|lower| {
                let place = lower.place(object);
                if query::is_handle(lower.program, object) {
                    let is_missing = lower.b.is_zero(place.address);
                    let message = format!("the namelist object '{name}' is not allocated or associated");
                    lower.if_then(is_missing, |lower| lower.fail(&message));
                }
                lower.namelist_entry(name, 0, false, &place);
            });
        }
        let group = self.c_string(group);
        self.runtime(&io::TRANSFER_NAMELIST, &[handle, group]);
    }

    fn namelist_entry(&mut self, name: &str, depth: i32, is_parent: bool, place: &Place) {
        let handle = self.handle;
        let name = self.c_string(name);
        let ordinals;
        let place = match place.ty.base.derived().filter(|&id| self.program[id].enumeration.is_some()) {
            Some(id) => {
                let ty = ElementType::plain(self.program.ordinal_type(id));
                ordinals = self.rebased(Place { ty, ..place.clone() });
                &ordinals
            }
            None => place,
        };
        let descriptor = self.descriptor(place);
        let args = [handle, name, self.b.i32(depth), self.b.i32(is_parent.into()), descriptor];
        self.runtime(&io::NAMELIST_ENTRY, &args);
        let Some(id) = place.ty.base.derived() else { return };
        if let Some(defined) = self.statement.defined_for(id) {
            let procedure = self.defined_io_address(id, defined, place);
            let type_info = match defined_io_dummy(self.program, id, defined, 0) {
                Some(Type::Class(_)) => self.dynamic_type(&place.ty).info,
                _ => self.b.null(),
            };
            let parameters = self.parameters_address(&place.ty);
            self.runtime(&io::NAMELIST_DEFINED, &[handle, procedure, type_info, parameters]);
            return;
        }
        let program = self.program;
        let first = place.part(place.ty, place.address);
        for (index, &component) in program[id].components.iter().enumerate() {
            let part = self.io_component(&first, component);
            let is_parent = index == 0 && program[id].parent.is_some();
            self.namelist_entry(&program[component].name, depth + 1, is_parent, &part);
        }
    }
}
