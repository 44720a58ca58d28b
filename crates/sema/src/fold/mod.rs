//! Evaluation of constant expressions, in the arithmetic of the target.
