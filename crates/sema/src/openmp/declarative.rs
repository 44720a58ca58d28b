//! The declarative directives of OpenMP.

use std::rc::Rc;

use source::{Diagnostic, Span};
use syntax::ast::openmp::{Argument, ClauseKind, Directive, Item, Leaf, identifier_spelling};
use syntax::ast::{self, Declaration};
use tree::{Attributes, Expr, Facts, SymbolId, Type};

use super::Clauses;
use super::combiner::reduce_operation;
use super::reduction::is_reduced_type;
use crate::environment::DeclaredReduction;
use crate::wording::describe_type;

fn directives(part: &ast::SpecificationPart) -> impl Iterator<Item = &Directive> {
    part.iter().filter_map(|it| if let Declaration::OpenMp(directive) = &it.kind { Some(&**directive) } else { None })
}

impl Clauses<'_, '_> {
    /// Obeys the directives that users of the current scope depend on, once its variables have their storage.
    pub fn openmp_declarations(&mut self, part: &ast::SpecificationPart) {
        let is_enabled = self.env.options.openmp.is_some() || self.env.is_compiled();
        for directive in directives(part) {
            source::set_current(directive.span);
            match directive.outermost() {
                Leaf::DeclareReduction => self.declare_reduction(directive),
                Leaf::Threadprivate if is_enabled => directive.items().iter().for_each(|item| self.threadprivate(item)),
                Leaf::DeclareTarget if is_enabled => self.declare_target(directive),
                Leaf::DeclareMapper => self.env.tables.mappers.push((self.env.scope, Rc::new(directive.clone()))),
                Leaf::Requires => self.requires(directive),
                _ => {}
            }
        }
    }

    /// Checks what may refer to the procedures of the current scope.
    pub fn check_openmp_declarations(&mut self, part: &ast::SpecificationPart) {
        for directive in directives(part).filter(|_| !self.env.is_compiled()).collect::<Vec<_>>() {
            source::set_current(directive.span);
            directive.clauses.iter().for_each(|clause| self.check_advisory_clause(clause, directive));
            match directive.outermost() {
                Leaf::DeclareReduction => {
                    self.check_reduction_name(directive);
                    let is_own =
                        |it: &&DeclaredReduction| it.home == self.env.scope && it.directive.span == directive.span;
                    for declared in self.env.tables.reductions.iter().filter(is_own).cloned().collect::<Vec<_>>() {
                        self.user_reduction(&declared, declared.ty.clone(), Expr::error(directive.span));
                    }
                }
                Leaf::Requires if self.env.scope != self.env.unit_scope() => {
                    self.env.error(directive.span, "REQUIRES cannot be in a BLOCK construct");
                }
                Leaf::DeclareVariant => self.check_declared_variant(directive),
                Leaf::DeclareTarget if self.env.options.openmp.is_some() => self.check_undeclared_targets(directive),
                Leaf::DeclareSimd => self.declare_simd(directive),
                Leaf::DeclareMapper => _ = self.mapper(directive),
                Leaf::Allocate => self.declarative_allocate(directive),
                Leaf::Error => _ = self.error_directive(directive),
                _ => {}
            }
        }
    }

    fn threadprivate(&mut self, item: &Item) {
        let members = match (item, item.as_name()) {
            (Item::CommonBlock(name), _) => match self.env.common_block(name) {
                Some(block) if self.env.program[block].scope == self.env.scope => {
                    self.env.program[block].members.clone()
                }
                Some(_) => return self.env.error(name.span, format!("no COMMON statement here declares /{name}/")),
                None => return,
            },
            (_, Some(name)) => self.threadprivate_variable(name).into_iter().collect(),
            (item, _) => {
                let span = item.as_expr().map_or(Span::NONE, |written| written.span);
                return self.env.error(span, "only a whole variable can be in THREADPRIVATE");
            }
        };
        members.into_iter().for_each(|symbol| self.env.program[symbol].attributes |= Attributes::THREADPRIVATE);
    }

