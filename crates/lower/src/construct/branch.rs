//! Labels and branches. A branch first undoes what the scopes that it leaves have set up.

use abi::io;
use ir::{Comparison, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use tree::io::{Action, IoStmt};
use tree::{Block, ConstructId, Expr, Label, StmtKind, SymbolId};

use super::Constructs;
use super::entries::Entries;
use crate::emit::Control;
use crate::io::io_statement;
use crate::query::walk;

/// A place in the IR, which gets a label only if something branches to it.
#[derive(Clone, Copy)]
struct Destination {
    label: Option<ir::Label>,
    /// Of the cleanup stack there.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Jump {
    Exit(ConstructId),
    Cycle(ConstructId),
    Return,
    /// To the end of the OpenMP construct whose block is the current function.
    Cancel,
}

#[derive(Default)]
pub(crate) struct Branches {
    labels: FxHashMap<Label, ir::Label>,
    depths: FxHashMap<Label, usize>,
    jumps: FxHashMap<Jump, Destination>,
    /// Of the cleanup stack, outside the current statement.
    statement_depth: usize,
    /// The ENTRY statements at which this function may start.
    entries: FxHashMap<SymbolId, ir::Label>,
    /// The slot for the number of an alternate return.
    alternate_return: Option<Value>,
}

pub(super) fn has_labels(block: &Block) -> bool {
    walk::any_statement(block, &|statement| statement.label.is_some())
}

impl Constructs<'_> {
    /// A main program has no `entries`.
    pub fn execution_part(&mut self, body: &Block, entries: Option<&Entries>) {
        if let Some(entries) = entries {
            self.branch_to_entry(body, entries);
        }
        self.with_destination(Jump::Return, |lower| lower.block(body));
    }

    /// An ENTRY statement in the specification part starts where the subprogram does.
    fn branch_to_entry(&mut self, body: &Block, entries: &Entries) {
        let in_body = body.iter().filter_map(|it| if let StmtKind::Entry(id) = it.kind { Some(id) } else { None });
        let in_body: FxHashSet<SymbolId> = in_body.collect();
        let mut cases = Vec::new();
        for (position, &procedure) in (0..).zip(&entries.procedures).filter(|(_, it)| in_body.contains(it)) {
            let label = self.b.label();
            self.branches.entries.insert(procedure, label);
            cases.push((position, label));
        }
        match cases[..] {
            [] => {}
            [(_, label)] if entries.procedures.len() == 1 => self.b.goto(label),
            _ => {
                let start = self.b.label();
                self.b.push(Op::Switch { value: entries.called, cases, default: start });
                self.b.place_label(start);
            }
        }
    }

    pub(super) fn entry_statement(&mut self, procedure: SymbolId) {
        if let Some(&label) = self.branches.entries.get(&procedure) {
            self.b.place_label(label);
        }
    }

    pub(super) fn note_labels(&mut self, block: &Block) {
        let depth = self.cleanup_depth();
        self.branches.depths.extend(block.iter().filter_map(|statement| Some((statement.label?, depth))));
    }

    pub(super) fn begin_statement(&mut self, label: Option<Label>) {
        self.branches.statement_depth = self.cleanup_depth();
        if let Some(label) = label {
            let label = self.ir_label(label);
            self.b.place_label(label);
        }
    }

    fn ir_label(&mut self, label: Label) -> ir::Label {
        *self.branches.labels.entry(label).or_insert_with(|| self.threads.b.label())
    }

    pub(super) fn branch(&mut self, label: Label) {
        let branches = &self.branches;
        // A label that has not been seen is in a block that old programs branch into.
        let depth = branches.depths.get(&label).map_or(usize::MAX, |&depth| depth).min(branches.statement_depth);
        self.unwind_to(depth);
        let label = self.ir_label(label);
        self.b.goto(label);
    }

    /// Branches to the label for an integer's value, or goes on if it has none.
    pub(super) fn branch_on(&mut self, value: Value, targets: &[(i128, Label)]) {
        if targets.is_empty() {
            return;
        }
        let (stubs, default): (Vec<_>, _) =
            (targets.iter().map(|&(case, _)| (case, self.b.label())).collect(), self.b.label());
        self.b.push(Op::Switch { value, cases: stubs.clone(), default });
        for ((_, stub), &(_, label)) in stubs.into_iter().zip(targets) {
            self.b.place_label(stub);
            self.branch(label);
        }
        self.b.place_label(default);
    }

    /// Runs `body` as a scope, whose end is the destination of `jump`.
    fn with_destination(&mut self, jump: Jump, body: impl FnOnce(&mut Self)) {
        self.branches.jumps.insert(jump, Destination { label: None, depth: self.cleanup_depth() });
        self.scoped(body);
        if let Some(label) = self.branches.jumps.remove(&jump).and_then(|destination| destination.label) {
            self.b.place_label(label);
        }
    }

    fn jump(&mut self, jump: Jump) {
        let destination = self.branches.jumps.get_mut(&jump).expect("the construct encloses the statement");
        let label = *destination.label.get_or_insert_with(|| self.threads.b.label());
        let depth = destination.depth;
        self.unwind_to(depth);
        self.b.goto(label);
    }

    pub(super) fn with_exit(&mut self, construct: ConstructId, body: impl FnOnce(&mut Self)) {
        self.with_destination(Jump::Exit(construct), body);
    }

    pub(super) fn with_cancellation(&mut self, body: impl FnOnce(&mut Self)) {
        self.with_destination(Jump::Cancel, body);
    }

    pub(super) fn leave_cancelled(&mut self) {
        self.jump(Jump::Cancel);
    }

    pub(super) fn with_cycle(&mut self, construct: ConstructId, body: impl FnOnce(&mut Self)) {
        self.with_destination(Jump::Cycle(construct), body);
    }

    pub(super) fn exit(&mut self, construct: ConstructId) {
        self.jump(Jump::Exit(construct));
    }

    pub(super) fn cycle(&mut self, construct: ConstructId) {
        self.jump(Jump::Cycle(construct));
    }

    pub(super) fn return_statement(&mut self, alternate: Option<&Expr>) {
        if let Some((number, slot)) = alternate.zip(self.branches.alternate_return) {
            let number = self.number(number);
            let number = self.b.convert(ir::Type::I32, number);
            self.b.store(slot, number);
        }
        self.jump(Jump::Return);
    }

    pub(super) fn arithmetic_if(&mut self, value: &Expr, [negative, zero, positive]: [Label; 3]) {
        let value = self.number(value);
        let nothing = self.zero_like(value);
        for (comparison, label) in [(Comparison::Lt, negative), (Comparison::Eq, zero)] {
            let holds = self.b.compare(comparison, value, nothing);
            self.if_then(holds, |lower| lower.branch(label));
        }
        self.branch(positive);
    }

    pub(super) fn assigned_go_to(&mut self, variable: &Expr, labels: &[Label]) {
        let mut targets: Vec<_> = labels.iter().map(|&label| (i128::from(label.0), label)).collect();
        targets.sort();
        targets.dedup();
        let number = self.index(variable);
        self.branch_on(number, &targets);
        self.fail("the variable of an assigned GO TO holds no label that it may branch to");
    }

    pub(super) fn io_with_branches(&mut self, statement: &IoStmt) {
        let iostat = io_statement(self, statement);
        // An internal file that is too small gives the value of an end, but on output that is an error.
        let is_error = if statement.action == Action::Write { Comparison::Ne } else { Comparison::Gt };
        let branches = [
            (statement.end, Comparison::Eq, io::IOSTAT_END),
            (statement.eor, Comparison::Eq, io::IOSTAT_EOR),
            (statement.err, is_error, 0),
        ];
        for (label, comparison, value) in branches {
            if let Some(label) = label {
                let is_taken = self.b.compare_int(comparison, iostat, value.into());
                self.if_then(is_taken, |lower| lower.branch(label));
            }
        }
    }

    /// `slot` gets the number of the alternate return, if a RETURN statement gives one.
    pub fn allow_alternate_returns(&mut self, slot: Value) {
        self.branches.alternate_return = Some(slot);
    }
}
