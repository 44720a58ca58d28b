//! Procedure declaration statements.

use fold::reference;
use syntax::ast;
use tree::{
    Attributes, Characteristics, CharacteristicsId, Facts, Procedure, ProcedureKind, ScopeId, SymbolId, SymbolKind,
    Type,
};

use super::Declarations;

impl Declarations<'_, '_> {
    /// The characteristics that `procedure(name)` gives, if the name is known to have an explicit interface.
    pub(super) fn named_interface(&mut self, name: &ast::Name) -> Option<CharacteristicsId> {
        if let Some(symbol) = self.env.find_procedure(name.as_str()) {
            self.env.record_reference(name.span, symbol);
            let procedure = self.env.program[symbol].as_procedure()?;
            let is_usable = !matches!(procedure.kind, ProcedureKind::StatementFunction(_));
            return Some(procedure.characteristics).filter(|&id| is_usable && self.env.program[id].is_explicit);
        }
        None
    }

    /// The same once every statement has been seen, when the name may also be an intrinsic's. None after an error.
    pub(super) fn required_interface(&mut self, name: &ast::Name) -> Option<CharacteristicsId> {
        if let Some(id) = self.named_interface(name) {
            return Some(id);
        }
        if let Some(symbol) = self.specific_intrinsic_named(name) {
            let id = self.env.program[symbol].as_procedure()?.characteristics;
            // Programs from before SIMPLE point such a pointer at functions that are only pure.
            let is_simple = self.env.current_characteristics().is_some_and(|it| it.is_simple);
            let characteristics = Characteristics { is_elemental: false, is_simple, ..self.env.program[id].clone() };
            return Some(self.env.program.characteristics.alloc(characteristics));
        }
        if !self.env.find(name.as_str()).is_some_and(|symbol| self.env.program[symbol].is(Facts::ERRONEOUS)) {
            let message =
                format!("'{name}' is neither an abstract interface nor a procedure with an explicit interface");
            self.env.error(name.span, message);
        }
        None
    }

    /// The characteristics of one entity of a statement, as far as they are known yet.
    pub(super) fn declared_interface(
        &mut self,
        symbol: SymbolId,
        interface: Option<&ast::ProcedureInterface>,
    ) -> CharacteristicsId {
        let ty = match interface {
            Some(ast::ProcedureInterface::Name(name)) => match self.named_interface(name) {
                Some(id) => return id,
                None => None,
            },
            Some(ast::ProcedureInterface::Type(spec)) => Some(self.exprs().type_spec(spec)),
            None => self.env.program[symbol].as_object().map(|it| it.ty.clone()).filter(|ty| ty.base != Type::None),
        };
        let result = ty.map(|ty| self.env.implicit_result(symbol, ty));
        self.env.program.characteristics.alloc(Characteristics { result, ..Characteristics::default() })
    }

    /// Takes the statement that declares a procedure out of turn, if the scope has one that has not been reached.
    pub(super) fn declare_procedure_early(&mut self, scope: ScopeId, name: &ast::Name) {
        let Some(&declaration) = self.pending.later_procedures.get(&(scope, name.text.clone())) else { return };
        self.pending.declared_early.extend(declaration.entities.iter().map(|(name, _)| name.span));
        self.at(scope).procedure_declaration(declaration);
    }

    pub(super) fn procedure_declaration(&mut self, declaration: &ast::ProcedureDeclaration) {
        for (name, _) in &declaration.entities {
            self.pending.later_procedures.remove(&(self.env.scope, name.text.clone()));
        }
        let is_labelled =
            |it: &&ast::Attribute| matches!(&it.kind, ast::AttributeKind::Bind(bind) if bind.name.is_some());
        if let Some(bind) = declaration.attributes.iter().find(is_labelled).filter(|_| declaration.entities.len() > 1) {
            self.env.error(bind.span, "a statement with NAME= may declare only one procedure");
        }
        for (name, target) in &declaration.entities {
            let mut symbol = self.local_entity(name);
            if self.env.program[symbol].as_generic().is_some_and(|generic| generic.homonym.is_none()) {
                let untyped = self.env.erroneous_symbol(name);
                let kind = self.env.program[untyped].kind.clone();
                symbol = self.declare_beside_generic(name, kind);
            }
            let is_untyped = |ty: Type| declaration.interface.is_none() || matches!(ty, Type::None | Type::Error);
            if !self.env.program[symbol].as_object().is_some_and(|object| is_untyped(object.ty.base)) {
                self.env.already_declared(name.as_str(), name.span, symbol);
                continue;
            }
            if !self.check(|it| it.check_new_attribute(symbol, Attributes::EXTERNAL, name.span)) {
                continue;
            }
            let id = self.declared_interface(symbol, declaration.interface.as_ref());
            self.env.program[symbol].kind = SymbolKind::Procedure(Procedure::new(ProcedureKind::External, id));
            self.add_flags(symbol, Attributes::EXTERNAL);
            declaration.attributes.iter().for_each(|attribute| self.add_attribute(symbol, attribute));
            if target.is_some() {
                self.env.program[symbol].attributes |= Attributes::SAVE;
            }
        }
    }

    /// Gives the entities of a statement the interface that it names, which may have been declared after it.
    pub(super) fn resolve_procedure_interface(&mut self, declaration: &ast::ProcedureDeclaration) {
        let Some(ast::ProcedureInterface::Name(interface)) = &declaration.interface else { return };
        let Some(id) = self.required_interface(interface) else { return };
        let is_bind_c = self.env.program[id].is_bind_c();
        for (name, _) in &declaration.entities {
            let Some(symbol) = self.env.find_procedure(name.as_str()) else { continue };
            let so_far = self.env.program[symbol].as_procedure().map(|it| &self.env.program[it.characteristics]);
            if so_far.is_some_and(|it| !it.is_explicit && it.result.is_some())
                && !self.env.program[symbol].is(Facts::IMPLICITLY_TYPED)
            {
                self.env.error(name.span, format!("'{name}' has an interface, so it cannot be given a type"));
            }
            let entity = &mut self.env.program[symbol];
            let has_bind = entity.has(Attributes::BIND_C);
            let SymbolKind::Procedure(procedure) = &mut entity.kind else { continue };
            if entity.scope != self.env.scope {
                continue;
            }
            procedure.characteristics = id;
            if is_bind_c && !has_bind && matches!(procedure.kind, ProcedureKind::External) {
                entity.attributes |= Attributes::BIND_C;
                entity.binding_label = Some(name.to_string());
            }
        }
    }

    pub(super) fn specific_intrinsic_named(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let named = match self.env.find(name.as_str()).map(|symbol| &self.env.program[symbol].kind) {
            Some(SymbolKind::Intrinsic(named)) => Some(*named),
            Some(_) => None,
            None => self.env.intrinsic_named(name.as_str()),
        };
        let specific =
            |named| reference::specific_procedure(self.env.program, self.env.kinds(), named, self.env.scope, name.span);
        named.and_then(specific)
    }
}
