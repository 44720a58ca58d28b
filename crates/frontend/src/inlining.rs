//! Inlines the short procedures of a module into its users, by way of its module file.
//!
//! The object of such a module defines a mark, whose name has a checksum of those procedures. A user that takes one of
//! them refers to the mark, so it cannot be linked with any other version of the module.

use std::collections::{HashMap, HashSet};

use ir::{Definitions, Global, Inlining, Linkage, Op, Piece, PieceData, SymbolId, SymbolKind, Type, ValueDef};
use sema::{Analysis, Bodies, ModuleFile};

/// What a linker that misses it prints should say what to do.
fn mark_of(file: &ModuleFile) -> Option<String> {
    Some(format!("_QM{}.has_changed.recompile_its_users.{:016x}", file.stem, file.inlinable.as_ref()?.sum))
}

pub(crate) fn define_marks(module: &mut ir::Module, analysis: &Analysis) {
    for mark in analysis.module_files.iter().filter_map(mark_of) {
        let symbol = module.declare(&mark, SymbolKind::Data);
        module.globals.push(Global {
            symbol,
            linkage: Linkage::External,
            size: 1,
            align: 1,
            constant: true,
            contents: Vec::new(),
        });
    }
}

/// The bodies for a module file. `dialect` stands for all that must be the same where they are inlined.
pub(crate) fn export(definitions: &Definitions, file: &ModuleFile, dialect: &str) -> Option<Bodies> {
    let short = file.inlinable.as_ref()?.procedures.iter().map(|name| format!("_QM{}P{name}", file.stem));
    let names: Vec<String> = short.collect();
    let peers: HashSet<&str> = names.iter().map(String::as_str).collect();
    let excerpt =
        |name: &String| Some((name.clone(), definitions.excerpt(name, |other| peers.contains(other))?.to_string()));
    let procedures: Vec<_> = names.iter().filter_map(excerpt).collect();
    (!procedures.is_empty()).then_some(Bodies { dialect: dialect.to_owned(), mark: mark_of(file)?, procedures })
}

/// Sends each call of a procedure whose body is at hand to a copy in this module.
pub(crate) fn import(module: &mut ir::Module, analysis: &Analysis, dialect: &str) {
    let usable: Vec<_> = analysis.modules.bodies().filter(|it| it.dialect == dialect).collect();
    let offered = usable
        .iter()
        .flat_map(|bodies| bodies.procedures.iter().map(move |(name, text)| (&**name, (&**text, &*bodies.mark))));
    let mut importer = Importer { module, offered: offered.collect(), copies: HashMap::new() };
    // The copies are added as it goes, and may call others.
    let mut caller = 0;
    while caller < importer.module.functions.len() && !importer.offered.is_empty() {
        importer.redirect_calls(caller);
        caller += 1;
    }
}

struct Importer<'m> {
    module: &'m mut ir::Module,
    /// The text and the mark, by the procedure's symbol.
    offered: HashMap<&'m str, (&'m str, &'m str)>,
    copies: HashMap<SymbolId, Option<SymbolId>>,
}

impl Importer<'_> {
    fn redirect_calls(&mut self, caller: usize) {
        let mut body = std::mem::take(&mut self.module.functions[caller].body);
        let mut addresses = HashMap::new();
        ir::for_each_inst(&mut body, &mut |inst| {
            let Op::Call { callee, inlining: Inlining::Default | Inlining::Always, .. } = &mut inst.op else { return };
            let ValueDef::Symbol(original) = self.module.functions[caller].value(*callee).def else { return };
            if let Some(copy) = self.copy_of(original) {
                let function = &mut self.module.functions[caller];
                *callee =
                    *addresses.entry(copy).or_insert_with(|| function.add_value(Type::Ptr, ValueDef::Symbol(copy)));
            }
        });
        self.module.functions[caller].body = body;
    }

    fn copy_of(&mut self, original: SymbolId) -> Option<SymbolId> {
        if let Some(&known) = self.copies.get(&original) {
            return known;
        }
        let copy = self.new_copy(original);
        self.copies.insert(original, copy);
        copy
    }

    /// The call stays as it is if another build of the compiler wrote a text that this one cannot use.
    fn new_copy(&mut self, original: SymbolId) -> Option<SymbolId> {
        let (&name, &(text, mark)) = self.offered.get_key_value(self.module.symbol_name(original))?;
        let excerpt = ir::text::read(name, text).ok().filter(|excerpt| opt::verify(excerpt).is_ok())?;
        let copy = self.module.adopt(&excerpt, &format!("{name}.inlined"))?;
        self.refer_to(mark);
        Some(copy)
    }

    fn refer_to(&mut self, mark: &str) {
        if self.module.symbols.contains_key(mark) {
            return;
        }
        let contents = vec![Piece {
            offset: 0,
            data: PieceData::Address { symbol: self.module.declare(mark, SymbolKind::Data), addend: 0 },
        }];
        let symbol = self.module.declare(&format!("{mark}.user"), SymbolKind::Data);
        self.module.globals.push(Global {
            symbol,
            linkage: Linkage::External,
            size: 8,
            align: 8,
            constant: true,
            contents,
        });
        self.module.symbols[symbol.0 as usize].is_weak = true;
        self.module.retained.push(symbol);
    }
}
