//! Derived-type definitions.

use super::{Attribute, Expr, Generic, Marker, Name, ProcedureDeclaration, Stmt, TypeDeclaration, TypeSpec};

#[derive(Clone, Debug)]
pub struct DerivedTypeDef {
    pub name: Name,
    /// `Abstract`, `Access`, `Bind` and `Extends`.
    pub attributes: Vec<Attribute>,
    pub parameter_names: Vec<Name>,
    pub parameters: Vec<Stmt<TypeParamDef>>,
    pub sequence: Option<Marker>,
    pub private_components: Option<Marker>,
    pub components: Vec<Stmt<ComponentDef>>,
    /// The boundaries of DEC's unions, each with the index of the statement of `components` that follows it.
    pub overlays: Vec<(usize, Overlay)>,
    pub contains: Option<Marker>,
    pub private_bindings: Option<Marker>,
    pub bindings: Vec<Stmt<Binding>>,
    pub end: Marker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Union,
    /// It also ends the map before it.
    Map,
    EndUnion,
}

/// `integer, kind :: k = 4`
#[derive(Clone, Debug)]
pub struct TypeParamDef {
    pub type_spec: TypeSpec,
    pub kind: TypeParamKind,
    pub parameters: Vec<(Name, Option<Expr>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeParamKind {
    Kind,
    Len,
}

#[derive(Clone, Debug)]
pub enum ComponentDef {
    Data(TypeDeclaration),
    Procedure(ProcedureDeclaration),
}

impl ComponentDef {
    /// How many components it declares.
    pub fn count(&self) -> usize {
        match self {
            ComponentDef::Data(declaration) => declaration.entities.len(),
            ComponentDef::Procedure(declaration) => declaration.entities.len(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Binding {
    /// `procedure[(interface)], attributes :: name [=> procedure], ...`
    Specific {
        interface: Option<Name>,
        attributes: Vec<Attribute>,
        bindings: Vec<(Name, Option<Name>)>,
    },
    Generic(Generic),
    Final(Vec<Name>),
}
