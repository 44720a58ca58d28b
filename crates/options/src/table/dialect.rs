//! Dialects, kinds and conventions that old programs were written for. The spellings are gfortran's.

use crate::row::{Opt, Value};
use crate::{Error, Options};

#[derive(Clone, Debug, Default)]
pub struct DialectOptions {
    /// The kinds that stand for `integer(4)`, `real(4)` and `real(8)`.
    pub integer_4: Option<u8>,
    pub real_4: Option<u8>,
    pub real_8: Option<u8>,
    pub short_enums: bool,
    pub unaligned_commons: bool,
    pub private_modules: bool,
    pub whole_module_files: bool,
    pub f2c: bool,
    /// None leaves it to `f2c`.
    pub second_underscore: Option<bool>,
    pub unpadded_source: bool,
    pub unsigned_zero: bool,
    pub long_record_markers: bool,
    pub longest_subrecord: Option<i32>,
    /// `-std=legacy`
    pub legacy: bool,
    pub dec: Dec,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dec {
    /// What has no option of its own.
    pub is_on: bool,
    pub structures: bool,
    pub storage_attributes: bool,
    pub character_conversions: bool,
    pub continued_include: bool,
}

/// The option's name ends with the new kind.
fn promote(options: &mut Options, option: &Value<'_>) -> Result<(), Error> {
    let name = &option.form.name;
    let kind = name.rsplit('-').next().and_then(|digits| digits.parse().ok());
    let dialect = &mut options.dialect;
    *match name {
        _ if name.starts_with("-finteger") => &mut dialect.integer_4,
        _ if name.starts_with("-freal-4") => &mut dialect.real_4,
        _ => &mut dialect.real_8,
    } = kind;
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(&["-f[no-]dec"], "Take [DEC's and Intel's extensions](dialects.md), those of the next four options included")
        .toggle(|o, on| {
            o.dialect.dec = Dec { is_on: on, structures: on, storage_attributes: on, character_conversions: on, continued_include: on };
        }),
    Opt::forwarded(&["-f[no-]dec-structure"], "Read `a.b.c` as components, even in a file that has no STRUCTURE or RECORD")
        .toggle(|o, on| o.dialect.dec.structures = on),
    Opt::forwarded(&["-f[no-]dec-static"], "Allow AUTOMATIC and STATIC").toggle(|o, on| o.dialect.dec.storage_attributes = on),
    Opt::forwarded(&["-f[no-]dec-char-conversions"], "Let a character literal stand for a number, as a Hollerith constant may")
        .toggle(|o, on| o.dialect.dec.character_conversions = on),
    Opt::forwarded(&["-f[no-]dec-include"], "Let an INCLUDE line have continuation lines")
        .toggle(|o, on| o.dialect.dec.continued_include = on),
    Opt::driver(
        &["-f[no-]dec-math", "-f[no-]dec-intrinsic-ints", "-f[no-]dec-format-defaults", "-f[no-]dec-blank-format-item"],
        "Allow DEC's intrinsics, and its short forms in formats",
    )
    .no_effect("they are always allowed"),
    Opt::forwarded(
        &["-finteger-4-integer-8", "-freal-4-real-8", "-freal-4-real-10", "-freal-4-real-16", "-freal-8-real-4", "-freal-8-real-10", "-freal-8-real-16"],
        "Give the second kind to what is declared or written with the first, by default too",
    )
    .parse(promote),
    Opt::forwarded(&["-f[no-]short-enums"], "Give an enumeration the smallest kind that holds its values")
        .toggle(|o, on| o.dialect.short_enums = on),
    Opt::forwarded(&["-f[no-]align-commons"], "Pad common blocks so that each member is aligned (the default)")
        .toggle(|o, on| o.dialect.unaligned_commons = !on),
    Opt::forwarded(&["-f[no-]module-private"], "Make PRIVATE the default accessibility in a module")
        .toggle(|o, on| o.dialect.private_modules = on),
    Opt::forwarded(&["-f[no-]whole-module-files"], "Keep all private entities in module files, for any submodule")
        .toggle(|o, on| o.dialect.whole_module_files = on),
    Opt::forwarded(
        &["-f[no-]f2c"],
        "Return a `real(4)` result as a `real(8)`, and a complex one through a first argument, as g77 and f2c did. It implies \
         `-fsecond-underscore`",
    )
    .toggle(|o, on| o.dialect.f2c = on),
    Opt::forwarded(&["-f[no-]second-underscore"], "End an external name that has an underscore with two")
        .toggle(|o, on| o.dialect.second_underscore = Some(on)),
    Opt::forwarded(&["-f[no-]pad-source"], "Fill a continued literal of fixed form with blanks up to the last column (the default)")
        .toggle(|o, on| o.dialect.unpadded_source = !on),
    Opt::forwarded(
        &["-f[no-]sign-zero"],
        "Let SIGN and formatted output tell a negative zero (the default). For output it takes effect where the main program is \
         compiled",
    )
    .toggle(|o, on| o.dialect.unsigned_zero = !on),
    Opt::forwarded(
        &["-frecord-marker=<bytes>"],
        "Give unformatted records markers of `4` bytes (the default) or `8`. It takes effect where the main program is compiled",
    )
    .parse(|o, bytes| match bytes.text {
        "4" | "8" => {
            o.dialect.long_record_markers = bytes.text == "8";
            Ok(())
        }
        _ => Err(bytes.invalid()),
    }),
    Opt::forwarded(
        &["-fmax-subrecord-length=<bytes>"],
        "Divide a longer unformatted record into subrecords. It takes effect where the main program is compiled",
    )
    .parse(|o, bytes| {
        o.dialect.longest_subrecord = Some(Some(bytes.number()?).filter(|&it| it > 0).ok_or(bytes.invalid())?);
        Ok(())
    }),
];
