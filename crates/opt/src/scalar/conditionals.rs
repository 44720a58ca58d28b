//! Turns CYCLE, and a forward GO TO within a loop's body, into the other arm of its condition.
//!
//! `if c { a; jump l }; b; l:` is `if c { a } else { b }; l:` wherever `b` has no label.

use ir::{Block, Label, Op};

use crate::edit::Editor;

/// Each branch nests what follows it one level deeper.
const MOST_BRANCHES: u32 = 16;

pub(crate) fn run(editor: &mut Editor, mut body: Block) -> Block {
    let mut branches = vec![0u32; editor.b.function.label_count as usize];
    let mut count = |label: &Label| branches[label.0 as usize] += 1;
    ir::visit_insts(&body, &mut |inst| match &inst.op {
        Op::Goto(label) => count(label),
        Op::Switch { cases, default, .. } => cases.iter().map(|case| &case.1).chain([default]).for_each(&mut count),
        _ => {}
    });
    for inst in &mut body {
        visit(&mut inst.op, &mut branches, false);
    }
    body
}

fn visit(op: &mut Op, branches: &mut [u32], is_in_loop: bool) {
    let is_in_loop = is_in_loop || matches!(op, Op::Loop(_));
    for block in op.blocks_mut() {
        block.iter_mut().for_each(|inst| visit(&mut inst.op, branches, is_in_loop));
        if is_in_loop {
            restructure(block, branches);
        }
    }
}

fn restructure(block: &mut Block, branches: &mut [u32]) {
    for inst in std::mem::take(block) {
        if let Op::Label(label) = inst.op {
            let remaining = &mut branches[label.0 as usize];
            while (1..=MOST_BRANCHES).contains(remaining) && absorb_last_branch(block, label) {
                *remaining -= 1;
            }
            if *remaining == 0 {
                continue;
            }
        }
        block.push(inst);
    }
}

/// `label` is to follow the block.
fn absorb_last_branch(block: &mut Block, label: Label) -> bool {
    let ends_in_branch = |arm: &Block| matches!(arm.last().map(|inst| &inst.op), Some(&Op::Goto(to)) if to == label);
    for position in (0..block.len()).rev() {
        if matches!(&block[position].op, Op::If { then_block, .. } if ends_in_branch(then_block)) {
            let skipped = block.split_off(position + 1);
            let Op::If { then_block, else_block, .. } = &mut block[position].op else { unreachable!("it was matched") };
            then_block.pop();
            else_block.extend(skipped);
            return true;
        }
        if ir::any_inst(&block[position..=position], &mut |inst| matches!(inst.op, Op::Label(_))) {
            break;
        }
    }
    false
}
