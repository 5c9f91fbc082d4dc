//! A new puzzle, from the template.

use crate::workspace::{Workspace, in_rust, package_name};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Write;
use std::path::Path;

macro_rules! template {
    ($($file:literal => $path:literal,)*) => { &[$(($path, include_str!(concat!("../template/", $file)))),*] };
}

/// In paths and texts, `__NAME__` stands for the puzzle's name, `__PACKAGE__` for its package's and
/// `__CRATE__` for its library's. Texts that go to one path are joined.
const FILES: &[(&str, &str)] = template! {
    "manifest.toml" => "crates/Cargo.toml",
    "main.rs" => "crates/src/main.rs",
    "puzzle.toml" => "fixtures/puzzle.toml",
    "sample.in" => "fixtures/sample.in",
    "sample.ans" => "fixtures/sample.ans",
};

/// The other files of a `--plain` puzzle. Its manifest names no library, so that a `main.rs` of the
/// user's own can stand alone.
const PLAIN: &[(&str, &str)] = template! {
    "plain.toml" => "crates/Cargo.toml",
    "plain.rs" => "crates/src/lib.rs",
};

/// The other files of a puzzle with tests.
const TESTING: &[(&str, &str)] = template! {
    "lib.rs" => "crates/src/lib.rs",
    "testing.toml" => "crates/Cargo.toml",
    "README.md" => "crates/README.md",
    "model.rs" => "crates/tests/model/mod.rs",
    "answers.rs" => "crates/tests/answers.rs",
    "stress.rs" => "crates/examples/__NAME__-stress.rs",
};

/// Names that Rust, Cargo, Windows or the template's own files have a use for.
const RESERVED: &str = "alloc answers aux build con core deps examples gen incremental main model nul \
                        prn proc_macro std test";

#[derive(clap::Args)]
#[group(id = "new")]
pub struct Options {
    /// Letters, digits, - and _, such as maze, 1193 or 1063B
    name: String,
    /// Only a solver and its fixtures, with no generator, reference or tests
    #[arg(long)]
    plain: bool,
}

pub fn create(workspace: &Workspace, Options { name, plain }: &Options) -> Result<()> {
    check_name(workspace, name)?;
    // The files are written aside and then moved, so that a failure leaves nothing half made.
    let staging = tempfile::Builder::new().prefix(".new-").tempdir_in(&workspace.root)?;
    let package = package_name(name);
    let library = in_rust(&if *plain { package.clone() } else { package.to_ascii_lowercase() });
    let fill_in = |text: &str| {
        let text = text.replace("__NAME__", name).replace("__PACKAGE__", &package);
        text.replace("__CRATE__", &library)
    };
    for (path, text) in FILES.iter().chain(if *plain { PLAIN } else { TESTING }) {
        let path = staging.path().join(fill_in(path));
        fs::create_dir_all(path.parent().expect("a folder"))?;
        fs::File::options()
            .create(true)
            .append(true)
            .open(path)?
            .write_all(fill_in(text).as_bytes())?;
    }
    let home = |folder: &str| workspace.root.join(folder).join(name);
    let move_in = |folder: &str| {
        fs::rename(staging.path().join(folder), home(folder))
            .with_context(|| format!("cannot make {folder}/{name}"))
    };
    move_in("crates")?;
    move_in("fixtures").inspect_err(|_| drop(fs::remove_dir_all(home("crates"))))?;
    let next = match plain {
        true => format!(
            "Replace crates/{name}/src/lib.rs, and sample.in and sample.ans in fixtures/{name}."
        ),
        false => format!("crates/{name}/README.md says what to replace."),
    };
    say!("Made crates/{name} and fixtures/{name}. {next}")?;
    Ok(())
}

fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ensure!(
        name.split(['-', '_']).all(is_word) && name.len() <= 32,
        "`{name}` cannot name a puzzle: use up to 32 letters and digits, with - or _ between words"
    );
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
