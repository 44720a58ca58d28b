//! One row of the option table.

use std::str::FromStr;

use crate::{Error, Options};

/// Which command line is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Driver,
    Fc1,
}

/// Who takes an option, and how it gets from the driver to `-fc1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Driver,
    Fc1,
    /// Both take it, and the driver hands it on as it was written.
    Forwarded,
    /// Both take it, but the driver works out for itself what to tell `-fc1`.
    Both,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Set(fn(&mut Options)),
    Toggle(fn(&mut Options, bool)),
    Store(fn(&mut Options, String)),
    Parse(fn(&mut Options, &Value<'_>) -> Result<(), Error>),
    /// Accepted and ignored, for the given reason.
    None(&'static str),
    NotImplemented,
}

/// An option. Its spellings are written as `--help` shows them: `-c` is a flag, `-f[no-]wrapv` a flag with its
/// opposite, `-o <file>` takes the next argument and `-I<dir>` the rest of its own. `-x <a> <b>` takes two.
#[derive(Clone, Copy)]
pub(crate) struct Opt {
    pub spellings: &'static [&'static str],
    pub scope: Scope,
    pub hidden: bool,
    pub help: &'static str,
    pub effect: Effect,
}

impl Opt {
    const fn new(scope: Scope, spellings: &'static [&'static str], help: &'static str) -> Opt {
        Opt { spellings, scope, hidden: false, help, effect: Effect::NotImplemented }
    }

    pub const fn driver(spellings: &'static [&'static str], help: &'static str) -> Opt {
        Opt::new(Scope::Driver, spellings, help)
    }

    pub const fn fc1(spellings: &'static [&'static str], help: &'static str) -> Opt {
        Opt::new(Scope::Fc1, spellings, help)
    }

    pub const fn forwarded(spellings: &'static [&'static str], help: &'static str) -> Opt {
        Opt::new(Scope::Forwarded, spellings, help)
    }

    pub const fn both(spellings: &'static [&'static str], help: &'static str) -> Opt {
        Opt::new(Scope::Both, spellings, help)
    }

    /// Leaves the option out of `--help`; `--help-hidden` shows it.
    pub const fn hidden(self) -> Opt {
        Opt { hidden: true, ..self }
    }

    pub const fn set(self, effect: fn(&mut Options)) -> Opt {
        Opt { effect: Effect::Set(effect), ..self }
    }

    /// The effect of a `[no-]` option, which gets `false` for the negative spelling.
    pub const fn toggle(self, effect: fn(&mut Options, bool)) -> Opt {
        Opt { effect: Effect::Toggle(effect), ..self }
    }

    /// The effect of an option that takes any text.
    pub const fn store(self, effect: fn(&mut Options, String)) -> Opt {
        Opt { effect: Effect::Store(effect), ..self }
    }

    /// The effect of an option that can be at fault.
    pub const fn parse(self, effect: fn(&mut Options, &Value<'_>) -> Result<(), Error>) -> Opt {
        Opt { effect: Effect::Parse(effect), ..self }
    }

    pub const fn no_effect(self, reason: &'static str) -> Opt {
        Opt { effect: Effect::None(reason), ..self }
    }

    pub fn is_for(&self, tool: Tool) -> bool {
        !matches!((self.scope, tool), (Scope::Driver, Tool::Fc1) | (Scope::Fc1, Tool::Driver))
    }

    /// Every way to write the option, with `[no-]` expanded.
    pub fn forms(&'static self) -> impl Iterator<Item = Form> {
        self.spellings.iter().flat_map(move |&spelling| {
            let (name, meta) = spelling.split_at(spelling.find('<').unwrap_or(spelling.len()));
            let shape = match name.strip_suffix(' ') {
                Some(_) => Shape::Separate,
                None if meta.is_empty() => Shape::Flag,
                None => Shape::Joined,
            };
            let name = name.trim_end();
            let form = |name: String, positive| Form { option: self, name, shape, meta, positive };
            match name.split_once("[no-]") {
                Some((head, tail)) => {
                    [Some(form([head, tail].concat(), true)), Some(form([head, "no-", tail].concat(), false))]
                }
                None => [Some(form(name.to_owned(), true)), None],
            }
            .into_iter()
            .flatten()
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Flag,
    Joined,
    Separate,
}

/// One way to write an option.
pub(crate) struct Form {
    pub option: &'static Opt,
    pub name: String,
    pub shape: Shape,
    /// The placeholder for the value, such as `<file>`.
    pub meta: &'static str,
    pub positive: bool,
}

impl Form {
    pub fn matches(&self, argument: &str) -> bool {
        match self.shape {
            Shape::Joined => argument.starts_with(&self.name),
            Shape::Flag | Shape::Separate => argument == self.name,
        }
    }

    /// How many of the arguments that follow are its values.
    pub fn separate_values(&self) -> usize {
        if self.shape == Shape::Separate { self.meta.split(' ').count() } else { 0 }
    }

    /// The option as it is written with the given value.
    pub fn written(&self, value: &str) -> String {
        let gap = if self.shape == Shape::Separate { " " } else { "" };
        format!("{}{gap}{value}", self.name)
    }
}

/// One use of an option, with what is needed to quote it in a message.
pub(crate) struct Value<'a> {
    pub text: &'a str,
    pub form: &'a Form,
    pub tool: Tool,
}

impl Value<'_> {
    pub fn written(&self) -> String {
        self.form.written(self.text)
    }

    pub fn invalid(&self) -> Error {
        Error::InvalidValue { value: self.text.to_owned(), argument: self.written() }
    }

    /// The same, where flang names only the option.
    pub fn invalid_for_name(&self) -> Error {
        Error::InvalidValue { value: self.text.to_owned(), argument: self.form.name[1..].to_owned() }
    }

    pub fn unsupported(&self) -> Error {
        Error::UnsupportedValue { value: self.text.to_owned(), option: self.form.name.clone() }
    }

    pub fn number<T: FromStr>(&self) -> Result<T, Error> {
        self.text.parse().map_err(|_| Error::InvalidNumber { value: self.text.to_owned(), argument: self.written() })
    }

    /// The setting that the value names.
    pub fn choose<T: Keyword>(&self) -> Option<T> {
        T::KEYWORDS.iter().find(|(word, _)| *word == self.text).map(|&(_, choice)| choice)
    }

    /// The value itself, if it is one of `words`.
    pub fn one_of(&self, words: &[&'static str]) -> Option<&'static str> {
        words.iter().copied().find(|word| *word == self.text)
    }
}

/// A setting whose values are written as words.
pub trait Keyword: Copy + PartialEq + 'static {
    /// Where several words mean the same, the first is the one that is written.
    const KEYWORDS: &'static [(&'static str, Self)];

    fn keyword(self) -> &'static str {
        Self::KEYWORDS.iter().find(|(_, choice)| *choice == self).map_or("", |(word, _)| word)
    }
}

/// Declares an enum that implements [`Keyword`].
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $($word:literal)|+,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::Keyword for $name {
            const KEYWORDS: &'static [(&'static str, Self)] = &[$($(($word, $name::$variant),)+)+];
        }
    };
}
pub(crate) use keywords;
