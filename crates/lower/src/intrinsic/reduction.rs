//! The reductions that give a value.

use ir::{BinaryOp, Builder, Comparison, Float, MathFn, UnaryOp, Value};
use tree::intrinsic::Intrinsic;
use tree::{CharacteristicsId, Expr, ExprKind, Relation, Type};

use super::argument::Optional;
use super::operands::Operands;
use super::scalar::format::{Format, Parts, Sign};
use super::scalar::numeric::huge_integer;
use super::traversal::{Reducer, Traversal, update};
use super::{Reference, converted};
use crate::emit::Control;
use crate::memory::{Place, Scalar};
use crate::query::{number_type, stored_type};
use crate::value::{ArrayValue, Values};

/// A reduction by one operation of the IR. Truth values take part as the integers 0 and 1.
pub(super) struct Fold {
    pub op: BinaryOp,
    identity: i128,
    ty: Type,
}

impl Fold {
    /// SUM, or ANY for a logical type.
    pub fn sum(ty: Type) -> Fold {
        let op = match ty {
            Type::Logical(_) => BinaryOp::Or,
            Type::Integer(_) | Type::Unsigned(_) => BinaryOp::WrappingAdd,
            _ => BinaryOp::Add,
        };
        Fold { op, identity: 0, ty }
    }

    fn stored(&self) -> ir::Type {
        stored_type(self.ty).expect("a numeric or logical type")
    }
}

impl Reducer for Fold {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        let identity = match self.stored() {
            ty @ ir::Type::Int(_) => lower.b.int(ty, self.identity),
            ty => Format::of_type(ty).whole(&mut lower.b, self.identity as i32),
        };
        vec![lower.convert_number(self.stored(), identity)]
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, _: &[Value]) {
        let value = lower.load(element);
        let value = lower.convert_number(self.stored(), value);
        update(&mut lower.b, self.stored(), state[0], |b, total| b.binary(self.op, total, value));
    }

    fn may_settle(&self) -> bool {
        matches!((self.ty, self.op), (Type::Logical(_), BinaryOp::And | BinaryOp::Or))
    }

    fn is_settled(&self, lower: &mut Values, state: &[Value]) -> Value {
        if !self.may_settle() {
            return lower.b.bool(false);
        }
        let total = lower.b.load(self.stored(), state[0]);
        lower.b.compare_int(Comparison::Ne, total, self.identity)
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        let total = lower.b.load(self.stored(), state[0]);
        converted(lower, self.ty, total)
    }

    /// A complex product with one turns an infinite part into a NaN.
    fn neutral(&self, lower: &mut Values) -> Option<Value> {
        (!matches!((self.ty, self.op), (Type::Complex(_), BinaryOp::Mul))).then(|| self.initial(lower)[0])
    }

    fn unordered(&self, lower: &Values) -> Option<Box<dyn Reducer>> {
        let (Type::Real(4 | 8), BinaryOp::Add) = (self.ty, self.op) else { return None };
        let sum = Fold { op: BinaryOp::UnorderedAdd, ..*self };
        Some(if lower.options.guards_reordered_sums { Box::new(GuardedSum(sum)) } else { Box::new(sum) })
    }
}

/// Adds in any order, unless a term is so large that some order might overflow, or is not finite. Such a term is
/// replaced by a quiet NaN, which signals nothing and shows in the total.
struct GuardedSum(Fold);

impl Reducer for GuardedSum {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        self.0.initial(lower)
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, position: &[Value]) {
        let term = lower.load(element);
        let term = lower.convert_number(self.0.stored(), term);
        let b = &mut lower.b;
        let Parts { format, magnitude, .. } = Parts::of(b, term);
        // A total stops growing once the terms are less than half of its last place. That leaves room for 64 totals.
        let largest = format.magnitude(1, format.max_exponent - format.precision - 8);
        let is_large = b.compare_int(Comparison::Ge, magnitude, largest);
        let nan = b.int(format.integer(), -1);
        let bits = b.bitcast(format.integer(), term);
        let bits = b.select(is_large, nan, bits);
        let term = b.bitcast(format.ty(), bits);
        self.0.step(lower, state, &Scalar::Number(term), position);
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        self.0.finish(lower, state)
    }

    /// One term at a time, the guard costs more than another order saves.
    fn needs_adjacent_elements(&self) -> bool {
        true
    }

    fn has_failed(&self, lower: &mut Values, state: &[Value]) -> Value {
        let total = lower.b.load(self.0.stored(), state[0]);
        Parts::of(&mut lower.b, total).is_nan(&mut lower.b)
    }
}

