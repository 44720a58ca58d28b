//! Entry points behind the input/output statements.
//!
//! A statement is one call that begins it, a call for each specifier, a call for each list item, and [`END`]. A
//! condition that the statement does not handle terminates the program at once. After one that it handles, further
//! items are ignored.
//!
//! A `place` is a C string `FILE:LINE`. A `type_code` is a [`TypeCode`](crate::type_code::TypeCode).

pub const INPUT_UNIT: i32 = 5;
pub const OUTPUT_UNIT: i32 = 6;
pub const ERROR_UNIT: i32 = 0;

pub const IOSTAT_END: i32 = -1;
pub const IOSTAT_EOR: i32 = -2;
pub const IOSTAT_INQUIRE_INTERNAL_UNIT: i32 = 5018;

/// The `flags` of a statement are its [`Action`] and any of these bits.
pub mod flags {
    pub const ACTION: i32 = 0xf;
    pub const HAS_ERR: i32 = 1 << 4;
    pub const HAS_END: i32 = 1 << 5;
    pub const HAS_EOR: i32 = 1 << 6;
    /// List-directed or namelist formatting. With neither this nor a format, a transfer is unformatted.
    pub const LIST_DIRECTED: i32 = 1 << 7;
    /// The `unit` argument means nothing: OPEN with NEWUNIT=, INQUIRE by file or by output list.
    pub const NO_UNIT: i32 = 1 << 8;
    /// Default integers have kind 8, which defined input/output procedures need to know.
    pub const DEFAULT_INTEGER_8: i32 = 1 << 9;
}

/// How the options of a main program change input and output.
pub mod habit {
    /// A real that is written as zero has no minus sign.
    pub const UNSIGNED_ZERO: i32 = 1;
    /// The markers of unformatted records have eight bytes.
    pub const LONG_MARKERS: i32 = 1 << 1;
    /// A WRITE after an end of file needs no BACKSPACE, and `F4` is `F4.0`.
    pub const LEGACY: i32 = 1 << 2;
}

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $keyword:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            /// In the order of their numbers.
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            pub const fn keyword(self) -> &'static str {
                match self {
                    $($name::$variant => $keyword,)*
                }
            }
        }
    };
}

keywords! {
    /// Which statement it is.
    Action {
        Read "READ",
        Write "WRITE",
        Open "OPEN",
        Close "CLOSE",
        Inquire "INQUIRE",
        Backspace "BACKSPACE",
        Endfile "ENDFILE",
        Rewind "REWIND",
        Flush "FLUSH",
        Wait "WAIT",
    }
}

keywords! {
    /// The specifiers that have a value or a variable, apart from the unit, the format and the namelist group.
    Specifier {
        Access "ACCESS",
        Action "ACTION",
        Advance "ADVANCE",
        Asynchronous "ASYNCHRONOUS",
        Blank "BLANK",
        CarriageControl "CARRIAGECONTROL",
        Convert "CONVERT",
        Decimal "DECIMAL",
        Delim "DELIM",
        Direct "DIRECT",
        Encoding "ENCODING",
        Exist "EXIST",
        File "FILE",
        Form "FORM",
        Formatted "FORMATTED",
        Id "ID",
        IoLength "IOLENGTH",
        IoMsg "IOMSG",
        IoStat "IOSTAT",
        LeadingZero "LEADING_ZERO",
        Name "NAME",
        Named "NAMED",
        NewUnit "NEWUNIT",
        NextRec "NEXTREC",
        Number "NUMBER",
        Opened "OPENED",
        Pad "PAD",
        Pending "PENDING",
        Pos "POS",
        Position "POSITION",
        Read "READ",
        ReadWrite "READWRITE",
        Rec "REC",
        Recl "RECL",
        Round "ROUND",
        Sequential "SEQUENTIAL",
        Sign "SIGN",
        Size "SIZE",
        Status "STATUS",
        Stream "STREAM",
        Unformatted "UNFORMATTED",
        Write "WRITE",
        ReadOnly "READONLY",
        Share "SHARE",
    }
}

