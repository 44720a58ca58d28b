//! What each name stands for in the current function, and the storage of local variables.

use ir::{Access, Value};
use rustc_hash::FxHashSet;
use tree::layout::{self, Layout};
use tree::{
    Attributes, Base, Bounds, ExprKind, Facts, Length, Object, ScopeKind, Shape, StorageId, Symbol, SymbolId,
    SymbolKind, Type,
};

use crate::data::shared_storage;
use crate::expr::Designated;
use crate::value::{ElementType, Place, stored_type};
use crate::{Lower, walk};

#[derive(Clone)]
pub(crate) struct Variable {
    pub storage: Designated,
    /// For an optional dummy argument, whether it is present.
    pub presence: Option<Value>,
}

/// The most stack that one local variable takes.
const LARGEST_ON_STACK: u64 = 64 * 1024;

/// Whether a symbol is a variable, a procedure pointer or a dummy procedure.
pub(crate) fn is_variable(symbol: &Symbol) -> bool {
    match &symbol.kind {
        SymbolKind::Object(object) => {
            !symbol.has(Attributes::PARAMETER) && !matches!(object.ty.base, Type::None | Type::Error)
        }
        SymbolKind::Procedure(_) => symbol.attributes.intersects(Attributes::POINTER | Attributes::DUMMY),
        _ => false,
    }
}

/// The alignment of a variable whose type needs `natural`.
pub(crate) fn alignment(variable: &Symbol, natural: u64) -> u64 {
    if variable.is(Facts::ALIGNED) { natural.max(Facts::ALIGNMENT) } else { natural }
}

