//! Builds a function an instruction at a time, folding integer arithmetic as it goes.
//!
//! Lowering relies on the folding: it computes every shape and length as values, and asks which came out constant.

mod half;

use rustc_hash::FxHashMap;

use self::half::is_half;
use crate::{
    Access, BinaryOp, Block, Comparison, Float, Function, Inlining, Inst, Label, Linkage, Location, MathFn, Module, Op,
    ParamAttributes, SignatureId, Slot, Subscript, SymbolId, Type, UnaryOp, Value, ValueData, ValueDef,
};

pub struct Builder {
    /// Everything but the body, which is set at the end.
    pub function: Function,
    /// Given to the instructions that are added.
    pub location: Location,
    current: Block,
    enclosing: Vec<Block>,
    constants: FxHashMap<ValueData, Value>,
}

fn wrap(value: i128, ty: Type) -> i128 {
    match ty {
        Type::Bool => value & 1,
        Type::Int(bits) => (value << (128 - bits)) >> (128 - bits),
        _ => value,
    }
}

fn unsigned(value: i128, ty: Type) -> u128 {
    value.cast_unsigned() & (u128::MAX >> (128 - 8 * ty.size()))
}

impl Builder {
    pub fn new(module: &Module, symbol: SymbolId, signature: SignatureId, linkage: Linkage) -> Builder {
        let types = module.signature(signature).argument_types();
        let values: Vec<_> = types.zip(0..).map(|(ty, index)| ValueData { ty, def: ValueDef::Param(index) }).collect();
        let function = Function {
            symbol,
            source_name: module.symbol_name(symbol).to_owned(),
            location: Location::default(),
            debug: None,
            linkage,
            inlining: Inlining::Default,
            observes_environment: false,
            moves_allocations: false,
            signature,
            params: vec![ParamAttributes::default(); values.len()],
            values,
            slots: Vec::new(),
            label_count: 0,
            variable_names: Vec::new(),
            body: Block::new(),
        };
        Builder::resume(function)
    }

    /// Gives a function a new body, which may use the values of the old one.
    pub fn resume(function: Function) -> Builder {
        let is_constant = |(data, _): &(ValueData, Value)| {
            matches!(data.def, ValueDef::Int(_) | ValueDef::Float(_) | ValueDef::Symbol(_))
        };
        let constants = function.values.iter().copied().zip((0..).map(Value)).filter(is_constant).collect();
        Builder { function, location: Location::default(), current: Block::new(), enclosing: Vec::new(), constants }
    }

    pub fn finish(mut self) -> Function {
        debug_assert!(self.enclosing.is_empty());
        self.function.body = self.current;
        self.function
    }

    pub fn params(&self) -> Vec<Value> {
        (0..self.function.params.len() as u32).map(Value).collect()
    }

    pub fn ty(&self, value: Value) -> Type {
        self.function.value(value).ty
    }

    /// The value of an integer, `Bool` or null pointer constant.
    pub fn as_int(&self, value: Value) -> Option<i128> {
        match self.function.value(value).def {
            ValueDef::Int(int) => Some(int),
            _ => None,
        }
    }

    pub fn as_bool(&self, value: Value) -> Option<bool> {
        self.as_int(value).map(|int| int != 0)
    }

    fn constant(&mut self, ty: Type, def: ValueDef) -> Value {
        let data = ValueData { ty, def };
        if let Some(&value) = self.constants.get(&data) {
            return value;
        }
        let value = self.function.add_value(ty, def);
        self.constants.insert(data, value);
        value
    }

    pub fn int(&mut self, ty: Type, value: i128) -> Value {
        self.constant(ty, ValueDef::Int(wrap(value, ty)))
    }

    pub fn i32(&mut self, value: i32) -> Value {
        self.int(Type::I32, value.into())
    }

    pub fn i64(&mut self, value: i64) -> Value {
        self.int(Type::I64, value.into())
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.int(Type::Bool, value.into())
    }

    pub fn null(&mut self) -> Value {
        self.int(Type::Ptr, 0)
    }

    pub fn float_bits(&mut self, float: Float, bits: u128) -> Value {
        self.constant(Type::Float(float), ValueDef::Float(bits))
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        match ty {
            Type::Float(float) => self.float_bits(float, 0),
            Type::Complex(float) => {
                let zero = self.float_bits(float, 0);
                self.complex(zero, zero)
            }
            _ => self.int(ty, 0),
        }
    }

