//! Folding: the values of expressions at compile time, in the target's arithmetic.

pub mod bytes;
mod constructor;
mod conversion;
mod designator;
pub(crate) mod intrinsic;
pub mod literal;
mod operator;
mod real;
pub mod reference;
mod substitution;
pub mod text;
mod unsigned;

pub use constructor::default_value;
pub use conversion::is_convertible;
pub use conversion::{convert, convert_constant};
pub use operator::compare;
pub use real::Float;
pub use real::Model;
use source::{Diagnostic, Diagnostics, Span};
pub use substitution::{specification_value, substitute, with_parameters};
use tree::shape;

use tree::{Constant, Expr, ExprKind, Kind, Program, Scalar, Type};

/// An array with more elements is left to be computed at run time, unless it has to be constant.
const WORTHWHILE_SIZE: i64 = 1 << 16;

/// As many values of mathematical functions take about a tenth of a second.
const WORTHWHILE_EVALUATIONS: usize = 2048;

/// The most elements that a constant may have, and the most characters in one.
const SIZE_LIMIT: i64 = 1 << 24;

/// The kinds that options may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultKinds {
    pub integer: Kind,
    pub real: Kind,
    pub double: Kind,
    pub logical: Kind,
    /// Of the results of SIZE, LEN and the like.
    pub size: Kind,
    pub conventions: Conventions,
}

/// What else options may change in the meaning of a declaration. A module keeps those under which it was compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// The kinds that stand for `integer(4)`, `real(4)` and `real(8)`.
    pub integer_4: Option<Kind>,
    pub real_4: Option<Kind>,
    pub real_8: Option<Kind>,
    pub short_enums: bool,
    pub unaligned_commons: bool,
    /// Functions return their results as f2c's do.
    pub f2c: bool,
    /// UNSIGNED is a type, and has its intrinsics.
    pub unsigned: bool,
}

impl Conventions {
    /// The type that stands for one whose kind is written out.
    pub fn promoted(self, ty: Type) -> Type {
        let real = |kind| match kind {
            4 => self.real_4.unwrap_or(kind),
            8 => self.real_8.unwrap_or(kind),
            _ => kind,
        };
        match ty {
            Type::Integer(4) => Type::Integer(self.integer_4.unwrap_or(4)),
            Type::Real(kind) => Type::Real(real(kind)),
            Type::Complex(kind) => Type::Complex(real(kind)),
            _ => ty,
        }
    }
}

impl Default for DefaultKinds {
    fn default() -> DefaultKinds {
        DefaultKinds { integer: 4, real: 4, double: 8, logical: 4, size: 4, conventions: Conventions::default() }
    }
}

pub struct Context<'a> {
    pub program: &'a Program,
    pub kinds: DefaultKinds,
    pub diagnostics: &'a mut Diagnostics,
    /// The results of COMPILER_OPTIONS and COMPILER_VERSION.
    pub(crate) command_line: &'a str,
    pub(crate) compiler_version: &'a str,
    /// Whether the expression has to be constant.
    is_required: bool,
    error_count: usize,
    evaluation_count: usize,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program, kinds: DefaultKinds, diagnostics: &'a mut Diagnostics) -> Context<'a> {
        Context {
            program,
            kinds,
            diagnostics,
            command_line: "",
            compiler_version: "",
            is_required: false,
            error_count: 0,
            evaluation_count: 0,
        }
    }

    pub fn with_compiler(self, command_line: &'a str, compiler_version: &'a str) -> Context<'a> {
        Context { command_line, compiler_version, ..self }
    }

    /// Says a thing once, however many elements or iterations give cause.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if !self.diagnostics.as_slice().iter().rev().take(16).any(|earlier| *earlier == diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn error<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.error_count += 1;
        self.report(Diagnostic::error(span, message));
        None
    }

    fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::warning("folding-exception", span, message));
    }

    /// The number of elements of a result, if that is to be built.
    fn allow_size(&mut self, extents: &[i64], span: Span) -> Option<usize> {
        let size = extents.iter().fold(1_i64, |size, &extent| size.saturating_mul(extent));
        match self.is_required {
            false if size > WORTHWHILE_SIZE => None,
            true if size > SIZE_LIMIT => self.too_large(span),
            _ => Some(size as usize),
        }
    }

    /// Whether one more value of a mathematical function is to be computed.
    fn allow_evaluation(&mut self) -> Option<()> {
        self.evaluation_count += 1;
        (self.is_required || self.evaluation_count <= WORTHWHILE_EVALUATIONS).then_some(())
    }

    fn too_large<T>(&mut self, span: Span) -> Option<T> {
        self.error(span, format!("a constant may have at most {SIZE_LIMIT} elements or characters"))
    }
}

/// Folds one node, whose operands are already folded. What cannot be folded comes back as it is.
pub fn fold(context: &mut Context, expr: Expr) -> Expr {
    let errors = context.error_count;
    let ty = expr.ty;
    let span = expr.span;
    let value = match &expr.kind {
        ExprKind::Designator(designator) => designator::value(context, designator, span),
        ExprKind::Parentheses(operand) => operand.as_constant().map(Constant::with_unit_bounds),
        ExprKind::Convert(operand) => {
            operand.as_constant().and_then(|value| conversion::value(context, value, ty, span))
        }
        ExprKind::Unary(op, operand) => operator::unary(context, *op, operand, span),
        ExprKind::Binary(op, left, right) => operator::binary(context, *op, left, right, ty, span),
        ExprKind::Intrinsic(call) => {
            let value = intrinsic::value(context, crate::reference::row_of(call.id), &call.args, ty, expr.rank, span);
            value.map(|value| with_parameters_of(value, &call.args))
        }
        ExprKind::ArrayConstructor(array) => constructor::array(context, array, ty, span),
        ExprKind::StructureConstructor(values) => constructor::structure(context, values, ty, span),
        ExprKind::Conditional(parts) => parts[0]
            .as_constant()
            .and_then(|condition| condition.as_scalar()?.as_logical())
            .and_then(|condition| parts[if condition { 1 } else { 2 }].as_constant())
            .map(Constant::with_unit_bounds),
        ExprKind::LengthParameter(Some(entity), index) => shape::length_parameter(context.program, entity, *index)
            .map(|value| Constant::scalar(ty, Scalar::Integer(value.into()))),
        _ => None,
    };
    match value {
        _ if context.error_count > errors => Expr::error(span),
        Some(value) => Expr::constant(value, span),
        None => expr,
    }
}

/// A function that rearranges structures gives them the length parameters that they had.
fn with_parameters_of(mut result: Constant, arguments: &[Option<Expr>]) -> Constant {
    let mut constants = arguments.iter().flatten().filter_map(Expr::as_constant);
    if let Some(source) = constants.find(|it| it.ty == result.ty).filter(|_| result.parameters.is_empty()) {
        result.parameters = source.parameters.clone();
    }
    result
}

/// The value of an expression that must be constant, or an error that starts with `what`.
pub fn require(context: &mut Context, expr: &Expr, what: &str) -> Option<Constant> {
    if let Some(value) = expr.as_constant() {
        return Some(value.clone());
    }
    let was_required = std::mem::replace(&mut context.is_required, true);
    let folded = substitute(context, expr, &[]);
    context.is_required = was_required;
    match folded.kind {
        ExprKind::Constant(value) => Some(value),
        _ if folded.ty == Type::Error => None,
        _ => context.error(expr.span, format!("{what} must be a constant expression")),
    }
}
