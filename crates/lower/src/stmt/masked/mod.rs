//! WHERE and FORALL: each assignment is done for all active elements and indexes before the next one starts.

mod assignment;
mod fusion;

use ir::{Comparison, Value};
use tree::{Block, ConcurrentHeader, Construct, Expr, Stmt, StmtKind, SymbolId, Type};

use super::Statements;
use crate::emit::{Buffer, Control, Log};
use crate::expr::{Context, CountedLoops, Range};
use crate::memory::{ElementType, Place, Scalar};
use crate::value::ArrayValue;

/// The active combinations of the indexes of one FORALL, or of several.
#[derive(Clone)]
enum Level<'e> {
    /// Evaluated where it is used, which is right if that is only once.
    Header(&'e ConcurrentHeader, &'e Block),
    Ranges(Vec<Range>),
    /// An `I64` for each variable of each combination.
    Listed(Log, Vec<SymbolId>),
}

#[derive(Clone, Copy)]
enum Mask<'e> {
    /// Evaluated where it is used.
    Expr(&'e Expr),
    /// The state of each element, for each combination of indexes in turn, and a slot for reading through them.
    States(Buffer, Value),
}

/// The states of an element in a WHERE construct.
const PENDING: i128 = 0;

const ACTIVE: i128 = 1;

const DONE: i128 = 2;

#[derive(Clone, Default)]
struct Masking<'e> {
    levels: Vec<Level<'e>>,
    indexes: Vec<SymbolId>,
    mask: Option<Mask<'e>>,
}

fn is_one_assignment(body: &Block) -> bool {
    matches!(&**body, [Stmt { kind: StmtKind::Assignment(_), .. }])
}

