//! A solver's side of an online judge: it reads the input, writes the answers, and reports bad input
//! with its line and column.
//!
//! A solver is one function from an [`Input`] to an [`Output`], and [`run()`] is the `main` around
//! it. [`prelude`] has all that it needs. There are two ways to read. The *short way*, with
//! [`Input::read`] and [`Input::grid`], reads values by their type and suits a contest. The
//! *checked way*, with [`Input::number`] and [`Input::table`], also takes each value's limits, and
//! suits validating an input or taking it as people paste it. It accepts any line ends, blank
//! lines, indentation, and white space, commas or semicolons between cells.
//!
//! `crates/judge-io/README.md` has examples, all the accepted forms, the features and the limits.
#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "full-reader"), allow(dead_code, unused_variables))]

/// The README's links work only in the repository, so rustdoc just runs its examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod checked;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod input;
mod output;
pub mod prelude;
mod printable;
mod run;
mod scanner;
mod short;
mod stack;
#[cfg(feature = "testing")]
pub mod testing;

pub use checked::{Alphabet, Token};
pub use error::{Error, Fault, InputError, Place};
pub use input::Input;
pub use output::Output;
pub use printable::printable;
pub use run::run;
pub use short::Readable;
pub use stack::deep_stack;
