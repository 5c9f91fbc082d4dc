//! Reading files and listing folders, allowing for Windows encodings, links and hidden files.

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A file's text without what Windows tools add to it.
///
/// A byte-order mark and a final Ctrl-Z are dropped, and UTF-16 becomes UTF-8.
///
/// ```
/// assert_eq!(judging::plain(b"\xff\xfe4\x002\x00"), b"42");
/// ```
pub fn plain(bytes: &[u8]) -> Vec<u8> {
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut text = Vec::with_capacity(bytes.len());
    decoder.read_to_end(&mut text).expect("reading from memory cannot fail");
    while let [before @ .., b'\x1a'] = text.trim_ascii_end() {
        text.truncate(before.len());
    }
    text
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The absolute path of a file, with the links among its folders resolved.
pub fn absolute_file(file: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(file)?;
    let folder = absolute.parent().context("a file has a folder")?.canonicalize();
    let folder = folder.with_context(|| format!("cannot read {}", file.display()))?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

/// The [`plain`] text of a file, with any bytes that are not UTF-8 replaced.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&plain(&read(path)?)).into_owned())
}

/// The first bytes of a file, or none if it cannot be read.
pub fn first_bytes(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // Opening anything else, such as a named pipe, could wait for ever.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    start
}

/// Whether a file is not text, like the `a.out` that a compiler leaves.
pub fn is_binary(path: &Path) -> bool {
    plain(&first_bytes(path)).contains(&0)
}

/// Whether the file's name has this ending after its last dot, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The files in `root` and in the folders below it that `enters` accepts, sorted by name.
///
/// Hidden files are left out. A link to nothing is listed, so that the caller can report it.
pub fn files_below(root: &Path, mut enters: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        !is_hidden(entry.path()) && (!entry.file_type().is_dir() || enters(entry.path()))
    };
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) if is_hidden(link) => {}
                Some(link) => files.push(link.into()),
                None => return Err(error).context(format!("cannot read {}", root.display())),
            },
        }
    }
    Ok(files)
}

/// The files and folders directly in `dir`, sorted by name and without the hidden ones.
pub fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !is_hidden(entry.path()));
    visible.map(|entry| Ok(entry?.into_path())).collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
