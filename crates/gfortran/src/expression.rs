//! Expressions: the values of constants, and the bounds and lengths in interfaces.

use crate::Fault;
use crate::declaration::{Obstacle, Role, Writer, Written};
use crate::items::Cursor;
use crate::symbol::{Component, TypeSpec};

const UNKNOWN: Obstacle = Obstacle("a bound, a length or a value of an unknown form");

/// What every expression starts with, and the rest of it.
struct Node<'f> {
    form: &'f str,
    ty: TypeSpec<'f>,
    rank: i64,
    rest: Cursor<'f>,
}

impl<'f> Node<'f> {
    fn read(mut list: Cursor<'f>) -> Result<Self, Fault> {
        let form = list.word()?;
        let ty = TypeSpec::read(list.list()?)?;
        Ok(Node { form, ty, rank: list.number()?, rest: list })
    }
}

fn binary_operator(name: &str) -> Option<&'static str> {
    Some(match name.strip_suffix("_SIGN").unwrap_or(name) {
        "PLUS" => "+",
        "MINUS" => "-",
        "TIMES" => "*",
        "DIVIDE" => "/",
        "POWER" => "**",
        "CONCAT" => "//",
        "AND" => ".and.",
        "OR" => ".or.",
        "EQV" => ".eqv.",
        "NEQV" => ".neqv.",
        "EQ" => "==",
        "NE" => "/=",
        "GT" => ">",
        "GE" => ">=",
        "LT" => "<",
        "LE" => "<=",
        _ => return None,
    })
}

impl<'w, 'f> Writer<'w, 'f> {
    /// Empty for one that is absent.
    pub fn expression(&mut self, list: Cursor<'f>) -> Written {
        if list.is_empty() {
            return Ok(String::new());
        }
        let Node { form, ty, rank, mut rest } = Node::read(list)?;
        match form {
            "CONSTANT" => self.constant(&ty, rest),
            "NULL" => Ok(self.intrinsic("null") + "()"),
            "OP" => self.operation(rest),
            "VARIABLE" => {
                let name = self.name_of(rest.number()?)?;
                Ok(name + &self.selections(rest.list()?)?)
            }
            "FUNCTION" => self.function_reference(&ty, rest),
            "ARRAY" => self.array(&ty, rank, rest),
            "STRUCTURE" => {
                self.follows.insert(ty.kind);
                let values = self.component_values(list)?.into_iter().filter(|it| !it.0.is_empty());
                let values =
                    values.map(|(value, component)| Ok(format!("{}={}", component.name, self.expression(value)?)));
                let values: Vec<_> = values.collect::<Written<_>>()?;
                // The components of C_PTR have other names here.
                let is_standard = self.file.symbol(ty.kind)?.is_standard;
                Ok(format!(
                    "{}({})",
                    self.name_of(ty.kind)?,
                    if is_standard { "0".to_owned() } else { values.join(", ") }
                ))
            }
            _ => Err(UNKNOWN),
        }
    }

    fn operation(&mut self, mut rest: Cursor<'f>) -> Written {
        let operator = rest.word()?;
        let left = self.expression(rest.list()?)?;
        Ok(match operator {
            "UPLUS" | "PARENTHESES" => format!("({left})"),
            "UMINUS" => format!("(-{left})"),
            "NOT" => format!("(.not. {left})"),
            _ => format!("({left} {} {})", binary_operator(operator).ok_or(UNKNOWN)?, self.expression(rest.list()?)?),
        })
    }

    fn selections(&mut self, list: Cursor<'f>) -> Written {
        let count = list.0.len();
        let mut position = 0;
        let parts = list.each_list(|mut part| {
            position += 1;
            match part.word()? {
                "ARRAY" => self.subscripts(part.list()?),
                "SUBSTRING" => Ok(format!("({}:{})", self.expression(part.list()?)?, self.expression(part.list()?)?)),
                "COMPONENT" => {
                    let ty = self.file.symbol(part.number()?)?;
                    let id = part.number()?;
                    let own = ty.components.iter().position(|it| it.id == id);
                    let component = own.map(|index| &ty.components[index]).or_else(|| self.file.component(id));
                    // The parent may be abstract, and then has no component to name.
                    let is_passed_through = own == Some(0) && ty.data.attributes.is_extension && position < count;
                    match component.ok_or(UNKNOWN)? {
                        component if component.name == "_data" || is_passed_through => Ok(String::new()),
                        component if component.is_hidden() => Err(UNKNOWN),
                        component => Ok(format!("%{}", component.name)),
                    }
                }
                "INQUIRY" => Ok(format!("%{}", part.word()?)),
                _ => Err(UNKNOWN),
            }
        })?;
        Ok(parts.concat())
    }

