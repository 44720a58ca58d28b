//! Checks at run time, and values that make uninitialized variables show.

use crate::row::{Opt, Value, keywords};
use crate::{Error, Keyword, Options};

keywords! {
    InitialReal {
        Zero = "zero",
        Infinity = "inf",
        NegativeInfinity = "-inf",
        QuietNan = "nan",
        SignalingNan = "snan",
    }
}

keywords! {
    /// A floating-point exception.
    Exception {
        Invalid = "invalid",
        Zero = "zero",
        Overflow = "overflow",
        Underflow = "underflow",
        Inexact = "inexact" | "precision",
        Denormal = "denormal",
    }
}

#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    pub bounds: bool,
    pub pointer: bool,
    pub memory: bool,
    pub do_loops: bool,
    pub recursion: bool,
    pub overflow: bool,
    pub undefined: bool,
    pub dangling: bool,
    pub calls: bool,
    pub leaks: bool,
    pub addresses: bool,
    pub threads: bool,
    pub traps: Vec<Exception>,
    /// What STOP names if it is signaling. `None` is the serious ones.
    pub summary: Option<Vec<Exception>>,
    pub no_backtrace: bool,
    pub initial_integer: Option<i64>,
    pub initial_real: Option<InitialReal>,
    pub initial_logical: Option<bool>,
    pub initial_character: Option<u8>,
    pub initialize_components: bool,
}

fn set_checks(options: &mut Options, list: &Value<'_>) -> Result<(), Error> {
    for word in list.text.split(',') {
        let (name, on) = word.strip_prefix("no-").map_or((word, true), |name| (name, false));
        let CheckOptions {
            bounds,
            pointer,
            memory,
            do_loops,
            overflow,
            recursion,
            undefined,
            dangling,
            calls,
            leaks,
            ..
        } = &mut options.checks;
        let chosen = match name {
            "all" => vec![bounds, pointer, memory, do_loops, overflow],
            "everything" => vec![bounds, pointer, memory, do_loops, overflow, undefined, dangling, calls, leaks],
            "undefined" => vec![undefined],
            "dangling" => vec![dangling],
            "calls" => vec![calls],
            "leaks" => vec![leaks],
            "bounds" => vec![bounds],
            "pointer" => vec![pointer],
            "mem" => vec![memory],
            "do" => vec![do_loops],
            "overflow" => vec![overflow],
            "recursion" => vec![recursion],
            "array-temps" | "bits" => Vec::new(),
            _ => return Err(list.invalid()),
        };
        chosen.into_iter().for_each(|check| *check = on);
    }
    Ok(())
}

fn add_exceptions(set: &mut Vec<Exception>, list: &Value<'_>) -> Result<(), Error> {
    for text in list.text.split(',').filter(|word| !word.is_empty()) {
        match text {
            "none" => set.clear(),
            "all" => set.extend(Exception::KEYWORDS.iter().map(|&(_, exception)| exception)),
            _ => set.push(Value { text, ..*list }.choose().ok_or(list.invalid())?),
        }
    }
    Ok(())
}

fn set_sanitizers(options: &mut Options, list: &Value<'_>) -> Result<(), Error> {
    for text in list.text.split(',') {
        match text {
            "address" | "leak" => options.checks.addresses = true,
            "thread" => options.checks.threads = true,
            "bounds" | "bounds-strict" | "object-size" => options.checks.bounds = true,
            "signed-integer-overflow" | "integer-divide-by-zero" => options.checks.overflow = true,
            "float-divide-by-zero" => {}
            "null" => options.checks.pointer = true,
            "undefined" => (options.checks.bounds, options.checks.overflow) = (true, true),
            _ => return Err(Value { text, ..*list }.unsupported()),
        }
    }
    match options.checks.addresses && options.checks.threads {
        true => Err(Error::Excludes("-fsanitize=address", "-fsanitize=thread")),
        false => Ok(()),
    }
}

