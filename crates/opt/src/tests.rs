//! Runs random functions before and after promotion. The other tests of the passes are texts, in `test/ir`.

use ir::graph::{Exit, Graph};
use ir::{
    BinaryOp, Builder, Comparison, Function, Linkage, Loop, Module, Op, Param, Returns, Signature, SymbolKind, Type,
    Value, ValueDef,
};
use rustc_hash::FxHashMap;

use crate::{Level, dead_code, flatten, promote};

/// Builds a function from one `I64` to another.
fn function(build: impl FnOnce(&mut Builder, Value)) -> (Module, Function) {
    let mut module = Module::default();
    let signature = Signature { params: vec![Param::scalar(Type::I64)], returns: Returns::Scalar(Type::I64) };
    let signature = module.intern_signature(signature);
    let symbol = module.declare("f", SymbolKind::Function(signature));
    let mut builder = Builder::new(&module, symbol, signature, Linkage::External);
    build(&mut builder, Value(0));
    (module, builder.finish())
}

fn repeat(b: &mut Builder, count: Value, body: impl FnOnce(&mut Builder, Value)) {
    let index = b.loop_index();
    b.open_block();
    body(b, index);
    let body = b.close_block();
    b.push(Op::Loop(Loop::new(count, index, body)));
}

fn return_contents(b: &mut Builder, slot: Value) {
    let result = b.load(Type::I64, slot);
    b.push(Op::Return(Some(result)));
}

fn ops(graph: &Graph) -> impl Iterator<Item = &Op> {
    graph.blocks.iter().flat_map(|block| &block.insts).map(|inst| &inst.op)
}

/// Interprets the few operations that these tests use. Memory starts as zeros.
fn run(graph: &Graph, argument: i64) -> i64 {
    let initial = |def| match def {
        ValueDef::Param(_) => argument,
        ValueDef::Int(int) => int as i64,
        ValueDef::Slot(slot) => slot.into(),
        _ => i64::MIN,
    };
    let mut values: Vec<_> = graph.function.values.iter().map(|value| initial(value.def)).collect();
    let mut memory = FxHashMap::default();
    let mut block = &graph.blocks[0];
    loop {
        for inst in &block.insts {
            let get = |value: Value| values[value.0 as usize];
            let result = match inst.op {
                Op::Binary(BinaryOp::Add, a, b) => get(a).wrapping_add(get(b)),
                Op::Binary(BinaryOp::Mul, a, b) => get(a).wrapping_mul(get(b)),
                Op::Binary(BinaryOp::And, a, b) => get(a) & get(b),
                Op::Compare(Comparison::Lt, a, b) | Op::Compare(Comparison::Gt, b, a) => (get(a) < get(b)).into(),
                Op::Load { address, .. } => memory.get(&get(address)).copied().unwrap_or(0),
                Op::Store { address, value, .. } => memory.insert(get(address), get(value)).unwrap_or(0),
                ref op => panic!("cannot run {op:?}"),
            };
            inst.result.into_iter().for_each(|value| values[value.0 as usize] = result);
        }
        let operand = block.exit.operand().map_or(0, |value| values[value.0 as usize]);
        let edge = &block.edges.get(match &block.exit {
            Exit::Return(_) => return operand,
            Exit::Branch(_) | Exit::Latch(..) => usize::from(operand == 0),
            Exit::Switch(_, cases) => cases.iter().position(|&case| case == operand.into()).map_or(0, |case| case + 1),
            Exit::Jump | Exit::Unreachable => 0,
        });
        let edge = edge.expect("control has somewhere to go");
        let args: Vec<_> = edge.args.iter().map(|arg| values[arg.0 as usize]).collect();
        block = &graph.blocks[edge.target];
        block.params.iter().zip(args).for_each(|(param, arg)| values[param.0 as usize] = arg);
    }
}

/// Labels, each followed by an update of a variable and a branch to anywhere, until the fuel is spent.
fn tangle(b: &mut Builder, argument: Value, mut seed: u64) {
    let mut pick = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let variables = [b.variable(argument), b.slot(8, 8), b.slot(8, 8)];
    let fuel = b.slot(8, 8);
    let labels = [(); 7].map(|()| b.label());
    let end = b.label();
    for (number, &label) in (1..).zip(&labels) {
        b.place_label(label);
        let spent = b.load(Type::I64, fuel);
        let spent = b.add_int(spent, 1);
        b.store(fuel, spent);
        let is_empty = b.compare_int(Comparison::Gt, spent, 40);
        b.goto_if(is_empty, end);
        let old = b.load(Type::I64, variables[pick(3)]);
        let new = b.mul_int(old, 3);
        let new = b.add_int(new, number);
        let low = b.binary_int(BinaryOp::And, new, 3);
        match pick(4) {
            0 => b.push(Op::Switch { value: low, cases: vec![(1, labels[pick(7)])], default: labels[pick(7)] }),
            1 => repeat(b, low, |b, index| b.store(variables[pick(3)], index)),
            _ => b.store(variables[pick(3)], new),
        }
        let is_low = b.compare_int(Comparison::Lt, low, 2);
        b.goto_if(is_low, labels[pick(7)]);
    }
    b.place_label(end);
    return_contents(b, variables[pick(3)]);
}

#[test]
fn promotion_keeps_the_meaning_of_tangled_branches() {
    for seed in 0..500 {
        let (module, function) = function(|b, argument| tangle(b, argument, seed));
        let before = flatten::run(&module, function).unwrap();
        let mut after = before.clone();
        promote::run(&mut after, Level::Optimized);
        dead_code::run(&mut after, Level::Optimized);
        assert_eq!(after.verify(&module), Ok(()), "seed {seed}");
        assert!(!ops(&after).any(|op| matches!(op, Op::Load { .. } | Op::Store { .. })), "seed {seed}");
        (0..4).for_each(|argument| assert_eq!(run(&before, argument), run(&after, argument), "seed {seed}"));
    }
}
