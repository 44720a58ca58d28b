//! A view of a descriptor that compiled code has built.

use abi::descriptor::{Addendum, Dimension, HAS_ADDENDUM, Header, MAX_RANK, dimension_offset};
use abi::type_code::{Category, TypeCode};
use abi::type_info::TypeInfo;

#[derive(Clone, Copy)]
pub struct Descriptor<'a> {
    pub header: &'a Header,
    pub dimensions: &'a [Dimension],
    /// Null unless the entity is polymorphic and its dynamic type is derived.
    pub type_info: *const TypeInfo,
}

impl<'a> Descriptor<'a> {
    /// # Safety
    /// `header` starts a whole descriptor, which does not change during `'a`.
    pub unsafe fn new(header: *const Header) -> Self {
        // SAFETY: the dimensions, and the addendum if the flag says so, follow the header.
        unsafe {
            let rank = usize::from((*header).rank);
            let dimensions = std::slice::from_raw_parts(header.add(1).cast(), rank);
            let type_info = match (*header).flags & HAS_ADDENDUM {
                0 => std::ptr::null(),
                _ => (*header.byte_add(dimension_offset(rank)).cast::<Addendum>()).type_info,
            };
            Descriptor { header: &*header, dimensions, type_info }
        }
    }

    pub fn base(&self) -> *mut u8 {
        self.header.base_addr
    }

    pub fn element_bytes(&self) -> usize {
        self.header.elem_len
    }

    /// `None` for a derived type.
    pub fn category_and_kind(&self) -> Option<(Category, u8)> {
        TypeCode(self.header.type_code).category_and_kind()
    }

    /// The number of elements.
    pub fn size(&self) -> usize {
        self.dimensions.iter().map(|dimension| dimension.extent.max(0) as usize).product()
    }

    pub fn is_contiguous(&self) -> bool {
        let mut stride = self.element_bytes() as i64;
        let dense = self.dimensions.iter().all(|dimension| {
            let fits = dimension.extent == 1 || dimension.stride == stride;
            stride = stride.wrapping_mul(dimension.extent);
            fits
        });
        dense || self.size() == 0
    }

    /// The first element of each stretch of adjacent ones, and the bytes in a stretch.
    #[inline(always)]
    pub fn stretches(mut self) -> (Descriptor<'a>, usize) {
        let mut bytes = self.element_bytes();
        while let [first, rest @ ..] = self.dimensions
            && (first.stride == bytes as i64 || first.extent == 1)
        {
            bytes *= first.extent.max(0) as usize;
            self.dimensions = rest;
        }
        (self, bytes)
    }

    /// The address of each element, in array element order.
    pub fn elements(&self) -> Elements<'a> {
        Elements { dimensions: self.dimensions, subscripts: [0; MAX_RANK], next: self.base(), left: self.size() }
    }

    /// The address of the element with this zero-based position in array element order.
    pub fn element(&self, mut position: usize) -> *mut u8 {
        self.dimensions.iter().fold(self.base(), |address, dimension| {
            let extent = dimension.extent.max(1) as usize;
            let subscript = position % extent;
            position /= extent;
            address.wrapping_offset(subscript as isize * dimension.stride as isize)
        })
    }
}

pub struct Elements<'a> {
    dimensions: &'a [Dimension],
    subscripts: [i64; MAX_RANK],
    next: *mut u8,
    left: usize,
}

impl Iterator for Elements<'_> {
    type Item = *mut u8;

    #[inline]
    fn next(&mut self) -> Option<*mut u8> {
        self.left = self.left.checked_sub(1)?;
        let element = self.next;
        for (dimension, subscript) in self.dimensions.iter().zip(&mut self.subscripts) {
            *subscript += 1;
            self.next = self.next.wrapping_offset(dimension.stride as isize);
            if *subscript < dimension.extent {
                break;
            }
            *subscript = 0;
            self.next = self.next.wrapping_offset(-(dimension.extent * dimension.stride) as isize);
        }
        Some(element)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Elements<'_> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_is_visited_in_array_element_order() {
        let base_addr = std::ptr::without_provenance_mut(100);
        let header = Header { base_addr, elem_len: 4, version: 0, rank: 2, type_code: 0, attribute: 0, flags: 0 };
        let dimensions = [(2, -8), (2, 40)].map(|(extent, stride)| Dimension { lower_bound: 1, extent, stride });
        let section = Descriptor { header: &header, dimensions: &dimensions, type_info: std::ptr::null() };
        assert_eq!(section.elements().map(|element| element.addr()).collect::<Vec<_>>(), [100, 92, 140, 132]);
        assert_eq!(section.element(3).addr(), 132);
        assert!(!section.is_contiguous());
    }
}
