//! Entry points behind the intrinsic procedures.
//!
//! Those that a program may call in a hot loop take values. Lengths count characters.

/// The number of integers in the seed of RANDOM_NUMBER.
pub const SEED_SIZE: usize = 8;

/// The values inside the derived types of the IEEE modules.
pub mod ieee {
    pub mod flag {
        pub const INVALID: i32 = 1;
        pub const DENORM: i32 = 2;
        pub const DIVIDE_BY_ZERO: i32 = 4;
        pub const OVERFLOW: i32 = 8;
        pub const UNDERFLOW: i32 = 16;
        pub const INEXACT: i32 = 32;
        pub const ALL: i32 = 63;
    }

    pub mod round {
        pub const TO_ZERO: i32 = 0;
        pub const NEAREST: i32 = 1;
        pub const UP: i32 = 2;
        pub const DOWN: i32 = 3;
        pub const AWAY: i32 = 4;
        pub const OTHER: i32 = 5;
    }

    pub mod class {
        pub const SIGNALING_NAN: i32 = 1;
        pub const QUIET_NAN: i32 = 2;
        pub const NEGATIVE_INF: i32 = 3;
        pub const NEGATIVE_NORMAL: i32 = 4;
        pub const NEGATIVE_SUBNORMAL: i32 = 5;
        pub const NEGATIVE_ZERO: i32 = 6;
        pub const POSITIVE_ZERO: i32 = 7;
        pub const POSITIVE_SUBNORMAL: i32 = 8;
        pub const POSITIVE_NORMAL: i32 = 9;
        pub const POSITIVE_INF: i32 = 10;
        pub const OTHER_VALUE: i32 = 11;
    }

    /// IEEE_STATUS_TYPE and IEEE_MODES_TYPE.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Status {
        pub flags: i32,
        pub halting: i32,
        pub rounding: i32,
        pub gradual_underflow: i32,
    }
}

crate::functions! {
    LEN_TRIM = rflang2_len_trim(string: Ptr, length: I64, kind: I32) -> I64;
    INDEX = rflang2_index(string: Ptr, length: I64, substring: Ptr, sub_length: I64, back: I32, kind: I32) -> I64;
    SCAN = rflang2_scan(string: Ptr, length: I64, set: Ptr, set_length: I64, back: I32, kind: I32) -> I64;
    VERIFY = rflang2_verify(string: Ptr, length: I64, set: Ptr, set_length: I64, back: I32, kind: I32) -> I64;
    /// `result` does not overlap `string`.
    ADJUSTL = rflang2_adjustl(result: Ptr, string: Ptr, length: I64, kind: I32);
    ADJUSTR = rflang2_adjustr(result: Ptr, string: Ptr, length: I64, kind: I32);
    SELECTED_CHAR_KIND = rflang2_selected_char_kind(name: Ptr, length: I64) -> I32;

    /// `a` and `b` describe conformable matrices of one type: real or complex, of kind 4 or 8. The result is contiguous.
    MATMUL = rflang2_matmul(result: Ptr, a: Ptr, b: Ptr);

    RANDOM_REAL4 = rflang2_random_real4() -> F32;
    RANDOM_REAL8 = rflang2_random_real8() -> F64;
    RANDOM_INIT = rflang2_random_init(repeatable: I32, image_distinct: I32);

    /// The set of exceptions that are signaling.
    IEEE_FLAGS = rflang2_ieee_flags() -> I32;
    /// Makes a set of exceptions signaling or quiet, without halting.
    IEEE_SET_FLAGS = rflang2_ieee_set_flags(flags: I32, signaling: I32);
    /// Signals a set of exceptions as an operation does, halting if one of them should.
    IEEE_SIGNAL = rflang2_ieee_signal(flags: I32);
    /// The set of exceptions that halt the program.
    IEEE_HALTING = rflang2_ieee_halting() -> I32;
    IEEE_SET_HALTING = rflang2_ieee_set_halting(flags: I32, halting: I32);
    IEEE_ROUNDING = rflang2_ieee_rounding() -> I32;
    IEEE_SET_ROUNDING = rflang2_ieee_set_rounding(mode: I32);
    IEEE_GRADUAL_UNDERFLOW = rflang2_ieee_gradual_underflow() -> I32;
    IEEE_SET_GRADUAL_UNDERFLOW = rflang2_ieee_set_gradual_underflow(gradual: I32);
    /// `status` is an [`ieee::Status`], here and below.
    IEEE_GET_STATUS = rflang2_ieee_get_status(status: Ptr);
    IEEE_SET_STATUS = rflang2_ieee_set_status(status: Ptr);
    IEEE_SET_MODES = rflang2_ieee_set_modes(status: Ptr);
    /// Begins a procedure that has access to an IEEE module: saves the status and makes every exception quiet.
    IEEE_ENTER = rflang2_ieee_enter(status: Ptr);
    /// Ends such a procedure: restores the modes, and the exceptions that were signaling on entry.
    IEEE_LEAVE = rflang2_ieee_leave(status: Ptr);

    /// `handler` is a procedure, or 0 for the default action, or 1 to ignore the signal. Gives the former handler.
    SIGNAL = rflang2_signal(number: I32, handler: Ptr) -> I64;
    /// These two take a file descriptor. `values` is a descriptor, and the result is zero or an error number.
    FSTAT = rflang2_fstat(file: I32, values: Ptr) -> I64;
    ISATTY = isatty(file: I32) -> I32;
}

