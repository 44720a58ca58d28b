//! Expressions, in whichever form their user needs.

use ir::Value;
use tree::{ASSUMED_RANK, Attributes, Base, BinaryOp, Expr, ExprKind, Type};

use super::designator::Designated;
use super::{Context, Evaluator};
use crate::emit::Control;
use crate::memory::{ElementType, Handle, Place, Scalar};
use crate::query::{self, concatenated_operands, number_type, stored_type};
use crate::value::{ArrayValue, Returned};

/// Whether a complex expression is known to have no imaginary part.
fn is_real_valued(expr: &Expr) -> bool {
    matches!(expr.ty, Type::Complex(_))
        && match &expr.kind {
            ExprKind::Convert(operand) => !matches!(operand.ty, Type::Complex(_)),
            ExprKind::Constant(constant) => {
                matches!(&*constant.elements, [tree::Scalar::Complex(_, tree::Real(0))])
            }
            _ => false,
        }
}

impl Evaluator<'_> {
    /// A scalar expression. A variable is not read yet.
    pub fn scalar(&mut self, expr: &Expr) -> Scalar {
        self.scalar_in(expr, Context::Ordinary)
    }

    pub fn scalar_in(&mut self, expr: &Expr, context: Context) -> Scalar {
        match &expr.kind {
            ExprKind::Constant(constant) => self.scalar_constant(constant),
            ExprKind::Designator(_) | ExprKind::Null(_) => Scalar::Memory(self.place_in(expr, context)),
            ExprKind::Parentheses(operand) => {
                let value = self.scalar_in(operand, context);
                // The structure that a function returns is a value already, which nothing else can change.
                let is_result = matches!(operand.kind, ExprKind::Call(_)) && !self.program.is_variable(operand);
                if is_result && matches!(expr.ty, Type::Derived(_)) {
                    value
                } else {
                    self.parenthesized(expr.ty, &value)
                }
            }
            ExprKind::Convert(operand) => {
                let value = self.scalar_in(operand, context);
                self.convert(operand.ty, expr.ty, &value)
            }
            ExprKind::Unary(op, operand) => {
                let value = self.number_in(operand, context);
                Scalar::Number(self.unary_operation(*op, expr.ty, value))
            }
            ExprKind::Binary(BinaryOp::Concatenate, ..) => Scalar::Memory(self.concatenation(expr, context)),
            ExprKind::Binary(BinaryOp::Divide, left, right) if is_real_valued(right) => {
                let a = self.scalar_now_in(left, context);
                let b = self.scalar_now_in(right, context);
                self.divide_by_real(&a, &b)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                self.scalar_connective(*op, left, right, context)
            }
            ExprKind::Binary(BinaryOp::Multiply, left, right)
                if context == Context::Subscript && matches!(expr.ty, Type::Integer(_)) =>
            {
                let a = self.number_in(left, context);
                let b = self.number_in(right, context);
                Scalar::Number(self.index_product(a, b))
            }
            ExprKind::Binary(op, left, right) => {
                let a = self.scalar_now_in(left, context);
                let b = self.scalar_now_in(right, context);
                self.binary(*op, left.ty, &a, &b)
            }
            ExprKind::Call(call) => {
                let result = self.function_reference(call);
                self.returned_scalar(result)
            }
            ExprKind::Intrinsic(call) => self.intrinsic_function(call, expr, context).element(self, &[]),
            ExprKind::StructureConstructor(values) => Scalar::Memory(self.structure_constructor(expr.ty, values)),
            ExprKind::Conditional(parts) => self.conditional(expr, parts, context).element(self, &[]),
            ExprKind::LengthParameter(entity, index) => {
                let value = self.length_parameter(entity.as_deref(), *index);
                Scalar::Number(self.convert_number(number_type(expr.ty), value))
            }
            ExprKind::ArrayConstructor(_) | ExprKind::Error => unreachable!("not a valid scalar expression"),
        }
    }

    /// A scalar expression, read at once if it is a number.
    pub fn scalar_now(&mut self, expr: &Expr) -> Scalar {
        self.scalar_now_in(expr, Context::Ordinary)
    }

    pub fn scalar_now_in(&mut self, expr: &Expr, context: Context) -> Scalar {
        match stored_type(expr.ty) {
            Some(_) => Scalar::Number(self.number_in(expr, context)),
            None => self.scalar_in(expr, context),
        }
    }

    /// A numeric scalar expression, or a logical one as a `Bool`.
    pub fn number(&mut self, expr: &Expr) -> Value {
        self.number_in(expr, Context::Ordinary)
    }

    pub(super) fn number_in(&mut self, expr: &Expr, context: Context) -> Value {
        let context =
            if self.program.is_coindexed(expr) && context != Context::Inquiry { Context::Assigned } else { context };
        let scalar = self.scalar_in(expr, context);
        self.load(&scalar)
    }

    /// An integer scalar expression as an `I64`.
    pub fn index(&mut self, expr: &Expr) -> Value {
        let value = self.shared_element(expr).unwrap_or_else(|| self.number_in(expr, Context::Subscript));
        self.convert_number(ir::Type::I64, value)
    }

    /// An expression of any rank but an assumed one. Its scalar parts and function references are evaluated now, and
    /// its elements later. The elements of a variable are [`Scalar::Memory`], even with vector subscripts.
    pub fn array(&mut self, expr: &Expr) -> ArrayValue {
        self.array_in(expr, Context::Ordinary)
    }

    pub fn array_in(&mut self, expr: &Expr, context: Context) -> ArrayValue {
        if expr.rank == 0 {
            let scalar = self.scalar_now_in(expr, context);
            return ArrayValue::scalar(ElementType::plain(expr.ty), scalar);
        }
        let ty = expr.ty;
        match &expr.kind {
            ExprKind::Constant(constant) => ArrayValue::in_memory(self.constant_place(constant)),
            ExprKind::Null(_) => ArrayValue::in_memory(self.place_in(expr, context)),
            ExprKind::Designator(designator) => match self.reference_to(designator, context) {
                Designated::Scattered(array) => array,
                designated => ArrayValue::in_memory(self.designated_place(designated)),
            },
            ExprKind::Parentheses(operand) => {
                let operand = self.array_in(operand, context);
                self.elemental(operand.ty, vec![operand], move |lower, x| match stored_type(ty) {
                    Some(_) => lower.parenthesized(ty, &x[0]),
                    None => x[0].clone(),
                })
            }
            ExprKind::Convert(operand) => {
                let from = operand.ty;
                let operand = self.array_in(operand, context);
                let element = ElementType { base: ty, ..operand.ty };
                self.elemental(element, vec![operand], move |lower, x| lower.convert(from, ty, &x[0]))
            }
            &ExprKind::Unary(op, ref operand) => {
                let operand = self.array_in(operand, context);
                self.elemental(operand.ty, vec![operand], move |lower, x| {
                    let value = lower.load(&x[0]);
                    Scalar::Number(lower.unary_operation(op, ty, value))
                })
            }
            ExprKind::Binary(BinaryOp::Divide, left, right) if is_real_valued(right) => {
                let operands = vec![self.array_in(left, context), self.array_in(right, context)];
                self.elemental(ElementType::plain(ty), operands, |lower, x| lower.divide_by_real(&x[0], &x[1]))
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                self.array_connective(*op, ty, left, right, context)
            }
            &ExprKind::Binary(op, ref left, ref right) => {
                let operand_type = left.ty;
                let a = self.array_in(left, context);
                let b = self.array_in(right, context);
                let length = (op == BinaryOp::Concatenate).then(|| a.ty.length.zip(b.ty.length)).flatten();
                let element = ElementType { length: length.map(|(a, b)| self.b.add(a, b)), ..ElementType::plain(ty) };
                self.elemental(element, vec![a, b], move |lower, x| lower.binary(op, operand_type, &x[0], &x[1]))
            }
            ExprKind::Call(call) if query::is_elemental_reference(self.program, call) => {
                self.elemental_function(call, ty, context)
            }
            ExprKind::Call(call) => {
                let result = self.function_reference(call);
                let place = self.returned_scalar(result).place().clone();
                ArrayValue::in_memory(self.rebased(place))
            }
            ExprKind::Intrinsic(call) => self.intrinsic_function(call, expr, context),
            ExprKind::ArrayConstructor(constructor) => ArrayValue::in_memory(self.array_constructor(expr, constructor)),
            ExprKind::Conditional(parts) => self.conditional(expr, parts, context),
            ExprKind::StructureConstructor(_) | ExprKind::LengthParameter(..) | ExprKind::Error => {
                unreachable!("not a valid array expression")
            }
        }
    }

    /// Like `array`, but a scalar variable is not read, so it may be absent, undefined or about to be defined.
    pub fn array_unread(&mut self, expr: &Expr) -> ArrayValue {
        self.array_unread_in(expr, Context::Ordinary)
    }

    pub fn array_unread_in(&mut self, expr: &Expr, context: Context) -> ArrayValue {
        if expr.rank == 0 || expr.rank == ASSUMED_RANK {
            ArrayValue::in_memory(self.place_in(expr, context))
        } else {
            self.array_in(expr, context)
        }
    }

    /// An expression of any rank in memory: a variable where it is, unread, and a value in a temporary. A variable
    /// with a vector subscript counts as a value.
    pub fn place(&mut self, expr: &Expr) -> Place {
        self.place_in(expr, Context::Ordinary)
    }

    pub fn place_in(&mut self, expr: &Expr, context: Context) -> Place {
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant_place(constant),
            ExprKind::Designator(designator) => {
                let designated = self.reference_to(designator, context);
                self.designated_place(designated)
            }
            ExprKind::Null(mold) => {
                let zero = self.b.i64(0);
                let null = self.b.null();
                let mold = mold.as_ref().and_then(|mold| self.handle_in(mold, Context::Inquiry));
                let length = expr.ty.is_character().then(|| mold.and_then(|mold| mold.length).unwrap_or(zero));
                let parameters = mold.and_then(|mold| mold.parameters);
                let ty = ElementType { parameters, ..self.element_type(expr.ty, length) };
                self.contiguous_at(ty, null, &vec![zero; if expr.rank == ASSUMED_RANK { 0 } else { expr.rank }])
            }
            _ if expr.rank == 0 => {
                let scalar = self.scalar_in(expr, context);
                self.spill(expr.ty, scalar)
            }
            _ => {
                let array = self.array_in(expr, context);
                let place = self.materialize(&array);
                self.rebased(place)
            }
        }
    }

    /// The handle of a whole pointer or allocatable, or of the result of a function that is one. For anything else it
    /// gives none, and evaluates nothing.
    pub fn handle(&mut self, expr: &Expr) -> Option<Handle> {
        self.handle_in(expr, Context::Ordinary)
    }

    pub fn handle_in(&mut self, expr: &Expr, context: Context) -> Option<Handle> {
        if !query::is_handle(self.program, expr) {
            return None;
        }
        match &expr.kind {
            ExprKind::Designator(designator) => match self.designate(designator, context) {
                Designated::Handle(handle) => Some(handle),
                _ => None,
            },
            ExprKind::Call(call) => match self.function_reference(call) {
                Returned::Handle(handle) => Some(handle),
                _ => None,
            },
            ExprKind::Conditional(parts) => Some(self.chosen_pointer(expr, parts)),
            _ => None,
        }
    }

    /// For a whole optional dummy argument, whether it is present, as a `Bool`.
    pub fn dummy_presence(&mut self, expr: &Expr) -> Option<Value> {
        match expr.as_designator()? {
            tree::Designator { base: Base::Symbol(id), parts }
                if parts.is_empty() && self.program[*id].has(Attributes::OPTIONAL) =>
            {
                self.variable(*id).presence
            }
            _ => None,
        }
    }

    /// An actual argument for an optional dummy argument, unread, with a `Bool` that says whether it is present if it
    /// might not be: an optional dummy argument, or a pointer or an allocatable, which is absent if it has no data.
    pub fn optional_argument(&mut self, expr: &Expr) -> (ArrayValue, Option<Value>) {
        self.optional_argument_in(expr, Context::Ordinary)
    }

    pub(super) fn optional_argument_in(&mut self, expr: &Expr, context: Context) -> (ArrayValue, Option<Value>) {
        let presence = self.dummy_presence(expr);
        let Some(mut handle) = self.handle_in(expr, context) else {
            let context = if presence.is_some() { Context::Inquiry } else { context };
            return (self.array_unread_in(expr, context), presence);
        };
        if let Some(presence) = presence {
            let nothing = self.zeros();
            handle.address = self.b.select(presence, handle.address, nothing);
        }
        let place = self.dereference(&handle);
        let presence = self.b.is_nonzero(place.address);
        (ArrayValue::in_memory(place), Some(presence))
    }

    /// A logical scalar expression, with its temporaries already cleaned up, to branch on.
    pub fn condition(&mut self, expr: &Expr) -> Value {
        self.scoped(|lower| lower.number(expr))
    }

    /// A length as a declaration gives it, where a negative one means zero.
    pub fn character_length(&mut self, length: &Expr) -> Value {
        let length = self.scoped(|lower| lower.index(length));
        self.at_least_zero(length)
    }

    /// A whole chain of `//`, in one temporary.
    fn concatenation(&mut self, expr: &Expr, context: Context) -> Place {
        let operands: Vec<_> =
            concatenated_operands(expr).into_iter().map(|operand| self.place_in(operand, context)).collect();
        self.concatenate(&operands)
    }

    /// The bounds of an expression as LBOUND and SHAPE give them.
    pub fn bounds_of(&mut self, expr: &Expr, value: &ArrayValue) -> Vec<(Value, Value)> {
        match (&expr.kind, &value.place) {
            (ExprKind::Designator(_) | ExprKind::Constant(_), Some(place)) => {
                place.dims.iter().map(|dim| (self.lower_bound(dim), dim.extent)).collect()
            }
            // The conversion that assignment implies is no part of the expression.
            (ExprKind::Convert(whole), _) if tree::shape::whole_array(self.program, whole).is_some() => {
                let place = self.place(whole);
                self.bounds_of(whole, &ArrayValue::in_memory(place))
            }
            _ => value.shape.iter().map(|&extent| (self.b.i64(1), extent)).collect(),
        }
    }
}
