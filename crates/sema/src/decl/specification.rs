//! The passes over a specification part.

use rustc_hash::FxHashMap;
use syntax::ast::{self, Declaration};
use tree::{Attributes, Facts, ScopeKind, SymbolId, SymbolKind};

use super::Declarations;
use super::generic::Attempt;
use super::subprogram::Role;

impl<'a> Declarations<'_, 'a> {
    pub fn specification_part(&mut self, part: &'a ast::SpecificationPart, contained: &'a [ast::Subprogram]) {
        self.env.names_mut().is_open = true;
        self.use_statements(part);
        self.declare_ahead(part, contained);
        for statement in part {
            source::set_current(statement.span);
            self.declaration(statement);
        }
        self.resolve_forward_references(part);
        self.give_implicit_types();
        self.env.names_mut().is_open = false;
        self.finish_specification(part);
    }

    fn declare_ahead(&mut self, part: &'a ast::SpecificationPart, contained: &'a [ast::Subprogram]) {
        for statement in part {
            match &statement.kind {
                Declaration::Import(import) => self.import_statement(import, statement.span),
                Declaration::DerivedType(definition) => self.declare_derived_type(definition),
                Declaration::Enum(definition) => self.declare_enumeration_type(definition),
                Declaration::Interface(block) => self.declare_interface_bodies(block),
                Declaration::Procedure(declaration) => {
                    let keys = declaration.entities.iter().map(|(name, _)| (self.env.scope, name.text.clone()));
                    self.pending.later_procedures.extend(keys.map(|key| (key, declaration)));
                }
                _ => {}
            }
        }
        for subprogram in contained {
            let scope = (!self.defines_separate_procedure(subprogram))
                .then(|| self.declare_subprogram(subprogram, Role::Contained));
            self.env.names_mut().contained.push(scope);
        }
        for statement in part {
            match &statement.kind {
                Declaration::Interface(ast::InterfaceBlock { generic: Some(spec), .. })
                | Declaration::Generic(ast::Generic { spec, .. }) => self.declare_generic(spec),
                Declaration::Common(blocks) => {
                    for object in blocks.iter().flat_map(|block| &block.objects) {
                        if !self.env.names().table.contains_key(object.name.as_str()) {
                            self.env.add_untyped(&object.name);
                        }
                    }
                }
                _ => {}
            }
        }
        for statement in part {
            let Declaration::Type(declaration) = &statement.kind else { continue };
            for entity in &declaration.entities {
                if let Some(symbol) =
                    self.env.find_local(entity.name.as_str()).filter(|&it| self.env.program[it].as_object().is_some())
                {
                    self.pending.later_declarations.entry(symbol).or_insert((declaration, entity));
                }
            }
        }
    }

    fn declare_interface_bodies(&mut self, block: &'a ast::InterfaceBlock) {
        let role = if block.is_abstract { Role::AbstractInterface } else { Role::Interface };
        for item in &block.items {
            if let ast::InterfaceItem::Body(body) = item {
                self.declare_subprogram(body, role);
            }
        }
    }

    pub fn declaration(&mut self, statement: &'a ast::Stmt<Declaration>) {
        let span = statement.span;
        if !self.check(|it| it.is_allowed_here(statement)) {
            return;
        }
        match &statement.kind {
            Declaration::ImplicitNone { types, externals } => self.implicit_none_statement(*types, *externals, span),
            Declaration::Implicit(specs) => self.implicit_statement(specs, span),
            Declaration::Parameter(constants) => self.parameter_statement(constants),
            Declaration::Type(declaration) => self.type_declaration(declaration),
            Declaration::Procedure(declaration)
                if self.pending.declared_early.contains(&declaration.entities[0].0.span) => {}
            Declaration::Procedure(declaration) => self.procedure_declaration(declaration),
            Declaration::Attribute(statement) => self.attribute_statement(statement),
            Declaration::Dimension(entities) | Declaration::Codimension(entities) => {
                entities.iter().for_each(|entity| _ = self.shaped_entity(entity));
            }
            Declaration::Access(access, specs) => self.access_statement(*access, specs, span),
            Declaration::Common(blocks) => self.common_statement(blocks),
            Declaration::Equivalence(sets) => self.equivalence_statement(sets),
            Declaration::CrayPointer(pairs) => self.cray_pointer_statement(pairs),
            Declaration::DerivedType(definition) => self.derived_type_definition(definition),
            Declaration::Enum(definition) => self.enum_definition(definition),
            Declaration::Interface(_) | Declaration::Generic(_) => self.add_specifics(&statement.kind, Attempt::First),
            Declaration::Use(_)
            | Declaration::Import(_)
            | Declaration::Data(_)
            | Declaration::Namelist(_)
            | Declaration::StatementFunction(_)
            | Declaration::Format(_)
            | Declaration::Entry(_) => {}
            Declaration::OpenMp(directive) => self.clauses().note_variant(directive),
            Declaration::Directive(directive) => self.ignore_tkr_directive(directive, span),
        }
    }

    fn resolve_forward_references(&mut self, part: &ast::SpecificationPart) {
        for statement in part {
            if let Declaration::Procedure(declaration) = &statement.kind {
                self.resolve_procedure_interface(declaration);
            }
        }
        part.iter().for_each(|statement| self.add_specifics(&statement.kind, Attempt::Last));
    }

    /// Whether no execution part can tell more about the entities of the current scope.
    fn is_only_specification(&self) -> bool {
        self.env.is_compiled()
            || !matches!(
                self.env.program[self.env.scope].kind,
                ScopeKind::MainProgram | ScopeKind::Subprogram | ScopeKind::Block
            )
    }

    fn give_implicit_types(&mut self) {
        let is_final = self.is_only_specification();
        for symbol in self.env.program[self.env.scope].symbols.clone() {
            let entity = &self.env.program[symbol];
            let span = entity.span;
            if entity.as_object().is_none() {
                continue;
            }
            if is_final || !self.env.program.may_become_procedure(symbol) {
                self.resolver().use_as_variable(symbol, span);
            } else if self.env.implicit_type(self.env.scope, &entity.name).is_some() {
                self.resolver().require_type(symbol, span);
            }
        }
    }

    fn finish_specification(&mut self, part: &'a ast::SpecificationPart) {
        let kind = self.env.program[self.env.scope].kind;
        let is_compiled = self.env.is_compiled();
        self.finish_derived_types();
        // A module file may hold thousands of procedures, of which a program uses a few.
        if !(is_compiled && matches!(kind, ScopeKind::Module | ScopeKind::Submodule)) {
            for symbol in self.env.program[self.env.scope].symbols.clone() {
                if self.env.program[symbol].has(Attributes::EXTERNAL) || self.is_interface_only(symbol) {
                    self.complete(symbol);
                }
            }
        }
        self.associate_storage(part);
        self.initial_values(part);
        self.order_by_dependence(part);
        self.attributes_directives(part);
        if !matches!(kind, ScopeKind::MainProgram | ScopeKind::Subprogram | ScopeKind::InterfaceBody) {
            self.late_declarations(part, &[]);
        }
        if kind == ScopeKind::InterfaceBody {
            self.check_namelists_of_interface(part);
            self.clauses().check_openmp_declarations(part);
        }
        if kind == ScopeKind::Module {
            self.apply_access(part);
        }
        if !is_compiled {
            self.check_specification();
        }
    }

    fn is_interface_only(&self, symbol: SymbolId) -> bool {
        let procedure = self.env.program[symbol].as_procedure();
        let definition = procedure.and_then(|procedure| self.env.tables.definitions.get(&procedure.characteristics));
        definition.is_some_and(|&scope| self.env.program[scope].kind == ScopeKind::InterfaceBody)
    }

    /// Puts the objects whose bounds or lengths are not constant last, in the order of their declarations.
    fn order_by_dependence(&mut self, part: &ast::SpecificationPart) {
        let mut symbols = std::mem::take(&mut self.env.program[self.env.scope].symbols);
        if symbols.iter().any(|&symbol| self.env.program.is_automatic(symbol)) {
            let entities = part.iter().flat_map(|statement| match &statement.kind {
                Declaration::Type(ast::TypeDeclaration { entities, .. })
                | Declaration::Attribute(ast::AttributeStatement { entities, .. })
                | Declaration::Dimension(entities) => entities.as_slice(),
                _ => &[],
            });
            let mut positions: FxHashMap<&str, usize> = FxHashMap::default();
            for (position, entity) in entities.enumerate() {
                if entity.shape.is_some() || !positions.contains_key(entity.name.as_str()) {
                    positions.insert(entity.name.as_str(), position + 1);
                }
            }
            symbols.sort_by_cached_key(|&symbol| {
                let entity = &self.env.program[symbol];
                let undeclared = if entity.has(Attributes::DUMMY) { 0 } else { usize::MAX };
                self.env
                    .program
                    .is_automatic(symbol)
                    .then(|| positions.get(&*entity.name).copied().unwrap_or(undeclared))
            });
        }
        self.env.program[self.env.scope].symbols = symbols;
    }

    /// The statements that do not bear on characteristics. They wait until the execution part of the host has declared
    /// its implicit variables.
    pub fn late_declarations(&mut self, part: &ast::SpecificationPart, execution: &[ast::Stmt<ast::Executable>]) {
        self.check_order_of_data(part);
        for statement in part {
            source::set_current(statement.span);
            match &statement.kind {
                Declaration::Namelist(groups) => self.declare_namelists(groups),
                Declaration::Data(sets) => self.data_statement(sets),
                Declaration::Type(declaration) => self.slashed_initial_values(declaration),
                Declaration::StatementFunction(function) => self.statement_function(function),
                _ => {}
            }
        }
        self.clauses().openmp_declarations(part);
        self.clauses().check_openmp_declarations(part);
        self.leading_statement_functions(execution);
        for statement in execution {
            if let ast::Executable::Namelist(groups) = &statement.kind {
                self.declare_namelists(groups);
            }
        }
    }

    /// Whether a statement or an option saves each variable of the current scope that may be saved.
    pub(super) fn saves_all(&self) -> bool {
        let is_recursive = self.env.current_procedures().first().is_some_and(|&symbol| {
            let characteristics =
                self.env.program[symbol].as_procedure().map(|it| &self.env.program[it.characteristics]);
            characteristics.is_some_and(|it| it.is_recursive || it.is_pure)
        });
        self.env.names().saves_all
            || self.env.options.save_locals && !is_recursive
            || self.env.options.save_main_program && self.env.program[self.env.scope].kind == ScopeKind::MainProgram
    }

    pub(super) fn will_be_saved(&self, symbol: SymbolId) -> bool {
        self.env.program[symbol].scope == self.env.scope && self.saves_all() && self.env.may_be_saved(symbol)
    }

    /// Completes the entities of the current scope, once nothing more can refer to them but by use association.
    pub fn settle_entities(&mut self) {
        let saves_all = self.saves_all();
        for symbol in self.env.program[self.env.scope].symbols.clone() {
            let span = self.env.program[symbol].span;
            self.resolver().use_as_variable(symbol, span);

            if self.env.program[symbol].as_generic().is_some() {
                let specifics = self.resolver().specifics(symbol);
                specifics.iter().for_each(|&specific| self.read_types_of_dummies(specific));
                self.check(|it| it.check_generic(symbol, &specifics));
            }
            let entity = &self.env.program[symbol];
            if entity.is(Facts::NEVER_SAVED)
                && self.env.has_static_storage(symbol)
                && self.env.program[entity.scope].kind != ScopeKind::MainProgram
            {
                self.env.error(
                    span,
                    format!(
                        "'{}' is AUTOMATIC, so it cannot be saved, initialized or in COMMON",
                        self.env.program[symbol].name
                    ),
                );
            }
            if saves_all && self.env.may_be_saved(symbol) {
                self.env.program[symbol].attributes |= Attributes::SAVE;
            }
        }
        std::mem::take(&mut self.env.names_mut().undecided)
            .into_iter()
            .for_each(|symbol| self.check(|it| it.check_object(symbol)));
        self.check(|it| it.check_overlapping_values());
        self.save_equivalence_sets();
    }

    /// The specification part of a BLOCK construct, whose scope is the current one.
    pub fn block_specification(&mut self, specification: &ast::SpecificationPart) {
        let part = self.pending.blocks.alloc(specification.clone());
        self.specification_part(part, &[]);
    }

    /// Checks the entities of the current scope at the end of its specification part.
    fn check_specification(&mut self) {
        for symbol in self.env.program[self.env.scope].symbols.clone() {
            let entity = &self.env.program[symbol];
            source::set_current(entity.span);
            match entity.kind {
                _ if entity.is(Facts::ERRONEOUS) => {}
                SymbolKind::Object(_) => {
                    let is_undecided = self.env.program.may_become_procedure(symbol);
                    self.check(|it| it.check_specification_exprs(symbol));
                    if is_undecided {
                        self.env.names_mut().undecided.push(symbol);
                    } else {
                        self.check(|it| it.check_object(symbol));
                    }
                }
                SymbolKind::Procedure(_) => self.check(|it| it.check_procedure_entity(symbol)),
                SymbolKind::Namelist(_) => self.note_private_namelist_objects(symbol),
                _ => {}
            }
        }
    }
}
