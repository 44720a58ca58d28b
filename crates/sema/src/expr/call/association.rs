//! Actual argument lists, and which dummy argument each actual argument goes with.

use smallvec::{SmallVec, smallvec};
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ASSUMED_RANK, Argument, Attributes, CharacteristicsId, Dummy, Expr, ExprKind, Program, SymbolId, Type};

use super::conditional::choices;
use crate::conformance::Passing;
use crate::expr::Expressions;
use crate::expr::literal::hollerith_in_whole_elements;
use crate::wording::{closest, counted, with_declaration};

/// An analysed actual argument.
#[derive(Clone)]
pub(crate) struct Actual<'t> {
    pub keyword: Option<&'t ast::Name>,
    pub value: Argument,
    /// As written, if it is a Hollerith constant.
    pub hollerith: Option<&'t ast::Expr>,
    pub span: Span,
}

impl Actual<'_> {
    pub fn positional(value: Expr) -> Actual<'static> {
        Actual { keyword: None, span: value.span, value: Argument::Expr(value), hollerith: None }
    }

    pub fn into_expr(self) -> Option<Expr> {
        if let Argument::Expr(expr) = self.value { Some(expr) } else { None }
    }
}

/// For each dummy argument, the index of its actual argument.
pub(super) type Association = SmallVec<[Option<usize>; 8]>;

/// Why a list does not fit a procedure. The numbers are indexes of actual arguments.
#[derive(Clone, Copy)]
pub(super) enum ListFault {
    TooMany(usize),
    UnknownKeyword(usize),
    Repeated(usize, SymbolId),
    Missing(Dummy),
}

