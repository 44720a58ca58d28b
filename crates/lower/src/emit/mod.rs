//! Emitting one function: control flow, cleanups, calls of the runtime, and arithmetic on values of the IR.
//!
//! This layer knows addresses and bytes, but nothing of what Fortran keeps there.

mod address;
mod arithmetic;
mod buffer;
mod cleanup;
mod control;
mod layer;
mod log;
mod overflow;
mod runtime;
mod segments;
mod storage;
mod trip_count;
mod unsigned;

use std::any::Any;
use std::ops::{Deref, DerefMut};

use ir::{Builder, Linkage, Op, Signature, SymbolKind, Value};
use source::Span;

pub(crate) use self::buffer::Buffer;
use self::cleanup::{Cleanups, Deferred};
pub(crate) use self::control::Control;
pub(crate) use self::layer::layer;
pub(crate) use self::log::Log;
pub(crate) use self::segments::Columns;
use self::segments::Segments;
pub(crate) use self::storage::Placement;
use crate::module::ModuleBuilder;

pub(crate) struct Emitter<'a> {
    builder: ModuleBuilder<'a>,
    pub b: Builder,
    /// The statement in hand is between the calls that begin and end the postponing of coindexed writes.
    pub is_postponing: bool,
    region: Region,
}

/// What starts afresh in a part of the function that is to become a function of its own.
#[derive(Default)]
pub(crate) struct Region {
    cleanups: Cleanups,
    /// Runs before the body. It grows as the body turns out to need things.
    preamble: ir::Block,
    /// The loops over elements that are open.
    segments: Vec<Segments>,
}

impl<'a> Emitter<'a> {
    /// Begins a function, at the place that the module has last been told of.
    pub fn new(mut builder: ModuleBuilder<'a>, name: &str, signature: Signature, linkage: Linkage) -> Emitter<'a> {
        let signature = builder.module.intern_signature(signature);
        let symbol = builder.module.declare(name, SymbolKind::Function(signature));
        let span = builder.span();
        builder.note_definition(symbol, span);
        let b = Builder::new(builder.module, symbol, signature, linkage);
        let mut emitter = Emitter { builder, b, is_postponing: false, region: Region::default() };
        emitter.locate(span);
        emitter.b.function.location = emitter.b.location;
        emitter
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(mut self, result: Option<Value>) -> ir::SymbolId {
        self.b.push(Op::Return(result));
        let mut function = self.b.finish();
        function.body.splice(0..0, self.region.preamble);
        let symbol = function.symbol;
        self.builder.module.functions.push(function);
        symbol
    }

    /// Makes `span` the place of the instructions and messages that follow.
    pub fn locate(&mut self, span: Span) {
        self.set_span(span);
        if let Some(location) = self.location_of(span) {
            self.b.location = location;
        }
    }

    /// Begins code that is to become a function of its own. The result is for [`Emitter::close_region`].
    pub fn open_region(&mut self) -> Region {
        self.b.open_block();
        std::mem::take(&mut self.region)
    }

    pub fn close_region(&mut self, outside: Region) -> ir::Block {
        let mut code = self.b.close_block();
        code.splice(0..0, std::mem::replace(&mut self.region, outside).preamble);
        code
    }

    /// Makes a function of `code`, which owns the slots from `first_slot` on, and gives the arguments for it.
    pub fn outline(
        &mut self,
        name: &str,
        code: ir::Block,
        first_slot: usize,
        index: Option<Value>,
    ) -> (ir::Function, Vec<Value>) {
        self.b.outline(self.builder.module, name, code, first_slot, index)
    }
}

impl<'a> Deref for Emitter<'a> {
    type Target = ModuleBuilder<'a>;

    fn deref(&self) -> &ModuleBuilder<'a> {
        &self.builder
    }
}

impl DerefMut for Emitter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl<'a> Control<'a> for Emitter<'a> {
    fn emitter(&mut self) -> &mut Emitter<'a> {
        self
    }

    fn run_cleanup(&mut self, action: &dyn Any) {
        let action: &Deferred = action.downcast_ref().expect("no layer unwinds the cleanups of a higher one");
        action(self);
    }
}