/// ALL, ANY, COUNT, IALL, IANY, IPARITY, PARITY, PRODUCT and SUM.
pub(super) fn fold(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let ty = reference.ty;
    let by = |op, identity| Fold { op, identity, ty };
    let fold = match reference.id {
        Intrinsic::All => by(BinaryOp::And, 1),
        Intrinsic::Iall => by(BinaryOp::And, -1),
        Intrinsic::Iany => by(BinaryOp::Or, 0),
        Intrinsic::Iparity | Intrinsic::Parity => by(BinaryOp::Xor, 0),
        Intrinsic::Product if matches!(ty, Type::Integer(_) | Type::Unsigned(_)) => by(BinaryOp::WrappingMul, 1),
        Intrinsic::Product => by(BinaryOp::Mul, 1),
        _ => Fold::sum(ty),
    };
    let traversal = match reference.arg(0).ty {
        Type::Logical(_) => Traversal::new(lower, reference, 1),
        _ => Traversal::masked(lower, reference, 1),
    };
    traversal.reduce(lower, reference.element_type(), fold)
}

/// MAXVAL and MINVAL of reals. A NaN is the result only if there is nothing else.
#[derive(Clone, Copy)]
struct RealExtreme {
    format: Format,
    is_max: bool,
}

impl RealExtreme {
    const SAW_ELEMENT: i32 = 1;
    const SAW_NUMBER: i32 = 3;
}

impl Reducer for RealExtreme {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        // Fast math would take an infinity for a value that cannot occur, so the state starts without one.
        vec![self.format.huge(&mut lower.b, Sign::minus_if(self.is_max)), lower.b.i32(0)]
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, _: &[Value]) {
        let value = lower.load(element);
        let best = lower.b.load(self.format.ty(), state[0]);
        let seen = lower.b.load(ir::Type::I32, state[1]);
        let has_number = lower.b.compare_int(Comparison::Eq, seen, Self::SAW_NUMBER.into());
        let with_number = |lower: &mut Values| {
            let is_better = lower.b.compare(if self.is_max { Comparison::Gt } else { Comparison::Lt }, value, best);
            let best = lower.b.select(is_better, value, best);
            lower.b.store(state[0], best);
        };
        lower.if_else(has_number, with_number, |lower| {
            let is_number = lower.b.compare(Comparison::Eq, value, value);
            let number = lower.b.i32(Self::SAW_NUMBER);
            let element = lower.b.i32(Self::SAW_ELEMENT);
            let seen = lower.b.select(is_number, number, element);
            lower.b.store(state[0], value);
            lower.b.store(state[1], seen);
        });
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        Scalar::Number(lower.b.load(self.format.ty(), state[0]))
    }

    fn unordered(&self, _: &Values) -> Option<Box<dyn Reducer>> {
        matches!(self.format.ty(), ir::Type::Float(Float::F32 | Float::F64)).then(|| Box::new(QuickExtreme(*self)) as _)
    }
}

/// Finds the extreme in any order, unless there is no element beyond the initial value.
struct QuickExtreme(RealExtreme);

impl Reducer for QuickExtreme {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        self.0.initial(lower)
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, _: &[Value]) {
        let value = lower.load(element);
        let worst = self.initial(lower)[0];
        let (better, op) =
            if self.0.is_max { (Comparison::Gt, BinaryOp::Max) } else { (Comparison::Lt, BinaryOp::Min) };
        // A NaN does not pass.
        let counts = lower.b.compare(better, value, worst);
        let value = lower.b.select(counts, value, worst);
        update(&mut lower.b, self.0.format.ty(), state[0], |b, best| b.binary(op, best, value));
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        self.0.finish(lower, state)
    }

    fn has_failed(&self, lower: &mut Values, state: &[Value]) -> Value {
        let best = lower.b.load(self.0.format.ty(), state[0]);
        let worst = self.initial(lower)[0];
        lower.b.compare(Comparison::Eq, best, worst)
    }
}

