//! Type-bound procedures and final subroutines.

use rustc_hash::FxHashMap;
use syntax::ast::{self, AttributeKind};
use tree::{Binding, CharacteristicsId, DerivedTypeId, Dummy, Facts, GenericBinding, Name, Program, SymbolId};

use super::Declarations;
use super::derived_type::{has_attribute, says_private};
use crate::environment::Member;

/// The specific bindings that one definition declares, each with its index unless it is erroneous.
type OwnBindings<'s> = FxHashMap<&'s str, Option<usize>>;

impl Declarations<'_, '_> {
    pub(super) fn type_bound_procedures(&mut self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) {
        let default = if syntax.private_bindings.is_some() { ast::Access::Private } else { ast::Access::Public };
        let mut own = OwnBindings::default();
        for statement in &syntax.bindings {
            let ast::Binding::Specific { interface, attributes, bindings } = &statement.kind else { continue };
            for (name, target) in bindings {
                if own.contains_key(name.as_str()) {
                    self.env.error(name.span, format!("type '{}' already has a binding named '{name}'", syntax.name));
                    continue;
                }
                let target = interface.as_ref().or(target.as_ref()).unwrap_or(name);
                let index = self.specific_binding(name, target, attributes, default).map(|it| self.add_binding(id, it));
                if index.is_none() {
                    let symbol = self.env.program[id].symbol;
                    self.env.program[symbol].facts |= Facts::ERRONEOUS;
                }
                own.insert(name.as_str(), index);
            }
        }
        for statement in &syntax.bindings {
            match &statement.kind {
                ast::Binding::Generic(generic) => self.generic_binding(id, generic, default, &own),
                ast::Binding::Final(names) => {
                    let finals: Vec<_> = names.iter().filter_map(|name| self.bound_procedure(name)).collect();
                    self.env.program[id].finals.extend(finals);
                }
                ast::Binding::Specific { .. } => {}
            }
        }
    }

    fn bound_procedure(&mut self, name: &ast::Name) -> Option<SymbolId> {
        if let Some(host) = self.env.program[self.env.scope].parent {
            self.declare_procedure_early(host, name);
        }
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
        let position_in_unread = attributes.iter().find_map(|attribute| match &attribute.kind {
            AttributeKind::Pass(Some(dummy)) => self.pending.modules.position_in_unread(procedure, dummy.as_str()),
            _ => None,
        });
        Some(Binding {
            name: name.as_str().into(),
            procedure,
            is_deferred: has_attribute(attributes, |kind| matches!(kind, AttributeKind::Deferred)),
            is_overridable: !has_attribute(attributes, |kind| matches!(kind, AttributeKind::NonOverridable)),
            is_private: says_private(attributes).unwrap_or(default == ast::Access::Private),
            pass: position_in_unread.or_else(|| self.required_passed_object(attributes, characteristics)),
        })
    }

    /// Gives its index.
    fn add_binding(&mut self, id: DerivedTypeId, binding: Binding) -> usize {
        let overridden = self.env.overridden_binding(id, &binding.name);
        let bindings = &mut self.env.program[id].bindings;
        match overridden {
            Some(index) => bindings[index] = binding,
            None => bindings.push(binding),
        }
        overridden.unwrap_or(bindings.len() - 1)
    }

    fn generic_binding(&mut self, id: DerivedTypeId, generic: &ast::Generic, default: ast::Access, own: &OwnBindings) {
        let mut indexes = Vec::new();
        for name in &generic.names {
            let declared = own.get(name.as_str()).copied().flatten().map(Member::Binding);
            match declared.or_else(|| Some(self.env.find_member(id, name.as_str())?.0)) {
                Some(Member::Binding(index)) => indexes.push(index),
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

    /// Lowering needs the characteristics of the procedures that are called with no statement naming them. Of the others in
    /// a module file, it needs no more than an unread one has.
    pub(super) fn finish_bindings(&mut self, id: DerivedTypeId) {
        let ty = &self.env.program[id];
        let implicit = ty.generics.iter().filter(|it| it.name.ends_with(')') && !it.name.starts_with("operator("));
        let implicit = implicit.flat_map(|it| &it.bindings).map(|&index| ty.bindings[index].procedure);
        let bound =
            ty.bindings.iter().map(|binding| binding.procedure).filter(|&it| !self.env.program[it].is(Facts::UNREAD));
        let procedures: Vec<_> = bound.chain(implicit).chain(ty.finals.clone()).collect();
        procedures.into_iter().for_each(|procedure| _ = self.complete(procedure));
    }

    /// The checks of a type compare its bindings with those that it overrides, and with the others of each generic.
    pub(super) fn complete_compared_bindings(&mut self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) {
        let ty = &self.env.program[id];
        let Some(parent) = ty.parent.map(|parent| &self.env.program[parent]) else { return };
        let is_own =
            |index: &usize| parent.bindings.get(*index).is_none_or(|it| it.procedure != ty.bindings[*index].procedure);
        let overridden = (0..parent.bindings.len()).filter(is_own).map(|index| parent.bindings[index].procedure);
        let names = syntax.bindings.iter().filter_map(|statement| match &statement.kind {
            ast::Binding::Generic(generic) => Some(generic.spec.kind.to_string()),
            _ => None,
        });
        let names: Vec<_> = names.collect();
        let extended =
            ty.generics.iter().filter(|it| names.iter().any(|name| *it.name == *name)).flat_map(|it| &it.bindings);
        for procedure in overridden.chain(extended.map(|&index| ty.bindings[index].procedure)).collect::<Vec<_>>() {
            self.complete(procedure);
            self.read_types_of_dummies(procedure);
        }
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
