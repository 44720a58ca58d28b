//! Recognises the variable of a DO loop, which lowering keeps in memory and steps at the end of the body.

use ir::{Access, BinaryOp, Inst, Loop, Op, Type, Value};
use rustc_hash::FxHashMap;

use crate::edit::Editor;
use crate::edit::walk::is_plain;

/// The load, the sum and the store.
pub(super) const STEP_LENGTH: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Induction {
    pub address: Value,
    pub access: Access,
    pub ty: Type,
    pub step: Value,
}

impl Induction {
    fn stepped_by(editor: &Editor, this: &Loop) -> Option<Induction> {
        let [load, sum, store] = this.body.last_chunk::<STEP_LENGTH>()?;
        let Op::Load { address, access } = load.op else { return None };
        let Op::Binary(BinaryOp::Add | BinaryOp::WrappingAdd, old, step) = sum.op else { return None };
        let is_stored =
            matches!(store.op, Op::Store { address: to, value, .. } if to == address && Some(value) == sum.result);
        let ty = editor.b.ty(step);
        (Some(old) == load.result && is_stored && matches!(ty, Type::Int(32 | 64))).then_some(Induction {
            address,
            access,
            ty,
            step,
        })
    }

    /// The variable of a loop that runs all its iterations, and in which nothing else can change or see the variable.
    pub fn of(editor: &Editor, this: &Loop) -> Option<Induction> {
        // The step may be a statement of the program's own, which under `-fwrapv` is free to overflow.
        let induction = Induction::stepped_by(editor, this).filter(|_| !editor.settings.integers_wrap)?;
        let (rest, stepping) = this.body.split_at(this.body.len() - STEP_LENGTH);
        let (_, variable, _) = editor.accessed(&stepping[0])?;
        let interferes = &mut |inst: &Inst| match editor.accessed(inst) {
            Some((address, _, ty)) if address == induction.address => inst.result.is_none() || ty != induction.ty,
            Some((_, place, _)) => editor.may_overlap(&place, &variable),
            None => false,
        };
        let is_inside = |value| ir::any_inst(&this.body, &mut |inst| inst.result == Some(value));
        let is_constant = induction.step != this.index && !is_inside(induction.step) && !is_inside(induction.address);
        (is_constant && is_plain(&this.body) && !ir::any_inst(rest, interferes)).then_some(induction)
    }
}

/// For each variable, its loads within the loops that start and step it. They cannot see what an earlier loop has left.
pub(super) fn own_loads(editor: &Editor, block: &[Inst], open: &mut Vec<Value>, found: &mut FxHashMap<Value, usize>) {
    let mut just_stored = None;
    for inst in block {
        let depth = open.len();
        match &inst.op {
            Op::Load { address, .. } if open.contains(address) => *found.entry(*address).or_default() += 1,
            Op::Loop(this) => {
                open.extend(
                    just_stored.filter(|&it| Induction::stepped_by(editor, this).is_some_and(|own| own.address == it)),
                );
            }
            _ => {}
        }
        inst.op.blocks().for_each(|inner| own_loads(editor, inner, open, found));
        open.truncate(depth);
        just_stored = if let Op::Store { address, .. } = inst.op { Some(address) } else { None };
    }
}
