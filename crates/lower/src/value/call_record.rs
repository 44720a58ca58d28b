//! What a checked caller and a checked callee tell each other beside the arguments, so that the calling convention stays
//! as it is and either may be unchecked.

use std::mem::offset_of;

use abi::calls::{self, PENDING_CALL, Profile, Record};
use abi::check;
use abi::descriptor::ASSUMED_SIZE_EXTENT;
use ir::{Comparison, Linkage, Type, Value};
use tree::layout::Layout;

use super::Values;
use crate::emit::Control;
use crate::memory::Place;

const WORD: Layout = Layout { size: 8, align: 8 };
/// For [`Watch::end`](crate::memory::Watch::end) where it is not known.
const FAR_AWAY: i64 = i64::MAX / 2;

/// As in [`calls::Detail`], but the room is the number of bytes itself, and the other a `Bool`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    pub room: Option<Value>,
    pub is_read_only: Option<Value>,
}

/// What the checks need to know of one call.
#[derive(Default)]
pub(crate) struct Notes {
    /// The callee is in this file, so it is checked too.
    pub is_checked: bool,
    pub profile: Option<Profile>,
    /// For each argument, or for none.
    pub details: Vec<Detail>,
    /// The variables that the callee may define.
    pub definable: Vec<Place>,
    /// The addresses of those that are coindexed.
    pub coindexed: Vec<Value>,
}

/// What a callee has been told. It is all zeros if it has been told nothing.
#[derive(Clone, Copy)]
pub(crate) struct Received {
    record: Value,
}

fn detail_offset(position: usize) -> usize {
    size_of::<Record>() + position * size_of::<calls::Detail>()
}

