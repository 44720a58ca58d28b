//! The Fortran interface of libomp.

/// The text of `omp_lib.h`, which reads the same in both source forms.
pub const HEADER: &str = include_str!("../include/omp_lib.h");

/// Whether `omp_lib.h` declares a procedure of this name.
pub fn is_routine(name: &str) -> bool {
    let declares = |line: &str| {
        let mut words = line.trim_start().split([' ', '(']);
        matches!(words.next(), Some("function" | "subroutine")) && words.next() == Some(name)
    };
    name.starts_with("omp_") && HEADER.lines().any(declares)
}
