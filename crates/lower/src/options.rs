//! The options that change the IR.

#[derive(Clone, Debug)]
pub struct Options {
    /// The IR will be optimised, so it pays to say more about it.
    pub optimize: bool,
    /// What `FORT_CONVERT` defaults to in a main program, as that variable spells it.
    pub convert: Option<String>,
    /// External names end in an underscore.
    pub underscoring: bool,
    /// Assignment allocates an allocatable array.
    pub realloc_lhs: bool,
    /// Integer arithmetic wraps.
    pub wrapv: bool,
    /// Local variables and temporaries of constant size go on the stack, however large.
    pub stack_arrays: bool,
    /// Any procedure may be active twice at once, so no local variable is made static to spare the stack.
    pub recursive: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            optimize: false,
            convert: None,
            underscoring: true,
            realloc_lhs: true,
            wrapv: false,
            stack_arrays: false,
            recursive: false,
        }
    }
}
