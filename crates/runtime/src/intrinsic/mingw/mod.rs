//! The mathematics that MinGW's libraries get wrong. `codegen` calls these functions in their place.

mod complex;
mod environment;
mod quadruple;
mod real;
