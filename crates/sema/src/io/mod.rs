//! Input/output statements.

/// The text of each FORMAT statement of a subprogram.
pub(crate) type Formats = rustc_hash::FxHashMap<crate::tree::Label, std::rc::Rc<[u8]>>;
