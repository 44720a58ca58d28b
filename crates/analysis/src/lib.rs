//! What statements and procedures read, write, call and let escape. Whatever cannot be seen may do anything.
//!
//! `events` is the one traversal, and names every kind of statement and expression. Lints read its events, and
//! lowering asks the summaries what the optimiser may assume.

mod events;
mod needs;
mod summary;
mod uses;

pub use events::{Event, Region, walk, walk_expression};
pub use needs::{Need, Needs, Parts, needs};
pub use summary::{Effects, Summaries, Summary};
pub use uses::{Use, uses};

use tree::{Call, Expr, Program, Stmt, SymbolId};

/// What the statements of a block name, in order and with repeats.
#[derive(Default)]
pub struct Accesses<'t> {
    /// Variables and procedures.
    pub mentioned: Vec<SymbolId>,
    /// As in [`Event::Write`].
    pub definitions: Vec<(SymbolId, Option<&'t Expr>)>,
    pub calls: Vec<&'t Call>,
}

pub fn accesses<'t>(program: &Program, block: &'t [Stmt]) -> Accesses<'t> {
    let mut accesses = Accesses::default();
    walk(program, block, &mut |event| match event {
        Event::Read(symbol, _) | Event::Mention(symbol) => accesses.mentioned.push(symbol),
        Event::Write(symbol, variable) => {
            accesses.mentioned.push(symbol);
            accesses.definitions.push((symbol, variable));
        }
        Event::Call(call, _) => accesses.calls.push(call),
        Event::Designator(_)
        | Event::Directive(_)
        | Event::Intrinsic(_)
        | Event::Pointer
        | Event::Lifetime(_)
        | Event::Declare(_)
        | Event::Transfer(_)
        | Event::DefinedIo
        | Event::Synchronize
        | Event::Enter(_)
        | Event::Leave
        | Event::Branch => {}
    });
    accesses
}

/// Whether evaluating an expression needs the value of a variable, and not only its properties.
pub fn reads_value(program: &Program, expr: &Expr, variable: SymbolId) -> bool {
    let mut is_read = false;
    events::walk_expression(program, expr, &mut |event| {
        is_read |= matches!(event, Event::Read(id, _) if id == variable)
    });
    is_read
}
