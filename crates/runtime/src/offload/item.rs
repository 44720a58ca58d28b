//! Some storage that a directive names.

use std::ffi::CStr;
use std::ops::Range;

use crate::descriptor::Descriptor;

pub struct Item {
    pub whole: usize,
    /// From its lowest address to its highest.
    pub span: Range<usize>,
    /// Empty if it has no gaps.
    pub stretches: Vec<Range<usize>>,
    pub how: i32,
    pub name: &'static CStr,
}

impl Item {
    /// None if it has no storage.
    pub fn new(whole: usize, data: Descriptor, how: i32, name: &'static CStr) -> Option<Item> {
        let base = data.base().expose_provenance();
        if base == 0 || data.size() == 0 || data.element_bytes() == 0 {
            return None;
        }
        let mut span = base..base + data.element_bytes();
        for reach in data.dimensions.iter().map(|it| ((it.extent - 1) * it.stride) as isize) {
            span = span.start.wrapping_add_signed(reach.min(0))..span.end.wrapping_add_signed(reach.max(0));
        }
        let (starts, bytes) = data.stretches();
        let has_gaps = span.len() > data.size() * data.element_bytes();
        let stretches = has_gaps.then(|| starts.elements().map(|start| start.addr()..start.addr() + bytes).collect());
        Some(Item { whole, span, stretches: stretches.unwrap_or_default(), how, name })
    }

    pub fn has(&self, bits: i32) -> bool {
        self.how & bits != 0
    }

    pub fn pieces(&self) -> &[Range<usize>] {
        if self.stretches.is_empty() { std::slice::from_ref(&self.span) } else { &self.stretches }
    }

    pub fn name(&self) -> String {
        self.name.to_string_lossy().split(';').nth(1).unwrap_or_default().to_owned()
    }
}