impl Lower<'_> {
    pub fn variable(&mut self, id: SymbolId) -> Variable {
        self.note_use_for_debugger(id);
        let symbol = &self.program[id];
        let pointer = symbol.as_object().and_then(|object| object.cray_pointer);
        let mut variable = match self.frame.variables.get(&id).cloned() {
            Some(variable) => variable,
            None if pointer.is_some() && layout::of_symbol(self.program, id).is_some() => {
                let null = self.b.null();
                self.variable_at(id, null, false)
            }
            None if self.program[symbol.scope].kind == ScopeKind::Construct => {
                let layout = layout::of_symbol(self.program, id).expect("an index has a constant size");
                let slot = self.b.slot(layout.size, layout.align);
                let index = self.variable_at(id, slot, false);
                self.frame.variables.insert(id, index.clone());
                index
            }
            None if self.is_from_host(id) => self.host_variable(id),
            None if symbol.as_object().is_some_and(|object| self.involves_parameters(object.ty.base)) => {
                let variable = self.in_preamble(|lower| {
                    let address = lower.static_address(id);
                    let variable = lower.variable_at(id, address, false);
                    lower.initialize_once(id, &variable.storage);
                    variable
                });
                self.frame.variables.insert(id, variable.clone());
                variable
            }
            None => {
                let address = if pointer.is_some() { self.b.null() } else { self.static_address(id) };
                self.variable_at(id, address, true)
            }
        };
        if let (Some(pointer), Designated::Place(pointee)) = (pointer, &mut variable.storage) {
            let pointer = self.symbol_place(pointer);
            let address = self.load_stored(&pointer);
            let address = self.b.convert(ir::Type::I64, address);
            pointee.address = self.b.bitcast(ir::Type::Ptr, address);
        }
        variable
    }

    /// A variable whose storage is at `address`. It evaluates the specification expressions.
    pub fn variable_at(&mut self, id: SymbolId, address: Value, is_private: bool) -> Variable {
        let symbol = &self.program[id];
        let storage = match symbol.as_object() {
            None => Designated::ProcedurePointer(address),
            Some(_) if symbol.is_allocatable_or_pointer() => Designated::Handle(crate::value::Handle {
                access: self.variable_access(id, is_private),
                ..self.handle_at(id, address)
            }),
            Some(object) => {
                let ty = self.declared_type(object, None);
                Designated::Place(self.declared_place(id, ty, address, is_private))
            }
        };
        Variable { storage, presence: None }
    }

    /// A scalar, or an array of explicit shape or assumed size.
    pub fn declared_place(&mut self, id: SymbolId, ty: ElementType, address: Value, is_private: bool) -> Place {
        let place = match self.program[id].as_object().map(|object| &object.shape) {
            Some(Shape::Explicit(bounds)) => self.explicit_shape(ty, address, bounds),
            _ => Place::scalar(ty, address),
        };
        Place { access: self.variable_access(id, is_private), ..place }
    }

    /// `assumed` is the length to use where the declaration gives none.
    pub fn declared_type(&mut self, object: &Object, assumed: Option<Value>) -> ElementType {
        let length = object.ty.length.as_ref().map(|length| match length {
            Length::Explicit(length) => self.character_length(length),
            Length::Assumed | Length::Deferred => assumed.unwrap_or_else(|| self.b.i64(0)),
        });
        self.element_type(object.ty.base, length)
    }

    /// The lower bound and the extent.
    pub fn dimension(&mut self, bounds: &Bounds) -> (Value, Value) {
        let lower = self.scoped(|lower| lower.index(&bounds.lower));
        let Some(upper) = &bounds.upper else { return (lower, self.b.i64(abi::descriptor::ASSUMED_SIZE_EXTENT)) };
        let limits = [lower, self.scoped(|lower| lower.index(upper)), self.b.i64(1)];
        let extent = self.index_count(limits, [&bounds.lower, upper]);
        (lower, self.at_least_zero(extent))
    }

    pub fn explicit_shape(&mut self, ty: ElementType, address: Value, bounds: &[Bounds]) -> Place {
        let (lower, shape): (Vec<Value>, Vec<Value>) = bounds.iter().map(|bounds| self.dimension(bounds)).unzip();
        let mut place = self.contiguous_at(ty, address, &shape);
        place.dims.iter_mut().zip(lower).for_each(|(dim, lower)| dim.lower = lower);
        place
    }

    /// Adds a variable to `order`, after the variables of its scope that its specification expressions use.
    pub fn order_by_specification(&self, id: SymbolId, seen: &mut FxHashSet<SymbolId>, order: &mut Vec<SymbolId>) {
        if !seen.insert(id) {
            return;
        }
        let symbol = &self.program[id];
        for expr in symbol.as_object().map(Object::specification_expressions).unwrap_or_default() {
            walk::each(expr, &mut |part| {
                if let ExprKind::Designator(designator) = &part.kind
                    && let Base::Symbol(used) = designator.base
                    && self.program[used].scope == symbol.scope
                    && is_variable(&self.program[used])
                    && !self.is_static(used)
                {
                    self.order_by_specification(used, seen, order);
                }
            });
        }
        order.push(id);
    }

    /// The variables of a scope that each execution of it must set up, in an order in which that can be done.
    pub fn dynamic_variables(&self, symbols: impl Iterator<Item = SymbolId>) -> Vec<SymbolId> {
        let (mut seen, mut order) = (FxHashSet::default(), Vec::new());
        for id in symbols.filter(|&id| is_variable(&self.program[id]) && !self.is_static(id)) {
            self.order_by_specification(id, &mut seen, &mut order);
        }
        order
    }

    /// Makes a local variable, which lasts until the end of the innermost cleanup scope. `sets` holds the storage of
    /// the equivalence sets of its scope.
    pub fn declare_local(&mut self, id: SymbolId, sets: &mut Vec<(StorageId, Value)>) {
        let symbol = &self.program[id];
        let is_pointee = symbol.as_object().is_some_and(|object| object.cray_pointer.is_some());
        let layout = layout::of_symbol(self.program, id);
        let address = match (shared_storage(symbol), layout) {
            (Some((set, offset)), _) => {
                let known = sets.iter().find(|(known, _)| *known == set).map(|&(_, base)| base);
                let base = known.unwrap_or_else(|| {
                    let layout = Layout { size: self.program[set].size, align: self.program[set].align.max(1) };
                    let base = self.local_storage(id, layout);
                    sets.push((set, base));
                    base
                });
                self.b.field(base, offset)
            }
            (None, Some(layout)) if !is_pointee => self.local_storage(id, layout),
            (None, _) => self.b.null(),
        };
        // LLVM tells slots apart by itself, except in the function of an OpenMP construct.
        let owns_storage = symbol.has(Attributes::ALLOCATABLE)
            || symbol.as_object().is_some_and(|it| self.has_allocatable_parts(it.ty.base));
        let mut variable = self.variable_at(id, address, layout.is_none() || owns_storage || self.options.openmp);
        if let (Designated::Place(place), None, false) = (&mut variable.storage, layout, is_pointee) {
            place.address = self.temporary(place.ty, &place.shape()).address;
            // The stack under an automatic object of a construct may serve others later.
            if self.program[symbol.scope].kind != ScopeKind::Subprogram {
                place.access = Access { volatile: place.access.volatile, ..Access::default() };
            }
        }
        self.declare_parameters(id, &variable.storage);
        self.begin_life(&variable.storage, true);
        // Programs that count on it are wrong, but a main program's variables are zero with every other compiler.
        if let (ScopeKind::MainProgram, Designated::Place(place)) = (self.program[symbol.scope].kind, &variable.storage)
            && let Some(ty) = stored_type(place.ty.base).filter(|_| !is_pointee)
        {
            let zero = self.b.zero(ty);
            self.store(place, zero);
        }
        if let (Designated::Place(place), false) = (&variable.storage, is_pointee) {
            self.fill_variable(symbol, place);
        }
        self.frame.variables.insert(id, variable);
    }

    fn local_storage(&mut self, id: SymbolId, layout: Layout) -> Value {
        let layout = Layout { align: alignment(&self.program[id], layout.align), ..layout };
        if layout.size <= LARGEST_ON_STACK || self.options.stack_arrays {
            return self.b.slot(layout.size, layout.align);
        }
        let bytes = self.b.i64(layout.size as i64);
        if self.options.recursive {
            return self.temporary_bytes(bytes, layout.align);
        }
        // Static storage costs nothing to enter, and old programs count on it without saying SAVE.
        let size = abi::program::SPARE_HEADER as u64 + layout.size;
        let args = [self.spare_storage(id, Layout { size, align: 16 }), bytes, self.source_place()];
        let address = self.runtime_value(&abi::program::BORROW_SPARE, &args);
        self.defer(move |lower| {
            lower.runtime(&abi::program::RETURN_SPARE, &[args[0], address]);
        });
        address
    }

    /// Gives raw storage its initial state. If `is_owned`, its life ends with the innermost cleanup scope.
    pub fn begin_life(&mut self, storage: &Designated, is_owned: bool) {
        match storage {
            Designated::Place(place) => {
                self.initialize(place);
                if is_owned && self.needs_destruction(place.ty.base) {
                    let place = place.clone();
                    self.defer(move |lower| lower.destroy(&place, true));
                }
            }
            &Designated::Handle(handle) => {
                self.clear_handle(&handle);
                if is_owned && handle.is_allocatable {
                    self.defer(move |lower| lower.deallocate_if_allocated(&handle));
                }
            }
            &Designated::ProcedurePointer(pointer) => {
                let null = self.b.null();
                self.b.store(pointer, null);
            }
            Designated::Scattered(_) | Designated::Procedure(..) => {}
        }
    }
}