impl Specifier {
    /// The values that a statement may give to this specifier. Empty if they are not a fixed set of words.
    pub const fn values(self, action: Action) -> &'static [&'static str] {
        match self {
            Specifier::Access => &["SEQUENTIAL", "DIRECT", "STREAM", "APPEND"],
            Specifier::Action => &["READ", "WRITE", "READWRITE"],
            Specifier::Advance | Specifier::Asynchronous | Specifier::Pad => &["YES", "NO"],
            Specifier::Blank => &["NULL", "ZERO"],
            Specifier::CarriageControl => &["LIST", "FORTRAN", "NONE"],
            Specifier::ReadOnly => &["YES"],
            Specifier::Share => &["DENYNONE", "DENYRW"],
            Specifier::Convert => &["NATIVE", "LITTLE_ENDIAN", "BIG_ENDIAN", "SWAP", "UNKNOWN"],
            Specifier::Decimal => &["POINT", "COMMA"],
            Specifier::Delim => &["NONE", "APOSTROPHE", "QUOTE"],
            Specifier::Encoding => &["DEFAULT", "UTF-8"],
            Specifier::Form => &["FORMATTED", "UNFORMATTED", "BINARY"],
            Specifier::LeadingZero => &["PRINT", "SUPPRESS", "PROCESSOR_DEFINED"],
            Specifier::Position => &["ASIS", "REWIND", "APPEND"],
            Specifier::Round => &["UP", "DOWN", "ZERO", "NEAREST", "COMPATIBLE", "PROCESSOR_DEFINED"],
            Specifier::Sign => &["PLUS", "SUPPRESS", "PROCESSOR_DEFINED"],
            Specifier::Status if matches!(action, Action::Close) => &["KEEP", "DELETE"],
            Specifier::Status => &["OLD", "NEW", "SCRATCH", "REPLACE", "UNKNOWN"],
            _ => &[],
        }
    }
}

