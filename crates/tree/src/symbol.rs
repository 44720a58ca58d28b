//! Scopes and the entities in them.

use std::rc::Rc;

use source::Span;

use super::{Constant, DeclaredType, DerivedTypeId, Expr, Procedure, ScopeId, Shape, StorageId, SymbolId};
use crate::intrinsic::Named;

/// In lower case.
pub type Name = Rc<str>;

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
    /// The entities that belong to it; not those that it gets by use or host association. One whose bounds or lengths
    /// are not constant comes after those that they depend on.
    pub symbols: Vec<SymbolId>,
    /// An intrinsic module.
    pub is_intrinsic: bool,
    /// It comes from a module file, or is built in.
    pub is_compiled: bool,
    /// If it comes from a module file of gfortran's, the version of that. Its entities then follow gfortran's conventions.
    pub gfortran_version: Option<u8>,
    /// The results that are declared in it are returned as f2c's are.
    pub has_f2c_results: bool,
    /// It has a USE statement that gives access to an IEEE module.
    pub uses_ieee: bool,
}

impl Scope {
    pub fn new(kind: ScopeKind, name: Name, parent: Option<ScopeId>) -> Scope {
        Scope {
            kind,
            name,
            parent,
            symbols: Vec::new(),
            is_intrinsic: false,
            has_f2c_results: false,
            is_compiled: false,
            gfortran_version: None,
            uses_ieee: false,
        }
    }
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
        /// By an OpenMP directive that names it or its common block.
        const THREADPRIVATE = 1 << 19;
    }
}

bitflags::bitflags! {
    /// What analysis has learnt of an entity, beside its attributes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Facts: u32 {
        /// Its type comes from the implicit typing rules.
        const IMPLICITLY_TYPED = 1 << 0;
        /// It was used as a data object, so it cannot turn out to be a procedure.
        const VARIABLE = 1 << 1;
        /// A procedure with an implicit interface that a CALL statement names.
        const SUBROUTINE = 1 << 2;
        const IN_COMMON = 1 << 3;
        const IN_EQUIVALENCE = 1 << 4;
        const IN_NAMELIST = 1 << 5;
        const IN_DATA = 1 << 6;
        /// A procedure whose interface has the MODULE prefix.
        const SEPARATE = 1 << 7;
        /// A procedure that an ENTRY statement defines.
        const ENTRY = 1 << 8;
        /// A kind or length parameter, as the definition of its type sees it.
        const TYPE_PARAMETER = 1 << 9;
        const CRAY_POINTEE = 1 << 10;
        /// Its BIND(C) has a NAME=.
        const EXPLICIT_LABEL = 1 << 11;
        /// An error about its declaration was reported.
        const ERRONEOUS = 1 << 12;
        const CRAY_POINTER = 1 << 13;
        /// A statement names it with SAVE.
        const EXPLICIT_SAVE = 1 << 14;
        /// These four say what IGNORE_TKR lets the actual argument of a dummy argument differ in.
        const IGNORES_TYPE = 1 << 15;
        const IGNORES_KIND = 1 << 16;
        const IGNORES_RANK = 1 << 17;
        const IGNORES_CONTIGUITY = 1 << 18;
        /// `!GCC$ ATTRIBUTES WEAK`: the linker may find another definition of it, or none.
        const WEAK = 1 << 20;
        /// OpenMP's DECLARE TARGET puts it on each device.
        const DECLARE_TARGET = 1 << 21;
        /// These two are for a procedure that an ATTRIBUTES directive names.
        const ALWAYS_INLINE = 1 << 22;
        const NEVER_INLINE = 1 << 23;
        /// A type or a procedure of a module file that nothing here needs: it has no components or characteristics.
        const UNREAD = 1 << 24;
        /// DEC's AUTOMATIC.
        const NEVER_SAVED = 1 << 25;
        /// A component that shares its storage with others.
        const IN_UNION = 1 << 26;
        /// IGNORE_TKR lets a pointer and an allocatable stand for each other.
        const IGNORES_POINTER = 1 << 27;
        /// CDEFINED.
        const DEFINED_IN_C = 1 << 28;
        /// With `DECLARE_TARGET`: it is in LINK, so a device has it only while it is mapped.
        const LINKED = 1 << 29;
    }
}

