//! The options that change the IR.

#[derive(Clone, Debug)]
pub struct Options {
    /// The IR will be optimised, so it pays to say more about it.
    pub optimize: bool,
    /// Procedures of other files may be inlined.
    pub lto: bool,
    /// Variables and their types are described for a debugger.
    pub debug: bool,
    /// Temporaries and copies are reported, and the passes get the names of variables.
    pub remarks: bool,
    /// `-Warray-temporaries`
    pub warns_of_temporaries: bool,
    /// What `FORT_CONVERT` defaults to in a main program, as that variable spells it.
    pub convert: Option<String>,
    /// A statement or an intrinsic subroutine gives a new length even to a string of deferred length that is allocated.
    pub reallocates_strings: bool,
    /// External names end in an underscore.
    pub underscoring: bool,
    /// One that has an underscore in it ends in two.
    pub second_underscore: bool,
    /// The set of [`habit`](crate::habit)s of a main program.
    pub io_habits: i32,
    pub longest_subrecord: Option<i32>,
    /// Assignment allocates an allocatable array.
    pub realloc_lhs: bool,
    /// A main program runs on as many images as a launcher starts.
    pub many_images: bool,
    /// Integer arithmetic wraps.
    pub wrapv: bool,
    /// A sum that is taken in another order overflows only if it would in array element order.
    pub guards_reordered_sums: bool,
    /// Pointers to different types do not overlap.
    pub strict_aliasing: bool,
    /// Local variables and temporaries of constant size go on the stack, however large.
    pub stack_arrays: bool,
    /// A procedure works on a contiguous copy of an assumed-shape argument that has gaps.
    pub repacking: Option<Repacking>,
    /// Local variables that are too large for the stack always come from the heap, never from static storage.
    pub recursive: bool,
    /// Procedures may run on several threads at once, and wait for each other.
    pub openmp: bool,
    /// The target's libomp has the entry points that GCC calls.
    pub has_gnu_openmp: bool,
    pub offloading: Option<Offloading>,
    pub checks: Checks,
    /// The set of [`exception`](crate::exception)s that halt a main program from its start.
    pub halting: i32,
    /// The set that STOP names if they are signaling, unless it is the usual one.
    pub exception_summary: Option<i32>,
    /// A main program lists the active procedures when it fails.
    pub backtrace: bool,
    pub fill: Fill,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            optimize: false,
            lto: false,
            debug: false,
            remarks: false,
            warns_of_temporaries: false,
            convert: None,
            reallocates_strings: false,
            underscoring: true,
            second_underscore: false,
            io_habits: 0,
            longest_subrecord: None,
            realloc_lhs: true,
            many_images: false,
            wrapv: false,
            guards_reordered_sums: true,
            strict_aliasing: true,
            stack_arrays: false,
            repacking: None,
            recursive: false,
            openmp: false,
            has_gnu_openmp: true,
            offloading: None,
            checks: Checks::default(),
            halting: 0,
            exception_summary: None,
            backtrace: true,
            fill: Fill::default(),
        }
    }
}

/// Target regions become kernels too, and the directives for data take effect.
#[derive(Clone, Debug)]
pub struct Offloading {
    /// A device may call any pure procedure, as DO CONCURRENT does.
    pub has_pure_procedures: bool,
    /// `-fopenmp-force-usm`
    pub has_unified_memory: bool,
}

/// The gaps for which an argument is copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repacking {
    InFirstDimension,
    Anywhere,
}

/// What is checked at run time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checks {
    /// Subscripts, substrings and shapes.
    pub bounds: bool,
    /// References to what is absent, unallocated or disassociated.
    pub pointer: bool,
    /// References through pointers to what has been deallocated.
    pub memory: bool,
    /// Steps of zero, and changes to a DO variable.
    pub do_loops: bool,
    /// Calls of a procedure that is active, and is not declared RECURSIVE.
    pub recursion: bool,
    /// Integer overflow and division by zero.
    pub overflow: bool,
    /// Uses of values that nothing has defined.
    pub undefined: bool,
    /// References through pointers to variables whose scope has ended. It comes with `memory`.
    pub dangling: bool,
    /// References to procedures that do not fit their definitions.
    pub calls: bool,
    /// What ALLOCATE has given, and nothing points to in the end.
    pub leaks: bool,
}

/// What local variables start as, if the program does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fill {
    pub integer: Option<i64>,
    pub real: Option<RealFill>,
    pub logical: Option<bool>,
    pub character: Option<u8>,
    /// The others apply to components too.
    pub components: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum RealFill {
    Zero,
    Infinity,
    NegativeInfinity,
    QuietNan,
    SignalingNan,
}
