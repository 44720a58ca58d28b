//! The state of the analysis of one file. Each language feature adds its own methods.

use source::{Diagnostic, Diagnostics, SourceMap, Span};
use syntax::ast;
use tree::{Program, Scope, ScopeId, ScopeKind};

use crate::{DefaultKinds, Options, decl, modfile};

/// Syntax that must outlive the statement that brought it, since it is analysed on demand.
#[derive(Default)]
pub(crate) struct Trees {
    modules: typed_arena::Arena<ast::Program>,
    blocks: typed_arena::Arena<ast::SpecificationPart>,
}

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
    pub referenced: crate::lint::Referenced,
    pub openmp: crate::stmt::OpenMpDeclarations,
    pub decl: decl::State<'a>,
    pub modules: modfile::Modules<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(
        options: &'a Options,
        sources: &'a mut SourceMap,
        diagnostics: &'a mut Diagnostics,
        trees: &'a Trees,
    ) -> Checker<'a> {
        let mut program = Program { target: options.target.clone(), ..Program::default() };
        let scope = program.scopes.alloc(Scope::new(ScopeKind::Global, "".into(), None));
        Checker {
            program,
            options,
            kinds: options.kinds,
            sources,
            diagnostics,
            scope,
            exec: Default::default(),
            referenced: Default::default(),
            openmp: Default::default(),
            decl: decl::State::new(scope, options, &trees.blocks),
            modules: modfile::Modules::new(&trees.modules),
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    pub fn fold_context(&mut self) -> fold::Context<'_> {
        fold::Context::new(&self.program, self.kinds, self.diagnostics).with_command_line(&self.options.command_line)
    }
}
