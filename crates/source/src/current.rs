//! The piece of source that this thread is working on, for the report of an internal error.

use std::cell::Cell;

use crate::Span;

thread_local! {
    static CURRENT: Cell<Span> = const { Cell::new(Span::NONE) };
}

pub fn set_current(span: Span) {
    CURRENT.set(span);
}

pub fn current() -> Span {
    CURRENT.get()
}
