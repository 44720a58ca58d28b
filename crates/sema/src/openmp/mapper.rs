//! DECLARE MAPPER, which says what is mapped for an object of a type.

use std::rc::Rc;

use syntax::ast::openmp::{Argument, Clause, Directive, Modifier};
use tree::openmp::Mapper;
use tree::{Attributes, Expr, Name, Object, ScopeId, ScopeKind, Shape, Type};

use super::Clauses;
use super::items::as_application;
use crate::environment::Environment;
use crate::stmt::Surroundings;

/// None for the default one.
fn identifier(name: &syntax::ast::Name) -> Option<Name> {
    (name.as_str() != "default").then(|| name.as_str().into())
}

impl Clauses<'_, '_> {
    /// Analyses a directive in the scope that it is in.
    pub(super) fn mapper(&mut self, directive: &Directive) -> Option<Mapper> {
        let Argument::Mapper { name, type_spec, variable } = &directive.argument else { return None };
        let declared = self.exprs().type_spec(type_spec);
        let ty = match declared.base {
            Type::Derived(id) if !self.env.program[id].is_abstract => id,
            Type::Error => return None,
            other => {
                let problem = if matches!(other, Type::Derived(_)) {
                    "cannot have an abstract type"
                } else {
                    "needs a derived type"
                };
                self.env.error(type_spec.span, format!("DECLARE MAPPER {problem}"));
                return None;
            }
        };
        self.env.push_scope(ScopeKind::Construct);
        let variable =
            self.env.declare_construct_entity(variable, Object::new(declared, Shape::Scalar), Attributes::empty());
        let maps = directive.clauses.iter().map(|clause| self.map_clause(clause)).collect();
        self.env.pop_scope();
        Some(Mapper { name: name.as_ref().and_then(identifier), ty, variable, maps })
    }

    /// Those of the scopes around, the nearest first, and then those of the modules in use.
    fn mapper_directives(&self) -> Vec<(ScopeId, Rc<Directive>)> {
        let around: Vec<_> = self.env.program.enclosing(self.env.scope).collect();
        let distance = |scope: ScopeId| {
            let is_of_module = self.env.program[scope].kind == ScopeKind::Module;
            around.iter().position(|&it| it == scope).or(is_of_module.then_some(around.len()))
        };
        let mut found: Vec<_> = self.env.tables.mappers.iter().filter(|it| distance(it.0).is_some()).cloned().collect();
        found.sort_by_key(|it| distance(it.0));
        found
    }

    pub(super) fn visible_mappers(&mut self) -> Vec<Mapper> {
        let directives = if self.env.options.devices.is_empty() { Vec::new() } else { self.mapper_directives() };
        let analyse = |(home, directive): (ScopeId, Rc<Directive>)| {
            self.env.turn_to(home, |env| Clauses::new(env, self.pending, Surroundings::default()).mapper(&directive))
        };
        directives.into_iter().filter_map(analyse).collect()
    }

    /// The one that a clause with these variables names, unless that is the default one.
    pub(super) fn named_mapper(&mut self, clause: &Clause, variables: &[Expr]) -> Option<Name> {
        let written =
            clause.modifiers.iter().find_map(|it| if let Modifier::Expr(it) = it { Some(it) } else { None })?;
        let Some(name) = as_application(written).filter(|it| it.1.len() == 1).and_then(|it| it.1[0].as_name()) else {
            self.env.error(written.span, "MAPPER needs the name of one mapper");
            return None;
        };
        let wanted = identifier(name)?;
        let mut types = Vec::new();
        for (home, directive) in self.mapper_directives() {
            if let Argument::Mapper { name: Some(own), type_spec, .. } = &directive.argument
                && own.as_str() == name.as_str()
            {
                let ty = |env: Environment| {
                    Clauses::new(env, self.pending, Surroundings::default()).exprs().type_spec(type_spec).base
                };
                types.extend(self.env.turn_to(home, ty).derived());
            }
        }
        let program = &*self.env.program;
        let fits =
            |ty: Type| ty.derived().is_some_and(|id| types.iter().any(|&it| program.is_same_derived_type(it, id)));
        if let Some(variable) = variables.iter().find(|it| !fits(it.ty)) {
            self.env.reject(variable, &format!("has no mapper named '{name}'"));
        }
        Some(wanted)
    }
}
