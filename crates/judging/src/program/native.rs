//! Compiling C, C++ and Rust as online judges do.

use super::cache::{self, Dependencies};
use super::compiler::Compiler;
use super::dependencies;
use super::language::Language;
use crate::files::read_text;
use anyhow::Result;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// How a C, C++ or Rust source is built.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Build {
    /// As on an online judge.
    Plain,
    /// So that it stops at undefined behaviour, a bad index or an overflow. It runs more slowly.
    Sanitized,
}

/// The last two switch on the assertions of GCC's and of Clang's C++ library.
const SANITIZER_FLAGS: &str = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
                               -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS \
                               -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE";

/// Each row has the beginnings of flags that set the same thing. Where the user's compiler command
/// has one of a row, we leave ours out. Order cannot settle it, since rustc refuses a repeated flag.
const SAME_SETTING: [&[&str]; 8] = [
    &["-O", "-Copt-level"],
    &["-std=", "--std", "-ansi"],
    &["-DONLINE_JUDGE", "-UONLINE_JUDGE"],
    &["-g", "-Cdebuginfo"],
    &["--edition"],
    &["--crate-name"],
    &["-Cstrip"],
    &["-Ctarget-feature=+crt-static", "-Ctarget-feature=-crt-static"],
];

/// The environment variables that change what a compiler reads or links.
const VARIABLES: [&str; 4] = ["LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "SDKROOT"];

/// The executable that `sources`, which share a folder, compile to.
pub fn compile(language: Language, sources: &[PathBuf], build: Build) -> Result<PathBuf> {
    let compiler = match language {
        Language::C => Compiler::new("CC", "gcc"),
        Language::Cpp => Compiler::new("CXX", "g++"),
        _ => Compiler::new("RUSTC", "rustc"),
    };
    let is_rust = language == Language::Rust;
    let user_flags = with_values_attached(&compiler.words);
    let include_dirs = if is_rust { Vec::new() } else { dependencies::include_dirs(&user_flags)? };
    let flags = flags(language, build);
    let attempts = attempts(language, build);
    let recipe = (
        (compiler.identity(), is_rust.then(|| rustup_version(&compiler))),
        (&flags, attempts, &include_dirs, VARIABLES.map(env::var_os)),
        // A sanitizer's report names the source by the path that it was compiled under.
        (build == Build::Sanitized).then(|| (env::current_dir().ok(), sources)),
    );
    cache::build_once(recipe, sources, |executable, scratch| {
        let makefile = scratch.join("makefile");
        let mut outputs: Vec<OsString> = vec!["-o".into(), executable.into()];
        outputs.extend(match is_rust {
            true => vec![format!("--emit=link,dep-info={}", makefile.display()).into()],
            false => vec!["-MD".into(), "-MF".into(), makefile.clone().into()],
        });
        let mut failures = Vec::new();
        for attempt in attempts {
            let mut words = not_overridden(&flags, &user_flags);
            words.extend(sources.iter().map(|source| not_like_a_flag(source).into()));
            words.extend(not_overridden(attempt, &user_flags));
            if let Err(failure) = compiler.run(&sources[0], &words, &outputs)? {
                failures.push(failure);
                continue;
            }
            let makefile = read_text(&makefile)?;
            let read = dependencies::files_in(&makefile);
            let sought = match is_rust {
                true => Vec::new(),
                false => dependencies::header_places(&[sources, &read].concat(), &include_dirs),
            };
            return Ok(Dependencies {
                read,
                sought,
                variables: dependencies::variables_in(&makefile),
            });
        }
        // The first attempt may have failed only for lack of static libraries.
        Err(failures.swap_remove(1).into())
    })
}

fn flags(language: Language, build: Build) -> String {
    let rust_checks = "-O -Coverflow-checks=on -Cdebuginfo=line-tables-only";
    let optimisation = match (language, build) {
        (Language::Rust, Build::Plain) => "-O -Cstrip=symbols",
        (Language::Rust, Build::Sanitized) => rust_checks,
        (_, Build::Plain) => "-O2",
        (_, Build::Sanitized) => SANITIZER_FLAGS,
    };
    let dialect = match language {
        Language::C => "-DONLINE_JUDGE -x c",
        Language::Cpp => "-std=gnu++20 -DONLINE_JUDGE -x c++",
        _ => "--cfg=ONLINE_JUDGE --crate-name=main",
    };
    format!("{optimisation} {dialect}")
}

/// Two or more sets of further flags, to try in turn. We link statically where that works, because
/// shared libraries take megabytes of a small memory limit.
fn attempts(language: Language, build: Build) -> &'static [&'static str] {
    match (language, build) {
        (Language::Rust, _) => &[
            "--edition=2021 -Ctarget-feature=+crt-static",
            "--edition=2021",
            "--edition=2024 -Ctarget-feature=+crt-static",
            "--edition=2024",
        ],
        (_, Build::Plain) => &["-lm -static", "-lm"],
        // Older address sanitizers crash at random where Linux may load a program at any address.
        (_, Build::Sanitized) => &["-lm -no-pie", "-lm"],
    }
}

/// Joins each flag such as `-I` or `-C` to the value after it, so that it has only one spelling.
fn with_values_attached(words: &[String]) -> Vec<String> {
    let mut flags: Vec<String> = Vec::new();
    for word in words {
        match flags.last_mut() {
            Some(last) if ["-C", "-D", "-U", "-I", "-iquote", "-isystem"].contains(&&**last) => {
                last.push_str(word);
            }
            _ => flags.push(word.clone()),
        }
    }
    flags
}

/// Those of our flags that set nothing which the user's flags set.
fn not_overridden(ours: &str, user_flags: &[String]) -> Vec<OsString> {
    let is_in = |row: &[&str], flag: &str| row.iter().any(|start| flag.starts_with(start));
    let is_overridden = |flag: &&str| {
        let row = SAME_SETTING.iter().find(|row| is_in(row, flag));
        row.is_some_and(|row| user_flags.iter().any(|theirs| is_in(row, theirs)))
    };
    ours.split(' ').filter(|flag| !is_overridden(flag)).map(OsString::from).collect()
}

/// Under rustup, `rustc` is a proxy whose file stays the same when the toolchain changes. Only its
/// version tells.
fn rustup_version(rustc: &Compiler) -> Option<Vec<u8>> {
    let rustup = rustc.file()?.with_file_name(format!("rustup{}", env::consts::EXE_SUFFIX));
    rustup.exists().then(|| Some(rustc.command().arg("-vV").output().ok()?.stdout))?
}

/// Puts `./` before a name that the compiler would take for a flag or for a file of flags.
fn not_like_a_flag(source: &Path) -> PathBuf {
    let is_like = matches!(source.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    Path::new(if is_like { "." } else { "" }).join(source)
}
