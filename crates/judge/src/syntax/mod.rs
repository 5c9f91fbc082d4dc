//! Reading and editing Rust source text, for the bundler and for the decision on a solver's buffer.

pub mod cfg;
pub mod source;
