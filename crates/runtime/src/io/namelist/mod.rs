//! Namelist formatting (F2018 13.11).

mod designator;
mod input;
mod output;
mod search;

use abi::descriptor::Dimension;
use abi::type_code::TypeCode;
pub use input::{is_past_values, read};
pub use output::write;

use super::defined::Procedure;
use super::item::Item;
use crate::descriptor::Descriptor;

/// An object of a group, or a component of one.
#[derive(Default)]
pub struct Entry {
    name: String,
    /// A parent component, which a designator may leave out.
    is_parent: bool,
    /// Of a component, its address in the first element of its parent.
    base: *mut u8,
    bytes: usize,
    /// None for a derived type.
    type_code: Option<TypeCode>,
    dimensions: Vec<Dimension>,
    components: Vec<Entry>,
    defined: Option<Procedure>,
}

/// The group, as an entry whose components are its objects.
pub type Group = Entry;

impl Entry {
    pub fn add(&mut self, name: String, depth: usize, is_parent: bool, descriptor: Descriptor<'_>) {
        match self.components.last_mut() {
            Some(latest) if depth > 0 => latest.add(name, depth - 1, is_parent, descriptor),
            _ => self.components.push(Entry {
                name,
                is_parent,
                base: descriptor.base(),
                bytes: descriptor.element_bytes(),
                type_code: descriptor.category_and_kind().map(|_| TypeCode(descriptor.header.type_code)),
                dimensions: descriptor.dimensions.to_vec(),
                ..Entry::default()
            }),
        }
    }

    /// Gives the latest entry a defined input/output procedure.
    pub fn set_defined(&mut self, procedure: Procedure) {
        match self.components.last_mut() {
            Some(latest) => latest.set_defined(procedure),
            None => self.defined = Some(procedure),
        }
    }

    fn component(&self, name: &[u8]) -> Option<&Entry> {
        let own = self.components.iter().find(|component| component.name.as_bytes().eq_ignore_ascii_case(name));
        own.or_else(|| self.components.first().filter(|first| first.is_parent)?.component(name))
    }

    /// The element that is `offset` bytes after the first, if the type is intrinsic.
    fn item(&self, offset: isize) -> Option<Item> {
        // SAFETY: offsets come from the dimensions of this entry and of those around it, within their bounds.
        Some(unsafe { Item::new(self.base.wrapping_offset(offset), self.type_code?, self.bytes) })
    }

    /// Whether the entry stands for its components.
    fn is_expanded(&self) -> bool {
        self.type_code.is_none() && self.defined.is_none()
    }
}

/// The number of elements.
fn size(dimensions: &[Dimension]) -> usize {
    dimensions.iter().map(|dimension| dimension.extent.max(0) as usize).product()
}

/// The zero-based subscripts of the element with this position in array element order.
fn subscripts(dimensions: &[Dimension], mut position: usize) -> impl Iterator<Item = (i64, &Dimension)> {
    dimensions.iter().map(move |dimension| {
        let subscript = position % dimension.extent as usize;
        position /= dimension.extent as usize;
        (subscript as i64, dimension)
    })
}

/// Bytes from the first element to the one with this position.
fn offset(dimensions: &[Dimension], position: usize) -> isize {
    subscripts(dimensions, position).map(|(subscript, dimension)| (subscript * dimension.stride) as isize).sum()
}
