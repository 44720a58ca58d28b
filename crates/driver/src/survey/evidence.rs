//! What an object, a shared library or a file of bitcode shows of the interface that it was compiled for.

use abi::version;
use object::read::elf::{FileHeader, SectionHeader, Sym};
use object::{Endianness, FileKind, ReadRef, elf};
use options::Tool;
use options::table::inputs::{Input, Language};

use crate::toolchain::Wants;

#[derive(Default)]
pub struct Evidence {
    pub wants: Wants,
    /// What code of the small model has to reach, apart from common blocks.
    pub section_bytes: u64,
    pub common_blocks: Vec<(String, u64)>,
    /// An object has it, which no link has made an image of yet.
    pub has_device_code: bool,
    has_mark: bool,
    has_other_interface: bool,
    /// LLVM made it from Fortran source, and no compiler has signed it. rflang and flang sign their objects, and
    /// gfortran's come from the GNU assembler. So if it has no mark either, it is from the first release, whose objects
    /// show nothing else.
    is_unsigned_fortran: bool,
}

/// How the symbols of flang's runtime start.
const FLANG_RUNTIME: &str = "_FortranA";
/// `SHF_X86_64_LARGE`
const LARGE_SECTION: u64 = 0x1000_0000;
const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";

impl Evidence {
    pub fn read<'a>(contents: impl ReadRef<'a>) -> Option<Evidence> {
        match FileKind::parse(contents) {
            Ok(FileKind::Elf32) => Evidence::of_elf::<elf::FileHeader32<Endianness>>(contents),
            Ok(FileKind::Elf64) => Evidence::of_elf::<elf::FileHeader64<Endianness>>(contents),
            _ if contents.read_bytes_at(0, BITCODE_MAGIC.len() as u64) == Ok(BITCODE_MAGIC) => {
                Evidence::of_bitcode(contents.read_bytes_at(0, contents.len().ok()?).ok()?)
            }
            _ => None,
        }
    }

    pub fn is_stale(&self) -> bool {
        self.has_other_interface || (self.is_unsigned_fortran && !self.has_mark)
    }

    fn note_symbol(&mut self, name: &str) {
        self.has_mark |= name == version::MARK;
        self.has_other_interface |= version::is_of_another_interface(name);
    }

    fn of_bitcode(bytes: &[u8]) -> Option<Evidence> {
        let names = codegen::bitcode_names(bytes)?;
        let is_unsigned_fortran = is_fortran(&names.source) && !names.names_its_compiler;
        let mut evidence = Evidence { is_unsigned_fortran, ..Evidence::default() };
        evidence.wants.flang_runtime = names.symbols.iter().any(|name| name.starts_with(FLANG_RUNTIME));
        names.symbols.iter().for_each(|name| evidence.note_symbol(name));
        Some(evidence)
    }

    fn of_elf<'a, Header: FileHeader<Endian = Endianness>>(contents: impl ReadRef<'a>) -> Option<Evidence> {
        let header = Header::parse(contents).ok()?;
        let endian = header.endian().ok()?;
        let sections = header.sections(endian, contents).ok()?;
        let wanted = if header.e_type(endian) == elf::ET_REL { elf::SHT_SYMTAB } else { elf::SHT_DYNSYM };
        let symbols = sections.symbols(endian, contents, wanted).ok()?;

        let mut evidence = Evidence::default();
        let is_near = |flags: elf::SectionFlags| flags.0 & elf::SHF_ALLOC.0 != 0 && flags.0 & LARGE_SECTION == 0;
        let near = sections.iter().filter(|it| wanted == elf::SHT_SYMTAB && is_near(it.sh_flags(endian)));
        evidence.section_bytes = near.map(|it| it.sh_size(endian).into()).fold(0, u64::saturating_add);
        let device_code = sections.section_by_name(endian, frontend::offload::CODE_SECTION.as_bytes());
        evidence.has_device_code = wanted == elf::SHT_SYMTAB && device_code.is_some();
        let mut has_fortran_source = false;
        let mut has_mangled_name = false;
        let mut calls_quadruple_function = false;
        for symbol in symbols.iter() {
            let Ok(name) = str::from_utf8(symbols.symbol_name(endian, symbol).ok()?) else { continue };
            if symbol.is_common(endian) {
                evidence.common_blocks.push((name.to_owned(), symbol.st_size(endian).into()));
            }
            calls_quadruple_function |= symbol.is_undefined(endian) && name.ends_with('q');
            evidence.wants.flang_runtime |= symbol.is_undefined(endian) && name.starts_with(FLANG_RUNTIME);
            has_mangled_name |= name.trim_start_matches(".L").starts_with("_Q");
            if let Some(function) =
                name.strip_prefix("_gfortran_").filter(|_| symbol.is_undefined(endian) && !symbol.is_weak())
            {
                // A shared library names its own.
                evidence.wants.libgfortran.is_linked |= wanted == elf::SHT_SYMTAB;
                evidence.wants.libgfortran.is_intercepted |= abi::gfortran::INTERCEPTED.contains(&function);
            }
            match symbol.st_type() {
                elf::STT_FILE => has_fortran_source |= is_fortran(name),
                _ => evidence.note_symbol(name),
            }
        }
        evidence.wants.libgfortran.may_call_libquadmath = has_fortran_source && calls_quadruple_function;
        // LLVM, and only it, has one table of strings for both sections and symbols. An object that was merged from
        // parts has two, and is known by the way that rflang and flang spell their names.
        let is_from_llvm = header.shstrndx(endian, contents).ok()? as usize == symbols.string_section().0;
        let is_signed = sections.section_by_name(endian, b".comment").is_some();
        evidence.is_unsigned_fortran = has_fortran_source && (is_from_llvm || has_mangled_name) && !is_signed;
        Some(evidence)
    }
}

fn is_fortran(source: &str) -> bool {
    let language = Input { path: source.to_owned(), forced: None }.language(Tool::Fc1);
    language.is_some_and(Language::is_fortran)
}
