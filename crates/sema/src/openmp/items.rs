//! The variables that a clause lists.

use source::Span;
use syntax::ast::openmp::{Clause, ClauseKind, Item};
use syntax::ast::{Expr as WrittenExpr, ExprKind, Name, Part};
use tree::{Attributes, Expr, SymbolId, Type};

use super::Clauses;

/// `name(a, b)`, which is how a modifier with arguments is parsed.
pub(super) fn as_application(written: &WrittenExpr) -> Option<(&str, Vec<&WrittenExpr>)> {
    let ExprKind::Reference(reference) = &written.kind else { return None };
    let [Part::Arguments(arguments, _)] = &reference.parts[..] else { return None };
    Some((reference.name.as_str(), arguments.iter().map(|it| it.as_expr()).collect::<Option<_>>()?))
}

impl Clauses<'_, '_> {
    /// The whole variables of a list, with each common block as its members.
    pub(super) fn listed_variables(&mut self, items: &[Item], kind: ClauseKind) -> Vec<(SymbolId, Span)> {
        let mut variables = Vec::new();
        for item in items {
            match item {
                Item::CommonBlock(name) => {
                    let members = self.env.common_block(name).map(|block| self.env.program[block].members.clone());
                    variables.extend(members.into_iter().flatten().map(|member| (member, name.span)));
                }
                Item::Expr(written) => match as_application(written) {
                    Some(("val" | "ref" | "uval", names)) if kind == ClauseKind::Linear => {
                        variables.extend(names.into_iter().filter_map(|name| self.listed_variable(name, kind)));
                    }
                    _ => variables.extend(self.listed_variable(written, kind)),
                },
                Item::Statement(_) | Item::Directive(_) | Item::Variant(_) => {}
            }
        }
        variables
    }

    fn listed_variable(&mut self, written: &WrittenExpr, kind: ClauseKind) -> Option<(SymbolId, Span)> {
        let Some(name) = written.as_name() else {
            self.env.error(written.span, format!("only a whole variable can be in {kind}"));
            return None;
        };
        // A name that only has a type may yet turn out to be a function, which is shared anyway.
        let known = self
            .resolver()
            .lookup(name)
            .filter(|&symbol| kind == ClauseKind::Shared && self.env.program.may_become_procedure(symbol));
        let symbol = known.unwrap_or_else(|| self.resolver().lookup_or_declare(name));
        self.env.tables.referenced.insert(symbol);
        let entity = &self.env.program[symbol];
        let is_constant = entity.has(Attributes::PARAMETER);
        let is_procedure = entity.as_procedure().is_some() && !entity.has(Attributes::POINTER);
        match kind {
            _ if entity.as_object().is_some_and(|object| object.ty.base == Type::Error) => {}
            ClauseKind::Shared if is_constant || is_procedure => {}
            ClauseKind::Firstprivate if is_constant => {}
            _ if entity.as_object().is_some() && !is_constant || entity.has(Attributes::POINTER) => {
                return Some((symbol, name.span));
            }
            _ => self.env.reject_listed(symbol, name.span, "is not a variable", kind),
        }
        None
    }

    pub(super) fn linear_step(&mut self, clause: &Clause) -> Expr {
        let has_modifiers = clause.trailing.len() > 1;
        let mut step = None;
        for written in &clause.trailing {
            let is_modifier = |name: &Name| has_modifiers || self.env.find(name.as_str()).is_none();
            match (written.as_name(), as_application(written)) {
                (Some(name), _) if matches!(name.as_str(), "val" | "ref" | "uval") && is_modifier(name) => {}
                (_, Some(("step", arguments)))
                    if arguments.len() == 1
                        && (has_modifiers
                            || self.env.find("step").is_none_or(|it| self.env.program.type_and_rank(it).1 == 0)) =>
                {
                    step = Some(arguments[0]);
                }
                _ => step = Some(written),
            }
        }
        match step {
            Some(step) => self.exprs().integer_expr(step, "the step of LINEAR"),
            None => self.env.default_integer(1, clause.span),
        }
    }
}
