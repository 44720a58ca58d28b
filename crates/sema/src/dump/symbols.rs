//! Symbols as text, for `-fdebug-dump-symbols` and `-fdebug-unparse-with-symbols`.

use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use tree::{
    Attributes, Dummy, Expr, Facts, Length, Object, ProcedureKind, Program, ScopeId, ScopeKind, Shape, SymbolId,
    SymbolKind, Type,
};

use crate::wording::attribute_name;

/// One occurrence of a name.
#[derive(Clone, Debug)]
pub struct Reference {
    pub span: Span,
    pub symbol: SymbolId,
    /// The first occurrence of its entity.
    pub is_definition: bool,
    /// The path of the entity, such as `/main/x`; for a definition, also what it is.
    pub text: String,
}

/// Each scope, with a line for each of its symbols in alphabetical order, and then the scopes inside it.
pub fn dump_symbols(program: &Program) -> String {
    let mut children: FxHashMap<Option<ScopeId>, Vec<ScopeId>> = FxHashMap::default();
    let (intrinsic, others): (Vec<_>, Vec<_>) = program.scopes.iter().partition(|(_, scope)| scope.is_intrinsic);
    others.into_iter().for_each(|(id, scope)| children.entry(scope.parent).or_default().push(id));
    let mut text = String::new();
    let mut stack: Vec<_> = children.get(&None).into_iter().flatten().map(|&id| (Some(id), 0)).collect();
    if !intrinsic.is_empty() {
        stack.splice(0..0, intrinsic.iter().rev().map(|&(id, _)| (Some(id), 2)).chain([(None, 1)]));
    }
    while let Some((id, depth)) = stack.pop() {
        let indent = "  ".repeat(depth);
        let Some(id) = id else {
            text += &format!("{indent}IntrinsicModules scope:\n");
            continue;
        };
        let scope = &program[id];
        let heading =
            format!("{:?} scope: {}{}", scope.kind, scope.name, if scope.is_intrinsic { ", INTRINSIC" } else { "" });
        text += &format!("{indent}{}\n", heading.trim_end());
        let mut symbols = scope.symbols.clone();
        symbols.sort_by_key(|&symbol| &program[symbol].name);
        for symbol in symbols {
            let attributes = attribute_names(program[symbol].attributes).into_iter().map(|name| format!(", {name}"));
            let attributes: String = attributes.collect();
            text += &format!("{indent}  {}{attributes}: {}\n", program[symbol].name, details(program, symbol));
        }
        stack.extend(children.get(&Some(id)).into_iter().flatten().rev().map(|&child| (Some(child), depth + 1)));
    }
    text
}

fn attribute_names(attributes: Attributes) -> Vec<&'static str> {
    let intent = attributes & (Attributes::INTENT_IN | Attributes::INTENT_OUT);
    let others = attributes - intent - Attributes::DUMMY - Attributes::RESULT;
    let mut names: Vec<_> = others.iter().chain((!intent.is_empty()).then_some(intent)).map(attribute_name).collect();
    names.sort_unstable();
    names
}

fn details(program: &Program, id: SymbolId) -> String {
    let names = |symbols: &mut dyn Iterator<Item = SymbolId>| {
        symbols.map(|it| &*program[it].name).collect::<Vec<_>>().join(",")
    };
    let symbol = &program[id];
    let roles = [
        (symbol.has(Attributes::DUMMY), " dummy"),
        (symbol.has(Attributes::RESULT), " funcResult"),
        (symbol.is(Facts::IMPLICITLY_TYPED), " (implicit)"),
    ];
    let roles: String = roles.into_iter().filter(|(holds, _)| *holds).map(|(_, role)| role).collect();
    let text = match &symbol.kind {
        SymbolKind::Object(object) => format!("ObjectEntity{roles} {}", object_details(program, object)),
        SymbolKind::Procedure(procedure) => {
            let characteristics = &program[procedure.characteristics];
            let is_entity = !characteristics.is_explicit || matches!(procedure.kind, ProcedureKind::Indirect);
            let mut text = format!("{}{roles}", if is_entity { "ProcEntity" } else { "Subprogram" });
            if let Some(result) = characteristics.result.and_then(|result| program[result].as_object()) {
                text += &format!(" {}", object_details(program, result));
            }
            if characteristics.is_explicit {
                let name = |dummy: &Dummy| if let Dummy::Entity(id) = dummy { &*program[*id].name } else { "*" };
                text += &format!(" ({})", characteristics.dummies.iter().map(name).collect::<Vec<_>>().join(","));
            }
            text
        }
        SymbolKind::DerivedType(id) => {
            format!("DerivedType components: {}", names(&mut program[*id].components.iter().copied()))
        }
        SymbolKind::ParameterizedType(kinds) => format!("DerivedType kinds: {}", kinds.join(",")),
        SymbolKind::Namelist(objects) => format!("Namelist: {}", names(&mut objects.iter().map(|(_, object)| *object))),
        SymbolKind::Generic(generic) => format!("Generic procs: {}", names(&mut generic.specifics.iter().copied())),
        SymbolKind::Intrinsic(_) => "ProcEntity".to_owned(),
        SymbolKind::Ambiguous(..) => "UseError".to_owned(),
    };
    match &symbol.binding_label {
        Some(label) => format!("{text} bindName: {label}"),
        None => text,
    }
}

