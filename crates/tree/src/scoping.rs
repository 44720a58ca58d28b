//! Where an entity is declared, and what its declaration says of it.

use source::Span;

use crate::{
    ASSUMED_RANK, Attributes, Base, Callee, Designator, Expr, ExprKind, Facts, ProcedureKind, Program, ScopeId,
    ScopeKind, Shape, SymbolId, Type,
};

impl Program {
    /// A scope and those around it, innermost first.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The program unit, subprogram or interface body that a scope is, or is a construct or a type of.
    pub fn unit_of(&self, scope: ScopeId) -> ScopeId {
        let is_inner =
            |id: ScopeId| matches!(self[id].kind, ScopeKind::Block | ScopeKind::Construct | ScopeKind::DerivedType);
        self.enclosing(scope).find(|&id| !is_inner(id)).unwrap_or(scope)
    }

    pub fn type_and_rank(&self, symbol: SymbolId) -> (Type, usize) {
        match self[symbol].as_object() {
            Some(object) => (object.ty.base, object.shape.rank().unwrap_or(ASSUMED_RANK)),
            None => (Type::Procedure, 0),
        }
    }

    pub fn whole_entity(&self, symbol: SymbolId, span: Span) -> Expr {
        let (ty, rank) = self.type_and_rank(symbol);
        Expr {
            kind: ExprKind::Designator(Designator { base: Base::Symbol(symbol), parts: Vec::new() }),
            ty,
            rank,
            span,
        }
    }

    /// Whether an object has a bound or a length that is not constant.
    pub fn is_automatic(&self, symbol: SymbolId) -> bool {
        let object = self[symbol].as_object();
        object.is_some_and(|object| object.specification_expressions().iter().any(|it| it.as_constant().is_none()))
    }

    /// Whether an object is so far no more than a name and perhaps a type, so that `name(arguments)` or a CALL makes
    /// it a procedure. That holds for a dummy argument until its subprogram's execution part has been analysed.
    pub fn may_become_procedure(&self, symbol: SymbolId) -> bool {
        let symbol = &self[symbol];
        let neutral = Attributes::DUMMY | Attributes::OPTIONAL | Attributes::PRIVATE;
        let storage = Facts::IN_COMMON | Facts::IN_EQUIVALENCE | Facts::IN_DATA | Facts::IN_NAMELIST;
        neutral.contains(symbol.attributes)
            && !symbol.facts.intersects(Facts::VARIABLE | Facts::CRAY_POINTEE | storage)
            && symbol.as_object().is_some_and(|object| {
                matches!((&object.shape, &object.coshape), (Shape::Scalar, Shape::Scalar))
                    && !object.is_associate
                    && object.init.is_none()
            })
    }

    /// If a symbol is a length parameter of the type being defined, its index among them.
    pub fn length_parameter_index(&self, symbol: SymbolId) -> Option<usize> {
        let entity = &self[symbol];
        if !entity.is(Facts::TYPE_PARAMETER) || entity.has(Attributes::PARAMETER) {
            return None;
        }
        self.derived_types.values().find_map(|ty| ty.length_parameters.iter().position(|&id| id == symbol))
    }

    pub fn is_function(&self, symbol: SymbolId) -> bool {
        self[symbol].as_procedure().is_some_and(|it| self[it.characteristics].result.is_some())
    }

    pub fn is_pure_procedure(&self, symbol: SymbolId) -> bool {
        let Some(procedure) = self[symbol].as_procedure() else { return true };
        match &procedure.kind {
            ProcedureKind::StatementFunction(body) => body.find(&mut |expr| self.is_impure_reference(expr)).is_none(),
            _ => self[procedure.characteristics].is_pure,
        }
    }

    fn is_impure_reference(&self, expr: &Expr) -> bool {
        let ExprKind::Call(call) = &expr.kind else { return false };
        match &call.callee {
            Callee::Procedure(callee) => self.last_symbol(callee).is_some_and(|symbol| !self.is_pure_procedure(symbol)),
            Callee::Binding { .. } => !self[call.characteristics].is_pure,
        }
    }
}
