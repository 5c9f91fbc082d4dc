//! Showing text from the input safely.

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
