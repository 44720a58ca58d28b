//! What objects of the first release expect of the runtime. Later releases may add to this, and change nothing.

use std::mem::offset_of;

use rflang_abi::descriptor::{Dimension, Header};
use rflang_abi::function::Type;
use rflang_abi::type_code::{Category, TypeCode};
use rflang_abi::type_info::{self, TypeInfo};
use rflang_abi::{check, descriptor, functions, images, intrinsics, io, program};

macro_rules! signatures {
    ($module:path: $($name:ident = $symbol:ident($($parameter:ident),*) $(-> $returns:ident)?;)*) => {{
        use $module as declared;
        $(
            let (found, parameters): (_, &[Type]) = (declared::$name, &[$(Type::$parameter),*]);
            let expected = (stringify!($symbol), parameters, functions!(@returns $($returns)?));
            assert_eq!((found.symbol, found.parameters, found.returns), expected);
        )*
    }};
}

macro_rules! numbers {
    ($module:path: $($name:ident = $value:literal),*) => {{
        use $module as declared;
        $(assert_eq!(declared::$name, $value, stringify!($name));)*
    }};
}

#[test]
fn entry_points_keep_their_signatures() {
    signatures! { program:
        START = rflang_start(I32, Ptr, Ptr);
        DISABLE_BACKTRACE = rflang_disable_backtrace();
        SET_EXCEPTION_SUMMARY = rflang_set_exception_summary(I32);
        ENTER_THREAD = rflang_enter_thread();
        FINISH = rflang_finish();
        STOP = rflang_stop(I32, I32, I32, I32) -> Never;
        STOP_TEXT = rflang_stop_text(I32, Ptr, I64, I32) -> Never;
        PAUSE = rflang_pause(Ptr, I64);
        FAIL = rflang_fail(Ptr, Ptr) -> Never;
        ALLOCATE = rflang_allocate(I64, Ptr) -> NewMemory;
        TRY_ALLOCATE = rflang_try_allocate(I64) -> NewMemory;
        REALLOCATE = rflang_reallocate(Ptr, I64, Ptr) -> Ptr;
        GROW = rflang_grow(Ptr, I64, Ptr) -> Ptr;
        BORROW_SPARE = rflang_borrow_spare(Ptr, I64, Ptr) -> NewMemory;
        RETURN_SPARE = rflang_return_spare(Ptr, Ptr);
        FREE = rflang_free(Ptr);
        COMPARE_CHARACTER = rflang_compare_character(Ptr, I64, Ptr, I64, I32) -> I32;
        IS_CONTIGUOUS = rflang_is_contiguous(Ptr) -> I32;
        GATHER = rflang_gather(Ptr, Ptr);
        SCATTER = rflang_scatter(Ptr, Ptr);
        EXTENDS = rflang_extends(Ptr, Ptr) -> I32;
        ACQUIRE_TRAMPOLINE = rflang_acquire_trampoline(Ptr, Ptr) -> Ptr;
        RELEASE_TRAMPOLINE = rflang_release_trampoline(Ptr);
    }
    signatures! { check:
        FAILED = rflang_check_failed(Ptr, Ptr, I64, I64, I64) -> Never;
        QUARANTINE = rflang_quarantine(Ptr, I64);
        IS_FREED = rflang_is_freed(Ptr, I64) -> I32;
    }
    signatures! { io:
        BEGIN = rflang_io_begin(I32, I64, Ptr, I64, Ptr) -> Ptr;
        BEGIN_INTERNAL = rflang_io_begin_internal(I32, Ptr, I64, Ptr, I64, Ptr) -> Ptr;
        BEGIN_INTERNAL_DESCRIBED = rflang_io_begin_internal_described(I32, Ptr, Ptr, I64, Ptr) -> Ptr;
        END = rflang_io_end(Ptr) -> I32;
        SPECIFY_TEXT = rflang_io_specify_text(Ptr, I32, Ptr, I64);
        SPECIFY_INTEGER = rflang_io_specify_integer(Ptr, I32, I64);
        SPECIFY_VARIABLE = rflang_io_specify_variable(Ptr, I32, Ptr, I64);
        HAS_FAILED = rflang_io_has_failed(Ptr) -> I32;
        TRANSFER = rflang_io_transfer(Ptr, Ptr, I32, I64);
        TRANSFER_BLOCK = rflang_io_transfer_block(Ptr, Ptr, I32, I64, I64);
        TRANSFER_DESCRIBED = rflang_io_transfer_described(Ptr, Ptr);
        OUTPUT_INTEGER = rflang_io_output_integer(Ptr, I64, I32);
        OUTPUT_REAL4 = rflang_io_output_real4(Ptr, F32);
        OUTPUT_REAL8 = rflang_io_output_real8(Ptr, F64);
        OUTPUT_TEXT = rflang_io_output_text(Ptr, Ptr, I64);
        WANTS_DEFINED = rflang_io_wants_defined(Ptr) -> I32;
        TRANSFER_DEFINED = rflang_io_transfer_defined(Ptr, Ptr, Ptr);
        NAMELIST_ENTRY = rflang_io_namelist_entry(Ptr, Ptr, I32, I32, Ptr);
        NAMELIST_DEFINED = rflang_io_namelist_defined(Ptr, Ptr, Ptr);
        TRANSFER_NAMELIST = rflang_io_transfer_namelist(Ptr, Ptr);
        FLUSH_ALL = rflang_io_flush_all();
        FLUSH_UNIT = rflang_io_flush_unit(I64);
        FSEEK = rflang_io_fseek(I64, I64, I32) -> I32;
        FTELL = rflang_io_ftell(I64) -> I64;
        FNUM = rflang_io_fnum(I64) -> I32;
        FGETC = rflang_io_fgetc(I64, Ptr, I64) -> I32;
        FPUTC = rflang_io_fputc(I64, Ptr, I64) -> I32;
    }
    signatures! { intrinsics:
        LEN_TRIM = rflang_len_trim(Ptr, I64, I32) -> I64;
        INDEX = rflang_index(Ptr, I64, Ptr, I64, I32, I32) -> I64;
        SCAN = rflang_scan(Ptr, I64, Ptr, I64, I32, I32) -> I64;
        VERIFY = rflang_verify(Ptr, I64, Ptr, I64, I32, I32) -> I64;
        ADJUSTL = rflang_adjustl(Ptr, Ptr, I64, I32);
        ADJUSTR = rflang_adjustr(Ptr, Ptr, I64, I32);
        SELECTED_CHAR_KIND = rflang_selected_char_kind(Ptr, I64) -> I32;
        MATMUL = rflang_matmul(Ptr, Ptr, Ptr);
        RANDOM_REAL4 = rflang_random_real4() -> F32;
        RANDOM_REAL8 = rflang_random_real8() -> F64;
        RANDOM_INIT = rflang_random_init(I32);
        IEEE_FLAGS = rflang_ieee_flags() -> I32;
        IEEE_SET_FLAGS = rflang_ieee_set_flags(I32, I32);
        IEEE_SIGNAL = rflang_ieee_signal(I32);
        IEEE_HALTING = rflang_ieee_halting() -> I32;
        IEEE_SET_HALTING = rflang_ieee_set_halting(I32, I32);
        IEEE_ROUNDING = rflang_ieee_rounding() -> I32;
        IEEE_SET_ROUNDING = rflang_ieee_set_rounding(I32);
        IEEE_GRADUAL_UNDERFLOW = rflang_ieee_gradual_underflow() -> I32;
        IEEE_SET_GRADUAL_UNDERFLOW = rflang_ieee_set_gradual_underflow(I32);
        IEEE_GET_STATUS = rflang_ieee_get_status(Ptr);
        IEEE_SET_STATUS = rflang_ieee_set_status(Ptr);
        IEEE_SET_MODES = rflang_ieee_set_modes(Ptr);
        IEEE_ENTER = rflang_ieee_enter(Ptr);
        IEEE_LEAVE = rflang_ieee_leave(Ptr);
        SIGNAL = rflang_signal(I32, Ptr) -> I64;
        FSTAT = rflang_fstat(I32, Ptr) -> I64;
    }
    signatures! { intrinsics::described:
        RANDOM_NUMBER = rflang_random_number(Ptr);
        RANDOM_SEED = rflang_random_seed(Ptr, Ptr, Ptr);
        CPU_TIME = rflang_cpu_time(Ptr) -> F64;
        SYSTEM_CLOCK = rflang_system_clock(Ptr, Ptr, Ptr);
        DATE_AND_TIME = rflang_date_and_time(Ptr, Ptr, Ptr, Ptr);
        COMMAND_ARGUMENT_COUNT = rflang_command_argument_count() -> I64;
        GET_COMMAND = rflang_get_command(Ptr, Ptr, Ptr, Ptr);
        GET_COMMAND_ARGUMENT = rflang_get_command_argument(Ptr, Ptr, Ptr, Ptr, Ptr);
        GET_ENVIRONMENT_VARIABLE = rflang_get_environment_variable(Ptr, Ptr, Ptr, Ptr, Ptr, Ptr);
        EXECUTE_COMMAND_LINE = rflang_execute_command_line(Ptr, Ptr, Ptr, Ptr, Ptr);
        ABORT = rflang_abort() -> Never;
        BACKTRACE = rflang_backtrace();
        EXIT = rflang_exit(Ptr) -> Never;
        SYSTEM = rflang_system(Ptr, Ptr) -> I64;
        SLEEP = rflang_sleep(Ptr);
        KILL = rflang_kill(Ptr, Ptr, Ptr) -> I64;
        GETPID = rflang_getpid() -> I64;
        GETUID = rflang_getuid() -> I64;
        GETGID = rflang_getgid() -> I64;
        GETLOG = rflang_getlog(Ptr);
        HOSTNM = rflang_hostnm(Ptr, Ptr) -> I64;
        PUTENV = rflang_putenv(Ptr, Ptr) -> I64;
        IERRNO = rflang_ierrno() -> I64;
        GERROR = rflang_gerror(Ptr);
        PERROR = rflang_perror(Ptr);
        ACCESS = rflang_access(Ptr, Ptr) -> I64;
        CHDIR = rflang_chdir(Ptr, Ptr) -> I64;
        CHMOD = rflang_chmod(Ptr, Ptr, Ptr) -> I64;
        GETCWD = rflang_getcwd(Ptr, Ptr) -> I64;
        LINK = rflang_link(Ptr, Ptr, Ptr) -> I64;
        SYMLNK = rflang_symlnk(Ptr, Ptr, Ptr) -> I64;
        RENAME = rflang_rename(Ptr, Ptr, Ptr) -> I64;
        UNLINK = rflang_unlink(Ptr, Ptr) -> I64;
        UMASK = rflang_umask(Ptr, Ptr) -> I64;
        STAT = rflang_stat(Ptr, Ptr, Ptr) -> I64;
        LSTAT = rflang_lstat(Ptr, Ptr, Ptr) -> I64;
        ETIME = rflang_etime(Ptr, Ptr) -> F64;
        DTIME = rflang_dtime(Ptr, Ptr) -> F64;
        SECNDS = rflang_secnds(Ptr) -> F64;
        TIME = rflang_time() -> I64;
        MCLOCK = rflang_mclock() -> I64;
        FDATE = rflang_fdate(Ptr);
        CTIME = rflang_ctime(Ptr, Ptr);
        IDATE = rflang_idate(Ptr);
        ITIME = rflang_itime(Ptr);
        LTIME = rflang_ltime(Ptr, Ptr);
        GMTIME = rflang_gmtime(Ptr, Ptr);
        SRAND = rflang_srand(Ptr);
        IRAND = rflang_irand(Ptr) -> I64;
        RAND = rflang_rand(Ptr) -> F32;
    }
    signatures! { images:
        NUM_IMAGES = rflang_prif_num_images(I64) -> I64;
        THIS_IMAGE = rflang_prif_this_image(I64) -> I64;
        ALLOCATE_COARRAY = rflang_prif_allocate_coarray(Ptr, Ptr, I64);
        COBOUNDS = rflang_prif_cobounds(Ptr, Ptr, I64);
        IS_OF_CURRENT_TEAM = rflang_prif_is_of_current_team(Ptr) -> I32;
        SYNC_ALL = rflang_prif_sync_all() -> I32;
        SYNC_MEMORY = rflang_prif_sync_memory() -> I32;
        SYNC_IMAGES = rflang_prif_sync_images(Ptr) -> I32;
        SYNC_TEAM = rflang_prif_sync_team(I64) -> I32;
        LOCK = rflang_prif_lock(Ptr) -> I32;
        UNLOCK = rflang_prif_unlock(Ptr) -> I32;
        EVENT_POST = rflang_prif_event_post(Ptr) -> I32;
        EVENT_WAIT = rflang_prif_event_wait(Ptr, I64) -> I32;
        COLLECTIVE = rflang_prif_collective(I64) -> I32;
        FORM_TEAM = rflang_prif_form_team(I64, Ptr, I64) -> I32;
        CHANGE_TEAM = rflang_prif_change_team(I64) -> I32;
        END_TEAM = rflang_prif_end_team() -> I32;
        GET_TEAM = rflang_prif_get_team(I32) -> I64;
        TEAM_NUMBER = rflang_prif_team_number(I64) -> I64;
    }
}