    fn subscripts(&mut self, mut list: Cursor<'f>) -> Written {
        const TRIPLET: i64 = 2;
        let form = list.word()?;
        let rank = list.number()?;
        let width = match form {
            "FULL" => return Ok(String::new()),
            "ELEMENT" => 1,
            "SECTION" => 3,
            _ => return Err(UNKNOWN),
        };
        let dimension = |_| (0..width).map(|_| self.expression(list.list()?)).collect::<Written<Vec<_>>>();
        let dimensions: Vec<_> = (0..rank).map(dimension).collect::<Written<_>>()?;
        let subscripts = dimensions.into_iter().map(|mut parts| {
            parts.truncate(if list.number()? == TRIPLET { 3 } else { 1 });
            parts.pop_if(|stride| stride.is_empty());
            Ok(parts.join(":"))
        });
        Ok(format!("({})", subscripts.collect::<Written<Vec<_>>>()?.join(", ")))
    }

    fn function_reference(&mut self, ty: &TypeSpec<'f>, mut rest: Cursor<'f>) -> Written {
        let written = self.file.symbol(rest.number()?).ok();
        let arguments = rest.list()?.each_list(|mut it| Written::Ok((it.name()?, self.expression(it.list()?)?)))?;
        rest.skip(1)?;
        let present = arguments.iter().enumerate().filter(|(_, argument)| !argument.1.is_empty());
        if rest.number()? == 1 {
            let id = rest.number()?;
            let dummies = &self.file.symbol(id)?.dummies;
            let with_keyword = |(position, (_, value)): (usize, &(&str, String))| {
                Ok(format!("{}={value}", self.file.symbol(*dummies.get(position).ok_or(UNKNOWN)?)?.name))
            };
            let arguments: Vec<_> = present.map(with_keyword).collect::<Written<_>>()?;
            return Ok(format!("{}({})", self.name_of(id)?, arguments.join(", ")));
        }
        let name = match written {
            Some(symbol) if symbol.name.starts_with("__convert") => {
                return self.converted(ty, &arguments.first().ok_or(UNKNOWN)?.1);
            }
            Some(symbol) if symbol.module == "(intrinsic)" || symbol.has("INTRINSIC") => symbol.name,
            _ => rest.name().ok().filter(|name| name.starts_with(char::is_alphabetic)).ok_or(UNKNOWN)?,
        };
        let mut list = Vec::new();
        for (position, (keyword, value)) in present {
            match *keyword {
                "" if position == list.len() => list.push(value.clone()),
                "" => return Err(UNKNOWN),
                _ => list.push(format!("{keyword}={value}")),
            }
        }
        let reference = format!("{}({})", self.intrinsic(name), list.join(", "));
        // An argument that gave the kind may have been dropped.
        if matches!(ty.category, "INTEGER" | "REAL") { self.converted(ty, &reference) } else { Ok(reference) }
    }

    fn converted(&mut self, ty: &TypeSpec, value: &str) -> Written {
        let function = match ty.category {
            "INTEGER" => "int",
            "UNSIGNED" => "uint",
            "REAL" => "real",
            "COMPLEX" => "cmplx",
            "LOGICAL" => "logical",
            _ => return Err(UNKNOWN),
        };
        Ok(format!("{}({value}, kind={})", self.intrinsic(function), ty.kind))
    }

    fn array(&mut self, ty: &TypeSpec<'f>, rank: i64, mut rest: Cursor<'f>) -> Written {
        let elements = rest.list()?.each_list(|mut element| {
            let value = self.expression(element.list()?)?;
            if element.list()?.is_empty() { Ok(value) } else { Err(UNKNOWN) }
        })?;
        let has_own_length = ty.category == "CHARACTER" && ty.length.is_empty();
        let mut text = match has_own_length {
            true if elements.is_empty() => format!("[character(0, {}) ::]", ty.kind),
            true => format!("[{}]", elements.join(", ")),
            false => format!("[{} :: {}]", self.type_spec(ty, Role::Other)?, elements.join(", ")),
        };
        if rank > 1 {
            let extents = rest.list()?.each(Cursor::name)?;
            text = format!("{}({text}, [{}])", self.intrinsic("reshape"), extents.join(", "));
        }
        Ok(text)
    }

    /// The values in a structure constructor, with those of its parent component in place of that.
    fn component_values(&self, constructor: Cursor<'f>) -> Written<Vec<(Cursor<'f>, &'w Component<'f>)>> {
        let Node { ty, mut rest, .. } = Node::read(constructor)?;
        let ty = self.file.symbol(ty.kind)?;
        let values = rest.list()?.each_list(|mut element| element.list())?;
        let mut all = Vec::new();
        for (position, component) in ty.components.iter().enumerate().filter(|it| !it.1.is_hidden()) {
            let value = values.get(position).copied().unwrap_or_default();
            if position == 0 && ty.data.attributes.is_extension && value.has_word("STRUCTURE") {
                all.extend(self.component_values(value)?);
            } else if !self.contents(&component.data)?.attributes.has("ALLOCATABLE") {
                all.push((value, component));
            }
        }
        Ok(all)
    }

    /// Whether it is a structure constructor that gives some part no value.
    pub fn is_partial(&self, value: Cursor<'f>) -> Written<bool> {
        if !value.has_word("STRUCTURE") {
            return Ok(value.is_empty());
        }
        self.component_values(value)?
            .into_iter()
            .try_fold(false, |found, (part, _)| Ok(found || self.is_partial(part)?))
    }
}
