//! Compiling a large module as several parts, which different threads may take.

use ir::Part;

use crate::platform::{Architecture, Platform, System};
use crate::{Message, OptLevel, Options, OutputKind, Remarks, Result, Session, target};

/// None if the module is to be compiled whole, in which case it is unchanged.
pub fn partition(module: &mut ir::Module, options: &Options) -> Option<Vec<Part>> {
    let triple = &options.target.triple;
    let platform =
        Platform::new(&if triple.is_empty() { target::host_triple() } else { target::normalize_triple(triple) });
    let can_merge =
        platform.system == System::Elf && matches!(platform.architecture, Architecture::X86_64 | Architecture::AArch64);
    // These add definitions of their own to each module, or expect to see all of it.
    let needs_whole = options.profile.is_some()
        || options.coverage.is_some()
        || options.sanitizer.is_some()
        || options.debug_pass_manager
        || !options.plugins.is_empty()
        || !options.builtin_bitcode.is_empty()
        || !options.linked_bitcode.is_empty()
        || options.fat_objects
        || options.device_primitives.is_some()
        || !module.sections.is_empty()
        || options.record.is_some()
        || options.debug.split.is_some()
        || !matches!(options.remarks, Remarks { passed: None, missed: None, analysis: None });
    if can_merge && !needs_whole { module.partition(options.level != OptLevel::O0) } else { None }
}

/// The object of a part, for [`merge_objects`](crate::merge_objects), and the warnings about it.
pub fn compile_part(part: Part, options: &Options) -> Result<(Vec<u8>, Vec<Message>)> {
    let mut session = Session::from_part(part, options)?;
    Ok((session.emit(OutputKind::Object)?, session.take_messages()))
}
