//! Reads a module. Every name and index in the result is valid; types and dominance are for the verifier to check.

use super::body::read_definition;
use super::parser::{Parser, Result};
use super::token::tokens;
use crate::{Global, Module, Piece, PieceData, SymbolId, SymbolKind};

/// In bytes. Code generation spells out every repetition.
const LARGEST_PIECE: u64 = 1 << 32;

/// `name` is that of the source file, unless the text gives one.
pub fn read(name: &str, text: &str) -> Result<Module> {
    let tokens = tokens(text)?;
    let parser = &mut Parser::new(&tokens);
    let mut module = Module { name: name.to_owned(), ..Module::default() };
    while !parser.is_done() {
        match () {
            _ if parser.accept("source") => module.name = parser.string()?,
            _ if parser.accept("file") => _ = module.files.insert(parser.string()?),
            _ if parser.accept("changes_rounding") => module.changes_rounding = true,
            _ if parser.accept("declare") => declaration(parser, &mut module)?,
            _ if parser.accept("export") => {
                let symbol = data_symbol(parser, &mut module)?;
                module.exported.push(symbol);
            }
            _ if parser.is_at("global") || parser.is_at("constant") => global(parser, &mut module)?,
            _ if parser.is_at("function") || parser.is_at("graph") => read_definition(parser, &mut module)?,
            _ => return parser.expected("a declaration or a definition"),
        }
        parser.end_of_line()?;
    }
    Ok(module)
}

/// A symbol that has not been declared stands for data.
pub(super) fn data_symbol(parser: &mut Parser, module: &mut Module) -> Result<SymbolId> {
    Ok(module.declare(&parser.symbol_name()?, SymbolKind::Data))
}

fn declaration(parser: &mut Parser, module: &mut Module) -> Result<()> {
    let is_weak = parser.accept("weak");
    let name = parser.symbol_name()?;
    if module.symbols.contains_key(&name) {
        return parser.fail(format!("'{name}' is already known"));
    }
    let kind = match () {
        _ if parser.accept("data") => SymbolKind::Data,
        _ if parser.accept("thread_local") => SymbolKind::ThreadLocal,
        _ => SymbolKind::Function(module.intern_signature(parser.signature()?)),
    };
    module.symbols.insert(name, crate::Symbol { kind, is_weak });
    Ok(())
}

fn global(parser: &mut Parser, module: &mut Module) -> Result<()> {
    let constant = parser.take().text == "constant";
    let linkage = parser.parsed("a linkage")?;
    let symbol = data_symbol(parser, module)?;
    let size = parser.amount("size")?;
    let align = parser.amount("align")?;
    parser.expect("{")?;
    parser.end_of_line()?;
    let mut contents = Vec::new();
    while !parser.accept("}") {
        contents.push(piece(parser, module)?);
        parser.end_of_line()?;
    }
    module.globals.push(Global { symbol, linkage, size, align, constant, contents });
    Ok(())
}

fn piece(parser: &mut Parser, module: &mut Module) -> Result<Piece> {
    let offset = parser.size()?;
    parser.expect(":")?;
    if parser.is_at("@") {
        let symbol = data_symbol(parser, module)?;
        return Ok(Piece { offset, data: PieceData::Address { symbol, addend: parser.parsed("an addend")? } });
    }
    let count = parser.size()?;
    parser.expect("x")?;
    let bytes = parser.bytes()?;
    let size = count.checked_mul(bytes.len() as u64).filter(|&size| size <= LARGEST_PIECE);
    if size.and_then(|size| size.checked_add(offset)).is_none() {
        return parser.fail("the contents are too large");
    }
    Ok(Piece { offset, data: PieceData::Bytes { bytes, count } })
}
