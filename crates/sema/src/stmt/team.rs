//! Teams of images.

use source::Span;
use syntax::ast;
use tree::{Construct, Expr, ImageControl, ImageControlKind, ScopeKind, Shape, Stmt, StmtKind, SymbolId};

use super::nesting::ConstructKind;
use super::{Statements, construct_statement};

impl Statements<'_, '_> {
    /// It becomes an ASSOCIATE construct around the two statements and the block. The block is a construct of its
    /// own, so that EXIT does not pass END TEAM by.
    pub(super) fn change_team(&mut self, written: &ast::ChangeTeam, span: Span) -> Option<StmtKind> {
        self.check_image_control("CHANGE TEAM", span);
        let whole = self.new_construct(ConstructKind::Associate, None, span);
        let construct = self.new_construct(ConstructKind::ChangeTeam, written.name.as_ref(), span);
        let team = self.exprs().team_value(&written.team);
        let [status, end_status] = [&written.specifiers, &written.end_specifiers].map(|specifiers| {
            let [stat, errmsg] = self.exprs().specifiers(specifiers, ["stat", "errmsg"]);
            self.exprs().synchronization_status(stat, errmsg)
        });
        let selectors: Vec<_> = (written.associations.iter())
            .map(|(_, coshape, selector)| (self.team_selector(selector), self.team_coshape(coshape)))
            .collect();
        self.env.push_scope(ScopeKind::Construct);
        let mut associations: Vec<(SymbolId, Expr)> = Vec::new();
        for ((name, ..), (selector, coshape)) in written.associations.iter().zip(selectors) {
            let (mut object, attributes) = self.associate_entity(&selector, selector.ty);
            object.coshape = coshape;
            associations.push((self.declare_associate(name, &selector, object, attributes), selector));
        }
        let body = self.inside(construct, |this| {
            let mut body = this.block(&written.body);
            this.labelled_end(written.end, &mut body);
            body
        });
        self.env.pop_scope();

        let control = |kind, status, span| Stmt {
            kind: StmtKind::ImageControl(Box::new(ImageControl { kind, status })),
            label: None,
            span,
        };
        let coarrays = associations.iter().map(|(name, _)| *name).collect();
        let block = construct_statement(construct, Construct::Associate { associations: Vec::new(), body })?;
        let body = vec![
            control(ImageControlKind::ChangeTeam { team, coarrays }, status, span),
            Stmt { kind: block, label: None, span },
            control(ImageControlKind::EndTeam, end_status, written.end.span),
        ];
        construct_statement(whole, Construct::Associate { associations, body })
    }

    fn team_selector(&mut self, written: &ast::Expr) -> Expr {
        let selector = self.exprs().any_expr(written);
        let is_coarray = self.env.program.coarray_of(&selector).is_some();
        if is_coarray || selector.is_error() { selector } else { self.env.reject(&selector, "is not a coarray") }
    }

    fn team_coshape(&mut self, written: &ast::ArraySpec) -> Shape {
        let coshape = self.exprs().array_spec(written);
        if !coshape.is_assumed_size() {
            self.env.error(written.span, "these cobounds must be explicit, and end with '*'");
        }
        coshape
    }
}