impl Values<'_> {
    fn keeps_records(&self) -> bool {
        self.options.checks.undefined || self.options.checks.calls
    }

    fn pending_call(&mut self) -> Value {
        let symbol = self.zeroed_static(PENDING_CALL, Linkage::LinkOnce, WORD);
        self.module.symbols[symbol.0 as usize].kind = ir::SymbolKind::ThreadLocal;
        self.b.symbol(symbol)
    }

    fn store_in(&mut self, record: Value, offset: usize, value: Value) {
        let field = self.b.field(record, offset as u64);
        self.b.store(field, value);
    }

    fn load_from(&mut self, record: Value, offset: usize, ty: Type) -> Value {
        let field = self.b.field(record, offset as u64);
        self.b.load(ty, field)
    }

    /// A library may have its own copy of the runtime, which watches other storage.
    fn receipt(&mut self) -> Value {
        self.runtime_address(&check::NOTE_UNCHECKED)
    }

    /// Has `call` call the function at `callee`, with a record.
    pub fn with_record<T>(&mut self, callee: Value, notes: &Notes, call: impl FnOnce(&mut Self) -> T) -> T {
        let has_details = notes.details.iter().any(|it| it.room.or(it.is_read_only).is_some());
        let needs_receipt = self.options.checks.undefined && !notes.is_checked;
        if !needs_receipt && !has_details && notes.profile.is_none() {
            return call(self);
        }
        let details = if has_details { &notes.details[..] } else { &[] };
        let record = self.b.slot(detail_offset(details.len()) as u64, 8);
        let (null, place, count) = (self.b.null(), self.source_place(), self.b.i64(details.len() as i64));
        self.store_in(record, offset_of!(Record, callee), callee);
        self.store_in(record, offset_of!(Record, receipt), null);
        self.store_in(record, offset_of!(Record, place), place);
        self.store_in(record, offset_of!(Record, detail_count), count);
        let profile = notes.profile.as_ref().map_or(null, |profile| self.c_string(&profile.to_string()));
        self.store_in(record, offset_of!(Record, profile), profile);
        if notes.profile.is_some() {
            let name = format!("_QQagreed.{}", self.module.symbols.len());
            let agreed = self.zeroed_static(&name, Linkage::Internal, WORD);
            let agreed = self.b.symbol(agreed);
            self.store_in(record, offset_of!(Record, agreed), agreed);
        }
        for (position, detail) in details.iter().enumerate() {
            let zero = self.b.i64(0);
            let room = detail.room.map_or(zero, |room| self.b.add_int(room, 1));
            let is_read_only = detail.is_read_only.map_or(zero, |it| self.b.convert(Type::I64, it));
            self.store_in(record, detail_offset(position) + offset_of!(calls::Detail, room), room);
            self.store_in(record, detail_offset(position) + offset_of!(calls::Detail, is_read_only), is_read_only);
        }
        let pending = self.pending_call();
        self.b.store(pending, record);
        let result = call(self);
        self.b.store(pending, null);
        if needs_receipt {
            let (receipt, own) = (self.load_from(record, offset_of!(Record, receipt), Type::Ptr), self.receipt());
            let is_unchecked = self.b.compare(Comparison::Ne, receipt, own);
            self.if_then(is_unchecked, |lower| {
                lower.runtime(&check::NOTE_UNCHECKED, &[]);
                notes.definable.iter().for_each(|it| lower.if_nonzero(it.address, |lower| lower.take_as_defined(it)));
            });
        }
        result
    }

    /// Comes first in a function with this many dummy arguments. It takes the record of the call, if there is one.
    pub fn receive_record(&mut self, profile: Option<Profile>, count: usize) -> Option<Received> {
        if !self.keeps_records() {
            return None;
        }
        let (pending, nothing) = (self.pending_call(), self.zeros_of_size(detail_offset(count) as u64));
        let record = self.b.load(Type::Ptr, pending);
        let own = self.b.function.symbol;
        let (exists, own) = (self.b.is_nonzero(record), self.b.symbol(own));
        let record = self.b.select(exists, record, nothing);
        let callee = self.load_from(record, offset_of!(Record, callee), Type::Ptr);
        let is_own = self.b.compare(Comparison::Eq, callee, own);
        self.if_then(is_own, |lower| {
            let null = lower.b.null();
            lower.b.store(pending, null);
            if lower.options.checks.undefined {
                let receipt = lower.receipt();
                lower.store_in(record, offset_of!(Record, receipt), receipt);
            }
            profile.inspect(|profile| lower.compare_profiles(record, profile));
        });
        if self.options.checks.undefined {
            let is_foreign = self.b.not(is_own);
            let is_called_back = self.b.and(exists, is_foreign);
            self.if_then(is_called_back, |lower| _ = lower.runtime(&check::NOTE_UNCHECKED, &[]));
        }
        let given = self.load_from(record, offset_of!(Record, detail_count), Type::I64);
        let has_details = self.b.compare_int(Comparison::Eq, given, count as i128);
        let has_details = self.b.and(is_own, has_details);
        self.options.checks.calls.then(|| Received { record: self.b.select(has_details, record, nothing) })
    }

    fn compare_profiles(&mut self, record: Value, definition: &Profile) {
        let reference = self.load_from(record, offset_of!(Record, profile), Type::Ptr);
        self.if_nonzero(reference, |lower| {
            // Threads may share the reference.
            let (agreed, definition) = (
                lower.load_from(record, offset_of!(Record, agreed), Type::Ptr),
                lower.c_string(&definition.to_string()),
            );
            let own = lower.b.bitcast(Type::I64, definition);
            let last = lower.b.atomic(ir::AtomicOp::Load, Type::I64, vec![agreed], false);
            let is_new = lower.b.compare(Comparison::Ne, last, own);
            lower.if_then(is_new, |lower| {
                let place = lower.load_from(record, offset_of!(Record, place), Type::Ptr);
                lower.runtime(&check::COMPARE_CALL, &[place, reference, definition]);
                lower.b.atomic(ir::AtomicOp::Exchange, Type::I64, vec![agreed, own], false);
            });
        });
    }

    pub fn is_given_read_only(&mut self, received: Received, position: usize) -> Value {
        let offset = detail_offset(position) + offset_of!(calls::Detail, is_read_only);
        let flag = self.load_from(received.record, offset, Type::I64);
        self.b.is_nonzero(flag)
    }

    /// For a dummy array of explicit shape or assumed size, which `subject` names.
    pub fn take_room(&mut self, received: Received, position: usize, array: &mut Place, subject: &str) {
        let room =
            self.load_from(received.record, detail_offset(position) + offset_of!(calls::Detail, room), Type::I64);
        let (is_told, is_present) = (self.b.compare_int(Comparison::Gt, room, 0), self.b.is_nonzero(array.address));
        let (is_known, room) = (self.b.and(is_told, is_present), self.b.add_int(room, -1));
        if self.is_assumed_size(array) {
            let (start, far_away) = (self.b.bitcast(Type::I64, array.address), self.b.i64(FAR_AWAY));
            let end = self.b.add(start, room);
            array.watch.end = Some(self.b.select(is_known, end, far_away));
            return;
        }
        let needed = self.byte_count(array);
        let is_larger = self.b.compare(Comparison::Gt, needed, room);
        let is_wrong = self.b.and(is_known, is_larger);
        self.if_then(is_wrong, |lower| {
            let (count, size) = (lower.element_count(array), lower.element_size(&array.ty));
            let place = lower.load_from(received.record, offset_of!(Record, place), Type::Ptr);
            let message = lower.c_string(&format!("{subject} has {{}} elements, but is given only {{}}"));
            let args = [place, message, count, lower.b.div(room, size), lower.b.i64(0)];
            lower.runtime(&check::FAILED, &args);
        });
    }

    pub fn is_assumed_size(&self, array: &Place) -> bool {
        array.dims.last().is_some_and(|last| self.b.as_int(last.extent) == Some(ASSUMED_SIZE_EXTENT.into()))
    }

    /// For [`Watch::end`](crate::memory::Watch::end) of the elements of an array.
    pub fn end_of(&mut self, array: &Place) -> Value {
        let far_away = self.b.i64(FAR_AWAY);
        if self.is_assumed_size(array) {
            return array.watch.end.unwrap_or(far_away);
        }
        let (start, bytes) = (self.b.bitcast(Type::I64, array.address), self.byte_count(array));
        let (end, is_contiguous) = (self.b.add(start, bytes), self.is_contiguous(array));
        self.b.select(is_contiguous, end, far_away)
    }

    /// The bytes that an actual argument offers to a dummy array.
    pub fn room_in(&mut self, actual: &Place) -> Option<Value> {
        let is_open = actual.dims.is_empty() || self.is_assumed_size(actual);
        match actual.watch.end.filter(|_| is_open) {
            Some(end) => {
                let start = self.b.bitcast(Type::I64, actual.address);
                let room = self.b.sub(end, start);
                Some(self.at_least_zero(room))
            }
            None if actual.assumed_rank.is_some() || self.is_assumed_size(actual) => None,
            None => Some(self.byte_count(actual)),
        }
    }
}
