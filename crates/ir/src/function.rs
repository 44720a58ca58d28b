//! Functions, their values and their stack slots.

use strum::{Display, EnumString};

use crate::{AliasSet, Linkage, Location, Op, ParamAttributes, SignatureId, SymbolId, Type};

/// A value, defined once. Its definition dominates its uses; what changes lives in a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u32);

/// The target of branches. It is placed once, in a block at any depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

/// Where a value comes from. All but `Result` are available everywhere in the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueDef {
    Param(u32),
    /// An integer, sign-extended from its width; 0 or 1 for `Bool`. Every other type has `Int(0)`, its zero.
    Int(i128),
    /// The bits of a float.
    Float(u128),
    Symbol(SymbolId),
    /// The address of the slot with this index.
    Slot(u32),
    /// The result of an instruction, or the index of a loop.
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueData {
    pub ty: Type,
    pub def: ValueDef,
}

/// Stack storage that lasts as long as the function runs. Reading it before it is written gives an arbitrary value.
///
/// A slot that is only ever loaded and stored whole, as one type and not volatile, needs no memory.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub result: Option<Value>,
    pub location: Location,
}

/// Instructions in order. Those between a branch or a return and the next label are never run, but may exist.
pub type Block = Vec<Inst>;

/// Calls `visit` on each instruction of a block, at any depth.
pub fn for_each_inst(block: &mut [Inst], visit: &mut impl FnMut(&mut Inst)) {
    for inst in block {
        visit(inst);
        inst.op.blocks_mut().for_each(|inner| for_each_inst(inner, visit));
    }
}

/// The same, to read them.
pub fn visit_insts<'b>(block: &'b [Inst], visit: &mut impl FnMut(&'b Inst)) {
    for inst in block {
        visit(inst);
        inst.op.blocks().for_each(|inner| visit_insts(inner, visit));
    }
}

/// Whether `test` holds of any instruction of a block, at any depth.
pub fn any_inst(block: &[Inst], test: &mut impl FnMut(&Inst) -> bool) -> bool {
    block.iter().any(|inst| test(inst) || inst.op.blocks().any(|inner| any_inst(inner, test)))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Inlining {
    #[default]
    Default,
    Always,
    Never,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub symbol: SymbolId,
    /// The name in the source.
    pub source_name: String,
    pub location: Location,
    /// For a procedure of the source, if a debugger is to see its variables.
    pub debug: Option<Box<crate::debug::Procedure>>,
    pub linkage: Linkage,
    pub inlining: Inlining,
    /// It reads the floating-point flags or changes the modes, so each floating-point operation runs as written.
    pub observes_environment: bool,
    /// It may run MOVE_ALLOC, which the alias sets of a caller in another file do not allow for.
    pub moves_allocations: bool,
    pub signature: SignatureId,
    /// One for each of [`Signature::argument_types`](crate::Signature::argument_types). `Value(i)` is parameter `i`.
    pub params: Vec<ParamAttributes>,
    pub values: Vec<ValueData>,
    pub slots: Vec<Slot>,
    pub label_count: u32,
    /// For remarks: the variables whose data is in an alias set of its own.
    pub variable_names: Vec<(AliasSet, String)>,
    /// Control never reaches its end.
    pub body: Block,
}

impl Function {
    pub fn value(&self, value: Value) -> ValueData {
        self.values[value.0 as usize]
    }

    pub fn add_value(&mut self, ty: Type, def: ValueDef) -> Value {
        self.values.push(ValueData { ty, def });
        Value(self.values.len() as u32 - 1)
    }
}
