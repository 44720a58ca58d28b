//! Entry points whose bodies are being written.
#![allow(unused_variables)]

use source::Span;
use syntax::ast;

use crate::checker::Checker;
use crate::tree::{DeclaredType, ScopeId, SymbolId};

impl<'a> Checker<'a> {
    pub(crate) fn program_units(&mut self, file: &'a ast::Program) {}

    /// Analyses the specification part of a procedure if that is still to do. False if it cannot be done yet.
    pub(crate) fn complete(&mut self, symbol: SymbolId) -> bool {
        true
    }

    /// The base is `Error` after an error. Lengths need not be constant or specification expressions.
    pub(crate) fn type_spec(&mut self, spec: &ast::TypeSpec) -> DeclaredType {
        todo!()
    }

    /// `name(parameters)` as `Type::Derived`, where `symbol` is a type. A structure constructor may need it too.
    pub(crate) fn instantiate(
        &mut self,
        symbol: SymbolId,
        parameters: &[(Option<ast::Name>, ast::ParamValue)],
        span: Span,
    ) -> DeclaredType {
        todo!()
    }

    /// Opens the scope of a BLOCK construct and analyses its specification part.
    pub(crate) fn begin_block(&mut self, specification: &ast::SpecificationPart) -> ScopeId {
        todo!()
    }

    /// Completes the entities of the current BLOCK construct and leaves its scope.
    pub(crate) fn end_block(&mut self) {}

    pub(crate) fn data_statement(&mut self, sets: &[ast::DataSet]) {}

    /// The procedure that an ENTRY statement of the current subprogram defines. None after an error.
    pub(crate) fn entry_symbol(&mut self, heading: &ast::Heading) -> Option<SymbolId> {
        None
    }
}

impl Checker<'_> {
    /// Whether the statement with this span, which looks like an assignment, defines a statement function.
    pub(crate) fn is_statement_function(&self, span: Span) -> bool {
        false
    }
}
