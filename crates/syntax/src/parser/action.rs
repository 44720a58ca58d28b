//! Action statements.

use super::classify::{ActionKey, Key};
use super::{Parsed, Parser, fail};
use crate::ast::{Argument, Assignment, Call, Executable, ImageControl, Label, Part, Stmt};

impl Parser<'_> {
    pub(super) fn action(&mut self, key: ActionKey) -> Parsed<Executable> {
        Ok(match key {
            ActionKey::Assignment => self.assignment()?,
            ActionKey::Call => self.call()?,
            ActionKey::If => self.if_statement()?,
            ActionKey::Continue => Executable::Continue,
            ActionKey::Cycle => Executable::Cycle(self.optional_name()),
            ActionKey::Exit => Executable::Exit(self.optional_name()),
            ActionKey::GoTo => self.go_to()?,
            ActionKey::Assign => {
                self.extension("assign", self.statement_span, "ASSIGN");
                let label = self.label_reference()?;
                self.expect_keyword("to")?;
                Executable::Assign { label, variable: self.name()? }
            }
            ActionKey::Return => Executable::Return((!self.at_end()).then(|| self.expr()).transpose()?),
            ActionKey::Pause => {
                self.extension("pause", self.statement_span, "PAUSE");
                Executable::Pause((!self.at_end()).then(|| self.expr()).transpose()?)
            }
            ActionKey::Stop | ActionKey::ErrorStop => {
                let code = (!self.at_end() && !self.at(",")).then(|| self.expr()).transpose()?;
                let quiet = self.after(",", |parser| match parser.keyword_before("quiet", b'=') {
                    true => parser.expr(),
                    false => parser.expected("'quiet='"),
                })?;
                Executable::Stop { error: key == ActionKey::ErrorStop, code, quiet }
            }
            ActionKey::Allocate => self.parenthesized(|parser| {
                let type_spec = parser.leading_type_spec()?;
                let (objects, specifiers) = parser.operands_and_specifiers(Self::variable)?;
                Ok(Executable::Allocate { type_spec, objects, specifiers })
            })?,
            ActionKey::Deallocate => {
                let (objects, specifiers) =
                    self.parenthesized(|parser| parser.operands_and_specifiers(Self::variable))?;
                Executable::Deallocate { objects, specifiers }
            }
            ActionKey::Nullify => Executable::Nullify(self.parenthesized(|parser| parser.list(Self::variable))?),
            ActionKey::Io(kind) => Executable::Io(self.io_statement(kind)?),
            ActionKey::Image(kind) => Executable::ImageControl { kind, arguments: self.image_control(kind)? },
            ActionKey::FailImage => Executable::FailImage,
            ActionKey::Where => {
                let mask = self.parenthesized_expr()?;
                let assignment = self.inner_statement(Self::assignment)?;
                if matches!(assignment.kind, Executable::PointerAssignment(_)) {
                    return fail(assignment.span, "a WHERE statement cannot hold a pointer assignment");
                }
                Executable::WhereStatement { mask, assignment }
            }
            ActionKey::Forall => {
                let header = Box::new(self.concurrent_header()?);
                Executable::ForallStatement { header, assignment: self.inner_statement(Self::assignment)? }
            }
            ActionKey::Unknown => return self.unknown_statement(),
        })
    }

    fn unknown_statement(&mut self) -> Parsed<Executable> {
        let start = self.position;
        // It may have been meant to open or close a construct.
        self.structure_is_damaged = true;
        if self.after_name(start).is_none() {
            return self.expected("a statement");
        }
        let target = self.variable()?;
        let word = self.ident(start, self.name_end(start));
        let span = self.span(start, self.text.len());
        match target.as_name() {
            None if self.at_end() => fail(span, format!("expected '=' after this, or CALL before '{word}'")),
            _ if self.fixed_form => fail(span, "this is not a Fortran statement"),
            _ => fail(span, format!("'{word}' does not start any Fortran statement")),
        }
    }

    fn inner_statement(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<Executable>,
    ) -> Parsed<Box<Stmt<Executable>>> {
        let span = self.span(self.position, self.text.len());
        Ok(Box::new(Stmt { label: None, span, kind: parse(self)? }))
    }

    fn assignment(&mut self) -> Parsed<Executable> {
        let target = self.variable()?;
        if self.eat("=>") {
            return Ok(Executable::PointerAssignment(Assignment { target, value: self.expr()? }));
        } else if self.at("==") {
            return fail(self.span(self.position, self.position + 2), "an assignment has '=', not '=='");
        }
        self.expect("=")?;
        Ok(Executable::Assignment(Assignment { target, value: self.expr()? }))
    }

    fn call(&mut self) -> Parsed<Executable> {
        let start = self.position;
        let mut procedure = self.reference()?;
        let arguments = match procedure.parts.pop_if(|part| matches!(part, Part::Arguments(..))) {
            Some(Part::Arguments(arguments, _)) => arguments,
            _ => Vec::new(),
        };
        if !matches!(procedure.parts.last(), None | Some(Part::Component(_))) {
            return fail(self.span_from(start), "expected the name of a procedure and one list of arguments");
        }
        Ok(Executable::Call(Call { procedure, arguments }))
    }

    fn if_statement(&mut self) -> Parsed<Executable> {
        let condition = self.parenthesized_expr()?;
        if self.peek().is_ascii_digit() {
            self.extension("arithmetic-if", self.statement_span, "the arithmetic IF");
            let start = self.position;
            return match self.list(Self::label_reference)?[..] {
                [negative, zero, positive] => {
                    Ok(Executable::ArithmeticIf { value: condition, negative, zero, positive })
                }
                _ => fail(self.span_from(start), "an arithmetic IF needs three labels"),
            };
        } else if self.at_end() {
            self.structure_is_damaged = true;
            return self.expected("THEN or a statement");
        }
        let action = self.inner_statement(|parser| {
            let span = parser.span(parser.position, parser.text.len());
            match parser.classify() {
                // Only an arithmetic IF may be the action.
                Key::Action(ActionKey::If)
                    if parser.after_group(parser.position).is_some_and(|next| !parser.byte(next).is_ascii_digit()) =>
                {
                    fail(span, "the action of an IF statement cannot be another IF statement")
                }
                Key::Action(key) => parser.action(key),
                _ => fail(span, "this cannot be the action of an IF statement"),
            }
        })?;
        Ok(Executable::IfStatement { condition, action })
    }

    fn go_to(&mut self) -> Parsed<Executable> {
        if self.at("(") {
            let labels = self.label_list()?;
            self.eat(",");
            return Ok(Executable::ComputedGoTo { labels, index: self.expr()? });
        }
        let Some(variable) = self.optional_name() else { return self.label_reference().map(Executable::GoTo) };
        self.extension("assign", self.statement_span, "the assigned GO TO");
        let labels = if self.eat(",") || self.at("(") { self.label_list()? } else { Vec::new() };
        Ok(Executable::AssignedGoTo { variable, labels })
    }

    fn label_list(&mut self) -> Parsed<Vec<Label>> {
        self.parenthesized(|parser| parser.list(Self::label_reference))
    }

    fn image_control(&mut self, kind: ImageControl) -> Parsed<Vec<Argument>> {
        let count = match kind {
            ImageControl::SyncAll | ImageControl::SyncMemory => return self.optional_specifiers(),
            ImageControl::FormTeam => 2,
            _ => 1,
        };
        let start = self.position;
        let (mut arguments, specifiers) =
            self.parenthesized(|parser| parser.operands_and_specifiers(Self::argument))?;
        if arguments.len() != count {
            let operands = if count == 1 { "one operand" } else { "two operands" };
            return fail(self.span_from(start), format!("expected {operands} before the specifiers"));
        }
        arguments.extend(specifiers);
        Ok(arguments)
    }

    /// `[([specifiers])]`
    pub(super) fn optional_specifiers(&mut self) -> Parsed<Vec<Argument>> {
        let list = |parser: &mut Self| if parser.at(")") { Ok(Vec::new()) } else { parser.specifiers() };
        Ok(self.if_at("(", |parser| parser.parenthesized(list))?.unwrap_or_default())
    }
}
