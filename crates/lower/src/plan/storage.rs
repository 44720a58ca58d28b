//! Which variables are static, and in which order the others are set up.

use rustc_hash::FxHashSet;
use tree::{
    Attributes, Base, Characteristics, Dummy, ExprKind, Object, ProcedureKind, Program, ScopeKind, SymbolId, Unit,
    layout,
};

use super::Plan;
use crate::query::{is_data_entity, shared_storage, stored_type, walk};

/// Whether a variable or a procedure pointer is static, whichever procedures use it.
pub(super) fn is_declared_static(program: &Program, id: SymbolId) -> bool {
    match shared_storage(&program[id]).map(|(storage, _)| &program[storage]) {
        Some(storage) => {
            storage.common.is_some()
                || program[storage.scope].kind == ScopeKind::MainProgram
                || storage.members.iter().any(|&member| is_saved(program, member))
        }
        None => is_saved(program, id),
    }
}

pub(super) fn lent_as_targets(program: &Program) -> FxHashSet<SymbolId> {
    let is_target = |dummy: &Dummy| matches!(*dummy, Dummy::Entity(id) if program[id].has(Attributes::TARGET));
    let calls =
        Unit::with_contained(&program.units).into_iter().flat_map(|unit| analysis::accesses(program, &unit.body).calls);
    let pairs = calls.flat_map(|call| program[call.characteristics].dummies.iter().zip(&call.args));
    pairs
        .filter(|pair| is_target(pair.0))
        .filter_map(|pair| pair.1.as_expr()?.as_designator()?.symbols().next())
        .collect()
}

fn is_saved(program: &Program, id: SymbolId) -> bool {
    let symbol = &program[id];
    let object = symbol.as_object();
    if symbol.attributes.intersects(Attributes::DUMMY | Attributes::RESULT)
        || object.is_some_and(|object| object.is_associate)
    {
        return false;
    }
    let is_implied = match program[symbol.scope].kind {
        ScopeKind::Module | ScopeKind::Submodule | ScopeKind::BlockData => true,
        // Nothing can tell that a plain number of the main program is in a register instead.
        ScopeKind::MainProgram => {
            let is_number = object.is_some_and(|x| x.shape.rank() == Some(0) && stored_type(x.ty.base).is_some());
            !is_number
                || program.corank_of(id) > 0
                || symbol.attributes.intersects(Attributes::TARGET | Attributes::POINTER | Attributes::ALLOCATABLE)
        }
        ScopeKind::Construct => return false,
        _ => false,
    };
    let is_initialized = match object {
        Some(object) => object.init.is_some() || !object.data.is_empty(),
        None => symbol.as_procedure().is_some_and(|procedure| procedure.init.is_some()),
    };
    (is_implied || is_initialized || symbol.attributes.intersects(Attributes::SAVE | Attributes::THREADPRIVATE))
        && layout::of_symbol(program, id).is_some()
}

impl Plan<'_> {
    /// Whether a variable or a procedure pointer lasts as long as the program.
    pub fn is_static(&self, id: SymbolId) -> bool {
        let scope = self.program[id].scope;
        let is_shared =
            self.program[scope].kind == ScopeKind::MainProgram && self.captures.position(scope, id).is_some();
        is_declared_static(self.program, id) || (is_shared && layout::of_symbol(self.program, id).is_some())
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
                    && is_data_entity(&self.program[used])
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
        let mut seen = FxHashSet::default();
        let mut order = Vec::new();
        for id in symbols.filter(|&id| is_data_entity(&self.program[id]) && !self.is_static(id)) {
            self.order_by_specification(id, &mut seen, &mut order);
        }
        order
    }

    /// Whether only the running instance of its own procedure has a name for a variable.
    pub fn is_unshared_local(&self, id: SymbolId) -> bool {
        let scope = &self.program[self.program[id].scope];
        let is_internal = |&id: &SymbolId| {
            self.program[id].as_procedure().is_some_and(|it| matches!(it.kind, ProcedureKind::Internal))
        };
        let is_local = match scope.kind {
            ScopeKind::MainProgram => true,
            ScopeKind::Subprogram | ScopeKind::Block => !self.is_static(id),
            _ => false,
        };
        is_local && !scope.symbols.iter().any(is_internal)
    }

    /// Whether a pointer may have been associated with the data of a variable or a component.
    pub fn may_be_target(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let is_local = matches!(
            self.program[symbol.scope].kind,
            ScopeKind::MainProgram | ScopeKind::Subprogram | ScopeKind::Block | ScopeKind::Construct
        );
        !is_local
            || symbol.attributes.intersects(Attributes::TARGET | Attributes::POINTER | Attributes::DUMMY)
            || self.lent_as_targets.contains(&id)
    }

    /// Whether a variable is the result of this entry, or that of another one which is associated with it.
    pub fn shares_result(&self, id: SymbolId, characteristics: &Characteristics) -> bool {
        let Some(own) = characteristics.result else { return false };
        let class = |id: SymbolId| {
            let symbol = &self.program[id];
            let object = symbol
                .as_object()
                .map(|x| (x.shape.rank(), stored_type(x.ty.base).map_or(x.ty.base, |_| tree::Type::None)));
            (symbol.is_allocatable_or_pointer(), object)
        };
        id == own || (self.program[id].has(Attributes::RESULT) && class(id) == class(own))
    }
}
