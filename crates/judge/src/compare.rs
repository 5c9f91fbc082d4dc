//! Comparing an output with its answer, token by token.

use crate::show;

pub struct Comparison {
    pub tolerance: Option<f64>,
    pub case_sensitive: bool,
}

impl Comparison {
    /// The first difference, in words.
    pub fn difference(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        let (mut got, mut wanted) = (tokens(output), tokens(answer));
        let quoted = |token| format!("`{}`", show::cut(token, 60));
        loop {
            return Some(match (got.next(), wanted.next()) {
                (None, None) => return None,
                (Some((_, got)), Some((_, wanted))) if self.accepts(got, wanted) => continue,
                (Some((line, got)), Some((_, wanted))) => {
                    format!("line {line}: expected {}, got {}", quoted(wanted), quoted(got))
                }
                (Some((line, got)), None) => {
                    format!("line {line}: expected no more, got {}", quoted(got))
                }
                (None, Some((line, wanted))) => {
                    format!("line {line}: expected {}, but the output ends", quoted(wanted))
                }
            });
        }
    }

    fn accepts(&self, got: &[u8], wanted: &[u8]) -> bool {
        let number =
            |token| str::from_utf8(token).ok()?.parse().ok().filter(|n: &f64| n.is_finite());
        let close = |tolerance: f64| {
            let (got, wanted) = (number(got)?, number(wanted)?);
            Some((got - wanted).abs() <= tolerance * wanted.abs().max(1.0))
        };
        got == wanted
            || !self.case_sensitive && got.eq_ignore_ascii_case(wanted)
            || self.tolerance.and_then(close) == Some(true)
    }
}

/// Each token after its line's number.
fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    // `is_ascii_whitespace` leaves out the vertical tab.
    let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'\x0b';
    let lines = text.split(|&byte| byte == b'\n').zip(1..);
    let pieces = lines
        .flat_map(move |(line, number)| line.split(is_space).map(move |token| (number, token)));
    pieces.filter(|(_, token)| !token.is_empty())
}
