//! Structure constructors.

use tree::{Expr, ExprKind, Type};

use super::Evaluator;
use super::designator::Designated;
use crate::emit::Control;
use crate::memory::{ElementType, Handle, Place};
use crate::query;

impl Evaluator<'_> {
    pub(super) fn structure_constructor(&mut self, ty: Type, values: &[Option<Expr>]) -> Place {
        let id = ty.derived().expect("a structure has a derived type");
        let parameters = values[self.program[id].components.len()..].iter().flatten();
        let parameters: Vec<_> = parameters.map(|value| self.index(value)).collect();
        let parameters = self.parameter_list(&parameters);
        let result = self.temporary(ElementType { parameters, ..ElementType::plain(ty) }, &[]);
        self.construct_structure(&result, values);
        self.own(&result);
        result
    }

    /// Fills raw storage.
    pub(super) fn construct_structure(&mut self, result: &Place, values: &[Option<Expr>]) {
        let program = self.program;
        let id = result.ty.base.derived().expect("a structure has a derived type");
        let involves_parameters = self.involves_parameters(result.ty.base);
        if involves_parameters || values.iter().any(Option::is_none) {
            self.initialize(result);
        }
        for (&component, value) in program[id].components.iter().zip(values) {
            let Some(value) = value else { continue };
            let part = self.component(result, component);
            if let (Designated::Place(place), true) = (&part, involves_parameters) {
                self.discard(place);
            }
            match (part, &value.kind) {
                (Designated::Place(place), ExprKind::StructureConstructor(values)) if place.dims.is_empty() => {
                    self.construct_structure(&place, values);
                }
                (Designated::Place(place), _) => {
                    let value = self.array(value);
                    self.construct_all(&place, &value);
                }
                (Designated::Handle(handle), _) if handle.is_allocatable => self.allocatable_component(&handle, value),
                (Designated::Handle(handle), _) => {
                    self.clear_handle(&handle);
                    self.point_at(&handle, &[], value);
                }
                (Designated::ProcedurePointer(pointer), _) => {
                    let target = self.procedure_address_for(component, value);
                    self.b.store(pointer, target);
                }
                _ => unreachable!("not a component"),
            }
        }
    }

    /// An unallocated source leaves the component unallocated.
    fn allocatable_component(&mut self, component: &Handle, source: &Expr) {
        self.clear_handle(component);
        if matches!(source.kind, ExprKind::Null(_)) {
            return;
        }
        let (value, exists) = if query::is_handle(self.program, source) && query::is_variable(self.program, source) {
            self.optional_argument(source)
        } else {
            (self.array(source), None)
        };
        let exists = self.is_present(exists);
        self.if_then(exists, |lower| {
            let ty = lower.type_to_allocate(component, &value.ty);
            let bounds = lower.bounds_of(source, &value);
            let copy = lower.allocate(component, ty, &bounds);
            lower.construct_all(&copy, &value);
        });
    }
}
