//! Does in line what `-fcheck=undefined` asks of the runtime, where that is little.
//!
//! A variable that only this function can reach gets a flag in place of the pattern, so that it can live in a register.
//! Any other number matters to the runtime only if it holds the pattern, which a comparison can tell. That misses
//! single bytes of the pattern in a wider number, so lowering says where those may be read by themselves.

use abi::check::{self, PATTERN, PATTERN_BYTE_BITS};
use abi::function::Function;
use ir::{Access, BinaryOp, Block, Comparison, Inst, Op, Param, Returns, Signature, Type, UnaryOp, Value, ValueDef};
use rustc_hash::FxHashMap;

use crate::edit::Editor;

const WORD: i64 = size_of_val(&PATTERN) as i64;

/// A call of the runtime for a constant number of bytes.
#[derive(Clone, Copy)]
enum Request {
    Undefine(Value),
    Define(Value),
    Stored(Value),
    Copy { to: Value, from: Value },
    CopyNumber { to: Value, from: Value },
    FirstUndefined { address: Value, unit: i64 },
}

fn request(editor: &Editor, op: &Op) -> Option<(Request, i64)> {
    let Op::Call { callee, args, .. } = op else { return None };
    let ValueDef::Symbol(symbol) = editor.b.function.value(*callee).def else { return None };
    let is = |function: Function| editor.module.symbol_name(symbol) == function.symbol;
    let (request, bytes) = match args[..] {
        [address, bytes] if is(check::UNDEFINE) => (Request::Undefine(address), bytes),
        [address, bytes] if is(check::DEFINE) => (Request::Define(address), bytes),
        [address, bytes] if is(check::STORED) => (Request::Stored(address), bytes),
        [to, from, bytes] if is(check::COPY) => (Request::Copy { to, from }, bytes),
        [to, from, bytes] if is(check::COPY_NUMBER) => (Request::CopyNumber { to, from }, bytes),
        [address, bytes, unit] if is(check::FIRST_UNDEFINED) => {
            (Request::FirstUndefined { address, unit: editor.as_i64(unit)? }, bytes)
        }
        _ => return None,
    };
    Some((request, editor.as_i64(bytes)?))
}

pub(crate) fn is_wanted(module: &ir::Module) -> bool {
    let functions = [check::UNDEFINE, check::STORED, check::COPY, check::COPY_NUMBER, check::FIRST_UNDEFINED];
    functions.iter().any(|function| module.symbols.contains_key(function.symbol))
}

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    let confined = confined_slots(editor, &body);
    editor.block(|editor| {
        let no = editor.b.bool(false);
        let flags = confined.into_iter().map(|slot| (slot, editor.b.variable(no))).collect();
        let body = Expander { editor, flags }.block(body);
        editor.b.append(body);
    })
}

/// The slots that are only loaded, stored and asked about, and always as a whole.
fn confined_slots(editor: &Editor, body: &[Inst]) -> Vec<Value> {
    let mut sizes: FxHashMap<Value, i64> = FxHashMap::default();
    let mut is_exposed = vec![false; editor.b.function.values.len()];
    ir::visit_insts(body, &mut |inst| {
        let mut expose = |value: Value| is_exposed[value.0 as usize] = true;
        let (addresses, bytes) = match (request(editor, &inst.op), &inst.op) {
            (Some((Request::CopyNumber { to, from }, bytes)), _) => ([to, from], bytes),
            (Some((Request::Undefine(at) | Request::Define(at) | Request::Stored(at), bytes)), _)
            | (Some((Request::FirstUndefined { address: at, .. }, bytes)), _) => ([at; 2], bytes),
            (_, Op::Load { .. } | Op::Describe { .. }) => return,
            (_, Op::Store { value, .. }) => return expose(*value),
            (_, op) => return op.for_each_operand(expose),
        };
        addresses.into_iter().filter(|&at| *sizes.entry(at).or_insert(bytes) != bytes).for_each(expose);
    });
    let is_slot = |value: Value| matches!(editor.b.function.value(value).def, ValueDef::Slot(_));
    let mut slots: Vec<_> = sizes.into_keys().filter(|&it| is_slot(it) && !is_exposed[it.0 as usize]).collect();
    slots.sort_unstable();
    slots
}

struct Expander<'e, 'a> {
    editor: &'e mut Editor<'a>,
    /// For each confined slot, that of a `Bool` which says that it is undefined.
    flags: FxHashMap<Value, Value>,
}

impl Expander<'_, '_> {
    fn block(&mut self, block: Block) -> Block {
        self.nested(|this| {
            for mut inst in block {
                inst.op.blocks_mut().for_each(|inner| *inner = this.block(std::mem::take(inner)));
                this.editor.b.location = inst.location;
                match request(this.editor, &inst.op) {
                    Some((request, bytes)) => this.expand(inst, request, bytes),
                    None => this.editor.b.insert(inst),
                }
            }
        })
    }

    fn nested(&mut self, emit: impl FnOnce(&mut Self)) -> Block {
        self.editor.b.open_block();
        emit(self);
        self.editor.b.close_block()
    }

    fn seldom(&mut self, condition: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let condition = self.editor.b.unary(UnaryOp::Freeze, condition);
        let condition = self.editor.b.unary(UnaryOp::Unlikely, condition);
        let (then_block, else_block) = (self.nested(then), self.nested(otherwise));
        self.editor.b.push(Op::If { condition, then_block, else_block });
    }

