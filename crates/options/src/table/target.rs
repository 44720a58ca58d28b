//! The machine that code is made for.

use crate::Error;
use crate::row::{Opt, keywords};

keywords! {
    RelocationModel {
        Static = "static",
        Pic = "pic",
        DynamicNoPic = "dynamic-no-pic",
        Ropi = "ropi",
        Rwpi = "rwpi",
        RopiRwpi = "ropi-rwpi",
    }
}

keywords! {
    FramePointer {
        None = "none",
        Reserved = "reserved",
        NonLeaf = "non-leaf",
        /// A leaf may use the register for something else.
        NonLeafNoReserve = "non-leaf-no-reserve",
        All = "all",
    }
}

keywords! {
    #[derive(Default)]
    CodeModel {
        Tiny = "tiny",
        #[default]
        Small = "small" | "medlow",
        Kernel = "kernel",
        Medium = "medium" | "medany",
        Large = "large",
    }
}

/// Position independence. Level 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pic {
    pub level: u8,
    pub is_pie: bool,
}

#[derive(Clone, Debug, Default)]
pub struct TargetOptions {
    /// As it was written.
    pub triple: Option<String>,
    pub arch: Option<String>,
    pub cpu: Option<String>,
    pub tune: Option<String>,
    /// Each is `+NAME` or `-NAME`.
    pub features: Vec<String>,
    pub abi: Option<String>,
    pub code_model: CodeModel,
    /// In bytes. Larger variables are out of the reach of the small model.
    pub large_data_threshold: Option<u32>,
    pub prefer_vector_width: Option<&'static str>,
    pub frame_pointer: Option<FramePointer>,
    pub omit_frame_pointer: Option<bool>,
    pub pic: Option<Pic>,
    pub dynamic_no_pic: bool,
    pub ropi: bool,
    pub rwpi: bool,
    pub relocation_model: Option<RelocationModel>,
    /// `-m32` or `-m64`.
    pub bits: Option<u8>,
    pub bits_are_for_aix: bool,
}

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(&["--target=<triple>", "-target <triple>"], "Generate code for this target, not the host")
        .store(|o, triple| o.target.triple = Some(triple)),
    Opt::fc1(&["-triple <triple>", "--triple <triple>", "-triple=<triple>"], "Generate code for this target")
        .store(|o, triple| o.target.triple = Some(triple)),
    Opt::driver(&["-march=<arch>"], "Use the instructions of <arch>; `native` is this machine")
        .store(|o, arch| o.target.arch = Some(arch)),
    Opt::driver(&["-mcpu=<cpu>"], "Use the instructions of <cpu>, and tune for it")
        .store(|o, cpu| o.target.cpu = Some(cpu)),
    Opt::driver(&["-mtune=<cpu>"], "Tune for <cpu>").store(|o, cpu| o.target.tune = Some(cpu)),
    Opt::driver(&["-m64"], "Use the 64-bit variant of the target").set(|o| o.target.bits = Some(64)),
    Opt::driver(&["-m32"], "Use the 32-bit variant of the target").set(|o| o.target.bits = Some(32)),
    Opt::driver(&["-maix32", "-maix64"], "The same as `-m32` and `-m64`, for AIX").hidden().parse(|o, option| {
        o.target.bits = option.form.name.strip_prefix("-maix").and_then(|bits| bits.parse().ok());
        o.target.bits_are_for_aix = true;
        Ok(())
    }),
    Opt::fc1(&["-target-cpu <cpu>"], "Use the instructions of <cpu>").store(|o, cpu| o.target.cpu = Some(cpu)),
    Opt::fc1(&["-tune-cpu <cpu>"], "Tune for <cpu>").store(|o, cpu| o.target.tune = Some(cpu)),
    Opt::fc1(&["-target-feature <feature>"], "Switch a feature of the processor on (`+NAME`) or off (`-NAME`)").parse(
        |o, feature| {
            let is_signed = feature.text.starts_with(['+', '-']);
            is_signed.then(|| o.target.features.push(feature.text.to_owned())).ok_or(feature.invalid())
        },
    ),
    Opt::both(&["-mabi=<name>"], "Use this variant of the target's calling convention, such as RISC-V's `lp64d`")
        .store(|o, name| o.target.abi = Some(name)),
    Opt::forwarded(
        &["-mcmodel=<model>"],
        "`small` (the default), or `medium` or `large` for over 2 GiB of static data. Link with it too. Some targets \
             have `tiny` or `kernel`",
    )
    .parse(|o, model| model.choose().map(|model| o.target.code_model = model).ok_or(model.unsupported())),
    Opt::both(
        &["-mlarge-data-threshold=<bytes>"],
        "On x86-64, the size above which those models take a variable as large",
    )
    .parse(|o, bytes| {
        let invalid = || Error::InvalidValue { value: bytes.text.to_owned(), argument: bytes.form.name.clone() };
        bytes.text.parse().map(|bytes| o.target.large_data_threshold = Some(bytes)).map_err(|_| invalid())
    }),
    Opt::forwarded(&["-mprefer-vector-width=<bits>"], "Prefer vectors of `128`, `256` or `512` bits, or `none`").parse(
        |o, bits| {
            o.target.prefer_vector_width =
                Some(bits.one_of(&["none", "128", "256", "512"]).ok_or(bits.invalid_for_name())?);
            Ok(())
        },
    ),
    Opt::driver(&["-f[no-]omit-frame-pointer"], "Keep no frame pointer (the default from `-O1` on x86 Linux)")
        .toggle(|o, on| o.target.omit_frame_pointer = Some(on)),
    Opt::fc1(&["-mframe-pointer=<kind>"], "Keep a frame pointer in `all` functions, `non-leaf` ones or `none`")
        .parse(|o, kind| kind.choose().map(|kind| o.target.frame_pointer = Some(kind)).ok_or(kind.invalid())),
];

