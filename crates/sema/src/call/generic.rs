//! Choosing the specific procedure of a generic name, a defined operator or defined assignment (F2018 15.5.5).

use fold::reference;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ASSUMED_RANK, Argument, Attributes, Call, Dummy, Expr, ExprKind, Facts, SymbolId, Type};

use super::association::ListFault;
use super::conditional::representative;
use super::{Actual, Resolution, Role};
use crate::checker::Checker;

/// How many candidates a message explains.
const EXPLAINED: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub procedure: SymbolId,
    /// The position of a passed object that the list of actual arguments does not have, its type and its rank.
    pub passed: Option<(usize, Type, usize)>,
    /// For a type-bound operation, the operand that has the binding, and the index of that.
    pub binding: Option<(usize, usize)>,
}

impl Candidate {
    fn plain(procedure: SymbolId) -> Candidate {
        Candidate { procedure, passed: None, binding: None }
    }
}

enum Fit {
    Exact,
    Elemental,
    /// Only its execution part, which is still to come, can show that a typed dummy argument is a procedure.
    Undecided,
}

/// Why a candidate does not fit. The number is the index of an actual argument.
#[derive(Clone, Copy)]
enum Misfit {
    Role,
    List(ListFault),
    Argument(usize, Dummy),
    Attribute(SymbolId, &'static str),
    PassedType(SymbolId, Type),
    PassedRank,
}

impl Checker<'_> {
    pub(super) fn resolve_generic_name(
        &mut self,
        name: &ast::Name,
        actuals: &[Actual],
        role: Role,
        span: Span,
    ) -> Option<Resolution> {
        let mut tried = Vec::new();
        let mut declared_intrinsic = None;
        for generic in self.generics(&ast::GenericKind::Name(name.text.clone())) {
            let first = tried.len();
            tried.extend(self.specifics(generic).into_iter().map(Candidate::plain));
            if let Some(index) = self.choose(&tried[first..], actuals, role) {
                return Some(Resolution::Specific(tried[first + index].procedure));
            }
            if let Some(named) = self.program[generic].as_generic().and_then(|generic| generic.intrinsic) {
                if self.intrinsic_accepts(named, actuals, role) {
                    return Some(Resolution::Intrinsic(named));
                }
                declared_intrinsic = Some(named);
            }
        }
        if let Some(ty) = self.find_type(name.as_str()).filter(|_| role == Role::Function) {
            return Some(Resolution::Constructor(ty));
        }
        if let Some(named) = declared_intrinsic.or_else(|| reference::lookup(name.as_str()))
            && (tried.is_empty() || self.intrinsic_accepts(named, actuals, role))
        {
            return Some(Resolution::Intrinsic(named));
        }
        if let Some(index) = self.only_undecided(&tried, actuals, role) {
            return Some(Resolution::Specific(tried[index].procedure));
        }
        self.report_no_specific(name, &tried, actuals, role, span);
        None
    }

    pub(super) fn report_no_specific(
        &mut self,
        name: &ast::Name,
        tried: &[Candidate],
        actuals: &[Actual],
        role: Role,
        span: Span,
    ) {
        let sort = if role == Role::Function { "function" } else { "subroutine" };
        let diagnostic =
            Diagnostic::error(span, format!("no specific {sort} of the generic '{name}' fits these arguments"));
        let diagnostic = self.explain(diagnostic, tried, actuals, role);
        self.report(diagnostic);
    }

    /// The index of the candidate that fits. An elemental one is chosen only if no other does.
    pub(super) fn choose(&self, candidates: &[Candidate], actuals: &[Actual], role: Role) -> Option<usize> {
        let mut elemental = None;
        for (index, candidate) in candidates.iter().enumerate() {
            match self.fit(candidate, actuals, role) {
                Ok(Fit::Exact) => return Some(index),
                Ok(Fit::Elemental) => elemental = elemental.or(Some(index)),
                Ok(Fit::Undecided) | Err(_) => {}
            }
        }
        elemental
    }

    /// For a reference that nothing else fits, the index of the only candidate that may yet turn out to.
    pub(super) fn only_undecided(&self, candidates: &[Candidate], actuals: &[Actual], role: Role) -> Option<usize> {
        let may_fit = |&index: &usize| matches!(self.fit(&candidates[index], actuals, role), Ok(Fit::Undecided));
        let mut indexes = (0..candidates.len()).filter(may_fit);
        indexes.next().filter(|_| indexes.next().is_none())
    }

