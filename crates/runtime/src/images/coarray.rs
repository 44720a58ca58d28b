//! The storage of coarrays.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ops::Range;
use std::ptr;
use std::sync::Mutex;

use abi::images::{COBOUNDS_SIZE, stat};
use abi::program::stat::OUT_OF_MEMORY;

use super::arena::Arena;
use super::meeting::{Purpose, meet, synchronize};
use super::teams::{self, Team};
use super::{fail, fail_at, locked, world};
use crate::program::storage::{rflang2_free, rflang2_try_allocate};
use crate::system::pages;

crate::implements! { abi::images:
    NOTE_STATIC_COARRAY = rflang2_prif_note_static_coarray(_, _);
    ALLOCATE_COARRAY = rflang2_prif_allocate_coarray(_, _, _, _, _);
    COPY_COARRAY = rflang2_prif_copy_coarray(_, _, _);
    HOLD_COARRAY = rflang2_prif_hold_coarray(_, _);
    BEGIN_DEALLOCATION = rflang2_prif_begin_deallocation(_);
    DEALLOCATE_COARRAY = rflang2_prif_deallocate_coarray(_);
}

/// No two coarrays share a cache line.
const ALIGNMENT: usize = 64;
const FIRST_PART: usize = 1 << 20;

static STATIC_COARRAYS: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_note_static_coarray(address: *mut u8, bytes: usize) {
    locked(&STATIC_COARRAYS).push(address.expose_provenance()..address.addr() + bytes);
}

/// The order is that of the program, since libraries lie differently in each process.
pub(super) fn static_coarrays() -> Vec<Range<usize>> {
    let objects = crate::system::loader::objects();
    let mut coarrays = std::mem::take(&mut *locked(&STATIC_COARRAYS));
    coarrays.retain(|it| !it.is_empty());
    coarrays.sort_by_key(|it| (objects.iter().position(|object| object.contains(&it.start)), it.start));
    coarrays
}

/// The pages that hold them, which hold other variables too.
pub(super) fn pages_of(static_coarrays: &[Range<usize>]) -> Vec<Range<usize>> {
    let size = pages::size();
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for coarray in static_coarrays {
        let pages = coarray.start / size * size..coarray.end.next_multiple_of(size);
        match ranges.last_mut().filter(|last| (last.start..=last.end).contains(&pages.start)) {
            Some(last) => last.end = last.end.max(pages.end),
            None => ranges.push(pages),
        }
    }
    ranges
}

struct Coarray {
    /// With the cobounds.
    block: Range<usize>,
    corank: usize,
    /// None for a copy that only this image has.
    team: Option<&'static Team>,
    holder: Option<Holder>,
}

/// An allocatable variable, whose handle starts with the address of its data.
#[derive(Clone, Copy)]
struct Holder {
    handle: *mut usize,
    deallocate: Deallocate,
}

type Deallocate = unsafe extern "C" fn(handle: *mut usize);

// SAFETY: the variable belongs to the image, and not to one of its threads.
unsafe impl Send for Holder {}

/// By the address of the data, which MOVE_ALLOC keeps.
static ALLOCATED: Mutex<BTreeMap<usize, Coarray>> = Mutex::new(BTreeMap::new());

/// The room for allocatable coarrays. It is exposed in parts that double in size, since a network may lock all of a
/// part in memory, and has a limit on their number.
struct Heap {
    arena: Arena,
    unexposed: Vec<Range<usize>>,
}

static HEAP: Mutex<Option<Heap>> = Mutex::new(None);

impl Heap {
    fn new(room: Range<usize>) -> Heap {
        let sizes =
            std::iter::successors(Some(FIRST_PART), |size| Some(2 * size)).take_while(|size| 2 * size <= room.len());
        let parts: Vec<_> = sizes.map(|size| room.start + size..room.start + 2 * size - pages::size()).collect();
        Heap { arena: Arena::new(parts.clone()), unexposed: parts }
    }

    fn take(&mut self, bytes: usize) -> Option<usize> {
        let start = self.arena.take(bytes)?;
        if let Some(part) = self.unexposed.extract_if(.., |part| part.contains(&start)).next()
            && !world().transport.expose(part.clone())
        {
            fail(format_args!("MPI cannot open {} bytes for coarrays to the other images", part.len()));
        }
        Some(start)
    }
}

