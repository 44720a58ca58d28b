//! The device code of one file, and its form in an object.

/// A linker joins the sections of this name, perhaps with zeros between them.
pub const CODE_SECTION: &str = "rflang_device_code";

const MAGIC: &[u8] = b"rfdevice";
const COMPRESSION: u8 = 3;

#[derive(Debug)]
pub struct Unit {
    /// It exports its kernels, and the variables that the host maps.
    pub module: ir::Module,
    /// The liberties with arithmetic that its options allow, a bit for each.
    pub liberties: u8,
}

impl Unit {
    /// The magic, the liberties, and the packed text of the module after its length.
    pub(crate) fn encode(&self) -> Vec<u8> {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(self.module.to_string().as_bytes(), COMPRESSION);
        [MAGIC, &[self.liberties], &(packed.len() as u64).to_le_bytes(), &packed].concat()
    }

    /// All those in the contents of a section. None if it is damaged.
    pub fn decode_all(mut section: &[u8]) -> Option<Vec<Unit>> {
        let mut units = Vec::new();
        while let Some(start) = section.iter().position(|&byte| byte != 0) {
            let (&liberties, rest) = section[start..].strip_prefix(MAGIC)?.split_first()?;
            let (length, rest) = rest.split_first_chunk()?;
            let (packed, rest) = rest.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
            let text = String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(packed).ok()?).ok()?;
            units.push(Unit { module: ir::text::read("", &text).ok()?, liberties });
            section = rest;
        }
        Some(units)
    }
}
