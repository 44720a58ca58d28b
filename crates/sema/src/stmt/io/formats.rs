//! FORMAT statements, FMT= and NML=.

use std::rc::Rc;

use format::{EditKind, Item};
use source::{Diagnostic, Span};
use syntax::ast::{self, ArgumentValue};
use tree::io::{Action, IoFormat, IoStmt};
use tree::{Expr, Label, ListItem, Scalar, SymbolKind, Type};

use crate::stmt::Statements;
use crate::stmt::labels::LabelUse;
use crate::wording::describe_type;

fn suits(kind: EditKind, ty: Type) -> bool {
    match kind {
        EditKind::I => matches!(ty, Type::Integer(_) | Type::Unsigned(_)),
        EditKind::Q => matches!(ty, Type::Integer(_)),
        EditKind::L => matches!(ty, Type::Logical(_) | Type::Integer(_)),
        EditKind::A | EditKind::AT | EditKind::B | EditKind::O | EditKind::Z | EditKind::G => true,
        _ => matches!(ty, Type::Real(_) | Type::Complex(_)),
    }
}

impl Statements<'_, '_> {
    pub(in crate::stmt) fn format_statement(&mut self, label: ast::Label, format: &ast::Format) {
        let at = |offset: usize| {
            let start = (format.span.start + offset as u32).min(format.span.end.saturating_sub(1));
            Span::new(start, start + 1)
        };
        let text = self.checked_format(&format.text, format.expressions.len(), at);
        let parsed = format::parse(&text).map_or(Vec::new(), |it| it.extensions);
        if let Some(comma) = parsed.iter().find(|it| text.get(it.offset) == Some(&b')')) {
            self.env.error_unless_legacy(at(comma.offset), "a FORMAT statement cannot have a comma before ')'");
        }
        self.execution.formats.insert(Label(label.value), (text, format.expressions.clone()));
    }

    /// The text up to the final parenthesis. `at` gives the place of a byte.
    pub(super) fn checked_format(&mut self, text: &[u8], expressions: usize, at: impl Fn(usize) -> Span) -> Rc<[u8]> {
        match format::parse_with_values(text, &vec![1; expressions]).and_then(|it| it.admitted(self.env.options.legacy))
        {
            Ok(format) => {
                for extension in format.extensions {
                    let message = format!("{} is not standard", extension.message);
                    self.env.report(Diagnostic::portability("format-extension", at(extension.offset), message));
                }
                text[..format.length].into()
            }
            Err(problem) => {
                self.env.error(at(problem.offset), problem.message);
                text.into()
            }
        }
    }

    pub(super) fn io_format(&mut self, action: Action, keyword: &str, argument: &ast::Argument) -> Option<IoFormat> {
        if let ArgumentValue::Expr(expr) = &argument.value
            && let Some(namelist) = self.namelist_format(action, expr)
        {
            return Some(namelist);
        }
        match &argument.value {
            _ if keyword == "NML" => self.io_error(argument.span, "NML= needs the name of a namelist group"),
            ArgumentValue::Star => Some(IoFormat::ListDirected),
            &ArgumentValue::Label(label) => {
                let label = self.label(label, LabelUse::Format);
                let (text, expressions) = self.execution.formats.get(&label)?.clone();
                self.format_with(text, &expressions)
            }
            ArgumentValue::Expr(expr) => {
                let expr = self.exprs().expr(expr);
                self.format_expression(expr)
            }
            _ => self.io_error(argument.span, "a format must be '*', a label or a character expression"),
        }
    }

    /// The expressions mean what they do where the format is used.
    pub(super) fn format_with(&mut self, text: Rc<[u8]>, expressions: &[ast::Expr]) -> Option<IoFormat> {
        let mut values = Vec::new();
        for expression in expressions {
            let value = self.exprs().expr(expression);
            let fits = matches!(value.ty, Type::Integer(_) | Type::Real(_));
            let value = self.env.require_scalar(value, fits, "an expression in a format", "integer or real");
            values.push(Some(self.env.converted(value, Type::Integer(8))).filter(|it| !it.is_error())?);
        }
        Some(if values.is_empty() { IoFormat::Text(text) } else { IoFormat::Variable(text, values) })
    }

