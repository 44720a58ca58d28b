//! Storage that is initialized twice, and variables that are saved only because they are initialized.

use rustc_hash::FxHashMap;
use source::Diagnostic;
use tree::{Attributes, Constant, Program, ScopeKind, StorageId, SymbolId, layout};

use super::Constraints;

/// Bytes that get an initial value, which is repeated to fill them.
struct Stretch<'p> {
    start: u64,
    end: u64,
    owner: SymbolId,
    value: &'p Constant,
    is_explicit: bool,
}

impl Stretch<'_> {
    /// Whether they are known to give different values to a byte. `later` does not start first.
    fn contradicts(&self, program: &Program, later: &Stretch) -> bool {
        let [Some(one), Some(other)] = [self, later].map(|it| fold::bytes::encode(program, it.value)) else {
            return false;
        };
        let skipped = (later.start - self.start) as usize % one.len().max(1);
        let count = ((self.end.min(later.end) - later.start) as usize).min(one.len().saturating_mul(other.len()));
        one.iter().cycle().skip(skipped).zip(other.iter().cycle()).take(count).any(|(one, other)| one != other)
    }
}

/// Adds the bytes that the initialization of a variable or a component, which is at `start`, gives values.
fn add_declared<'p>(program: &'p Program, id: SymbolId, start: u64, owner: SymbolId, found: &mut Vec<Stretch<'p>>) {
    let object = program[id].as_object().filter(|_| !program[id].is_allocatable_or_pointer());
    let Some((object, whole)) = object.zip(layout::of_symbol(program, id)) else { return };
    match (&object.init, object.ty.base.derived()) {
        (Some(value), _) => {
            found.push(Stretch { start, end: start + whole.size, owner, value, is_explicit: id == owner })
        }
        // The first element is enough to show most contradictions.
        (None, Some(ty)) if whole.size > 0 => {
            for (&component, offset) in program[ty].components.iter().zip(&layout::of_record(program, ty).offsets) {
                add_declared(program, component, start + offset, owner, found);
            }
        }
        _ => {}
    }
}

impl<'c> Constraints<'c> {
    /// Once the current scope has had all its DATA statements.
    pub fn check_overlapping_values(&mut self) {
        let program = self.program;
        let mut shared: FxHashMap<StorageId, Vec<Stretch>> = FxHashMap::default();
        for &owner in &program[self.env.scope].symbols {
            let Some(object) = program[owner].as_object() else { continue };
            let base = object.storage.map_or(0, |(_, offset)| offset);
            let runs = object.data.iter().filter(|run| run.pointer.is_none()).map(|run| {
                let element = layout::of_element(program, run.value.ty, run.value.length, &run.value.parameters);
                let start = base + run.offset;
                Stretch { start, end: start + element.size * run.count, owner, value: &run.value, is_explicit: true }
            });
            let mut stretches: Vec<_> = runs.collect();
            match object.storage {
                Some((storage, _)) => {
                    if stretches.is_empty() {
                        add_declared(program, owner, base, owner, &mut stretches);
                    }
                    shared.entry(storage).or_default().extend(stretches);
                }
                None => self.check_stretches(stretches),
            }
        }
        // An explicit value overrides a default one.
        for stretches in shared.into_values() {
            let (explicit, default) = stretches.into_iter().partition(|it| it.is_explicit);
            self.check_stretches(explicit);
            self.check_stretches(default);
        }
    }

    fn check_stretches(&mut self, mut stretches: Vec<Stretch<'c>>) {
        stretches.retain(|it| it.end > it.start);
        stretches.sort_by_key(|it| (it.start, it.end));
        let pairs = stretches.windows(2).map(|pair| (&pair[0], &pair[1])).filter(|(one, next)| one.end > next.start);
        let contradiction =
            pairs.clone().find(|(one, next)| one.owner != next.owner && one.contradicts(self.program, next));
        let Some((one, next)) = contradiction.or_else(|| pairs.clone().find(|(one, _)| one.is_explicit)) else {
            return;
        };
        let (first, second) = (&self.program[one.owner], &self.program[next.owner]);
        let span = first.span.max(second.span);
        let message = match one.owner == next.owner {
            true => format!("part of '{}' is initialized more than once", first.name),
            false => format!("'{}' and '{}' share storage that both initialize", first.name, second.name),
        };
        self.report(match contradiction {
            Some(_) => self.env.unless_legacy(span, format!("{message}, with different values")),
            None => Diagnostic::warning("repeated-initialization", span, message),
        });
    }

    /// Before the entity is given the SAVE attribute that its initial value implies.
    pub fn warn_of_implied_save(&mut self, symbol: SymbolId) {
        let is_in_procedure = self.program[self.env.unit_scope()].kind == ScopeKind::Subprogram;

        let entity = &self.program[symbol];
        if is_in_procedure && !entity.has(Attributes::SAVE) && !self.env.names().saves_all {
            let message = format!("'{}' is initialized only once, and keeps its value between calls", entity.name);
            let help = "add SAVE if that is meant, or assign the value in a statement";
            self.report(Diagnostic::warning("implicit-save", entity.span, message).help(help));
        }
    }
}
