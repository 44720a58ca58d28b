//! The text of `-ccc-print-phases`: a tree of steps, each after those that it needs.

use options::table::actions::Phase;
use options::table::inputs::Language;
use options::{Keyword, Options};

use crate::plan::language;

const STEPS: [(Phase, &str, &str); 4] = [
    (Phase::Preprocess, "preprocessor", "f95-cpp-input"),
    (Phase::Check, "compiler", "ir"),
    (Phase::Assembly, "backend", "assembler"),
    (Phase::Object, "assembler", "object"),
];

pub fn text(options: &Options) -> String {
    let last = options.actions.phase;
    let is_linked = last == Phase::Link;
    let mut lines: Vec<String> = Vec::new();
    let mut linked = Vec::new();
    for input in &options.inputs.files {
        let language = language(input, last);
        let first = match language {
            Some(Language::LlvmIr | Language::Mlir) => 1,
            Some(_) => 0,
            None => STEPS.len(),
        };
        let mut chain = vec![format!("input, \"{}\", {}", input.path, language.map_or("object", Keyword::keyword))];
        for &(phase, name, product) in STEPS[first..].iter().filter(|step| step.0 <= last) {
            let product = if phase == last && last == Phase::Check { "none" } else { product };
            chain.push(format!("{name}, {{{}}}, {product}", lines.len() + chain.len() - 1));
        }
        let margin = if linked.is_empty() || !is_linked { "   " } else { "|  " };
        for (index, step) in chain.iter().enumerate() {
            let branch = match chain.len() - 1 - index + usize::from(is_linked) {
                0 => String::new(),
                1 => if margin == "   " { "+- " } else { "|- " }.to_owned(),
                depth => format!("{margin}{}+- ", "   ".repeat(depth - 2)),
            };
            lines.push(format!("{branch}{}: {step}\n", lines.len()));
        }
        linked.push((lines.len() - 1).to_string());
    }
    lines.extend(is_linked.then(|| format!("{}: linker, {{{}}}, image\n", lines.len(), linked.join(", "))));
    lines.concat()
}
