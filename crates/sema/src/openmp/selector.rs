//! Matches context selectors with the place of a call or of a METADIRECTIVE. All code runs on the host.

use syntax::ast;
use syntax::ast::openmp::{ClauseKind, Leaf, Trait, TraitSet};
use tree::Expr;

use crate::environment::Environment;
use crate::expr::Expressions;
use crate::resolve::{OnDemand, Resolver};
use crate::stmt::Surroundings;

pub(crate) struct Selectors<'c> {
    pub(super) env: Environment<'c>,
    pub(super) pending: &'c mut dyn OnDemand,
    surroundings: Surroundings<'c>,
}

/// How a selector that may apply does.
#[derive(Default)]
pub(super) struct Match {
    /// The score, and then the number of traits, so that a selector loses to one that includes it.
    pub rank: (u128, usize),
    /// What must also hold at run time.
    pub conditions: Vec<Expr>,
}

/// The constructs must be in the same order. Each scores more than all those around it.
fn score_of_constructs(selector: &[Trait], constructs: &[Leaf]) -> Option<u128> {
    let (mut outer, mut score) = (constructs, 0_u128);
    for wanted in selector.iter().rev().filter_map(Trait::construct) {
        outer = &outer[..outer.iter().rposition(|&leaf| leaf == wanted)?];
        score = score.saturating_add(power_of_two(outer.len()));
    }
    Some(score)
}

fn power_of_two(exponent: usize) -> u128 {
    2_u128.saturating_pow(exponent as u32)
}

impl<'c> Selectors<'c> {
    pub fn new(env: Environment<'c>, pending: &'c mut dyn OnDemand, surroundings: Surroundings<'c>) -> Self {
        Selectors { env, pending, surroundings }
    }

    pub(super) fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(self.env.reborrow(), self.pending)
    }

    fn exprs(&mut self) -> Expressions<'_> {
        Expressions::new(self.env.reborrow(), self.pending, self.surroundings.reborrow())
    }

    /// `constructs` are those around the place, outermost first. It checks every trait, even after one has failed.
    pub(super) fn matching(&mut self, selector: &[Trait], constructs: &[Leaf]) -> Option<Match> {
        let mut conditions = Vec::new();
        let mut score = score_of_constructs(selector, constructs);
        for it in selector.iter().filter(|it| it.set != TraitSet::Construct) {
            let (holds, own) = (self.may_hold(it, &mut conditions), self.score_of(it, constructs.len()));
            score = score.filter(|_| holds).map(|score| score.saturating_add(own));
        }
        // No vector versions of procedures are made.
        let needs_vectors = selector.iter().any(|it| !it.clauses.is_empty());
        score.filter(|_| !needs_vectors).map(|score| Match { rank: (score, selector.len()), conditions })
    }

    fn score_of(&mut self, it: &Trait, depth: usize) -> u128 {
        let Some(written) = &it.score else {
            let position = TraitSet::Device.traits().iter().position(|&name| name == it.name.as_str());
            return position.map_or(0, |position| power_of_two(depth + position));
        };
        u128::try_from(self.exprs().constant_integer(written, "a score").unwrap_or(0)).unwrap_or_else(|_| {
            self.env.error(written.span, "a score cannot be negative");
            0
        })
    }

    fn may_hold(&mut self, it: &Trait, conditions: &mut Vec<Expr>) -> bool {
        let name = it.name.as_str();
        if !it.set.traits().contains(&name) {
            return it.set == TraitSet::Implementation && self.is_required(name);
        } else if name == "condition" {
            let condition = self.exprs().logical_expr(&it.properties[0], "a condition");
            let known = condition.as_constant().and_then(|it| it.as_scalar()?.as_logical());
            conditions.extend(known.is_none().then_some(condition));
            return known.unwrap_or(true);
        } else if name == "device_num" {
            return !self.exprs().integer_expr(&it.properties[0], "the number of a device").is_error();
        }
        let words: Vec<_> = it.properties.iter().map(|property| self.word(property)).collect();
        words.iter().all(|word| match name {
            "kind" => matches!(&**word, "any" | "host" | "cpu"),
            "arch" => *word == self.env.options.architecture,
            "vendor" => word == "llvm",
            "requires" => self.is_required(word),
            "atomic_default_mem_order" => self.env.tables.requirements.memory_order() == Some(word),
            _ => false,
        })
    }

    fn is_required(&self, clause: &str) -> bool {
        ClauseKind::ROWS.iter().any(|row| row.name == clause && self.env.tables.requirements.has(row.kind))
    }

    /// A property that is a name or a string. Any other is empty, and so matches nothing.
    fn word(&mut self, property: &ast::Expr) -> String {
        match &property.kind {
            ast::ExprKind::Reference(reference) if reference.parts.is_empty() => reference.name.to_string(),
            ast::ExprKind::Reference(_) => String::new(),
            _ => {
                let value = self.exprs().expr(property);
                let text = value.as_constant().and_then(|it| it.as_scalar()?.as_text()).unwrap_or_default();
                text.iter().filter_map(|&code| char::from_u32(code)).collect::<String>().to_lowercase()
            }
        }
    }
}
