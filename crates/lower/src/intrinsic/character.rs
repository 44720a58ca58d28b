//! The character procedures.

use abi::intrinsics as library;
use ir::{BinaryOp, Comparison, Op, Value};
use tree::Expr;
use tree::intrinsic::Intrinsic;

use super::argument::{fail_if, number_or_default};
use super::elemental::map_with_optional;
use super::operands::Operands;
use super::{Reference, converted};
use crate::emit::Control;
use crate::memory::{ElementType, Place, Scalar};
use crate::value::{ArrayValue, Values};

/// `length` characters, after the first `skipped`.
fn substring(lower: &mut Values, string: &Place, skipped: Value, length: Value) -> Place {
    let address = lower.b.offset(string.address, skipped, string.kind().into());
    string.part(ElementType::character(string.kind(), length), address)
}

fn trimmed_length(lower: &mut Values, string: &Place) -> Value {
    lower.check_defined(string);
    let kind = lower.b.i32(string.kind().into());
    lower.runtime_value(&library::LEN_TRIM, &[string.address, string.length(), kind])
}

fn search(lower: &mut Values, function: &abi::function::Function, string: &Place, other: &Place, back: Value) -> Value {
    lower.check_defined(other);
    let kind = lower.b.i32(string.kind().into());
    let args = [string.address, string.length(), other.address, other.length(), back, kind];
    let found = lower.runtime_value(function, &args);
    if lower.options.checks.undefined {
        check_searched_part(lower, string, found, back);
    }
    found
}

/// A search uses a string only as far as it goes, which may be a small part of it.
fn check_searched_part(lower: &mut Values, string: &Place, found: Value, back: Value) {
    let (is_missing, before) = (lower.b.is_zero(found), lower.b.add_int(found, -1));
    let (zero, before) = (lower.b.i64(0), lower.b.binary_int(BinaryOp::Max, before, 0));
    let (reaches_end, found) = (lower.b.or(is_missing, back), lower.b.min(found, string.length()));
    let (start, end) = (lower.b.select(back, before, zero), lower.b.select(reaches_end, string.length(), found));
    let length = lower.b.sub(end, start);
    let searched = substring(lower, string, start, length);
    lower.check_defined(&searched);
}

/// An elemental function of one string.
fn measure(lower: &mut dyn Operands, reference: &Reference, function: fn(&mut Values, &Place) -> Value) -> ArrayValue {
    let ty = reference.ty;
    let strings = lower.array(reference.arg(0));
    lower.elemental(reference.element_type(), vec![strings], move |lower, x| {
        let value = function(lower, x[0].place());
        converted(lower, ty, value)
    })
}

pub(super) fn len_trim(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    measure(lower, reference, trimmed_length)
}

pub(super) fn ichar(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    measure(lower, reference, |lower, string| {
        let code = lower.load_used(string);
        lower.b.zero_extend(ir::Type::I64, code)
    })
}

pub(super) fn char(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let kind = reference.ty.kind().expect("a string");
    let codes = lower.array(reference.arg(0));
    let ty = ElementType::character(kind, lower.b.i64(1));
    lower.elemental(ty, vec![codes], move |lower, x| {
        let code = lower.load(&x[0]);
        let result = lower.temporary(ty, &[]);
        let code = lower.b.convert(ir::Type::Int(8 * kind), code);
        lower.store_bits(&result, code);
        Scalar::Memory(result)
    })
}

/// ADJUSTL and ADJUSTR.
pub(super) fn adjust(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let function = if reference.id == Intrinsic::Adjustl { library::ADJUSTL } else { library::ADJUSTR };
    let strings = lower.array(reference.arg(0));
    lower.elemental(strings.ty, vec![strings], move |lower, x| {
        let string = x[0].place();
        lower.check_defined(string);
        let result = lower.temporary(string.ty, &[]);
        let kind = lower.b.i32(string.kind().into());
        lower.runtime(&function, &[result.address, string.address, string.length(), kind]);
        Scalar::Memory(result)
    })
}

/// INDEX, SCAN and VERIFY.
pub(super) fn position(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let function = match reference.id {
        Intrinsic::Index => library::INDEX,
        Intrinsic::Scan => library::SCAN,
        _ => library::VERIFY,
    };
    map_with_optional(lower, reference, 2, move |lower, x, back_or| {
        let no = lower.b.bool(false);
        let back = back_or(lower, no);
        search(lower, &function, x[0].place(), x[1].place(), back)
    })
}

/// The result lies in the argument: see [`super::is_view`].
pub(super) fn trim(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let string = lower.place(reference.arg(0));
    let zero = lower.b.i64(0);
    let length = trimmed_length(lower, &string);
    ArrayValue::in_memory(substring(lower, &string, zero, length))
}

pub(super) fn repeat(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let string = lower.place(reference.arg(0));
    let copies = lower.index(reference.arg(1));
    let size = lower.element_size(&string.ty);
    let is_negative = lower.b.compare_int(Comparison::Lt, copies, 0);
    fail_if(lower, is_negative, || "NCOPIES= of REPEAT is negative".to_owned());
    let overflows = lower.b.binary(BinaryOp::MulOverflows, size, copies);
    fail_if(lower, overflows, || "the result of REPEAT is too long".to_owned());
    let length = lower.b.mul(string.length(), copies);
    let result = lower.temporary(ElementType::character(string.kind(), length), &[]);
    if lower.b.as_int(size) == Some(1) {
        let byte = lower.load_used(&string);
        lower.b.push(Op::Fill { to: result.address, byte, bytes: length });
    } else {
        let needed = lower.b.min(copies, length);
        lower.repeat(needed, |lower, copy| {
            let offset = lower.b.mul(copy, size);
            let address = lower.b.offset(result.address, offset, 1);
            lower.copy_data(&Place::scalar(string.ty, address), &string, size);
        });
    }
    ArrayValue::in_memory(result)
}

