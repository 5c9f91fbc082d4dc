//! The `queen` command.

mod cli;

use judge_io::cli::Program;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut options = cli::Options::default();
    Program::new("queen", env!("CARGO_PKG_VERSION"), include_str!("cli/help.txt"))
        .flags(|flag| options.take(flag))
        .writing(options.views.svg.as_deref())
        .run(|input, output| {
            // Nothing else prints, and a game may have a million lines.
            output.buffer();
            cli::answer(&options, input, output)
        })
}
