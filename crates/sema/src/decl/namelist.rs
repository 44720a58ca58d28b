//! NAMELIST statements.

use syntax::ast;
use tree::{Attributes, Facts, SymbolId, SymbolKind};

use super::Declarations;

impl Declarations<'_, '_> {
    pub(super) fn declare_namelists(&mut self, groups: &[ast::NamelistGroup]) {
        for group in groups {
            let Some(symbol) = self.namelist_group(&group.name) else { continue };
            for name in &group.objects {
                let object = self.resolver().lookup_or_declare(name);
                let entity = &mut self.env.program[object];
                if entity.has(Attributes::PARAMETER) || entity.as_object().is_none() {
                    self.env
                        .error(name.span, format!("'{name}' is not a variable, so it cannot be in a namelist group"));
                } else if entity.as_object().is_some_and(|object| object.shape.is_assumed_size()) {
                    self.env.error(name.span, format!("the assumed-size array '{name}' cannot be in a namelist group"));
                } else {
                    entity.facts |= Facts::IN_NAMELIST;
                    if let SymbolKind::Namelist(objects) = &mut self.env.program[symbol].kind {
                        objects.push((name.as_str().into(), object));
                    }
                }
            }
        }
    }

    pub(super) fn note_private_namelist_objects(&mut self, symbol: SymbolId) {
        let (program, scope) = (&*self.env.program, self.env.scope);
        let SymbolKind::Namelist(objects) = &program[symbol].kind else { return };
        let is_private = |id: SymbolId| program[id].has(Attributes::PRIVATE) && program[id].scope == scope;
        if objects.iter().any(|&(_, object)| is_private(object)) && !is_private(symbol) {
            let span = program[symbol].span;
            self.env.revision().note_revision(Some((2023, "a private object in a public namelist group")), span);
        }
    }

    /// The groups of an interface body have no effect.
    pub(super) fn check_namelists_of_interface(&mut self, part: &ast::SpecificationPart) {
        let groups = part
            .iter()
            .flat_map(|it| if let ast::Declaration::Namelist(groups) = &it.kind { &groups[..] } else { &[] });
        for name in groups.flat_map(|group| &group.objects) {
            if self.env.find_procedure(name.as_str()).is_some()
                && self.env.find_local(name.as_str()).is_none_or(|it| self.env.program[it].as_object().is_none())
            {
                self.env.error(name.span, format!("'{name}' is not a variable, so it cannot be in a namelist group"));
            }
        }
    }

    fn namelist_group(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let earlier = self.env.names().table.get(name.as_str()).copied();
        let objects = match earlier.map(|symbol| (symbol, &self.env.program[symbol])) {
            None => Vec::new(),
            Some((symbol, entity)) => match &entity.kind {
                SymbolKind::Namelist(_) if entity.scope == self.env.scope => return Some(symbol),
                SymbolKind::Namelist(objects) => objects.clone(),
                _ => {
                    self.env.already_declared(name.as_str(), name.span, symbol);
                    return None;
                }
            },
        };
        Some(self.env.add_symbol(name.as_str(), name.span, SymbolKind::Namelist(objects)))
    }
}
