//! Every entity that running a unit needs: by its statements, its declarations, or those of what it calls.

use rustc_hash::{FxHashMap, FxHashSet};
use tree::io::DefinedIo;
use tree::openmp::{self, ConstructKind};
use tree::{
    Call, Callee, Characteristics, CharacteristicsId, Construct, DoControl, Dummy, Expr, ImageControlKind, Length,
    ProcedureKind, Program, Shape, Stmt, StmtKind, SymbolId, Unit,
};

use crate::events::{Event, walk, walk_expression};

#[derive(Clone, Copy)]
pub enum Use {
    /// A variable or a procedure is named.
    Entity(SymbolId),
    /// A procedure is named other than to call it.
    ProcedureAddress(SymbolId),
}

/// Reports each use once, without those of the units that it contains. It may report more than is ever evaluated.
pub fn uses(program: &Program, unit: &Unit, report: &mut dyn FnMut(Use)) {
    let mut search = Search {
        program,
        named: Vec::new(),
        mentions: FxHashMap::default(),
        interfaces: FxHashSet::default(),
        hidden: Vec::new(),
    };
    program[unit.scope].symbols.iter().for_each(|&id| search.declaration(id));
    search.block(&unit.body);
    for &id in &search.named {
        report(Use::Entity(id));
        if program[id].as_procedure().is_some() && search.mentions[&id] > 0 {
            report(Use::ProcedureAddress(id));
        }
    }
}

struct Search<'p> {
    program: &'p Program,
    /// In the order of their first use.
    named: Vec<SymbolId>,
    /// How often each is named, not counting a procedure where it is called.
    mentions: FxHashMap<SymbolId, usize>,
    /// Each is looked into once.
    interfaces: FxHashSet<CharacteristicsId>,
    /// The dummy arguments of the callee that is being looked into, which stand for its actual arguments.
    hidden: Vec<SymbolId>,
}

fn dummies(characteristics: &Characteristics) -> impl Iterator<Item = SymbolId> {
    characteristics.dummies.iter().filter_map(|dummy| if let Dummy::Entity(id) = dummy { Some(*id) } else { None })
}

impl Search<'_> {
    fn name(&mut self, id: SymbolId) {
        if self.hidden.contains(&id) {
            return;
        }
        if let Some(mentions) = self.mentions.get_mut(&id) {
            *mentions += 1;
            return;
        }
        self.mentions.insert(id, 1);
        self.named.push(id);
        self.program[id].cray_pointer.into_iter().for_each(|pointer| self.name(pointer));
        let Some(object) = self.program[id].as_object() else { return };
        // ALLOCATE evaluates them again.
        for parameter in &object.ty.length_parameters {
            if let Length::Explicit(value) = parameter {
                self.expression(value);
            }
        }
    }

    fn declaration(&mut self, id: SymbolId) {
        let Some(object) = self.program[id].as_object() else { return };
        let allocator = self.program.allocators.get(&id).and_then(|it| it.handle.as_ref());
        object.specification_expressions().into_iter().chain(allocator).for_each(|expr| self.expression(expr));
        if let Shape::Explicit(cobounds) = &object.coshape {
            let limits = cobounds.iter().flat_map(|bounds| [&bounds.lower].into_iter().chain(&bounds.upper));
            limits.for_each(|limit| self.expression(limit));
        }
    }

    fn expression(&mut self, expr: &Expr) {
        walk_expression(self.program, expr, &mut |event| self.event(event));
    }

    fn block(&mut self, block: &[Stmt]) {
        walk(self.program, block, &mut |event| self.event(event));
        self.clauses(block);
    }

    fn event(&mut self, event: Event) {
        let program = self.program;
        match event {
            Event::Read(id, _) | Event::Write(id, _) | Event::Mention(id) | Event::Transfer(id) => self.name(id),
            Event::Call(call, _) => self.call(call),
            Event::Declare(scope) => program[scope].symbols.iter().for_each(|&id| self.declaration(id)),
            Event::Designator(_)
            | Event::Directive(_)
            | Event::Intrinsic(_)
            | Event::Pointer
            | Event::Lifetime(_)
            | Event::DefinedIo
            | Event::Synchronize
            | Event::Enter(_)
            | Event::Leave
            | Event::Branch => {}
        }
    }

    /// The caller evaluates the body of a statement function, and may evaluate the specifications of any other.
    fn call(&mut self, call: &Call) {
        let program = self.program;
        let callee = match &call.callee {
            Callee::Procedure(procedure) => program.whole_symbol(procedure),
            Callee::Binding { .. } => None,
        };
        if let Some(mentions) = callee.and_then(|id| self.mentions.get_mut(&id)) {
            *mentions = mentions.saturating_sub(1);
        }
        if !self.interfaces.insert(call.characteristics) {
            return;
        }
        let characteristics = &program[call.characteristics];
        let outer = std::mem::replace(&mut self.hidden, dummies(characteristics).collect());
        if let Some(ProcedureKind::StatementFunction(body)) =
            callee.and_then(|id| Some(&program[id].as_procedure()?.kind))
        {
            self.expression(body);
        }
        dummies(characteristics).chain(characteristics.result).for_each(|id| self.declaration(id));
        self.hidden = outer;
    }

    /// What statements name without an event of its own.
    fn clauses(&mut self, block: &[Stmt]) {
        for statement in block {
            match &statement.kind {
                StmtKind::Io(io) => {
                    for (_, defined) in &io.defined {
                        if let DefinedIo::Procedure(id) = defined {
                            self.name(*id);
                        }
                    }
                }
                StmtKind::ImageControl(control) => {
                    if let ImageControlKind::ChangeTeam { coarrays, .. } = &control.kind {
                        coarrays.iter().for_each(|&id| self.declaration(id));
                    }
                }
                StmtKind::Construct(_, construct) => {
                    match &**construct {
                        Construct::OpenMp(construct) => self.data_clauses(construct),
                        Construct::Do { control: DoControl::Concurrent { locals, .. }, .. } => {
                            locals.iter().for_each(|&(local, _)| self.declaration(local));
                        }
                        _ => {}
                    }
                    construct.blocks().into_iter().for_each(|block| self.clauses(block));
                }
                _ => {}
            }
        }
    }

    fn data_clauses(&mut self, construct: &openmp::Construct) {
        for private in &construct.privates {
            self.name(private.variable);
            private.linear_step.iter().for_each(|step| self.expression(step));
        }
        for reduction in &construct.reductions {
            self.block(&reduction.initializer);
            self.block(&reduction.combiner);
        }
        if let ConstructKind::Parallel { copyin: copied, .. } | ConstructKind::Single { copyprivate: copied, .. } =
            &construct.kind
        {
            copied.iter().for_each(|&id| self.name(id));
        }
    }
}
