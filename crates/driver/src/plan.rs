//! The jobs that a command line asks for: one that compiles each source, and perhaps one that links.

use std::path::{Path, PathBuf};

use frontend::{CompilerInvocation, Status, output};
use options::table::actions::{Phase, SaveTemps};
use options::table::inputs::{Input, Language};
use options::table::link::LinkItem;
use options::table::offload::Side;
use options::{Options, Tool};

use crate::job::Job;
use crate::survey::{self, Survey};
use crate::toolchain::{self, Link, LinkInput, Toolchain, Wants};
use crate::{Driver, Result, assembler, c_compiler, console, fc1, offload, resources};

pub struct Plan {
    fc1: Vec<Job>,
    assembler: Vec<Job>,
    c: Vec<Job>,
    link: Option<Linking>,
    /// Holds the objects that wait for the linker.
    _scratch: Option<tempfile::TempDir>,
}

struct Linking {
    job: Job,
    objects: Vec<String>,
    inputs: Vec<PathBuf>,
    output: String,
}

impl Linking {
    fn run(&self, driver: &Driver, announce: impl Fn(&Job)) -> Result<Status> {
        let survey = Survey::of(&self.inputs);
        survey.complaints.iter().for_each(|complaint| driver.console.error(complaint));
        if survey.has_device_code && driver.devices.is_empty() && !driver.options.link.relocatable {
            driver.console.warning("the inputs have code for a device, which needs '--offload-arch=' or '-fopenmp-targets=' when linking too");
        }
        let run = |job: &Job, role: &str| {
            announce(job);
            job.run(role)
        };
        let job = |output: &str, last: Option<&str>| {
            link_job(driver, &*toolchain::for_target(driver), &self.objects, last, output, survey.wants)
        };
        let outcome = match survey.wants {
            _ if !survey.complaints.is_empty() => Ok(Status::Failure),
            _ if offload::adds_images(driver) => {
                let scratch = driver.options.actions.save_temps.is_none().then(scratch_directory).transpose()?;
                let stem = scratch
                    .as_ref()
                    .map_or(self.output.clone(), |it| it.path().join("program").to_string_lossy().into_owned());
                offload::Linker { driver, stem, run: &run }.link(&self.output, job)
            }
            wants if wants == Wants::default() => run(&self.job, "linker").map(|()| Status::Success),
            _ => job(&self.output, None).and_then(|job| run(&job, "linker")).map(|()| Status::Success),
        };
        if !matches!(outcome, Ok(Status::Success)) {
            output::remove(&self.output);
        }
        let gigabytes = survey.static_bytes() as f64 / f64::from(1 << 30);
        outcome.map_err(|error| match gigabytes >= 2.0 {
            true => format!("{error}; the inputs have {gigabytes:.1} GiB of static data, and over 2 need '-mcmodel=medium' when compiling and linking"),
            false => error,
        })
    }
}

/// Build systems ask the linker for its version with `-Wl,--version` and no file.
pub fn links_without_inputs(options: &Options) -> bool {
    options.actions.phase == Phase::Link && !options.link.items.is_empty()
}

/// Reports each input that is missing.
pub fn inputs_exist(driver: &Driver) -> bool {
    let files = &driver.options.inputs.files;
    let missing: Vec<_> = files.iter().filter(|input| !input.is_stdin() && !Path::new(&input.path).exists()).collect();
    missing.iter().for_each(|input| driver.console.error(&format!("no such file or directory: '{}'", input.path)));
    if !missing.is_empty() && missing.len() == files.len() {
        driver.console.error("no input files");
    }
    missing.is_empty()
}

/// The language in which an input is compiled, or `None` if it is not.
pub fn language(input: &Input, phase: Phase) -> Option<Language> {
    let preprocesses_stdin = input.is_stdin() && phase == Phase::Preprocess;
    let language =
        input.forced.or(preprocesses_stdin.then_some(Language::FortranWithMacros)).or(input.language(Tool::Driver));
    language.filter(|language| language.is_fortran() || phase >= Phase::Assembly)
}