/// MAXVAL and MINVAL of unsigned values.
struct UnsignedExtreme {
    ty: ir::Type,
    better: Relation,
}

impl Reducer for UnsignedExtreme {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        vec![lower.b.int(self.ty, if self.better == Relation::Gt { 0 } else { -1 })]
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, _: &[Value]) {
        let next = lower.load(element);
        let best = lower.b.load(self.ty, state[0]);
        let best = lower.unsigned_extreme(self.better, best, next);
        lower.b.store(state[0], best);
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        Scalar::Number(lower.b.load(self.ty, state[0]))
    }
}

/// MAXVAL and MINVAL of strings. The state points at the best so far.
struct StringExtreme {
    /// The result if there are no elements.
    identity: Place,
    better: Relation,
}

impl StringExtreme {
    fn best(&self, lower: &mut Values, state: &[Value]) -> Place {
        Place::scalar(self.identity.ty, lower.b.load(ir::Type::Ptr, state[0]))
    }
}

impl Reducer for StringExtreme {
    fn initial(&self, _: &mut Values) -> Vec<Value> {
        vec![self.identity.address]
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, _: &[Value]) {
        let best = self.best(lower, state);
        let is_better = lower.compare_characters(self.better, element.place(), &best);
        lower.if_then(is_better, |lower| lower.b.store(state[0], element.place().address));
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        let best = ArrayValue::in_memory(self.best(lower, state));
        Scalar::Memory(lower.copy_of(&best))
    }
}

pub(super) fn extreme_value(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let traversal = Traversal::masked(lower, reference, 1);
    let ty = traversal.array.ty;
    let is_max = reference.id == Intrinsic::Maxval;
    let better = if is_max { Relation::Gt } else { Relation::Lt };
    match ty.base {
        Type::Unsigned(_) => traversal.reduce(lower, ty, UnsignedExtreme { ty: number_type(ty.base), better }),
        Type::Character(_) => {
            let identity = lower.temporary(ty, &[]);
            let bytes = lower.element_size(&ty);
            lower.fill_data(&identity, if is_max { 0 } else { u8::MAX }, bytes);
            traversal.reduce(lower, ty, StringExtreme { identity, better })
        }
        Type::Real(_) => {
            traversal.reduce(lower, ty, RealExtreme { format: Format::of_type(number_type(ty.base)), is_max })
        }
        base => {
            let huge = huge_integer(number_type(base));
            let (op, identity) = if is_max { (BinaryOp::Max, -huge - 1) } else { (BinaryOp::Min, huge) };
            traversal.reduce(lower, ty, Fold { op, identity, ty: base })
        }
    }
}

/// NORM2 by Blue's method: small, middling and large elements have sums of their own, scaled so that no square
/// overflows or underflows. The squares of default reals are all middling in double precision.
struct Norm {
    ty: Type,
    format: Format,
}

impl Norm {
    fn needs_scaling(&self) -> bool {
        number_type(self.ty) == self.format.ty()
    }

    /// The power of two by which small elements are multiplied, and large ones divided.
    fn scale(&self, b: &mut Builder, sign: i32) -> Value {
        self.format.scaled(b, 1, sign * (self.format.max_exponent / 2 + self.format.precision))
    }

    fn add_square(&self, b: &mut Builder, sum: Value, value: Value) {
        let square = b.mul(value, value);
        update(b, self.format.ty(), sum, |b, sum| b.add(sum, square));
    }
}

