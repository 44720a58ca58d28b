//! Program units, and the definitions that span several statements.

use source::Span;

use super::{Writer, marker_of};
use crate::ast::*;

fn unlabelled(span: Span) -> Marker {
    Marker { label: None, span }
}

impl Writer {
    pub(super) fn program_unit(&mut self, unit: &ProgramUnit) {
        match unit {
            ProgramUnit::Subprogram(subprogram) => self.subprogram(subprogram),
            ProgramUnit::Main(MainProgram { name, span, body }) => self.node("MainProgram", |writer| {
                if let Some(name) = name {
                    writer.statement("ProgramStmt", unlabelled(*span), |writer| match writer.is_like_flang {
                        true => _ = writer.put("PROGRAM ").put(name.to_string().to_ascii_uppercase()),
                        false => writer.put("PROGRAM ").name(name),
                    });
                }
                writer.body(body, "EndProgramStmt", "END PROGRAM", name.as_ref());
            }),
            ProgramUnit::Module(Module { name, span, body }) => self.node("Module", |writer| {
                writer.keywords("ModuleStmt", unlabelled(*span), "MODULE", Some(name));
                writer.body(body, "EndModuleStmt", "END MODULE", Some(name));
            }),
            ProgramUnit::Submodule(submodule) => self.node("Submodule", |writer| {
                writer.statement("SubmoduleStmt", unlabelled(submodule.span), |writer| {
                    writer.put("SUBMODULE (").name(&submodule.ancestor);
                    writer.prefixed(":", submodule.parent.as_ref(), Self::name);
                    writer.put(") ").name(&submodule.name);
                });
                writer.body(&submodule.body, "EndSubmoduleStmt", "END SUBMODULE", Some(&submodule.name));
            }),
            ProgramUnit::BlockData(BlockData { name, span, body }) => self.node("BlockData", |writer| {
                writer.keywords("BlockDataStmt", unlabelled(*span), "BLOCK DATA", name.as_ref());
                writer.body(body, "EndBlockDataStmt", "END BLOCK DATA", name.as_ref());
            }),
        }
    }

    fn body(&mut self, body: &Body, end_rule: &'static str, end_keywords: &str, name: Option<&Name>) {
        self.specification_part(&body.specification);
        if !body.execution.is_empty() {
            self.node("ExecutionPart", |writer| writer.block(&body.execution));
        }
        if let Some(contains) = body.contains {
            self.node("SubprogramPart", |writer| {
                writer.keywords("ContainsStmt", contains, "CONTAINS", None);
                writer.indented(|writer| body.subprograms.iter().for_each(|it| writer.subprogram(it)));
            });
        }
        self.keywords(end_rule, body.end, end_keywords, name);
    }

    fn subprogram(&mut self, subprogram: &Subprogram) {
        let (rule, first, keyword, last, end) = match subprogram.kind {
            SubprogramKind::Function => {
                ("FunctionSubprogram", "FunctionStmt", "FUNCTION ", "EndFunctionStmt", "END FUNCTION")
            }
            SubprogramKind::Subroutine => {
                ("SubroutineSubprogram", "SubroutineStmt", "SUBROUTINE ", "EndSubroutineStmt", "END SUBROUTINE")
            }
            SubprogramKind::SeparateModuleProcedure => (
                "SeparateModuleSubprogram",
                "MpSubprogramStmt",
                "MODULE PROCEDURE ",
                "EndMpSubprogramStmt",
                "END PROCEDURE",
            ),
        };
        self.node(rule, |writer| {
            writer.statement(first, unlabelled(subprogram.span), |writer| {
                subprogram.prefixes.iter().for_each(|(prefix, _)| writer.suffixed(Some(*prefix), " ", Self::prefix));
                writer.suffixed(subprogram.result_type.as_ref(), " ", Self::declared_type);
                match subprogram.kind {
                    SubprogramKind::SeparateModuleProcedure => writer.put(keyword).name(&subprogram.heading.name),
                    _ => writer.put(keyword).heading(&subprogram.heading),
                }
            });
            writer.body(&subprogram.body, last, end, Some(&subprogram.heading.name));
        });
    }

    fn prefix(&mut self, prefix: Prefix) {
        let keyword = match prefix {
            Prefix::Elemental => "ELEMENTAL",
            Prefix::Impure => "IMPURE",
            Prefix::Module => "MODULE",
            Prefix::NonRecursive => "NON_RECURSIVE",
            Prefix::Pure => "PURE",
            Prefix::Simple => "SIMPLE",
            Prefix::Recursive => "RECURSIVE",
        };
        self.leaf("PrefixSpec", keyword);
    }

    fn heading(&mut self, heading: &Heading) {
        self.name(&heading.name);
        self.put(if self.is_like_flang { " " } else { "" });
        self.parenthesized_list(&heading.dummies, |writer, dummy| match dummy {
            Dummy::Name(name) => writer.leaf("DummyArg", name),
            Dummy::AlternateReturn(_) => writer.leaf("DummyArg", "*"),
        });
        self.prefixed(" RESULT", heading.result.as_ref(), |writer, name| writer.parenthesized_list([name], Self::name));
        self.prefixed(" ", heading.bind.as_ref(), Self::bind);
    }

    pub(super) fn entry_statement(&mut self, heading: &Heading) {
        self.node("EntryStmt", |writer| writer.put("ENTRY ").heading(heading));
    }

