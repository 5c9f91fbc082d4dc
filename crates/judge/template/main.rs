//! The command.

use __CRATE__::answer;

const HELP: &str = "Usage: __NAME__ [FILE] [OPTIONS]\n\nOptions:\n";

fn main() -> std::process::ExitCode {
    judge_io::cli::Program::new("__NAME__", env!("CARGO_PKG_VERSION"), HELP).run(answer)
}
