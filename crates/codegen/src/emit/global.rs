//! Globals and their initial contents.

use ir::{Global, Linkage, PieceData};
use melior::ir::{Block, Region, RegionLike, ValueLike};

use super::builder::Builder;
use super::{Unit, Value};
use crate::OptLevel;

/// A shorter run of zeros stays among the bytes around it.
const LONG_GAP: u64 = 64;
/// LLVM copies a constant structure for each member that is set, so long ones are built as trees.
const MAX_MEMBERS: usize = 16;
/// The size above which LLVM aligns a global by itself, and the alignment that it then gives.
const VECTOR_SIZE: u64 = 16;
const CACHE_LINE: u64 = 64;

enum Run {
    Zeros(u64),
    Bytes(Vec<u8>),
    Address(ir::SymbolId, i64),
}

/// The whole contents, in order.
fn runs(global: &Global) -> Vec<Run> {
    fn skip(runs: &mut Vec<Run>, gap: u64) {
        match runs.last_mut() {
            _ if gap == 0 => {}
            Some(Run::Bytes(bytes)) if gap < LONG_GAP => bytes.resize(bytes.len() + gap as usize, 0),
            _ => runs.push(Run::Zeros(gap)),
        }
    }
    let mut runs = Vec::new();
    let mut end = 0;
    for piece in &global.contents {
        if matches!(&piece.data, PieceData::Bytes { bytes, count } if *count == 0 || bytes.iter().all(|&byte| byte == 0))
        {
            continue;
        }
        skip(&mut runs, piece.offset - end);
        end = piece.offset + piece.size();
        match (&piece.data, runs.last_mut()) {
            (PieceData::Address { symbol, addend }, _) => runs.push(Run::Address(*symbol, *addend)),
            (PieceData::Bytes { bytes, count }, Some(Run::Bytes(run))) => (0..*count).for_each(|_| run.extend(bytes)),
            (PieceData::Bytes { bytes, count }, _) => runs.push(Run::Bytes(bytes.repeat(*count as usize))),
        }
    }
    // An empty object still needs an address of its own.
    skip(&mut runs, global.size.max(1) - end);
    runs
}

impl<'c> Unit<'c, '_> {
    /// A large array starts a cache line, so that no vector of it lies in two.
    fn alignment(&self, global: &Global) -> u64 {
        let is_sole_definition = matches!(global.linkage, Linkage::External | Linkage::Internal)
            && !self.module.symbol(global.symbol).is_weak
            && !self.is_thread_local(global.symbol);
        let gains = self.options.level != OptLevel::O0 && global.size >= 16 * CACHE_LINE && is_sole_definition;
        if gains { global.align.max(CACHE_LINE) } else { global.align }
    }

    pub(super) fn define_global(&self, global: &Global) {
        let words = self.words;
        let contents = Region::new();
        let builder = self.top_level();
        builder.block.set(contents.append_block(Block::new(&[])));
        let value = self.initial_value(&builder, global);
        builder.effect("llvm.return", &[value], &[]);

        // LLVM counts on an alignment that is stated, though another object's definition may take the place of this
        // one. If none is, it gives a large global the alignment of a vector, and counts on nothing. But a linker that
        // optimises would give it no alignment at all.
        let is_large_common = global.linkage == Linkage::Common && global.size > VECTOR_SIZE;
        let is_implied = is_large_common && global.align <= VECTOR_SIZE && self.options.lto.is_none();
        let mut attributes = Vec::from_iter((!is_implied).then(|| ("alignment", words.i64(self.alignment(global)))));
        attributes.extend(global.constant.then_some(("constant", words.unit)));
        attributes
            .extend(self.debug.as_ref().and_then(|debug| Some(("dbg_exprs", debug.variables_in(global.symbol)?))));
        if global.constant && global.linkage == Linkage::Internal {
            attributes.extend([("linkage", words.spelled("#llvm.linkage<private>")), ("unnamed_addr", words.i64(2))]);
        } else if global.linkage == Linkage::Common && self.is_thread_local(global.symbol) {
            // LLVM has no common symbols in thread-local storage.
            attributes.push(("linkage", words.spelled("#llvm.linkage<weak>")));
        } else {
            attributes.push(words.linkage(global.linkage, self.module.symbol(global.symbol)));
        }
        self.add_global(global.symbol, value.r#type(), attributes, contents);
    }

    fn initial_value(&self, b: &Builder<'c, '_>, global: &Global) -> Value<'c> {
        let words = self.words;
        let runs = runs(global);
        // A scalar reads better as a number. Every target that Fortran is compiled for is little-endian.
        if let ([Run::Bytes(bytes)], 2 | 4 | 8) = (&runs[..], global.size)
            && global.align >= global.size
        {
            let number = bytes.iter().rev().fold(0u64, |number, &byte| number << 8 | u64::from(byte));
            return b.int(words.int_type(global.size as u32 * 8), (number as i64).into());
        }
        let members = runs.iter().map(|run| match run {
            Run::Zeros(count) => b.zero(words.bytes_type(*count)),
            Run::Bytes(bytes) => b.constant(words.bytes_type(bytes.len() as u64), words.bytes(bytes)),
            Run::Address(symbol, addend) => {
                self.declare_symbol(*symbol);
                let address = b.address_of(self.module.symbol_name(*symbol));
                match addend {
                    0 => address,
                    _ => b.offset(address, b.int(words.int_type(64), (*addend).into()), b.offset_properties(1, false)),
                }
            }
        });
        let mut members: Vec<_> = members.collect();
        while members.len() > 1 {
            members = members.chunks(MAX_MEMBERS).map(|chunk| b.structure(chunk, true)).collect();
        }
        members[0]
    }
}
