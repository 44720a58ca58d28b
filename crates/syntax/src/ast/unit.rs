//! Program units and subprograms.

use rustc_hash::FxHashSet;
use source::Span;

use super::{Block, Declaration, Expr, Ident, Marker, Name, Stmt, TypeSpec};

/// One source file.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub units: Vec<ProgramUnit>,
    /// Every name that occurs in them, and perhaps more.
    pub names: FxHashSet<Ident>,
}

#[derive(Clone, Debug)]
pub enum ProgramUnit {
    Main(MainProgram),
    Subprogram(Subprogram),
    Module(Module),
    Submodule(Submodule),
    BlockData(BlockData),
}

/// Everything between the first statement of a unit and its END. The parts that a unit cannot have are empty.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub specification: SpecificationPart,
    pub execution: Block,
    pub contains: Option<Marker>,
    pub subprograms: Vec<Subprogram>,
    pub end: Marker,
}

/// In source order. The parser has checked that USE, IMPORT and IMPLICIT come in that order, before the rest.
///
/// `f(x) = ...` is a [`Declaration::StatementFunction`] only where a later declaration proves it. Otherwise it opens
/// the execution part as an assignment: see [`super::Assignment::as_statement_function`].
pub type SpecificationPart = Vec<Stmt<Declaration>>;

#[derive(Clone, Debug)]
pub struct MainProgram {
    /// `None` without a PROGRAM statement.
    pub name: Option<Name>,
    /// The first statement.
    pub span: Span,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Module {
    pub name: Name,
    pub span: Span,
    pub body: Body,
}

/// `submodule (ancestor:parent) name`
#[derive(Clone, Debug)]
pub struct Submodule {
    pub ancestor: Name,
    pub parent: Option<Name>,
    pub name: Name,
    pub span: Span,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct BlockData {
    pub name: Option<Name>,
    pub span: Span,
    pub body: Body,
}

/// An external, module or internal subprogram, or an interface body.
#[derive(Clone, Debug)]
pub struct Subprogram {
    pub kind: SubprogramKind,
    pub prefixes: Vec<(Prefix, Span)>,
    /// The type written before FUNCTION.
    pub result_type: Option<TypeSpec>,
    pub heading: Heading,
    /// The first statement.
    pub span: Span,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubprogramKind {
    Function,
    Subroutine,
    /// `module procedure name`, whose characteristics are those of its interface.
    SeparateModuleProcedure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Elemental,
    Impure,
    Module,
    NonRecursive,
    Pure,
    Recursive,
    Simple,
}

/// What FUNCTION, SUBROUTINE and ENTRY statements have in common.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: Name,
    pub dummies: Vec<Dummy>,
    pub result: Option<Name>,
    pub bind: Option<Bind>,
}

#[derive(Clone, Debug)]
pub enum Dummy {
    Name(Name),
    /// `*`
    AlternateReturn(Span),
}

/// `bind(c [, name=...])`
#[derive(Clone, Debug)]
pub struct Bind {
    pub name: Option<Box<Expr>>,
    /// CDEFINED: a variable has its storage and its initial value from elsewhere.
    pub is_defined_in_c: bool,
    pub span: Span,
}
