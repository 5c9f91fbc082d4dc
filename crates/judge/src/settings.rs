//! How a program is built, limited and checked. Flags override the rules that are stored with the
//! cases, and those override the defaults.

use crate::run::Limits;
use anyhow::Result;
use judging::{Build, Check, Rules, valid};
use std::io::{self, Write};
use std::time::Duration;

// The flags that every task which judges a program shares. All but the last are also keys of
// `puzzle.toml`.
#[derive(clap::Args, Clone, Default)]
pub struct Choices {
    /// CPU time for each case [default: 2]
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = |text: &str| valid::seconds(text.parse()?))]
    time_limit_seconds: Option<f64>,
    /// Peak memory for each case, stack included [default: 262144]
    #[arg(long = "memory-limit", value_name = "KB", value_parser = |text: &str| valid::kilobytes(text.parse()?))]
    memory_limit_kb: Option<u64>,
    /// Standard output and error together, for each case [default: 65536]
    #[arg(long = "output-limit", value_name = "KB", value_parser = |text: &str| valid::kilobytes(text.parse()?))]
    output_limit_kb: Option<u64>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPSILON", value_parser = |text: &str| valid::tolerance(text.parse()?))]
    tolerance: Option<f64>,
    /// Tell YES from yes
    #[arg(long)]
    case_sensitive: bool,
    /// Let a testlib checker decide
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["tolerance", "case_sensitive", "kattis_checker"])]
    testlib_checker: Option<String>,
    /// Let a Kattis output validator decide
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["tolerance", "case_sensitive"])]
    kattis_checker: Option<String>,
    /// Build the program so that it stops at a bad index, an overflow or other undefined behaviour
    #[arg(long)]
    sanitize: bool,
}

#[derive(Clone)]
pub struct Settings {
    pub limits: Limits,
    /// Without one, every output is accepted.
    pub check: Option<Check>,
    pub build: Build,
    /// The flags and the stored rules that the limits and the check were made from.
    pub rules: Rules,
}

impl Settings {
    /// The settings for inputs whose answers are unknown. Only a checker can refuse an output then.
    pub fn without_answers(self) -> Self {
        Self { check: self.check.filter(Check::has_checker), ..self }
    }
}

impl Choices {
    /// The settings that these flags give, with the `stored` rules wherever no flag is set.
    pub fn over(&self, stored: Rules) -> Result<Settings> {
        let rules = self.rules().over(stored);
        let limits = Limits {
            time: Duration::from_secs_f64(rules.time_limit_seconds.unwrap_or(2.0)),
            memory_kb: rules.memory_limit_kb.unwrap_or(256 * 1024),
            output_kb: rules.output_limit_kb.unwrap_or(64 * 1024),
        };
        let check = Check::new(&rules)?;
        if let Some(tolerance) = check.tolerance().filter(|&tolerance| tolerance >= 1.0) {
            let _ = writeln!(
                io::stderr(),
                "warning: a tolerance of {tolerance} accepts almost any number; a millionth is 1e-6"
            );
        }
        let build = if self.sanitize { Build::Sanitized } else { Build::Plain };
        Ok(Settings { limits, check: Some(check), build, rules })
    }

    fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.time_limit_seconds = self.time_limit_seconds;
        rules.memory_limit_kb = self.memory_limit_kb;
        rules.output_limit_kb = self.output_limit_kb;
        rules.tolerance = self.tolerance;
        rules.case_sensitive = self.case_sensitive.then_some(true);
        rules.testlib_checker = self.testlib_checker.clone();
        rules.kattis_checker = self.kattis_checker.clone();
        rules
    }
}