/// The position of the first separator after the first `skipped` characters, or one past the end.
fn next_separator(lower: &mut Values, string: &Place, set: &Place, skipped: Value) -> Value {
    let length = lower.b.sub(string.length(), skipped);
    let no = lower.b.bool(false);
    let rest = substring(lower, string, skipped, length);
    let found = search(lower, &library::SCAN, &rest, set, no);
    let is_found = lower.b.is_nonzero(found);
    let past = lower.b.add_int(length, 1);
    let distance = lower.b.select(is_found, found, past);
    lower.b.add(skipped, distance)
}

pub(super) fn split(lower: &mut dyn Operands, reference: &Reference) {
    let [string, set, variable] = [0, 1, 2].map(|position| lower.place(reference.arg(position)));
    let position = lower.load_stored(&variable);
    let no = lower.b.bool(false);
    let zero = lower.b.i64(0);
    let back = number_or_default(lower, reference.optional(3), no);
    let [position, step] = [position, back].map(|value| lower.b.convert(ir::Type::I64, value));
    let before = lower.b.sub(position, step);
    let is_wrong = lower.b.compare(Comparison::UnsignedLt, string.length(), before);
    fail_if(lower, is_wrong, || "POS= of SPLIT is outside the string".to_owned());
    let lower: &mut Values = lower;
    let backwards = |lower: &mut Values| {
        let front = substring(lower, &string, zero, before);
        search(lower, &library::SCAN, &front, &set, back)
    };
    let found = lower.choose(back, ir::Type::I64, backwards, |lower| next_separator(lower, &string, &set, before));
    lower.store(&variable, found);
}

/// The arguments STRING and SET of TOKENIZE.
struct Tokens {
    string: Place,
    set: Place,
    count: Value,
    longest: Value,
}

impl Tokens {
    fn new(lower: &mut dyn Operands, reference: &Reference) -> Tokens {
        let [string, set] = [0, 1].map(|position| lower.place(reference.arg(position)));
        let mut tokens = Tokens { string, set, count: lower.counter(), longest: lower.counter() };
        let one = lower.b.i64(1);
        tokens.for_each(lower, |lower, _, _, length| {
            lower.advance(tokens.count, one);
            super::traversal::update(&mut lower.b, ir::Type::I64, tokens.longest, |b, longest| b.max(longest, length));
        });
        [tokens.count, tokens.longest] = [tokens.count, tokens.longest].map(|slot| lower.b.load(ir::Type::I64, slot));
        tokens
    }

    /// `body` gets the index of each token, the number of characters before it, and its length.
    fn for_each(&self, lower: &mut Values, body: impl FnOnce(&mut Values, Value, Value, Value)) {
        let index = lower.counter();
        let position = lower.counter();
        let one = lower.b.i64(1);
        let has_more = |lower: &mut Values| {
            let skipped = lower.b.load(ir::Type::I64, position);
            lower.b.compare(Comparison::Le, skipped, self.string.length())
        };
        lower.repeat_while(has_more, |lower| {
            let index = lower.advance(index, one);
            let skipped = lower.b.load(ir::Type::I64, position);
            let separator = next_separator(lower, &self.string, &self.set, skipped);
            lower.b.store(position, separator);
            let end = lower.b.sub(separator, one);
            let length = lower.b.sub(end, skipped);
            body(lower, index, skipped, length);
        });
    }
}

fn reallocate(lower: &mut dyn Operands, expr: &Expr, ty: ElementType, extent: Value) -> Place {
    let handle = lower.handle(expr).expect("the argument is allocatable");
    let one = lower.b.i64(1);
    lower.deallocate_if_allocated(&handle);
    lower.allocate(&handle, ty, &[(one, extent)])
}

pub(super) fn tokenize(lower: &mut dyn Operands, reference: &Reference) {
    let tokens = Tokens::new(lower, reference);
    let one = lower.b.i64(1);
    let kind = tokens.string.kind();
    let copy = |lower: &mut Values, array: &Place, index, skipped, length| {
        let element = lower.element_at(array, &[index]);
        let text = substring(lower, &tokens.string, skipped, length);
        lower.construct(&element, &Scalar::Memory(text));
    };
    let texts = reallocate(lower, reference.arg(2), ElementType::character(kind, tokens.longest), tokens.count);
    tokens.for_each(lower, |lower, index, skipped, length| copy(lower, &texts, index, skipped, length));

    let Some(separator) = reference.optional(3) else { return };
    let is_present = lower.dummy_presence(separator).unwrap_or_else(|| lower.b.bool(true));
    lower.if_then(is_present, |lower| {
        let count = lower.b.sub(tokens.count, one);
        let separators = reallocate(lower, separator, ElementType::character(kind, one), count);
        tokens.for_each(lower, |lower, index, skipped, length| {
            let is_followed = lower.b.compare(Comparison::Lt, index, count);
            let end = lower.b.add(skipped, length);
            lower.if_then(is_followed, |lower| copy(lower, &separators, index, end, one));
        });
    });
}

pub(super) fn tokenize_positions(lower: &mut dyn Operands, reference: &Reference) {
    let tokens = Tokens::new(lower, reference);
    let arrays = [reference.arg(2), reference.arg(3)]
        .map(|array| reallocate(lower, array, ElementType::plain(array.ty), tokens.count));
    tokens.for_each(lower, |lower, index, skipped, length| {
        for (array, position) in arrays.iter().zip([lower.b.add_int(skipped, 1), lower.b.add(skipped, length)]) {
            let element = lower.element_at(array, &[index]);
            lower.store(&element, position);
        }
    });
}
