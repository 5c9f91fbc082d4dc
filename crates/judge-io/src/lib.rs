#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod alphabet;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
#[cfg(not(lean_reader))]
mod layer;
mod lean;
mod output;
mod run;
mod stack;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use alphabet::Alphabet;
pub use error::{Error, Fault, InputError, Place};
#[cfg(not(lean_reader))]
pub use layer::{Input, Token};
#[cfg(lean_reader)]
pub use lean::{Input, token::Token};
pub use output::Output;
pub use run::{run, run_submission};
pub use stack::deep_stack;
pub use text::printable;
