//! Type-bound procedures and final subroutines.

use syntax::ast::{self, AttributeKind};
use tree::{Binding, CharacteristicsId, DerivedTypeId, Dummy, Facts, GenericBinding, Name, SymbolId};

use super::Member;
use super::derived_type::{has_attribute, says_private};
use crate::checker::Checker;

impl Checker<'_> {
    pub(super) fn type_bound_procedures(&mut self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) {
        let is_private_by_default = syntax.private_bindings.is_some();
        let mut own: Vec<&str> = Vec::new();
        for statement in &syntax.bindings {
            let ast::Binding::Specific { interface, attributes, bindings } = &statement.kind else { continue };
            for (name, target) in bindings {
                if own.contains(&name.as_str()) {
                    self.error(name.span, format!("type '{}' already has a binding named '{name}'", syntax.name));
                    continue;
                }
                own.push(name.as_str());
                let target = interface.as_ref().or(target.as_ref()).unwrap_or(name);
                match self.specific_binding(name, target, attributes, is_private_by_default) {
                    Some(binding) => self.add_binding(id, binding),
                    None => {
                        let symbol = self.program[id].symbol;
                        self.program[symbol].facts |= Facts::ERRONEOUS;
                    }
                }
            }
        }
        for statement in &syntax.bindings {
            match &statement.kind {
                ast::Binding::Generic(generic) => self.generic_binding(id, generic, is_private_by_default),
                ast::Binding::Final(names) => {
                    let finals: Vec<_> = names.iter().filter_map(|name| self.bound_procedure(name)).collect();
                    self.program[id].finals.extend(finals);
                }
                ast::Binding::Specific { .. } => {}
            }
        }
    }

    fn bound_procedure(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let found = self.named_interface(name).and_then(|_| self.find_procedure(name.as_str()));
        if found.is_none() && !self.find(name.as_str()).is_some_and(|it| self.program[it].is(Facts::ERRONEOUS)) {
            self.error(name.span, format!("there is no procedure named '{name}' that has an explicit interface"));
        }
        found
    }

    fn specific_binding(
        &mut self,
        name: &ast::Name,
        target: &ast::Name,
        attributes: &[ast::Attribute],
        is_private_by_default: bool,
    ) -> Option<Binding> {
        let procedure = self.bound_procedure(target)?;
        let characteristics = self.program[procedure].as_procedure()?.characteristics;
        Some(Binding {
            name: name.as_str().into(),
            procedure,
            is_deferred: has_attribute(attributes, |kind| matches!(kind, AttributeKind::Deferred)),
            is_overridable: !has_attribute(attributes, |kind| matches!(kind, AttributeKind::NonOverridable)),
            is_private: says_private(attributes).unwrap_or(is_private_by_default),
            pass: self.required_passed_object(attributes, characteristics),
        })
    }

    /// The binding of a type's parent that a binding of the type with this name overrides.
    pub(super) fn overridden_binding(&self, id: DerivedTypeId, name: &str) -> Option<usize> {
        let parent = self.program[id].parent?;
        let is_accessible = |index: usize, binding: &Binding| {
            let owner = self.ancestors(parent).take_while(|&it| self.program[it].bindings.len() > index).last();
            // A private deferred binding could never be given a procedure if only its own module could override it.
            !binding.is_private || binding.is_deferred || owner.is_some_and(|it| self.is_within(self.program[it].scope))
        };
        let mut bindings = self.program[parent].bindings.iter().enumerate();
        bindings.rfind(|&(index, binding)| *binding.name == *name && is_accessible(index, binding)).map(|it| it.0)
    }

    fn add_binding(&mut self, id: DerivedTypeId, binding: Binding) {
        match self.overridden_binding(id, &binding.name) {
            Some(index) => self.program[id].bindings[index] = binding,
            None => self.program[id].bindings.push(binding),
        }
    }

    fn generic_binding(&mut self, id: DerivedTypeId, generic: &ast::Generic, is_private_by_default: bool) {
        let mut indexes = Vec::new();
        for name in &generic.names {
            match self.find_member(id, name.as_str()) {
                Some((Member::Binding(index), _)) => indexes.push(index),
                _ if self.program[self.program[id].symbol].is(Facts::ERRONEOUS) => {}
                _ => self.error(
                    name.span,
                    format!("type '{}' has no specific binding named '{name}'", self.program[id].name),
                ),
            }
        }
        let name: Name = generic.spec.kind.to_string().into();
        let is_private = generic.access.map_or(is_private_by_default, |access| access == ast::Access::Private);
        let generics = &mut self.program[id].generics;
        match generics.iter_mut().find(|other| other.name == name) {
            Some(earlier) => {
                indexes.retain(|index| !earlier.bindings.contains(index));
                earlier.bindings.extend(indexes);
                earlier.is_private &= is_private;
            }
            None => generics.push(GenericBinding { name, bindings: indexes, is_private }),
        }
    }

    /// The position of the passed-object dummy argument, or the name in PASS if no dummy argument has it.
    pub(super) fn passed_object<'n>(
        &self,
        attributes: &'n [ast::Attribute],
        characteristics: CharacteristicsId,
    ) -> Result<Option<usize>, &'n ast::Name> {
        for attribute in attributes {
            match &attribute.kind {
                AttributeKind::NoPass => return Ok(None),
                AttributeKind::Pass(Some(name)) => {
                    let is_named =
                        |dummy: &Dummy| matches!(dummy, Dummy::Entity(id) if *self.program[*id].name == *name.text);
                    return self.program[characteristics].dummies.iter().position(is_named).map(Some).ok_or(name);
                }
                _ => {}
            }
        }
        Ok(Some(0))
    }

    pub(super) fn required_passed_object(
        &mut self,
        attributes: &[ast::Attribute],
        characteristics: CharacteristicsId,
    ) -> Option<usize> {
        self.passed_object(attributes, characteristics).unwrap_or_else(|name| {
            self.error(name.span, format!("the procedure has no dummy argument named '{name}'"));
            None
        })
    }

    /// Lowering needs the characteristics of every procedure in a type's table.
    pub(super) fn finish_bindings(&mut self, id: DerivedTypeId) {
        let ty = &self.program[id];
        let procedures: Vec<_> = ty.bindings.iter().map(|binding| binding.procedure).chain(ty.finals.clone()).collect();
        procedures.into_iter().for_each(|procedure| _ = self.complete(procedure));
    }
}
