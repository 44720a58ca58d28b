//! FUNCTION, SUBROUTINE and ENTRY statements, interface bodies and separate module procedures.

use source::Diagnostic;
use syntax::ast;
use tree::{
    Attributes, Characteristics, CharacteristicsId, Dummy, Facts, Procedure, ProcedureKind, ScopeId, ScopeKind,
    SymbolId, SymbolKind,
};

use super::names::HostAccess;
use crate::checker::Checker;

/// Where a subprogram or an interface body stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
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

impl<'a> Checker<'a> {
    /// Declares the procedures of a subprogram, and makes its scope with the names of its dummy arguments and results.
    pub(super) fn declare_subprogram(&mut self, subprogram: &'a ast::Subprogram, role: Role) -> ScopeId {
        let is_interface = matches!(role, Role::Interface | Role::AbstractInterface);
        let scope = self.subprogram_scope(subprogram, is_interface);
        let is_in_module = matches!(self.program[self.scope].kind, ScopeKind::Module | ScopeKind::Submodule);
        for (index, heading) in headings(subprogram).enumerate() {
            if index > 0 && !(role == Role::External || role == Role::Contained && is_in_module) {
                self.error(heading.name.span, "ENTRY may appear only in an external or a module subprogram");
                continue;
            }
            let id = self.in_scope(scope, |checker| checker.heading_characteristics(subprogram, heading));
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
                self.program[symbol].facts |= Facts::ENTRY;
            }
            if is_separate(subprogram) && role != Role::Contained {
                self.program[symbol].facts |= Facts::SEPARATE;
            }
            if role == Role::Interface && is_separate(subprogram) {
                self.decl.separate_interfaces.insert(symbol, subprogram);
            }
            let names = &mut self.decl.scopes[scope];
            names.procedures.push(symbol);
            if role == Role::External {
                names.table.insert_if_new(self.program[symbol].name.clone(), symbol);
            }
        }
        self.decl.waiting.insert(scope, subprogram);
        scope
    }

    fn subprogram_scope(&mut self, subprogram: &ast::Subprogram, is_interface: bool) -> ScopeId {
        let kind = if is_interface { ScopeKind::InterfaceBody } else { ScopeKind::Subprogram };
        let scope = self.new_scope(kind, subprogram.heading.name.as_str());
        if is_interface && !is_separate(subprogram) {
            self.decl.scopes[scope].host = HostAccess::Only(Default::default());
        }
        scope
    }

    fn declare_procedure_name(&mut self, name: &ast::Name, procedure: Procedure, role: Role) -> SymbolId {
        let is_external = matches!(procedure.kind, ProcedureKind::External);
        let kind = SymbolKind::Procedure(procedure);
        let symbol = match role {
            Role::External | Role::Separate(_) => {
                let symbol = self.hidden_symbol(name.as_str(), name.span, kind);
                self.program[self.scope].symbols.push(symbol);
                self.record_reference(name.span, symbol);
                return symbol;
            }
            _ => match self.find_local(name.as_str()) {
                // A dummy argument or a result, which so far is only a name.
                Some(symbol) if role == Role::Interface && self.program[symbol].as_object().is_some() => {
                    self.program[symbol].kind = kind;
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
                        self.error(*span, "a function cannot have an alternate return");
                    }
                    Dummy::AlternateReturn
                }
                ast::Dummy::Name(name) => {
                    let dummy = Dummy::Entity(self.heading_entity(name, Attributes::DUMMY));
                    if dummies.contains(&dummy) {
                        self.error(name.span, format!("'{name}' appears twice among the dummy arguments"));
                    }
                    dummy
                }
            });
        }
        match &heading.result {
            Some(result) if !is_function => self.error(result.span, "only a function may have a RESULT clause"),
            Some(result) if result.text == heading.name.text => {
                self.error(result.span, "the name in RESULT must differ from that of the function");
            }
            _ => {}
        }
        let result = heading.result.as_ref().unwrap_or(&heading.name);
        let is_elemental = has_prefix(subprogram, ast::Prefix::Elemental);
        let characteristics = Characteristics {
            is_explicit: true,
            dummies,
            result: is_function.then(|| self.heading_entity(result, Attributes::RESULT)),
            is_pure: has_prefix(subprogram, ast::Prefix::Pure)
                || is_elemental && !has_prefix(subprogram, ast::Prefix::Impure),
            is_elemental,
            is_recursive: has_prefix(subprogram, ast::Prefix::Recursive),
            is_bind_c: heading.bind.is_some(),
        };
        let id = self.program.characteristics.alloc(characteristics);
        self.decl.definitions.insert(id, self.scope);
        id
    }

    /// A dummy argument or a result, which several entries may share.
    fn heading_entity(&mut self, name: &ast::Name, attribute: Attributes) -> SymbolId {
        if let Some(&earlier) = self.names().table.get(name.as_str()) {
            if self.program[earlier].has(attribute) {
                return earlier;
            }
            self.already_declared(name.as_str(), name.span, earlier);
        }
        let symbol = self.add_untyped(name);
        self.program[symbol].attributes |= attribute;
        symbol
    }

    /// Analyses the specification part of a procedure if that is still to do. False if it cannot be done yet.
    pub(crate) fn complete(&mut self, symbol: SymbolId) -> bool {
        let Some(procedure) = self.program[symbol].as_procedure() else { return true };
        match self.decl.definitions.get(&procedure.characteristics) {
            Some(&scope) => self.complete_scope(scope),
            None => true,
        }
    }

    pub(super) fn complete_scope(&mut self, scope: ScopeId) -> bool {
        let Some(&subprogram) = self.decl.waiting.get(&scope) else { return !self.decl.scopes[scope].is_open };
        let is_host_open = self.program[scope].parent.is_some_and(|host| self.decl.scopes[host].is_open);
        if is_host_open && self.program[scope].kind == ScopeKind::Subprogram {
            return false;
        }
        self.decl.waiting.remove(&scope);
        self.in_context(scope, |checker| checker.subprogram_specification(subprogram));
        true
    }

    fn subprogram_specification(&mut self, subprogram: &'a ast::Subprogram) {
        let heading = &subprogram.heading;
        // The type in the prefix may use what the specification part declares.
        if let Some(spec) = &subprogram.result_type
            && let Some(result) = self.find_local(heading.result.as_ref().unwrap_or(&heading.name).as_str())
        {
            self.decl.prefix_types.insert(result, spec);
        }
        self.specification_part(&subprogram.body.specification, &subprogram.body.subprograms);
        for (symbol, heading) in self.names().procedures.clone().into_iter().zip(headings(subprogram)) {
            if let Some(bind) = &heading.bind {
                self.bind(symbol, bind);
            }
            if !self.names().is_compiled {
                self.check_subprogram(symbol, subprogram);
            }
            // With a binding label, the name is only local (F2018 19.2).
            if self.program[symbol].scope == self.decl.global && self.program[symbol].binding_label.is_none() {
                self.declare_global(heading.name.as_str(), heading.name.span);
            }
        }
    }

    /// The procedure that an ENTRY statement of the current subprogram defines. None after an error.
    pub(crate) fn entry_symbol(&mut self, heading: &ast::Heading) -> Option<SymbolId> {
        let found = self.current_procedures().iter().copied().find(|&id| self.program[id].span == heading.name.span);
        if found.is_none() && self.program[self.unit_scope()].kind != ScopeKind::Subprogram {
            self.error(heading.name.span, "ENTRY may appear only in an external or a module subprogram");
        }
        found
    }

    /// A MODULE prefix with no interface is passed over in a module, as gfortran does.
    pub(super) fn defines_separate_procedure(&mut self, subprogram: &ast::Subprogram) -> bool {
        let name = &subprogram.heading.name;
        if !has_prefix(subprogram, ast::Prefix::Module)
            || self.program[self.scope].kind != ScopeKind::Module
            || self.find_procedure(name.as_str()).is_some()
        {
            return is_separate(subprogram);
        }
        self.report(Diagnostic::portability(
            "module-prefix",
            name.span,
            format!("'{name}' has the MODULE prefix but no interface"),
        ));
        false
    }

    pub(super) fn declare_separate_procedure(&mut self, subprogram: &'a ast::Subprogram) -> Option<ScopeId> {
        let name = &subprogram.heading.name;
        let found = self.find_procedure(name.as_str());
        let found = found.and_then(|symbol| Some((symbol, *self.decl.separate_interfaces.get(&symbol)?)));
        let Some((interface, body)) = found.filter(|&(symbol, _)| self.is_within(self.program[symbol].scope)) else {
            let message = format!("'{name}' has no interface with the MODULE prefix in this module or an ancestor");
            self.error(name.span, message);
            return None;
        };
        self.complete(interface);
        if let Some(first) = self.decl.separate_definitions.insert(interface, name.span) {
            self.report(
                Diagnostic::error(name.span, format!("'{name}' is already defined"))
                    .secondary(first, "first defined here"),
            );
        }
        let scope = match subprogram.kind {
            ast::SubprogramKind::SeparateModuleProcedure => self.copy_interface(subprogram, interface, body),
            _ => self.declare_subprogram(subprogram, Role::Separate(interface)),
        };
        self.complete_scope(scope);
        let symbol = self.decl.scopes[scope].procedures[0];
        if subprogram.kind != ast::SubprogramKind::SeparateModuleProcedure {
            self.check_separate_procedure(symbol, interface);
        }
        self.program[symbol].binding_label = self.program[interface].binding_label.clone();
        let bind = self.program[interface].attributes & Attributes::BIND_C;
        self.program[symbol].attributes |= bind;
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
        let (copy, id) = self.in_context(self.program[interface].scope, |checker| {
            let copy = checker.subprogram_scope(body, true);
            let id = checker.in_scope(copy, |checker| checker.heading_characteristics(body, &body.heading));
            checker.decl.waiting.insert(copy, body);
            checker.complete_scope(copy);
            (copy, id)
        });
        let scope = self.subprogram_scope(subprogram, false);
        for symbol in std::mem::take(&mut self.program[copy].symbols) {
            if self.program[symbol].attributes.intersects(Attributes::DUMMY | Attributes::RESULT) {
                self.program[symbol].scope = scope;
                self.program[scope].symbols.push(symbol);
                self.decl.scopes[scope].table.insert(self.program[symbol].name.clone(), symbol);
            }
        }
        let procedure = Procedure::new(ProcedureKind::Module { interface: Some(interface) }, id);
        let symbol = self.declare_procedure_name(&subprogram.heading.name, procedure, Role::Separate(interface));
        self.program[symbol].facts |= Facts::SEPARATE;
        self.decl.scopes[scope].procedures.push(symbol);
        self.decl.waiting.insert(scope, subprogram);
        scope
    }
}
