//! The tool's commands. Each reads its flags, calls on the other folders, and prints the result.

pub mod bench;
pub mod bundle;
pub mod check;
pub mod compare;
pub mod fixtures;
pub mod generate;
pub mod new;
pub mod receive;
pub mod reference;
pub mod shrink;
pub mod stress;
pub mod test;

/// A mistake in the command line that clap cannot detect, and the command itself does. Its exit
/// code is 2.
#[derive(Debug)]
pub struct UsageError(pub &'static str);

impl std::fmt::Display for UsageError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}
