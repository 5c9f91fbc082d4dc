//! The one harness of the tests that run the real `judge`: a scratch folder to run it in, and a
//! puzzle in a copy of the workspace.
#![cfg_attr(windows, allow(dead_code, reason = "most tests need a Unix shell"))]

pub mod puzzle;
pub mod tiny;

use judge_io::testing::{Ran, run_program_within};
use pretty_assertions::assert_eq;
use serde_json::Value;
use std::fs;
use std::time::Duration;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub struct Folder(pub TempDir);

impl Folder {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn answering(answer: &str) -> Self {
        Self::of(&[("a.in", "the input\n"), ("a.ans", answer)])
    }

    /// The script gets the folder as `$0`.
    pub fn arguments<'a>(&'a self, flags: &[&'a str], script: &'a str) -> Vec<&'a str> {
        let dir = self.0.path().to_str().unwrap();
        [&["test", dir], flags, &["--", "sh", "-c", script, dir]].concat()
    }

    pub fn judge(&self, flags: &[&str], script: &str) -> Ran {
        self.run(&[], &self.arguments(flags, script))
    }

    pub fn json(&self, flags: &[&str], script: &str) -> Vec<Value> {
        let Ran { code, stdout, .. } = self.judge(&[flags, &["--json"]].concat(), script);
        let cases: Vec<Value> =
            stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(code, Some(i32::from(cases.iter().any(|case| case["verdict"] != "AC"))));
        cases
    }

    pub fn verdict(&self, flags: &[&str], script: &str) -> Value {
        self.json(flags, script)[0]["verdict"].take()
    }

    /// Each case's name and verdict, as in `1 AC, 2 WA`.
    pub fn verdicts(&self, flags: &[&str], script: &str) -> String {
        let told =
            |case: &Value| ["case", "verdict"].map(|key| case[key].as_str().unwrap()).join(" ");
        self.json(flags, script).iter().map(told).collect::<Vec<_>>().join(", ")
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// A file that starts with `#!` is made executable.
    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        #[cfg(unix)]
        if text.starts_with("#!") {
            use std::os::unix::fs::PermissionsExt;
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// All that `judge` says for a command line, after which it must exit with `code`.
    #[track_caller]
    pub fn says(&self, line: &str, code: i32) -> String {
        let words = shlex::split(line).unwrap();
        let ran = self.run(&[], &words.iter().map(String::as_str).collect::<Vec<_>>());
        let said = ran.stdout + &ran.stderr;
        assert_eq!(ran.code, Some(code), "{line}\n{said}");
        said
    }

    /// Runs `judge` in the folder, with a cache of its own. It is started through `env`, and
    /// `prefix` holds arguments for that, such as `CC=clang`.
    pub fn run(&self, prefix: &[&str], arguments: &[&str]) -> Ran {
        let script = r#"cd "$0" && exec env XDG_CACHE_HOME="$0/.cache" "$@""#;
        let shell = ["-c", script, self.0.path().to_str().unwrap()];
        // A run may build a puzzle, and wait for the builds of other tests.
        let time_limit = Duration::from_secs(900);
        run_program_within(time_limit, "sh", &[&shell, prefix, &[JUDGE], arguments].concat(), "")
    }
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn assert_says(said: &str, parts: &[&str]) {
    for part in parts {
        assert_holds(said, part);
    }
}

/// Lets SIGINT reach the programs that the tests start from now on. Tests that a script runs in the
/// background ignore that signal, and `judge` would inherit that. So we install a handler, which a
/// new program does not inherit.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn allow_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}
