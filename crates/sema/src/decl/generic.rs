//! Generic interfaces.

use syntax::ast::{self, Declaration};
use tree::{Facts, Generic, ProcedureKind, Program, SymbolId, SymbolKind};

use super::Declarations;

/// What a statement allows a specific procedure to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Allowed {
    AnyProcedure,
    ModuleProcedure,
}

/// A specific procedure may be declared after its generic, so each list is read twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    First,
    Last,
}

impl Declarations<'_, '_> {
    /// Gives the current scope a generic of its own, which extends one that it gets by use association.
    pub(super) fn declare_generic(&mut self, spec: &ast::GenericSpec) {
        let name = spec.kind.to_string();
        let generic = match self.env.names().table.get(name.as_str()).copied() {
            None => Generic::default(),
            Some(symbol)
                if self.env.program[symbol].scope == self.env.scope
                    && self.env.program[symbol].as_generic().is_some() =>
            {
                return self.env.record_reference(spec.span, symbol);
            }
            Some(symbol) => match as_generic_part(self.env.program, symbol) {
                Some(generic) => generic,
                None => return self.env.already_declared(&name, spec.span, symbol),
            },
        };
        self.env.add_symbol(&name, spec.span, SymbolKind::Generic(generic));
    }

    /// Declares a derived type or a specific procedure, which may have the name of a generic.
    pub(super) fn declare_beside_generic(&mut self, name: &ast::Name, kind: SymbolKind) -> SymbolId {
        if let Some(symbol) = self.unread_symbol(name) {
            let entity = &mut self.env.program[symbol];
            (entity.kind, entity.span) = (kind, name.span);
            entity.facts -= Facts::UNREAD;
            self.env.program[self.env.scope].symbols.push(symbol);
            return symbol;
        }
        let Some(&earlier) = self.env.names().table.get(name.as_str()) else {
            return self.env.add_symbol(name.as_str(), name.span, kind);
        };
        let symbol = self.env.hidden_symbol(name.as_str(), name.span, kind);
        self.env.program[self.env.scope].symbols.push(symbol);
        match self.env.program[earlier].as_generic().filter(|generic| generic.homonym.is_none()).cloned() {
            Some(generic) => {
                let kind = SymbolKind::Generic(Generic { homonym: Some(symbol), ..generic });
                if self.env.program[earlier].scope == self.env.scope {
                    self.env.program[earlier].kind = kind;
                } else {
                    self.env.add_symbol(name.as_str(), name.span, kind);
                }
            }
            None => self.env.already_declared(name.as_str(), name.span, earlier),
        }
        symbol
    }

    /// Adds the procedures of an interface block or a GENERIC statement. On the first attempt, one that is not
    /// declared yet is passed over.
    pub(super) fn add_specifics(&mut self, declaration: &Declaration, attempt: Attempt) {
        let (spec, names): (_, Vec<(&ast::Name, Allowed)>) = match declaration {
            Declaration::Generic(generic) => {
                if let (Some(access), Attempt::First) = (generic.access, attempt) {
                    self.set_access(&generic.spec.kind.to_string(), access, generic.spec.span);
                }
                (Some(&generic.spec), generic.names.iter().map(|name| (name, Allowed::AnyProcedure)).collect())
            }
            Declaration::Interface(block) => {
                let names = block.items.iter().flat_map(|item| match item {
                    ast::InterfaceItem::Body(body) => vec![(&body.heading.name, Allowed::AnyProcedure)],
                    ast::InterfaceItem::Procedures { module, names } => {
                        let allowed = if *module { Allowed::ModuleProcedure } else { Allowed::AnyProcedure };
                        names.kind.iter().map(|name| (name, allowed)).collect()
                    }
                });
                (block.generic.as_ref(), names.collect())
            }
            _ => return,
        };
        let Some(symbol) = spec.and_then(|spec| self.env.find_local(&spec.kind.to_string())) else { return };
        for (name, allowed) in names {
            let specific = if attempt == Attempt::Last {
                self.required_specific(name, allowed)
            } else {
                self.local_specific(name)
            };
            if let (Some(specific), SymbolKind::Generic(generic)) = (specific, &mut self.env.program[symbol].kind)
                && !generic.specifics.contains(&specific)
            {
                generic.specifics.push(specific);
            }
        }
    }

    fn local_specific(&mut self, name: &ast::Name) -> Option<SymbolId> {
        self.named_interface(name).and_then(|_| self.env.find_procedure(name.as_str()))
    }

    fn required_specific(&mut self, name: &ast::Name, allowed: Allowed) -> Option<SymbolId> {
        let is_intrinsic = self
            .env
            .find(name.as_str())
            .is_some_and(|it| matches!(self.env.program[it].kind, SymbolKind::Intrinsic(_)));
        let found = if is_intrinsic { self.specific_intrinsic_named(name) } else { self.local_specific(name) };
        let Some(specific) = found else {
            match self.env.find(name.as_str()).map(|symbol| &self.env.program[symbol]) {
                Some(entity) if entity.is(Facts::ERRONEOUS) => {}
                Some(_) => self
                    .env
                    .error(name.span, format!("'{name}' is not a specific procedure with an explicit interface")),
                None => self.env.error(name.span, format!("there is no procedure named '{name}'")),
            }
            return None;
        };
        match self.env.program[specific].as_procedure()?.kind {
            ProcedureKind::Module { .. } => {}
            ProcedureKind::AbstractInterface => {
                self.env.error(name.span, format!("the abstract interface '{name}' cannot be a specific procedure"));
            }
            _ if allowed == Allowed::ModuleProcedure => {
                self.env.error(name.span, format!("'{name}' is not a module procedure"))
            }
            _ => {}
        }
        Some(specific)
    }
}

/// What an entity brings to a generic of its name, if it may share the name with one.
pub(super) fn as_generic_part(program: &Program, symbol: SymbolId) -> Option<Generic> {
    match &program[symbol].kind {
        SymbolKind::Generic(generic) => Some(generic.clone()),
        SymbolKind::Intrinsic(named) => Some(Generic { intrinsic: Some(*named), ..Generic::default() }),
        SymbolKind::DerivedType(_) | SymbolKind::ParameterizedType(_) | SymbolKind::Procedure(_) => {
            Some(Generic { homonym: Some(symbol), ..Generic::default() })
        }
        _ => None,
    }
}
