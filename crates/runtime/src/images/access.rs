//! Coindexed data that compiled code cannot reach by itself. It borrows a copy, and gives that back.

use std::cell::RefCell;
use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use abi::descriptor::{Addendum, HAS_ADDENDUM, Header, dimension_offset};
use abi::images::intent;
use abi::type_info::TypeInfo;
use smallvec::{SmallVec, smallvec};

use super::transport::{Blocks, LARGEST_TRANSFER};
use super::{Rank, world};
use crate::descriptor::Descriptor;
use crate::program::length_parameters;
use crate::program::stop::{fail, optional_c_string};
use crate::program::storage::{rflang2_allocate, rflang2_free};

crate::implements! { abi::images:
    CORRESPONDING = rflang2_prif_corresponding(_, _);
    GET = rflang2_prif_get(_, _, _, _, _);
    BORROW = rflang2_prif_borrow(_, _, _, _);
    BORROW_LISTED = rflang2_prif_borrow_listed(_, _, _, _, _, _);
    GIVE_BACK = rflang2_prif_give_back(_, _);
    WRITE_BACK = rflang2_prif_write_back(_);
    BEGIN_POSTPONING = rflang2_prif_begin_postponing();
    END_POSTPONING = rflang2_prif_end_postponing();
    TRANSLATE_ADDENDUM = rflang2_prif_translate_addendum(_, _);
}

/// Addresses below this come from a null one.
const FIRST_PAGES: usize = 64 << 10;
/// A datatype of MPI takes far more memory for each block than a list does.
const MOST_BLOCKS_AT_ONCE: usize = 1 << 16;