pub(super) const PIC: &[Opt] = &[
    Opt::driver(&["-fpic"], "Generate code for a shared library with a small offset table")
        .set(|o| o.target.pic = Some(Pic { level: 1, is_pie: false })),
    Opt::driver(&["-fPIC"], "Generate code for a shared library")
        .set(|o| o.target.pic = Some(Pic { level: 2, is_pie: false })),
    Opt::driver(&["-fpie"], "Generate code for a position-independent program with a small offset table")
        .set(|o| o.target.pic = Some(Pic { level: 1, is_pie: true })),
    Opt::driver(&["-fPIE"], "Generate code for a position-independent program (the default on Linux)")
        .set(|o| o.target.pic = Some(Pic { level: 2, is_pie: true })),
    Opt::driver(&["-fno-pic", "-fno-PIC", "-fno-pie", "-fno-PIE"], "Generate code for a fixed address")
        .set(|o| o.target.pic = Some(Pic::default())),
    Opt::driver(&["-mdynamic-no-pic"], "Generate code for a fixed address that may use shared libraries (macOS)")
        .set(|o| o.target.dynamic_no_pic = true),
    Opt::driver(&["-f[no-]ropi"], "Reach constants relative to the program counter (32-bit ARM)")
        .toggle(|o, on| o.target.ropi = on),
    Opt::driver(&["-f[no-]rwpi"], "Reach variables relative to the static base register (32-bit ARM)")
        .toggle(|o, on| o.target.rwpi = on),
    Opt::fc1(&["-mrelocation-model <model>"], "`static`, `pic`, `dynamic-no-pic`, `ropi`, `rwpi` or `ropi-rwpi`")
        .parse(|o, model| model.choose().map(|model| o.target.relocation_model = Some(model)).ok_or(model.invalid())),
    Opt::fc1(&["-pic-level <level>"], "The level of position independence: 0, 1 or 2").parse(|o, level| {
        o.target.pic.get_or_insert_default().level = level.number().ok().filter(|n| *n <= 2).ok_or(level.invalid())?;
        Ok(())
    }),
    Opt::fc1(&["-pic-is-pie"], "The code is for a program, not a shared library")
        .set(|o| o.target.pic.get_or_insert_default().is_pie = true),
];
