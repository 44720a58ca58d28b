//! How messages speak of types, expressions and entities.

use source::Diagnostic;
use tree::{ASSUMED_RANK, Attributes, Expr, ExprKind, Program, SymbolId, Type};

use crate::constraints::INTENT;

/// How a message refers to an expression.
pub(crate) fn subject(program: &Program, expr: &Expr) -> String {
    match (&expr.kind, program.last_symbol(expr)) {
        (_, Some(symbol)) => format!("'{}'", program[symbol].name),
        (ExprKind::Null(_), _) => "NULL()".to_owned(),
        (ExprKind::Call(_) | ExprKind::Intrinsic(_), _) => "the result of this function".to_owned(),
        _ => "this expression".to_owned(),
    }
}

pub(crate) fn with_declaration_of(program: &Program, diagnostic: Diagnostic, expr: &Expr) -> Diagnostic {
    match program.last_symbol(expr) {
        Some(symbol) => with_declaration(program, diagnostic, symbol),
        None => diagnostic,
    }
}

/// Shows where an entity is declared, unless that is in a module file or at the fault itself.
pub(crate) fn with_declaration(program: &Program, diagnostic: Diagnostic, symbol: SymbolId) -> Diagnostic {
    let entity = &program[symbol];
    let fault = diagnostic.primary.span;
    let is_compiled = program[entity.scope].is_compiled;
    if is_compiled || entity.span.is_none() || fault.to(entity.span) == fault {
        return diagnostic;
    }
    diagnostic.secondary(entity.span, format!("'{}' is declared here", entity.name))
}

pub(crate) fn describe_type_and_rank(program: &Program, ty: Type, rank: usize) -> String {
    with_rank(describe_type(program, ty), rank)
}

/// The type and rank of an expression, in words.
pub(crate) fn describe(program: &Program, expr: &Expr) -> String {
    describe_type_and_rank(program, expr.ty, expr.rank)
}

/// Two types that a message contrasts, with their ranks.
pub(crate) fn contrast(program: &Program, first: (Type, usize), second: (Type, usize)) -> [String; 2] {
    let [one, other] = contrast_types(program, first.0, second.0);
    [with_rank(one, first.1), with_rank(other, second.1)]
}

pub(crate) fn contrast_types(program: &Program, first: Type, second: Type) -> [String; 2] {
    match first.derived().and(second.derived()) {
        Some(_) => fold::text::type_names(program, [first, second]),
        None => [first, second].map(|ty| describe_type(program, ty)),
    }
}

pub(crate) fn describe_type(program: &Program, ty: Type) -> String {
    match ty {
        Type::Boz => "a BOZ literal".to_owned(),
        Type::Procedure => "a procedure".to_owned(),
        Type::None => "NULL()".to_owned(),
        _ => fold::text::type_name(program, ty),
    }
}

fn with_rank(type_name: String, rank: usize) -> String {
    match rank {
        0 => type_name,
        ASSUMED_RANK => format!("an assumed-rank array of {type_name}"),
        _ => format!("a rank-{rank} array of {type_name}"),
    }
}

/// "1 subscript", "2 subscripts".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn closest<'n>(name: &str, candidates: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let distances = candidates.map(|candidate| (strsim::osa_distance(name, candidate), candidate));
    distances.filter(|&(distance, _)| distance <= name.len() / 3).min().map(|(_, candidate)| candidate)
}

pub(crate) fn attribute_name(attribute: Attributes) -> &'static str {
    match attribute {
        INTENT => "INTENT(INOUT)",
        Attributes::INTENT_IN => "INTENT(IN)",
        Attributes::INTENT_OUT => "INTENT(OUT)",
        Attributes::BIND_C => "BIND(C)",
        _ => attribute.iter_names().next().map_or("", |(name, _)| name),
    }
}

pub(crate) fn argument_name(program: &Program, procedure: SymbolId, dummy: SymbolId) -> String {
    format!("argument '{}' of '{}'", program[dummy].name, program[procedure].name)
}
