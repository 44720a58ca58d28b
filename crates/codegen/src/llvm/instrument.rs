//! What is added to a module's code on request: hardening, calls for `gprof`, and counts for `gcov`.

use inkwell::attributes::Attribute;
use inkwell::passes::PassBuilderOptions;

use super::annotate::Merge;
use super::{Llvm, Machine};
use crate::platform::{Architecture, System};
use crate::{Coverage, Error, Options, Result, StackProtector};

/// Refuses what LLVM would leave out for this target without a word.
pub(super) fn check_target(machine: &Machine, options: &Options) -> Result<()> {
    let platform = &machine.platform;
    let hardening = options.hardening;
    let is_x86 = platform.architecture == Architecture::X86_64;
    let is_elf = platform.system == System::Elf;
    let refused = [
        ("-fcf-protection", (hardening.protect_branches || hardening.protect_returns) && !is_x86),
        ("-pg", options.gprof && !(is_x86 && is_elf)),
        ("--coverage", options.coverage.is_some() && !is_elf),
    ];
    match refused.iter().find(|&&(_, is_refused)| is_refused) {
        Some((option, _)) => Err(Error::not_yet_implemented(&format!("{option} for the target '{}'", machine.triple))),
        None => Ok(()),
    }
}

impl Llvm {
    /// For each function that the module defines.
    pub(super) fn instrumentation_attributes(&self, options: &Options) -> impl Iterator<Item = Attribute> {
        let canary = options.hardening.stack_protector.map(|level| match level {
            StackProtector::WithStrings => "ssp",
            StackProtector::Strong => "sspstrong",
            StackProtector::All => "sspreq",
        });
        let probe = options.hardening.probe_stack.then_some(("probe-stack", "inline-asm"));
        let count = options.gprof.then_some(("instrument-function-entry-inlined", "mcount"));
        let calls = [
            ("instrument-function-entry", "__cyg_profile_func_enter"),
            ("instrument-function-exit", "__cyg_profile_func_exit"),
        ];
        let calls = calls.into_iter().filter(|_| options.instrument_functions);
        let texts = probe
            .into_iter()
            .chain(count)
            .chain(calls)
            .map(|(name, text)| self.context.create_string_attribute(name, text));
        texts.chain(canary.map(|name| self.enum_attribute(name, 0)))
    }

    pub(super) fn instrument(&self, machine: &Machine, options: &Options) -> Result<()> {
        if options.hardening.protect_branches {
            self.set_flag(Merge::Min, c"cf-protection-branch", 1);
        }
        if options.hardening.protect_returns {
            self.set_flag(Merge::Min, c"cf-protection-return", 1);
        }
        options.coverage.as_ref().map_or(Ok(()), |coverage| self.count_lines(coverage, machine))
    }

    /// Comes before optimisation, which would merge lines.
    fn count_lines(&self, coverage: &Coverage, machine: &Machine) -> Result<()> {
        if let Some(notes) = &coverage.notes {
            // The program may run in any folder.
            let notes = std::path::absolute(notes).unwrap_or_else(|_| notes.clone());
            let context = self.module.get_context();
            let [notes, counts] = [&notes, &notes.with_extension("gcda")]
                .map(|path| context.metadata_string(&path.to_string_lossy()).into());
            for unit in self.module.get_global_metadata("llvm.dbg.cu") {
                let node = context.metadata_node(&[notes, counts, unit.into()]);
                self.module.add_global_metadata("llvm.gcov", &node).expect("the metadata is a node");
            }
        }
        self.module
            .run_passes("insert-gcov-profiling", &machine.llvm, PassBuilderOptions::create())
            .map_err(|text| Error::new(text.to_string()))
    }
}
