//! Scopes and the entities in them.

use source::Span;

use super::{Constant, DeclaredType, DerivedTypeId, Expr, Procedure, ScopeId, Shape, StorageId, SymbolId};

/// In lower case.
pub type Name = std::rc::Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Global,
    MainProgram,
    Module,
    /// Its parent scope is its parent module or submodule.
    Submodule,
    BlockData,
    Subprogram,
    InterfaceBody,
    DerivedType,
    /// A BLOCK construct.
    Block,
    /// Holds associate names, index names or the dummy arguments of a statement function.
    Construct,
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    /// Empty if it has none.
    pub name: Name,
    pub parent: Option<ScopeId>,
    /// The entities that belong to it, in order of declaration; not those that it gets by use or host association.
    pub symbols: Vec<SymbolId>,
    /// An intrinsic module.
    pub is_intrinsic: bool,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Attributes: u32 {
        const ALLOCATABLE = 1 << 0;
        const ASYNCHRONOUS = 1 << 1;
        const BIND_C = 1 << 2;
        const CONTIGUOUS = 1 << 3;
        const EXTERNAL = 1 << 4;
        /// With `INTENT_OUT`, it stands for INTENT(INOUT).
        const INTENT_IN = 1 << 5;
        const INTENT_OUT = 1 << 6;
        const INTRINSIC = 1 << 7;
        const OPTIONAL = 1 << 8;
        const PARAMETER = 1 << 9;
        const POINTER = 1 << 10;
        const PRIVATE = 1 << 11;
        const PROTECTED = 1 << 12;
        /// Given, or implied by initialization, a SAVE statement with no list or an option.
        const SAVE = 1 << 13;
        const TARGET = 1 << 14;
        const VALUE = 1 << 15;
        const VOLATILE = 1 << 16;
        /// A dummy argument, of the subprogram or of any of its entries.
        const DUMMY = 1 << 17;
        /// A function result, of the subprogram or of any of its entries.
        const RESULT = 1 << 18;
    }
}

/// An entity. Use and host association give it more names, not more symbols.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: Name,
    pub scope: ScopeId,
    pub span: Span,
    pub attributes: Attributes,
    /// The binding label of a BIND(C) variable or procedure, if it has one.
    pub binding_label: Option<String>,
    pub kind: SymbolKind,
}

#[derive(Clone, Debug)]
pub enum SymbolKind {
    /// A variable, a named constant or a data component.
    Object(Object),
    Procedure(Procedure),
    DerivedType(DerivedTypeId),
    Namelist(Vec<SymbolId>),
}

#[derive(Clone, Debug)]
pub struct Object {
    pub ty: DeclaredType,
    pub shape: Shape,
    pub coshape: Shape,
    /// The value of a named constant, or the explicit or default initialization. It has the object's type and length,
    /// and either its shape or none. For a pointer it is [`Scalar::Null`](super::Scalar::Null) or an initial target.
    pub init: Option<Constant>,
    /// What DATA statements give it, on top of any default initialization.
    pub data: Vec<DataRun>,
    /// The storage that it shares with others, and its offset there in bytes.
    pub storage: Option<(StorageId, u64)>,
    /// For a Cray pointee, its pointer.
    pub cray_pointer: Option<SymbolId>,
    /// An associate name, which takes its bounds and lengths from the selector.
    pub is_associate: bool,
}

/// `count` copies of a scalar, one after another, `offset` bytes into an object.
#[derive(Clone, Debug)]
pub struct DataRun {
    pub offset: u64,
    /// Already converted to the type and length of what it initializes.
    pub value: Constant,
    pub count: u64,
    /// What is initialized is this pointer variable or component.
    pub pointer: Option<SymbolId>,
}

/// A common block as one scope declares it, or a set of equivalenced variables.
#[derive(Clone, Debug)]
pub struct Storage {
    /// The name of a common block, empty for blank common. None for an equivalence set.
    pub common: Option<Name>,
    pub binding_label: Option<String>,
    pub scope: ScopeId,
    pub size: u64,
    pub align: u64,
    /// Including those that EQUIVALENCE brings into a common block.
    pub members: Vec<SymbolId>,
    /// Whether EQUIVALENCE makes any of the members overlap.
    pub has_equivalence: bool,
}

impl Symbol {
    pub fn has(&self, attributes: Attributes) -> bool {
        self.attributes.contains(attributes)
    }

    pub fn is_allocatable_or_pointer(&self) -> bool {
        self.attributes.intersects(Attributes::ALLOCATABLE | Attributes::POINTER)
    }

    pub fn is_intent_in(&self) -> bool {
        self.has(Attributes::INTENT_IN) && !self.has(Attributes::INTENT_OUT)
    }

    pub fn is_intent_out(&self) -> bool {
        self.has(Attributes::INTENT_OUT) && !self.has(Attributes::INTENT_IN)
    }

    pub fn as_object(&self) -> Option<&Object> {
        match &self.kind {
            SymbolKind::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn as_procedure(&self) -> Option<&Procedure> {
        match &self.kind {
            SymbolKind::Procedure(procedure) => Some(procedure),
            _ => None,
        }
    }
}

impl Object {
    pub fn new(ty: DeclaredType, shape: Shape) -> Object {
        Object {
            ty,
            shape,
            coshape: Shape::Scalar,
            init: None,
            data: Vec::new(),
            storage: None,
            cray_pointer: None,
            is_associate: false,
        }
    }

    /// The expressions that its bounds and length depend on.
    pub fn specification_expressions(&self) -> Vec<&Expr> {
        let lengths = self.ty.length.iter().chain(&self.ty.length_parameters);
        let mut found: Vec<&Expr> = lengths
            .filter_map(|length| match length {
                super::Length::Explicit(length) => Some(&**length),
                _ => None,
            })
            .collect();
        match &self.shape {
            Shape::Explicit(bounds) => found.extend(bounds.iter().flat_map(|b| [&b.lower].into_iter().chain(&b.upper))),
            Shape::Assumed(lower) => found.extend(lower),
            _ => {}
        }
        found
    }
}
