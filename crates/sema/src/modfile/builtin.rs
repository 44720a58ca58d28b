//! The intrinsic modules that the compiler carries. Their procedures are rows of the table of intrinsics.

use abi::intrinsics::ieee::{self, class, flag, round};
use abi::io;
use target::Target;
use tree::Kind;

use crate::{Conventions, DefaultKinds, Options};

pub(super) const NAMES: [&str; 7] = [
    "iso_fortran_env",
    "iso_c_binding",
    "ieee_exceptions",
    "ieee_arithmetic",
    "ieee_features",
    "omp_lib",
    "omp_lib_kinds",
];

/// Other compilers' modules. Programs often bring their own of the same name, which then serves like any other.
pub(super) const SUBSTITUTES: [&str; 1] = ["ifport"];

/// Whether an intrinsic module's constant is a kind of UNSIGNED. Programs without that type have such names for their own.
pub(crate) fn is_unsigned_kind(name: &str) -> bool {
    ["uint", "c_uint", "c_unsigned"].iter().any(|start| name.starts_with(start))
}

pub(crate) fn exists(name: &str) -> bool {
    NAMES.contains(&name)
}

/// The built-in module that a name most likely comes from, to be suggested.
pub(crate) fn builtin_module_with(name: &str) -> Option<&'static str> {
    // Their names all have a digit or an underscore, unlike the keywords and components in their text.
    let is_distinctive = name.contains(|it: char| it == '_' || it.is_ascii_digit());
    let declares =
        |text: String| text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').any(|word| word == name);
    NAMES.into_iter().filter(|_| is_distinctive).find(|module| {
        fold::reference::lookup_in_module(module, name).is_some()
            || source(module, &Options::default()).is_some_and(declares)
    })
}

/// What their procedures take and give is fixed by the libraries behind them.
pub(super) fn kinds(of_user: DefaultKinds) -> DefaultKinds {
    DefaultKinds { conventions: Conventions::default(), ..of_user }
}

pub(super) fn source(name: &str, options: &Options) -> Option<String> {
    let target = &options.target;
    let (text, values) = match name {
        "iso_c_binding" => (include_str!("../../modules/iso_c_binding.f90"), c_binding_values(target)),
        "iso_fortran_env" => (include_str!("../../modules/iso_fortran_env.f90"), environment_values(target)),
        "ieee_arithmetic" => (include_str!("../../modules/ieee_arithmetic.f90"), ieee_values()),
        "ieee_exceptions" => (include_str!("../../modules/ieee_exceptions.f90"), ieee_values()),
        "ieee_features" => (include_str!("../../modules/ieee_features.f90"), Vec::new()),
        "ifport" => (include_str!("../../modules/ifport.f90"), Vec::new()),
        "omp_lib" | "omp_lib_kinds" => {
            return Some(format!("module {name}\n{}end module\n", openmp_text(name, options.openmp)));
        }
        _ => return None,
    };
    Some(values.into_iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("@{name}@"), &value)))
}

fn openmp_text(module: &str, date: Option<u32>) -> String {
    let (constants, procedures) =
        abi::openmp::HEADER.split_once("!     Procedures").unwrap_or((abi::openmp::HEADER, ""));
    let wide = include_str!("../../modules/omp_lib_wide.f90");
    if module == "omp_lib" {
        format!("use, intrinsic :: omp_lib_kinds\n!{procedures}{wide}")
    } else {
        date.map_or(constants.to_owned(), |date| {
            constants.replace("openmp_version = 201511", &format!("openmp_version = {date}"))
        })
    }
}

/// What replaces each `@name@` in the text of a module.
type Values = Vec<(&'static str, String)>;

fn numbers<const N: usize>(values: [(&'static str, i32); N]) -> Values {
    values.into_iter().map(|(name, value)| (name, value.to_string())).collect()
}

fn c_binding_values(target: &Target) -> Values {
    let [fast16, fast32] = target.fast_kinds;
    let kinds =
        [("long", target.long_kind), ("long_double", target.long_double_kind), ("fast16", fast16), ("fast32", fast32)];
    numbers(kinds.map(|(name, kind)| (name, kind.into())))
}

fn environment_values(target: &Target) -> Values {
    let list = |kinds: &[Kind]| kinds.iter().map(Kind::to_string).collect::<Vec<_>>().join(", ");
    let mut values = numbers([
        ("input_unit", io::INPUT_UNIT),
        ("output_unit", io::OUTPUT_UNIT),
        ("error_unit", io::ERROR_UNIT),
        ("iostat_end", io::IOSTAT_END),
        ("iostat_eor", io::IOSTAT_EOR),
        ("iostat_inquire_internal_unit", io::IOSTAT_INQUIRE_INTERNAL_UNIT),
    ]);
    values.extend([
        ("integer_kinds", list(&Target::INTEGER_KINDS)),
        ("logical_kinds", list(&Target::LOGICAL_KINDS)),
        ("character_kinds", list(&Target::CHARACTER_KINDS)),
        ("real_kinds", list(&target.real_kinds)),
    ]);
    values
}

fn ieee_values() -> Values {
    numbers([
        ("status_words", (size_of::<ieee::Status>() / 4) as i32),
        ("invalid", flag::INVALID),
        ("divide_by_zero", flag::DIVIDE_BY_ZERO),
        ("overflow", flag::OVERFLOW),
        ("underflow", flag::UNDERFLOW),
        ("inexact", flag::INEXACT),
        ("to_zero", round::TO_ZERO),
        ("nearest", round::NEAREST),
        ("up", round::UP),
        ("down", round::DOWN),
        ("away", round::AWAY),
        ("other", round::OTHER),
        ("signaling_nan", class::SIGNALING_NAN),
        ("quiet_nan", class::QUIET_NAN),
        ("negative_inf", class::NEGATIVE_INF),
        ("negative_normal", class::NEGATIVE_NORMAL),
        ("negative_subnormal", class::NEGATIVE_SUBNORMAL),
        ("negative_zero", class::NEGATIVE_ZERO),
        ("positive_zero", class::POSITIVE_ZERO),
        ("positive_subnormal", class::POSITIVE_SUBNORMAL),
        ("positive_normal", class::POSITIVE_NORMAL),
        ("positive_inf", class::POSITIVE_INF),
        ("other_value", class::OTHER_VALUE),
    ])
}
