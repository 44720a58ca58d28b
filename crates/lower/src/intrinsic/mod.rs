//! The intrinsic procedures. [`table`] says how each is lowered, and each family has a file.
//!
//! Every function gives an [`ArrayValue`], whose shape is empty if the result is a scalar. It gets its arguments from
//! [`Operands`], and does all else with [`Values`], which is also all that the code for one element can reach.

mod argument;
mod c_binding;
mod character;
mod coarray;
mod collective;
mod construction;
mod elemental;
mod enumeration;
mod ieee;
mod inquiry;
mod kinds;
mod location;
mod openmp;
mod operands;
mod product;
mod rearrangement;
mod reduction;
mod scalar;
mod system;
mod table;
mod traversal;
mod unit;

use ir::{Builder, MathFn, Value};
use tree::intrinsic::Intrinsic;
use tree::{Expr, ExprKind, IntrinsicCall, Type};

pub(crate) use self::argument::number_or_default;
pub(crate) use self::operands::Operands;
use crate::memory::{ElementType, Scalar};
use crate::query::number_type;
use crate::value::{ArrayValue, Values};

enum Lowering {
    /// An elemental function that the IR has.
    Math(MathFn),
    /// An elemental function of numbers. It gets the type of the result, and the arguments that are given.
    Number(fn(&mut Builder, ir::Type, &[Value]) -> Value),
    Function(fn(&mut dyn Operands, &Reference) -> ArrayValue),
    Subroutine(fn(&mut dyn Operands, &Reference)),
    /// A GNU procedure that gives an integer: as a function its result, and as a subroutine its last argument.
    Status(fn(&mut dyn Operands, &Reference) -> Value),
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
    fn result(&self, lower: &mut Values, value: Value) -> ArrayValue {
        ArrayValue::scalar(self.element_type(), converted(lower, self.ty, value))
    }

    /// A result of rank one with these elements.
    fn vector(&self, lower: &mut Values, values: &[Value]) -> ArrayValue {
        let (ty, values, extent) = (self.ty, values.to_vec(), lower.b.i64(values.len() as i64));
        ArrayValue::new(self.element_type(), vec![extent], move |lower, indexes| {
            let value = traversal::pick(&mut lower.b, &values, indexes[0]);
            converted(lower, ty, value)
        })
    }
}

fn converted(lower: &mut Values, ty: Type, value: Value) -> Scalar {
    Scalar::Number(lower.convert_number(number_type(ty), value))
}

/// Whether the value of a scalar expression may lie in the storage of a variable that is an argument of an intrinsic.
pub(crate) fn is_view(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Intrinsic(call) if matches!(call.id, Intrinsic::Trim | Intrinsic::Merge))
}

pub fn function(lower: &mut dyn Operands, call: &IntrinsicCall, expr: &Expr) -> ArrayValue {
    let reference = &Reference { id: call.id, args: &call.args, ty: expr.ty, rank: expr.rank };
    match table::lowering(call.id) {
        Lowering::Math(function) => elemental::map(lower, reference, move |lower, x| lower.b.math(function, x)),
        Lowering::Number(function) => {
            let ty = number_type(expr.ty);
            elemental::map(lower, reference, move |lower, x| function(&mut lower.b, ty, x))
        }
        Lowering::Function(function) => function(lower, reference),
        Lowering::Status(function) => {
            let status = function(lower, reference);
            reference.result(lower, status)
        }
        Lowering::Described(function) => system::described_function(lower, reference, &function),
        Lowering::Subroutine(_) => unreachable!("{} is a subroutine", reference.name()),
    }
}

pub fn subroutine(lower: &mut dyn Operands, call: &IntrinsicCall) {
    let reference = &Reference { id: call.id, args: &call.args, ty: Type::None, rank: 0 };
    match table::lowering(call.id) {
        Lowering::Subroutine(subroutine) => subroutine(lower, reference),
        Lowering::Status(subroutine) => {
            let status = subroutine(lower, reference);
            argument::define(lower, call.args.last().and_then(Option::as_ref), status);
        }
        Lowering::Described(subroutine) => system::described_subroutine(lower, reference, &subroutine),
        _ => unreachable!("{} is a function", reference.name()),
    }
}
