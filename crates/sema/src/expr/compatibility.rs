//! When two types are compatible, and the conversions of intrinsic assignment.

use fold::{self, is_convertible};
use source::Diagnostic;
use tree::{Expr, Type};

use crate::checker::Checker;

impl Checker<'_> {
    /// Whether an entity of the type `declared` is type compatible with one of the type `actual`, kinds included.
    pub(crate) fn is_type_compatible(&self, declared: Type, actual: Type) -> bool {
        match (declared, actual) {
            (Type::Error, _) | (_, Type::Error) => true,
            (_, Type::Procedure | Type::Boz | Type::None) | (Type::Unlimited, Type::Assumed) => false,
            (Type::Unlimited | Type::Assumed, _) => true,
            (Type::Class(base), Type::Derived(ty) | Type::Class(ty)) => self.program.extends(ty, base),
            _ => self.program.is_same_type(declared, actual),
        }
    }

    /// A clause that says which length parameter of two entities is known to differ, as the first one's.
    pub(crate) fn length_parameter_difference(&self, wanted: &Expr, given: &Expr) -> Option<String> {
        self.program[wanted.ty.derived()?].length_parameters.iter().enumerate().find_map(|(index, &parameter)| {
            let value = |entity| tree::shape::length_parameter(&self.program, entity, index);
            let (wanted, given) = value(wanted).zip(value(given)).filter(|(wanted, given)| wanted != given)?;
            Some(format!("has the parameter {} = {wanted}, not {given}", self.program[parameter].name))
        })
    }

    /// Converts a value to `ty` as intrinsic assignment does. Its length is unchanged.
    pub(crate) fn assignment_conversion(&mut self, value: Expr, ty: Type) -> Expr {
        let span = value.span;
        if let (Type::Boz, Type::Integer(_) | Type::Real(_)) = (value.ty, ty) {
            return self.converted(value, ty);
        }
        let value = self.require_value(value);
        match (value.ty, ty) {
            (Type::Error, _) | (_, Type::Error) => Expr::error(span),
            (from, _) if is_convertible(from, ty) => self.converted(value, ty),
            (Type::Logical(_), Type::Integer(_)) | (Type::Integer(_), Type::Logical(_)) => {
                let message = "conversion between LOGICAL and INTEGER is an extension";
                self.report(Diagnostic::portability("logical-integer-assignment", span, message));
                self.converted(value, ty)
            }
            (from, _) if self.is_type_compatible(ty, from) => value,
            (from, _) => {
                let [found, wanted] = self.contrast_types(from, ty);
                let message = format!("cannot convert {found} to {wanted}");
                let mut diagnostic = Diagnostic::error(span, message);
                if from.is_character() && ty.is_numeric() {
                    diagnostic = diagnostic.help("READ from the string to get the number that it holds");
                } else if from.is_numeric() && ty.is_character() {
                    diagnostic = diagnostic.help("WRITE to the string to get the digits of a number");
                }
                self.report(diagnostic);
                Expr::error(span)
            }
        }
    }
}