    pub(super) fn interface_block(&mut self, block: &InterfaceBlock, marker: Marker) {
        let keywords = if block.is_abstract { "ABSTRACT INTERFACE" } else { "INTERFACE" };
        let generic = block.generic.as_ref();
        self.statement("InterfaceStmt", marker, |it| it.put(keywords).prefixed(" ", generic, Self::generic_spec));
        self.indented(|writer| {
            for item in &block.items {
                match item {
                    InterfaceItem::Body(body) => writer.subprogram(body),
                    InterfaceItem::Procedures { module, names } => {
                        writer.statement("ProcedureStmt", marker_of(names), |it| {
                            it.put(if *module { "MODULE " } else { "" })
                                .put("PROCEDURE :: ")
                                .list(&names.kind, Self::name);
                        })
                    }
                }
            }
        });
        self.keywords("EndInterfaceStmt", block.end, "END INTERFACE", None);
    }

    pub(super) fn enumeration(&mut self, definition: &EnumDef, marker: Marker) {
        let end = match (&definition.kind, &definition.name) {
            (EnumKind::Ordered(attributes), Some(name)) => {
                self.statement("EnumerationTypeStmt", marker, |writer| {
                    writer.put("ENUMERATION TYPE").attributes(attributes).name(name);
                });
                "END ENUMERATION TYPE"
            }
            (_, name) => {
                let keywords = if name.is_some() { "ENUM, BIND(C) ::" } else { "ENUM, BIND(C)" };
                self.keywords("EnumDefStmt", marker, keywords, name.as_ref());
                "END ENUM"
            }
        };
        self.indented(|writer| {
            for (name, value) in &definition.enumerators {
                writer.statement("EnumeratorDefStmt", unlabelled(name.span), |writer| {
                    writer.put("ENUMERATOR :: ").name_with(name, " = ", value.as_ref());
                });
            }
        });
        self.keywords("EndEnumStmt", definition.end, end, None);
    }

    pub(super) fn derived_type(&mut self, definition: &DerivedTypeDef, marker: Marker) {
        self.statement("DerivedTypeStmt", marker, |writer| {
            writer.put("TYPE").attributes(&definition.attributes).name(&definition.name);
            if !definition.parameter_names.is_empty() {
                writer.parenthesized_list(&definition.parameter_names, Self::name);
            }
        });
        // The components of a parameterized type are analysed for each instance, so no one form stands for them.
        let analysed = (!definition.parameter_names.is_empty()).then(|| std::mem::take(&mut self.analysed));
        self.indented(|writer| writer.component_part(definition));
        if let Some(analysed) = analysed {
            self.analysed = analysed;
        }
        if let Some(contains) = definition.contains {
            self.keywords("ContainsStmt", contains, "CONTAINS", None);
            self.indented(|writer| {
                definition.private_bindings.iter().for_each(|it| writer.keywords("PrivateStmt", *it, "PRIVATE", None));
                definition.bindings.iter().for_each(|binding| writer.binding(binding));
            });
        }
        self.keywords("EndTypeStmt", definition.end, "END TYPE", Some(&definition.name));
    }

    fn component_part(&mut self, definition: &DerivedTypeDef) {
        for statement in &definition.parameters {
            let TypeParamDef { type_spec, kind, parameters } = &statement.kind;
            self.statement("TypeParamDefStmt", marker_of(statement), |writer| {
                writer.declared_type(type_spec);
                writer.put(if *kind == TypeParamKind::Kind { ", KIND :: " } else { ", LEN :: " });
                writer.list(parameters, |writer, (name, default)| writer.name_with(name, " = ", default.as_ref()));
            });
        }
        definition.private_components.iter().for_each(|it| self.keywords("PrivateStmt", *it, "PRIVATE", None));
        definition.sequence.iter().for_each(|it| self.keywords("SequenceStmt", *it, "SEQUENCE", None));
        for (index, statement) in definition.components.iter().enumerate() {
            let marker = marker_of(statement);
            self.overlays(definition, index);
            match &statement.kind {
                ComponentDef::Data(data) => {
                    self.statement("DataComponentDefStmt", marker, |it| it.type_declaration(data))
                }
                ComponentDef::Procedure(procedure) => {
                    self.statement("ProcComponentDefStmt", marker, |it| it.procedure_declaration(procedure));
                }
            }
        }
        self.overlays(definition, definition.components.len());
    }

    /// The statements of unions that come before the component statement with an index.
    fn overlays(&mut self, definition: &DerivedTypeDef, index: usize) {
        let (all, marker) = (&definition.overlays, unlabelled(definition.name.span));
        for position in all.partition_point(|it| it.0 < index)..all.partition_point(|it| it.0 <= index) {
            let overlay = all[position].1;
            if overlay != Overlay::Union && all[position - 1].1 != Overlay::Union {
                self.keywords("EndMapStmt", marker, "END MAP", None);
            }
            match overlay {
                Overlay::Union => self.keywords("UnionStmt", marker, "UNION", None),
                Overlay::Map => self.keywords("MapStmt", marker, "MAP", None),
                Overlay::EndUnion => self.keywords("EndUnionStmt", marker, "END UNION", None),
            }
        }
    }

    fn binding(&mut self, statement: &Stmt<Binding>) {
        let marker = marker_of(statement);
        match &statement.kind {
            Binding::Specific { interface, attributes, bindings } => {
                self.statement("TypeBoundProcedureStmt", marker, |it| {
                    it.put("PROCEDURE")
                        .prefixed("", interface.as_ref(), |it, name| it.parenthesized_list([name], Self::name));
                    it.attributes(attributes).list(bindings, |it, (name, procedure)| {
                        it.name(name);
                        it.prefixed(" => ", procedure.as_ref(), Self::name);
                    });
                })
            }
            Binding::Generic(generic) => self.statement("TypeBoundGenericStmt", marker, |it| it.generic(generic)),
            Binding::Final(names) => {
                self.statement("FinalProcedureStmt", marker, |it| it.put("FINAL :: ").list(names, Self::name));
            }
        }
    }
}
