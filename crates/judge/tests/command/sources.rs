//! Source files as commands, and the limits that only a real program can reach.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds};
use judge_io::testing::has_tools;
use pretty_assertions::assert_eq;

/// Uses as many milliseconds of CPU as its argument says, on a second thread, and prints 1.
const BUSY: &str = "#include <cstdio>
    #include <cstdlib>
    #include <ctime>
    #include <pthread.h>
    void *spin(void *millis) {
        while (clock() < atol((char *)millis) * (CLOCKS_PER_SEC / 1000)) {}
        return nullptr;
    }
    int main(int, char **words) {
        pthread_t thread;
        if (pthread_create(&thread, nullptr, spin, words[1])) return 1;
        pthread_join(thread, nullptr);
        puts(\"1\");
    }";

impl Folder {
    /// Runs `judge test .`, and gives its standard output followed by its standard error.
    fn test(&self, prefix: &[&str], arguments: &[&str]) -> String {
        let ran = self.run(prefix, &[&["test", "."], arguments].concat());
        ran.stdout + &ran.stderr
    }
}

#[test]
fn each_language_is_built_as_a_judge_builds_it() {
    if !has_tools(&["gcc", "g++", "python3"]) {
        return;
    }
    let c = "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>
             #if defined ONLINE_JUDGE && defined __OPTIMIZE__
             int main(int n, char **words) { printf(\"%.0f\", cbrt(atof(words[1]))); }
             #endif";
    let rust = "#[cfg(all(ONLINE_JUDGE, not(debug_assertions)))] fn main() { print!(\"3\") }";
    let newer_rust = "fn main() { if let Some(n) = Some(3) && n > 0 { print!(\"{n}\") } }";
    let folder = Folder::answering("3");
    for (name, source) in [
        ("it's mine.c", c),
        ("-A.CPP", c),
        ("capital.C", "extern \"C\" int puts(const char *); int main() { puts(\"3\"); }"),
        ("1.two words.rs", rust),
        ("newer.rs", newer_rust),
        ("root.py", "import sys; print(int(sys.argv[1]) // 9)"),
        ("./own-interpreter.py", "#!/bin/sh\necho 3"),
    ] {
        folder.write(name, source);
        assert_holds(&folder.test(&[], &["--", name, "27"]), "1 of 1 accepted");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn linking_is_static_where_it_can_be() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include <sys/auxv.h>
                  int main() { puts(getauxval(AT_BASE) ? \"dynamic\" : \"static\"); }";
    // While the file `trouble` exists, this compiler fails to link statically, and prints that file
    // as its error.
    let compiler = "#!/bin/sh
        case \"$*\" in *-static\\ -o*) [ -f trouble ] && cat trouble >&2 && exit 1;; esac; exec gcc \"$@\"";
    let folder =
        Folder::of(&[("a.in", ""), ("a.ans", "static"), ("a.c", source), ("cc", compiler)]);
    folder.write("trouble", "ld: final link failed: No space left on device");
    let ran = folder.run(&["CC=./cc"], &["compare", ".", "a.c"]);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
    assert_holds(&ran.stderr, "could not finish: ld: final link failed: No space");
    folder.write("trouble", "ld: cannot find -lc");
    assert_holds(&folder.test(&["CC=./cc"], &["a.c"]), "got `dynamic`");
    std::fs::remove_file(folder.path("trouble")).unwrap();
    assert_holds(&folder.test(&["CC=./cc"], &["a.c"]), "1 of 1 accepted");
}

#[test]
fn the_users_own_flags_win() {
    if !has_tools(&["g++"]) {
        return;
    }
    let cpp = "#if __cplusplus == 201103 && !defined __OPTIMIZE__ && !defined ONLINE_JUDGE
               int main() {}
               #endif";
    // This compiles only with the user's flags: `async` can be a name only in edition 2015, and
    // debug assertions are on only without optimisation.
    let rust = "#[cfg(debug_assertions)] fn main() { let async = (); async }";
    let folder = Folder::answering("");
    for (name, source, compiler) in [
        ("a.cpp", cpp, "CXX=nice -n 1 g++ -std=c++11 -O0 -U ONLINE_JUDGE"),
        ("a.rs", rust, "RUSTC=rustc --edition 2015 -C opt-level=0"),
    ] {
        folder.write(name, source);
        assert_holds(&folder.test(&[compiler], &[name]), "1 of 1 accepted");
    }
}

#[test]
fn java_is_built_under_any_name_and_has_a_deep_stack() {
    if !has_tools(&["javac", "java"]) {
        return;
    }
    let source = "\u{feff}package contest; // public class Décoy
        public class Depth {
            static int dive(int depth) { return depth == 0 ? 0 : dive(depth - 1) + 1; }
            public static void main(String[] words) {
                System.out.printf(\"%.1f\", (double) dive(Integer.parseInt(words[0])));
            }
        }";
    let folder = Folder::answering("300000.0");
    folder.write("2-my try.java", source);
    let german = "JAVA_TOOL_OPTIONS=-Duser.language=de";
    let arguments = ["--time-limit=60", "2-my try.java", "300000"];
    assert_holds(&folder.test(&[german], &arguments), "1 of 1 accepted");

    folder.write("b.java", "public class Unfinished {\n  int n = undeclared;\n}");
    let said = folder.test(&[], &["b.java"]);
    assert_holds(&said, "b.java does not compile");
    assert_holds(&said, "\nb.java:2: ");
}

#[test]
fn another_language_is_refused_unless_the_file_starts_itself() {
    let folder = Folder::answering("");
    folder.write("a.kt", "fun main() {}");
    folder.write("a.rb", "#!/bin/sh");
    assert_holds(
        &folder.says("test . a.kt", 1),
        "a.kt is a kotlin source, which is not built here",
    );
    folder.says("test . ./a.rb", 0);
    // Writing keeps the permission to execute, which on some drives every file has.
    folder.write("a.rb", "puts");
    assert_holds(&folder.says("test . ./a.rb", 1), "its interpreter followed by ./a.rb");
}

#[test]
fn a_folder_is_no_program() {
    let folder = Folder::of(&[("a.in", ""), ("a.ans", ""), ("mine/main.py", ""), ("true/x", "")]);
    assert_holds(&folder.says("test . mine", 1), "mine is a folder");
    folder.says("test . true", 0);
}

#[test]
fn a_missing_gcc_header_gets_a_hint() {
    let clang = "echo \"a.cpp:1:10: fatal error: 'bits/stdc++.h' file not found\" >&2; exit 1";
    let folder = Folder::of(&[("a.in", ""), ("a.ans", ""), ("a.cpp", ""), ("clang.sh", clang)]);
    assert_holds(&folder.test(&["CXX=sh clang.sh"], &["a.cpp"]), "name it in CXX");
}

#[test]
fn a_failed_build_shows_the_command_and_a_missing_compiler_is_named() {
    if !has_tools(&["g++"]) {
        return;
    }
    let folder = Folder::answering("");
    folder.write("a.cpp", "int main() {\n  return undeclared;\n}");
    let ran = folder.run(&[], &["test", ".", "--json", "a.cpp"]);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
    for part in ["a.cpp does not compile\n$ ", "-O2", "a.cpp:2:", "undeclared"] {
        assert_holds(&ran.stderr, part);
    }
    assert_holds(&folder.test(&["PATH=/nowhere", "CXX="], &["a.cpp"]), "needs the compiler `g++`");
}

#[test]
fn a_checker_may_be_a_source_file() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let checker = "#include <stdio.h>\nint main(int n, char **words) { return fgetc(fopen(words[n - 2], \"r\")) != 'y'; }";
    let folder = Folder::answering("");
    folder.write("check.c", checker);
    assert_eq!(folder.verdict(&["--testlib-checker", "check.c"], "echo y"), "AC");
    folder.write("puzzle.toml", "testlib_checker = 'check.c first'");
    assert_eq!(folder.verdict(&[], "echo y"), "AC");
    assert_eq!(folder.verdict(&[], "echo n"), "WA");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_may_take_all_of_the_memory_limit_and_no_more() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include <stdlib.h>
        int dive(int depth) {
            volatile char frame[1000];
            frame[0] = 0;
            return depth == 0 ? 0 : dive(depth - 1) + frame[0];
        }
        int main(int n, char **words) { printf(\"%d\", dive(atoi(words[1]))); }";
    let folder = Folder::of(&[("a.in", ""), ("a.ans", "0"), ("dive.c", source)]);
    let dive =
        |depth| folder.test(&[], &["--memory-limit=50000", "--time-limit=60", "dive.c", depth]);
    assert_holds(&dive("40000"), "1 of 1 accepted");
    assert_holds(&dive("60000"), "MLE a: over the memory limit of 50,000 KB; the answer is right");
    assert_holds(&dive("-1"), "MLE a: over the memory limit of 50,000 KB\n");
}

#[test]
fn a_program_a_little_over_the_time_limit_learns_whether_it_was_right() {
    if !has_tools(&["g++"]) {
        return;
    }
    let folder = Folder::of(&[
        ("1.in", ""),
        ("1.ans", "1"),
        ("2.in", ""),
        ("2.ans", "2"),
        ("busy.cpp", BUSY),
    ]);
    let shown = folder.test(&[], &["--time-limit", "0.3", "busy.cpp", "350"]);
    assert_holds(&shown, "TLE 1: over the time limit of 300 ms; the answer is right\n");
    assert_holds(&shown, "TLE 2: over the time limit of 300 ms; the answer is wrong too");
    assert_holds(&shown, "over the time limit even on an empty input");
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_the_programs_time() {
    if !has_tools(&["g++", "taskset"]) {
        return;
    }
    // Sharing one core, these take 3 s each by the clock. A program that slept would be stopped
    // after 2.4 s.
    let folder = Folder::of(&[("busy.cpp", BUSY)]);
    for number in 0..30 {
        folder.write(&format!("{number}.in"), "");
        folder.write(&format!("{number}.ans"), "1");
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let core = cores.split(['-', ',', '\n']).next().unwrap();
    let arguments = ["--time-limit", "0.2", "--jobs", "30", "busy.cpp", "100"];
    assert_holds(&folder.test(&["taskset", "-c", core], &arguments), "30 of 30 accepted");
}