fn object_details(program: &Program, object: &Object) -> String {
    let value = |expr: &Expr| expr.as_i64().map_or_else(|| "?".to_owned(), |value| value.to_string());
    let mut text = match (object.ty.base, &object.ty.length) {
        (Type::Character(kind), Some(Length::Explicit(length))) => format!("type: CHARACTER({},{kind})", value(length)),
        (Type::Character(kind), Some(Length::Assumed)) => format!("type: CHARACTER(*,{kind})"),
        (Type::Character(kind), _) => format!("type: CHARACTER(:,{kind})"),
        (Type::Derived(id), _) => format!("type: TYPE({})", program[id].name),
        (Type::Class(id), _) => format!("type: CLASS({})", program[id].name),
        (ty, _) => format!("type: {}", fold::text::type_name(program, ty).to_uppercase()),
    };
    for (label, shape) in [("shape", &object.shape), ("coshape", &object.coshape)] {
        let dimensions: Vec<_> = match shape {
            Shape::Scalar => continue,
            Shape::Explicit(bounds) => bounds
                .iter()
                .map(|it| format!("{}:{}", value(&it.lower), it.upper.as_ref().map_or("*".to_owned(), value)))
                .collect(),
            Shape::Assumed(lower) => lower.iter().map(|lower| format!("{}:", value(lower))).collect(),
            Shape::Deferred(rank) => vec![":".to_owned(); *rank],
            Shape::AssumedRank => vec!["..".to_owned()],
        };
        text += &format!(" {label}: {}", dimensions.join(","));
    }
    if let Some(scalar) = object.init.as_ref().filter(|it| it.ty.kind().is_some()).and_then(|it| it.as_scalar())
        && !matches!(scalar, tree::Scalar::Null | tree::Scalar::Target(_))
    {
        text += &format!(" init: {}", fold::text::scalar(object.ty.base, scalar));
    }
    if let Some((storage, offset)) = object.storage {
        let block = program[storage].common.as_ref().map(|name| format!(" common: /{name}/")).unwrap_or_default();
        text += &format!("{block} offset={offset}");
    }
    text
}

pub(crate) fn describe_references(program: &Program, mut found: Vec<(Span, SymbolId)>) -> Vec<Reference> {
    found.sort_by_key(|&(span, _)| span);
    found.dedup_by_key(|&mut (span, _)| span);
    let mut seen = FxHashSet::default();
    let reference = |(span, symbol): (Span, SymbolId)| {
        let entity = &program[symbol];
        let scopes = program.enclosing(entity.scope).map(|scope| &program[scope]);
        let mut path: Vec<_> = scopes
            .filter(|it| it.kind != ScopeKind::Global)
            .map(|it| match &*it.name {
                "" => format!("/{:?}", it.kind),
                name => format!("/{name}"),
            })
            .collect();
        path.reverse();
        let mut text = format!("{}/{}", path.concat(), entity.name);
        let is_definition = seen.insert(symbol);
        if is_definition {
            let attributes = attribute_names(entity.attributes).join(", ");
            text = [text, attributes, details(program, symbol)].join(" ").replace("  ", " ");
        }
        Reference { span, symbol, is_definition, text }
    };
    found.into_iter().map(reference).collect()
}
