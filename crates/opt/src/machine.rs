//! What the cost models take a processor to be. These hold for the last ten years of x86-64, and nearly for AArch64.

pub(crate) const VECTOR_BYTES: i64 = 32;
pub(crate) const CACHE_LINE: i64 = 64;
/// The smallest second-level cache.
pub(crate) const CACHE_BYTES: i64 = 256 * 1024;
/// The most arrays whose addresses a loop can keep in registers.
pub(crate) const STREAMS: usize = 12;
/// The floating-point operations that must be independent of each other to hide the latency of one.
pub(crate) const CHAINS: i64 = 4;
/// A longer body does not stay in the cache of decoded instructions beside those of its neighbours.
pub(crate) const LONGEST_BODY: usize = 400;
