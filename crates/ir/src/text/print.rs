//! Prints a module, and the parts that its functions share.

use std::fmt::{self, Display, Formatter};

use super::Printer;
use super::token::is_word_byte;
use crate::{Aggregate, Global, Location, Module, Passing, PieceData, Returns, Signature, SymbolId, SymbolKind, Type};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Type::Bool => f.write_str("bool"),
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Float(float) => write!(f, "{float}"),
            Type::Complex(float) => write!(f, "complex.{float}"),
            Type::Ptr => f.write_str("ptr"),
        }
    }
}

impl Display for Aggregate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fields = self.fields.iter().map(|(offset, ty)| format!("{offset}: {ty}"));
        write!(f, "struct size {} align {} ({})", self.size, self.align, list(fields))
    }
}

impl Display for Returns {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Returns::Nothing => Ok(()),
            Returns::Never => f.write_str(" -> never"),
            Returns::NewMemory => f.write_str(" -> new"),
            Returns::Scalar(ty) => write!(f, " -> {ty}"),
            Returns::Unsigned(ty) => write!(f, " -> unsigned {ty}"),
            Returns::Aggregate(aggregate) => write!(f, " -> {aggregate}"),
        }
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let params = self.params.iter().map(|param| match &param.passing {
            Passing::Scalar(ty) => ty.to_string(),
            Passing::Unsigned(ty) => format!("unsigned {ty}"),
            Passing::Aggregate(aggregate) => aggregate.to_string(),
            Passing::StaticChain => "chain".to_owned(),
        });
        write!(f, "({}){}", list(params), self.returns)
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "at {}:{}:{}", self.file, self.line, self.column)
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "source {}", quoted(self.name.as_bytes()))?;
        for file in &self.files {
            writeln!(f, "file {}", quoted(file.as_bytes()))?;
        }
        if self.changes_rounding {
            writeln!(f, "changes_rounding")?;
        }
        for index in 0..self.symbols.len() {
            print_declaration(self, SymbolId(index as u32), f)?;
        }
        for &symbol in &self.exported {
            writeln!(f, "export {}", symbol_text(self, symbol))?;
        }
        for global in &self.globals {
            print_global(self, global, f)?;
        }
        for function in &self.functions {
            write!(f, "\n{}", Printer::new(self, function).function())?;
        }
        for graph in &self.graphs {
            write!(f, "\n{}", Printer::new(self, &graph.function).graph(graph))?;
        }
        Ok(())
    }
}

fn print_declaration(module: &Module, id: SymbolId, f: &mut Formatter<'_>) -> fmt::Result {
    let symbol = module.symbol(id);
    write!(f, "declare {}{} ", flag(symbol.is_weak, "weak "), symbol_text(module, id))?;
    match symbol.kind {
        SymbolKind::Data => writeln!(f, "data"),
        SymbolKind::ThreadLocal => writeln!(f, "thread_local"),
        SymbolKind::Function(signature) => writeln!(f, "{}", module.signature(signature)),
    }
}

fn print_global(module: &Module, global: &Global, f: &mut Formatter<'_>) -> fmt::Result {
    let kind = if global.constant { "constant" } else { "global" };
    let name = symbol_text(module, global.symbol);
    writeln!(f, "\n{kind} {} {name} size {} align {} {{", global.linkage, global.size, global.align)?;
    for piece in &global.contents {
        match &piece.data {
            PieceData::Bytes { bytes, count } => writeln!(f, "  {}: {count} x {}", piece.offset, quoted(bytes))?,
            PieceData::Address { symbol, addend } => {
                writeln!(f, "  {}: {} {addend:+}", piece.offset, symbol_text(module, *symbol))?
            }
        }
    }
    writeln!(f, "}}")
}

pub(super) fn symbol_text(module: &Module, symbol: SymbolId) -> String {
    let name = module.symbol_name(symbol);
    let is_word = !name.is_empty() && name.bytes().all(is_word_byte);
    if is_word { format!("@{name}") } else { format!("@{}", quoted(name.as_bytes())) }
}

pub(super) fn quoted(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:02x}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

pub(super) fn flag(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}
