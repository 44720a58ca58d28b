//! The state of the analysis of one file. Each language feature adds its own methods.

use source::{Diagnostic, Diagnostics, SourceMap, Span};
use syntax::ast;

use crate::tree::{Program, Scope, ScopeId, ScopeKind};
use crate::{DefaultKinds, Options, decl, fold, modfile};

pub(crate) struct Checker<'a> {
    pub program: Program,
    pub options: &'a Options,
    pub kinds: DefaultKinds,
    pub sources: &'a mut SourceMap,
    pub diagnostics: &'a mut Diagnostics,
    /// The innermost scope of what is being analysed.
    pub scope: ScopeId,
    /// Set aside while another subprogram's specification part is analysed.
    pub exec: crate::stmt::State,
    pub decl: decl::State<'a>,
    pub modules: modfile::Modules<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(
        options: &'a Options,
        sources: &'a mut SourceMap,
        diagnostics: &'a mut Diagnostics,
        module_trees: &'a typed_arena::Arena<ast::Program>,
    ) -> Checker<'a> {
        let mut program = Program { target: options.target.clone(), ..Program::default() };
        let global =
            Scope { kind: ScopeKind::Global, name: "".into(), parent: None, symbols: Vec::new(), is_intrinsic: false };
        let scope = program.scopes.alloc(global);
        Checker {
            program,
            options,
            kinds: options.kinds,
            sources,
            diagnostics,
            scope,
            exec: Default::default(),
            decl: decl::State::new(scope, options),
            modules: modfile::Modules::new(module_trees),
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    pub fn fold_context(&mut self) -> fold::Context<'_> {
        fold::Context::new(&self.program, self.kinds, self.diagnostics)
    }
}
