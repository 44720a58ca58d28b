//! Mends the translation of tasks that have an event.

use inkwell::values::{AnyValueEnum, BasicValue, InstructionValue};

use super::Llvm;

/// Without this flag libomp takes a task for complete when its code ends.
const DETACHABLE: u64 = 0x40;

/// Takes the call that asks for an event, and gives the one that has made its task.
fn maker_of_task(request: AnyValueEnum<'_>) -> Option<InstructionValue<'_>> {
    let AnyValueEnum::PointerValue(event) = request else { return None };
    event.as_instruction()?.get_operand(2)?.value()?.as_instruction_value()
}

impl Llvm {
    /// LLVM asks for the event, but does not say that the task has one.
    pub(super) fn mark_detachable_tasks(&self) {
        let Some(function) = self.module.get_function("__kmpc_task_allow_completion_event") else { return };
        let first = function.as_global_value().as_pointer_value().get_first_use();
        let builder = self.module.get_context().create_builder();
        for request in std::iter::successors(first, |it| it.get_next_use()) {
            let maker = maker_of_task(request.get_user()).expect("the task has just been made");
            let flags = maker.get_operand(2).and_then(|it| it.value()).expect("it has flags").into_int_value();
            builder.position_before(&maker);
            let flags = builder.build_or(flags, flags.get_type().const_int(DETACHABLE, false), "");
            maker.set_operand(2, flags.expect("the builder has a position"));
        }
    }
}
