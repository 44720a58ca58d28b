//! When two types are compatible, and the conversions of intrinsic assignment.

use fold::is_convertible;
use source::Diagnostic;
use tree::{Expr, Type};

use super::Expressions;
use crate::wording::contrast_types;

pub(super) const UNSIGNED_CONVERSIONS: &str = "UINT makes an unsigned value, and INT or REAL a signed one";

impl Expressions<'_> {
    /// Converts a value to `ty` as intrinsic assignment does. Its length is unchanged.
    pub fn assignment_conversion(&mut self, value: Expr, ty: Type) -> Expr {
        let span = value.span;
        if let (Type::Boz, Type::Integer(_) | Type::Unsigned(_) | Type::Real(_)) = (value.ty, ty) {
            return self.env.converted(value, ty);
        }
        let value = self.require_value(value);
        match (value.ty, ty) {
            (Type::Error, _) | (_, Type::Error) => Expr::error(span),
            (from, _) if is_convertible(from, ty) => self.env.converted(value, ty),
            (Type::Logical(_), Type::Integer(_)) | (Type::Integer(_), Type::Logical(_)) => {
                let message = "conversion between LOGICAL and INTEGER is an extension";
                self.env.report(Diagnostic::portability("logical-integer-assignment", span, message));
                self.env.converted(value, ty)
            }
            (from, _) if self.env.program.is_type_compatible(ty, from) => value,
            (from, _) if self.goes_with_enumeration(from, ty) => self.with_ordinal(value, ty),
            (from, _) => {
                let [found, wanted] = contrast_types(self.env.program, from, ty);
                let message = format!("cannot convert {found} to {wanted}");
                let mut diagnostic = Diagnostic::error(span, message);
                if from.is_character() && ty.is_numeric() {
                    diagnostic = diagnostic.help("READ from the string to get the number that it holds");
                } else if from.is_numeric() && ty.is_character() {
                    diagnostic = diagnostic.help("WRITE to the string to get the digits of a number");
                } else if from.is_arithmetic() && ty.is_arithmetic() {
                    diagnostic = diagnostic.help(UNSIGNED_CONVERSIONS);
                }
                self.env.report(diagnostic);
                Expr::error(span)
            }
        }
    }
}
