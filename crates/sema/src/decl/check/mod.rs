//! The constraints on declarations.

mod attribute;
mod derived_type;
mod generic;
mod global;
mod initialization;
mod object;
mod procedure;
mod specification_expr;

pub(super) use attribute::attribute_name;
use syntax::ast::{self, AttributeKind, Declaration};

use crate::checker::Checker;
use tree::{Attributes, Facts, ScopeKind, SymbolId, SymbolKind};

impl Checker<'_> {
    /// Checks the entities of the current scope at the end of its specification part.
    pub(super) fn check_specification(&mut self) {
        for symbol in self.program[self.scope].symbols.clone() {
            let entity = &self.program[symbol];
            source::set_current(entity.span);
            match entity.kind {
                _ if entity.is(Facts::ERRONEOUS) => {}
                SymbolKind::Object(_) if self.may_become_procedure(symbol) => {
                    self.check_specification_exprs(symbol);
                    self.names_mut().undecided.push(symbol);
                }
                SymbolKind::Object(_) => {
                    self.check_specification_exprs(symbol);
                    self.check_object(symbol);
                }
                SymbolKind::Procedure(_) => self.check_procedure_entity(symbol),

                SymbolKind::Namelist(_) => self.check_namelist_access(symbol),
                _ => {}
            }
        }
    }

    /// Whether the current kind of scope may have a statement. If not, that is reported.
    pub(super) fn is_allowed_here(&mut self, statement: &ast::Stmt<Declaration>) -> bool {
        use ScopeKind::{Block, BlockData, InterfaceBody, MainProgram, Module, Submodule};
        let (what, forbidden): (&str, &[ScopeKind]) = match &statement.kind {
            Declaration::Implicit(_) => ("an IMPLICIT statement", &[Block]),
            Declaration::ImplicitNone { types: true, .. } => ("IMPLICIT NONE", &[Block]),
            Declaration::Common(_) => ("a COMMON statement", &[Block]),
            Declaration::Equivalence(_) => ("an EQUIVALENCE statement", &[Block]),
            Declaration::Namelist(_) => ("a NAMELIST statement", &[Block, BlockData]),
            Declaration::StatementFunction(_) => {
                ("a statement function", &[Block, BlockData, InterfaceBody, Module, Submodule])
            }
            Declaration::Format(_) => ("a FORMAT statement", &[BlockData, InterfaceBody, Module, Submodule]),
            Declaration::Entry(_) => ("an ENTRY statement", &[Block, BlockData, MainProgram, Module, Submodule]),
            Declaration::Data(_) => ("a DATA statement", &[InterfaceBody]),
            Declaration::Interface(_) => ("an interface block", &[BlockData]),
            Declaration::Attribute(it) if matches!(it.attribute.kind, AttributeKind::Protected) => {
                ("a PROTECTED statement", &[Block, BlockData, InterfaceBody, MainProgram])
            }
            _ => return true,
        };
        let kind = self.program[self.scope].kind;
        if !forbidden.contains(&kind) {
            return true;
        }
        let place = match kind {
            Block => "a BLOCK construct",
            BlockData => "a BLOCK DATA unit",
            InterfaceBody => "an interface body",
            MainProgram => "a main program",
            Module => "the specification part of a module",
            _ => "the specification part of a submodule",
        };
        self.error(statement.span, format!("{what} cannot appear in {place}"));
        false
    }

    fn check_namelist_access(&mut self, symbol: SymbolId) {
        let group = &self.program[symbol];
        let SymbolKind::Namelist(objects) = &group.kind else { return };
        let private = objects.iter().find(|(_, object)| {
            self.program[*object].has(Attributes::PRIVATE) && self.program[*object].scope == self.scope
        });
        if let Some((name, _)) = private.filter(|_| !group.has(Attributes::PRIVATE)) {
            self.error(
                group.span,
                format!("the PUBLIC namelist group '{}' cannot hold '{name}', which is PRIVATE", group.name),
            );
        }
    }
}
