//! A new puzzle, from the template.

use crate::workspace::{Workspace, in_rust, package_name};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Write;
use std::path::Path;

macro_rules! template {
    ($($file:literal => $path:literal,)*) => { &[$(($path, include_str!(concat!("../../template/", $file)))),*] };
}

/// The files that every new puzzle has.
///
/// In the paths and texts of all templates, `__NAME__` stands for the puzzle's name, `__PACKAGE__`
/// for its package's and `__CRATE__` for its library's. Templates that have the same destination
/// are concatenated.
///
/// Only `main.rs` names the library, so that a `main.rs` of the user's own can stand alone.
const FILES: &[(&str, &str)] = template! {
    "manifest.toml" => "Cargo.toml",
    "main.rs" => "src/main.rs",
};

/// The fixtures that go with the template's solver.
const FIXTURES: &[(&str, &str)] = template! {
    "puzzle.toml" => "puzzle.toml",
    "sample.in" => "sample.in",
    "sample.ans" => "sample.ans",
};

/// The other file of a `--plain` puzzle.
const PLAIN: &[(&str, &str)] = template! {
    "plain.rs" => "src/lib.rs",
};

/// The other files of a puzzle with tests.
const TESTING: &[(&str, &str)] = template! {
    "lib.rs" => "src/lib.rs",
    "testing.toml" => "Cargo.toml",
    "README.md" => "README.md",
    "model.rs" => "tests/model/mod.rs",
    "answers.rs" => "tests/answers.rs",
    "stress.rs" => "examples/__NAME__-stress.rs",
};

/// Names that Rust, Cargo, Windows or the template's own files have a use for.
const RESERVED: &str = "alloc answers aux build con core deps examples gen incremental main model nul \
                        prn proc_macro std test";

/// A file to be written.
pub struct NewFile {
    /// Its path below the folder that is being made.
    pub path: String,
    pub text: String,
}

/// The fixtures of the template's own solver.
pub fn sample_fixtures() -> Vec<NewFile> {
    FIXTURES.iter().map(|&(path, text)| NewFile { path: path.into(), text: text.into() }).collect()
}

/// Makes `crates/NAME` from the template, and `fixtures/NAME` with these files.
pub fn make_puzzle(
    workspace: &Workspace,
    name: &str,
    is_plain: bool,
    fixtures: &[NewFile],
) -> Result<()> {
    ensure_available(workspace, name)?;
    let package = package_name(name);
    let library = in_rust(&package);
    let fill_in = |text: &str| {
        let text = text.replace("__NAME__", name).replace("__PACKAGE__", &package);
        text.replace("__CRATE__", &library)
    };
    let files = FILES.iter().chain(if is_plain { PLAIN } else { TESTING });
    let files = files.map(|(path, text)| NewFile { path: fill_in(path), text: fill_in(text) });
    let [code, cases] = ["crates", "fixtures"].map(|folder| Path::new(folder).join(name));
    make_folder(&workspace.root, &code, &Vec::from_iter(files))?;
    make_folder(&workspace.root, &cases, fixtures)
        .inspect_err(|_| drop(fs::remove_dir_all(workspace.root.join(code))))
}

/// Makes the `folder` below `root`. Its files are written to a temporary folder that is then
/// renamed, so that a failure leaves nothing half made.
pub fn make_folder(root: &Path, folder: &Path, files: &[NewFile]) -> Result<()> {
    let make = || {
        let staging = tempfile::Builder::new().prefix(".new-").tempdir_in(root)?;
        let made = staging.path().join("folder");
        for NewFile { path, text } in files {
            let path = made.join(path);
            fs::create_dir_all(path.parent().expect("a folder"))?;
            fs::File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())?;
        }
        fs::create_dir_all(root.join(folder).parent().expect("a folder"))?;
        fs::rename(made, root.join(folder))
    };
    make().with_context(|| format!("cannot make {}", folder.display()))
}

/// Checks that `name` has the form of a puzzle's name, which also makes it safe in a path.
pub fn ensure_well_formed(name: &str) -> Result<()> {
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ensure!(
        name.split(['-', '_']).all(is_word) && name.len() <= 32,
        "`{name}` cannot name a puzzle: use up to 32 letters and digits, with - or _ between words"
    );
    Ok(())
}

/// Checks that a new puzzle of the workspace can have this name.
pub fn ensure_available(workspace: &Workspace, name: &str) -> Result<()> {
    ensure_well_formed(name)?;
    // Names are compared without regard to case, as the file systems of Windows and macOS do.
    let key = |name: &str| in_rust(&package_name(name)).to_ascii_lowercase();
    let wanted = key(name);
    let is_port = matches!(
        wanted.as_bytes(),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    let is_reserved = is_port || RESERVED.split_whitespace().any(|word| word == wanted);
    ensure!(
        !is_reserved && syn::parse_str::<syn::Ident>(&wanted).is_ok(),
        "`{name}` is a reserved name"
    );
    for folder in ["crates", "fixtures"] {
        for entry in workspace.root.join(folder).read_dir().into_iter().flatten() {
            let other = entry?.file_name().to_string_lossy().into_owned();
            ensure!(key(&other) != wanted, "`{name}` is taken: {folder}/{other} exists");
        }
    }
    let members = workspace.packages.iter().map(|package| package.name.to_string());
    let mut packages = members.chain(dependencies(&workspace.root).unwrap_or_default());
    ensure!(
        packages.all(|other| key(&other) != wanted),
        "`{name}` is taken by a crate that the workspace uses"
    );
    Ok(())
}

/// The names of the packages that something in `Cargo.lock` depends on. A puzzle that was deleted
/// stays in that file until the next build, but nothing depends on it, so its name is free.
fn dependencies(root: &Path) -> Option<Vec<String>> {
    let lock: toml::Table = fs::read_to_string(root.join("Cargo.lock")).ok()?.parse().ok()?;
    let packages = lock.get("package")?.as_array()?.iter();
    let entries = packages.filter_map(|package| package.get("dependencies")?.as_array()).flatten();
    // Where two versions of a package are in use, the version follows the name.
    entries.map(|entry| Some(entry.as_str()?.split(' ').next()?.to_owned())).collect()
}