impl Expressions<'_> {
    /// None after an error.
    pub(in crate::expr) fn actuals<'t>(&mut self, arguments: &'t [ast::Argument]) -> Option<Vec<Actual<'t>>> {
        let actuals: Vec<Actual> = arguments.iter().map(|argument| self.actual(argument)).collect();
        if let Some(pair) = actuals.windows(2).find(|pair| pair[0].keyword.is_some() && pair[1].keyword.is_none()) {
            self.env.error(pair[1].span, "this argument needs a keyword, since one before it has one");
            return None;
        }
        (!actuals.iter().any(|actual| actual.value.as_expr().is_some_and(Expr::is_error))).then_some(actuals)
    }

    fn actual<'t>(&mut self, argument: &'t ast::Argument) -> Actual<'t> {
        let value = match &argument.value {
            ast::ArgumentValue::Expr(
                expr @ ast::Expr { kind: ast::ExprKind::Conditional { branches, otherwise }, span },
            ) => {
                self.env.revision().check_revision_of_expr(expr);
                Argument::Expr(self.conditional_argument(branches, otherwise, *span))
            }
            ast::ArgumentValue::Expr(expr) => Argument::Expr(self.any_expr(expr)),
            ast::ArgumentValue::PercentRef(expr) => Argument::ByReference(self.any_expr(expr)),
            ast::ArgumentValue::PercentVal(expr) => {
                let value = self.expr(expr);
                let fits = value.ty.kind().is_some() || matches!(value.ty, Type::Derived(_));
                Argument::ByValue(self.env.require_scalar(
                    value,
                    fits,
                    "the operand of %VAL",
                    "that is not polymorphic",
                ))
            }
            ast::ArgumentValue::Label(label) => Argument::AlternateReturn(self.surroundings.alternate_return(*label)),
            ast::ArgumentValue::Triplet(_) => {
                Argument::Expr(self.env.invalid(argument.span, "a range can follow only an array or a string"))
            }
            ast::ArgumentValue::Multiple(_) => {
                Argument::Expr(self.env.invalid(argument.span, "a multiple subscript can follow only an array"))
            }
            ast::ArgumentValue::Star | ast::ArgumentValue::ToStar(_) => {
                Argument::Expr(self.env.invalid(argument.span, "'*' is not an actual argument"))
            }
        };
        let hollerith = argument.as_expr().filter(|expr| matches!(expr.kind, ast::ExprKind::Hollerith(_)));
        Actual { keyword: argument.keyword.as_ref(), value, hollerith, span: argument.span }
    }

    fn report_list_fault(
        &mut self,
        procedure: SymbolId,
        dummies: &[Dummy],
        fault: ListFault,
        actuals: &[Actual],
        call: Span,
    ) {
        let span = match fault {
            ListFault::TooMany(index) | ListFault::UnknownKeyword(index) | ListFault::Repeated(index, _) => {
                actuals[index].span
            }
            ListFault::Missing(_) => call,
        };
        let message =
            format!("'{}' {}", self.env.program[procedure].name, describe_list_fault(self.env.program, fault, actuals));
        let mut diagnostic = with_declaration(self.env.program, Diagnostic::error(span, message), procedure);
        if let ListFault::UnknownKeyword(index) = fault {
            let names = dummies.iter().filter_map(|dummy| match dummy {
                Dummy::Entity(id) => Some(&*self.env.program[*id].name),
                Dummy::AlternateReturn => None,
            });
            let similar = actuals[index].keyword.and_then(|keyword| closest(keyword.as_str(), names));
            diagnostic.help.extend(similar.map(|similar| format!("did you mean '{similar}'?")));
        }
        self.env.report(diagnostic);
    }

    /// One argument for each dummy argument, checked against it.
    pub(super) fn explicit_arguments(
        &mut self,
        procedure: SymbolId,
        characteristics: CharacteristicsId,
        actuals: Vec<Actual>,
        mut passed: Option<(usize, Expr)>,
        span: Span,
    ) -> Option<Vec<Argument>> {
        let dummies = self.env.program[characteristics].dummies.clone();
        let association =
            match associate_arguments(self.env.program, &dummies, &actuals, passed.as_ref().map(|passed| passed.0)) {
                Ok(association) => association,
                Err(fault) => {
                    self.report_list_fault(procedure, &dummies, fault, &actuals, span);
                    return None;
                }
            };
        let passing = Passing::of(&self.env.program[characteristics]);
        let mut actuals: Vec<Option<Actual>> = actuals.into_iter().map(Some).collect();
        let mut arguments = Vec::with_capacity(dummies.len());
        for (position, (&dummy, index)) in dummies.iter().zip(association).enumerate() {
            let object = passed.take_if(|passed| passed.0 == position).map(|passed| Actual::positional(passed.1));
            arguments.push(match object.or_else(|| actuals[index?].take()) {
                Some(actual) => self.check_argument(procedure, dummy, actual, passing),
                None => Some(Argument::Absent),
            });
        }
        let arguments = arguments.into_iter().collect::<Option<Vec<_>>>()?;
        (passing == Passing::Whole || self.check_elemental_arguments(procedure, &dummies, &arguments))
            .then_some(arguments)
    }

    /// F2018 15.8.
    fn check_elemental_arguments(&mut self, procedure: SymbolId, dummies: &[Dummy], arguments: &[Argument]) -> bool {
        let mut arrays = arguments.iter().filter_map(Argument::as_expr).filter(|argument| argument.rank > 0);
        let Some(first) = arrays.next() else { return true };
        let name = self.env.program[procedure].name.clone();
        let is_function = self.env.program[procedure]
            .as_procedure()
            .is_some_and(|it| self.env.program[it.characteristics].result.is_some());
        if !arrays.all(|other| {
            self.check_conformable(first, other, other.span, format_args!("the arguments of the elemental '{name}'"))
        }) {
            return false;
        }
        for (dummy, argument) in dummies.iter().zip(arguments) {
            if let (Dummy::Entity(dummy), Some(scalar @ Expr { rank: 0, .. })) = (dummy, argument.as_expr())
                && self.env.program[*dummy].has(Attributes::INTENT_OUT)
            {
                let dummy = &self.env.program[*dummy].name;
                let message =
                    format!("argument '{dummy}' of '{name}' is defined, so it must be an array if another is");
                // Fortran 2008 asked that only of subroutines.
                if is_function {
                    self.env.report(source::Diagnostic::warning("portability", scalar.span, message));
                    continue;
                }
                self.env.error(scalar.span, message);
                return false;
            }
        }
        true
    }

    pub(super) fn implicit_arguments(&mut self, procedure: SymbolId, actuals: Vec<Actual>) -> Option<Vec<Argument>> {
        let mut arguments = Vec::with_capacity(actuals.len());
        for actual in actuals {
            let feature = match actual.value.as_expr() {
                _ if actual.keyword.is_some() => Some("an argument keyword"),
                Some(it @ Expr { kind: ExprKind::Conditional(_), .. })
                    if choices(it).iter().any(|it| it.ty == Type::None) =>
                {
                    Some(".NIL.")
                }
                Some(Expr { ty: Type::Boz, .. }) => Some("a BOZ argument"),
                Some(Expr { kind: ExprKind::Null(_), .. }) => Some("NULL() as an argument"),
                Some(Expr { rank: ASSUMED_RANK, .. }) => Some("an assumed-rank argument"),
                Some(Expr { ty: Type::Assumed, .. }) => Some("an assumed-type argument"),
                _ => None,
            };
            if let Some(feature) = feature {
                let message =
                    format!("{feature} needs an explicit interface for '{}'", self.env.program[procedure].name);
                self.env.report(
                    Diagnostic::error(actual.span, message).help("put it in a module, or write an interface block"),
                );
                return None;
            }
            arguments.push(match actual.value {
                Argument::AlternateReturn(_) if self.env.program.is_function(procedure) => {
                    self.env.error(actual.span, "a function has no alternate returns");
                    return None;
                }
                Argument::Expr(text) if actual.hollerith.is_some() => {
                    Argument::ByReference(hollerith_in_whole_elements(text))
                }
                Argument::Expr(procedure) if procedure.ty == Type::Procedure => {
                    self.check_passable(&procedure).then_some(Argument::Expr(procedure))?
                }
                other => other,
            });
        }
        Some(arguments)
    }
}

