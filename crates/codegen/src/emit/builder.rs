//! Appends operations of the `llvm` dialect to a block. Only this file sets fast-math flags.

#![allow(unsafe_code, reason = "melior cannot set properties that are not attributes")]

use std::cell::Cell;

use ir::Float;
use melior::ir::attribute::{DenseI64ArrayAttribute, TypeAttribute};
use melior::ir::operation::{OperationBuilder, OperationLike};
use melior::ir::{
    Attribute, AttributeLike, Block, BlockLike, BlockRef, Location, Operation, OperationRef, Type, ValueLike,
};
use smallvec::SmallVec;

use super::Value;
use super::vocabulary::{Named, Vocabulary};
use crate::{FastMath, shim};

/// The values of `LLVM::ICmpPredicate`.
#[derive(Clone, Copy)]
pub enum IntPredicate {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    UnsignedLt,
    UnsignedLe,
}

/// The values of `LLVM::FCmpPredicate`.
#[derive(Clone, Copy)]
pub enum FloatPredicate {
    Eq = 1,
    Gt,
    Ge,
    Lt,
    Le,
    Ne = 13,
}

/// A successor and its arguments.
pub type Target<'c, 'v> = (BlockRef<'c, 'c>, &'v [Value<'c>]);

pub struct Builder<'c, 'a> {
    pub words: &'a Vocabulary<'c>,
    pub block: Cell<BlockRef<'c, 'c>>,
    pub location: Cell<Location<'c>>,
    /// While set, operations go after this one and not at the end of the block.
    cursor: Cell<Option<OperationRef<'c, 'c>>>,
    fast_math: Named<'c>,
    reassociable: Named<'c>,
    any_zero: Named<'c>,
    no_signed_wrap: Attribute<'c>,
}

fn fast_math_attribute<'c>(words: &Vocabulary<'c>, flags: FastMath) -> Named<'c> {
    let flags = [
        ("nnan", flags.no_nans),
        ("ninf", flags.no_infinities),
        ("nsz", flags.no_signed_zeros),
        ("arcp", flags.reciprocal),
        ("contract", flags.contract),
        ("afn", flags.approximate_functions),
        ("reassoc", flags.reassociate),
    ];
    let names: Vec<_> = flags.into_iter().filter_map(|(name, is_set)| is_set.then_some(name)).collect();
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    ("fastmathFlags", words.spelled(&format!("#llvm.fastmath<{names}>")))
}

impl<'c, 'a> Builder<'c, 'a> {
    pub fn new(words: &'a Vocabulary<'c>, block: BlockRef<'c, 'c>, location: Location<'c>, flags: FastMath) -> Self {
        Builder {
            words,
            block: Cell::new(block),
            location: Cell::new(location),
            cursor: Cell::new(None),
            fast_math: fast_math_attribute(words, flags),
            reassociable: fast_math_attribute(words, FastMath { reassociate: true, ..flags }),
            any_zero: fast_math_attribute(words, FastMath { no_signed_zeros: true, ..flags }),
            no_signed_wrap: words.dictionary(&[("overflowFlags", words.i32(1))]),
        }
    }

