//! OpenMP's device directives and `omp_target_` routines, on top of LLVM's libomptarget.
//!
//! That library keeps the table of what is mapped. It is looked up when a program first needs it, so one that is linked
//! without it has no devices.

mod attach;
mod gaps;
mod grid;
mod item;
mod libomptarget;
mod list;
mod routines;

use std::ffi::{CStr, c_char};

use abi::descriptor::Header;
use abi::offload::{DEFAULT_DEVICE, Demand};

use self::libomptarget::{Device, Library};
use self::list::List;
use crate::descriptor::Descriptor;
use crate::program::stop::{fail, optional_c_string};

crate::implements! { abi::offload:
    OPEN = rflang2_offload_open(_, _);
    MAP = rflang2_offload_map(_, _, _, _, _);
    ATTACH = rflang2_offload_attach(_, _, _);
    IS_PRESENT = rflang2_offload_is_present(_, _);
    ENTER = rflang2_offload_enter(_, _);
    EXIT = rflang2_offload_exit(_);
    UPDATE = rflang2_offload_update(_);
    CLOSE = rflang2_offload_close(_);
    DEVICE_ADDRESS = rflang2_offload_device_address(_, _);
    LAUNCH = rflang2_offload_launch(_, _, _, _, _);
    IS_DEVICE = rflang2_offload_is_device(_);
    DEVICE_KIND = rflang2_device_kind();
}

/// OMP_INITIAL_DEVICE. The host is also the device after the last.
const INITIAL_DEVICE: i64 = -1;

/// None for the host.
fn choose_device(number: i64, place: Option<&'static CStr>) -> Option<Device> {
    let library = Library::find();
    let count = library.map_or(0, Library::device_count);
    let is_default = number == DEFAULT_DEVICE;
    let number = if is_default { libomptarget::default_device() } else { number };
    match library {
        Some(library) if (0..count).contains(&number) => Some(Device::new(library, number, place)),
        _ if !libomptarget::is_mandatory() && (count == 0 || number > count) => None,
        _ if count == 0 && is_default && number == 0 => {
            fail(place, "OMP_TARGET_OFFLOAD is MANDATORY, but there is no device that this program has code for")
        }
        _ if number == count || number == INITIAL_DEVICE => None,
        _ => fail(place, format_args!("there is no device {number}; the program has {count}, counted from 0")),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_offload_open(number: i64, place: *const c_char) -> *mut List {
    // SAFETY: it is a constant of the program.
    let device = choose_device(number, unsafe { optional_c_string(place) });
    device.map_or(std::ptr::null_mut(), |device| Box::into_raw(Box::new(List::new(device))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_offload_map(
    list: Option<&mut List>,
    whole: *const u8,
    data: *const Header,
    how: i32,
    name: *const c_char,
) {
    // SAFETY: the descriptor is whole, and the name is a constant of the program.
    let (data, name) = unsafe { (Descriptor::new(data), CStr::from_ptr(name)) };
    list.into_iter().for_each(|list| list.add(whole.expose_provenance(), data, how, name));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_offload_attach(list: Option<&mut List>, handle: *mut u8, bytes: usize) {
    // SAFETY: the handle lasts as long as the list.
    list.into_iter().for_each(|list| list.handles.push(unsafe { attach::Handle::new(handle, bytes) }));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_offload_is_present(list: Option<&List>, address: *const u8) -> i32 {
    list.is_some_and(|list| list.device.address_of(address.addr()).is_some()).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_offload_enter(list: Option<&mut List>, is_for_kernel: i32) {
    list.into_iter().for_each(|list| list.enter(is_for_kernel != 0));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_offload_exit(list: Option<&mut List>) {
    list.into_iter().for_each(List::exit);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_offload_update(list: Option<&mut List>) {
    list.into_iter().for_each(List::update);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_offload_close(list: *mut List) {
    // SAFETY: `open` has made it, and nothing uses it again.
    drop((!list.is_null()).then(|| unsafe { Box::from_raw(list) }));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_offload_device_address(list: Option<&List>, address: *const u8) -> *const u8 {
    list.and_then(|list| list.device_address(address.addr())).map_or(address, std::ptr::with_exposed_provenance)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_offload_launch(
    list: &List,
    kernel: *const u8,
    words: *const usize,
    count: usize,
    demand: &Demand,
) {
    // SAFETY: there are that many.
    let words = unsafe { std::slice::from_raw_parts(words, count) };
    list.device.launch(kernel, grid::choose(demand, libomptarget::team_settings()), words);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_offload_is_device(number: i64) -> i32 {
    let number = if number == DEFAULT_DEVICE { libomptarget::default_device() } else { number };
    (0..Library::find().map_or(0, Library::device_count)).contains(&number).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_device_kind() -> i32 {
    abi::device::Kind::Host as i32
}
