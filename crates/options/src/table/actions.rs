//! What to do, and where the result goes.

use crate::row::{Opt, Value, keywords};
use crate::{Error, Keyword, Options, Tool};

/// Where the driver stops. Of several, the earliest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Preprocess,
    Check,
    Assembly,
    Object,
    #[default]
    Link,
}

keywords! {
    /// The one thing that `-fc1` does with each input.
    Action {
        Preprocess = "-E",
        SyntaxOnly = "-fsyntax-only",
        EmitMlir = "-emit-mlir" | "-emit-fir" | "-emit-hlfir",
        EmitLlvm = "-emit-llvm",
        EmitBitcode = "-emit-llvm-bc",
        EmitAssembly = "-S",
        EmitObject = "-emit-obj",
        DumpPft = "-fdebug-dump-pft" | "-fdebug-pre-fir-tree",
        DumpParseTree = "-fdebug-dump-parse-tree",
        DumpParseTreeNoSema = "-fdebug-dump-parse-tree-no-sema",
        DumpSymbols = "-fdebug-dump-symbols",
        DumpAll = "-fdebug-dump-all",
        DumpIr = "-fdebug-dump-ir" | "-fdebug-dump-ir-after=",
        Unparse = "-fdebug-unparse",
        UnparseNoSema = "-fdebug-unparse-no-sema",
        UnparseWithSymbols = "-fdebug-unparse-with-symbols",
        UnparseWithModules = "-fdebug-unparse-with-modules",
        DumpProvenance = "-fdebug-dump-provenance",
        DumpParsingLog = "-fdebug-dump-parsing-log",
        MeasureParseTree = "-fdebug-measure-parse-tree",
        GetDefinition = "-fget-definition",
        GetSymbolsSources = "-fget-symbols-sources",
        TestIo = "-test-io",
        InitOnly = "-init-only",
    }
}

impl Action {
    /// The suffix of the file that the action writes, if it does not print.
    pub fn suffix(self) -> Option<&'static str> {
        match self {
            Action::EmitMlir => Some("mlir"),
            Action::EmitLlvm => Some("ll"),
            Action::EmitBitcode => Some("bc"),
            Action::EmitAssembly => Some("s"),
            Action::EmitObject => Some("o"),
            Action::TestIo => Some("txt"),
            _ => None,
        }
    }
}

/// A question that is answered instead of compiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Help { hidden: bool },
    Version,
    VersionNumber,
    TargetTriple,
    EffectiveTriple,
    ResourceDirectory,
    SearchDirectories,
    FileName(String),
    ProgramName(String),
    SupportedCpus,
    BuildAttributes,
}

keywords! {
    /// Where `-save-temps` puts its files.
    SaveTemps {
        CurrentDirectory = "cwd",
        BesideOutput = "obj",
    }
}

#[derive(Clone, Debug, Default)]
pub struct ActionOptions {
    pub phase: Phase,
    pub emit_llvm: bool,
    /// `-fc1`'s actions, with their spellings. There should be one.
    given: Vec<(Action, String)>,
    /// The line, and the columns at which a name starts and after which it ends, for [`Action::GetDefinition`].
    pub name_at: [u32; 3],
    /// Expressions are unparsed as they were written, and not as analysed.
    pub unparses_as_written: bool,
    /// flang's two ways of lowering, which exclude each other.
    lowerings: [bool; 2],
    /// The pass after which [`Action::DumpIr`] prints.
    pub dump_after: Option<String>,
    /// Beside its action, the frontend prints a C header for what has BIND(C), or for the external subprograms without it.
    pub c_prototypes: bool,
    pub external_c_prototypes: bool,
    pub output: Option<String>,
    pub save_temps: Option<SaveTemps>,
    pub dry_run: bool,
    pub verbose: bool,
    pub print_phases: bool,
    pub query: Option<Query>,
    /// The arguments of `-Xflang`.
    pub for_fc1: Vec<String>,
}

impl ActionOptions {
    pub fn action(&self) -> Action {
        self.given.first().map_or(Action::SyntaxOnly, |(action, _)| *action)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.given.len() {
            2.. => Err(Error::SeveralActions(self.given.iter().map(|(_, spelling)| spelling.clone()).collect())),
            _ if self.lowerings == [true; 2] => Err(Error::BothLowerings),
            _ => Ok(()),
        }
    }

    pub(crate) fn stop_at(&mut self, phase: Phase) {
        self.phase = self.phase.min(phase);
    }
}

