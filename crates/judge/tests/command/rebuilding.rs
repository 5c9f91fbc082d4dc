//! A source is built again whenever its program could differ, and only then.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds};
use judge_io::testing::{has_tools, run_program};
use pretty_assertions::assert_eq;

/// The script of a compiler that adds a line to the file `count` for each build.
const COUNTING: &str = "#!/bin/sh
    case \"$*\" in *\\ -o\\ *) gcc \"$@\" && echo >>count;; *) exec gcc \"$@\";; esac";
const CC: &str = "CC=./cc";

impl Folder {
    /// A folder whose `src/a.c` prints the `N` that `preamble` leads to.
    fn printing_n(preamble: &str) -> Self {
        let folder = Self::answering("never");
        folder.write_compiler("cc", COUNTING);
        folder.write("src/a.c", &source(preamble));
        folder
    }

    /// Builds are not cached if the compiler is a script, so this makes a binary that runs
    /// `script`.
    fn write_compiler(&self, name: &str, script: &str) {
        let path = self.path(name);
        self.write(&format!("{name}.sh"), script);
        let source = format!(
            "#include <unistd.h>\nint main(int n, char **v) {{ execv(\"{path}.sh\", v); }}"
        );
        assert_eq!(run_program("gcc", &["-xc", "-", "-o", &path], source).code, Some(0));
    }

    /// Judges `source`, and checks what it printed.
    #[track_caller]
    fn assert_prints(&self, environment: &[&str], source: &str, number: u32) {
        let ran = self.run(environment, &["test", "a.in", source]);
        assert_holds(&(ran.stdout + &ran.stderr), &format!("got `{number}`"));
    }

    fn builds(&self) -> usize {
        self.read("count").len()
    }
}

fn source(preamble: &str) -> String {
    format!("#include <stdio.h>\n{preamble}\nint main() {{ printf(\"%d\", N); }}")
}

#[test]
fn a_source_is_compiled_again_only_when_it_or_a_header_changes() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let preamble = "#include \"../my lib/n.h\"";
    let (folder, source) = (Folder::printing_n(preamble), source(preamble));
    let step = |name: &str, text: &str, printed, builds| {
        folder.write(name, text);
        folder.assert_prints(&[CC], "src/a.c", printed);
        assert_eq!(folder.builds(), builds);
    };
    step("my lib/n.h", "#define N 1", 1, 1);
    step("src/a.c", &source, 1, 1);
    step("my lib/n.h", "#define N 2", 2, 2);
    step("src/a.c", &source.replace("N)", "N + 5)"), 7, 3);
    step("src/a.c", &source, 2, 3);
}

#[test]
fn files_that_flags_or_a_script_name_are_never_out_of_date() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::printing_n("extern int N;");
    folder.write("second.c", "#include \"n.h\"\nint N = TENS + UNITS;");
    folder.write(
        "link.sh",
        "#!/bin/sh\ncase \"$*\" in *\\ -o\\ *) set -- @flags second.c \"$@\"; esac; gcc \"$@\"",
    );
    for (tens, units) in [(10, 1), (20, 1), (20, 2)] {
        folder.write("n.h", &format!("#define TENS {tens}"));
        folder.write("flags", &format!("-DUNITS={units}"));
        for compiler in ["CC=gcc @flags second.c", "CC=./link.sh"] {
            folder.assert_prints(&[compiler], "src/a.c", tens + units);
        }
    }
    let said = folder.run(&["CC=./link.sh"], &["test", "a.in", "src/a.c"]).stderr;
    assert_holds(&said, "our flags may override its own");
}

#[test]
fn a_new_header_that_the_compiler_would_find_first_is_noticed() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::printing_n(
        "#if __has_include(\"debug.h\")\n#define N 4\n#else\n#include \"n.h\"\n#endif",
    );
    let environment = ["CPATH=first:second"];
    for (header, number) in
        [("second/n.h", 1), ("first/n.h", 2), ("src/n.h", 3), ("src/debug.h", 4)]
    {
        folder.write(header, &format!("#define N {number}"));
        folder.assert_prints(&environment, "src/a.c", number);
    }
}

