//! The lengths of scalable vectors.

use options::table::architecture::VectorScale;

use super::unsupported;
use crate::Result;

pub fn of_sve(bits: &str) -> Result<VectorScale> {
    const SHORTEST: u32 = 128;
    const LONGEST: u32 = 2048;
    if bits == "scalable" {
        return Ok(VectorScale::default());
    }
    let least = bits.strip_suffix('+');
    let length = least.unwrap_or(bits).parse::<u32>().ok();
    let length = length.filter(|it| it.is_power_of_two() && (SHORTEST..=LONGEST).contains(it));
    let min = Some(length.ok_or_else(|| unsupported("-msve-vector-bits=", bits))? / SHORTEST);
    Ok(VectorScale { min, max: min.filter(|_| least.is_none()) })
}

/// `features` are those of the architecture, among which `+zvlNb` promises vectors of at least N bits.
pub fn of_rvv(bits: &str, features: &[String]) -> Result<VectorScale> {
    const SHORTEST: u32 = 64;
    const LONGEST: u32 = 65536;
    let promised = features.iter().filter_map(|it| it.strip_prefix("+zvl")?.strip_suffix('b')?.parse::<u32>().ok());
    let least = promised.max().unwrap_or(0);
    let length = match bits {
        "scalable" => return Ok(VectorScale::default()),
        "zvl" => Some(least),
        _ => bits.parse().ok(),
    };
    let length = length.filter(|it| it.is_power_of_two() && (least.max(SHORTEST)..=LONGEST).contains(it));
    let scale = Some(length.ok_or_else(|| unsupported("-mrvv-vector-bits=", bits))? / SHORTEST);
    Ok(VectorScale { min: scale, max: scale })
}
