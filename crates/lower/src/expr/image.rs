//! Image selectors, teams and cobounds. The one image reaches every coarray in place.

use abi::images as prif;
use ir::Value;
use tree::{Bounds, Designator, Expr, Part, Shape, Status, SymbolId};

use super::{Context, Evaluator};
use crate::emit::Control;

/// The lower and upper cobound of each codimension.
pub(crate) type Cobounds = Vec<(Value, Value)>;

impl Evaluator<'_> {
    /// Every valid selector names this image.
    pub(super) fn image_selector(&mut self, cosubscripts: &[Expr], stat: Option<&Expr>) {
        for cosubscript in cosubscripts {
            self.index(cosubscript);
        }
        self.clear_status(&Status { stat: stat.cloned(), errmsg: None });
    }

    /// The integer in a TEAM_TYPE, or the one that stands for the current team.
    pub fn team(&mut self, team: Option<&Expr>) -> Value {
        let current = self.b.i64(prif::CURRENT_TEAM);
        let Some(team) = team else { return current };
        let (team, presence) = self.optional_argument(team);
        let (address, presence) = (self.materialize(&team).address, self.is_present(presence));
        self.choose(presence, ir::Type::I64, |lower| lower.b.load(ir::Type::I64, address), |_| current)
    }

    /// With one image, the last codimension has one cosubscript.
    pub fn evaluate_cobounds(&mut self, bounds: &[Bounds]) -> Cobounds {
        let evaluate = |bounds: &Bounds| {
            let first = self.scoped(|lower| lower.index(&bounds.lower));
            (first, bounds.upper.as_ref().map_or(first, |upper| self.scoped(|lower| lower.index(upper))))
        };
        bounds.iter().map(evaluate).collect()
    }

    /// Evaluates the explicit cobounds of a dummy argument or an associate name, if it has any.
    pub fn fix_cobounds(&mut self, id: SymbolId) {
        if let Some(Shape::Explicit(bounds)) = self.program[id].as_object().map(|object| &object.coshape) {
            let cobounds = self.evaluate_cobounds(bounds);
            self.names.cobounds.insert(id, cobounds);
        }
    }

    /// Of the coarray that an expression is, or is a part of.
    pub fn cobounds(&mut self, coarray: &Expr) -> Cobounds {
        let program = self.program;
        let designator = coarray.as_designator().expect("a coarray is a designator");
        let coshape = |id: SymbolId| program[id].as_object().map(|x| &x.coshape).filter(|x| x.rank() != Some(0));
        let (id, coshape) = designator.symbols().rev().find_map(|id| Some((id, coshape(id)?))).expect("a coarray");
        if let Some(cobounds) = self.names.cobounds.get(&id) {
            return cobounds.clone();
        }
        if let Some(selector) = self.names.selectors.get(&id).cloned() {
            return self.cobounds(&selector);
        }
        let corank = coshape.rank().unwrap_or(0);
        if let Shape::Explicit(bounds) = coshape {
            if bounds.iter().flat_map(|x| [&x.lower].into_iter().chain(&x.upper)).all(|x| x.as_constant().is_some()) {
                return self.evaluate_cobounds(bounds);
            }
            self.not_yet_implemented("the cobounds of a host's coarray, where they are not constant");
            return vec![(self.b.i64(1), self.b.i64(1)); corank];
        }
        let length = designator.parts.iter().position(|part| matches!(part, Part::Component(last) if *last == id));
        let parts = designator.parts[..length.map_or(0, |position| position + 1)].to_vec();
        let whole = self.designate(&Designator { base: designator.base.clone(), parts }, Context::Ordinary);
        let (address, list) = (self.designated_place(whole).address, self.b.slot(16 * corank as u64, 8));
        let args = [address, list, self.b.i64(corank as i64)];
        self.runtime(&prif::COBOUNDS, &args);
        let mut bound = |position: usize| {
            let entry = self.b.field(list, 8 * position as u64);
            self.b.load(ir::Type::I64, entry)
        };
        (0..corank).map(|codimension| (bound(2 * codimension), bound(2 * codimension + 1))).collect()
    }
}
