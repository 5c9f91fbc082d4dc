//! Compiling C, C++ and Rust as online judges do.

use super::compiler::{CompileError, Compiler};
use super::language::Language;
use super::{Program, cache};
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// How a C, C++ or Rust source is built.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Build {
    /// As on an online judge.
    Plain,
    /// So that it stops at undefined behaviour, a bad index or an overflow. It runs more slowly.
    Sanitized,
}

/// The flags for a sanitized build of C or C++. The last two switch on the assertions of GCC's and
/// of Clang's C++ library.
const SANITIZER_FLAGS: &str = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
                               -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS \
                               -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE";

/// Each row lists the prefixes of flags that set the same thing. If the user's compiler command has
/// a flag from a row, we leave out our own flag from that row. Putting the user's flag last would
/// not do, since rustc refuses a repeated flag.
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

/// The program that `sources` compile to.
pub fn compile(language: Language, sources: &[PathBuf], build: Build) -> Result<Program> {
    let compiler = match language {
        Language::C => Compiler::new("CC", "gcc"),
        Language::Cpp => Compiler::new("CXX", "g++"),
        _ => Compiler::new("RUSTC", "rustc"),
    };
    let user_flags = with_values_attached(&compiler.words);
    let mut failures = Vec::new();
    for attempt in attempts(&compiler, language, build) {
        let mut words = not_overridden(&flags(language, build), &user_flags);
        words.extend(sources.iter().map(|source| not_like_a_flag(source).into()));
        words.extend(not_overridden(attempt, &user_flags));
        // The key includes this attempt's flags. So a cached fallback, such as a dynamically linked
        // build, does not keep a later run from trying the better attempts first.
        let key = || {
            let identity = compiler.identity()?;
            let text = match language {
                Language::Rust => all_that_rustc_reads(&compiler, &words)?,
                _ => compiler.prints(&[&words[..], &["-E".into()]].concat())?,
            };
            // With `.incbin` the assembler reads a file that the key does not cover, so such a
            // build is not cached.
            if String::from_utf8_lossy(&text).contains(".incbin") {
                return None;
            }
            // A sanitizer's report names a folder, a line and a column. So the key also has the
            // sources before preprocessing, and for a sanitized build the current folder.
            let originals = Vec::from_iter(sources.iter().map(|source| fs::read(source).ok()));
            let folder = (build == Build::Sanitized).then(|| env::current_dir().ok());
            Some((identity, &words, text, originals, folder))
        };
        let run =
            |to: &Path, _: &Path| compiler.run(&sources[0], &words, &["-o".into(), to.into()]);
        match cache::build_once(key, run) {
            Err(error) if error.is::<CompileError>() => failures.push(error),
            built => {
                return Ok(Program {
                    build,
                    can_be_sanitized: true,
                    is_c_or_cpp: language != Language::Rust,
                    caveat: compiler.caveat(),
                    ..built?
                });
            }
        }
    }
    // We report the second attempt's error if there is one, since the first may have failed only
    // for lack of static libraries.
    Err(failures.swap_remove(1.min(failures.len() - 1)))
}

/// The compiler's version, and the files and environment variables that the source uses just now.
/// Under rustup only the version tells one toolchain from another, since `rustc` is a proxy.
fn all_that_rustc_reads(rustc: &Compiler, words: &[OsString]) -> Option<Vec<u8>> {
    let scratch = tempfile::tempdir().ok()?;
    let listing = scratch.path().join("listing");
    rustc.prints(&[words, &[format!("--emit=dep-info={}", listing.display()).into()]].concat())?;
    let mut all = rustc.prints(&["-vV"])?;
    // The listing is a Makefile with an empty rule for each file, and a comment for each variable.
    for line in fs::read_to_string(listing).ok()?.lines() {
        if line.starts_with("# env-dep:") {
            all.extend(line.bytes());
        } else if let Some(file) = line.strip_suffix(':') {
            all.extend(line.bytes());
            all.extend(fs::read(file.replace("\\ ", " ")).ok()?);
        }
    }
    Some(all)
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

/// Sets of further flags, to try in turn. We link statically where that works, because
/// shared libraries take megabytes of a small memory limit.
fn attempts(compiler: &Compiler, language: Language, build: Build) -> &'static [&'static str] {
    // For a library that it cannot find, the compiler prints only the name again.
    let lacks = |name: &str| {
        let path = compiler.prints(&[format!("-print-file-name={name}")]);
        path.is_some_and(|path| path.trim_ascii() == name.as_bytes())
    };
    match (language, build) {
        (Language::Rust, _) => &[
            "--edition=2021 -Ctarget-feature=+crt-static",
            "--edition=2021",
            "--edition=2024 -Ctarget-feature=+crt-static",
            "--edition=2024",
        ],
        (Language::Cpp, Build::Plain) if lacks("libstdc++.a") => &["-lm"],
        (_, Build::Plain) if lacks("libm.a") => &["-lm"],
        (_, Build::Plain) => &["-lm -static", "-lm"],
        // Older address sanitizers crash at random where Linux may load a program at any address.
        (_, Build::Sanitized) => &["-lm -no-pie", "-lm"],
    }
}

/// Joins each flag such as `-D` or `-C` to the value after it, so that it has only one spelling.
fn with_values_attached(words: &[String]) -> Vec<String> {
    let mut flags: Vec<String> = Vec::new();
    for word in words {
        match flags.last_mut() {
            Some(last) if ["-C", "-D", "-U"].contains(&&**last) => {
                last.push_str(word);
            }
            _ => flags.push(word.clone()),
        }
    }
    flags
}

/// Our flags, without those that the user's flags override.
fn not_overridden(ours: &str, user_flags: &[String]) -> Vec<OsString> {
    let is_in = |row: &[&str], flag: &str| row.iter().any(|start| flag.starts_with(start));
    let is_overridden = |flag: &&str| {
        let row = SAME_SETTING.iter().find(|row| is_in(row, flag));
        row.is_some_and(|row| user_flags.iter().any(|theirs| is_in(row, theirs)))
    };
    ours.split(' ').filter(|flag| !is_overridden(flag)).map(OsString::from).collect()
}

/// Puts `./` before a name that the compiler would take for a flag or for a file of flags.
fn not_like_a_flag(source: &Path) -> PathBuf {
    let is_like = matches!(source.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    Path::new(if is_like { "." } else { "" }).join(source)
}
