//! The devices that target regions are compiled for.

use crate::Error;
use crate::row::{Opt, Value};

#[derive(Clone, Debug, Default)]
pub struct OffloadOptions {
    pub triples: Vec<String>,
    /// Such as `sm_80`.
    pub gpus: Vec<String>,
    pub side: Side,
    pub forces_unified_memory: bool,
}

/// Which code is generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Both,
    Host,
    Device,
}

impl OffloadOptions {
    pub fn is_on(&self) -> bool {
        !self.triples.is_empty() || !self.gpus.is_empty()
    }
}

fn add_each(list: &mut Vec<String>, value: &Value<'_>) -> Result<(), Error> {
    for word in value.text.split(',') {
        if word.is_empty() {
            return Err(value.invalid());
        } else if !list.iter().any(|known| known == word) {
            list.push(word.to_owned());
        }
    }
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(
        &["--offload-arch=<gpus>"],
        "Compile target regions for these NVIDIA GPUs too, such as `sm_80,sm_90`",
    )
    .parse(|o, gpus| add_each(&mut o.offload.gpus, gpus)),
    Opt::forwarded(&["--no-offload-arch=<gpus>"], "Take back some of those, or `all`").store(|o, gpus| {
        o.offload.gpus.retain(|known| !gpus.split(',').any(|gpu| gpu == known || gpu == "all"));
    }),
    Opt::forwarded(
        &["-fopenmp-targets=<triples>", "--offload-targets=<triples>"],
        "Compile target regions for `nvptx64-nvidia-cuda`, or for the host's own triple as a device",
    )
    .parse(|o, triples| add_each(&mut o.offload.triples, triples)),
    Opt::forwarded(&["--offload-device-only"], "Write only the code for the device, with `-S` or `-c`")
        .set(|o| o.offload.side = Side::Device),
    Opt::forwarded(&["--offload-host-only"], "Leave out the code for the device").set(|o| o.offload.side = Side::Host),
    Opt::forwarded(&["--offload-host-device"], "Write both (the default)").set(|o| o.offload.side = Side::Both),
    Opt::forwarded(&["-fopenmp-force-usm"], "Compile as if the source had `requires unified_shared_memory`")
        .set(|o| o.offload.forces_unified_memory = true),
    Opt::both(&["-fopenmp-assume-<property>", "-fno-openmp-assume-<property>"], "Promise something about kernels")
        .no_effect("kernels have no runtime that could be left out"),
];
