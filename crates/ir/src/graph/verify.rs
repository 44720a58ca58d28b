//! Checks the rules of the IR:
//!
//! - operands and results have the types that their operation asks for;
//! - a value is defined once, and its definition dominates its uses;
//! - every block can be reached, edges pass what their targets take, and the cases of a switch differ;
//! - a symbol is defined once, and the contents of a global are in order and inside it.

use rustc_hash::FxHashSet;

use super::dominators::{Dominators, Step};
use super::{BasicBlock, Exit, Fault, Graph};
use crate::openmp::Directive;
use crate::text::Printer;
use crate::{
    AtomicOp, BinaryOp, Comparison, Function, Inst, Linkage, Location, MathFn, Module, Op, Type, UnaryOp, Value,
    ValueDef,
};

/// Checks what lies outside the functions' bodies.
pub fn verify_globals(module: &Module) -> Result<(), Fault> {
    let fault = |symbol, text: &str| Err(Fault { symbol, location: Location::default(), text: format!("it {text}") });
    let mut defined = FxHashSet::default();
    let functions = module.functions.iter().chain(module.graphs.iter().map(|graph| &graph.function));
    let globals = module.globals.iter().map(|global| global.symbol);
    if let Some(symbol) =
        globals.chain(functions.map(|function| function.symbol)).find(|&symbol| !defined.insert(symbol))
    {
        return fault(symbol, "is defined twice");
    }
    if let Some(index) = module.symbols.keys().position(|name| name.starts_with("llvm.")) {
        return fault(crate::SymbolId(index as u32), "has a name that LLVM keeps for its intrinsics");
    }
    for global in &module.globals {
        let end =
            global.contents.iter().try_fold(0, |end, piece| (piece.offset >= end).then(|| piece.offset + piece.size()));
        if end.is_none_or(|end| end > global.size) {
            return fault(global.symbol, "has contents that overlap or lie outside it");
        }
        if !global.align.is_power_of_two() {
            return fault(global.symbol, "has an alignment that is not a power of two");
        }
        if global.linkage == Linkage::Common && (global.constant || !global.contents.is_empty()) {
            return fault(global.symbol, "is common, but constant or initialised");
        }
    }
    Ok(())
}

impl Graph {
    pub fn verify(&self, module: &Module) -> Result<(), Fault> {
        let available = self.function.values.iter().map(|value| value.def != ValueDef::Result).collect();
        let mut verifier =
            Verifier { module, graph: self, available, defined: vec![false; self.function.values.len()] };
        let Function { symbol, location, .. } = self.function;
        let fault = |text: &str| Err(Fault { symbol, location, text: text.to_owned() });
        if !self.function.slots.iter().all(|slot| slot.align.is_power_of_two()) {
            return fault("the alignment of a slot is not a power of two");
        }
        if !self.blocks[0].params.is_empty() || self.blocks.iter().flat_map(|it| &it.edges).any(|edge| edge.target == 0)
        {
            return fault("the first block has parameters, or an edge leads to it");
        }
        if self.reverse_postorder().len() != self.blocks.len() {
            return fault("a block cannot be reached");
        }
        for step in Dominators::new(self).walk() {
            match step {
                Step::Enter(block) => verifier.block(&self.blocks[block])?,
                Step::Leave(block) => {
                    let block = &self.blocks[block];
                    let values = block.insts.iter().filter_map(|inst| inst.result).chain(block.params.iter().copied());
                    values.for_each(|value| verifier.available[value.0 as usize] = false);
                }
            }
        }
        Ok(())
    }
}

struct Verifier<'a> {
    module: &'a Module,
    graph: &'a Graph,
    /// The values whose definitions dominate the current instruction.
    available: Vec<bool>,
    defined: Vec<bool>,
}

fn is_int(ty: Type) -> bool {
    matches!(ty, Type::Int(_))
}

fn is_float(ty: Type) -> bool {
    matches!(ty, Type::Float(_))
}

fn is_ordered(ty: Type) -> bool {
    is_int(ty) || is_float(ty)
}

fn is_number(ty: Type) -> bool {
    !matches!(ty, Type::Bool | Type::Ptr)
}

