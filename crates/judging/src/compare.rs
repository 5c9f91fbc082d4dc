//! Comparing an output with its answer, token by token.

use crate::files::plain;

/// testlib adds this to a tolerance. Without it, a number at the very edge of the tolerance could
/// fail only because it is rounded to binary.
const SLACK: f64 = 1e-15;

/// How much an output may differ from its answer. The default ignores white space and ASCII case.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub(crate) absolute_tolerance: Option<f64>,
    pub(crate) relative_tolerance: Option<f64>,
    pub(crate) case_sensitive: bool,
    pub(crate) space_sensitive: bool,
}

impl Comparison {
    /// A comparison in which tokens must be equal byte for byte. White space is still ignored.
    pub fn exact() -> Self {
        Self { case_sensitive: true, ..Self::default() }
    }

    /// Describes the first difference, if there is one. The tokens that it quotes are not escaped.
    pub fn difference(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        let [output, answer] = [output, answer].map(plain);
        let [mut got, mut wanted] = [&output, &answer].map(|text| self.tokens(text));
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
        got == wanted
            || !self.case_sensitive && got.eq_ignore_ascii_case(wanted)
            || number(got).zip(number(wanted)).is_some_and(|(got, wanted)| {
                let is_within = |tolerance: Option<f64>, scale: f64| {
                    tolerance.is_some_and(|most| (got - wanted).abs() <= (most + SLACK) * scale)
                };
                is_within(self.absolute_tolerance, 1.0)
                    || is_within(self.relative_tolerance, wanted.abs())
            })
    }

    /// Each token with the number of its line. Where white space counts, its runs are tokens too.
    fn tokens<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = (usize, &'a [u8])> {
        // `is_ascii_whitespace` leaves out the vertical tab.
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
        let mut next_line = 1;
        text.chunk_by(move |a, b| is_space(a) == is_space(b)).filter_map(move |run| {
            let line = next_line;
            if is_space(&run[0]) {
                next_line += run.iter().filter(|&&byte| byte == b'\n').count();
            }
            (self.space_sensitive || !is_space(&run[0])).then_some((line, run))
        })
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn quoted(token: &[u8]) -> String {
    const MOST_BYTES: usize = 60;
    let shown = String::from_utf8_lossy(&token[..token.len().min(MOST_BYTES)]);
    format!("`{shown}{}`", if token.len() > MOST_BYTES { "[…]" } else { "" })
}
