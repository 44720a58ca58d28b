//! Which accesses Fortran guarantees not to overlap.

use ir::{Access, AliasSet};
use rustc_hash::FxHashMap;
use sema::intrinsic::Intrinsic;
use sema::tree::{Assignment, Attributes, Block, Construct, Expr, Name, Stmt, StmtKind, SymbolId, Type, Unit};

use super::Place;
use crate::{Lower, walk};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Descriptors,
    /// Data of one type that pointers may reach, or that MOVE_ALLOC may hand from one variable to another.
    Type(Type),
    Variable(SymbolId),
    CommonMember(Name, u64),
    /// The data of an allocatable component of what is in another set.
    Component(AliasSet, Name),
}

#[derive(Default)]
pub(crate) struct AliasSets {
    sets: FxHashMap<Key, AliasSet>,
    /// Every access to a real is volatile.
    pins_reals: bool,
    /// The data of an allocatable is reached by no other name.
    parts_allocatables: bool,
}

impl Place {
    /// In [`Place::access`], stands for the set of whatever intrinsic type is accessed in the end.
    pub const BY_TYPE: Access = Access { alias: AliasSet(u32::MAX), volatile: false, unaligned: false };
}

fn moves_allocations(unit: &Unit) -> bool {
    let is_move =
        |statement: &Stmt| matches!(&statement.kind, StmtKind::IntrinsicCall(call) if call.id == Intrinsic::MoveAlloc);
    walk::any_statement(&unit.body, &is_move) || unit.contains.iter().any(moves_allocations)
}

impl Lower<'_> {
    fn alias_set(&mut self, key: Key) -> AliasSet {
        if !self.options.optimize || (matches!(key, Key::Type(_)) && !self.options.strict_aliasing) {
            return AliasSet::ANY;
        }
        let sets = &mut self.frame.aliases.sets;
        let next = AliasSet(sets.len() as u32 + 1);
        *sets.entry(key).or_insert(next)
    }

    /// For a load or a store of a scalar of intrinsic type.
    pub fn access(&mut self, place: &Place) -> Access {
        let mut access = place.access;
        let ty = if let Type::Complex(kind) = place.ty.base { Type::Real(kind) } else { place.ty.base };
        if access.alias == Place::BY_TYPE.alias {
            access.alias = self.alias_set(Key::Type(ty));
        }
        access.volatile |= self.frame.aliases.pins_reals && matches!(ty, Type::Real(_));
        access
    }

    /// The optimiser knows nothing of rounding modes and exception flags. Where a procedure works with them, volatile
    /// operands and results keep each operation in its statement.
    pub fn note_floating_point_use(&mut self, body: &Block) {
        let is_sensitive = |statement: &Stmt| {
            matches!(&statement.kind, StmtKind::IntrinsicCall(call)
                if matches!(call.id, Intrinsic::IeeeGetFlag | Intrinsic::IeeeSetRoundingMode))
        };
        self.frame.aliases.pins_reals = self.options.optimize && walk::any_statement(body, &is_sensitive);
    }

    /// Must come before the first variable of a procedure. MOVE_ALLOC gives data a second name if the optimiser sees
    /// it. Many programs keep pointers to allocatables that lack TARGET, so a procedure that uses a pointer is spared.
    pub fn note_allocatable_use(&mut self, body: &Block) {
        let program = self.program;
        let is_pointer = |expr: &Expr| {
            expr.as_designator().is_some_and(|it| it.symbols().any(|id| program[id].has(Attributes::POINTER)))
        };
        let uses_pointer = |statement: &Stmt| match &statement.kind {
            StmtKind::Assignment(assignment) => match &**assignment {
                Assignment::Intrinsic { variable, value } => is_pointer(variable) || walk::any(value, is_pointer),
                _ => true,
            },
            StmtKind::Construct(_, construct) => match &**construct {
                Construct::Associate { associations, .. } => associations.iter().any(|(_, it)| is_pointer(it)),
                Construct::If { arms, .. } => arms.iter().any(|(condition, _)| walk::any(condition, is_pointer)),
                _ => false,
            },
            StmtKind::Io(statement) => statement.expressions().into_iter().any(|it| walk::any(it, is_pointer)),
            _ => false,
        };
        self.frame.aliases.parts_allocatables = self.options.optimize
            && self.options.strict_aliasing
            && !self.options.lto
            && !*self.moves_allocations.get_or_insert_with(|| program.units.iter().any(moves_allocations))
            && !walk::any_statement(body, &uses_pointer);
    }

    /// For the data of a pointer or allocatable component.
    pub fn component_access(&mut self, parent: Access, id: SymbolId) -> Access {
        let component = &self.program[id];
        if component.has(Attributes::POINTER) {
            return Place::BY_TYPE;
        }
        let alias = match parent.alias {
            // A temporary may hand its components on to any variable.
            AliasSet::ANY => AliasSet::ANY,
            set if set == Place::BY_TYPE.alias || !self.frame.aliases.parts_allocatables => Place::BY_TYPE.alias,
            set => self.alias_set(Key::Component(set, component.name.clone())),
        };
        Access { alias, volatile: parent.volatile, unaligned: false }
    }

    pub fn descriptor_access(&mut self) -> Access {
        Access { alias: self.alias_set(Key::Descriptors), ..Access::default() }
    }

    /// For the data of a variable. `is_private` says that no other name in this function reaches it, unless its
    /// attributes allow that.
    pub fn variable_access(&mut self, id: SymbolId, is_private: bool) -> Access {
        let symbol = &self.program[id];
        let volatile = symbol.has(Attributes::VOLATILE);
        let object = symbol.as_object().expect("a variable");
        let storage = object.storage.map(|(storage, offset)| (&self.program[storage], offset));
        let unaligned = storage.is_some_and(|(_, offset)| offset % self.layout(object.ty.base).align != 0);
        let is_redeclared = object.storage.is_some_and(|(storage, _)| self.redeclared_commons.contains(&storage));
        let mut shared = Attributes::TARGET | Attributes::POINTER | Attributes::ASYNCHRONOUS;
        if !self.frame.aliases.parts_allocatables {
            shared |= Attributes::ALLOCATABLE;
        }
        let alias = match storage {
            _ if object.cray_pointer.is_some() || is_redeclared || self.is_entry_result(id) => AliasSet::ANY,
            Some((storage, _)) if storage.has_equivalence || storage.common.is_none() => AliasSet::ANY,
            _ if symbol.attributes.intersects(shared) || !is_private => Place::BY_TYPE.alias,
            Some((storage, offset)) => {
                self.alias_set(Key::CommonMember(storage.common.clone().unwrap_or_default(), offset))
            }
            None => self.alias_set(Key::Variable(id)),
        };
        Access { alias, volatile, unaligned }
    }
}
