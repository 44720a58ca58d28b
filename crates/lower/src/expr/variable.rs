//! What each name stands for in the current function.

use ir::Value;
use rustc_hash::FxHashMap;
use tree::{Bounds, DeclaredType, Expr, Length, Object, ScopeKind, Shape, SymbolId, layout};

use super::Evaluator;
use super::designator::Designated;
use super::image::Cobounds;
use crate::emit::Control;
use crate::memory::{ElementType, Handle, Place, Reach};
use crate::query::is_data_entity;

/// What the names that have been bound or used so far stand for.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub(super) variables: FxHashMap<SymbolId, Variable>,
    /// Associate names, with the variable that each stands for.
    pub(super) selectors: FxHashMap<SymbolId, Expr>,
    /// The cobounds that were evaluated on entry to the procedure or to CHANGE TEAM.
    pub(super) cobounds: FxHashMap<SymbolId, Cobounds>,
}

#[derive(Clone)]
pub(crate) struct Variable {
    pub storage: Designated,
    /// For an optional dummy argument, whether it is present.
    pub presence: Option<Value>,
}

impl Evaluator<'_> {
    /// Makes a name stand for a variable, and gives what it stood for before.
    pub fn bind(&mut self, id: SymbolId, variable: Variable) -> Option<Variable> {
        self.names.variables.insert(id, variable)
    }

    /// Like [`Evaluator::bind`], where none makes the name stand for nothing.
    pub fn rebind(&mut self, id: SymbolId, variable: Option<Variable>) -> Option<Variable> {
        match variable {
            Some(variable) => self.bind(id, variable),
            None => self.names.variables.remove(&id),
        }
    }

    pub fn bound(&self, id: SymbolId) -> Option<&Variable> {
        self.names.variables.get(&id)
    }

    /// Says which variable, if any, a name is an associate name for.
    pub fn set_selector(&mut self, name: SymbolId, selector: Option<Expr>) {
        self.names.selectors.remove(&name);
        self.names.selectors.extend(selector.map(|selector| (name, selector)));
    }

    pub fn save_names(&self) -> Names {
        self.names.clone()
    }

    pub fn restore_names(&mut self, names: Names) {
        self.names = names;
    }

    pub fn variable(&mut self, id: SymbolId) -> Variable {
        self.note_use_for_debugger(id);
        let symbol = &self.program[id];
        let pointer = symbol.cray_pointer;
        if let (Some(pointer), Some(_)) = (pointer, symbol.as_procedure()) {
            return Variable { storage: Designated::Procedure(self.cray_address(pointer), None), presence: None };
        }
        let mut variable = match self.names.variables.get(&id).cloned() {
            Some(variable) => variable,
            None if pointer.is_some() && layout::of_symbol(self.program, id).is_some() => {
                let null = self.b.null();
                self.variable_at(id, null, Reach::AnyName)
            }
            None if self.program[symbol.scope].kind == ScopeKind::Construct => {
                let layout = layout::of_symbol(self.program, id).expect("an index has a constant size");
                let slot = self.b.slot(layout.size, layout.align);
                let index = self.variable_at(id, slot, Reach::AnyName);
                self.bind(id, index.clone());
                index
            }
            None if self.is_from_host(id) => self.host_variable(id),
            None => {
                let is_in_register = is_data_entity(symbol) && pointer.is_none() && !self.is_static(id);
                assert!(
                    !is_in_register || self.program[symbol.scope].kind != ScopeKind::MainProgram,
                    "'{}' was not captured",
                    symbol.name
                );
                let address = if pointer.is_some() { self.b.null() } else { self.static_address(id) };
                self.variable_at(id, address, Reach::OwnName)
            }
        };
        if let (Some(pointer), Designated::Place(pointee)) = (pointer, &mut variable.storage) {
            pointee.address = self.cray_address(pointer);
        }
        variable
    }

    fn cray_address(&mut self, pointer: SymbolId) -> Value {
        let pointer = self.symbol_place(pointer);
        let address = self.load_used(&pointer);
        let address = self.b.convert(ir::Type::I64, address);
        self.b.bitcast(ir::Type::Ptr, address)
    }

    /// A variable whose storage is at `address`. It evaluates the specification expressions.
    pub fn variable_at(&mut self, id: SymbolId, address: Value, reach: Reach) -> Variable {
        let symbol = &self.program[id];
        let storage = match symbol.as_object() {
            None => Designated::ProcedurePointer(address),
            Some(_) if symbol.is_allocatable_or_pointer() => {
                Designated::Handle(Handle { access: self.variable_access(id, reach), ..self.handle_at(id, address) })
            }
            Some(object) => {
                let ty = self.declared_type(object, None);
                Designated::Place(self.declared_place(id, ty, address, reach))
            }
        };
        Variable { storage, presence: None }
    }

    /// A scalar, or an array of explicit shape or assumed size.
    pub fn declared_place(&mut self, id: SymbolId, ty: ElementType, address: Value, reach: Reach) -> Place {
        let ty = self.variable_type(id, ty);
        let place = match self.program[id].as_object().map(|object| &object.shape) {
            Some(Shape::Explicit(bounds)) => self.explicit_shape(ty, address, bounds),
            _ => Place::scalar(ty, address),
        };
        Place { access: self.variable_access(id, reach), ..place }
    }

    /// `assumed` is the length to use where the declaration gives none.
    pub fn declared_type(&mut self, object: &Object, assumed: Option<Value>) -> ElementType {
        let length = object.ty.length.as_ref().map(|length| match length {
            Length::Explicit(length) => self.character_length(length),
            Length::Assumed | Length::Deferred => assumed.unwrap_or_else(|| self.b.i64(0)),
        });
        ElementType { parameters: self.declared_parameters(&object.ty), ..self.element_type(object.ty.base, length) }
    }

    /// The lower bound and the extent.
    pub fn dimension(&mut self, bounds: &Bounds) -> (Value, Value) {
        let lower = self.scoped(|lower| lower.index(&bounds.lower));
        let Some(upper) = &bounds.upper else { return (lower, self.b.i64(abi::descriptor::ASSUMED_SIZE_EXTENT)) };
        let limits = [lower, self.scoped(|lower| lower.index(upper)), self.b.i64(1)];
        let extent = self.index_count(limits, [&bounds.lower, upper]);
        (lower, self.at_least_zero(extent))
    }

    pub(super) fn explicit_shape(&mut self, ty: ElementType, address: Value, bounds: &[Bounds]) -> Place {
        let (lower, shape): (Vec<Value>, Vec<Value>) = bounds.iter().map(|bounds| self.dimension(bounds)).unzip();
        let mut place = self.contiguous_at(ty, address, &shape);
        place.dims.iter_mut().zip(lower).for_each(|(dim, lower)| dim.lower = lower);
        place
    }

    /// The handle of a pointer or allocatable variable, which is at `address`. It evaluates the explicit lengths.
    pub(super) fn handle_at(&mut self, id: SymbolId, address: Value) -> Handle {
        let declared = &self.program[id].as_object().expect("a data pointer or an allocatable").ty;
        let length = self.explicit_length(declared);
        let parameters = self.declared_parameters(declared);
        Handle { length, parameters, ..self.handle_without_length(id, address) }
    }

    /// The character length, unless it is assumed or deferred.
    pub fn explicit_length(&mut self, declared: &DeclaredType) -> Option<Value> {
        match &declared.length {
            Some(Length::Explicit(length)) => Some(self.character_length(length)),
            _ => None,
        }
    }
}
