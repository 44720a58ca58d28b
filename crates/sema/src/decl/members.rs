//! Finding the components, parameters and bindings of a derived type by name.

use source::Diagnostic;
use syntax::ast;
use tree::{Attributes, DerivedTypeId, Facts, SymbolId};

use crate::checker::Checker;

#[derive(Clone, Debug)]
pub(crate) enum Member {
    /// The parent components that lead to it, and then the component itself.
    Component(Vec<SymbolId>),
    /// An index into the type's bindings.
    Binding(usize),
    /// The indexes of the specific bindings.
    Generic(Vec<usize>),
    /// The value, and the kind of that integer.
    KindParameter(i64, u8),
    /// An index into the type's length parameters.
    LengthParameter(usize),
}

impl Checker<'_> {
    /// What `%name` selects, or an error. The procedures of bindings have their characteristics afterwards.
    pub(crate) fn member(&mut self, ty: DerivedTypeId, name: &ast::Name) -> Option<Member> {
        let type_name = self.program[ty].name.clone();
        let Some((member, is_accessible)) = self.find_member(ty, name.as_str()) else {
            if !self.program[self.program[ty].symbol].is(Facts::ERRONEOUS) {
                let message = format!("type '{type_name}' has no component or binding named '{name}'");
                let mut diagnostic = Diagnostic::error(name.span, message);
                if let Some(similar) = super::closest(name.as_str(), self.member_names(ty)) {
                    diagnostic = diagnostic.help(format!("did you mean '{similar}'?"));
                }
                self.report(diagnostic);
            }
            return None;
        };
        if !is_accessible {
            self.error(name.span, format!("'{name}' is a PRIVATE member of type '{type_name}'"));
        }
        match &member {
            Member::Binding(index) => self.complete_bindings(ty, &[*index]),
            Member::Generic(indexes) => self.complete_bindings(ty, indexes),
            Member::Component(path) => path.iter().for_each(|&component| _ = self.complete(component)),
            _ => {}
        }
        Some(member)
    }

    /// The member with a name, and whether it is accessible here. One that is accessible is preferred.
    pub(crate) fn find_member(&self, ty: DerivedTypeId, name: &str) -> Option<(Member, bool)> {
        let mut found = Vec::new();
        let mut path = Vec::new();
        for ancestor in self.ancestors(ty) {
            let components = &self.program[ancestor].components;
            if let Some(&component) = self.decl.types.components.get(&ancestor).and_then(|by_name| by_name.get(name)) {
                let member = Member::Component(path.iter().copied().chain([component]).collect());
                if self.is_component_accessible(component) {
                    return Some((member, true));
                }
                found.push((member, false));
            }
            path.extend(components.first());
        }
        let definition = &self.program[ty];
        for (index, binding) in definition.bindings.iter().enumerate().filter(|(_, binding)| *binding.name == *name) {
            let owner = self.ancestors(ty).take_while(|&id| self.program[id].bindings.len() > index).last();
            let is_accessible = !binding.is_private || owner.is_some_and(|owner| self.sees_private_parts(owner));
            found.push((Member::Binding(index), is_accessible));
        }
        if let Some(generic) = definition.generics.iter().find(|generic| *generic.name == *name) {
            let declares = |&id: &DerivedTypeId| self.program[id].generics.iter().any(|it| *it.name == *name);
            let is_accessible =
                !generic.is_private || self.ancestors(ty).filter(declares).any(|owner| self.sees_private_parts(owner));
            found.push((Member::Generic(generic.bindings.clone()), is_accessible));
        }
        if let Some((_, value)) = definition.kind_parameters.iter().find(|(parameter, _)| **parameter == *name) {
            let kind = self.decl.types.parameter_kinds.get(&(ty, name.into())).copied().unwrap_or(self.kinds.integer);
            found.push((Member::KindParameter(*value, kind), true));
        }
        if let Some(index) = definition.length_parameters.iter().position(|&id| *self.program[id].name == *name) {
            found.push((Member::LengthParameter(index), true));
        }
        found.into_iter().max_by_key(|(_, is_accessible)| *is_accessible)
    }

    /// The specific bindings of a type-bound operator, assignment or defined input/output, with their characteristics.
    pub(crate) fn generic_bindings(&mut self, ty: DerivedTypeId, kind: &ast::GenericKind) -> Vec<usize> {
        if self.program[ty].generics.is_empty() {
            return Vec::new();
        }
        let Some((Member::Generic(indexes), true)) = self.find_member(ty, &kind.to_string()) else { return Vec::new() };
        self.complete_bindings(ty, &indexes);
        indexes
    }

    fn complete_bindings(&mut self, ty: DerivedTypeId, indexes: &[usize]) {
        for &index in indexes {
            self.complete(self.program[ty].bindings[index].procedure);
        }
    }

    pub(crate) fn is_component_accessible(&self, component: SymbolId) -> bool {
        let component = &self.program[component];
        let module = self.program[component.scope].parent;
        !component.has(Attributes::PRIVATE) || self.names().is_compiled || module.is_some_and(|id| self.is_within(id))
    }

    fn sees_private_parts(&self, ty: DerivedTypeId) -> bool {
        self.names().is_compiled || self.is_within(self.program[ty].scope)
    }

    /// A type, its parent and so on.
    pub(crate) fn ancestors(&self, ty: DerivedTypeId) -> impl Iterator<Item = DerivedTypeId> {
        std::iter::successors(Some(ty), |&id| self.program[id].parent)
    }

    fn member_names(&self, ty: DerivedTypeId) -> impl Iterator<Item = &str> {
        let components = self.ancestors(ty).flat_map(|id| &self.program[id].components);
        let bindings = self.program[ty].bindings.iter().map(|binding| &*binding.name);
        let generics = self.program[ty].generics.iter().map(|generic| &*generic.name);
        components.map(|&id| &*self.program[id].name).chain(bindings).chain(generics)
    }

    /// If a symbol is a length parameter of the type being defined, its index among them.
    pub(crate) fn length_parameter_index(&self, symbol: SymbolId) -> Option<usize> {
        let entity = &self.program[symbol];
        if !entity.is(Facts::TYPE_PARAMETER) || entity.has(Attributes::PARAMETER) {
            return None;
        }
        self.program.derived_types.values().find_map(|ty| ty.length_parameters.iter().position(|&id| id == symbol))
    }
}
