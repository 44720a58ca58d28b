//! A translation unit: its symbols, data and functions.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use strum::{Display, EnumString};

use crate::{Function, Signature};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignatureId(pub u32);

/// A place in the source. Line 0 is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// An index into [`Module::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// What a symbol is declared as if this module does not define it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Data,
    /// Data of which each thread has its own. Its value is the address of the current thread's.
    ThreadLocal,
    /// Calls need not agree with this signature, nor with a definition: each carries its own.
    Function(SignatureId),
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub kind: SymbolKind,
    /// Another object may replace its definition. If there is none, its address is null.
    pub is_weak: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Linkage {
    External,
    Internal,
    /// Defined alike wherever it is used; the linker keeps one.
    LinkOnce,
    /// Zeroed data that other units may define too, with another size or with contents.
    Common,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PieceData {
    /// These bytes, in the target's order, `count` times over.
    Bytes {
        bytes: Vec<u8>,
        count: u64,
    },
    Address {
        symbol: SymbolId,
        addend: i64,
    },
}

/// Part of the initial contents of a global.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    pub data: PieceData,
}

impl Piece {
    pub fn size(&self) -> u64 {
        match &self.data {
            PieceData::Bytes { bytes, count } => bytes.len() as u64 * count,
            PieceData::Address { .. } => 8,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Global {
    pub symbol: SymbolId,
    pub linkage: Linkage,
    pub size: u64,
    pub align: u64,
    /// Never written. With internal linkage its address is not significant either.
    pub constant: bool,
    /// In ascending order and disjoint. The bytes between them are zero.
    pub contents: Vec<Piece>,
}

#[derive(Debug, Default)]
pub struct Module {
    /// The name of the source file.
    pub name: String,
    pub files: IndexSet<String, FxBuildHasher>,
    /// By name in the object file, before any prefix that the target adds.
    pub symbols: IndexMap<String, Symbol, FxBuildHasher>,
    pub signatures: IndexSet<Signature, FxBuildHasher>,
    pub globals: Vec<Global>,
    /// Definitions that must be one with those of shared libraries, whatever visibility the others get. So must all
    /// with [`Linkage::Common`].
    pub exported: Vec<SymbolId>,
    /// Data that must reach the linker, and outlast its removal of what is unused.
    pub retained: Vec<SymbolId>,
    /// Data that goes into a section of its own name, from which a link gathers that of all objects.
    pub sections: Vec<(SymbolId, &'static str)>,
    /// Functions that run when the object is loaded.
    pub startup: Vec<SymbolId>,
    pub functions: Vec<Function>,
    /// The functions move here when they are flattened.
    pub graphs: Vec<crate::graph::Graph>,
    /// One of its functions may set the rounding or underflow mode, and then call any other.
    pub changes_rounding: bool,
    pub debug: crate::debug::Program,
    /// Empty unless they were asked for.
    pub remarks: Vec<crate::Remark>,
}

impl Module {
    pub fn symbol(&self, symbol: SymbolId) -> &Symbol {
        &self.symbols[symbol.0 as usize]
    }

    /// The symbol of this name, which is of `kind` if it is new.
    pub fn declare(&mut self, name: &str, kind: SymbolKind) -> SymbolId {
        let index = match self.symbols.get_index_of(name) {
            Some(index) => index,
            None => self.symbols.insert_full(name.to_owned(), Symbol { kind, is_weak: false }).0,
        };
        SymbolId(index as u32)
    }

    pub fn symbol_name(&self, symbol: SymbolId) -> &str {
        self.symbols.get_index(symbol.0 as usize).expect("the symbol belongs to this module").0
    }

    pub fn intern_signature(&mut self, signature: Signature) -> SignatureId {
        SignatureId(self.signatures.insert_full(signature).0 as u32)
    }

    pub fn signature(&self, signature: SignatureId) -> &Signature {
        &self.signatures[signature.0 as usize]
    }
}
