#![no_main]

use std::path::Path;

use rflang_fuzz::{Case, with_deep_stack};
use syntax::Listing;

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_deep_stack(|| {
    let mut case = Case::new(input);
    case.options.preprocess = true;
    let listing = [Listing::WithLineMarkers, Listing::Plain, Listing::Macros][input.len() % 3];
    let Case { text, options, sources, diagnostics, .. } = &mut case;
    syntax::preprocess(Path::new("case"), text.to_vec(), options, listing, sources, diagnostics);
    case.locate_diagnostics();
}));
