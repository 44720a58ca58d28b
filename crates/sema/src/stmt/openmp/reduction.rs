//! The initializer and the combiner of a reduction, whether the language or DECLARE REDUCTION gives them.

use std::rc::Rc;

use fold::Float;
use source::{Diagnostic, Span};
use syntax::ast::openmp::{Clause, ClauseKind, Directive, identifier_spelling};
use syntax::ast::{self, Executable, GenericKind};
use tree::openmp::Reduction;
use tree::{
    Assignment, Attributes, BinaryOp, Block, Constant, DeclaredType, Expr, Length, Object, Scalar, ScopeId, ScopeKind,
    Shape, StmtKind, SymbolId, SymbolKind, Type,
};

use super::unlabelled;
use crate::checker::Checker;

/// One type of a DECLARE REDUCTION directive, as one scope names it.
#[derive(Clone)]
pub(crate) struct DeclaredReduction {
    pub identifier: GenericKind,
    /// Where it has that identifier.
    pub scope: ScopeId,
    pub ty: DeclaredType,
    pub directive: Rc<Directive>,
    /// Where the directive is.
    pub home: ScopeId,
}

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

impl Checker<'_> {
    pub(super) fn reduction_of(&mut self, variable: Expr, clause: &Clause) -> Option<Reduction> {
        let identifier = &clause.identifier()?.kind;
        if self.program.is_whole_assumed_size(&variable) {
            self.reject(&variable, &format!("has an assumed size, so it cannot be in {}", clause.kind));
            return None;
        }
        self.check_definable(&variable).then_some(())?;
        let reduction = self.typed_reduction(variable, identifier)?;
        Some(Reduction { has_tasks: clause.has_modifier("task"), ..reduction })
    }

    pub(super) fn typed_reduction(&mut self, variable: Expr, identifier: &GenericKind) -> Option<Reduction> {
        let mut ty = self.program[self.program.base_symbol(&variable)?].as_object()?.ty.clone();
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
            let (name, ty) = (identifier_spelling(identifier), self.describe_type(variable.ty));
            let message = format!("{} is {ty}, which has no reduction '{name}'", self.subject(&variable));
            let diagnostic = self.with_declaration_of(Diagnostic::error(variable.span, message), &variable);
            self.report(diagnostic.help("DECLARE REDUCTION can define one"));
            return None;
        };
        Some(self.intrinsic_reduction(operation, variable))
    }

    /// What a module calls a function or an operator that a USE statement may have renamed.
    fn original_identifier(&self, identifier: &GenericKind) -> GenericKind {
        let Some(symbol) = self.find(&identifier.to_string()) else { return identifier.clone() };
        let entity = &self.program[symbol];
        let operator = entity.name.strip_prefix("operator(.").and_then(|rest| rest.strip_suffix(".)"));
        match (identifier, &entity.kind, operator) {
            (GenericKind::Name(_), SymbolKind::Intrinsic(named), _) => GenericKind::Name(named.name().into()),
            (GenericKind::Name(_), SymbolKind::Generic(_), _) => GenericKind::Name((*entity.name).into()),
            (GenericKind::DefinedOperator(_), _, Some(name)) => GenericKind::DefinedOperator(name.into()),
            _ => identifier.clone(),
        }
    }

    /// The current scope and its hosts, innermost first, each followed by the modules that it uses, directly or not.
    pub(crate) fn scopes_in_reach(&self) -> Vec<ScopeId> {
        let mut scopes = Vec::new();
        for scope in self.enclosing(self.scope) {
            let mut next = scopes.len();
            scopes.push(scope);
            while let Some(&user) = scopes.get(next) {
                next += 1;
                for &(_, module) in &self.decl.scopes[user].used_modules {
                    scopes.extend((!scopes.contains(&module)).then_some(module));
                }
            }
        }
        scopes
    }

    fn declared_reduction(&self, identifier: &GenericKind, ty: &DeclaredType) -> Option<DeclaredReduction> {
        let fits = |it: &&DeclaredReduction| it.identifier == *identifier && self.is_reduced_type(&it.ty, ty);
        let candidates: Vec<_> = self.openmp.reductions.iter().filter(fits).collect();
        candidates.first()?;
        let in_scope = |scope| candidates.iter().find(|it| it.scope == scope);
        self.scopes_in_reach().into_iter().find_map(in_scope).map(|&declared| declared.clone())
    }

    pub(crate) fn is_reduced_type(&self, declared: &DeclaredType, ty: &DeclaredType) -> bool {
        let lengths = declared.constant_length().zip(ty.constant_length());
        self.program.is_same_type(declared.base, ty.base) && lengths.is_none_or(|(one, other)| one == other)
    }

    pub(crate) fn is_intrinsic_reduction(identifier: &GenericKind, ty: Type) -> bool {
        Operation::of(identifier, ty).is_some()
    }

    /// Declares two of the four variables of a reduction in a scope of their own, where `analyse` runs.
    fn with_pair<T>(
        &mut self,
        names: [&str; 2],
        ty: &DeclaredType,
        span: Span,
        analyse: impl FnOnce(&mut Self, [Expr; 2]) -> T,
    ) -> ([SymbolId; 2], T) {
        self.push_scope(ScopeKind::Construct);
        let symbols = names.map(|name| self.implied_variable(name, ty.clone(), span));
        let result = analyse(self, symbols.map(|symbol| self.whole_entity(symbol, span)));
        self.pop_scope();
        (symbols, result)
    }

    pub(super) fn implied_variable(&mut self, name: &str, ty: DeclaredType, span: Span) -> SymbolId {
        let name = ast::Name { text: name.into(), span };
        self.declare_construct_entity(&name, Object::new(ty, Shape::Scalar), Attributes::empty())
    }

    fn intrinsic_reduction(&mut self, operation: Operation, variable: Expr) -> Reduction {
        let (ty, span) = (DeclaredType::plain(variable.ty), variable.span);
        let ([omp_priv, omp_orig], initializer) =
            self.with_pair(["omp_priv", "omp_orig"], &ty, span, |it, [own, _]| {
                vec![assignment(own.clone(), it.identity(operation, own))]
            });
        let ([omp_out, omp_in], combiner) = self.with_pair(["omp_out", "omp_in"], &ty, span, |it, [out, other]| {
            let value = match operation {
                Operation::Function(name) => it.inquire(name, vec![out.clone(), other], span),
                Operation::Operator(op) => it.operation(op, out.clone(), other),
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
                return self.logical_constant(matches!(op, BinaryOp::And | BinaryOp::Eqv), ty, span);
            }
            (Operation::Function("max"), Type::Integer(kind)) => {
                let least = i128::MIN >> (128 - 8 * u32::from(kind));
                return Expr::constant(Constant::scalar(ty, Scalar::Integer(least)), span);
            }
            (Operation::Function(name @ ("max" | "min")), Type::Real(kind)) => {
                let greatest = if self.options.no_infinities { Float::huge(kind) } else { Float::infinity(kind) };
                let extreme = greatest.with_sign(name == "max");
                return Expr::constant(Constant::scalar(ty, Scalar::Real(extreme.real())), span);
            }
            (Operation::Function("min"), _) => return self.inquire("huge", vec![variable], span),
            (Operation::Function("iand"), _) => -1,
            (Operation::Operator(BinaryOp::Multiply), _) => 1,
            _ => 0,
        };
        self.converted(self.default_integer(number, span), ty)
    }

    /// Analyses the statements of a directive where it stands, for variables of one type.
    pub(crate) fn user_reduction(
        &mut self,
        declared: &DeclaredReduction,
        ty: DeclaredType,
        variable: Expr,
    ) -> Reduction {
        let (directive, span) = (&declared.directive, declared.directive.span);
        let [combiner, initializer] = [ClauseKind::Combiner, ClauseKind::Initializer].map(|it| directive.statement(it));
        self.in_context(declared.home, |checker| {
            let ([omp_priv, omp_orig], initializer) =
                checker.with_pair(["omp_priv", "omp_orig"], &ty, span, |checker, [own, _]| match initializer {
                    Some(statement) => checker.stylized_statement(statement, &own, span),
                    None => checker.zero_of(own.ty, span).map(|zero| assignment(own, zero)).into_iter().collect(),
                });
            let ([omp_out, omp_in], combiner) = checker.with_pair(["omp_out", "omp_in"], &ty, span, |it, [out, _]| {
                combiner.map(|statement| it.stylized_statement(statement, &out, span)).unwrap_or_default()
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
            Type::Logical(_) => Some(self.logical_constant(false, ty, span)),
            Type::Character(_) => Some(Expr::constant(Constant::scalar(ty, Scalar::Character(Rc::new([]))), span)),
            _ => ty.is_numeric().then(|| self.converted(self.default_integer(0, span), ty)),
        }
    }

    /// A combiner or an initializer, which may refer to no variables but its own two.
    fn stylized_statement(&mut self, written: &Executable, defined: &Expr, span: Span) -> Block {
        let block: Block = self.statement(written, span).map(|kind| unlabelled(kind, span)).into_iter().collect();
        let own = self.program[self.scope].symbols.clone();
        let is_foreign = |symbol: SymbolId| {
            let entity = &self.program[symbol];
            entity.as_object().is_some() && self.enclosing(entity.scope).all(|scope| scope != self.scope)
        };
        let mentioned = analysis::accesses(&self.program, &block).mentioned;
        if let Some(&foreign) = mentioned.iter().find(|&&symbol| is_foreign(symbol)) {
            let [foreign, first, second] = [foreign, own[0], own[1]].map(|symbol| self.program[symbol].name.clone());
            self.error(
                span,
                format!("this statement of the reduction can use only '{first}' and '{second}', not '{foreign}'"),
            );
        } else if !block.is_empty() && !mentioned.contains(&own[0]) {
            self.error(span, format!("this statement of the reduction must define {}", self.subject(defined)));
        }
        block
    }
}
