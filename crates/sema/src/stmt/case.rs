//! SELECT CASE.

use std::cmp::Ordering;

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{CaseRange, Constant, Construct, Enumeration, Expr, Scalar, StmtKind, Type};

use super::nesting::ConstructKind;
use super::{Statements, construct_statement};
use crate::wording::{describe, describe_type};

/// Logical values need an order too, to find those that repeat.
fn compare(left: &Constant, right: &Constant) -> Ordering {
    match (left.as_scalar(), right.as_scalar()) {
        (Some(Scalar::Logical(left)), Some(Scalar::Logical(right))) => (*left != 0).cmp(&(*right != 0)),
        (Some(first), Some(second)) => fold::compare(left.ty, first, second).unwrap_or(Ordering::Equal),
        _ => Ordering::Equal,
    }
}

/// Whether everything in `first` is less than everything in `second`.
fn precedes(first: &CaseRange, second: &CaseRange) -> bool {
    matches!((&first.high, &second.low), (Some(high), Some(low)) if compare(high, low).is_lt())
}

/// Where an integer lies against the range of a kind.
fn against_range(value: &Constant, ty: Type) -> Ordering {
    match (value.as_scalar(), ty) {
        (Some(&Scalar::Integer(value)), Type::Integer(kind)) => {
            let largest = i128::MAX >> (128 - 8 * u32::from(kind));
            value.cmp(&value.clamp(-largest - 1, largest))
        }
        (Some(&Scalar::Unsigned(value)), Type::Unsigned(kind)) => value.cmp(&value.min(tree::largest_unsigned(kind))),
        _ => Ordering::Equal,
    }
}

impl Statements<'_, '_> {
    pub(super) fn select_case(&mut self, written: &ast::SelectCase, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::SelectCase, written.name.as_ref(), span);
        let selector = self.exprs().expr(&written.value);
        let enumeration = Some(selector.ty).filter(|&ty| self.env.program.enumeration(ty).is_some());
        let selector = self.exprs().ordinal(selector);
        let fits = matches!(selector.ty, Type::Integer(_) | Type::Unsigned(_) | Type::Logical(_) | Type::Character(_));
        let selector =
            self.env.require_scalar(selector, fits, "the value of SELECT CASE", "integer, logical or string");
        let mut cases = Vec::new();
        let mut default = None;
        let mut seen = Vec::new();
        for branch in &written.cases {
            let values = branch.guard.iter().flatten();
            let ranges: Vec<_> =
                values.filter_map(|value| self.case_range(value, enumeration.unwrap_or(selector.ty))).collect();
            let block = self.branch_block(construct, branch);
            seen.extend(ranges.iter().cloned());
            if branch.guard.is_some() {
                cases.push((ranges.into_iter().map(|(range, _)| range).collect(), block));
            } else if let Some((_, first)) = default.replace((block, branch.statement.span)) {
                self.report_repeated_case(branch.statement.span, first, "there is already a CASE DEFAULT");
            }
        }
        self.check_overlaps(seen);
        let default = default.map(|(block, _)| block).unwrap_or_default();
        construct_statement(construct, Construct::SelectCase { selector, cases, default })
    }

    pub(super) fn report_repeated_case(&mut self, span: Span, first: Span, message: &str) {
        self.env.report(Diagnostic::error(span, message).secondary(first, "the earlier case is here"));
    }

    /// None for a range that holds no value of the type.
    fn case_range(&mut self, written: &ast::CaseValue, ty: Type) -> Option<(CaseRange, Span)> {
        let (low, high, span) = match written {
            ast::CaseValue::Single(written) => {
                let value = self.case_value(written, ty)?;
                (Some(value.clone()), Some(value), written.span)
            }
            ast::CaseValue::Range(low, high) => {
                let span = low.iter().chain(high).fold(Span::NONE, |span, bound| span.to(bound.span));
                if matches!(ty, Type::Logical(_)) {
                    self.env.error(span, "a logical case cannot be a range");
                    return None;
                }
                let mut bound = |bound: &Option<ast::Expr>| {
                    bound.as_ref().map_or(Some(None), |it| self.case_value(it, ty).map(Some))
                };
                (bound(low)?, bound(high)?, span)
            }
        };
        let ty = if self.env.program.enumeration(ty).is_some() { Enumeration::ORDINAL } else { ty };
        let [from, to] =
            [&low, &high].map(|bound| bound.as_ref().map_or(Ordering::Equal, |bound| against_range(bound, ty)));
        let range = CaseRange { low, high };
        if from.is_gt() || to.is_lt() || precedes(&range, &range) {
            self.env.report(Diagnostic::warning("empty-case", span, "no value of the selector can match this case"));
            return None;
        }
        let mut within = |bound: Option<Constant>, order: Ordering| {
            let bound = Expr::constant(bound.filter(|_| order.is_eq())?, span);
            self.env.converted(bound, ty).as_constant().cloned()
        };
        Some((CaseRange { low: within(range.low, from), high: within(range.high, to) }, span))
    }

    fn case_value(&mut self, written: &ast::Expr, ty: Type) -> Option<Constant> {
        let value = self.exprs().expr(written);
        if value.is_error() || ty == Type::Error {
            return None;
        }
        let fits = matches!(
            (value.ty, ty),
            (Type::Integer(_), Type::Integer(_))
                | (Type::Unsigned(_), Type::Unsigned(_))
                | (Type::Logical(_), Type::Logical(_))
        );
        let fits = fits
            || self.exprs().goes_with_enumeration(value.ty, ty)
            || self.exprs().goes_with_enumeration(ty, value.ty);
        if !(fits || value.ty == ty) || value.rank > 0 {
            let message = format!(
                "this case is {}, but the selector is {}",
                describe(self.env.program, &value),
                describe_type(self.env.program, ty)
            );
            self.env.error(value.span, message);
            return None;
        }
        let value = self.exprs().ordinal(value);
        fold::require(&mut self.env.fold_context(), &value, "a case value")
    }

    fn check_overlaps(&mut self, mut ranges: Vec<(CaseRange, Span)>) {
        ranges.sort_by(|(left, _), (right, _)| match (&left.low, &right.low) {
            (Some(left), Some(right)) => compare(left, right),
            (left, right) => left.is_some().cmp(&right.is_some()),
        });
        // The range that reaches highest among those so far.
        let mut highest: Option<&(CaseRange, Span)> = None;
        for next @ (range, span) in &ranges {
            if let Some((_, other)) = highest.filter(|(earlier, _)| !precedes(earlier, range)) {
                self.report_repeated_case(*span.max(other), *span.min(other), "this case overlaps an earlier one");
            }
            let reaches_higher = |(earlier, _): &(CaseRange, Span)| match (&earlier.high, &range.high) {
                (Some(earlier), Some(high)) => compare(earlier, high).is_lt(),
                (earlier, _) => earlier.is_some(),
            };
            if highest.is_none_or(reaches_higher) {
                highest = Some(next);
            }
        }
    }
}