    fn call(&mut self, function: Function, address: Value, sizes: &[i64]) -> Option<Value> {
        let Editor { b, module, .. } = self.editor;
        let args: Vec<Value> = std::iter::once(address).chain(sizes.iter().map(|&size| b.i64(size))).collect();
        let has_result = function.returns != abi::function::Returns::Nothing;
        let returns = if has_result { Returns::Scalar(Type::Ptr) } else { Returns::Nothing };
        let params = args.iter().map(|&arg| Param::scalar(b.ty(arg))).collect();
        let signature = module.intern_signature(Signature { params, returns });
        let callee = b.symbol(module.declare(function.symbol, ir::SymbolKind::Function(signature)));
        b.call(module, callee, signature, args)
    }

    fn load(&mut self, address: Value, offset: i64, bytes: i64) -> Value {
        let address = self.editor.b.field(address, offset as u64);
        self.editor.b.load_with(Type::Int(8 * bytes as u8), address, Access { unaligned: true, ..Access::default() })
    }

    fn any(&mut self, offsets: impl Iterator<Item = i64>, test: impl Fn(&mut Self, i64) -> Value) -> Value {
        offsets.fold(self.editor.b.bool(false), |any, offset| {
            let holds = test(self, offset);
            self.editor.b.or(any, holds)
        })
    }

    /// It holds of a byte of the pattern at any address.
    fn resembles_pattern(&mut self, address: Value, offset: i64) -> Value {
        let [mask, bits] = [PATTERN_BYTE_BITS.0, PATTERN_BYTE_BITS.1].map(|byte| i128::from(byte.cast_signed()));
        let byte = self.load(address, offset, 1);
        let byte = self.editor.b.binary_int(BinaryOp::And, byte, mask);
        self.editor.b.compare_int(Comparison::Eq, byte, bits)
    }

    /// Whether a word is the pattern, or a narrower `unit` may be a part of it.
    fn may_be_pattern(&mut self, address: Value, offset: i64, unit: i64) -> Value {
        if unit < WORD {
            return self.resembles_pattern(address, offset);
        }
        let word = self.load(address, offset, WORD);
        self.editor.b.compare_int(Comparison::Eq, word, PATTERN.cast_signed().into())
    }

    /// For a number, or one or two characters.
    fn may_have_pattern(&mut self, address: Value, bytes: i64) -> Value {
        let unit = if bytes < WORD { 1 } else { WORD };
        self.any((0..bytes).step_by(unit as usize), |this, offset| this.may_be_pattern(address, offset, unit))
    }

    /// Where an undefined unit is, or null.
    fn first_undefined(&mut self, address: Value, bytes: i64, unit: i64) -> Value {
        let null = self.editor.b.null();
        let found = self.editor.b.variable(null);
        if let Some(&flag) = self.flags.get(&address) {
            // The slot must not be named, and nothing needs the place within one number.
            let (is_undefined, somewhere) = (self.editor.b.load(Type::Bool, flag), self.editor.b.i64(1));
            let somewhere = self.editor.b.bitcast(Type::Ptr, somewhere);
            self.seldom(is_undefined, |this| this.editor.b.store(found, somewhere), |_| {});
            return found;
        }
        let is_suspect =
            self.any((0..bytes).step_by(unit as usize), |this, offset| this.may_be_pattern(address, offset, unit));
        let ask = |this: &mut Self| {
            let answer = this.call(check::FIRST_UNDEFINED, address, &[bytes, unit]).expect("it has a result");
            this.editor.b.store(found, answer);
        };
        self.seldom(is_suspect, ask, |_| {});
        found
    }

    fn set_flag(&mut self, address: Value, is_undefined: bool) -> bool {
        let value = self.editor.b.bool(is_undefined);
        self.flags.get(&address).inspect(|&&flag| self.editor.b.store(flag, value)).is_some()
    }

    fn stored(&mut self, address: Value, bytes: i64) {
        if !self.set_flag(address, false) {
            let is_suspect = self.may_have_pattern(address, bytes);
            self.seldom(is_suspect, |this| _ = this.call(check::DEFINE, address, &[bytes]), |_| {});
        }
    }

    fn copy_bits(&mut self, to: Value, from: Value, bytes: i64) {
        let bits = self.load(from, 0, bytes);
        self.editor.b.store_with(to, bits, Access { unaligned: true, ..Access::default() });
    }

    fn expand(&mut self, inst: Inst, request: Request, bytes: i64) {
        let is_number = matches!(bytes, 1 | 2 | 4 | 8 | 16);
        match request {
            Request::Undefine(address) if self.set_flag(address, true) => {}
            Request::Define(address) if self.set_flag(address, false) => {}
            Request::Stored(address) if is_number || self.flags.contains_key(&address) => self.stored(address, bytes),
            Request::FirstUndefined { address, unit } if bytes <= 2 * unit || self.flags.contains_key(&address) => {
                let found = self.first_undefined(address, bytes, unit);
                self.editor.b.insert(Inst { op: Op::Load { address: found, access: Access::default() }, ..inst });
            }
            Request::CopyNumber { to, from } => {
                let found = self.first_undefined(from, bytes, bytes);
                let found = self.editor.b.load(Type::Ptr, found);
                let is_undefined = self.editor.b.is_nonzero(found);
                let undefine = |this: &mut Self| {
                    if !this.set_flag(to, true) {
                        this.call(check::UNDEFINE, to, &[bytes]);
                    }
                };
                self.seldom(is_undefined, undefine, |this| {
                    this.copy_bits(to, from, bytes);
                    this.stored(to, bytes);
                });
            }
            // A string may lie at any address, so that the pattern has another phase.
            Request::Copy { to, from } if bytes <= 2 && is_number => {
                let is_suspect = self.may_have_pattern(from, bytes);
                self.seldom(is_suspect, |this| this.editor.b.insert(inst), |this| this.copy_bits(to, from, bytes));
            }
            _ => self.editor.b.insert(inst),
        }
    }
}
