//! Program units and their specification parts.
