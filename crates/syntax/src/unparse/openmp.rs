//! OpenMP directives and constructs.

use super::Writer;
use crate::ast::openmp::{
    Argument, Clause, ClauseKind, Construct, Directive, Item, Leaf, Modifier, Trait, identifier_spelling, spelling,
};
use crate::ast::{Executable, Marker};

impl Writer {
    pub(super) fn openmp_construct(&mut self, construct: &Construct) {
        self.openmp_directive(&construct.directive, "");
        self.block(&construct.body);
        construct.end.iter().for_each(|end| self.openmp_directive(end, "END "));
    }

    pub(super) fn openmp_directive(&mut self, directive: &Directive, end: &str) {
        let rule = if end.is_empty() { "OpenMPDirective" } else { "OpenMPEndDirective" };
        self.statement(rule, Marker { label: None, span: directive.span }, |writer| {
            writer.put(format_args!("!$OMP {end}")).directive_specification(directive);
        });
    }

    fn directive_specification(&mut self, directive: &Directive) {
        self.put(spelling(&directive.leaves));
        let is_argument_last = directive.leaves == [Leaf::Flush];
        if !is_argument_last {
            self.directive_argument(&directive.argument);
        }
        for clause in &directive.clauses {
            self.put(" ").node("OpenMPClause", |writer| writer.clause(clause));
        }
        if is_argument_last {
            self.directive_argument(&directive.argument);
        }
    }

    fn trait_selector(&mut self, selector: &Trait) {
        self.name(&selector.name);
        if !selector.clauses.is_empty() {
            self.parenthesized_list(&selector.clauses, Self::clause);
        } else if !selector.properties.is_empty() {
            self.put("(");
            if let Some(score) = &selector.score {
                self.put("SCORE(").suffixed(Some(score), "): ", Self::expr);
            }
            self.list(&selector.properties, Self::expr);
            self.put(")");
        }
    }

    fn directive_argument(&mut self, argument: &Argument) {
        match argument {
            Argument::None => {}
            Argument::List(items) => self.put(" ").parenthesized_list(items, Self::clause_item),
            Argument::Reduction { identifier, types, combiner } => {
                self.put(format_args!(" ({}: ", identifier_spelling(&identifier.kind))).list(types, Self::type_spec);
                self.prefixed(": ", combiner.as_deref(), Self::stylized_statement);
                self.put(")");
            }
            Argument::Variant { base, variant } => {
                self.put(" (").suffixed(base.as_ref(), ": ", Self::name);
                self.suffixed(Some(variant), ")", Self::name);
            }
            Argument::Mapper { name, type_spec, variable } => {
                self.put(" (").suffixed(name.as_ref(), ": ", Self::name);
                self.leading_type_spec(Some(type_spec));
                self.suffixed(Some(variable), ")", Self::name);
            }
        }
    }

    fn clause(&mut self, clause: &Clause) {
        self.put(clause.kind);
        let has_argument = clause.keyword.is_some() || !clause.items.is_empty();
        if !has_argument && clause.modifiers.is_empty() && clause.kind != ClauseKind::Otherwise {
            return;
        }
        self.put("(").list(&clause.modifiers, Self::modifier);
        if !clause.modifiers.is_empty() {
            let needs_colon = matches!(clause.kind, ClauseKind::Doacross | ClauseKind::When);
            self.put(if has_argument {
                ": "
            } else if needs_colon {
                ":"
            } else {
                ""
            });
        }
        match clause.keyword {
            Some(keyword) => self.put(keyword.to_ascii_uppercase()).further(&clause.items, Self::clause_item),
            None => self.list(&clause.items, Self::clause_item),
        }
        if !clause.trailing.is_empty() {
            self.put(": ").list(&clause.trailing, Self::expr);
        }
        self.put(")");
    }

    fn modifier(&mut self, modifier: &Modifier) {
        match modifier {
            Modifier::Keyword(keyword) => _ = self.put(keyword.to_ascii_uppercase()),
            Modifier::Directive(leaf) => _ = self.put(leaf),
            Modifier::Identifier(identifier) => _ = self.put(identifier_spelling(&identifier.kind)),
            Modifier::Expr(expr) => self.expr(expr),
            Modifier::Selector(traits) => {
                let sets: Vec<_> = traits.chunk_by(|one, next| one.set == next.set).collect();
                self.list(sets, |writer, set| {
                    writer.put(set[0].set.name().to_ascii_uppercase()).put("={").list(set, Self::trait_selector);
                    writer.put("}");
                });
            }
            Modifier::Iterator(iterators) => {
                self.put("ITERATOR").parenthesized_list(iterators, |writer, (ty, bounds)| {
                    writer.leading_type_spec(ty.as_ref());
                    writer.loop_bounds(bounds, ":");
                })
            }
        }
    }

    fn clause_item(&mut self, item: &Item) {
        match item {
            Item::Expr(expr) => self.expr(expr),
            Item::CommonBlock(name) => self.put("/").suffixed(Some(name), "/", Self::name),
            Item::Statement(statement) => self.stylized_statement(statement),
            Item::Variant(directive) => self.directive_specification(directive),
            Item::Directive(leaf) => _ = self.put(leaf),
        }
    }

    fn stylized_statement(&mut self, statement: &Executable) {
        let Executable::Call(call) = statement else { return self.action(statement) };
        self.reference(&call.procedure);
        self.arguments(&call.arguments);
    }
}