    pub fn start(&self, name: &str, attributes: &[Named<'c>]) -> OperationBuilder<'c> {
        let attributes: SmallVec<[_; 8]> =
            attributes.iter().map(|&(name, value)| (self.words.name(name), value)).collect();
        OperationBuilder::new(name, self.location.get()).add_attributes(&attributes)
    }

    pub fn finish(&self, operation: OperationBuilder<'c>) -> OperationRef<'c, 'c> {
        let operation: Operation<'c> = operation.build().expect("no result type has to be inferred");
        let Some(cursor) = self.cursor.get() else { return self.block.get().append_operation(operation) };
        let inserted = cursor.block().expect("the cursor is in a block").insert_operation_after(cursor, operation);
        self.cursor.set(Some(inserted));
        inserted
    }

    /// Runs `build` with operations going after `cursor`, which then moves past them.
    pub fn after<T>(&self, cursor: &Cell<OperationRef<'c, 'c>>, build: impl FnOnce() -> T) -> T {
        let location = self.location.replace(Location::unknown(self.words.context));
        self.cursor.set(Some(cursor.get()));
        let result = build();
        cursor.set(self.cursor.take().expect("the cursor is still set"));
        self.location.set(location);
        result
    }

    pub fn effect(&self, name: &str, operands: &[Value<'c>], attributes: &[Named<'c>]) {
        self.finish(self.start(name, attributes).add_operands(operands));
    }

    pub fn compute(&self, name: &str, operands: &[Value<'c>], ty: Type<'c>, attributes: &[Named<'c>]) -> Value<'c> {
        result_of(self.finish(self.start(name, attributes).add_operands(operands).add_results(&[ty])))
    }

    fn compute_with(&self, name: &str, operands: &[Value<'c>], properties: Attribute<'c>) -> Value<'c> {
        let operation = self.finish(self.start(name, &[]).add_operands(operands).add_results(&[operands[0].r#type()]));
        // SAFETY: the operation is alive, and the attribute is a dictionary.
        let accepted = unsafe { shim::rflang_set_properties(operation.to_raw(), properties.to_raw()) };
        assert!(accepted, "{name} rejects {properties}");
        result_of(operation)
    }

    pub fn constant(&self, ty: Type<'c>, value: Attribute<'c>) -> Value<'c> {
        self.compute("llvm.mlir.constant", &[], ty, &[("value", value)])
    }

    pub fn int(&self, ty: Type<'c>, value: i128) -> Value<'c> {
        self.constant(ty, self.words.integer(ty, value))
    }

    pub fn float(&self, float: Float, value: f64) -> Value<'c> {
        self.constant(self.words.float_type(float), self.words.float(float, value))
    }

    pub fn zero(&self, ty: Type<'c>) -> Value<'c> {
        self.compute("llvm.mlir.zero", &[], ty, &[])
    }

    pub fn poison(&self, ty: Type<'c>) -> Value<'c> {
        self.compute("llvm.mlir.poison", &[], ty, &[])
    }

    pub fn address_of(&self, name: &str) -> Value<'c> {
        self.compute("llvm.mlir.addressof", &[], self.words.ptr, &[("global_name", self.words.symbol(name))])
    }

    /// An operation on integers, whose result has their type.
    pub fn binary(&self, name: &str, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.compute(name, &[a, b], a.r#type(), &[])
    }

    pub fn binary_int(&self, name: &str, a: Value<'c>, b: i128) -> Value<'c> {
        self.binary(name, a, self.int(a.r#type(), b))
    }

    pub fn binary_without_overflow(&self, name: &str, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.compute_with(name, &[a, b], self.no_signed_wrap)
    }

    pub fn cast(&self, name: &str, a: Value<'c>, ty: Type<'c>) -> Value<'c> {
        self.compute(name, &[a], ty, &[])
    }

    /// An operation on floats, whose result has their type.
    pub fn floating(&self, name: &str, operands: &[Value<'c>]) -> Value<'c> {
        self.compute(name, operands, operands[0].r#type(), &[self.fast_math])
    }

    pub fn fadd(&self, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.floating("llvm.fadd", &[a, b])
    }

    pub fn fadd_in_any_order(&self, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.compute("llvm.fadd", &[a, b], a.r#type(), &[self.reassociable])
    }

    pub fn fsub(&self, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.floating("llvm.fsub", &[a, b])
    }

    pub fn fmul(&self, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.floating("llvm.fmul", &[a, b])
    }

    pub fn fdiv(&self, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.floating("llvm.fdiv", &[a, b])
    }

    pub fn fneg(&self, a: Value<'c>) -> Value<'c> {
        self.floating("llvm.fneg", &[a])
    }

    pub fn fabs(&self, a: Value<'c>) -> Value<'c> {
        self.floating("llvm.intr.fabs", &[a])
    }

    pub fn icmp(&self, predicate: IntPredicate, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.compute("llvm.icmp", &[a, b], self.words.int_type(1), &[("predicate", self.words.i64(predicate as u64))])
    }

    pub fn icmp_zero(&self, predicate: IntPredicate, a: Value<'c>) -> Value<'c> {
        self.icmp(predicate, a, self.int(a.r#type(), 0))
    }

    pub fn fcmp(&self, predicate: FloatPredicate, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        let predicate = ("predicate", self.words.i64(predicate as u64));
        self.compute("llvm.fcmp", &[a, b], self.words.int_type(1), &[predicate, self.fast_math])
    }

    /// `a` if it has this relation to `b`, or else `b`. Of two zeros it may be either.
    pub fn extreme(&self, predicate: FloatPredicate, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        let predicate = ("predicate", self.words.i64(predicate as u64));
        let holds = self.compute("llvm.fcmp", &[a, b], self.words.int_type(1), &[predicate, self.any_zero]);
        self.compute("llvm.select", &[holds, a, b], a.r#type(), &[self.any_zero])
    }

    pub fn select(&self, condition: Value<'c>, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.compute("llvm.select", &[condition, a, b], a.r#type(), &[])
    }

    pub fn select_float(&self, condition: Value<'c>, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        self.compute("llvm.select", &[condition, a, b], a.r#type(), &[self.fast_math])
    }

    /// The attributes that every kind of call has. `operands` includes an indirect callee.
    pub fn call_attributes(&self, operands: usize, gives_float: bool) -> Vec<Named<'c>> {
        let mut attributes = vec![
            ("operandSegmentSizes", self.words.i32_array(&[operands as i32, 0])),
            ("op_bundle_sizes", self.words.i32_array(&[])),
        ];
        attributes.extend(gives_float.then_some(self.fast_math));
        attributes
    }

    /// Calls one of LLVM's intrinsics on floats; `name` lacks the prefix and the types.
    pub fn float_intrinsic(&self, name: &str, operands: &[Value<'c>]) -> Value<'c> {
        let mut attributes = self.call_attributes(operands.len(), true);
        attributes.push(("intrin", self.words.string(&format!("llvm.{name}"))));
        self.compute("llvm.call_intrinsic", operands, operands[0].r#type(), &attributes)
    }

    fn position(&self, index: usize) -> Named<'c> {
        ("position", DenseI64ArrayAttribute::new(self.words.context, &[index as i64]).into())
    }

    pub fn extract(&self, structure: Value<'c>, index: usize, ty: Type<'c>) -> Value<'c> {
        self.compute("llvm.extractvalue", &[structure], ty, &[self.position(index)])
    }

    pub fn structure(&self, members: &[Value<'c>], packed: bool) -> Value<'c> {
        let types: Vec<_> = members.iter().map(ValueLike::r#type).collect();
        let ty = melior::dialect::llvm::r#type::r#struct(self.words.context, &types, packed);
        members.iter().enumerate().fold(self.poison(ty), |structure, (index, &member)| {
            self.compute("llvm.insertvalue", &[structure, member], ty, &[self.position(index)])
        })
    }

    /// The properties of [`Builder::offset`], which are worth keeping.
    pub fn offset_properties(&self, scale: u64, in_bounds: bool) -> Attribute<'c> {
        let element = if scale == 1 { self.words.int_type(8) } else { self.words.bytes_type(scale) };
        self.words.dictionary(&[
            ("elem_type", TypeAttribute::new(element).into()),
            ("noWrapFlags", self.words.i32(if in_bounds { 3 } else { 0 })),
            ("rawConstantIndices", self.words.i32_array(&[i32::MIN])),
        ])
    }

    pub fn offset(&self, base: Value<'c>, index: Value<'c>, properties: Attribute<'c>) -> Value<'c> {
        self.compute_with("llvm.getelementptr", &[base, index], properties)
    }

    /// A block that follows the current one in the layout, and its parameters.
    pub fn new_block(&self, params: &[Type<'c>]) -> (BlockRef<'c, 'c>, Vec<Value<'c>>) {
        use melior::ir::RegionLike;
        let region = self.block.get().parent_region().expect("the block is in a function");
        let block = region.insert_block_after(self.block.get(), Block::new(&[]));
        (block, params.iter().map(|&ty| block.add_argument(ty, self.location.get())).collect())
    }

    pub fn jump(&self, (block, args): Target<'c, '_>) {
        self.finish(self.start("llvm.br", &[]).add_operands(args).add_successors(&[&block]));
    }

    pub fn branch(&self, condition: Value<'c>, yes: Target<'c, '_>, no: Target<'c, '_>, attributes: &[Named<'c>]) {
        let sizes = ("operandSegmentSizes", self.words.i32_array(&[1, yes.1.len() as i32, no.1.len() as i32]));
        let operation = self.start("llvm.cond_br", &[&[sizes], attributes].concat());
        let operation = operation.add_operands(&[condition]).add_operands(yes.1).add_operands(no.1);
        self.finish(operation.add_successors(&[&yes.0, &no.0]));
    }
}

pub fn result_of<'c>(operation: OperationRef<'c, 'c>) -> Value<'c> {
    operation.result(0).expect("the operation has a result").into()
}
