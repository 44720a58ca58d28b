//! What an execution part does, as a stream of events in the order of execution.

use source::Span;

use crate::intrinsic::Intrinsic;
use crate::tree::io::{Action, IoFormat, IoStmt, IoUnit};
use crate::tree::{
    Assignment, Attributes, Base, Bounds, Call, Callee, ConcurrentHeader, Construct, DoControl, Dummy, Expr, ExprKind,
    ImageControlKind, IntrinsicCall, ListItem, LoopControl, Program, Status, Stmt, StmtKind, SymbolId, openmp,
};

pub(super) enum Event<'t> {
    /// The value of a variable, or of a part of it, is needed.
    Read(SymbolId, Span),
    /// A variable, or a part of it, is or may be defined. There is no designator for the variable of a loop.
    Write(SymbolId, Option<&'t Expr>),
    /// Only the properties of a variable are needed, or it is about to be defined.
    Mention(SymbolId),
    Call(&'t Call, Span),
    Enter(Region),
    Leave,
    /// From here on, the order of the statements says nothing about the order of execution.
    Branch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Loop,
    Other,
}

pub(super) fn walk<'t>(program: &Program, block: &'t [Stmt], sink: &mut dyn FnMut(Event<'t>)) {
    Walker { program, sink }.block(block);
}

/// What the statements of a block do, in order and with repeats.
#[derive(Default)]
pub(crate) struct Effects<'t> {
    /// The variables and procedures that they name.
    pub mentioned: Vec<SymbolId>,
    /// As in [`Event::Write`].
    pub definitions: Vec<(SymbolId, Option<&'t Expr>)>,
    pub calls: Vec<&'t Call>,
}

pub(crate) fn effects<'t>(program: &Program, block: &'t [Stmt]) -> Effects<'t> {
    let mut effects = Effects::default();
    walk(program, block, &mut |event| match event {
        Event::Read(symbol, _) | Event::Mention(symbol) => effects.mentioned.push(symbol),
        Event::Write(symbol, variable) => {
            effects.mentioned.push(symbol);
            effects.definitions.push((symbol, variable));
        }
        Event::Call(call, _) => effects.calls.push(call),
        Event::Enter(_) | Event::Leave | Event::Branch => {}
    });
    effects
}

struct Walker<'w, 't> {
    program: &'w Program,
    sink: &'w mut dyn FnMut(Event<'t>),
}

