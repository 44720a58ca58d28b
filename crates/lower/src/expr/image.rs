//! Teams and cobounds.

use abi::images as prif;
use ir::Value;
use tree::{Bounds, Designator, Expr, Part, Shape, SymbolId};

use super::{Context, Evaluator};
use crate::emit::Control;
use crate::query::Subject;

/// The lower and upper cobound of each codimension. The last upper one means nothing, since it depends on the team.
pub(crate) type Cobounds = Vec<(Value, Value)>;

impl Evaluator<'_> {
    /// The integer in a TEAM_TYPE. A team may also be given by its number, and is the current one if it is absent.
    pub fn team(&mut self, team: Option<&Expr>) -> Value {
        let current = self.b.i64(prif::CURRENT_TEAM);
        let Some(team) = team else { return current };
        if team.ty.derived().is_none() {
            let args = [self.index(team), self.source_place()];
            return self.runtime_value(&prif::NUMBERED_TEAM, &args);
        }
        let (team, presence) = self.optional_argument(team);
        let address = self.materialize(&team).address;
        let presence = self.is_present(presence);
        self.choose(presence, ir::Type::I64, |lower| lower.b.load(ir::Type::I64, address), |_| current)
    }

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

    /// Gives an associate name the cobounds of its selector, if that is a coarray.
    pub fn inherit_cobounds(&mut self, name: SymbolId, selector: &Expr) {
        if self.program.corank_of(name) > 0 && self.program.coarray_of(selector).is_some() {
            let cobounds = self.cobounds(selector);
            self.names.cobounds.insert(name, cobounds);
        }
    }

    /// Of the coarray that an expression is, or is a part of.
    pub fn cobounds(&mut self, coarray: &Expr) -> Cobounds {
        let (program, designator) = (self.program, coarray.as_designator().expect("a coarray is a designator"));
        let is_coarray = |part: &Part| matches!(*part, Part::Component(id) if program.corank_of(id) > 0);
        let parts = designator.parts.iter().rposition(is_coarray).map_or(0, |position| position + 1);
        let whole = Designator { base: designator.base.clone(), parts: designator.parts[..parts].to_vec() };
        let designated = self.designate(&whole, Context::Inquiry);
        let address = self.designated_place(designated).address;
        self.cobounds_at(Subject::whole(&whole), address)
    }

    /// Of a whole coarray, whose data is at `address`.
    pub(super) fn cobounds_at(&mut self, coarray: Subject, address: Value) -> Cobounds {
        let id = match coarray.designator.parts[..coarray.parts].last() {
            Some(&Part::Component(id)) => id,
            _ => coarray.designator.symbols().next().expect("a coarray has a name"),
        };
        if let Some(cobounds) = self.names.cobounds.get(&id) {
            return cobounds.clone();
        }
        if let Some(Shape::Explicit(bounds)) = self.program[id].as_object().map(|object| &object.coshape) {
            return self.host_cobounds(id).unwrap_or_else(|| self.evaluate_cobounds(bounds));
        }
        let corank = self.program.corank_of(id);
        let before = self.b.i64(-(corank as i64));
        let list = self.b.offset(address, before, prif::COBOUNDS_SIZE as u64);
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
