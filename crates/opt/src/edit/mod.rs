//! What the passes on nested code share: a function that is being rewritten, and what is known of its values.

mod expression;
mod liveness;
mod memory;
mod prune;
mod slots;
pub(crate) mod walk;

use ir::{Block, Builder, Function, Inst, Location, Loop, Module, Op, Outcome, Remark, Type, Value};
use rustc_hash::FxHashMap;

pub(crate) use self::expression::Expression;
use self::liveness::Liveness;
pub(crate) use self::memory::{Owner, Place, Storage};
use self::slots::Slots;
use crate::Settings;

/// What stands for each value in a copy.
pub(crate) type Renaming = FxHashMap<Value, Value>;

pub(crate) struct Editor<'a> {
    pub b: Builder,
    pub module: &'a mut Module,
    pub settings: &'a Settings,
    pub slots: Slots,
    /// Nothing is known to be dead until [`Editor::find_liveness`].
    pub liveness: Liveness,
    pass: &'static str,
    /// Of integers and addresses. A value that is missing is merely not understood.
    definitions: Vec<Option<Op>>,
}

impl<'a> Editor<'a> {
    /// Gives the function the body that `rewrite` makes of its present one.
    pub fn edit(
        module: &'a mut Module,
        settings: &'a Settings,
        pass: &'static str,
        mut function: Function,
        rewrite: fn(&mut Editor, Block) -> Block,
    ) -> Function {
        let body = std::mem::take(&mut function.body);
        let slots = Slots::new(&function, &body);
        let mut editor = Editor {
            b: Builder::resume(function),
            module,
            settings,
            slots,
            liveness: Liveness::default(),
            pass,
            definitions: Vec::new(),
        };
        editor.learn(&body);
        let body = rewrite(&mut editor, body);
        editor.b.append(body);
        editor.b.finish()
    }

    pub fn find_liveness(&mut self, body: &[Inst]) {
        self.liveness = Liveness::new(self, body);
    }

    /// Notes the definitions in a block.
    pub fn learn(&mut self, block: &[Inst]) {
        self.definitions.resize(self.b.function.values.len(), None);
        ir::visit_insts(block, &mut |inst| {
            let Some(result) = inst.result else { return };
            if matches!(self.b.ty(result), Type::Int(_) | Type::Ptr | Type::Bool) && !inst.op.has_effect() {
                self.definitions[result.0 as usize] = Some(inst.op.clone());
            }
        });
    }

    pub fn definition(&self, value: Value) -> Option<&Op> {
        self.definitions.get(value.0 as usize)?.as_ref()
    }

    pub fn as_i64(&self, value: Value) -> Option<i64> {
        self.b.as_int(value)?.try_into().ok()
    }

    pub fn is_real(&self, value: Value) -> bool {
        matches!(self.b.ty(value), Type::Float(_) | Type::Complex(_))
    }

    /// A copy of code that has no labels, with values of its own. They are added to `renaming`.
    pub fn copy(&mut self, block: &[Inst], renaming: &mut Renaming) -> Block {
        let mut copy = block.to_vec();
        ir::for_each_inst(&mut copy, &mut |inst| {
            if let Op::Load { address, .. } = inst.op {
                let root = self.place(address, Default::default()).root;
                self.slots.add_load(&self.b.function, root);
            }
            inst.op.for_each_operand_mut(|operand| *operand = renaming.get(operand).copied().unwrap_or(*operand));
            let defined = if let Op::Loop(this) = &mut inst.op { Some(&mut this.index) } else { inst.result.as_mut() };
            if let Some(defined) = defined {
                let data = self.b.function.value(*defined);
                let fresh = self.b.function.add_value(data.ty, data.def);
                renaming.insert(std::mem::replace(defined, fresh), fresh);
            }
        });
        self.learn(&copy);
        copy
    }

    /// A copy of a loop's body for one value of its index.
    pub fn iteration(&mut self, this: &Loop, index: Value) -> Block {
        self.copy(&this.body, &mut Renaming::from_iter([(this.index, index)]))
    }

    /// The instructions that `emit` adds.
    pub fn block(&mut self, emit: impl FnOnce(&mut Self)) -> Block {
        self.b.open_block();
        emit(self);
        let block = self.b.close_block();
        self.learn(&block);
        block
    }

    /// Adds a loop, whose body `emit` makes from the index.
    pub fn repeat(&mut self, count: Value, traits: ir::LoopTraits, emit: impl FnOnce(&mut Self, Value)) {
        let location = self.b.location;
        let index = self.b.loop_index();
        let body = self.block(|editor| emit(editor, index));
        self.b.location = location;
        self.b.push(Op::Loop(Loop { count, index, body, traits }));
    }

    pub fn remark(&mut self, outcome: Outcome, location: Location, text: impl FnOnce(&Self) -> String) {
        self.remark_as(self.pass, outcome, location, text);
    }

    pub fn remark_as(
        &mut self,
        pass: &'static str,
        outcome: Outcome,
        location: Location,
        text: impl FnOnce(&Self) -> String,
    ) {
        if self.settings.makes_remarks {
            let remark = Remark { pass, outcome, location, text: text(self) };
            self.module.remarks.push(remark);
        }
    }
}
