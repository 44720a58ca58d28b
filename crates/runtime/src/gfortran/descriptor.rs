//! Turning the descriptor of an array into the other compiler's.

use abi::descriptor::{self, MAX_RANK};
use abi::gfortran::{Dimension, Header, category};
use abi::type_code::{Category, TypeCode};

use crate::descriptor::Descriptor;

/// A descriptor with room for any rank.
#[repr(C)]
pub struct Full<H, D>(pub H, pub [D; MAX_RANK]);

/// `unit` is the bytes in one unit of its strides.
///
/// # Safety
/// Its dimensions follow the header.
pub unsafe fn import(
    array: *const Header,
    code: TypeCode,
    size: usize,
    unit: i64,
) -> Full<descriptor::Header, descriptor::Dimension> {
    // SAFETY: the caller's promise.
    let (header, given) =
        unsafe { (&*array, std::slice::from_raw_parts(array.add(1).cast::<Dimension>(), (*array).rank.into())) };
    let mut dimensions = [descriptor::Dimension::default(); MAX_RANK];
    for (to, from) in dimensions.iter_mut().zip(given) {
        let extent = (from.upper_bound - from.lower_bound + 1).max(0);
        *to = descriptor::Dimension { lower_bound: 1, extent, stride: from.stride * unit };
    }
    let header = descriptor::Header {
        base_addr: header.address,
        elem_len: size,
        version: descriptor::VERSION,
        rank: header.rank,
        type_code: code.0,
        attribute: descriptor::attribute::OTHER,
        flags: 0,
    };
    Full(header, dimensions)
}

/// Its strides are whole numbers of elements.
pub fn export(array: Descriptor<'_>, of: Option<Category>) -> Full<Header, Dimension> {
    let size = array.element_bytes() as i64;
    let mut dimensions = [Dimension::default(); MAX_RANK];
    for (to, from) in dimensions.iter_mut().zip(array.dimensions) {
        *to = Dimension { stride: from.stride / size.max(1), lower_bound: 1, upper_bound: from.extent };
    }
    let header = Header {
        address: array.base(),
        offset: -dimensions.iter().map(|it| it.stride).sum::<i64>(),
        element_size: array.element_bytes(),
        version: 0,
        rank: array.header.rank,
        category: category(of),
        attribute: 0,
        span: size,
    };
    Full(header, dimensions)
}
