//! Seeded properties of the prescanner, the parser and the unparser together.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rflang_syntax::{Form, Listing, Options, ast, parse, preprocess, prescan, unparse};
use source::{Diagnostics, Severity, SourceMap};

/// Every statement of the language, in the form that the unparser writes.
const EVERY_STATEMENT: &str = include_str!("../../../test/syntax/every_statement.f90");

fn parsed(text: &[u8], options: &Options) -> Result<ast::Program, String> {
    let (mut sources, mut diagnostics) = (SourceMap::new(), Diagnostics::default());
    let cooked = prescan(Path::new("case"), text.to_vec(), options, &mut sources, &mut diagnostics);
    let program = parse(&cooked, options, &mut diagnostics);
    match diagnostics.as_slice().iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(format!("{}: {}", sources.locate(error.primary.span).unwrap(), error.message)),
        None => Ok(program),
    }
}

/// Everything in a tree but its places.
fn shape(program: &ast::Program) -> String {
    format!("{:?}", program.units).split("Span {").map(|piece| piece.split_once('}').map_or(piece, |it| it.1)).collect()
}

fn unparsed(program: &ast::Program) -> Vec<u8> {
    unparse(program, &mut |_| Vec::new())
}

/// The same statements in fixed form, without the blanks outside literals and cut at column 72.
fn to_fixed_form(free: &str) -> String {
    let mut fixed = String::new();
    for line in free.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('!')) {
        let (label, statement) = line.split_at(line.find(|letter: char| !letter.is_ascii_digit()).unwrap());
        let mut in_literal = false;
        let mut is_kept = |&byte: &u8| {
            in_literal ^= byte == b'"';
            in_literal || byte != b' '
        };
        let packed: Vec<u8> = statement.bytes().filter(&mut is_kept).collect();
        for (index, piece) in packed.chunks(66).enumerate() {
            let margin = if index == 0 { format!("{label:6}") } else { "     +".into() };
            fixed += &format!("{margin}{}\n", str::from_utf8(piece).unwrap());
        }
    }
    fixed
}

fn fixed_form() -> Options {
    Options { form: Form::Fixed, ..Options::default() }
}

/// Names that look like keywords, exponents and Hollerith counts once the blanks are gone.
fn name() -> impl Strategy<Value = &'static str> {
    select(&["a", "e1", "d0", "h", "x2h", "if", "do10i", "end", "real", "then", "format", "data", "z", "else"][..])
}

fn expression() -> impl Strategy<Value = String> {
    let literals = [
        "1",
        "20_8",
        "1.",
        ".5",
        "2.5e-3",
        "1d0",
        "3._dp",
        ".true.",
        ".false._1",
        "\"it's\"",
        "\"a \"\" ; ! &\"",
        "k_\"x\"",
        "z'1f'",
        "(1.0, -2)",
        "\"abc\"(2:)",
    ];
    let operators = ["+", "-", "*", "/", "**", "//", ".and.", ".or.", ".eqv.", ".neqv.", ".cross."];
    let leaf = prop_oneof![name().prop_map(String::from), select(literals.to_vec()).prop_map(String::from)];
    leaf.prop_recursive(4, 24, 3, move |inner| {
        let comparison = select(&["==", "/=", "<", ">=", ".eq.", ".le."][..]);
        let pair = (inner.clone(), inner.clone());
        prop_oneof![
            (pair.clone(), select(operators.to_vec())).prop_map(|((a, b), op)| format!("{a} {op} {b}")),
            (pair.clone(), comparison).prop_map(|((a, b), op)| format!("({a} {op} {b})")),
            (select(&["-", "+", ".not. "][..]), inner).prop_map(|(op, a)| format!("({op}{a})")),
            (name(), pair.clone()).prop_map(|(f, (a, b))| format!("{f}({a}, {f}={b})")),
            (name(), pair.clone()).prop_map(|(f, (a, b))| format!("{f}({a}::{b}, :)[1]%{f}")),
            (name(), pair.clone()).prop_map(|(i, (a, b))| format!("(/ {a}, ({b}, {i} = 1, {a}) /)")),
            pair.clone().prop_map(|(a, b)| format!("[real(8) :: {a}, {b}]")),
            pair.prop_map(|(a, b)| format!("({a} ? {b} : 0)")),
        ]
    })
}

