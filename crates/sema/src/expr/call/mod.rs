//! References to functions and subroutines.

mod argument;
mod association;
mod candidate;
mod conditional;
mod generic;
mod intrinsics;
mod type_bound;

use fold::reference::{Meaning, Role};
use source::{Diagnostic, Span};
use syntax::ast;
use tree::intrinsic::Named;
use tree::{Argument, Attributes, Call, Callee, Expr, Facts, ProcedureKind, SymbolId, SymbolKind, Type};

use super::Expressions;
use crate::openmp::{Selectors, Variants};
use crate::stmt::ConstructKind;
use crate::wording::with_declaration;

pub(crate) use self::association::Actual;
pub(crate) use self::conditional::Chosen;

/// What a name with an argument list turns out to stand for.
enum Resolution {
    Specific(SymbolId),
    Intrinsic(Named),
    Constructor(SymbolId),
}

impl Expressions<'_> {
    /// `name(arguments)`, where the name is not that of an array or a string.
    pub(super) fn function_reference(&mut self, name: &ast::Name, arguments: &[ast::Argument], span: Span) -> Expr {
        let Some(actuals) = self.actuals(arguments) else { return Expr::error(span) };
        match self.resolve_name(name, &actuals, Role::Function, span) {
            Some(Resolution::Specific(symbol)) => {
                let Some(call) = self.direct_call(symbol, actuals, name.span, span) else { return Expr::error(span) };
                let Variants { conditional, otherwise } = self.declared_variants(call, symbol, name.span);
                let last = self.function_result(Some(otherwise), span);
                conditional.into_iter().rfold(last, |other, (condition, call)| {
                    let (chosen, ty, rank) = (self.function_result(Some(call), span), other.ty, other.rank);
                    Expr { kind: tree::ExprKind::Conditional(Box::new([condition, chosen, other])), ty, rank, span }
                })
            }
            Some(Resolution::Intrinsic(named)) => {
                let actuals = self.with_unsigned_zero(named, actuals);
                self.intrinsic_function(named, actuals, span)
            }
            Some(Resolution::Constructor(symbol)) => self.structure_constructor(symbol, &[], actuals, span),
            None => Expr::error(span),
        }
    }

    /// Under `-fno-sign-zero`, adds zero to B of SIGN, which makes a negative zero positive.
    fn with_unsigned_zero<'t>(&mut self, named: Named, mut actuals: Vec<Actual<'t>>) -> Vec<Actual<'t>> {
        if self.env.options.unsigned_zero && matches!(named.name(), "sign" | "dsign") {
            let is_b = |position: usize, actual: &Actual| {
                actual.keyword.as_ref().map_or(position == 1, |it| it.as_str() == "b")
            };
            for (_, actual) in actuals.iter_mut().enumerate().filter(|(position, it)| is_b(*position, it)) {
                let tree::Argument::Expr(value @ Expr { ty: tree::Type::Real(_), .. }) = &mut actual.value else {
                    continue;
                };
                let (ty, rank, span) = (value.ty, value.rank, value.span);
                let zero = self.env.converted(self.env.default_integer(0, span), ty);
                let sum = tree::ExprKind::Binary(tree::BinaryOp::Add, Box::new(value.clone()), Box::new(zero));
                *value = self.env.folded(sum, ty, rank, span);
            }
        }
        actuals
    }

    pub fn subroutine_reference(&mut self, call: &ast::Call, span: Span) -> Option<Chosen> {
        let ast::Reference { name, parts } = &call.procedure;
        let call = match parts.split_last() {
            None => {
                let actuals = self.actuals(&call.arguments)?;
                match self.resolve_name(name, &actuals, Role::Subroutine, span)? {
                    Resolution::Specific(symbol) => {
                        let call = self.direct_call(symbol, actuals, name.span, span)?;
                        let Variants { conditional, otherwise } = self.declared_variants(call, symbol, name.span);
                        self.record_text(name.span, |printer| printer.call(&otherwise));
                        let either = |other, (condition, call)| {
                            Chosen::Either(condition, Box::new([Chosen::of_call(call), other]))
                        };
                        return Some(conditional.into_iter().rfold(Chosen::of_call(otherwise), either));
                    }
                    Resolution::Intrinsic(named) => return self.intrinsic_subroutine(named, actuals, span),
                    Resolution::Constructor(_) => return None,
                }
            }
            Some((ast::Part::Component(member), parts)) => {
                let object = self.reference(name, parts, name.span.to(member.span));
                self.member_subroutine_call(object, member, &call.arguments, span)?
            }
            Some(_) => {
                self.env.error(span, "a CALL statement must name a subroutine");
                return None;
            }
        };
        self.record_text(name.span, |printer| printer.call(&call));
        Some(Chosen::of_call(call))
    }

    fn resolve_name(&mut self, name: &ast::Name, actuals: &[Actual], role: Role, span: Span) -> Option<Resolution> {
        let found = self.resolver().lookup(name);
        let is_open =
            |symbol| self.env.program.may_become_procedure(symbol) && !self.env.program[symbol].has(Attributes::DUMMY);
        if found.is_none_or(is_open)
            && let Some(named) = self.implied_intrinsic(name, actuals, role)
        {
            if let Some(symbol) = found {
                self.env.make_intrinsic(symbol, named);
            }
            return Some(Resolution::Intrinsic(named));
        }
        let mut symbol = found.unwrap_or_else(|| self.resolver().declare_external(name, role));
        // A procedure of the program's own replaces one that is new in an intrinsic module.
        if self.env.program[symbol].as_generic().is_some_and(|it| it.intrinsic.is_some() && it.specifics.is_empty()) {
            symbol = self.resolver().specific_of_name(symbol);
        }
        match self.env.program[symbol].kind {
            SymbolKind::Generic(_) => self.resolve_generic_name(name, actuals, role, span),
            SymbolKind::Intrinsic(_) if self.env.generics_and_intrinsics(name.as_str()).len() > 1 => {
                self.resolve_generic_name(name, actuals, role, span)
            }
            SymbolKind::Intrinsic(named) => Some(Resolution::Intrinsic(named)),
            SymbolKind::DerivedType(_) | SymbolKind::ParameterizedType(_) if role == Role::Function => {
                Some(Resolution::Constructor(symbol))
            }
            _ => self.check_role(symbol, role, name).then_some(Resolution::Specific(symbol)),
        }
    }

    /// The intrinsic that a name stands for if nothing declares it. A program may use the name of a nonstandard one,
    /// or of one that is new in Fortran 2023, for an external procedure, which then shows in the arguments.
    fn implied_intrinsic(&mut self, name: &ast::Name, actuals: &[Actual], role: Role) -> Option<Named> {
        let named = self.env.intrinsic_named(name.as_str())?;
        let has_role = if role == Role::Function { named.is_function() } else { named.is_subroutine() };
        let may_be_external =
            named.is_extension() || matches!(named.name(), "split" | "tokenize" | "next" | "previous");
        // These show a wrong call of the intrinsic rather than one of another procedure.
        let is_mistake = |value: &Expr| match value.ty {
            Type::Boz | Type::Character(2..) => true,
            Type::Procedure => named.name() == "sizeof",
            Type::Real(_) => matches!(named.name(), "and" | "or" | "xor"),
            _ => false,
        };
        let may_be_external = may_be_external
            && !(named.is_extension() && actuals.iter().filter_map(|it| it.value.as_expr()).any(is_mistake));
        (has_role && (!may_be_external || self.intrinsic_accepts(named, actuals, role))).then_some(named)
    }

    /// Checks that a symbol is, or can become, a procedure of the right sort.
    fn check_role(&mut self, symbol: SymbolId, role: Role, name: &ast::Name) -> bool {
        let fits = match role {
            Role::Function => self.resolver().make_function(symbol, name.span),
            Role::Subroutine => self.env.make_subroutine(symbol, name.span),
        };
        let entity = &self.env.program[symbol];
        let (problem, help) = match (&entity.kind, role) {
            (SymbolKind::Procedure(it), _) if matches!(it.kind, ProcedureKind::AbstractInterface) => {
                ("is an abstract interface and cannot be called", None)
            }
            _ if fits => return true,
            _ if entity.is(Facts::ERRONEOUS) || self.env.program.type_and_rank(symbol).0 == Type::Error => {
                return false;
            }
            (SymbolKind::Procedure(_), Role::Function) => {
                ("is a subroutine, not a function", Some("use a CALL statement"))
            }
            (SymbolKind::Procedure(_), Role::Subroutine) => {
                ("is a function, not a subroutine", Some("refer to it in an expression, and use its result"))
            }
            (_, Role::Function) => ("is not a function", None),
            (_, Role::Subroutine) => ("is not a subroutine", None),
        };
        let mut diagnostic =
            with_declaration(self.env.program, Diagnostic::error(name.span, format!("'{name}' {problem}")), symbol);
        diagnostic.help.extend(help.map(str::to_owned));
        self.env.report(diagnostic);
        false
    }

    fn direct_call(&mut self, procedure: SymbolId, actuals: Vec<Actual>, name: Span, span: Span) -> Option<Call> {
        let callee = Callee::Procedure(self.env.program.whole_entity(procedure, name));
        self.checked_call(callee, procedure, actuals, None, span)
    }

    /// What OpenMP's DECLARE VARIANT has in place of a call by name.
    fn declared_variants(&mut self, call: Call, base: SymbolId, name: Span) -> Variants {
        let has_variants = !self.env.tables.variants.is_empty();
        let Some(constructs) = has_variants.then(|| self.surroundings.constructs_of_call(name)).flatten() else {
            return Variants { conditional: Vec::new(), otherwise: call };
        };
        Selectors::new(self.env.reborrow(), self.pending, self.surroundings.reborrow()).variants_of(
            call,
            base,
            name,
            &constructs,
        )
    }

    /// `procedure` has the characteristics. `passed` is the object, with the position of its dummy argument.
    fn checked_call(
        &mut self,
        callee: Callee,
        procedure: SymbolId,
        actuals: Vec<Actual>,
        passed: Option<(usize, Expr)>,
        span: Span,
    ) -> Option<Call> {
        assert!(!self.env.program[procedure].is(Facts::UNREAD), "a procedure is called while it is unread");
        let characteristics = self.env.program[procedure].as_procedure()?.characteristics;
        self.env.tables.referenced.insert(procedure);
        if !self.env.program.is_pure_procedure(procedure) {
            let name = self.env.program[procedure].name.clone();
            self.check_impure_reference(&name, Some(procedure), span);
        }
        let is_statement_function =
            matches!(self.env.program[procedure].as_procedure()?.kind, ProcedureKind::StatementFunction(_));
        if let Some(actual) = actuals.iter().find(|actual| is_statement_function && actual.keyword.is_some()) {
            self.env.error(actual.span, "a statement function takes no argument keywords");
            return None;
        }
        let args = if self.env.program[characteristics].is_explicit {
            self.explicit_arguments(procedure, characteristics, actuals, passed, span)?
        } else {
            self.implicit_arguments(procedure, actuals)?
        };
        self.check_choice_count(args.iter().filter_map(Argument::as_expr), span).then_some(Call {
            callee,
            characteristics,
            args,
        })
    }

    /// Reports a reference to an impure procedure where only pure ones are allowed.
    fn check_impure_reference(&mut self, name: &str, procedure: Option<SymbolId>, span: Span) {
        let is_erroneous = procedure.is_some_and(|it| self.env.program[it].is(Facts::ERRONEOUS));
        let Some(context) = self.pure_context().filter(|_| !is_erroneous) else { return };
        let message = format!("'{name}' is not pure, so {context} cannot call it");
        // Programs for flang may have such a call, since it does not look there.
        let mut diagnostic = match context == ConstructKind::Forall.name() && self.surroundings.is_in_where() {
            true => Diagnostic::warning("portability", span, message),
            false => Diagnostic::error(span, message),
        };
        if let Some(procedure) = procedure {
            diagnostic = with_declaration(self.env.program, diagnostic, procedure);
        }
        self.env.report(diagnostic);
    }

    fn function_result(&mut self, call: Option<Call>, span: Span) -> Expr {
        let Some(call) = call else { return Expr::error(span) };
        let characteristics = &self.env.program[call.characteristics];
        let (ty, mut rank) =
            characteristics.result.map_or((Type::Error, 0), |result| self.env.program.type_and_rank(result));
        if characteristics.is_elemental {
            rank = call.args.iter().filter_map(Argument::as_expr).map(|argument| argument.rank).max().unwrap_or(0);
        }
        match ty {
            Type::Error => Expr::error(span),
            Type::None => self.env.invalid(span, "the type of this function's result is not known yet"),
            _ => self.chosen_function_reference(call, ty, rank, span),
        }
    }
}
