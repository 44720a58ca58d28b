//! Executable constructs.

use super::{Writer, marker_of};
use crate::ast::*;

impl Writer {
    pub(super) fn block(&mut self, block: &Block) {
        self.indented(|writer| {
            block.iter().for_each(|statement| writer.executable(&statement.kind, marker_of(statement)))
        });
    }

    fn executable(&mut self, executable: &Executable, marker: Marker) {
        match executable {
            Executable::If(it) => self.node("IfConstruct", |writer| writer.if_construct(it, marker)),
            Executable::Do(it) => self.node("DoConstruct", |writer| writer.do_construct(it, marker)),
            Executable::SelectCase(it) => self.node("CaseConstruct", |writer| writer.select_case(it, marker)),
            Executable::SelectType(it) => self.node("SelectTypeConstruct", |writer| writer.select_type(it, marker)),
            Executable::SelectRank(it) => self.node("SelectRankConstruct", |writer| writer.select_rank(it, marker)),
            Executable::Associate(it) => self.node("AssociateConstruct", |writer| writer.associate(it, marker)),
            Executable::ChangeTeam(it) => self.node("ChangeTeamConstruct", |writer| writer.change_team(it, marker)),
            Executable::Where(it) => self.node("WhereConstruct", |writer| writer.where_construct(it, marker)),
            Executable::OpenMp(it) => self.node("OpenMPConstruct", |writer| writer.openmp_construct(it)),
            Executable::Block(it) => self.node("BlockConstruct", |writer| {
                writer.opening("BlockStmt", marker, &it.name, |writer| _ = writer.put("BLOCK"));
                writer.specification_part(&it.specification);
                writer.block(&it.body);
                writer.keywords("EndBlockStmt", it.end, "END BLOCK", it.name.as_ref());
            }),
            Executable::Critical(it) => self.node("CriticalConstruct", |writer| {
                writer.opening("CriticalStmt", marker, &it.name, |writer| {
                    writer.put("CRITICAL").optional_specifiers(&it.specifiers)
                });
                writer.block(&it.body);
                writer.keywords("EndCriticalStmt", it.end, "END CRITICAL", it.name.as_ref());
            }),
            Executable::Forall(it) => self.node("ForallConstruct", |writer| {
                writer.opening("ForallConstructStmt", marker, &it.name, |writer| {
                    _ = writer.put("FORALL ").concurrent_header(&it.header)
                });
                writer.block(&it.body);
                writer.keywords("EndForallStmt", it.end, "END FORALL", it.name.as_ref());
            }),
            action => self.line(marker, |writer| writer.action(action)),
        }
    }

    fn opening(&mut self, rule: &'static str, marker: Marker, name: &Option<Name>, write: impl FnOnce(&mut Self)) {
        self.statement(rule, marker, |writer| {
            writer.suffixed(name.as_ref(), ": ", Self::name);
            write(writer);
        });
    }

    fn branches<'a, T: 'a>(
        &mut self,
        rule: &'static str,
        branches: impl IntoIterator<Item = &'a Branch<T>>,
        write: impl Fn(&mut Self, &T),
    ) {
        for branch in branches {
            self.statement(rule, branch.statement, |writer| write(writer, &branch.guard));
            self.block(&branch.block);
        }
    }

    fn optional_specifiers(&mut self, specifiers: &[Argument]) {
        if !specifiers.is_empty() {
            self.put(" ").arguments(specifiers);
        }
    }

    fn if_construct(&mut self, construct: &If, marker: Marker) {
        let [first, others @ ..] = &construct.branches[..] else { return };
        self.opening("IfThenStmt", marker, &construct.name, |it| {
            _ = it.put("IF ").parenthesized_expr(&first.guard).put(" THEN")
        });
        self.block(&first.block);
        self.branches("ElseIfStmt", others, |it, condition| {
            _ = it.put("ELSE IF ").parenthesized_expr(condition).put(" THEN")
        });
        self.branches("ElseStmt", &construct.otherwise, |it, ()| _ = it.put("ELSE"));
        self.keywords("EndIfStmt", construct.end, "END IF", construct.name.as_ref());
    }

    fn where_construct(&mut self, construct: &Where, marker: Marker) {
        let [first, others @ ..] = &construct.branches[..] else { return };
        self.opening("WhereConstructStmt", marker, &construct.name, |it| {
            _ = it.put("WHERE ").parenthesized_expr(&first.guard)
        });
        self.block(&first.block);
        self.branches("MaskedElsewhereStmt", others, |it, mask| _ = it.put("ELSEWHERE ").parenthesized_expr(mask));
        self.branches("ElsewhereStmt", &construct.otherwise, |it, ()| _ = it.put("ELSEWHERE"));
        self.keywords("EndWhereStmt", construct.end, "END WHERE", construct.name.as_ref());
    }

    fn do_construct(&mut self, construct: &Do, marker: Marker) {
        let rule = if construct.terminal_label.is_some() { "LabelDoStmt" } else { "NonLabelDoStmt" };
        self.opening(rule, marker, &construct.name, |writer| {
            writer.put("DO").prefixed(" ", construct.terminal_label.as_ref(), Self::label);
            match &construct.control {
                LoopControl::Forever => {}
                LoopControl::Counted(bounds) => writer.put(" ").loop_bounds(bounds, ", "),
                LoopControl::While(condition) => _ = writer.put(" WHILE ").parenthesized_expr(condition),
                LoopControl::Concurrent(header, localities) => {
                    writer.put(" CONCURRENT ").concurrent_header(header);
                    localities.iter().for_each(|it| writer.put(" ").node("LocalitySpec", |writer| writer.locality(it)));
                }
            }
        });
        self.block(&construct.body);
        if let Some(end) = construct.end {
            self.keywords("EndDoStmt", end, "END DO", construct.name.as_ref());
        }
    }

