//! Pure questions about the typed tree, which any layer may ask.

mod symbolic;
mod types;
pub(crate) mod walk;

use tree::{
    Argument, Attributes, Base, BinaryOp, Call, Characteristics, CharacteristicsId, DerivedTypeId, Designator, Dummy,
    Expr, ExprKind, Part, ProcedureKind, Program, ScopeId, ScopeKind, StorageId, Symbol, SymbolId, SymbolKind, Type,
};

pub(crate) use self::symbolic::{
    constant_distance, is_less, is_same, is_same_optional, is_same_part, is_same_subscript, split_offset,
};
pub(crate) use self::types::{float_format, number_type, stored_type, type_code};

/// The common block or equivalence set that a variable is in, and where.
pub(crate) fn shared_storage(symbol: &Symbol) -> Option<(StorageId, u64)> {
    symbol.as_object().map_or_else(|| symbol.as_procedure()?.storage, |object| object.storage)
}

/// Whether a symbol is a variable, a procedure pointer or a dummy procedure.
pub(crate) fn is_data_entity(symbol: &Symbol) -> bool {
    match &symbol.kind {
        SymbolKind::Object(object) => {
            !symbol.has(Attributes::PARAMETER) && !matches!(object.ty.base, Type::None | Type::Error)
        }
        SymbolKind::Procedure(_) => symbol.attributes.intersects(Attributes::POINTER | Attributes::DUMMY),
        _ => false,
    }
}

/// The alignment of a variable whose type needs `natural`.
pub(crate) fn alignment(program: &Program, variable: SymbolId, natural: u64) -> u64 {
    program.allocators.get(&variable).map_or(natural, |it| natural.max(it.alignment))
}

/// The operands of a chain of `//`, from left to right.
pub(crate) fn concatenated_operands(expr: &Expr) -> Vec<&Expr> {
    let mut pending = vec![expr];
    let mut operands = Vec::new();
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Concatenate, left, right) => pending.extend([&**right, &**left]),
            ExprKind::Parentheses(inner) => pending.push(inner),
            _ => operands.push(expr),
        }
    }
    operands
}

/// The part of a designator that comes before the one being checked.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'d> {
    pub designator: &'d Designator,
    pub parts: usize,
}

impl<'d> Subject<'d> {
    pub fn whole(designator: &'d Designator) -> Subject<'d> {
        Subject { designator, parts: designator.parts.len() }
    }
}

pub(crate) fn entities(characteristics: &Characteristics) -> impl Iterator<Item = SymbolId> + Clone {
    characteristics.dummies.iter().filter_map(|dummy| if let Dummy::Entity(id) = dummy { Some(*id) } else { None })
}

/// Whether other files can name what a scope declares.
pub(crate) fn is_module_scope(program: &Program, scope: ScopeId) -> bool {
    matches!(program[scope].kind, ScopeKind::Module | ScopeKind::Submodule)
}

/// Whether this file defines what a scope declares.
pub(crate) fn is_defined_here(program: &Program, scope: ScopeId) -> bool {
    !is_module_scope(program, scope) || program.units.iter().any(|unit| unit.scope == scope)
}

/// The pointer or allocatable data object that an expression is as a whole.
pub(crate) fn handle_symbol<'p>(program: &'p Program, expr: &Expr) -> Option<&'p tree::Symbol> {
    let symbol = match &expr.kind {
        ExprKind::Designator(designator) => designator.whole_symbol(),
        _ => program.function_result(expr),
    };
    symbol.map(|id| &program[id]).filter(|symbol| symbol.is_allocatable_or_pointer() && symbol.as_object().is_some())
}

pub(crate) fn is_handle(program: &Program, expr: &Expr) -> bool {
    handle_symbol(program, expr).is_some()
}

/// Whether an expression stands for storage of the program's, rather than for a value.
pub(crate) fn is_variable(program: &Program, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Designator(designator) => matches!(designator.base, Base::Symbol(_)),
        _ => handle_symbol(program, expr).is_some_and(|result| result.has(Attributes::POINTER)),
    }
}