#[test]
fn codes_keep_their_values() {
    numbers! { program::stat: NOT_ALLOCATED = 101, ALREADY_ALLOCATED = 102, OUT_OF_MEMORY = 103 }
    numbers! { program: SPARE_HEADER = 16 }
    numbers! { descriptor: VERSION = 20180515, MAX_RANK = 15 }
    numbers! { descriptor::attribute: OTHER = 0, POINTER = 1, ALLOCATABLE = 2 }
    numbers! { descriptor: HAS_ADDENDUM = 1, ASSUMED_SIZE_EXTENT = -1 }
    numbers! { io:
        INPUT_UNIT = 5, OUTPUT_UNIT = 6, ERROR_UNIT = 0, IOSTAT_END = -1, IOSTAT_EOR = -2,
        IOSTAT_INQUIRE_INTERNAL_UNIT = 5018
    }
    numbers! { io::flags:
        ACTION = 15, HAS_ERR = 16, HAS_END = 32, HAS_EOR = 64, LIST_DIRECTED = 128, NO_UNIT = 256,
        DEFAULT_INTEGER_8 = 512
    }
    numbers! { intrinsics: SEED_SIZE = 8 }
    numbers! { intrinsics::ieee::flag:
        INVALID = 1, DENORM = 2, DIVIDE_BY_ZERO = 4, OVERFLOW = 8, UNDERFLOW = 16, INEXACT = 32, ALL = 63
    }
    numbers! { intrinsics::ieee::round: TO_ZERO = 0, NEAREST = 1, UP = 2, DOWN = 3, AWAY = 4, OTHER = 5 }
    numbers! { intrinsics::ieee::class:
        SIGNALING_NAN = 1, QUIET_NAN = 2, NEGATIVE_INF = 3, NEGATIVE_NORMAL = 4, NEGATIVE_SUBNORMAL = 5,
        NEGATIVE_ZERO = 6, POSITIVE_ZERO = 7, POSITIVE_SUBNORMAL = 8, POSITIVE_NORMAL = 9, POSITIVE_INF = 10,
        OTHER_VALUE = 11
    }
    numbers! { intrinsics: DATE_LENGTH = 24 }
    numbers! { images: CURRENT_TEAM = -1 }
    numbers! { images::level: INITIAL = -1, PARENT = -2, CURRENT = -3 }
    numbers! { images::stat: LOCKED = 1, UNLOCKED = 3, NO_SUCH_IMAGE = 111, NO_SUCH_TEAM = 112, DEADLOCK = 113 }
}