impl Statements<'_> {
    pub fn masked_construct(&mut self, construct: &Construct) {
        self.nested_construct(&Masking::default(), construct);
    }

    fn nested_construct<'e>(&mut self, control: &Masking<'e>, construct: &'e Construct) {
        match construct {
            Construct::Forall { header, body } => self.forall(control, header, body),
            Construct::Where { arms } => self.where_construct(control, arms),
            _ => unreachable!("not allowed in WHERE or FORALL"),
        }
    }

    fn masked_block<'e>(&mut self, control: &Masking<'e>, body: &'e Block) {
        for statement in body {
            self.locate(statement.span);
            self.scoped(|lower| match &statement.kind {
                StmtKind::Assignment(assignment) => lower.masked_assignment(control, assignment),
                StmtKind::Construct(_, construct) => lower.nested_construct(control, construct),
                _ => {}
            });
        }
    }

    fn forall<'e>(&mut self, outer: &Masking<'e>, header: &'e ConcurrentHeader, body: &'e Block) {
        let mut control = outer.clone();
        control.indexes.extend(header.controls.iter().map(|control| control.variable));
        if outer.levels.is_empty() && header.mask.is_none() {
            control.levels.push(Level::Ranges(self.concurrent_ranges(header, body)));
            return self.masked_block(&control, body);
        }
        control.levels.push(Level::Header(header, body));
        if !is_one_assignment(body) {
            let list = Log::new(self, 8 * control.indexes.len() as u64);
            self.for_each_combination(&control.levels, &mut |lower| {
                let combination = list.push(lower);
                for (&index, offset) in control.indexes.iter().zip((0..).step_by(8)) {
                    let entry = lower.b.field(combination, offset);
                    let index = lower.symbol_place(index);
                    let value = lower.load_stored(&index);
                    let value = lower.b.convert(ir::Type::I64, value);
                    lower.b.store(entry, value);
                }
            });
            control.levels = vec![Level::Listed(list, control.indexes.clone())];
        }
        self.masked_block(&control, body);
    }

    fn for_each_combination(&mut self, levels: &[Level], body: &mut dyn FnMut(&mut Self)) {
        let Some((level, inner)) = levels.split_first() else { return self.scoped(body) };
        let mut rest = |lower: &mut Self| lower.for_each_combination(inner, body);
        match level {
            Level::Header(header, statements) => {
                let ranges = self.concurrent_ranges(header, statements);
                self.concurrent_loops(&ranges, header.mask.as_ref(), &mut rest);
            }
            Level::Ranges(ranges) => self.concurrent_loops(ranges, None, &mut rest),
            Level::Listed(list, indexes) => {
                list.replay(self, |lower, combination| {
                    for (&index, offset) in indexes.iter().zip((0..).step_by(8)) {
                        let entry = lower.b.field(combination, offset);
                        let index = lower.symbol_place(index);
                        let value = lower.b.load(ir::Type::I64, entry);
                        lower.store(&index, value);
                    }
                    rest(lower);
                });
            }
        }
    }

    /// Goes once through the combinations of indexes, with stored masks read from their start.
    fn pass(&mut self, control: &Masking, body: &mut dyn FnMut(&mut Self)) {
        if let Some(Mask::States(_, cursor)) = control.mask {
            let zero = self.b.i64(0);
            self.b.store(cursor, zero);
        }
        self.for_each_combination(&control.levels, body);
    }

    fn where_construct<'e>(&mut self, outer: &Masking<'e>, arms: &'e [(Option<Expr>, Block)]) {
        if let ([(Some(mask), body)], None) = (arms, outer.mask)
            && is_one_assignment(body)
        {
            return self.masked_block(&Masking { mask: Some(Mask::Expr(mask)), ..outer.clone() }, body);
        }
        if outer.levels.is_empty() && outer.mask.is_none() && self.can_fuse(arms) {
            return self.fused_where(arms);
        }
        let states = Buffer::new(self);
        let cursor = self.counter();
        let control = Masking { mask: Some(Mask::States(states, cursor)), ..outer.clone() };
        for (position, (mask, body)) in arms.iter().enumerate() {
            match mask {
                Some(mask) if position == 0 => self.first_mask(outer, states, mask),
                Some(mask) => self.pass(&control, &mut |lower| {
                    let mask = lower.array_in(mask, Context::Masked);
                    let states = lower.next_states(states, cursor, &mask.shape);
                    lower.next_arm(&states, Some(&mask));
                }),
                None => {
                    let start = states.start(self);
                    let size = states.size(self);
                    let all = self.contiguous_at(ElementType::plain(Type::Integer(1)), start, &[size]);
                    self.next_arm(&all, None);
                }
            }
            self.masked_block(&control, body);
        }
    }

    fn first_mask(&mut self, outer: &Masking, states: Buffer, mask: &Expr) {
        self.pass(outer, &mut |lower| {
            let mask = if outer.mask.is_some() { lower.array_in(mask, Context::Masked) } else { lower.array(mask) };
            let enclosing = lower.mask_value(outer, &mask.shape);
            let size = lower.product(&mask.shape);
            let storage = states.extend(lower, size);
            let states = lower.contiguous_at(ElementType::plain(Type::Integer(1)), storage, &mask.shape);
            lower.for_each_index(&mask.shape, |lower, indexes| {
                let is_enclosed = lower.is_active(enclosing.as_ref(), indexes);
                lower.set_state(&states, indexes, is_enclosed, Some(&mask));
            });
        });
    }

    fn next_arm(&mut self, states: &Place, mask: Option<&ArrayValue>) {
        self.for_each_index(&states.shape(), |lower, indexes| {
            let state = lower.element_at(states, indexes);
            let state = lower.load_stored(&state);
            let is_pending = lower.b.compare_int(Comparison::Eq, state, PENDING);
            lower.set_state(states, indexes, is_pending, mask);
        });
    }

    fn set_state(&mut self, states: &Place, indexes: &[Value], is_candidate: Value, mask: Option<&ArrayValue>) {
        let [pending, active, done] = [PENDING, ACTIVE, DONE].map(|state| self.b.int(ir::Type::I8, state));
        let test = |lower: &mut Self| {
            let is_chosen = lower.is_active(mask, indexes);
            lower.b.select(is_chosen, active, pending)
        };
        let state = self.choose(is_candidate, ir::Type::I8, test, |_| done);
        let element = self.element_at(states, indexes);
        self.store(&element, state);
    }

    fn next_states(&mut self, states: Buffer, cursor: Value, shape: &[Value]) -> Place {
        let start = states.start(self);
        let size = self.product(shape);
        let offset = self.advance(cursor, size);
        let address = self.b.offset(start, offset, 1);
        self.contiguous_at(ElementType::plain(Type::Integer(1)), address, shape)
    }

    /// The control mask for the current combination of indexes.
    fn mask_value(&mut self, control: &Masking, shape: &[Value]) -> Option<ArrayValue> {
        Some(match control.mask? {
            Mask::Expr(mask) => self.array(mask),
            Mask::States(states, cursor) => {
                let states = ArrayValue::in_memory(self.next_states(states, cursor, shape));
                self.elemental(ElementType::plain(Type::Logical(1)), vec![states], |lower, state| {
                    let state = lower.load(&state[0]);
                    Scalar::Number(lower.b.compare_int(Comparison::Eq, state, ACTIVE))
                })
            }
        })
    }

    fn is_active(&mut self, mask: Option<&ArrayValue>, indexes: &[Value]) -> Value {
        match mask {
            Some(mask) => mask.number(self, indexes),
            None => self.b.bool(true),
        }
    }
}
