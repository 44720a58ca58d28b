//! Statements of the specification part.

use source::Span;

use super::{
    Argument, BinaryOp, Bind, DerivedTypeDef, Directive, Expr, Format, Heading, ListItem, Marker, Name, Stmt,
    Subprogram,
};

#[derive(Clone, Debug)]
pub enum Declaration {
    Use(Use),
    Import(Import),
    /// `implicit none (type, external)`. Plain `implicit none` has only `types`.
    ImplicitNone {
        types: bool,
        externals: bool,
    },
    Implicit(Vec<ImplicitSpec>),
    Parameter(Vec<(Name, Expr)>),
    Type(TypeDeclaration),
    Procedure(ProcedureDeclaration),
    /// A statement that gives one attribute, such as `save :: a, /b/` or `target a(10)`.
    ///
    /// DIMENSION and CODIMENSION have statements of their own here, as have PUBLIC, PRIVATE and PARAMETER.
    Attribute(AttributeStatement),
    /// Each entity has a shape.
    Dimension(Vec<Entity>),
    /// Each entity has a coshape.
    Codimension(Vec<Entity>),
    /// With no items, it sets the module's default.
    Access(Access, Vec<GenericSpec>),
    Common(Vec<CommonBlock>),
    /// Each object is a `Reference`.
    Equivalence(Vec<Vec<Expr>>),
    Data(Vec<DataSet>),
    Namelist(Vec<NamelistGroup>),
    /// `pointer (address, pointee(shape))`
    CrayPointer(Vec<(Name, Entity)>),
    DerivedType(Box<DerivedTypeDef>),
    Enum(EnumDef),
    Interface(InterfaceBlock),
    Generic(Generic),
    StatementFunction(StatementFunction),
    Format(Format),
    Entry(Heading),
    Directive(Directive),
    OpenMp(Box<super::openmp::Directive>),
}

