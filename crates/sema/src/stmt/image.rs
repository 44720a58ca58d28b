//! Image control statements.

use source::Span;
use syntax::ast;
use tree::{Construct, Expr, ImageControl, ImageControlKind, StmtKind, Type};

use super::nesting::ConstructKind;
use super::{Statements, construct_statement};

impl Statements<'_, '_> {
    pub(super) fn check_image_control(&mut self, statement: &str, span: Span) {
        if self.env.in_pure_procedure() {
            self.env.error(span, format!("{statement} cannot be inside a pure procedure"));
        } else {
            self.check_outside_sealed_construct(statement, span);
        }
    }

    pub(super) fn critical(&mut self, written: &ast::Critical, span: Span) -> Option<StmtKind> {
        self.check_image_control("CRITICAL", span);
        let construct = self.new_construct(ConstructKind::Critical, written.name.as_ref(), span);
        let [stat, errmsg] = self.exprs().specifiers(&written.specifiers, ["stat", "errmsg"]);
        let status = self.exprs().synchronization_status(stat, errmsg);
        let body = self.inside(construct, |this| {
            let mut body = this.block(&written.body);
            this.labelled_end(written.end, &mut body);
            body
        });
        construct_statement(construct, Construct::Critical { status, body })
    }

    pub(super) fn image_control(
        &mut self,
        kind: ast::ImageControl,
        list: &[ast::Argument],
        span: Span,
    ) -> Option<StmtKind> {
        use ast::ImageControl::{
            EventPost, EventWait, FormTeam, Lock, NotifyWait, SyncAll, SyncImages, SyncMemory, SyncTeam, Unlock,
        };
        if !matches!(kind, NotifyWait) {
            self.check_image_control("an image control statement", span);
        }
        let operand_count = match kind {
            SyncAll | SyncMemory => 0,
            FormTeam => 2,
            _ => 1,
        };
        let Some((operands, specifiers)) =
            list.split_at_checked(operand_count).filter(|(it, _)| it.iter().all(|it| it.keyword.is_none()))
        else {
            self.env.error(span, "this statement needs an operand");
            return None;
        };
        let [stat, errmsg, own] = match kind {
            FormTeam => self.exprs().specifiers(specifiers, ["stat", "errmsg", "new_index"]),
            Lock => self.exprs().specifiers(specifiers, ["stat", "errmsg", "acquired_lock"]),
            EventWait | NotifyWait => self.exprs().specifiers(specifiers, ["stat", "errmsg", "until_count"]),
            _ => {
                let [stat, errmsg] = self.exprs().specifiers(specifiers, ["stat", "errmsg"]);
                [stat, errmsg, None]
            }
        };
        let kind = match (kind, operands.first()) {
            (SyncImages, Some(images)) => ImageControlKind::SyncImages(self.image_set(images)),
            (Lock, Some(lock)) => {
                let variable = self.synchronizer(lock, "lock_type");
                let acquired = own.map(|written| {
                    let acquired = self.exprs().variable(written);
                    let fits = matches!(acquired.ty, Type::Logical(_));
                    self.env.require_scalar(acquired, fits, "ACQUIRED_LOCK=", "logical")
                });
                ImageControlKind::Lock { variable, acquired }
            }
            (Unlock, Some(lock)) => ImageControlKind::Unlock(self.synchronizer(lock, "lock_type")),
            (EventPost, Some(event)) => ImageControlKind::EventPost(self.synchronizer(event, "event_type")),
            (EventWait | NotifyWait, Some(event)) => {
                let variable =
                    self.synchronizer(event, if matches!(kind, EventWait) { "event_type" } else { "notify_type" });
                if self.env.program.is_coindexed(&variable) {
                    self.env.reject(&variable, "is coindexed, but an image can wait only for its own events");
                }
                ImageControlKind::EventWait {
                    variable,
                    until_count: own.map(|count| self.exprs().integer_expr(count, "UNTIL_COUNT=")),
                }
            }
            (SyncTeam | FormTeam, Some(operand)) => {
                let Some(operand) = operand.as_expr() else {
                    self.env.error(operand.span, "this must be an expression");
                    return None;
                };
                match operands.get(1) {
                    None => ImageControlKind::SyncTeam(self.exprs().team_value(operand)),
                    Some(team) => ImageControlKind::FormTeam {
                        number: self.exprs().integer_expr(operand, "a team number"),
                        team: self.synchronizer(team, "team_type"),
                        new_index: own.map(|index| self.exprs().integer_expr(index, "NEW_INDEX=")),
                    },
                }
            }
            (SyncMemory, _) => ImageControlKind::SyncMemory,
            _ => ImageControlKind::SyncAll,
        };
        Some(StmtKind::ImageControl(Box::new(ImageControl {
            kind,
            status: self.exprs().synchronization_status(stat, errmsg),
        })))
    }

    /// None for `*`.
    fn image_set(&mut self, written: &ast::Argument) -> Option<Expr> {
        if matches!(written.value, ast::ArgumentValue::Star) {
            return None;
        }
        let images = written.as_expr().map(|images| self.exprs().expr(images));
        let images = images.filter(|images| matches!(images.ty, Type::Integer(_) | Type::Error) && images.rank <= 1);
        Some(images.unwrap_or_else(|| {
            self.env.invalid(written.span, "an image set must be '*', an integer or a vector of integers")
        }))
    }

    /// A lock, event or team variable.
    fn synchronizer(&mut self, written: &ast::Argument, type_name: &str) -> Expr {
        let Some(variable) = written.as_expr() else {
            return self.env.invalid(written.span, "this must be a variable");
        };
        let variable = self.exprs().variable(variable);
        let fits = self.env.program.is_intrinsic_module_type(variable.ty, type_name);
        self.env.require_scalar(variable, fits, "this variable", &type_name.to_uppercase())
    }
}
