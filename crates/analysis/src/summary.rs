//! What each procedure of a file does, itself and through those that it calls.

use rustc_hash::{FxHashMap, FxHashSet};
use tree::intrinsic::Intrinsic;
use tree::{
    Attributes, Call, Callee, Expr, Facts, IntrinsicCall, ProcedureKind, Program, ScopeId, ScopeKind, SymbolId, Type,
    Unit,
};

use super::events::{Event, walk, walk_expression};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        /// It follows or changes a data pointer.
        const POINTERS = 1 << 0;
        /// It names a number or a logical scalar that belongs to a module or a host.
        const OUTER_SCALARS = 1 << 1;
        /// It names any other variable of a module or a host, or one in a common block.
        const OUTER_STORAGE = 1 << 2;
        /// It may see what another thread or image has stored.
        const SYNCHRONIZES = 1 << 3;
        const MOVES_ALLOCATIONS = 1 << 4;
        /// It reads or sets the floating-point flags or modes.
        const FLOATING_ENVIRONMENT = 1 << 5;
        /// It may set the rounding or underflow mode.
        const CHANGES_ROUNDING = 1 << 6;
        /// It calls C_F_POINTER, and so may see one storage as two types.
        const CASTS_POINTERS = 1 << 7;

        /// What a procedure that cannot be seen may do. It must leave the modes as it found them (F2023 17.4 to 17.6).
        const UNSEEN = Self::POINTERS.bits() | Self::OUTER_SCALARS.bits() | Self::OUTER_STORAGE.bits()
            | Self::SYNCHRONIZES.bits();
    }
}

/// The functions of C's `fenv.h` that programs call through BIND(C).
const C_ENVIRONMENT: &[&str] = &[
    "feclearexcept",
    "fedisableexcept",
    "feenableexcept",
    "fegetenv",
    "fegetexceptflag",
    "feholdexcept",
    "fesetenv",
    "fesetexceptflag",
    "fesetround",
    "fetestexcept",
    "feupdateenv",
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// Of its own statements and specification expressions.
    pub own: Effects,
    /// Of all that runs on its behalf.
    pub of_callees: Effects,
}

impl Summary {
    pub fn all(self) -> Effects {
        self.own | self.of_callees
    }
}

/// The summary of each main program and subprogram, by its scope.
#[derive(Default)]
pub struct Summaries(FxHashMap<ScopeId, Summary>);

impl Summaries {
    pub fn of_file(program: &Program) -> Summaries {
        let units = Unit::with_contained(&program.units);
        let mut bodies = FxHashMap::default();
        for unit in &units {
            // The linker may replace a weak one.
            for &procedure in unit.procedures.iter().filter(|&&it| !program[it].is(Facts::WEAK)) {
                bodies.insert(procedure, unit.scope);
                if let Some(ProcedureKind::Module { interface: Some(interface) }) = kind_of(program, procedure) {
                    bodies.insert(*interface, unit.scope);
                }
            }
        }
        let mut summaries = Summaries::default();
        let mut callers: FxHashMap<ScopeId, Vec<ScopeId>> = FxHashMap::default();
        for unit in &units {
            let mut survey = Survey::new(program, &bodies, unit.scope);
            survey.unit(unit);
            survey.callees.into_iter().for_each(|callee| callers.entry(callee).or_default().push(unit.scope));
            summaries.0.insert(unit.scope, survey.summary);
        }
        summaries.propagate(program, &callers);
        summaries
    }

    fn propagate(&mut self, program: &Program, callers: &FxHashMap<ScopeId, Vec<ScopeId>>) {
        let mut pending: Vec<ScopeId> = callers.keys().copied().collect();
        while let Some(callee) = pending.pop() {
            let mut effects = self.0[&callee].all();
            // With a USE of its own, it restores the environment when it returns.
            if program[callee].uses_ieee {
                effects -= Effects::FLOATING_ENVIRONMENT;
            }
            for caller in callers.get(&callee).into_iter().flatten() {
                let known = &mut self.0.get_mut(caller).expect("each unit has a summary").of_callees;
                if !known.contains(effects) {
                    *known |= effects;
                    pending.push(*caller);
                }
            }
        }
    }

    pub fn of_unit(&self, unit: &Unit) -> Summary {
        self.0[&unit.scope]
    }

    /// What any statement of the file does.
    pub fn anywhere(&self) -> Effects {
        self.0.values().map(|summary| summary.own).collect()
    }
}

fn kind_of(program: &Program, procedure: SymbolId) -> Option<&ProcedureKind> {
    program[procedure].as_procedure().map(|procedure| &procedure.kind)
}

/// Gathers the effects of one unit's own text.
struct Survey<'s> {
    program: &'s Program,
    /// The unit that defines each procedure of the file.
    bodies: &'s FxHashMap<SymbolId, ScopeId>,
    scope: ScopeId,
    summary: Summary,
    callees: FxHashSet<ScopeId>,
    /// Each is looked into once.
    statement_functions: FxHashSet<SymbolId>,
    types: FxHashSet<Type>,
}

impl<'s> Survey<'s> {
    fn new(program: &'s Program, bodies: &'s FxHashMap<SymbolId, ScopeId>, scope: ScopeId) -> Self {
        let (callees, statement_functions, types) = Default::default();
        Survey { program, bodies, scope, summary: Summary::default(), callees, statement_functions, types }
    }