impl Plan {
    pub fn new(driver: &Driver, toolchain: &dyn Toolchain) -> Result<Plan> {
        let options = &driver.options;
        let phase = driver.options.actions.phase;
        let files = &options.inputs.files;
        let is_compiled = |input: &Input| language(input, phase).is_some() || c_compiler::compiles(input, options);
        let sources = files.iter().filter(|input| is_compiled(input)).count();
        check(driver, sources)?;

        let has_intermediates = phase == Phase::Link || assembler::is_used(driver);
        let needs_scratch = has_intermediates && sources > 0 && options.actions.save_temps.is_none();
        let scratch = needs_scratch.then(scratch_directory).transpose()?;
        let common = (sources > 0).then(|| fc1::common_arguments(driver, toolchain)).transpose()?.unwrap_or_default();
        let mut fc1 = Vec::new();
        let mut assembler = Vec::new();
        let mut assemblies = Vec::<String>::new();
        let mut c = Vec::new();
        let mut objects = Vec::<String>::new();
        for (index, input) in files.iter().enumerate() {
            if !is_compiled(input) {
                if phase != Phase::Link && !options.messages.quiet_unused_arguments {
                    driver.console.warning(&format!("{}: 'linker' input unused", input.path));
                }
                objects.push(input.path.clone());
                continue;
            }
            let output = match phase {
                Phase::Link => Some(intermediate(options, input, index, "o", scratch.as_ref(), &objects)),
                _ => final_output(options, input),
            };
            if let Some(language) = language(input, phase) {
                let mut arguments = common.clone();
                let mut written = output.clone();
                if let Some(object) = output.as_deref().filter(|_| assembler::is_used(driver)) {
                    let assembly = intermediate(options, input, index, "s", scratch.as_ref(), &assemblies);
                    let dwo = fc1::split_dwarf_file(driver, input, object);
                    assembler.extend(assembler::jobs(driver, toolchain, &assembly, object, dwo.as_deref())?);
                    assemblies.push(written.insert(assembly).clone());
                }
                arguments
                    .extend(fc1::input_arguments(driver, input, language, output.as_deref(), written.as_deref()).0);
                fc1.push(Job::new(resources::executable(), arguments));
            } else {
                c.extend(output.iter().map(|object| c_compiler::job(driver, input, object)));
            }
            objects.push(output.unwrap_or_default());
        }

        let link = (phase == Phase::Link).then(|| linking(driver, toolchain, &objects)).transpose()?;
        Ok(Plan { fc1, assembler, c, link, _scratch: scratch })
    }

    pub fn run(&self, driver: &Driver) -> Result<Status> {
        let actions = &driver.options.actions;
        if actions.dry_run {
            let jobs =
                self.fc1.iter().chain(&self.assembler).chain(&self.c).chain(self.link.iter().map(|link| &link.job));
            jobs.for_each(|job| console::line(&job.line(true)));
            return Ok(Status::Success);
        }
        let announce = |job: &Job| {
            if actions.verbose {
                console::line(&job.line(false));
            }
        };
        let invocations = self.fc1.iter().inspect(|job| announce(job));
        let invocations = invocations.map(|job| CompilerInvocation::new(&job.arguments.0[1..], || None));
        let status = match invocations.collect::<std::result::Result<Vec<_>, _>>() {
            Ok(invocations) => frontend::execute(&invocations),
            Err(status) => return Ok(status),
        };
        if status == Status::Success {
            self.assembler.iter().inspect(|job| announce(job)).try_for_each(|job| job.run("assembler"))?;
        }
        self.c.iter().inspect(|job| announce(job)).try_for_each(|job| job.run("C compiler"))?;
        if let (Status::Success, Some(link)) = (status, &self.link) {
            return link.run(driver, announce);
        }
        Ok(status)
    }
}

fn scratch_directory() -> Result<tempfile::TempDir> {
    let parent = std::env::temp_dir();
    output::temporary_directory(&parent).map_err(|error| {
        format!("cannot make a temporary directory in '{}': {}; set TMPDIR", parent.display(), output::reason(&error))
    })
}