/// Selects the action that the option is named after.
fn select(options: &mut Options, option: &Value<'_>) -> Result<(), Error> {
    let name = &option.form.name;
    let &(_, action) = Action::KEYWORDS.iter().find(|(word, _)| word == name).ok_or_else(|| option.invalid())?;
    let actions = &mut options.actions;
    match (option.tool, action) {
        (Tool::Driver, Action::Preprocess) => actions.stop_at(Phase::Preprocess),
        (Tool::Driver, Action::SyntaxOnly) => actions.stop_at(Phase::Check),
        (Tool::Driver, Action::EmitAssembly) => actions.stop_at(Phase::Assembly),
        (Tool::Driver, _) => actions.emit_llvm = true,
        (Tool::Fc1, _) => actions.given.push((action, name.clone())),
    }
    Ok(())
}

fn select_name(options: &mut Options, place: &Value<'_>) -> Result<(), Error> {
    for (number, text) in options.actions.name_at.iter_mut().zip(place.text.split(' ')) {
        *number = text.parse().map_err(|_| Value { text, ..*place }.invalid_for_name())?;
    }
    select(options, place)
}

pub(super) const ACTIONS: &[Opt] = &[
    Opt::both(&["-E"], "Preprocess, to standard output by default").parse(select),
    Opt::both(&["-fsyntax-only"], "Check the source and write its module files, but no code").parse(select),
    Opt::both(&["-S"], "Write assembly").parse(select),
    Opt::driver(&["-c"], "Write an object for each input, and do not link").set(|o| o.actions.stop_at(Phase::Object)),
    Opt::both(&["-emit-llvm"], "Write LLVM IR: in the driver, text with `-S` and bitcode with `-c`").parse(select),
    Opt::forwarded(
        &["-fc-prototypes"],
        "Print a [C header](build-systems.md#c) for the types, variables and procedures with BIND(C)",
    )
    .set(|o| o.actions.c_prototypes = true),
    Opt::forwarded(&["-fc-prototypes-external"], "Print a C header for the external subprograms without BIND(C)")
        .set(|o| o.actions.external_c_prototypes = true),
    Opt::fc1(&["-emit-llvm-bc"], "Write LLVM bitcode").parse(select),
    Opt::fc1(&["-emit-obj"], "Write an object").parse(select),
    Opt::fc1(&["-emit-mlir", "-emit-fir", "-emit-hlfir"], "Write MLIR, in upstream dialects").parse(select),
    Opt::fc1(&["-init-only"], "Check the command line and stop").parse(select),
    Opt::fc1(&["-test-io"], "Copy the input to `STEM.txt`").parse(select),
    Opt::both(&["-o <file>", "-o<file>"], "Write the output to <file>; `-` is standard output")
        .store(|o, file| o.actions.output = Some(file)),
    Opt::forwarded(&["-save-temps", "--save-temps"], "Keep the `.i`, `.mlir`, `.bc`, `.s` and `.o` of each input")
        .set(|o| o.actions.save_temps = Some(SaveTemps::CurrentDirectory)),
    Opt::forwarded(
        &["-save-temps=<place>", "--save-temps=<place>"],
        "Keep them in the current directory (`cwd`) or by the output (`obj`)",
    )
    .parse(|o, place| place.choose().map(|place| o.actions.save_temps = Some(place)).ok_or(place.invalid())),
    Opt::driver(&["-###"], "Print the jobs, and run none").set(|o| o.actions.dry_run = true),
    Opt::driver(&["-v", "--verbose"], "Print the version, the toolchain and each job as it runs")
        .set(|o| o.actions.verbose = true),
    Opt::driver(&["-ccc-print-phases"], "Print the phases that each input goes through")
        .hidden()
        .set(|o| o.actions.print_phases = true),
    Opt::driver(&["-Xflang <arg>"], "Hand <arg> to `-fc1`").store(|o, argument| o.actions.for_fc1.push(argument)),
    Opt::driver(&["--driver-mode=flang"], "Act as the driver for Fortran").hidden().no_effect("there is no other mode"),
    Opt::forwarded(
        &["-flang-experimental-hlfir", "-flang-deprecated-no-hlfir"],
        "Choose a way of lowering in flang. No effect, but that both together are an error",
    )
    .hidden()
    .parse(|o, option| {
        o.actions.lowerings[usize::from(option.form.name.contains("-no-"))] = true;
        Ok(())
    }),
    Opt::driver(&["-pipe"], "Use pipes between phases").no_effect("the phases share one process"),
];