impl Verifier<'_> {
    fn ty(&self, value: Value) -> Type {
        self.graph.function.value(value).ty
    }

    /// Whether this is the first definition.
    fn define(&mut self, value: Value) -> bool {
        self.available[value.0 as usize] = true;
        !std::mem::replace(&mut self.defined[value.0 as usize], true)
    }

    fn block(&mut self, block: &BasicBlock) -> Result<(), Fault> {
        let module = self.module;
        let function = &self.graph.function;
        let symbol = function.symbol;
        let printer = || Printer::new(module, function);
        let at_exit = |text| Err(Fault { symbol, location: block.exit_location, text });
        if !block.params.iter().all(|&param| self.define(param)) {
            return at_exit("a parameter is defined twice".to_owned());
        }
        for inst in &block.insts {
            let fault = |text: &str| {
                Err(Fault { symbol, location: inst.location, text: format!("{text}: {}", printer().inst(inst)) })
            };
            let mut has_operands = true;
            inst.op.for_each_operand(|operand| has_operands &= self.available[operand.0 as usize]);
            if !has_operands {
                return fault("the definition of an operand does not dominate its use");
            }
            if !self.is_well_typed(inst) {
                return fault("wrong types");
            }
            if inst.result.is_some_and(|result| !self.define(result)) {
                return fault("the result is defined twice");
            }
        }
        if block.outgoing().any(|value| !self.available[value.0 as usize]) {
            return at_exit("the definition of an operand does not dominate a branch or return".to_owned());
        }
        if !self.is_exit_valid(block) {
            return at_exit("a branch, switch or return is malformed".to_owned());
        }
        Ok(())
    }

    fn is_exit_valid(&self, block: &BasicBlock) -> bool {
        let edges_agree = block.edges.iter().all(|edge| {
            let params = &self.graph.blocks[edge.target].params;
            edge.args.iter().map(|&arg| self.ty(arg)).eq(params.iter().map(|&param| self.ty(param)))
        });
        edges_agree
            && match &block.exit {
                Exit::Jump | Exit::Unreachable => true,
                Exit::Branch(condition) | Exit::Latch(condition, _) => self.ty(*condition) == Type::Bool,
                Exit::Switch(value, cases) => {
                    let mut seen = FxHashSet::default();
                    is_int(self.ty(*value)) && cases.iter().all(|case| seen.insert(case))
                }
                Exit::Return(value) => {
                    value.map(|value| self.ty(value))
                        == self.module.signature(self.graph.function.signature).returns.ty()
                }
            }
    }

    fn is_well_typed(&self, inst: &Inst) -> bool {
        let have =
            |values: &[Value], types: &[Type]| values.iter().map(|&value| self.ty(value)).eq(types.iter().copied());
        let result = inst.result.map(|result| self.ty(result));
        match (&inst.op, result) {
            (&Op::Unary(op, a), _) => result.is_some() && unary_type(op, self.ty(a)) == result,
            (&Op::Binary(op, a, b), Some(_)) => self.ty(a) == self.ty(b) && binary_type(op, self.ty(a)) == result,
            (&Op::Compare(comparison, a, b), Some(Type::Bool)) => {
                self.ty(a) == self.ty(b)
                    && match comparison {
                        Comparison::Eq | Comparison::Ne => true,
                        Comparison::UnsignedLt | Comparison::UnsignedLe => is_int(self.ty(a)),
                        _ => is_ordered(self.ty(a)),
                    }
            }
            (Op::Math(function, args), Some(ty)) => {
                let second = args.get(1).map(|&arg| self.ty(arg));
                let is_defined = is_float(ty) || (matches!(ty, Type::Complex(_)) && takes_complex(*function));
                is_defined
                    && match function {
                        MathFn::PowInt => second.is_some_and(|second| is_int(second) && have(args, &[ty, second])),
                        MathFn::BesselJn | MathFn::BesselYn | MathFn::Scale => have(args, &[ty, Type::I32]),
                        MathFn::Pow
                        | MathFn::Atan2
                        | MathFn::Hypot
                        | MathFn::CopySign
                        | MathFn::NextAfter
                        | MathFn::Remainder => have(args, &[ty; 2]),
                        MathFn::Fma => have(args, &[ty; 3]),
                        _ => have(args, &[ty]),
                    }
            }
            (&Op::Convert(a), Some(to)) => match (self.ty(a), to) {
                (Type::Bool, Type::Int(_)) | (Type::Complex(_), Type::Complex(_)) => true,
                (from, to) => is_ordered(from) && is_ordered(to),
            },
            (&Op::ZeroExtend(a), Some(Type::Int(to))) => match self.ty(a) {
                Type::Int(from) => from < to,
                from => from == Type::Bool,
            },
            (&Op::Bitcast(a), Some(to)) => match (self.ty(a), to) {
                (int @ Type::Int(_), other) | (other, int @ Type::Int(_)) => {
                    (is_float(other) || other == Type::Ptr) && int.size() == other.size()
                }
                _ => false,
            },
            (&Op::Select { condition, if_true, if_false }, Some(ty)) => {
                have(&[condition, if_true, if_false], &[Type::Bool, ty, ty])
            }
            (&Op::Offset { base, index, .. }, Some(Type::Ptr)) => have(&[base, index], &[Type::Ptr, Type::I64]),
            (Op::Element { base, subscripts, .. }, Some(Type::Ptr)) => {
                self.ty(*base) == Type::Ptr && subscripts.iter().all(|it| have(&[it.index, it.stride], &[Type::I64; 2]))
            }
            (&Op::Load { address, .. }, Some(_))
            | (&Op::Store { address, .. } | &Op::Describe { address, .. }, None) => self.ty(address) == Type::Ptr,
            (&Op::Copy { to, from, bytes, .. }, None) => have(&[to, from, bytes], &[Type::Ptr, Type::Ptr, Type::I64]),
            (&Op::Fill { to, byte, bytes }, None) => have(&[to, byte, bytes], &[Type::Ptr, Type::I8, Type::I64]),
            (Op::Call { callee, signature, args, .. }, _) => {
                let signature = self.module.signature(*signature);
                self.ty(*callee) == Type::Ptr
                    && result == signature.returns.ty()
                    && args.iter().map(|&arg| self.ty(arg)).eq(signature.argument_types())
            }
            (Op::Atomic { op, operands, .. }, Some(ty @ Type::Int(_))) => match op {
                AtomicOp::Load => have(operands, &[Type::Ptr]),
                AtomicOp::Exchange | AtomicOp::Add => have(operands, &[Type::Ptr, ty]),
                AtomicOp::CompareExchange => have(operands, &[Type::Ptr, ty, ty]),
            },
            (Op::Atomic { op: AtomicOp::Add, operands, .. }, Some(ty @ Type::Float(_))) => {
                have(operands, &[Type::Ptr, ty])
            }
            (Op::OpenMp(construct), None) => {
                let index = matches!(construct.directive, Directive::Loop { .. }).then_some(Type::I64);
                construct.clauses.iter().all(|&(clause, value)| self.ty(value) == clause.ty())
                    && construct.body.iter().all(|body| {
                        let args = index.into_iter().chain(body.args.iter().map(|&arg| self.ty(arg)));
                        args.eq(self.module.signature(body.signature).argument_types())
                    })
            }
            _ => false,
        }
    }
}

