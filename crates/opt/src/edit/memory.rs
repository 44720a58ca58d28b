//! Where an address leads, without regard to subscripts.

use ir::{Access, AliasSet, Inst, Op, Type, Value, ValueDef};

use super::Editor;

/// Accesses to different storage never overlap, unless one is `Set(AliasSet::ANY)` and the other a `Set`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    /// A slot whose address goes nowhere but into loads and stores.
    Slot(Value),
    Set(AliasSet),
}

/// Who provides the memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Procedure,
    /// A module, a common block or a saved variable.
    Program,
    Caller,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The address from which it is computed by offsets alone.
    pub root: Value,
    /// The bytes from there, if they are constant.
    pub offset: Option<i64>,
    pub storage: Storage,
    pub alias: AliasSet,
    pub size: i64,
}

impl Editor<'_> {
    /// With the size of one byte.
    pub fn place(&self, address: Value, access: Access) -> Place {
        let mut root = address;
        let mut offset = Some(0i64);
        loop {
            match self.definition(root) {
                Some(&Op::Offset { base, index, scale }) => {
                    let bytes = self.as_i64(index).and_then(|index| index.checked_mul(scale as i64));
                    offset = offset.zip(bytes).and_then(|(offset, bytes)| offset.checked_add(bytes));
                    root = base;
                }
                Some(&Op::Element { base, .. }) => (root, offset) = (base, None),
                _ => break,
            }
        }
        let is_confined = self.slots.usage(&self.b.function, root).is_some_and(|usage| !usage.escapes);
        Place {
            root,
            offset,
            storage: if is_confined { Storage::Slot(root) } else { Storage::Set(access.alias) },
            alias: access.alias,
            size: 1,
        }
    }

    /// The address of a load or a store, what it reaches, and the type of the data.
    pub fn accessed(&self, inst: &Inst) -> Option<(Value, Place, Type)> {
        let (address, access, data) = match inst.op {
            Op::Load { address, access } => (address, access, inst.result?),
            Op::Store { address, value, access } => (address, access, value),
            _ => return None,
        };
        let ty = self.b.ty(data);
        Some((address, Place { size: ty.size() as i64, ..self.place(address, access) }, ty))
    }

    pub fn may_overlap(&self, one: &Place, other: &Place) -> bool {
        let shares_storage = match (one.storage, other.storage) {
            (Storage::Set(AliasSet::ANY), Storage::Set(_)) | (Storage::Set(_), Storage::Set(AliasSet::ANY)) => true,
            (one, other) => one == other,
        };
        if !shares_storage {
            return false;
        }
        if one.root == other.root {
            let Some((at, other_at)) = one.offset.zip(other.offset) else { return true };
            return at < other_at.saturating_add(other.size) && other_at < at.saturating_add(one.size);
        }
        match (self.b.function.value(one.root).def, self.b.function.value(other.root).def) {
            (ValueDef::Symbol(one), ValueDef::Symbol(other)) => one == other,
            (ValueDef::Slot(one), ValueDef::Slot(other)) => one == other,
            (ValueDef::Slot(_), ValueDef::Symbol(_)) | (ValueDef::Symbol(_), ValueDef::Slot(_)) => false,
            _ => true,
        }
    }

    /// The data of an allocatable belongs to whoever has its descriptor.
    pub fn owner(&self, mut root: Value) -> Owner {
        loop {
            return match (self.b.function.value(root).def, self.definition(root)) {
                (ValueDef::Slot(_), _) => Owner::Procedure,
                (ValueDef::Symbol(_), _) => Owner::Program,
                (_, Some(&Op::Load { address, access })) => {
                    root = self.place(address, access).root;
                    continue;
                }
                // Storage that a call has allocated.
                (ValueDef::Result, None) => Owner::Procedure,
                _ => Owner::Caller,
            };
        }
    }

    /// Whether the instruction is a store that only a debugger can see.
    pub fn is_for_debugger(&self, inst: &Inst) -> bool {
        let Op::Store { address, access, .. } = inst.op else { return false };
        let usage = self.slots.usage(&self.b.function, self.place(address, access).root);
        usage.is_some_and(|usage| !usage.escapes && usage.loads == 0)
    }
}