    fn fit(&self, candidate: &Candidate, actuals: &[Actual], role: Role) -> Result<Fit, Misfit> {
        let id = self.program[candidate.procedure].as_procedure().ok_or(Misfit::Role)?.characteristics;
        if !self.has_role(id, role) {
            return Err(Misfit::Role);
        }
        let (dummies, is_elemental) = (&self.program[id].dummies, self.program[id].is_elemental);
        // The bindings of a type with kind parameters may differ in the kinds of their passed objects alone.
        if let Some((position, ty, _)) = candidate.passed
            && let Some(&Dummy::Entity(dummy)) = dummies.get(position)
            && !self.accepts_type(dummy, ty)
        {
            return Err(Misfit::PassedType(dummy, ty));
        }
        let passed = candidate.passed.map(|(position, ..)| position);
        let association = self.associate_arguments(dummies, actuals, passed).map_err(Misfit::List)?;
        let mut common_rank = candidate.passed.map_or(0, |(.., rank)| rank);
        if common_rank > 0 && !is_elemental {
            return Err(Misfit::PassedRank);
        }
        let mut fit = if is_elemental { Fit::Elemental } else { Fit::Exact };
        for (&dummy, index) in dummies.iter().zip(association) {
            let Some(index) = index else { continue };
            let misfit = Misfit::Argument(index, dummy);
            match (dummy, actuals[index].value.as_expr()) {
                (Dummy::AlternateReturn, None) => {}
                (Dummy::Entity(dummy), Some(actual)) => {
                    if is_elemental && actual.rank > 0 {
                        if common_rank > 0 && common_rank != actual.rank {
                            return Err(misfit);
                        }
                        common_rank = actual.rank;
                    }
                    if !self.has_type_kind_and_rank(dummy, actual, is_elemental) {
                        return Err(misfit);
                    }
                    self.fit_attributes(dummy, representative(actual))?;
                    if actual.ty == Type::Procedure
                        && !matches!(self.type_and_rank(dummy).0, Type::Procedure | Type::None)
                    {
                        fit = Fit::Undecided;
                    }
                }
                _ => return Err(misfit),
            }
        }
        Ok(fit)
    }

    fn has_type_kind_and_rank(&self, dummy: SymbolId, actual: &Expr, is_elemental: bool) -> bool {
        let (entity, (ty, rank)) = (&self.program[dummy], self.type_and_rank(dummy));
        let fits_type = match (ty, actual.ty) {
            (_, Type::None) => return entity.is_allocatable_or_pointer() || entity.has(Attributes::OPTIONAL),
            (Type::Procedure, Type::Procedure) => return self.has_same_result(dummy, actual),
            (_, Type::Procedure) => self.may_become_procedure(dummy) && !ty.is_polymorphic(),
            (Type::Integer(_), Type::Boz) => true,
            _ => self.accepts_type(dummy, actual.ty),
        };
        let takes_any = ty == Type::Assumed && entity.as_object().is_some_and(|object| object.shape.is_assumed_size());
        fits_type
            && (rank == actual.rank
                || rank == ASSUMED_RANK
                || is_elemental
                || takes_any
                || self.ignores(dummy, Facts::IGNORES_RANK))
    }

    /// Dummy procedures are told apart by their results alone.
    fn has_same_result(&self, dummy: SymbolId, actual: &Expr) -> bool {
        let (Some(wanted), Some(found)) = (self.program[dummy].as_procedure(), self.program.characteristics_of(actual))
        else {
            return true;
        };
        let (wanted, found) = (&self.program[wanted.characteristics], &self.program[found]);
        match (wanted.result, found.result) {
            (Some(wanted), Some(found)) => {
                let (wanted, found) = (self.type_and_rank(wanted), self.type_and_rank(found));
                wanted.1 == found.1 && (wanted.0 == found.0 || self.is_type_compatible(wanted.0, found.0))
            }
            (Some(_), None) => !found.is_explicit,
            (None, Some(_)) => !wanted.is_explicit,
            (None, None) => true,
        }
    }

    /// An allocatable dummy argument and a pointer one are distinguishable.
    fn fit_attributes(&self, dummy: SymbolId, actual: &Expr) -> Result<(), Misfit> {
        let entity = &self.program[dummy];
        if matches!(actual.kind, ExprKind::Null) {
            Ok(())
        } else if entity.has(Attributes::ALLOCATABLE) && !self.program.is_allocatable(actual) {
            Err(Misfit::Attribute(dummy, "an allocatable variable"))
        } else if entity.has(Attributes::POINTER) && !entity.is_intent_in() && !self.program.is_pointer(actual) {
            Err(Misfit::Attribute(dummy, "a pointer"))
        } else {
            Ok(())
        }
    }

