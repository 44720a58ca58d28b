//! The statements that are too small for a file of their own.

use abi::program::{PAUSE, STOP, STOP_TEXT};
use tree::{Bounds, Expr, Type};

use super::Statements;

impl Statements<'_> {
    pub fn stop(&mut self, is_error: bool, code: Option<&Expr>, quiet: Option<&Expr>) {
        let place = if is_error { self.source_place() } else { self.b.null() };
        let is_error = self.b.bool(is_error);
        let loud = self.b.bool(false);
        let zero = self.b.i32(0);
        let quiet = quiet.map_or(loud, |quiet| self.number(quiet));
        match code {
            Some(text) if text.ty.is_character() => {
                let text = self.place(text);
                self.runtime(&STOP_TEXT, &[is_error, text.address, text.length(), quiet, place]);
            }
            _ => {
                let has_code = self.b.bool(code.is_some());
                let code = code.map_or(zero, |code| self.number(code));
                self.runtime(&STOP, &[is_error, has_code, code, quiet, place]);
            }
        }
    }

    pub fn pause(&mut self, code: Option<&Expr>) {
        let args = match code {
            Some(text) if text.ty.is_character() => {
                let text = self.place(text);
                [text.address, text.length()]
            }
            _ => {
                let text = code.and_then(Expr::as_i64).map(|number| number.to_string()).unwrap_or_default();
                [self.c_string(&text), self.b.i64(text.len() as i64)]
            }
        };
        self.runtime(&PAUSE, &args);
    }

    pub fn nullify_statement(&mut self, pointer: &Expr) {
        if pointer.ty == Type::Procedure {
            let pointer = self.procedure_pointer(pointer).expect("a pointer");
            let null = self.b.null();
            return self.b.store(pointer, null);
        }
        let handle = self.handle(pointer).expect("a pointer");
        self.nullify(&handle);
    }

    pub(super) fn pointer_assignment(&mut self, pointer: &Expr, bounds: &[Bounds], target: &Expr) {
        if pointer.ty == Type::Procedure {
            let holder = pointer.as_designator().and_then(tree::Designator::whole_symbol).expect("a pointer");
            let target = self.procedure_address_for(holder, target);
            let pointer = self.procedure_pointer(pointer).expect("a procedure pointer");
            return self.b.store(pointer, target);
        }
        let handle = self.handle(pointer).expect("a pointer");
        self.point_at(&handle, bounds, target);
    }
}
