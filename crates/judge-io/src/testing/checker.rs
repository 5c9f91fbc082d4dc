//! Checking whether an output is right, by the same rules as the `judge` tool.

use super::program::{self, TIME_LIMIT};
use anyhow::Result;
use judging::{Call, Case, Check, Reply, Rules, Ruling};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

pub struct Checker {
    check: Check,
    scratch: TempDir,
    /// How long one run of the solver may take.
    pub time_limit: Duration,
}

impl Checker {
    /// A checker for the puzzle that Cargo is testing. Any other crate gets the default rules.
    pub fn of_this_puzzle() -> Self {
        // A puzzle such as `1193` has a package name that differs from its own, so the name of the
        // crate's folder is tried too.
        let dir = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        let names = [std::env::var_os("CARGO_PKG_NAME"), dir.file_name().map(Into::into)];
        let mut folders = names.iter().flatten().map(|name| dir.join("../../fixtures").join(name));
        match folders.find(|folder| folder.is_dir()) {
            Some(folder) => Self::by(&or_panic(Rules::stored_in(&folder))),
            None => Self::by(&Rules::default()),
        }
    }

    pub fn by(rules: &Rules) -> Self {
        let scratch = tempfile::tempdir().expect("a temporary folder");
        let stated = Duration::from_secs_f64(rules.time_limit_seconds.unwrap_or(0.0));
        Self {
            check: or_panic(Check::new(rules)),
            scratch,
            time_limit: TIME_LIMIT.max(10 * stated),
        }
    }

    /// What is wrong with `output`, if anything.
    pub fn mistake(&self, case: &Case, output: &str) -> Option<String> {
        match or_panic(self.check.decide(case, &self.save("output", output), ask_checker)) {
            Ruling::Right => None,
            Ruling::Wrong { reason, said } | Ruling::CheckerFailed { reason, said } => {
                Some(format!("{}\n{}", crate::printable(&reason), String::from_utf8_lossy(&said)))
            }
        }
    }

    /// [`mistake`](Self::mistake) for a case that is not on disk. An output that equals the answer
    /// is accepted without running the check.
    pub fn mistake_in_text(&self, input: &str, answer: &str, output: &str) -> Option<String> {
        if output == answer {
            return None;
        }
        let input = self.save("input", input);
        let answer = self.save("answer", answer);
        self.mistake(&Case { name: String::new(), input, answer }, output)
    }

    fn save(&self, name: &str, text: &str) -> PathBuf {
        let path = self.scratch.path().join(name);
        // The old file is removed first, because some file systems flush a file that is truncated,
        // which is far slower.
        let _ = fs::remove_file(&path);
        fs::write(&path, text).expect("a writable temporary folder");
        path
    }
}

pub fn or_panic<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error:#}"))
}

fn ask_checker(call: &Call) -> Result<Reply> {
    let mut command = Command::new(&call.command[0]);
    command.args(&call.command[1..]).current_dir(call.dir);
    let ran = program::run(&mut command, &fs::read(call.input)?, TIME_LIMIT)
        .map_err(|endless| anyhow::anyhow!("the checker was given up: {endless}"))?;
    let code = ran.code.ok_or_else(|| "killed by a signal".to_owned());
    Ok(Reply { code, said: (ran.stdout + &ran.stderr).into_bytes() })
}
