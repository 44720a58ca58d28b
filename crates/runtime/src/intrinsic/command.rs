//! The command line, the environment and EXECUTE_COMMAND_LINE.

use std::ffi::OsStr;
use std::sync::{Mutex, PoisonError};

use crate::argument::Argument;
use crate::program::start::arguments;
use crate::program::stop::fail;
use crate::system::process::{self, Child, os_str};

crate::implements! { abi::intrinsics::described:
    COMMAND_ARGUMENT_COUNT = rflang2_command_argument_count();
    GET_COMMAND = rflang2_get_command(_, _, _, _);
    GET_COMMAND_ARGUMENT = rflang2_get_command_argument(_, _, _, _, _);
    GET_ENVIRONMENT_VARIABLE = rflang2_get_environment_variable(_, _, _, _, _, _);
    EXECUTE_COMMAND_LINE = rflang2_execute_command_line(_, _, _, _, _);
}

const STATUS_TRUNCATED: i64 = -1;
const STATUS_MISSING: i64 = 1;

/// Defines the arguments that the three GET_ procedures share, from a text or the reason that there is none.
fn deliver(text: Result<&[u8], &str>, [value, length, status, errmsg]: [Argument; 4]) {
    let fits = value.set_text(text.unwrap_or_default());
    length.set_integer(text.unwrap_or_default().len() as i64);
    status.set_integer(match text {
        Ok(_) if fits => 0,
        Ok(_) => STATUS_TRUNCATED,
        Err(reason) => {
            errmsg.set_text(reason.as_bytes());
            STATUS_MISSING
        }
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_command_argument_count() -> i64 {
    arguments().len().saturating_sub(1) as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_get_command(command: Argument, length: Argument, status: Argument, errmsg: Argument) {
    let line = arguments().join(&b' ');
    let text = if arguments().is_empty() { Err("the command line is not available") } else { Ok(&line[..]) };
    deliver(text, [command, length, status, errmsg]);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_get_command_argument(
    number: Argument,
    value: Argument,
    length: Argument,
    status: Argument,
    errmsg: Argument,
) {
    let argument = number.integer().and_then(|number| arguments().get(usize::try_from(number).ok()?));
    deliver(argument.map(Vec::as_slice).ok_or("there is no such command argument"), [value, length, status, errmsg]);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_get_environment_variable(
    name: Argument,
    value: Argument,
    length: Argument,
    status: Argument,
    trim_name: Argument,
    errmsg: Argument,
) {
    let name = if trim_name.logical().unwrap_or(true) { name.trimmed_text() } else { name.text() };
    let found = name.and_then(|name| process::var_os(os_str(&name)));
    let text = found.as_deref().map(OsStr::as_encoded_bytes).ok_or("there is no such environment variable");
    deliver(text, [value, length, status, errmsg]);
}

/// Starts a command in the shell, after the program's own output so far. A null character ends the command.
pub fn start_command(command: Argument) -> std::io::Result<Child> {
    let text = command.trimmed_text().unwrap_or_default();
    let text = text.split(|&byte| byte == 0).next().unwrap_or_default();
    crate::io::flush_all();
    process::start_shell(os_str(text), crate::images::variables_of_launcher())
}

/// The commands that were not waited for. Each call collects those that have ended.
static BACKGROUND: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Gives the value for CMDSTAT= and the message if the command could not be run.
fn execute(command: Argument, wait: Argument, exitstat: Argument) -> Result<(), (i64, String)> {
    let background = || BACKGROUND.lock().unwrap_or_else(PoisonError::into_inner);
    background().retain_mut(|child| matches!(child.try_wait(), Ok(None)));
    let mut child = start_command(command).map_err(|error| (1, format!("cannot start the shell: {error}")))?;
    if wait.logical() == Some(false) {
        background().push(child);
        return Ok(());
    }
    let status = child.wait().map_err(|error| (2, format!("cannot wait for the command: {error}")))?;
    let code = process::exit_code(status);
    exitstat.set_integer(code.into());
    if process::means_invalid_command(code) { Err((3, "Invalid command line".to_owned())) } else { Ok(()) }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_execute_command_line(
    command: Argument,
    wait: Argument,
    exitstat: Argument,
    cmdstat: Argument,
    cmdmsg: Argument,
) {
    let status = match execute(command, wait, exitstat) {
        Ok(()) => 0,
        Err((_, message)) if !cmdstat.is_present() => fail(None, format_args!("EXECUTE_COMMAND_LINE: {message}")),
        Err((status, message)) => {
            cmdmsg.set_text(message.as_bytes());
            status
        }
    };
    cmdstat.set_integer(status);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::argument::tests::{Variable, text};

    #[test]
    fn the_status_tells_a_short_variable_from_a_missing_value() {
        let (value, length, status) = (text(b"xx"), Variable::integers(vec![9_i8]), Variable::integers(vec![9_i64]));
        let arguments = [value.argument(), length.argument(), status.argument(), Argument::ABSENT];
        deliver(Ok(b"abc"), arguments);
        assert_eq!((&value.values[0], length.values[0], status.values[0]), (b"ab", 3, STATUS_TRUNCATED));
        deliver(Err("missing"), arguments);
        assert_eq!((&value.values[0], length.values[0], status.values[0]), (b"  ", 0, STATUS_MISSING));
    }

    #[test]
    fn a_command_gives_its_exit_status() {
        let exitstat = Variable::integers(vec![0_i32]);
        assert_eq!(execute(text(b"exit 7  ").argument(), Argument::ABSENT, exitstat.argument()), Ok(()));
        assert_eq!(exitstat.values, [7]);
        assert!(execute(text(b"exit 127").argument(), Argument::ABSENT, exitstat.argument()).is_err());
    }

    #[test]
    fn the_arguments_are_known_without_a_fortran_main_program() {
        assert_eq!(rflang2_command_argument_count(), process::args_os().count() as i64 - 1);
    }
}