    /// Says why the nearest candidates do not fit.
    fn explain(&self, mut diagnostic: Diagnostic, tried: &[Candidate], actuals: &[Actual], role: Role) -> Diagnostic {
        let misfit = |candidate: &Candidate| Some((candidate.procedure, self.fit(candidate, actuals, role).err()?));
        let mut misfits: Vec<(SymbolId, Misfit)> = tried.iter().filter_map(misfit).collect();
        misfits.sort_by_key(|(_, misfit)| match misfit {
            Misfit::Attribute(..) => 0,
            Misfit::Argument(index, _) => actuals.len() - index,
            Misfit::List(_) | Misfit::PassedType(..) | Misfit::PassedRank => actuals.len() + 1,
            Misfit::Role => actuals.len() + 2,
        });
        for &(procedure, misfit) in misfits.iter().take(EXPLAINED) {
            let reason = match misfit {
                Misfit::Role => if role == Role::Function { "is a subroutine" } else { "is a function" }.to_owned(),
                Misfit::List(fault) => self.describe_list_fault(fault, actuals),
                Misfit::Attribute(dummy, needed) => format!("needs {needed} for '{}'", self.program[dummy].name),
                Misfit::PassedType(dummy, ty) => {
                    let [wanted, found] = self.contrast_types(self.type_and_rank(dummy).0, ty);
                    format!("needs an object of {wanted}, not {found}")
                }
                Misfit::PassedRank => "is not elemental, so it needs a scalar object".to_owned(),
                Misfit::Argument(index, dummy) => match (dummy, actuals[index].value.as_expr()) {
                    (Dummy::Entity(dummy), Some(actual)) => {
                        let (ty, rank) = self.type_and_rank(dummy);
                        let (wanted, found) = (self.describe_type_and_rank(ty, rank), self.describe(actual));
                        let name = &self.program[dummy].name;
                        if ty == Type::Procedure && actual.ty == ty {
                            format!("needs a procedure with another result for '{name}'")
                        } else {
                            format!("needs {wanted} for '{name}', not {found}")
                        }
                    }
                    _ => "has its alternate returns in other positions".to_owned(),
                },
            };
            diagnostic = diagnostic.help(format!("'{}' {reason}", self.program[procedure].name));
        }
        if misfits.len() > EXPLAINED {
            diagnostic = diagnostic.help(format!("and {} more do not fit", misfits.len() - EXPLAINED));
        }
        diagnostic
    }

    /// The candidates for an operation or an assignment: a list for each scope, innermost first. The type-bound ones
    /// are in the first.
    fn operation_candidates(&mut self, generic: &ast::GenericKind, operands: &[Expr]) -> Vec<Vec<Candidate>> {
        let interfaces = self.generics(generic).into_iter();
        let mut scopes: Vec<Vec<Candidate>> =
            interfaces.map(|generic| self.specifics(generic).into_iter().map(Candidate::plain).collect()).collect();
        for (position, operand) in operands.iter().enumerate() {
            let Some(ty) = operand.ty.derived() else { continue };
            for index in self.generic_bindings(ty, generic) {
                let binding = &self.program[ty].bindings[index];
                if binding.pass == Some(position) {
                    scopes.resize_with(scopes.len().max(1), Vec::new);
                    scopes[0]
                        .push(Candidate { binding: Some((position, index)), ..Candidate::plain(binding.procedure) });
                }
            }
        }
        scopes
    }

    /// The outer `None` says that nothing fits; the inner one that an error was reported.
    fn operation_call(
        &mut self,
        generic: &ast::GenericKind,
        operands: &[Expr],
        role: Role,
        span: Span,
    ) -> Option<Option<Call>> {
        let scopes = self.operation_candidates(generic, operands);
        if scopes.is_empty() {
            return None;
        }
        let actuals: Vec<Actual> = operands.iter().cloned().map(Actual::positional).collect();
        let chosen = scopes.iter().find_map(|scope| Some(scope[self.choose(scope, &actuals, role)?]))?;
        Some(match chosen.binding {
            Some((position, index)) => {
                let callee = self.binding_callee(&operands[position], index, span)?;
                self.checked_call(callee, chosen.procedure, actuals, None, span)
            }
            None => self.direct_call(chosen.procedure, actuals, span, span),
        })
    }

    /// None if no function defines the operation for these operands.
    pub(crate) fn defined_operation(
        &mut self,
        generic: &ast::GenericKind,
        operands: &[Expr],
        span: Span,
    ) -> Option<Expr> {
        let call = self.operation_call(generic, operands, Role::Function, span)?;
        Some(self.function_result(call, span))
    }

    /// The outer `None` says that no subroutine defines the assignment; the inner one that an error was reported.
    pub(crate) fn defined_assignment(&mut self, operands: &[Expr; 2], span: Span) -> Option<Option<Call>> {
        let Some(mut call) = self.operation_call(&ast::GenericKind::Assignment, operands, Role::Subroutine, span)?
        else {
            return Some(None);
        };
        // A pointer or an allocatable dummy argument needs the entity itself, not a copy of its value.
        let takes_value = matches!(self.program[call.characteristics].dummies.get(1),
            Some(Dummy::Entity(dummy)) if !self.program[*dummy].is_allocatable_or_pointer());
        if let Some(Argument::Expr(value)) = call.args.get_mut(1)
            && takes_value
            && self.program.is_variable(value)
            && value.rank != ASSUMED_RANK
        {
            *value = Expr { kind: ExprKind::Parentheses(Box::new(value.clone())), ..*value };
        }
        Some(Some(call))
    }

    pub(crate) fn explain_operation(
        &mut self,
        diagnostic: Diagnostic,
        generic: &ast::GenericKind,
        operands: &[Expr],
    ) -> Diagnostic {
        let tried = self.operation_candidates(generic, operands).concat();
        let actuals: Vec<Actual> = operands.iter().cloned().map(Actual::positional).collect();
        let role = if *generic == ast::GenericKind::Assignment { Role::Subroutine } else { Role::Function };
        self.explain(diagnostic, &tried, &actuals, role)
    }
}
