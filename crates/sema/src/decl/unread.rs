//! The declarations of a module file, which come a few at a time. `modfile/demand.rs` says when.

use source::Span;
use syntax::ast;
use tree::{Attributes, Characteristics, DerivedType, Dummy, Facts, Procedure, ProcedureKind, SymbolId, SymbolKind};

use super::Declarations;

/// What an entity is, of which no more is known yet.
#[derive(Clone, Copy)]
pub(crate) enum Unread {
    Type,
    ModuleProcedure,
    ExternalProcedure,
    AbstractInterface,
}

impl<'a> Declarations<'_, 'a> {
    /// Adds to the specification part of the current module, of which an earlier portion may still be under way.
    pub fn further_declarations(&mut self, part: &'a ast::SpecificationPart, contained: &'a [ast::Subprogram]) {
        let scope = self.env.scope;
        let was_open = self.env.names().is_open;
        let earlier = std::mem::take(&mut self.env.program[scope].symbols);
        let unfinished = std::mem::take(&mut self.pending.types.unfinished);
        self.specification_part(part, contained);
        self.pending.types.unfinished.extend(unfinished);
        let further = std::mem::replace(&mut self.env.program[scope].symbols, earlier);
        self.env.program[scope].symbols.extend(further);
        self.env.names_mut().is_open = was_open;
    }

    pub fn declare_unread(&mut self, name: &str, what: Unread) -> SymbolId {
        let symbol = self.env.hidden_symbol(name, Span::NONE, SymbolKind::ParameterizedType(Vec::new()));
        let program = &mut *self.env.program;
        let name = program[symbol].name.clone();
        let mut procedure = |kind| {
            let unknown = Characteristics { is_explicit: true, ..Characteristics::default() };
            SymbolKind::Procedure(Procedure::new(kind, program.characteristics.alloc(unknown)))
        };
        program[symbol].kind = match what {
            Unread::ModuleProcedure => procedure(ProcedureKind::Module { interface: None }),
            Unread::ExternalProcedure => procedure(ProcedureKind::External),
            Unread::AbstractInterface => procedure(ProcedureKind::AbstractInterface),
            Unread::Type => SymbolKind::DerivedType(program.derived_types.alloc(DerivedType::new(
                name.clone(),
                self.env.scope,
                symbol,
            ))),
        };
        program[symbol].attributes.set(Attributes::EXTERNAL, matches!(what, Unread::ExternalProcedure));
        program[symbol].facts |= Facts::UNREAD;
        self.env.names_mut().table.insert(name, symbol);
        symbol
    }

    /// The symbol that has stood for an entity whose declaration has now come.
    pub(super) fn unread_symbol(&self, name: &ast::Name) -> Option<SymbolId> {
        self.env.find_local(name.as_str()).filter(|&symbol| self.env.program[symbol].is(Facts::UNREAD))
    }

    /// Reads the declaration of an entity, or for an object the definition of its type, if that is still to do.
    pub(super) fn read(&mut self, symbol: SymbolId) {
        let program = &self.env.program;
        let ty = program[symbol].as_object().and_then(|object| object.ty.base.derived());
        let symbol = ty.map_or(symbol, |id| program[id].symbol);
        if program[symbol].is(Facts::UNREAD) {
            self.loader().read(symbol);
        }
    }

    /// For a procedure whose dummy arguments matter even if no statement names them.
    pub(super) fn read_types_of_dummies(&mut self, procedure: SymbolId) {
        let Some(procedure) = self.env.program[procedure].as_procedure() else { return };
        for dummy in self.env.program[procedure.characteristics].dummies.clone() {
            if let Dummy::Entity(dummy) = dummy {
                self.read(dummy);
            }
        }
    }
}