/// An entity. Use and host association give it more names, not more symbols.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: Name,
    pub scope: ScopeId,
    pub span: Span,
    pub attributes: Attributes,
    /// Those of its attributes that only another scope gives it, as one may VOLATILE and ASYNCHRONOUS.
    pub foreign_attributes: Attributes,
    pub facts: Facts,
    /// The binding label of a BIND(C) variable or procedure, if it has one.
    pub binding_label: Option<String>,
    /// For a Cray pointee, which is a variable or a procedure, its pointer.
    pub cray_pointer: Option<SymbolId>,
    pub kind: SymbolKind,
}

#[derive(Clone, Debug)]
pub enum SymbolKind {
    /// A variable, a named constant or a data component.
    Object(Object),
    Procedure(Procedure),
    DerivedType(DerivedTypeId),
    Namelist(Namelist),
    /// A generic name, an operator, assignment or defined input/output, named as `operator(+)` is.
    Generic(Generic),
    /// A name with the INTRINSIC attribute, or a procedure of an intrinsic module.
    Intrinsic(Named),
    /// A type with these kind parameters. Each set of values makes a [`DerivedType`](super::DerivedType) of it.
    ParameterizedType(Vec<Name>),
    /// A name that USE statements give to two entities. It is an error only if it is referred to.
    Ambiguous(SymbolId, SymbolId),
}

/// Each object with the name that the NAMELIST statement gives it.
pub type Namelist = Vec<(Name, SymbolId)>;

/// One scope's generic interface, with what it gets by use association. A host's is a symbol of its own.
#[derive(Clone, Debug, Default)]
pub struct Generic {
    pub specifics: Vec<SymbolId>,
    /// A derived type or a specific procedure that has the same name.
    pub homonym: Option<SymbolId>,
    /// The intrinsic that the name also stands for, by an INTRINSIC statement or an intrinsic module.
    pub intrinsic: Option<Named>,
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
    /// An associate name, which takes its bounds and lengths from the selector.
    pub is_associate: bool,
    pub selector: Selector,
}

/// What is constant of the selector of an associate name.
#[derive(Clone, Debug, Default)]
pub struct Selector {
    /// The lower bound and the extent of each dimension.
    pub dimensions: Box<[(Option<i64>, Option<i64>)]>,
    pub is_contiguous: Option<bool>,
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
    /// An equivalence set of gfortran's has one too.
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
    pub fn new(name: Name, scope: ScopeId, span: Span, kind: SymbolKind) -> Symbol {
        let attributes = Attributes::empty();
        let foreign_attributes = Attributes::empty();
        Symbol {
            name,
            scope,
            span,
            attributes,
            foreign_attributes,
            facts: Facts::empty(),
            binding_label: None,
            cray_pointer: None,
            kind,
        }
    }

    pub fn is(&self, facts: Facts) -> bool {
        self.facts.contains(facts)
    }

    pub fn as_generic(&self) -> Option<&Generic> {
        match &self.kind {
            SymbolKind::Generic(generic) => Some(generic),
            _ => None,
        }
    }

    pub fn is_derived_type(&self) -> bool {
        matches!(self.kind, SymbolKind::DerivedType(_) | SymbolKind::ParameterizedType(_))
    }

    pub fn as_object_mut(&mut self) -> Option<&mut Object> {
        match &mut self.kind {
            SymbolKind::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn as_procedure_mut(&mut self) -> Option<&mut Procedure> {
        match &mut self.kind {
            SymbolKind::Procedure(procedure) => Some(procedure),
            _ => None,
        }
    }

    pub fn has(&self, attributes: Attributes) -> bool {
        self.attributes.contains(attributes)
    }

    /// The attributes that its own scope gives it. Only these are characteristics.
    pub fn own_attributes(&self) -> Attributes {
        self.attributes - self.foreign_attributes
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
            is_associate: false,
            selector: Selector::default(),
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
