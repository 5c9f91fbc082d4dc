//! The output of `--json`. It holds only numbers, so nothing needs escaping. A route is written
//! step by step, since it may be far too long to hold as text.

use nightmare::Step;
use std::io::{self, Write};

pub fn write(
    walk: Option<impl ExactSizeIterator<Item = Step>>,
    output: &mut impl Write,
) -> io::Result<()> {
    let minutes = walk.as_ref().map_or("null".to_owned(), |walk| (walk.len() - 1).to_string());
    write!(output, r#"{{"minutes":{minutes},"route":["#)?;
    for (index, Step { pos, .. }) in walk.into_iter().flatten().enumerate() {
        write!(output, "{}[{},{}]", if index == 0 { "" } else { "," }, pos.row, pos.col)?;
    }
    writeln!(output, "]}}")
}
