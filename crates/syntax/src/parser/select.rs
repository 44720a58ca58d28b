//! SELECT CASE, SELECT TYPE and SELECT RANK.

use source::Diagnostic;

use super::classify::Key;
use super::nesting::Ending;
use super::{Parsed, Parser, fail};
use crate::ast::{Branch, CaseValue, Executable, Expr, Name, RankGuard, SelectCase, SelectRank, SelectType, TypeGuard};
use crate::ast::{TypeSpec, TypeSpecKind};

impl Parser<'_> {
    pub(super) fn select_case(&mut self) -> Option<Executable> {
        let first = self.begin_construct(Ending::Select, Self::parenthesized_expr);
        let cases = self.cases(Key::Case, "CASE", |parser| {
            (!parser.keyword("default"))
                .then(|| parser.parenthesized(|parser| parser.list(Self::case_value)))
                .transpose()
        });
        let end = self.end();
        let (name, value) = first?;
        Some(Executable::SelectCase(Box::new(SelectCase { name, value, cases, end })))
    }

    fn case_value(&mut self) -> Parsed<CaseValue> {
        if self.eat(":") {
            return Ok(CaseValue::Range(None, Some(self.expr()?)));
        }
        let first = self.expr()?;
        Ok(if self.eat(":") { CaseValue::Range(Some(first), self.optional_bound()?) } else { CaseValue::Single(first) })
    }

    pub(super) fn select_type(&mut self) -> Option<Executable> {
        let first = self.begin_construct(Ending::Select, Self::selector);
        let cases = self.cases(Key::TypeGuard, "TYPE IS, CLASS IS or CLASS DEFAULT", Self::type_guard);
        let end = self.end();
        let (name, (associate_name, selector)) = first?;
        Some(Executable::SelectType(Box::new(SelectType { name, associate_name, selector, cases, end })))
    }

    fn type_guard(&mut self) -> Parsed<TypeGuard> {
        if self.keyword("class default") {
            return Ok(TypeGuard::Default);
        } else if self.keyword("type is") {
            return self.parenthesized(Self::type_spec).map(TypeGuard::TypeIs);
        }
        self.expect_keyword("class is")?;
        match self.parenthesized(Self::type_spec)? {
            derived @ TypeSpec { kind: TypeSpecKind::Derived(_), .. } => Ok(TypeGuard::ClassIs(derived)),
            TypeSpec { span, .. } => fail(span, "CLASS IS needs a derived type"),
        }
    }

    pub(super) fn select_rank(&mut self) -> Option<Executable> {
        let first = self.begin_construct(Ending::Select, Self::selector);
        let cases = self.cases(Key::Rank, "RANK", |parser| match parser.keyword("default") {
            true => Ok(RankGuard::Default),
            false => parser.parenthesized(|parser| match parser.eat("*") {
                true => Ok(RankGuard::AssumedSize),
                false => parser.expr().map(RankGuard::Rank),
            }),
        });
        let end = self.end();
        let (name, (associate_name, selector)) = first?;
        Some(Executable::SelectRank(Box::new(SelectRank { name, associate_name, selector, cases, end })))
    }

    /// `([name =>] selector)`
    fn selector(&mut self) -> Parsed<(Option<Name>, Expr)> {
        self.parenthesized(|parser| {
            let has_name =
                parser.after_name(parser.position).is_some_and(|next| parser.text[next..].starts_with(b"=>"));
            let name = has_name.then(|| parser.name()).transpose()?;
            if has_name {
                parser.expect("=>")?;
            }
            Ok((name, parser.expr()?))
        })
    }

    fn cases<T>(&mut self, key: Key, wanted: &str, guard: fn(&mut Self) -> Parsed<T>) -> Vec<Branch<T>> {
        let block = self.block();
        if let Some(stray) = block.iter().find(|statement| !matches!(statement.kind, Executable::Directive(_))) {
            self.report_earlier(Diagnostic::error(stray.span, format!("expected {wanted} before this statement")));
        }
        let mut cases = Vec::new();
        while matches!(self.key, Key::Case | Key::Rank | Key::TypeGuard) {
            let statement = self.marker();
            let guard = self.statement(|parser| {
                if parser.key != key {
                    return fail(statement.span, format!("expected {wanted}"));
                }
                let guard = guard(parser)?;
                parser.branch_name().map(|()| guard)
            });
            let block = self.block();
            cases.extend(guard.map(|guard| Branch { statement, guard: guard.kind, block }));
        }
        cases
    }
}