    fn unit(&mut self, unit: &Unit) {
        self.declarations(unit.scope);
        walk(self.program, &unit.body, &mut |event| self.event(event));
    }

    fn expression(&mut self, expr: &Expr) {
        walk_expression(self.program, expr, &mut |event| self.event(event));
    }

    fn declarations(&mut self, scope: ScopeId) {
        let program = self.program;
        for symbol in program[scope].symbols.iter().map(|&id| &program[id]) {
            let Some(object) = symbol.as_object() else { continue };
            object.specification_expressions().into_iter().for_each(|expr| self.expression(expr));
            if !symbol.has(Attributes::POINTER) && (!symbol.has(Attributes::DUMMY) || symbol.is_intent_out()) {
                self.lifetime(object.ty.base);
            }
        }
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Read(symbol, _) | Event::Write(symbol, _) | Event::Mention(symbol) => {
                self.summary.own |= self.reach_of(symbol)
            }
            Event::Transfer(symbol) => self.summary.of_callees |= self.reach_of(symbol),
            Event::Call(call, _) => self.call(call),
            Event::Intrinsic(call) => self.intrinsic(call),
            Event::Pointer => self.summary.own |= Effects::POINTERS,
            Event::Lifetime(ty) => self.lifetime(ty),
            Event::Declare(scope) => self.declarations(scope),
            Event::DefinedIo => self.summary.of_callees |= Effects::UNSEEN,
            Event::Synchronize => self.summary.own |= Effects::SYNCHRONIZES,
            Event::Designator(_) | Event::Directive(_) | Event::Enter(_) | Event::Leave | Event::Branch => {}
        }
    }

    /// The effect of naming a variable.
    fn reach_of(&self, id: SymbolId) -> Effects {
        let program = self.program;
        let symbol = &self.program[id];
        let Some(object) = symbol.as_object().filter(|_| !symbol.has(Attributes::PARAMETER)) else {
            return Effects::empty();
        };
        let mut scopes = std::iter::successors(Some(symbol.scope), |&scope| program[scope].parent);
        let unit = scopes.find(|&scope| !matches!(program[scope].kind, ScopeKind::Block | ScopeKind::Construct));
        let is_in_common = object.storage.is_some_and(|(storage, _)| program[storage].common.is_some());
        if unit == Some(self.scope) && !is_in_common {
            return Effects::empty();
        }
        let is_number = object.ty.base.is_arithmetic() || matches!(object.ty.base, Type::Logical(_));
        let stands_alone = is_number && object.shape.rank() == Some(0) && object.storage.is_none();
        if stands_alone { Effects::OUTER_SCALARS } else { Effects::OUTER_STORAGE }
    }

    fn call(&mut self, call: &Call) {
        let program = self.program;
        let named = match &call.callee {
            Callee::Procedure(procedure) => procedure.as_designator().and_then(|it| it.whole_symbol()),
            Callee::Binding { .. } => None,
        };
        if let Some(procedure) = named {
            if let Some(&body) = self.bodies.get(&procedure) {
                self.callees.insert(body);
                return;
            }
            if let Some(ProcedureKind::StatementFunction(body)) = kind_of(program, procedure) {
                if self.statement_functions.insert(procedure) {
                    self.expression(body);
                }
                return;
            }
            if program[procedure].binding_label.as_deref().is_some_and(|label| C_ENVIRONMENT.contains(&label)) {
                self.summary.own |= Effects::FLOATING_ENVIRONMENT | Effects::CHANGES_ROUNDING;
            }
        }
        self.summary.of_callees |= Effects::UNSEEN;
    }

    fn intrinsic(&mut self, call: &IntrinsicCall) {
        use Intrinsic as I;
        self.summary.own |= match call.id {
            I::MoveAlloc => Effects::MOVES_ALLOCATIONS,
            I::CFPointer => Effects::CASTS_POINTERS,
            I::IeeeGetFlag | I::IeeeGetStatus | I::IeeeSetFlag | I::IeeeSetHaltingMode => Effects::FLOATING_ENVIRONMENT,
            I::IeeeSetModes | I::IeeeSetRoundingMode | I::IeeeSetUnderflowMode | I::IeeeSetStatus => {
                Effects::FLOATING_ENVIRONMENT | Effects::CHANGES_ROUNDING
            }
            _ => Effects::empty(),
        };
        // REDUCE and its like call their argument.
        if call.args.iter().flatten().any(|argument| argument.ty == Type::Procedure) {
            self.summary.of_callees |= Effects::UNSEEN;
        }
    }

    /// A final subroutine or a defined assignment may run, of the type or of one of its parts.
    fn lifetime(&mut self, ty: Type) {
        let program = self.program;
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            let definition = ty.derived().filter(|_| self.types.insert(ty)).map(|id| &program[id]);
            let has_procedures = definition.is_some_and(|it| {
                !it.finals.is_empty() || it.generics.iter().any(|generic| &*generic.name == "assignment(=)")
            });
            if ty.is_polymorphic() || has_procedures {
                self.summary.of_callees |= Effects::UNSEEN;
            }
            let components = definition.into_iter().flat_map(|it| &it.components).map(|&id| &program[id]);
            let owned = components.filter(|component| !component.has(Attributes::POINTER));
            pending.extend(owned.filter_map(|component| Some(component.as_object()?.ty.base)));
        }
    }
}
