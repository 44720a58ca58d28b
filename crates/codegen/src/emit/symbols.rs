//! Declares each outside symbol when it is first used.

use ir::{Returns, Signature, SymbolId, SymbolKind};
use melior::ir::attribute::TypeAttribute;
use melior::ir::{Location, Region, Type};

use super::Unit;
use super::builder::Builder;
use super::vocabulary::Named;
use crate::convention::Class;

#[derive(Clone, Copy, PartialEq)]
pub enum Declared<'c> {
    Data,
    Function(Type<'c>),
}

const NO_MEMORY_EFFECTS: &str = "#llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, \
    errnoMem = none, targetMem0 = none, targetMem1 = none>";

impl<'c> Unit<'c, '_> {
    /// A builder for the body of the module.
    pub(super) fn top_level(&self) -> Builder<'c, '_> {
        Builder::new(self.words, self.body, Location::unknown(self.words.context), self.options.fast_math)
    }

    pub(super) fn note_definitions(&self, functions: &[&ir::Function]) {
        let globals = self.module.globals.iter().map(|global| (global.symbol, Declared::Data));
        let functions = functions.iter().map(|function| {
            (function.symbol, Declared::Function(self.prototype(self.module.signature(function.signature)).ty))
        });
        let all = globals.chain(functions).map(|(symbol, kind)| (self.module.symbol_name(symbol).to_owned(), kind));
        self.declared.borrow_mut().extend(all);
    }

    pub(super) fn is_thread_local(&self, symbol: SymbolId) -> bool {
        self.module.symbols[symbol.0 as usize].kind == SymbolKind::ThreadLocal
    }

    pub(super) fn declare(&self, name: &str, build: impl FnOnce() -> Declared<'c>) -> Declared<'c> {
        if let Some(&declared) = self.declared.borrow().get(name) {
            return declared;
        }
        let declared = build();
        self.declared.borrow_mut().insert(name.to_owned(), declared);
        declared
    }

    pub(super) fn declare_symbol(&self, symbol: SymbolId) -> Declared<'c> {
        let name = self.module.symbol_name(symbol);
        let linkage = || self.words.linkage_of_declaration(self.module.symbol(symbol));
        self.declare(name, || match self.module.symbol(symbol).kind {
            SymbolKind::Function(signature) => {
                self.declare_function(name, self.module.signature(signature), &[linkage()])
            }
            SymbolKind::Data | SymbolKind::ThreadLocal => {
                self.add_global(symbol, self.words.bytes_type(0), vec![linkage()], Region::new());
                Declared::Data
            }
        })
    }

    /// Declares a function of a library that only computes its result.
    pub(super) fn declare_pure(&self, name: &str, signature: &Signature) -> Declared<'c> {
        if let Some(index) = self.module.symbols.get_index_of(name) {
            return self.declare_symbol(SymbolId(index as u32));
        }
        self.declare(name, || {
            let convention = &self.prototype(signature).convention;
            let mut classes = convention.params.iter().chain(&convention.result);
            let mut attributes = vec![("will_return", self.words.unit)];
            if !classes.any(|class| matches!(class, Class::OnStack | Class::ByAddress)) {
                attributes.push(("memory_effects", self.words.spelled(NO_MEMORY_EFFECTS)));
            }
            self.declare_function(name, signature, &attributes)
        })
    }

    fn declare_function(&self, name: &str, signature: &Signature, extra: &[Named<'c>]) -> Declared<'c> {
        let prototype = self.prototype(signature);
        let mut attributes = prototype.attributes(self.words, &prototype.param_attributes);
        attributes.extend(extra);
        self.add_function(&self.top_level(), name, signature, attributes, Region::new());
        Declared::Function(prototype.ty)
    }

    pub(super) fn add_function(
        &self,
        builder: &Builder<'c, '_>,
        name: &str,
        signature: &Signature,
        mut attributes: Vec<Named<'c>>,
        body: Region<'c>,
    ) {
        attributes.push(("sym_name", self.words.string(name)));
        attributes.push(("function_type", TypeAttribute::new(self.prototype(signature).ty).into()));
        if signature.returns == Returns::Never {
            attributes
                .push(("passthrough", self.words.array(&["noreturn", "cold"].map(|word| self.words.string(word)))));
        }
        builder.finish(builder.start("llvm.func", &attributes).add_regions([body]));
    }

    pub(super) fn add_global(
        &self,
        symbol: SymbolId,
        ty: Type<'c>,
        mut attributes: Vec<Named<'c>>,
        contents: Region<'c>,
    ) {
        attributes.push(("sym_name", self.words.string(self.module.symbol_name(symbol))));
        attributes.extend(self.is_thread_local(symbol).then_some(("thread_local_", self.words.unit)));
        attributes.push(("global_type", TypeAttribute::new(ty).into()));
        let builder = self.top_level();
        builder.finish(builder.start("llvm.mlir.global", &attributes).add_regions([contents]));
    }
}
