//! Subscripts, substring ranges and image selectors.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ASSUMED_RANK, Attributes, Expr, ExprKind, Part, Shape, Subscript, SymbolId, Type};

use super::Expressions;
use crate::wording::{counted, describe_type, with_declaration, with_declaration_of};

fn with_part(mut expr: Expr, part: Part, list: Span) -> Expr {
    if let ExprKind::Designator(designator) = &mut expr.kind {
        designator.parts.push(part);
    }
    expr.span = expr.span.to(list);
    expr
}

/// A part of a range, which may be left out. The outer `None` is an error.
fn unless_faulty(part: Option<Expr>) -> Option<Option<Box<Expr>>> {
    (!part.as_ref().is_some_and(Expr::is_error)).then(|| part.map(Box::new))
}

impl Expressions<'_> {
    /// `outer_rank` is that of the part references before the last one.
    pub(super) fn subscripts_or_substring(
        &mut self,
        expr: Expr,
        outer_rank: usize,
        arguments: &[ast::Argument],
        list: Span,
    ) -> Expr {
        let whole = self.env.program.whole_symbol(&expr);
        let has_multiple = arguments.iter().any(|it| matches!(it.value, ast::ArgumentValue::Multiple(_)));
        if let Some(array) = whole.filter(|&symbol| has_multiple || self.env.program.type_and_rank(symbol).1 > 0) {
            return self.subscripted(expr, array, outer_rank, arguments, list);
        }
        let span = expr.span.to(list);
        let last_part = expr.as_designator().and_then(|designator| designator.parts.last());
        let is_result = whole.is_some_and(|symbol| self.env.program[symbol].has(Attributes::RESULT));
        let is_string = expr.ty.is_character() && !matches!(last_part, Some(Part::Substring { .. }));
        match arguments {
            [ast::Argument { keyword: None, value: ast::ArgumentValue::Triplet(range), .. }]
                if is_string && range.stride.is_none() =>
            {
                let Some(range) = self.substring_range(range.lower.as_ref(), range.upper.as_ref()) else {
                    return Expr::error(span);
                };
                self.check_substring_bounds(&expr, &range);
                with_part(expr, range, list)
            }
            _ if is_string => {
                self.env.reject(&Expr { span, ..expr }, "is a string here, so it takes a range such as (i:j)")
            }
            _ if whole.is_none() => self.env.reject(&Expr { span, ..expr }, "has one list of subscripts too many"),
            _ if is_result => self
                .env
                .reject(&Expr { span, ..expr }, "is the result variable; a function needs RESULT to call itself"),
            _ => self.env.reject(&Expr { span, ..expr }, "is neither an array nor a function"),
        }
    }

    fn subscripted(
        &mut self,
        expr: Expr,
        array: SymbolId,
        outer_rank: usize,
        arguments: &[ast::Argument],
        list: Span,
    ) -> Expr {
        let span = expr.span.to(list);
        let rank = self.env.program.type_and_rank(array).1;
        if rank == ASSUMED_RANK || expr.ty == Type::Assumed {
            return self.require_value(expr);
        }
        let Some(subscripts) = self.subscript_list(arguments) else { return Expr::error(span) };
        if subscripts.len() != rank {
            let problem = format!("has rank {rank}, but is given {}", counted(subscripts.len(), "subscript"));
            return self.env.reject(&Expr { span, ..expr }, &problem);
        }
        if rank == 0 {
            return Expr { span, ..expr };
        }
        let section_rank = subscripts.iter().filter(|subscript| !matches!(subscript, Subscript::Scalar(_))).count();
        if section_rank > 0 && outer_rank > 0 {
            return self.env.invalid(span, "only one part of a designator may be an array");
        }
        if self.env.program.is_whole_assumed_size(&expr)
            && matches!(subscripts.last(), Some(Subscript::Triplet { upper: None, .. }))
        {
            return self.env.reject(
                &Expr { span, ..expr },
                "is an assumed-size array, so its last dimension needs an upper bound",
            );
        }
        self.check_subscript_bounds(array, &subscripts);
        with_part(Expr { rank: section_rank + outer_rank, ..expr }, Part::Subscripts(subscripts), list)
    }

    /// One for each dimension.
    fn subscript_list(&mut self, arguments: &[ast::Argument]) -> Option<Vec<Subscript>> {
        let (mut subscripts, mut is_valid) = (Vec::with_capacity(arguments.len()), true);
        for argument in arguments {
            is_valid &= match (&argument.keyword, &argument.value) {
                (None, ast::ArgumentValue::Multiple(value)) => {
                    self.multiple_subscript(value, argument.span).map(|several| subscripts.extend(several))
                }
                _ => self.subscript(argument).map(|one| subscripts.push(one)),
            }
            .is_some();
        }
        is_valid.then_some(subscripts)
    }

    fn multiple_subscript(&mut self, written: &ast::ArgumentValue, span: Span) -> Option<Vec<Subscript>> {
        let parts = match written {
            ast::ArgumentValue::Expr(vector) => [Some(vector), None, None],
            ast::ArgumentValue::Triplet(it) => [&it.lower, &it.upper, &it.stride].map(Option::as_ref),
            _ => [None; 3],
        };
        let parts = parts.map(|part| {
            let value = self.expr(part?);
            Some(self.scalar_or_vector(value, true, "a part of a multiple subscript that is not a vector"))
        });
        if parts.iter().flatten().any(Expr::is_error) {
            return None;
        }
        if parts.iter().flatten().all(|part| part.rank == 0) {
            self.env.error(span, "a multiple subscript needs an integer vector");
            return None;
        }
        let dimensions = self.for_each_dimension(parts)?;
        let subscript = |[lower, upper, stride]: [Option<Expr>; 3]| match written {
            ast::ArgumentValue::Expr(_) => lower.map(Subscript::Scalar),
            _ => self.triplet([lower, upper, stride].map(|part| part.map(Box::new))),
        };
        dimensions.into_iter().map(subscript).collect()
    }

    fn triplet(&mut self, [lower, upper, stride]: [Option<Box<Expr>>; 3]) -> Option<Subscript> {
        if let Some(stride) = stride.as_ref().filter(|stride| stride.as_i64() == Some(0)) {
            self.env.error(stride.span, "a stride cannot be zero");
            return None;
        }
        Some(Subscript::Triplet { lower, upper, stride })
    }

    fn subscript(&mut self, argument: &ast::Argument) -> Option<Subscript> {
        match (&argument.keyword, &argument.value) {
            (None, ast::ArgumentValue::Expr(expr)) => {
                let expr = self.index_value(expr, "a subscript")?;
                match expr.rank {
                    0 => return Some(Subscript::Scalar(expr)),
                    1 => return Some(Subscript::Vector(expr)),
                    rank => self.env.error(expr.span, format!("a vector subscript must have rank 1, not {rank}")),
                }
            }
            (None, ast::ArgumentValue::Triplet(triplet)) => {
                let [lower, upper, stride] = [&triplet.lower, &triplet.upper, &triplet.stride].map(|part| {
                    unless_faulty(part.as_ref().map(|it| self.scalar_index(it, "a part of a subscript triplet")))
                });
                return self.triplet([lower?, upper?, stride?]);
            }
            _ => self.env.error(argument.span, "this is not a subscript"),
        }
        None
    }

    /// Old programs have real subscripts and bounds too.
    pub fn truncated_if_real(&mut self, written: &ast::Expr, what: &str) -> Expr {
        let expr = self.expr(written);
        if !matches!(expr.ty, Type::Real(_)) || expr.rank > 0 {
            return expr;
        }
        self.env.report(Diagnostic::warning(
            "real-subscript",
            expr.span,
            format!("{what} is real, so it is truncated to an integer"),
        ));
        self.env.converted(expr, Type::Integer(8))
    }

    pub fn scalar_index(&mut self, written: &ast::Expr, what: &str) -> Expr {
        let expr = self.truncated_if_real(written, what);
        let fits = matches!(expr.ty, Type::Integer(_));
        self.env.require_scalar(expr, fits, what, "integer")
    }

    /// An integer of any rank.
    fn index_value(&mut self, written: &ast::Expr, what: &str) -> Option<Expr> {
        let expr = self.truncated_if_real(written, what);
        match expr.ty {
            Type::Integer(_) => Some(expr),
            Type::Error => None,
            _ => {
                let message = format!("{what} must be an integer, not {}", describe_type(self.env.program, expr.ty));
                self.env.report(with_declaration_of(self.env.program, Diagnostic::error(expr.span, message), &expr));
                None
            }
        }
    }

    pub(super) fn substring_range(&mut self, start: Option<&ast::Expr>, end: Option<&ast::Expr>) -> Option<Part> {
        let [start, end] =
            [start, end].map(|bound| unless_faulty(bound.map(|it| self.integer_expr(it, "a substring bound"))));
        Some(Part::Substring { start: start?, end: end? })
    }

    /// Only a warning: the reference may never be executed.
    fn check_subscript_bounds(&mut self, array: SymbolId, subscripts: &[Subscript]) {
        let entity = &self.env.program[array];
        let Some(Shape::Explicit(bounds)) = entity.as_object().map(|object| &object.shape) else { return };
        if entity.has(Attributes::PARAMETER) {
            return;
        }
        for (dimension, (bounds, subscript)) in bounds.iter().zip(subscripts).enumerate() {
            let lower = bounds.lower.as_i64();
            let upper = bounds.upper.as_ref().and_then(Expr::as_i64);
            // Before assumed size, a dummy array was declared with a last extent of 1.
            let is_open = entity.has(Attributes::DUMMY) && dimension + 1 == subscripts.len() && upper == Some(1);
            for (index, span) in extreme_subscripts(subscript).into_iter().flatten() {
                let (side, bound) = match (lower, upper) {
                    (Some(lower), _) if index < lower => ("below the lower", lower),
                    (_, Some(upper)) if index > upper && !is_open => ("above the upper", upper),
                    _ => continue,
                };
                let place =
                    if subscripts.len() > 1 { format!(" in dimension {}", dimension + 1) } else { String::new() };
                let message = format!("subscript {index} is {side} bound {bound} of '{}'{place}", entity.name);
                let diagnostic =
                    with_declaration(self.env.program, Diagnostic::warning("out-of-bounds", span, message), array);
                return self.env.report(diagnostic);
            }
        }
    }

    fn check_substring_bounds(&mut self, string: &Expr, range: &Part) {
        let Part::Substring { start, end } = range else { return };
        let Some(entity) = self.env.program.last_symbol(string).map(|symbol| &self.env.program[symbol]) else { return };
        let length = entity.as_object().and_then(|object| object.ty.constant_length());
        let first = start.as_ref().map_or(Some(1), |start| start.as_i64());
        let last = end.as_ref().map_or(length, |end| end.as_i64());
        let (Some(first), Some(last), false) = (first, last, entity.has(Attributes::PARAMETER)) else { return };
        if first <= last && (first < 1 || length.is_some_and(|length| last > length)) {
            let message = format!("the substring ({first}:{last}) is outside '{}'", entity.name);
            self.env.report(with_declaration_of(
                self.env.program,
                self.env.unless_legacy(string.span, message),
                string,
            ));
        }
    }

    pub(super) fn image_selector(&mut self, expr: Expr, arguments: &[ast::Argument], list: Span) -> Expr {
        let span = expr.span.to(list);
        let corank = self.env.program.last_symbol(&expr).map_or(0, |symbol| self.env.program.corank_of(symbol));
        if corank == 0 || self.env.program.is_coindexed(&expr) {
            return self.env.reject(&Expr { span, ..expr }, "is not a coarray");
        }
        let (cosubscripts, specifiers) =
            arguments.split_at(arguments.iter().take_while(|it| it.keyword.is_none()).count());
        if cosubscripts.len() != corank {
            let problem = format!("has corank {corank}, but is given {}", counted(cosubscripts.len(), "cosubscript"));
            return self.env.reject(&Expr { span, ..expr }, &problem);
        }
        let cosubscript = |argument: &ast::Argument| match argument.as_expr() {
            Some(expr) => self.integer_expr(expr, "a cosubscript"),
            None => self.env.invalid(argument.span, "a cosubscript must be a scalar integer"),
        };
        let cosubscripts: Vec<Expr> = cosubscripts.iter().map(cosubscript).collect();
        let [stat, team, team_number, notify] = self.specifiers(specifiers, ["stat", "team", "team_number", "notify"]);
        let team = match (team, team_number) {
            (Some(_), Some(number)) => Some(self.env.invalid(number.span, "TEAM= and TEAM_NUMBER= exclude each other")),
            (Some(team), None) => Some(self.team_value(team)),
            (None, Some(number)) => Some(self.integer_expr(number, "TEAM_NUMBER=")),
            (None, None) => None,
        };
        let stat = stat.map(|stat| Box::new(self.stat_variable(stat)));
        let notify = notify.map(|notify| self.notify_variable(notify, expr.span));
        if cosubscripts.iter().chain(&team).chain(&notify).any(Expr::is_error) {
            return Expr::error(span);
        }
        with_part(
            expr,
            Part::ImageSelector { cosubscripts, team: team.map(Box::new), stat, notify: notify.map(Box::new) },
            list,
        )
    }

    /// NOTIFY= in the image selector of `coarray`.
    fn notify_variable(&mut self, written: &ast::Expr, coarray: Span) -> Expr {
        let variable = self.expr(written);
        let program = &*self.env.program;
        let problem = match variable.ty {
            Type::Error => return variable,
            _ if !self.surroundings.is_assigned(coarray) => {
                "is in NOTIFY=, which only the variable of an assignment can have"
            }
            ty if !program.is_intrinsic_module_type(ty, "notify_type") || variable.rank > 0 => {
                "must be a scalar of NOTIFY_TYPE"
            }
            _ if program.is_coindexed(&variable) => {
                "is coindexed, but NOTIFY= names a variable of the image that is assigned to"
            }
            _ if program.coarray_of(&variable).is_none() => "must be a coarray",
            _ => return variable,
        };
        self.env.reject(&variable, problem)
    }
}

/// The first and last values that a constant subscript selects.
fn extreme_subscripts(subscript: &Subscript) -> Option<[(i64, Span); 2]> {
    match subscript {
        Subscript::Scalar(index) => Some([(index.as_i64()?, index.span); 2]),
        Subscript::Triplet { lower: Some(lower), upper: Some(upper), stride } => {
            let stride = stride.as_ref().map_or(Some(1), |stride| stride.as_i64())?;
            let distance = upper.as_i64()?.checked_sub(lower.as_i64()?)?;
            let last = upper.as_i64()? - distance.checked_rem(stride)?;
            (distance == 0 || (distance > 0) == (stride > 0))
                .then_some([(lower.as_i64()?, lower.span), (last, upper.span)])
        }
        _ => None,
    }
}