    pub fn symbol(&mut self, symbol: SymbolId) -> Value {
        self.constant(Type::Ptr, ValueDef::Symbol(symbol))
    }

    /// The address of a new slot.
    pub fn slot(&mut self, size: u64, align: u64) -> Value {
        self.function.slots.push(Slot { size, align });
        self.function.add_value(Type::Ptr, ValueDef::Slot(self.function.slots.len() as u32 - 1))
    }

    /// The address of a new slot that holds `value`.
    pub fn variable(&mut self, value: Value) -> Value {
        let ty = self.ty(value);
        let slot = self.slot(ty.size(), ty.align());
        self.store(slot, value);
        slot
    }

    pub fn push(&mut self, op: Op) {
        self.current.push(Inst { op, result: None, location: self.location });
    }

    pub fn insert(&mut self, inst: Inst) {
        self.current.push(inst);
    }

    pub fn compute(&mut self, ty: Type, op: Op) -> Value {
        let result = self.function.add_value(ty, ValueDef::Result);
        self.current.push(Inst { op, result: Some(result), location: self.location });
        result
    }

    pub fn unary(&mut self, op: UnaryOp, a: Value) -> Value {
        let ty = self.ty(a);
        match (op, self.as_int(a), ty) {
            (UnaryOp::Neg, Some(int), _) => self.int(ty, int.wrapping_neg()),
            (UnaryOp::Not, Some(int), _) => self.int(ty, !int),
            (UnaryOp::Freeze | UnaryOp::Unlikely, Some(_), _) => a,
            (UnaryOp::Neg | UnaryOp::Abs, ..) if is_half(ty) => {
                let a = self.widened(a);
                let result = self.unary(op, a);
                self.narrowed_like(result, ty)
            }
            (UnaryOp::Parentheses, ..) if is_half(ty) => a,
            (UnaryOp::Abs | UnaryOp::Re | UnaryOp::Im, _, Type::Complex(float)) => {
                self.compute(Type::Float(float), Op::Unary(op, a))
            }
            _ => self.compute(ty, Op::Unary(op, a)),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        if let Some(folded) = self.fold_binary(op, a, b) {
            return folded;
        }
        let ty = match (op, self.ty(a)) {
            (BinaryOp::Complex, Type::Float(float)) => Type::Complex(float),
            (BinaryOp::MulOverflows, _) => Type::Bool,
            (_, ty) if is_half(ty) => {
                let (a, b) = (self.widened(a), self.widened(b));
                let result = self.binary(op, a, b);
                return self.narrowed_like(result, ty);
            }
            (_, ty) => ty,
        };
        self.compute(ty, Op::Binary(op, a, b))
    }

    /// The result, if it needs no instruction.
    pub fn fold_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        use BinaryOp::*;
        let ty = self.ty(a);
        match (op, self.as_int(a), self.as_int(b)) {
            (MulOverflows, Some(x), Some(y)) => Some(self.bool(x.checked_mul(y).is_none_or(|z| z != wrap(z, ty)))),
            (_, Some(x), Some(y)) => {
                let result = match op {
                    Add | UnorderedAdd | WrappingAdd => x.wrapping_add(y),
                    Sub | WrappingSub => x.wrapping_sub(y),
                    Mul | WrappingMul => x.wrapping_mul(y),
                    Div => x.checked_div(y)?,
                    UnsignedDiv => unsigned(x, ty).checked_div(unsigned(y, ty))?.cast_signed(),
                    Rem => x.checked_rem(y)?,
                    Min => x.min(y),
                    Max => x.max(y),
                    And => x & y,
                    Or => x | y,
                    Xor => x ^ y,
                    _ => return None,
                };
                Some(self.int(ty, result))
            }
            (Add | WrappingAdd | Sub | WrappingSub | Or | Xor, _, Some(0))
            | (Mul | WrappingMul | Div | UnsignedDiv, _, Some(1)) => Some(a),
            (Add | WrappingAdd | Or | Xor, Some(0), _) | (Mul | WrappingMul, Some(1), _) => Some(b),
            (Mul | WrappingMul | And, Some(0), _) => Some(a),
            (Mul | WrappingMul | And, _, Some(0)) => Some(b),
            (And, Some(1), _) | (Or, _, Some(1)) if ty == Type::Bool => Some(b),
            (And, _, Some(1)) | (Or, Some(1), _) if ty == Type::Bool => Some(a),
            (Sub, ..) if a == b && matches!(ty, Type::Int(_)) => Some(self.int(ty, 0)),
            (Min | Max, ..) if a == b => Some(a),
            (MulOverflows, Some(0 | 1), _) | (MulOverflows, _, Some(0 | 1)) => Some(self.bool(false)),
            _ => None,
        }
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Add, a, b)
    }

    pub fn sub(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Sub, a, b)
    }

    pub fn mul(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Mul, a, b)
    }

    pub fn div(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Div, a, b)
    }

    pub fn min(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Min, a, b)
    }

    pub fn max(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Max, a, b)
    }

    pub fn and(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::And, a, b)
    }

    pub fn or(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Or, a, b)
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.unary(UnaryOp::Not, a)
    }

    pub fn complex(&mut self, re: Value, im: Value) -> Value {
        self.binary(BinaryOp::Complex, re, im)
    }

    /// An operation on an integer and a constant of its type.
    pub fn binary_int(&mut self, op: BinaryOp, a: Value, b: i128) -> Value {
        let b = self.int(self.ty(a), b);
        self.binary(op, a, b)
    }

    pub fn add_int(&mut self, a: Value, b: i128) -> Value {
        self.binary_int(BinaryOp::Add, a, b)
    }

    pub fn mul_int(&mut self, a: Value, b: i128) -> Value {
        self.binary_int(BinaryOp::Mul, a, b)
    }

    pub fn compare(&mut self, comparison: Comparison, a: Value, b: Value) -> Value {
        let (a, b) = (self.widened(a), self.widened(b));
        let is_exact = !matches!(self.ty(a), Type::Float(_) | Type::Complex(_));
        let known = self.as_int(a).zip(self.as_int(b)).or((a == b && is_exact).then_some((0, 0)));
        let Some((x, y)) = known else { return self.compute(Type::Bool, Op::Compare(comparison, a, b)) };
        self.bool(match comparison {
            Comparison::Eq => x == y,
            Comparison::Ne => x != y,
            Comparison::Lt => x < y,
            Comparison::Le => x <= y,
            Comparison::Gt => x > y,
            Comparison::Ge => x >= y,
            Comparison::UnsignedLt => x.cast_unsigned() < y.cast_unsigned(),
            Comparison::UnsignedLe => x.cast_unsigned() <= y.cast_unsigned(),
        })
    }

    /// Compares an integer or a pointer with a constant of its type.
    pub fn compare_int(&mut self, comparison: Comparison, a: Value, b: i128) -> Value {
        let b = self.int(self.ty(a), b);
        self.compare(comparison, a, b)
    }

    pub fn is_nonzero(&mut self, a: Value) -> Value {
        if matches!(self.function.value(a).def, ValueDef::Slot(_)) {
            return self.bool(true);
        }
        self.compare_int(Comparison::Ne, a, 0)
    }

    pub fn is_zero(&mut self, a: Value) -> Value {
        self.compare_int(Comparison::Eq, a, 0)
    }

    pub fn math(&mut self, function: MathFn, args: &[Value]) -> Value {
        let ty = self.ty(args[0]);
        if function == MathFn::NextAfter && is_half(ty) {
            return self.next_half_after(args[0], args[1]);
        }
        let args: Vec<_> = args.iter().map(|&arg| self.widened(arg)).collect();
        let result = self.compute(self.ty(args[0]), Op::Math(function, args));
        self.narrowed_like(result, ty)
    }

    pub fn convert(&mut self, ty: Type, a: Value) -> Value {
        match (self.as_int(a), ty) {
            _ if self.ty(a) == ty => a,
            (Some(int), Type::Int(_)) => self.int(ty, int),
            _ if is_half(ty) || is_half(self.ty(a)) => self.convert_half(ty, a),
            _ => self.compute(ty, Op::Convert(a)),
        }
    }

    pub fn zero_extend(&mut self, ty: Type, a: Value) -> Value {
        if self.ty(a) == ty { a } else { self.compute(ty, Op::ZeroExtend(a)) }
    }

    pub fn bitcast(&mut self, ty: Type, a: Value) -> Value {
        if self.ty(a) == ty { a } else { self.compute(ty, Op::Bitcast(a)) }
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        match self.as_bool(condition) {
            Some(true) => if_true,
            Some(false) => if_false,
            None if if_true == if_false => if_true,
            None => self.compute(self.ty(if_true), Op::Select { condition, if_true, if_false }),
        }
    }

    pub fn offset(&mut self, base: Value, index: Value, scale: u64) -> Value {
        if scale == 0 || self.as_int(index) == Some(0) {
            return base;
        }
        self.compute(Type::Ptr, Op::Offset { base, index, scale })
    }

    /// The address of an element of an array. It keeps its subscripts, unless its offset is a constant.
    pub fn element(&mut self, base: Value, subscripts: Vec<Subscript>, scale: u64) -> Value {
        let constant_term = |it: &Subscript| match (self.as_int(it.index), self.as_int(it.stride)) {
            (Some(0), _) | (_, Some(0)) => Some(0),
            (index, stride) => Some(index?.wrapping_mul(stride?)),
        };
        match subscripts.iter().try_fold(0, |sum: i128, it| Some(sum.wrapping_add(constant_term(it)?))) {
            Some(index) => {
                let index = self.int(Type::I64, index);
                self.offset(base, index, scale)
            }
            None if scale == 0 => base,
            None => self.compute(Type::Ptr, Op::Element { base, subscripts, scale }),
        }
    }

    pub fn field(&mut self, base: Value, bytes: u64) -> Value {
        let index = self.i64(bytes as i64);
        self.offset(base, index, 1)
    }

    pub fn load(&mut self, ty: Type, address: Value) -> Value {
        self.load_with(ty, address, Access::default())
    }

    pub fn load_with(&mut self, ty: Type, address: Value, access: Access) -> Value {
        self.compute(ty, Op::Load { address, access })
    }

    pub fn store(&mut self, address: Value, value: Value) {
        self.store_with(address, value, Access::default());
    }

    pub fn store_with(&mut self, address: Value, value: Value, access: Access) {
        self.push(Op::Store { address, value, access });
    }

    pub fn atomic(&mut self, op: crate::AtomicOp, ty: Type, operands: Vec<Value>, is_ordered: bool) -> Value {
        self.compute(ty, Op::Atomic { op, operands, is_ordered })
    }

    /// The two ranges are the same or apart.
    pub fn copy(&mut self, to: Value, from: Value, bytes: Value) {
        if self.as_int(bytes) != Some(0) {
            self.push(Op::Copy { to, from, bytes, may_overlap: false });
        }
    }

    pub fn copy_overlapping(&mut self, to: Value, from: Value, bytes: Value) {
        if self.as_int(bytes) != Some(0) {
            self.push(Op::Copy { to, from, bytes, may_overlap: true });
        }
    }

    pub fn fill(&mut self, to: Value, byte: u8, bytes: Value) {
        if self.as_int(bytes) != Some(0) {
            let byte = self.int(Type::I8, byte.into());
            self.push(Op::Fill { to, byte, bytes });
        }
    }

    pub fn call(&mut self, module: &Module, callee: Value, signature: SignatureId, args: Vec<Value>) -> Option<Value> {
        let op = Op::Call { callee, signature, args, inlining: Inlining::Default };
        match module.signature(signature).returns.ty() {
            Some(ty) => Some(self.compute(ty, op)),
            None => {
                self.push(op);
                None
            }
        }
    }

    /// Sends instructions to a new block until [`Builder::close_block`].
    pub fn open_block(&mut self) {
        self.enclosing.push(std::mem::take(&mut self.current));
    }

    pub fn close_block(&mut self) -> Block {
        std::mem::replace(&mut self.current, self.enclosing.pop().expect("a block is open"))
    }

    pub fn append(&mut self, block: Block) {
        self.current.extend(block);
    }

    /// A value to be the index of an [`Op::Loop`].
    pub fn loop_index(&mut self) -> Value {
        self.function.add_value(Type::I64, ValueDef::Result)
    }

    pub fn label(&mut self) -> Label {
        self.function.label_count += 1;
        Label(self.function.label_count - 1)
    }

    pub fn place_label(&mut self, label: Label) {
        self.push(Op::Label(label));
    }

    pub fn goto(&mut self, label: Label) {
        self.push(Op::Goto(label));
    }

    pub fn goto_if(&mut self, condition: Value, label: Label) {
        if self.as_bool(condition) == Some(false) {
            return;
        }
        let then_block = vec![Inst { op: Op::Goto(label), result: None, location: self.location }];
        self.push(Op::If { condition, then_block, else_block: Block::new() });
    }
}
