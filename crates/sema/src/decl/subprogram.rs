//! FUNCTION, SUBROUTINE and ENTRY statements, interface bodies and separate module procedures.
//!
//! A procedure gets its symbol and the names of its dummy arguments at once. Its specification part waits until something
//! needs its characteristics, is analysed only once, and for a contained procedure never before that of its host has ended.

use source::Diagnostic;
use syntax::ast;
use tree::{
    Attributes, Characteristics, CharacteristicsId, Convention, Dummy, Facts, Procedure, ProcedureKind, ScopeId,
    ScopeKind, SymbolId, SymbolKind,
};

use super::Declarations;
use crate::environment::HostAccess;

/// Where a subprogram or an interface body stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    External,
    Contained,
    Interface,
    AbstractInterface,
    /// It defines the separate module procedure that has this interface.
    Separate(SymbolId),
}

fn has_prefix(subprogram: &ast::Subprogram, prefix: ast::Prefix) -> bool {
    subprogram.prefixes.iter().any(|&(given, _)| given == prefix)
}

pub(crate) fn is_separate(subprogram: &ast::Subprogram) -> bool {
    subprogram.kind == ast::SubprogramKind::SeparateModuleProcedure || has_prefix(subprogram, ast::Prefix::Module)
}

/// The FUNCTION or SUBROUTINE statement, and then the ENTRY statements.
pub(crate) fn headings(subprogram: &ast::Subprogram) -> impl Iterator<Item = &ast::Heading> {
    let early = subprogram.body.specification.iter().filter_map(|statement| match &statement.kind {
        ast::Declaration::Entry(heading) => Some(heading),
        _ => None,
    });
    let late = subprogram.body.execution.iter().filter_map(|statement| match &statement.kind {
        ast::Executable::Entry(heading) => Some(heading),
        _ => None,
    });
    std::iter::once(&subprogram.heading).chain(early).chain(late)
}

