#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod alphabet;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod number;
mod output;
pub mod prelude;
mod read;
#[cfg(test)]
mod readers_agree;
mod run;
mod scanner;
mod stack;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

// `Input` is chosen here. A crate has the full reader. The bundler sets `minimal_reader` where the
// minimal one gives the same answers, since the full one does not fit a judge's limit on size.
#[cfg(not(minimal_reader))]
mod full;
#[cfg(any(minimal_reader, test))]
mod minimal;
#[cfg(not(minimal_reader))]
pub use full::{Input, Token};
#[cfg(minimal_reader)]
pub use minimal::{Input, Token};

pub use alphabet::Alphabet;
pub use error::{Error, Fault, InputError, Place};
pub use output::Output;
pub use read::Readable;
pub use run::{run, run_submission};
pub use stack::deep_stack;
pub use text::printable;
