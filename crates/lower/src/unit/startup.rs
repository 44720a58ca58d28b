//! What a file does before the program starts.

use ir::{Linkage, Returns, Signature};
use tree::{Attributes, Facts, Program, StorageId, SymbolId, Type};

use super::Units;
use crate::emit::Emitter;
use crate::module::ModuleBuilder;
use crate::query;
use crate::stmt::Statements;

fn begin<'a>(builder: ModuleBuilder<'a>, name: &str) -> Emitter<'a> {
    Emitter::new(builder, name, Signature { params: Vec::new(), returns: Returns::Nothing }, Linkage::Internal)
}

/// Whether a name of the file may stand for single bytes of what another one defines as a number.
fn has_puns(program: &Program) -> bool {
    let is_wide = |ty: Type| !ty.is_character() && ty.kind().is_some_and(|kind| kind >= 4);
    let type_of = |id: SymbolId| program.type_and_rank(id).0;
    program.symbols.iter().any(|(id, symbol)| {
        let storage = query::shared_storage(symbol).map(|(storage, _)| &program[storage]);
        let overlaps_others = storage.is_some_and(|it| {
            symbol.is(Facts::IN_EQUIVALENCE) && it.members.iter().any(|&other| !type_of(other).is_character())
        });
        symbol.as_object().is_some()
            && (overlaps_others || symbol.facts.intersects(Facts::IN_UNION | Facts::CRAY_POINTEE))
            && !is_wide(type_of(id))
    })
}

impl Units<'_> {
    /// Tells the runtime what memory the other images are to reach.
    pub(super) fn note_coarrays(&mut self) {
        let (coarrays, has_indirect_access) = self.builder.take_needs_of_images();
        if coarrays.is_empty() && !has_indirect_access {
            return;
        }
        let mut lower = begin(self.builder.share(), "_QQnote_coarrays");
        for (symbol, bytes) in coarrays {
            let args = [lower.b.symbol(symbol), lower.b.i64(bytes as i64)];
            lower.runtime(&abi::images::NOTE_STATIC_COARRAY, &args);
        }
        if has_indirect_access {
            lower.runtime(&abi::images::NOTE_INDIRECT_ACCESS, &[]);
        }
        let symbol = lower.finish(None);
        self.builder.module.startup.push(symbol);
    }

    /// Whether nothing gives a static variable a value before the program does, and only its own image and thread see it.
    fn starts_undefined(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let is_initialized = match symbol.as_object() {
            Some(object) => object.init.is_some() || !object.data.is_empty() || self.fill_value(symbol).is_some(),
            None => symbol.as_procedure().is_some_and(|procedure| procedure.init.is_some()),
        };
        !is_initialized
            && !symbol.attributes.intersects(Attributes::THREADPRIVATE | Attributes::VOLATILE | Attributes::ALLOCATABLE)
            && !symbol.is(Facts::DEFINED_IN_C)
            && symbol.binding_label.is_none()
            && !query::is_coarray(self.program, id)
    }

    /// What the checks need of the static data that the file has used, and must know of the rest.
    pub(super) fn prepare_statics(&mut self) {
        let (program, crate::Checks { undefined, leaks, .. }) = (self.program, self.options.checks);
        if !undefined && !leaks {
            return;
        }
        let (mut variables, mut sequences) = self.builder.static_entities();
        variables.retain(|&id| query::is_defined_here(program, program[id].scope));
        let variables: Vec<_> = variables.into_iter().map(|id| (id, undefined && self.starts_undefined(id))).collect();
        let is_plain = |&member: &SymbolId| {
            let ty = program[member].as_object().and_then(|object| object.ty.base.derived());
            self.starts_undefined(member) && !ty.is_some_and(|ty| self.traits(ty).has_default_value)
        };
        sequences.retain(|&(id, _)| {
            let storage = &program[id];
            undefined
                && query::is_defined_here(program, storage.scope)
                && storage.binding_label.is_none()
                && storage.members.iter().all(is_plain)
        });
        let has_puns = undefined && has_puns(program);
        if variables.is_empty() && sequences.is_empty() && !has_puns {
            return;
        }
        let mut lower = Statements::new(begin(self.builder.share(), "_QQprepare_statics"));
        if has_puns {
            lower.note_punning();
        }
        for (id, is_undefined) in variables {
            let storage = lower.variable(id).storage;
            if is_undefined { lower.begin_life(&storage) } else { lower.keep_pointers_in_memory(&storage) }
        }
        sequences.into_iter().for_each(|(id, symbol)| undefine_sequence(&mut lower, id, symbol));
        let symbol = lower.finish(None);
        self.builder.module.startup.push(symbol);
    }
}

fn undefine_sequence(lower: &mut Emitter, id: StorageId, symbol: ir::SymbolId) {
    let storage = &lower.program[id];
    let (address, bytes) = (lower.b.symbol(symbol), lower.b.i64(storage.size as i64));
    if storage.common.is_none() {
        lower.runtime(&abi::check::UNDEFINE, &[address, bytes]);
        return;
    }
    let (name, mark) = (lower.module.symbol_name(symbol).to_owned(), lower.mark_of_zeros(symbol));
    let own = lower.b.function.symbol;
    let args = [address, bytes, lower.c_string(&name), lower.b.symbol(mark), lower.b.symbol(own)];
    lower.runtime(&abi::check::UNDEFINE_COMMON, &args);
}
