//! The `nightmare` command.

mod cli;

use judge_io::cli::Program;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut options = cli::Options::default();
    let program =
        Program::new("nightmare", env!("CARGO_PKG_VERSION"), include_str!("cli/help.txt"))
            .flags(|flag| options.take(flag));
    if options.is_plain() {
        return program.run(|input, output| nightmare::answer_with(options.fuse, input, output));
    }
    program
        .writing(options.views.svg.as_deref())
        .run(|input, output| cli::explain(&options, input, output))
}
