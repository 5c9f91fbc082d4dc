//! What each character is to a reader. Byte-order marks are the layer's decoder's.

/// The end-of-file mark of DOS, which old test files still have.
pub(crate) const CTRL_Z: u8 = 26;

/// White space, line ends among it.
#[cfg(any(lean_reader, test))]
pub(crate) fn is_space(byte: u8) -> bool {
    is_gap(byte) && byte <= b' '
}

/// The gaps that usually stand between the items of one line.
pub(crate) fn is_blank(byte: u8) -> bool {
    is_gap(byte) && (byte >= b' ' || byte == b'\t')
}

/// What ends a number or a word.
pub(crate) fn is_gap(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ' | b',' | b';' | CTRL_Z)
}

/// What a line's text stops at.
pub(crate) fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | CTRL_Z)
}

/// [`is_blank`] for the layer, which also knows the no-break and full-width ones.
#[cfg(not(lean_reader))]
#[inline]
pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || symbol.is_ascii() && is_blank(symbol as u8)
        || matches!(symbol, '，' | '；')
}

/// The cells that word processors and web pages turn into `symbol`, and how many of them.
#[cfg(not(lean_reader))]
pub(crate) fn typed_as(symbol: char) -> (char, usize) {
    match symbol {
        '…' => ('.', 3),
        '\u{a0}' => (' ', 1),
        _ if symbol.is_ascii_lowercase() => (symbol.to_ascii_uppercase(), 1),
        _ => (symbol.to_ascii_lowercase(), 1),
    }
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
