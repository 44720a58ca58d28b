//! Structure constructors.

use tree::{Expr, ExprKind, Type};

use super::Evaluator;
use super::designator::Designated;
use crate::emit::Control;
use crate::memory::{ElementType, Handle, Place};
use crate::query;
use crate::value::ArrayValue;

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
        if values.iter().any(Option::is_none) {
            self.initialize(result);
        }
        for (&component, value) in program[id].components.iter().zip(values) {
            let Some(value) = value else { continue };
            match (self.component(result, component), &value.kind) {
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
        let is_whole = |it: &Expr| query::is_handle(self.program, it) && query::is_variable(self.program, it);
        if let ExprKind::Convert(whole) = &source.kind
            && is_whole(whole)
        {
            let exists = self.optional_argument(whole).1;
            let exists = self.is_present(exists);
            return self.if_then(exists, |lower| {
                lower.scoped(|lower| {
                    let value = lower.array(source);
                    lower.allocate_copy_in(component, source, &value);
                })
            });
        }
        let (value, exists) =
            if is_whole(source) { self.optional_argument(source) } else { (self.array(source), None) };
        let exists = self.is_present(exists);
        self.if_then(exists, |lower| lower.allocate_copy_in(component, source, &value));
    }

    fn allocate_copy_in(&mut self, component: &Handle, source: &Expr, value: &ArrayValue) {
        let ty = self.type_to_allocate(component, &value.ty);
        let bounds = self.bounds_of(source, value);
        let copy = self.allocate(component, ty, &bounds);
        self.construct_all(&copy, value);
    }
}
