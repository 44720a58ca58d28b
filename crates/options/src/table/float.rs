//! The liberties that may be taken with floating-point arithmetic.

use crate::row::{Opt, Value, keywords};
use crate::{Error, Keyword, Options, Tool};

keywords! {
    ComplexArithmetic {
        Full = "full",
        Improved = "improved",
        Basic = "basic",
    }
}

/// How complex division guards against overflow.
#[derive(Clone, Debug, Default)]
pub struct ComplexRange {
    pub arithmetic: Option<ComplexArithmetic>,
    /// The option that chose it.
    cause: String,
}

impl ComplexRange {
    /// gfortran's options overrule others without a warning. Without either, the range is the full one, also under `-ffast-math`.
    fn quietly(arithmetic: Option<ComplexArithmetic>) -> ComplexRange {
        ComplexRange { arithmetic: arithmetic.or(Some(ComplexArithmetic::Full)), cause: String::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatOptions {
    pub contract: bool,
    pub no_infinities: bool,
    pub no_nans: bool,
    pub approximate_functions: bool,
    pub no_signed_zeros: bool,
    pub reciprocal: bool,
    pub reassociate: bool,
}

/// What a program may do with the floating-point environment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EnvironmentOptions {
    /// `None` leaves it to the liberties that are taken.
    pub trapping: Option<bool>,
    pub rounding: bool,
    pub signaling_nans: bool,
}

impl Default for FloatOptions {
    fn default() -> FloatOptions {
        FloatOptions { contract: true, ..FloatOptions::all(false) }
    }
}

impl FloatOptions {
    const fn all(on: bool) -> FloatOptions {
        FloatOptions {
            contract: on,
            no_infinities: on,
            no_nans: on,
            approximate_functions: on,
            no_signed_zeros: on,
            reciprocal: on,
            reassociate: on,
        }
    }

    /// Whether every liberty is taken.
    pub fn is_fast(self) -> bool {
        self == FloatOptions::all(true)
    }

    /// Whether operations may be replaced by others, which signal other exceptions.
    pub fn rewrites_operations(self) -> bool {
        self.reassociate || self.reciprocal || self.approximate_functions
    }

    /// What the driver tells `-fc1`, once the last word on each property has won.
    pub fn fc1_arguments(self) -> Vec<&'static str> {
        if self.is_fast() {
            return vec!["-ffast-math"];
        }
        let arguments = [
            (!self.contract, "-ffp-contract=off"),
            (self.no_infinities, "-menable-no-infs"),
            (self.no_nans, "-menable-no-nans"),
            (self.approximate_functions, "-fapprox-func"),
            (self.no_signed_zeros, "-fno-signed-zeros"),
            // Reordering a sum can change the sign of a zero.
            (self.reassociate && self.no_signed_zeros, "-mreassociate"),
            (self.reciprocal, "-freciprocal-math"),
        ];
        arguments.into_iter().filter(|(on, _)| *on).map(|(_, argument)| argument).collect()
    }
}

/// It warns where an option for fast mathematics and one for complex arithmetic disagree.
fn set_complex_range(options: &mut Options, arithmetic: Option<ComplexArithmetic>, cause: &str) {
    let new = ComplexRange { arithmetic, cause: cause.to_owned() };
    let old = std::mem::replace(&mut options.codegen.complex_range, new);
    let is_alike = old.cause.is_empty() || old.cause.contains("fast") == cause.contains("fast");
    if let Some(earlier) = old.arithmetic.filter(|&it| !is_alike && it != arithmetic.unwrap_or(ComplexArithmetic::Full))
    {
        options.warnings.push(format!(
            "'{cause}' sets complex range to \"{}\" overriding the setting of \"{}\" that was implied by '{}' \
             [-Woverriding-complex-range]",
            arithmetic.map_or("none", Keyword::keyword),
            earlier.keyword(),
            old.cause
        ));
    }
}

fn choose_complex_range(options: &mut Options, range: &Value<'_>) -> Result<(), Error> {
    let arithmetic = range.choose().ok_or(range.unsupported())?;
    if range.tool == Tool::Fc1 {
        options.codegen.complex_range = ComplexRange::default();
    }
    set_complex_range(options, Some(arithmetic), &range.written());
    Ok(())
}

pub(super) fn take_all_liberties(options: &mut Options, cause: &str) {
    options.float = FloatOptions::all(true);
    set_complex_range(options, Some(ComplexArithmetic::Basic), cause);
}

fn set_contraction(options: &mut Options, mode: &Value<'_>) -> Result<(), Error> {
    options.float.contract = match (mode.text, mode.tool) {
        ("fast", _) => true,
        ("off", _) => false,
        ("on", Tool::Driver) => {
            let warning =
                "the argument 'on' is not supported for option 'ffp-contract='. Mapping to 'ffp-contract=off'";
            options.warnings.push(warning.to_owned());
            false
        }
        _ => return Err(mode.unsupported()),
    };
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::both(&["-ffp-contract=<mode>"], "Fuse multiplications with additions (`fast`, the default) or not (`off`)")
        .parse(set_contraction),
    Opt::both(&["-ffast-math"], "Take every liberty with floating-point arithmetic, and imply `-fcomplex-arithmetic=basic`")
        .set(|o| take_all_liberties(o, "-ffast-math")),
    Opt::driver(&["-fno-fast-math"], "Take none but contraction (the default)")
        .set(|o| {
            o.float = FloatOptions { contract: o.float.contract, ..FloatOptions::all(false) };
            set_complex_range(o, None, "-fno-fast-math");
        }),
    Opt::driver(&["-f[no-]unsafe-math-optimizations"], "Take every liberty but those with infinities and NaNs").toggle(
        |o, on| {
            let FloatOptions { contract, no_infinities, no_nans, .. } = o.float;
            o.float = FloatOptions { contract, no_infinities, no_nans, ..FloatOptions::all(on) };
        },
    ),
    Opt::driver(&["-f[no-]honor-infinities"], "Allow for infinities (the default)")
        .toggle(|o, on| o.float.no_infinities = !on),
    Opt::driver(&["-f[no-]honor-nans"], "Allow for NaNs (the default)").toggle(|o, on| o.float.no_nans = !on),
    Opt::driver(&["-f[no-]finite-math-only"], "Assume that there are neither infinities nor NaNs")
        .toggle(|o, on| (o.float.no_infinities, o.float.no_nans) = (on, on)),
    Opt::fc1(&["-menable-no-infs"], "Assume that there are no infinities").set(|o| o.float.no_infinities = true),
    Opt::fc1(&["-menable-no-nans"], "Assume that there are no NaNs").set(|o| o.float.no_nans = true),
    Opt::both(&["-fapprox-func"], "Allow approximations of mathematical functions")
        .set(|o| o.float.approximate_functions = true),
    Opt::driver(&["-fno-approx-func"], "Allow no such approximations (the default)")
        .set(|o| o.float.approximate_functions = false),
    Opt::both(&["-fno-signed-zeros"], "Ignore the sign of zero").set(|o| o.float.no_signed_zeros = true),
    Opt::driver(&["-fsigned-zeros"], "Keep the sign of zero (the default)").set(|o| o.float.no_signed_zeros = false),
    Opt::both(&["-freciprocal-math"], "Allow multiplying by a reciprocal in place of dividing")
        .set(|o| o.float.reciprocal = true),
    Opt::driver(&["-fno-reciprocal-math"], "Keep divisions (the default)").set(|o| o.float.reciprocal = false),
    Opt::driver(&["-f[no-]associative-math"], "Allow reassociation, provided that `-fno-signed-zeros` is given too")
        .toggle(|o, on| o.float.reassociate = on),
    Opt::fc1(&["-mreassociate"], "Allow reassociation").set(|o| o.float.reassociate = true),
    Opt::forwarded(
        &["-f[no-]trapping-math"],
        "Raise no exception that the program would not raise at `-O0` (the default, unless a flag allows reassociation, \
         reciprocals or approximate functions)",
    )
    .toggle(|o, on| o.environment.trapping = Some(on)),
    Opt::forwarded(&["-f[no-]rounding-math"], "Fold and move no operation, in case another file changes the rounding mode")
        .toggle(|o, on| o.environment.rounding = on),
    Opt::forwarded(&["-f[no-]signaling-nans"], "Remove no operation that would signal for a signaling NaN, such as `x * 1.0`")
        .toggle(|o, on| o.environment.signaling_nans = on),
    Opt::both(
        &["-fcomplex-arithmetic=<range>"],
        "Guard complex division against overflow (`full`, the default, or `improved`) or not (`basic`)",
    )
    .parse(choose_complex_range),
    Opt::fc1(&["-complex-range=<range>"], "The same, as the driver passes it").parse(choose_complex_range),
    Opt::both(&["-f[no-]cx-limited-range"], "The same as `-fcomplex-arithmetic=basic`")
        .toggle(|o, on| o.codegen.complex_range = ComplexRange::quietly(on.then_some(ComplexArithmetic::Basic))),
    Opt::both(&["-f[no-]cx-fortran-rules"], "The same as `-fcomplex-arithmetic=improved`")
        .toggle(|o, on| o.codegen.complex_range = ComplexRange::quietly(on.then_some(ComplexArithmetic::Improved))),
];
