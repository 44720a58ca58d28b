//! The initializer and the combiner of a reduction, whether the language or DECLARE REDUCTION gives them.

use std::rc::Rc;

use fold::Float;
use source::{Diagnostic, Span};
use syntax::ast::openmp::{Clause, ClauseKind, identifier_spelling};
use syntax::ast::{self, Executable, GenericKind};
use tree::openmp::Reduction;
use tree::{
    Assignment, BinaryOp, Block, Constant, DeclaredType, Expr, Length, Program, Scalar, ScopeKind, StmtKind, SymbolId,
    SymbolKind, Type,
};

use super::{Clauses, unlabelled};
use crate::environment::DeclaredReduction;
use crate::stmt::lone_statement;
use crate::wording::{describe_type, subject, with_declaration_of};

#[derive(Clone, Copy)]
enum Operation {
    Operator(BinaryOp),
    Function(&'static str),
}

impl Operation {
    fn of(identifier: &GenericKind, ty: Type) -> Option<Operation> {
        use ast::BinaryOp as Written;
        let operator = match (identifier, ty) {
            (GenericKind::Operator(Written::Add | Written::Subtract), _) if ty.is_numeric() => BinaryOp::Add,
            (GenericKind::Operator(Written::Multiply), _) if ty.is_numeric() => BinaryOp::Multiply,
            (GenericKind::Operator(Written::And), Type::Logical(_)) => BinaryOp::And,
            (GenericKind::Operator(Written::Or), Type::Logical(_)) => BinaryOp::Or,
            (GenericKind::Operator(Written::Eqv), Type::Logical(_)) => BinaryOp::Eqv,
            (GenericKind::Operator(Written::Neqv), Type::Logical(_)) => BinaryOp::Neqv,
            (GenericKind::Name(name), Type::Integer(_) | Type::Real(_)) => {
                let count = if matches!(ty, Type::Integer(_)) { 5 } else { 2 };
                let names = ["max", "min", "iand", "ior", "ieor"];
                return names.into_iter().take(count).find(|it| it == name).map(Operation::Function);
            }
            _ => return None,
        };
        Some(Operation::Operator(operator))
    }
}

pub(super) fn assignment(variable: Expr, value: Expr) -> tree::Stmt {
    let span = variable.span;
    unlabelled(StmtKind::Assignment(Box::new(Assignment::Intrinsic { variable, value })), span)
}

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
        let Some(operation) = Operation::of(&original, variable.ty) else {
            let (name, ty) = (identifier_spelling(identifier), describe_type(self.env.program, variable.ty));
            let message = format!("{} is {ty}, which has no reduction '{name}'", subject(self.env.program, &variable));
            let diagnostic =
                with_declaration_of(self.env.program, Diagnostic::error(variable.span, message), &variable);
            self.env.report(diagnostic.help("DECLARE REDUCTION can define one"));
            return None;
        };
        Some(self.intrinsic_reduction(operation, variable))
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

    /// Declares two of the four variables of a reduction in a scope of their own, where `analyse` runs.
    fn with_pair<T>(
        &mut self,
        names: [&str; 2],
        ty: &DeclaredType,
        span: Span,
        analyse: impl FnOnce(&mut Self, [Expr; 2]) -> T,
    ) -> ([SymbolId; 2], T) {
        self.env.push_scope(ScopeKind::Construct);
        let symbols = names.map(|name| self.env.implied_variable(name, ty.clone(), span));
        let result = analyse(self, symbols.map(|symbol| self.env.program.whole_entity(symbol, span)));
        self.env.pop_scope();
        (symbols, result)
    }