#[derive(Clone, Debug)]
pub struct Use {
    pub nature: Option<ModuleNature>,
    pub module: Name,
    pub only: bool,
    pub items: Vec<UseItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleNature {
    Intrinsic,
    NonIntrinsic,
}

/// `[local =>] remote`
#[derive(Clone, Debug)]
pub struct UseItem {
    pub local: Option<GenericSpec>,
    pub remote: GenericSpec,
}

#[derive(Clone, Debug)]
pub enum Import {
    /// `import [[::] names]`. With no names, everything is imported.
    Names(Vec<Name>),
    Only(Vec<Name>),
    None,
    All,
}

#[derive(Clone, Debug)]
pub struct ImplicitSpec {
    pub type_spec: TypeSpec,
    pub ranges: Vec<LetterRange>,
}

/// Lower-case ASCII letters, in order; or `$` alone.
#[derive(Clone, Copy, Debug)]
pub struct LetterRange {
    pub first: u8,
    pub last: u8,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct TypeSpec {
    pub kind: TypeSpecKind,
    pub span: Span,
}

/// `type(integer)` and the like come as the intrinsic type itself.
#[derive(Clone, Debug)]
pub enum TypeSpecKind {
    Integer(Option<KindSelector>),
    Unsigned(Option<KindSelector>),
    Real(Option<KindSelector>),
    Complex(Option<KindSelector>),
    Logical(Option<KindSelector>),
    Character {
        length: Option<ParamValue>,
        kind: Option<Box<Expr>>,
    },
    DoublePrecision,
    DoubleComplex,
    Byte,
    /// `type(t(...))`, or the bare `t(...)` of ALLOCATE, an array constructor or a type guard.
    Derived(DerivedTypeSpec),
    Class(DerivedTypeSpec),
    /// `class(*)`
    ClassStar,
    /// `type(*)`
    TypeStar,
    TypeOf(Box<Expr>),
    ClassOf(Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum KindSelector {
    Kind(Box<Expr>),
    /// `real*8`: a size in bytes, which for COMPLEX is twice the kind.
    Bytes(u32, Span),
}

/// A character length, or the value of a parameter of a derived type.
#[derive(Clone, Debug)]
pub enum ParamValue {
    Expr(Box<Expr>),
    /// `*`
    Assumed(Span),
    /// `:`
    Deferred(Span),
}

#[derive(Clone, Debug)]
pub struct DerivedTypeSpec {
    pub name: Name,
    pub parameters: Vec<(Option<Name>, ParamValue)>,
}

/// A type declaration statement, or the definition of data components.
#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    pub type_spec: TypeSpec,
    pub attributes: Vec<Attribute>,
    pub entities: Vec<Entity>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub kind: AttributeKind,
    pub span: Span,
}

/// The attributes of every kind of statement. The parser has checked that the statement's grammar allows each.
#[derive(Clone, Debug)]
pub enum AttributeKind {
    Abstract,
    Access(Access),
    Allocatable,
    Asynchronous,
    /// DEC's. Its STATIC is `Save`.
    Automatic,
    Bind(Bind),
    Codimension(ArraySpec),
    Contiguous,
    Deferred,
    Dimension(ArraySpec),
    Extends(Name),
    External,
    Intent(Intent),
    Intrinsic,
    NonOverridable,
    NoPass,
    Optional,
    Parameter,
    Pass(Option<Name>),
    Pointer,
    Protected,
    Rank(Box<Expr>),
    Save,
    Target,
    Value,
    Volatile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Public,
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    In,
    Out,
    InOut,
}

/// `name(shape)[coshape]*length = initializer`
#[derive(Clone, Debug)]
pub struct Entity {
    pub name: Name,
    pub shape: Option<ArraySpec>,
    pub coshape: Option<ArraySpec>,
    /// Also parsed for other types than CHARACTER (`real x*8`), where it is a size in bytes.
    pub length: Option<ParamValue>,
    pub initializer: Option<Initializer>,
}

#[derive(Clone, Debug)]
pub enum Initializer {
    /// `= value`
    Value(Expr),
    /// `=> null()` or `=> target`
    Pointer(Expr),
    /// `/values/`, which acts as a DATA statement.
    Data(Vec<DataValue>),
}

/// A shape or a coshape.
#[derive(Clone, Debug)]
pub struct ArraySpec {
    /// Empty for assumed rank, `(..)`.
    pub dimensions: Vec<Dimension>,
    pub span: Span,
}

/// `[lower:]upper`. The parser does not check that the dimensions of one array agree in form.
#[derive(Clone, Debug)]
pub struct Dimension {
    pub lower: Option<Expr>,
    pub upper: UpperBound,
}

#[derive(Clone, Debug)]
pub enum UpperBound {
    Explicit(Expr),
    /// `*`: assumed size or implied shape.
    Star,
    /// Nothing after the colon: assumed or deferred shape.
    Colon,
}

#[derive(Clone, Debug)]
pub struct AttributeStatement {
    pub attribute: Attribute,
    /// Shapes occur only for ALLOCATABLE, POINTER and TARGET. A SAVE statement may have no list at all.
    pub entities: Vec<Entity>,
    /// The `/names/` of SAVE and BIND.
    pub common_blocks: Vec<Name>,
}

/// `procedure(interface), attributes :: entities`, also as the definition of procedure pointer components.
#[derive(Clone, Debug)]
pub struct ProcedureDeclaration {
    pub interface: Option<ProcedureInterface>,
    pub attributes: Vec<Attribute>,
    /// Each name with what follows its `=>`.
    pub entities: Vec<(Name, Option<Expr>)>,
}

#[derive(Clone, Debug)]
pub enum ProcedureInterface {
    Name(Name),
    Type(TypeSpec),
}

#[derive(Clone, Debug)]
pub struct CommonBlock {
    /// `None` for blank common.
    pub name: Option<Name>,
    pub objects: Vec<Entity>,
}

#[derive(Clone, Debug)]
pub struct DataSet {
    pub objects: Vec<ListItem>,
    pub values: Vec<DataValue>,
    pub span: Span,
}

/// `[repeat*]value`
#[derive(Clone, Debug)]
pub struct DataValue {
    pub repeat: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct NamelistGroup {
    pub name: Name,
    pub objects: Vec<Name>,
}

#[derive(Clone, Debug)]
pub enum EnumKind {
    /// `enum, bind(c)`
    Interoperable,
    /// `enumeration type`, with its accessibility if it has one.
    Ordered(Vec<Attribute>),
}

/// An enumeration, with the enumerators of all its statements.
#[derive(Clone, Debug)]
pub struct EnumDef {
    pub kind: EnumKind,
    /// That of the type that it defines.
    pub name: Option<Name>,
    pub enumerators: Vec<(Name, Option<Expr>)>,
    pub end: Marker,
}

impl EnumDef {
    /// All that it declares.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.name.iter().chain(self.enumerators.iter().map(|(name, _)| name))
    }
}

#[derive(Clone, Debug)]
pub struct InterfaceBlock {
    pub is_abstract: bool,
    pub generic: Option<GenericSpec>,
    pub items: Vec<InterfaceItem>,
    pub end: Marker,
}

#[derive(Clone, Debug)]
pub enum InterfaceItem {
    Body(Box<Subprogram>),
    /// `[module] procedure :: names`
    Procedures {
        module: bool,
        names: Stmt<Vec<Name>>,
    },
}

/// `generic [, access] :: spec => names`, in a specification part or a type definition.
#[derive(Clone, Debug)]
pub struct Generic {
    pub access: Option<Access>,
    pub spec: GenericSpec,
    pub names: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct GenericSpec {
    pub kind: GenericKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GenericKind {
    /// Any plain name, generic or not.
    Name(super::Ident),
    /// `Add` and `Subtract` stand for the unary operators too.
    Operator(BinaryOp),
    Not,
    /// Without the dots.
    DefinedOperator(super::Ident),
    Assignment,
    ReadFormatted,
    ReadUnformatted,
    WriteFormatted,
    WriteUnformatted,
}

/// The spelling in source: `name`, `operator(==)`, `operator(.cross.)`, `assignment(=)`, `read(formatted)`.
impl std::fmt::Display for GenericKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            GenericKind::Name(name) => f.write_str(name),
            GenericKind::Operator(op) => write!(f, "operator({})", op.spelling()),
            GenericKind::Not => f.write_str("operator(.not.)"),
            GenericKind::DefinedOperator(name) => write!(f, "operator(.{name}.)"),
            GenericKind::Assignment => f.write_str("assignment(=)"),
            GenericKind::ReadFormatted => f.write_str("read(formatted)"),
            GenericKind::ReadUnformatted => f.write_str("read(unformatted)"),
            GenericKind::WriteFormatted => f.write_str("write(formatted)"),
            GenericKind::WriteUnformatted => f.write_str("write(unformatted)"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct StatementFunction {
    pub name: Name,
    pub dummies: Vec<Name>,
    pub value: Expr,
}

/// The names in a list that holds nothing else.
pub(crate) fn plain_names(arguments: &[Argument]) -> Option<Vec<&Name>> {
    arguments.iter().map(|argument| argument.as_expr().filter(|_| argument.keyword.is_none())?.as_name()).collect()
}
