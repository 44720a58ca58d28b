//! Seeded properties of OpenMP directives, which are drawn from the tables of directives and clauses.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rflang_syntax::ast::openmp::{Association, ClauseKind, Form as ClauseForm, Leaf, Parentheses, spelling};
use rflang_syntax::{Form, Options, parse, prescan, unparse};
use source::{Diagnostics, SourceMap};

/// The source as the unparser writes it, or the first error.
fn normalized(text: &str, form: Form) -> Result<String, String> {
    let options = Options { form, openmp_directives: true, ..Options::default() };
    let (mut sources, mut diagnostics) = (SourceMap::new(), Diagnostics::default());
    let cooked = prescan(Path::new("case"), text.into(), &options, &mut sources, &mut diagnostics);
    let program = parse(&cooked, &options, &mut diagnostics);
    match diagnostics.as_slice().first() {
        Some(error) => Err(error.message.clone()),
        None => Ok(String::from_utf8(unparse(&program, &mut |_| Vec::new())).unwrap()),
    }
}

const SELECTOR: &str = "construct={parallel, simd(simdlen(4))}, user={condition(score(2): n > 1)}";

fn clause_text(kind: ClauseKind, choice: Index) -> String {
    let argument = match kind.row().form {
        ClauseForm::Bare | ClauseForm::OptionalExpr | ClauseForm::Unsupported => return kind.to_string(),
        ClauseForm::Expr => "do + 1".to_owned(),
        ClauseForm::List => "simd, /end/".to_owned(),
        ClauseForm::ListAndTrailing => "a, b: 2".to_owned(),
        ClauseForm::Reduction => format!("{}: s", choice.get(&["+", ".and.", ".op.", "max", "task"])),
        ClauseForm::Dependence => "sink: i - 1".to_owned(),
        ClauseForm::Keyword(keywords) | ClauseForm::KeywordAndCategory(keywords) => (*choice.get(keywords)).to_owned(),
        ClauseForm::KeywordAndExpr(keywords) => format!("{}, 4", choice.get(keywords)),
        ClauseForm::Selector => SELECTOR.to_owned(),
        ClauseForm::Variant if kind == ClauseKind::When => format!("{SELECTOR}: {}", choice.get(&["", "taskwait"])),
        ClauseForm::Variant => (*choice.get(&["", "barrier", "parallel do private(i)"])).to_owned(),
        ClauseForm::Statement => "omp_priv = 0".to_owned(),
        ClauseForm::Directives => choice.get(Leaf::ROWS).name.to_owned(),
    };
    format!("{kind}({argument})")
}

/// The lines of a main program with one construct. Clauses that cannot be together are not avoided.
fn construct(names: &[Index], clauses: &[(Index, Index)]) -> Vec<String> {
    let is_drawn = |leaf: &Leaf| {
        matches!(leaf.row().association, Association::Block | Association::Loop | Association::None)
            && leaf.row().parentheses == Parentheses::Never
    };
    let outermost: Vec<_> = Leaf::ROWS.iter().map(|row| row.leaf).filter(is_drawn).collect();
    let mut leaves = vec![*names[0].get(&outermost)];
    for name in &names[1..] {
        let inner = leaves[leaves.len() - 1].row().inner;
        leaves.extend((!inner.is_empty()).then(|| *name.get(inner)));
    }
    let allowed: Vec<_> = leaves.iter().flat_map(|leaf| leaf.row().clauses).copied().collect();
    let clauses =
        clauses.iter().filter(|_| !allowed.is_empty()).map(|(kind, it)| clause_text(*kind.get(&allowed), *it));
    let (name, clauses) = (spelling(&leaves), clauses.collect::<Vec<_>>().join(" "));
    let mut lines = vec![format!("!$OMP {name} {clauses}"), "do i = 1, 2".to_owned(), "end do".to_owned()];
    if leaves[leaves.len() - 1].row().association != Association::None {
        lines.push(format!("!$OMP END {}", name.trim_start_matches("BEGIN ")));
    }
    lines.push("end".to_owned());
    lines
}

/// With no blanks, and cut into lines of a given width.
fn in_fixed_form(lines: &[String], width: usize) -> String {
    let mut text = String::new();
    for line in lines {
        let (margin, statement) = line.strip_prefix("!$OMP").map_or(("     ", &**line), |rest| ("C$OMP", rest));
        for (index, piece) in statement.replace(' ', "").as_bytes().chunks(width).enumerate() {
            text += &format!("{margin}{}{}\n", if index == 0 { ' ' } else { '+' }, str::from_utf8(piece).unwrap());
        }
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(45),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_directive_reads_the_same_in_both_forms_and_once_unparsed(
        names in prop::collection::vec(any::<Index>(), 1..7),
        clauses in prop::collection::vec(any::<(Index, Index)>(), 0..5),
        width in 1..=66usize,
    ) {
        let lines = construct(&names, &clauses);
        let free = normalized(&lines.join("\n"), Form::Free);
        prop_assume!(free.is_ok());
        prop_assert_eq!(&normalized(&in_fixed_form(&lines, width), Form::Fixed), &free, "{:?}", lines);
        prop_assert_eq!(&normalized(free.as_ref().unwrap(), Form::Free), &free);
    }
}
