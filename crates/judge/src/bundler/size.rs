//! Keeping a bundle within a judge's limit on size.

use super::whitespace::{Style, tidy};
use crate::show;
use crate::syntax::source::Source;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The size that a judge sees. A browser's form sends each line end as CRLF.
pub fn submitted_size(source: &Source) -> u64 {
    (source.text.len() + source.text.matches('\n').count()) as u64
}

/// The final text of the bundle at `path`, in the most readable style that fits the size limit.
pub fn within_size(trimmed: &Source, max_bytes: u64, path: &Path) -> Result<(Source, Style)> {
    let draft = path.with_extension("draft.rs");
    let _ = fs::remove_file(&draft);
    let mut source = Source::default();
    for style in [Style::Readable, Style::Tight, Style::Packed] {
        source = tidy(trimmed, style);
        if submitted_size(&source) <= max_bytes {
            return Ok((source, style));
        }
    }
    fs::write(&draft, &source.text)?;
    let mut sizes: BTreeMap<&str, u64> = BTreeMap::new();
    for (byte, origin) in source.text.bytes().zip(&source.origins) {
        *sizes.entry(&origin.file.module).or_default() += if byte == b'\n' { 2 } else { 1 };
    }
    sizes.remove("");
    let sizes = sizes.iter().map(|(name, &size)| format!("{name} {}", show::grouped(size)));
    bail!(
        "the bundle has {} bytes with CRLF, and may have at most {} (--max-bytes sets that): see {}\n\
         Bytes by crate: {}.",
        show::grouped(submitted_size(&source)),
        show::grouped(max_bytes),
        show::path(&draft),
        Vec::from_iter(sizes).join(", ")
    )
}
