//! The strategies that the options choose. Nothing else in the crate asks whether the IR will be optimised.

use crate::options::Options;

pub(crate) struct Choices {
    // What the optimiser is told.
    /// Accesses to different variables, and to descriptors, are in different alias sets.
    pub alias_sets: bool,
    /// So are accesses through pointers to different types, and to the data of different allocatables.
    pub strict_alias_sets: bool,
    /// Loops over the elements of an array assignment are marked as having independent iterations.
    pub marks_independent_loops: bool,
    /// So are SIMD loops, whose private numbers are moved into slots.
    pub marks_simd_loops: bool,
    /// The functions of OpenMP constructs say whether they are to be inlined.
    pub directs_inlining_of_regions: bool,
    /// Directives about loops and inlining are passed on.
    pub follows_advice: bool,
    /// A VOLATILE variable that is more than one number is shown to an opaque function at each reference.
    pub exposes_volatile: bool,

    // Loops.
    /// Arrays of numbers are copied by loops, which keep what is known of aliasing, rather than by block moves.
    pub copies_numbers_by_loops: bool,
    /// A loop over CSHIFT or EOSHIFT runs in segments, in each of which the shifted array is a plain section.
    pub segments_shifted_loops: bool,
    /// Long reductions first try a version that takes the elements in any order.
    pub reorders_reductions: bool,
    /// MATMUL has a version for extents of three, which can be unrolled.
    pub unrolls_spatial_products: bool,

    // Temporaries.
    /// A temporary whose size is not constant is on the stack if it turns out to be small.
    pub small_temporaries_on_stack: bool,
    /// A small section that is not contiguous is copied for a call by a loop, to the stack.
    pub packs_small_arrays_in_line: bool,
    /// A function writes an array or a structure straight into the variable that it is assigned to.
    pub results_in_place: bool,
    /// `a = [a, x]` and `s = s // t` grow their variable where it is.
    pub appends_in_place: bool,
    /// An assignment that reads its variable a constant distance away keeps only the slices that it still needs.
    pub shifts_in_place: bool,

    // The rest.
    /// A number that may not be needed is read all the same, to save a branch.
    pub reads_ahead: bool,
    /// A long function loads real constants from globals, since LLVM searches its pool from the start for each one.
    pub long_functions_load_reals: bool,
}

impl Choices {
    pub fn new(options: &Options) -> Choices {
        let Options { optimize, checks, .. } = *options;
        Choices {
            alias_sets: optimize,
            strict_alias_sets: optimize && options.strict_aliasing,
            marks_independent_loops: optimize && !checks.undefined,
            marks_simd_loops: optimize,
            directs_inlining_of_regions: optimize,
            follows_advice: optimize,
            exposes_volatile: optimize,
            copies_numbers_by_loops: optimize,
            segments_shifted_loops: optimize,
            reorders_reductions: optimize,
            unrolls_spatial_products: optimize,
            small_temporaries_on_stack: optimize,
            packs_small_arrays_in_line: optimize && !checks.undefined,
            // These would skip the checks.
            results_in_place: optimize && !checks.bounds,
            appends_in_place: optimize && !(checks.pointer || checks.memory || checks.bounds || checks.undefined),
            shifts_in_place: optimize && !checks.undefined,
            reads_ahead: !checks.undefined,
            long_functions_load_reals: !optimize,
        }
    }
}
