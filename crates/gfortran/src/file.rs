//! The eight lists of a file.

use rustc_hash::FxHashMap;

use crate::Fault;
use crate::items::{Cursor, Item};
use crate::symbol::{Component, Id, Symbol};

/// The intrinsic operators by their numbers. The relations come twice: first as `==`, and then as `.eq.`.
const OPERATORS: [&str; 25] = [
    "+", "-", "+", "-", "*", "/", "**", "//", ".and.", ".or.", ".eqv.", ".neqv.", "==", "/=", ">", ">=", "<", "<=",
    "==", "/=", ">", ">=", "<", "<=", ".not.",
];

/// The numbers after those of the operators stand for assignment.
pub(crate) fn operator_specification(number: usize) -> String {
    OPERATORS.get(number).map_or_else(|| "assignment(=)".to_owned(), |spelling| format!("operator({spelling})"))
}

/// Defined input and output have names of their own among the generics.
pub(crate) fn generic_specification(name: &str) -> String {
    match name.strip_prefix("_dtio_").and_then(|rest| rest.split_once('_')) {
        Some((form, direction)) => format!("{direction}({form})"),
        None => name.to_owned(),
    }
}

pub(crate) struct Common<'f> {
    /// Empty for blank common.
    pub name: &'f str,
    pub label: &'f str,
    pub members: Vec<Id>,
}

pub(crate) struct Equivalence<'f> {
    /// The storage of sets that overlap is named after the first.
    pub name: &'f str,
    /// Each with the expression that designates it.
    pub members: Vec<(Id, Cursor<'f>)>,
}

pub(crate) struct Generic {
    pub specification: String,
    /// A derived type of the same name is among them.
    pub specifics: Vec<Id>,
}

pub(crate) struct File<'f> {
    pub generics: Vec<Generic>,
    pub commons: Vec<Common<'f>>,
    pub equivalences: Vec<Equivalence<'f>>,
    symbols: FxHashMap<Id, Symbol<'f>>,
    /// By their modules and names, those of the tables of types.
    tables: FxHashMap<(&'f str, &'f str), Id>,
    /// Each name, whether it is ambiguous, and its symbol.
    pub names: Vec<(&'f str, bool, Id)>,
}

impl<'f> File<'f> {
    pub fn new(items: &'f [Item<'f>]) -> Result<Self, Fault> {
        if items.len() < 8 {
            return Err(Fault::Truncated);
        }
        let mut lists = Cursor(items);
        let operators = lists.list()?.each_list(|list| list.each(Cursor::number))?;
        let mut generics: Vec<_> = operators
            .into_iter()
            .enumerate()
            .map(|(number, specifics)| Generic { specification: operator_specification(number), specifics })
            .collect();
        generics.extend(lists.list()?.each_list(|list| generic(list, |name| format!("operator(.{name}.)")))?);
        generics.extend(lists.list()?.each_list(|list| generic(list, generic_specification))?);
        generics.retain(|generic| !generic.specifics.is_empty());
        let commons = lists.list()?;
        let equivalences = lists.list()?.each_list(equivalence)?;
        lists.skip(1)?;
        let symbols = lists.list()?.each(|rest| Ok((rest.number()?, Symbol::read(rest)?)))?;
        let names = lists.list()?.each(|rest| Ok((rest.name()?, rest.number()? != 0, rest.number()?)))?;
        let tables = symbols.iter().filter(|it| it.1.has("VTAB")).map(|(id, it)| ((it.module, it.name), *id)).collect();
        let symbols = symbols.into_iter().collect();
        let mut file = File { generics, commons: Vec::new(), equivalences, symbols, tables, names };
        file.commons = commons.each_list(|list| file.common(list))?;
        Ok(file)
    }

    pub fn symbol(&self, id: Id) -> Result<&Symbol<'f>, Fault> {
        self.symbols.get(&id).ok_or(Fault::Damaged)
    }

    /// An inherited component is named through the extension.
    pub fn component(&self, id: Id) -> Option<&Component<'f>> {
        self.symbols.values().flat_map(|symbol| &symbol.components).find(|component| component.id == id)
    }

    /// The variable that is the table of a type. A long name is shortened there, so its default value tells.
    pub fn table_of(&self, id: Id) -> Option<&Symbol<'f>> {
        let ty = self.symbol(id).ok()?;
        if let Some(&table) = self.tables.get(&(ty.module, &format!("__vtab_{}_{}", ty.module, ty.name))) {
            return self.symbol(table).ok();
        }
        let is_for_it = |table: &&Symbol| {
            let entries = self.symbol(table.data.ty.kind).map_or(&[][..], |it| &it.components);
            entries.iter().any(|entry| entry.name == "_def_init" && entry.data.ty.kind == id)
        };
        self.tables.values().filter_map(|&table| self.symbol(table).ok()).find(is_for_it)
    }

    fn common(&self, mut list: Cursor<'f>) -> Result<Common<'f>, Fault> {
        let name = list.name()?;
        let mut members = vec![list.number()?];
        list.skip(2)?;
        while let next @ 1.. = self.symbol(members[members.len() - 1])?.next_in_common {
            if members.len() > self.symbols.len() {
                return Err(Fault::Damaged);
            }
            members.push(next);
        }
        Ok(Common { name: if name == "__BLNK__" { "" } else { name }, label: list.text()?, members })
    }
}

fn generic(mut list: Cursor, specification: impl Fn(&str) -> String) -> Result<Generic, Fault> {
    let specification = specification(list.name()?);
    list.skip(1)?;
    Ok(Generic { specification, specifics: list.each(Cursor::number)? })
}

fn equivalence(list: Cursor) -> Result<Equivalence, Fault> {
    let name = list.clone().name()?;
    let members = list.each(|rest| {
        rest.skip(1)?;
        let designator = rest.list()?;
        let mut fields = designator;
        fields.skip(3)?;
        Ok((fields.number()?, designator))
    })?;
    Ok(Equivalence { name, members })
}
