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
    pub contains: Option<Marker>,
    pub private_bindings: Option<Marker>,
    pub bindings: Vec<Stmt<Binding>>,
    pub end: Marker,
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
