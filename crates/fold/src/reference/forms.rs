//! The intrinsic procedures that always fold, or that are other spellings of those in [`super::table`].

use tree::Type;
use tree::intrinsic::pattern::*;
use tree::intrinsic::{Intrinsic as Id, Module};

use super::row::{Row, forms, row};
use super::{check, rewrite};
use crate::intrinsic::{character, ieee, kinds, model};

const ANY_REAL: Dummy = REAL.assumed_rank();

pub(super) static FORMS: &[Row] = forms! {
    // Conversions.
    Elemental "int"(a: ARITHMETIC.or_boz(), kind: KIND) -> Integer, rewrite: rewrite::convert;
    Elemental "real"(a: ARITHMETIC.or_boz(), kind: KIND) -> RealOf, rewrite: rewrite::convert;
    Elemental "dble"(a: ARITHMETIC.or_boz()) -> Double, rewrite: rewrite::convert;
    Elemental "logical"(l: LOGICAL, kind: KIND) -> Logical, rewrite: rewrite::convert;

    // Inquiries about types.
    Inquiry "bit_size"(i: INTEGER.assumed_rank()) -> Same, inquire: model::bit_size;
    Inquiry "bit_size"(i: WHOLE.assumed_rank()) -> Integer, inquire: model::bit_size;
    Inquiry "digits"(x: WHOLE_OR_REAL.assumed_rank()) -> Integer, inquire: model::digits;
    Inquiry "epsilon"(x: ANY_REAL) -> Same, inquire: model::epsilon;
    Inquiry "huge"(x: WHOLE_OR_REAL.assumed_rank()) -> Same, inquire: model::huge;
    Inquiry "kind"(x: INTRINSIC.assumed_rank()) -> Integer, inquire: kinds::kind;
    Inquiry "maxexponent"(x: ANY_REAL) -> Integer, inquire: model::maxexponent;
    Inquiry "minexponent"(x: ANY_REAL) -> Integer, inquire: model::minexponent;
    Inquiry "new_line"(a: CHARACTER.assumed_rank()) -> Same, inquire: character::new_line;
    Inquiry "precision"(x: FLOATING.assumed_rank()) -> Integer, inquire: model::precision;
    Inquiry "radix"(x: WHOLE_OR_REAL.assumed_rank()) -> Integer, inquire: model::radix;
    Inquiry "range"(x: ARITHMETIC.assumed_rank()) -> Integer, inquire: model::range;
    Inquiry "tiny"(x: ANY_REAL) -> Same, inquire: model::tiny;

    // Operations by another name.
    Elemental "dprod"(x: REAL, y: REAL) -> Double, rewrite: rewrite::dprod;
    Elemental "is_iostat_end"(i: INTEGER) -> Logical, rewrite: rewrite::is_iostat;
    Elemental "is_iostat_eor"(i: INTEGER) -> Logical, rewrite: rewrite::is_iostat;
    Elemental "lge"(string_a: CHARACTER, string_b: CHARACTER.same(0)) -> Logical, rewrite: rewrite::lexical;
    Elemental "lgt"(string_a: CHARACTER, string_b: CHARACTER.same(0)) -> Logical, rewrite: rewrite::lexical;
    Elemental "lle"(string_a: CHARACTER, string_b: CHARACTER.same(0)) -> Logical, rewrite: rewrite::lexical;
    Elemental "llt"(string_a: CHARACTER, string_b: CHARACTER.same(0)) -> Logical, rewrite: rewrite::lexical;
    Inquiry "null"(mold: POINTEE.optional()) -> Same, check: check::null, rewrite: rewrite::null;

    // Other names and keywords.
    Elemental "achar"(i: INTEGER, kind: KIND) -> Character, becomes: Id::Char;
    Inquiry "allocated"(scalar: DATA.allocatable()) -> Logical, becomes: Id::Allocated;
    Elemental "atan"(y: REAL.common(), x: REAL.common()) -> Same, becomes: Id::Atan2;
    Elemental "atand"(y: REAL.common(), x: REAL.common()) -> Same, becomes: Id::Atan2d;
    Elemental "atanpi"(y: REAL.common(), x: REAL.common()) -> Same, becomes: Id::Atan2pi;
    Elemental "iachar"(c: CHARACTER, kind: KIND) -> Integer, becomes: Id::Ichar, check: check::one_character;
    Transformational "image_index"(coarray: COARRAY, sub: INTEGER.vector(), team_number: INTEGER) -> Integer,
        becomes: Id::ImageIndex, check: check::image_index;
    Transformational "num_images"(team_number: INTEGER) -> Integer, becomes: Id::NumImages;

    // The intrinsic modules.
    Impure "c_f_strpointer"(cstrptr: named(&["c_ptr"]), fstrptr: TEXT.pointer().out(), nchars: COUNT),
        becomes: Id::CFStrpointer, check: check::c_f_strpointer, module: Module::CBinding;
    Inquiry "c_sizeof"(x: OBJECT) -> Address, becomes: Id::Sizeof, check: check::has_size, module: Module::CBinding;
    Transformational "f_c_string"(string: TEXT, asis: LOGICAL.optional()) -> Same, rewrite: rewrite::f_c_string,
        module: Module::CBinding;
    Inquiry "compiler_options"() -> Character, inquire: character::compiler_options, module: Module::FortranEnv;
    Inquiry "compiler_version"() -> Character, inquire: character::compiler_version, module: Module::FortranEnv;
    Elemental "ieee_copy_sign"(x: REAL.common(), y: REAL.common()) -> AsWritten, becomes: Id::Sign,
        module: Module::Arithmetic;
    Elemental "ieee_real"(a: INTEGER_OR_REAL, kind: KIND) -> Real, rewrite: rewrite::convert, module: Module::Arithmetic;
    Elemental "ieee_scalb"(x: REAL, i: INTEGER) -> Same, becomes: Id::Scale, module: Module::Arithmetic;
    Transformational "ieee_selected_real_kind"(p: INTEGER.optional(), r: INTEGER.optional(), radix: INTEGER.optional())
        -> Integer, becomes: Id::SelectedRealKind, check: check::some_argument, module: Module::Arithmetic;
    Inquiry "ieee_support_datatype"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_denormal"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_divide"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_inf"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_io"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_nan"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_sqrt"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_standard"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_subnormal"(x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Arithmetic;
    Inquiry "ieee_support_underflow_control"(x: ANY_REAL.optional()) -> Logical,
        inquire: ieee::support_underflow_control, module: Module::Arithmetic;
    Inquiry "ieee_support_flag"(flag: FLAG, x: ANY_REAL.optional()) -> Logical, inquire: ieee::supported,
        module: Module::Exceptions;
    Inquiry "ieee_support_halting"(flag: FLAG) -> Logical, inquire: ieee::support_halting, module: Module::Exceptions;

    // Extensions: numbers and bits.
    Elemental "and"(i: BITS.common(), j: BITS.common()) -> Same, becomes: Id::Iand, extension;
    Elemental "and"(i: LOGICAL.common(), j: LOGICAL.common()) -> Same, rewrite: rewrite::logical_operation, extension;
    Elemental "or"(i: BITS.common(), j: BITS.common()) -> Same, becomes: Id::Ior, extension;
    Elemental "or"(i: LOGICAL.common(), j: LOGICAL.common()) -> Same, rewrite: rewrite::logical_operation, extension;
    Elemental "xor"(i: BITS.common(), j: BITS.common()) -> Same, becomes: Id::Ieor, extension;
    Elemental "xor"(i: LOGICAL.common(), j: LOGICAL.common()) -> Same, rewrite: rewrite::logical_operation, extension;
    Elemental "lshift"(i: WHOLE, shift: BIT_COUNT) -> Same, becomes: Id::Shiftl, extension;
    Elemental "rshift"(i: WHOLE, shift: BIT_COUNT) -> Same, becomes: Id::Shifta, extension;
    Elemental "complex"(x: INTEGER_OR_REAL.or_boz(), y: INTEGER_OR_REAL.or_boz()) -> Complex, rewrite: rewrite::complex,
        check: check::complex, extension;
    Elemental "dcmplx"(x: ARITHMETIC.or_boz(), y: INTEGER_OR_REAL.or_boz().optional()) -> DoubleComplex,
        check: check::cmplx, rewrite: rewrite::cmplx, extension;
    Elemental "dfloat"(a: INTEGER) -> Double, rewrite: rewrite::convert, extension;
    Elemental "dreal"(a: COMPLEX) -> Double, rewrite: rewrite::convert, extension;
    Elemental "realpart"(a: COMPLEX) -> RealPart, rewrite: rewrite::convert, extension;
    Elemental "imag"(z: COMPLEX) -> RealPart, becomes: Id::Aimag, extension;
    Elemental "imagpart"(z: COMPLEX) -> RealPart, becomes: Id::Aimag, extension;
    Elemental "int2"(a: ARITHMETIC.or_boz()) -> Exactly(Type::Integer(2)), rewrite: rewrite::convert, extension;
    Elemental "int8"(a: ARITHMETIC.or_boz()) -> Exactly(Type::Integer(8)), rewrite: rewrite::convert, extension;
    Elemental "knint"(a: REAL) -> Exactly(Type::Integer(8)), becomes: Id::Nint, extension;
    Elemental "kidnnt"(a: REAL) -> Exactly(Type::Integer(8)), becomes: Id::Nint, extension;
    Elemental "bbtest"(i: INTEGER, pos: BIT_POSITION) -> Logical, becomes: Id::Btest, extension;
    Elemental "bitest"(i: INTEGER, pos: BIT_POSITION) -> Logical, becomes: Id::Btest, extension;
    Elemental "bjtest"(i: INTEGER, pos: BIT_POSITION) -> Logical, becomes: Id::Btest, extension;
    Elemental "bktest"(i: INTEGER, pos: BIT_POSITION) -> Logical, becomes: Id::Btest, extension;
    Inquiry "int_ptr_kind"() -> Integer, inquire: kinds::int_ptr_kind, extension;
    Elemental "isnan"(x: REAL) -> Logical, becomes: Id::IeeeIsNan, extension;
    Elemental "lnblnk"(string: CHARACTER) -> Integer, becomes: Id::LenTrim, extension;
    Elemental "cotan"(x: FLOATING) -> Same, rewrite: rewrite::cotan, extension;
    Elemental "cotand"(x: REAL) -> Same, rewrite: rewrite::cotan, extension;
    Elemental "algama"(x: REAL) -> Same, becomes: Id::LogGamma, extension;
    Elemental "lgamma"(x: REAL) -> Same, becomes: Id::LogGamma, extension;
    Elemental "besj0"(x: REAL) -> Same, becomes: Id::BesselJ0, extension;
    Elemental "besj1"(x: REAL) -> Same, becomes: Id::BesselJ1, extension;
    Elemental "besjn"(n: COUNT, x: REAL) -> Like(1), becomes: Id::BesselJn, extension;
    Elemental "besy0"(x: REAL) -> Same, becomes: Id::BesselY0, extension;
    Elemental "besy1"(x: REAL) -> Same, becomes: Id::BesselY1, extension;
    Elemental "besyn"(n: COUNT, x: REAL) -> Like(1), becomes: Id::BesselYn, extension;
    Elemental "dbesjn"(n: COUNT, x: REAL) -> Like(1), becomes: Id::BesselJn, extension;
    Elemental "dbesyn"(n: COUNT, x: REAL) -> Like(1), becomes: Id::BesselYn, extension;

    // Extensions: UNSIGNED.
    Elemental "uint"(a: ARITHMETIC.or_boz(), kind: KIND) -> Unsigned, rewrite: rewrite::convert, extension;
    Elemental "unsigned"(a: ARITHMETIC.or_boz(), kind: KIND) -> Unsigned, rewrite: rewrite::convert, extension;
    Elemental "umaskl"(i: COUNT, kind: KIND) -> Unsigned, becomes: Id::Maskl, extension;
    Elemental "umaskr"(i: COUNT, kind: KIND) -> Unsigned, becomes: Id::Maskr, extension;

    // Extensions: the environment.
    Transformational "iargc"() -> Integer, becomes: Id::CommandArgumentCount, extension;
    Impure "getarg"(pos: INTEGER, value: TEXT.out()), becomes: Id::GetCommandArgument, extension;
    Impure "getenv"(name: TEXT, value: TEXT_OUT, length: STAT, status: STAT, trim_name: LOGICAL.optional(),
        errmsg: TEXT_OUT), becomes: Id::GetEnvironmentVariable, extension;
    Impure "fget"(c: TEXT.out(), status: STAT), becomes: Id::Fgetc, check: check::standard_unit, extension;
    Impure "fput"(c: TEXT, status: STAT), becomes: Id::Fputc, check: check::standard_unit, extension;
    Impure "mclock8"() -> Exactly(Type::Integer(8)), becomes: Id::Mclock, extension;
    Impure "ran"(flag: INTEGER.optional()) -> Real, becomes: Id::Rand, extension;
    Impure "time8"() -> Exactly(Type::Integer(8)), becomes: Id::Time, extension;

    // Extensions: subroutines as functions.
    Impure "chdir"(name: TEXT) -> Integer, becomes: Id::Chdir, extension;
    Impure "chmod"(name: TEXT, mode: TEXT) -> Integer, becomes: Id::Chmod, extension;
    Impure "ctime"(time: INTEGER) -> Character, becomes: Id::Ctime, extension;
    Impure "dtime"(values: REAL.vector().at_least(2).out()) -> Real, becomes: Id::Dtime, check: check::times, extension;
    Impure "etime"(values: REAL.vector().at_least(2).out()) -> Real, becomes: Id::Etime, check: check::times, extension;
    Impure "fdate"() -> Character, becomes: Id::Fdate, extension;
    Impure "fget"(c: TEXT.out()) -> Integer, becomes: Id::Fgetc, check: check::standard_unit, extension;
    Impure "fgetc"(unit: INTEGER, c: TEXT.out()) -> Integer, becomes: Id::Fgetc, extension;
    Impure "fput"(c: TEXT) -> Integer, becomes: Id::Fputc, check: check::standard_unit, extension;
    Impure "fputc"(unit: INTEGER, c: TEXT) -> Integer, becomes: Id::Fputc, extension;
    Impure "fstat"(unit: INTEGER, values: FILE_STATUS) -> Integer, becomes: Id::Fstat, extension;
    Impure "ftell"(unit: INTEGER) -> Address, becomes: Id::Ftell, extension;
    Impure "getcwd"(c: TEXT.out()) -> Integer, becomes: Id::Getcwd, extension;
    Impure "hostnm"(c: TEXT.out()) -> Integer, becomes: Id::Hostnm, extension;
    Impure "kill"(pid: INTEGER, sig: INTEGER) -> Integer, becomes: Id::Kill, extension;
    Impure "link"(path1: TEXT, path2: TEXT) -> Integer, becomes: Id::Link, extension;
    Impure "lstat"(name: TEXT, values: FILE_STATUS) -> Integer, becomes: Id::Lstat, extension;
    Impure "putenv"(str: TEXT) -> Integer, becomes: Id::Putenv, extension;
    Impure "rename"(path1: TEXT, path2: TEXT) -> Integer, becomes: Id::Rename, extension;
    Impure "second"() -> Real, becomes: Id::Second, extension;
    Impure "signal"(number: INTEGER, handler: HANDLER) -> Integer, becomes: Id::Signal, extension;
    Impure "stat"(name: TEXT, values: FILE_STATUS) -> Integer, becomes: Id::Stat, extension;
    Impure "symlnk"(path1: TEXT, path2: TEXT) -> Integer, becomes: Id::Symlnk, extension;
    Impure "system"(command: TEXT) -> Integer, becomes: Id::System, extension;
    Impure "umask"(mask: INTEGER) -> Integer, becomes: Id::Umask, extension;
    Impure "unlink"(path: TEXT) -> Integer, becomes: Id::Unlink, extension;
};
