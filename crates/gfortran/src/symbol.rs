//! The record of one symbol. Expressions and bounds stay lists until they are written as Fortran.

use crate::items::{Cursor, Item};
use crate::{Entity, Fault};

/// The number of a symbol or a component in its file. Zero stands for none.
pub(crate) type Id = i64;

#[derive(Clone, Copy)]
pub(crate) struct Attributes<'f> {
    /// `VARIABLE`, `PARAMETER`, `PROCEDURE`, `DERIVED`, `NAMELIST` or `MODULE`.
    pub flavor: &'f str,
    pub intent: &'f str,
    /// Whether a procedure is more than a generic name.
    pub is_specific: bool,
    /// Whether a procedure's dummy arguments are known.
    pub has_interface: bool,
    /// NO_ARG_CHECK.
    pub is_unchecked: bool,
    /// Whether a derived type has a parent.
    pub is_extension: bool,
    flags: Cursor<'f>,
}

impl<'f> Attributes<'f> {
    fn read(mut list: Cursor<'f>) -> Result<Self, Fault> {
        const NO_ARG_CHECK: i64 = 32;
        let flavor = list.word()?;
        let intent = list.word()?;
        let is_specific = list.word()? != "UNKNOWN-PROC";
        let has_interface = list.word()? != "UNKNOWN";
        list.skip(1)?;
        let is_unchecked = list.number()? & NO_ARG_CHECK != 0;
        let is_extension = list.number()? != 0;
        Ok(Attributes { flavor, intent, is_specific, has_interface, is_unchecked, is_extension, flags: list })
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.has_word(flag)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TypeSpec<'f> {
    pub category: &'f str,
    /// For a derived type, its symbol. For a polymorphic one, the symbol of its container.
    pub kind: i64,
    /// What a PROCEDURE statement names.
    pub interface: Id,
    /// An expression, which is empty unless the length is explicit.
    pub length: Cursor<'f>,
    pub is_deferred: bool,
}

impl<'f> TypeSpec<'f> {
    pub fn read(mut list: Cursor<'f>) -> Result<Self, Fault> {
        let category = list.word()?;
        let kind = list.number()?;
        let interface = list.number()?;
        list.skip(3)?;
        let length = list.list()?.list().unwrap_or_default();
        Ok(TypeSpec { category, kind, interface, length, is_deferred: list.has_word("DEFERRED_CL") })
    }
}

/// What variables, dummy arguments, results and components all have.
#[derive(Clone, Copy)]
pub(crate) struct Data<'f> {
    pub attributes: Attributes<'f>,
    pub ty: TypeSpec<'f>,
    /// Empty for a scalar.
    pub shape: Cursor<'f>,
    /// The value of a named constant, or a default initialization. It may be empty.
    pub value: Cursor<'f>,
}

pub(crate) struct Component<'f> {
    pub id: Id,
    pub name: &'f str,
    pub data: Data<'f>,
    pub access: &'f str,
    /// For a procedure pointer, what a binding has.
    pub binding: Cursor<'f>,
}

impl<'f> Component<'f> {
    fn read(mut list: Cursor<'f>) -> Result<Self, Fault> {
        let id = list.number()?;
        let name = list.name()?;
        let ty = TypeSpec::read(list.list()?)?;
        let shape = list.list()?;
        list.skip(2)?;
        let attributes = Attributes::read(list.list()?)?;
        let access = list.word()?;
        let value = list.list().unwrap_or_default();
        let binding = list.list().unwrap_or_default();
        Ok(Component { id, name, data: Data { attributes, ty, shape, value }, access, binding })
    }

    /// Such as the deferred length of another component.
    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('_')
    }
}

pub(crate) struct Symbol<'f> {
    /// That of a derived type starts with a capital.
    pub name: &'f str,
    /// Empty for what is local to a procedure.
    pub module: &'f str,
    pub label: &'f str,
    pub data: Data<'f>,
    pub components: Vec<Component<'f>>,
    pub has_private_components: bool,
    pub next_in_common: Id,
    /// Zero stands for an alternate return.
    pub dummies: Vec<Id>,
    pub result: Id,
    pub cray_pointer: Id,
    /// Final subroutines, bindings, defined operators and intrinsic operators.
    pub bindings: Cursor<'f>,
    pub namelist: Vec<Id>,
    /// It comes from an intrinsic module.
    pub is_standard: bool,
}

impl<'f> Symbol<'f> {
    /// What follows the symbol's number.
    pub fn read(rest: &mut Cursor<'f>) -> Result<Self, Fault> {
        let name = rest.name()?;
        let module = if rest.0.first() == Some(&Item::Text("(intrinsic)")) { rest.text()? } else { rest.name()? };
        let label = rest.text()?;
        rest.skip(1)?;
        let mut list = rest.list()?;
        let attributes = Attributes::read(list.list()?)?;
        let components = list.list()?.each_list(Component::read)?;
        let has_private_components = !components.is_empty() && list.word()? == "PRIVATE";
        let ty = TypeSpec::read(list.list()?)?;
        list.skip(1)?;
        let next_in_common = list.number()?;
        let dummies = list.list()?.each(Cursor::number)?;
        let value = if attributes.flavor == "PARAMETER" { list.list()? } else { Cursor::default() };
        let shape = list.list()?;
        let result = list.number()?;
        let cray_pointer = if attributes.has("CRAY_POINTEE") { list.number()? } else { 0 };
        let bindings = list.list()?;
        list.skip(1)?;
        let namelist = list.list()?.each(Cursor::number)?;
        let is_standard = list.number()? != 0 || matches!(module, "omp_lib" | "omp_lib_kinds");
        Ok(Symbol {
            name,
            module,
            label,
            data: Data { attributes, ty, shape, value },
            components,
            has_private_components,
            next_in_common,
            dummies,
            result,
            cray_pointer,
            bindings,
            namelist,
            is_standard,
        })
    }

    pub fn has(&self, flag: &str) -> bool {
        self.data.attributes.has(flag)
    }

    pub fn flavor(&self) -> &'f str {
        self.data.attributes.flavor
    }

    pub fn is_type(&self) -> bool {
        self.flavor() == "DERIVED"
    }

    pub fn is_local(&self) -> bool {
        self.module.is_empty()
    }

    pub fn spelling(&self) -> String {
        self.name.to_ascii_lowercase()
    }

    pub fn entity(&self) -> Entity {
        let module = self.module.strip_prefix("__").unwrap_or(self.module);
        Entity { module: module.to_owned(), name: self.spelling(), is_type: self.is_type() }
    }
}
