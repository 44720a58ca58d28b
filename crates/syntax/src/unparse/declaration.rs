//! Statements of the specification part, and the pieces that they share.

use super::{Writer, marker_of};
use crate::ast::*;

fn attribute_keyword(attribute: &AttributeKind) -> (&'static str, &'static str) {
    match attribute {
        AttributeKind::Abstract => ("ABSTRACT", "AttrStmt"),
        AttributeKind::Access(Access::Public) => ("PUBLIC", "AccessStmt"),
        AttributeKind::Access(Access::Private) => ("PRIVATE", "AccessStmt"),
        AttributeKind::Allocatable => ("ALLOCATABLE", "AllocatableStmt"),
        AttributeKind::Asynchronous => ("ASYNCHRONOUS", "AsynchronousStmt"),
        AttributeKind::Bind(_) => ("", "BindStmt"),
        AttributeKind::Codimension(_) => ("CODIMENSION", "CodimensionStmt"),
        AttributeKind::Contiguous => ("CONTIGUOUS", "ContiguousStmt"),
        AttributeKind::Deferred => ("DEFERRED", "AttrStmt"),
        AttributeKind::Dimension(_) => ("DIMENSION", "DimensionStmt"),
        AttributeKind::Extends(_) => ("EXTENDS", "AttrStmt"),
        AttributeKind::External => ("EXTERNAL", "ExternalStmt"),
        AttributeKind::Intent(Intent::In) => ("INTENT(IN)", "IntentStmt"),
        AttributeKind::Intent(Intent::Out) => ("INTENT(OUT)", "IntentStmt"),
        AttributeKind::Intent(Intent::InOut) => ("INTENT(INOUT)", "IntentStmt"),
        AttributeKind::Intrinsic => ("INTRINSIC", "IntrinsicStmt"),
        AttributeKind::NonOverridable => ("NON_OVERRIDABLE", "AttrStmt"),
        AttributeKind::NoPass => ("NOPASS", "AttrStmt"),
        AttributeKind::Optional => ("OPTIONAL", "OptionalStmt"),
        AttributeKind::Parameter => ("PARAMETER", "ParameterStmt"),
        AttributeKind::Pass(_) => ("PASS", "AttrStmt"),
        AttributeKind::Pointer => ("POINTER", "PointerStmt"),
        AttributeKind::Protected => ("PROTECTED", "ProtectedStmt"),
        AttributeKind::Rank(_) => ("RANK", "AttrStmt"),
        AttributeKind::Save => ("SAVE", "SaveStmt"),
        AttributeKind::Automatic => ("AUTOMATIC", "AutomaticStmt"),
        AttributeKind::Target => ("TARGET", "TargetStmt"),
        AttributeKind::Value => ("VALUE", "ValueStmt"),
        AttributeKind::Volatile => ("VOLATILE", "VolatileStmt"),
    }
}

