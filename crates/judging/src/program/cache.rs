//! Keeping built programs, so that an unchanged source is not built twice.
//!
//! A program is kept under a hash of all that its compiler reads. That is worked out afresh each
//! time, so nothing in the cache can be out of date.

use super::Program;
use anyhow::{Context, Result};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::time::Duration;

/// An entry that has not been used for this long is deleted.
const MAX_IDLE_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// The name of what is built. Windows needs the ending, and other systems do not mind it.
const FILE_NAME: &str = "program.exe";

/// The program that is kept under `key`. If there is none, `build` is called with the path to
/// create and a folder for other files.
///
/// Without a key, or without a cache folder, the build is temporary.
pub fn build_once<K: Hash>(
    key: impl Fn() -> Option<K>,
    build: impl FnOnce(&Path, &Path) -> Result<()>,
) -> Result<Program> {
    let entry_now = || {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key()?);
        Some(dirs::cache_dir()?.join(format!("judge/programs/{hash:016x}")))
    };
    // Making a folder inside the entry updates its modification time, which marks it as used.
    let opened = entry_now().and_then(|entry| {
        let scratch = fs::create_dir_all(&entry).and_then(|()| tempfile::tempdir_in(&entry));
        Some((scratch.ok()?, Some(entry)))
    });
    let (scratch, entry) = match opened {
        Some(opened) => opened,
        None => (tempfile::tempdir().context("cannot make a temporary folder")?, None),
    };
    let kept = entry.as_ref().map(|entry| entry.join(FILE_NAME));
    if let Some(kept) = kept.as_ref().filter(|kept| kept.exists()) {
        return Ok(Program::executable(kept));
    }
    entry.iter().filter_map(|entry| entry.parent()).for_each(delete_idle_entries);

    let built = scratch.path().join(FILE_NAME);
    build(&built, scratch.path())?;
    // On macOS the line numbers are in a folder beside the program, so the two must stay together.
    let kept = kept.filter(|_| !built.with_extension("exe.dSYM").exists());
    // If a source was saved during the build, the key has changed and we cannot tell which version
    // the compiler saw, so the build is not cached. The program is renamed into place, so that
    // another `judge` process never sees a half-written one.
    match kept.filter(|kept| entry_now() == entry && fs::rename(&built, kept).is_ok()) {
        Some(kept) => Ok(Program::executable(kept)),
        None => Ok(Program { _scratch: Some(scratch.into()), ..Program::executable(built) }),
    }
}

fn delete_idle_entries(cache: &Path) {
    for entry in cache.read_dir().into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|entry| entry.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > MAX_IDLE_TIME) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
