//! OpenMP directives and constructs. The parser has checked them against the tables of directives and clauses.

mod clauses;
mod directives;
mod selectors;

pub use clauses::{ClauseKind, ClauseRow, Form};
pub use directives::{Association, Leaf, LeafRow, Parentheses};
pub use selectors::{Trait, TraitSet};
use source::Span;

use super::{Block, Executable, Expr, GenericKind, GenericSpec, LoopBounds, Name, TypeSpec};

/// An executable directive, and the statements that it is associated with.
///
/// The body of a loop construct is one DO loop, or one construct that transforms a loop. SECTION and SCAN directives
/// stand alone among the statements that they separate.
#[derive(Clone, Debug)]
pub struct Construct {
    pub directive: Directive,
    pub body: Block,
    pub end: Option<Directive>,
}

#[derive(Clone, Debug)]
pub struct Directive {
    /// Several, outermost first, for a combined or composite construct.
    pub leaves: Vec<Leaf>,
    pub argument: Argument,
    pub clauses: Vec<Clause>,
    pub span: Span,
}

/// What stands in parentheses after the name of a directive.
#[derive(Clone, Debug)]
pub enum Argument {
    None,
    List(Vec<Item>),
    /// The combiner is an assignment or a call. It may be in a clause instead.
    Reduction {
        identifier: GenericSpec,
        types: Vec<TypeSpec>,
        combiner: Option<Box<Executable>>,
    },
    Mapper {
        name: Option<Name>,
        type_spec: TypeSpec,
        variable: Name,
    },
    Variant {
        base: Option<Name>,
        variant: Name,
    },
}

/// `kind(modifiers: keyword, items: trailing)`, with the parts that its [`Form`] has.
#[derive(Clone, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    pub modifiers: Vec<Modifier>,
    pub keyword: Option<&'static str>,
    pub items: Vec<Item>,
    pub trailing: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Modifier {
    Keyword(&'static str),
    /// The directive that an IF clause applies to.
    Directive(Leaf),
    Iterator(Vec<(Option<TypeSpec>, LoopBounds)>),
    /// Always the last modifier of a reduction.
    Identifier(GenericSpec),
    /// An allocator, a lower bound, or a modifier with an argument such as `mapper(name)`.
    Expr(Expr),
    /// In MATCH and WHEN.
    Selector(Vec<Trait>),
}

#[derive(Clone, Debug)]
pub enum Item {
    Expr(Expr),
    CommonBlock(Name),
    /// An assignment or a call, in COMBINER and INITIALIZER.
    Statement(Box<Executable>),
    /// In ABSENT and CONTAINS.
    Directive(Leaf),
    /// In WHEN and OTHERWISE.
    Variant(Box<Directive>),
}

/// The name of a directive in capitals.
pub fn spelling(leaves: &[Leaf]) -> String {
    leaves.iter().map(Leaf::to_string).collect::<Vec<_>>().join(" ")
}

/// A reduction identifier as it is written: `+`, `.and.` or `max`.
pub fn identifier_spelling(identifier: &GenericKind) -> String {
    match identifier {
        GenericKind::Operator(op) => op.spelling().to_owned(),
        GenericKind::DefinedOperator(name) => format!(".{name}."),
        other => other.to_string(),
    }
}

impl Directive {
    pub fn outermost(&self) -> Leaf {
        self.leaves[0]
    }

    pub fn innermost(&self) -> Leaf {
        self.leaves[self.leaves.len() - 1]
    }

    pub fn clause(&self, kind: ClauseKind) -> Option<&Clause> {
        self.clauses.iter().find(|clause| clause.kind == kind)
    }

    pub fn has(&self, kind: ClauseKind) -> bool {
        self.clause(kind).is_some()
    }

    pub fn items(&self) -> &[Item] {
        if let Argument::List(items) = &self.argument { items } else { &[] }
    }

    /// The statement of DECLARE REDUCTION that is its COMBINER or its INITIALIZER, wherever it is written.
    pub fn statement(&self, kind: ClauseKind) -> Option<&Executable> {
        match (&self.argument, self.clause(kind).and_then(|clause| clause.items.first())) {
            (_, Some(Item::Statement(statement))) => Some(statement),
            (Argument::Reduction { combiner, .. }, _) if kind == ClauseKind::Combiner => combiner.as_deref(),
            _ => None,
        }
    }

    pub fn association(&self) -> Association {
        match self.innermost() {
            Leaf::Ordered if self.has(ClauseKind::Depend) || self.has(ClauseKind::Doacross) => Association::None,
            Leaf::Metadirective => {
                let own: Vec<_> = self.clauses.iter().filter_map(Clause::variant).map(Directive::association).collect();
                let is_alone = |it: &Association| matches!(it, Association::None | Association::Utility);
                if own.iter().all(is_alone) { Association::None } else { Association::Statement }
            }
            leaf => leaf.row().association,
        }
    }
}

impl Construct {
    /// With those of the END directive.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.directive.clauses.iter().chain(self.end.iter().flat_map(|end| &end.clauses))
    }
}

impl Clause {
    pub fn has_modifier(&self, keyword: &str) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Keyword(own) if *own == keyword))
    }

    pub fn expr(&self) -> Option<&Expr> {
        self.items.first()?.as_expr()
    }

    pub fn identifier(&self) -> Option<&GenericSpec> {
        if let Modifier::Identifier(identifier) = self.modifiers.last()? { Some(identifier) } else { None }
    }

    pub fn selector(&self) -> &[Trait] {
        if let Some(Modifier::Selector(traits)) = self.modifiers.first() { traits } else { &[] }
    }

    pub fn variant(&self) -> Option<&Directive> {
        if let Item::Variant(directive) = self.items.first()? { Some(directive) } else { None }
    }

    pub fn directive_modifier(&self) -> Option<Leaf> {
        if let Modifier::Directive(leaf) = self.modifiers.first()? { Some(*leaf) } else { None }
    }
}

impl Item {
    pub fn as_expr(&self) -> Option<&Expr> {
        if let Item::Expr(expr) = self { Some(expr) } else { None }
    }

    pub fn as_name(&self) -> Option<&Name> {
        self.as_expr()?.as_name()
    }
}
