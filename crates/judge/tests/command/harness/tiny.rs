//! A workspace with none of our libraries, which builds in a moment.

use super::Folder;

const MANIFEST: &str = "[workspace]\nmembers = ['crates/*']\nresolver = '3'
    [profile.round]\ninherits = 'release'";

/// It has the solver `good`, which prints `ok` and has a fixture and a test.
pub fn workspace() -> Folder {
    let folder = Folder::of(&[("Cargo.toml", MANIFEST)]);
    // The tool knows a workspace by this crate.
    add_crate(&folder, "judge-io", "lib.rs", "");
    add_crate(&folder, "good", "main.rs", "fn main() { println!(\"ok\") } #[test] fn fine() {}");
    folder.write("fixtures/good/1.in", "");
    folder.write("fixtures/good/1.ans", "ok");
    folder
}

/// Adds a crate whose one `file` in `src` has this `code`.
pub fn add_crate(workspace: &Folder, name: &str, file: &str, code: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n");
    workspace.write(&format!("crates/{name}/Cargo.toml"), &manifest);
    workspace.write(&format!("crates/{name}/src/{file}"), code);
}
