//! Fits a function to a device, where every team that it starts has one thread.
//!
//! A directive becomes a call of its block, and whatever only coordinates the threads of a team goes. Questions about the
//! device get their answers, and the branches that they rule out go too, with anything in them that a device lacks.

use abi::device::{self, Kind};
use abi::{check, intrinsics, offload, program};
use ir::openmp::{Body, Clause, Construct, Directive};
use ir::{
    AtomicOp, BinaryOp, Block, Builder, Comparison, Function, Global, Inst, Linkage, Loop, MathFn, Module, Op, Param,
    Returns, Signature, SymbolKind, Type, Value, ValueDef,
};
use rustc_hash::FxHashMap;

/// These do nothing on a device, and give zero if they have a result.
const IDLE_IN_RUNTIME: [abi::function::Function; 12] = [
    program::EXPOSE,
    program::ENTER_THREAD,
    program::LOCK_VARIABLE,
    program::UNLOCK_VARIABLE,
    intrinsics::IEEE_ENTER,
    intrinsics::IEEE_LEAVE,
    intrinsics::IEEE_SIGNAL,
    check::DEATH_OF,
    // With no list, a device directive runs where it is met.
    offload::OPEN,
    offload::ENTER,
    offload::EXIT,
    offload::CLOSE,
];
const IDLE_IN_LIBOMP: [&str; 10] = [
    "omp_is_initial_device",
    "__kmpc_global_thread_num",
    "__kmpc_copyprivate",
    "__kmpc_set_thread_limit",
    "__kmpc_cancel",
    "__kmpc_doacross",
    "__kmpc_critical",
    "__kmpc_end_critical",
    "GOMP_critical",
    "omp_get_cancellation",
];

pub(crate) fn prepare(module: &mut Module, mut function: Function, kind: Kind) -> Function {
    // A device has neither flags nor modes.
    function.observes_environment = false;
    let body = std::mem::take(&mut function.body);
    let mut preparer = Preparer { module, b: Builder::resume(function), kind, replaced: FxHashMap::default() };
    body.into_iter().for_each(|inst| preparer.inst(inst));
    let mut function = preparer.b.finish();
    // After a branch, a use may come before its definition.
    let replace = |value: &mut Value| *value = preparer.replaced.get(value).copied().unwrap_or(*value);
    ir::for_each_inst(&mut function.body, &mut |inst| inst.op.for_each_operand_mut(replace));
    function
}

fn has_label(block: &Block) -> bool {
    ir::any_inst(block, &mut |inst| matches!(inst.op, Op::Label(_)))
}

struct Preparer<'m> {
    module: &'m mut Module,
    b: Builder,
    kind: Kind,
    replaced: FxHashMap<Value, Value>,
}

