//! `--json`. It holds only numbers, so nothing needs escaping, and a long route can stream.

use nightmare::Step;
use std::io::{self, Write};

pub fn write(route: Option<&[Step]>, output: &mut impl Write) -> io::Result<()> {
    let minutes = route.map_or("null".to_owned(), |route| (route.len() - 1).to_string());
    write!(output, r#"{{"minutes":{minutes},"route":["#)?;
    for (index, Step { pos, .. }) in route.unwrap_or_default().iter().enumerate() {
        write!(output, "{}[{},{}]", if index == 0 { "" } else { "," }, pos.row, pos.col)?;
    }
    writeln!(output, "]}}")
}
