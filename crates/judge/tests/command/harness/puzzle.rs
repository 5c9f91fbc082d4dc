//! A puzzle in a small copy of the workspace.

use super::Folder;
use judge_io::testing::Ran;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A copy of the workspace with the libraries and one puzzle. All copies share a build folder, so
/// each puzzle needs a different name.
pub struct Puzzle {
    pub folder: Folder,
    pub name: &'static str,
}

/// The build folder of every [`Puzzle`].
pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("puzzles")
}

/// Copies a file or a folder. It keeps the files' times, by which Cargo knows that it has built
/// them before.
pub fn copy(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().map(Result::unwrap) {
        let to: PathBuf = to.join(entry.path().strip_prefix(from).unwrap()).components().collect();
        if entry.file_type().is_file() {
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(entry.path(), &to).unwrap();
            let time = entry.metadata().unwrap().modified().unwrap();
            fs::File::options().write(true).open(to).unwrap().set_modified(time).unwrap();
        }
    }
}

impl Puzzle {
    /// What `judge new` makes with these flags.
    pub fn new(name: &'static str, flags: &[&str]) -> Self {
        let puzzle = Self { folder: Folder::of(&[]), name };
        let libraries = ["crates/grid-core", "crates/judge-io", "crates/judging"];
        for path in ["Cargo.toml", "Cargo.lock"].into_iter().chain(libraries) {
            copy(&Path::new("../..").join(path), &puzzle.path(path));
        }
        fs::create_dir(puzzle.path("fixtures")).unwrap();
        puzzle.judge(&[&["new", name], flags].concat()).unwrap();
        puzzle
    }

    /// A `--plain` puzzle with this `lib.rs`.
    pub fn plain(name: &'static str, library: &str) -> Self {
        let puzzle = Self::new(name, &["--plain"]);
        puzzle.write("crates/NAME/src/lib.rs", library);
        puzzle
    }

    /// In `path`, `NAME` stands for the puzzle's name.
    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path(&path.replace("NAME", self.name)).into()
    }

    pub fn write(&self, path: &str, text: &str) {
        self.folder.write(&path.replace("NAME", self.name), text);
    }

    /// As [`Folder::run`]. Builds are not optimised, to save time.
    pub fn run(&self, prefix: &[&str], arguments: &[&str]) -> Ran {
        let target = format!("CARGO_TARGET_DIR={}", target().display());
        let settings = [
            &target,
            "CARGO_PROFILE_RELEASE_LTO=off",
            "CARGO_PROFILE_RELEASE_OPT_LEVEL=0",
            "CARGO_PROFILE_DEV_OPT_LEVEL=0",
        ];
        self.folder.run(&[&settings, prefix].concat(), arguments)
    }

    /// Runs `judge`, and returns all that it printed: as `Ok` if it succeeded, and as `Err` if not.
    pub fn judge(&self, arguments: &[&str]) -> Result<String, String> {
        let ran = self.run(&[], arguments);
        let said = ran.stdout + &ran.stderr;
        assert!(matches!(ran.code, Some(0 | 1)), "{said}");
        if ran.code == Some(0) { Ok(said) } else { Err(said) }
    }
}
