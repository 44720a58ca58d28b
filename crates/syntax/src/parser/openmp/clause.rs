//! Clauses, read as their rows of the table say.

use super::directive::{after_words, longest};
use crate::ast::openmp::{Clause, ClauseKind, Form, Item, Leaf, Modifier, spelling};
use crate::ast::{Assignment, BinaryOp, Call, Executable, ExprKind, GenericKind, GenericSpec, Part};
use crate::parser::{Parsed, Parser, fail, not_yet_implemented};

/// "A, B or C".
pub(super) fn alternatives(names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().map(|name| name.as_ref().trim_end_matches('(').to_ascii_uppercase()).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn allows(leaves: &[Leaf], kind: ClauseKind) -> bool {
    match (leaves[0], kind) {
        // The barrier at the end of a parallel region cannot be waived. A target task can be deferred.
        (Leaf::Parallel | Leaf::Teams | Leaf::Distribute, ClauseKind::Nowait) => false,
        (Leaf::Target, ClauseKind::Copyin) => false,
        (_, ClauseKind::Ordered) if leaves.contains(&Leaf::Distribute) => false,
        _ => leaves.iter().any(|leaf| leaf.allows(kind)),
    }
}

impl Parser<'_> {
    pub(super) fn clause(&mut self, leaves: &[Leaf]) -> Parsed<Clause> {
        let start = self.position;
        let found = longest(self.text, start, ClauseKind::ROWS.iter().map(|row| (row.name, row)));
        let is_whole = |&(_, next): &(_, usize)| self.fixed_form || self.name_end(start) <= next;
        let Some((row, next)) = found.filter(is_whole) else {
            return self.expected(&format!("a clause of {}", spelling(leaves)));
        };
        self.move_before(next);
        // This is its name before OpenMP 5.2.
        let is_otherwise = row.kind == ClauseKind::Default && leaves[0].is_metadirective();
        let row = if is_otherwise { ClauseKind::Otherwise.row() } else { row };
        let (kind, span) = (row.kind, self.span_from(start));
        if !allows(leaves, kind) {
            return fail(span, format!("{} cannot have the clause {kind}", spelling(leaves)));
        }
        let mut clause =
            Clause { kind, modifiers: Vec::new(), keyword: None, items: Vec::new(), trailing: Vec::new(), span };
        match row.form {
            Form::Unsupported => return not_yet_implemented(span, &format!("the OpenMP clause {kind}")),
            Form::Bare => {}
            Form::OptionalExpr if !self.at("(") || leaves == [Leaf::Atomic] => {}
            _ => self.parenthesized(|parser| parser.clause_arguments(&mut clause))?,
        }
        clause.span = self.span_from(start);
        match clause.directive_modifier() {
            Some(leaf) if !leaves.contains(&leaf) || !leaf.allows(kind) => {
                fail(clause.span, format!("an IF clause of {} cannot apply to {leaf}", spelling(leaves)))
            }
            _ => Ok(clause),
        }
    }

    fn clause_arguments(&mut self, clause: &mut Clause) -> Parsed<()> {
        let row = clause.kind.row();
        let colon = self.find_outside_brackets(self.position, |index| self.text[index] == b':');
        let has_colon = colon.is_some_and(|colon| self.text[colon] == b':');
        match row.form {
            _ if clause.kind == ClauseKind::If && has_colon => {
                clause.modifiers.push(Modifier::Directive(self.leaf()?));
                self.expect(":")?;
            }
            Form::Selector => clause.modifiers.push(Modifier::Selector(self.context_selector()?)),
            Form::Variant if clause.kind == ClauseKind::When => {
                clause.modifiers.push(Modifier::Selector(self.context_selector()?));
                self.expect(":")?;
            }
            Form::Reduction => self.reduction_modifiers(clause)?,
            Form::Dependence if !has_colon && self.eat("source") => clause.modifiers.push(Modifier::Keyword("source")),
            Form::Dependence => self.modifiers(clause)?,
            _ if has_colon && !row.modifiers.is_empty() => self.modifiers(clause)?,
            _ => {}
        }
        match row.form {
            Form::Bare | Form::Unsupported | Form::Selector => {}
            Form::Variant if self.at(")") => {}
            Form::Variant => clause.items.push(Item::Variant(Box::new(self.directive_variant(clause.kind)?))),
            Form::Dependence if clause.has_modifier("source") && self.at(")") => {}
            Form::Expr | Form::OptionalExpr => clause.items.push(Item::Expr(self.expr()?)),
            Form::List | Form::Reduction | Form::Dependence => clause.items = self.list(Self::clause_item)?,
            Form::ListAndTrailing => {
                clause.items = self.list(Self::clause_item)?;
                clause.trailing = self.after(":", |parser| parser.list(Self::expr))?.unwrap_or_default();
            }
            Form::Keyword(keywords) => clause.keyword = Some(self.keyword_among(keywords)?),
            Form::KeywordAndExpr(keywords) => {
                clause.keyword = Some(self.keyword_among(keywords)?);
                clause.items.extend(self.after(",", Self::expr)?.map(Item::Expr));
            }
            Form::KeywordAndCategory(keywords) => {
                const CATEGORIES: &[&str] = &["scalar", "aggregate", "allocatable", "pointer", "all"];
                clause.modifiers.push(Modifier::Keyword(self.keyword_among(keywords)?));
                clause.keyword = self.after(":", |parser| parser.keyword_among(CATEGORIES))?;
            }
            Form::Statement => clause.items.push(Item::Statement(self.stylized_statement()?)),
            Form::Directives => clause.items = self.list(|parser| parser.leaf().map(Item::Directive))?,
        }
        Ok(())
    }

    fn leaf(&mut self) -> Parsed<Leaf> {
        let found = longest(self.text, self.position, Leaf::ROWS.iter().map(|row| (row.name, row.leaf)));
        let Some((leaf, next)) = found else { return self.expected("the name of a directive") };
        self.move_before(next);
        Ok(leaf)
    }

    fn keyword_among(&mut self, keywords: &'static [&'static str]) -> Parsed<&'static str> {
        let found = longest(self.text, self.position, keywords.iter().map(|&keyword| (keyword, keyword)));
        let is_whole = |&(_, next): &(_, usize)| self.fixed_form || self.name_end(self.position) <= next;
        let Some((keyword, next)) = found.filter(is_whole) else { return self.expected(&alternatives(keywords)) };
        self.move_before(next);
        Ok(keyword)
    }

    /// Up to and with the colon. MAP lets the commas between them be left out.
    fn modifiers(&mut self, clause: &mut Clause) -> Parsed<()> {
        let known = clause.kind.row().modifiers;
        loop {
            let (start, next) = (self.position, self.after_name(self.position));
            let name = &self.text[start..self.name_end(start)];
            let has_argument = next.is_some_and(|next| self.byte(next) == b'(')
                && known.iter().any(|it| it.strip_suffix('(').is_some_and(|it| it.as_bytes() == name));
            let modifier = if has_argument && self.eat("iterator") {
                let iterator = |parser: &mut Self| Ok((parser.leading_type_spec()?, parser.loop_bounds(":")?));
                Modifier::Iterator(self.parenthesized(|parser| parser.list(iterator))?)
            } else if has_argument || known == ["("] {
                Modifier::Expr(self.expr()?)
            } else {
                let keyword = self.keyword_among(known)?;
                if clause.has_modifier(keyword) {
                    return fail(self.span_from(start), "the clause already has this modifier");
                }
                Modifier::Keyword(keyword)
            };
            clause.modifiers.push(modifier);
            if self.eat(":") {
                return Ok(());
            } else if !self.eat(",") && clause.kind != ClauseKind::Map {
                return self.expected("':'");
            }
        }
    }

    fn reduction_modifiers(&mut self, clause: &mut Clause) -> Parsed<()> {
        let is_listed = |it: &&&str| after_words(self.text, self.position, it).is_some_and(|it| self.byte(it) == b',');
        if let Some(keyword) = clause.kind.row().modifiers.iter().find(is_listed) {
            clause.modifiers.push(Modifier::Keyword(keyword));
            self.expect(keyword)?;
            self.expect(",")?;
        }
        clause.modifiers.push(Modifier::Identifier(self.reduction_identifier()?));
        self.expect(":")
    }

    pub(super) fn reduction_identifier(&mut self) -> Parsed<GenericSpec> {
        use BinaryOp::{Add, And, Eqv, Multiply, Neqv, Or, Subtract};
        let start = self.position;
        let kind = match self.optional_name() {
            Some(name) => GenericKind::Name(name.text),
            None => self.generic_operator()?,
        };
        match kind {
            GenericKind::Operator(Add | Subtract | Multiply | And | Or | Eqv | Neqv)
            | GenericKind::Name(_)
            | GenericKind::DefinedOperator(_) => Ok(GenericSpec { kind, span: self.span_from(start) }),
            _ => fail(self.span_from(start), "this operator cannot identify a reduction"),
        }
    }

    pub(super) fn clause_item(&mut self) -> Parsed<Item> {
        match self.at("/") {
            true => self.enclosed("/", "/", Self::name).map(Item::CommonBlock),
            false => self.expr().map(Item::Expr),
        }
    }

    /// An assignment, or a subroutine and its arguments with no CALL.
    pub(super) fn stylized_statement(&mut self) -> Parsed<Box<Executable>> {
        let target = self.variable()?;
        if self.eat("=") {
            return Ok(Box::new(Executable::Assignment(Assignment { target, value: self.expr()? })));
        }
        if let ExprKind::Reference(mut procedure) = target.kind
            && let Some(Part::Arguments(arguments, _)) = procedure.parts.pop()
        {
            return Ok(Box::new(Executable::Call(Call { procedure, arguments })));
        }
        fail(target.span, "expected an assignment, or a subroutine with its arguments")
    }
}
