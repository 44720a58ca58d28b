//! The intrinsic procedures. [`table`] says how each is lowered, and each family has a file.
//!
//! Every function gives an [`ArrayValue`], whose shape is empty if the result is a scalar.

mod argument;
mod c_binding;
mod character;
mod coarray;
mod construction;
mod elemental;
mod ieee;
mod inquiry;
mod kinds;
mod location;
mod product;
mod rearrangement;
mod reduction;
mod scalar;
mod system;
mod table;
mod traversal;
mod unit;

pub(crate) use argument::number_or_default;
use ir::{Builder, MathFn, Value};
use tree::intrinsic::Intrinsic;
use tree::{Expr, ExprKind, IntrinsicCall, Type};

use crate::Lower;
use crate::array::ArrayValue;
use crate::value::{ElementType, Scalar, number_type};

enum Lowering {
    /// An elemental function that the IR has.
    Math(MathFn),
    /// An elemental function of numbers. It gets the type of the result, and the arguments that are given.
    Number(fn(&mut Builder, ir::Type, &[Value]) -> Value),
    Function(fn(&mut Lower, &Reference) -> ArrayValue),
    Subroutine(fn(&mut Lower, &Reference)),
    /// A GNU procedure that gives an integer: as a function its result, and as a subroutine its last argument.
    Status(fn(&mut Lower, &Reference) -> Value),
    /// A function or a subroutine of the runtime library that takes a descriptor for each argument.
    Described(abi::function::Function),
}

/// A reference to an intrinsic procedure.
struct Reference<'e> {
    id: Intrinsic,
    args: &'e [Option<Expr>],
    /// Of the result. `None` for a subroutine.
    ty: Type,
    rank: usize,
}

impl<'e> Reference<'e> {
    fn arg(&self, position: usize) -> &'e Expr {
        self.optional(position).expect("the argument is required")
    }

    fn optional(&self, position: usize) -> Option<&'e Expr> {
        self.args.get(position)?.as_ref()
    }

    /// As messages spell it.
    fn name(&self) -> String {
        self.id.name().to_ascii_uppercase()
    }

    fn element_type(&self) -> ElementType {
        ElementType::plain(self.ty)
    }

    /// A scalar result, converted to the type that it should have.
    fn result(&self, lower: &mut Lower, value: Value) -> ArrayValue {
        ArrayValue::scalar(self.element_type(), converted(lower, self.ty, value))
    }

    /// A result of rank one with these elements.
    fn vector(&self, lower: &mut Lower, values: &[Value]) -> ArrayValue {
        let (ty, values, extent) = (self.ty, values.to_vec(), lower.b.i64(values.len() as i64));
        ArrayValue::new(self.element_type(), vec![extent], move |lower, indexes| {
            let value = traversal::pick(&mut lower.b, &values, indexes[0]);
            converted(lower, ty, value)
        })
    }
}

fn converted(lower: &mut Lower, ty: Type, value: Value) -> Scalar {
    Scalar::Number(lower.convert_number(number_type(ty), value))
}

/// Whether the value of a scalar expression may lie in the storage of a variable that is an argument of an intrinsic.
pub(crate) fn is_view(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Intrinsic(call) if matches!(call.id, Intrinsic::Trim | Intrinsic::Merge))
}

impl Lower<'_> {
    pub fn intrinsic_scalar(&mut self, call: &IntrinsicCall, expr: &Expr) -> Scalar {
        // The product in `table(1 + modulo(key * factor, n))` is meant to wrap.
        let in_subscript = std::mem::take(&mut self.frame.in_subscript);
        let value = self.intrinsic_array(call, expr).element(self, &[]);
        self.frame.in_subscript = in_subscript;
        value
    }

    pub fn intrinsic_array(&mut self, call: &IntrinsicCall, expr: &Expr) -> ArrayValue {
        let reference = &Reference { id: call.id, args: &call.args, ty: expr.ty, rank: expr.rank };
        // WHERE does not reach into the arguments of a function that is not elemental.
        let was_masked = self.frame.is_masked;
        self.frame.is_masked &= call.id.is_elemental();
        let result = match table::lowering(call.id) {
            Lowering::Math(function) => elemental::map(self, reference, move |lower, x| lower.b.math(function, x)),
            Lowering::Number(function) => {
                let ty = number_type(expr.ty);
                let divides = matches!(call.id, Intrinsic::Mod | Intrinsic::Modulo);
                elemental::map(self, reference, move |lower, x| {
                    if divides {
                        lower.check_divisor(x[0], x[1]);
                    }
                    function(&mut lower.b, ty, x)
                })
            }
            Lowering::Function(function) => function(self, reference),
            Lowering::Status(function) => {
                let status = function(self, reference);
                reference.result(self, status)
            }
            Lowering::Described(function) => system::described_function(self, reference, &function),
            Lowering::Subroutine(_) => unreachable!("{} is a subroutine", reference.name()),
        };
        self.frame.is_masked = was_masked;
        result
    }

    pub fn intrinsic_subroutine(&mut self, call: &IntrinsicCall) {
        let reference = &Reference { id: call.id, args: &call.args, ty: Type::None, rank: 0 };
        match table::lowering(call.id) {
            Lowering::Subroutine(subroutine) => subroutine(self, reference),
            Lowering::Status(subroutine) => {
                let status = subroutine(self, reference);
                argument::define(self, call.args.last().and_then(Option::as_ref), status);
            }
            Lowering::Described(subroutine) => system::described_subroutine(self, reference, &subroutine),
            _ => unreachable!("{} is a function", reference.name()),
        }
    }
}
