//! Comparing an output with its answer.

use crate::files::plain;
use std::borrow::Cow;

/// testlib adds this to a tolerance. Without it, a number at the very edge of the tolerance could
/// fail only because it is rounded to binary.
const TESTLIB_SLACK: f64 = 1e-15;

/// How much an output may differ from its answer.
///
/// By default the lines must be equal. Only line ends, trailing blanks, blank lines at the end and
/// the marks that [`plain`] drops do not count.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub(crate) absolute_tolerance: Option<f64>,
    pub(crate) relative_tolerance: Option<f64>,
    pub(crate) ignore_case: bool,
    pub(crate) spacing: Spacing,
    /// Whether to compare as Kattis does: without [`TESTLIB_SLACK`], and without skipping a
    /// byte-order mark.
    is_kattis: bool,
}

/// How much of the white space must be the same.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spacing {
    /// None of it, so only the tokens are compared.
    Ignored,
    /// All of it, except at the end of a line or of the text.
    #[default]
    Lines,
    /// Every byte.
    Exact,
}

impl Comparison {
    /// What Kattis's default validator does without flags.
    pub(crate) fn kattis() -> Self {
        Self { ignore_case: true, spacing: Spacing::Ignored, is_kattis: true, ..Self::default() }
    }

    /// A clause for the report on each way in which this differs from the default comparison: in
    /// numbers, in letter case and in spacing.
    pub(crate) fn departures(&self) -> [Option<String>; 3] {
        let numbers = match (self.absolute_tolerance, self.relative_tolerance) {
            (None, None) => None,
            (Some(absolute), None) => Some(format!("an absolute tolerance of {absolute:?}")),
            (None, Some(relative)) => Some(format!("a relative tolerance of {relative:?}")),
            (Some(absolute), Some(relative)) if absolute == relative => {
                Some(format!("a tolerance of {absolute:?}"))
            }
            (Some(absolute), Some(relative)) => Some(format!(
                "an absolute tolerance of {absolute:?} or a relative one of {relative:?}"
            )),
        };
        let spacing = match self.spacing {
            Spacing::Ignored => Some("spacing is ignored"),
            Spacing::Lines => None,
            Spacing::Exact => Some("all spacing counts"),
        };
        [
            numbers.map(|tolerance| format!("numbers have {tolerance}")),
            self.ignore_case.then(|| "letter case is ignored".into()),
            spacing.map(Into::into),
        ]
    }

    /// Describes a difference, if there is one. The text that it quotes is not escaped.
    pub fn difference(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        if output == answer {
            return None;
        }
        let [output, answer] = [output, answer]
            .map(|text| if self.is_kattis { Cow::from(text) } else { plain(text).into() });
        if self.lines(&output).eq(self.lines(&answer)) {
            return None;
        }
        let caseless = Self { ignore_case: true, ..*self };
        if let Some(difference) = caseless.token_difference(&output, &answer) {
            return Some(difference);
        }
        let in_case = if self.ignore_case { None } else { self.token_difference(&output, &answer) };
        let (difference, remedy) = match (in_case, self.spacing_difference(&output, &answer)) {
            (None, None) => return None,
            (Some(difference), None) => (difference, "case differs, which --ignore-case allows"),
            (None, Some(difference)) => {
                (difference, "spacing differs, which --ignore-spacing allows")
            }
            (Some(difference), Some(_)) => {
                (difference, "case and spacing differ, which --ignore-case --ignore-spacing allow")
            }
        };
        Some(format!("{difference}; only {remedy}"))
    }

    fn token_difference(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        let [mut got, mut wanted] = [output, answer].map(tokens);
        loop {
            let (text, token, difference) = match (got.next(), wanted.next()) {
                (None, None) => return None,
                (Some(got), Some(wanted)) if self.accepts(got, wanted) => continue,
                (Some(got), Some(wanted)) => {
                    let hint = hint(wanted, got, &output[offset(got, output)..]);
                    (output, got, format!("expected {}, got {}{hint}", quoted(wanted), quoted(got)))
                }
                (Some(got), None) => {
                    (output, got, format!("expected no more, got {}", quoted(got)))
                }
                (None, Some(wanted)) => {
                    (answer, wanted, format!("expected {}, but the output ends", quoted(wanted)))
                }
            };
            let before = &text[..offset(token, text)];
            let end = line_end(text);
            let line = 1 + before.iter().filter(|&&byte| byte == end).count();
            return Some(format!("line {line}: {difference}"));
        }
    }

    /// The first line that differs, in two texts whose tokens are the same.
    fn spacing_difference(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        if self.spacing == Spacing::Ignored {
            return None;
        }
        let [mut got, mut wanted] = [output, answer].map(|text| self.lines(text));
        let pairs = std::iter::repeat_with(|| (got.next(), wanted.next()));
        let mut pairs = pairs.take_while(|&pair| pair != (None, None)).zip(1..);
        let ((got, wanted), line) = pairs.find(|((got, wanted), _)| {
            got.zip(*wanted)
                .is_none_or(|(got, wanted)| got != wanted && !gaps(got).eq(gaps(wanted)))
        })?;
        let (got, wanted) = (got.unwrap_or_default(), wanted.unwrap_or_default());
        // Two long lines are shown from a little before the place where they part.
        let start = got.iter().zip(wanted).take_while(|(a, b)| a == b).count().saturating_sub(30);
        let [got, wanted] = [got, wanted].map(|line| match &line[start..] {
            [] => "an empty line".to_owned(),
            rest if start > 0 => quoted(&["[…]".as_bytes(), rest].concat()),
            rest => quoted(rest),
        });
        Some(format!("line {line}: expected {wanted}, got {got}"))
    }