impl Writer {
    pub(super) fn specification_part(&mut self, part: &SpecificationPart) {
        self.node("SpecificationPart", |writer| {
            writer.indented(|writer| part.iter().for_each(|it| writer.declaration(&it.kind, marker_of(it))));
        });
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration, marker: Marker) {
        let mut simple =
            |rule, keyword: &str, write: &dyn Fn(&mut Self)| self.statement(rule, marker, |it| write(it.put(keyword)));
        match declaration {
            Declaration::Use(statement) => simple("UseStmt", "USE", &|it| it.use_statement(statement)),
            Declaration::Import(import) => simple("ImportStmt", "IMPORT", &|it| match import {
                Import::Names(names) => it.put(if names.is_empty() { "" } else { " :: " }).list(names, Self::name),
                Import::Only(names) => it.put(", ONLY: ").list(names, Self::name),
                Import::None => _ = it.put(", NONE"),
                Import::All => _ = it.put(", ALL"),
            }),
            Declaration::ImplicitNone { types, externals } => simple("ImplicitStmt", "IMPLICIT NONE", &|it| {
                it.put(match (types, externals) {
                    (_, false) => "",
                    (false, true) => " (EXTERNAL)",
                    (true, true) => " (TYPE, EXTERNAL)",
                });
            }),
            Declaration::Implicit(specs) => {
                simple("ImplicitStmt", "IMPLICIT ", &|it| it.list(specs, Self::implicit_spec))
            }
            Declaration::Parameter(constants) => simple("ParameterStmt", "PARAMETER ", &|it| {
                it.parenthesized_list(constants, |it, (name, value)| it.name_with(name, " = ", Some(value)));
            }),
            Declaration::Type(declaration) => simple("TypeDeclarationStmt", "", &|it| it.type_declaration(declaration)),
            Declaration::Procedure(declaration) => {
                simple("ProcedureDeclarationStmt", "", &|it| it.procedure_declaration(declaration));
            }
            Declaration::Attribute(statement) => {
                simple(attribute_keyword(&statement.attribute.kind).1, "", &|it| it.attribute_statement(statement));
            }
            Declaration::Dimension(entities) => {
                simple("DimensionStmt", "DIMENSION ", &|it| it.list(entities, Self::entity))
            }
            Declaration::Codimension(entities) => {
                simple("CodimensionStmt", "CODIMENSION ", &|it| it.list(entities, Self::entity));
            }
            Declaration::Access(access, specs) => simple("AccessStmt", "", &|it| {
                it.access(access);
                it.put(if specs.is_empty() { "" } else { " :: " }).list(specs, Self::generic_spec);
            }),
            Declaration::Common(blocks) => simple("CommonStmt", "COMMON ", &|it| {
                it.list(blocks, |it, block| {
                    it.put("/").prefixed("", block.name.as_ref(), Self::name);
                    it.put("/ ").list(&block.objects, Self::entity);
                });
            }),
            Declaration::Equivalence(sets) => simple("EquivalenceStmt", "EQUIVALENCE ", &|it| {
                it.list(sets, |it, objects| it.parenthesized_list(objects, Self::expr));
            }),
            Declaration::CrayPointer(pairs) => simple("BasedPointerStmt", "POINTER ", &|it| {
                it.list(pairs, |it, (pointer, pointee)| {
                    it.put("(").name(pointer);
                    it.put(", ").entity(pointee);
                    it.put(")");
                });
            }),
            Declaration::Generic(generic) => simple("GenericStmt", "", &|it| it.generic(generic)),
            Declaration::StatementFunction(function) => simple("StmtFunctionStmt", "", &|it| {
                it.name(&function.name);
                it.parenthesized_list(&function.dummies, Self::name);
                it.put(" = ").expr(&function.value);
            }),
            Declaration::Data(sets) => self.line(marker, |it| it.data_statement(sets)),
            Declaration::Namelist(groups) => self.line(marker, |it| it.namelist_statement(groups)),
            Declaration::Format(format) => self.line(marker, |it| it.format_statement(format)),
            Declaration::Entry(heading) => self.line(marker, |it| it.entry_statement(heading)),
            Declaration::OpenMp(directive) => self.openmp_directive(directive, ""),
            Declaration::Directive(directive) => self.line(marker, |it| it.directive(directive)),
            Declaration::DerivedType(definition) => {
                self.node("DerivedTypeDef", |it| it.derived_type(definition, marker))
            }
            Declaration::Enum(definition) => self.node("EnumDef", |it| it.enumeration(definition, marker)),
            Declaration::Interface(block) => self.node("InterfaceBlock", |it| it.interface_block(block, marker)),
        }
    }

    fn use_statement(&mut self, statement: &Use) {
        self.put(match statement.nature {
            None => " ",
            Some(ModuleNature::Intrinsic) => ", INTRINSIC :: ",
            Some(ModuleNature::NonIntrinsic) => ", NON_INTRINSIC :: ",
        });
        self.name(&statement.module);
        self.put(match (statement.only, statement.items.is_empty()) {
            (true, true) => ", ONLY:",
            (true, false) => ", ONLY: ",
            (false, true) => "",
            (false, false) => ", ",
        });
        self.list(&statement.items, |writer, item| {
            writer.suffixed(item.local.as_ref(), " => ", Self::generic_spec);
            writer.generic_spec(&item.remote);
        });
    }

    fn implicit_spec(&mut self, spec: &ImplicitSpec) {
        self.declared_type(&spec.type_spec);
        self.put(" ").parenthesized_list(&spec.ranges, |writer, range| {
            writer.leaf("LetterSpec", format_args!("{}-{}", char::from(range.first), char::from(range.last)));
        });
    }

    pub(super) fn name_with(&mut self, name: &Name, operator: &str, value: Option<&Expr>) {
        self.name(name);
        self.prefixed(operator, value, Self::expr);
    }

    pub(super) fn generic_spec(&mut self, spec: &GenericSpec) {
        self.leaf("GenericSpec", &spec.kind);
    }

