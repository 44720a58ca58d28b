//! DOT_PRODUCT and MATMUL.

use ir::{BinaryOp, Comparison, Value};
use tree::intrinsic::Intrinsic;
use tree::{Expr, ExprKind, Type};

use super::argument::fail_if;
use super::operands::Operands;
use super::reduction::Fold;
use super::scalar::numeric::conjugate;
use super::traversal::{Traversal, update};
use super::{Reference, converted};
use crate::emit::Control;
use crate::memory::{Dim, ElementType, Place, Scalar};
use crate::query::number_type;
use crate::value::{ArrayValue, Values};

/// Up to this many multiplications, loops in line are faster than packing the operands for the blocked kernel.
const LARGEST_IN_LINE: i128 = 1000;

/// The product of two numbers, or the conjunction of two truth values, in the type `ty`.
fn multiply(lower: &mut Values, ty: Type, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|factor| lower.convert_number(number_type(ty), factor));
    let op = match ty {
        Type::Logical(_) => BinaryOp::And,
        Type::Integer(_) | Type::Unsigned(_) => BinaryOp::WrappingMul,
        _ => BinaryOp::Mul,
    };
    lower.b.binary(op, x, y)
}

/// The sum of `count` terms.
fn sum(lower: &mut Values, ty: Type, count: Value, term: impl Fn(&mut Values, Value) -> Value + 'static) -> ArrayValue {
    let element = ElementType::plain(ty);
    let array = ArrayValue::new(element, vec![count], move |lower, indexes| Scalar::Number(term(lower, indexes[0])));
    Traversal::whole(lower, array).reduce(lower, element, Fold::sum(ty))
}

pub(super) fn dot_product(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let ty = reference.ty;
    let a = lower.array(reference.arg(0));
    let b = lower.array(reference.arg(1));
    lower.check_conformable([&a, &b]);
    let count = lower.common_shape([&a, &b])[0];
    sum(lower, ty, count, move |lower, index| {
        let x = a.number(lower, &[index]);
        let y = b.number(lower, &[index]);
        let x = if let Type::Complex(_) = a.ty.base { conjugate(&mut lower.b, x) } else { x };
        multiply(lower, ty, x, y)
    })
}

/// The operand of TRANSPOSE, if that is what the expression is.
fn transposed(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Intrinsic(call) if call.id == Intrinsic::Transpose => call.args[0].as_ref(),
        _ => None,
    }
}

/// An operand in memory, since each element is needed many times. A vector gets a dimension of extent 1 at `unit`.
fn matrix(lower: &mut dyn Operands, expr: &Expr, unit: usize) -> Place {
    let mut place = lower.place(transposed(expr).unwrap_or(expr));
    if transposed(expr).is_some() {
        place.dims.reverse();
        place.is_contiguous = false;
    }
    if let [only] = place.dims[..] {
        place.dims.insert(unit, Dim { extent: lower.b.i64(1), ..only });
    }
    place
}

fn load_at(lower: &mut Values, matrix: &Place, row: Value, column: Value) -> Value {
    let element = lower.element_at(matrix, &[row, column]);
    lower.load(&Scalar::Memory(element))
}

/// `result = a b`, where `a` has `inner` columns. Both orders of loops add the terms in the same order.
struct Product {
    result: Place,
    a: Place,
    b: Place,
    inner: Value,
}

impl Product {
    /// Keeps each sum in a register, which suits short sums and those that run along memory.
    fn by_elements(&self, lower: &mut Values) {
        let ty = self.result.ty.base;
        lower.for_each_index(&self.result.shape(), |lower, indexes| {
            let a = self.a.clone();
            let b = self.b.clone();
            let row = indexes[0];
            let column = indexes[1];
            let total = sum(lower, ty, self.inner, move |lower, index| {
                let x = load_at(lower, &a, row, index);
                let y = load_at(lower, &b, index, column);
                multiply(lower, ty, x, y)
            });
            let total = total.number(lower, &[]);
            let element = lower.element_at(&self.result, indexes);
            lower.store(&element, total);
        });
    }

    /// Like [`Product::by_elements`], with no second version for long sums.
    fn by_short_sums(&self, lower: &mut Values) {
        let ty = self.result.ty.base;
        lower.for_each_index(&self.result.shape(), |lower, indexes| {
            let zero = lower.b.zero(number_type(ty));
            let total = lower.b.variable(zero);
            lower.repeat(self.inner, |lower, index| {
                let x = load_at(lower, &self.a, indexes[0], index);
                let y = load_at(lower, &self.b, index, indexes[1]);
                let term = multiply(lower, ty, x, y);
                update(&mut lower.b, number_type(ty), total, |b, total| b.add(total, term));
            });
            let total = lower.b.load(number_type(ty), total);
            let element = lower.element_at(&self.result, indexes);
            lower.store(&element, total);
        });
    }

