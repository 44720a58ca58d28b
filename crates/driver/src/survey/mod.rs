//! Looks into the inputs of a link, for those that rflang compiled for another binary interface and those that need
//! gfortran's runtime or flang's.
//!
//! The linker alone would miss a stale one that calls nothing in the runtime, and would not say what to do about others.
//! A file that cannot be read or understood is left to it.

mod evidence;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use object::read::archive::ArchiveFile;
use object::{ReadCache, ReadRef};
use options::table::link::LinkItem;

use self::evidence::Evidence;
use crate::Driver;
use crate::toolchain::{self, Toolchain, Wants};

/// In bytes. Up to here, one read of a member costs less than a read of each of its tables.
const LARGEST_READ_WHOLE: u64 = 64 * 1024;

/// The files that the command line gives the linker. `objects` has the one for each input.
pub fn linked_files(driver: &Driver, toolchain: &dyn Toolchain, objects: &[String]) -> Vec<PathBuf> {
    let link = &driver.options.link;
    let mut takes_shared = !(link.is_static || link.static_pie || link.relocatable);
    let mut files = Vec::new();
    for item in &link.items {
        let found = match item {
            LinkItem::Input(index) => Some(PathBuf::from(&objects[*index])),
            LinkItem::Library(name) => {
                let suffixes: &[&str] = if takes_shared { &["so", "a"] } else { &["a"] };
                find_library(driver, toolchain, name, suffixes)
            }
            LinkItem::Argument(argument) => {
                match argument.trim_start_matches('-') {
                    "Bstatic" | "static" | "dn" | "non_shared" => takes_shared = false,
                    "Bdynamic" | "dy" | "call_shared" => takes_shared = true,
                    _ => {}
                }
                // Not a shared library, whose name may be that of the output, after `-soname`.
                let is_file = !argument.starts_with('-') && (argument.ends_with(".a") || argument.ends_with(".o"));
                is_file.then(|| PathBuf::from(argument))
            }
        };
        files.extend(found.filter(|file| !files.contains(file)));
    }
    files
}

fn find_library(driver: &Driver, toolchain: &dyn Toolchain, name: &str, suffixes: &[&str]) -> Option<PathBuf> {
    let names: Vec<String> = match name.strip_prefix(':') {
        Some(whole) => vec![whole.to_owned()],
        None => suffixes.iter().map(|suffix| format!("lib{name}.{suffix}")).collect(),
    };
    let mut directories = toolchain::user_library_directories(driver).chain(toolchain.library_directories());
    directories.find_map(|directory| names.iter().map(|name| directory.join(name)).find(|path| path.is_file()))
}

#[derive(Default)]
pub struct Survey {
    /// One for each file that is stale, or that has such a member.
    pub complaints: Vec<String>,
    pub wants: Wants,
    pub has_device_code: bool,
    section_bytes: u64,
    common_blocks: HashMap<String, u64>,
}

impl Survey {
    pub fn of(paths: &[PathBuf]) -> Survey {
        let mut survey = Survey::default();
        for name in paths.iter().filter_map(|path| survey.stale_part(path)).collect::<Vec<_>>() {
            let complaint =
                format!("'{name}' was compiled by a release of rflang with another binary interface; recompile it");
            survey.complaints.push(complaint);
        }
        survey
    }

    /// Of all the inputs, whether or not the link takes them.
    pub fn static_bytes(&self) -> u64 {
        self.common_blocks.values().fold(self.section_bytes, |sum, &bytes| sum.saturating_add(bytes))
    }

    /// The name of the file if it is stale, or of the first such member of an archive.
    fn stale_part(&mut self, path: &Path) -> Option<String> {
        // To open a pipe would take its contents from the linker.
        let file = path.is_file().then(|| File::open(path).ok())??;
        let contents = ReadCache::new(&file);
        match ArchiveFile::parse(&contents) {
            Ok(archive) => Some(format!("{}({})", path.display(), self.stale_member(&archive, &file, path)?)),
            Err(_) => self.is_stale(&contents).then(|| path.display().to_string()),
        }
    }

    fn stale_member<'a>(
        &mut self,
        archive: &ArchiveFile<'a, impl ReadRef<'a>>,
        file: &File,
        path: &Path,
    ) -> Option<String> {
        archive.members().map_while(Result::ok).find_map(|member| {
            let name = String::from_utf8_lossy(member.name()).into_owned();
            let is_found = if member.is_thin() {
                File::open(path.parent()?.join(&name)).is_ok_and(|file| self.is_stale(&ReadCache::new(file)))
            } else {
                // A cache for each member, so that a large archive does not pile up in memory.
                let cache = ReadCache::new(file);
                match member.file_range() {
                    (offset, size @ ..=LARGEST_READ_WHOLE) => {
                        cache.read_bytes_at(offset, size).is_ok_and(|it| self.is_stale(it))
                    }
                    (offset, size) => self.is_stale(cache.range(offset, size)),
                }
            };
            is_found.then_some(name)
        })
    }

    /// It also notes what the object needs.
    fn is_stale<'a>(&mut self, contents: impl ReadRef<'a>) -> bool {
        let Some(evidence) = Evidence::read(contents) else { return false };
        self.wants |= evidence.wants;
        self.has_device_code |= evidence.has_device_code;
        self.section_bytes = self.section_bytes.saturating_add(evidence.section_bytes);
        for (name, bytes) in &evidence.common_blocks {
            let largest = self.common_blocks.entry(name.clone()).or_default();
            *largest = (*largest).max(*bytes);
        }
        evidence.is_stale()
    }
}
