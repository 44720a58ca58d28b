//! Input/output statements.

mod constraints;
mod formats;
mod items;
mod specifiers;

use source::Span;
use syntax::ast::{self, ArgumentValue, IoKind};
use tree::io::{Action, IoFormat, IoStmt, IoUnit};
use tree::{Label, Type};

use super::Statements;
use super::labels::LabelUse;

/// The text of each FORMAT statement of a subprogram, and the expressions in it.
pub(crate) type Formats = rustc_hash::FxHashMap<Label, (std::rc::Rc<[u8]>, Vec<ast::Expr>)>;

fn action(kind: IoKind) -> Action {
    match kind {
        IoKind::Read | IoKind::Decode => Action::Read,
        IoKind::Write | IoKind::Print | IoKind::Encode => Action::Write,
        IoKind::Open => Action::Open,
        IoKind::Close => Action::Close,
        IoKind::Inquire => Action::Inquire,
        IoKind::Backspace => Action::Backspace,
        IoKind::Endfile => Action::Endfile,
        IoKind::Rewind => Action::Rewind,
        IoKind::Flush => Action::Flush,
        IoKind::Wait => Action::Wait,
    }
}

fn is_transfer(action: Action) -> bool {
    matches!(action, Action::Read | Action::Write)
}

impl Statements<'_, '_> {
    pub(super) fn io_statement(&mut self, io: &ast::Io, span: Span) -> Option<IoStmt> {
        let mut statement = IoStmt {
            action: action(io.kind),
            unit: IoUnit::None,
            format: IoFormat::None,
            values: Vec::new(),
            results: Vec::new(),
            items: Vec::new(),
            defined: Vec::new(),
            err: None,
            end: None,
            eor: None,
        };
        let mut given = constraints::Given::default();
        let mut is_valid = true;
        let mut specifiers: Vec<_> = io.specifiers.iter().collect();
        if let (IoKind::Encode | IoKind::Decode, [size, _, variable, ..]) = (io.kind, &specifiers[..]) {
            statement.unit = self.storage_unit(statement.action, variable, size)?;
            given.add("UNIT".to_owned(), variable.span);
            specifiers = [&specifiers[1..2], &specifiers[3..]].concat();
        }
        for argument in specifiers {
            let keyword = argument.keyword.as_ref().map_or("", ast::Name::as_str).to_ascii_uppercase();
            if given.has(&keyword) {
                self.env.error(argument.span, format!("{keyword}= appears more than once"));
            } else {
                is_valid &= self.io_argument(&mut statement, &keyword, argument, &io.format_expressions).is_some();
                given.add(keyword, argument.span);
            }
        }
        // `read (text)` is the form without a unit, whose format is in parentheses.
        if let (Action::Read, IoUnit::Internal(text), [_]) = (statement.action, &statement.unit, &io.specifiers[..])
            && text.rank == 0
            && text.ty == Type::Character(1)
        {
            (statement.format, statement.unit) = (IoFormat::Expr(text.clone()), IoUnit::Default);
        }
        statement.items = self.io_list(&io.items, statement.action);
        self.check_io_items(&mut statement);
        if is_valid {
            self.check_specifier_values(&statement);
            self.check_io_constraints(&statement, &given, span);
            let is_label = |it: &ast::Argument| {
                matches!(it.value, ArgumentValue::Label(_))
                    && it.keyword.as_ref().is_some_and(|it| it.as_str() == "fmt")
            };
            self.check_format_use(&statement, io.specifiers.iter().any(is_label), span);
        }
        is_valid.then_some(statement)
    }

    /// None after an error.
    fn io_argument(
        &mut self,
        statement: &mut IoStmt,
        keyword: &str,
        argument: &ast::Argument,
        in_format: &[ast::Expr],
    ) -> Option<()> {
        let action = statement.action;
        match keyword {
            "FMT"
                if let Some(ast::Expr { kind: ast::ExprKind::Character { bytes, .. }, span }) = argument.as_expr()
                    && !in_format.is_empty() =>
            {
                let text = self.checked_format(bytes, in_format.len(), |_| *span);
                statement.format = self.format_with(text, in_format)?;
            }
            "UNIT" => statement.unit = self.io_unit(action, argument)?,
            "FMT" | "NML" if is_transfer(action) => statement.format = self.io_format(action, keyword, argument)?,
            "ERR" => statement.err = Some(self.io_branch(keyword, argument)?),
            "END" if matches!(action, Action::Read | Action::Wait) => {
                statement.end = Some(self.io_branch(keyword, argument)?)
            }
            "EOR" if matches!(action, Action::Read | Action::Wait) => {
                statement.eor = Some(self.io_branch(keyword, argument)?)
            }
            _ => self.io_specifier(statement, keyword, argument)?,
        }
        Some(())
    }

    fn io_error<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.env.error(span, message);
        None
    }

    fn io_branch(&mut self, keyword: &str, argument: &ast::Argument) -> Option<Label> {
        match argument.value {
            ArgumentValue::Label(label) => Some(self.label(label, LabelUse::Branch)),
            _ => self.io_error(argument.span, format!("{keyword}= needs a statement label")),
        }
    }

    fn storage_unit(&mut self, action: Action, variable: &ast::Argument, size: &ast::Argument) -> Option<IoUnit> {
        let (Some(written), Some(size)) = (variable.as_expr(), size.as_expr()) else {
            return self
                .io_error(size.span.to(variable.span), "expected a number of characters, a format and a variable");
        };
        let size = self.exprs().integer_expr(size, "the number of characters");
        // It may be a whole assumed-size array, since the statement gives the size.
        let variable = self.exprs().designator(written);
        if size.is_error() || variable.is_error() || action == Action::Write && !self.exprs().check_definable(&variable)
        {
            return None;
        }
        if variable.ty.kind().is_none()
            || !self.env.program.is_variable(&variable)
            || variable.rank == tree::ASSUMED_RANK
            || variable.rank > 0 && !self.env.program.is_simply_contiguous(&variable)
        {
            return self.io_error(variable.span, "expected a contiguous variable of an intrinsic type");
        }
        Some(IoUnit::Storage(variable, size))
    }

    fn io_unit(&mut self, action: Action, argument: &ast::Argument) -> Option<IoUnit> {
        let unit = match &argument.value {
            ArgumentValue::Star if is_transfer(action) => return Some(IoUnit::Default),
            ArgumentValue::Expr(unit) => self.exprs().expr(unit),
            _ => return self.io_error(argument.span, format!("the unit of {} must be an integer", action.keyword())),
        };
        match unit.ty {
            Type::Error => None,
            Type::Integer(_) if unit.rank == 0 => Some(IoUnit::External(unit)),
            Type::Character(_) if is_transfer(action) && self.env.program.is_variable(&unit) => {
                if self.env.program.has_vector_subscript(&unit) {
                    return self.io_error(unit.span, "an internal file cannot have a vector subscript");
                }
                (action == Action::Read || self.exprs().check_definable(&unit)).then_some(IoUnit::Internal(unit))
            }
            _ if is_transfer(action) => {
                self.io_error(unit.span, "a unit must be a scalar integer, '*' or a character variable")
            }
            _ => self.io_error(unit.span, format!("the unit of {} must be a scalar integer", action.keyword())),
        }
    }
}
