//! Which bytes separate items and end lines, and how text is shown safely.

/// Whether `byte` is one of the separators that usually stand between the items of one line.
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

pub(crate) fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether `byte` is ASCII white space within a line.
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0c')
}

/// `text` with control and invisible characters escaped, so that it is safe to show in a terminal.
///
/// ```
/// assert_eq!(judge_io::printable("样例\t\x1b[2J"), r"样例\t\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            '\\' | '\'' | '"' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}
