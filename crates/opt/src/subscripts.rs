//! Turns the subscripts of each element into arithmetic on its address.

use ir::{Block, Builder, Function, Inst, Loop, Op, Subscript, Value};

pub(crate) fn run(mut function: Function) -> Function {
    let body = std::mem::take(&mut function.body);
    let mut builder = Builder::resume(function);
    let body = expand(&mut builder, body);
    builder.append(body);
    builder.finish()
}

fn expand(builder: &mut Builder, block: Block) -> Block {
    builder.open_block();
    for Inst { op, result, location } in block {
        builder.location = location;
        let op = match op {
            Op::Element { base, subscripts, scale } => {
                Op::Offset { base, index: linear_index(builder, &subscripts), scale }
            }
            Op::If { condition, then_block, else_block } => {
                Op::If { condition, then_block: expand(builder, then_block), else_block: expand(builder, else_block) }
            }
            Op::Loop(this) => Op::Loop(Loop { body: expand(builder, this.body), ..this }),
            op => op,
        };
        builder.insert(Inst { op, result, location });
    }
    builder.close_block()
}

/// The last dimension comes first, so that a loop over the first can reuse the sum of the others.
fn linear_index(builder: &mut Builder, subscripts: &[Subscript]) -> Value {
    let mut sum = builder.i64(0);
    for subscript in subscripts.iter().rev() {
        let term = builder.mul(subscript.index, subscript.stride);
        sum = builder.add(sum, term);
    }
    sum
}
