//! The intrinsic procedures that can reach lowering, one row each. Other spellings are in `fold/src/reference/forms.rs`.
//!
//! What lowering may rely on:
//! - Arguments marked `same` or `common` have one type and kind, and BOZ literals have been given a type. Any other
//!   integer, logical or real argument may have any kind.
//! - KIND arguments can be ignored, since the expression has the result's type.
//! - An optional argument may be an absent dummy argument, even under a `Convert`.

/// Hands the rows to a macro. This crate takes their signatures, and `fold` the functions that the options `check`,
/// `rewrite`, `each`, `whole` and `inquire` name.
#[macro_export]
macro_rules! intrinsic_table { ($reader:ident) => { $reader! {
    // Numbers.
    Abs: Elemental "abs"(a: NUMERIC) -> RealPart, each: numeric::abs;
    Aimag: Elemental "aimag"(z: COMPLEX) -> RealPart, each: numeric::aimag;
    /// The result has the kind of `a`.
    Aint: Elemental "aint"(a: REAL, kind: KIND) -> Same, each: numeric::aint, check: check::converted_result;
    /// The result has the kind of `a`.
    Anint: Elemental "anint"(a: REAL, kind: KIND) -> Same, each: numeric::anint, check: check::converted_result;
    Ceiling: Elemental "ceiling"(a: REAL, kind: KIND) -> Integer, each: numeric::ceiling;
    /// Both parts are given, as reals of the result's kind. With one argument, CMPLX is a `Convert`.
    Cmplx: Elemental "cmplx"(x: ARITHMETIC.or_boz(), y: WHOLE_OR_REAL.or_boz().optional(), kind: KIND) -> Complex,
        each: numeric::cmplx, check: check::cmplx, rewrite: rewrite::cmplx;
    Conjg: Elemental "conjg"(z: COMPLEX) -> Same, each: numeric::conjg;
    Dim: Elemental "dim"(x: INTEGER_OR_REAL.common(), y: INTEGER_OR_REAL.common()) -> Same, each: numeric::dim;
    Floor: Elemental "floor"(a: REAL, kind: KIND) -> Integer, each: numeric::floor;
    Max: Elemental "max"(a1: ORDERED.common(), a2: ORDERED.common(), a3: ORDERED.common().repeated()) -> Same,
        each: numeric::max;
    Merge: Elemental "merge"(tsource: DATA, fsource: DATA.same(0), mask: LOGICAL) -> Same,
        each: numeric::merge, check: check::equal_lengths;
    Min: Elemental "min"(a1: ORDERED.common(), a2: ORDERED.common(), a3: ORDERED.common().repeated()) -> Same,
        each: numeric::min;
    Mod: Elemental "mod"(a: WHOLE_OR_REAL.common(), p: WHOLE_OR_REAL.common()) -> Same, each: numeric::remainder;
    Modulo: Elemental "modulo"(a: WHOLE_OR_REAL.common(), p: WHOLE_OR_REAL.common()) -> Same, each: numeric::modulo;
    Nint: Elemental "nint"(a: REAL, kind: KIND) -> Integer, each: numeric::nint;
    /// `mold` is not evaluated.
    OutOfRange: Elemental "out_of_range"(x: WHOLE_OR_REAL, mold: WHOLE_OR_REAL.scalar().mold(),
        round: LOGICAL.scalar().optional()) -> Logical, each: numeric::out_of_range, check: check::out_of_range;
    Sign: Elemental "sign"(a: INTEGER_OR_REAL.common(), b: INTEGER_OR_REAL.common()) -> AsWritten, each: numeric::sign;

    // Mathematical functions.
    Acos: Elemental "acos"(x: FLOATING) -> Same, each: math::elementary;
    Acosd: Elemental "acosd"(x: REAL) -> Same, each: math::elementary;
    Acosh: Elemental "acosh"(x: FLOATING) -> Same, each: math::elementary;
    Acospi: Elemental "acospi"(x: REAL) -> Same, each: math::elementary;
    Asin: Elemental "asin"(x: FLOATING) -> Same, each: math::elementary;
    Asind: Elemental "asind"(x: REAL) -> Same, each: math::elementary;
    Asinh: Elemental "asinh"(x: FLOATING) -> Same, each: math::elementary;
    Asinpi: Elemental "asinpi"(x: REAL) -> Same, each: math::elementary;
    Atan: Elemental "atan"(x: FLOATING) -> Same, each: math::elementary;
    Atan2: Elemental "atan2"(y: REAL.common(), x: REAL.common()) -> Same, each: math::atan2;
    Atan2d: Elemental "atan2d"(y: REAL.common(), x: REAL.common()) -> Same, each: math::atan2;
    Atan2pi: Elemental "atan2pi"(y: REAL.common(), x: REAL.common()) -> Same, each: math::atan2;
    Atand: Elemental "atand"(x: REAL) -> Same, each: math::elementary;
    Atanh: Elemental "atanh"(x: FLOATING) -> Same, each: math::elementary;
    Atanpi: Elemental "atanpi"(x: REAL) -> Same, each: math::elementary;
    BesselJ0: Elemental "bessel_j0"(x: REAL) -> Same, each: math::elementary;
    BesselJ1: Elemental "bessel_j1"(x: REAL) -> Same, each: math::elementary;
    BesselJn: Elemental "bessel_jn"(n: COUNT, x: REAL) -> Like(1), each: math::bessel;
    BesselJnRange: Transformational "bessel_jn"(n1: COUNT, n2: COUNT, x: REAL) -> Like(2) / Vector,
        whole: math::bessel_range;
    BesselY0: Elemental "bessel_y0"(x: REAL) -> Same, each: math::elementary;
    BesselY1: Elemental "bessel_y1"(x: REAL) -> Same, each: math::elementary;
    BesselYn: Elemental "bessel_yn"(n: COUNT, x: REAL) -> Like(1), each: math::bessel;
    BesselYnRange: Transformational "bessel_yn"(n1: COUNT, n2: COUNT, x: REAL) -> Like(2) / Vector,
        whole: math::bessel_range;
    Cos: Elemental "cos"(x: FLOATING) -> Same, each: math::elementary;
    Cosd: Elemental "cosd"(x: REAL) -> Same, each: math::elementary;
    Cosh: Elemental "cosh"(x: FLOATING) -> Same, each: math::elementary;
    Cospi: Elemental "cospi"(x: REAL) -> Same, each: math::elementary;
    Erf: Elemental "erf"(x: REAL) -> Same, each: math::elementary;
    Erfc: Elemental "erfc"(x: REAL) -> Same, each: math::elementary;
    ErfcScaled: Elemental "erfc_scaled"(x: REAL) -> Same, each: math::elementary;
    Exp: Elemental "exp"(x: FLOATING) -> Same, each: math::elementary;
    Gamma: Elemental "gamma"(x: REAL) -> Same, each: math::elementary;
    Hypot: Elemental "hypot"(x: REAL.common(), y: REAL.common()) -> Same, each: math::hypot;
    Log: Elemental "log"(x: FLOATING) -> Same, each: math::elementary;
    Log10: Elemental "log10"(x: REAL) -> Same, each: math::elementary;
    LogGamma: Elemental "log_gamma"(x: REAL) -> Same, each: math::elementary;
    Sin: Elemental "sin"(x: FLOATING) -> Same, each: math::elementary;
    Sind: Elemental "sind"(x: REAL) -> Same, each: math::elementary;
    Sinh: Elemental "sinh"(x: FLOATING) -> Same, each: math::elementary;
    Sinpi: Elemental "sinpi"(x: REAL) -> Same, each: math::elementary;
    Sqrt: Elemental "sqrt"(x: FLOATING) -> Same, each: math::elementary;
    Tan: Elemental "tan"(x: FLOATING) -> Same, each: math::elementary;
    Tand: Elemental "tand"(x: REAL) -> Same, each: math::elementary;
    Tanh: Elemental "tanh"(x: FLOATING) -> Same, each: math::elementary;
    Tanpi: Elemental "tanpi"(x: REAL) -> Same, each: math::elementary;

    // The model of reals.
    Exponent: Elemental "exponent"(x: REAL) -> Integer, each: model::exponent;
    Fraction: Elemental "fraction"(x: REAL) -> Same, each: model::fraction;
    Nearest: Elemental "nearest"(x: REAL, s: REAL) -> Same, each: model::nearest;
    Rrspacing: Elemental "rrspacing"(x: REAL) -> Same, each: model::rrspacing;
    /// Also IEEE_SCALB.
    Scale: Elemental "scale"(x: REAL, i: INTEGER) -> Same, each: model::scale;
    SetExponent: Elemental "set_exponent"(x: REAL, i: INTEGER) -> Same, each: model::set_exponent;
    Spacing: Elemental "spacing"(x: REAL) -> Same, each: model::spacing;

    // Kinds.
    SelectedCharKind: Transformational "selected_char_kind"(name: CHARACTER) -> Integer, each: kinds::selected_char_kind;
    SelectedIntKind: Transformational "selected_int_kind"(r: INTEGER) -> Integer, each: kinds::selected_int_kind;
    SelectedLogicalKind: Transformational "selected_logical_kind"(bits: INTEGER) -> Integer,
        each: kinds::selected_logical_kind;
    SelectedRealKind: Transformational "selected_real_kind"(p: INTEGER.optional(), r: INTEGER.optional(),
        radix: INTEGER.optional()) -> Integer, each: kinds::selected_real_kind, check: check::some_argument;
    SelectedUnsignedKind: Transformational "selected_unsigned_kind"(r: INTEGER) -> Integer,
        each: kinds::selected_unsigned_kind, extension;

    // Bits. In the comparisons the kinds may differ: the narrower argument is extended with zeros.
    Bge: Elemental "bge"(i: BITS, j: BITS) -> Logical, each: bits::compare, check: check::bit_comparison;
    Bgt: Elemental "bgt"(i: BITS, j: BITS) -> Logical, each: bits::compare, check: check::bit_comparison;
    Ble: Elemental "ble"(i: BITS, j: BITS) -> Logical, each: bits::compare, check: check::bit_comparison;
    Blt: Elemental "blt"(i: BITS, j: BITS) -> Logical, each: bits::compare, check: check::bit_comparison;
    Btest: Elemental "btest"(i: WHOLE, pos: BIT_POSITION) -> Logical, each: bits::btest;
    Dshiftl: Elemental "dshiftl"(i: BITS.common(), j: BITS.common(), shift: BIT_COUNT) -> Same, each: bits::dshiftl;
    Dshiftr: Elemental "dshiftr"(i: BITS.common(), j: BITS.common(), shift: BIT_COUNT) -> Same, each: bits::dshiftr;
    Iand: Elemental "iand"(i: BITS.common(), j: BITS.common()) -> Same, each: bits::iand;
    Ibclr: Elemental "ibclr"(i: WHOLE, pos: BIT_POSITION) -> Same, each: bits::ibclr;
    Ibits: Elemental "ibits"(i: WHOLE, pos: BIT_COUNT, len: BIT_COUNT) -> Same, each: bits::ibits, check: check::bit_field;
    Ibset: Elemental "ibset"(i: WHOLE, pos: BIT_POSITION) -> Same, each: bits::ibset;
    Ieor: Elemental "ieor"(i: BITS.common(), j: BITS.common()) -> Same, each: bits::ieor;
    Ior: Elemental "ior"(i: BITS.common(), j: BITS.common()) -> Same, each: bits::ior;
    Ishft: Elemental "ishft"(i: WHOLE, shift: SIGNED_SHIFT) -> Same, each: bits::ishft;
    Ishftc: Elemental "ishftc"(i: WHOLE, shift: SIGNED_SHIFT, size: BIT_COUNT.optional()) -> Same, each: bits::ishftc;
    Leadz: Elemental "leadz"(i: WHOLE) -> Integer, each: bits::leadz;
    Maskl: Elemental "maskl"(i: COUNT, kind: KIND) -> Integer, each: bits::maskl;
    Maskr: Elemental "maskr"(i: COUNT, kind: KIND) -> Integer, each: bits::maskr;
    MergeBits: Elemental "merge_bits"(i: BITS.common(), j: BITS.common(), mask: BITS.common()) -> Same,
        each: bits::merge_bits;
    Mvbits: Elemental "mvbits"(from: WHOLE, frompos: BIT_COUNT, len: BIT_COUNT, to: WHOLE.same(0).inout(),
        topos: BIT_COUNT), check: check::bit_field;
    Not: Elemental "not"(i: WHOLE) -> Same, each: bits::not;
    Popcnt: Elemental "popcnt"(i: WHOLE) -> Integer, each: bits::popcnt;
    Poppar: Elemental "poppar"(i: WHOLE) -> Integer, each: bits::poppar;
    Shifta: Elemental "shifta"(i: WHOLE, shift: BIT_COUNT) -> Same, each: bits::shifta;
    Shiftl: Elemental "shiftl"(i: WHOLE, shift: BIT_COUNT) -> Same, each: bits::shiftl;
    Shiftr: Elemental "shiftr"(i: WHOLE, shift: BIT_COUNT) -> Same, each: bits::shiftr;
    Trailz: Elemental "trailz"(i: WHOLE) -> Integer, each: bits::trailz;

    // Characters.
    Adjustl: Elemental "adjustl"(string: CHARACTER) -> Same, each: character::adjustl;
    Adjustr: Elemental "adjustr"(string: CHARACTER) -> Same, each: character::adjustr;
    /// Also ACHAR.
    Char: Elemental "char"(i: INTEGER, kind: KIND) -> Character, each: character::char;
    /// Also IACHAR.
    Ichar: Elemental "ichar"(c: CHARACTER, kind: KIND) -> Integer, each: character::ichar, check: check::one_character;
    Index: Elemental "index"(string: CHARACTER, substring: CHARACTER.same(0), back: LOGICAL.optional(), kind: KIND)
        -> Size, each: character::index;
    Len: Inquiry "len"(string: CHARACTER.assumed_rank(), kind: KIND) -> Size, inquire: inquiry::len;
    LenTrim: Elemental "len_trim"(string: CHARACTER, kind: KIND) -> Size, each: character::len_trim;
    Repeat: Transformational "repeat"(string: CHARACTER, ncopies: COUNT) -> Same, each: character::repeat;
    Scan: Elemental "scan"(string: CHARACTER, set: CHARACTER.same(0), back: LOGICAL.optional(), kind: KIND) -> Size,
        each: character::scan;
    Split: Pure "split"(string: CHARACTER, set: CHARACTER.same(0), pos: INTEGER.inout(), back: LOGICAL.optional());
    Tokenize: Pure "tokenize"(string: CHARACTER, set: CHARACTER.same(0),
        tokens: CHARACTER.same(0).vector().allocatable().out(),
        separator: CHARACTER.same(0).vector().allocatable().out().optional()), check: check::tokenize;
    TokenizePositions: Pure "tokenize"(string: CHARACTER, set: CHARACTER.same(0),
        first: INTEGER.vector().allocatable().out(), last: INTEGER.vector().allocatable().out());
    Trim: Transformational "trim"(string: CHARACTER) -> Same, each: character::trim;
    Verify: Elemental "verify"(string: CHARACTER, set: CHARACTER.same(0), back: LOGICAL.optional(), kind: KIND) -> Size,
        each: character::verify;

    // Reductions. The forms with and without DIM are one row.
    All: Transformational "all"(mask: LOGICAL.array(), dim: DIM) -> Same / Reduced, whole: reduction::all;
    Any: Transformational "any"(mask: LOGICAL.array(), dim: DIM) -> Same / Reduced, whole: reduction::any;
    Count: Transformational "count"(mask: LOGICAL.array(), dim: DIM, kind: KIND) -> Size / Reduced,
        whole: reduction::count;
    /// Unless they are unsigned, the arguments keep their types, which may differ from the result's.
    DotProduct: Transformational "dot_product"(vector_a: ALGEBRAIC.vector(), vector_b: ALGEBRAIC.vector()) -> Product,
        whole: reduction::dot_product, check: check::product;
    /// `array` and `value` have one type and kind.
    Findloc: Transformational "findloc"(array: INTRINSIC.array(), value: INTRINSIC, dim: DIM, mask: MASK, kind: KIND,
        back: LOGICAL.optional()) -> Size / Located, whole: reduction::findloc, check: check::findloc;
    Iall: Transformational "iall"(array: WHOLE.array(), dim: DIM, mask: MASK) -> Same / Reduced, whole: reduction::iall;
    Iany: Transformational "iany"(array: WHOLE.array(), dim: DIM, mask: MASK) -> Same / Reduced, whole: reduction::iany;
    Iparity: Transformational "iparity"(array: WHOLE.array(), dim: DIM, mask: MASK) -> Same / Reduced,
        whole: reduction::iparity;
    /// Unless they are unsigned, the arguments keep their types, which may differ from the result's.
    Matmul: Transformational "matmul"(matrix_a: ALGEBRAIC.array(), matrix_b: ALGEBRAIC.array()) -> Product / Multiplied,
        whole: reduction::matmul, check: check::product;
    Maxloc: Transformational "maxloc"(array: ORDERED.array(), dim: DIM, mask: MASK, kind: KIND,
        back: LOGICAL.optional()) -> Size / Located, whole: reduction::extreme_location;
    Maxval: Transformational "maxval"(array: ORDERED.array(), dim: DIM, mask: MASK) -> Same / Reduced,
        whole: reduction::extreme_value;
    Minloc: Transformational "minloc"(array: ORDERED.array(), dim: DIM, mask: MASK, kind: KIND,
        back: LOGICAL.optional()) -> Size / Located, whole: reduction::extreme_location;
    Minval: Transformational "minval"(array: ORDERED.array(), dim: DIM, mask: MASK) -> Same / Reduced,
        whole: reduction::extreme_value;
    Norm2: Transformational "norm2"(x: REAL.array(), dim: DIM) -> Same / Reduced, whole: reduction::norm2;
    Parity: Transformational "parity"(mask: LOGICAL.array(), dim: DIM) -> Same / Reduced, whole: reduction::parity;
    Product: Transformational "product"(array: ARITHMETIC.array(), dim: DIM, mask: MASK) -> Same / Reduced,
        whole: reduction::product;
    Reduce: Transformational "reduce"(array: DATA.array(), operation: PROCEDURE, dim: DIM, mask: MASK,
        identity: DATA.same(0).optional(), ordered: LOGICAL.optional()) -> Declared / Reduced, check: check::operation;
    Sum: Transformational "sum"(array: ARITHMETIC.array(), dim: DIM, mask: MASK) -> Same / Reduced, whole: reduction::sum;

    // Rearrangement.
    Next: Transformational "next"(a: ENUMERATION.any_rank(), stat: STAT) -> Same / Like(0), whole: enumeration::next;
    Previous: Transformational "previous"(a: ENUMERATION.any_rank(), stat: STAT) -> Same / Like(0),
        whole: enumeration::previous;
    /// The values of an enum type that have these ordinals.
    WithOrdinal: Elemental "with_ordinal"(ordinal: INTEGER) -> Same, module: Module::Hidden;
    /// The element of a vector of bounds or subscripts at a constant position, from 0, or a scalar that stands for all of them.
    ForDimension: Transformational "for_dimension"(vector: INTEGER, position: INTEGER) -> Same,
        whole: array::for_dimension, module: Module::Hidden;
    Cshift: Transformational "cshift"(array: DATA.array(), shift: INTEGER.across(), dim: DIM) -> Same / Like(0),
        whole: array::cshift;
    Eoshift: Transformational "eoshift"(array: DATA.array(), shift: INTEGER.across(),
        boundary: DATA.same(0).across().optional(), dim: DIM) -> Same / Like(0),
        whole: array::eoshift, check: check::eoshift;
    Pack: Transformational "pack"(array: DATA.array(), mask: LOGICAL.conformable(),
        vector: DATA.same(0).vector().optional()) -> Same / Vector, whole: array::pack, check: check::equal_lengths;
    Reshape: Transformational "reshape"(source: DATA.array(), shape: COUNT.vector(), pad: DATA.same(0).array().optional(),
        order: INTEGER.vector().optional()) -> Same, whole: array::reshape, check: check::reshape;
    Spread: Transformational "spread"(source: DATA.any_rank(), dim: INTEGER, ncopies: INTEGER) -> Same,
        whole: array::spread, check: check::spread;
    /// `mold` is not evaluated, but for its length.
    Transfer: Transformational "transfer"(source: DATA.any_rank(), mold: DATA.any_rank().mold(), size: COUNT.optional())
        -> Like(1), whole: array::transfer, check: check::transfer;
    Transpose: Transformational "transpose"(matrix: DATA.matrix()) -> Same / Like(0), whole: array::transpose;
    Unpack: Transformational "unpack"(vector: DATA.vector(), mask: LOGICAL.array(), field: DATA.same(0).conformable())
        -> Same / Like(1), whole: array::unpack, check: check::equal_lengths;

    // Inquiries whose answer may be known only at run time.
    Allocated: Inquiry "allocated"(array: DATA.assumed_rank().allocatable()) -> Logical, inquire: inquiry::has_data;
    Associated: Inquiry "associated"(pointer: POINTEE, target: POINTEE.optional()) -> Logical,
        inquire: inquiry::has_data, check: check::associated;
    ExtendsTypeOf: Inquiry "extends_type_of"(a: EXTENSIBLE, mold: EXTENSIBLE) -> Logical,
        inquire: inquiry::extends_type_of, check: check::extensible;
    IsContiguous: Inquiry "is_contiguous"(array: OBJECT) -> Logical,
        inquire: inquiry::is_contiguous, check: check::is_contiguous;
    Lbound: Inquiry "lbound"(array: BOUNDED, dim: DIM, kind: KIND) -> Size / PerDimension, inquire: inquiry::lbound;
    Present: Inquiry "present"(a: ANYTHING) -> Logical, check: check::present;
    Rank: Inquiry "rank"(a: OBJECT) -> Integer, inquire: inquiry::rank;
    SameTypeAs: Inquiry "same_type_as"(a: EXTENSIBLE, b: EXTENSIBLE) -> Logical,
        inquire: inquiry::same_type_as, check: check::extensible;
    Shape: Inquiry "shape"(source: OBJECT, kind: KIND) -> Size / Vector, inquire: inquiry::shape, check: check::has_size;
    Size: Inquiry "size"(array: BOUNDED, dim: DIM, kind: KIND) -> Size, inquire: inquiry::size, check: check::has_size;
    /// Also C_SIZEOF.
    Sizeof: Inquiry "sizeof"(x: OBJECT) -> Address, inquire: inquiry::sizeof, check: check::has_size, extension;
    StorageSize: Inquiry "storage_size"(a: DATA.assumed_rank(), kind: KIND) -> Size, inquire: inquiry::storage_size;
    Ubound: Inquiry "ubound"(array: BOUNDED, dim: DIM, kind: KIND) -> Size / PerDimension,
        inquire: inquiry::ubound, check: check::has_size;

    // What OpenMP's directives imply.
    /// The `abi::device::Kind` of what runs the caller.
    DeviceKind: Transformational "device_kind"() -> Integer, module: Module::Hidden;
    /// Whether a number, or else the default, stands for another device than the host.
    IsDevice: Impure "is_device"(number: INTEGER.optional()) -> Logical, module: Module::Hidden;
    /// What corresponds to a C pointer on the default device, or else the pointer.
    DeviceAddress: Impure "device_address"(pointer: DATA) -> Same, module: Module::Hidden;
    /// Gives the one before.
    ChangeDefaultDevice: Impure "change_default_device"(number: INTEGER) -> Integer, module: Module::Hidden;
    NewAllocator: Impure "new_allocator"(space: INTEGER, traits: DATA.vector().optional()) -> Integer,
        module: Module::Hidden;
    DestroyAllocator: Impure "destroy_allocator"(allocator: INTEGER), module: Module::Hidden;

    // The environment. IARGC, GETARG and GETENV come as their standard equivalents.
    CommandArgumentCount: Transformational "command_argument_count"() -> Integer;
    CpuTime: Impure "cpu_time"(time: REAL.out());
    DateAndTime: Impure "date_and_time"(date: TEXT_OUT, time: TEXT_OUT, zone: TEXT_OUT,
        values: INTEGER.vector().at_least(8).out().optional());
    ExecuteCommandLine: Impure "execute_command_line"(command: TEXT, wait: LOGICAL.optional(),
        exitstat: STAT, cmdstat: STAT, cmdmsg: TEXT_OUT), check: check::execute_command_line;
    GetCommand: Impure "get_command"(command: TEXT_OUT, length: STAT, status: STAT, errmsg: TEXT_OUT),
        check: check::lengths_and_status;
    GetCommandArgument: Impure "get_command_argument"(number: INTEGER, value: TEXT_OUT, length: STAT, status: STAT,
        errmsg: TEXT_OUT), check: check::lengths_and_status;
    GetEnvironmentVariable: Impure "get_environment_variable"(name: TEXT, value: TEXT_OUT, length: STAT, status: STAT,
        trim_name: LOGICAL.optional(), errmsg: TEXT_OUT), check: check::lengths_and_status;
    MoveAlloc: Pure "move_alloc"(from: DATA.any_rank().allocatable().inout(), to: DATA.any_rank().allocatable().out(),
        stat: STAT, errmsg: TEXT_OUT), check: check::move_alloc;
    RandomInit: Impure "random_init"(repeatable: LOGICAL, image_distinct: LOGICAL);
    RandomNumber: Impure "random_number"(harvest: REAL.or_unsigned().any_rank().out());
    RandomSeed: Impure "random_seed"(size: STAT, put: INTEGER.vector().optional(), get: INTEGER.vector().out().optional()),
        check: check::random_seed;
    SystemClock: Impure "system_clock"(count: STAT, count_rate: INTEGER_OR_REAL.out().optional(), count_max: STAT);

    // Images.
    Coshape: Inquiry "coshape"(coarray: COARRAY, kind: KIND) -> Size / Vector, inquire: inquiry::coshape;
    FailedImages: Transformational "failed_images"(team: TEAM.optional(), kind: KIND) -> Integer / Vector;
    GetTeam: Transformational "get_team"(level: INTEGER.optional()) -> Named("team_type");
    /// `team` is a team or a team number.
    ImageIndex: Transformational "image_index"(coarray: COARRAY, sub: INTEGER.vector(), team: TEAM_OR_NUMBER) -> Integer,
        check: check::image_index;
    ImageStatus: Elemental "image_status"(image: INTEGER, team: TEAM.scalar().optional()) -> Integer;
    Lcobound: Inquiry "lcobound"(coarray: COARRAY, dim: CODIM, kind: KIND) -> Size / PerDimension,
        inquire: inquiry::lcobound;
    /// `team` is a team or a team number.
    NumImages: Transformational "num_images"(team: TEAM_OR_NUMBER) -> Integer;
    StoppedImages: Transformational "stopped_images"(team: TEAM.optional(), kind: KIND) -> Integer / Vector;
    TeamNumber: Transformational "team_number"(team: TEAM.optional()) -> Integer;
    ThisImage: Transformational "this_image"(team: TEAM.optional()) -> Integer;
    ThisImageCosubscripts: Transformational "this_image"(coarray: COARRAY, dim: CODIM, team: TEAM.optional())
        -> Integer / PerDimension;
    Ucobound: Inquiry "ucobound"(coarray: COARRAY, dim: CODIM, kind: KIND) -> Size / PerDimension,
        inquire: inquiry::ucobound;

    // Collective and atomic subroutines.
    AtomicAdd: Pure "atomic_add"(atom: INTEGER.inout(), value: INTEGER, stat: STAT), check: check::atomic;
    AtomicAnd: Pure "atomic_and"(atom: INTEGER.inout(), value: INTEGER, stat: STAT), check: check::atomic;
    AtomicCas: Pure "atomic_cas"(atom: ATOM.inout(), old: ATOM.same(0).out(), compare: ATOM.same(0), new: ATOM.same(0),
        stat: STAT), check: check::atomic;
    AtomicDefine: Pure "atomic_define"(atom: ATOM.out(), value: ATOM, stat: STAT), check: check::atomic;
    AtomicFetchAdd: Pure "atomic_fetch_add"(atom: INTEGER.inout(), value: INTEGER, old: INTEGER.same(0).out(),
        stat: STAT), check: check::atomic;
    AtomicFetchAnd: Pure "atomic_fetch_and"(atom: INTEGER.inout(), value: INTEGER, old: INTEGER.same(0).out(),
        stat: STAT), check: check::atomic;
    AtomicFetchOr: Pure "atomic_fetch_or"(atom: INTEGER.inout(), value: INTEGER, old: INTEGER.same(0).out(),
        stat: STAT), check: check::atomic;
    AtomicFetchXor: Pure "atomic_fetch_xor"(atom: INTEGER.inout(), value: INTEGER, old: INTEGER.same(0).out(),
        stat: STAT), check: check::atomic;
    AtomicOr: Pure "atomic_or"(atom: INTEGER.inout(), value: INTEGER, stat: STAT), check: check::atomic;
    AtomicRef: Pure "atomic_ref"(value: ATOM.out(), atom: ATOM, stat: STAT), check: check::atomic;
    AtomicXor: Pure "atomic_xor"(atom: INTEGER.inout(), value: INTEGER, stat: STAT), check: check::atomic;
    CoBroadcast: Impure "co_broadcast"(a: DATA.any_rank().inout(), source_image: INTEGER, stat: STAT, errmsg: TEXT_OUT);
    CoMax: Impure "co_max"(a: ORDERED.any_rank().inout(), result_image: INTEGER.optional(), stat: STAT, errmsg: TEXT_OUT);
    CoMin: Impure "co_min"(a: ORDERED.any_rank().inout(), result_image: INTEGER.optional(), stat: STAT, errmsg: TEXT_OUT);
    CoReduce: Impure "co_reduce"(a: DATA.any_rank().inout(), operation: PROCEDURE, result_image: INTEGER.optional(),
        stat: STAT, errmsg: TEXT_OUT), check: check::operation;
    CoSum: Impure "co_sum"(a: ARITHMETIC.any_rank().inout(), result_image: INTEGER.optional(), stat: STAT,
        errmsg: TEXT_OUT);
    EventQuery: Impure "event_query"(event: named(&["event_type"]), count: INTEGER.out(), stat: STAT);

    // ISO_C_BINDING.
    CAssociated: Transformational "c_associated"(c_ptr_1: C_ADDRESS, c_ptr_2: C_ADDRESS.same(0).optional()) -> Logical,
        module: Module::CBinding;
    CFPointer: Impure "c_f_pointer"(cptr: named(&["c_ptr"]), fptr: DATA.any_rank().pointer().out(),
        shape: INTEGER.vector().optional(), lower: INTEGER.vector().optional()),
        module: Module::CBinding, check: check::c_f_pointer;
    CFProcpointer: Impure "c_f_procpointer"(cptr: named(&["c_funptr"]), fptr: PROCEDURE.pointer().out()),
        module: Module::CBinding;
    /// The first argument is an array or, in the other form, a `c_ptr`.
    CFStrpointer: Impure "c_f_strpointer"(cstrarray: TEXT.vector().assumed_size(), fstrptr: TEXT.pointer().out(),
        nchars: COUNT.optional()), module: Module::CBinding, check: check::c_f_strpointer;
    CFunloc: Inquiry "c_funloc"(x: PROCEDURE) -> Named("c_funptr"), module: Module::CBinding;
    CLoc: Inquiry "c_loc"(x: OBJECT) -> Named("c_ptr"), module: Module::CBinding, check: check::c_loc;

    // IEEE_ARITHMETIC.
    /// The component of an `ieee_class_type` or an `ieee_round_type`. Their `==` compares two of these.
    Ordinal: Elemental "ieee_ordinal"(x: DATA) -> Integer, each: ieee::ordinal, module: Module::Hidden;
    IeeeClass: Elemental "ieee_class"(x: REAL) -> Named("ieee_class_type"), each: ieee::class, module: Module::Arithmetic;
    IeeeFma: Elemental "ieee_fma"(a: REAL, b: REAL.same(0), c: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeGetRoundingMode: Impure "ieee_get_rounding_mode"(round_value: ROUND.out(), radix: INTEGER.optional()),
        module: Module::Arithmetic;
    IeeeGetUnderflowMode: Impure "ieee_get_underflow_mode"(gradual: LOGICAL.out()), module: Module::Arithmetic;
    IeeeInt: Elemental "ieee_int"(a: REAL, round: ROUND, kind: KIND) -> Integer, module: Module::Arithmetic;
    IeeeIsFinite: Elemental "ieee_is_finite"(x: REAL) -> Logical, each: ieee::is_finite, module: Module::Arithmetic;
    /// Also ISNAN.
    IeeeIsNan: Elemental "ieee_is_nan"(x: REAL) -> Logical, each: ieee::is_nan, module: Module::Arithmetic;
    IeeeIsNegative: Elemental "ieee_is_negative"(x: REAL) -> Logical, each: ieee::is_negative, module: Module::Arithmetic;
    IeeeIsNormal: Elemental "ieee_is_normal"(x: REAL) -> Logical, each: ieee::is_normal, module: Module::Arithmetic;
    IeeeLogb: Elemental "ieee_logb"(x: REAL) -> Same, module: Module::Arithmetic;
    IeeeMax: Elemental "ieee_max"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMaxMag: Elemental "ieee_max_mag"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMaxNum: Elemental "ieee_max_num"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMaxNumMag: Elemental "ieee_max_num_mag"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMin: Elemental "ieee_min"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMinMag: Elemental "ieee_min_mag"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMinNum: Elemental "ieee_min_num"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    IeeeMinNumMag: Elemental "ieee_min_num_mag"(x: REAL, y: REAL.same(0)) -> Same, module: Module::Arithmetic;
    /// `y` may have another kind.
    IeeeNextAfter: Elemental "ieee_next_after"(x: REAL, y: REAL) -> Same, each: ieee::next_after,
        module: Module::Arithmetic;
    IeeeNextDown: Elemental "ieee_next_down"(x: REAL) -> Same, each: ieee::next_down,
        module: Module::Arithmetic;
    IeeeNextUp: Elemental "ieee_next_up"(x: REAL) -> Same, each: ieee::next_up,
        module: Module::Arithmetic;
    IeeeQuietEq: Elemental "ieee_quiet_eq"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeQuietGe: Elemental "ieee_quiet_ge"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeQuietGt: Elemental "ieee_quiet_gt"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeQuietLe: Elemental "ieee_quiet_le"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeQuietLt: Elemental "ieee_quiet_lt"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeQuietNe: Elemental "ieee_quiet_ne"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeRem: Elemental "ieee_rem"(x: REAL.common(), y: REAL.common()) -> Same, module: Module::Arithmetic;
    IeeeRint: Elemental "ieee_rint"(x: REAL, round: ROUND.optional()) -> Same, module: Module::Arithmetic;
    IeeeSetRoundingMode: Impure "ieee_set_rounding_mode"(round_value: ROUND, radix: INTEGER.optional()),
        module: Module::Arithmetic;
    IeeeSetUnderflowMode: Impure "ieee_set_underflow_mode"(gradual: LOGICAL), module: Module::Arithmetic;
    IeeeSignalingEq: Elemental "ieee_signaling_eq"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeSignalingGe: Elemental "ieee_signaling_ge"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeSignalingGt: Elemental "ieee_signaling_gt"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeSignalingLe: Elemental "ieee_signaling_le"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeSignalingLt: Elemental "ieee_signaling_lt"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeSignalingNe: Elemental "ieee_signaling_ne"(a: REAL, b: REAL.same(0)) -> Logical, module: Module::Arithmetic;
    IeeeSignbit: Elemental "ieee_signbit"(x: REAL) -> Logical, each: ieee::signbit, module: Module::Arithmetic;
    /// True of every mode but IEEE_AWAY and IEEE_OTHER. The other IEEE_SUPPORT functions always fold.
    IeeeSupportRounding: Transformational "ieee_support_rounding"(round_value: ROUND,
        x: REAL.any_rank().mold().optional()) -> Logical, each: ieee::support_rounding, module: Module::Arithmetic;
    IeeeUnordered: Elemental "ieee_unordered"(x: REAL.common(), y: REAL.common()) -> Logical,
        each: ieee::unordered, module: Module::Arithmetic;
    /// `x` gives only the kind and the shape.
    IeeeValue: Elemental "ieee_value"(x: REAL.mold(), class: named(&["ieee_class_type"])) -> Same,
        each: ieee::value, module: Module::Arithmetic;

    // IEEE_EXCEPTIONS.
    IeeeGetFlag: Elemental "ieee_get_flag"(flag: FLAG, flag_value: LOGICAL.out()), module: Module::Exceptions;
    IeeeGetHaltingMode: Elemental "ieee_get_halting_mode"(flag: FLAG, halting: LOGICAL.out()), module: Module::Exceptions;
    IeeeGetModes: Impure "ieee_get_modes"(modes: named(&["ieee_modes_type"]).out()), module: Module::Exceptions;
    IeeeGetStatus: Impure "ieee_get_status"(status_value: named(&["ieee_status_type"]).out()), module: Module::Exceptions;
    IeeeSetFlag: Pure "ieee_set_flag"(flag: FLAG.any_rank(), flag_value: LOGICAL.conformable()), module: Module::Exceptions;
    IeeeSetHaltingMode: Pure "ieee_set_halting_mode"(flag: FLAG.any_rank(), halting: LOGICAL.conformable()),
        module: Module::Exceptions;
    IeeeSetModes: Impure "ieee_set_modes"(modes: named(&["ieee_modes_type"])), module: Module::Exceptions;
    IeeeSetStatus: Impure "ieee_set_status"(status_value: named(&["ieee_status_type"])), module: Module::Exceptions;

    // GNU extensions. A subroutine marked "also a function" may come as an expression with its last argument absent:
    // its value is what that argument would have been given.
    Abort: Impure "abort"(), extension;
    Access: Impure "access"(name: TEXT, mode: TEXT) -> Integer, extension;
    Backtrace: Impure "backtrace"(), extension;
    /// Also a function.
    Chdir: Impure "chdir"(name: TEXT, status: STAT), extension;
    /// Also a function.
    Chmod: Impure "chmod"(name: TEXT, mode: TEXT, status: STAT), extension;
    /// Also a function.
    Ctime: Impure "ctime"(time: INTEGER, result: TEXT.out()), extension;
    /// Also a function.
    Dtime: Impure "dtime"(values: REAL.vector().at_least(2).out(), time: REAL.out()), check: check::times, extension;
    /// Also a function.
    Etime: Impure "etime"(values: REAL.vector().at_least(2).out(), time: REAL.out()), check: check::times, extension;
    Exit: Impure "exit"(status: INTEGER.optional()), extension;
    /// Also a function.
    Fdate: Impure "fdate"(date: TEXT.out()), extension;
    /// Also a function.
    Fgetc: Impure "fgetc"(unit: INTEGER, c: TEXT.out(), status: STAT), extension;
    Flush: Impure "flush"(unit: INTEGER.optional()), extension;
    Fnum: Impure "fnum"(unit: INTEGER) -> Integer, extension;
    /// Also a function.
    Fputc: Impure "fputc"(unit: INTEGER, c: TEXT, status: STAT), extension;
    Free: Impure "free"(ptr: INTEGER), extension;
    Fseek: Impure "fseek"(unit: INTEGER, offset: INTEGER, whence: INTEGER, status: STAT), extension;
    /// Also a function.
    Fstat: Impure "fstat"(unit: INTEGER, values: FILE_STATUS, status: STAT), extension;
    /// Also a function.
    Ftell: Impure "ftell"(unit: INTEGER, offset: INTEGER.out()), extension;
    Gerror: Impure "gerror"(result: TEXT.out()), extension;
    /// Also a function.
    Getcwd: Impure "getcwd"(c: TEXT.out(), status: STAT), check: check::default_status, extension;
    Getgid: Impure "getgid"() -> Integer, extension;
    Getlog: Impure "getlog"(c: TEXT.out()), extension;
    Getpid: Impure "getpid"() -> Integer, extension;
    Getuid: Impure "getuid"() -> Integer, extension;
    Gmtime: Impure "gmtime"(time: INTEGER, values: INTEGER.vector().at_least(9).out()), extension;
    /// Also a function.
    Hostnm: Impure "hostnm"(c: TEXT.out(), status: STAT), check: check::default_status, extension;
    Idate: Impure "idate"(values: INTEGER.vector().at_least(3).out()), extension;
    Ierrno: Impure "ierrno"() -> Integer, extension;
    Irand: Impure "irand"(flag: INTEGER.optional()) -> Integer, extension;
    Isatty: Impure "isatty"(unit: INTEGER) -> Logical, extension;
    Itime: Impure "itime"(values: INTEGER.vector().at_least(3).out()), extension;
    /// Also a function.
    Kill: Impure "kill"(pid: INTEGER, sig: INTEGER, status: STAT), extension;
    /// Also a function.
    Link: Impure "link"(path1: TEXT, path2: TEXT, status: STAT), extension;
    /// Of a variable or a procedure.
    Loc: Inquiry "loc"(x: ANYTHING) -> Address, check: check::loc, extension;
    /// Also a function.
    Lstat: Impure "lstat"(name: TEXT, values: FILE_STATUS, status: STAT), extension;
    Ltime: Impure "ltime"(time: INTEGER, values: INTEGER.vector().at_least(9).out()), extension;
    Malloc: Impure "malloc"(size: INTEGER) -> Address, extension;
    Mclock: Impure "mclock"() -> Integer, extension;
    Perror: Impure "perror"(string: TEXT), extension;
    /// Also a function.
    Putenv: Impure "putenv"(str: TEXT, status: STAT), check: check::default_status, extension;
    Rand: Impure "rand"(flag: INTEGER.optional()) -> Real, extension;
    /// Also a function.
    Rename: Impure "rename"(path1: TEXT, path2: TEXT, status: STAT), extension;
    Secnds: Impure "secnds"(x: REAL) -> Same, extension;
    /// Also a function.
    Second: Impure "second"(time: REAL.out()), extension;
    /// `handler` is a procedure or an integer. Also a function.
    Signal: Impure "signal"(number: INTEGER, handler: HANDLER, status: STAT), extension;
    Sleep: Impure "sleep"(seconds: INTEGER), extension;
    Srand: Impure "srand"(seed: INTEGER), extension;
    /// Also a function.
    Stat: Impure "stat"(name: TEXT, values: FILE_STATUS, status: STAT), extension;
    /// Also a function.
    Symlnk: Impure "symlnk"(path1: TEXT, path2: TEXT, status: STAT), extension;
    /// Also a function.
    System: Impure "system"(command: TEXT, status: STAT), extension;
    /// Also TIME8.
    Time: Impure "time"() -> Integer, extension;
    /// Also a function.
    Umask: Impure "umask"(mask: INTEGER, old: STAT), extension;
    /// Also a function.
    Unlink: Impure "unlink"(path: TEXT, status: STAT), extension;
}}}
