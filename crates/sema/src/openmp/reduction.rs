//! The initializer and the combiner of a reduction, whether the language or DECLARE REDUCTION gives them.

use std::rc::Rc;

use source::{Diagnostic, Span};
use syntax::ast::openmp::{Clause, ClauseKind, identifier_spelling};
use syntax::ast::{Executable, GenericKind};
use tree::openmp::Reduction;
use tree::{Block, Constant, DeclaredType, Expr, Length, Program, Scalar, SymbolId, SymbolKind, Type};

use super::combiner::{assignment, intrinsic_reduction, reduce_operation, with_pair};
use super::{Clauses, unlabelled};
use crate::decl::Pending;
use crate::environment::{DeclaredReduction, Environment};
use crate::stmt::lone_statement;
use crate::wording::{describe_type, subject, with_declaration_of};

impl Clauses<'_, '_> {
    pub(super) fn reduction_of(&mut self, variable: Expr, clause: &Clause) -> Option<Reduction> {
        let identifier = &clause.identifier()?.kind;
        if self.env.program.is_whole_assumed_size(&variable) {
            self.env.reject(&variable, &format!("has an assumed size, so it cannot be in {}", clause.kind));
            return None;
        }
        self.exprs().check_definable(&variable).then_some(())?;
        let reduction = self.typed_reduction(variable, identifier)?;
        Some(Reduction { has_tasks: clause.has_modifier("task"), ..reduction })
    }

    pub(super) fn typed_reduction(&mut self, variable: Expr, identifier: &GenericKind) -> Option<Reduction> {
        let mut ty = self.env.program[self.env.program.base_symbol(&variable)?].as_object()?.ty.clone();
        if ty.base != variable.ty {
            ty = DeclaredType::plain(variable.ty);
        }
        let original = self.original_identifier(identifier);
        if let Some(declared) = [identifier, &original].into_iter().find_map(|it| self.declared_reduction(it, &ty)) {
            if variable.ty.is_character() && ty.constant_length().is_none() {
                ty.length = Some(Length::Assumed);
            }
            return Some(self.user_reduction(&declared, ty, variable));
        }
        let Some(operation) = reduce_operation(&original, variable.ty) else {
            let name = identifier_spelling(identifier);
            let ty = describe_type(self.env.program, variable.ty);
            let message = format!("{} is {ty}, which has no reduction '{name}'", subject(self.env.program, &variable));
            let diagnostic =
                with_declaration_of(self.env.program, Diagnostic::error(variable.span, message), &variable);
            self.env.report(diagnostic.help("DECLARE REDUCTION can define one"));
            return None;
        };
        Some(intrinsic_reduction(&mut self.env, operation, variable))
    }

    /// What a module calls a function or an operator that a USE statement may have renamed.
    fn original_identifier(&self, identifier: &GenericKind) -> GenericKind {
        let Some(symbol) = self.env.find(&identifier.to_string()) else { return identifier.clone() };
        let entity = &self.env.program[symbol];
        let operator = entity.name.strip_prefix("operator(.").and_then(|rest| rest.strip_suffix(".)"));
        match (identifier, &entity.kind, operator) {
            (GenericKind::Name(_), SymbolKind::Intrinsic(named), _) => GenericKind::Name(named.name().into()),
            (GenericKind::Name(_), SymbolKind::Generic(_), _) => GenericKind::Name((*entity.name).into()),
            (GenericKind::DefinedOperator(_), _, Some(name)) => GenericKind::DefinedOperator(name.into()),
            _ => identifier.clone(),
        }
    }

    fn declared_reduction(&self, identifier: &GenericKind, ty: &DeclaredType) -> Option<DeclaredReduction> {
        let fits =
            |it: &&DeclaredReduction| it.identifier == *identifier && is_reduced_type(self.env.program, &it.ty, ty);
        let candidates: Vec<_> = self.env.tables.reductions.iter().filter(fits).collect();
        candidates.first()?;
        let in_scope = |scope| candidates.iter().find(|it| it.scope == scope);
        self.env.scopes_in_reach().into_iter().find_map(in_scope).map(|&declared| declared.clone())
    }

    /// Analyses the statements of a directive where it stands, for variables of one type.
    pub(super) fn user_reduction(
        &mut self,
        declared: &DeclaredReduction,
        ty: DeclaredType,
        variable: Expr,
    ) -> Reduction {
        let directive = &declared.directive;
        let span = declared.directive.span;
        let [combiner, initializer] = [ClauseKind::Combiner, ClauseKind::Initializer].map(|it| directive.statement(it));
        self.env.turn_to(declared.home, |mut env| {
            let ([omp_priv, omp_orig], initializer) =
                with_pair(&mut env, ["omp_priv", "omp_orig"], &ty, span, |env, [own, _]| match initializer {
                    Some(statement) => stylized_statement(env, self.pending, statement, &own, span),
                    None => zero_of(env, own.ty, span).map(|zero| assignment(own, zero)).into_iter().collect(),
                });
            let ([omp_out, omp_in], combiner) =
                with_pair(&mut env, ["omp_out", "omp_in"], &ty, span, |env, [out, _]| {
                    combiner
                        .map(|statement| stylized_statement(env, self.pending, statement, &out, span))
                        .unwrap_or_default()
                });
            Reduction {
                variable,
                omp_priv,
                omp_orig,
                initializer,
                omp_out,
                omp_in,
                combiner,
                has_tasks: false,
                is_declared: true,
            }
        })
    }
}

pub(super) fn is_reduced_type(program: &Program, declared: &DeclaredType, ty: &DeclaredType) -> bool {
    let lengths = declared.constant_length().zip(ty.constant_length());
    program.is_same_type(declared.base, ty.base) && lengths.is_none_or(|(one, other)| one == other)
}

fn zero_of(env: &mut Environment, ty: Type, span: Span) -> Option<Expr> {
    match ty {
        Type::Logical(_) => Some(env.logical_constant(false, ty, span)),
        Type::Character(_) => Some(Expr::constant(Constant::scalar(ty, Scalar::Character(Rc::new([]))), span)),
        _ => ty.is_arithmetic().then(|| env.converted(env.default_integer(0, span), ty)),
    }
}

/// A combiner or an initializer, which may refer to no variables but its own two.
fn stylized_statement(
    env: &mut Environment,
    pending: &mut Pending,
    written: &Executable,
    defined: &Expr,
    span: Span,
) -> Block {
    let block: Block =
        lone_statement(env.reborrow(), pending, written, span).map(|kind| unlabelled(kind, span)).into_iter().collect();
    let own = env.program[env.scope].symbols.clone();
    let is_foreign = |symbol: SymbolId| {
        let entity = &env.program[symbol];
        entity.as_object().is_some() && env.program.enclosing(entity.scope).all(|scope| scope != env.scope)
    };
    let mentioned = analysis::accesses(env.program, &block).mentioned;
    if let Some(&foreign) = mentioned.iter().find(|&&symbol| is_foreign(symbol)) {
        let [foreign, first, second] = [foreign, own[0], own[1]].map(|symbol| env.program[symbol].name.clone());
        env.error(
            span,
            format!("this statement of the reduction can use only '{first}' and '{second}', not '{foreign}'"),
        );
    } else if !block.is_empty() && !mentioned.contains(&own[0]) {
        env.error(span, format!("this statement of the reduction must define {}", subject(env.program, defined)));
    }
    block
}