/// Procedures that take a descriptor for each Fortran argument, or null for one that is absent, and so serve every
/// kind. A GNU procedure that is also a function gives what its last argument would receive.
pub mod described {
    crate::functions! {
        RANDOM_NUMBER = rflang2_random_number(harvest: Ptr);
        RANDOM_SEED = rflang2_random_seed(size: Ptr, put: Ptr, get: Ptr);
        CPU_TIME = rflang2_cpu_time(time: Ptr) -> F64;
        SYSTEM_CLOCK = rflang2_system_clock(count: Ptr, count_rate: Ptr, count_max: Ptr);
        DATE_AND_TIME = rflang2_date_and_time(date: Ptr, time: Ptr, zone: Ptr, values: Ptr);
        COMMAND_ARGUMENT_COUNT = rflang2_command_argument_count() -> I64;
        GET_COMMAND = rflang2_get_command(command: Ptr, length: Ptr, status: Ptr, errmsg: Ptr);
        GET_COMMAND_ARGUMENT = rflang2_get_command_argument(
            number: Ptr, value: Ptr, length: Ptr, status: Ptr, errmsg: Ptr
        );
        GET_ENVIRONMENT_VARIABLE = rflang2_get_environment_variable(
            name: Ptr, value: Ptr, length: Ptr, status: Ptr, trim_name: Ptr, errmsg: Ptr
        );
        EXECUTE_COMMAND_LINE = rflang2_execute_command_line(
            command: Ptr, wait: Ptr, exitstat: Ptr, cmdstat: Ptr, cmdmsg: Ptr
        );

        ABORT = rflang2_abort() -> Never;
        BACKTRACE = rflang2_backtrace();
        EXIT = rflang2_exit(status: Ptr) -> Never;
        SYSTEM = rflang2_system(command: Ptr, status: Ptr) -> I64;
        SLEEP = rflang2_sleep(seconds: Ptr);
        KILL = rflang2_kill(pid: Ptr, signal: Ptr, status: Ptr) -> I64;
        GETPID = rflang2_getpid() -> I64;
        GETUID = rflang2_getuid() -> I64;
        GETGID = rflang2_getgid() -> I64;
        GETLOG = rflang2_getlog(name: Ptr);
        HOSTNM = rflang2_hostnm(name: Ptr, status: Ptr) -> I64;
        PUTENV = rflang2_putenv(assignment: Ptr, status: Ptr) -> I64;
        IERRNO = rflang2_ierrno() -> I64;
        GERROR = rflang2_gerror(message: Ptr);
        PERROR = rflang2_perror(prefix: Ptr);

        ACCESS = rflang2_access(name: Ptr, mode: Ptr) -> I64;
        CHDIR = rflang2_chdir(name: Ptr, status: Ptr) -> I64;
        CHMOD = rflang2_chmod(name: Ptr, mode: Ptr, status: Ptr) -> I64;
        GETCWD = rflang2_getcwd(name: Ptr, status: Ptr) -> I64;
        LINK = rflang2_link(path1: Ptr, path2: Ptr, status: Ptr) -> I64;
        SYMLNK = rflang2_symlnk(path1: Ptr, path2: Ptr, status: Ptr) -> I64;
        RENAME = rflang2_rename(path1: Ptr, path2: Ptr, status: Ptr) -> I64;
        UNLINK = rflang2_unlink(path: Ptr, status: Ptr) -> I64;
        UMASK = rflang2_umask(mask: Ptr, old: Ptr) -> I64;
        STAT = rflang2_stat(name: Ptr, values: Ptr, status: Ptr) -> I64;
        LSTAT = rflang2_lstat(name: Ptr, values: Ptr, status: Ptr) -> I64;

        ETIME = rflang2_etime(values: Ptr, time: Ptr) -> F64;
        DTIME = rflang2_dtime(values: Ptr, time: Ptr) -> F64;
        SECNDS = rflang2_secnds(since: Ptr) -> F64;
        TIME = rflang2_time() -> I64;
        MCLOCK = rflang2_mclock() -> I64;
        FDATE = rflang2_fdate(date: Ptr);
        CTIME = rflang2_ctime(time: Ptr, result: Ptr);
        IDATE = rflang2_idate(values: Ptr);
        ITIME = rflang2_itime(values: Ptr);
        LTIME = rflang2_ltime(time: Ptr, values: Ptr);
        GMTIME = rflang2_gmtime(time: Ptr, values: Ptr);

        SRAND = rflang2_srand(seed: Ptr);
        IRAND = rflang2_irand(flag: Ptr) -> I64;
        RAND = rflang2_rand(flag: Ptr) -> F32;
    }
}

/// The length of what FDATE and CTIME give.
pub const DATE_LENGTH: usize = 24;
