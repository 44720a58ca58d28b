//! Expressions. The tree keeps the parentheses that were written, so none are added.

use super::Writer;
use crate::ast::{Argument, ArgumentValue, BinaryOp, Expr, ExprKind, KindParam, Label, ListItem, LoopBounds, Part};
use crate::ast::{Reference, UnaryOp};

fn rule(expr: &ExprKind) -> &'static str {
    match expr {
        ExprKind::Integer { .. } => "IntLiteralConstant",
        ExprKind::Unsigned { .. } => "UnsignedLiteralConstant",
        ExprKind::Real { .. } => "RealLiteralConstant",
        ExprKind::Complex(..) => "ComplexLiteralConstant",
        ExprKind::Logical { .. } => "LogicalLiteralConstant",
        ExprKind::Character { .. } => "CharLiteralConstant",
        ExprKind::Hollerith(_) => "HollerithLiteralConstant",
        ExprKind::Boz { .. } => "BOZLiteralConstant",
        ExprKind::Reference(reference) if reference.parts.is_empty() => "Designator",
        ExprKind::Reference(_) => "DesignatorOrFunctionReference",
        ExprKind::LiteralSubstring { .. } => "Substring",
        ExprKind::LiteralInquiry { .. } => "TypeParamInquiry",
        ExprKind::ArrayConstructor { .. } => "ArrayConstructor",
        ExprKind::Sequence(_) => "Triplet",
        ExprKind::Parentheses(_) => "Parentheses",
        ExprKind::Unary(UnaryOp::Plus, _) => "UnaryPlus",
        ExprKind::Unary(UnaryOp::Negate, _) => "Negate",
        ExprKind::Unary(UnaryOp::Not, _) => "NOT",
        ExprKind::Binary(op, ..) => match op {
            BinaryOp::Power => "Power",
            BinaryOp::Multiply => "Multiply",
            BinaryOp::Divide => "Divide",
            BinaryOp::Add => "Add",
            BinaryOp::Subtract => "Subtract",
            BinaryOp::Concat => "Concat",
            BinaryOp::Eq => "EQ",
            BinaryOp::Ne => "NE",
            BinaryOp::Lt => "LT",
            BinaryOp::Le => "LE",
            BinaryOp::Gt => "GT",
            BinaryOp::Ge => "GE",
            BinaryOp::And => "AND",
            BinaryOp::Or => "OR",
            BinaryOp::Eqv => "EQV",
            BinaryOp::Neqv => "NEQV",
        },
        ExprKind::DefinedUnary(..) => "DefinedUnary",
        ExprKind::DefinedBinary(..) => "DefinedBinary",
        ExprKind::Conditional { .. } => "ConditionalExpr",
        ExprKind::Nil => "Nil",
    }
}

impl Writer {
    pub(super) fn expr(&mut self, expr: &Expr) {
        self.node(rule(&expr.kind), |writer| writer.analysed_or(expr.span, |it| it.expr_text(&expr.kind)));
    }

    pub(super) fn parenthesized_expr(&mut self, expr: &Expr) -> &mut Self {
        self.parenthesized(|writer| writer.expr(expr))
    }

    fn expr_text(&mut self, expr: &ExprKind) {
        match expr {
            ExprKind::Integer { digits: text, kind } | ExprKind::Real { text, kind } => {
                self.put(text).prefixed("_", kind.as_ref(), Self::kind_param);
            }
            ExprKind::Unsigned { digits, kind } => {
                self.put(digits).put("U").prefixed("_", kind.as_ref(), Self::kind_param);
            }
            ExprKind::Logical { value, kind } => {
                self.put(if *value { ".true." } else { ".false." }).prefixed("_", kind.as_ref(), Self::kind_param);
            }
            ExprKind::Complex(real, imaginary) => self.parenthesized_list([&**real, imaginary], Self::expr),
            ExprKind::Character { bytes, kind } => self.character(bytes, kind.as_ref()),
            ExprKind::Hollerith(bytes) => self.put(bytes.len()).put("H").text.extend_from_slice(bytes),
            ExprKind::Boz { radix, digits } => {
                let letter = match radix {
                    2 => 'B',
                    8 => 'O',
                    _ => 'Z',
                };
                self.put(format_args!("{letter}'{digits}'"));
            }
            ExprKind::Reference(reference) => self.reference(reference),
            ExprKind::LiteralSubstring { literal, lower, upper } => {
                self.expr(literal);
                self.parenthesized(|writer| writer.range(lower.as_deref(), upper.as_deref()));
            }
            ExprKind::LiteralInquiry { literal, parameter } => {
                self.expr(literal);
                self.put("%").name(parameter);
            }
            ExprKind::ArrayConstructor { type_spec, items } => {
                self.put("[").leading_type_spec(type_spec.as_deref());
                self.list(items, Self::list_item);
                self.put("]");
            }
            ExprKind::Sequence(limits) => {
                self.expr(&limits.0);
                self.put(":").expr(&limits.1);
                self.prefixed(":", limits.2.as_ref(), Self::expr);
            }
            ExprKind::Parentheses(inner) => _ = self.parenthesized_expr(inner),
            ExprKind::Unary(UnaryOp::Not, operand) => self.put(".not. ").expr(operand),
            ExprKind::Unary(op, operand) => self.put(op.spelling()).expr(operand),
            ExprKind::Binary(op, left, right) => {
                self.expr(left);
                self.spaced(" ").put(op.spelling()).spaced(" ").expr(right);
            }
            ExprKind::DefinedUnary(name, operand) => self.put(format_args!(".{name}. ")).expr(operand),
            ExprKind::DefinedBinary(name, left, right) => {
                self.expr(left);
                self.put(format_args!(" .{name}. ")).expr(right);
            }
            ExprKind::Conditional { branches, otherwise } => {
                self.parenthesized(|writer| {
                    for (condition, value) in branches {
                        writer.expr(condition);
                        writer.put(" ? ").expr(value);
                        writer.put(" : ");
                    }
                    writer.expr(otherwise);
                });
            }
            ExprKind::Nil => _ = self.put(".nil."),
        }
    }

