//! Drives formatted and namelist transfers with arbitrary text, for the targets in `fuzz/`.

use std::ffi::CString;
use std::ptr::null;

use abi::descriptor::{Dimension, Header, VERSION};
use abi::io::{Action, flags};
use abi::type_code::Category::{self, Character, Complex, Integer, Logical, Real};
use abi::type_code::TypeCode;

use super::exports::*;
use super::statement::Statement;

/// Each with its kind and its size in bytes.
const TYPES: [(Category, u8, usize); 13] = [
    (Integer, 4, 4),
    (Real, 8, 8),
    (Character, 1, 7),
    (Logical, 4, 4),
    (Complex, 4, 8),
    (Real, 4, 4),
    (Integer, 1, 1),
    (Integer, 16, 16),
    (Character, 4, 12),
    (Real, 16, 16),
    (Real, 10, 16),
    (Real, 2, 2),
    (Character, 1, 0),
];

/// Bytes from one scalar to the next. Those that the scalar leaves over must never change.
const SLOT: usize = 32;
const UNTOUCHED: u8 = 0x41;

#[repr(C)]
struct Described(Header, [Dimension; 2]);

fn describe(base: *mut u8, code: TypeCode, bytes: usize, dimensions: &[(i64, usize, usize)]) -> Described {
    let (rank, type_code) = (dimensions.len() as u8, code.0);
    let header = Header { base_addr: base, elem_len: bytes, version: VERSION, rank, type_code, attribute: 0, flags: 0 };
    let mut described = Described(header, Default::default());
    for (slot, &(lower_bound, extent, stride)) in described.1.iter_mut().zip(dimensions) {
        *slot = Dimension { lower_bound, extent: extent as i64, stride: stride as i64 };
    }
    described
}

/// Variables: a row of slots for each of [`TYPES`].
#[repr(align(16))]
struct Storage([[[u8; SLOT]; 6]; TYPES.len()]);

impl Storage {
    fn new() -> Storage {
        Storage([[[UNTOUCHED; SLOT]; 6]; TYPES.len()])
    }

    fn describe(&mut self, row: usize, dimensions: &[(i64, usize, usize)]) -> Described {
        let (category, kind, bytes) = TYPES[row];
        describe(self.0[row].as_mut_ptr().cast(), TypeCode::intrinsic(category, kind), bytes, dimensions)
    }

    fn check(&self) {
        for (row, (_, _, bytes)) in self.0.iter().zip(TYPES) {
            assert!(row.iter().flat_map(|slot| &slot[bytes..]).all(|&byte| byte == UNTOUCHED), "a stray store");
        }
    }
}

/// An internal file.
struct Records {
    text: Vec<u8>,
    length: usize,
}

impl Records {
    fn of_lines(text: &[u8]) -> Records {
        let lines = || text.split(|&byte| byte == b'\n');
        let length = lines().map(<[u8]>::len).max().unwrap_or(0).max(1);
        let padded = lines().flat_map(|line| line.iter().copied().chain(std::iter::repeat(b' ')).take(length));
        Records { text: padded.collect(), length }
    }

    fn blank() -> Records {
        Records { text: vec![b' '; 64 * 200], length: 200 }
    }

    /// No format means list-directed or namelist formatting.
    fn transfer(&mut self, action: Action, format: Option<&[u8]>, list: impl FnOnce(&mut Statement)) {
        let records = [(1, self.text.len() / self.length, self.length)];
        let file = describe(self.text.as_mut_ptr(), TypeCode::intrinsic(Character, 1), self.length, &records);
        let formatting = if format.is_some() { 0 } else { flags::LIST_DIRECTED };
        let flags = action as i32 | formatting | flags::HAS_ERR | flags::HAS_END | flags::HAS_EOR;
        let (text, length) = format.map_or((null(), 0), |format| (format.as_ptr(), format.len()));
        // SAFETY: the calls are those that compiled code makes, and the file and the format outlive them.
        unsafe {
            let statement = rflang2_io_begin_internal_described(flags, (&raw const file).cast(), text, length, null());
            list(&mut *statement);
            rflang2_io_end(statement);
        }
    }
}

/// The first byte chooses the types of the items, the rest of the first line is a format or `*`, and data follow.
pub fn format(input: &[u8]) {
    let Some((&choice, rest)) = input.split_first() else { return };
    let (text, data) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1));
    let text = Some(text).filter(|text| !text.starts_with(b"*"));
    if let Some(Ok(parsed)) = text.map(format::parse) {
        let repeat = |item: &format::Item| if let format::Item::Group { repeat } = *item { repeat.into() } else { 1.0 };
        // Such a format rightly takes long.
        if parsed.items.iter().map(repeat).product::<f64>() > 1e4 {
            return;
        }
    }
    let mut storage = Storage::new();
    let (first, step) = (usize::from(choice & 15), usize::from(choice >> 4));
    let items = [0, 1, 2].map(|index| storage.describe((first + index * step) % TYPES.len(), &[(1, 2, SLOT)]));
    for (action, mut file) in [(Action::Read, Records::of_lines(data)), (Action::Write, Records::blank())] {
        file.transfer(action, text, |statement| {
            // SAFETY: the storage outlives the statement.
            items
                .iter()
                .for_each(|item| unsafe { rflang2_io_transfer_described(statement, std::ptr::from_ref(item).cast()) });
        });
    }
    storage.check();
}

/// Reads and then writes a group that is named as the text's first is, and whose objects have one letter each.
pub fn namelist(text: &[u8]) {
    let name = text.iter().skip_while(|byte| !b"&$".contains(byte)).skip(1);
    let name: Vec<u8> = name.copied().take_while(u8::is_ascii_alphanumeric).collect();
    let name = CString::new(if name.is_empty() { b"g".to_vec() } else { name }).expect("it has no zero");
    let mut storage = Storage::new();
    let shapes: [&[_]; 4] = [&[], &[(1, 6, SLOT)], &[(-1, 2, SLOT), (0, 3, 2 * SLOT)], &[(1, 0, SLOT)]];
    let mut entries: Vec<_> = (0..24)
        .map(|index| (b'a' + index as u8, 0, storage.describe(index % TYPES.len(), shapes[index % shapes.len()])))
        .collect();
    for (letter, dimensions) in [(b'y', &[][..]), (b'z', &[(0, 2, 3 * SLOT)])] {
        entries.push((letter, 0, describe(storage.0.as_mut_ptr().cast(), TypeCode::STRUCT, 3 * SLOT, dimensions)));
        entries.push((b'a', 1, storage.describe(0, &[])));
        entries.push((b'b', 1, storage.describe(1, &[(1, 3, SLOT)])));
        entries.push((b'c', 1, storage.describe(2, &[])));
    }
    for (action, mut file) in [(Action::Read, Records::of_lines(text)), (Action::Write, Records::blank())] {
        // SAFETY: the names are C strings, and the storage outlives the statement.
        file.transfer(action, None, |statement| unsafe {
            for (letter, depth, described) in &entries {
                let described = std::ptr::from_ref(described).cast();
                rflang2_io_namelist_entry(statement, [*letter, 0].as_ptr().cast(), *depth, 0, described);
            }
            rflang2_io_transfer_namelist(statement, name.as_ptr());
        });
    }
    storage.check();
}