impl Reducer for Norm {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        vec![lower.b.zero(self.format.ty()); if self.needs_scaling() { 3 } else { 1 }]
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, _: &[Value]) {
        let value = lower.load(element);
        let value = lower.b.convert(self.format.ty(), value);
        let &[middling, small, large] = state else { return self.add_square(&mut lower.b, state[0], value) };
        let b = &mut lower.b;
        let Format { precision, max_exponent, .. } = self.format;
        let [least, most] = [1 - max_exponent / 2, max_exponent / 2 - precision].map(|e| self.format.scaled(b, 1, e));
        let size = b.unary(UnaryOp::Abs, value);
        let is_small = b.compare(Comparison::Lt, size, least);
        let is_large = b.compare(Comparison::Gt, size, most);
        let add_scaled = |lower: &mut Values, sum, sign| {
            let scale = self.scale(&mut lower.b, sign);
            let scaled = lower.b.mul(value, scale);
            self.add_square(&mut lower.b, sum, scaled);
        };
        let unless_large = |lower: &mut Values| {
            let add_plain = |lower: &mut Values| self.add_square(&mut lower.b, middling, value);
            lower.if_else(is_small, |lower| add_scaled(lower, small, 1), add_plain);
        };
        lower.if_else(is_large, |lower| add_scaled(lower, large, -1), unless_large);
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        let ty = self.format.ty();
        let sum = lower.b.load(ty, state[0]);
        let mut norm = lower.b.math(MathFn::Sqrt, &[sum]);
        for (&sum, sign) in state[1..].iter().zip([-1, 1]) {
            let sum = lower.b.load(ty, sum);
            let zero = lower.b.zero(ty);
            let counts = lower.b.compare(Comparison::Ne, sum, zero);
            let combine = |lower: &mut Values| {
                let root = lower.b.math(MathFn::Sqrt, &[sum]);
                let scale = self.scale(&mut lower.b, sign);
                let part = lower.b.mul(root, scale);
                lower.b.math(MathFn::Hypot, &[norm, part])
            };
            norm = lower.choose(counts, ty, combine, |_| norm);
        }
        converted(lower, self.ty, norm)
    }
}

pub(super) fn norm2(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let own = Format::of_type(number_type(reference.ty));
    let format = std::cmp::max_by_key(own, Format::new(Float::F64), |format| format.precision);
    let norm = Norm { ty: reference.ty, format };
    Traversal::new(lower, reference, 1).reduce(lower, reference.element_type(), norm)
}

pub(super) fn characteristics(lower: &Values, procedure: &Expr) -> CharacteristicsId {
    let symbol = match &procedure.kind {
        ExprKind::Call(call) => lower.program[call.characteristics].result,
        _ => procedure.as_designator().and_then(|designator| designator.whole_symbol()),
    };
    symbol.and_then(|id| lower.program[id].as_procedure()).expect("a procedure").characteristics
}

pub(super) fn reduce(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let mut traversal = Traversal::masked(lower, reference, 2);
    if traversal.array.ty.dynamic.is_some() {
        let place = lower.materialize(&traversal.array);
        traversal.array = ArrayValue::in_memory(lower.view_as(&place, reference.ty));
    }
    let operation = lower.procedure_address(reference.arg(1));
    let interface = characteristics(lower, reference.arg(1));
    let identity = Optional::at(lower, reference, 4);
    let specified = lower.operation_result(interface, &traversal.array);
    let lower: &mut Values = lower;
    let ty = traversal.array.ty;
    let shape = traversal.result_shape(lower);
    let result = lower.temporary(ty, &shape);
    lower.for_each_index(&shape, |lower, indexes| {
        let total = lower.element_at(&result, indexes);
        let count = lower.counter();
        let combine = |lower: &mut Values, element: &Scalar| {
            let operands = [ArrayValue::in_memory(total.clone()), ArrayValue::scalar(ty, element.clone())];
            let returned = lower.call_with(&crate::value::Target::at(operation), interface, &operands, &specified);
            let value = lower.returned_scalar(returned);
            lower.assign_scalar(&total, &value);
        };
        let step = |lower: &mut Values, element: &Scalar, _: &[Value]| {
            let one = lower.b.i64(1);
            let earlier = lower.advance(count, one);
            let is_first = lower.b.is_zero(earlier);
            lower.if_else(is_first, |lower| lower.construct(&total, element), |lower| combine(lower, element));
        };
        traversal.for_each(lower, indexes, step, |lower| lower.b.bool(false));

        let count = lower.b.load(ir::Type::I64, count);
        let is_empty = lower.b.is_zero(count);
        lower.if_then(is_empty, |lower| {
            let complain = |lower: &mut Values| lower.fail("REDUCE has no elements to reduce, and no IDENTITY=");
            let Some(identity) = &identity else { return complain(lower) };
            let define = |lower: &mut Values| lower.construct_all(&total, &identity.value);
            lower.if_else(identity.is_present, define, complain);
        });
    });
    lower.own(&result);
    ArrayValue::in_memory(result)
}