impl<'t> Walker<'_, 't> {
    fn read(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::Intrinsic(call) => self.intrinsic(call),
            ExprKind::LengthParameter(Some(object), _) => self.inquire(object),
            _ => expr.for_each_operand(&mut |operand| self.read(operand)),
        }
        if let Some(Base::Symbol(symbol)) = expr.as_designator().map(|designator| &designator.base) {
            (self.sink)(Event::Read(*symbol, expr.span));
        }
    }

    /// The value of the variable itself is not needed.
    fn inquire(&mut self, expr: &'t Expr) {
        match expr.kind {
            ExprKind::Designator(ref designator) => {
                expr.for_each_operand(&mut |operand| self.read(operand));
                if let Base::Symbol(symbol) = designator.base {
                    (self.sink)(Event::Mention(symbol));
                }
            }
            _ => self.read(expr),
        }
    }

    fn write(&mut self, expr: &'t Expr) {
        self.inquire(expr);
        if let Some(Base::Symbol(symbol)) = expr.as_designator().map(|designator| &designator.base) {
            (self.sink)(Event::Write(*symbol, Some(expr)));
        }
    }

    fn reads(&mut self, exprs: impl IntoIterator<Item = &'t Expr>) {
        exprs.into_iter().for_each(|expr| self.read(expr));
    }

    fn writes(&mut self, exprs: impl IntoIterator<Item = &'t Expr>) {
        exprs.into_iter().for_each(|expr| self.write(expr));
    }

    fn call(&mut self, call: &'t Call, span: Span) {
        if let Callee::Procedure(procedure) = &call.callee {
            self.inquire(procedure);
        }
        let dummies = &self.program[call.characteristics].dummies;
        for (position, argument) in call.args.iter().enumerate() {
            let Some(actual) = argument.as_expr() else { continue };
            match dummies.get(position) {
                Some(Dummy::Entity(dummy)) if self.program[*dummy].has(Attributes::VALUE) && actual.rank == 0 => {
                    if self.program[*dummy].has(Attributes::OPTIONAL) {
                        self.inquire(actual)
                    } else {
                        self.read(actual)
                    }
                }
                // The procedure may want only its type or its shape.
                Some(Dummy::Entity(dummy)) if self.program[*dummy].is_intent_in() => self.inquire(actual),
                _ => self.write(actual),
            }
        }
        (self.sink)(Event::Call(call, span));
    }

    fn intrinsic(&mut self, call: &'t IntrinsicCall) {
        for (position, argument) in call.args.iter().enumerate() {
            let Some(argument) = argument else { continue };
            if call.id.defines(position) || matches!(call.id, Intrinsic::Loc | Intrinsic::CLoc) {
                self.write(argument);
            } else if call.id.is_inquiry() || call.id.is_mold(position) {
                self.inquire(argument);
            } else {
                self.read(argument);
            }
        }
    }

    fn bounds(&mut self, bounds: &'t [Bounds]) {
        self.reads(bounds.iter().flat_map(|bounds| [&bounds.lower].into_iter().chain(&bounds.upper)));
    }

    fn status(&mut self, status: &'t Status) {
        self.writes(status.stat.iter().chain(&status.errmsg));
    }

    fn loop_control(&mut self, control: &'t LoopControl) {
        self.reads([&control.start, &control.end].into_iter().chain(&control.step));
        (self.sink)(Event::Write(control.variable, None));
    }

    fn header(&mut self, header: &'t ConcurrentHeader) {
        header.controls.iter().for_each(|control| self.loop_control(control));
        self.reads(&header.mask);
    }

    fn block(&mut self, block: &'t [Stmt]) {
        block.iter().for_each(|statement| self.statement(&statement.kind, statement.span));
    }

    fn statement(&mut self, statement: &'t StmtKind, span: Span) {
        match statement {
            StmtKind::Continue | StmtKind::Exit(_) | StmtKind::Cycle(_) => {}
            StmtKind::OpenMp(standalone) => {
                if let openmp::Standalone::Cancel { condition, .. } = &**standalone {
                    self.reads(condition);
                }
            }
            StmtKind::Assignment(assignment) => self.assignment(assignment, span),
            StmtKind::Call(call) => {
                self.call(call, span);
                if call.args.iter().any(|argument| matches!(argument, crate::tree::Argument::AlternateReturn(_))) {
                    (self.sink)(Event::Branch);
                }
            }
            StmtKind::IntrinsicCall(call) => self.intrinsic(call),
            StmtKind::Construct(_, construct) => self.construct(construct),
            StmtKind::GoTo(_) | StmtKind::Entry(_) => (self.sink)(Event::Branch),
            StmtKind::ComputedGoTo { selector: value, .. }
            | StmtKind::ArithmeticIf { value, .. }
            | StmtKind::AssignedGoTo { variable: value, .. } => {
                self.read(value);
                (self.sink)(Event::Branch);
            }
            StmtKind::AssignLabel { variable, .. } => self.write(variable),
            StmtKind::Return(code) | StmtKind::Pause(code) => self.reads(code.as_deref()),
            StmtKind::Stop { code, quiet, .. } => self.reads(code.as_deref().into_iter().chain(quiet.as_deref())),
            StmtKind::Allocate(allocate) => {
                allocate.source.iter().for_each(|source| self.inquire(source));
                for allocation in &allocate.allocations {
                    self.bounds(&allocation.bounds);
                    self.write(&allocation.object);
                }
                self.status(&allocate.status);
            }
            StmtKind::Deallocate { objects, status } => {
                objects.iter().for_each(|object| self.inquire(object));
                self.status(status);
            }
            StmtKind::Nullify(pointers) => self.writes(pointers),
            StmtKind::Io(io) => self.io(io),
            StmtKind::ImageControl(control) => {
                match &control.kind {
                    ImageControlKind::Lock { acquired, .. } => self.writes(acquired),
                    ImageControlKind::FormTeam { team, .. } => self.write(team),
                    _ => {}
                }
                self.status(&control.status);
            }
        }
    }

    fn assignment(&mut self, assignment: &'t Assignment, span: Span) {
        match assignment {
            Assignment::Intrinsic { variable, value } => {
                self.read(value);
                self.write(variable);
            }
            Assignment::Defined(call) => self.call(call, span),
            Assignment::Pointer { pointer, bounds, target } => {
                self.bounds(bounds);
                self.writes([target, pointer]);
            }
        }
    }

    fn io(&mut self, io: &'t IoStmt) {
        let is_output = io.action == Action::Write;
        match &io.unit {
            IoUnit::Internal(text) if is_output => self.write(text),
            IoUnit::Internal(unit) | IoUnit::External(unit) => self.read(unit),
            IoUnit::None | IoUnit::Default => {}
        }
        if let IoFormat::Expr(format) | IoFormat::Assigned(format, _) = &io.format {
            self.read(format);
        }
        self.reads(io.values.iter().map(|(_, value)| value));
        self.io_items(&io.items, is_output);
        self.writes(io.results.iter().map(|(_, result)| result));
        if io.branch_targets().next().is_some() {
            (self.sink)(Event::Branch);
        }
    }

    fn io_items(&mut self, items: &'t [ListItem<Expr>], is_output: bool) {
        for item in items {
            match item {
                ListItem::Single(item) if is_output => self.read(item),
                ListItem::Single(item) => self.write(item),
                ListItem::ImpliedDo(control, items) => {
                    self.loop_control(control);
                    self.io_items(items, is_output);
                }
            }
        }
    }

    fn region(&mut self, region: Region, inside: impl FnOnce(&mut Self)) {
        (self.sink)(Event::Enter(region));
        inside(self);
        (self.sink)(Event::Leave);
    }

    fn openmp(&mut self, construct: &'t openmp::Construct) {
        self.reads(construct.clause_expressions());
        construct.reductions.iter().for_each(|reduction| self.read(&reduction.variable));
        construct.task().into_iter().flat_map(|task| &task.dependences).for_each(|(_, it)| self.inquire(it));
        if let openmp::ConstructKind::Atomic(atomic) = &construct.kind {
            self.reads(atomic.operands.iter().map(|(_, operand)| operand));
            self.write(&atomic.variable);
        }
        // Another thread may already have run a later statement.
        (self.sink)(Event::Branch);
    }

    fn construct(&mut self, construct: &'t Construct) {
        match construct {
            Construct::If { arms, otherwise } => {
                self.reads(arms.first().map(|(condition, _)| condition));
                return self.region(Region::Other, |walker| {
                    for (index, (condition, block)) in arms.iter().enumerate() {
                        walker.reads(Some(condition).filter(|_| index > 0));
                        walker.block(block);
                    }
                    walker.block(otherwise);
                });
            }
            Construct::Where { arms } => {
                return self.region(Region::Other, |walker| {
                    for (mask, block) in arms {
                        walker.reads(mask);
                        walker.block(block);
                    }
                });
            }
            Construct::Do { control: DoControl::Forever, .. } | Construct::Block { .. } => {}
            Construct::OpenMp(construct) => self.openmp(construct),
            Construct::Do { control: DoControl::While(value), .. } | Construct::SelectCase { selector: value, .. } => {
                self.read(value)
            }
            Construct::Do { control: DoControl::Counted(control), .. } => self.loop_control(control),
            Construct::Do { control: DoControl::Concurrent { header, .. }, .. } | Construct::Forall { header, .. } => {
                self.header(header)
            }
            Construct::SelectType { selector, .. } | Construct::SelectRank { selector, .. } => self.write(selector),
            Construct::Associate { associations, .. } => self.writes(associations.iter().map(|(_, selector)| selector)),
            Construct::Critical { status, .. } => self.status(status),
        }
        let region = if matches!(construct, Construct::Do { .. }) { Region::Loop } else { Region::Other };
        self.region(region, |walker| construct.blocks().into_iter().for_each(|block| walker.block(block)));
    }
}
