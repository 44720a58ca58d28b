//! The declarations of procedures.

use std::collections::BTreeMap;

use crate::Fault;
use crate::declaration::{Obstacle, Role, Section, Writer, Written, binding};
use crate::order::in_order;
use crate::symbol::{Data, Id, Symbol};

/// A dummy procedure may have dummy procedures.
const DEEPEST_INTERFACE: usize = 16;

fn has_own_interface(symbol: &Symbol) -> bool {
    symbol.data.attributes.has_interface && symbol.data.ty.interface == 0
}

impl<'f> Writer<'_, 'f> {
    pub fn procedure(&mut self, symbol: &Symbol<'f>) -> Written<(Section, String)> {
        let name = symbol.name;
        if symbol.has("PROC_POINTER") || !has_own_interface(symbol) {
            return Ok((Section::Objects, self.procedure_entity(symbol, 0)?));
        }
        let is_abstract = symbol.has("ABSTRACT");
        let label = Some(symbol.label).filter(|_| !is_abstract);
        if is_abstract || symbol.has("EXTERNAL") && !symbol.has("MODULE_PROCEDURE") {
            let body = self.subprogram(name, symbol, label, "import\n", 0)?;
            let prefix = if is_abstract { "abstract " } else { "" };
            return Ok((Section::Interfaces, format!("{prefix}interface\n{body}end interface\n")));
        }
        Ok((Section::Subprograms, self.subprogram(name, symbol, label, "", 0)?))
    }

    /// What stands in the parentheses of a PROCEDURE statement.
    pub fn interface_name(&mut self, data: &Data<'f>) -> Written {
        match data.ty.interface {
            0 if matches!(data.ty.category, "UNKNOWN" | "PROCEDURE") => Ok(String::new()),
            0 if data.ty.category == "DERIVED" => Ok(format!("type({})", self.type_spec(&data.ty, Role::Other)?)),
            0 => self.type_spec(&data.ty, Role::Other),
            id => match self.file.symbol(id)? {
                interface if interface.has("INTRINSIC") => Ok(self.intrinsic(&interface.spelling())),
                _ => self.name_of(id),
            },
        }
    }

    /// A dummy procedure, a procedure pointer, or an external procedure with no interface body.
    fn procedure_entity(&mut self, symbol: &Symbol<'f>, depth: usize) -> Written {
        let name = symbol.name;
        let local_interface = self.file.symbol(symbol.data.ty.interface).ok().filter(|it| it.is_local());
        let mut text = match local_interface.or(Some(symbol).filter(|it| has_own_interface(it))) {
            Some(interface) => {
                format!("interface\n{}end interface\n", self.subprogram(name, interface, None, "import\n", depth + 1)?)
            }
            None if symbol.label.is_empty() || symbol.has("PROC_POINTER") || symbol.has("DUMMY") => {
                format!("procedure({}) :: {name}\n", self.interface_name(&symbol.data)?)
            }
            None => {
                format!("procedure({}), {} :: {name}\n", self.interface_name(&symbol.data)?, binding(symbol.label)?)
            }
        };
        for (flag, keyword) in [("PROC_POINTER", "pointer"), ("OPTIONAL", "optional"), ("PROTECTED", "protected")] {
            if symbol.has(flag) {
                text += &format!("{keyword} :: {name}\n");
            }
        }
        if let intent @ ("IN" | "OUT" | "INOUT") = symbol.data.attributes.intent {
            text += &format!("intent({intent}) :: {name}\n");
        }
        Ok(text)
    }

    /// The heading and the specification part of `symbol`, under `name`.
    fn subprogram(
        &mut self,
        name: &str,
        symbol: &Symbol<'f>,
        label: Option<&str>,
        first_lines: &str,
        depth: usize,
    ) -> Written {
        if depth > DEEPEST_INTERFACE {
            return Err(Obstacle("an interface that contains itself"));
        }
        let file = self.file;
        let is_function = symbol.has("FUNCTION");
        let result = is_function.then(|| file.symbol(symbol.result).unwrap_or(symbol));
        let dummies = symbol.dummies.iter().map(|&id| (id != 0).then(|| file.symbol(id)).transpose());
        let dummies: Vec<Option<&Symbol>> = dummies.collect::<Result<_, Fault>>()?;
        let names: Vec<&str> = dummies.iter().map(|dummy| dummy.map_or("*", |it| it.name)).collect();
        let prefix = match (symbol.has("ELEMENTAL"), symbol.has("PURE")) {
            (true, true) => "elemental ",
            (true, false) => "impure elemental ",
            (false, true) => "pure ",
            (false, false) => "",
        };
        let keyword = if is_function { "function" } else { "subroutine" };
        let mut text = format!("{prefix}{keyword} {name}({})", names.join(", "));
        if is_function {
            text += " result(result$)";
        }
        if symbol.has("IS_BIND_C") {
            text += &format!(" {}", label.map_or_else(|| Ok("bind(c)".to_owned()), binding)?);
        }
        text += &format!("\n{first_lines}");

        let outer_types = self.local.len();
        for entity in dummies.iter().flatten().chain(&result) {
            text += &self.local_type_of(&entity.data)?;
        }
        let mut declarations = BTreeMap::new();
        let mut named = BTreeMap::new();
        for &id in symbol.dummies.iter().filter(|&&id| id != 0) {
            declarations.insert(id, self.dummy(file.symbol(id)?, depth)?);
            named.insert(id, std::mem::take(&mut self.named_dummies));
        }
        text.extend(in_order(&named).iter().map(|id| declarations[id].as_str()));
        if let Some(result) = result {
            if result.has("PROC_POINTER") && result.has("RESULT") {
                text += &format!("procedure({}), pointer :: result$\n", self.interface_name(&result.data)?);
            } else {
                // These attributes are those of the procedure, when it is its own result.
                let declared = self.type_and_attributes(&result.data, Role::Other)?;
                text += &format!("{} :: result$\n", declared.replace(", OPTIONAL", "").replace(", PROTECTED", ""));
            }
        }
        self.local.truncate(outer_types);
        Ok(text + "end\n")
    }

    fn dummy(&mut self, dummy: &Symbol<'f>, depth: usize) -> Written {
        let name = dummy.name;
        if dummy.flavor() == "PROCEDURE" {
            return self.procedure_entity(dummy, depth);
        }
        if dummy.data.attributes.is_unchecked {
            let optional = if dummy.has("OPTIONAL") { ", optional" } else { "" };
            let intent = if dummy.data.attributes.intent == "IN" { ", intent(in)" } else { "" };
            return Ok(format!("type(*){optional}{intent} :: {name}(*)\n!gcc$ attributes no_arg_check :: {name}\n"));
        }
        Ok(format!("{} :: {name}\n", self.type_and_attributes(&dummy.data, Role::Dummy)?))
    }

    /// The definition of an entity's type, if an interface body has it and it has not been written.
    fn local_type_of(&mut self, data: &Data<'f>) -> Written {
        let id: Id = data.ty.kind;
        let file = self.file;
        let Some(ty) = file.symbol(id).ok().filter(|it| data.ty.category == "DERIVED" && it.is_local()) else {
            return Ok(String::new());
        };
        if self.local.contains(&id) {
            return Ok(String::new());
        }
        self.local.push(id);
        let parts: Vec<_> = ty.components.iter().map(|it| self.local_type_of(&it.data)).collect::<Written<_>>()?;
        Ok(parts.concat() + &self.derived_type(ty)?)
    }
}
