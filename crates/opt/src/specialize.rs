//! Copies a procedure for the calls that pass it small constants, where those decide the length of an inner loop.
//!
//! The order of a stencil or the number of dimensions is often an argument. With its value known, the inner loop is
//! unrolled and the loop around it can be vectorised. LLVM does not do this, as the constants travel by address.

use ir::{
    Block, Function, Global, Linkage, Loop, Module, Op, Piece, PieceData, SymbolId, SymbolKind, Type, Value, ValueData,
    ValueDef, for_each_inst,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// A longer loop would not be unrolled.
const LARGEST_CONSTANT: u8 = 16;
/// These two limit the time that the copies take to compile.
const MOST_COPIES: usize = 2;
const MOST_VALUES: usize = 4000;

/// The positions of the constant arguments, and their globals.
type Constants = Vec<(usize, SymbolId)>;

pub(crate) fn run(module: &mut Module) {
    let small = module.globals.iter().filter_map(|global| Some((global.symbol, as_small_integer(global)?))).collect();
    let positions = module.functions.iter().enumerate().map(|(position, function)| (function.symbol, position));
    let positions = positions.filter(|&(symbol, _)| !module.symbol(symbol).is_weak).collect();
    let mut specializer = Specializer { module, positions, small, copies: FxHashMap::default() };
    for caller in 0..specializer.module.functions.len() {
        specializer.redirect_calls(caller);
    }
}

fn as_small_integer(global: &Global) -> Option<(Type, u8)> {
    let [Piece { offset: 0, data: PieceData::Bytes { bytes, count: 1 } }] = &global.contents[..] else { return None };
    let (&low, rest) = bytes.split_first()?;
    let is_small = low <= LARGEST_CONSTANT && rest.iter().all(|&byte| byte == 0);
    (global.constant && matches!(global.size, 4 | 8) && is_small).then(|| (Type::Int(8 * global.size as u8), low))
}

/// Pairs the parameters of a region with its arguments. The index of a loop comes first, and has none.
fn parameters(region: &Function, args: &[Value]) -> impl Iterator<Item = (Value, Value)> {
    (0..region.params.len() as u32).rev().map(Value).zip(args.iter().rev().copied())
}

fn as_symbol(function: &Function, value: Value) -> Option<SymbolId> {
    match function.value(value).def {
        ValueDef::Symbol(symbol) => Some(symbol),
        _ => None,
    }
}

struct Specializer<'m> {
    module: &'m mut Module,
    /// Of the functions that the module started with, and that the linker cannot replace.
    positions: FxHashMap<SymbolId, usize>,
    small: FxHashMap<SymbolId, (Type, u8)>,
    /// For each function, the constants that were tried, and the copy if one was worth making.
    copies: FxHashMap<usize, FxHashMap<Constants, Option<SymbolId>>>,
}

