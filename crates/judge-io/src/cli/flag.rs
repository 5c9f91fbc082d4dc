//! A command-line option that one solver adds to the shared ones.

use crate::Error;
use std::ffi::OsString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A `--flag` on the command line, which may take the next argument as its value.
pub struct Flag<'a> {
    pub(super) name: String,
    pub(super) parser: &'a mut lexopt::Parser,
}

impl Flag<'_> {
    /// The name, without its dashes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes the flag's value. A `-` or another `--flag` in its place is refused.
    pub fn value(&mut self) -> Result<OsString, Error> {
        match self.parser.value() {
            Ok(value) if value != "-" && !value.to_string_lossy().starts_with("--") => Ok(value),
            _ => Err(Error::Usage(format!("--{} needs a value", self.name))),
        }
    }

    /// Takes the flag's value, as a number within `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        let value = self.value()?;
        let (value, name, least, most) =
            (value.to_string_lossy(), &self.name, range.start(), range.end());
        value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            Error::Usage(format!("--{name} takes a number from {least} to {most}, not `{value}`"))
        })
    }

    /// The error for a flag that the solver does not have.
    pub fn unknown(&self) -> Error {
        Error::Usage(format!("there is no option --{}", self.name))
    }
}

pub(super) fn usage(error: lexopt::Error) -> Error {
    Error::Usage(error.to_string())
}
