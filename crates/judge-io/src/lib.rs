#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "full-reader"), allow(dead_code, unused_variables))]

mod alphabet;
mod checked;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod number;
mod output;
pub mod prelude;
mod read;
mod run;
mod scanner;
mod stack;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use alphabet::Alphabet;
pub use checked::{Input, Token};
pub use error::{Error, Fault, InputError, Place};
pub use output::Output;
pub use read::Readable;
pub use run::run;
pub use stack::deep_stack;
pub use text::printable;
