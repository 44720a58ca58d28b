//! The IR as text, for people and tests. Nothing reads it back.

use std::fmt::{self, Display, Formatter};

use crate::{
    Access, AliasSet, Block, Float, Function, Global, Inst, Module, Op, PieceData, Type, Value, ValueData, ValueDef,
};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Type::Bool => f.write_str("bool"),
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Float(float) => f.write_str(&lower_case(float)),
            Type::Complex(float) => write!(f, "complex.{}", lower_case(float)),
            Type::Ptr => f.write_str("ptr"),
        }
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for global in &self.globals {
            print_global(self, global, f)?;
        }
        self.functions.iter().try_for_each(|function| Printer { module: self, function }.function(f))
    }
}

fn lower_case(name: &impl fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn print_global(module: &Module, global: &Global, f: &mut Formatter<'_>) -> fmt::Result {
    let kind = if global.constant { "constant" } else { "global" };
    let name = module.symbol_name(global.symbol);
    writeln!(f, "{} {kind} @{name} size {} align {}", lower_case(&global.linkage), global.size, global.align)?;
    global.contents.iter().try_for_each(|piece| match &piece.data {
        PieceData::Bytes { bytes, count } => writeln!(f, "  {}: {count} x \"{}\"", piece.offset, bytes.escape_ascii()),
        PieceData::Address { symbol, addend } => {
            writeln!(f, "  {}: @{}{addend:+}", piece.offset, module.symbol_name(*symbol))
        }
    })
}

pub(crate) struct Printer<'a> {
    pub(crate) module: &'a Module,
    pub(crate) function: &'a Function,
}

impl Printer<'_> {
    fn function(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let function = self.function;
        let params: Vec<_> = (0..function.params.len() as u32).map(|index| self.value(Value(index))).collect();
        let name = self.module.symbol_name(function.symbol);
        writeln!(f, "{} function @{name}({}) {{", lower_case(&function.linkage), params.join(", "))?;
        for (index, slot) in function.slots.iter().enumerate() {
            writeln!(f, "  slot{index} size {} align {}", slot.size, slot.align)?;
        }
        self.block(&function.body, 2, f)?;
        writeln!(f, "}}")
    }

    fn block(&self, block: &Block, indent: usize, f: &mut Formatter<'_>) -> fmt::Result {
        for inst in block {
            writeln!(f, "{:indent$}{}", "", self.inst(inst))?;
            match &inst.op {
                Op::If { then_block, else_block, .. } => {
                    self.block(then_block, indent + 2, f)?;
                    if !else_block.is_empty() {
                        writeln!(f, "{:indent$}else", "")?;
                        self.block(else_block, indent + 2, f)?;
                    }
                }
                Op::Loop { body, .. } => self.block(body, indent + 2, f)?,
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn value(&self, value: Value) -> String {
        let ValueData { ty, def } = self.function.value(value);
        match def {
            ValueDef::Param(_) | ValueDef::Result => format!("%{}:{ty}", value.0),
            ValueDef::Int(int) => format!("{int}:{ty}"),
            ValueDef::Float(bits) => match ty {
                Type::Float(Float::F32) => format!("{:?}:{ty}", f32::from_bits(bits as u32)),
                Type::Float(Float::F64) => format!("{:?}:{ty}", f64::from_bits(bits as u64)),
                _ => format!("{bits:#x}:{ty}"),
            },
            ValueDef::Symbol(symbol) => format!("@{}", self.module.symbol_name(symbol)),
            ValueDef::Slot(index) => format!("slot{index}"),
        }
    }

    /// One line, without nested blocks.
    pub(crate) fn inst(&self, inst: &Inst) -> String {
        let mut words = Vec::new();
        if let Some(result) = inst.result {
            words.push(format!("{} =", self.value(result)));
        }
        words.push(self.mnemonic(&inst.op));
        inst.op.for_each_operand(|operand| words.push(self.value(operand)));
        words.join(" ")
    }

    fn mnemonic(&self, op: &Op) -> String {
        match op {
            Op::Unary(op, _) => lower_case(op),
            Op::Binary(op, ..) => lower_case(op),
            Op::Compare(comparison, ..) => lower_case(comparison),
            Op::Math(function, _) => lower_case(function),
            Op::Convert(_) => "convert".into(),
            Op::ZeroExtend(_) => "zeroextend".into(),
            Op::Bitcast(_) => "bitcast".into(),
            Op::Select { .. } => "select".into(),
            Op::Offset { scale, .. } => format!("offset.{scale}"),
            Op::Load { access, .. } => format!("load{}", access_suffix(*access)),
            Op::Store { access, .. } => format!("store{}", access_suffix(*access)),
            Op::Copy { may_overlap, .. } => if *may_overlap { "copy.overlapping" } else { "copy" }.into(),
            Op::Fill { .. } => "fill".into(),
            Op::Describe { local, .. } => format!("describe.{local}"),
            Op::Atomic { op, .. } => format!("atomic.{}", lower_case(op)),
            Op::Call { .. } => "call".into(),
            Op::OpenMp(construct) => format!("omp.{}", lower_case(&construct.directive)),
            Op::If { .. } => "if".into(),
            Op::Loop { index, independent, .. } => {
                format!("loop{} {} below", if *independent { ".independent" } else { "" }, self.value(*index))
            }
            Op::Label(label) => format!("label{}:", label.0),
            Op::Goto(label) => format!("goto label{}", label.0),
            Op::Switch { cases, default, .. } => {
                let cases: String = cases.iter().map(|(case, label)| format!("{case}: label{}, ", label.0)).collect();
                format!("switch [{cases}label{}]", default.0)
            }
            Op::Return(_) => "return".into(),
            Op::Unreachable => "unreachable".into(),
        }
    }
}

fn access_suffix(access: Access) -> String {
    let alias = if access.alias == AliasSet::ANY { String::new() } else { format!(".set{}", access.alias.0) };
    let volatile = if access.volatile { ".volatile" } else { "" };
    let unaligned = if access.unaligned { ".unaligned" } else { "" };
    format!("{alias}{volatile}{unaligned}")
}
