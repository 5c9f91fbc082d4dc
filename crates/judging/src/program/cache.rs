//! Keeping built programs, so that an unchanged source is not built twice.
//!
//! The cache has an entry, a folder, for each source text and way of compiling it. The entry holds
//! a list of what else the last build depended on, such as headers. Each program in it is named by
//! a hash of what those held, so a program is found again only while none of them has changed.

use crate::files::read;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};
use tempfile::TempDir;

/// An entry that has not been used for this long is deleted.
const MOST_IDLE_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const LIST_FILE: &str = "dependencies.toml";

/// What a build depends on, beside its sources and its compiler.
#[derive(Default, Hash, Serialize, Deserialize)]
pub struct Dependencies {
    /// The files that the compiler read.
    pub read: Vec<PathBuf>,
    /// The paths at which it may have looked for a file, whether or not one is there.
    pub sought: Vec<PathBuf>,
    /// The environment variables that the source reads while it is compiled.
    pub variables: Vec<String>,
}

/// The program that `sources`, which share a folder, are built into by `recipe`.
///
/// If the cache lacks it, `build` is called with the path to create and a folder for other files.
pub fn build_once(
    recipe: impl Hash,
    sources: &[PathBuf],
    build: impl FnOnce(&Path, &Path) -> Result<Dependencies>,
) -> Result<PathBuf> {
    let started = SystemTime::now();
    let here = env::current_dir()?;
    let folder = here.join(sources[0].parent().unwrap_or(Path::new("")));
    let texts = sources.iter().map(|source| Ok((source.file_name(), read(source)?)));
    let scratch = open_entry(&digest((recipe, texts.collect::<Result<Vec<_>>>()?)))?;
    let entry = scratch.path().parent().context("the scratch folder lies in the entry")?;
    let named = |digest: String| entry.join(digest + env::consts::EXE_SUFFIX);

    if let Ok(list) = fs::read(entry.join(LIST_FILE))
        && let Ok(known) = toml::from_slice::<Dependencies>(&list)
        && let program = named(known.digest(&folder))
        && program.exists()
    {
        return Ok(program);
    }
    delete_idle_entries(entry.parent().unwrap_or(entry));
    let built = scratch.path().join("program.exe");
    let mut dependencies = build(&built, scratch.path())?;
    // With paths relative to the source, a copy of its whole folder finds the same program.
    for file in dependencies.read.iter_mut().chain(&mut dependencies.sought) {
        let absolute = here.join(&*file);
        *file = absolute.strip_prefix(&folder).unwrap_or(&absolute).into();
    }

    let mut program = named(dependencies.digest(&folder));
    match toml::to_string(&dependencies) {
        Ok(list) if !dependencies.have_changed_since(started, &folder) => {
            // Files are renamed into place, so that another judge never sees half of one.
            fs::write(scratch.path().join(LIST_FILE), list)?;
            fs::rename(scratch.path().join(LIST_FILE), entry.join(LIST_FILE))?;
        }
        // We cannot tell what the compiler saw, so the program gets a name that nobody looks for.
        _ => program = named(digest(scratch.path())),
    }
    match fs::rename(built, &program) {
        // Another judge may just have put the same program there.
        Err(error) if !program.exists() => Err(error.into()),
        _ => Ok(program),
    }
}

impl Dependencies {
    fn files(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        self.read.iter().chain(&self.sought).map(move |file| folder.join(file))
    }

    /// A hash of what the files and variables hold now.
    fn digest(&self, folder: &Path) -> String {
        let content = |file: PathBuf| file.is_file().then(|| fs::read(file).ok());
        let contents: Vec<_> = self.files(folder).map(content).collect();
        digest((self, contents, self.variables.iter().map(env::var_os).collect::<Vec<_>>()))
    }

    /// Whether a file was saved or deleted while the compiler ran.
    fn have_changed_since(&self, started: SystemTime, folder: &Path) -> bool {
        // A time in the future comes from another machine's clock, and says nothing.
        let is_recent = |time| started < time && time <= SystemTime::now();
        let mut found = self.files(folder).filter_map(|file| file.metadata().ok());
        found.any(|file| file.is_file() && last_change(&file).is_ok_and(is_recent))
            || self.read.iter().any(|file| !folder.join(file).exists())
    }
}

/// Unlike the time of modification, this also moves when an older file is renamed into place.
#[cfg(unix)]
fn last_change(file: &Metadata) -> io::Result<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Ok(SystemTime::UNIX_EPOCH + Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32))
}

#[cfg(not(unix))]
fn last_change(file: &Metadata) -> io::Result<SystemTime> {
    file.modified()
}

/// Makes a scratch folder in the entry with this name, which also marks the entry as used.
fn open_entry(name: &str) -> Result<TempDir> {
    let open_in = |cache: PathBuf| {
        fs::create_dir_all(cache.join(name)).and_then(|()| tempfile::tempdir_in(cache.join(name)))
    };
    if let Some(Ok(scratch)) = dirs::cache_dir().map(|dir| open_in(dir.join("judge/programs"))) {
        return Ok(scratch);
    }
    temporary_cache().and_then(open_in).with_context(|| {
        format!("cannot write in the cache folder, nor in {}", env::temp_dir().display())
    })
}

/// A cache in the temporary folder. All users share that folder, and we run what we find in the
/// cache, so it must be one that only this user can write to.
#[cfg(unix)]
fn temporary_cache() -> io::Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    let user = tempfile::tempfile()?.metadata()?.uid();
    let cache = env::temp_dir().join(format!("judge-programs-{user}"));
    fs::DirBuilder::new().recursive(true).mode(0o700).create(&cache)?;
    let found = cache.symlink_metadata()?;
    if found.is_dir() && found.uid() == user && found.mode() & 0o022 == 0 {
        return Ok(cache);
    }
    Err(io::Error::other(format!("{} is not yours alone", cache.display())))
}

/// A cache in the temporary folder, which on Windows is the user's own.
#[cfg(not(unix))]
fn temporary_cache() -> io::Result<PathBuf> {
    Ok(env::temp_dir().join("judge-programs"))
}

fn digest(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn delete_idle_entries(cache: &Path) {
    for entry in cache.read_dir().into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|entry| entry.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > MOST_IDLE_TIME) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
