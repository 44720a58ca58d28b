//! The constraints on declarations.
//!
//! A check only reads. What it finds is reported when it ends, and the entities at fault are marked then, so that they
//! cause no more errors.

mod attribute;
mod derived_type;
mod generic;
mod global;
mod initialization;
mod object;
mod procedure;
mod simple;
mod specification_expr;

use source::{Diagnostic, Span};
use syntax::ast::{self, AttributeKind, Declaration};
use tree::{Facts, Program, ScopeKind, SymbolId};

use crate::environment::Environment;

pub(crate) use self::attribute::INTENT;

pub(crate) struct Constraints<'c> {
    program: &'c Program,
    env: &'c Environment<'c>,
    found: Vec<Diagnostic>,
    /// These keep their types.
    erroneous: Vec<SymbolId>,
    /// These objects lose theirs.
    invalid: Vec<SymbolId>,
}

impl Constraints<'_> {
    pub fn apply<T>(env: &mut Environment, check: impl FnOnce(&mut Constraints) -> T) -> T {
        let mut constraints =
            Constraints { program: env.program, env, found: Vec::new(), erroneous: Vec::new(), invalid: Vec::new() };
        let result = check(&mut constraints);
        let Constraints { found, erroneous, invalid, .. } = constraints;
        found.into_iter().for_each(|diagnostic| env.report(diagnostic));
        erroneous.into_iter().for_each(|symbol| env.program[symbol].facts |= Facts::ERRONEOUS);
        invalid.into_iter().for_each(|symbol| env.invalidate(symbol));
        result
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.found.push(diagnostic);
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    fn mark_erroneous(&mut self, symbol: SymbolId) {
        self.erroneous.push(symbol);
    }

    fn mark_invalid(&mut self, symbol: SymbolId) {
        self.invalid.push(symbol);
    }

    fn is_invalid(&self, symbol: SymbolId) -> bool {
        self.invalid.contains(&symbol)
    }

    fn is_erroneous(&self, symbol: SymbolId) -> bool {
        self.program[symbol].is(Facts::ERRONEOUS) || self.erroneous.contains(&symbol) || self.is_invalid(symbol)
    }
}

impl Constraints<'_> {
    /// Whether the current kind of scope may have a statement. If not, that is reported.
    pub fn is_allowed_here(&mut self, statement: &ast::Stmt<Declaration>) -> bool {
        use ScopeKind::{Block, BlockData, InterfaceBody, MainProgram, Module, Submodule};
        let (what, forbidden): (&str, &[ScopeKind]) = match &statement.kind {
            Declaration::Implicit(_) => ("an IMPLICIT statement", &[Block]),
            Declaration::ImplicitNone { types: true, .. } => ("IMPLICIT NONE", &[Block]),
            Declaration::Common(_) => ("a COMMON statement", &[Block]),
            Declaration::Equivalence(_) => ("an EQUIVALENCE statement", &[Block]),
            Declaration::Namelist(_) => ("a NAMELIST statement", &[Block, BlockData]),
            Declaration::StatementFunction(_) => {
                ("a statement function", &[Block, BlockData, InterfaceBody, Module, Submodule])
            }
            Declaration::Format(_) => ("a FORMAT statement", &[BlockData, InterfaceBody, Module, Submodule]),
            Declaration::Data(_) => ("a DATA statement", &[InterfaceBody]),
            Declaration::Interface(_) => ("an interface block", &[BlockData]),
            Declaration::Attribute(it) if matches!(it.attribute.kind, AttributeKind::Protected) => {
                ("a PROTECTED statement", &[Block, BlockData, InterfaceBody, MainProgram])
            }
            _ => return true,
        };
        let kind = self.program[self.env.scope].kind;
        if !forbidden.contains(&kind) {
            return true;
        }
        let place = match kind {
            Block => "a BLOCK construct",
            BlockData => "a BLOCK DATA unit",
            InterfaceBody => "an interface body",
            MainProgram => "a main program",
            Module => "the specification part of a module",
            _ => "the specification part of a submodule",
        };
        self.error(statement.span, format!("{what} cannot appear in {place}"));
        false
    }
}
