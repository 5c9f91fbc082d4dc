//! A puzzle's library that makes any reading calls, and prints what each gives.

use judge_io::{Alphabet, Error, Input, Output};

/// Takes the calls from the command line. Without any, it gives the sample's answer.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    match std::env::args().nth(1) {
        Some(calls) => read(&calls, input, output),
        None => output.line(7),
    }
}

/// Makes one call for each letter of `calls`.
pub fn read(calls: &str, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    calls.chars().try_for_each(|call| match call {
        'a' => output.line(input.number("it", -99..=99)?),
        'b' => output.line(input.numeral("it")?),
        'c' => output.line(input.word("it")?),
        'd' => output.line(input.line("it")?),
        'e' => output.line(input.exact_word("it")?),
        'f' => output.line(input.exact_line("it")?),
        'g' => output.line_of([input.at_line_end()?, input.at_end()?, input.has_word()?]),
        'h' => output.line_of(input.table(2, 1, &Alphabet::new("12S."))?),
        'i' => output.line_of(input.table(1, 3, &Alphabet::new("12S. "))?),
        'j' => output.line_of(input.number_table(1, 2, "it", -99..=99)?),
        'k' => output.line_of(input.line_of::<String>()?),
        _ => output.line(input.read::<String>()?),
    })
}
