//! What is recorded about a compilation or a run, for other tools to read.

use crate::Error;
use crate::row::{Opt, keywords};

keywords! {
    SplitDwarf {
        /// In a `.dwo` file.
        Split = "split",
        /// In sections of the object that the linker leaves out.
        Single = "single",
    }
}

#[derive(Clone, Debug, Default)]
pub struct InsightOptions {
    pub instrument_functions: bool,
    pub saves_record: bool,
    pub record_file: Option<String>,
    pub record_format: Option<String>,
    pub record_passes: Option<String>,
    pub split_dwarf: Option<SplitDwarf>,
    /// The name that the object records for its split debug information.
    pub split_dwarf_file: Option<String>,
    pub split_dwarf_output: Option<String>,
    pub records_command_line: bool,
    pub command_line: Option<String>,
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(
        &["-finstrument-functions"],
        "Call `__cyg_profile_func_enter` and `__cyg_profile_func_exit` in each procedure, before any inlining",
    )
    .set(|o| o.insight.instrument_functions = true),
    Opt::driver(
        &["-f[no-]save-optimization-record"],
        "Write the remarks of all passes to `STEM.opt.yaml`, beside the output",
    )
    .toggle(|o, on| o.insight.saves_record = on),
    Opt::driver(&["-fsave-optimization-record=<format>"], "Write them as `yaml` or `bitstream`").parse(|o, format| {
        if !matches!(format.text, "yaml" | "bitstream") {
            return Err(Error::UnknownRecordFormat(format.text.to_owned()));
        }
        (o.insight.saves_record, o.insight.record_format) = (true, Some(format.text.to_owned()));
        Ok(())
    }),
    Opt::driver(&["-foptimization-record-file=<file>"], "Write them to <file>")
        .store(|o, file| (o.insight.saves_record, o.insight.record_file) = (true, Some(file))),
    Opt::driver(&["-foptimization-record-passes=<regex>"], "Write those of the matching passes")
        .store(|o, pattern| (o.insight.saves_record, o.insight.record_passes) = (true, Some(pattern))),
    Opt::fc1(&["-opt-record-file <file>"], "Write the remarks of all passes to <file>")
        .store(|o, file| o.insight.record_file = Some(file)),
    Opt::fc1(&["-opt-record-format <format>"], "Write them as `yaml` (the default) or `bitstream`")
        .store(|o, format| o.insight.record_format = Some(format)),
    Opt::fc1(&["-opt-record-passes <regex>"], "Write only those of the matching passes")
        .store(|o, pattern| o.insight.record_passes = Some(pattern)),
    Opt::driver(&["-g[no-]split-dwarf"], "With `-g`, put most debug information in `STEM.dwo`, beside the object")
        .toggle(|o, on| o.insight.split_dwarf = on.then_some(SplitDwarf::Split)),
    Opt::driver(&["-gsplit-dwarf=<mode>"], "Put it there (`split`), or in sections that are not linked (`single`)")
        .parse(|o, mode| mode.choose().map(|mode| o.insight.split_dwarf = Some(mode)).ok_or(mode.unsupported())),
    Opt::fc1(&["-split-dwarf-file <file>"], "Split the debug information, and record that it is in <file>")
        .store(|o, file| o.insight.split_dwarf_file = Some(file)),
    Opt::fc1(&["-split-dwarf-output <file>"], "Write it to <file>, and not into the object")
        .store(|o, file| o.insight.split_dwarf_output = Some(file)),
    Opt::driver(&["-f[no-]record-command-line", "-f[no-]record-gcc-switches"], "Record the command line in the object")
        .toggle(|o, on| o.insight.records_command_line = on),
    Opt::fc1(&["-record-command-line <text>"], "Record <text> in the object as its command line")
        .store(|o, text| o.insight.command_line = Some(text)),
];
