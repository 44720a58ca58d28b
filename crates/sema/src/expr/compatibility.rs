//! When two types are the same or compatible, and the conversions of intrinsic assignment.

use source::Diagnostic;

use crate::checker::Checker;
use crate::fold;
use crate::tree::{Attributes, DerivedTypeId, Expr, SymbolId, Type};

/// Whether intrinsic assignment is defined between two intrinsic types.
pub(crate) fn is_convertible(from: Type, to: Type) -> bool {
    matches!((from, to), (Type::Logical(_), Type::Logical(_)) | (Type::Character(_), Type::Character(_)))
        || (from.is_numeric() && to.is_numeric())
}

/// Pairs of types that are being compared, which a pointer component may lead back to.
type Assumed = Vec<(DerivedTypeId, DerivedTypeId)>;

impl Checker<'_> {
    /// Whether two derived types are the same one, SEQUENCE and BIND(C) types by their structure.
    pub(crate) fn is_same_type(&self, first: DerivedTypeId, second: DerivedTypeId) -> bool {
        self.is_same_structure(first, second, &mut Vec::new())
    }

    fn is_same_structure(&self, first: DerivedTypeId, second: DerivedTypeId, assumed: &mut Assumed) -> bool {
        if first == second || assumed.contains(&(first, second)) {
            return true;
        }
        let (one, other) = (&self.program[first], &self.program[second]);
        if !((one.is_sequence && other.is_sequence) || (one.is_bind_c && other.is_bind_c))
            || one.name != other.name
            || one.kind_parameters != other.kind_parameters
            || one.components.len() != other.components.len()
        {
            return false;
        }
        assumed.push((first, second));
        one.components.iter().zip(&other.components).all(|(&one, &other)| self.is_same_component(one, other, assumed))
    }

    fn is_same_component(&self, first: SymbolId, second: SymbolId, assumed: &mut Assumed) -> bool {
        let (one, other) = (&self.program[first], &self.program[second]);
        let relevant = Attributes::POINTER | Attributes::ALLOCATABLE | Attributes::CONTIGUOUS;
        if one.name != other.name
            || one.attributes & relevant != other.attributes & relevant
            || (one.attributes | other.attributes).contains(Attributes::PRIVATE)
        {
            return false;
        }
        let (Some(one), Some(other)) = (one.as_object(), other.as_object()) else {
            return one.as_procedure().is_some() && other.as_procedure().is_some();
        };
        one.shape.rank() == other.shape.rank()
            && one.shape.constant_extents() == other.shape.constant_extents()
            && one.ty.constant_length() == other.ty.constant_length()
            && match (one.ty.base, other.ty.base) {
                (Type::Derived(one), Type::Derived(other)) => self.is_same_structure(one, other, assumed),
                (one, other) => one == other,
            }
    }

    /// The same type and kind, whether or not polymorphic.
    pub(crate) fn is_same_declared_type(&self, first: Type, second: Type) -> bool {
        match (first.derived(), second.derived()) {
            (Some(first), Some(second)) => self.is_same_type(first, second),
            _ => first == second,
        }
    }

    /// Whether an entity of the type `declared` is type compatible with one of the type `actual`, kinds included.
    pub(crate) fn is_type_compatible(&self, declared: Type, actual: Type) -> bool {
        match (declared, actual) {
            (Type::Error, _) | (_, Type::Error) => true,
            (_, Type::Procedure | Type::Boz | Type::None) | (Type::Unlimited, Type::Assumed) => false,
            (Type::Unlimited | Type::Assumed, _) => true,
            (Type::Class(base), Type::Derived(ty) | Type::Class(ty)) => self.program.extends(ty, base),
            _ => self.is_same_declared_type(declared, actual),
        }
    }

    /// A clause that says which length parameter of two entities is known to differ, as the first one's.
    pub(crate) fn length_parameter_difference(&self, wanted: &Expr, given: &Expr) -> Option<String> {
        self.program[wanted.ty.derived()?].length_parameters.iter().enumerate().find_map(|(index, &parameter)| {
            let value = |entity| fold::shape::length_parameter(&self.program, entity, index);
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
                let message = format!("cannot convert {} to {}", self.describe_type(from), self.describe_type(ty));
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