fn unary_type(op: UnaryOp, ty: Type) -> Option<Type> {
    match (op, ty) {
        (UnaryOp::Abs | UnaryOp::Re | UnaryOp::Im, Type::Complex(float)) => Some(Type::Float(float)),
        (UnaryOp::Re | UnaryOp::Im, _) => None,
        (UnaryOp::Neg | UnaryOp::Abs, _) => is_number(ty).then_some(ty),
        (UnaryOp::Freeze | UnaryOp::Unlikely, _) => (ty == Type::Bool).then_some(ty),
        (UnaryOp::Not, _) => (is_int(ty) || ty == Type::Bool).then_some(ty),
        (UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::CountOnes, _) => is_int(ty).then_some(ty),
        (UnaryOp::Parentheses, _) => Some(ty),
    }
}

fn binary_type(op: BinaryOp, ty: Type) -> Option<Type> {
    use BinaryOp::*;
    match (op, ty) {
        (Add | UnorderedAdd | Sub | Mul | Div, _) => is_number(ty).then_some(ty),
        (Rem | Min | Max, _) => is_ordered(ty).then_some(ty),
        (And | Or | Xor, _) => (is_int(ty) || ty == Type::Bool).then_some(ty),
        (WrappingAdd | WrappingSub | WrappingMul | ShiftLeft | ShiftRightLogical | ShiftRightArithmetic, _) => {
            is_int(ty).then_some(ty)
        }
        (UnsignedDiv, _) => is_int(ty).then_some(ty),
        (MulOverflows, _) => is_int(ty).then_some(Type::Bool),
        (Complex, Type::Float(float)) => Some(Type::Complex(float)),
        (Complex, _) => None,
    }
}

fn takes_complex(function: MathFn) -> bool {
    use MathFn::*;
    let is_circular = matches!(function, Sin | Cos | Tan | Asin | Acos | Atan);
    is_circular || matches!(function, Sqrt | Exp | Log | Pow | PowInt | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh)
}
