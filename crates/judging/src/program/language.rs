//! Telling a source file's language by its ending.

use std::path::Path;

/// The endings of the languages that we recognise but do not build, with Kattis's name for each.
const OTHERS: [(&str, &str); 21] = [
    ("cs", "csharp"),
    ("d", "d"),
    ("dart", "dart"),
    ("f90", "fortran"),
    ("fs", "fsharp"),
    ("go", "go"),
    ("hs", "haskell"),
    ("jl", "julia"),
    ("js", "javascript"),
    ("kt", "kotlin"),
    ("lua", "lua"),
    ("ml", "ocaml"),
    ("nim", "nim"),
    ("pas", "pascal"),
    ("php", "php"),
    ("pl", "perl"),
    ("rb", "ruby"),
    ("scala", "scala"),
    ("sh", "bash"),
    ("swift", "swift"),
    ("ts", "typescript"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    /// One that we do not build, under Kattis's name for it.
    Other(&'static str),
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        let ending = file.extension()?.to_str()?;
        Some(match &*ending.to_lowercase() {
            // Compilers and judges take a capital C for C++. No other ending depends on its case.
            "c" if ending == "C" => Self::Cpp,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            ending => Self::Other(OTHERS.iter().find(|(other, _)| *other == ending)?.1),
        })
    }

    /// The name of its folder in a Kattis package's `include`.
    pub fn kattis_name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "python3",
            Self::Rust => "rust",
            Self::Other(name) => name,
        }
    }
}