impl Preparer<'_> {
    fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        let location = self.b.location;
        self.b.open_block();
        fill(self);
        self.b.location = location;
        self.b.close_block()
    }

    fn inst(&mut self, mut inst: Inst) {
        self.b.location = inst.location;
        inst.op.for_each_operand_mut(|value| *value = self.replaced.get(value).copied().unwrap_or(*value));
        if let Op::If { condition, then_block, else_block } = &mut inst.op
            && let Some(holds) = self.b.as_bool(*condition)
        {
            let (taken, other) = if holds { (then_block, else_block) } else { (else_block, then_block) };
            if !has_label(other) {
                return std::mem::take(taken).into_iter().for_each(|inst| self.inst(inst));
            }
        }
        for block in inst.op.blocks_mut() {
            let old = std::mem::take(block);
            *block = self.nested(|this| old.into_iter().for_each(|inst| this.inst(inst)));
        }
        let ty = inst.result.map(|result| self.b.ty(result));
        let new = match (&inst.op, ty) {
            (Op::OpenMp(construct), _) if construct.clauses.iter().all(|it| it.0 != Clause::Event) => {
                return self.directive(construct);
            }
            (Op::Call { callee, .. }, None) if self.answer(*callee).is_some() => return,
            (Op::Call { callee, args, .. }, Some(ty)) => self.call(*callee, args, ty),
            (Op::Atomic { op, operands, is_ordered }, Some(ty)) => Some(self.atomic(*op, ty, operands, *is_ordered)),
            (Op::Math(function, args), Some(ty @ Type::Complex(_))) if *function != MathFn::PowInt => {
                self.complex_function(*function, ty, args)
            }
            (op, Some(ty)) => self.folded(op, ty),
            _ => None,
        };
        match inst.result.zip(new) {
            Some((old, new)) => _ = self.replaced.insert(old, new),
            None => self.b.insert(inst),
        }
    }

    fn folded(&mut self, op: &Op, ty: Type) -> Option<Value> {
        let is_known = |value: Value| self.b.as_int(value).is_some();
        match *op {
            Op::Compare(comparison, a, b) if is_known(a) && is_known(b) => Some(self.b.compare(comparison, a, b)),
            Op::Unary(op, a) if is_known(a) && ty == Type::Bool => Some(self.b.unary(op, a)),
            Op::Convert(a) if is_known(a) => Some(self.b.convert(ty, a)),
            Op::Binary(op, a, b) if ty == Type::Bool => self.b.fold_binary(op, a, b),
            Op::Select { condition, if_true, if_false } => {
                Some(if self.b.as_bool(condition)? { if_true } else { if_false })
            }
            _ => None,
        }
    }

    fn name_of(&self, callee: Value) -> Option<&str> {
        match self.b.function.value(callee).def {
            ValueDef::Symbol(symbol) => Some(self.module.symbol_name(symbol)),
            _ => None,
        }
    }

    /// What a function gives that has no other effect.
    fn answer(&self, callee: Value) -> Option<i128> {
        let name = self.name_of(callee)?;
        let is_idle = IDLE_IN_RUNTIME.iter().any(|function| function.symbol == name)
            || IDLE_IN_LIBOMP.iter().any(|start| name.starts_with(start));
        match name {
            _ if name == offload::DEVICE_KIND.symbol => Some(self.kind as i128),
            _ if name == offload::IS_DEVICE.symbol => Some(1),
            _ => is_idle.then_some(0),
        }
    }

    fn call(&mut self, callee: Value, args: &[Value], ty: Type) -> Option<Value> {
        if let Some(answer) = self.answer(callee) {
            return Some(self.b.int(ty, answer));
        }
        if let Some(plain) = self.plain_allocation(callee, args) {
            return Some(plain);
        }
        // The library has only Fortran's names for the inquiries of OpenMP.
        let name = self.name_of(callee).filter(|it| it.starts_with("omp_") && !it.ends_with('_') && args.is_empty())?;
        self.call_named(&format!("{name}_"), &[], Returns::Scalar(ty))
    }

    /// A device has only the predefined allocators.
    fn plain_allocation(&mut self, callee: Value, args: &[Value]) -> Option<Value> {
        let pairs =
            [[program::ALLOCATE_ALIGNED, program::ALLOCATE], [program::TRY_ALLOCATE_ALIGNED, program::TRY_ALLOCATE]];
        let [_, plain] = pairs.iter().find(|[aligned, _]| self.name_of(callee) == Some(aligned.symbol))?;
        let [bytes, alignment, allocator, rest @ ..] = args else { return None };
        self.b.as_int(*allocator).and(self.b.as_int(*alignment)).filter(|&it| it <= program::HEAP_ALIGNMENT.into())?;
        self.call_named(plain.symbol, &[&[*bytes], rest].concat(), Returns::NewMemory)
    }

    fn call_named(&mut self, name: &str, args: &[Value], returns: Returns) -> Option<Value> {
        let params = args.iter().map(|&arg| Param::scalar(self.b.ty(arg))).collect();
        let signature = self.module.intern_signature(Signature { params, returns });
        let callee = self.b.symbol(self.module.declare(name, SymbolKind::Function(signature)));
        self.b.call(self.module, callee, signature, args.to_vec())
    }

    fn run(&mut self, body: &Body, index: Option<Value>) {
        self.b.call(self.module, body.callee, body.signature, index.into_iter().chain(body.args.clone()).collect());
    }

    fn nest(&mut self, change: i32) {
        let change = self.b.i32(change);
        self.call_named(device::NEST.symbol, &[change], Returns::Scalar(Type::I32));
    }

    fn fence(&mut self) {
        self.call_named(device::FENCE.symbol, &[], Returns::Nothing);
    }

    fn directive(&mut self, construct: &Construct) {
        let clause = |wanted| construct.clauses.iter().find(|it| it.0 == wanted).map(|it| it.1);
        let Some(body) = &construct.body else {
            if construct.directive == Directive::Flush {
                self.fence();
            }
            return;
        };
        match (&construct.directive, clause(Clause::Count), clause(Clause::Filter)) {
            (Directive::Parallel(_), ..) => {
                self.nest(1);
                self.run(body, None);
                self.nest(-1);
            }
            (_, Some(count), _) => {
                let index = self.b.loop_index();
                let iteration = self.nested(|this| this.run(body, Some(index)));
                self.b.push(Op::Loop(Loop::new(count, index, iteration)));
            }
            (_, _, Some(filter)) => {
                let condition = self.b.is_zero(filter);
                let then_block = self.nested(|this| this.run(body, None));
                self.b.push(Op::If { condition, then_block, else_block: Block::new() });
            }
            // The threads of the kernel's own grid may meet it together.
            (Directive::Critical(name), ..) if name != device::TEAM_LOCK => {
                let lock = self.lock(name);
                self.call_named(device::LOCK.symbol, &[lock], Returns::Nothing);
                self.run(body, None);
                self.call_named(device::UNLOCK.symbol, &[lock], Returns::Nothing);
            }
            _ => self.run(body, None),
        }
    }

    fn lock(&mut self, name: &str) -> Value {
        let symbol = self.module.declare(&format!("{}{name}", crate::link::LOCK), SymbolKind::Data);
        if self.module.globals.iter().all(|global| global.symbol != symbol) {
            let linkage = Linkage::Internal;
            self.module.globals.push(Global {
                symbol,
                linkage,
                size: 4,
                align: 4,
                constant: false,
                contents: Vec::new(),
            });
        }
        self.b.symbol(symbol)
    }

    /// A GPU's atomic instructions reach no thread's own variables, and order no other access.
    fn atomic(&mut self, op: AtomicOp, ty: Type, operands: &[Value], is_ordered: bool) -> Value {
        let address = operands[0];
        let found = self.b.slot(ty.size(), ty.align());
        let is_local = self.call_named(device::IS_LOCAL.symbol, &[address], Returns::Scalar(Type::I32));
        let condition = self.b.is_nonzero(is_local.expect("it has a result"));
        let then_block = self.nested(|this| {
            let b = &mut this.b;
            let old = b.load(ty, address);
            let new = match op {
                AtomicOp::Load => None,
                AtomicOp::Exchange => Some(operands[1]),
                AtomicOp::Add if matches!(ty, Type::Float(_)) => Some(b.add(old, operands[1])),
                AtomicOp::Add => Some(b.binary(BinaryOp::WrappingAdd, old, operands[1])),
                AtomicOp::CompareExchange => {
                    let is_expected = b.compare(Comparison::Eq, old, operands[1]);
                    Some(b.select(is_expected, operands[2], old))
                }
            };
            new.into_iter().for_each(|new| b.store(address, new));
            b.store(found, old);
        });
        let else_block = self.nested(|this| {
            is_ordered.then(|| this.fence());
            let old = this.b.atomic(op, ty, operands.to_vec(), false);
            is_ordered.then(|| this.fence());
            this.b.store(found, old);
        });
        self.b.push(Op::If { condition, then_block, else_block });
        self.b.load(ty, found)
    }

    /// libdevice has none. The library's work in double precision.
    fn complex_function(&mut self, function: MathFn, ty: Type, args: &[Value]) -> Option<Value> {
        const DOUBLE: Type = Type::Complex(ir::Float::F64);
        if ty.size() > DOUBLE.size() {
            return None;
        }
        let args: Vec<_> = args.iter().map(|&arg| self.b.convert(DOUBLE, arg)).collect();
        let name = format!("{}complex_{function}", abi::version::PREFIX);
        let result = self.call_named(&name, &args, Returns::Scalar(DOUBLE))?;
        Some(self.b.convert(ty, result))
    }
}