    fn format_expression(&mut self, expr: Expr) -> Option<IoFormat> {
        let assigned = self.assigned_formats();
        let has_known_end = |id: tree::SymbolId| {
            let array = &self.env.program[id];
            self.env.program.is_declared_contiguous(array)
                && array.as_object().is_some_and(|it| !it.shape.is_assumed_size())
        };
        let is_element = matches!(expr.as_designator().and_then(|it| it.parts.last()), Some(tree::Part::Subscripts(_)))
            && self.env.program.last_symbol(&expr).is_some_and(has_known_end);
        match (expr.ty, expr.as_constant()) {
            (Type::Error, _) => None,
            (Type::Character(1), Some(constant)) => {
                let codes = constant.elements.iter().flat_map(|element| match element {
                    Scalar::Character(codes) => &codes[..],
                    _ => &[],
                });
                let text: Vec<u8> = codes.map(|&code| code as u8).collect();
                Some(IoFormat::Text(self.checked_format(&text, 0, |_| expr.span)))
            }
            (Type::Character(1), None) => Some(IoFormat::Expr(expr)),
            (Type::Integer(_), None)
                if expr.rank == 0 && self.env.program.is_variable(&expr) && !assigned.is_empty() =>
            {
                let has_expressions = |label| self.execution.formats.get(label).is_some_and(|it| !it.1.is_empty());
                if assigned.iter().any(has_expressions) {
                    self.env
                        .report(Diagnostic::not_yet_implemented(expr.span, "an assigned format that has expressions"));
                    return None;
                }
                let text = |label: Label| Some((label, self.execution.formats.get(&label)?.0.clone()));
                Some(IoFormat::Assigned(expr, assigned.into_iter().filter_map(text).collect()))
            }
            (Type::Integer(_) | Type::Real(_) | Type::Complex(_) | Type::Logical(_), _)
                if expr.rank > 0 || is_element =>
            {
                let message = "a format in an array that is not of character type is not standard";
                self.env.report(Diagnostic::portability("hollerith-format", expr.span, message));
                Some(IoFormat::Expr(expr))
            }
            _ => self.io_error(
                expr.span,
                "a format must be '*', a label, a default character expression or a variable that was assigned a label",
            ),
        }
    }

    /// Warns of what is sure to fail at run time, as far as the format and the list can be followed in step.
    pub(super) fn check_format_use(&mut self, statement: &IoStmt, has_label: bool, span: Span) {
        let IoFormat::Text(text) = &statement.format else { return };
        let Ok(format) = format::parse(text) else { return };
        let is_plain =
            |item: &&Item| !matches!(item, Item::Group { .. } | Item::EndUnlimited { .. } | Item::Defined { .. });
        let edits = format.items.iter().take_while(is_plain).filter_map(|item| match *item {
            Item::Data { repeat, edit } => Some(std::iter::repeat_n(edit, repeat as usize)),
            _ => None,
        });
        let scalars = statement.items.iter().map_while(|item| match item {
            ListItem::Single(item) if item.rank == 0 && item.ty.kind().is_some() => Some(item),
            _ => None,
        });
        let parts =
            scalars.flat_map(|item| std::iter::repeat_n(item, 1 + matches!(item.ty, Type::Complex(_)) as usize));
        for (edit, item) in edits.flatten().zip(parts) {
            let kind = edit.kind;
            let (span, message) = if !suits(kind, item.ty) {
                (
                    item.span,
                    format!(
                        "the {kind:?} edit descriptor cannot transfer this {} item",
                        describe_type(self.env.program, item.ty)
                    ),
                )
            } else if statement.action == Action::Read && (kind == EditKind::AT || edit.width == Some(0)) {
                let message = format!("the {kind:?} edit descriptor needs a positive width for input");
                if !has_label && edit.width == Some(0) {
                    return self.env.error_unless_legacy(span, message);
                }
                (span, message)
            } else {
                continue;
            };
            return self.env.report(Diagnostic::warning("format-mismatch", span, message));
        }
    }

    /// None if the expression is not the name of a group.
    fn namelist_format(&mut self, action: Action, expr: &ast::Expr) -> Option<IoFormat> {
        let ast::ExprKind::Reference(ast::Reference { name, parts }) = &expr.kind else { return None };
        let group = self.env.find(name.as_str()).filter(|_| parts.is_empty())?;
        let SymbolKind::Namelist(members) = self.env.program[group].kind.clone() else { return None };
        self.resolver().lookup(name);
        let mut objects = Vec::new();
        for (member, symbol) in members {
            let object = self.exprs().symbol_expr(symbol, expr.span);
            if !object.is_error() && (action == Action::Write || self.exprs().check_definable(&object)) {
                objects.push((member, object));
            }
        }
        Some(IoFormat::Namelist(self.env.program[group].name.clone(), objects))
    }
}