fn statements() -> impl Strategy<Value = String> {
    let action = (0..7, name(), expression(), expression()).prop_map(|(choice, n, a, b)| match choice {
        0 => format!("{n} = {a}\n"),
        1 => format!("{n}({a}) = {b}\n"),
        2 => format!("call {n}({a}, {b})\n"),
        3 => format!("if ({a}) {n} => {b}\n"),
        4 => format!("write ({a}, 10) {b}, ({n}({n}), {n} = 1, 2)\n"),
        5 => format!("where ({a}) {n} = {b}\n"),
        _ => format!("print *, {a}\n"),
    });
    action.prop_recursive(3, 12, 2, |inner| {
        (0..6, name(), expression(), inner.clone(), inner).prop_map(|(choice, n, e, a, b)| match choice {
            0 => format!("{a}{b}"),
            1 => format!("if ({e}) then\n{a}else if ({e}) then\n{b}end if\n"),
            2 => format!("{n}: if ({e}) then\n{a}else {n}\n{b}end if {n}\n"),
            3 => format!("do {n} = {e}, 5\n{a}end do\n"),
            4 => format!("select case ({e})\ncase (:{e})\n{a}case default\n{b}end select\n"),
            _ => format!("{n}: block\ninteger {n}({e})\n{a}end block {n}\n"),
        })
    })
}

#[test]
fn every_statement_survives_unparsing_and_fixed_form() {
    let program = parsed(EVERY_STATEMENT.as_bytes(), &Options::default()).unwrap();
    assert_eq!(shape(&parsed(&unparsed(&program), &Options::default()).unwrap()), shape(&program));
    assert_eq!(shape(&parsed(to_fixed_form(EVERY_STATEMENT).as_bytes(), &fixed_form()).unwrap()), shape(&program));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_forms_and_the_unparsed_source_give_one_tree(body in statements()) {
        let source = format!("subroutine s\ncontinue\n{body}end\n");
        let program = parsed(source.as_bytes(), &Options::default()).unwrap();
        prop_assert_eq!(shape(&parsed(&unparsed(&program), &Options::default()).unwrap()), shape(&program));
        prop_assert_eq!(shape(&parsed(to_fixed_form(&source).as_bytes(), &fixed_form()).unwrap()), shape(&program));
    }

    /// Whatever is accepted can be written and read again; whatever is refused gets an error with a place.
    #[test]
    fn damaged_source_gets_an_answer(
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, "[ -~\n\té]{0,2}|\n#define a\\(b\\) |/\\*|4h"), 1..4),
        fixed: bool,
    ) {
        let mut text = if fixed { to_fixed_form(EVERY_STATEMENT) } else { EVERY_STATEMENT.into() }.into_bytes();
        for (index, length, replacement) in edits {
            let start = index.index(text.len());
            text.splice(start..text.len().min(start + length), replacement.bytes());
        }
        let options = Options { preprocess: true, ..if fixed { fixed_form() } else { Options::default() } };
        if let Ok(program) = parsed(&text, &options) {
            let again = parsed(&unparsed(&program), &Options::default()).unwrap();
            prop_assert_eq!(unparsed(&again), unparsed(&program));
            let (mut sources, mut diagnostics) = (SourceMap::new(), Diagnostics::default());
            let listed = preprocess(Path::new("case"), text, &options, Listing::WithLineMarkers, &mut sources, &mut diagnostics);
            prop_assert_eq!(unparsed(&parsed(&listed.text, &options).unwrap()), unparsed(&program));
        }
    }
}