crate::functions! {
    /// Begins a statement on an external unit, or with no unit. `format` is null if there is no explicit format.
    BEGIN = rflang2_io_begin(flags: I32, unit: I64, format: Ptr, format_length: I64, place: Ptr) -> Ptr;
    /// Begins a READ or WRITE on a scalar default character variable.
    BEGIN_INTERNAL = rflang2_io_begin_internal(
        flags: I32, text: Ptr, length: I64, format: Ptr, format_length: I64, place: Ptr
    ) -> Ptr;
    /// Begins a READ or WRITE on a character variable of any kind and rank.
    BEGIN_INTERNAL_DESCRIBED = rflang2_io_begin_internal_described(
        flags: I32, descriptor: Ptr, format: Ptr, format_length: I64, place: Ptr
    ) -> Ptr;
    /// Ends the statement, defines the variables of its specifiers, and gives the value for IOSTAT=.
    END = rflang2_io_end(statement: Ptr) -> I32;

    SPECIFY_TEXT = rflang2_io_specify_text(statement: Ptr, specifier: I32, text: Ptr, length: I64);
    SPECIFY_INTEGER = rflang2_io_specify_integer(statement: Ptr, specifier: I32, value: I64);
    /// Names an integer, logical or default character variable that [`END`] defines.
    SPECIFY_VARIABLE = rflang2_io_specify_variable(statement: Ptr, specifier: I32, variable: Ptr, bytes: I64);
    /// Names a [`ReceivedText`](crate::descriptor::ReceivedText) for the record of an internal file, and one for IOMSG=.
    /// Each that is not null takes the place of the variable.
    SPECIFY_RECEIVERS = rflang2_io_specify_receivers(statement: Ptr, record: Ptr, message: Ptr);

    /// 1 once a condition has occurred.
    HAS_FAILED = rflang2_io_has_failed(statement: Ptr) -> I32;
    /// Reads or writes one scalar of intrinsic type.
    TRANSFER = rflang2_io_transfer(statement: Ptr, item: Ptr, type_code: I32, bytes: I64);
    /// Reads or writes `count` elements of intrinsic type that follow each other in memory.
    TRANSFER_BLOCK = rflang2_io_transfer_block(statement: Ptr, first: Ptr, type_code: I32, bytes: I64, count: I64);
    /// Reads or writes the elements of intrinsic type that a descriptor describes.
    TRANSFER_DESCRIBED = rflang2_io_transfer_described(statement: Ptr, descriptor: Ptr);
    /// Writes an integer of kind 8 or less. Passing a value keeps the variable's address from escaping.
    OUTPUT_INTEGER = rflang2_io_output_integer(statement: Ptr, value: I64, kind: I32);
    OUTPUT_REAL4 = rflang2_io_output_real4(statement: Ptr, value: F32);
    OUTPUT_REAL8 = rflang2_io_output_real8(statement: Ptr, value: F64);
    /// Writes a scalar of default character type.
    OUTPUT_TEXT = rflang2_io_output_text(statement: Ptr, text: Ptr, length: I64);
    /// 1 unless the statement has an explicit format whose next data edit descriptor is not DT.
    WANTS_DEFINED = rflang2_io_wants_defined(statement: Ptr) -> I32;
    /// Calls a defined input/output procedure with `argument` as its first argument.
    TRANSFER_DEFINED = rflang2_io_transfer_defined(statement: Ptr, procedure: Ptr, argument: Ptr);

    /// Adds an object to the statement's namelist group, or at a greater `depth` a component of the latest entry one
    /// level up, described as it lies in that entry's first element. The descriptor is copied; `name` is a C string.
    /// `is_parent` marks a parent component.
    NAMELIST_ENTRY = rflang2_io_namelist_entry(statement: Ptr, name: Ptr, depth: I32, is_parent: I32, descriptor: Ptr);
    /// Gives the latest entry a defined input/output procedure. Its first argument is an element's address, or if
    /// `type_info` is not null, a descriptor of the element with that dynamic type and those length parameters.
    NAMELIST_DEFINED = rflang2_io_namelist_defined(statement: Ptr, procedure: Ptr, type_info: Ptr, parameters: Ptr);
    /// Reads or writes the group, whose name is a C string.
    TRANSFER_NAMELIST = rflang2_io_transfer_namelist(statement: Ptr, group: Ptr);

    /// Gives the statement a format with expressions between `<` and `>`, and their present values, as `I64`s.
    REPLACE_FORMAT = rflang2_io_replace_format(statement: Ptr, format: Ptr, length: I64, values: Ptr, count: I64);
    /// Called by `main` with a set of [`habit`]s. `longest_subrecord` is 0 for the usual length.
    SET_HABITS = rflang2_io_set_habits(habits: I32, longest_subrecord: I32);
    /// The GNU procedure FLUSH with no unit.
    FLUSH_ALL = rflang2_io_flush_all();
    FLUSH_UNIT = rflang2_io_flush_unit(unit: I64);
    /// 0, or -1 on failure.
    FSEEK = rflang2_io_fseek(unit: I64, offset: I64, whence: I32) -> I32;
    /// The offset in bytes, or -1.
    FTELL = rflang2_io_ftell(unit: I64) -> I64;
    /// The file descriptor, or -1.
    FNUM = rflang2_io_fnum(unit: I64) -> I32;
    /// Reads one byte into `text`, padding it with blanks. 0, -1 at the end of the file, or a positive error code.
    FGETC = rflang2_io_fgetc(unit: I64, text: Ptr, length: I64) -> I32;
    /// Writes the first byte of `text`. 0, or a positive error code.
    FPUTC = rflang2_io_fputc(unit: I64, text: Ptr, length: I64) -> I32;
}
