//! The `nightmare` command.

mod cli;

use judge_io::cli::Program;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut options = cli::Options::default();
    Program::new("nightmare", env!("CARGO_PKG_VERSION"), include_str!("cli/help.txt"))
        .flags(|flag| options.take(flag))
        .writing(options.views.svg.as_deref())
        .run(|input, output| {
            // Nothing else prints, and a batch has many lines of answers.
            output.buffer();
            match options.is_plain() {
                true => nightmare::answer_with(options.fuse, input, output),
                false => cli::explain(&options, input, output),
            }
        })
}
