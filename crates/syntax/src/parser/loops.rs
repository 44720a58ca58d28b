//! DO and FORALL constructs.

use source::Diagnostic;

use super::classify::Key;
use super::construct::is_masked;
use super::nesting::Ending;
use super::{Parsed, Parser, fail};
use crate::ast::ReduceOperation;
use crate::ast::{BinaryOp, Block, ConcurrentHeader, Do, Executable, Forall, GenericKind, Locality, LoopControl};

impl Parser<'_> {
    pub(super) fn do_construct(&mut self) -> Option<Executable> {
        let first = self.begin_construct(Ending::Do, |parser| {
            let label = parser.peek().is_ascii_digit().then(|| parser.label_reference()).transpose()?;
            parser.innermost().terminal_label = label.map(|label| label.value);
            Ok((label, parser.loop_control()?))
        });
        let (body, label) = (self.block(), self.innermost().terminal_label);
        let end = match label {
            Some(label) if self.previous_label == Some(label) => {
                self.check_terminal_statement(&body);
                None
            }
            Some(label) if self.key == Key::End(Some(Ending::Do)) && self.label.is_none_or(|it| it.value != label) => {
                self.report_structure(Diagnostic::error(
                    self.statement_span,
                    format!("this END DO needs the label {label}"),
                ));
                Some(self.end())
            }
            _ => Some(self.end()),
        };
        let (name, (terminal_label, control)) = first?;
        Some(Executable::Do(Box::new(Do { name, terminal_label, control, body, end })))
    }

    /// Closes a loop that has ended on a labelled statement other than its own END DO.
    fn check_terminal_statement(&mut self, body: &Block) {
        use Executable::*;
        let (Some(open), Some(last)) = (self.open.pop(), body.last()) else { return };
        match last.kind {
            _ if open.name.is_some() => {
                self.report_earlier(Diagnostic::error(last.span, "a DO loop that has a name must end with END DO"));
            }
            Continue => {}
            Data(_) | Format(_) | Namelist(_) => {
                self.report_earlier(Diagnostic::error(last.span, "a DO loop must end on an executable statement"));
            }
            Do(_) => self.extension("nonblock-do", open.span, "a DO loop that shares its last statement"),
            _ => self.extension("nonblock-do", last.span, "a DO loop that ends on neither END DO nor CONTINUE"),
        }
    }

    fn loop_control(&mut self) -> Parsed<LoopControl> {
        if self.at_end() {
            return Ok(LoopControl::Forever);
        }
        self.eat(",");
        if self.at_name_and_equals() {
            Ok(LoopControl::Counted(Box::new(self.loop_bounds(",")?)))
        } else if self.keyword("while") {
            self.parenthesized_expr().map(LoopControl::While)
        } else if self.keyword("concurrent") {
            let (header, mut localities) = (self.concurrent_header()?, Vec::new());
            while !self.at_end() {
                localities.push(self.locality()?);
            }
            Ok(LoopControl::Concurrent(Box::new(header), localities))
        } else {
            self.expected("'variable =', WHILE or CONCURRENT")
        }
    }

    pub(super) fn concurrent_header(&mut self) -> Parsed<ConcurrentHeader> {
        self.parenthesized(|parser| {
            let type_spec = parser.leading_type_spec()?;
            let mut controls = vec![parser.loop_bounds(":")?];
            while parser.eat(",") {
                if !parser.at_name_and_equals() {
                    return Ok(ConcurrentHeader { type_spec, controls, mask: Some(parser.expr()?) });
                }
                controls.push(parser.loop_bounds(":")?);
            }
            Ok(ConcurrentHeader { type_spec, controls, mask: None })
        })
    }

    fn locality(&mut self) -> Parsed<Locality> {
        let lists: [(_, fn(_) -> _); 3] =
            [("local_init", Locality::LocalInit), ("local", Locality::Local), ("shared", Locality::Shared)];
        if let Some(locality) = self.one_of(&lists) {
            self.parenthesized(Self::names).map(locality)
        } else if self.keyword("default") {
            self.parenthesized(|parser| parser.expect_keyword("none")).map(|()| Locality::DefaultNone)
        } else if self.keyword("reduce") {
            self.parenthesized(|parser| {
                let operation = parser.reduce_operation()?;
                parser.expect(":")?;
                Ok(Locality::Reduce(operation, parser.names()?))
            })
        } else {
            self.expected("LOCAL, LOCAL_INIT, SHARED, REDUCE or DEFAULT")
        }
    }

    fn reduce_operation(&mut self) -> Parsed<ReduceOperation> {
        use BinaryOp::{Add, And, Eqv, Multiply, Neqv, Or};
        let start = self.position;
        match self.optional_name() {
            Some(name) if matches!(name.as_str(), "max" | "min" | "iand" | "ior" | "ieor") => {
                Ok(ReduceOperation::Function(name))
            }
            None if let GenericKind::Operator(op @ (Add | Multiply | And | Or | Eqv | Neqv)) =
                self.generic_operator()? =>
            {
                Ok(ReduceOperation::Operator(op))
            }
            _ => fail(self.span_from(start), "this is not an operation that REDUCE allows"),
        }
    }

    pub(super) fn forall_construct(&mut self) -> Option<Executable> {
        use Executable::{ForallStatement, PointerAssignment};
        let first = self.begin_construct(Ending::Forall, Self::concurrent_header);
        let body = self.block();
        for statement in &body {
            let kind = &statement.kind;
            if !is_masked(kind)
                && !matches!(kind, PointerAssignment(_) | ForallStatement { .. } | Executable::Forall(_))
            {
                let message =
                    "a FORALL construct can hold only assignments, and WHERE and FORALL statements and constructs";
                self.report_earlier(Diagnostic::error(statement.span, message));
            }
        }
        let end = self.end();
        let (name, header) = first?;
        Some(Executable::Forall(Box::new(Forall { name, header, body, end })))
    }
}
