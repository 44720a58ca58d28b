//! Makes one loop of a nest over contiguous arrays, which is long even where their columns are short.
//!
//! It is sound by the promise of a `contiguous` loop: the iterations stay in their order and reach the same elements.
//! The first subscript then runs past its extent, so this comes after every pass that compares subscripts.

use ir::{Block, Builder, Function, Inst, Loop, Op, for_each_inst};

pub(crate) fn run(mut function: Function) -> Function {
    let body = std::mem::take(&mut function.body);
    let mut builder = Builder::resume(function);
    let body = collapse_in(&mut builder, body);
    builder.append(body);
    builder.finish()
}

fn collapse_in(builder: &mut Builder, block: Block) -> Block {
    builder.open_block();
    for Inst { op, result, location } in block {
        builder.location = location;
        let op = collapsed(builder, op);
        builder.insert(Inst { op, result, location });
    }
    builder.close_block()
}

/// Takes in the loops of a nest from the outermost, so that the count is multiplied out before the nest.
fn collapsed(builder: &mut Builder, op: Op) -> Op {
    match op {
        Op::Loop(Loop { count: columns, index: column, mut body, traits })
            if traits.contiguous && is_one_loop(&body) =>
        {
            let mut inner = body.remove(0).op;
            let Op::Loop(Loop { count, body, traits, .. }) = &mut inner else { unreachable!("it is a loop") };
            // That was proved of one column.
            traits.parallel = false;
            *count = builder.mul(*count, columns);
            let zero = builder.i64(0);
            for_each_inst(body, &mut |inst| {
                inst.op.for_each_operand_mut(|operand| *operand = if *operand == column { zero } else { *operand });
            });
            collapsed(builder, inner)
        }
        Op::Loop(this) => Op::Loop(Loop { body: collapse_in(builder, this.body), ..this }),
        Op::If { condition, then_block, else_block } => {
            let then_block = collapse_in(builder, then_block);
            Op::If { condition, then_block, else_block: collapse_in(builder, else_block) }
        }
        op => op,
    }
}

fn is_one_loop(block: &Block) -> bool {
    matches!(block[..], [Inst { op: Op::Loop(_), .. }])
}
