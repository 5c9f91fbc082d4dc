//! Compiling as online judges do, once for each content.
//!
//! The cache has a folder for each source and compiler command. It holds the list of files that the
//! compiler read, such as headers and modules, and a program for each content that those have had.

use super::read;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MOST_ERROR_LINES: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Rust,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        match &*file.extension()?.to_str()?.to_lowercase() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// The variable that may name the compiler, and the compiler where it does not.
    fn compiler(self) -> [&'static str; 2] {
        match self {
            Self::C => ["CC", "gcc"],
            Self::Cpp => ["CXX", "g++"],
            Self::Rust => ["RUSTC", "rustc"],
        }
    }

    fn flags(self) -> &'static str {
        match self {
            Self::C => "-O2 -DONLINE_JUDGE -x c",
            Self::Cpp => "-O2 -std=gnu++20 -DONLINE_JUDGE -x c++",
            Self::Rust => "-O --cfg ONLINE_JUDGE --crate-name main -Cstrip=symbols",
        }
    }

    /// Further flags to try in turn. Where all fail, the errors of the second are shown.
    fn attempts(self) -> &'static [&'static str] {
        match self {
            Self::C | Self::Cpp => &["-lm -static", "-lm"],
            Self::Rust => &[
                "--edition=2021 -Ctarget-feature=+crt-static",
                "--edition=2021",
                "--edition=2024 -Ctarget-feature=+crt-static",
                "--edition=2024",
            ],
        }
    }

    /// The flags that have the compiler list what it read, in `list`.
    fn listing(self, list: &Path) -> Vec<OsString> {
        match self {
            Self::C | Self::Cpp => vec!["-MMD".into(), "-MF".into(), list.into()],
            Self::Rust => vec![format!("--emit=link,dep-info={}", list.display()).into()],
        }
    }
}

/// The program that `sources`, which share a folder, compile to. It depends on `others` too.
pub fn compile(language: Language, sources: &[PathBuf], others: &[PathBuf]) -> Result<PathBuf> {
    let [variable, usual] = language.compiler();
    let named = env::var(variable).ok().filter(|line| !line.trim().is_empty());
    let compiler = match named {
        Some(path) if Path::new(&path).is_file() => vec![path],
        Some(line) => line.split_whitespace().map(String::from).collect(),
        None => vec![usual.to_owned()],
    };
    let folder = sources[0].parent().unwrap_or(Path::new(""));
    let texts = sources.iter().map(|source| Ok((source.file_name(), read(source)?)));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    // Another `PATH` may lead to another compiler of the same name.
    let recipe = (&compiler, env::var_os("PATH"), language.flags(), language.attempts());
    let cache = dirs::cache_dir()
        .context("there is no cache folder to compile into")?
        .join("judge/programs");
    let entry = cache.join(digest((recipe, texts)));
    let program_for = |list: &str| {
        let files = list.lines().map(|name| folder.join(name)).chain(others.iter().cloned());
        let contents: Vec<_> = files.map(|file| fs::read(file).ok()).collect();
        entry.join(digest((list, contents)) + env::consts::EXE_SUFFIX)
    };

    // Making a folder in the entry also marks it as used.
    let scratch = fs::create_dir_all(&entry).and_then(|()| tempfile::tempdir_in(&entry));
    let scratch = scratch.with_context(|| format!("cannot write in {}", cache.display()))?;
    let known = fs::read_to_string(entry.join("list")).map(|list| program_for(&list));
    if let Some(program) = known.ok().filter(|program| program.is_file()) {
        return Ok(program);
    }
    forget_unused(&cache);
    let [built, rule, list_file] =
        ["program.exe", "rule", "list"].map(|name| scratch.path().join(name));
    run_compiler(language, &compiler, sources, &built, &rule)?;
    let list = prerequisites(&String::from_utf8_lossy(&read(&rule)?), folder).join("\n");
    let program = program_for(&list);
    fs::write(&list_file, list)?;
    // Renaming keeps the entry whole for another judge that runs at the same time.
    fs::rename(built, &program)?;
    fs::rename(list_file, entry.join("list"))?;
    Ok(program)
}

fn run_compiler(
    language: Language,
    compiler: &[String],
    sources: &[PathBuf],
    program: &Path,
    rule: &Path,
) -> Result<()> {
    let name = sources[0].display();
    let mut failures = Vec::new();
    for attempt in language.attempts() {
        let mut words: Vec<OsString> = compiler.iter().map(OsString::from).collect();
        words.extend(language.flags().split(' ').map(OsString::from));
        words.extend(sources.iter().map(|source| not_like_a_flag(source).into()));
        words.extend(attempt.split(' ').map(OsString::from));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(language.listing(rule)).arg("-o").arg(program);
        let output = command.output().with_context(|| {
            let [variable, _] = language.compiler();
            let compiler = &compiler[0];
            format!("{name} needs the compiler `{compiler}` (install it, or set {variable})")
        })?;
        match output.status.code() {
            Some(0) => return Ok(()),
            Some(_) => failures.push((words, output.stderr)),
            None => bail!("the compiler of {name} was stopped: {}", output.status),
        }
    }
    let (words, errors) = &failures[1];
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let command = shlex::try_join(words.iter().map(|word| &**word))?;
    let errors = String::from_utf8_lossy(errors).replace('\t', "    ");
    let mut lines: Vec<&str> = errors.trim_end().lines().collect();
    if lines.len() > MOST_ERROR_LINES {
        lines.splice(MOST_ERROR_LINES.., ["[…]"]);
    }
    bail!("{name} does not compile\n$ {command}\n{}", lines.join("\n"))
}

fn not_like_a_flag(source: &Path) -> PathBuf {
    let is_like = matches!(source.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    Path::new(if is_like { "." } else { "" }).join(source)
}

/// The files after the colon of a Makefile's first rule, relative to `folder` where they lie in it.
fn prerequisites(makefile: &str, folder: &Path) -> Vec<String> {
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or_default();
    let names = rule.split_once(": ").unwrap_or_default().1;
    let names = names.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    let folder = tidy(Path::new(&*folder.to_string_lossy()));
    let relative = |name: &str| {
        let path = tidy(Path::new(&name.replace('\0', " ")));
        let below = path.strip_prefix(&folder).map(Path::to_owned);
        below.or_else(|_| std::path::absolute(&path)).unwrap_or(path).display().to_string()
    };
    names.split(' ').filter(|name| !name.is_empty()).map(relative).collect()
}

fn digest(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn forget_unused(cache: &Path) {
    for entry in cache.read_dir().into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|entry| entry.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > KEPT_UNUSED) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
