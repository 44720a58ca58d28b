//! Joins the ELF objects of a module's parts into one, as `ld -r` would, but in this process.

use std::collections::hash_map::Entry;

use object::read::elf::{ElfFile64, ElfSection64, ElfSymbol64, SectionHeader};
use object::write::{self, SectionId, SymbolId, SymbolSection};
use object::{
    BinaryFormat, Endianness, Object, ObjectComdat, ObjectSection, ObjectSymbol, RelocationTarget, SectionFlags,
    SectionIndex, SectionKind, SymbolFlags, SymbolIndex, SymbolKind, elf,
};
use rustc_hash::FxHashMap;

use crate::{Error, Result};

type Outcome<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Input<'a> = ElfFile64<'a, Endianness>;
/// Where each section of an input starts in the output.
type Places = FxHashMap<SectionIndex, (SectionId, u64)>;

struct Merger<'a> {
    output: write::Object<'a>,
    /// Those that are in no group. The inputs' sections of one name and kind follow each other.
    sections: FxHashMap<(&'a [u8], SectionFlags), SectionId>,
    globals: FxHashMap<&'a [u8], SymbolId>,
}

pub fn merge_objects(objects: &[Vec<u8>]) -> Result<Vec<u8>> {
    merge(objects).map_err(|error| Error::new(format!("internal error: cannot join the parts of the object: {error}")))
}

fn merge(objects: &[Vec<u8>]) -> Outcome<Vec<u8>> {
    let inputs = objects.iter().map(|bytes| Input::parse(&**bytes)).collect::<object::Result<Vec<_>>>()?;
    let first = inputs.first().ok_or("there are none")?;
    let mut output = write::Object::new(BinaryFormat::Elf, first.architecture(), first.endianness());
    output.flags = first.flags();
    if let Some(file) = first.symbols().find(|symbol| symbol.kind() == SymbolKind::File) {
        output.add_file_symbol(file.name_bytes()?.to_vec());
    }
    let mut merger = Merger { output, sections: FxHashMap::default(), globals: FxHashMap::default() };
    inputs.iter().try_for_each(|input| merger.add(input))?;
    Ok(merger.output.write()?)
}

impl<'a> Merger<'a> {
    fn add(&mut self, input: &Input<'a>) -> Outcome<()> {
        let is_table = |section: &ElfSection64<'a, '_, Endianness>| {
            let tables = [elf::SHT_SYMTAB, elf::SHT_SYMTAB_SHNDX, elf::SHT_STRTAB, elf::SHT_RELA, elf::SHT_GROUP];
            tables.contains(&section.elf_section_header().sh_type(input.endian()))
        };
        let sections = || input.sections().filter(|section| !is_table(section));
        let places: Places = sections().map(|it| Ok((it.index(), self.add_section(&it)?))).collect::<Outcome<_>>()?;
        let symbols = input.symbols().filter(|symbol| symbol.kind() != SymbolKind::File);
        let symbols: FxHashMap<SymbolIndex, (SymbolId, u64)> =
            symbols.map(|it| Ok((it.index(), self.add_symbol(&it, &places)?))).collect::<Outcome<_>>()?;
        for section in sections() {
            let (id, start) = places[&section.index()];
            for (offset, relocation) in section.relocations() {
                let RelocationTarget::Symbol(target) = relocation.target() else {
                    return Err("a relocation has no symbol".into());
                };
                let (symbol, shift) = symbols[&target];
                let offset = start + offset;
                let addend = relocation.addend() + shift as i64;
                self.output
                    .add_relocation(id, write::Relocation { offset, symbol, addend, flags: relocation.flags() })?;
            }
        }
        for group in input.comdats() {
            let sections = group.sections().filter_map(|index| Some(places.get(&index)?.0)).collect();
            self.output.add_comdat(write::Comdat { kind: group.kind(), symbol: symbols[&group.symbol()].0, sections });
        }
        Ok(())
    }

    fn add_section(&mut self, section: &ElfSection64<'a, '_, Endianness>) -> Outcome<(SectionId, u64)> {
        let SectionFlags::Elf { sh_type, mut sh_flags } = section.flags() else { return Err("it is not ELF".into()) };
        // The writer can state a size of entries only for strings, and others need not be merged.
        let has_strings = sh_flags.contains(elf::SHF_STRINGS) && section.align() == 1;
        if !has_strings {
            sh_flags.0 &= !(elf::SHF_MERGE | elf::SHF_STRINGS).0;
        }
        let kind = if has_strings { SectionKind::OtherString } else { section.kind() };
        let kind = if kind == SectionKind::ReadOnlyString { SectionKind::ReadOnlyData } else { kind };
        let name = section.name_bytes()?;
        let flags = SectionFlags::Elf { sh_type, sh_flags };
        let output = &mut self.output;
        let mut create = || {
            let id = output.add_section(Vec::new(), name.to_vec(), kind);
            output.section_mut(id).flags = flags;
            id
        };
        let id = match sh_flags.contains(elf::SHF_GROUP) {
            true => create(),
            false => *self.sections.entry((name, flags)).or_insert_with(create),
        };
        let start = match kind.is_bss() {
            true => output.append_section_bss(id, section.size(), section.align().max(1)),
            false => output.append_section_data(id, section.data()?, section.align().max(1)),
        };
        Ok((id, start))
    }

    /// The symbol in the output, and what a reference to it must add.
    fn add_symbol(&mut self, symbol: &ElfSymbol64<'a, '_, Endianness>, places: &Places) -> Outcome<(SymbolId, u64)> {
        let (section, start) = match symbol.section() {
            object::SymbolSection::Section(index) => {
                let &(id, start) = places.get(&index).ok_or("a symbol is in a table")?;
                if symbol.kind() == SymbolKind::Section {
                    return Ok((self.output.section_symbol(id), start));
                }
                (SymbolSection::Section(id), start)
            }
            object::SymbolSection::Common => (SymbolSection::Common, 0),
            object::SymbolSection::Absolute => (SymbolSection::Absolute, 0),
            _ => (SymbolSection::Undefined, 0),
        };
        let name = symbol.name_bytes()?;
        let entry = symbol.elf_symbol();
        let new = write::Symbol {
            name: name.to_vec(),
            value: start + entry.st_value.get(symbol.endian()),
            size: symbol.size(),
            kind: symbol.kind(),
            scope: symbol.scope(),
            weak: symbol.is_weak(),
            section,
            flags: SymbolFlags::Elf { st_info: entry.st_info, st_other: entry.st_other },
        };
        if symbol.is_local() {
            return Ok((self.output.add_symbol(new), 0));
        }
        let id = match self.globals.entry(name) {
            Entry::Vacant(vacant) => *vacant.insert(self.output.add_symbol(new)),
            Entry::Occupied(known) => {
                let old = self.output.symbol_mut(*known.get());
                if old.is_undefined() {
                    *old = new;
                } else if !(new.is_undefined() || new.is_common() || new.weak) {
                    return Err(format!("two define '{}'", String::from_utf8_lossy(name)).into());
                }
                *known.get()
            }
        };
        Ok((id, 0))
    }
}
