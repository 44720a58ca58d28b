//! Defined input/output: calling the procedure, and finding the parent of a child statement (F2018 12.6.4.8).

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;

use abi::descriptor::{Addendum, Dimension, HAS_ADDENDUM, Header, VERSION, attribute};
use abi::type_code::{Category, TypeCode};

use super::error::{Error, Result};
use super::modes::Modes;
use super::transfer::{Destination, Transfer};

/// The `unit` argument when the parent statement uses an internal file.
pub const INTERNAL_UNIT: i32 = -2;

/// What a child statement inherits.
#[derive(Clone, Copy)]
pub struct Parent {
    pub destination: Destination,
    pub modes: Modes,
    pub is_input: bool,
    pub is_formatted: bool,
    outer: Option<NonNull<Parent>>,
}

thread_local! {
    static INNERMOST: Cell<Option<NonNull<Parent>>> = const { Cell::new(None) };
}

/// The innermost statement on this unit that is waiting for a defined input/output procedure.
#[inline]
pub fn parent_of(unit: i64) -> Option<Parent> {
    // SAFETY: each one lives in a frame of `call` that has not returned.
    let read = |parent: NonNull<Parent>| unsafe { parent.read() };
    std::iter::successors(INNERMOST.get().map(read), |parent| parent.outer.map(read))
        .find(|parent| i64::from(parent.destination.number()) == unit)
}

#[derive(Clone, Copy)]
pub struct Procedure {
    pub address: *const c_void,
    /// For a namelist object. It has a table if the procedure takes a polymorphic argument.
    pub dynamic_type: Addendum,
}

type Formatted = unsafe extern "C" fn(*mut u8, &i64, *const u8, &Header, &mut i64, *mut u8, usize, usize);
type Unformatted = unsafe extern "C" fn(*mut u8, &i64, &mut i64, *mut u8, usize);

#[repr(C)]
struct Described<T>(Header, T);

fn header(base_addr: *mut u8, elem_len: usize, rank: u8, TypeCode(type_code): TypeCode, flags: u8) -> Header {
    Header { base_addr, elem_len, version: VERSION, rank, type_code, attribute: attribute::OTHER, flags }
}

impl Procedure {
    pub fn call_on_element(self, transfer: &mut Transfer, element: *mut u8, bytes: usize) -> Result {
        let header = header(element, bytes, 0, TypeCode::STRUCT, HAS_ADDENDUM);
        let mut descriptor = Described(header, self.dynamic_type);
        let argument = if self.dynamic_type.type_info.is_null() { element } else { (&raw mut descriptor).cast() };
        self.call(transfer, argument, Some((b"NAMELIST", &[])))
    }

    /// `editing` is the `iotype` and `v_list` of a formatted transfer.
    pub fn call(self, transfer: &mut Transfer, argument: *mut u8, editing: Option<(&[u8], &[i32])>) -> Result {
        let (destination, is_input) = (transfer.destination, transfer.is_input);
        let outer = INNERMOST.get();
        let parent = Parent { destination, modes: transfer.modes, is_input, is_formatted: editing.is_some(), outer };
        // Little-endian storage lets the procedure take these as default integers of any size.
        let (unit, mut status) = (i64::from(destination.number()), 0i64);
        let mut message = [b' '; 256];
        INNERMOST.set(Some(NonNull::from(&parent)));
        match editing {
            Some((iotype, values)) => {
                let size = transfer.integer_kind;
                let mut storage: Vec<u8> = values
                    .iter()
                    .flat_map(|&value| i64::from(value).to_le_bytes().into_iter().take(size.into()))
                    .collect();
                let header =
                    header(storage.as_mut_ptr(), size.into(), 1, TypeCode::intrinsic(Category::Integer, size), 0);
                let list =
                    Described(header, Dimension { lower_bound: 1, extent: values.len() as i64, stride: size.into() });
                // SAFETY: the compiler has checked the procedure's characteristics. The header starts a descriptor.
                unsafe {
                    let procedure = std::mem::transmute::<*const c_void, Formatted>(self.address);
                    let (list, iomsg) = (&*(&raw const list).cast::<Header>(), message.as_mut_ptr());
                    procedure(argument, &unit, iotype.as_ptr(), list, &mut status, iomsg, iotype.len(), message.len());
                }
            }
            // SAFETY: as above.
            None => unsafe {
                let procedure = std::mem::transmute::<*const c_void, Unformatted>(self.address);
                procedure(argument, &unit, &mut status, message.as_mut_ptr(), message.len());
            },
        }
        INNERMOST.set(outer);
        match (status as i32, message.trim_ascii_end()) {
            (0, _) => Ok(()),
            (abi::io::IOSTAT_END, []) => Err(Error::end_of_file()),
            (abi::io::IOSTAT_EOR, []) => Err(Error::end_of_record()),
            (status, []) => Err(Error::new(status, format!("a defined input/output procedure gave IOSTAT={status}"))),
            (status, message) => Err(Error::new(status, String::from_utf8_lossy(message))),
        }
    }
}
