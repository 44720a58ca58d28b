//! The values of intrinsic functions. A row of the table names the function here that computes it.

pub(crate) mod array;
pub(crate) mod bits;
pub(crate) mod character;
pub(crate) mod enumeration;
pub(crate) mod ieee;
pub(crate) mod inquiry;
pub(crate) mod kinds;
pub(crate) mod math;
pub(crate) mod model;
pub(crate) mod numeric;
pub(crate) mod reduction;

use source::Span;
use tree::intrinsic::Intrinsic;
use tree::{Constant, Expr, Kind, Program, Scalar, Type};

use super::real::Float;
use super::real::complex::Complex;
use super::{Context, shape};
use crate::operator::Operand;
use crate::reference::Row;

/// How a function is folded.
#[derive(Clone, Copy)]
pub(crate) enum Folder {
    Never,
    /// From constant scalars. It is applied to arrays element by element.
    Each(fn(&mut Call) -> Option<Scalar>),
    /// From constant arguments.
    Whole(fn(&mut Call) -> Option<Constant>),
    /// From what is known of any arguments.
    Inquire(fn(&mut Call) -> Option<Constant>),
}

/// A reference that is being folded.
pub(crate) struct Call<'a, 'b> {
    context: &'a mut Context<'b>,
    row: &'static Row,
    args: &'a [Option<Expr>],
    /// Of the result.
    ty: Type,
    span: Span,
    /// The position of the element that an elemental function is computing.
    element: usize,
}

pub(crate) fn value(
    context: &mut Context,
    row: &'static Row,
    args: &[Option<Expr>],
    ty: Type,
    rank: usize,
    span: Span,
) -> Option<Constant> {
    let is_known = |(position, arg): (usize, &Option<Expr>)| {
        arg.as_ref().is_none_or(|arg| arg.as_constant().is_some() || row.dummy(position).is_mold)
    };
    let mut call = Call { context, row, args, ty, span, element: 0 };
    match row.folder {
        Folder::Inquire(inquire) => inquire(&mut call),
        Folder::Whole(whole) if args.iter().enumerate().all(is_known) => whole(&mut call),
        Folder::Each(each) if args.iter().enumerate().all(is_known) => call.map(each, rank),
        _ => None,
    }
}

impl<'a, 'b> Call<'a, 'b> {
    fn map(&mut self, each: fn(&mut Call) -> Option<Scalar>, rank: usize) -> Option<Constant> {
        let mut extents = Vec::new();
        for array in self.args.iter().flatten().filter(|arg| rank > 0 && arg.rank > 0) {
            let own = shape::constant_extents(self.program(), array)?;
            if !extents.is_empty() && own != extents {
                return None;
            }
            extents = own;
        }
        let count = self.context.allow_size(&extents, self.span)?;
        let mut elements = Vec::with_capacity(count);
        for element in 0..count {
            self.element = element;
            elements.push(each(self)?);
        }
        let length = match elements.iter().filter_map(Scalar::as_text).map(<[u32]>::len).max() {
            Some(length) => length as i64,
            None if self.ty.is_character() => shape::intrinsic_length(self.program(), self.row.id?, self.args)?,
            None => 0,
        };
        Some(Constant::array(self.ty, length, &extents, elements))
    }

    fn program(&self) -> &'b Program {
        self.context.program
    }

    fn is(&self, id: Intrinsic) -> bool {
        self.row.id == Some(id)
    }

    fn arg(&self, position: usize) -> Option<&'a Expr> {
        self.args.get(position)?.as_ref()
    }

    fn constant(&self, position: usize) -> Option<&'a Constant> {
        self.arg(position)?.as_constant()
    }

    fn scalar(&self, position: usize) -> Option<&'a Scalar> {
        self.constant(position)?.broadcast(self.element)
    }

    fn integer(&self, position: usize) -> Option<i128> {
        self.scalar(position)?.as_integer()
    }

    fn float(&self, position: usize) -> Option<Float> {
        self.scalar(position)?.float(self.kind_of(position)?)
    }

    fn complex(&self, position: usize) -> Option<Complex> {
        self.scalar(position)?.complex(self.kind_of(position)?)
    }

    fn text(&self, position: usize) -> Option<&'a [u32]> {
        self.scalar(position)?.as_text()
    }

    /// An optional logical argument that is false by default.
    fn flag(&self, position: usize) -> bool {
        self.scalar(position).and_then(Scalar::as_logical).unwrap_or(false)
    }

    fn kind_of(&self, position: usize) -> Option<Kind> {
        self.arg(position)?.ty.kind()
    }

    /// DIM counted from zero, if it is present. None if it is not constant, or not less than `rank`.
    fn dimension(&mut self, position: usize, rank: usize) -> Option<Option<usize>> {
        if self.arg(position).is_none() {
            return Some(None);
        }
        Some(Some(self.in_range(position, 1, rank as i128)? as usize - 1))
    }

    /// An integer argument, or an error if it is out of range.
    fn in_range(&mut self, position: usize, low: i128, high: i128) -> Option<i128> {
        let value = self.integer(position)?;
        if (low..=high).contains(&value) {
            return Some(value);
        }
        let message = self.row.out_of_range(position, value, low, high);
        self.context.error(self.arg(position)?.span, message)
    }

    fn error<T>(&mut self, position: usize, problem: &str) -> Option<T> {
        let message = self.row.complaint(position, problem);
        self.context.error(self.arg(position).map_or(self.span, |arg| arg.span), message)
    }

    fn warn(&mut self, position: usize, problem: &str) {
        let message = self.row.complaint(position, problem);
        self.context.warn(self.span, message);
    }

    fn integer_result(&mut self, value: impl TryInto<i128>) -> Option<Scalar> {
        self.overflowing_result((value.try_into().ok()?, false))
    }

    fn overflowing_result(&mut self, result: (i128, bool)) -> Option<Scalar> {
        let kind = self.ty.kind()?;
        if !result.1 && super::operator::wrap(result.0, kind) == result.0 {
            return Some(Scalar::Integer(result.0));
        }
        Some(self.context.integer_result(result, kind, &self.row.title(), self.span))
    }

    /// A real or complex result, with a warning if finite arguments have not given a finite one.
    fn floating_result(&mut self, result: Complex) -> Option<Scalar> {
        if !result.is_finite() {
            let arguments = (0..self.args.len()).filter_map(|position| self.complex(position));
            let operands: Vec<Float> = arguments.flat_map(|z| [z.re, z.im]).collect();
            self.context.check_reals(&[result.re, result.im], &operands, self.ty, &self.row.title(), self.span);
        }
        Some(if matches!(self.ty, Type::Real(_)) { result.re.into() } else { result.into() })
    }

    fn real_result(&mut self, result: Float) -> Option<Scalar> {
        self.floating_result(Complex::from_real(result))
    }

    fn scalar_result(&self, value: Scalar) -> Option<Constant> {
        Some(Constant::scalar(self.ty, value))
    }
}
