//! Tells the runtime of a nest that is about to define a large stretch of an array, so that it can ask for huge pages.
//!
//! ALLOCATE could not ask for them: a program that uses a corner of a large array would then need more memory.

use ir::{BinaryOp, Block, Comparison, Op, Param, Returns, Signature, SymbolKind, Type, Value};

use abi::program::{LEAST_FILL, WILL_FILL};

use crate::edit::walk::neighbouring_nests;
use crate::edit::{Editor, Owner, Storage};
use crate::nest::{Guard, Reference, Region, Step};

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    let is_done = editor.module.symbols.get_index_of(WILL_FILL.symbol).is_some_and(|symbol| {
        editor.b.function.values.iter().any(|it| it.def == ir::ValueDef::Symbol(ir::SymbolId(symbol as u32)))
    });
    if editor.settings.asks_for_huge_pages && !is_done { announce_in(editor, body) } else { body }
}

/// The calls for neighbouring nests come before the first, so that the nests can still be fused.
fn announce_in(editor: &mut Editor, block: Block) -> Block {
    let mut result = Block::new();
    let mut rest = block.into_iter();
    while !rest.as_slice().is_empty() {
        let neighbours = &rest.as_slice()[..neighbouring_nests(editor, rest.as_slice()).last().copied().unwrap_or(0)];
        let first_alone = &neighbours[..neighbours.len().min(1)];
        let candidates = [neighbours, first_alone].into_iter().filter(|it| !it.is_empty());
        let analysed = candidates.filter_map(|code| Some((code.len(), Region::new(editor, code)?))).next();
        match analysed {
            Some((length, region)) => {
                editor.b.location = region.loops[0].location;
                result.extend(announcements(editor, &region));
                result.extend(rest.by_ref().take(length));
            }
            None => {
                let mut inst = rest.next().expect("some are left");
                inst.op.blocks_mut().for_each(|inner| *inner = announce_in(editor, std::mem::take(inner)));
                result.push(inst);
            }
        }
    }
    result
}

fn announcements(editor: &mut Editor, region: &Region) -> Block {
    let mut code = Block::new();
    let mut touched = Vec::new();
    for reference in &region.references {
        let root = reference.place.root;
        if touched.contains(&root) {
            continue;
        }
        touched.push(root);
        // A single loop over an argument is often short, and in a procedure that does little else.
        let is_small_procedure = reference.site.loops.iter().count() < 2 && editor.owner(root) == Owner::Caller;
        if !is_small_procedure && fills(editor, region, reference) {
            code.extend(announcement(editor, region, reference).into_iter().flatten());
        }
    }
    code
}

/// Whether each iteration stores to a new element of an array that may be large.
fn fills(editor: &Editor, region: &Region, store: &Reference) -> bool {
    let is_regular = |id| region.is_rectangular(id) && region.step(store, id) != Step::Still;
    let most = store.site.loops.iter().fold(store.place.size, |bytes, id| {
        bytes.saturating_mul(region.constant_count(editor, id).unwrap_or(i64::MAX))
    });
    store.is_store()
        && !store.site.is_conditional
        && !matches!(store.place.storage, Storage::Slot(_))
        && most >= LEAST_FILL
        && store.site.loops.iter().all(is_regular)
        && store.site.loops.iter().any(|id| matches!(region.step(store, id), Step::Near(_)))
}

fn announcement(editor: &mut Editor, region: &Region, store: &Reference) -> Option<Block> {
    let mut counts = Guard::new(editor, region);
    let trips: Vec<Value> = store.site.loops.iter().map(|id| counts.count(editor, id)).collect::<Option<_>>()?;
    let mut extent = Guard::new(editor, region);
    let [start, end] = extent.footprint(editor, store)?;
    let innermost = store.site.loops.iter().next_back()?;
    let stores = region
        .distinct_references(innermost)
        .iter()
        .filter(|it| it.is_store() && !it.site.is_conditional && it.place.root == store.place.root)
        .count();
    Some(editor.block(|editor| {
        let is_counted = counts.emit(editor);
        let zero = editor.b.i64(0);
        let mut bytes = editor.b.i64(store.place.size * stores as i64);
        for count in trips {
            let count = editor.b.max(count, zero);
            bytes = editor.b.binary(BinaryOp::WrappingMul, bytes, count);
        }
        let is_large = editor.b.compare_int(Comparison::Ge, bytes, LEAST_FILL.into());
        let is_large = editor.b.unary(ir::UnaryOp::Freeze, is_large);
        let condition = editor.b.and(is_large, is_counted);
        let condition = editor.b.unary(ir::UnaryOp::Unlikely, condition);
        let then_block = editor.block(|editor| {
            let is_measured = extent.emit(editor);
            call_runtime(editor, is_measured, vec![start, end, bytes]);
        });
        editor.b.push(Op::If { condition, then_block, else_block: Block::new() });
    }))
}

/// The reference is weak, since a C program may link a Fortran procedure without the runtime.
fn call_runtime(editor: &mut Editor, is_wanted: Value, args: Vec<Value>) {
    let signature = Signature { params: vec![Param::scalar(Type::I64); args.len()], returns: Returns::Nothing };
    let signature = editor.module.intern_signature(signature);
    let symbol = editor.module.declare(WILL_FILL.symbol, SymbolKind::Function(signature));
    editor.module.symbols[symbol.0 as usize].is_weak = true;
    let callee = editor.b.symbol(symbol);
    let exists = editor.b.is_nonzero(callee);
    let condition = editor.b.and(exists, is_wanted);
    let then_block = editor.block(|editor| _ = editor.b.call(editor.module, callee, signature, args));
    editor.b.push(Op::If { condition, then_block, else_block: Block::new() });
}
