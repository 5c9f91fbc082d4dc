//! Error messages that quote the input line and point into it, as rustc's do. Diagnostics libraries
//! do not fit here, because they compute the column from the text that they are given, and we keep
//! only part of a long line.

use super::Excerpt;
use crate::{Error, InputError, Place, printable};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

const RED: Style = AnsiColor::Red.on_default().bold();
const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();
const BOLD: Style = Style::new().bold();

pub(super) struct Report<'a> {
    pub program: &'a str,
    pub source: &'a str,
    pub coloured: bool,
}

impl Report<'_> {
    pub fn render(&self, error: &Error) -> String {
        let (title, details) = match error {
            Error::Input(error) => (printable(&error.found), self.details(error)),
            Error::Read(error) => (format!("cannot read {}: {error}", self.source), String::new()),
            Error::Write(_) | Error::Grid(_) | Error::Other(_) => {
                (error.to_string(), String::new())
            }
            Error::Usage(_) => (error.to_string(), format!("\nSee `{} --help`.", self.program)),
        };
        format!("{}: {}{details}", self.paint(RED, "error"), self.paint(BOLD, &title))
    }

    fn details(&self, error: &InputError) -> String {
        let place = error.place();
        let width = place.line.to_string().len();
        let gutter = |number: &str, rule| self.paint(BLUE, &format!("\n{number:>width$}{rule}"));
        let excerpt = |place: Place, excerpt: &Excerpt, style, pointer: String| {
            let (before, after) = (printable(&excerpt.before), printable(&excerpt.after));
            let (line, indent) =
                (gutter(&place.line.to_string(), " |"), " ".repeat(before.width()));
            format!(
                "{line} {before}{after}{} {indent}{}",
                gutter("", " |"),
                self.paint(style, &pointer)
            )
        };
        let mut text =
            format!("{} {}:{}:{}", gutter("", "-->"), self.source, place.line, place.column);
        text += &gutter("", " |");
        if let Some(InputError { place, excerpt: Some(around), .. }) = error.first.as_deref() {
            let pointer =
                format!("- the first is at {}:{}:{}", self.source, place.line, place.column);
            text += &excerpt(*place, around, BLUE, pointer);
        }
        let expected = format!("expected {}", printable(&error.expected));
        text += &match &error.excerpt {
            Some(around) => excerpt(place, around, RED, format!("^ {expected}")),
            None => format!("{} {expected}", gutter("", " =")),
        };
        for note in &error.notes {
            text += &format!("{} note: {}", gutter("", " ="), printable(note));
        }
        text
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.coloured { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}
