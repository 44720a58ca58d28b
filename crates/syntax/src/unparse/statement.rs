//! Executable statements that take one line.

use super::Writer;
use crate::ast::{Argument, ArgumentValue, Assignment, Directive, Executable, Format, ImageControl, Io, IoKind};

fn io_names(kind: IoKind) -> (&'static str, &'static str) {
    match kind {
        IoKind::Read => ("ReadStmt", "READ "),
        IoKind::Write => ("WriteStmt", "WRITE "),
        IoKind::Print => ("PrintStmt", "PRINT "),
        IoKind::Open => ("OpenStmt", "OPEN "),
        IoKind::Close => ("CloseStmt", "CLOSE "),
        IoKind::Inquire => ("InquireStmt", "INQUIRE "),
        IoKind::Backspace => ("BackspaceStmt", "BACKSPACE "),
        IoKind::Endfile => ("EndfileStmt", "ENDFILE "),
        IoKind::Rewind => ("RewindStmt", "REWIND "),
        IoKind::Flush => ("FlushStmt", "FLUSH "),
        IoKind::Encode => ("EncodeStmt", "ENCODE "),
        IoKind::Decode => ("DecodeStmt", "DECODE "),
        IoKind::Wait => ("WaitStmt", "WAIT "),
    }
}

fn image_control_names(kind: ImageControl) -> (&'static str, &'static str) {
    match kind {
        ImageControl::SyncAll => ("SyncAllStmt", "SYNC ALL "),
        ImageControl::SyncImages => ("SyncImagesStmt", "SYNC IMAGES "),
        ImageControl::SyncMemory => ("SyncMemoryStmt", "SYNC MEMORY "),
        ImageControl::SyncTeam => ("SyncTeamStmt", "SYNC TEAM "),
        ImageControl::EventPost => ("EventPostStmt", "EVENT POST "),
        ImageControl::EventWait => ("EventWaitStmt", "EVENT WAIT "),
        ImageControl::NotifyWait => ("NotifyWaitStmt", "NOTIFY WAIT "),
        ImageControl::FormTeam => ("FormTeamStmt", "FORM TEAM "),
        ImageControl::Lock => ("LockStmt", "LOCK "),
        ImageControl::Unlock => ("UnlockStmt", "UNLOCK "),
    }
}

