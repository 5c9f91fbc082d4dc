#![doc = include_str!("../README.md")]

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
