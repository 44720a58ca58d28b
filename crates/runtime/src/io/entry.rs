//! What the entry points for statements do. Each relies on compiled code for the addresses it is given, which stay valid
//! until the statement ends.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;

use abi::descriptor::{Addendum, Header, ReceivedText};
use abi::io::Specifier;
use abi::type_code::{Category, TypeCode};
use abi::type_info::TypeInfo;

use super::defined::Procedure;
use super::external::byte_order;
use super::internal::InternalFile;
use super::item::Item;
use super::namelist;
use super::specifiers::Value;
use super::statement::Statement;
use super::transfer::Transfer;
use crate::descriptor::Descriptor;
use crate::program::stop::optional_c_string;
use crate::received::Receiver;

thread_local! {
    /// The storage of the last statement, for the next.
    static SPARE: Cell<Option<Box<MaybeUninit<Statement>>>> = const { Cell::new(None) };
}

/// # Safety
/// As for [`Item::new`].
#[inline]
pub unsafe fn text_item(text: *mut u8, length: usize) -> Item {
    // SAFETY: the caller's promise.
    unsafe { Item::new(text, TypeCode::intrinsic(Category::Character, 1), length) }
}

/// # Safety
/// The array has intrinsic type, and the item is used only if it has elements.
unsafe fn first_element(array: Descriptor<'_>) -> Item {
    // SAFETY: the caller's promise.
    unsafe { Item::new(array.base(), TypeCode(array.header.type_code), array.element_bytes()) }
}

/// Does what only a Fortran main program may do to the process. `convert` is the value of `-fconvert=`, or null.
pub unsafe extern "C" fn start_program(convert: *const c_char) {
    // SAFETY: it is null or a constant of the program.
    if let Some(convert) = unsafe { optional_c_string(convert) } {
        byte_order::set_program_default(convert);
    }
    crate::system::streams::reserve_standard_streams();
    crate::program::signal::install_handlers();
}

pub unsafe extern "C" fn begin(
    flags: i32,
    unit: i64,
    format: *const u8,
    format_length: usize,
    place: *const c_char,
) -> *mut Statement {
    let storage = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_else(Box::new_uninit);
    // SAFETY: see the module.
    unsafe {
        let format = (!format.is_null()).then(|| std::slice::from_raw_parts(format, format_length));
        Box::into_raw(Box::write(storage, Statement::new(flags, unit, format, place)))
    }
}

pub unsafe extern "C" fn begin_internal(
    flags: i32,
    text: *mut u8,
    length: usize,
    format: *const u8,
    format_length: usize,
    place: *const c_char,
) -> *mut Statement {
    // SAFETY: see the module.
    unsafe {
        let statement = begin(flags, 0, format, format_length, place);
        (*statement).internal = Some(InternalFile::scalar(text_item(text, length)));
        statement
    }
}

pub unsafe extern "C" fn begin_internal_described(
    flags: i32,
    descriptor: *const Header,
    format: *const u8,
    format_length: usize,
    place: *const c_char,
) -> *mut Statement {
    // SAFETY: see the module.
    unsafe {
        let statement = begin(flags, 0, format, format_length, place);
        let array = Descriptor::new(descriptor);
        (*statement).internal = Some(InternalFile::array(first_element(array), array));
        statement
    }
}

pub unsafe extern "C" fn end(statement: *mut Statement) -> i32 {
    // SAFETY: `begin` made it, and this is its last use.
    unsafe {
        let iostat = (*statement).end();
        statement.drop_in_place();
        let storage = Box::from_raw(statement.cast());
        // A thread that is ending just frees it.
        let _ = SPARE.try_with(|spare| spare.set(Some(storage)));
        iostat
    }
}

pub unsafe extern "C" fn specify_text(statement: &mut Statement, specifier: u32, text: *mut u8, length: usize) {
    // SAFETY: see the module.
    statement.specifiers.add(Specifier::ALL[specifier as usize], Value::Storage(unsafe { text_item(text, length) }));
}

pub extern "C" fn specify_integer(statement: &mut Statement, specifier: u32, value: i64) {
    statement.specifiers.add(Specifier::ALL[specifier as usize], Value::Integer(value));
}

pub unsafe extern "C" fn specify_variable(statement: &mut Statement, specifier: u32, variable: *mut u8, bytes: usize) {
    // SAFETY: see the module. The specifier decides whether the bytes hold a number or characters.
    unsafe { specify_text(statement, specifier, variable, bytes) }
}

pub unsafe extern "C" fn specify_receivers(
    statement: &mut Statement,
    record: *mut ReceivedText,
    message: *mut ReceivedText,
) {
    // SAFETY: see the module.
    let [record, message] = [record, message].map(|slot| unsafe { Receiver::new(slot) });
    statement.message = message;
    if let (Some(file), Some(receiver)) = (&mut statement.internal, record) {
        file.write_to(receiver);
    }
}

pub extern "C" fn has_failed(statement: &Statement) -> i32 {
    statement.has_failed().into()
}

pub unsafe extern "C" fn transfer(statement: &mut Statement, item: *mut u8, type_code: i32, bytes: usize) {
    // SAFETY: see the module.
    unsafe { transfer_block(statement, item, type_code, bytes, 1) }
}

