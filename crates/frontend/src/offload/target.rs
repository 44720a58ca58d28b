//! The devices that a command line names, and how code is generated for them.

use abi::device::Kind;
use codegen::FastMath;
use options::Options;
use options::table::offload::Side;
use target::{Arch, Triple};

const NVIDIA: &str = "nvptx64-nvidia-cuda";
/// Before that, a thread that waits for a lock may keep the one that holds it from running.
const OLDEST_GPU: u32 = 70;

#[derive(Clone, Debug)]
pub struct Device {
    pub kind: Kind,
    triple: String,
    /// Empty for the baseline.
    pub processor: String,
}

impl Device {
    /// The error is the text of a message.
    pub fn all(options: &Options, host: &Triple) -> Result<Vec<Device>, String> {
        let offload = &options.offload;
        if !offload.is_on() && offload.side != Side::Device {
            return Ok(Vec::new());
        } else if !options.language.has_threads() {
            return Err("offloading needs '-fopenmp' or '-fdo-concurrent-to-openmp=device'".to_owned());
        } else if !host.is_linux() || !host.has_64_bit_addresses() {
            return Err(format!("not yet implemented: offloading from the target '{host}'"));
        }
        let mut devices = offload.gpus.iter().map(|name| Device::gpu(name)).collect::<Result<Vec<_>, _>>()?;
        for written in &offload.triples {
            let triple = Triple::new(codegen::target::normalize_triple(written));
            match triple.arch() {
                Arch::Nvptx if offload.gpus.is_empty() => {
                    return Err(format!("'{written}' needs the kind of GPU, such as '--offload-arch=sm_80'"));
                }
                Arch::Nvptx => {}
                arch if arch != host.arch() => return Err(format!("not yet implemented: offloading to '{written}'")),
                _ if devices.iter().any(|device| device.kind == Kind::Processor) => {}
                _ => devices.push(Device { kind: Kind::Processor, triple: host.to_string(), processor: String::new() }),
            }
        }
        if offload.side == Side::Device && devices.len() != 1 {
            return Err("'--offload-device-only' needs exactly one device".to_owned());
        }
        Ok(devices)
    }

    fn gpu(name: &str) -> Result<Device, String> {
        if name.starts_with("gfx") || name == "native" {
            return Err(format!("not yet implemented: '--offload-arch={name}'; name an NVIDIA GPU, such as 'sm_80'"));
        }
        let known = codegen::target::supported_cpus(NVIDIA).map_err(|error| error.summary)?;
        let number =
            name.strip_prefix("sm_").and_then(|rest| rest.trim_end_matches(char::is_alphabetic).parse::<u32>().ok());
        match number.filter(|_| known.iter().any(|it| it == name)) {
            Some(OLDEST_GPU..) => {
                Ok(Device { kind: Kind::NvidiaGpu, triple: NVIDIA.to_owned(), processor: name.to_owned() })
            }
            Some(_) => Err(format!("offloading needs 'sm_{OLDEST_GPU}' or a later GPU, not '{name}'")),
            None => Err(format!("unknown GPU '{name}' in '--offload-arch='")),
        }
    }

    /// For messages and the names of files.
    pub fn name(&self) -> &str {
        if self.processor.is_empty() { &self.triple } else { &self.processor }
    }

    /// The code is always optimised: a kernel is many small functions until they are inlined.
    pub(super) fn settings(&self, liberties: Liberties) -> (codegen::Options, opt::Settings) {
        let target = codegen::TargetOptions {
            triple: self.triple.clone(),
            cpu: self.processor.clone(),
            pic_level: if self.kind == Kind::Processor { 2 } else { 0 },
            ..codegen::TargetOptions::default()
        };
        let options = codegen::Options {
            target,
            level: codegen::OptLevel::O2,
            fast_math: liberties.fast_math,
            environment: codegen::FloatEnvironment::Ignored,
            wrap_integers: liberties.wraps,
            tuning: codegen::Tuning { prefetch: Some(false), version_loops: Some(false), ..codegen::Tuning::default() },
            debug: codegen::DebugOptions { producer: options::banner(), ..codegen::DebugOptions::default() },
            device_primitives: Some(device::primitives(self.kind)),
            ..codegen::Options::default()
        };
        (
            options,
            opt::Settings { level: opt::Level::Optimized, integers_wrap: liberties.wraps, ..opt::Settings::default() },
        )
    }
}

/// What the options of a file let its arithmetic become.
#[derive(Clone, Copy)]
pub(super) struct Liberties {
    pub fast_math: FastMath,
    pub wraps: bool,
}

fn flags(math: &mut FastMath) -> [&mut bool; 7] {
    let FastMath { contract, no_infinities, no_nans, approximate_functions, no_signed_zeros, reciprocal, reassociate } =
        math;
    [contract, no_infinities, no_nans, approximate_functions, no_signed_zeros, reciprocal, reassociate]
}

/// The bit after those of the flags.
const NEVER_OVERFLOWS: u8 = 1 << 7;

impl Liberties {
    /// What all of several files allow is the conjunction of their bits.
    pub fn to_bits(mut self) -> u8 {
        let bits = flags(&mut self.fast_math).into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(*flag));
        if self.wraps { bits } else { bits | NEVER_OVERFLOWS }
    }

    pub fn from_bits(bits: u8) -> Liberties {
        let mut fast_math = FastMath::default();
        for (position, flag) in flags(&mut fast_math).into_iter().enumerate() {
            *flag = bits >> position & 1 == 1;
        }
        Liberties { fast_math, wraps: bits & NEVER_OVERFLOWS == 0 }
    }
}
