//! How each intrinsic procedure is lowered. The arguments are in the order of its row in `sema`.

use abi::images as prif;
use abi::intrinsics as library;
use abi::intrinsics::described;
use ir::{BinaryOp, Comparison, MathFn, UnaryOp};
use tree::intrinsic::Intrinsic as I;

use super::Lowering::{self, Described, Function, Math, Number, Status, Subroutine};
use super::collective;
use super::ieee::Invalid::{AnyNan, SignalingNan};
use super::scalar::format::Parts;
use super::scalar::ieee::{self as arithmetic, Extreme};
use super::scalar::math::AngleUnit::{Degree, HalfTurn};
use super::scalar::{bits, math, model, numeric};
use super::{
    c_binding, character, coarray, construction, elemental, enumeration, ieee, inquiry, kinds, location, openmp,
    product, rearrangement, reduction, system, unit,
};

pub(super) fn lowering(id: I) -> Lowering {
    match id {
        // Numbers.
        I::Abs => Number(|b, _, x| b.unary(UnaryOp::Abs, x[0])),
        I::Aimag => Number(|b, _, x| b.unary(UnaryOp::Im, x[0])),
        I::Aint => Number(|b, _, x| b.math(MathFn::Trunc, &x[..1])),
        I::Anint => Number(|b, _, x| b.math(MathFn::Round, &x[..1])),
        I::Ceiling => Number(|b, ty, x| numeric::ceiling(b, ty, x[0])),
        I::Cmplx => Function(elemental::cmplx),
        I::Conjg => Number(|b, _, x| numeric::conjugate(b, x[0])),
        I::Dim => Number(|b, _, x| numeric::dim(b, x[0], x[1])),
        I::Floor => Number(|b, ty, x| numeric::floor(b, ty, x[0])),
        I::Max | I::Min => Function(elemental::extreme),
        I::Merge => Function(elemental::merge),
        I::Mod | I::Modulo => Function(elemental::remainder),
        I::Nint => Number(|b, ty, x| numeric::nint(b, ty, x[0])),
        I::OutOfRange => Function(elemental::out_of_range),
        I::Sign => Number(|b, _, x| numeric::sign(b, x[0], x[1])),

        // Mathematical functions.
        I::Acos => Math(MathFn::Acos),
        I::Acosh => Math(MathFn::Acosh),
        I::Asin => Math(MathFn::Asin),
        I::Asinh => Math(MathFn::Asinh),
        I::Atan => Math(MathFn::Atan),
        I::Atan2 => Math(MathFn::Atan2),
        I::Atanh => Math(MathFn::Atanh),
        I::BesselJ0 => Math(MathFn::BesselJ0),
        I::BesselJ1 => Math(MathFn::BesselJ1),
        I::BesselY0 => Math(MathFn::BesselY0),
        I::BesselY1 => Math(MathFn::BesselY1),
        I::Cos => Math(MathFn::Cos),
        I::Cosh => Math(MathFn::Cosh),
        I::Erf => Math(MathFn::Erf),
        I::Erfc => Math(MathFn::Erfc),
        I::Exp => Math(MathFn::Exp),
        I::Gamma => Math(MathFn::Gamma),
        I::Hypot => Math(MathFn::Hypot),
        I::Log => Math(MathFn::Log),
        I::Log10 => Math(MathFn::Log10),
        I::LogGamma => Math(MathFn::LogGamma),
        I::Sin => Math(MathFn::Sin),
        I::Sinh => Math(MathFn::Sinh),
        I::Sqrt => Math(MathFn::Sqrt),
        I::Tan => Math(MathFn::Tan),
        I::Tanh => Math(MathFn::Tanh),
        I::Acosd => Number(|b, _, x| Degree.inverse(b, MathFn::Acos, x)),
        I::Asind => Number(|b, _, x| Degree.inverse(b, MathFn::Asin, x)),
        I::Atand => Number(|b, _, x| Degree.inverse(b, MathFn::Atan, x)),
        I::Atan2d => Number(|b, _, x| Degree.inverse(b, MathFn::Atan2, x)),
        I::Cosd => Number(|b, _, x| Degree.sine_and_cosine(b, x[0]).1),
        I::Sind => Number(|b, _, x| Degree.sine_and_cosine(b, x[0]).0),
        I::Tand => Number(|b, _, x| Degree.tangent(b, x[0])),
        I::Acospi => Number(|b, _, x| HalfTurn.inverse(b, MathFn::Acos, x)),
        I::Asinpi => Number(|b, _, x| HalfTurn.inverse(b, MathFn::Asin, x)),
        I::Atanpi => Number(|b, _, x| HalfTurn.inverse(b, MathFn::Atan, x)),
        I::Atan2pi => Number(|b, _, x| HalfTurn.inverse(b, MathFn::Atan2, x)),
        I::Cospi => Number(|b, _, x| HalfTurn.sine_and_cosine(b, x[0]).1),
        I::Sinpi => Number(|b, _, x| HalfTurn.sine_and_cosine(b, x[0]).0),
        I::Tanpi => Number(|b, _, x| HalfTurn.tangent(b, x[0])),
        I::BesselJn => Number(|b, _, x| math::bessel(b, MathFn::BesselJn, x[0], x[1])),
        I::BesselYn => Number(|b, _, x| math::bessel(b, MathFn::BesselYn, x[0], x[1])),
        I::BesselJnRange | I::BesselYnRange => Function(construction::bessel_range),
        I::ErfcScaled => Number(|b, _, x| math::erfc_scaled(b, x[0])),

        // The model of reals, and kinds.
        I::Exponent => Number(|b, _, x| model::exponent(b, x[0])),
        I::Fraction => Number(|b, _, x| model::fraction(b, x[0])),
        I::Rrspacing => Number(|b, _, x| model::rrspacing(b, x[0])),
        I::Spacing => Number(|b, _, x| model::spacing(b, x[0])),
        I::Nearest => Number(|b, _, x| model::nearest(b, x[0], x[1])),
        I::Scale => Number(|b, _, x| model::scale(b, x[0], x[1])),
        I::SetExponent => Number(|b, _, x| model::set_exponent(b, x[0], x[1])),
        I::SelectedCharKind => Function(kinds::selected_char_kind),
        I::SelectedIntKind => Function(kinds::selected_int_kind),
        I::SelectedLogicalKind => Function(kinds::selected_logical_kind),
        I::SelectedRealKind => Function(kinds::selected_real_kind),
        I::SelectedUnsignedKind => Function(kinds::selected_unsigned_kind),

        // Bits.
        I::Bge => Number(|b, _, x| bits::compare(b, Comparison::UnsignedLe, x[1], x[0])),
        I::Bgt => Number(|b, _, x| bits::compare(b, Comparison::UnsignedLt, x[1], x[0])),
        I::Ble => Number(|b, _, x| bits::compare(b, Comparison::UnsignedLe, x[0], x[1])),
        I::Blt => Number(|b, _, x| bits::compare(b, Comparison::UnsignedLt, x[0], x[1])),
        I::Iand => Number(|b, _, x| b.binary(BinaryOp::And, x[0], x[1])),
        I::Ieor => Number(|b, _, x| b.binary(BinaryOp::Xor, x[0], x[1])),
        I::Ior => Number(|b, _, x| b.binary(BinaryOp::Or, x[0], x[1])),
        I::Btest => Number(|b, _, x| bits::with_count(b, x, bits::btest)),
        I::Ibclr => Number(|b, _, x| bits::with_count(b, x, bits::ibclr)),
        I::Ibset => Number(|b, _, x| bits::with_count(b, x, bits::ibset)),
        I::Ishft => Number(|b, _, x| bits::with_count(b, x, bits::ishft)),
        I::Shifta => Number(|b, _, x| bits::with_count(b, x, bits::shifta)),
        I::Shiftl => Number(|b, _, x| bits::with_count(b, x, bits::shiftl)),
        I::Shiftr => Number(|b, _, x| bits::with_count(b, x, bits::shiftr)),
        I::Dshiftl => Number(|b, _, x| bits::with_counts(b, x, bits::dshiftl)),
        I::Dshiftr => Number(|b, _, x| bits::with_counts(b, x, bits::dshiftr)),
        I::Ibits => Number(|b, _, x| bits::with_counts(b, x, bits::ibits)),
        I::Ishftc => Function(elemental::ishftc),
        I::Leadz => Number(|b, _, x| b.unary(UnaryOp::LeadingZeros, x[0])),
        I::Popcnt => Number(|b, _, x| b.unary(UnaryOp::CountOnes, x[0])),
        I::Trailz => Number(|b, _, x| b.unary(UnaryOp::TrailingZeros, x[0])),
        I::Not => Number(|b, _, x| b.unary(UnaryOp::Not, x[0])),
        I::Poppar => Number(|b, _, x| bits::poppar(b, x[0])),
        I::Maskl => Number(|b, ty, x| {
            let count = b.convert(ty, x[0]);
            bits::maskl(b, count)
        }),
        I::Maskr => Number(|b, ty, x| {
            let count = b.convert(ty, x[0]);
            bits::maskr(b, count)
        }),
        I::MergeBits => Number(|b, _, x| bits::merge_bits(b, x[0], x[1], x[2])),
        I::Mvbits => Subroutine(elemental::mvbits),

        // Characters.
        I::Adjustl | I::Adjustr => Function(character::adjust),
        I::Index | I::Scan | I::Verify => Function(character::position),
        I::Len => Function(inquiry::len),
        I::Char => Function(character::char),
        I::Ichar => Function(character::ichar),
        I::LenTrim => Function(character::len_trim),
        I::Repeat => Function(character::repeat),
        I::Trim => Function(character::trim),
        I::Split => Subroutine(character::split),
        I::Tokenize => Subroutine(character::tokenize),
        I::TokenizePositions => Subroutine(character::tokenize_positions),

        // Reductions and rearrangement.
        I::All | I::Any | I::Count | I::Iall | I::Iany | I::Iparity | I::Parity | I::Product | I::Sum => {
            Function(reduction::fold)
        }
        I::Maxval | I::Minval => Function(reduction::extreme_value),
        I::Norm2 => Function(reduction::norm2),
        I::Reduce => Function(reduction::reduce),
        I::Findloc | I::Maxloc | I::Minloc => Function(location::locate),
        I::DotProduct => Function(product::dot_product),
        I::Matmul => Function(product::matmul),
        I::Cshift => Function(rearrangement::cshift),
        I::Eoshift => Function(rearrangement::eoshift),
        I::Reshape => Function(rearrangement::reshape),
        I::Spread => Function(rearrangement::spread),
        I::Transpose => Function(rearrangement::transpose),
        I::Pack => Function(construction::pack),
        I::Transfer => Function(construction::transfer),
        I::Unpack => Function(construction::unpack),

        // Inquiries.
        I::Allocated => Function(inquiry::allocated),
        I::Associated => Function(inquiry::associated),
        I::Present => Function(inquiry::present),
        I::Rank => Function(inquiry::rank),
        I::ExtendsTypeOf | I::SameTypeAs => Function(inquiry::compare_types),
        I::IsContiguous => Function(inquiry::is_contiguous),
        I::Lbound | I::Shape | I::Size | I::Ubound => Function(inquiry::bounds),
        I::Sizeof | I::StorageSize => Function(inquiry::storage),

        // What OpenMP's directives imply.
        I::ChangeDefaultDevice => Function(openmp::change_default_device),
        I::DestroyAllocator => Subroutine(openmp::destroy_allocator),
        I::DeviceAddress => Function(openmp::device_address),
        I::DeviceKind => Function(openmp::device_kind),
        I::IsDevice => Function(openmp::is_device),
        I::NewAllocator => Function(openmp::new_allocator),

        // The environment.
        I::CommandArgumentCount => Described(described::COMMAND_ARGUMENT_COUNT),
        I::CpuTime => Described(described::CPU_TIME),
        I::DateAndTime => Described(described::DATE_AND_TIME),
        I::ExecuteCommandLine => Described(described::EXECUTE_COMMAND_LINE),
        I::GetCommand => Described(described::GET_COMMAND),
        I::GetCommandArgument => Described(described::GET_COMMAND_ARGUMENT),
        I::GetEnvironmentVariable => Described(described::GET_ENVIRONMENT_VARIABLE),
        I::RandomSeed => Described(described::RANDOM_SEED),
        I::SystemClock => Described(described::SYSTEM_CLOCK),
        I::MoveAlloc => Subroutine(system::move_alloc),
        I::RandomInit => Subroutine(system::random_init),
        I::RandomNumber => Subroutine(system::random_number),

        // Images.
        I::Coshape | I::Lcobound | I::ThisImageCosubscripts | I::Ucobound => Function(coarray::cobound_inquiry),
        I::FailedImages => {
            Function(|lower, reference| coarray::images_with_status(lower, reference, prif::stat::FAILED_IMAGE))
        }
        I::StoppedImages => {
            Function(|lower, reference| coarray::images_with_status(lower, reference, prif::stat::STOPPED_IMAGE))
        }
        I::GetTeam => Function(coarray::get_team),
        I::ImageIndex => Function(coarray::image_index),
        I::ImageStatus => Function(coarray::image_status),
        I::NumImages => Function(|lower, reference| coarray::team_inquiry(lower, reference, &prif::NUM_IMAGES)),
        I::TeamNumber => Function(|lower, reference| coarray::team_inquiry(lower, reference, &prif::TEAM_NUMBER)),
        I::ThisImage => Function(|lower, reference| coarray::team_inquiry(lower, reference, &prif::THIS_IMAGE)),
        I::AtomicAdd => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_ADD, coarray::UPDATE))
        }
        I::AtomicAnd => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_AND, coarray::UPDATE))
        }
        I::AtomicOr => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_OR, coarray::UPDATE))
        }
        I::AtomicXor => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_XOR, coarray::UPDATE))
        }
        I::AtomicFetchAdd => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_ADD, coarray::FETCH))
        }
        I::AtomicFetchAnd => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_AND, coarray::FETCH))
        }
        I::AtomicFetchOr => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_OR, coarray::FETCH))
        }
        I::AtomicFetchXor => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_XOR, coarray::FETCH))
        }
        I::AtomicCas => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_CAS, coarray::SWAP))
        }
        I::AtomicDefine => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_DEFINE, coarray::UPDATE))
        }
        I::AtomicRef => {
            Subroutine(|lower, reference| coarray::atomic(lower, reference, &prif::ATOMIC_REF, coarray::REFERENCE))
        }
        I::EventQuery => Subroutine(coarray::event_query),
        I::CoBroadcast => Subroutine(collective::co_broadcast),
        I::CoMax | I::CoMin | I::CoReduce | I::CoSum => Subroutine(collective::reduction),

        // ISO_C_BINDING.
        I::CAssociated => Function(c_binding::c_associated),
        I::CFPointer => Subroutine(c_binding::c_f_pointer),
        I::CFProcpointer => Subroutine(c_binding::c_f_procpointer),
        I::CFStrpointer => Subroutine(c_binding::c_f_strpointer),
        I::CFunloc | I::CLoc => Function(c_binding::c_loc),
        I::Next | I::Previous => Function(enumeration::neighbour),
        I::WithOrdinal => Function(enumeration::with_ordinal),
        I::ForDimension => Function(rearrangement::for_dimension),

        // The IEEE modules.
        I::Ordinal => Number(|_, _, x| x[0]),
        I::IeeeClass => Function(ieee::class),
        I::IeeeFma => Math(MathFn::Fma),
        I::IeeeInt => Function(ieee::int),
        I::IeeeIsFinite => Number(|b, _, x| Parts::of(b, x[0]).is_finite(b)),
        I::IeeeIsNan => Number(|b, _, x| arithmetic::is_nan(b, x[0])),
        I::IeeeIsNegative => Number(|b, _, x| arithmetic::is_negative(b, x[0])),
        I::IeeeIsNormal => Number(|b, _, x| arithmetic::is_normal(b, x[0])),
        I::IeeeLogb => Function(ieee::logb),
        I::IeeeMax => Number(|b, _, x| Extreme::MAX.of(b, x[0], x[1])),
        I::IeeeMaxMag => Number(|b, _, x| Extreme::MAX.by_magnitude().of(b, x[0], x[1])),
        I::IeeeMaxNum => Number(|b, _, x| Extreme::MAX.skipping_nan().of(b, x[0], x[1])),
        I::IeeeMaxNumMag => Number(|b, _, x| Extreme::MAX.skipping_nan().by_magnitude().of(b, x[0], x[1])),
        I::IeeeMin => Number(|b, _, x| Extreme::MIN.of(b, x[0], x[1])),
        I::IeeeMinMag => Number(|b, _, x| Extreme::MIN.by_magnitude().of(b, x[0], x[1])),
        I::IeeeMinNum => Number(|b, _, x| Extreme::MIN.skipping_nan().of(b, x[0], x[1])),
        I::IeeeMinNumMag => Number(|b, _, x| Extreme::MIN.skipping_nan().by_magnitude().of(b, x[0], x[1])),
        I::IeeeNextAfter => Number(|b, _, x| arithmetic::next_after(b, x[0], x[1])),
        I::IeeeNextDown => Number(|b, _, x| {
            let downwards = b.bool(true);
            model::neighbour(b, x[0], downwards)
        }),
        I::IeeeNextUp => Number(|b, _, x| {
            let downwards = b.bool(false);
            model::neighbour(b, x[0], downwards)
        }),
        I::IeeeQuietEq => Function(|lower, call| ieee::compare(lower, call, Comparison::Eq, SignalingNan)),
        I::IeeeQuietGe => Function(|lower, call| ieee::compare(lower, call, Comparison::Ge, SignalingNan)),
        I::IeeeQuietGt => Function(|lower, call| ieee::compare(lower, call, Comparison::Gt, SignalingNan)),
        I::IeeeQuietLe => Function(|lower, call| ieee::compare(lower, call, Comparison::Le, SignalingNan)),
        I::IeeeQuietLt => Function(|lower, call| ieee::compare(lower, call, Comparison::Lt, SignalingNan)),
        I::IeeeQuietNe => Function(|lower, call| ieee::compare(lower, call, Comparison::Ne, SignalingNan)),
        I::IeeeSignalingEq => Function(|lower, call| ieee::compare(lower, call, Comparison::Eq, AnyNan)),
        I::IeeeSignalingGe => Function(|lower, call| ieee::compare(lower, call, Comparison::Ge, AnyNan)),
        I::IeeeSignalingGt => Function(|lower, call| ieee::compare(lower, call, Comparison::Gt, AnyNan)),
        I::IeeeSignalingLe => Function(|lower, call| ieee::compare(lower, call, Comparison::Le, AnyNan)),
        I::IeeeSignalingLt => Function(|lower, call| ieee::compare(lower, call, Comparison::Lt, AnyNan)),
        I::IeeeSignalingNe => Function(|lower, call| ieee::compare(lower, call, Comparison::Ne, AnyNan)),
        I::IeeeRem => Math(MathFn::Remainder),
        I::IeeeRint => Function(ieee::rint),
        I::IeeeSignbit => Number(|b, _, x| Parts::of(b, x[0]).negative),
        I::IeeeSupportRounding => Function(ieee::support_rounding),
        I::IeeeUnordered => Number(|b, _, x| arithmetic::unordered(b, x[0], x[1])),
        I::IeeeValue => Function(ieee::value),
        I::IeeeGetRoundingMode => Subroutine(ieee::get_rounding_mode),
        I::IeeeGetUnderflowMode => Subroutine(ieee::get_underflow_mode),
        I::IeeeGetFlag | I::IeeeGetHaltingMode => Subroutine(ieee::get_flags),
        I::IeeeSetRoundingMode => Subroutine(ieee::set_rounding_mode),
        I::IeeeSetUnderflowMode => Subroutine(ieee::set_underflow_mode),
        I::IeeeSetFlag | I::IeeeSetHaltingMode => Subroutine(ieee::set_flags),
        I::IeeeGetModes | I::IeeeGetStatus => {
            Subroutine(|lower, call| ieee::transfer_status(lower, call, &library::IEEE_GET_STATUS))
        }
        I::IeeeSetModes => Subroutine(|lower, call| ieee::transfer_status(lower, call, &library::IEEE_SET_MODES)),
        I::IeeeSetStatus => Subroutine(|lower, call| ieee::transfer_status(lower, call, &library::IEEE_SET_STATUS)),

        // GNU extensions.
        I::Abort => Described(described::ABORT),
        I::Access => Described(described::ACCESS),
        I::Chdir => Described(described::CHDIR),
        I::Chmod => Described(described::CHMOD),
        I::Ctime => Described(described::CTIME),
        I::Dtime => Described(described::DTIME),
        I::Etime => Described(described::ETIME),
        I::Exit => Described(described::EXIT),
        I::Fdate => Described(described::FDATE),
        I::Flush => Subroutine(unit::flush),
        I::Fseek => Status(unit::fseek),
        I::Ftell => Status(unit::ftell),
        I::Gerror => Described(described::GERROR),
        I::Getcwd => Described(described::GETCWD),
        I::Getgid => Described(described::GETGID),
        I::Getlog => Described(described::GETLOG),
        I::Getpid => Described(described::GETPID),
        I::Getuid => Described(described::GETUID),
        I::Gmtime => Described(described::GMTIME),
        I::Hostnm => Described(described::HOSTNM),
        I::Idate => Described(described::IDATE),
        I::Ierrno => Described(described::IERRNO),
        I::Irand => Described(described::IRAND),
        I::Itime => Described(described::ITIME),
        I::Kill => Described(described::KILL),
        I::Link => Described(described::LINK),
        I::Lstat => Described(described::LSTAT),
        I::Ltime => Described(described::LTIME),
        I::Mclock => Described(described::MCLOCK),
        I::Perror => Described(described::PERROR),
        I::Putenv => Described(described::PUTENV),
        I::Rand => Described(described::RAND),
        I::Rename => Described(described::RENAME),
        I::Secnds => Described(described::SECNDS),
        I::Sleep => Described(described::SLEEP),
        I::Srand => Described(described::SRAND),
        I::Stat => Described(described::STAT),
        I::Symlnk => Described(described::SYMLNK),
        I::System => Described(described::SYSTEM),
        I::Time => Described(described::TIME),
        I::Umask => Described(described::UMASK),
        I::Unlink => Described(described::UNLINK),
        I::Backtrace => Described(described::BACKTRACE),
        I::Fstat => Status(unit::fstat),
        I::Fnum => Function(unit::fnum),
        I::Isatty => Function(unit::isatty),
        I::Fgetc => Status(unit::transfer_character),
        I::Fputc => Status(unit::transfer_character),
        I::Second => Described(described::CPU_TIME),
        I::Free => Subroutine(system::free),
        I::Loc => Function(system::loc),
        I::Malloc => Function(system::malloc),
        I::Signal => Status(system::signal),
    }
}
