//! The values of length parameters, and the components whose size depends on them.

use ir::{AtomicOp, Comparison, Linkage, SymbolKind, Value};
use tree::layout::Layout;
use tree::{Attributes, DeclaredType, DerivedTypeId, Expr, Length, Object, Shape, SymbolId};

use super::designator::Designated;
use super::{Context, Evaluator};
use crate::emit::Control;
use crate::memory::{ElementType, Handle, Lasts, Parameters, Place};
use crate::query;
use crate::value::ArrayValue;

impl Evaluator<'_> {
    /// `entity%parameter`, or with no entity the parameter of the object whose component is being described.
    pub(super) fn length_parameter(&mut self, entity: Option<&Expr>, index: usize) -> Value {
        let parameters = match entity {
            Some(entity) => self.inquired_parameters(entity),
            None => self.enclosing_parameters,
        };
        self.load_parameter(parameters.expect("the type has length parameters"), index)
    }

    fn inquired_parameters(&mut self, entity: &Expr) -> Option<Parameters> {
        match self.handle_in(entity, Context::Inquiry) {
            Some(handle) => self.current_parameters(&handle),
            None => self.array_unread(entity).ty.parameters,
        }
    }

    /// Runs `evaluate` with the parameters in the declarations of components standing for those of `object`.
    pub(super) fn within_structure<T>(&mut self, object: &Place, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.enclosing_parameters, object.ty.parameters);
        let result = evaluate(self);
        self.enclosing_parameters = outer;
        result
    }

    /// The value of each length parameter that a declaration or a type specification makes explicit.
    pub fn explicit_parameters(&mut self, ty: &DeclaredType) -> Vec<Option<Value>> {
        let value = |length: &Length| match length {
            Length::Explicit(value) => Some(self.scoped(|lower| lower.index(value))),
            Length::Assumed | Length::Deferred => None,
        };
        ty.length_parameters.iter().map(value).collect()
    }

    /// Fills the gaps among `explicit` from `others`, or with zeros.
    pub fn complete_parameters(
        &mut self,
        explicit: &[Option<Value>],
        others: Option<Parameters>,
    ) -> Option<Parameters> {
        let value = |(index, value): (usize, &Option<Value>)| match (*value, others) {
            (Some(value), _) => value,
            (None, Some(others)) => self.load_parameter(others, index),
            (None, None) => self.b.i64(0),
        };
        let values: Vec<Value> = explicit.iter().enumerate().map(value).collect();
        self.parameter_list(&values)
    }

    pub(super) fn component_parameters(&mut self, parent: &Place, declared: &DeclaredType) -> Option<Parameters> {
        let explicit = self.within_structure(parent, |lower| lower.explicit_parameters(declared));
        self.complete_parameters(&explicit, None)
    }

    pub(super) fn declared_parameters(&mut self, declared: &DeclaredType) -> Option<Parameters> {
        let explicit = self.explicit_parameters(declared);
        self.complete_parameters(&explicit, None)
    }

    /// The type of a variable that is no pointer or allocatable. A pointer to it outlives the function only if it
    /// is a dummy argument with TARGET.
    pub(super) fn variable_type(&mut self, id: SymbolId, mut ty: ElementType) -> ElementType {
        if self.program[id].has(Attributes::DUMMY) && self.program[id].has(Attributes::TARGET) {
            return self.outlasting(ty);
        }
        if let Some(parameters) = ty.parameters.as_mut().filter(|parameters| parameters.lasts == Lasts::ThisFunction) {
            parameters.lasts = Lasts::WithTheData;
        }
        ty
    }

    /// The body of the routine that initializes an object that [involves parameters](Self::involves_parameters).
    pub fn initialize_parameterized(&mut self, id: DerivedTypeId, object: &Place) {
        let program = self.program;
        self.copy_default_value(id, object);
        for &component in &program[id].components {
            let Some(declared) =
                program[component].as_object().filter(|_| !program[component].is_allocatable_or_pointer())
            else {
                continue;
            };
            if declared.init.is_some() && self.involves_parameters(declared.ty.base) {
                self.not_yet_implemented("default initialization of a component that has length parameters");
            }
            match self.component_storage(object, component) {
                Designated::Handle(handle) => {
                    self.within_structure(object, |lower| lower.create_automatic_component(&handle, declared))
                }
                Designated::Place(place) if self.involves_parameters(place.ty.base) => self.initialize(&place),
                _ => {}
            }
        }
    }

    fn create_automatic_component(&mut self, handle: &Handle, declared: &Object) {
        let ty: ElementType = self.declared_type(declared, None);
        let bounds: Vec<_> = match &declared.shape {
            Shape::Explicit(bounds) => bounds.iter().map(|bounds| self.dimension(bounds)).collect(),
            _ => Vec::new(),
        };
        let place = self.allocate(handle, ty, &bounds);
        match &declared.init {
            Some(value) => {
                let value = ArrayValue::in_memory(self.constant_place(value));
                self.construct_all(&place, &value);
            }
            None => self.initialize(&place),
        }
    }

    /// A static variable cannot have storage from the heap before the program runs. So each function that uses one
    /// begins by initializing it, unless that has been done.
    pub(super) fn initialize_once(&mut self, id: SymbolId, storage: &Designated) {
        let (Some(object), Designated::Place(place)) = (self.program[id].as_object(), storage) else { return };
        if object.init.is_some() || !object.data.is_empty() {
            self.not_yet_implemented("an initial value for a variable that has length parameters");
        }
        let name = format!("{}.ready", self.variable_name(id));
        let linkage = if query::is_module_scope(self.program, self.program[id].scope) {
            Linkage::Common
        } else {
            Linkage::Internal
        };
        let flag = self.zeroed_static(&name, linkage, Layout { size: 4, align: 4 });
        if self.program[id].has(Attributes::THREADPRIVATE) {
            self.module.symbols[flag.0 as usize].kind = SymbolKind::ThreadLocal;
        }
        // One thread claims the work, and any other waits for it.
        let flag = self.b.symbol(flag);
        let [untouched, claimed, ready] = [0, 1, 2].map(|state| self.b.i32(state));
        let access = |lower: &mut Self, op, states: &[Value]| {
            lower.b.atomic(op, ir::Type::I32, [&[flag], states].concat(), true)
        };
        let is_pending = |lower: &mut Self| {
            let state = access(lower, AtomicOp::Load, &[]);
            lower.b.compare(Comparison::Ne, state, ready)
        };
        self.repeat_while(is_pending, |lower| {
            let state = access(lower, AtomicOp::CompareExchange, &[untouched, claimed]);
            let is_first = lower.b.compare(Comparison::Eq, state, untouched);
            lower.if_then(is_first, |lower| {
                lower.initialize(place);
                access(lower, AtomicOp::Exchange, &[ready]);
            });
        });
    }
}
