//! Type-bound procedures and final subroutines.

use syntax::ast::{self, AttributeKind};
use tree::{Binding, CharacteristicsId, DerivedTypeId, Dummy, Facts, GenericBinding, Name, Program, SymbolId};

use super::Declarations;
use super::derived_type::{has_attribute, says_private};
use crate::environment::Member;

impl Declarations<'_, '_> {
    pub(super) fn type_bound_procedures(&mut self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) {
        let default = if syntax.private_bindings.is_some() { ast::Access::Private } else { ast::Access::Public };
        let mut own: Vec<&str> = Vec::new();
        for statement in &syntax.bindings {
            let ast::Binding::Specific { interface, attributes, bindings } = &statement.kind else { continue };
            for (name, target) in bindings {
                if own.contains(&name.as_str()) {
                    self.env.error(name.span, format!("type '{}' already has a binding named '{name}'", syntax.name));
                    continue;
                }
                own.push(name.as_str());
                let target = interface.as_ref().or(target.as_ref()).unwrap_or(name);
                match self.specific_binding(name, target, attributes, default) {
                    Some(binding) => self.add_binding(id, binding),
                    None => {
                        let symbol = self.env.program[id].symbol;
                        self.env.program[symbol].facts |= Facts::ERRONEOUS;
                    }
                }
            }
        }
        for statement in &syntax.bindings {
            match &statement.kind {
                ast::Binding::Generic(generic) => self.generic_binding(id, generic, default),
                ast::Binding::Final(names) => {
                    let finals: Vec<_> = names.iter().filter_map(|name| self.bound_procedure(name)).collect();
                    self.env.program[id].finals.extend(finals);
                }
                ast::Binding::Specific { .. } => {}
            }
        }
    }

    fn bound_procedure(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let found = self.named_interface(name).and_then(|_| self.env.find_procedure(name.as_str()));
        if found.is_none() && !self.env.find(name.as_str()).is_some_and(|it| self.env.program[it].is(Facts::ERRONEOUS))
        {
            self.env.error(name.span, format!("there is no procedure named '{name}' that has an explicit interface"));
        }
        found
    }

    fn specific_binding(
        &mut self,
        name: &ast::Name,
        target: &ast::Name,
        attributes: &[ast::Attribute],
        default: ast::Access,
    ) -> Option<Binding> {
        let procedure = self.bound_procedure(target)?;
        let characteristics = self.env.program[procedure].as_procedure()?.characteristics;
        Some(Binding {
            name: name.as_str().into(),
            procedure,
            is_deferred: has_attribute(attributes, |kind| matches!(kind, AttributeKind::Deferred)),
            is_overridable: !has_attribute(attributes, |kind| matches!(kind, AttributeKind::NonOverridable)),
            is_private: says_private(attributes).unwrap_or(default == ast::Access::Private),
            pass: self.required_passed_object(attributes, characteristics),
        })
    }

    fn add_binding(&mut self, id: DerivedTypeId, binding: Binding) {
        match self.env.overridden_binding(id, &binding.name) {
            Some(index) => self.env.program[id].bindings[index] = binding,
            None => self.env.program[id].bindings.push(binding),
        }
    }

    fn generic_binding(&mut self, id: DerivedTypeId, generic: &ast::Generic, default: ast::Access) {
        let mut indexes = Vec::new();
        for name in &generic.names {
            match self.env.find_member(id, name.as_str()) {
                Some((Member::Binding(index), _)) => indexes.push(index),
                _ if self.env.program[self.env.program[id].symbol].is(Facts::ERRONEOUS) => {}
                _ => self.env.error(
                    name.span,
                    format!("type '{}' has no specific binding named '{name}'", self.env.program[id].name),
                ),
            }
        }
        let name: Name = generic.spec.kind.to_string().into();
        let is_private = generic.access.unwrap_or(default) == ast::Access::Private;
        let generics = &mut self.env.program[id].generics;
        match generics.iter_mut().find(|other| other.name == name) {
            Some(earlier) => {
                indexes.retain(|index| !earlier.bindings.contains(index));
                earlier.bindings.extend(indexes);
                earlier.is_private &= is_private;
            }
            None => generics.push(GenericBinding { name, bindings: indexes, is_private }),
        }
    }

    pub(super) fn required_passed_object(
        &mut self,
        attributes: &[ast::Attribute],
        characteristics: CharacteristicsId,
    ) -> Option<usize> {
        passed_object(self.env.program, attributes, characteristics).unwrap_or_else(|name| {
            self.env.error(name.span, format!("the procedure has no dummy argument named '{name}'"));
            None
        })
    }

    /// Lowering needs the characteristics of every procedure in a type's table.
    pub(super) fn finish_bindings(&mut self, id: DerivedTypeId) {
        let ty = &self.env.program[id];
        let procedures: Vec<_> = ty.bindings.iter().map(|binding| binding.procedure).chain(ty.finals.clone()).collect();
        procedures.into_iter().for_each(|procedure| _ = self.complete(procedure));
    }
}

/// The position of the passed-object dummy argument, or the name in PASS if no dummy argument has it.
pub(super) fn passed_object<'n>(
    program: &Program,
    attributes: &'n [ast::Attribute],
    characteristics: CharacteristicsId,
) -> Result<Option<usize>, &'n ast::Name> {
    for attribute in attributes {
        match &attribute.kind {
            AttributeKind::NoPass => return Ok(None),
            AttributeKind::Pass(Some(name)) => {
                let is_named = |dummy: &Dummy| matches!(dummy, Dummy::Entity(id) if *program[*id].name == *name.text);
                return program[characteristics].dummies.iter().position(is_named).map(Some).ok_or(name);
            }
            _ => {}
        }
    }
    Ok(Some(0))
}