impl Specializer<'_> {
    fn definition(&self, function: &Function, callee: Value) -> Option<usize> {
        self.positions.get(&as_symbol(function, callee)?).copied()
    }

    fn redirect_calls(&mut self, caller: usize) {
        let mut body = std::mem::take(&mut self.module.functions[caller].body);
        for_each_inst(&mut body, &mut |inst| {
            let Op::Call { callee, signature, args, .. } = &mut inst.op else { return };
            let function = &self.module.functions[caller];
            let Some(original) = self.definition(function, *callee) else { return };
            let symbols = args.iter().enumerate().filter_map(|(at, &arg)| Some((at, as_symbol(function, arg)?)));
            let constants: Constants = symbols.filter(|(_, symbol)| self.small.contains_key(symbol)).collect();
            if !constants.is_empty()
                && self.module.functions[original].signature == *signature
                && let Some(copy) = self.copy_for(original, constants, caller)
            {
                *callee = self.module.functions[caller].add_value(Type::Ptr, ValueDef::Symbol(copy));
            }
        });
        self.module.functions[caller].body = body;
    }

    fn copy_for(&mut self, original: usize, constants: Constants, caller: usize) -> Option<SymbolId> {
        let tried = self.copies.entry(original).or_default();
        if let Some(&known) = tried.get(&constants) {
            return known;
        }
        let made = tried.values().flatten().count();
        let function = &self.module.functions[original];
        let mut known = constants.iter().map(|&(position, _)| Value(position as u32)).collect();
        // The caller's body is not in the module just now.
        let is_worthwhile = made < MOST_COPIES
            && function.values.len() <= MOST_VALUES
            && !self.regions(original).contains(&caller)
            && self.fixes_inner_loop(function, &function.body, &mut known, false);
        let address = |&(at, global)| (Value(at as u32), ValueData { ty: Type::Ptr, def: ValueDef::Symbol(global) });
        let copy = is_worthwhile.then(|| self.copy(original, constants.iter().map(address).collect()));
        self.copies.entry(original).or_default().insert(constants, copy);
        copy
    }

    /// A function and those that hold the blocks of its OpenMP constructs.
    fn regions(&self, position: usize) -> Vec<usize> {
        let function = &self.module.functions[position];
        let mut found = vec![position];
        ir::any_inst(&function.body, &mut |inst| {
            if let Op::OpenMp(construct) = &inst.op
                && let Some(region) = construct.body.as_ref().and_then(|body| self.definition(function, body.callee))
            {
                found.extend(self.regions(region));
            }
            false
        });
        found
    }

    /// Whether the count of a loop inside another follows from the `known` values, or from what they point to.
    fn fixes_inner_loop(
        &self,
        function: &Function,
        block: &Block,
        known: &mut FxHashSet<Value>,
        is_in_loop: bool,
    ) -> bool {
        block.iter().any(|inst| match &inst.op {
            Op::Loop(Loop { count, body, .. }) => {
                (is_in_loop && known.contains(count)) || self.fixes_inner_loop(function, body, known, true)
            }
            Op::If { then_block, else_block, .. } => {
                [then_block, else_block].into_iter().any(|arm| self.fixes_inner_loop(function, arm, known, is_in_loop))
            }
            Op::OpenMp(construct) => construct.body.iter().any(|body| {
                let Some(region) = self.definition(function, body.callee) else { return false };
                let region = &self.module.functions[region];

                let mut inside = parameters(region, &body.args)
                    .filter(|(_, arg)| known.contains(arg))
                    .map(|(param, _)| param)
                    .collect();
                self.fixes_inner_loop(region, &region.body, &mut inside, is_in_loop)
            }),
            // A local or firstprivate copy.
            Op::Store { address, value, .. } => {
                if matches!(function.value(*address).def, ValueDef::Slot(_)) && known.contains(value) {
                    known.insert(*address);
                }
                false
            }
            op => {
                let mut is_known = !op.has_effect();
                op.for_each_operand(|operand| {
                    is_known &= known.contains(&operand) || matches!(function.value(operand).def, ValueDef::Int(_))
                });
                known.extend(inst.result.filter(|_| is_known));
                false
            }
        })
    }

    /// Copies a function, with constants in place of some parameters.
    fn copy(&mut self, original: usize, constants: Vec<(Value, ValueData)>) -> SymbolId {
        let mut copy = self.module.functions[original].clone();
        let name = format!("{}.constant.{}", self.module.symbol_name(copy.symbol), self.module.symbols.len());
        (copy.symbol, copy.linkage) =
            (self.module.declare(&name, SymbolKind::Function(copy.signature)), Linkage::Internal);
        let mut body = std::mem::take(&mut copy.body);
        let mut replacements: FxHashMap<_, _> =
            constants.into_iter().map(|(param, data)| (param, copy.add_value(data.ty, data.def))).collect();
        for_each_inst(&mut body, &mut |inst| {
            inst.op.for_each_operand_mut(|operand| *operand = replacements.get(operand).copied().unwrap_or(*operand));
            match (&mut inst.op, inst.result) {
                (Op::Load { address, .. }, Some(result)) => {
                    let ty = copy.value(result).ty;
                    if let Some(&(_, value)) =
                        as_symbol(&copy, *address).and_then(|global| self.small.get(&global)).filter(|it| it.0 == ty)
                    {
                        replacements.insert(result, copy.add_value(ty, ValueDef::Int(value.into())));
                    }
                }
                // What libomp hands on is hidden from LLVM.
                (Op::OpenMp(construct), _) => {
                    let Some(call) = &mut construct.body else { return };
                    let Some(region) = self.definition(&copy, call.callee) else { return };
                    let args = parameters(&self.module.functions[region], &call.args)
                        .map(|(param, arg)| (param, copy.value(arg)));
                    let constants =
                        args.filter(|(_, data)| matches!(data.def, ValueDef::Int(_) | ValueDef::Symbol(_))).collect();
                    let region = self.copy(region, constants);
                    call.callee = copy.add_value(Type::Ptr, ValueDef::Symbol(region));
                }
                _ => {}
            }
        });
        copy.body = body;
        let symbol = copy.symbol;
        self.module.functions.push(copy);
        symbol
    }
}
