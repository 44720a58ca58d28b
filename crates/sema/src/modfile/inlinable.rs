//! Finds the procedures of a module that are short enough to be inlined into its users.
//!
//! The choice and the checksum come of the source alone. So every build of a module agrees on them, whatever its options.

use syntax::ast;

use super::header::checksum;

/// Each statement that `unparse` writes takes a line, as does the end of each construct.
const MOST_LINES: usize = 30;

#[derive(Clone, Debug)]
pub struct Inlinable {
    pub procedures: Vec<String>,
    /// It changes if the meaning of one of them may have.
    pub sum: u64,
}

/// The sum does not yet cover the modules that it uses.
pub(super) fn survey(module: &ast::Module) -> Option<Inlinable> {
    let mut procedures = Vec::new();
    let mut text = Vec::new();
    for subprogram in &module.body.subprograms {
        // Any of them may hide an intrinsic from the others.
        text.extend(subprogram.heading.name.as_str().bytes().chain([b'\n']));
        let body = &subprogram.body;
        if !body.subprograms.is_empty() || body.specification.len() + body.execution.len() > MOST_LINES {
            continue;
        }
        let own = syntax::unparse_unit(&ast::ProgramUnit::Subprogram(subprogram.clone()));
        if own.iter().filter(|&&byte| byte == b'\n').count() <= MOST_LINES {
            procedures.push(subprogram.heading.name.to_string());
            text.extend(own);
        }
    }
    if procedures.is_empty() {
        return None;
    }
    let body = ast::Body { specification: module.body.specification.clone(), ..ast::Body::default() };
    text.extend(syntax::unparse_unit(&ast::ProgramUnit::Module(ast::Module {
        name: module.name.clone(),
        span: module.span,
        body,
    })));
    Some(Inlinable { procedures, sum: checksum(&text) })
}
