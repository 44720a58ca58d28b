//! Matches context selectors with the place of a call or of a METADIRECTIVE.
//!
//! The host and the devices share one tree. So a trait in which they differ becomes a condition, which each folds.

use abi::device::Kind;
use source::Span;
use syntax::ast;
use syntax::ast::openmp::{ClauseKind, Leaf, Trait, TraitSet};
use tree::intrinsic::Intrinsic;
use tree::{BinaryOp, Expr, ExprKind, Relation, Type, UnaryOp};

use super::implied_call;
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
    pub condition: Option<Expr>,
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
        for set in [TraitSet::Device, TraitSet::TargetDevice] {
            let traits: Vec<_> = selector.iter().filter(|it| it.set == set).collect();
            let holds = self.may_be_device(&traits, &mut conditions);
            score = score.filter(|_| holds);
        }
        // No vector versions of procedures are made.
        let needs_vectors = selector.iter().any(|it| !it.clauses.is_empty());
        let rank = (score.filter(|_| !needs_vectors)?, selector.len());
        Some(Match { rank, condition: conditions.into_iter().reduce(|a, b| self.env.operation(BinaryOp::And, a, b)) })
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
        } else if matches!(it.set, TraitSet::Device | TraitSet::TargetDevice) {
            return true;
        }
        let words: Vec<_> = it.properties.iter().map(|property| self.word(property)).collect();
        words.iter().all(|word| match name {
            "vendor" => word == "llvm",
            "requires" => self.is_required(word),
            "atomic_default_mem_order" => self.env.tables.requirements.memory_order() == Some(word),
            _ => false,
        })
    }

    /// Takes all the traits of one set.
    fn may_be_device(&mut self, traits: &[&Trait], conditions: &mut Vec<Expr>) -> bool {
        let (numbers, others): (Vec<&Trait>, Vec<&Trait>) =
            traits.iter().partition(|it| it.name.as_str() == "device_num");
        let number = numbers.first().map(|it| self.exprs().integer_expr(&it.properties[0], "the number of a device"));
        let properties = others.iter().flat_map(|it| it.properties.iter().map(|property| (it.name.as_str(), property)));
        let properties: Vec<_> = properties.map(|(name, property)| (name, self.word(property))).collect();
        let fits = |kind: &Kind| properties.iter().all(|(name, word)| self.device_has(*kind, name, word));
        let (fits_host, devices) = (fits(&Kind::Host), &self.env.options.devices);
        // Those for which the answer is not the host's.
        let differing: Vec<Kind> = devices.iter().copied().filter(|kind| fits(kind) != fits_host).collect();
        let (Some(first), false) = (others.first(), differing.is_empty()) else { return fits_host };
        let (span, are_alike) = (first.name.span, devices.iter().all(|kind| differing.contains(kind)));
        let logical = Type::Logical(self.env.kinds().logical);
        conditions.push(match first.set {
            TraitSet::Device if are_alike => self.is_running_on(Kind::Host, fits_host, span),
            TraitSet::Device => self.is_running_on(differing[0], !fits_host, span),
            _ if !are_alike => {
                self.env.unsupported(span, "TARGET_DEVICE in a program for devices that differ in this trait");
                return false;
            }
            _ => {
                let is_device = implied_call(Intrinsic::IsDevice, vec![number], logical, span);
                if fits_host {
                    self.env.folded(ExprKind::Unary(UnaryOp::Not, Box::new(is_device)), logical, 0, span)
                } else {
                    is_device
                }
            }
        });
        true
    }

    fn device_has(&self, kind: Kind, name: &str, word: &str) -> bool {
        match (name, word) {
            ("kind", "any") => true,
            ("kind", "host") => kind == Kind::Host,
            ("kind", "nohost") => kind != Kind::Host,
            ("kind", "cpu") => kind != Kind::NvidiaGpu,
            ("kind", "gpu") | ("arch", "nvptx" | "nvptx64") => kind == Kind::NvidiaGpu,
            ("arch", _) => kind != Kind::NvidiaGpu && word == self.env.options.architecture,
            _ => false,
        }
    }

    /// A condition that has the value `answer` just there.
    fn is_running_on(&mut self, kind: Kind, answer: bool, span: Span) -> Expr {
        let wanted = self.env.default_integer(kind as i64, span);
        let found = implied_call(Intrinsic::DeviceKind, Vec::new(), wanted.ty, span);
        let op = BinaryOp::Compare(if answer { Relation::Eq } else { Relation::Ne });
        let ty = Type::Logical(self.env.kinds().logical);
        Expr { kind: ExprKind::Binary(op, Box::new(found), Box::new(wanted)), ty, rank: 0, span }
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
