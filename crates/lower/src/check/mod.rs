//! The run-time checks of `-fcheck`, and the values of `-finit-*`. Each method does nothing unless its option is on.

mod arithmetic;
mod bounds;
mod fill;
mod reference;

use ir::Value;
use tree::{Base, Designator, Part};

use crate::Lower;

/// The part of a designator that comes before the one being checked.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'d> {
    pub designator: &'d Designator,
    pub parts: usize,
}

impl<'d> Subject<'d> {
    pub fn whole(designator: &'d Designator) -> Subject<'d> {
        Subject { designator, parts: designator.parts.len() }
    }
}

impl Lower<'_> {
    /// Error termination if `is_wrong`. Each `{}` of the message stands for one of the integers that `describe` gives.
    fn trap_if(&mut self, is_wrong: Value, describe: impl FnOnce(&mut Self) -> (String, Vec<Value>)) {
        self.if_then(is_wrong, |lower| {
            let (message, values) = describe(lower);
            let mut args = vec![lower.source_place(), lower.c_string(&message)];
            args.extend(values);
            args.resize(abi::check::FAILED.parameters.len(), lower.b.i64(0));
            lower.runtime(&abi::check::FAILED, &args);
        });
    }

    /// The names in a designator, quoted, without the parent components that the source need not have.
    pub fn quoted(&self, subject: Subject) -> String {
        let program = self.program;
        let Base::Symbol(base) = subject.designator.base else { return "a constant".to_owned() };
        let (mut text, mut outer) = (program[base].name.to_string(), base);
        for part in &subject.designator.parts[..subject.parts] {
            let &Part::Component(component) = part else { continue };
            let ty = program[outer].as_object().and_then(|object| object.ty.base.derived()).map(|id| &program[id]);
            if !ty.is_some_and(|ty| ty.parent.is_some() && ty.components.first() == Some(&component)) {
                text = format!("{text}%{}", program[component].name);
            }
            outer = component;
        }
        format!("'{text}'")
    }
}
