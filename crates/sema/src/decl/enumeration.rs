//! Interoperable enumerations, enum types and enumeration types.

use syntax::ast::{self, EnumKind};
use tree::{
    Attributes, Constant, Convention, DeclaredType, DerivedTypeId, Enumeration, Facts, Object, Scalar, ScopeKind,
    Shape, SymbolKind, Type,
};

use super::Declarations;

impl Declarations<'_, '_> {
    pub(super) fn declare_enumeration_type(&mut self, definition: &ast::EnumDef) {
        let Some(name) = &definition.name else { return };
        let symbol = self.declare_beside_generic(name, SymbolKind::ParameterizedType(Vec::new()));
        let id = self.new_derived_type(symbol);
        self.env.program[symbol].kind = SymbolKind::DerivedType(id);
        self.pending.types.enumerations.insert(symbol);

        // No program can spell the name of the component.
        let scope = self.env.new_scope(ScopeKind::DerivedType, &name.text);
        let object = Object::new(DeclaredType::plain(Enumeration::ORDINAL), Shape::Scalar);
        let ordinal = self.env.at(scope).hidden_symbol("Ordinal", name.span, SymbolKind::Object(object));
        self.env.program[ordinal].facts |= Facts::VARIABLE;
        self.env.program[scope].symbols.push(ordinal);
        let ty = &mut self.env.program[id];
        ty.components.push(ordinal);
        (ty.enumeration, ty.convention) = match definition.kind {
            EnumKind::Interoperable => (Some(Enumeration::Interoperable), Convention::C),
            EnumKind::Ordered(_) => {
                (Some(Enumeration::Ordered { count: definition.enumerators.len() as i64 }), Convention::Native)
            }
        };
    }

    pub(super) fn enum_definition(&mut self, definition: &ast::EnumDef) {
        match (&definition.kind, &definition.name) {
            (EnumKind::Ordered(attributes), Some(name)) => self.ordered_enumerators(name, attributes, definition),
            _ => self.interoperable_enumerators(definition),
        }
    }

    fn type_of_enumerators(&self, name: &ast::Name) -> Option<DerivedTypeId> {
        let SymbolKind::DerivedType(id) = self.env.program[self.env.find_type(name.as_str())?].kind else {
            return None;
        };
        Some(id)
    }

    fn ordered_enumerators(&mut self, name: &ast::Name, attributes: &[ast::Attribute], definition: &ast::EnumDef) {
        let Some(id) = self.type_of_enumerators(name) else { return };
        let ty = Type::Derived(id);
        for ((enumerator, _), ordinal) in definition.enumerators.iter().zip(1..) {
            let mut object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
            object.init = Some(Constant::scalar(ty, Scalar::with_ordinal(ordinal)));
            self.env.declare_construct_entity(enumerator, object, Attributes::PARAMETER);
        }
        for attribute in attributes {
            let ast::AttributeKind::Access(access) = attribute.kind else { continue };
            self.set_access(name.as_str(), access, attribute.span);
            for (enumerator, _) in &definition.enumerators {
                self.env.names_mut().enumerator_access.insert(enumerator.as_str().into(), access);
            }
        }
    }

    fn interoperable_enumerators(&mut self, definition: &ast::EnumDef) {
        let (mut next, mut enumerators) = (0, Vec::new());
        for (name, value) in &definition.enumerators {
            let given = value.as_ref().and_then(|value| match value.kind {
                ast::ExprKind::Boz { .. } => self.exprs().expr_as(value, Enumeration::ORDINAL).as_i64(),
                _ => self.exprs().constant_integer(value, "the value of an enumerator"),
            });
            let value = given.unwrap_or(next);
            if i32::try_from(value).is_err() {
                self.env.error(name.span, format!("the value of '{name}' does not fit in C's int"));
            }
            next = value.saturating_add(1);
            let ty = Type::Integer(4);
            let mut object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
            object.init = Some(Constant::scalar(ty, Scalar::Integer(value.into())));
            enumerators.push((self.env.declare_construct_entity(name, object, Attributes::PARAMETER), value));
        }
        if self.env.kinds().conventions.short_enums {
            let holds_all = |kind: &u8| enumerators.iter().all(|(_, value)| matches!(value >> (8 * kind - 1), 0 | -1));
            let ty = Type::Integer([1, 2].into_iter().find(holds_all).unwrap_or(4));
            if let Some(id) = definition.name.as_ref().and_then(|name| self.type_of_enumerators(name)) {
                let ordinal = self.env.program[id].components[0];
                self.env.program[ordinal].kind =
                    SymbolKind::Object(Object::new(DeclaredType::plain(ty), Shape::Scalar));
            }
            for (symbol, value) in enumerators {
                let object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
                let init = Some(Constant::scalar(ty, Scalar::Integer(value.into())));
                self.env.program[symbol].kind = SymbolKind::Object(Object { init, ..object });
            }
        }
    }
}