/// The library knows the cobounds of an allocatable one by the address of its data, which must therefore not move.
pub(crate) fn is_coarray(program: &Program, id: SymbolId) -> bool {
    program[id].as_object().is_some_and(|object| object.coshape.rank() != Some(0))
}

/// Whether a variable is one of several results of a function with entries, which are associated.
pub(crate) fn is_entry_result(program: &Program, id: SymbolId) -> bool {
    let is_result = |id: SymbolId| program[id].has(Attributes::RESULT);
    is_result(id) && program[program[id].scope].symbols.iter().any(|&it| it != id && is_result(it))
}

/// The names in a designator, quoted, without the parent components that the source need not have.
pub(crate) fn quoted(program: &Program, subject: Subject) -> String {
    let Base::Symbol(base) = subject.designator.base else { return "a constant".to_owned() };
    let mut text = program[base].name.to_string();
    let mut outer = base;
    for part in &subject.designator.parts[..subject.parts] {
        let &Part::Component(component) = part else { continue };
        let ty = program[outer].as_object().and_then(|object| object.ty.base.derived()).map(|id| &program[id]);
        if !ty.is_some_and(|ty| ty.parent.is_some() && ty.components.first() == Some(&component)) {
            text = format!("{text}%{}", program[component].name);
        }
        outer = component;
    }
    format!("'{text}'")
}

pub(crate) fn characteristics_of(program: &Program, procedure: SymbolId) -> CharacteristicsId {
    program[procedure].as_procedure().expect("a procedure").characteristics
}

/// The procedure that an expression names, unless that is a dummy procedure or a pointer.
pub(crate) fn named_procedure(program: &Program, expr: &Expr) -> Option<SymbolId> {
    let Designator { base: Base::Symbol(id), parts } = expr.as_designator()? else { return None };
    (parts.is_empty() && !is_indirect(program, *id)).then_some(*id)
}

pub(crate) fn is_indirect(program: &Program, id: SymbolId) -> bool {
    program[id].attributes.intersects(Attributes::DUMMY | Attributes::POINTER) || program[id].cray_pointer.is_some()
}

pub(crate) fn is_elemental_reference(program: &Program, call: &Call) -> bool {
    program[call.characteristics].is_elemental && call.args.iter().filter_map(Argument::as_expr).any(|arg| arg.rank > 0)
}

pub(crate) fn takes_frame(program: &Program, procedure: SymbolId) -> bool {
    let symbol = &program[procedure];
    symbol.as_procedure().is_some_and(|procedure| matches!(procedure.kind, ProcedureKind::Internal))
        && program[symbol.scope].kind != ScopeKind::MainProgram
}

/// The type that declares a component, which is `declared` or an ancestor of it, and its index there.
pub(crate) fn component_position(program: &Program, declared: DerivedTypeId, id: SymbolId) -> (DerivedTypeId, usize) {
    let mut ancestry = std::iter::successors(Some(declared), |&ty| program[ty].parent);
    let position = |ty: tree::DerivedTypeId, same: &dyn Fn(SymbolId) -> bool| {
        program[ty].components.iter().position(|&other| same(other))
    };
    // Two definitions of one SEQUENCE type have components of their own.
    ancestry
        .find_map(|ty| Some((ty, position(ty, &|other| other == id)?)))
        .or_else(|| Some((declared, position(declared, &|other| program[other].name == program[id].name)?)))
        .expect("the type has the component")
}

/// The main program or subprogram that an internal subprogram is in.
pub(crate) fn host_of(program: &Program, unit: &tree::Unit) -> Option<ScopeId> {
    let symbol = &program[*unit.procedures.first()?];
    matches!(symbol.as_procedure()?.kind, ProcedureKind::Internal).then_some(symbol.scope)
}

pub(crate) fn as_openmp(statement: &tree::Stmt) -> Option<&tree::openmp::Construct> {
    let tree::StmtKind::Construct(_, construct) = &statement.kind else { return None };
    if let tree::Construct::OpenMp(construct) = &**construct { Some(construct) } else { None }
}