    /// The lines, without the white space that does not count.
    fn lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let is_exact = self.spacing == Spacing::Exact;
        let trimmed = move |text: &'a [u8]| match is_exact {
            true => text,
            false => &text[..text.iter().rposition(|byte| !is_space(byte)).map_or(0, |at| at + 1)],
        };
        let end = line_end(text);
        trimmed(text).split_inclusive(move |&byte| byte == end).map(trimmed)
    }

    fn accepts(&self, got: &[u8], wanted: &[u8]) -> bool {
        let slack = if self.is_kattis { 0.0 } else { TESTLIB_SLACK };
        got == wanted
            || self.ignore_case && got.eq_ignore_ascii_case(wanted)
            || number(got).zip(number(wanted)).is_some_and(|(got, wanted)| {
                let is_within = |tolerance: Option<f64>, scale: f64| {
                    tolerance.is_some_and(|most| (got - wanted).abs() <= (most + slack) * scale)
                };
                is_within(self.absolute_tolerance, 1.0)
                    || is_within(self.relative_tolerance, wanted.abs())
            })
    }
}

/// A hint for two tokens whose difference would puzzle a reader: the output has a space inside the
/// expected token, or spells the same number differently. `rest` is the output from the token `got`
/// on.
fn hint(wanted: &[u8], got: &[u8], rest: &[u8]) -> String {
    let line = rest.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    if tokens(line).flatten().take(wanted.len()).eq(wanted) && got.len() < wanted.len() {
        format!(", which goes on as {}", quoted(line))
    } else if wanted.contains(&b'.') && number(got).is_some_and(|got| Some(got) == number(wanted)) {
        "; the numbers are equal, which --tolerance allows".into()
    } else {
        String::new()
    }
}

/// Where `part`, which is a slice of `text`, starts in it.
fn offset(part: &[u8], text: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Unlike `is_ascii_whitespace`, this includes the vertical tab.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The byte that ends a line. It is CR only in a text that has no LF at all.
fn line_end(text: &[u8]) -> u8 {
    if text.contains(&b'\n') { b'\n' } else { b'\r' }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|token| !token.is_empty())
}

/// The runs of white space in a line, with an empty one standing for each token.
fn gaps(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = line.chunk_by(|a, b| is_space(a) == is_space(b));
    runs.map(|run| if is_space(&run[0]) { run } else { &[] })
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn quoted(text: &[u8]) -> String {
    const MAX_BYTES: usize = 60;
    let shown = String::from_utf8_lossy(&text[..text.len().min(MAX_BYTES)]);
    format!("`{shown}{}`", if text.len() > MAX_BYTES { "[…]" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn by_default_only_the_ends_of_lines_and_of_the_text_may_differ() {
        let spacing = "; only spacing differs, which --ignore-spacing allows";
        let case = "; only case differs, which --ignore-case allows";
        let equal = "; the numbers are equal, which --tolerance allows";
        let both = "; only case and spacing differ, which --ignore-case --ignore-spacing allow";
        for (output, answer, difference, remedy) in [
            ("1 2 \t\r\n3\r\n\r\n \n", "1 2\n3", "", ""),
            ("1\n\n2\n", "1\r\r2\r", "", ""),
            ("\u{feff}7", "7\r\n\x1a", "", ""),
            ("\n", "", "", ""),
            ("7", "7\x1a8", "line 1: expected `7\x1a8`, got `7`", ""),
            ("1\n1.0", "1\n1", "line 2: expected `1`, got `1.0`", ""),
            ("1", "1\r\r2", "line 3: expected `2`, but the output ends", ""),
            ("# .", "#.", "line 1: expected `#.`, got `#`", ", which goes on as `# .`"),
            ("2.5", "2.50", "line 1: expected `2.50`, got `2.5`", equal),
            ("1 2", "1", "line 1: expected no more, got `2`", ""),
            ("yes\n5", "YES\n6", "line 2: expected `6`, got `5`", ""),
            ("yes", "YES", "line 1: expected `YES`, got `yes`", case),
            ("#. .#", "#.\n.#", "line 1: expected `#.`, got `#. .#`", spacing),
            ("1\n2", "1\n\n2", "line 2: expected an empty line, got `2`", spacing),
            ("\n1", "1", "line 1: expected `1`, got an empty line", spacing),
            (" 1", "1", "line 1: expected `1`, got ` 1`", spacing),
            ("1\t2", "1 2", "line 1: expected `1 2`, got `1\t2`", spacing),
            ("a  b", "A b", "line 1: expected `A`, got `a`", both),
        ] {
            let found = Comparison::default().difference(output.as_bytes(), answer.as_bytes());
            assert_eq!(found.unwrap_or_default(), format!("{difference}{remedy}"), "{output:?}");
        }
    }

    #[test]
    fn only_testlib_allows_for_rounding_and_for_a_byte_order_mark() {
        let within = |base| Comparison {
            absolute_tolerance: Some(1e-6),
            relative_tolerance: Some(1e-6),
            ..base
        };
        for (output, answer, by_testlib, by_kattis) in [
            ("0.5000009 -3000.002", "0.5 -3000", true, true),
            ("0.500001", "0.5", true, false),
            ("\u{feff}1", "1", true, false),
            ("0.50000101", "0.5", false, false),
            ("-3000.00301", "-3000", false, false),
            ("1e999", "inf", false, false),
            ("nan", "1", false, false),
        ] {
            let accepts = [Comparison::default(), Comparison::kattis()].map(|base| {
                within(base).difference(output.as_bytes(), answer.as_bytes()).is_none()
            });
            assert_eq!(accepts, [by_testlib, by_kattis], "{output}");
        }
    }
}
