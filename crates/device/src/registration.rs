//! The tables in which libomptarget finds a program's images, kernels and variables.

use ir::{
    Builder, Global, Linkage, Module, Op, Param, Piece, PieceData, Returns, Signature, SymbolId, SymbolKind, Type,
};

/// The linker defines symbols at both its ends.
const ENTRY_SECTION: &str = "rflang_device_entries";

/// What an `llvm::offloading::EntryTy` can say.
pub(crate) enum Entry {
    Kernel {
        token: SymbolId,
        name: String,
    },
    Variable {
        symbol: SymbolId,
        size: u64,
        name: String,
    },
    UnifiedMemory,
    /// It only makes the section exist.
    Empty,
}

fn bytes(offset: u64, bytes: &[u8]) -> Piece {
    Piece { offset, data: PieceData::Bytes { bytes: bytes.to_vec(), count: 1 } }
}

fn address(offset: u64, symbol: SymbolId, addend: usize) -> Piece {
    Piece { offset, data: PieceData::Address { symbol, addend: addend as i64 } }
}

fn add_data(module: &mut Module, name: &str, contents: Vec<Piece>, size: u64, align: u64) -> SymbolId {
    let symbol = module.declare(&format!("{name}.{}", module.symbols.len()), SymbolKind::Data);
    let constant = contents.iter().all(|piece| matches!(piece.data, PieceData::Bytes { .. }));
    module.globals.push(Global { symbol, linkage: Linkage::Internal, size, align, constant, contents });
    symbol
}

pub(crate) fn add_bytes(module: &mut Module, name: &str, contents: Vec<u8>, align: u64) -> SymbolId {
    let size = contents.len() as u64;
    add_data(module, name, vec![Piece { offset: 0, data: PieceData::Bytes { bytes: contents, count: 1 } }], size, align)
}

pub(crate) fn add_entry(module: &mut Module, entry: Entry) {
    const VERSION_AND_KIND: [u8; 4] = [1, 0, 1, 0];
    const IS_REQUIREMENT: u32 = 0x10;
    const UNIFIED_SHARED_MEMORY: u64 = 0x8;
    let (flags, target, name, size, data) = match entry {
        Entry::Kernel { token, name } => (0, Some(token), name, 0, 0),
        Entry::Variable { symbol, size, name } => (0, Some(symbol), name, size, 0),
        Entry::UnifiedMemory => (IS_REQUIREMENT, None, String::new(), 0, UNIFIED_SHARED_MEMORY),
        Entry::Empty => (0, None, String::new(), 0, 0),
    };
    let name = add_bytes(module, "device.name", [name.as_bytes(), &[0]].concat(), 1);
    let mut contents = vec![bytes(8, &VERSION_AND_KIND), bytes(12, &flags.to_le_bytes())];
    contents.extend(target.map(|symbol| address(16, symbol, 0)));
    contents.extend([address(24, name, 0), bytes(32, &size.to_le_bytes()), bytes(40, &data.to_le_bytes())]);
    let symbol = add_data(module, "device.entry", contents, 56, 8);
    module.sections.push((symbol, ENTRY_SECTION));
    module.retained.push(symbol);
}

/// An internal function that calls each of some others with one address.
fn add_calls(module: &mut Module, name: &str, calls: &[(&str, SymbolId)]) -> SymbolId {
    let [plain, unary] = [Vec::new(), vec![Param::scalar(Type::Ptr)]]
        .map(|params| module.intern_signature(Signature { params, returns: Returns::Nothing }));
    let symbol = module.declare(name, SymbolKind::Function(plain));
    let mut b = Builder::new(module, symbol, plain, Linkage::Internal);
    for &(callee, argument) in calls {
        let callee = b.symbol(module.declare(callee, SymbolKind::Function(unary)));
        let argument = b.symbol(argument);
        b.call(module, callee, unary, vec![argument]);
    }
    b.push(Op::Return(None));
    module.functions.push(b.finish());
    symbol
}

/// The module that hands the images to libomptarget when a program or a library is loaded.
pub fn registration(images: Vec<Vec<u8>>) -> Module {
    const IMAGE_RECORD: u64 = 32;
    let mut module = Module { name: "device images".to_owned(), ..Module::default() };
    add_entry(&mut module, Entry::Empty);
    let [first, end] = ["start", "stop"].map(|it| module.declare(&format!("__{it}_{ENTRY_SECTION}"), SymbolKind::Data));
    let count = images.len() as u64;
    let mut records = Vec::new();
    for (offset, image) in (0..).step_by(IMAGE_RECORD as usize).zip(images) {
        let length = image.len();
        let image = add_bytes(&mut module, "device.image", image, 16);
        let fields = [(image, 0), (image, length), (first, 0), (end, 0)];
        records.extend(
            (offset..).step_by(8).zip(fields).map(|(offset, (symbol, addend))| address(offset, symbol, addend)),
        );
    }
    let records = add_data(&mut module, "device.images", records, count * IMAGE_RECORD, 8);
    let contents =
        vec![bytes(0, &count.to_le_bytes()), address(8, records, 0), address(16, first, 0), address(24, end, 0)];
    let whole = add_data(&mut module, "device.description", contents, 32, 8);
    let last = add_calls(&mut module, "device.unregister", &[("__tgt_unregister_lib", whole)]);
    // Unlike a destructor, that runs before libomptarget's plugins end.
    let startup = add_calls(&mut module, "device.register", &[("__tgt_register_lib", whole), ("atexit", last)]);
    module.startup.push(startup);
    module
}
