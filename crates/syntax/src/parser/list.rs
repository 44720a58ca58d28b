//! Argument lists, and lists with implied DO loops.

use super::{Parsed, Parser, fail};
use crate::ast::{Argument, ArgumentValue, ExprKind, ImpliedDo, ListItem, LoopBounds, Triplet};

impl Parser<'_> {
    pub(super) fn parenthesized_arguments(&mut self) -> Parsed<Vec<Argument>> {
        self.parenthesized(|parser| if parser.at(")") { Ok(Vec::new()) } else { parser.arguments() })
    }

    pub(super) fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        self.list(Self::argument)
    }

    pub(super) fn argument(&mut self) -> Parsed<Argument> {
        let start = self.position;
        let keyword = self.argument_keyword();
        let value = self.argument_value()?;
        Ok(Argument { keyword, value, span: self.span_from(start) })
    }

    fn argument_value(&mut self) -> Parsed<ArgumentValue> {
        let start = self.position;
        match self.peek() {
            b'*' => {
                self.eat("*");
                let is_label = self.peek().is_ascii_digit();
                return Ok(if is_label { ArgumentValue::Label(self.label_reference()?) } else { ArgumentValue::Star });
            }
            b'%' => {
                self.eat("%");
                let passings: [(_, fn(_) -> _); 2] =
                    [("val", ArgumentValue::PercentVal), ("ref", ArgumentValue::PercentRef)];
                if let Some(passing) = self.one_of(&passings) {
                    self.extension("percent-argument", self.span_from(start), "passing by %VAL or %REF");
                    return self.parenthesized_expr().map(passing);
                }
                self.position = start;
            }
            b'@' => {
                self.eat("@");
                return self.value_or_range().map(|value| ArgumentValue::Multiple(Box::new(value)));
            }
            _ => {}
        }
        self.value_or_range()
    }

    fn value_or_range(&mut self) -> Parsed<ArgumentValue> {
        let lower = if self.at(":") { None } else { Some(self.expr()?) };
        match (self.eat(":"), lower) {
            (false, Some(value)) => Ok(ArgumentValue::Expr(value)),
            (_, Some(lower)) if self.eat("*") => Ok(ArgumentValue::ToStar(lower)),
            (_, lower) => {
                let (upper, stride) = (self.optional_bound()?, self.after(":", Self::expr)?);
                Ok(ArgumentValue::Triplet(Box::new(Triplet { lower, upper, stride })))
            }
        }
    }

    /// Specifiers, each with its keyword.
    pub(super) fn specifiers(&mut self) -> Parsed<Vec<Argument>> {
        self.list(|parser| match parser.at_name_and_equals() {
            true => parser.argument(),
            false => parser.expected("a specifier such as 'stat='"),
        })
    }

    /// Operands and then, after a comma, specifiers.
    pub(super) fn operands_and_specifiers<T>(
        &mut self,
        mut operand: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<(Vec<T>, Vec<Argument>)> {
        if self.at_name_and_equals() {
            return fail(self.next_token_span(), "specifiers must come after the other items of the list");
        }
        let mut operands = vec![operand(self)?];
        while self.eat(",") {
            if self.at_name_and_equals() {
                return Ok((operands, self.specifiers()?));
            }
            operands.push(operand(self)?);
        }
        Ok((operands, Vec::new()))
    }

    /// What stands between the brackets.
    pub(super) fn array_constructor(&mut self) -> Parsed<ExprKind> {
        let type_spec = self.leading_type_spec()?.map(Box::new);
        let items = match self.at("]") || self.at("/)") {
            true if type_spec.is_some() => Vec::new(),
            true => return fail(self.next_token_span(), "an empty array constructor needs a type, as in [integer ::]"),
            false => self.list(Self::constructor_item)?,
        };
        Ok(ExprKind::ArrayConstructor { type_spec, items })
    }

    fn constructor_item(&mut self) -> Parsed<ListItem> {
        let start = self.position;
        match self.list_item()? {
            ListItem::Expr(first) if self.eat(":") => {
                let kind = ExprKind::Sequence(Box::new((first, self.expr()?, self.after(":", Self::expr)?)));
                let span = self.span_from(start);
                self.extension("triplet-in-array-constructor", span, "a triplet in an array constructor");
                Ok(ListItem::Expr(crate::ast::Expr { kind, span }))
            }
            item => Ok(item),
        }
    }

    pub(super) fn list_item(&mut self) -> Parsed<ListItem> {
        if self.at_implied_do() { self.implied_do(Self::list_item) } else { self.expr().map(ListItem::Expr) }
    }

    fn at_implied_do(&self) -> bool {
        let is_control = |index: usize| self.is_equals(index) && !b"=<>/".contains(&self.text[index - 1]);
        self.at("(") && self.find_outside_brackets(self.position + 1, is_control).is_some_and(is_control)
    }

    pub(super) fn implied_do(&mut self, item: fn(&mut Self) -> Parsed<ListItem>) -> Parsed<ListItem> {
        let start = self.position;
        let (items, type_spec, bounds) = self.parenthesized(|parser| {
            let mut items = Vec::new();
            loop {
                items.push(item(parser)?);
                parser.expect(",")?;
                let type_spec = parser.leading_type_spec()?;
                if type_spec.is_some() || parser.at_name_and_equals() {
                    return Ok((items, type_spec, parser.loop_bounds(",")?));
                }
            }
        })?;
        Ok(ListItem::ImpliedDo(Box::new(ImpliedDo { items, type_spec, bounds, span: self.span_from(start) })))
    }

    /// `i = 1, n, 2`, or the same with colons.
    pub(super) fn loop_bounds(&mut self, separator: &str) -> Parsed<LoopBounds> {
        let variable = self.name()?;
        self.expect("=")?;
        let start = self.expr()?;
        self.expect(separator)?;
        Ok(LoopBounds { variable, start, end: self.expr()?, step: self.after(separator, Self::expr)? })
    }
}