    /// Tensors of three dimensions get loops that can be unrolled, even where their extents are not constants.
    fn unless_spatial(&self, lower: &mut Values, otherwise: impl FnOnce(&mut Values)) {
        let extents = [self.result.dims[0].extent, self.inner, self.result.dims[1].extent];
        let is_known = extents.iter().all(|&extent| lower.b.as_int(extent).is_some());
        if is_known || !lower.choices.unrolls_spatial_products || !matches!(self.result.ty.base, Type::Real(4 | 8)) {
            return otherwise(lower);
        }
        let spatial = extents.map(|extent| if lower.b.as_int(extent) == Some(1) { extent } else { lower.b.i64(3) });
        let is_spatial = extents.into_iter().zip(spatial).fold(lower.b.bool(true), |all, (extent, wanted)| {
            let is_equal = lower.b.compare(Comparison::Eq, extent, wanted);
            lower.b.and(all, is_equal)
        });
        let result = lower.contiguous_at(self.result.ty, self.result.address, &[spatial[0], spatial[2]]);
        let unrolled = Product { result, a: self.a.clone(), b: self.b.clone(), inner: spatial[1] };
        lower.if_else(is_spatial, |lower| unrolled.by_short_sums(lower), otherwise);
    }

    /// Adds multiples of the columns of `a`, which vectorizes.
    fn by_columns(&self, lower: &mut Values) {
        let ty = self.result.ty.base;
        let bytes = lower.byte_count(&self.result);
        lower.fill_data(&self.result, 0, bytes);
        lower.for_each_index(&[self.inner, self.result.dims[1].extent], |lower, indexes| {
            let index = indexes[0];
            let column = indexes[1];
            let y = load_at(lower, &self.b, index, column);
            lower.for_each_independent(&[self.result.dims[0].extent], |lower, rows| {
                let row = rows[0];
                let x = load_at(lower, &self.a, row, index);
                let before = load_at(lower, &self.result, row, column);
                let term = multiply(lower, ty, x, y);
                let after = lower.b.binary(Fold::sum(ty).op, before, term);
                let element = lower.element_at(&self.result, &[row, column]);
                lower.store(&element, after);
            });
        });
    }

    fn by_kernel(&self, lower: &mut Values) {
        let ty = self.result.ty;
        let [a, b] = [&self.a, &self.b].map(|operand| {
            let mut array = ArrayValue::in_memory(operand.clone());
            if operand.ty.base != ty.base {
                array = lower.elemental(ty, vec![array], move |lower, x| {
                    let value = lower.load(&x[0]);
                    converted(lower, ty.base, value)
                });
            }
            let place = lower.materialize(&array);
            lower.check_defined(&place);
            lower.descriptor(&place)
        });
        lower.runtime(&abi::intrinsics::MATMUL, &[self.result.address, a, b]);
    }
}

pub(super) fn matmul(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let left = reference.arg(0);
    let right = reference.arg(1);
    let a = matrix(lower, left, 0);
    let b = matrix(lower, right, 1);
    let [rows, inner] = [0, 1].map(|dim| a.dims[dim].extent);
    let [other, columns] = [0, 1].map(|dim| b.dims[dim].extent);
    let differ = lower.b.compare(Comparison::Ne, inner, other);
    fail_if(lower, differ, || "the arguments of MATMUL do not have matching extents".to_owned());
    let inner = if lower.b.as_int(other).is_some() { other } else { inner };

    let result = lower.temporary(reference.element_type(), &[rows, columns]);
    let product = Product { result: result.clone(), a, b, inner };
    let work = lower.product(&[rows, inner, columns]);
    product.unless_spatial(lower, |lower| {
        if reference.rank == 2 && matches!(reference.ty, Type::Real(4 | 8) | Type::Complex(4 | 8)) {
            let is_small = lower.b.compare_int(Comparison::Le, work, LARGEST_IN_LINE);
            lower.if_else(is_small, |lower| product.by_short_sums(lower), |lower| product.by_kernel(lower));
        } else if left.rank == 1 || transposed(left).is_some() || lower.b.as_int(inner).is_some_and(|inner| inner <= 4)
        {
            product.by_elements(lower);
        } else {
            product.by_columns(lower);
        }
    });
    ArrayValue::in_memory(if reference.rank == 1 { lower.flatten(&result) } else { result })
}
