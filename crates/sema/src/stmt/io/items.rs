//! Input and output lists, and the choice of defined input/output procedures (F2018 12.6.3, 12.6.4.8.4).

use source::{Diagnostic, Span};
use syntax::ast::{self, GenericKind};
use tree::io::{Action, DefinedIo, IoFormat, IoStmt, Specifier};
use tree::{DerivedTypeId, Dummy, Expr, ListItem, SymbolId, Type};

use crate::stmt::Statements;

fn leaves(item: &ListItem<Expr>) -> Vec<&Expr> {
    match item {
        ListItem::Single(expr) => vec![expr],
        ListItem::ImpliedDo(_, items) => items.iter().flat_map(leaves).collect(),
    }
}

impl Statements<'_, '_> {
    pub(super) fn io_list(&mut self, items: &[ast::ListItem], action: Action) -> Vec<ListItem<Expr>> {
        items.iter().map(|item| self.io_item(item, action)).collect()
    }

    fn io_item(&mut self, item: &ast::ListItem, action: Action) -> ListItem<Expr> {
        match item {
            ast::ListItem::Expr(variable) if action == Action::Read => {
                ListItem::Single(self.exprs().variable(variable))
            }
            ast::ListItem::Expr(expr) => ListItem::Single(self.exprs().expr(expr)),
            ast::ListItem::ImpliedDo(implied) => {
                if implied.type_spec.is_some() {
                    self.env
                        .error(implied.span, "an implied DO in an input/output list cannot have a type specification");
                }
                let (control, items) = self.do_loop(&implied.bounds, |this| this.io_list(&implied.items, action));
                ListItem::ImpliedDo(Box::new(control), items)
            }
        }
    }

    /// Checks that each item can be transferred, and finds the procedures that do so for derived types.
    pub(super) fn check_io_items(&mut self, statement: &mut IoStmt) {
        let generic = match (statement.action, matches!(statement.format, IoFormat::None)) {
            _ if statement.results.iter().any(|(specifier, _)| *specifier == Specifier::IoLength) => None,
            (Action::Read, false) => Some(GenericKind::ReadFormatted),
            (Action::Read, true) => Some(GenericKind::ReadUnformatted),
            (_, false) => Some(GenericKind::WriteFormatted),
            (_, true) => Some(GenericKind::WriteUnformatted),
        };
        let mut items: Vec<&Expr> = statement.items.iter().flat_map(leaves).collect();
        if let IoFormat::Namelist(_, objects) = &statement.format {
            items.extend(objects.iter().map(|(_, object)| object));
        }
        for item in items {
            if item.rank == tree::ASSUMED_RANK || self.env.program.is_whole_assumed_size(item) {
                self.env.error(item.span, "the size of this array is not known, so it cannot be an input/output item");
            } else if matches!(statement.format, IoFormat::ListDirected | IoFormat::Namelist(..))
                && matches!(self.env.program.enumeration(item.ty), Some(tree::Enumeration::Ordered { .. }))
            {
                self.env.error(item.span, "a value of an enumeration type needs an explicit format");
            } else if let Err(error) =
                self.check_item_type(item.ty, item.span, generic.as_ref(), &mut statement.defined)
            {
                self.env.report(*error);
            }
        }
    }

    fn check_item_type(
        &mut self,
        ty: Type,
        span: Span,
        generic: Option<&GenericKind>,
        defined: &mut Vec<(DerivedTypeId, DefinedIo)>,
    ) -> Result<(), Box<Diagnostic>> {
        let fail = |message: &str| Err(Box::new(Diagnostic::error(span, message)));
        let id = match ty {
            Type::Derived(id) | Type::Class(id) => id,
            Type::Unlimited | Type::Assumed => return fail("an input/output item cannot be CLASS(*) or TYPE(*)"),
            _ => return Ok(()),
        };
        if defined.iter().any(|&(known, _)| known == id) {
            return Ok(());
        }
        if let Some((procedure, symbol)) = generic.and_then(|generic| self.defined_io(id, generic)) {
            defined.push((id, procedure));
            let is_pure =
                self.env.program[symbol].as_procedure().is_none_or(|it| self.env.program[it.characteristics].is_pure);
            if !is_pure && (self.env.in_pure_procedure() || self.in_do_concurrent()) {
                // The standard forbids it, but neither flang nor gfortran does, and libraries count on that.
                let message =
                    format!("the defined input/output procedure '{}' should be pure", self.env.program[symbol].name);
                self.env.report(Diagnostic::warning("impure-defined-io", span, message));
            }
            return Ok(());
        }
        if ty.is_polymorphic() {
            return fail("a polymorphic item needs a defined input/output procedure");
        }
        let is_intrinsic = self.env.program[self.env.program[id].scope].is_intrinsic;
        for component in self.env.program[id].components.clone() {
            let symbol = &self.env.program[component];
            let obstacle = match symbol.as_object() {
                Some(_) if !is_intrinsic && !self.env.is_component_accessible(component) => "PRIVATE",
                Some(object) if !symbol.is_allocatable_or_pointer() => {
                    self.check_item_type(object.ty.base, span, generic, defined)?;
                    continue;
                }
                _ if symbol.has(tree::Attributes::ALLOCATABLE) => "ALLOCATABLE",
                _ => "a pointer",
            };
            let name = &symbol.name;
            let type_name = &self.env.program[id].name;
            return fail(&format!(
                "this item needs a defined input/output procedure, as component '{name}' of type '{type_name}' is {obstacle}"
            ));
        }
        Ok(())
    }

    /// How it is called, and the procedure of the declared type. That of the nearest ancestor is preferred.
    fn defined_io(&mut self, id: DerivedTypeId, generic: &GenericKind) -> Option<(DefinedIo, SymbolId)> {
        let bindings = self.resolver().generic_bindings(id, generic);
        let mut candidates: Vec<(DefinedIo, SymbolId)> = bindings
            .into_iter()
            .map(|index| (DefinedIo::Binding(index), self.env.program[id].bindings[index].procedure))
            .collect();
        for interface in self.env.generics(generic) {
            candidates.extend(
                self.resolver().specifics(interface).into_iter().map(|symbol| (DefinedIo::Procedure(symbol), symbol)),
            );
        }
        let distance = |&(_, symbol): &(DefinedIo, SymbolId)| {
            let characteristics = &self.env.program[self.env.program[symbol].as_procedure()?.characteristics];
            let Dummy::Entity(dummy) = *characteristics.dummies.first()? else { return None };
            let declared = self.env.program[dummy].as_object()?.ty.base;
            let reach = if declared.is_polymorphic() { usize::MAX } else { 1 };
            let declared = declared.derived()?;
            self.env
                .program
                .ancestors(id)
                .take(reach)
                .position(|ancestor| self.env.program.is_same_derived_type(ancestor, declared))
        };
        candidates.into_iter().filter_map(|it| Some((distance(&it)?, it))).min_by_key(|it| it.0).map(|it| it.1)
    }
}