/// Null if `own` is in no coarray.
pub fn corresponding(rank: Rank, own: *mut u8) -> *mut u8 {
    let found = if rank == world().me { Some(own.addr()) } else { world().transport.corresponding(rank, own.addr()) };
    ptr::with_exposed_provenance_mut(found.unwrap_or(0))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_corresponding(image: i64, own: *mut u8) -> *mut u8 {
    corresponding(world().rank_of(image), own)
}

pub fn fail_for_lack_of_data(rank: Rank, place: Option<&CStr>) -> ! {
    fail(place, format_args!("the data on image {} is unallocated or disassociated, or is no coarray", rank + 1))
}

/// Data of an image, as stretches of equal length.
struct Remote {
    rank: Rank,
    starts: SmallVec<[usize; 2]>,
    length: usize,
    place: Option<&'static CStr>,
}

impl Remote {
    fn bytes(&self) -> usize {
        self.starts.len() * self.length
    }

    /// Has `copy` deal with some of the blocks at a time. It gets their offset among all.
    fn in_transfers(&self, copy: impl Fn(Blocks, usize) -> std::io::Result<()>) {
        if self.bytes() == 0 {
            return;
        } else if self.starts[0] < FIRST_PAGES {
            fail_for_lack_of_data(self.rank, self.place);
        }
        let mut offset = 0;
        let mut transfer = |blocks: Blocks| {
            if let Err(error) = copy(blocks, offset) {
                fail(self.place, format_args!("cannot reach the data on image {}: {error}", self.rank + 1));
            }
            offset += blocks.bytes();
        };
        match (LARGEST_TRANSFER / self.length).min(MOST_BLOCKS_AT_ONCE) {
            0 => {
                for (start, end) in self.starts.iter().map(|&start| (start, start + self.length)) {
                    let piece =
                        |start| transfer(Blocks { starts: &[start], length: LARGEST_TRANSFER.min(end - start) });
                    (start..end).step_by(LARGEST_TRANSFER).for_each(piece);
                }
            }
            count => self.starts.chunks(count).for_each(|starts| transfer(Blocks { starts, length: self.length })),
        }
    }

    /// # Safety
    /// The buffer has room for the data.
    unsafe fn get(&self, buffer: *mut u8) {
        // SAFETY: the caller's promise.
        self.in_transfers(|blocks, offset| unsafe { world().transport.get(self.rank, blocks, buffer.add(offset)) });
    }

    /// # Safety
    /// The buffer holds as many bytes.
    unsafe fn put(&self, buffer: *const u8) {
        // SAFETY: the caller's promise.
        self.in_transfers(|blocks, offset| unsafe { world().transport.put(self.rank, blocks, buffer.add(offset)) });
    }

    /// Other images may be writing the rest, even other parts of one element.
    fn put_changes(&self, new: &[u8], old: &[u8]) {
        let mut runs = std::collections::BTreeMap::<usize, (SmallVec<_>, Vec<u8>)>::new();
        for (&start, (new, old)) in self.starts.iter().zip(new.chunks(self.length).zip(old.chunks(self.length))) {
            let mut end = 0;
            while let Some(first) = (end..new.len()).find(|&at| new[at] != old[at]) {
                end = (first..new.len()).find(|&at| new[at] == old[at]).unwrap_or(new.len());
                let (starts, data) = runs.entry(end - first).or_default();
                starts.push(start + first);
                data.extend(&new[first..end]);
            }
        }
        for (length, (starts, data)) in runs {
            // SAFETY: the data has so many bytes.
            unsafe { Remote { starts, length, ..*self }.put(data.as_ptr()) };
        }
    }
}

/// It lies before the copy. For [`intent::UPDATE`], a second copy follows that.
#[repr(align(16))]
struct Loan {
    remote: Remote,
    intent: i32,
}

fn lend(remote: Remote, intent: i32) -> *mut u8 {
    let bytes = remote.bytes();
    let room = size_of::<Loan>() + if intent == intent::UPDATE { 2 * bytes } else { bytes };
    // SAFETY: the block has room for all that is put there.
    unsafe {
        let loan: *mut Loan = rflang2_allocate(room as i64, remote.place.map_or(ptr::null(), CStr::as_ptr)).cast();
        let copy: *mut u8 = loan.add(1).cast();
        if intent != intent::OVERWRITE {
            remote.get(copy);
        }
        if intent == intent::UPDATE {
            copy.copy_to_nonoverlapping(copy.add(bytes), bytes);
            UPDATABLE.with_borrow_mut(|all| all.push(copy));
        }
        loan.write(Loan { remote, intent });
        copy
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_get(
    image: i64,
    address: *const u8,
    buffer: *mut u8,
    bytes: usize,
    place: *const c_char,
) {
    let (rank, starts) = (world().rank_of(image), smallvec![address.expose_provenance()]);
    // SAFETY: here and below, `place` is a constant of the program, and a buffer has the size of the data.
    unsafe { Remote { rank, starts, length: bytes, place: optional_c_string(place) }.get(buffer) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_borrow(
    image: i64,
    section: *const Header,
    intent: i32,
    place: *const c_char,
) -> *mut u8 {
    // SAFETY: as above, and `section` is a whole descriptor.
    let (section, place) = unsafe { (Descriptor::new(section), optional_c_string(place)) };
    let (firsts, length) = section.stretches();
    let starts = firsts.elements().map(|start| start.expose_provenance()).take(section.size()).collect();
    lend(Remote { rank: world().rank_of(image), starts, length, place }, intent)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_borrow_listed(
    image: i64,
    list: *const usize,
    count: usize,
    bytes: usize,
    intent: i32,
    place: *const c_char,
) -> *mut u8 {
    // SAFETY: as above, and the list has so many addresses.
    let (starts, place) = unsafe { ((0..count).map(|index| *list.add(index)).collect(), optional_c_string(place)) };
    lend(Remote { rank: world().rank_of(image), starts, length: bytes, place }, intent)
}

/// # Safety
/// The copy was lent for [`intent::UPDATE`].
unsafe fn write_changes(copy: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe {
        let remote = &(*copy.cast::<Loan>().sub(1)).remote;
        let (new, old) = slice::from_raw_parts_mut(copy, 2 * remote.bytes()).split_at_mut(remote.bytes());
        if new != old {
            remote.put_changes(new, old);
            old.copy_from_slice(new);
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_write_back(address: *mut u8) {
    if let Some(copy) = UPDATABLE.with_borrow(|all| all.iter().copied().rfind(|&copy| copy == address)) {
        // SAFETY: it has not been given back.
        unsafe { write_changes(copy) };
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_give_back(copy: *mut u8, is_postponed: i32) {
    UPDATABLE.with_borrow_mut(|all| all.retain(|&other| other != copy));
    // SAFETY: it is what `lend` gave.
    postpone_if(is_postponed != 0, move || unsafe {
        let loan = copy.cast::<Loan>().sub(1);
        match (*loan).intent {
            intent::OVERWRITE => (*loan).remote.put(copy),
            intent::UPDATE => write_changes(copy),
            _ => {}
        }
        loan.drop_in_place();
        rflang2_free(loan.cast());
    });
}

type Postponed = Vec<Box<dyn FnOnce()>>;

thread_local! {
    /// The copies that this thread has borrowed for [`intent::UPDATE`], and still has.
    static UPDATABLE: RefCell<Vec<*mut u8>> = const { RefCell::new(Vec::new()) };
    /// For each statement of this thread that is postponing, the outermost first.
    static POSTPONED: RefCell<Vec<Postponed>> = const { RefCell::new(Vec::new()) };
}

pub fn postpone_if(is_postponed: bool, action: impl FnOnce() + 'static) {
    if !is_postponed {
        return action();
    }
    POSTPONED.with_borrow_mut(|all| all.last_mut().map(|innermost| innermost.push(Box::new(action))));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_begin_postponing() {
    POSTPONED.with_borrow_mut(|all| all.push(Vec::new()));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_end_postponing() {
    POSTPONED.with_borrow_mut(Vec::pop).into_iter().flatten().for_each(|action| action());
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_translate_addendum(image: i64, descriptor: &mut Header) {
    let rank = world().rank_of(image);
    if rank == world().me || descriptor.base_addr.is_null() || descriptor.flags & HAS_ADDENDUM == 0 {
        return;
    }
    // SAFETY: the addendum follows the dimensions, and names a table that this program has too, or none.
    unsafe {
        let addendum: &mut Addendum =
            &mut *ptr::from_mut(descriptor).byte_add(dimension_offset(descriptor.rank.into())).cast();
        if addendum.type_info.is_null() {
            return;
        }
        let Some(table) = world().objects.to_own(rank, addendum.type_info.addr()) else {
            fail(None, format_args!("image {} has data of a type that the program did not start with", rank + 1))
        };
        addendum.type_info = ptr::with_exposed_provenance::<TypeInfo>(table);
        let mut values = vec![0_i64; (*addendum.type_info).length_parameter_count];
        if !values.is_empty() {
            let (list, bytes) = (addendum.length_parameters.cast(), size_of_val(&values[..]));
            rflang2_prif_get(image, list, values.as_mut_ptr().cast(), bytes, ptr::null());
            addendum.length_parameters = length_parameters::keep(&values).as_ptr();
        }
    }
}
