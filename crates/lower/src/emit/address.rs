//! The addresses of static data and of constants.

use ir::{Linkage, Value};
use tree::layout::Layout;
use tree::{DerivedTypeId, SymbolId};

use super::Emitter;

impl Emitter<'_> {
    /// The address of a static variable, which is defined the first time if it belongs to this file.
    pub fn static_address(&mut self, id: SymbolId) -> Value {
        let (symbol, offset) = self.static_location(id);
        let base = self.b.symbol(symbol);
        self.b.field(base, offset)
    }

    /// Static storage for a local variable that is too large for the stack.
    pub fn spare_storage(&mut self, id: SymbolId, layout: Layout) -> Value {
        let name = self.variable_name(id);
        let symbol = self.zeroed_static(&name, Linkage::Internal, layout);
        self.b.symbol(symbol)
    }

    pub fn constant_bytes(&mut self, bytes: Vec<u8>, align: u64) -> Value {
        let symbol = self.bytes_symbol(bytes, align);
        self.b.symbol(symbol)
    }

    /// Read-only zeros, enough to stand for any descriptor or scalar that is not there.
    pub fn zeros(&mut self) -> Value {
        self.zeros_of_size(abi::descriptor::size_with_addendum(abi::descriptor::MAX_RANK) as u64)
    }

    pub fn zeros_of_size(&mut self, size: u64) -> Value {
        let symbol = self.constant_global(Vec::new(), size, 16);
        self.b.symbol(symbol)
    }

    /// A descriptor that may be read even if its argument is absent.
    pub fn or_zeros(&mut self, descriptor: Value, presence: Option<Value>) -> Value {
        let Some(presence) = presence else { return descriptor };
        let nothing = self.zeros();
        self.b.select(presence, descriptor, nothing)
    }

    /// The address of the table, which is the identity of the type.
    pub fn type_table(&mut self, id: DerivedTypeId) -> Value {
        let symbol = self.table_symbol(id);
        self.b.symbol(symbol)
    }
}
