//! COMMON, EQUIVALENCE, DATA, NAMELIST and Cray pointers.

use super::{Parsed, Parser, fail};
use crate::ast::{CommonBlock, DataSet, DataValue, Declaration, Expr, ExprKind, ListItem, NamelistGroup, UnaryOp};

impl Parser<'_> {
    /// The items of one group in `/a/ x, y, /b/ z`.
    fn group_items<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") && !self.at("/") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn common_statement(&mut self) -> Parsed<Declaration> {
        let mut blocks = Vec::new();
        while blocks.is_empty() || self.at("/") {
            let name = self.if_at("/", |parser| parser.enclosed("/", "/", |parser| Ok(parser.optional_name())))?;
            blocks.push(CommonBlock { name: name.flatten(), objects: self.group_items(Self::array_entity)? });
        }
        Ok(Declaration::Common(blocks))
    }

    pub(super) fn namelist_groups(&mut self) -> Parsed<Vec<NamelistGroup>> {
        let mut groups = Vec::new();
        while groups.is_empty() || self.at("/") {
            let name = self.enclosed("/", "/", Self::name)?;
            groups.push(NamelistGroup { name, objects: self.group_items(Self::name)? });
        }
        Ok(groups)
    }

    pub(super) fn equivalence_statement(&mut self) -> Parsed<Declaration> {
        let sets = self.list(|parser| {
            let start = parser.position;
            match parser.parenthesized(|parser| parser.list(Self::variable))? {
                objects if objects.len() > 1 => Ok(objects),
                _ => fail(parser.span_from(start), "an equivalence set needs at least two objects"),
            }
        });
        sets.map(Declaration::Equivalence)
    }

    pub(super) fn cray_pointers(&mut self) -> Parsed<Declaration> {
        self.extension("cray-pointer", self.statement_span, "a Cray pointer");
        let pair = |parser: &mut Self| {
            let pointer = parser.name()?;
            parser.expect(",")?;
            Ok((pointer, parser.array_entity()?))
        };
        self.list(|parser| parser.parenthesized(pair)).map(Declaration::CrayPointer)
    }

    pub(super) fn data_sets(&mut self) -> Parsed<Vec<DataSet>> {
        let mut sets = Vec::new();
        loop {
            let start = self.position;
            let (objects, values) = (self.list(Self::data_object)?, self.data_values()?);
            sets.push(DataSet { objects, values, span: self.span_from(start) });
            if !self.eat(",") && self.at_end() {
                return Ok(sets);
            }
        }
    }

    fn data_object(&mut self) -> Parsed<ListItem> {
        if self.at("(") { self.implied_do(Self::data_object) } else { self.variable().map(ListItem::Expr) }
    }

    pub(super) fn data_values(&mut self) -> Parsed<Vec<DataValue>> {
        self.enclosed("/", "/", |parser| {
            parser.list(|parser| {
                let first = parser.data_constant()?;
                if !matches!(first.kind, ExprKind::Integer { .. } | ExprKind::Reference(_)) || !parser.eat("*") {
                    return Ok(DataValue { repeat: None, value: first });
                }
                Ok(DataValue { repeat: Some(first), value: parser.data_constant()? })
            })
        })
    }

    fn data_constant(&mut self) -> Parsed<Expr> {
        let start = self.position;
        let sign = match self.peek() {
            b'(' => match self.primary()? {
                Expr { kind: ExprKind::Parentheses(_), span } => {
                    return fail(span, "a value in DATA cannot have parentheses");
                }
                value => return Ok(value),
            },
            b'+' => UnaryOp::Plus,
            b'-' => UnaryOp::Negate,
            _ => return self.primary(),
        };
        self.move_to(start + 1);
        let operand = self.primary()?;
        Ok(self.finish_expr(start, ExprKind::Unary(sign, Box::new(operand))))
    }
}