/// Objects pass these by number, so a new one goes last.
#[test]
fn statements_and_specifiers_keep_their_order() {
    let actions: Vec<_> = io::Action::ALL.iter().map(|action| action.keyword()).collect();
    assert!(actions.join(" ").starts_with("READ WRITE OPEN CLOSE INQUIRE BACKSPACE ENDFILE REWIND FLUSH WAIT"));
    let specifiers: Vec<_> = io::Specifier::ALL.iter().map(|specifier| specifier.keyword()).collect();
    assert!(specifiers.join(" ").starts_with(
        "ACCESS ACTION ADVANCE ASYNCHRONOUS BLANK CARRIAGECONTROL CONVERT DECIMAL DELIM DIRECT ENCODING EXIST FILE \
         FORM FORMATTED ID IOLENGTH IOMSG IOSTAT LEADING_ZERO NAME NAMED NEWUNIT NEXTREC NUMBER OPENED PAD PENDING \
         POS POSITION READ READWRITE REC RECL ROUND SEQUENTIAL SIGN SIZE STATUS STREAM UNFORMATTED WRITE"
    ));
}

#[test]
fn types_keep_their_codes() {
    let codes =
        |category, kinds: &[u8]| kinds.iter().map(|&it| TypeCode::intrinsic(category, it).0).collect::<Vec<_>>();
    assert_eq!(codes(Category::Integer, &[1, 2, 4, 8, 16]), [8, 9, 10, 11, 12]);
    assert_eq!(codes(Category::Real, &[4, 8, 10, 16]), [18, 19, 20, 21]);
    assert_eq!(codes(Category::Complex, &[4, 8, 10, 16]), [26, 27, 28, 29]);
    assert_eq!(codes(Category::Logical, &[1, 2, 4, 8, 16]), [32, 33, 34, 35, 36]);
    assert_eq!(codes(Category::Character, &[1, 2, 4]), [40, 41, 42]);
    assert_eq!([TypeCode::OTHER, TypeCode::STRUCT, TypeCode::C_PTR, TypeCode::C_FUNPTR].map(|it| it.0), [-1, 1, 2, 3]);
}

#[test]
fn descriptors_and_type_tables_keep_their_layout() {
    macro_rules! offsets {
        ($structure:ty: $($field:ident),*) => { [$(offset_of!($structure, $field)),*] };
    }
    assert_eq!(
        offsets!(Header: base_addr, elem_len, version, rank, type_code, attribute, flags),
        [0, 8, 16, 20, 21, 22, 23]
    );
    assert_eq!(offsets!(Dimension: lower_bound, extent, stride), [0, 8, 16]);
    assert_eq!([descriptor::size(0, false), descriptor::size(2, true)], [24, 80]);
    assert_eq!(offsets!(TypeInfo: size, parent, initialize, duplicate, assign, destroy), [0, 8, 16, 24, 32, 40]);
    assert_eq!(type_info::binding_offset(0), 48);
}
