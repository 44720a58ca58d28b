//! The runtime's own allocations. Those that need more alignment than `malloc` gives get it by asking for more.
//!
//! glibc's `posix_memalign` cuts small pieces off a block and keeps them in its caches, so that the hole that the block
//! leaves never fits the same request again. The heap would grow with every large MATMUL.

use std::alloc::{GlobalAlloc, Layout};

use crate::system::heap::System;

const NATURAL: usize = 2 * size_of::<usize>();

struct Padding;

#[global_allocator]
static ALLOCATOR: Padding = Padding;

fn padded(layout: Layout) -> Option<Layout> {
    Layout::from_size_align(layout.size().checked_add(layout.align())?, NATURAL).ok()
}

// SAFETY: a padded block lies within one of the system's, and the word before it holds its distance from the start.
unsafe impl GlobalAlloc for Padding {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the size is not zero. The distance is at least `NATURAL`, and at most the padding.
        unsafe {
            if layout.align() <= NATURAL {
                return System.alloc(layout);
            }
            let start = padded(layout).map_or(std::ptr::null_mut(), |layout| System.alloc(layout));
            if start.is_null() {
                return start;
            }
            let distance = layout.align() - start.addr() % layout.align();
            start.add(distance).cast::<usize>().sub(1).write(distance);
            start.add(distance)
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` made the block with this layout.
        unsafe {
            match padded(layout).filter(|_| layout.align() > NATURAL) {
                Some(whole) => System.dealloc(block.sub(block.cast::<usize>().sub(1).read()), whole),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises, which make the new layout valid.
        unsafe {
            if layout.align() <= NATURAL {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_growing_vector_stays_aligned() {
        #[repr(align(64))]
        struct Line(usize);
        let mut lines = Vec::new();
        for index in 0..100 {
            lines.push(Line(index));
            assert!(lines.as_ptr().is_aligned());
        }
        assert!(lines.iter().map(|line| line.0).eq(0..100));
    }
}