    pub(super) fn generic(&mut self, generic: &Generic) {
        self.put("GENERIC").further(&generic.access, Self::access);
        self.put(" :: ").generic_spec(&generic.spec);
        self.put(" => ").list(&generic.names, Self::name);
    }

    fn access(&mut self, access: &Access) {
        self.leaf("AccessSpec", attribute_keyword(&AttributeKind::Access(*access)).0);
    }

    pub(super) fn leading_type_spec(&mut self, type_spec: Option<&TypeSpec>) {
        self.suffixed(type_spec, " :: ", Self::type_spec);
    }

    pub(super) fn declared_type(&mut self, type_spec: &TypeSpec) {
        match type_spec.kind {
            TypeSpecKind::Derived(_) => _ = self.put("TYPE").parenthesized(|writer| writer.type_spec(type_spec)),
            _ => self.type_spec(type_spec),
        }
    }

    pub(super) fn type_spec(&mut self, type_spec: &TypeSpec) {
        self.node("TypeSpec", |writer| match &type_spec.kind {
            TypeSpecKind::Integer(kind) => writer.put("INTEGER").kind_selector(kind),
            TypeSpecKind::Unsigned(kind) => writer.put("UNSIGNED").kind_selector(kind),
            TypeSpecKind::Real(kind) => writer.put("REAL").kind_selector(kind),
            TypeSpecKind::Complex(kind) => writer.put("COMPLEX").kind_selector(kind),
            TypeSpecKind::Logical(kind) => writer.put("LOGICAL").kind_selector(kind),
            TypeSpecKind::Character { length: None, kind: None } => _ = writer.put("CHARACTER"),
            TypeSpecKind::Character { length, kind } => {
                writer.put("CHARACTER(").prefixed("LEN=", length.as_ref(), Self::parameter_value);
                writer.prefixed(if length.is_some() { ", KIND=" } else { "KIND=" }, kind.as_deref(), Self::expr);
                writer.put(")");
            }
            TypeSpecKind::DoublePrecision => _ = writer.put("DOUBLE PRECISION"),
            TypeSpecKind::DoubleComplex => _ = writer.put("DOUBLE COMPLEX"),
            TypeSpecKind::Byte => _ = writer.put("BYTE"),
            TypeSpecKind::Derived(derived) => writer.derived_type_spec(derived),
            TypeSpecKind::Class(derived) => _ = writer.put("CLASS").parenthesized(|it| it.derived_type_spec(derived)),
            TypeSpecKind::ClassStar => _ = writer.put("CLASS(*)"),
            TypeSpecKind::TypeStar => _ = writer.put("TYPE(*)"),
            TypeSpecKind::TypeOf(object) => _ = writer.put("TYPEOF").parenthesized_expr(object),
            TypeSpecKind::ClassOf(object) => _ = writer.put("CLASSOF").parenthesized_expr(object),
        });
    }

    fn kind_selector(&mut self, kind: &Option<KindSelector>) {
        match kind {
            Some(KindSelector::Kind(kind)) => self.parenthesized(|writer| writer.put("KIND=").expr(kind)),
            Some(KindSelector::Bytes(bytes, _)) => self.put("*").put(bytes),
            None => self,
        };
    }

    fn derived_type_spec(&mut self, derived: &DerivedTypeSpec) {
        self.name(&derived.name);
        if !derived.parameters.is_empty() {
            self.parenthesized_list(&derived.parameters, |writer, (keyword, value)| {
                writer.suffixed(keyword.as_ref(), "=", Self::name);
                writer.parameter_value(value);
            });
        }
    }

    fn parameter_value(&mut self, value: &ParamValue) {
        match value {
            ParamValue::Expr(expr) => self.expr(expr),
            ParamValue::Assumed(_) => self.leaf("TypeParamValue", "*"),
            ParamValue::Deferred(_) => self.leaf("TypeParamValue", ":"),
        }
    }

    pub(super) fn type_declaration(&mut self, declaration: &TypeDeclaration) {
        self.declared_type(&declaration.type_spec);
        self.attributes(&declaration.attributes).list(&declaration.entities, Self::entity);
    }

    pub(super) fn procedure_declaration(&mut self, declaration: &ProcedureDeclaration) {
        self.put("PROCEDURE").parenthesized_list(&declaration.interface, |writer, interface| match interface {
            ProcedureInterface::Name(name) => writer.name(name),
            ProcedureInterface::Type(type_spec) => writer.declared_type(type_spec),
        });
        self.attributes(&declaration.attributes);
        self.list(&declaration.entities, |writer, (name, target)| writer.name_with(name, " => ", target.as_ref()));
    }

