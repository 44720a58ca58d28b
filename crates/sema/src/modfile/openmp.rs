//! The OpenMP directives that the users of a module depend on.

use source::Span;
use syntax::ast::openmp::{Argument, ClauseKind, Directive, Item, Leaf};
use syntax::ast::{self, Declaration, Executable};
use tree::{Attributes, Facts, ScopeId, SymbolId};

use super::association::use_item;
use super::catalogue::ModuleId;
use super::interface::Writer;
use super::mentions::Mentions;

/// Whether a directive goes into a module file as it is. Those that list variables are written anew.
pub(super) fn is_kept(directive: &Directive) -> bool {
    matches!(directive.outermost(), Leaf::DeclareReduction | Leaf::DeclareVariant | Leaf::Requires)
}

impl Mentions {
    pub fn directive(&mut self, directive: &Directive) {
        directive.items().iter().filter_map(Item::as_name).for_each(|name| self.name(name));
        if let Argument::Variant { base, variant } = &directive.argument {
            base.iter().chain([variant]).for_each(|name| self.name(name));
        }
        for selector in directive.clauses.iter().flat_map(|clause| clause.selector()) {
            selector.score.iter().chain(&selector.properties).for_each(|it| self.expr(it));
        }
        let Argument::Reduction { types, .. } = &directive.argument else { return };
        types.iter().for_each(|spec| self.type_spec(spec));
        for statement in
            [ClauseKind::Combiner, ClauseKind::Initializer].into_iter().filter_map(|it| directive.statement(it))
        {
            match statement {
                Executable::Assignment(assignment) => {
                    self.insert(ast::GenericKind::Assignment.to_string());
                    self.expr(&assignment.target);
                    self.expr(&assignment.value);
                }
                Executable::Call(call) => {
                    self.name(&call.procedure.name);
                    call.arguments.iter().filter_map(ast::Argument::as_expr).for_each(|it| self.expr(it));
                }
                _ => {}
            }
        }
    }
}

impl Writer<'_> {
    /// THREADPRIVATE and DECLARE TARGET for those of a module's variables that are needed.
    pub(super) fn variable_directives(&self, scope: ScopeId, needed: &Mentions) -> Vec<Declaration> {
        let directive = |leaf, test: &dyn Fn(SymbolId) -> bool| {
            let symbols = self.program[scope].symbols.iter().copied();
            let listed = symbols.filter(|&symbol| test(symbol) && needed.contains(&self.program[symbol].name));
            let items: Vec<_> = listed.filter_map(|symbol| self.listed_item(symbol)).collect();
            let has_items = !items.is_empty();
            let argument = Argument::List(items);
            let clauses = Vec::new();
            has_items.then(|| {
                Declaration::OpenMp(Box::new(Directive { leaves: vec![leaf], argument, clauses, span: Span::NONE }))
            })
        };
        let threadprivate = directive(Leaf::Threadprivate, &|it| self.program[it].has(Attributes::THREADPRIVATE));
        let is_on_device =
            |it: SymbolId| self.program[it].is(Facts::DECLARE_TARGET) && self.program[it].as_object().is_some();
        threadprivate.into_iter().chain(directive(Leaf::DeclareTarget, &is_on_device)).collect()
    }

    /// A USE statement for each reduction that a module gives another identifier, with the module that declares it.
    pub(super) fn renamed_reductions(&self, scope: ScopeId) -> Vec<(ModuleId, ast::Stmt<Declaration>)> {
        let own = self.reductions.iter().filter(|it| it.scope == scope);
        let renames = own.filter_map(|reduction| match &reduction.directive.argument {
            Argument::Reduction { identifier, .. } if identifier.kind != reduction.identifier => Some((
                *self.modules.get(&reduction.home)?,
                reduction.identifier.to_string(),
                identifier.kind.to_string(),
            )),
            _ => None,
        });
        // A directive has an entry for each of its types.
        let renames: indexmap::IndexSet<_> = renames.collect();
        let statement = |(home, local, remote): (_, String, String)| {
            (home, self.use_statement(home, vec![use_item(&local, &remote)]))
        };
        renames.into_iter().map(statement).collect()
    }

    /// A common block is named once, for its first member.
    fn listed_item(&self, symbol: SymbolId) -> Option<Item> {
        let entity = &self.program[symbol];
        let name = |text: &str| ast::Name { text: text.into(), span: Span::NONE };
        if !entity.is(Facts::IN_COMMON) {
            let reference = ast::Reference { name: name(&entity.name), parts: Vec::new() };
            return Some(Item::Expr(ast::Expr { kind: ast::ExprKind::Reference(reference), span: Span::NONE }));
        }
        let block = self.program.storage.values().find(|storage| storage.members.first() == Some(&symbol))?;
        block.common.as_deref().filter(|block| !block.is_empty()).map(|block| Item::CommonBlock(name(block)))
    }
}
