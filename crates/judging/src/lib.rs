//! Reading a test folder and checking outputs: [`find_cases`] lists the cases, [`Rules`] has their
//! limits, and [`Check`] decides whether an output is right. [`Program`] builds a source file as an
//! online judge does.
//!
//! The caller starts solutions and checkers, and enforces the limits. Errors and rulings quote text
//! without escaping it, so escape them before printing to a terminal. `crates/judging/README.md`
//! has an example.

/// The README's links work only in the repository, so rustdoc just runs its examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod cases;
mod check;
mod checker;
mod compare;
mod files;
mod kattis;
mod program;
mod rules;
pub mod valid;

pub use cases::{Case, find_cases, natural_order};
pub use check::Check;
pub use checker::{Call, Reply, Ruling};
pub use compare::Comparison;
pub use files::plain;
pub use program::{Build, CompileError, Program, is_source, split_command};
pub use rules::Rules;
