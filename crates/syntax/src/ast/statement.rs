//! Statements of the execution part.

use super::declaration::plain_names;
use super::{
    Argument, Associate, BlockConstruct, ChangeTeam, ConcurrentHeader, Critical, DataSet, Directive, Do, Expr,
    ExprKind, Forall, Format, Heading, If, Io, Label, Name, NamelistGroup, Part, Reference, SelectCase, SelectRank,
    SelectType, StatementFunction, Stmt, TypeSpec, Where,
};

pub type Block = Vec<Stmt<Executable>>;

/// Specifier lists are as written: the parser checks neither their keywords nor repeats.
#[derive(Clone, Debug)]
pub enum Executable {
    Assignment(Assignment),
    /// `target => value`. Bounds and remappings are the last `Part::Arguments` of `target`.
    PointerAssignment(Assignment),
    Call(Call),
    Continue,
    /// `if (condition) action`
    IfStatement {
        condition: Expr,
        action: Box<Stmt<Executable>>,
    },
    /// `where (mask) assignment`
    WhereStatement {
        mask: Expr,
        assignment: Box<Stmt<Executable>>,
    },
    /// `forall (header) assignment`
    ForallStatement {
        header: Box<ConcurrentHeader>,
        assignment: Box<Stmt<Executable>>,
    },
    ArithmeticIf {
        value: Expr,
        negative: Label,
        zero: Label,
        positive: Label,
    },
    GoTo(Label),
    ComputedGoTo {
        labels: Vec<Label>,
        index: Expr,
    },
    /// `labels` may be empty.
    AssignedGoTo {
        variable: Name,
        labels: Vec<Label>,
    },
    Assign {
        label: Label,
        variable: Name,
    },
    Cycle(Option<Name>),
    Exit(Option<Name>),
    Return(Option<Expr>),
    Stop {
        error: bool,
        code: Option<Expr>,
        quiet: Option<Expr>,
    },
    Pause(Option<Expr>),
    /// The bounds of an object are its last `Part::Arguments`, and its cobounds a last `Part::ImageSelector`.
    Allocate {
        type_spec: Option<TypeSpec>,
        objects: Vec<Expr>,
        specifiers: Vec<Argument>,
    },
    Deallocate {
        objects: Vec<Expr>,
        specifiers: Vec<Argument>,
    },
    Nullify(Vec<Expr>),
    Io(Io),
    /// The whole parenthesised list: first the operands, which have no keyword, then the specifiers.
    ImageControl {
        kind: ImageControl,
        arguments: Vec<Argument>,
    },
    FailImage,

    If(Box<If>),
    Do(Box<Do>),
    SelectCase(Box<SelectCase>),
    SelectType(Box<SelectType>),
    SelectRank(Box<SelectRank>),
    Associate(Box<Associate>),
    Block(Box<BlockConstruct>),
    Critical(Box<Critical>),
    ChangeTeam(Box<ChangeTeam>),
    Where(Box<Where>),
    Forall(Box<Forall>),
    OpenMp(Box<super::openmp::Construct>),

    Format(Format),
    Entry(Heading),
    Data(Vec<DataSet>),
    Namelist(Vec<NamelistGroup>),
    Directive(Directive),
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// Always a `Reference`.
    pub target: Expr,
    pub value: Expr,
}

impl Assignment {
    /// The name and the dummy arguments, if this has the form `name(names) = value`.
    ///
    /// It then defines a statement function if no executable statement precedes it and the name is neither an array
    /// nor a function that returns a pointer.
    pub fn statement_function_form(&self) -> Option<(&Name, Vec<&Name>)> {
        let ExprKind::Reference(Reference { name, parts }) = &self.target.kind else { return None };
        let [Part::Arguments(arguments, _)] = parts.as_slice() else { return None };
        Some((name, plain_names(arguments)?))
    }

    /// A copy as a statement function, if it has the [form](Self::statement_function_form) of one.
    pub fn as_statement_function(&self) -> Option<StatementFunction> {
        let (name, dummies) = self.statement_function_form()?;
        let dummies = dummies.into_iter().cloned().collect();
        Some(StatementFunction { name: name.clone(), dummies, value: self.value.clone() })
    }
}

/// `call procedure(arguments)`
#[derive(Clone, Debug)]
pub struct Call {
    /// A name, or a designator that ends in `%name`.
    pub procedure: Reference,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageControl {
    SyncAll,
    SyncImages,
    SyncMemory,
    SyncTeam,
    EventPost,
    EventWait,
    FormTeam,
    NotifyWait,
    Lock,
    Unlock,
}
