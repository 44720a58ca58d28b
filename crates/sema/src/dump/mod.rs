//! Text forms of the checked program.
