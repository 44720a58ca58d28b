//! The runtime reaches the operating system through its module `system` alone.

use super::read_files;
use crate::{Result, root};

const WAYS_OUT: [&str; 11] = [
    "libc::",
    "unsafe extern \"C\" {",
    "std::alloc::System",
    "std::env",
    "std::fs",
    "std::io::std",
    "std::os",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "SystemTime",
];

pub fn faults() -> Result<Vec<String>> {
    let runtime = root().join("crates/runtime/src");
    let mut faults = Vec::new();
    for (path, text) in read_files(&runtime)? {
        if path.starts_with(runtime.join("system")) || path.ends_with("tests.rs") {
            continue;
        }
        let product = text.split("mod tests {").next().unwrap_or_default();
        let ways = WAYS_OUT.iter().filter(|way| product.contains(**way));
        faults.extend(ways.map(|way| format!("{}: `{way}` belongs in the module `system`", path.display())));
    }
    Ok(faults)
}
