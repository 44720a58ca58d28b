//! What is known to be in memory, and what has been computed, at a point of a walk through nested code.

use ir::{AliasSet, Type, Value};
use rustc_hash::FxHashMap;

use crate::edit::{Expression, Place, Storage};

/// The largest scalar.
const WIDEST: i64 = 32;

/// A value, with when and in which scope it was learnt.
#[derive(Clone, Copy)]
struct Fact {
    value: Value,
    time: u64,
    scope: usize,
}

struct Scope {
    id: usize,
    is_loop: bool,
}

#[derive(Default)]
pub(super) struct Contents {
    computed: FxHashMap<Expression, Fact>,
    /// By root and offset.
    cells: FxHashMap<(Value, i64), (Fact, Type, Storage)>,
    /// When each was last written.
    written: FxHashMap<Storage, u64>,
    any_set_written: u64,
    time: u64,
    open: Vec<Scope>,
    /// Whether what was learnt in each scope dominates this point.
    holds: Vec<bool>,
}

impl Contents {
    pub fn open_scope(&mut self, is_loop: bool) {
        self.open.push(Scope { id: self.holds.len(), is_loop });
        self.holds.push(true);
    }

    pub fn close_scope(&mut self) {
        self.holds[self.open.pop().expect("a scope is open").id] = false;
    }

    /// A label may be reached from anywhere within the innermost loop.
    pub fn pass_label(&mut self) {
        for scope in self.open.iter_mut().rev() {
            self.holds[scope.id] = false;
            scope.id = self.holds.len();
            self.holds.push(true);
            if scope.is_loop {
                break;
            }
        }
    }

    fn fact(&mut self, value: Value) -> Fact {
        self.time += 1;
        Fact { value, time: self.time, scope: self.open.last().expect("a scope is open").id }
    }

    pub fn computed(&self, expression: &Expression) -> Option<Value> {
        self.computed.get(expression).filter(|fact| self.holds[fact.scope]).map(|fact| fact.value)
    }

    pub fn note_computed(&mut self, expression: Expression, value: Value) {
        let fact = self.fact(value);
        self.computed.insert(expression, fact);
    }

    pub fn content(&self, place: &Place, ty: Type) -> Option<Value> {
        let &(fact, known_type, storage) = self.cells.get(&(place.root, place.offset?))?;
        let written = |storage| self.written.get(&storage).copied().unwrap_or(0);
        let last_write = match storage {
            Storage::Slot(_) => written(storage),
            Storage::Set(AliasSet::ANY) => self.any_set_written,
            Storage::Set(_) => written(storage).max(written(Storage::Set(AliasSet::ANY))),
        };
        let is_same = known_type == ty && storage == place.storage;
        (is_same && self.holds[fact.scope] && fact.time > last_write).then_some(fact.value)
    }

    pub fn note_content(&mut self, place: &Place, ty: Type, value: Value) {
        if let Some(offset) = place.offset {
            let fact = self.fact(value);
            self.cells.insert((place.root, offset), (fact, ty, place.storage));
        }
    }

    pub fn note_write(&mut self, place: &Place) {
        let (Storage::Slot(_), Some(offset)) = (place.storage, place.offset) else {
            return self.note_write_anywhere_in(place.storage);
        };
        for start in offset.saturating_sub(WIDEST - 1).max(0)..offset.saturating_add(place.size) {
            let key = (place.root, start);
            if self.cells.get(&key).is_some_and(|(_, ty, _)| start + ty.size() as i64 > offset) {
                self.cells.remove(&key);
            }
        }
    }

    pub fn note_write_anywhere_in(&mut self, storage: Storage) {
        self.time += 1;
        self.written.insert(storage, self.time);
        if let Storage::Set(_) = storage {
            self.any_set_written = self.time;
        }
    }
}
