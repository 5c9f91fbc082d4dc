//! Finding cases and deciding whether an output is right, for `testing` and the `judge` tool alike.
//! It serves those two only, and may change with them.

mod cases;
mod check;
mod checker;
mod compare;
mod compile;
mod kattis;
mod names;
mod program;
mod rules;

pub use cases::{Case, find_cases};
pub use check::{Check, Ruling};
pub use checker::{Call, Reply};
pub use compare::Comparison;
pub use program::{command_line, is_source, runnable};
pub use rules::{Rules, valid};

use std::borrow::Cow;

/// A file's text without what Windows tools add: a byte-order mark, UTF-16, and a last Ctrl-Z.
pub fn plain(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut text = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
        None => Cow::Borrowed(bytes),
    };
    while let [before @ .., b'\x1a'] = text.trim_ascii_end() {
        let length = before.len();
        text.to_mut().truncate(length);
    }
    text
}

/// The order in which people count names, with `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    natord::compare(a, b)
}

fn read(path: &std::path::Path) -> anyhow::Result<Vec<u8>> {
    anyhow::Context::with_context(std::fs::read(path), || format!("cannot read {}", path.display()))
}