fn initialize_with_zero(options: &mut Options) {
    let checks = &mut options.checks;
    checks.initial_integer.get_or_insert(0);
    checks.initial_real.get_or_insert(InitialReal::Zero);
    checks.initial_logical.get_or_insert(false);
    checks.initial_character.get_or_insert(0);
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(
        &["-fcheck=<checks>"],
        "Check `bounds`, `pointer`, `mem`, `do`, `overflow` or `all` at run time. `everything` adds `undefined`, \
         `dangling`, `calls` and `leaks`; link with it too. `no-NAME` leaves one out. `recursion` is part of neither. gfortran's `array-temps` and `bits` have no effect",
    )
    .parse(set_checks),
    Opt::forwarded(&["-f[no-]bounds-check"], "The same as `-fcheck=bounds`").toggle(|o, on| o.checks.bounds = on),
    Opt::forwarded(&["-f[no-]trapv"], "The same as `-fcheck=overflow`").toggle(|o, on| o.checks.overflow = on),
    Opt::forwarded(
        &["-fsanitize=<list>"],
        "`address` or `leak` checks loads, stores and deallocations with AddressSanitizer, and `thread` finds data races \
         with ThreadSanitizer; link with it too. `bounds`, `bounds-strict` and `object-size` mean `-fcheck=bounds`, `null` `-fcheck=pointer`, \
         `signed-integer-overflow` and `integer-divide-by-zero` `-fcheck=overflow`, and `undefined` `-fcheck=bounds,overflow`. \
         `float-divide-by-zero` has no effect: `-ffpe-trap=zero` finds the place",
    )
    .parse(set_sanitizers),
    Opt::forwarded(
        &["-ffpe-trap=<list>"],
        "Stop at the exceptions `invalid`, `zero`, `overflow`, `underflow`, `inexact` or `denormal`, or at `none`. \
         It takes effect where the main program is compiled",
    )
    .parse(|o, list| add_exceptions(&mut o.checks.traps, list)),
    Opt::forwarded(
        &["-ffpe-summary=<list>"],
        "Have STOP name only these signaling exceptions, or `all` or `none`. It takes effect where the main program \
         is compiled",
    )
    .parse(|o, list| add_exceptions(o.checks.summary.insert(Vec::new()), list)),
    Opt::forwarded(
        &["-f[no-]backtrace"],
        "List the active procedures when the program fails (the default). It takes effect where the main program is \
         compiled",
    )
    .toggle(|o, on| o.checks.no_backtrace = !on),
    Opt::forwarded(&["-finit-local-zero"], "Start local variables at zero, `.false.` or the null character")
        .set(initialize_with_zero),
    Opt::forwarded(&["-finit-integer=<n>"], "Start local integers at <n>")
        .parse(|o, n| n.number().map(|n| o.checks.initial_integer = Some(n))),
    Opt::forwarded(&["-finit-real=<value>"], "Start local reals at `zero`, `inf`, `-inf`, `nan` or `snan`").parse(
        |o, value| {
            let real = Value { text: &value.text.to_ascii_lowercase(), ..*value }.choose();
            real.map(|real| o.checks.initial_real = Some(real)).ok_or_else(|| value.invalid())
        },
    ),
    Opt::forwarded(&["-finit-logical=<value>"], "Start local logicals at `true` or `false`").parse(|o, value| {
        value
            .text
            .to_ascii_lowercase()
            .parse()
            .map(|value| o.checks.initial_logical = Some(value))
            .map_err(|_| value.invalid())
    }),
    Opt::forwarded(&["-finit-character=<n>"], "Fill local strings with the character whose code is <n>")
        .parse(|o, n| n.number().map(|n| o.checks.initial_character = Some(n))),
    Opt::forwarded(&["-finit-derived"], "Apply the other `-finit` options to components too")
        .set(|o| o.checks.initialize_components = true),
];
