//! Procedures and references to them, in the terms in which different files are compared.

use abi::calls::{Entity, Passing, Profile};
use source::Span;
use tree::{
    ASSUMED_RANK, Argument, Attributes, Call, Callee, Characteristics, Convention, Dummy, Expr, Facts, ProcedureKind,
    Program, SymbolId, Type, Unit, sequence,
};

use super::{Mechanism, Plan};
use crate::options::Options;
use crate::query;

/// What a file has to do with the external procedures of others.
#[derive(Default)]
pub struct Externals {
    pub definitions: Vec<Profile>,
    /// Those through an implicit interface, to what the file does not define.
    pub references: Vec<ExternalReference>,
}

pub struct ExternalReference {
    pub profile: Profile,
    pub span: Span,
    pub argument_spans: Vec<Span>,
}

pub fn externals(program: &Program, options: &Options) -> Externals {
    let plan = Plan::new(program, options);
    let procedures = program.units.iter().flat_map(|unit| &unit.procedures);
    let definitions: Vec<_> = procedures.filter_map(|&procedure| plan.definition_profile(procedure)).collect();
    let own: rustc_hash::FxHashSet<&str> = definitions.iter().map(|it| &*it.name).collect();
    let mut references = Vec::new();
    for unit in Unit::with_contained(&program.units) {
        analysis::walk(program, &unit.body, &mut |event| {
            let analysis::Event::Call(call @ Call { callee: Callee::Procedure(callee), .. }, span) = event else {
                return;
            };
            let is_named = query::named_procedure(program, callee).is_some_and(|id| !own.contains(&*program[id].name));
            if is_named && !program[call.characteristics].is_explicit {
                let argument_spans = call.args.iter().map(|it| it.as_expr().map_or(span, |it| it.span)).collect();
                references.extend(plan.reference_profile(call).map(|profile| ExternalReference {
                    profile,
                    span,
                    argument_spans,
                }));
            }
        });
    }
    Externals { definitions, references }
}

fn nameless(passing: Passing) -> Entity {
    Entity { name: String::new(), passing, ty: String::new(), rank: None, size: None, elements: None }
}

/// None for what may start a sequence of any length.
fn rank_of(actual: &Expr) -> Option<usize> {
    let is_sequence = actual.rank == 0 && (sequence::element_subscripts(actual).is_some() || actual.ty.is_character());
    (!is_sequence && actual.rank != ASSUMED_RANK).then_some(actual.rank)
}

impl Plan<'_> {
    fn spelled(&self, ty: Type) -> String {
        match ty {
            Type::Assumed | Type::Procedure | Type::None => String::new(),
            _ => fold::text::type_name(self.program, ty),
        }
    }

    /// Two files may define different types of one name.
    fn size_of_structure(&self, ty: Type) -> Option<u64> {
        (matches!(ty, Type::Derived(_)) && !self.has_varying_size(ty)).then(|| self.layout(ty).size)
    }

    fn declared_entity(&self, id: SymbolId) -> Entity {
        let symbol = &self.program[id];
        let passing = match self.mechanism(id, Convention::Native) {
            Mechanism::Procedure => Passing::Procedure,
            Mechanism::ProcedurePointer => Passing::ProcedurePointer,
            Mechanism::Handle if symbol.has(Attributes::ALLOCATABLE) => Passing::Allocatable,
            Mechanism::Handle => Passing::Pointer,
            Mechanism::Descriptor => Passing::Descriptor,
            Mechanism::Reference => Passing::Address,
            Mechanism::Value(..) | Mechanism::Structure(_) | Mechanism::Text { .. } => Passing::Value,
        };
        let object = symbol.as_object();
        let typed = object.filter(|_| !symbol.facts.intersects(Facts::IGNORES_TYPE | Facts::IGNORES_KIND));
        Entity {
            name: symbol.name.to_string(),
            passing,
            ty: typed.map_or(String::new(), |object| self.spelled(object.ty.base)),
            rank: object.filter(|_| !symbol.is(Facts::IGNORES_RANK)).and_then(|object| object.shape.rank()),
            size: typed.and_then(|object| match object.ty.base {
                Type::Character(kind) if !symbol.has(Attributes::DUMMY) => {
                    Some(u64::from(kind) * object.ty.constant_length()?.max(0) as u64)
                }
                ty => self.size_of_structure(ty),
            }),
            elements: typed.filter(|it| !it.ty.base.is_character()).and_then(|object| {
                object.shape.constant_extents()?.into_iter().try_fold(1_u64, |all, it| all.checked_mul(it as u64))
            }),
        }
    }

    fn profile(&self, name: &str, characteristics: &Characteristics, arguments: Vec<Entity>) -> Option<Profile> {
        let result = characteristics.result.map(|result| self.declared_entity(result));
        // C has other types for the same data.
        (!characteristics.is_bind_c()).then(|| Profile { name: name.to_owned(), result, arguments })
    }

    fn dummy_entity(&self, dummy: &Dummy) -> Entity {
        match *dummy {
            Dummy::Entity(id) => self.declared_entity(id),
            _ => Entity { name: "*".to_owned(), ..nameless(Passing::Label) },
        }
    }

    pub fn definition_profile(&self, procedure: SymbolId) -> Option<Profile> {
        let characteristics = &self.program[query::characteristics_of(self.program, procedure)];
        let arguments = characteristics.dummies.iter().map(|dummy| self.dummy_entity(dummy)).collect();
        self.profile(&self.program[procedure].name, characteristics, arguments)
    }

    /// None if the interface comes from the definition itself.
    pub fn reference_profile(&self, call: &Call) -> Option<Profile> {
        let Callee::Procedure(callee) = &call.callee else { return None };
        let named = query::named_procedure(self.program, callee).map(|id| &self.program[id]);
        if named.and_then(|it| it.as_procedure()).is_some_and(|it| !matches!(it.kind, ProcedureKind::External)) {
            return None;
        }
        let characteristics = &self.program[call.characteristics];
        let entity = |(position, argument): (usize, &Argument)| match (
            characteristics.dummies.get(position).filter(|_| characteristics.is_explicit),
            argument,
        ) {
            (_, Argument::ByValue(_) | Argument::ByReference(_)) => nameless(Passing::Any),
            (Some(dummy), _) => match self.dummy_entity(dummy) {
                entity @ Entity { passing: Passing::Address, rank: Some(1..), .. } => {
                    Entity { rank: argument.as_expr().and_then(rank_of), ..entity }
                }
                entity => entity,
            },
            (None, Argument::AlternateReturn(_)) => nameless(Passing::Label),
            (None, Argument::Absent) => nameless(Passing::Any),
            (None, Argument::Expr(actual)) if actual.ty == Type::Procedure => nameless(Passing::Procedure),
            (None, Argument::Expr(actual)) => {
                let ty = self.spelled(if let Type::Class(id) = actual.ty { Type::Derived(id) } else { actual.ty });
                let elements =
                    sequence::length(self.program, actual).filter(|_| rank_of(actual) != Some(0)).map(|it| it as u64);
                Entity {
                    ty,
                    rank: rank_of(actual),
                    size: self.size_of_structure(actual.ty),
                    elements,
                    ..nameless(Passing::Address)
                }
            }
        };
        self.profile(
            named.map_or("", |it| &it.name),
            characteristics,
            call.args.iter().enumerate().map(entity).collect(),
        )
    }
}
