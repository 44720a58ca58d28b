//! How types are related.

use crate::{DerivedTypeId, Program, SymbolId, Type};

impl Program {
    /// A type, its parent and so on.
    pub fn ancestors(&self, ty: DerivedTypeId) -> impl Iterator<Item = DerivedTypeId> {
        std::iter::successors(Some(ty), |&id| self[id].parent)
    }

    /// Whether an entity of the type `declared` is type compatible with one of the type `actual`, kinds included.
    pub fn is_type_compatible(&self, declared: Type, actual: Type) -> bool {
        match (declared, actual) {
            (Type::Error, _) | (_, Type::Error) => true,
            (_, Type::Procedure | Type::Boz | Type::None) | (Type::Unlimited, Type::Assumed) => false,
            (Type::Unlimited | Type::Assumed, _) => true,
            (Type::Class(base), Type::Derived(ty) | Type::Class(ty)) => self.extends(ty, base),
            _ => self.is_same_type(declared, actual),
        }
    }

    pub fn is_lock_or_event(&self, ty: Type) -> bool {
        ["lock_type", "event_type", "notify_type"].iter().any(|name| self.is_intrinsic_module_type(ty, name))
    }

    /// The components in the order of positional values: the inherited ones first, and no parent component.
    pub fn component_order(&self, ty: DerivedTypeId) -> Vec<SymbolId> {
        let definition = &self[ty];
        let mut order = definition.parent.map(|parent| self.component_order(parent)).unwrap_or_default();
        order.extend(definition.components.iter().skip(usize::from(definition.parent.is_some())));
        order
    }
}