/// The passed-object dummy argument, at `passed`, gets no actual argument from the list.
pub(super) fn associate_arguments(
    program: &Program,
    dummies: &[Dummy],
    actuals: &[Actual],
    passed: Option<usize>,
) -> Result<Association, ListFault> {
    let mut association: Association = smallvec![None; dummies.len()];
    let mut positions = (0..dummies.len()).filter(|&position| Some(position) != passed);
    for (index, actual) in actuals.iter().enumerate() {
        let position = match actual.keyword {
            None => positions.next().ok_or(ListFault::TooMany(index))?,
            Some(keyword) => {
                let is_named =
                    |dummy: &Dummy| matches!(dummy, Dummy::Entity(id) if *program[*id].name == *keyword.text);
                dummies.iter().position(is_named).ok_or(ListFault::UnknownKeyword(index))?
            }
        };
        if let Dummy::Entity(dummy) = dummies[position]
            && (association[position].is_some() || Some(position) == passed)
        {
            return Err(ListFault::Repeated(index, dummy));
        }
        association[position] = Some(index);
    }
    for (position, &dummy) in dummies.iter().enumerate() {
        let is_optional = matches!(dummy, Dummy::Entity(id) if program[id].has(Attributes::OPTIONAL));
        if association[position].is_none() && Some(position) != passed && !is_optional {
            return Err(ListFault::Missing(dummy));
        }
    }
    Ok(association)
}

/// A clause whose subject is the procedure.
pub(super) fn describe_list_fault(program: &Program, fault: ListFault, actuals: &[Actual]) -> String {
    match fault {
        ListFault::TooMany(index) => format!("takes {}, not {}", counted(index, "argument"), actuals.len()),
        ListFault::UnknownKeyword(index) => {
            format!("has no argument named '{}'", actuals[index].keyword.map_or("", ast::Name::as_str))
        }
        ListFault::Repeated(_, dummy) => format!("is given its argument '{}' twice", program[dummy].name),
        ListFault::Missing(Dummy::Entity(dummy)) => format!("needs the argument '{}'", program[dummy].name),
        ListFault::Missing(Dummy::AlternateReturn) => "needs a label for each alternate return".to_owned(),
    }
}
