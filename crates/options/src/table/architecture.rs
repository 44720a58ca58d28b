//! Options of single architectures.

use crate::row::{Opt, Value, keywords};
use crate::{Error, Options};

keywords! {
    AssemblySyntax {
        Att = "att",
        Intel = "intel",
    }
}

/// The bounds of the factor by which a scalable vector is longer than the shortest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VectorScale {
    pub min: Option<u32>,
    pub max: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct ArchitectureOptions {
    /// Of x86, each as `+NAME` or `-NAME`, with the option as it was written.
    pub x86_features: Vec<(String, String)>,
    pub assembly_syntax: Option<AssemblySyntax>,
    pub outline_atomics: Option<bool>,
    pub sve_bits: Option<String>,
    pub rvv_bits: Option<String>,
    pub vector_scale: VectorScale,
    /// A value of LLVM's attribute `reciprocal-estimates`.
    pub reciprocal_estimates: Option<String>,
}

const APX_FEATURES: [&str; 8] = ["egpr", "push2pop2", "ppx", "ndd", "ccmp", "nf", "cf", "zu"];

fn add_x86_feature(options: &mut Options, option: &Value<'_>, name: &str) {
    let sign = if option.form.positive { '+' } else { '-' };
    options.architecture.x86_features.push((format!("{sign}{name}"), option.written()));
}

fn set_estimates(options: &mut Options, list: &Value<'_>) -> Result<(), Error> {
    let mut seen = Vec::new();
    let entries = list.text.split(',').filter(|_| !matches!(list.text, "all" | "none" | "default"));
    for entry in entries {
        let (name, steps) = entry.split_once(':').map_or((entry, None), |(name, steps)| (name, Some(steps)));
        let name = name.strip_prefix('!').unwrap_or(name);
        let operation = name.strip_prefix("vec-").unwrap_or(name);
        let precision = operation.strip_prefix("div").or(operation.strip_prefix("sqrt"));
        if !matches!(precision, Some("" | "h" | "f" | "d")) {
            return Err(Error::Unknown(name.to_owned()));
        }
        if seen.contains(&name) || steps.is_some_and(|steps| !matches!(steps.as_bytes(), [b'0'..=b'9'])) {
            return Err(Value { text: entry, ..*list }.invalid_for_name());
        }
        seen.push(name);
    }
    options.architecture.reciprocal_estimates = Some(list.text.to_owned());
    Ok(())
}

fn scale(value: &Value<'_>) -> Result<Option<u32>, Error> {
    Some(value.number::<u32>()?).filter(|it| it.is_power_of_two()).map(Some).ok_or(value.invalid())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(
        &[
            "-m[no-]mmx",
            "-m[no-]sse",
            "-m[no-]sse2",
            "-m[no-]sse3",
            "-m[no-]ssse3",
            "-m[no-]sse4.1",
            "-m[no-]sse4.2",
            "-m[no-]avx",
            "-m[no-]avx2",
            "-m[no-]avx512f",
            "-m[no-]avx512bw",
            "-m[no-]avx512cd",
            "-m[no-]avx512dq",
            "-m[no-]avx512vl",
            "-m[no-]bmi",
            "-m[no-]bmi2",
            "-m[no-]f16c",
            "-m[no-]fma",
            "-m[no-]lzcnt",
            "-m[no-]popcnt",
        ],
        "Use this extension of x86",
    )
    .hidden()
    .parse(|o, option| {
        let prefix = if option.form.positive { "-m" } else { "-mno-" };
        add_x86_feature(o, option, &option.form.name[prefix.len()..]);
        Ok(())
    }),
    Opt::driver(&["-m[no-]apx-features=<list>"], "Use these parts of x86's APX, such as `egpr,ndd`").parse(|o, list| {
        list.text.split(',').try_for_each(|name| {
            let known = Value { text: name, ..*list };
            known.one_of(&APX_FEATURES).map(|name| add_x86_feature(o, list, name)).ok_or(known.unsupported())
        })
    }),
    Opt::driver(&["-masm=<syntax>"], "Write x86 assembly in `att` (the default) or `intel` syntax")
        .parse(|o, name| name.choose().map(|it| o.architecture.assembly_syntax = Some(it)).ok_or(name.unsupported())),
    Opt::driver(&["-m[no-]outline-atomics"], "On AArch64, let a helper choose the atomic instructions when the program runs")
        .toggle(|o, on| o.architecture.outline_atomics = Some(on)),
    Opt::driver(
        &["-msve-vector-bits=<bits>"],
        "Assume SVE vectors of `128` to `2048` bits, at least that many (`256+`), or any (`scalable`, the default)",
    )
    .store(|o, bits| o.architecture.sve_bits = Some(bits)),
    Opt::driver(
        &["-mrvv-vector-bits=<bits>"],
        "Assume RISC-V vectors of this many bits, of the least that `-march=` allows (`zvl`), or any (`scalable`, the default)",
    )
    .store(|o, bits| o.architecture.rvv_bits = Some(bits)),
    Opt::fc1(&["-mvscale-min=<n>"], "Assume scalable vectors of at least <n> times the shortest length")
        .parse(|o, n| scale(n).map(|n| o.architecture.vector_scale.min = n)),
    Opt::fc1(&["-mvscale-max=<n>"], "Assume that they are at most <n> times as long")
        .parse(|o, n| scale(n).map(|n| o.architecture.vector_scale.max = n)),
    Opt::driver(&["-msve-streaming-vector-bits=<bits>"], "The length of vectors in SME's streaming mode")
        .no_effect("no procedure runs in that mode"),
    Opt::fc1(&["-mvscale-streaming-min=<n>", "-mvscale-streaming-max=<n>"], "The same, as a factor")
        .no_effect("no procedure runs in that mode"),
    Opt::both(&["-mrecip"], "The same as `-mrecip=all`").set(|o| o.architecture.reciprocal_estimates = Some("all".into())),
    Opt::both(
        &["-mrecip=<list>"],
        "Where fast-math flags allow it, estimate reciprocals for `all`, `none`, the `default`, or a list such as \
         `divf,!vec-sqrtd,sqrtf:2`, with the number of refinements after the colon",
    )
    .parse(set_estimates),
    Opt::forwarded(&["-f[no-]ppc-native-vector-element-order"], "Number the elements of PowerPC's VECTOR types natively")
        .no_effect("there are no such types"),
];