    fn threadprivate_variable(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let symbol = self.resolver().lookup_or_declare(name);
        let entity = &self.env.program[symbol];
        let is_variable = entity.as_object().is_some() && !entity.has(Attributes::PARAMETER);
        let problem = match () {
            _ if !is_variable && !entity.has(Attributes::POINTER) => "is not a variable",
            _ if entity.scope != self.env.scope => "is not declared in this scope",
            _ if entity.is(Facts::IN_COMMON) => "is in a common block",
            _ if entity.is(Facts::IN_EQUIVALENCE) => "is in an EQUIVALENCE statement",
            _ if entity.is(Facts::CRAY_POINTEE) => "is a Cray pointee",
            _ if self.env.program.corank_of(symbol) > 0 => "is a coarray",
            _ if !self.env.has_static_storage(symbol) && !self.env.options.save_locals => {
                "does not have the SAVE attribute"
            }
            _ => {
                self.env.program[symbol].attributes |= Attributes::SAVE;
                return Some(symbol);
            }
        };
        self.env.reject_listed(symbol, name.span, problem, Leaf::Threadprivate);
        None
    }

    fn declare_reduction(&mut self, directive: &Directive) {
        let Argument::Reduction { identifier, types, .. } = &directive.argument else { return };
        let shared = Rc::new(directive.clone());
        let scope = self.env.scope;
        for spec in types {
            let ty = self.exprs().type_spec(spec);
            let is_same = |it: &&DeclaredReduction| {
                it.home == scope && it.identifier == identifier.kind && is_reduced_type(self.env.program, &it.ty, &ty)
            };
            let earlier = self.env.tables.reductions.iter().find(is_same).map(|it| it.directive.span);
            if earlier.is_some() || reduce_operation(&identifier.kind, ty.base).is_some() {
                let name = identifier_spelling(&identifier.kind);
                let ty = describe_type(self.env.program, ty.base);
                let diagnostic = Diagnostic::error(spec.span, format!("{ty} already has a reduction '{name}'"));
                self.env
                    .report(earlier.into_iter().fold(diagnostic, |it, span| it.secondary(span, "first declared here")));
            } else if ty.base != Type::Error {
                let identifier = identifier.kind.clone();
                let directive = shared.clone();
                self.env.tables.reductions.push(DeclaredReduction { identifier, scope, ty, directive, home: scope });
            }
        }
    }

    fn check_reduction_name(&mut self, directive: &Directive) {
        let Argument::Reduction { identifier, .. } = &directive.argument else { return };
        let ast::GenericKind::Name(name) = &identifier.kind else { return };
        let is_local_variable = |it: &SymbolId| {
            self.env.program[*it].scope == self.env.scope && self.env.program[*it].as_object().is_some()
        };
        if let Some(variable) = self.env.find(name).filter(is_local_variable) {
            self.env.already_declared(name, identifier.span, variable);
        }
    }

    /// The compiler makes no vector variants, so this is only checked.
    fn declare_simd(&mut self, directive: &Directive) {
        let Some(&procedure) = self.env.current_procedures().first() else {
            if directive.items().is_empty() {
                self.env.error(directive.span, "DECLARE SIMD must be in a procedure or an interface body");
            }
            return;
        };
        if let Some(name) = directive.items().first().and_then(Item::as_name)
            && *self.env.program[procedure].name != *name.text
        {
            // One that is declared here has its dummy arguments elsewhere.
            let is_declared_here = |it: SymbolId| {
                self.env.program[it].scope == self.env.scope && self.env.program[it].as_procedure().is_some()
            };
            if !self.env.find(name.as_str()).is_some_and(is_declared_here) {
                self.env.error(name.span, format!("'{name}' is not the procedure that this DECLARE SIMD is in"));
            }
            return;
        }
        for clause in directive.clauses.iter().filter(|it| !matches!(it.kind, ClauseKind::Simdlen)) {
            if clause.kind == ClauseKind::Linear {
                let step = self.linear_step(clause);
                let is_dummy =
                    self.env.program.whole_symbol(&step).is_some_and(|it| self.env.program[it].has(Attributes::DUMMY));
                if step.as_constant().is_none() && !is_dummy && !step.is_error() {
                    self.env.error(step.span, "this step of LINEAR must be a constant or a dummy argument");
                }
            }
            for (symbol, span) in self.listed_variables(&clause.items, clause.kind) {
                if !self.env.program[symbol].has(Attributes::DUMMY) {
                    self.env.reject_listed(symbol, span, "is not a dummy argument", clause.kind);
                }
            }
        }
    }
}