    fn kind_param(&mut self, kind: &KindParam) {
        match kind {
            KindParam::Number(value, _) => self.put(value),
            KindParam::Name(name) => self.put(name),
        };
    }

    /// A line feed, which only an escape can have put there, cannot be written between quotes.
    fn character(&mut self, bytes: &[u8], kind: Option<&KindParam>) {
        let has_line_feed = bytes.contains(&b'\n');
        self.put(if has_line_feed { "(" } else { "" });
        for (index, piece) in bytes.split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                self.put(" // ACHAR(10").prefixed(", ", kind, Self::kind_param);
                self.put(") // ");
            }
            self.suffixed(kind, "_", Self::kind_param);
            self.put('"');
            self.text.extend(piece.iter().flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == b'"'))));
            self.put('"');
        }
        self.put(if has_line_feed { ")" } else { "" });
    }

    pub(super) fn range(&mut self, lower: Option<&Expr>, upper: Option<&Expr>) {
        self.prefixed("", lower, Self::expr);
        self.put(":").prefixed("", upper, Self::expr);
    }

    pub(super) fn reference(&mut self, reference: &Reference) {
        self.name(&reference.name);
        for part in &reference.parts {
            match part {
                Part::Component(name) => self.node("StructureComponent", |writer| writer.put("%").name(name)),
                Part::Arguments(arguments, _) => self.node("Arguments", |writer| writer.arguments(arguments)),
                Part::ImageSelector(arguments, _) => self.node("ImageSelector", |writer| {
                    writer.put("[").list(arguments, Self::argument);
                    writer.put("]");
                }),
            }
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[Argument]) {
        self.parenthesized_list(arguments, Self::argument);
    }

    pub(super) fn argument(&mut self, argument: &Argument) {
        self.suffixed(argument.keyword.as_ref(), "=", |writer, keyword| writer.leaf("Keyword", keyword));
        self.argument_value(&argument.value);
    }

    pub(super) fn argument_value(&mut self, value: &ArgumentValue) {
        match value {
            ArgumentValue::Expr(expr) => self.expr(expr),
            ArgumentValue::Triplet(triplet) => self.node("SubscriptTriplet", |writer| {
                writer.range(triplet.lower.as_ref(), triplet.upper.as_ref());
                writer.prefixed(":", triplet.stride.as_ref(), Self::expr);
            }),
            ArgumentValue::Multiple(value) => {
                self.node("MultipleSubscript", |writer| writer.put("@").argument_value(value))
            }
            ArgumentValue::Star => self.leaf("Star", "*"),
            ArgumentValue::ToStar(lower) => self.suffixed(Some(lower), ":*", Self::expr),
            ArgumentValue::Label(label) => self.node("AltReturnSpec", |writer| writer.put("*").label(label)),
            ArgumentValue::PercentVal(expr) => {
                self.node("PercentVal", |it| _ = it.put("%VAL").parenthesized_expr(expr))
            }
            ArgumentValue::PercentRef(expr) => {
                self.node("PercentRef", |it| _ = it.put("%REF").parenthesized_expr(expr))
            }
        }
    }

    pub(super) fn label(&mut self, label: &Label) {
        self.leaf("Label", label.value);
    }

    pub(super) fn list_item(&mut self, item: &ListItem) {
        match item {
            ListItem::Expr(expr) => self.expr(expr),
            ListItem::ImpliedDo(implied) => self.node("ImpliedDo", |writer| {
                writer.put("(").list(&implied.items, Self::list_item);
                writer.put(", ").leading_type_spec(implied.type_spec.as_ref());
                writer.loop_bounds(&implied.bounds, ", ");
                writer.put(")");
            }),
        }
    }

    pub(super) fn loop_bounds(&mut self, bounds: &LoopBounds, separator: &str) {
        self.node("LoopBounds", |writer| {
            writer.name(&bounds.variable);
            writer.spaced(" = ").expr(&bounds.start);
            std::iter::once(&bounds.end).chain(&bounds.step).for_each(|it| writer.spaced(separator).expr(it));
        });
    }
}
