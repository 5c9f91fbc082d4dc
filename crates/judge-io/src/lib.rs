#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod alphabet;
#[cfg(feature = "cli")]
pub mod cli;
mod cursor;
mod decode;
mod error;
mod input;
#[cfg(feature = "judging")]
#[doc(hidden)]
pub mod judging;
mod output;
mod run;
mod table;
#[cfg(feature = "testing")]
pub mod testing;
mod title;
mod token;

pub use alphabet::Alphabet;
pub use error::{Error, Fault, InputError, Place, printable};
pub use input::Input;
pub use output::Output;
pub use run::run;
pub use token::Token;