impl Writer {
    /// Writes one node for anything but a construct.
    pub(super) fn action(&mut self, action: &Executable) {
        let mut simple =
            |(rule, keyword): (_, &str), write: &dyn Fn(&mut Self)| self.node(rule, |it| write(it.put(keyword)));
        match action {
            Executable::Assignment(assignment) => {
                simple(("AssignmentStmt", ""), &|it| it.assignment(assignment, " = "))
            }
            Executable::PointerAssignment(assignment) => {
                simple(("PointerAssignmentStmt", ""), &|it| it.assignment(assignment, " => "));
            }
            Executable::Call(call) => simple(("CallStmt", "CALL "), &|it| {
                it.analysed_or(call.procedure.name.span, |it| {
                    it.reference(&call.procedure);
                    it.arguments(&call.arguments);
                });
            }),
            Executable::Continue => self.leaf("ContinueStmt", "CONTINUE"),
            Executable::IfStatement { condition, action } => {
                simple(("IfStmt", "IF "), &|it| it.parenthesized_expr(condition).put(" ").action(&action.kind));
            }
            Executable::WhereStatement { mask, assignment } => {
                simple(("WhereStmt", "WHERE "), &|it| it.parenthesized_expr(mask).put(" ").action(&assignment.kind));
            }
            Executable::ForallStatement { header, assignment } => {
                simple(("ForallStmt", "FORALL "), &|it| it.concurrent_header(header).put(" ").action(&assignment.kind));
            }
            Executable::ArithmeticIf { value, negative, zero, positive } => {
                simple(("ArithmeticIfStmt", "IF "), &|it| {
                    it.parenthesized_expr(value).put(" ").list([negative, zero, positive], Self::label);
                })
            }
            Executable::GoTo(label) => simple(("GotoStmt", "GO TO "), &|it| it.label(label)),
            Executable::ComputedGoTo { labels, index } => simple(("ComputedGotoStmt", "GO TO "), &|it| {
                it.parenthesized_list(labels, Self::label);
                it.put(", ").expr(index);
            }),
            Executable::AssignedGoTo { variable, labels } => simple(("AssignedGotoStmt", "GO TO "), &|it| {
                it.name(variable);
                if !labels.is_empty() {
                    it.put(", ").parenthesized_list(labels, Self::label);
                }
            }),
            Executable::Assign { label, variable } => simple(("AssignStmt", "ASSIGN "), &|it| {
                it.label(label);
                it.put(" TO ").name(variable);
            }),
            Executable::Cycle(name) => {
                simple(("CycleStmt", "CYCLE"), &|it| it.prefixed(" ", name.as_ref(), Self::name))
            }
            Executable::Exit(name) => simple(("ExitStmt", "EXIT"), &|it| it.prefixed(" ", name.as_ref(), Self::name)),
            Executable::Return(index) => {
                simple(("ReturnStmt", "RETURN"), &|it| it.prefixed(" ", index.as_ref(), Self::expr))
            }
            Executable::Pause(code) => {
                simple(("PauseStmt", "PAUSE"), &|it| it.prefixed(" ", code.as_ref(), Self::expr))
            }
            Executable::Stop { error, code, quiet } => {
                simple(("StopStmt", if *error { "ERROR STOP" } else { "STOP" }), &|it| {
                    it.prefixed(" ", code.as_ref(), Self::expr);
                    it.prefixed(", QUIET=", quiet.as_ref(), Self::expr);
                })
            }
            Executable::Allocate { type_spec, objects, specifiers } => simple(("AllocateStmt", "ALLOCATE ("), &|it| {
                it.leading_type_spec(type_spec.as_ref());
                it.list(objects, Self::expr);
                it.last_specifiers(specifiers);
            }),
            Executable::Deallocate { objects, specifiers } => simple(("DeallocateStmt", "DEALLOCATE ("), &|it| {
                it.list(objects, Self::expr);
                it.last_specifiers(specifiers);
            }),
            Executable::Nullify(objects) => {
                simple(("NullifyStmt", "NULLIFY "), &|it| it.parenthesized_list(objects, Self::expr))
            }
            Executable::Io(io) => simple(io_names(io.kind), &|it| it.io_statement(io)),
            Executable::ImageControl { kind, arguments } => {
                simple(image_control_names(*kind), &|it| it.arguments(arguments))
            }
            Executable::FailImage => self.leaf("FailImageStmt", "FAIL IMAGE"),
            Executable::Format(format) => self.format_statement(format),
            Executable::Entry(heading) => self.entry_statement(heading),
            Executable::Data(sets) => self.data_statement(sets),
            Executable::Namelist(groups) => self.namelist_statement(groups),
            Executable::Directive(directive) => self.directive(directive),
            _ => unreachable!("a construct is not an action"),
        }
    }

    fn assignment(&mut self, assignment: &Assignment, operator: &str) {
        self.expr(&assignment.target);
        self.spaced(operator).expr(&assignment.value);
    }

    /// With the parenthesis that ends their list.
    pub(super) fn last_specifiers(&mut self, specifiers: &[Argument]) {
        self.further(specifiers, Self::argument);
        self.put(")");
    }

    fn io_statement(&mut self, io: &Io) {
        let value = |writer: &mut Self, specifier: &Argument| match &specifier.value {
            ArgumentValue::Label(label) => writer.label(label),
            value => writer.argument_value(value),
        };
        if io.kind == IoKind::Print {
            self.list(io.specifiers.last(), value);
            return self.further(&io.items, Self::list_item);
        }
        self.parenthesized_list(&io.specifiers, |writer, specifier| {
            let is_positional = |it: &&crate::ast::Name| {
                matches!(io.kind, IoKind::Encode | IoKind::Decode) && matches!(it.as_str(), "size" | "fmt" | "unit")
            };
            writer.suffixed(specifier.keyword.as_ref().filter(|it| !is_positional(it)), "=", |writer, keyword| {
                writer.leaf("Keyword", keyword)
            });
            value(writer, specifier);
        });
        self.put(if io.items.is_empty() { "" } else { " " }).list(&io.items, Self::list_item);
    }

    pub(super) fn format_statement(&mut self, format: &Format) {
        self.node("FormatStmt", |writer| writer.put("FORMAT ").text.extend_from_slice(&format.text));
    }

    pub(super) fn directive(&mut self, directive: &Directive) {
        self.leaf("CompilerDirective", format_args!("!DIR$ {}", directive.text));
    }
}
