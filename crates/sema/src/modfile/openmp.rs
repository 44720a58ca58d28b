//! The OpenMP directives that the users of a module depend on.

use source::Span;
use syntax::ast::openmp::{Argument, Clause, ClauseKind, Directive, Item, Leaf, Modifier};
use syntax::ast::{self, Declaration, Executable};
use tree::{Attributes, Facts, ScopeId, Symbol, SymbolId};

use super::association::use_item;
use super::catalogue::ModuleId;
use super::interface::Writer;
use super::mentions::Mentions;

/// Whether a directive goes into a module file as it is. Those that list variables are written anew.
pub(super) fn is_kept(directive: &Directive) -> bool {
    matches!(
        directive.outermost(),
        Leaf::DeclareReduction | Leaf::DeclareVariant | Leaf::DeclareMapper | Leaf::Requires
    )
}

impl Mentions {
    pub fn directive(&mut self, directive: &Directive) {
        let linked = directive.clauses.iter().filter(|it| it.kind == ClauseKind::Link).flat_map(|it| &it.items);
        directive.items().iter().chain(linked).filter_map(Item::as_name).for_each(|name| self.name(name));
        if let Argument::Variant { base, variant } = &directive.argument {
            base.iter().chain([variant]).for_each(|name| self.name(name));
        }
        for selector in directive.clauses.iter().flat_map(|clause| clause.selector()) {
            selector.score.iter().chain(&selector.properties).for_each(|it| self.expr(it));
        }
        if let Argument::Mapper { type_spec, .. } = &directive.argument {
            self.type_spec(type_spec);
            directive
                .clauses
                .iter()
                .flat_map(|clause| &clause.items)
                .filter_map(Item::as_expr)
                .for_each(|it| self.expr(it));
            for modifier in directive.clauses.iter().flat_map(|clause| &clause.modifiers) {
                let Modifier::Iterator(iterators) = modifier else { continue };
                let limits = iterators.iter().flat_map(|(_, it)| [&it.start, &it.end].into_iter().chain(&it.step));
                limits.for_each(|limit| self.expr(limit));
            }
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
        let items = |test: &dyn Fn(&Symbol) -> bool| {
            let symbols = self.program[scope].symbols.iter().copied();
            let listed = symbols.filter(|&it| test(&self.program[it]) && needed.contains(&self.program[it].name));
            Some(listed.filter_map(|symbol| self.listed_item(symbol)).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let span = Span::NONE;
        let with_list =
            |leaf, items| Directive { leaves: vec![leaf], argument: Argument::List(items), clauses: Vec::new(), span };
        let with_link = |items| {
            let link = Clause {
                kind: ClauseKind::Link,
                modifiers: Vec::new(),
                keyword: None,
                items,
                trailing: Vec::new(),
                span,
            };
            Directive { leaves: vec![Leaf::DeclareTarget], argument: Argument::None, clauses: vec![link], span }
        };
        let is_on_device =
            |it: &Symbol| it.is(Facts::DECLARE_TARGET) && !it.is(Facts::LINKED) && it.as_object().is_some();
        let directives = [
            items(&|it| it.has(Attributes::THREADPRIVATE)).map(|items| with_list(Leaf::Threadprivate, items)),
            items(&is_on_device).map(|items| with_list(Leaf::DeclareTarget, items)),
            items(&|it| it.is(Facts::LINKED)).map(with_link),
        ];
        directives.into_iter().flatten().map(|directive| Declaration::OpenMp(Box::new(directive))).collect()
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