#[test]
fn a_file_that_is_saved_while_the_compiler_runs_is_noticed() {
    if !has_tools(&["gcc"]) {
        return;
    }
    for (saved, text) in [("src/n.h", "#define N 2".to_owned()), ("src/a.c", source("#define N 2"))]
    {
        let folder = Folder::printing_n("#include \"n.h\"");
        folder.write("src/n.h", "#define N 1");
        folder.write("newer", &text);
        folder.write("cc.sh", &format!("{COUNTING}; [ ! -f newer ] || mv newer {saved}"));
        for number in [1, 2, 2] {
            folder.assert_prints(&[CC], "src/a.c", number);
        }
        assert_eq!(folder.builds(), 2);
    }
}

#[test]
fn a_compiler_that_is_upgraded_in_place_is_noticed() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::printing_n("");
    let path = format!("PATH={}:{}", folder.path("bin"), std::env::var("PATH").unwrap());
    for compiler in ["CC=my-cc", "CC=bin/my-cc"] {
        for number in [1, 2] {
            folder.write_compiler("bin/my-cc", &format!("#!/bin/sh\nexec gcc -DN={number} \"$@\""));
            folder.assert_prints(&[&path, compiler], "src/a.c", number);
        }
    }
}

#[test]
fn a_new_toolchain_behind_rustups_proxy_is_noticed() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::answering("never");
    let proxy =
        "#!/bin/sh\n[ \"$1\" = -vV ] && exec cat version\nexec rustc --cfg $(cat version) \"$@\"";
    folder.write_compiler("bin/rustc", proxy);
    folder.write("a.rs", "fn main() { print!(\"{}\", u8::from(cfg!(newer))) }");
    for (version, number) in [("older", 0), ("newer", 1)] {
        folder.write("version", version);
        folder.assert_prints(&["RUSTC=bin/rustc"], "a.rs", number);
    }
}

#[test]
fn a_changed_rust_module_or_variable_is_noticed() {
    let folder = Folder::answering("never");
    folder.write("main.rs", "mod n; fn main() { print!(\"{}{}\", n::N, env!(\"UNITS\")) }");
    for (tens, units) in [(1, 1), (2, 1), (2, 2)] {
        folder.write("n.rs", &format!("pub const N: u8 = {tens};"));
        folder.assert_prints(&[&format!("UNITS={units}")], "main.rs", tens * 10 + units);
    }
}

#[test]
fn a_program_is_not_parted_from_the_folder_that_has_its_line_numbers() {
    if !has_tools(&["gcc"]) {
        return;
    }
    // This compiler makes a `.dSYM` folder, as on macOS, and the program prints whether it is
    // there.
    let folder = Folder::printing_n("");
    let script = r#"case "$*" in *\ -o\ *) for last; do :; done; mkdir "$last.dSYM"; esac"#;
    folder.write("cc.sh", &format!("#!/bin/sh\n{script}; exec gcc \"$@\""));
    let program = r#"#include <stdio.h>
        #include <unistd.h>
        int main(int n, char **words) {
            char path[4096];
            snprintf(path, sizeof path, "%s.dSYM", words[0]);
            printf("%d", access(path, F_OK) == 0);
        }"#;
    folder.write("src/a.c", program);
    folder.assert_prints(&[CC], "src/a.c", 1);
}

#[test]
fn without_a_cache_folder_a_build_is_temporary() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::printing_n("#define N 1");
    std::fs::create_dir(folder.path("tmp")).unwrap();
    // Not even the superuser can make a folder inside a file.
    let environment = [("XDG_CACHE_HOME", "a.in"), ("HOME", "a.in"), ("TMPDIR", "tmp")]
        .map(|(variable, name)| format!("{variable}={}", folder.path(name)));
    folder.assert_prints(&environment.each_ref().map(String::as_str), "src/a.c", 1);
    assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
}
