//! Entry points behind the intrinsic procedures.
