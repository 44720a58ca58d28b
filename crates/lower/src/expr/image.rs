//! Teams and cobounds.

use abi::images as prif;
use ir::Value;
use tree::{Bounds, Designator, Expr, Part, Shape, Status, SymbolId};

use super::{Context, Evaluator};
use crate::emit::Control;

/// The lower and upper cobound of each codimension.
pub(crate) type Cobounds = Vec<(Value, Value)>;

/// Where the cobounds of a coarray are to be had.
enum Source {
    Declared(Cobounds),
    /// From the library.
    Allocated {
        whole: Designator,
        corank: usize,
    },
}

impl Evaluator<'_> {
    /// For data that is reached in place, since every valid selector names this image.
    pub(super) fn image_selector(&mut self, cosubscripts: &[Expr], team: Option<&Expr>, stat: Option<&Expr>) {
        for cosubscript in cosubscripts {
            self.index(cosubscript);
        }
        self.team(team);
        self.clear_status(&Status { stat: stat.cloned(), errmsg: None });
    }

    /// The integer in a TEAM_TYPE. A team may also be given by its number, and is the current one if it is absent.
    pub fn team(&mut self, team: Option<&Expr>) -> Value {
        let current = self.b.i64(prif::CURRENT_TEAM);
        let Some(team) = team else { return current };
        if team.ty.derived().is_none() {
            let number = self.index(team);
            return self.runtime_value(&prif::NUMBERED_TEAM, &[number]);
        }
        let (team, presence) = self.optional_argument(team);
        let address = self.materialize(&team).address;
        let presence = self.is_present(presence);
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
        match self.cobounds_source(coarray.as_designator().expect("a coarray is a designator")) {
            Source::Declared(cobounds) => cobounds,
            Source::Allocated { whole, corank } => {
                let whole = self.designate(&whole, Context::Ordinary);
                let address = self.designated_place(whole).address;
                self.allocated_cobounds(address, corank)
            }
        }
    }

    /// Like [`Evaluator::cobounds`], given an address in the coarray, so that no subscript is evaluated again.
    pub(super) fn cobounds_around(&mut self, coarray: &Designator, address: Value) -> Cobounds {
        match self.cobounds_source(coarray) {
            Source::Declared(cobounds) => cobounds,
            Source::Allocated { corank, .. } => self.allocated_cobounds(address, corank),
        }
    }

    fn cobounds_source(&mut self, designator: &Designator) -> Source {
        let program = self.program;
        let coshape = |id: SymbolId| program[id].as_object().map(|x| &x.coshape).filter(|x| x.rank() != Some(0));
        let (id, coshape) = designator.symbols().rev().find_map(|id| Some((id, coshape(id)?))).expect("a coarray");
        if let Some(cobounds) = self.names.cobounds.get(&id) {
            return Source::Declared(cobounds.clone());
        }
        if let Some(selector) = self.names.selectors.get(&id).and_then(Expr::as_designator).cloned() {
            return self.cobounds_source(&selector);
        }
        let corank = coshape.rank().unwrap_or(0);
        if let Shape::Explicit(bounds) = coshape {
            return Source::Declared(self.host_cobounds(id).unwrap_or_else(|| self.evaluate_cobounds(bounds)));
        }
        let length = designator.parts.iter().position(|part| matches!(part, Part::Component(last) if *last == id));
        let parts = designator.parts[..length.map_or(0, |position| position + 1)].to_vec();
        Source::Allocated { whole: Designator { base: designator.base.clone(), parts }, corank }
    }

    fn allocated_cobounds(&mut self, address: Value, corank: usize) -> Cobounds {
        let list = self.b.slot(16 * corank as u64, 8);
        let args = [address, list, self.b.i64(corank as i64)];
        self.runtime(&prif::COBOUNDS, &args);
        self.load_cobounds(list, corank)
    }

    pub fn store_cobounds(&mut self, list: Value, cobounds: Cobounds) {
        for (bound, offset) in cobounds.into_iter().flat_map(<[Value; 2]>::from).zip((0..).step_by(8)) {
            let entry = self.b.field(list, offset);
            self.b.store(entry, bound);
        }
    }

    pub(super) fn load_cobounds(&mut self, list: Value, corank: usize) -> Cobounds {
        let mut bound = |position: usize| {
            let entry = self.b.field(list, 8 * position as u64);
            self.b.load(ir::Type::I64, entry)
        };
        (0..corank).map(|codimension| (bound(2 * codimension), bound(2 * codimension + 1))).collect()
    }
}