    fn intrinsic_reduction(&mut self, operation: Operation, variable: Expr) -> Reduction {
        let (ty, span) = (DeclaredType::plain(variable.ty), variable.span);
        let ([omp_priv, omp_orig], initializer) =
            self.with_pair(["omp_priv", "omp_orig"], &ty, span, |this, [own, _]| {
                vec![assignment(own.clone(), this.identity(operation, own))]
            });
        let ([omp_out, omp_in], combiner) = self.with_pair(["omp_out", "omp_in"], &ty, span, |this, [out, other]| {
            let value = match operation {
                Operation::Function(name) => this.env.inquire(name, vec![out.clone(), other], span),
                Operation::Operator(op) => this.env.operation(op, out.clone(), other),
            };
            vec![assignment(out, value)]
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
            is_declared: false,
        }
    }

    /// The value that an operation leaves its other operand alone with.
    fn identity(&mut self, operation: Operation, variable: Expr) -> Expr {
        let (ty, span) = (variable.ty, variable.span);
        let number = match (operation, ty) {
            (Operation::Operator(op), Type::Logical(_)) => {
                return self.env.logical_constant(matches!(op, BinaryOp::And | BinaryOp::Eqv), ty, span);
            }
            (Operation::Function("max"), Type::Integer(kind)) => {
                let least = i128::MIN >> (128 - 8 * u32::from(kind));
                return Expr::constant(Constant::scalar(ty, Scalar::Integer(least)), span);
            }
            (Operation::Function(name @ ("max" | "min")), Type::Real(kind)) => {
                let greatest = if self.env.options.no_infinities { Float::huge(kind) } else { Float::infinity(kind) };
                let extreme = greatest.with_sign(name == "max");
                return Expr::constant(Constant::scalar(ty, Scalar::Real(extreme.real())), span);
            }
            (Operation::Function("min"), _) => return self.env.inquire("huge", vec![variable], span),
            (Operation::Function("iand"), _) => -1,
            (Operation::Operator(BinaryOp::Multiply), _) => 1,
            _ => 0,
        };
        self.env.converted(self.env.default_integer(number, span), ty)
    }

    /// Analyses the statements of a directive where it stands, for variables of one type.
    pub(super) fn user_reduction(
        &mut self,
        declared: &DeclaredReduction,
        ty: DeclaredType,
        variable: Expr,
    ) -> Reduction {
        let (directive, span) = (&declared.directive, declared.directive.span);
        let [combiner, initializer] = [ClauseKind::Combiner, ClauseKind::Initializer].map(|it| directive.statement(it));
        self.turn_to(declared.home, |this| {
            let ([omp_priv, omp_orig], initializer) =
                this.with_pair(["omp_priv", "omp_orig"], &ty, span, |this, [own, _]| match initializer {
                    Some(statement) => this.stylized_statement(statement, &own, span),
                    None => this.zero_of(own.ty, span).map(|zero| assignment(own, zero)).into_iter().collect(),
                });
            let ([omp_out, omp_in], combiner) = this.with_pair(["omp_out", "omp_in"], &ty, span, |this, [out, _]| {
                combiner.map(|statement| this.stylized_statement(statement, &out, span)).unwrap_or_default()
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

    fn zero_of(&mut self, ty: Type, span: Span) -> Option<Expr> {
        match ty {
            Type::Logical(_) => Some(self.env.logical_constant(false, ty, span)),
            Type::Character(_) => Some(Expr::constant(Constant::scalar(ty, Scalar::Character(Rc::new([]))), span)),
            _ => ty.is_numeric().then(|| self.env.converted(self.env.default_integer(0, span), ty)),
        }
    }

    /// A combiner or an initializer, which may refer to no variables but its own two.
    fn stylized_statement(&mut self, written: &Executable, defined: &Expr, span: Span) -> Block {
        let block: Block = lone_statement(self.env.reborrow(), self.pending, written, span)
            .map(|kind| unlabelled(kind, span))
            .into_iter()
            .collect();
        let own = self.env.program[self.env.scope].symbols.clone();
        let is_foreign = |symbol: SymbolId| {
            let entity = &self.env.program[symbol];
            entity.as_object().is_some()
                && self.env.program.enclosing(entity.scope).all(|scope| scope != self.env.scope)
        };
        let mentioned = analysis::accesses(self.env.program, &block).mentioned;
        if let Some(&foreign) = mentioned.iter().find(|&&symbol| is_foreign(symbol)) {
            let [foreign, first, second] =
                [foreign, own[0], own[1]].map(|symbol| self.env.program[symbol].name.clone());
            self.env.error(
                span,
                format!("this statement of the reduction can use only '{first}' and '{second}', not '{foreign}'"),
            );
        } else if !block.is_empty() && !mentioned.contains(&own[0]) {
            self.env.error(
                span,
                format!("this statement of the reduction must define {}", subject(self.env.program, defined)),
            );
        }
        block
    }
}

pub(super) fn is_reduced_type(program: &Program, declared: &DeclaredType, ty: &DeclaredType) -> bool {
    let lengths = declared.constant_length().zip(ty.constant_length());
    program.is_same_type(declared.base, ty.base) && lengths.is_none_or(|(one, other)| one == other)
}

pub(super) fn is_intrinsic_reduction(identifier: &GenericKind, ty: Type) -> bool {
    Operation::of(identifier, ty).is_some()
}
