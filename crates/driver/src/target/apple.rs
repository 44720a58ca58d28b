//! The version of the system in Apple's triples.

use options::Options;
use target::{Arch, Triple};

/// Darwin 8 was macOS 10.4, and Darwin 20 was macOS 11.
const FIRST_DARWIN_OF_MACOS_11: u32 = 20;

pub fn three_parts(version: &str) -> String {
    version.split('.').chain(["0", "0"]).take(3).collect::<Vec<_>>().join(".")
}

/// The triple with the oldest system that the code is for, if anything names one.
pub fn effective_triple(triple: &Triple, options: &Options, warnings: &mut Vec<String>) -> Triple {
    let (system, version) =
        triple.os().split_at(triple.os().find(|it: char| it.is_ascii_digit()).unwrap_or(triple.os().len()));
    let version = Some(version).filter(|it| !it.is_empty());
    if !triple.is_macos() {
        return version.map_or(triple.clone(), |version| triple.with_os(&format!("{system}{}", three_parts(version))));
    }
    let given = options.toolchain.macos_version.as_deref();
    let chosen = match version.filter(|_| system != "darwin") {
        Some(version) => {
            if let Some(given) = given.filter(|&given| three_parts(given) != three_parts(version)) {
                let written = options.target.triple.as_deref().unwrap_or_default();
                warnings.push(format!("overriding '-mmacos-version-min={given}' option with '-target {written}'"));
            }
            Some(version.to_owned())
        }
        None => (given.map(str::to_owned))
            .or_else(|| std::env::var("MACOSX_DEPLOYMENT_TARGET").ok().filter(|it| !it.is_empty()))
            .or_else(|| macos_of_darwin(version?)),
    };
    let Some(mut chosen) = chosen.as_deref().map(three_parts) else { return triple.clone() };
    // It had both numbers at first.
    if chosen.starts_with("10.16.") {
        warnings.push("overriding deployment version from '10.16' to '11.0'".to_owned());
        chosen = three_parts("11");
    }
    let triple = triple.with_os(&format!("macosx{chosen}"));
    if triple.arch() == Arch::Other { triple.with_arch_name("unknown") } else { triple }
}

fn macos_of_darwin(version: &str) -> Option<String> {
    match version.split('.').next()?.parse::<u32>().ok()? {
        old @ ..FIRST_DARWIN_OF_MACOS_11 => Some(format!("10.{}", old.checked_sub(4)?)),
        // After macOS 15 came macOS 26.
        major @ ..25 => Some((major - 9).to_string()),
        major => Some((major + 1).to_string()),
    }
}
