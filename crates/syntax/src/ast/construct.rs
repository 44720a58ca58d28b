//! Executable constructs. The parser has checked that the names on their later statements match.

use super::{Argument, ArraySpec, BinaryOp, Block, Expr, Label, LoopBounds, Marker, Name, SpecificationPart, TypeSpec};

/// A statement that starts one part of a construct, such as ELSE IF or CASE, and the block that follows it.
#[derive(Clone, Debug)]
pub struct Branch<T> {
    pub statement: Marker,
    pub guard: T,
    pub block: Block,
}

#[derive(Clone, Debug)]
pub struct If {
    pub name: Option<Name>,
    /// IF and each ELSE IF. The label of the first is on the enclosing `Stmt`, not here.
    pub branches: Vec<Branch<Expr>>,
    pub otherwise: Option<Branch<()>>,
    pub end: Marker,
}

/// Any DO loop.
///
/// A terminal statement other than END DO (even CONTINUE) is the last statement of the body of the innermost loop
/// that it ends, and keeps its label there. Every loop that it ends has `end: None`.
#[derive(Clone, Debug)]
pub struct Do {
    pub name: Option<Name>,
    /// The 10 of `do 10 i = 1, n`.
    pub terminal_label: Option<Label>,
    pub control: LoopControl,
    pub body: Block,
    /// The END DO statement. A branch to its label starts the next iteration.
    pub end: Option<Marker>,
}

#[derive(Clone, Debug)]
pub enum LoopControl {
    Forever,
    Counted(Box<LoopBounds>),
    While(Expr),
    Concurrent(Box<ConcurrentHeader>, Vec<Locality>),
}

/// `([type-spec ::] i = 1:n, ... [, mask])`
#[derive(Clone, Debug)]
pub struct ConcurrentHeader {
    pub type_spec: Option<TypeSpec>,
    pub controls: Vec<LoopBounds>,
    pub mask: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Locality {
    Local(Vec<Name>),
    LocalInit(Vec<Name>),
    Shared(Vec<Name>),
    Reduce(ReduceOperation, Vec<Name>),
    DefaultNone,
}

#[derive(Clone, Debug)]
pub enum ReduceOperation {
    /// `Add`, `Multiply`, `And`, `Or`, `Eqv` or `Neqv`.
    Operator(BinaryOp),
    /// `max`, `min`, `iand`, `ior` or `ieor`.
    Function(Name),
}

#[derive(Clone, Debug)]
pub struct SelectCase {
    pub name: Option<Name>,
    pub value: Expr,
    /// A guard of `None` is CASE DEFAULT.
    pub cases: Vec<Branch<Option<Vec<CaseValue>>>>,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub enum CaseValue {
    Single(Expr),
    /// At least one bound is present.
    Range(Option<Expr>, Option<Expr>),
}

#[derive(Clone, Debug)]
pub struct SelectType {
    pub name: Option<Name>,
    pub associate_name: Option<Name>,
    pub selector: Expr,
    pub cases: Vec<Branch<TypeGuard>>,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub enum TypeGuard {
    TypeIs(TypeSpec),
    /// The type is a `TypeSpecKind::Derived`.
    ClassIs(TypeSpec),
    Default,
}

#[derive(Clone, Debug)]
pub struct SelectRank {
    pub name: Option<Name>,
    pub associate_name: Option<Name>,
    pub selector: Expr,
    pub cases: Vec<Branch<RankGuard>>,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub enum RankGuard {
    Rank(Expr),
    /// `rank (*)`
    AssumedSize,
    Default,
}

#[derive(Clone, Debug)]
pub struct Associate {
    pub name: Option<Name>,
    pub associations: Vec<(Name, Expr)>,
    pub body: Block,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub struct BlockConstruct {
    pub name: Option<Name>,
    pub specification: SpecificationPart,
    pub body: Block,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub struct Critical {
    pub name: Option<Name>,
    pub specifiers: Vec<Argument>,
    pub body: Block,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub struct ChangeTeam {
    pub name: Option<Name>,
    pub team: Expr,
    /// `name[coshape] => selector`
    pub associations: Vec<(Name, ArraySpec, Expr)>,
    pub specifiers: Vec<Argument>,
    pub body: Block,
    pub end_specifiers: Vec<Argument>,
    pub end: Marker,
}

/// The blocks hold only `Assignment`, `WhereStatement` and `Where`.
#[derive(Clone, Debug)]
pub struct Where {
    pub name: Option<Name>,
    /// WHERE and each masked ELSEWHERE. The label of the first is on the enclosing `Stmt`, not here.
    pub branches: Vec<Branch<Expr>>,
    pub otherwise: Option<Branch<()>>,
    pub end: Marker,
}

/// The body holds only assignments, pointer assignments, and WHERE and FORALL statements and constructs.
#[derive(Clone, Debug)]
pub struct Forall {
    pub name: Option<Name>,
    pub header: ConcurrentHeader,
    pub body: Block,
    pub end: Marker,
}