pub(super) const DUMPS: &[Opt] = &[
    Opt::fc1(&["-fdebug-dump-pft", "-fdebug-pre-fir-tree"], "Print the checked program as lowering sees it")
        .parse(select),
    Opt::fc1(&["-fdebug-dump-parse-tree"], "Check, then print the parse tree").parse(select),
    Opt::fc1(&["-fdebug-dump-parse-tree-no-sema"], "Print the parse tree without checking it").parse(select),
    Opt::fc1(&["-fdebug-dump-symbols"], "Print the scopes and their symbols").parse(select),
    Opt::fc1(&["-fdebug-dump-all"], "Print the parse tree and the symbols").parse(select),
    Opt::fc1(&["-fdebug-dump-ir"], "Print the IR as lowering makes it").parse(select),
    Opt::fc1(&["-fdebug-dump-ir-after=<pass>"], "Print the IR after that pass").parse(|options, pass| {
        options.actions.dump_after = Some(pass.text.to_owned());
        select(options, pass)
    }),
    Opt::fc1(&["-fdebug-unparse"], "Check, then print rebuilt source, with expressions as analysed").parse(select),
    Opt::fc1(&["-f[no-]analyzed-objects-for-unparse"], "Unparse expressions as analysed (the default), or as written")
        .toggle(|o, on| o.actions.unparses_as_written = !on),
    Opt::fc1(&["-fdebug-unparse-no-sema"], "Print rebuilt source without checking it").parse(select),
    Opt::fc1(&["-fdebug-unparse-with-symbols"], "Print rebuilt source with `!DEF:` and `!REF:` lines").parse(select),
    Opt::fc1(&["-fdebug-unparse-with-modules"], "Print the modules that are used, then rebuilt source").parse(select),
    Opt::fc1(&["-fdebug-dump-provenance"], "Print the origin of each range of the prescanned source").parse(select),
    Opt::fc1(&["-fdebug-dump-parsing-log"], "Print the rule that each statement was parsed by").parse(select),
    Opt::fc1(&["-fdebug-measure-parse-tree"], "Print the size of the parse tree").parse(select),
    Opt::fc1(&["-fget-definition <line> <start> <end>"], "Print where the name before column <end> is declared")
        .parse(select_name),
    Opt::fc1(&["-fget-symbols-sources"], "Print where each name is declared").parse(select),
];

fn ask(options: &mut Options, query: Query) {
    options.actions.query.get_or_insert(query);
}

pub(super) const QUERIES: &[Opt] = &[
    Opt::both(&["-help", "--help"], "List the options").set(|o| ask(o, Query::Help { hidden: false })),
    Opt::driver(&["--help-hidden"], "List the hidden options too").set(|o| ask(o, Query::Help { hidden: true })),
    Opt::driver(&["--version"], "Print the version").set(|o| ask(o, Query::Version)),
    Opt::fc1(&["-version", "--version"], "Print the version").set(|o| ask(o, Query::Version)),
    Opt::driver(&["-dumpversion", "-dumpfullversion"], "Print the version of flang that this compiler matches")
        .set(|o| ask(o, Query::VersionNumber)),
    Opt::driver(&["-print-target-triple", "--print-target-triple", "-dumpmachine"], "Print the normalised target")
        .set(|o| ask(o, Query::TargetTriple)),
    Opt::driver(
        &["-print-effective-triple", "--print-effective-triple"],
        "Print the target as other options refine it",
    )
    .set(|o| ask(o, Query::EffectiveTriple)),
    Opt::driver(&["-print-resource-dir", "--print-resource-dir"], "Print where the runtime library and headers are")
        .set(|o| ask(o, Query::ResourceDirectory)),
    Opt::driver(&["-print-search-dirs", "--print-search-dirs"], "Print where programs and libraries are looked for")
        .set(|o| ask(o, Query::SearchDirectories)),
    Opt::driver(&["-print-file-name=<file>", "--print-file-name=<file>"], "Print the full path of a library")
        .store(|o, name| ask(o, Query::FileName(name))),
    Opt::driver(&["-print-prog-name=<name>", "--print-prog-name=<name>"], "Print the full path of a tool")
        .store(|o, name| ask(o, Query::ProgramName(name))),
    Opt::both(
        &["-print-supported-cpus", "--print-supported-cpus", "-mcpu=help", "-mtune=help"],
        "List the target's processors",
    )
    .set(|o| ask(o, Query::SupportedCpus)),
    Opt::driver(&["-print-build-attributes"], "List the back ends and optional parts that this build has")
        .set(|o| ask(o, Query::BuildAttributes)),
];
