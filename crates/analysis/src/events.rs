//! What an execution part does, as a stream of events in the order of execution.

use source::Span;
use tree::intrinsic::Intrinsic;
use tree::io::{Action, IoFormat, IoStmt, IoUnit};
use tree::{
    Assignment, Attributes, Base, Bounds, Call, Callee, ConcurrentHeader, Construct, Designator, DispatchObject,
    DoControl, Dummy, Expr, ExprKind, ImageControlKind, IntrinsicCall, Length, ListItem, LoopControl, Program, ScopeId,
    Status, Stmt, StmtKind, SymbolId, Type, openmp,
};

pub enum Event<'t> {
    /// The value of a variable, or of a part of it, is needed.
    Read(SymbolId, Span),
    /// A variable, or a part of it, is or may be defined. There is no designator for the variable of a loop.
    Write(SymbolId, Option<&'t Expr>),
    /// Only the properties of a variable are needed, or it is about to be defined.
    Mention(SymbolId),
    /// Comes before the events of the variable that it is a part of.
    Designator(&'t Designator),
    /// Comes just before the region of its block is entered.
    Directive(&'t openmp::Construct),
    Call(&'t Call, Span),
    Intrinsic(&'t IntrinsicCall),
    /// A data pointer is followed, or its association is used or changed.
    Pointer,
    /// A value of this type is assigned or ends its life, for which the type may have procedures.
    Lifetime(Type),
    /// The variables of a BLOCK construct begin their lives.
    Declare(ScopeId),
    /// The runtime reads or defines this variable, or a part of it, as an item of a list or a namelist.
    Transfer(SymbolId),
    /// A procedure for defined input/output may run.
    DefinedIo,
    /// An OpenMP directive or an image control statement. It stands for the clauses that name variables, too.
    Synchronize,
    Enter(Region),
    Leave,
    /// From here on, the order of the statements says nothing about the order of execution.
    Branch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Loop,
    Other,
}

pub fn walk<'t>(program: &Program, block: &'t [Stmt], sink: &mut dyn FnMut(Event<'t>)) {
    Walker { program, sink }.block(block);
}

pub fn walk_expression<'t>(program: &Program, expr: &'t Expr, sink: &mut dyn FnMut(Event<'t>)) {
    Walker { program, sink }.read(expr);
}

struct Walker<'w, 't> {
    program: &'w Program,
    sink: &'w mut dyn FnMut(Event<'t>),
}

impl<'t> Walker<'_, 't> {
    fn read(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Designator(designator) => {
                self.locate(expr, designator);
                if let Base::Symbol(symbol) = designator.base {
                    (self.sink)(Event::Read(symbol, expr.span));
                }
            }
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::Intrinsic(call) => self.intrinsic(call),
            ExprKind::LengthParameter(object, _) | ExprKind::Null(object) => {
                object.iter().for_each(|object| self.inquire(object))
            }
            ExprKind::Parentheses(_)
            | ExprKind::Convert(_)
            | ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::ArrayConstructor(_)
            | ExprKind::StructureConstructor(_)
            | ExprKind::Conditional(_) => expr.for_each_operand(&mut |operand| self.read(operand)),
            ExprKind::Constant(_) | ExprKind::Error => {}
        }
    }

    /// What it takes to find the data of a designator.
    fn locate(&mut self, expr: &'t Expr, designator: &'t Designator) {
        expr.for_each_operand(&mut |operand| self.read(operand));
        (self.sink)(Event::Designator(designator));
        if designator.symbols().any(|symbol| self.is_data_pointer(symbol)) {
            (self.sink)(Event::Pointer);
        }
    }

    fn is_data_pointer(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        symbol.as_object().is_some() && (symbol.has(Attributes::POINTER) || symbol.cray_pointer.is_some())
    }

    /// The value of the variable itself is not needed.
    fn inquire(&mut self, expr: &'t Expr) {
        let Some(designator) = expr.as_designator() else { return self.read(expr) };
        self.locate(expr, designator);
        if let Base::Symbol(symbol) = designator.base {
            (self.sink)(Event::Mention(symbol));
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
        match &call.callee {
            Callee::Procedure(procedure) => self.inquire(procedure),
            Callee::Binding { object: DispatchObject::Unpassed(object), .. } => self.inquire(object),
            Callee::Binding { object: DispatchObject::Passed(_), .. } => {}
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
        if let Some(result) = self.program[call.characteristics].result {
            if self.is_data_pointer(result) {
                (self.sink)(Event::Pointer);
            } else if let Some(object) = self.program[result].as_object() {
                (self.sink)(Event::Lifetime(object.ty.base));
            }
        }
    }

    fn intrinsic(&mut self, call: &'t IntrinsicCall) {
        for (position, argument) in call.args.iter().enumerate() {
            let Some(argument) = argument else { continue };
            if call.id.defines(position) {
                (self.sink)(Event::Lifetime(argument.ty));
            }
            if call.id.defines(position) || matches!(call.id, Intrinsic::Loc | Intrinsic::CLoc) {
                self.write(argument);
            } else if call.id.is_inquiry() || call.id.is_mold(position) {
                self.inquire(argument);
            } else {
                self.read(argument);
            }
        }
        (self.sink)(Event::Intrinsic(call));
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
                (self.sink)(Event::Synchronize);
            }
            StmtKind::Assignment(assignment) => self.assignment(assignment, span),
            StmtKind::Call(call) => {
                self.call(call, span);
                if call.args.iter().any(|argument| matches!(argument, tree::Argument::AlternateReturn(_))) {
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
                for length in allocate.type_spec.iter().flat_map(|ty| ty.length.iter().chain(&ty.length_parameters)) {
                    if let Length::Explicit(length) = length {
                        self.read(length);
                    }
                }
                for allocation in &allocate.allocations {
                    self.bounds(&allocation.bounds);
                    self.bounds(&allocation.cobounds);
                    self.reads(&allocation.allocator.handle);
                    self.write(&allocation.object);
                }
                self.status(&allocate.status);
            }
            StmtKind::Deallocate { objects, status } => {
                for object in objects {
                    self.inquire(object);
                    (self.sink)(Event::Lifetime(object.ty));
                }
                self.status(status);
            }
            StmtKind::Nullify(pointers) => self.writes(pointers),
            StmtKind::Io(io) => self.io(io),
            StmtKind::ImageControl(control) => {
                self.image_control(&control.kind);
                self.status(&control.status);
            }
        }
    }

    fn image_control(&mut self, kind: &'t ImageControlKind) {
        match kind {
            ImageControlKind::SyncAll | ImageControlKind::SyncMemory | ImageControlKind::FailImage => {}
            ImageControlKind::SyncImages(images) => self.reads(images),
            ImageControlKind::Lock { variable, acquired } => self.writes([variable].into_iter().chain(acquired)),
            ImageControlKind::Unlock(variable) | ImageControlKind::EventPost(variable) => self.write(variable),
            ImageControlKind::EventWait { variable, until_count } => {
                self.reads(until_count);
                self.write(variable);
            }
            ImageControlKind::SyncTeam(team) | ImageControlKind::ChangeTeam { team, .. } => self.inquire(team),
            ImageControlKind::FormTeam { number, team, new_index } => {
                self.reads([number].into_iter().chain(new_index));
                self.write(team);
            }
            // Deallocating its coarrays may run final subroutines, which synchronizing allows for.
            ImageControlKind::EndTeam => {}
        }
        (self.sink)(Event::Synchronize);
    }

    fn assignment(&mut self, assignment: &'t Assignment, span: Span) {
        match assignment {
            Assignment::Intrinsic { variable, value } => {
                self.read(value);
                self.write(variable);
                (self.sink)(Event::Lifetime(variable.ty));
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
            IoUnit::Storage(variable, size) => {
                self.read(size);
                self.read(variable);
                if is_output {
                    self.write(variable);
                }
            }
            IoUnit::None | IoUnit::Default => {}
        }
        match &io.format {
            IoFormat::Expr(format) | IoFormat::Assigned(format, _) => self.read(format),
            IoFormat::Namelist(_, objects) => {
                for (_, object) in objects {
                    if is_output {
                        self.inquire(object)
                    } else {
                        self.write(object)
                    }
                    self.transfer(object);
                }
            }
            IoFormat::Variable(_, values) => values.iter().for_each(|value| self.read(value)),
            IoFormat::None | IoFormat::ListDirected | IoFormat::Text(_) => {}
        }
        if !io.defined.is_empty() {
            (self.sink)(Event::DefinedIo);
        }
        self.reads(io.values.iter().map(|(_, value)| value));
        self.io_items(&io.items, io.action);
        self.writes(io.results.iter().map(|(_, result)| result));
        if io.branch_targets().next().is_some() {
            (self.sink)(Event::Branch);
        }
    }

    fn transfer(&mut self, item: &Expr) {
        if let Some(Base::Symbol(symbol)) = item.as_designator().map(|designator| &designator.base) {
            (self.sink)(Event::Transfer(*symbol));
        }
    }

    fn io_items(&mut self, items: &'t [ListItem<Expr>], action: Action) {
        for item in items {
            match item {
                ListItem::Single(item) => {
                    if action == Action::Write {
                        self.read(item)
                    } else {
                        self.write(item)
                    }
                    self.transfer(item);
                }
                ListItem::ImpliedDo(control, items) => {
                    self.loop_control(control);
                    self.io_items(items, action);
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
        construct.dependences().iter().for_each(|(_, it)| self.inquire(it));
        if let openmp::ConstructKind::Atomic(atomic) = &construct.kind {
            self.reads(atomic.operands.iter().map(|(_, operand)| operand));
            self.write(&atomic.variable);
        }
        if let openmp::ConstructKind::Device(device) = &construct.kind {
            device.maps.iter().for_each(|map| self.map(map));
        }
        (self.sink)(Event::Synchronize);
        // Another thread may already have run a later statement.
        (self.sink)(Event::Branch);
        (self.sink)(Event::Directive(construct));
    }

    fn map(&mut self, map: &'t openmp::Map) {
        map.iterators.iter().for_each(|control| self.loop_control(control));
        for variable in &map.variables {
            let is_fixed = self.program.base_symbol(variable).is_some_and(|it| self.program[it].is_intent_in());
            match map.kind {
                openmp::MapKind::From | openmp::MapKind::ToFrom if !is_fixed => self.write(variable),
                _ => self.inquire(variable),
            }
        }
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
            Construct::Do { control: DoControl::Forever, .. } => {}
            Construct::Block { scope, .. } => (self.sink)(Event::Declare(*scope)),
            Construct::OpenMp(construct) => self.openmp(construct),
            Construct::Do { control: DoControl::While(value), .. } | Construct::SelectCase { selector: value, .. } => {
                self.read(value)
            }
            Construct::Do { control: DoControl::Counted(control), .. } => self.loop_control(control),
            Construct::Do { control: DoControl::Concurrent { header, locals, .. }, .. } => {
                self.header(header);
                locals.iter().flat_map(|(_, outside)| outside).for_each(|outside| self.inquire(outside));
            }
            Construct::Forall { header, .. } => self.header(header),
            Construct::SelectType { selector, .. } | Construct::SelectRank { selector, .. } => self.write(selector),
            Construct::Associate { associations, .. } => self.writes(associations.iter().map(|(_, selector)| selector)),
            Construct::Critical { status, .. } => {
                self.status(status);
                (self.sink)(Event::Synchronize);
            }
        }
        let region = if matches!(construct, Construct::Do { .. }) { Region::Loop } else { Region::Other };
        self.region(region, |walker| construct.blocks().into_iter().for_each(|block| walker.block(block)));
    }
}