fn check(driver: &Driver, sources: usize) -> Result<()> {
    let actions = &driver.options.actions;
    let files = &driver.options.inputs.files;
    if actions.phase >= Phase::Assembly && sources > 0 && !actions.dry_run {
        codegen::target::check_triple(driver.target.effective.as_str()).map_err(|error| error.summary)?;
    }
    if actions.emit_llvm && actions.phase == Phase::Link {
        return Err("-emit-llvm cannot be used when linking".to_owned());
    }
    if driver.options.offload.side == Side::Device && actions.phase == Phase::Link {
        return Err("--offload-device-only cannot be used when linking".to_owned());
    }
    let writes_a_file_each = !matches!(actions.phase, Phase::Link | Phase::Check);
    if actions.output.is_some()
        && sources > 1
        && (writes_a_file_each || driver.options.dependencies.instead_of_compiling)
    {
        return Err("cannot specify -o when generating multiple output files".to_owned());
    }
    if driver.options.insight.record_file.is_some() && sources > 1 {
        return Err("cannot specify -foptimization-record-file= when compiling several inputs".to_owned());
    }
    match files.iter().find(|input| actions.output.as_ref().is_some_and(|it| output::is_same_file(it, &input.path))) {
        Some(input) => Err(format!("input file '{}' is the same as the output file", input.path)),
        None => Ok(()),
    }
}

fn final_output(options: &Options, input: &Input) -> Option<String> {
    let actions = &options.actions;
    let suffix = match actions.phase {
        Phase::Preprocess => return Some(actions.output.clone().unwrap_or("-".to_owned())),
        Phase::Check => return None,
        // What `-flto` writes takes the place of assembly or of an object, and so its name.
        _ if actions.emit_llvm => fc1::action(options, false).suffix()?,
        Phase::Assembly => "s",
        Phase::Object | Phase::Link => "o",
    };
    Some(actions.output.clone().unwrap_or_else(|| input.name_with_suffix(suffix)))
}

/// A file for a later job. `earlier` are those so far, since sources in different directories may have one name.
fn intermediate(
    options: &Options,
    input: &Input,
    index: usize,
    suffix: &str,
    scratch: Option<&tempfile::TempDir>,
    earlier: &[String],
) -> String {
    let beside_output = options.actions.output.as_deref().and_then(|output| Path::new(output).parent());
    let kept = beside_output.filter(|_| options.actions.save_temps == Some(SaveTemps::BesideOutput));
    let directory = scratch.map(|scratch| scratch.path()).or(kept).unwrap_or(Path::new(""));
    let path = |suffix: &str| directory.join(input.name_with_suffix(suffix)).to_string_lossy().into_owned();
    Some(path(suffix)).filter(|plain| !earlier.contains(plain)).unwrap_or_else(|| path(&format!("{index}.{suffix}")))
}

/// `objects` has the file to link for each input.
fn linking(driver: &Driver, toolchain: &dyn Toolchain, objects: &[String]) -> Result<Linking> {
    let default = if driver.target.triple.is_windows() { "a.exe" } else { "a.out" };
    let (named, link) = (driver.options.actions.output.as_deref().unwrap_or(default), &driver.options.link);
    // As GCC and Clang do, since Windows would not run it otherwise.
    let is_program = !link.shared && !link.relocatable && named != "/dev/null";
    let lacks_suffix = driver.target.triple.is_mingw() && is_program && Path::new(named).extension().is_none();
    let output = &if lacks_suffix { format!("{named}.exe") } else { named.to_owned() };
    if driver.options.language.many_images && !driver.target.triple.is_linux() {
        driver.console.warning("only Linux has more than one image; with '-fcoarray' this program still runs as one");
    }
    Ok(Linking {
        job: link_job(driver, toolchain, objects, None, output, Wants::default())?,
        objects: objects.to_vec(),
        inputs: survey::linked_files(driver, toolchain, objects),
        output: output.to_owned(),
    })
}

/// `last` is an object of the driver's own.
fn link_job(
    driver: &Driver,
    toolchain: &dyn Toolchain,
    objects: &[String],
    last: Option<&str>,
    output: &str,
    wants: Wants,
) -> Result<Job> {
    let links_libomp = driver.options.language.has_threads() && !driver.options.link.no_default_libraries;
    let inputs = driver.options.link.items.iter().filter_map(|item| match item {
        LinkItem::Input(index) => Some(LinkInput::File(&objects[*index])),
        LinkItem::Argument(argument) => Some(LinkInput::Argument(argument)),
        // It would answer OMP_GET_THREAD_NUM without knowing libomp's threads. libomp has its entry points too.
        LinkItem::Library(name) if name == "gomp" && links_libomp => None,
        LinkItem::Library(name) => Some(LinkInput::Library(name)),
    });
    toolchain.link(&Link { output, inputs: inputs.chain(last.map(LinkInput::File)).collect(), wants })
}
