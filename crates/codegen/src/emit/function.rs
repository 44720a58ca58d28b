//! A function's blocks, values and branches.

use std::cell::{Cell, RefCell};

use ir::graph::{BasicBlock, Edge, Exit, Graph};
use ir::{AliasSet, Inlining, Inst, Op, ValueData, ValueDef};
use melior::ir::attribute::DenseElementsAttribute;
use melior::ir::{Attribute, Block, BlockLike, BlockRef, Location, OperationRef, Region, RegionLike, Type, ValueLike};
use rustc_hash::FxHashMap;

use super::aliasing;
use super::builder::{Builder, result_of};
use super::debug::Scopes;
use super::loops::LoopAttributes;
use super::vocabulary::Named;
use super::{Unit, Value};
use crate::{FloatEnvironment, OptLevel};

// The attributes for which `shim/floating` looks.
const OBSERVES_ENVIRONMENT: &str = "rflang-observes-environment";
const ANY_MODE: &str = "rflang-any-rounding-mode";

/// A value of the IR in MLIR. Complex values are kept apart, which spares LLVM taking structures to pieces.
#[derive(Clone, Copy)]
pub enum Lowered<'c> {
    Scalar(Value<'c>),
    Complex([Value<'c>; 2]),
}

impl<'c> Lowered<'c> {
    pub fn parts(&self) -> &[Value<'c>] {
        match self {
            Lowered::Scalar(value) => std::slice::from_ref(value),
            Lowered::Complex(parts) => parts,
        }
    }

    pub fn scalar(self) -> Value<'c> {
        self.parts()[0]
    }

    /// Calls `part` for each part that a value of `ty` has, with its index.
    pub fn build(ty: ir::Type, mut part: impl FnMut(usize) -> Value<'c>) -> Self {
        if matches!(ty, ir::Type::Complex(_)) { Lowered::Complex([0, 1].map(part)) } else { Lowered::Scalar(part(0)) }
    }

    pub fn map(self, mut change: impl FnMut(Value<'c>) -> Value<'c>) -> Self {
        match self {
            Lowered::Scalar(value) => Lowered::Scalar(change(value)),
            Lowered::Complex(parts) => Lowered::Complex(parts.map(change)),
        }
    }
}

/// The function that is being built.
pub struct Body<'c, 'a> {
    pub(super) unit: &'a Unit<'c, 'a>,
    pub graph: &'a Graph,
    pub b: Builder<'c, 'a>,
    values: Vec<Cell<Option<Lowered<'c>>>>,
    blocks: Vec<BlockRef<'c, 'c>>,
    /// The last of the constants and the allocations that open the entry block.
    pub prologue: Cell<OperationRef<'c, 'c>>,
    /// The constant 1, the number of objects in each allocation.
    pub one: Value<'c>,
    /// Where a result that the caller has storage for goes.
    pub result_address: Cell<Option<Value<'c>>>,
    pub alias_attributes: FxHashMap<AliasSet, [Named<'c>; 2]>,
    loops: Vec<LoopAttributes<'c>>,
    /// The groups of the independent loops around the current block.
    pub access_groups: Cell<Option<Attribute<'c>>>,
    pub offset_properties: RefCell<FxHashMap<u64, Attribute<'c>>>,
    pub scopes: Option<Scopes<'c>>,
    source_location: Cell<Option<ir::Location>>,
}

impl<'c> Unit<'c, '_> {
    pub(super) fn define_function(&self, graph: &Graph) {
        let words = self.words;
        let function = &graph.function;
        let name = self.module.symbol_name(function.symbol);
        let (scopes, location) = self.debug.as_ref().map(|debug| debug.function(function)).unzip();
        let region = Region::new();
        let body = Body::new(self, graph, &region, scopes);
        let mut attributes = body.receive_arguments();
        graph.reverse_postorder().into_iter().for_each(|index| body.block(index));

        attributes.push(words.linkage(function.linkage, self.module.symbol(function.symbol)));
        let marks = [(body.observes_environment(), OBSERVES_ENVIRONMENT), (self.module.changes_rounding, ANY_MODE)];
        let marks: Vec<_> = marks.into_iter().filter(|&(holds, _)| holds).map(|(_, mark)| words.string(mark)).collect();
        if !marks.is_empty() {
            attributes.push(("passthrough", words.array(&marks)));
        }
        // A caller that does not observe the environment would take liberties with the operations.
        let stays_apart = function.observes_environment && self.options.environment != FloatEnvironment::Observed;
        match if stays_apart { Inlining::Never } else { function.inlining } {
            Inlining::Default => {}
            Inlining::Always => attributes.push(("always_inline", words.unit)),
            Inlining::Never => attributes.push(("no_inline", words.unit)),
        }
        let builder = self.top_level();
        builder.location.set(location.unwrap_or(builder.location.get()));
        self.add_function(&builder, name, self.module.signature(function.signature), attributes, region);
    }
}

impl<'c, 'a> Body<'c, 'a> {
    fn new(unit: &'a Unit<'c, 'a>, graph: &'a Graph, region: &Region<'c>, scopes: Option<Scopes<'c>>) -> Self {
        let words = unit.words;
        let function = &graph.function;
        let nowhere = Location::unknown(words.context);
        let values = vec![Cell::new(None); function.values.len()];
        let new_block = |source: &BasicBlock| {
            let block: BlockRef<'c, 'c> = region.append_block(Block::new(&[]));
            for &param in &source.params {
                let ty = function.value(param).ty;
                values[param.0 as usize].set(Some(Lowered::build(ty, |_| block.add_argument(words.ty(ty), nowhere))));
            }
            block
        };
        let blocks: Vec<_> = graph.blocks.iter().map(new_block).collect();

        let b = Builder::new(words, blocks[0], nowhere, unit.options.fast_math);
        let one =
            b.finish(b.start("llvm.mlir.constant", &[("value", words.i32(1))]).add_results(&[words.int_type(32)]));
        let optimizes = unit.options.level != OptLevel::O0;
        let loops = graph.loops.iter().map(|this| match optimizes {
            true => LoopAttributes::new(words, this.traits),
            false => LoopAttributes::default(),
        });
        Body {
            unit,
            graph,
            values,
            blocks,
            prologue: Cell::new(one),
            one: result_of(one),
            result_address: Cell::new(None),
            alias_attributes: if optimizes { aliasing::declare_scopes(&b, graph) } else { FxHashMap::default() },
            loops: loops.collect(),
            access_groups: Cell::new(None),
            offset_properties: RefCell::default(),
            scopes,
            source_location: Cell::new(None),
            b,
        }
    }

    pub fn ty(&self, value: ir::Value) -> ir::Type {
        self.graph.function.value(value).ty
    }

    fn observes_environment(&self) -> bool {
        self.graph.function.observes_environment || self.unit.options.environment == FloatEnvironment::Observed
    }

    fn may_run_in_any_mode(&self) -> bool {
        self.observes_environment() || self.unit.module.changes_rounding
    }

    /// The operand of arithmetic. Translation to LLVM IR folds an operation on constants, but not on frozen ones.
    pub fn operand(&self, value: ir::Value, result: ir::Type) -> Lowered<'c> {
        let is_floating = |ty| matches!(ty, ir::Type::Float(_) | ir::Type::Complex(_));
        match self.may_run_in_any_mode() && (is_floating(self.ty(value)) || is_floating(result)) {
            true => self.get(value).map(|part| self.b.cast("llvm.freeze", part, part.r#type())),
            false => self.get(value),
        }
    }

    pub fn as_int(&self, value: ir::Value) -> Option<i128> {
        match self.graph.function.value(value).def {
            ValueDef::Int(int) => Some(int),
            _ => None,
        }
    }

    pub fn set(&self, value: ir::Value, lowered: Lowered<'c>) {
        self.values[value.0 as usize].set(Some(lowered));
    }

    /// Constants and slots are made when they are first used.
    pub fn get(&self, value: ir::Value) -> Lowered<'c> {
        if let Some(lowered) = self.values[value.0 as usize].get() {
            return lowered;
        }
        let b = &self.b;
        let ValueData { ty, def } = self.graph.function.value(value);
        let lowered = match def {
            ValueDef::Slot(index) => {
                let slot = self.graph.function.slots[index as usize];
                Lowered::Scalar(self.allocate(slot.size, slot.align))
            }
            _ => Lowered::build(ty, |_| b.after(&self.prologue, || self.constant(ty, def))),
        };
        self.set(value, lowered);
        lowered
    }

    fn constant(&self, ty: ir::Type, def: ValueDef) -> Value<'c> {
        let b = &self.b;
        let words = self.b.words;
        match (def, ty) {
            (ValueDef::Int(int), ir::Type::Bool | ir::Type::Int(_)) => b.int(words.ty(ty), int),
            (ValueDef::Int(0), _) => b.zero(words.ty(ty)),
            (ValueDef::Int(address), ir::Type::Ptr) => {
                b.cast("llvm.inttoptr", b.int(words.int_type(64), address), words.ptr)
            }
            (ValueDef::Float(bits), ir::Type::Float(float)) => b.constant(words.ty(ty), words.float_bits(float, bits)),
            (ValueDef::Symbol(symbol), _) => {
                self.unit.declare_symbol(symbol);
                let address = b.address_of(self.unit.module.symbol_name(symbol));
                match self.unit.is_thread_local(symbol) {
                    true => b.cast("llvm.intr.threadlocal.address", address, words.ptr),
                    false => address,
                }
            }
            _ => unreachable!("{def:?} is not a constant of type {ty}"),
        }
    }

    pub fn scalar(&self, value: ir::Value) -> Value<'c> {
        self.get(value).scalar()
    }

    /// What sets up the variables gets no location, so that a breakpoint on the function comes after it.
    fn move_to(&self, location: ir::Location, is_call: bool) {
        let (Some(debug), Some(scopes)) = (&self.unit.debug, &self.scopes) else { return };
        let function = &self.graph.function;
        let location =
            Some(location).filter(|&location| is_call || function.debug.is_none() || location != function.location);
        if self.source_location.replace(location) != location {
            let nowhere = || Location::unknown(self.b.words.context);
            self.b.location.set(location.map_or_else(nowhere, |location| debug.location(scopes, location)));
        }
    }

    fn block(&self, index: usize) {
        let block = &self.graph.blocks[index];
        self.b.block.set(self.blocks[index]);
        let groups: Vec<_> = self.graph.loops_around(block).filter_map(|this| self.loops[this].group).collect();
        self.access_groups.set((!groups.is_empty()).then(|| self.b.words.array(&groups)));
        for inst in &block.insts {
            self.move_to(inst.location, matches!(inst.op, Op::Call { .. } | Op::OpenMp(_)));
            match inst.result {
                Some(result) => self.set(result, self.compute(&inst.op, self.ty(result))),
                None => self.perform(inst),
            }
        }
        self.move_to(block.exit_location, false);
        self.exit(block);
    }

    fn compute(&self, op: &Op, ty: ir::Type) -> Lowered<'c> {
        match *op {
            Op::Unary(op, a) => self.unary(op, self.ty(a), self.operand(a, ty)),
            Op::Binary(op, a, b) => self.binary(op, self.ty(a), self.operand(a, ty), self.operand(b, ty)),
            Op::Compare(comparison, a, b) => {
                Lowered::Scalar(self.compare(comparison, self.ty(a), self.operand(a, ty), self.get(b)))
            }
            Op::Math(function, ref args) => self.math(function, ty, args),
            Op::Convert(a) => self.operand(a, ty).map(|part| self.convert(part, self.ty(a), ty)),
            Op::ZeroExtend(a) => Lowered::Scalar(self.b.cast("llvm.zext", self.scalar(a), self.b.words.ty(ty))),
            Op::Bitcast(a) => Lowered::Scalar(self.bitcast(self.scalar(a), self.ty(a), ty)),
            Op::Select { condition, if_true, if_false } => {
                self.select(ty, self.scalar(condition), self.get(if_true), self.get(if_false))
            }
            Op::Offset { base, index, scale } => {
                Lowered::Scalar(self.offset(self.scalar(base), self.scalar(index), scale))
            }
            Op::Load { address, access } => self.load(ty, self.scalar(address), access),
            Op::Call { callee, signature, ref args, inlining } => {
                self.call_value(callee, signature, args, inlining).expect("it has a result")
            }
            Op::Atomic { op, ref operands, is_ordered } => Lowered::Scalar(self.atomic(op, ty, operands, is_ordered)),
            _ => unreachable!("{op:?} has no result"),
        }
    }

    fn perform(&self, inst: &Inst) {
        match inst.op {
            Op::Store { address, value, access } => {
                self.store(self.ty(value), self.scalar(address), self.get(value), access)
            }
            Op::Copy { to, from, bytes, may_overlap } => {
                self.copy(self.scalar(to), self.scalar(from), self.scalar(bytes), may_overlap);
            }
            Op::Fill { to, byte, bytes } => self.fill(self.scalar(to), self.scalar(byte), self.scalar(bytes)),
            Op::Describe { address, local } => self.describe(address, local),
            Op::Call { callee, signature, ref args, inlining } => {
                _ = self.call_value(callee, signature, args, inlining)
            }
            Op::OpenMp(ref construct) => self.openmp(construct),
            _ => unreachable!("{:?} does not belong in a basic block", inst.op),
        }
    }

    fn edge_arguments(&self, edge: &Edge) -> Vec<Value<'c>> {
        let mut arguments = Vec::with_capacity(edge.args.len());
        edge.args.iter().for_each(|&arg| arguments.extend(self.get(arg).parts()));
        arguments
    }

    fn exit(&self, block: &BasicBlock) {
        let b = &self.b;
        let arguments: Vec<_> = block.edges.iter().map(|edge| self.edge_arguments(edge)).collect();
        let target = |index: usize| (self.blocks[block.edges[index].target], &arguments[index][..]);
        match &block.exit {
            Exit::Jump => b.jump(target(0)),
            Exit::Switch(_, cases) if cases.is_empty() => b.jump(target(0)),
            Exit::Branch(condition) => b.branch(self.scalar(*condition), target(0), target(1), &[]),
            Exit::Latch(condition, this) => {
                let annotation = self.loops[*this].annotation.map(|annotation| ("loop_annotation", annotation));
                b.branch(self.scalar(*condition), target(0), target(1), annotation.as_slice());
            }
            Exit::Switch(value, cases) => self.switch(self.scalar(*value), cases, &block.edges, &arguments),
            Exit::Return(value) => self.give_result(value.map(|value| self.get(value))),
            Exit::Unreachable => b.effect("llvm.unreachable", &[], &[]),
        }
    }

    fn switch(&self, value: Value<'c>, cases: &[i128], edges: &[Edge], arguments: &[Vec<Value<'c>>]) {
        let b = &self.b;
        let words = self.b.words;
        let ty = value.r#type();
        let cases: Vec<_> = cases.iter().map(|&case| words.integer(ty, case)).collect();
        let cases =
            DenseElementsAttribute::new(Type::vector(&[cases.len() as u64], ty), &cases).expect("a vector has a shape");
        let counts: Vec<_> = arguments.iter().map(|arguments| arguments.len() as i32).collect();
        let attributes = [
            ("case_values", cases.into()),
            ("case_operand_segments", words.i32_array(&counts[1..])),
            ("operandSegmentSizes", words.i32_array(&[1, counts[0], counts[1..].iter().sum()])),
        ];
        let successors: Vec<&Block<'c>> = edges.iter().map(|edge| &*self.blocks[edge.target]).collect();
        let operation = b.start("llvm.switch", &attributes).add_operands(&[value]).add_operands(&arguments.concat());
        b.finish(operation.add_successors(&successors));
    }
}
