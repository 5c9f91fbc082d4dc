//! Reading and editing Rust source text. The bundler uses this, and so does the code that decides
//! whether a solver's output may be buffered.

pub mod cfg;
pub mod source;
