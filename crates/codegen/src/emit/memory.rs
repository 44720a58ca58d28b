//! Stack storage, addresses, loads and stores.

use ir::Access;
use melior::ir::attribute::TypeAttribute;
use smallvec::{SmallVec, smallvec};

use super::Value;
use super::function::{Body, Lowered};
use super::vocabulary::Named;

impl<'c> Body<'c, '_> {
    /// Storage that lasts as long as the function runs.
    pub fn allocate(&self, size: u64, align: u64) -> Value<'c> {
        let b = &self.b;
        let words = self.b.words;
        let element = TypeAttribute::new(words.bytes_type(size.max(1))).into();
        let attributes = [("elem_type", element), ("alignment", words.i64(align))];
        b.after(&self.prologue, || b.compute("llvm.alloca", &[self.one], words.ptr, &attributes))
    }

    pub fn offset(&self, base: Value<'c>, index: Value<'c>, scale: u64) -> Value<'c> {
        let mut known = self.offset_properties.borrow_mut();
        self.b.offset(base, index, *known.entry(scale).or_insert_with(|| self.b.offset_properties(scale, true)))
    }

    pub fn size(&self, bytes: u64) -> Value<'c> {
        self.b.int(self.b.words.int_type(64), bytes.into())
    }

    pub fn field(&self, base: Value<'c>, offset: u64) -> Value<'c> {
        if offset == 0 { base } else { self.offset(base, self.size(offset), 1) }
    }

    fn access_attributes(&self, ty: ir::Type, access: Access) -> SmallVec<[Named<'c>; 5]> {
        let words = self.b.words;
        let mut attributes = smallvec![("alignment", words.i64(if access.unaligned { 1 } else { ty.align() }))];
        if access.volatile {
            attributes.extend([("volatile_", words.unit)]);
        }
        attributes.extend(self.alias_attributes.get(&access.alias).into_iter().flatten().copied());
        attributes.extend(self.access_groups.get().map(|groups| ("access_groups", groups)));
        attributes
    }

    pub fn load(&self, ty: ir::Type, address: Value<'c>, access: Access) -> Lowered<'c> {
        let attributes = self.access_attributes(ty, access);
        Lowered::build(ty, |part| {
            let address = self.field(address, part as u64 * ty.size() / 2);
            self.b.compute("llvm.load", &[address], self.b.words.ty(ty), &attributes)
        })
    }

    pub fn store(&self, ty: ir::Type, address: Value<'c>, value: Lowered<'c>, access: Access) {
        let attributes = self.access_attributes(ty, access);
        for (part, &value) in (0..).zip(value.parts()) {
            self.b.effect("llvm.store", &[value, self.field(address, part * ty.size() / 2)], &attributes);
        }
    }

    fn not_volatile(&self) -> [Named<'c>; 1] {
        [("isVolatile", self.b.words.integer(self.b.words.int_type(1), 0))]
    }

    pub fn copy(&self, to: Value<'c>, from: Value<'c>, bytes: Value<'c>, may_overlap: bool) {
        let name = if may_overlap { "llvm.intr.memmove" } else { "llvm.intr.memcpy" };
        self.b.effect(name, &[to, from, bytes], &self.not_volatile());
    }

    pub fn fill(&self, to: Value<'c>, byte: Value<'c>, bytes: Value<'c>) {
        self.b.effect("llvm.intr.memset", &[to, byte, bytes], &self.not_volatile());
    }
}