    /// With the `::` after them.
    pub(super) fn attributes(&mut self, attributes: &[Attribute]) -> &mut Self {
        self.further(attributes, Self::attribute);
        self.put(" :: ")
    }

    fn attribute(&mut self, attribute: &Attribute) {
        self.node("AttrSpec", |writer| {
            writer.put(attribute_keyword(&attribute.kind).0);
            match &attribute.kind {
                AttributeKind::Bind(bind) => writer.bind(bind),
                AttributeKind::Dimension(shape) => writer.shape(shape),
                AttributeKind::Codimension(coshape) => writer.coshape(coshape),
                AttributeKind::Rank(rank) => _ = writer.parenthesized_expr(rank),
                AttributeKind::Extends(name) | AttributeKind::Pass(Some(name)) => {
                    writer.parenthesized_list([name], Self::name);
                }
                _ => {}
            }
        });
    }

    pub(super) fn bind(&mut self, bind: &Bind) {
        self.node("LanguageBindingSpec", |writer| {
            writer.put("BIND(C").prefixed(", NAME=", bind.name.as_deref(), Self::expr);
            writer.put(if bind.is_defined_in_c { ", CDEFINED)" } else { ")" });
        });
    }

    fn attribute_statement(&mut self, AttributeStatement { attribute, entities, common_blocks }: &AttributeStatement) {
        self.attribute(attribute);
        self.put(if entities.is_empty() && common_blocks.is_empty() { "" } else { " :: " })
            .list(entities, Self::entity);
        self.put(if entities.is_empty() || common_blocks.is_empty() { "" } else { ", " });
        self.list(common_blocks, |writer, name| writer.put("/").suffixed(Some(name), "/", Self::name));
    }

    fn entity(&mut self, entity: &Entity) {
        self.node("EntityDecl", |writer| {
            writer.name(&entity.name);
            writer.prefixed("", entity.shape.as_ref(), Self::shape);
            writer.prefixed("", entity.coshape.as_ref(), Self::coshape);
            writer.prefixed("*", entity.length.as_ref(), |it, length| {
                it.parenthesized_list([length], Self::parameter_value)
            });
            match &entity.initializer {
                Some(Initializer::Value(value)) => writer.put(" = ").expr(value),
                Some(Initializer::Pointer(target)) => writer.put(" => ").expr(target),
                Some(Initializer::Data(values)) => writer.data_values(values),
                None => {}
            }
        });
    }

    fn shape(&mut self, shape: &ArraySpec) {
        self.node("ArraySpec", |writer| {
            writer.put(if shape.dimensions.is_empty() { "(.." } else { "(" }).list(&shape.dimensions, Self::dimension);
            writer.put(")");
        });
    }

    pub(super) fn coshape(&mut self, coshape: &ArraySpec) {
        self.node("CoarraySpec", |writer| {
            writer.put("[").list(&coshape.dimensions, Self::dimension);
            writer.put("]");
        });
    }

    fn dimension(&mut self, dimension: &Dimension) {
        self.suffixed(dimension.lower.as_ref(), ":", Self::expr);
        match &dimension.upper {
            UpperBound::Explicit(upper) => self.expr(upper),
            UpperBound::Star => self.leaf("Star", "*"),
            UpperBound::Colon if dimension.lower.is_none() => self.leaf("DeferredShapeSpec", ":"),
            UpperBound::Colon => {}
        }
    }

    pub(super) fn data_statement(&mut self, sets: &[DataSet]) {
        self.node("DataStmt", |writer| {
            writer.put("DATA ").list(sets, |writer, set| {
                writer.list(&set.objects, Self::list_item);
                writer.data_values(&set.values);
            });
        });
    }

    fn data_values(&mut self, values: &[DataValue]) {
        self.put(" /").list(values, |writer, value| {
            writer.node("DataStmtValue", |writer| {
                writer.suffixed(value.repeat.as_ref(), "*", Self::expr);
                writer.expr(&value.value);
            });
        });
        self.put("/");
    }

    pub(super) fn namelist_statement(&mut self, groups: &[NamelistGroup]) {
        self.node("NamelistStmt", |writer| {
            writer.put("NAMELIST ").list(groups, |writer, group| {
                writer.put("/").name(&group.name);
                writer.put("/ ").list(&group.objects, Self::name);
            });
        });
    }
}
