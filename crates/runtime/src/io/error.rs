//! Error, end-of-file and end-of-record conditions.

use abi::io::{IOSTAT_END, IOSTAT_EOR, IOSTAT_INQUIRE_INTERNAL_UNIT};

use crate::system::process::{cause, error_number};

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Values of IOSTAT=, which are gfortran's. A failed system call gives its `errno` instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Code {
    EndOfRecord = IOSTAT_EOR,
    EndOfFile = IOSTAT_END,
    System = 5000,
    Conflict = 5001,
    BadSpecifier = 5002,
    MissingSpecifier = 5003,
    BadUnit = 5005,
    Format = 5006,
    BadAction = 5007,
    BadValue = 5010,
    Overflow = 5011,
    DirectRecordFull = 5015,
    ShortRecord = 5016,
    CorruptFile = 5017,
    InquireInternalUnit = IOSTAT_INQUIRE_INTERNAL_UNIT,
}

/// Boxed, so that success costs one register.
#[derive(Debug)]
pub struct Error(Box<(i32, String)>);

impl Error {
    #[cold]
    pub fn new(iostat: i32, message: impl Into<String>) -> Error {
        Error(Box::new((iostat, message.into())))
    }

    pub fn end_of_file() -> Error {
        Code::EndOfFile.error("End of file")
    }

    pub fn end_of_record() -> Error {
        Code::EndOfRecord.error("End of record")
    }

    pub fn iostat(&self) -> i32 {
        self.0.0
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }

    /// Says what was being done. The end of a file or a record needs no explanation.
    pub fn context(self, what: impl std::fmt::Display) -> Error {
        if self.iostat() < 0 { self } else { Error::new(self.iostat(), format!("{what}: {}", self.message())) }
    }
}

impl Code {
    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(self as i32, message)
    }

    pub fn fail<T>(self, message: impl Into<String>) -> Result<T> {
        Err(self.error(message))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::new(error_number(&error).unwrap_or(Code::System as i32), cause(&error))
    }
}

/// A short, printable form of a piece of input, for messages.
pub fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 60;
    let shown = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]).replace(char::is_control, "?");
    format!("'{shown}{}'", if text.len() > SHOWN { "..." } else { "" })
}