    pub(super) fn concurrent_header(&mut self, header: &ConcurrentHeader) -> &mut Self {
        self.parenthesized(|writer| {
            writer.leading_type_spec(header.type_spec.as_ref());
            writer.list(&header.controls, |writer, control| writer.loop_bounds(control, ":"));
            writer.further(&header.mask, Self::expr);
        })
    }

    fn locality(&mut self, locality: &Locality) {
        match locality {
            Locality::Local(names) => self.put("LOCAL").parenthesized_list(names, Self::name),
            Locality::LocalInit(names) => self.put("LOCAL_INIT").parenthesized_list(names, Self::name),
            Locality::Shared(names) => self.put("SHARED").parenthesized_list(names, Self::name),
            Locality::DefaultNone => _ = self.put("DEFAULT(NONE)"),
            Locality::Reduce(operation, names) => {
                let operation = match operation {
                    ReduceOperation::Operator(op) => op.spelling(),
                    ReduceOperation::Function(name) => name.as_str(),
                };
                self.put("REDUCE").parenthesized(|writer| writer.put(operation).put(": ").list(names, Self::name));
            }
        }
    }

    fn select_case(&mut self, construct: &SelectCase, marker: Marker) {
        self.opening("SelectCaseStmt", marker, &construct.name, |it| {
            _ = it.put("SELECT CASE ").parenthesized_expr(&construct.value)
        });
        self.branches("CaseStmt", &construct.cases, |writer, values| match values {
            None => _ = writer.put("CASE DEFAULT"),
            Some(values) => writer.put("CASE ").parenthesized_list(values, |writer, value| match value {
                CaseValue::Single(value) => writer.expr(value),
                CaseValue::Range(low, high) => {
                    writer.node("CaseValueRange", |it| it.range(low.as_ref(), high.as_ref()))
                }
            }),
        });
        self.keywords("EndSelectStmt", construct.end, "END SELECT", construct.name.as_ref());
    }

    fn selector(&mut self, name: &Option<Name>, selector: &Expr) {
        self.put("(").suffixed(name.as_ref(), " => ", Self::name);
        self.suffixed(Some(selector), ")", Self::expr);
    }

    fn select_type(&mut self, construct: &SelectType, marker: Marker) {
        let SelectType { name, associate_name, selector, cases, end } = construct;
        self.opening("SelectTypeStmt", marker, name, |it| it.put("SELECT TYPE ").selector(associate_name, selector));
        self.branches("TypeGuardStmt", cases, |writer, guard| match guard {
            TypeGuard::TypeIs(type_spec) => writer.put("TYPE IS ").parenthesized_list([type_spec], Self::type_spec),
            TypeGuard::ClassIs(type_spec) => writer.put("CLASS IS ").parenthesized_list([type_spec], Self::type_spec),
            TypeGuard::Default => _ = writer.put("CLASS DEFAULT"),
        });
        self.keywords("EndSelectStmt", *end, "END SELECT", name.as_ref());
    }

    fn select_rank(&mut self, construct: &SelectRank, marker: Marker) {
        let SelectRank { name, associate_name, selector, cases, end } = construct;
        self.opening("SelectRankStmt", marker, name, |it| it.put("SELECT RANK ").selector(associate_name, selector));
        self.branches("SelectRankCaseStmt", cases, |writer, guard| {
            match guard {
                RankGuard::Rank(rank) => writer.put("RANK ").parenthesized_expr(rank),
                RankGuard::AssumedSize => writer.put("RANK (*)"),
                RankGuard::Default => writer.put("RANK DEFAULT"),
            };
        });
        self.keywords("EndSelectStmt", *end, "END SELECT", name.as_ref());
    }

    fn associate(&mut self, construct: &Associate, marker: Marker) {
        self.opening("AssociateStmt", marker, &construct.name, |writer| {
            writer.put("ASSOCIATE ").parenthesized_list(&construct.associations, |writer, (name, selector)| {
                writer.node("Association", |writer| writer.name_with(name, " => ", Some(selector)));
            });
        });
        self.block(&construct.body);
        self.keywords("EndAssociateStmt", construct.end, "END ASSOCIATE", construct.name.as_ref());
    }

    fn change_team(&mut self, construct: &ChangeTeam, marker: Marker) {
        self.opening("ChangeTeamStmt", marker, &construct.name, |writer| {
            writer.put("CHANGE TEAM (").expr(&construct.team);
            writer.further(&construct.associations, |writer, (name, coshape, selector)| {
                writer.name(name);
                writer.coshape(coshape);
                writer.put(" => ").expr(selector);
            });
            writer.last_specifiers(&construct.specifiers);
        });
        self.block(&construct.body);
        self.statement("EndChangeTeamStmt", construct.end, |writer| {
            writer.put("END TEAM").optional_specifiers(&construct.end_specifiers);
            writer.prefixed(" ", construct.name.as_ref(), Self::name);
        });
    }
}
