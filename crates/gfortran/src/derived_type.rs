//! The definitions of derived types.

use crate::Fault;
use crate::declaration::{Obstacle, Role, Writer, Written};
use crate::file::{generic_specification, operator_specification};
use crate::items::Cursor;
use crate::symbol::{Component, Symbol};

/// The fields that specific bindings, generic bindings and procedure pointer components start with.
struct Binding<'f> {
    is_private: bool,
    /// `OVERRIDABLE`, `NON_OVERRIDABLE` or `DEFERRED`.
    overriding: &'f str,
    /// The attribute, as it is written.
    pass: String,
    is_generic: bool,
    rest: Cursor<'f>,
}

impl<'f> Binding<'f> {
    fn read(mut list: Cursor<'f>) -> Result<Self, Fault> {
        let is_private = list.word()? == "PRIVATE";
        let overriding = list.word()?;
        let is_passed = list.word()? == "PASS";
        let is_generic = list.word()? == "GENERIC";
        list.skip(1)?;
        let pass = match list.name()? {
            _ if !is_passed => "nopass".to_owned(),
            "" => "pass".to_owned(),
            dummy => format!("pass({dummy})"),
        };
        list.skip(1)?;
        Ok(Binding { is_private, overriding, pass, is_generic, rest: list })
    }
}

impl<'f> Writer<'_, 'f> {
    pub fn derived_type(&mut self, ty: &Symbol<'f>) -> Written {
        if ty.has("PDT_TEMPLATE") || ty.has("PDT_TYPE") {
            return Err(Obstacle("a parameterized derived type"));
        }
        let has_length = |it: &&Component| it.data.ty.is_deferred && !it.data.attributes.has("PROC_POINTER");
        if ty.components.iter().filter(|it| it.is_hidden()).count() != ty.components.iter().filter(has_length).count() {
            return Err(Obstacle("a type with hidden components of an unknown sort"));
        }
        let mut text = "type".to_owned();
        let mut components = &ty.components[..];
        if ty.data.attributes.is_extension {
            let parent = components.split_off_first().ok_or(Fault::Damaged)?.data.ty.kind;
            self.follows.insert(parent);
            text += &format!(", extends({})", self.name_of(parent)?);
        }
        for (flag, attribute) in [("ABSTRACT", ", abstract"), ("IS_BIND_C", ", bind(c)")] {
            text += if ty.has(flag) { attribute } else { "" };
        }
        text += &format!(" :: {}\n", ty.spelling());
        if ty.has("SEQUENCE") {
            text += "sequence\n";
        }
        for component in components.iter().filter(|it| !it.is_hidden()) {
            let is_private = component.access == "PRIVATE" || ty.has_private_components && component.access != "PUBLIC";
            text += &self.component(component, if is_private { ", private" } else { "" })?;
        }
        let bindings = self.bindings(ty.bindings)?;
        if !bindings.is_empty() {
            text += &format!("contains\n{bindings}");
        }
        Ok(text + "end type\n")
    }

    fn component(&mut self, component: &Component<'f>, access: &str) -> Written {
        let Component { name, data, .. } = component;
        let attributes = self.contents(data)?.attributes;
        let declared = if attributes.has("PROC_POINTER") {
            format!("procedure({}), pointer, {}", self.interface_name(data)?, Binding::read(component.binding)?.pass)
        } else {
            self.type_and_attributes(data, Role::Other)?
        };
        let is_pointer = attributes.has("POINTER") || attributes.has("PROC_POINTER");
        if data.ty.category == "DERIVED" && !is_pointer && !attributes.has("ALLOCATABLE") {
            self.follows.insert(data.ty.kind);
        }
        let initialization = if data.value.is_empty() || attributes.has("ALLOCATABLE") {
            String::new()
        } else if is_pointer {
            format!(" => {}", self.expression(data.value)?)
        } else if self.is_partial(data.value)? {
            // Only the default initialization of its own type can leave a part undefined.
            String::new()
        } else {
            format!(" = {}", self.expression(data.value)?)
        };
        Ok(format!("{declared}{access} :: {name}{initialization}\n"))
    }

    fn bindings(&mut self, mut lists: Cursor<'f>) -> Written {
        if lists.is_empty() {
            return Ok(String::new());
        }
        let mut lines =
            lists.list()?.each(|finals| Written::Ok(format!("final :: {}\n", self.name_of(finals.number()?)?)))?;
        let mut named = |list: Cursor<'f>, specification: &dyn Fn(&mut Cursor<'f>) -> Result<String, Fault>| {
            list.each_list(|mut entry| self.binding(&specification(&mut entry)?, Binding::read(entry.list()?)?))
        };
        lines.extend(named(lists.list()?, &|entry| Ok(generic_specification(entry.name()?)))?);
        lines.extend(named(lists.list()?, &|entry| Ok(format!("operator(.{}.)", entry.name()?)))?);
        lines.extend(named(lists.list()?, &|entry| Ok(operator_specification(entry.number()? as usize)))?);
        Ok(lines.concat())
    }

    fn binding(&mut self, name: &str, mut binding: Binding<'f>) -> Written {
        let access = if binding.is_private { "private" } else { "public" };
        if binding.is_generic {
            let specifics = binding.rest.list()?.each(|rest| rest.skip(1).and_then(|()| rest.name()))?;
            return Ok(format!("generic, {access} :: {name} => {}\n", specifics.join(", ")));
        }
        let procedure = self.name_of(binding.rest.number()?)?;
        let pass = binding.pass;
        Ok(match binding.overriding {
            "DEFERRED" => format!("procedure({procedure}), deferred, {access}, {pass} :: {name}\n"),
            "NON_OVERRIDABLE" => format!("procedure, non_overridable, {access}, {pass} :: {name} => {procedure}\n"),
            _ => format!("procedure, {access}, {pass} :: {name} => {procedure}\n"),
        })
    }
}
