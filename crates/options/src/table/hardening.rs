//! Protection of the program's stack and control flow, which distributions ask for in every build.

use crate::row::Opt;

/// Which procedures check a canary before they return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackProtector {
    WithStrings,
    Strong,
    All,
}

#[derive(Clone, Debug, Default)]
pub struct HardeningOptions {
    pub stack_protector: Option<StackProtector>,
    pub probe_stack: bool,
    pub protect_branches: bool,
    pub protect_returns: bool,
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(&["-fstack-protector"], "Check a canary on return from a procedure with a string on the stack")
        .set(|o| o.hardening.stack_protector = Some(StackProtector::WithStrings)),
    Opt::forwarded(&["-fstack-protector-strong"], "Do so where any array or addressed variable is on the stack")
        .set(|o| o.hardening.stack_protector = Some(StackProtector::Strong)),
    Opt::forwarded(&["-fstack-protector-all"], "Do so in every procedure")
        .set(|o| o.hardening.stack_protector = Some(StackProtector::All)),
    Opt::forwarded(&["-fno-stack-protector"], "Check no canary (the default)")
        .set(|o| o.hardening.stack_protector = None),
    Opt::forwarded(
        &["-f[no-]stack-clash-protection", "-f[no-]stack-check"],
        "Touch each page of a large stack frame in turn",
    )
    .toggle(|o, on| o.hardening.probe_stack = on),
    Opt::forwarded(
        &["-fcf-protection", "-fcf-protection=<what>"],
        "Mark x86 code for control-flow enforcement of `branch`, `return`, both (`full`, the default) or `none`",
    )
    .parse(|o, what| {
        (o.hardening.protect_branches, o.hardening.protect_returns) = match what.text {
            "" | "full" => (true, true),
            "branch" => (true, false),
            "return" => (false, true),
            "none" => (false, false),
            _ => return Err(what.invalid()),
        };
        Ok(())
    }),
];
