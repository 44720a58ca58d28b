//! The state that analysis carries.
