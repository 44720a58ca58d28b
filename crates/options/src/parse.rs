//! Matches arguments against the table, left to right.

use std::sync::LazyLock;

use crate::row::{Effect, Form, Opt, Scope, Shape, Value};
use crate::table::rows;
use crate::{Error, Options, Tool, intel};

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| rows().flat_map(Opt::forms).collect());

/// The result of reading a command line. The options are filled as far as possible even if there are errors, since
/// some of them say how errors are shown.
pub struct Parsed {
    pub options: Options,
    pub errors: Vec<Error>,
}

pub fn parse(tool: Tool, arguments: &[String]) -> Parsed {
    let mut options = Options::default();
    let mut errors = Vec::new();
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        if argument == "--" {
            rest.by_ref().for_each(|path| options.add_input(path));
        } else if argument == "-" || !argument.starts_with('-') {
            // Scripts pass an empty variable in quotes, and other drivers skip it.
            if !argument.is_empty() {
                options.add_input(argument);
            }
        } else if let Err(error) = take_option(tool, argument, &mut rest, &mut options) {
            errors.push(error);
        }
    }
    errors.extend(options.actions.check().err());
    if tool == Tool::Fc1 {
        options.inputs.complete_for_fc1();
    }
    Parsed { options, errors }
}

fn take_option<'a>(
    tool: Tool,
    argument: &'a str,
    rest: &mut impl Iterator<Item = &'a String>,
    options: &mut Options,
) -> Result<(), Error> {
    // First, since `-xHost` would pass for `-x`.
    if let Some(ours) = intel::our_spelling(argument) {
        return Err(Error::OfIntel { argument: argument.to_owned(), ours });
    }
    let form = find(tool, argument).ok_or_else(|| unknown(tool, argument))?;
    let separate: Vec<&str> = rest.take(form.separate_values()).map(String::as_str).collect();
    if separate.len() < form.separate_values() {
        return Err(Error::MissingValue(argument.to_owned(), form.separate_values()));
    }
    let text = &if separate.is_empty() { argument[form.name.len()..].to_owned() } else { separate.join(" ") };
    match form.option.effect {
        Effect::Set(effect) => effect(options),
        Effect::Toggle(effect) => effect(options, form.positive),
        Effect::Store(effect) => effect(options, text.to_owned()),
        Effect::Parse(effect) => effect(options, &Value { text, form, tool })?,
        Effect::None(_) => {}
        Effect::NotImplemented => return Err(Error::NotImplemented(form.written(text))),
    }
    if tool == Tool::Driver && form.option.scope == Scope::Forwarded {
        options.forwarded.extend(std::iter::once(argument).chain(separate).map(str::to_owned));
    }
    Ok(())
}

/// The longest spelling wins, so `-Wl,x` is not `-W<warning>`, and `-I dir` is not `-I<dir>` with nothing joined.
fn find(tool: Tool, argument: &str) -> Option<&'static Form> {
    FORMS
        .iter()
        .filter(|form| form.matches(argument) && form.option.is_for(tool))
        .max_by_key(|form| (form.name.len(), form.shape != Shape::Joined))
}

/// The spellings of each row of the table, as `--help` shows them.
pub fn all_spellings() -> impl Iterator<Item = &'static [&'static str]> {
    rows().map(|row| row.spellings)
}

/// The spellings of the row that takes this argument.
pub fn spellings_of(tool: Tool, argument: &str) -> Option<&'static [&'static str]> {
    find(tool, argument).map(|form| form.option.spellings)
}

fn unknown(tool: Tool, argument: &str) -> Error {
    let suggestion = match (tool, find(Tool::Fc1, argument)) {
        (Tool::Driver, Some(_)) => Some(format!("-Xflang {argument}")),
        _ => nearest(tool, argument),
    };
    match suggestion {
        Some(suggestion) => Error::Misspelled { argument: argument.to_owned(), suggestion },
        None => Error::Unknown(argument.to_owned()),
    }
}

fn nearest(tool: Tool, argument: &str) -> Option<String> {
    let (name, value) = argument.split_at(argument.find('=').map_or(argument.len(), |at| at + 1));
    // Any short name is one letter away from another.
    let allowed = (name.len() / 5).min(2);
    FORMS
        .iter()
        .filter(|form| form.option.is_for(tool) && (value.is_empty() || form.shape == Shape::Joined))
        .map(|form| (strsim::osa_distance(name, &form.name), form))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, form)| format!("{}{value}", form.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(tool: Tool, line: &str) -> Parsed {
        parse(tool, &line.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    fn first_error(tool: Tool, line: &str) -> String {
        read(tool, line).errors[0].to_string()
    }

    #[test]
    fn no_spelling_belongs_to_two_rows() {
        for tool in [Tool::Driver, Tool::Fc1] {
            let mut seen = std::collections::HashSet::new();
            for form in FORMS.iter().filter(|form| form.option.is_for(tool)) {
                assert!(seen.insert((&form.name, form.shape == Shape::Joined)), "{} is in two rows", form.name);
            }
        }
    }

    #[test]
    fn effects_suit_their_spellings() {
        for form in FORMS.iter() {
            let takes_value = form.shape != Shape::Flag;
            match form.option.effect {
                Effect::Set(_) => assert!(!takes_value && form.positive, "{}", form.name),
                Effect::Toggle(_) => assert!(!takes_value, "{}", form.name),
                Effect::Store(_) => assert!(takes_value && form.positive, "{}", form.name),
                Effect::Parse(_) | Effect::None(_) | Effect::NotImplemented => {}
            }
        }
    }

    #[test]
    fn forwards_in_order_and_as_written() {
        let parsed = read(Tool::Driver, "-DA=1 -c -I inc -U A -lm a.f");
        assert_eq!(parsed.options.forwarded, ["-DA=1", "-I", "inc", "-U", "A"]);
    }

    #[test]
    fn reports_faults_in_flangs_words() {
        assert_eq!(first_error(Tool::Driver, "-o"), "argument to '-o' is missing (expected 1 value)");
        assert_eq!(first_error(Tool::Driver, "-q"), "unknown argument: '-q'");
        assert_eq!(
            first_error(Tool::Driver, "-fconvret=swap"),
            "unknown argument '-fconvret=swap'; did you mean '-fconvert=swap'?"
        );
        assert_eq!(first_error(Tool::Fc1, "-pic-level 3"), "invalid value '3' in '-pic-level 3'");
    }
}