pub unsafe extern "C" fn transfer_block(
    statement: &mut Statement,
    first: *mut u8,
    type_code: i32,
    bytes: usize,
    count: i64,
) {
    // SAFETY: see the module.
    unsafe { statement.items(Item::new(first, TypeCode(type_code as i8), bytes), count.max(0) as usize) }
}

pub unsafe extern "C" fn transfer_described(statement: &mut Statement, descriptor: *const Header) {
    // SAFETY: see the module.
    unsafe {
        let array = Descriptor::new(descriptor);
        let first = first_element(array);
        if array.is_contiguous() {
            return statement.items(first, array.size());
        }
        match array.dimensions {
            [column, dimensions @ ..] if column.stride == first.bytes as i64 && column.extent > 1 => {
                for address in (Descriptor { dimensions, ..array }).elements() {
                    statement.items(first.at(address), column.extent as usize);
                }
            }
            _ if first.bytes == 4 => transfer_gathered::<4>(statement, first, array),
            _ if first.bytes == 8 => transfer_gathered::<8>(statement, first, array),
            _ => array.elements().for_each(|address| statement.items(first.at(address), 1)),
        }
    }
}

/// Transfers scattered elements of `N` bytes in blocks. Input starts from their values, which a null value keeps.
///
/// # Safety
/// As for [`Item::new`], for each element.
unsafe fn transfer_gathered<const N: usize>(statement: &mut Statement, first: Item, array: Descriptor<'_>) {
    let mut block = [[0u8; N]; 128];
    let (mut from, mut to) = (array.elements(), array.elements());
    while from.len() > 0 {
        let count = from.len().min(block.len());
        // SAFETY: the caller's promise.
        unsafe {
            block[..count].iter_mut().zip(&mut from).for_each(|(value, address)| *value = *address.cast());
            statement.items(first.at(block.as_mut_ptr().cast()), count);
            if statement.is_input() {
                block[..count].iter().zip(&mut to).for_each(|(value, address)| *address.cast() = *value);
            }
        }
    }
}

fn output<T>(statement: &mut Statement, mut value: T, category: Category) {
    // SAFETY: the item is used up before `value` goes.
    unsafe { statement.items(Item::of(&mut value, category, size_of::<T>() as u8), 1) }
}

pub extern "C" fn output_integer(statement: &mut Statement, value: i64, kind: i32) {
    match kind {
        1 => output(statement, value as i8, Category::Integer),
        2 => output(statement, value as i16, Category::Integer),
        4 => output(statement, value as i32, Category::Integer),
        _ => output(statement, value, Category::Integer),
    }
}

pub extern "C" fn output_real4(statement: &mut Statement, value: f32) {
    output(statement, value, Category::Real);
}

pub extern "C" fn output_real8(statement: &mut Statement, value: f64) {
    output(statement, value, Category::Real);
}

pub unsafe extern "C" fn output_text(statement: &mut Statement, text: *mut u8, length: usize) {
    // SAFETY: see the module.
    unsafe { statement.items(text_item(text, length), 1) }
}

pub unsafe extern "C" fn replace_format(
    statement: &mut Statement,
    text: *const u8,
    length: usize,
    values: *const i64,
    count: usize,
) {
    // SAFETY: the compiler passes the lengths of both.
    let (text, values) =
        unsafe { (std::slice::from_raw_parts(text, length), std::slice::from_raw_parts(values, count)) };
    statement.with_transfer(|transfer| transfer.replace_format(text, values));
}

pub extern "C" fn wants_defined(statement: &mut Statement) -> i32 {
    statement.with_transfer(Transfer::wants_defined).unwrap_or(true).into()
}

pub unsafe extern "C" fn transfer_defined(statement: &mut Statement, address: *const c_void, argument: *mut u8) {
    let dynamic_type = Addendum { type_info: std::ptr::null(), length_parameters: std::ptr::null() };
    statement.with_transfer(|transfer| transfer.defined(Procedure { address, dynamic_type }, argument));
}

pub unsafe extern "C" fn namelist_entry(
    statement: &mut Statement,
    name: *const c_char,
    depth: u32,
    is_parent: i32,
    descriptor: *const Header,
) {
    // SAFETY: see the module.
    let (name, descriptor) = unsafe { (CStr::from_ptr(name), Descriptor::new(descriptor)) };
    statement.group.get_or_insert_default().add(
        name.to_string_lossy().into_owned(),
        depth as usize,
        is_parent != 0,
        descriptor,
    );
}

pub unsafe extern "C" fn namelist_defined(
    statement: &mut Statement,
    address: *const c_void,
    type_info: *const TypeInfo,
    length_parameters: *const i64,
) {
    let dynamic_type = Addendum { type_info, length_parameters };
    statement.group.get_or_insert_default().set_defined(Procedure { address, dynamic_type });
}

pub unsafe extern "C" fn transfer_namelist(statement: &mut Statement, name: *const c_char) {
    // SAFETY: see the module.
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    let group = statement.group.take().unwrap_or_default();
    statement.with_transfer(|transfer| match transfer.is_input {
        true => transfer.read_namelist(&name, &group),
        false => namelist::write(transfer, &name, &group),
    });
}
