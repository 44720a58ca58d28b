//! One effective item of intrinsic type.

use abi::type_code::{Category, TypeCode};

#[derive(Clone, Copy, Debug)]
pub struct Item {
    address: *mut u8,
    pub category: Category,
    pub kind: u8,
    pub bytes: usize,
}

impl Item {
    /// A `C_PTR` or a `C_FUNPTR` counts as an integer.
    ///
    /// # Safety
    /// `bytes` bytes at `address` are valid while the item is in use, and writable if it is read into.
    #[inline]
    pub unsafe fn new(address: *mut u8, type_code: TypeCode, bytes: usize) -> Item {
        let (category, kind) = type_code.category_and_kind().unwrap_or((Category::Integer, bytes as u8));
        Item { address, category, kind, bytes }
    }

    /// # Safety
    /// The item is not used after `value` has gone.
    pub unsafe fn of<T>(value: &mut T, category: Category, kind: u8) -> Item {
        Item { address: std::ptr::from_mut(value).cast(), category, kind, bytes: size_of::<T>() }
    }

    /// # Safety
    /// As for [`Item::new`].
    pub unsafe fn at(self, address: *mut u8) -> Item {
        Item { address, ..self }
    }

    pub fn address(self) -> *mut u8 {
        self.address
    }

    pub fn storage(&self) -> &[u8] {
        // SAFETY: the promise made to the constructor. An item with no bytes may have no address.
        if self.bytes == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.address, self.bytes) } }
    }

    /// All of it is to be defined.
    pub fn storage_mut(&mut self) -> &mut [u8] {
        crate::check::definedness::define(self.address, self.bytes);
        // SAFETY: as in `storage`.
        if self.bytes == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(self.address, self.bytes) } }
    }

    /// The real and the imaginary part of a complex item.
    pub fn parts(self) -> [Item; 2] {
        let part = Item { category: Category::Real, bytes: self.bytes / 2, ..self };
        [part, Item { address: self.address.wrapping_add(part.bytes), ..part }]
    }

    /// The characters from `start` up to `end`, counting from zero, as far as the item has them.
    pub fn substring(self, start: usize, end: usize) -> Item {
        let size = self.character_size();
        let end = end.min(self.length());
        let start = start.min(end);
        Item { address: self.address.wrapping_add(start * size), bytes: (end - start) * size, ..self }
    }

    /// Hollerith data has one character in each byte.
    pub fn character_size(self) -> usize {
        if self.category == Category::Character { self.kind.into() } else { 1 }
    }

    pub fn length(self) -> usize {
        self.bytes >> self.character_size().trailing_zeros()
    }

    pub fn characters(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.storage().chunks_exact(self.character_size()).map(|bytes| load(bytes) as u32)
    }

    /// Assigns characters, padding with blanks. One that the kind lacks becomes `?`.
    pub fn set_characters(mut self, characters: impl IntoIterator<Item = u32>) {
        let size = self.character_size();
        let padded = characters.into_iter().chain(std::iter::repeat(b' '.into()));
        for (bytes, code) in self.storage_mut().chunks_exact_mut(size).zip(padded) {
            store(bytes, if u64::from(code) >> (8 * size) == 0 { code.into() } else { b'?'.into() });
        }
    }

    pub fn set_text(mut self, text: &[u8]) {
        if self.character_size() > 1 {
            return self.set_characters(text.iter().map(|&byte| byte.into()));
        }
        let storage = self.storage_mut();
        let (filled, rest) = storage.split_at_mut(text.len().min(storage.len()));
        filled.copy_from_slice(&text[..filled.len()]);
        rest.fill(b' ');
    }

    /// How many bits hold the value of a real, an integer or a logical.
    pub fn bit_size(self) -> u32 {
        if self.category == Category::Real && self.kind == 10 { 80 } else { 8 * self.bytes.clamp(1, 16) as u32 }
    }

    #[inline]
    pub fn bits(self) -> u128 {
        let bits = load(self.storage());
        if self.kind == 10 { bits & ((1 << 80) - 1) } else { bits }
    }

    #[inline]
    pub fn integer(self) -> i128 {
        let bits = load(self.storage());
        match self.bytes {
            1 => (bits as i8).into(),
            2 => (bits as i16).into(),
            4 => (bits as i32).into(),
            8 => (bits as i64).into(),
            _ => bits as i128,
        }
    }

    #[inline]
    pub fn set_bits(mut self, bits: u128) {
        store(self.storage_mut(), bits);
    }

    pub fn type_name(self) -> &'static str {
        match self.category {
            Category::Integer => "INTEGER",
            Category::Unsigned => "UNSIGNED",
            Category::Real => "REAL",
            Category::Complex => "COMPLEX",
            Category::Logical => "LOGICAL",
            Category::Character => "CHARACTER",
        }
    }
}

#[inline]
fn load(bytes: &[u8]) -> u128 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_ne_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_ne_bytes([a, b, c, d, e, f, g, h]).into(),
        _ => bytes.iter().take(16).rfold(0, |bits, &byte| bits << 8 | u128::from(byte)),
    }
}

#[inline]
fn store(bytes: &mut [u8], bits: u128) {
    match bytes.len() {
        2 => bytes.copy_from_slice(&(bits as u16).to_ne_bytes()),
        4 => bytes.copy_from_slice(&(bits as u32).to_ne_bytes()),
        8 => bytes.copy_from_slice(&(bits as u64).to_ne_bytes()),
        _ => bytes.iter_mut().zip(bits.to_le_bytes().into_iter().chain(std::iter::repeat(0))).for_each(|(to, from)| {
            *to = from;
        }),
    }
}
