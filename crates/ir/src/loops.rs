//! Counted loops, and what is known or wished of them.

use crate::{Block, Value};

/// Runs `body` with the `I64` `index` going from 0 to `count - 1`; not at all if `count` is not positive.
/// Branches may leave the body, but not enter it.
#[derive(Clone, Debug)]
pub struct Loop {
    pub count: Value,
    pub index: Value,
    pub body: Block,
    pub traits: LoopTraits,
}

impl Loop {
    pub fn new(count: Value, index: Value, body: Block) -> Loop {
        Loop { count, index, body, traits: LoopTraits::NONE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopTraits {
    /// No iteration depends on another through memory other than slots.
    pub independent: bool,
    /// Nor through slots, apart from those that will be registers.
    pub parallel: bool,
    /// The body is one loop, whose count is not negative and which goes on where it left off: the iteration with the
    /// indexes `i` inside and `j` here does what that with `i + j * (the inner count)` and 0 would.
    pub contiguous: bool,
    /// The program promises that a dependence which cannot be proved does not hinder vectorising.
    pub ivdep: bool,
    /// A pass has given it its shape, which no other should undo.
    pub settled: bool,
    /// None leaves the choice to the cost model.
    pub vectorize: Option<bool>,
    pub unroll: Option<Unroll>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    /// Entirely if the count is known, and otherwise by a factor of the optimiser's choosing.
    Freely,
    /// By one is not at all.
    By(u32),
}

impl LoopTraits {
    pub const NONE: LoopTraits = LoopTraits {
        independent: false,
        parallel: false,
        contiguous: false,
        ivdep: false,
        settled: false,
        vectorize: None,
        unroll: None,
    };

    /// The promises, by their names in the text.
    pub(crate) fn flags(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("independent", &mut self.independent),
            ("parallel", &mut self.parallel),
            ("contiguous", &mut self.contiguous),
            ("ivdep", &mut self.ivdep),
            ("settled", &mut self.settled),
        ]
    }

    /// Whether the program or a pass has said how the loop is to run.
    pub fn is_directed(&self) -> bool {
        self.settled || self.ivdep || self.vectorize.is_some() || self.unroll.is_some()
    }
}
