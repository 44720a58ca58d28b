//! Expressions, in whichever form their user needs.

mod character;
mod conditional;
mod designator;
mod logical;
mod operator;
mod structure;

pub(crate) use character::concatenated_operands;
pub(crate) use designator::Designated;
use ir::Value;
use tree::{ASSUMED_RANK, Attributes, Base, BinaryOp, Expr, ExprKind, Type};

use crate::Lower;
use crate::array::ArrayValue;
use crate::call::Returned;
use crate::value::{ElementType, Handle, Place, Scalar, stored_type};

impl Lower<'_> {
    /// A scalar expression. A variable is not read yet.
    pub fn scalar(&mut self, expr: &Expr) -> Scalar {
        match &expr.kind {
            ExprKind::Constant(constant) => self.scalar_constant(constant),
            ExprKind::Designator(_) | ExprKind::Null => Scalar::Memory(self.place(expr)),
            ExprKind::Parentheses(operand) => {
                let value = self.scalar(operand);
                self.parenthesized(expr.ty, &value)
            }
            ExprKind::Convert(operand) => {
                let value = self.scalar(operand);
                self.convert(expr.ty, &value)
            }
            ExprKind::Unary(op, operand) => {
                let value = self.number(operand);
                Scalar::Number(self.unary(*op, value))
            }
            ExprKind::Binary(BinaryOp::Concatenate, ..) => Scalar::Memory(self.concatenation(expr)),
            ExprKind::Binary(BinaryOp::Divide, left, right) if operator::is_real_valued(right) => {
                let (a, b) = (self.scalar_now(left), self.scalar_now(right));
                self.divide_by_real(&a, &b)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                self.scalar_connective(*op, left, right)
            }
            ExprKind::Binary(op, left, right) => {
                let (a, b) = (self.scalar_now(left), self.scalar_now(right));
                self.binary(*op, left.ty, &a, &b)
            }
            ExprKind::Call(call) => {
                let result = self.function_reference(call);
                self.returned_scalar(result)
            }
            ExprKind::Intrinsic(call) => self.referencing_intrinsic(call, |lower| lower.intrinsic_scalar(call, expr)),
            ExprKind::StructureConstructor(values) => Scalar::Memory(self.structure_constructor(expr.ty, values)),
            ExprKind::Conditional(parts) => self.conditional(expr, parts).element(self, &[]),
            ExprKind::LengthParameter(entity, index) => {
                let value = self.length_parameter(entity.as_deref(), *index);
                Scalar::Number(self.convert_number(crate::value::number_type(expr.ty), value))
            }
            ExprKind::ArrayConstructor(_) | ExprKind::Error => unreachable!("not a valid scalar expression"),
        }
    }

    /// A scalar expression, read at once if it is a number.
    pub fn scalar_now(&mut self, expr: &Expr) -> Scalar {
        let scalar = self.scalar(expr);
        if stored_type(expr.ty).is_some() { Scalar::Number(self.load(&scalar)) } else { scalar }
    }

    /// A numeric scalar expression, or a logical one as a `Bool`.
    pub fn number(&mut self, expr: &Expr) -> Value {
        let scalar = self.scalar(expr);
        self.load(&scalar)
    }

    /// An integer scalar expression as an `I64`.
    pub fn index(&mut self, expr: &Expr) -> Value {
        let outer = std::mem::replace(&mut self.frame.in_subscript, true);
        let value = self.number(expr);
        self.frame.in_subscript = outer;
        self.convert_number(ir::Type::I64, value)
    }

    /// An expression of any rank but an assumed one. Its scalar parts and function references are evaluated now, and
    /// its elements later. The elements of a variable are [`Scalar::Memory`], even with vector subscripts.
    pub fn array(&mut self, expr: &Expr) -> ArrayValue {
        if expr.rank == 0 {
            let scalar = self.scalar_now(expr);
            return ArrayValue::scalar(ElementType::plain(expr.ty), scalar);
        }
        let ty = expr.ty;
        match &expr.kind {
            ExprKind::Constant(constant) => ArrayValue::in_memory(self.constant_place(constant)),
            ExprKind::Null => ArrayValue::in_memory(self.place(expr)),
            ExprKind::Designator(designator) => match self.reference_to(designator) {
                Designated::Scattered(array) => array,
                designated => ArrayValue::in_memory(self.designated_place(designated)),
            },
            ExprKind::Parentheses(operand) => {
                let operand = self.array(operand);
                self.elemental(operand.ty, vec![operand], move |lower, x| match stored_type(ty) {
                    Some(_) => lower.parenthesized(ty, &x[0]),
                    None => x[0].clone(),
                })
            }
            ExprKind::Convert(operand) => {
                let operand = self.array(operand);
                let element = ElementType { base: ty, ..operand.ty };
                self.elemental(element, vec![operand], move |lower, x| lower.convert(ty, &x[0]))
            }
            &ExprKind::Unary(op, ref operand) => {
                let operand = self.array(operand);
                self.elemental(operand.ty, vec![operand], move |lower, x| {
                    let value = lower.load(&x[0]);
                    Scalar::Number(lower.unary(op, value))
                })
            }
            ExprKind::Binary(BinaryOp::Divide, left, right) if operator::is_real_valued(right) => {
                let operands = vec![self.array(left), self.array(right)];
                self.elemental(ElementType::plain(ty), operands, |lower, x| lower.divide_by_real(&x[0], &x[1]))
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                self.array_connective(*op, ty, left, right)
            }
            &ExprKind::Binary(op, ref left, ref right) => {
                let (operand_type, a, b) = (left.ty, self.array(left), self.array(right));
                let length = (op == BinaryOp::Concatenate).then(|| a.ty.length.zip(b.ty.length)).flatten();
                let element = ElementType { length: length.map(|(a, b)| self.b.add(a, b)), ..ElementType::plain(ty) };
                self.elemental(element, vec![a, b], move |lower, x| lower.binary(op, operand_type, &x[0], &x[1]))
            }
            ExprKind::Call(call) if self.is_elemental_reference(call) => self.elemental_function(call),
            ExprKind::Call(call) => {
                let result = self.function_reference(call);
                let place = self.returned_scalar(result).place().clone();
                ArrayValue::in_memory(self.rebased(place))
            }
            ExprKind::Intrinsic(call) => self.referencing_intrinsic(call, |lower| lower.intrinsic_array(call, expr)),
            ExprKind::ArrayConstructor(constructor) => ArrayValue::in_memory(self.array_constructor(expr, constructor)),
            ExprKind::Conditional(parts) => self.conditional(expr, parts),
            ExprKind::StructureConstructor(_) | ExprKind::LengthParameter(..) | ExprKind::Error => {
                unreachable!("not a valid array expression")
            }
        }
    }

    /// Like [`Lower::array`], but a scalar variable is not read, so it may be absent, undefined or about to be defined.
    pub fn array_unread(&mut self, expr: &Expr) -> ArrayValue {
        if expr.rank == 0 || expr.rank == ASSUMED_RANK {
            ArrayValue::in_memory(self.place(expr))
        } else {
            self.array(expr)
        }
    }

    /// An expression of any rank in memory: a variable where it is, unread, and a value in a temporary. A variable
    /// with a vector subscript counts as a value.
    pub fn place(&mut self, expr: &Expr) -> Place {
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant_place(constant),
            ExprKind::Designator(designator) => {
                let designated = self.reference_to(designator);
                self.designated_place(designated)
            }
            ExprKind::Null => {
                let (zero, null) = (self.b.i64(0), self.b.null());
                let ty = self.element_type(expr.ty, expr.ty.is_character().then_some(zero));
                self.contiguous_at(ty, null, &vec![zero; if expr.rank == ASSUMED_RANK { 0 } else { expr.rank }])
            }
            _ if expr.rank == 0 => {
                let scalar = self.scalar(expr);
                self.spill(expr.ty, scalar)
            }
            _ => {
                let array = self.array(expr);
                let place = self.materialize(&array);
                self.rebased(place)
            }
        }
    }

    /// The handle of a whole pointer or allocatable, or of the result of a function that is one. For anything else it
    /// gives none, and evaluates nothing.
    pub fn handle(&mut self, expr: &Expr) -> Option<Handle> {
        if !self.is_handle(expr) {
            return None;
        }
        match &expr.kind {
            ExprKind::Designator(designator) => match self.designate(designator) {
                Designated::Handle(handle) => Some(handle),
                _ => None,
            },
            ExprKind::Call(call) => match self.function_reference(call) {
                Returned::Handle(handle) => Some(handle),
                _ => None,
            },
            _ => None,
        }
    }

    /// The pointer or allocatable data object that an expression is as a whole.
    pub fn handle_symbol(&self, expr: &Expr) -> Option<&tree::Symbol> {
        let symbol = match &expr.kind {
            ExprKind::Designator(designator) => designator.whole_symbol(),
            ExprKind::Call(call) => self.program[call.characteristics].result,
            _ => None,
        };
        symbol
            .map(|id| &self.program[id])
            .filter(|symbol| symbol.is_allocatable_or_pointer() && symbol.as_object().is_some())
    }

    pub fn is_handle(&self, expr: &Expr) -> bool {
        self.handle_symbol(expr).is_some()
    }

    /// Whether an expression stands for storage of the program's, rather than for a value.
    pub fn is_variable(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Designator(designator) => matches!(designator.base, Base::Symbol(_)),
            _ => self.handle_symbol(expr).is_some_and(|result| result.has(Attributes::POINTER)),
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

    /// A `Bool`, which is true for what cannot be absent.
    pub fn is_present(&mut self, presence: Option<Value>) -> Value {
        presence.unwrap_or_else(|| self.b.bool(true))
    }

    /// An actual argument for an optional dummy argument, unread, with a `Bool` that says whether it is present if it
    /// might not be: an optional dummy argument, or a pointer or an allocatable, which is absent if it has no data.
    pub fn optional_argument(&mut self, expr: &Expr) -> (ArrayValue, Option<Value>) {
        let presence = self.dummy_presence(expr);
        let Some(mut handle) = self.handle(expr) else {
            let array = if presence.is_some() {
                self.inquiring(|lower| lower.array_unread(expr))
            } else {
                self.array_unread(expr)
            };
            return (array, presence);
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

    fn parenthesized(&mut self, ty: Type, value: &Scalar) -> Scalar {
        match (ty, value) {
            (Type::Real(_) | Type::Complex(_), _) => {
                let value = self.load(value);
                Scalar::Number(self.b.unary(ir::UnaryOp::Parentheses, value))
            }
            (Type::Integer(_) | Type::Logical(_), _) => Scalar::Number(self.load(value)),
            _ => Scalar::Memory(self.copy_of(&ArrayValue::in_memory(value.place().clone()))),
        }
    }
}
