//! The recipes find their programs wherever Cargo builds them, and pass on what the user typed.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::tiny::{add_crate, workspace};
use crate::harness::{Folder, assert_holds};
use judge_io::testing::{has_tools, run_program, run_program_within};
use pretty_assertions::assert_eq;
use std::time::Duration;

/// A program that prints `word`, its folder's name and its last argument.
fn echo(word: &str) -> String {
    format!(
        "fn main() {{
            let (here, last) = (std::env::current_dir().unwrap(), std::env::args().last().unwrap());
            print!(\"{word} {{}} {{last}}\", here.file_name().unwrap().display())
        }}"
    )
}

/// What a recipe prints when it is run in the folder `fixtures`.
fn just(workspace: &Folder, arguments: &[&str]) -> String {
    let script = r#"cd "$0" && unset CARGO_TARGET_DIR && exec just "$@""#;
    let shell = ["-c", script, &workspace.path("fixtures")];
    let ran = run_program_within(Duration::from_secs(300), "sh", &[&shell, arguments].concat(), "");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    ran.stdout
}

#[test]
fn a_recipe_runs_the_edited_program_when_cargo_builds_elsewhere() {
    if !has_tools(&["just"]) {
        return;
    }
    let workspace = workspace();
    workspace.write("justfile", include_str!("../../../../justfile"));
    add_crate(&workspace, "good", "main.rs", &echo("old"));
    add_crate(&workspace, "judge", "main.rs", &echo("tool"));
    assert_eq!(just(&workspace, &["run", "good", "$(x) y"]), "old fixtures $(x) y");

    let host = run_program("rustc", &["--print", "host-tuple"], "").stdout;
    workspace.write(".cargo/config.toml", &format!("build.target = '{}'", host.trim()));
    add_crate(&workspace, "good", "main.rs", &echo("new"));
    assert_eq!(just(&workspace, &["run", "good", "--help"]), "new fixtures --help");
    assert_eq!(just(&workspace, &["judge"]), "tool fixtures fixtures");
}

#[test]
fn a_source_file_does_not_see_the_variables_of_cargo_run() {
    let source = "fn main() { println!(\"{}\", env!(\"CARGO_PKG_NAME\")) }";
    let folder = Folder::answering("judge");
    folder.write("sol.rs", source);
    let ran = folder.run(&["CARGO_PKG_NAME=judge"], &["test", ".", "sol.rs"]);
    assert_holds(&ran.stderr, "not defined at compile time");
}
