//! The namelist groups of gfortran's code.
//!
//! It announces each object, and then its components as `a%b`, or as `a+b` in an extended type. The unit is named only after
//! that, so the announcements wait here until it is known which runtime wants them.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};

use abi::descriptor::{Dimension, Header, MAX_RANK, VERSION, attribute};
use abi::type_code::{Category, TypeCode};

use super::intercept;
use super::items::type_code;
use super::record::{self, Whole};
use crate::gfortran::descriptor::Full;
use crate::io::entry;
use crate::io::statement::Statement;
use crate::program::stop::fail;

/// The part of gfortran's descriptor that says what an element is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Element {
    size: usize,
    version: i32,
    rank: u8,
    category: u8,
    attribute: u16,
}

#[derive(Clone, Copy)]
enum Subject {
    Object {
        address: *mut u8,
        path: *const c_char,
        kind: i32,
        length: usize,
        element: Element,
    },
    /// The next one of the latest object, with its stride in elements.
    Dimension(Dimension),
    ObjectWithProcedure,
}

/// With the call that would make it to libgfortran.
type Announcement = (Subject, Box<dyn FnOnce()>);

thread_local! {
    /// No other statement runs between the first announcement and the transfer.
    static ANNOUNCEMENTS: RefCell<Vec<Announcement>> = const { RefCell::new(Vec::new()) };
}

fn announce(subject: Subject, theirs: impl FnOnce() + 'static) {
    ANNOUNCEMENTS.with_borrow_mut(|all| all.push((subject, Box::new(theirs))));
}

intercept!(
    rflang2_gfortran_st_set_nml_var for c"_gfortran_st_set_nml_var"
    (record: Whole, address: *mut u8, path: *const c_char, kind: i32, length: usize, element: Element) |theirs| {
        announce(Subject::Object { address, path, kind, length, element }, theirs)
    }
);

intercept!(
    rflang2_gfortran_st_set_nml_var_dim for c"_gfortran_st_set_nml_var_dim"
    (record: Whole, index: i32, stride: i64, lower_bound: i64, upper_bound: i64) |theirs| {
        let extent = (upper_bound - lower_bound + 1).max(0);
        announce(Subject::Dimension(Dimension { lower_bound, extent, stride }), theirs)
    }
);

intercept!(
    rflang2_gfortran_st_set_nml_dtio_var for c"_gfortran_st_set_nml_dtio_var"
    (
        record: Whole, address: *mut u8, path: *const c_char, kind: i32, length: usize, element: Element,
        procedure: *const c_void, table: *const c_void
    ) |theirs| { announce(Subject::ObjectWithProcedure, theirs) }
);

pub(super) fn pass_on() {
    ANNOUNCEMENTS.take().into_iter().for_each(|(_, theirs)| theirs());
}

pub(super) fn transfer(statement: &mut Statement, record: Whole) {
    let subjects: Vec<Subject> = ANNOUNCEMENTS.take().into_iter().map(|it| it.0).collect();
    let mut previous_depth = 0;
    for run in subjects.chunk_by(|_, next| matches!(next, Subject::Dimension(_))) {
        let Subject::Object { address, path, kind, length, element } = run[0] else {
            fail(
                None,
                "not yet implemented: a namelist with defined input or output in gfortran's code, on a shared unit",
            );
        };
        let is_text = element.category == abi::gfortran::category(Some(Category::Character));
        let header = Header {
            base_addr: address,
            elem_len: if is_text { length * kind as usize } else { element.size },
            version: VERSION,
            rank: element.rank,
            type_code: type_code(element.category, kind).unwrap_or(TypeCode::STRUCT).0,
            attribute: attribute::OTHER,
            flags: 0,
        };
        let mut descriptor = Full(header, [Dimension::default(); MAX_RANK]);
        for (to, from) in descriptor.1.iter_mut().zip(&run[1..]) {
            if let Subject::Dimension(from) = from {
                *to = Dimension { stride: from.stride * header.elem_len as i64, ..*from };
            }
        }
        // SAFETY: gfortran passes a C string.
        let path = unsafe { CStr::from_ptr(path) }.to_bytes_with_nul();
        let is_separator = |byte: &u8| b"%+".contains(byte);
        let (owner, name) = path.split_at(path.iter().rposition(is_separator).map_or(0, |separator| separator + 1));
        let depth = owner.iter().filter(|byte| is_separator(byte)).count() as u32;
        let is_parent = owner.ends_with(b"+") && depth > previous_depth;
        previous_depth = depth;
        let descriptor = std::ptr::from_ref(&descriptor).cast();
        // SAFETY: the name and the descriptor are copied, and gfortran's objects last as long as the statement.
        unsafe { entry::namelist_entry(statement, name.as_ptr().cast(), depth, is_parent.into(), descriptor) };
    }
    // SAFETY: the record has the name of its group.
    unsafe {
        let (text, length) = record.storage(record::GROUP_NAME);
        let name = CString::new(std::slice::from_raw_parts(text, length)).unwrap_or_default();
        entry::transfer_namelist(statement, name.as_ptr());
    }
}
