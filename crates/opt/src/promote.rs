//! Replaces slots whose address is not taken by values and block parameters.

use ir::graph::Graph;
use ir::graph::dominators::{Blocks, Dominators, Step};
use ir::{Function, Op, Type, Value, ValueDef};

use crate::Level;

#[derive(Clone, Default)]
struct Usage {
    ty: Option<Type>,
    needs_memory: bool,
    /// The blocks that store to it.
    stored_in: Blocks,
    /// The blocks that load it before any store.
    needed_in: Blocks,
}

fn slot_of(function: &Function, address: Value) -> Option<usize> {
    match function.value(address).def {
        ValueDef::Slot(slot) => Some(slot as usize),
        _ => None,
    }
}

/// A slot that is read before it is written gives zero.
pub(crate) fn run(graph: &mut Graph, level: Level) {
    // LLVM folds constants even at -O0, where arithmetic on variables should meet the rounding mode and raise flags.
    let wanted = |ty| level != Level::Plain || !matches!(ty, Type::Float(_) | Type::Complex(_));
    let usages = slot_usages(graph);
    let dominators = Dominators::new(graph);
    let frontiers = dominators.frontiers();
    let mut marks = vec![Marks::NONE; graph.blocks.len()];
    let mut merges = vec![Vec::new(); graph.blocks.len()];
    let mut contents = vec![None; usages.len()];
    for (slot, usage) in usages.iter().enumerate() {
        let Some(ty) = usage.ty.filter(|&ty| !usage.needs_memory && wanted(ty)) else { continue };
        contents[slot] = Some(graph.function.add_value(ty, ValueDef::Int(0)));
        for block in merge_points(slot, usage, &dominators, &frontiers, &mut marks) {
            let param = graph.function.add_value(ty, ValueDef::Result);
            graph.blocks[block].params.push(param);
            merges[block].push((slot, param));
        }
    }
    rename(graph, &dominators, &merges, contents);
}

fn slot_usages(graph: &Graph) -> Vec<Usage> {
    let function = &graph.function;
    let mut usages = vec![Usage::default(); function.slots.len()];
    let escape = |usages: &mut [Usage], value| {
        if let Some(slot) = slot_of(function, value) {
            usages[slot].needs_memory = true;
        }
    };
    for (index, block) in graph.blocks.iter().enumerate() {
        for inst in &block.insts {
            let (address, value, access) = match (&inst.op, inst.result) {
                (&Op::Load { address, access }, Some(result)) => (address, result, access),
                (&Op::Store { address, value, access }, _) => (address, value, access),
                (op, _) => {
                    op.for_each_operand(|operand| escape(&mut usages, operand));
                    continue;
                }
            };
            escape(&mut usages, value);
            let Some(slot) = slot_of(function, address) else { continue };
            let usage = &mut usages[slot];
            let ty = function.value(value).ty;
            usage.needs_memory |= access.volatile || *usage.ty.get_or_insert(ty) != ty;
            if usage.stored_in.last() != Some(&index) {
                let blocks = if inst.result.is_some() { &mut usage.needed_in } else { &mut usage.stored_in };
                blocks.push(index);
            }
        }
        block.outgoing().for_each(|value| escape(&mut usages, value));
    }
    usages
}

/// Follows the `contents` of each promoted slot down the dominator tree.
fn rename(
    graph: &mut Graph,
    dominators: &Dominators,
    merges: &[Vec<(usize, Value)>],
    mut contents: Vec<Option<Value>>,
) {
    let Graph { function, blocks, .. } = graph;
    let mut replacements: Vec<_> = (0..function.values.len() as u32).map(Value).collect();
    let mut overwritten: Vec<(usize, Option<Value>)> = Vec::new();
    let mut depths = Vec::new();
    for step in dominators.walk() {
        let Step::Enter(index) = step else {
            let depth = depths.pop().expect("the block was entered");
            overwritten.drain(depth..).rev().for_each(|(slot, value)| contents[slot] = value);
            continue;
        };
        depths.push(overwritten.len());
        overwritten.extend(merges[index].iter().map(|&(slot, param)| (slot, contents[slot].replace(param))));

        let block = &mut blocks[index];
        block.insts.retain_mut(|inst| {
            // An address that was loaded from a promoted slot is never that of a promoted slot.
            inst.op.for_each_operand_mut(|operand| *operand = replacements[operand.0 as usize]);
            let (Op::Load { address, .. } | Op::Store { address, .. }) = inst.op else { return true };
            let Some(slot) = slot_of(function, address) else { return true };
            let Some(content) = contents[slot] else { return true };
            if let Op::Store { value, .. } = inst.op {
                overwritten.push((slot, contents[slot].replace(value)));
            } else if let Some(result) = inst.result {
                replacements[result.0 as usize] = content;
            }
            false
        });
        if let Some(operand) = block.exit.operand_mut() {
            *operand = replacements[operand.0 as usize];
        }
        for edge in &mut block.edges {
            edge.args.iter_mut().for_each(|arg| *arg = replacements[arg.0 as usize]);
            edge.args.extend(merges[edge.target].iter().filter_map(|&(slot, _)| contents[slot]));
        }
    }
}

/// For a block, the last slot for which each fact held, so that nothing has to be cleared between slots.
#[derive(Clone, Copy)]
struct Marks {
    stores: usize,
    live_on_entry: usize,
    merges: usize,
}

impl Marks {
    const NONE: Marks = Marks { stores: usize::MAX, live_on_entry: usize::MAX, merges: usize::MAX };
}

/// The blocks where different contents of the slot meet and may yet be read.
fn merge_points(
    slot: usize,
    usage: &Usage,
    dominators: &Dominators,
    frontiers: &[Blocks],
    marks: &mut [Marks],
) -> Vec<usize> {
    usage.stored_in.iter().for_each(|&block| marks[block].stores = slot);
    let mut pending = usage.needed_in.to_vec();
    while let Some(block) = pending.pop() {
        if std::mem::replace(&mut marks[block].live_on_entry, slot) != slot {
            pending.extend(dominators.predecessors[block].iter().filter(|&&from| marks[from].stores != slot));
        }
    }

    let mut points = Vec::new();
    pending.extend(&usage.stored_in);
    while let Some(block) = pending.pop() {
        for &meeting in &frontiers[block] {
            if marks[meeting].live_on_entry == slot && std::mem::replace(&mut marks[meeting].merges, slot) != slot {
                points.push(meeting);
                pending.push(meeting);
            }
        }
    }
    points
}
