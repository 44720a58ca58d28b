//! The driver's own messages.

use std::env;
use std::io::IsTerminal;
use std::path::Path;

use frontend::Level;
use options::table::messages::{Colour, MessageOptions};

#[derive(Clone)]
pub struct Console {
    /// The name by which the driver was called.
    name: String,
    /// Never `Auto`.
    pub colour: Colour,
    quiet: bool,
}

impl Console {
    pub fn new() -> Console {
        let called = env::args_os().next().unwrap_or_default();
        let name = Path::new(&called).file_name().map_or("rflang".into(), |name| name.to_string_lossy().into_owned());
        Console { name, colour: Colour::Never, quiet: false }
    }

    pub fn configure(&mut self, options: &MessageOptions) {
        self.quiet = options.no_warnings;
        self.colour = match options.colour {
            Colour::Auto if terminal_has_colour() => Colour::Always,
            Colour::Auto => Colour::Never,
            chosen => chosen,
        };
    }

    pub fn error(&self, text: &str) {
        self.print(Level::Error, text);
    }

    pub fn warning(&self, text: &str) {
        if !self.quiet {
            self.print(Level::Warning, text);
        }
    }

    fn print(&self, level: Level, text: &str) {
        frontend::output::to_standard_error(&format!(
            "{}: {}",
            self.name,
            frontend::headline(level, text, self.colour)
        ));
    }
}

fn terminal_has_colour() -> bool {
    std::io::stderr().is_terminal()
        && env::var_os("TERM").is_some_and(|terminal| terminal != "dumb")
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes a line to standard error, which may be a pipe that nobody reads any more.
pub fn line(text: &str) {
    frontend::output::to_standard_error(&format!("{text}\n"));
}
