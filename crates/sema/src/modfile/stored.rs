//! Bytes in a module file, which may be packed.

use std::ops::Range;
use std::rc::Rc;

/// Packing must cost little beside a compilation at `-O0`.
const EFFORT: u8 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Stored {
    file: Rc<Vec<u8>>,
    range: Range<usize>,
    is_packed: bool,
}

impl Stored {
    pub fn plain(bytes: Vec<u8>) -> Stored {
        Stored { range: 0..bytes.len(), file: Rc::new(bytes), is_packed: false }
    }

    pub fn part(&self, range: Range<usize>, is_packed: bool) -> Stored {
        let start = self.range.start;
        Stored { file: self.file.clone(), range: start + range.start..start + range.end, is_packed }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }

    /// None if it is damaged, or past the limit.
    pub fn unpacked(&self) -> Option<Stored> {
        if !self.is_packed {
            return Some(self.clone());
        }
        miniz_oxide::inflate::decompress_to_vec_with_limit(self.bytes(), gfortran::MOST_BYTES as usize)
            .ok()
            .map(Stored::plain)
    }

    pub fn packed(&self) -> Stored {
        if self.is_packed {
            return self.clone();
        }
        Stored { is_packed: true, ..Stored::plain(miniz_oxide::deflate::compress_to_vec(self.bytes(), EFFORT)) }
    }
}