/// Storage for data that follows its cobounds. Only the images of `team` have the like.
///
/// # Safety
/// There are so many cobounds.
unsafe fn allocate(bytes: i64, cobounds: *const u8, corank: usize, team: Option<&'static Team>) -> Option<*mut u8> {
    let before = (COBOUNDS_SIZE * corank).next_multiple_of(ALIGNMENT);
    // The address of the data lies within the block even if there is none.
    let size = before + usize::try_from(bytes).ok()?.max(1).next_multiple_of(ALIGNMENT);
    let room = world().transport.own_coarrays();
    let start = match team.is_some() && !room.is_empty() {
        true => locked(&HEAP).get_or_insert_with(|| Heap::new(room)).take(size)?,
        false => Some(rflang2_try_allocate(size as i64).expose_provenance()).filter(|&start| start != 0)?,
    };
    let data: *mut u8 = ptr::with_exposed_provenance_mut(start + before);
    // SAFETY: the caller's promise, and the block has room for them.
    unsafe { data.sub(COBOUNDS_SIZE * corank).copy_from(cobounds, COBOUNDS_SIZE * corank) };
    locked(&ALLOCATED).insert(data.addr(), Coarray { block: start..start + size, corank, team, holder: None });
    Some(data)
}

/// Each image takes as many bytes as any asks for, so that their heaps stay alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_allocate_coarray(
    bytes: i64,
    cobounds: *const u8,
    corank: usize,
    shape: i64,
    status: &mut i32,
) -> *mut u8 {
    let team = teams::current();
    let meeting = meet(team, Purpose::Allocation, [bytes, shape]);
    let [(least, most), shapes] = meeting.extremes;
    let mut data = ptr::null_mut();
    *status = match meeting.status {
        _ if !meeting.has_one_purpose => stat::MISMATCH,
        stat::STOPPED_IMAGE => stat::STOPPED_IMAGE,
        _ if least < 0 => OUT_OF_MEMORY,
        _ if shapes.0 != shapes.1 => stat::SHAPES_DIFFER,
        // SAFETY: compiled code passes so many cobounds.
        _ => unsafe { allocate(most, cobounds, corank, Some(team)) }
            .inspect(|&new| data = new)
            .map_or(OUT_OF_MEMORY, |_| 0),
    };
    data
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_copy_coarray(bytes: i64, original: *const u8, place: *const c_char) -> *mut u8 {
    let corank = locked(&ALLOCATED).get(&original.addr()).map_or(0, |coarray| coarray.corank);
    // SAFETY: the cobounds of the original lie before it, and `place` is a constant of the program.
    unsafe {
        let copy = allocate(bytes, original.sub(COBOUNDS_SIZE * corank), corank, None);
        copy.unwrap_or_else(|| fail_at(place, format_args!("not enough memory to allocate {bytes} bytes")))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_hold_coarray(handle: *mut usize, deallocate: *const ()) {
    // SAFETY: the first is a handle, and the second a function of one.
    let (address, deallocate) = unsafe { (*handle, std::mem::transmute::<*const (), Deallocate>(deallocate)) };
    if let Some(coarray) = locked(&ALLOCATED).get_mut(&address) {
        coarray.holder = Some(Holder { handle, deallocate });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_begin_deallocation(address: *const u8) -> i32 {
    let team = locked(&ALLOCATED).get(&address.addr()).and_then(|coarray| coarray.team);
    team.map_or(0, synchronize)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_deallocate_coarray(address: *mut u8) {
    // Only a program that breaks the rules gives a coarray storage in another way.
    let block = locked(&ALLOCATED).remove(&address.addr()).map_or(address.addr()..address.addr(), |it| it.block);
    // SAFETY: the program has done with it, and it goes back to where it came from.
    unsafe {
        match locked(&HEAP).as_mut().filter(|_| world().transport.own_coarrays().contains(&block.start)) {
            Some(heap) => heap.arena.give(block),
            None => rflang2_free(ptr::with_exposed_provenance_mut(block.start)),
        }
    }
}

/// Says whether there were any. Every image of the team has them in the same order.
pub(super) fn deallocate_all_of(team: &Team) -> bool {
    let is_its_own = |coarray: &Coarray| coarray.team.is_some_and(|it| it.id == team.id);
    let held =
        |(&address, coarray): (&usize, &Coarray)| Some((address, coarray.holder.filter(|_| is_its_own(coarray))?));
    let all: Vec<(usize, Holder)> = locked(&ALLOCATED).iter().filter_map(held).collect();
    for &(address, Holder { handle, deallocate }) in &all {
        // Deallocating another may have deallocated this one, and its variable with it.
        let is_left = locked(&ALLOCATED).contains_key(&address);
        // SAFETY: a variable lasts as long as it holds a coarray.
        unsafe {
            if is_left && *handle == address {
                deallocate(handle);
            }
        }
    }
    !all.is_empty()
}
