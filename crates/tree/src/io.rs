//! Input/output statements.

use std::rc::Rc;

pub use abi::io::{Action, Specifier};

use super::{DerivedTypeId, Expr, Label, ListItem, Name, SymbolId};

/// Any input/output statement. PRINT is a WRITE.
#[derive(Clone, Debug)]
pub struct IoStmt {
    pub action: Action,
    pub unit: IoUnit,
    pub format: IoFormat,
    /// The specifiers that give the statement an integer or default character scalar.
    pub values: Vec<(Specifier, Expr)>,
    /// The specifiers whose variable the statement defines.
    pub results: Vec<(Specifier, Expr)>,
    /// The variable of an implied DO is the scoping unit's own.
    pub items: Vec<ListItem<Expr>>,
    /// For each type among the items, the namelist objects and their components that has defined input/output.
    pub defined: Vec<(DerivedTypeId, DefinedIo)>,
    pub err: Option<Label>,
    pub end: Option<Label>,
    pub eor: Option<Label>,
}

#[derive(Clone, Debug)]
pub enum IoUnit {
    /// OPEN with NEWUNIT=, and INQUIRE by file or by output list.
    None,
    /// `*`.
    Default,
    External(Expr),
    /// A character variable.
    Internal(Expr),
    /// For ENCODE and DECODE: a variable of any type, and the number of its bytes that make the record.
    Storage(Expr, Expr),
}

#[derive(Clone, Debug)]
pub enum IoFormat {
    /// An unformatted transfer, or no transfer.
    None,
    ListDirected,
    /// Of a FORMAT statement.
    Text(Rc<[u8]>),
    /// With the integers that stand between each `<` and `>` of the text. They are evaluated anew for each item.
    Variable(Rc<[u8]>, Vec<Expr>),
    /// A character scalar or array, or an array of another type that holds Hollerith data.
    Expr(Expr),
    /// An integer variable, and the FORMAT statements whose labels the subprogram assigns.
    Assigned(Expr, Vec<(Label, Rc<[u8]>)>),
    /// The group's name, and each object as a designator.
    Namelist(Name, Vec<(Name, Expr)>),
}

#[derive(Clone, Copy, Debug)]
pub enum DefinedIo {
    Procedure(SymbolId),
    /// The binding with this index, of the item's dynamic type.
    Binding(usize),
}

impl IoStmt {
    pub fn defined_for(&self, ty: DerivedTypeId) -> Option<DefinedIo> {
        self.defined.iter().find(|(id, _)| *id == ty).map(|&(_, defined)| defined)
    }

    /// Every expression and variable in the statement, apart from the variables of implied DOs.
    pub fn expressions(&self) -> Vec<&Expr> {
        fn add<'a>(found: &mut Vec<&'a Expr>, items: &'a [ListItem<Expr>]) {
            for item in items {
                match item {
                    ListItem::Single(expr) => found.push(expr),
                    ListItem::ImpliedDo(control, items) => {
                        found.extend([&control.start, &control.end].into_iter().chain(&control.step));
                        add(found, items);
                    }
                }
            }
        }
        let mut found = Vec::new();
        match &self.unit {
            IoUnit::External(unit) | IoUnit::Internal(unit) => found.push(unit),
            IoUnit::Storage(variable, size) => found.extend([variable, size]),
            IoUnit::None | IoUnit::Default => {}
        }
        match &self.format {
            IoFormat::Expr(format) | IoFormat::Assigned(format, _) => found.push(format),
            IoFormat::Variable(_, values) => found.extend(values),
            IoFormat::Namelist(_, objects) => found.extend(objects.iter().map(|(_, object)| object)),
            _ => {}
        }
        found.extend(self.values.iter().chain(&self.results).map(|(_, expr)| expr));
        add(&mut found, &self.items);
        found
    }

    pub fn branch_targets(&self) -> impl Iterator<Item = Label> {
        [self.err, self.end, self.eor].into_iter().flatten()
    }
}