impl<'a> Declarations<'_, 'a> {
    /// Declares the procedures of a subprogram, and makes its scope with the names of its dummy arguments and results.
    pub fn declare_subprogram(&mut self, subprogram: &'a ast::Subprogram, role: Role) -> ScopeId {
        let kind = match role {
            Role::Interface | Role::AbstractInterface => ScopeKind::InterfaceBody,
            Role::External | Role::Contained | Role::Separate(_) => ScopeKind::Subprogram,
        };
        let scope = self.subprogram_scope(subprogram, kind);
        let is_in_module = matches!(self.env.program[self.env.scope].kind, ScopeKind::Module | ScopeKind::Submodule);
        for (index, heading) in headings(subprogram).enumerate() {
            if index > 0 && !(role == Role::External || role == Role::Contained && is_in_module) {
                self.env.error(heading.name.span, "ENTRY may appear only in an external or a module subprogram");
                continue;
            }
            let id = self.at(scope).heading_characteristics(subprogram, heading);
            let kind = match role {
                Role::Contained if is_in_module => ProcedureKind::Module { interface: None },
                Role::Contained => ProcedureKind::Internal,
                Role::Interface if is_separate(subprogram) => ProcedureKind::Module { interface: None },
                Role::External | Role::Interface => ProcedureKind::External,
                Role::AbstractInterface => ProcedureKind::AbstractInterface,
                Role::Separate(interface) => ProcedureKind::Module { interface: Some(interface) },
            };
            let symbol = self.declare_procedure_name(&heading.name, Procedure::new(kind, id), role);
            if index > 0 {
                self.env.program[symbol].facts |= Facts::ENTRY;
            }
            if is_separate(subprogram) && role != Role::Contained {
                self.env.program[symbol].facts |= Facts::SEPARATE;
            }
            if role == Role::Interface && is_separate(subprogram) {
                self.pending.separate_interfaces.insert(symbol, subprogram);
            }
            let names = &mut self.env.tables.scopes[scope];
            names.procedures.push(symbol);
            if role == Role::External {
                names.table.insert_if_new(self.env.program[symbol].name.clone(), symbol);
            }
        }
        self.pending.waiting.insert(scope, subprogram);
        scope
    }

    fn subprogram_scope(&mut self, subprogram: &ast::Subprogram, kind: ScopeKind) -> ScopeId {
        let scope = self.env.new_scope(kind, subprogram.heading.name.as_str());
        if kind == ScopeKind::InterfaceBody && !is_separate(subprogram) {
            self.env.tables.scopes[scope].host = HostAccess::Only(Default::default());
        }
        scope
    }

    fn declare_procedure_name(&mut self, name: &ast::Name, procedure: Procedure, role: Role) -> SymbolId {
        let is_external = matches!(procedure.kind, ProcedureKind::External);
        let kind = SymbolKind::Procedure(procedure);
        let symbol = match role {
            Role::External | Role::Separate(_) => {
                let symbol = self.env.hidden_symbol(name.as_str(), name.span, kind);
                self.env.program[self.env.scope].symbols.push(symbol);
                self.env.record_reference(name.span, symbol);
                return symbol;
            }
            _ => match self.env.find_local(name.as_str()) {
                // A dummy argument or a result, which so far is only a name.
                Some(symbol) if role == Role::Interface && self.env.program[symbol].as_object().is_some() => {
                    self.env.program[symbol].kind = kind;
                    symbol
                }
                _ => self.declare_beside_generic(name, kind),
            },
        };
        if is_external {
            self.add_flags(symbol, Attributes::EXTERNAL);
        }
        symbol
    }

    fn heading_characteristics(&mut self, subprogram: &ast::Subprogram, heading: &ast::Heading) -> CharacteristicsId {
        let is_function = subprogram.kind == ast::SubprogramKind::Function;
        let mut dummies = Vec::new();
        for dummy in &heading.dummies {
            dummies.push(match dummy {
                ast::Dummy::AlternateReturn(span) => {
                    if is_function {
                        self.env.error(*span, "a function cannot have an alternate return");
                    }
                    Dummy::AlternateReturn
                }
                ast::Dummy::Name(name) => {
                    let dummy = Dummy::Entity(self.heading_entity(name, Attributes::DUMMY));
                    if dummies.contains(&dummy) {
                        self.env.error(name.span, format!("'{name}' appears twice among the dummy arguments"));
                    }
                    dummy
                }
            });
        }
        match &heading.result {
            Some(result) if !is_function => self.env.error(result.span, "only a function may have a RESULT clause"),
            Some(result) if result.text == heading.name.text => {
                self.env.error(result.span, "the name in RESULT must differ from that of the function");
            }
            _ => {}
        }
        let result = heading.result.as_ref().unwrap_or(&heading.name);
        let is_elemental = has_prefix(subprogram, ast::Prefix::Elemental);
        let characteristics = Characteristics {
            is_explicit: true,
            dummies,
            result: is_function.then(|| self.heading_entity(result, Attributes::RESULT)),
            is_simple: has_prefix(subprogram, ast::Prefix::Simple),
            is_pure: has_prefix(subprogram, ast::Prefix::Pure)
                || has_prefix(subprogram, ast::Prefix::Simple)
                || is_elemental && !has_prefix(subprogram, ast::Prefix::Impure),
            is_elemental,
            is_recursive: has_prefix(subprogram, ast::Prefix::Recursive),
            is_non_recursive: has_prefix(subprogram, ast::Prefix::NonRecursive),
            convention: if heading.bind.is_some() { Convention::C } else { Convention::Native },
        };
        let id = self.env.program.characteristics.alloc(characteristics);
        self.env.tables.definitions.insert(id, self.env.scope);
        id
    }

    /// A dummy argument or a result, which several entries may share.
    fn heading_entity(&mut self, name: &ast::Name, attribute: Attributes) -> SymbolId {
        if let Some(&earlier) = self.env.names().table.get(name.as_str()) {
            if self.env.program[earlier].has(attribute) {
                return earlier;
            }
            self.env.already_declared(name.as_str(), name.span, earlier);
        }
        let symbol = self.env.add_untyped(name);
        self.env.program[symbol].attributes |= attribute;
        symbol
    }

    /// Analyses the specification part of a procedure, or the type of an object, if that is still to do. False if it cannot be
    /// done yet.
    pub fn complete(&mut self, symbol: SymbolId) -> bool {
        self.read(symbol);
        let Some(procedure) = self.env.program[symbol].as_procedure() else { return true };
        match self.env.tables.definitions.get(&procedure.characteristics) {
            Some(&scope) => self.complete_scope(scope),
            None => true,
        }
    }

    pub fn complete_scope(&mut self, scope: ScopeId) -> bool {
        let Some(&subprogram) = self.pending.waiting.get(&scope) else { return !self.env.tables.scopes[scope].is_open };
        let is_host_open = self.env.program[scope].parent.is_some_and(|host| self.env.tables.scopes[host].is_open);
        if is_host_open && self.env.program[scope].kind == ScopeKind::Subprogram {
            return false;
        }
        if self.env.program[scope].is_compiled {
            self.loader().declare_for_procedure(scope, subprogram);
        }
        // What it needs may have needed it.
        if self.pending.waiting.remove(&scope).is_none() {
            return true;
        }
        self.turn_to(scope, |this| this.subprogram_specification(subprogram));
        true
    }

    fn subprogram_specification(&mut self, subprogram: &'a ast::Subprogram) {
        let heading = &subprogram.heading;
        // The type in the prefix may use what the specification part declares.
        if let Some(spec) = &subprogram.result_type
            && let Some(result) = self.env.find_local(heading.result.as_ref().unwrap_or(&heading.name).as_str())
        {
            self.pending.prefix_types.insert(result, spec);
        }
        self.specification_part(&subprogram.body.specification, &subprogram.body.subprograms);
        for (symbol, heading) in self.env.names().procedures.clone().into_iter().zip(headings(subprogram)) {
            if let Some(bind) = &heading.bind {
                self.bind(symbol, bind);
            }
            if !self.env.is_compiled() {
                self.check(|it| it.check_subprogram(symbol, subprogram));
            }
            // With a binding label, the name is only local (F2018 19.2).
            if self.env.program[symbol].scope == self.env.tables.global
                && self.env.program[symbol].binding_label.is_none()
            {
                self.env.declare_global(heading.name.as_str(), heading.name.span);
            }
        }
    }

    /// The procedure that an ENTRY statement of the current subprogram defines. None after an error.
    pub fn entry_symbol(&self, heading: &ast::Heading) -> Option<SymbolId> {
        self.env.current_procedures().iter().copied().find(|&id| self.env.program[id].span == heading.name.span)
    }

    /// A MODULE prefix with no interface is passed over in a module, as gfortran does.
    pub(super) fn defines_separate_procedure(&mut self, subprogram: &ast::Subprogram) -> bool {
        let name = &subprogram.heading.name;
        if !has_prefix(subprogram, ast::Prefix::Module)
            || self.env.program[self.env.scope].kind != ScopeKind::Module
            || self.env.find_procedure(name.as_str()).is_some() && self.unread_symbol(name).is_none()
        {
            return is_separate(subprogram);
        }
        self.env.report(Diagnostic::portability(
            "module-prefix",
            name.span,
            format!("'{name}' has the MODULE prefix but no interface"),
        ));
        false
    }

    pub fn declare_separate_procedure(&mut self, subprogram: &'a ast::Subprogram) -> Option<ScopeId> {
        let name = &subprogram.heading.name;
        let found = self.env.find_procedure(name.as_str());
        let found = found.and_then(|symbol| Some((symbol, *self.pending.separate_interfaces.get(&symbol)?)));
        let Some((interface, body)) = found.filter(|&(symbol, _)| self.env.is_within(self.env.program[symbol].scope))
        else {
            let message = format!("'{name}' has no interface with the MODULE prefix in this module or an ancestor");
            self.env.error(name.span, message);
            return None;
        };
        self.complete(interface);
        if let Some(first) = self.pending.separate_definitions.insert(interface, name.span) {
            self.env.report(
                Diagnostic::error(name.span, format!("'{name}' is already defined"))
                    .secondary(first, "first defined here"),
            );
        }
        let scope = match subprogram.kind {
            ast::SubprogramKind::SeparateModuleProcedure => self.copy_interface(subprogram, interface, body),
            _ => self.declare_subprogram(subprogram, Role::Separate(interface)),
        };
        self.complete_scope(scope);
        let symbol = self.env.tables.scopes[scope].procedures[0];
        if subprogram.kind != ast::SubprogramKind::SeparateModuleProcedure {
            self.check(|it| it.check_separate_procedure(symbol, interface));
        }
        self.env.program[symbol].binding_label = self.env.program[interface].binding_label.clone();
        let bind = self.env.program[interface].attributes & Attributes::BIND_C;
        self.env.program[symbol].attributes |= bind;
        Some(scope)
    }

    /// Makes the scope of `module procedure name`. Its dummy arguments and result come from reading the interface body
    /// again, where that stands, so that their bounds refer to each other and not to those of the interface.
    fn copy_interface(
        &mut self,
        subprogram: &'a ast::Subprogram,
        interface: SymbolId,
        body: &'a ast::Subprogram,
    ) -> ScopeId {
        let (copy, id) = self.turn_to(self.env.program[interface].scope, |this| {
            let copy = this.subprogram_scope(body, ScopeKind::InterfaceBody);
            let id = this.at(copy).heading_characteristics(body, &body.heading);
            this.pending.waiting.insert(copy, body);
            this.complete_scope(copy);
            (copy, id)
        });
        let scope = self.subprogram_scope(subprogram, ScopeKind::Subprogram);
        for symbol in std::mem::take(&mut self.env.program[copy].symbols) {
            if self.env.program[symbol].attributes.intersects(Attributes::DUMMY | Attributes::RESULT) {
                self.env.program[symbol].scope = scope;
                self.env.program[scope].symbols.push(symbol);
                self.env.tables.scopes[scope].table.insert(self.env.program[symbol].name.clone(), symbol);
            }
        }
        let procedure = Procedure::new(ProcedureKind::Module { interface: Some(interface) }, id);
        let symbol = self.declare_procedure_name(&subprogram.heading.name, procedure, Role::Separate(interface));
        self.env.program[symbol].facts |= Facts::SEPARATE;
        self.env.tables.scopes[scope].procedures.push(symbol);
        self.read_types_of_dummies(symbol);
        self.pending.waiting.insert(scope, subprogram);
        scope
    }
}
