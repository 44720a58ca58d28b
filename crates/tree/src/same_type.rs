//! When two types are the same, perhaps by two definitions.

use super::{Attributes, DerivedTypeId, Program, SymbolId, Type};

/// Pairs of types that are being compared, which a pointer component may lead back to.
type Assumed = Vec<(DerivedTypeId, DerivedTypeId)>;

impl Program {
    /// Whether two derived types are the same one, SEQUENCE and BIND(C) types by their structure.
    pub fn is_same_derived_type(&self, first: DerivedTypeId, second: DerivedTypeId) -> bool {
        self.is_same_structure(first, second, &mut Vec::new())
    }

    fn is_same_structure(&self, first: DerivedTypeId, second: DerivedTypeId, assumed: &mut Assumed) -> bool {
        if first == second || assumed.contains(&(first, second)) {
            return true;
        }
        let one = &self[first];
        let other = &self[second];
        if !((one.is_sequence && other.is_sequence) || (one.is_bind_c() && other.is_bind_c()))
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
        let one = &self[first];
        let other = &self[second];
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
    pub fn is_same_type(&self, first: Type, second: Type) -> bool {
        match (first.derived(), second.derived()) {
            (Some(first), Some(second)) => self.is_same_derived_type(first, second),
            _ => first == second,
        }
    }
}
