//! Procedure references: argument association and generic resolution.
