//! The directives that advise the optimiser, in the spellings of flang, gfortran, Intel and Cray.

use syntax::ast;
use tree::{Advice, Unrolling};

/// More copies would only take long to compile.
const MOST_COPIES: u32 = 256;

/// Any other directive adds nothing.
pub(super) fn add_directive(advice: &mut Advice, directive: &ast::Directive) {
    let text = directive.text.split('!').next().unwrap_or_default();
    let words: Vec<&str> = text.split([' ', '(', ')', '=', ',', ':']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["ivdep" | "concurrent", ..] => advice.ivdep = true,
        ["vector"] | ["vector", "always", ..] => advice.vectorize = Some(true),
        ["novector" | "nextscalar"] => advice.vectorize = Some(false),
        ["unroll"] => advice.unroll = Some(Unrolling::Freely),
        ["nounroll"] => advice.unroll = Some(Unrolling::By(1)),
        ["nounroll_and_jam" | "nofusion" | "noblock_loop" | "nointerchange"] => advice.keeps_nest = true,
        ["inline" | "forceinline"] | ["inline" | "forceinline", "recursive"] => advice.inline = Some(true),
        ["noinline"] => advice.inline = Some(false),
        // Fixed form has dropped the blank before the factor.
        _ => {
            let factor = words.concat().strip_prefix("unroll").and_then(|factor| factor.parse::<u32>().ok());
            advice.unroll = factor.map(|factor| Unrolling::By(factor.clamp(1, MOST_COPIES))).or(advice.unroll);
            if words == ["vectoralways"] {
                advice.vectorize = Some(true);
            }
        }
    }
}
