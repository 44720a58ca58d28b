//! Code for devices: what a compilation puts into an object, and what the driver makes of that when it links.

mod target;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use abi::device::Kind;
use codegen::{Message, OutputKind, Place, Session, Severity};
pub use device::CODE_SECTION;
use device::{Extent, Fault, Unit};
use ir::device::Manifest;
use options::Options;
use options::table::offload::Side;
use source::{Diagnostics, SourceMap};

pub use self::target::Device;
use self::target::Liberties;
use crate::instance::CompilerInstance;
use crate::report::Reporter;
use crate::{CompilerInvocation, Reported, output};

static LIBRARY: LazyLock<ir::Module> = LazyLock::new(|| {
    let (mut sources, mut diagnostics) = (SourceMap::new(), Diagnostics::default());
    let tree =
        syntax::parse_text(Path::new("<device library>"), device::LIBRARY.as_bytes(), &mut sources, &mut diagnostics);
    let options = sema::Options { openmp: Some(0), module_directories: Vec::new(), ..sema::Options::default() };
    let analysis = sema::analyze(&tree, &options, &mut sources, &mut diagnostics);
    assert!(!diagnostics.has_errors(), "the device's library has errors: {:?}", diagnostics.as_slice());
    let options = lower::Options { optimize: true, recursive: true, openmp: true, ..lower::Options::default() };
    lower::lower(&analysis.program, &sources, &options).expect("the device's library can be lowered").module
});

fn liberties(invocation: &CompilerInvocation) -> Liberties {
    let options = invocation.codegen_options();
    Liberties { fast_math: options.fast_math, wraps: options.wrap_integers }
}

fn only_device(invocation: &CompilerInvocation) -> Option<&Device> {
    invocation.devices.first().filter(|_| invocation.options.offload.side == Side::Device)
}

/// Those of the host, unless only a device's code is asked for.
pub(crate) fn settings_of_output(invocation: &CompilerInvocation) -> (codegen::Options, opt::Settings) {
    let host = invocation.codegen_options();
    let Some(device) = only_device(invocation) else { return (host, invocation.opt_settings()) };
    let (options, settings) = device.settings(liberties(invocation));
    let codegen::Options { builtin_bitcode, plugins, remarks, verbose_asm, .. } = host;
    (codegen::Options { builtin_bitcode, plugins, remarks, verbose_asm, ..options }, settings)
}

pub(crate) fn take_unit(invocation: &CompilerInvocation, lowered: &mut lower::Lowered) -> Option<Unit> {
    invocation.devices.first()?;
    device::split(&mut lowered.module, &lowered.manifest, liberties(invocation).to_bits())
}

/// Checks the kernels as far as the file alone allows, and gives the module to generate code from.
pub(crate) fn finish_file(
    instance: &mut CompilerInstance<'_>,
    mut host: ir::Module,
    manifest: &Manifest,
    unit: Option<Unit>,
) -> Result<ir::Module, Reported> {
    let invocation = instance.invocation;
    if let Some(device) = only_device(invocation) {
        let own = unit.map_or_else(ir::Module::default, |unit| unit.module);
        return linked(&[&own], device, Extent::File, &mut instance.reporter);
    }
    for (device, unit) in invocation.devices.iter().filter_map(|device| Some((device, unit.as_ref()?))) {
        linked(&[&unit.module], device, Extent::Kernels, &mut instance.reporter)?;
    }
    if invocation.options.offload.side == Side::Both {
        device::embed(&mut host, manifest, unit.as_ref());
    }
    Ok(host)
}

fn linked(
    units: &[&ir::Module],
    device: &Device,
    extent: Extent,
    reporter: &mut Reporter<'_>,
) -> Result<ir::Module, Reported> {
    let (module, faults) = device::link(&[units, &[&*LIBRARY]].concat(), device.kind, extent);
    let place = |ir::Location { file, line, column }| {
        let file = module.files.get_index(file as usize).filter(|_| line != 0)?.clone();
        Some(Place { file, line, column })
    };
    let mut messages = Vec::new();
    for Fault { text, location, kernel } in faults {
        messages.push(Message { severity: Severity::Error, place: place(location), text });
        let text = "this runs it on the device".to_owned();
        messages.extend((kernel != location).then(|| Message { severity: Severity::Note, place: place(kernel), text }));
    }
    reporter.backend_messages(messages).map(|()| module)
}

fn generate(
    mut module: ir::Module,
    (options, settings): (codegen::Options, opt::Settings),
    kind: OutputKind,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<u8>, Reported> {
    for stage in [opt::Stage::WholeFile, opt::Stage::Part] {
        crate::action::run_passes(&mut module, stage, &settings).map_err(|text| reporter.error(text))?;
    }
    let mut session = Session::from_ir(module, &options).map_err(|error| reporter.backend_error(error))?;
    session.emit(kind).map_err(|error| reporter.backend_error(error))
}

fn reporting<T>(options: &Options, work: impl FnOnce(&mut Reporter<'_>) -> Result<T, Reported>) -> Result<T, Reported> {
    let mut reporter = Reporter::new(&options.messages);
    let result = work(&mut reporter);
    output::to_standard_error(&reporter.finish());
    result
}

/// Takes the contents of [`CODE_SECTION`] in a program or a library. It gives PTX for a GPU, and otherwise an object.
pub fn compile_program(
    code: &[u8],
    device: &Device,
    libdevice: Option<PathBuf>,
    options: &Options,
) -> Result<Vec<u8>, Reported> {
    reporting(options, |reporter| {
        let units = Unit::decode_all(code).filter(|units| units.iter().all(|unit| opt::verify(&unit.module).is_ok()));
        let units = units
            .ok_or_else(|| reporter.error("an input has device code that this rflang cannot read; recompile it"))?;
        let modules: Vec<_> = units.iter().map(|unit| &unit.module).collect();
        let module = linked(&modules, device, Extent::Program, reporter)?;
        let mut settings =
            device.settings(Liberties::from_bits(units.iter().fold(u8::MAX, |bits, unit| bits & unit.liberties)));
        settings.0.builtin_bitcode.extend(libdevice);
        let kind = if device.kind == Kind::NvidiaGpu { OutputKind::Assembly } else { OutputKind::Object };
        generate(module, settings, kind, reporter)
    })
}

/// The object that hands some images to libomptarget when a program for the `host` starts.
pub fn registration(images: Vec<Vec<u8>>, host: &::target::Triple, options: &Options) -> Result<Vec<u8>, Reported> {
    let target = codegen::TargetOptions { triple: host.to_string(), pic_level: 2, ..codegen::TargetOptions::default() };
    let debug = codegen::DebugOptions { producer: options::banner(), ..codegen::DebugOptions::default() };
    let settings = (codegen::Options { target, debug, ..codegen::Options::default() }, opt::Settings::default());
    reporting(options, |reporter| generate(device::registration(images), settings, OutputKind::Object, reporter))
}
